//! Counts over many boards.

use std::ops::AddAssign;

use crate::board::ByColor;

/// How many boards got each verdict, and how many got none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    by_verdict: [u64; 4],
    /// The boards and files that could not be read.
    pub errors: u64,
}

impl Totals {
    /// Counts one more board.
    #[inline]
    pub fn add(&mut self, verdict: ByColor<bool>) {
        self.by_verdict[slot(verdict)] += 1;
    }

    /// The boards with exactly this verdict.
    pub fn with(&self, verdict: ByColor<bool>) -> u64 {
        self.by_verdict[slot(verdict)]
    }

    /// The boards that got a verdict.
    pub fn boards(&self) -> u64 {
        self.by_verdict.iter().sum()
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.by_verdict = std::array::from_fn(|i| self.by_verdict[i] + other.by_verdict[i]);
        self.errors += other.errors;
    }
}

#[inline]
fn slot(verdict: ByColor<bool>) -> usize {
    usize::from(verdict.white) + 2 * usize::from(verdict.black)
}

/// How many boards have a mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MateTotals {
    /// Those with a mated king.
    pub certain: u64,
    /// The others, if it depends on an unknown right to capture en passant.
    pub unknown: u64,
}

impl MateTotals {
    /// Counts one more board, given what [`is_mate`](super::Escapes::is_mate) says of each side.
    #[inline]
    pub fn add(&mut self, ByColor { white, black }: ByColor<Option<bool>>) {
        let is_certain = white == Some(true) || black == Some(true);
        self.certain += u64::from(is_certain);
        self.unknown += u64::from(!is_certain && (white.is_none() || black.is_none()));
    }
}

impl AddAssign for MateTotals {
    fn add_assign(&mut self, other: Self) {
        self.certain += other.certain;
        self.unknown += other.unknown;
    }
}
