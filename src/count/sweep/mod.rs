//! Under the rule `all`, counts by going over the board square by square.
//!
//! Pieces are at peace exactly when every pair is. So the pieces already placed matter only for the
//! squares ahead that they close to each kind of piece. Placements that close the same squares are
//! merged into one state, which has a count for each number of pieces used. Each placement is one
//! path of choices, so it is counted once. States stay few if threats are short, or if there is
//! only one kind of piece.

mod cost;

use ethnum::I256;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::estimate::Cost;
use super::geometry::{Geometry, home, slides};
use super::material::Group;
use super::question::placements;
use super::sums::{Number, Sums};
use super::ways::add_with_one_more;
use crate::board::Bitboard;

/// Kings, knights, and pawns of each colour.
const MOST_KINDS: usize = 4;

pub(super) struct Sweep<'a> {
    geometry: &'a Geometry,
    groups: &'a [Group],
    by: Option<usize>,
    /// The squares in the order of the sweep, a part of the board at a time. No piece in one part
    /// threatens another part: bishops have two.
    parts: Vec<Vec<usize>>,
}

impl<'a> Sweep<'a> {
    /// `None` if the material does not suit the method.
    pub fn new(geometry: &'a Geometry, groups: &'a [Group], by: Option<usize>) -> Option<Self> {
        if groups.len() > 1 && groups.iter().any(|group| slides(group.piece)) {
            return None;
        }
        let shape = geometry.shape;
        let mut sweep = Self { geometry, groups, by, parts: Vec::new() };
        let mut left: Bitboard = (0..shape.area()).collect();
        while let Some(seed) = left.indices().next() {
            let (mut part, mut before) = (Bitboard::only(seed), Bitboard::EMPTY);
            while part != before {
                let fresh = part & !std::mem::replace(&mut before, part);
                let pairs = fresh
                    .indices()
                    .flat_map(|square| (0..groups.len()).map(move |kind| (kind, square)));
                part = pairs
                    .flat_map(|(kind, square)| sweep.closes::<MOST_KINDS>(kind, square))
                    .fold(part, |a, b| a | b);
            }
            left &= !part;
            // Across the short side, so that threats reach fewer squares ahead.
            let mut order: Vec<_> = part.indices().collect();
            if shape.files > shape.ranks {
                order.sort_by_key(|&index| shape.square(index));
            }
            sweep.parts.push(order);
        }
        Some(sweep)
    }

    /// For each kind, the squares that it loses to a piece of `kind` on `square`.
    fn closes<const KINDS: usize>(&self, kind: usize, square: usize) -> [Bitboard; KINDS] {
        let clashes =
            |other: &Group| self.geometry.clashes(self.groups[kind].piece, square, other.piece);
        std::array::from_fn(|other| self.groups.get(other).map_or(Bitboard::EMPTY, clashes))
    }

    fn needs_wide_numbers(&self) -> bool {
        placements(self.geometry.shape, self.groups.iter().copied()) > i64::MAX as u128
    }

    /// With `by`, the piece is put on one square of each orbit in turn, and the rest are swept.
    fn orbits(&self) -> Vec<Bitboard> {
        let Some(by) = self.by else { return Vec::new() };
        let orbit = |square: usize| {
            self.geometry.symmetries.iter().map(|image| usize::from(image[square])).collect()
        };
        let squares = home(self.geometry.shape, self.groups[by].piece).indices();
        squares
            .filter_map(|square| {
                Some(orbit(square)).filter(|all: &Bitboard| all.indices().next() == Some(square))
            })
            .collect()
    }

    pub fn count(&self, cost: Cost, progress: &(dyn Fn(f64) + Sync)) -> Sums {
        let orbits = self.orbits();
        let share = 1.0 / (self.geometry.shape.area() * (1 + orbits.len())) as f64;
        let sweep = |pinned| match (self.groups.len(), self.needs_wide_numbers()) {
            (1, _) => self.sweep::<i64, 1>(pinned, &|| progress(share)),
            (_, false) => self.sweep::<i64, MOST_KINDS>(pinned, &|| progress(share)),
            (_, true) => self.sweep::<I256, MOST_KINDS>(pinned, &|| progress(share)),
        };
        let mut sums = Sums::new(false);
        sums.total = sweep(None);
        if let Some(by) = self.by {
            // Sweeps side by side each need their own memory.
            let at_once = (Cost::LIMIT.memory / cost.memory).clamp(1.0, 64.0) as usize;
            for some in orbits.chunks(at_once) {
                let count =
                    |orbit: &Bitboard| sweep(orbit.indices().next().map(|square| (by, square)));
                let counts: Vec<_> = some.par_iter().map(count).collect();
                counts
                    .into_iter()
                    .zip(some)
                    .for_each(|(count, &orbit)| count.credit(orbit, &mut sums));
            }
        }
        sums
    }

    /// Partial counts may overflow. Wrapping arithmetic still gives the right total, which fits `N`.
    fn sweep<N: Number, const KINDS: usize>(
        &self,
        pinned: Option<(usize, usize)>,
        on_square: &dyn Fn(),
    ) -> I256 {
        let mut sizes: Vec<_> = self.groups.iter().map(|group| group.size).collect();
        let mut ahead: Bitboard = self.parts.iter().flatten().copied().collect();
        let mut open: [Bitboard; KINDS] = std::array::from_fn(|kind| {
            self.groups
                .get(kind)
                .map_or(Bitboard::EMPTY, |group| home(self.geometry.shape, group.piece))
        });
        if let Some((kind, square)) = pinned {
            sizes[kind] -= 1;
            let closed = self.closes::<KINDS>(kind, square);
            open = std::array::from_fn(|kind| open[kind] & !closed[kind] & !Bitboard::only(square));
        }

        let (mut now, mut next) = (Layer::<N, KINDS>::new(&sizes), Layer::<N, KINDS>::new(&sizes));
        now.counts_of(open)[0] = N::from(1);
        for &square in self.parts.iter().flatten() {
            ahead &= !Bitboard::only(square);
            let closes: Vec<_> =
                (0..sizes.len()).map(|kind| self.closes::<KINDS>(kind, square)).collect();
            for (open, counts) in now.states.iter().zip(now.counts.chunks_exact(now.width)) {
                let unchanged = next.counts_of(open.map(|set| set & ahead));
                unchanged
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, &count)| *sum = sum.wrapping_add(count));
                for kind in (0..sizes.len())
                    .filter(|&kind| open[kind].contains(square) && has_room(counts, &sizes, kind))
                {
                    let state =
                        std::array::from_fn(|other| open[other] & ahead & !closes[kind][other]);
                    add_with_one_more(next.counts_of(state), counts, &sizes, kind);
                }
            }
            std::mem::swap(&mut now, &mut next);
            next.clear();
            on_square();
        }
        now.counts[now.width - 1].into()
    }
}

/// Whether any of the counts is of placements that lack a piece of this kind.
fn has_room<N: Number>(counts: &[N], sizes: &[usize], kind: usize) -> bool {
    let stride: usize = sizes[..kind].iter().map(|size| size + 1).product();
    let mut blocks = counts.chunks(stride * (sizes[kind] + 1));
    blocks.any(|block| block[..block.len() - stride].iter().any(|&count| count != N::from(0)))
}

/// The states after some square: what is open to each kind, and the counts that lead there.
struct Layer<N, const KINDS: usize> {
    places: FxHashMap<[Bitboard; KINDS], u32>,
    states: Vec<[Bitboard; KINDS]>,
    counts: Vec<N>,
    width: usize,
}

impl<N: Number, const KINDS: usize> Layer<N, KINDS> {
    fn new(sizes: &[usize]) -> Self {
        let width = sizes.iter().map(|size| size + 1).product();
        Self { places: FxHashMap::default(), states: Vec::new(), counts: Vec::new(), width }
    }

    #[inline]
    fn counts_of(&mut self, state: [Bitboard; KINDS]) -> &mut [N] {
        let place = *self.places.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.counts.resize(self.counts.len() + self.width, N::from(0));
            self.states.len() as u32 - 1
        });
        &mut self.counts[place as usize * self.width..][..self.width]
    }

    fn clear(&mut self) {
        self.places.clear();
        self.states.clear();
        self.counts.clear();
    }
}
