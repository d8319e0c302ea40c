//! How much work a count is, worked out before it starts.

use std::time::Duration;

/// What a count is expected to take. The same question has the same cost on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// In units of about a nanosecond on one core of the reference machine.
    pub work: f64,
    /// In bytes, where that is more than a trifle.
    pub memory: f64,
}

impl Cost {
    /// The most that is done unasked: about ten minutes on the reference machine's two cores, and 2 GiB.
    pub const LIMIT: Self = Self { work: 1.2e12, memory: 2_147_483_648.0 };

    /// Whether it is within [`Cost::LIMIT`].
    pub fn is_reasonable(self) -> bool {
        self.work <= Self::LIMIT.work && self.memory <= Self::LIMIT.memory
    }

    /// The time on the reference machine.
    pub fn time(self) -> Duration {
        Duration::try_from_secs_f64(self.work / 2e9).unwrap_or(Duration::MAX)
    }
}

/// Numbers spread evenly over 0 to 1, always the same ones.
pub(super) struct Dice(u64);

impl Dice {
    pub fn new() -> Self {
        Self(1)
    }

    pub fn throw(&mut self) -> f64 {
        // Knuth's MMIX generator.
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Walks down a tree at random, and gives an unbiased guess at the cost of all its nodes.
    ///
    /// `visit` gives a node's own cost, and pushes its children, each with a rough size. A child is
    /// picked in proportion to that size, and stands for its siblings too (Knuth, 1975).
    pub fn descend<T>(
        &mut self,
        root: T,
        mut visit: impl FnMut(&T, &mut Vec<(T, f64)>, &mut Self) -> f64,
    ) -> f64 {
        let (mut node, mut stands_for, mut total) = (root, 1.0, 0.0);
        let mut children = Vec::new();
        loop {
            total += stands_for * visit(&node, &mut children, self);
            let all: f64 = children.iter().map(|(_, size)| size).sum();
            let mut mark = self.throw() * all;
            let picked = children.drain(..).find(|(_, size)| {
                mark -= size;
                mark < 0.0
            });
            let Some((child, size)) = picked else { return total };
            (node, stands_for) = (child, stands_for * all / size);
        }
    }
}

/// The mean of some guesses: a few if the work is small, many if it is worth being sure.
pub(super) fn mean(mut guess: impl FnMut(&mut Dice) -> f64) -> f64 {
    let (mut dice, mut sum, mut guesses) = (Dice::new(), 0.0_f64, 0.0_f64);
    while guesses < 16.0 || guesses < (sum / guesses / 1e6).min(3000.0) {
        sum += guess(&mut dice);
        guesses += 1.0;
    }
    sum / guesses
}

/// `base` to a power, by multiplications alone, which give the same result everywhere.
pub(super) fn power(base: usize, exponent: usize) -> f64 {
    (0..exponent).map(|_| base as f64).product()
}
