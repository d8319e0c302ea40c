//! With some pieces fixed, counts the placements of the free ones, without listing them.
//!
//! The fixed pieces are one whole army (rule `enemies`) or the two kings (rule `check`), so every
//! forbidden threat is between a fixed piece and a free one.
//!
//! - A fixed piece's threats are final: a free piece that blocked one would be threatened itself.
//! - A free leaper is barred from the squares from which it would threaten, whatever else happens.
//! - A free slider on a line to a fixed enemy needs another piece on each such line. That is
//!   `∏ (1 − [the line is clear])`, and multiplied out over all sliders it is a sum of terms, each
//!   with some sliders pinned to squares and some lines kept clear. Within a term the other pieces
//!   only have to take different squares, which `ways` counts.

use std::marker::PhantomData;

use fearless_simd::Simd;

use super::Rule;
use super::estimate::{Dice, power};
use super::geometry::{Geometry, home, slides};
use super::material::Group;
use super::tally::{Number, Tally};
use super::tree::{Leaves, Node};
use super::ways::{Demand, Ways};
use crate::board::{Bitboard, Piece, Role};

/// At most ten kinds of piece are free: all but the kings.
const MOST_FREE: usize = 10;

pub(super) struct Completion<'a, N> {
    geometry: &'a Geometry,
    rule: Rule,
    fixed: Vec<Piece>,
    /// Leapers, then sliders from the weakest to the strongest.
    free: Vec<Free>,
    first_slider: usize,
    between: Vec<[Bitboard; 64]>,
    by_fixed: Option<usize>,
    by_free: Option<usize>,
    number: PhantomData<fn() -> N>,
}

struct Free {
    piece: Piece,
    size: usize,
    home: Bitboard,
    /// The fixed groups that it may not threaten.
    victims: Vec<usize>,
    lines: Vec<Lines>,
}

/// A slider's straight or diagonal lines.
struct Lines {
    /// The rook or the bishop.
    like: Piece,
    /// The victims that do not threaten along such lines themselves.
    victims: Vec<usize>,
    /// The free groups that can be first on such a line without doing harm.
    shields: Vec<usize>,
}

/// A slider on a square, with some of its lines clear.
#[derive(Clone, Copy)]
struct Term {
    square: Bitboard,
    clear: Bitboard,
    sign: i64,
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    demands: [Demand; MOST_FREE],
    terms: [Vec<Term>; MOST_FREE],
}

/// The terms chosen so far. Later ones come from `group` on, and in it from `next` on.
#[derive(Clone, Copy)]
struct Choice {
    group: usize,
    next: usize,
    pinned: Bitboard,
    clear: Bitboard,
    /// Their signs, times the weight of the fixed pieces.
    factor: i64,
}

impl Choice {
    #[inline(always)]
    fn admits(&self, term: &Term) -> bool {
        (term.square & (self.pinned | self.clear) | term.clear & self.pinned).is_empty()
    }

    #[inline(always)]
    fn with(&self, group: usize, index: usize, term: &Term) -> Self {
        let (pinned, clear) = (self.pinned | term.square, self.clear | term.clear);
        Self { group, next: index + 1, pinned, clear, factor: self.factor * term.sign }
    }

    #[inline(always)]
    fn free(&self) -> Bitboard {
        !(self.pinned | self.clear)
    }

    #[inline(always)]
    fn first_in(&self, group: usize) -> usize {
        if group == self.group { self.next } else { 0 }
    }
}

impl<'a, N: Number> Completion<'a, N> {
    pub fn new(
        geometry: &'a Geometry,
        rule: Rule,
        fixed: &[Group],
        free: &[Group],
        by: Option<Piece>,
    ) -> Self {
        let fixed: Vec<_> = fixed.iter().map(|group| group.piece).collect();
        let mut groups = free.to_vec();
        groups.sort_by_key(|group| (slides(group.piece), std::cmp::Reverse(group.piece.role)));
        let moves_like = |piece: Piece, like: Role| piece.role == like || piece.role == Role::Queen;

        let describe = |&Group { piece, size }: &Group| {
            let victims: Vec<_> =
                (0..fixed.len()).filter(|&group| rule.forbids(piece, fixed[group])).collect();
            let lines = |like: Role| {
                let is_exposed = |&group: &usize| {
                    !(moves_like(fixed[group], like) && rule.forbids(fixed[group], piece))
                };
                let is_harmless =
                    |other: Piece| other.color != piece.color || !moves_like(other, like);
                Lines {
                    like: like.of(piece.color),
                    victims: victims.iter().copied().filter(is_exposed).collect(),
                    shields: (0..groups.len())
                        .filter(|&group| is_harmless(groups[group].piece))
                        .collect(),
                }
            };
            let lines = [Role::Rook, Role::Bishop]
                .into_iter()
                .filter(|&like| moves_like(piece, like))
                .map(lines)
                .collect();
            Free { piece, size, home: home(geometry.shape, piece), victims, lines }
        };

        let shape = geometry.shape;
        let first_slider = groups.iter().take_while(|group| !slides(group.piece)).count();
        let mut between =
            vec![[Bitboard::EMPTY; 64]; if first_slider < groups.len() { 64 } else { 0 }];
        for (from, row) in between.iter_mut().enumerate().take(shape.area()) {
            for to in geometry
                .tables
                .threats(Role::Queen.of(groups[0].piece.color), from, Bitboard::EMPTY)
                .indices()
            {
                row[to] = shape
                    .square(from)
                    .between(shape.square(to))
                    .map(|square| shape.index(square))
                    .collect();
            }
        }
        Self {
            geometry,
            rule,
            free: groups.iter().map(describe).collect(),
            first_slider,
            between,
            by_fixed: fixed.iter().position(|&piece| Some(piece) == by),
            by_free: groups.iter().position(|group| Some(group.piece) == by),
            fixed,
            number: PhantomData,
        }
    }

    /// Finds each free group's squares and terms; `None` if some group has no room.
    #[inline(always)]
    fn prepare(&self, node: &Node, scratch: &mut Scratch) -> Option<Choice> {
        let occupied = node.placed.iter().fold(Bitboard::EMPTY, |all, &set| all | set);
        let mut open = !occupied;
        if self.rule == Rule::Enemies {
            for (&piece, set) in self.fixed.iter().zip(node.placed) {
                for square in set.indices() {
                    open &= !self.geometry.tables.threats(piece, square, occupied);
                }
            }
        }
        for (demand, free) in scratch.demands.iter_mut().zip(&self.free) {
            *demand = Demand { squares: open & free.home, size: free.size };
        }

        for (group, free) in self.free.iter().enumerate() {
            let (mut barred, mut exposed) = (Bitboard::EMPTY, Bitboard::EMPTY);
            if group < self.first_slider {
                barred = self.threatening(free.piece, &free.victims, node, occupied);
            }
            for lines in &free.lines {
                // A square that sees a victim past every possible shield is simply barred.
                let shields =
                    lines.shields.iter().fold(occupied, |all, &g| all | scratch.demands[g].squares);
                barred |= self.threatening(lines.like, &lines.victims, node, shields);
                exposed |= self.threatening(lines.like, &lines.victims, node, occupied);
            }
            let squares = &mut scratch.demands[group].squares;
            *squares &= !barred;
            if squares.len() < free.size {
                return None;
            }
            if group >= self.first_slider {
                self.list_terms(
                    free,
                    *squares & exposed,
                    node,
                    occupied,
                    &mut scratch.terms[group],
                );
            }
        }
        let nothing = Bitboard::EMPTY;
        Some(Choice {
            group: self.first_slider,
            next: 0,
            pinned: nothing,
            clear: nothing,
            factor: node.weight.into(),
        })
    }

    #[inline(always)]
    fn threatening(
        &self,
        piece: Piece,
        victims: &[usize],
        node: &Node,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut squares = Bitboard::EMPTY;
        for &group in victims {
            for victim in node.placed[group].indices() {
                squares |= self.geometry.threatening(piece, victim, occupied);
            }
        }
        squares
    }

    /// For each square, a term for each set of one or more of its lines.
    #[inline(always)]
    fn list_terms(
        &self,
        slider: &Free,
        squares: Bitboard,
        node: &Node,
        occupied: Bitboard,
        terms: &mut Vec<Term>,
    ) {
        terms.clear();
        let victims =
            slider.victims.iter().fold(Bitboard::EMPTY, |all, &group| all | node.placed[group]);
        for from in squares.indices() {
            let (start, square) = (terms.len(), Bitboard::only(from));
            for victim in
                (self.geometry.tables.threats(slider.piece, from, occupied) & victims).indices()
            {
                let line = self.between[from][victim];
                for earlier in start..terms.len() {
                    let Term { clear, sign, .. } = terms[earlier];
                    terms.push(Term { square, clear: clear | line, sign: -sign });
                }
                terms.push(Term { square, clear: line, sign: -1 });
            }
        }
    }

    /// The sum over every way to add one or more terms to a choice.
    fn corrections<S: Simd>(
        &self,
        simd: S,
        choice: Choice,
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) -> N {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut sum = N::from(0);
                for group in choice.group..self.free.len() {
                    if scratch.demands[group].size == 0 || scratch.terms[group].is_empty() {
                        continue;
                    }
                    scratch.demands[group].size -= 1;
                    let first = choice.first_in(group);
                    let ways = Ways::new(&scratch.demands[..self.free.len()]);
                    for term in &scratch.terms[group][first..] {
                        // Multiplying by zero is quicker than a branch that cannot be foreseen.
                        let factor = i64::from(choice.admits(term)) * choice.factor * term.sign;
                        let free = choice.free() & !(term.square | term.clear);
                        let value = ways.within::<N>(free) * N::from(factor);
                        sum = sum + value;
                        if self.by_free.is_some() && factor != 0 {
                            self.credit_unpinned(simd, &scratch.demands, free, factor, tally);
                            self.credit_pinned(group, term, value, tally);
                        }
                    }
                    if scratch.demands[group].size > 0 || group + 1 < self.free.len() {
                        for index in first..scratch.terms[group].len() {
                            let term = scratch.terms[group][index];
                            if choice.admits(&term) {
                                let value = self.corrections(
                                    simd,
                                    choice.with(group, index, &term),
                                    scratch,
                                    tally,
                                );
                                sum = sum + value;
                                self.credit_pinned(group, &term, value, tally);
                            }
                        }
                    }
                    scratch.demands[group].size += 1;
                }
                sum
            },
        )
    }

    #[inline(always)]
    fn credit_pinned(&self, group: usize, term: &Term, value: N, tally: &mut Tally) {
        if self.by_free == Some(group) {
            value.credit(term.square, tally);
        }
    }

    #[inline(never)]
    fn credit_unpinned<S: Simd>(
        &self,
        simd: S,
        demands: &[Demand; MOST_FREE],
        free: Bitboard,
        factor: i64,
        tally: &mut Tally,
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
                    tally,
                );
            },
        );
    }
}

impl<N: Number> Leaves for Completion<'_, N> {
    type Scratch = Scratch;

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, node: &Node, scratch: &mut Scratch, tally: &mut Tally) {
        let Some(start) = self.prepare(node, scratch) else { return };
        let mut total = Ways::new(&scratch.demands[..self.free.len()]).within::<N>(start.free())
            * N::from(start.factor);
        if self.by_free.is_some() {
            self.credit_unpinned(simd, &scratch.demands, start.free(), start.factor, tally);
        }
        if self.first_slider < self.free.len() {
            total = total + self.corrections(simd, start, scratch, tally);
        }
        if let Some(by) = self.by_fixed {
            total.credit(node.placed[by], tally);
        }
        tally.total += total.into();
    }

    fn work(&self, node: &Node, dice: &mut Dice) -> f64 {
        let mut scratch = Scratch::default();
        let preparing = 25.0 + 4.0 * (self.fixed.len() * (1 + self.free.len())) as f64;
        let Some(start) = self.prepare(node, &mut scratch) else { return preparing };
        let width = (size_of::<N>() / 8) as f64;
        let counting = dice.descend((start, scratch.demands), |&(choice, demands), children, _| {
            let mut tried = 0;
            for group in (choice.group..self.free.len()).filter(|&group| demands[group].size > 0) {
                let mut rest = demands;
                rest[group].size -= 1;
                let deeper = rest[group..].iter().map(|demand| demand.size).sum::<usize>().min(3);
                for (index, term) in
                    scratch.terms[group].iter().enumerate().skip(choice.first_in(group))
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
        preparing + 6.0 * scratch.terms.iter().map(Vec::len).sum::<usize>() as f64 + counting
    }
}
