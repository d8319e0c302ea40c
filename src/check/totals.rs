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
    #[inline(always)]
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

#[inline(always)]
fn slot(verdict: ByColor<bool>) -> usize {
    usize::from(verdict.white) + 2 * usize::from(verdict.black)
}
