//! Under the rule `all`, counts the last two pieces of a tree.
//!
//! No line can be blocked, since the blocker would be threatened. So pieces are at peace exactly
//! when each two are, and the last piece has as many places as it has open squares.

use fearless_simd::Simd;

use super::estimate::Dice;
use super::material::Group;
use super::sums::{Number, Sums};
use super::tree::{Leaves, Node, Tree};
use crate::board::Bitboard;

pub(super) struct LastPair {
    /// The groups of the last piece but one, and of the last.
    groups: [usize; 2],
    /// For each square of the last piece but one, the squares left to the last.
    keeps: [Bitboard; 64],
    by: Option<usize>,
}

impl LastPair {
    /// There must be at least two pieces.
    pub fn new(tree: &Tree, groups: &[Group], by: Option<usize>) -> Self {
        let last = groups.len() - 1;
        let before = if groups[last].size > 1 { last } else { last - 1 };
        Self { groups: [before, last], keeps: tree.keeps[before].map(|sets| sets[last]), by }
    }
}

impl Leaves for LastPair {
    type Workspace = ();

    #[inline(always)]
    fn count<S: Simd>(&self, _: S, node: &Node, (): &mut (), sums: &mut Sums) {
        let ([before, last], weight) = (self.groups, i64::from(node.weight));
        let mut total = 0;
        for square in node.open[before].indices() {
            let places = node.open[last] & self.keeps[square];
            let found = weight * places.len() as i64;
            total += found;
            if self.by == Some(before) {
                found.credit(Bitboard::only(square), sums);
            }
            if self.by == Some(last) {
                weight.credit(places, sums);
            }
        }
        if let Some(by) = self.by {
            total.credit(node.placed[by], sums);
        }
        sums.total += i128::from(total);
    }

    fn work(&self, node: &Node, _: &mut Dice) -> f64 {
        let each = if self.by.is_some_and(|by| self.groups.contains(&by)) { 4.0 } else { 0.7 };
        10.0 + each * node.open[self.groups[0]].len() as f64
    }
}
