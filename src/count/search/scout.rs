//! Finds a sample of a search's placements, even where they are too rare to meet by chance.
//!
//! It goes down the search tree a level at a time, and keeps only so many nodes of each, favouring
//! those that leave most room. A node kept with probability `p` stands for `1 / p` times as many.

use super::Search;
use crate::board::Bitboard;
use crate::count::estimate::Dice;
use crate::count::geometry::{EVERYWHERE, up_to};

/// How many nodes are kept at each level, at most.
const WIDTH: f64 = 1000.0;
/// The room credited for a piece that has none, since a shield may yet make some.
const SLIM_CHANCE: f64 = 0.01;

struct Sample {
    placed: Vec<usize>,
    stands_for: f64,
}

impl Search {
    /// A placement by which the search will have listed about `wanted`. If `last` is not empty,
    /// only placements up to that one are looked at.
    pub(super) fn scout(&self, wanted: u64, last: &[usize]) -> Option<Vec<usize>> {
        let mut dice = Dice::new();
        let mut level = vec![Sample { placed: Vec::new(), stands_for: 1.0 }];
        for _ in &self.pieces {
            let children = level.iter().flat_map(|Sample { placed, stands_for }| {
                let squares = self.squares_for_next(placed).unwrap_or_default();
                (squares & not_after(last, placed)).indices().map(|square| Sample {
                    placed: [placed, &[square][..]].concat(),
                    stands_for: *stands_for,
                })
            });
            let alive = children.filter(|child| self.squares_for_next(&child.placed).is_some());
            let rated = alive.map(|child| (child.stands_for * self.room(&child.placed), child));
            level = thinned(rated.collect(), &mut dice);
        }
        // Every level is in the order of the search.
        let mut listed = 0.0;
        let reached = level.into_iter().find(|sample| {
            listed += sample.stands_for;
            listed >= wanted as f64
        });
        reached.map(|sample| sample.placed)
    }

    /// Roughly, the ways to put the other pieces where those placed do not threaten them.
    fn room(&self, placed: &[usize]) -> f64 {
        let (down, rest) = self.pieces.split_at(placed.len());
        let occupied: Bitboard = placed.iter().copied().collect();
        let ways = |twins: &[_]| {
            let (piece, home): (_, Bitboard) = twins[0];
            let mut open = home & !occupied;
            for (&(other, _), &square) in down.iter().zip(placed) {
                if other == piece {
                    open &= !up_to(square);
                }
                if self.rule.forbids(other, piece) {
                    open &= !self.tables.threats(other, square, occupied);
                }
                if self.rule.forbids(piece, other) {
                    open &= !self.tables.threats(piece.role.of(!piece.color), square, occupied);
                }
            }
            let choices = |taken| (open.len() as f64 - taken as f64).max(SLIM_CHANCE);
            (0..twins.len()).map(choices).product::<f64>()
        };
        rest.chunk_by(|one, other| one == other).map(ways).product()
    }
}

/// Keeps samples in proportion to their ratings, evenly spaced, and in order.
fn thinned(rated: Vec<(f64, Sample)>, dice: &mut Dice) -> Vec<Sample> {
    let spacing = rated.iter().map(|(rating, _)| rating).sum::<f64>() / WIDTH;
    let mut credit = dice.throw();
    let keep = |(rating, sample): (f64, Sample)| {
        let chance = (rating / spacing).min(1.0);
        credit += chance;
        (credit >= 1.0).then(|| {
            credit -= 1.0;
            Sample { stands_for: sample.stands_for / chance, ..sample }
        })
    };
    rated.into_iter().filter_map(keep).collect()
}

/// The squares for the next piece that do not take the search past the placement `last`.
pub(super) fn not_after(last: &[usize], placed: &[usize]) -> Bitboard {
    match last.strip_prefix(placed) {
        Some(&[square, ..]) => up_to(square),
        _ => EVERYWHERE,
    }
}
