//! What grading one solution comes to.

use std::collections::BTreeMap;

use super::{Reason, Rule};
use crate::board::Board;

/// The result for one solution.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It ran, and has a mark.
    Graded(Marks),
    /// It does not compile. This is the compiler's message.
    BuildFailed(String),
    /// A person must look, because the trouble may not be the student's.
    Review {
        /// Why.
        reason: Reason,
        /// What a compiler or the solution printed, if that shows the trouble.
        output: String,
    },
}

/// What a solution earned, and what it got wrong.
#[derive(Clone, Debug)]
pub struct Marks {
    /// At most one for each rule, in the rules' order.
    pub faults: Vec<Fault>,
    /// The source in which the graded program starts, where there were several.
    pub program: Option<String>,
    pub(super) credit: BTreeMap<Rule, f64>,
}

/// A rule that a solution breaks.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Which.
    pub rule: Rule,
    /// How, in Italian, as narrowly as the evidence allows.
    pub message: String,
    /// The smallest input found that shows it.
    pub input: Input,
    /// What the solution printed for that input.
    pub output: String,
}

/// What a solution is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A well-formed file.
    Board(Board),
    /// A file with this text, which is not a board.
    Malformed(String),
    /// The name of a file that does not exist.
    Missing,
}

impl Outcome {
    pub(super) fn review(reason: Reason) -> Self {
        Self::Review { reason, output: String::new() }
    }

    /// The name by which scripts know its kind.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Graded(_) => "graded",
            Self::BuildFailed(_) => "build-failed",
            Self::Review { .. } => "review",
        }
    }

    /// The marks, if there are any.
    pub fn marks(&self) -> Option<&Marks> {
        if let Self::Graded(marks) = self { Some(marks) } else { None }
    }

    /// The faults found; none if it was not graded.
    pub fn faults(&self) -> &[Fault] {
        self.marks().map_or(&[], |marks| &marks.faults)
    }
}

impl Marks {
    pub(super) fn tells_boards_apart(&self) -> bool {
        !self.credit.is_empty()
    }

    pub(super) fn charges(&self) -> &BTreeMap<Rule, f64> {
        &self.credit
    }

    /// How much of a rule's weight was earned, from 0 to 1.
    pub fn credit(&self, rule: Rule) -> f64 {
        self.credit.get(&rule).copied().unwrap_or(0.0)
    }

    /// The mark on a scale from 0 to `max`. It is rounded down to hundredths, so any fault shows.
    pub fn score(&self, max: f64) -> f64 {
        let hundredths: f64 =
            Rule::all().map(|rule| self.credit(rule) * f64::from(rule.weight())).sum();
        (hundredths * max + 1e-6).floor() / 100.0
    }
}
