//! The test files. The fixed ones decide the mark; a seed only adds random boards as a net.

mod layout;
mod malformed;
mod packing;
mod probes;
mod topic;
mod wrap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng as Random;

pub(super) use self::layout::Layout;
pub use self::malformed::Malformed;
pub(super) use self::topic::{Query, Topic};
pub(super) use self::wrap::Wrap;
use crate::board::{Board, ByColor, Color};
use crate::check::Position;

/// Any number would do, but another one makes other boards, on which marks could differ.
const FIXED_SEED: u64 = 64;
const FIXED_CROWDS: usize = 48;
const RANDOM_CROWDS: usize = 32;

/// Everything that a solution is tried on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The well-formed boards: first the fixed ones, then the seed's.
    pub boards: Vec<Board>,
    /// The files that must be refused.
    pub malformed: Vec<Malformed>,
    /// For each fixed board, what it asks about each king.
    pub(super) questions: Vec<ByColor<Query>>,
    /// A few easy boards, from which a program's habits and words are learnt.
    pub(super) plain: Vec<Board>,
}

impl Suite {
    /// The fixed suite and a seed's random boards, the same on every machine.
    pub fn new(seed: u64) -> Self {
        let random = &mut Random::seed_from_u64(FIXED_SEED);
        let (boards, questions) = packing::pack(probes::all(random), random).into_iter().unzip();
        let (malformed, plain) = (malformed::files(), probes::plain());
        let mut suite = Self { boards, malformed, questions, plain };
        suite.add_fixed(&probes::crowds(random, FIXED_CROWDS), Topic::Crowd);
        suite.boards.extend(probes::crowds(&mut Random::seed_from_u64(!seed), RANDOM_CROWDS));
        suite
    }

    /// With a lecturer's own boards, which count like the fixed ones.
    pub fn with_boards(mut self, boards: &[Board]) -> Self {
        self.add_fixed(boards, Topic::Course);
        self
    }

    /// For each board, what it tests, in words fit for a file's name.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let fixed = self.boards.iter().zip(&self.questions).map(|(board, questions)| {
            let mut colors = Color::ALL;
            colors.sort_by_key(|&color| !board.in_check(color));
            let mut names: Vec<_> =
                colors.iter().flat_map(|&c| questions[c].topic.name(c)).collect();
            names.dedup();
            names.join("_")
        });
        fixed.chain(self.random().iter().map(|_| "random".to_owned()))
    }

    pub(super) fn fixed(&self) -> &[Board] {
        &self.boards[..self.questions.len().min(self.boards.len())]
    }

    pub(super) fn random(&self) -> &[Board] {
        &self.boards[self.fixed().len()..]
    }

    fn add_fixed(&mut self, boards: &[Board], topic: Topic) {
        let end = self.fixed().len();
        self.boards.splice(end..end, boards.iter().copied());
        let questions = boards.iter().map(|&alone| ByColor::from_fn(|_| Query { topic, alone }));
        self.questions.extend(questions);
    }
}
