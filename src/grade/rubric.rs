//! From causes to a mark.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Diagnosis, Marks, Outcome, Rule};

/// What a cause takes from each rule that it touches besides the heaviest.
const FURTHER_SHARE: f64 = 0.2;
/// Sums of weights are not exact in binary, and must not cost a hundredth.
const SLACK: f64 = 1e-6;

/// What each rule is worth, and on what scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    /// The top of the scale.
    pub max_score: f64,
    /// The lowest mark that passes.
    pub pass: Option<f64>,
    /// How marks are rounded.
    pub round: Rounding,
    /// The weights that are not the default. They count in proportion to the sum of all nine.
    pub weights: BTreeMap<Rule, f64>,
}

/// How a mark is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    /// Only down to hundredths, so that any fault shows.
    #[default]
    None,
    /// To the nearest half; what is midway goes up.
    Half,
    /// To the nearest whole number; halves go up.
    Whole,
}

impl Default for Rubric {
    fn default() -> Self {
        Self { max_score: 30.0, pass: None, round: Rounding::None, weights: BTreeMap::new() }
    }
}

impl Rubric {
    /// A rule's part of the whole mark, from 0 to 1.
    pub fn share(&self, rule: Rule) -> f64 {
        let weight = |rule: Rule| self.weights.get(&rule).copied().unwrap_or(rule.weight().into());
        weight(rule) / Rule::all().map(weight).sum::<f64>()
    }

    /// The rules that have any weight.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        Rule::all().filter(|&rule| self.share(rule) > 0.0)
    }

    /// How much of a rule's weight was earned, from 0 to 1. A cause takes all of the heaviest rule
    /// that it touches, and a fifth of each further one.
    pub fn credit(&self, marks: &Marks, rule: Rule) -> f64 {
        let taken = |cause: &Diagnosis| {
            let heavier = |best: Rule, other: Rule| {
                if self.share(other) > self.share(best) { other } else { best }
            };
            if cause.rules().reduce(heavier) == Some(rule) {
                1.0
            } else if cause.rules().any(|touched| touched == rule) {
                FURTHER_SHARE
            } else {
                0.0
            }
        };
        if marks.unproven.contains(&rule) {
            0.0
        } else {
            (1.0 - marks.causes.iter().map(taken).sum::<f64>()).max(0.0)
        }
    }

    /// The mark.
    pub fn score(&self, marks: &Marks) -> f64 {
        let earned: f64 = Rule::all().map(|rule| self.credit(marks, rule) * self.share(rule)).sum();
        let exact = earned * self.max_score;
        let rounded = match self.round {
            Rounding::None => (100.0 * exact + SLACK).floor() / 100.0,
            Rounding::Half => (2.0 * exact + 0.5 + SLACK).floor() / 2.0,
            Rounding::Whole => (exact + 0.5 + SLACK).floor(),
        };
        if earned + SLACK >= 1.0 { self.max_score } else { rounded.min(self.max_score) }
    }

    /// The outcome without what concerns only rules that have no weight.
    pub fn applied_to(&self, outcome: Outcome) -> Outcome {
        let Outcome::Graded(Marks { mut causes, unproven, remarks, .. }) = outcome else {
            return outcome;
        };
        // A program that earns nothing is told why, whatever the weights.
        if unproven.len() < Rule::all().count() {
            causes
                .iter_mut()
                .for_each(|cause| cause.faults.retain(|fault| self.share(fault.rule) > 0.0));
            causes.retain(|cause| !cause.faults.is_empty());
        }
        Outcome::Graded(Marks::new(causes, unproven, remarks))
    }
}

impl Marks {
    /// How much of a rule's default weight was earned, from 0 to 1.
    pub fn credit(&self, rule: Rule) -> f64 {
        Rubric::default().credit(self, rule)
    }

    /// The mark with the default weights, on a scale from 0 to `max`.
    pub fn score(&self, max: f64) -> f64 {
        Rubric { max_score: max, ..Rubric::default() }.score(self)
    }
}
