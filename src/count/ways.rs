//! In how many ways can pieces take different squares, each from a set of its own?
//!
//! What counts bits is always inlined, to get the instruction set chosen by `Tree::visit`.

use super::sums::{Number, Sums};
use crate::board::Bitboard;

/// Up to this many pieces are counted by formula.
const FEW: usize = 6;

/// So many identical pieces, and where they may stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub squares: Bitboard,
    pub size: usize,
}

/// Some demands, made ready to be counted within many different sets of free squares.
pub(super) struct Ways<'a> {
    demands: &'a [Demand],
    pieces: usize,
    sets: [u64; FEW],
    /// In how many orders identical pieces can be numbered.
    orders: i64,
}

impl<'a> Ways<'a> {
    #[inline]
    pub fn new(demands: &'a [Demand]) -> Self {
        let mut ways = Self { demands, pieces: 0, sets: [0; FEW], orders: 1 };
        for demand in demands {
            for copy in 1..=demand.size {
                if let Some(set) = ways.sets.get_mut(ways.pieces) {
                    *set = demand.squares.0;
                    ways.orders *= copy as i64;
                }
                ways.pieces += 1;
            }
        }
        ways
    }

    #[inline(always)]
    pub fn within<N: Number>(&self, free: Bitboard) -> N {
        let sets = self.sets.map(|set| set & free.0);
        let numbered = match self.pieces {
            0 => 1,
            1 => size(sets[0]),
            2 => two(sets[0], sets[1]),
            3 => three(sets[0], sets[1], sets[2]),
            4 => four(sets[0], sets[1], sets[2], sets[3]),
            5..=FEW => several(&sets[..self.pieces]),
            _ => return many(self.demands, free),
        };
        N::from(if self.orders == 1 { numbered } else { numbered / self.orders })
    }

    /// Credits each of `squares` with `factor` times the ways that leave it free for one more piece.
    /// Squares that lie in the same demands are alike, so each kind of square is counted once.
    #[inline(always)]
    pub fn credit_gaps<N: Number>(
        &self,
        mut squares: Bitboard,
        free: Bitboard,
        factor: i64,
        sums: &mut Sums,
    ) {
        while let Some(square) = squares.indices().next() {
            let mut alike = squares;
            for demand in self.demands.iter().filter(|demand| demand.size > 0) {
                alike &=
                    if demand.squares.contains(square) { demand.squares } else { !demand.squares };
            }
            (self.within::<N>(free & !Bitboard::only(square)) * N::from(factor))
                .credit(alike, sums);
            squares &= !alike;
        }
    }

    /// A guess at the work of `within`.
    pub fn work(&self) -> f64 {
        match [1.0, 1.5, 2.0, 4.0, 8.0, 90.0, 500.0].get(self.pieces) {
            Some(&work) => work,
            None => {
                let (kinds, _) = merged(self.demands, Bitboard(u64::MAX));
                let states: f64 = kinds.iter().map(|kind| kind.size as f64 + 1.0).product();
                300.0 + 64.0 * states * kinds.len() as f64
            }
        }
    }
}

// The last piece takes any of its squares, less the cases in which it meets an earlier piece. Two
// pieces on one square are like one piece that is confined to both their sets.

#[inline(always)]
fn size(set: u64) -> i64 {
    set.count_ones().into()
}

#[inline(always)]
fn two(a: u64, b: u64) -> i64 {
    size(a) * size(b) - size(a & b)
}

#[inline(always)]
fn three(a: u64, b: u64, c: u64) -> i64 {
    two(a, b) * size(c) - two(a & c, b) - two(a, b & c)
}

#[inline(always)]
fn four(a: u64, b: u64, c: u64, d: u64) -> i64 {
    three(a, b, c) * size(d) - three(a & d, b, c) - three(a, b & d, c) - three(a, b, c & d)
}

fn several(sets: &[u64]) -> i64 {
    let [earlier @ .., last] = sets else { return 1 };
    if let &[a, b, c, d] = sets {
        return four(a, b, c, d);
    }
    let meetings = (0..earlier.len()).map(|met| {
        let mut joined = [0; FEW];
        joined[..earlier.len()].copy_from_slice(earlier);
        joined[met] &= last;
        several(&joined[..earlier.len()])
    });
    several(earlier) * size(*last) - meetings.sum::<i64>()
}

/// Goes over the squares, with a count for each number of pieces of each kind placed so far.
fn many<N: Number>(demands: &[Demand], free: Bitboard) -> N {
    let (kinds, splits) = merged(demands, free);
    let sizes: Vec<_> = kinds.iter().map(|kind| kind.size).collect();
    let mut counts = vec![N::from(0); sizes.iter().map(|size| size + 1).product()];
    counts[0] = N::from(1);
    let mut before = counts.clone();
    for square in kinds.iter().fold(Bitboard::EMPTY, |all, kind| all | kind.squares).indices() {
        before.copy_from_slice(&counts);
        for kind in (0..kinds.len()).filter(|&kind| kinds[kind].squares.contains(square)) {
            add_with_one_more(&mut counts, &before, &sizes, kind);
        }
    }
    splits.into_iter().fold(counts[counts.len() - 1], |ways, split| ways * N::from(split as i64))
}

/// Merges demands for the same squares. Also gives, for each merger, the ways to share them out again.
fn merged(demands: &[Demand], free: Bitboard) -> (Vec<Demand>, Vec<u64>) {
    let (mut kinds, mut splits) = (Vec::<Demand>::new(), Vec::new());
    for &Demand { squares, size } in demands.iter().filter(|demand| demand.size > 0) {
        match kinds.iter_mut().find(|kind| kind.squares == squares & free) {
            Some(kind) => {
                kind.size += size;
                splits.push(binomial(kind.size, size));
            }
            None => kinds.push(Demand { squares: squares & free, size }),
        }
    }
    (kinds, splits)
}

/// Both tables have a count for each number of pieces of each kind, up to `sizes`, with the first
/// kind varying fastest. Adds `from` to `to`, moved up by one piece of `kind`.
#[inline]
pub(super) fn add_with_one_more<N: Number>(to: &mut [N], from: &[N], sizes: &[usize], kind: usize) {
    let stride: usize = sizes[..kind].iter().map(|size| size + 1).product();
    let block = stride * (sizes[kind] + 1);
    let mut start = 0;
    while start < to.len() {
        for (sum, &count) in to[start + stride..start + block].iter_mut().zip(&from[start..]) {
            *sum = sum.wrapping_add(count);
        }
        start += block;
    }
}

/// For up to 64 things.
pub(super) fn binomial(things: usize, chosen: usize) -> u64 {
    let step = |ways: u128, taken: usize| {
        ways * things.saturating_sub(taken) as u128 / (taken as u128 + 1)
    };
    (0..chosen.min(things + 1)).fold(1, step) as u64
}
