//! One solution's report: as text for the student, and in the forms that other systems read.

mod json;
mod junit;
mod platforms;
mod text;

pub use self::junit::junit;
use super::{Outcome, Rounding, Rubric};
use crate::italian::decimal;
use crate::text::escape;

/// An outcome, with whose it is and on what terms.
#[derive(Clone, Debug)]
pub struct Report {
    /// The student's name, or the path or command that was graded.
    pub student: String,
    /// Moodle's number for the student in this assignment.
    pub id: Option<String>,
    /// The seed of the random boards.
    pub seed: u64,
    /// The weights and the scale.
    pub rubric: Rubric,
    /// How it went.
    pub outcome: Outcome,
    /// The lecturer's own word, which wins.
    pub correction: Option<Correction>,
}

/// What a lecturer wrote by hand about one student.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Correction {
    /// The mark, unless the computed one is to stand.
    pub score: Option<f64>,
    /// For the student to read.
    pub comment: String,
}

impl Report {
    /// With no ID and no correction. Faults in rules that have no weight are left out.
    pub fn new(student: String, seed: u64, rubric: &Rubric, outcome: Outcome) -> Self {
        let outcome = rubric.applied_to(outcome);
        Self { student, id: None, seed, rubric: rubric.clone(), outcome, correction: None }
    }

    /// The mark that stands, if there is one.
    pub fn score(&self) -> Option<f64> {
        self.hand_score().or(self.computed_score())
    }

    /// The mark that the tests gave, if they gave one.
    pub fn computed_score(&self) -> Option<f64> {
        self.outcome.marks().map(|marks| self.rubric.score(marks))
    }

    /// The mark that stands, on another scale, rounded down to hundredths.
    pub(super) fn score_out_of(&self, max: f64) -> Option<f64> {
        // From the causes, or it would be rounded down twice.
        if self.hand_score().is_none() && self.rubric.round == Rounding::None {
            return Some(
                Rubric { max_score: max, ..self.rubric.clone() }.score(self.outcome.marks()?),
            );
        }
        Some((100.0 * self.score()? * max / self.rubric.max_score + 1e-6).floor() / 100.0)
    }

    pub(super) fn hand_score(&self) -> Option<f64> {
        self.correction.as_ref()?.score
    }

    /// Whether the mark passes, if there is a mark and a threshold.
    pub fn passes(&self) -> Option<bool> {
        Some(self.score()? >= self.rubric.pass?)
    }

    /// The name, safe to print, and the ID that tells namesakes apart.
    pub fn label(&self) -> String {
        escape(&self.student) + &self.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default()
    }

    /// The mark, or why there is none, in a line.
    pub fn headline(&self) -> String {
        let Some(score) = self.score() else {
            return match &self.outcome {
                Outcome::Review { reason, .. } => format!("nessun voto, da rivedere: {reason}"),
                _ => "nessun voto: la compilazione non riesce".to_owned(),
            };
        };
        let passes = match self.passes() {
            Some(true) => ", sufficiente",
            Some(false) => ", insufficiente",
            None => "",
        };
        let by_hand = if self.hand_score().is_some() { " (voto del docente)" } else { "" };
        format!("{} su {}{passes}{by_hand}", decimal(score), decimal(self.rubric.max_score))
    }
}
