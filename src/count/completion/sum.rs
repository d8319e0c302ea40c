//! Adds the terms up, for the total and by square.

use fearless_simd::Simd;

use super::terms::{Choice, Term};
use super::{Completion, MOST_FREE, TermBuffers};
use crate::board::Bitboard;
use crate::count::estimate::{Dice, power};
use crate::count::sums::{Number, Sums};
use crate::count::tree::{Leaves, Node};
use crate::count::ways::{Demand, Ways};

impl<N: Number> Completion<'_, N> {
    /// The sum over every way to add one or more terms to a choice.
    fn corrections<S: Simd>(
        &self,
        simd: S,
        choice: Choice,
        buffers: &mut TermBuffers,
        sums: &mut Sums,
    ) -> N {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut sum = N::from(0);
                for group in choice.group..self.free.len() {
                    if buffers.demands[group].size == 0 || buffers.terms[group].is_empty() {
                        continue;
                    }
                    buffers.demands[group].size -= 1;
                    let first = choice.first_in(group);
                    let ways = Ways::new(&buffers.demands[..self.free.len()]);
                    for term in &buffers.terms[group][first..] {
                        // Multiplying by zero is quicker than a branch that cannot be foreseen.
                        let factor = i64::from(choice.admits(term)) * choice.factor * term.sign;
                        let free = choice.free() & !(term.square | term.clear);
                        let value = ways.within::<N>(free) * N::from(factor);
                        sum = sum + value;
                        if self.by_free.is_some() && factor != 0 {
                            self.credit_unpinned(simd, &buffers.demands, free, factor, sums);
                            self.credit_pinned(group, term, value, sums);
                        }
                    }
                    if buffers.demands[group].size > 0 || group + 1 < self.free.len() {
                        for index in first..buffers.terms[group].len() {
                            let term = buffers.terms[group][index];
                            if choice.admits(&term) {
                                let value = self.corrections(
                                    simd,
                                    choice.with(group, index, &term),
                                    buffers,
                                    sums,
                                );
                                sum = sum + value;
                                self.credit_pinned(group, &term, value, sums);
                            }
                        }
                    }
                    buffers.demands[group].size += 1;
                }
                sum
            },
        )
    }

    #[inline]
    fn credit_pinned(&self, group: usize, term: &Term, value: N, sums: &mut Sums) {
        if self.by_free == Some(group) {
            value.credit(term.square, sums);
        }
    }

    #[inline(never)]
    fn credit_unpinned<S: Simd>(
        &self,
        simd: S,
        demands: &[Demand; MOST_FREE],
        free: Bitboard,
        factor: i64,
        sums: &mut Sums,
    ) {
        let Some(by) = self.by_free.filter(|&by| demands[by].size > 0) else { return };
        simd.vectorize(
            #[inline(always)]
            || {
                let mut others = *demands;
                others[by].size -= 1;
                Ways::new(&others[..self.free.len()]).credit_gaps::<N>(
                    demands[by].squares & free,
                    free,
                    factor,
                    sums,
                );
            },
        );
    }
}

impl<N: Number> Leaves for Completion<'_, N> {
    type Workspace = TermBuffers;

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, node: &Node, buffers: &mut TermBuffers, sums: &mut Sums) {
        let Some(start) = self.prepare(node, buffers) else { return };
        let mut total = Ways::new(&buffers.demands[..self.free.len()]).within::<N>(start.free())
            * N::from(start.factor);
        if self.by_free.is_some() {
            self.credit_unpinned(simd, &buffers.demands, start.free(), start.factor, sums);
        }
        if self.first_slider < self.free.len() {
            total = total + self.corrections(simd, start, buffers, sums);
        }
        if let Some(by) = self.by_fixed {
            total.credit(node.placed[by], sums);
        }
        sums.total += total.into();
    }

    fn work(&self, node: &Node, dice: &mut Dice) -> f64 {
        let mut buffers = TermBuffers::default();
        let preparing = 25.0 + 4.0 * (self.fixed.len() * (1 + self.free.len())) as f64;
        let Some(start) = self.prepare(node, &mut buffers) else { return preparing };
        let width = (size_of::<N>() / 8) as f64;
        let counting = dice.descend((start, buffers.demands), |&(choice, demands), children, _| {
            let mut tried = 0;
            for group in (choice.group..self.free.len()).filter(|&group| demands[group].size > 0) {
                let mut rest = demands;
                rest[group].size -= 1;
                let deeper = rest[group..].iter().map(|demand| demand.size).sum::<usize>().min(3);
                for (index, term) in
                    buffers.terms[group].iter().enumerate().skip(choice.first_in(group))
                {
                    tried += 1;
                    if choice.admits(term) {
                        children.push(((choice.with(group, index, term), rest), power(6, deeper)));
                    }
                }
            }
            let by = if self.by_free.is_some() { 6.0 } else { 1.0 };
            let visit = if tried > 0 { 25.0 + f64::from(tried) } else { 0.0 };
            width * (1.5 * by * Ways::new(&demands).work() + visit)
        });
        preparing + 6.0 * buffers.terms.iter().map(Vec::len).sum::<usize>() as f64 + counting
    }
}
