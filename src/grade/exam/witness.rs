//! A cause with the inputs that show it, and how it becomes what a report tells.

use std::path::MAIN_SEPARATOR as SEPARATOR;

use super::inquiry::Finding;
use super::shrink::extras;
use super::subject::Subject;
use super::transcript::{Defect, Failure};
use super::{Cause, Transcript, Way, wording};
use crate::board::{Board, Color};
use crate::check::Position;
use crate::grade::build::SOURCES;
use crate::grade::{Diagnosis, Fault, Input, Rule};

pub(super) struct Charge {
    pub cause: Cause,
    /// One for each rule that the cause touches. The first is the one to show.
    pub witnesses: Vec<Witness>,
}

pub(super) struct Witness {
    pub rule: Rule,
    pub input: Input,
    /// The king whose verdict is wrong, where that is the point.
    pub defender: Option<Color>,
    /// What this input shows, if it is more exact than the charge's cause.
    pub cause: Option<Cause>,
    pub defect: Option<Defect>,
    /// The run to show, if it is not the one on the subject's sheet.
    pub transcript: Option<Transcript>,
}

impl Witness {
    pub fn of_board(rule: Rule, board: Board) -> Self {
        Self {
            rule,
            input: Input::Board(board),
            defender: None,
            cause: None,
            defect: None,
            transcript: None,
        }
    }

    pub fn of_defect(rule: Rule, board: Board, defect: Defect) -> Self {
        Self {
            cause: Some(Cause::Fails(defect.failure.clone())),
            defect: Some(defect),
            ..Self::of_board(rule, board)
        }
    }

    /// Whether its board has only the kings.
    pub fn is_bare(&self) -> bool {
        matches!(&self.input, Input::Board(board) if extras(board).is_empty())
    }

    /// Runs its board in a fresh process, and says whether that goes wrong in the same way.
    pub fn confirm(&mut self, subject: &mut Subject) -> bool {
        let (Input::Board(board), None) = (&self.input, &self.transcript) else { return true };
        let Some(first) = subject.sheet.answer(board) else { return true };
        let (said, is_tainted) = (first.said, !first.transcript.defects.is_empty());
        if first.transcript.run.was_stopped()
            || self.defect.as_ref().is_some_and(Defect::is_from_twin)
        {
            return true;
        }
        let Some(again) = subject.run_one(subject.sheet.trial(board), Way::Fresh) else {
            return true;
        };
        let is_same = match &mut self.defect {
            Some(defect) if defect.failure != Failure::Silence => {
                let same = again.defects.iter().find(|own| own.site == defect.site);
                same.or(again.defects.first()).map(|own| *defect = own.clone()).is_some()
            }
            _ => is_tainted || subject.sheet.verdicts(&again) == said,
        };
        self.transcript = (is_same && (self.defect.is_some() || !is_tainted)).then_some(again);
        is_same
    }
}

impl Charge {
    pub fn on_output(cause: Cause, board: Board) -> Self {
        Self { cause, witnesses: vec![Witness::of_board(Rule::Output, board)] }
    }

    pub fn of_witnesses(witnesses: Vec<Witness>) -> Option<Self> {
        Some(Self { cause: witnesses.first()?.cause.clone()?, witnesses })
    }

    pub fn of_findings(findings: &[Finding]) -> Self {
        let mut charge = Self { cause: Cause::of(findings), witnesses: Vec::new() };
        // Two kings side by side are the least telling example of a fault that other pieces share.
        let mut findings = findings.to_vec();
        findings.sort_by_key(|finding| extras(&finding.board).is_empty());
        for Finding { rule, board, defender, .. } in findings {
            if !charge.touches(rule) {
                charge
                    .witnesses
                    .push(Witness { defender: Some(defender), ..Witness::of_board(rule, board) });
            }
        }
        charge
    }

    pub fn touches(&self, rule: Rule) -> bool {
        self.witnesses.iter().any(|witness| witness.rule == rule)
    }

    pub fn diagnosis(self, key: String, subject: &mut Subject) -> Diagnosis {
        let mut unset_line = None;
        if self.cause == Cause::Fails(Failure::Unset) {
            unset_line = subject
                .program
                .unset_variable()
                .map_err(|error| subject.trouble = Some(error))
                .unwrap_or_default();
        }
        let fault = |witness: &Witness| {
            let known = match &witness.input {
                Input::Board(board) => subject.sheet.answer(board).map(|answer| &answer.transcript),
                _ => None,
            };
            let source =
                witness.defect.as_ref().and_then(|defect| defect.source(subject.program.listing()));
            let transcript = witness.transcript.as_ref().or(known);
            let is_lucky = match (&witness.input, &witness.defect, transcript) {
                (
                    Input::Board(board),
                    Some(Defect {
                        failure: Failure::OutOfBounds | Failure::Dangling | Failure::Unset,
                        ..
                    }),
                    Some(shown),
                ) => {
                    let said = subject.sheet.verdicts(shown);
                    Color::ALL.into_iter().all(|color| said[color] == Some(board.in_check(color)))
                }
                _ => false,
            };
            Fault {
                rule: witness.rule,
                cause: key.clone(),
                message: wording::message(
                    witness.cause.as_ref().unwrap_or(&self.cause),
                    &witness.input,
                    witness.defender,
                ) + if is_lucky { wording::RIGHT_BY_LUCK } else { "" },
                input: witness.input.clone(),
                output: transcript.map(shown_output).unwrap_or_default(),
                source: source.or(unset_line.clone()),
            }
        };
        Diagnosis {
            summary: wording::summary(&self.cause),
            faults: self.witnesses.iter().map(fault).collect(),
        }
    }
}

/// What a run printed, without the scratch folder's name, which is never the same.
pub(super) fn shown_output(transcript: &Transcript) -> String {
    let (folder, scratch) =
        (format!("{SEPARATOR}{SOURCES}{SEPARATOR}"), format!("{SEPARATOR}scacco-"));
    let without_folder = |line: &str| match line.find(&folder) {
        Some(end) if line[..end].contains(&scratch) => {
            // Between quotes, a path may have spaces in it.
            let start = line[..end].rfind('"').or(line[..end].rfind(' ')).map_or(0, |at| at + 1);
            format!("{}{}", &line[..start], &line[end + folder.len()..])
        }
        _ => line.to_owned(),
    };
    transcript.run.excerpt().lines().map(without_folder).collect::<Vec<_>>().join("\n")
}
