//! The terms of the sum, and which of them can go together.

use crate::board::Bitboard;

/// A slider on a square, with some of its lines clear.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub square: Bitboard,
    pub clear: Bitboard,
    pub sign: i64,
}

/// The terms chosen so far. They are chosen in order, so that each set of terms arises once: the
/// next is from a later group, or from `group` at index `next` or later.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub group: usize,
    pub next: usize,
    pub pinned: Bitboard,
    pub clear: Bitboard,
    /// Their signs, times the weight of the fixed pieces.
    pub factor: i64,
}

impl Choice {
    #[inline]
    pub fn admits(&self, term: &Term) -> bool {
        (term.square & (self.pinned | self.clear) | term.clear & self.pinned).is_empty()
    }

    #[inline]
    pub fn with(&self, group: usize, index: usize, term: &Term) -> Self {
        let (pinned, clear) = (self.pinned | term.square, self.clear | term.clear);
        Self { group, next: index + 1, pinned, clear, factor: self.factor * term.sign }
    }

    #[inline]
    pub fn free(&self) -> Bitboard {
        !(self.pinned | self.clear)
    }

    #[inline]
    pub fn first_in(&self, group: usize) -> usize {
        if group == self.group { self.next } else { 0 }
    }
}
