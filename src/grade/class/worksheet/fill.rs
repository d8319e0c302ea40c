//! Writes grades and comments into a copy of the worksheet.
//!
//! Moodle's importer finds a student by the number that ends the identifier, reads the grade with
//! the decimal sign of its language, and takes the comment for HTML.

use std::collections::{BTreeMap, BTreeSet};

use super::{CAN_CHANGE, COMMENT, GRADED_ON, Row, STATUS, Worksheet};
use crate::grade::class::Notice;
use crate::grade::{Outcome, Report, saved};
use crate::text::escape;

/// Of so many causes the comment gives the summary. The feedback file has them all.
const CAUSES_IN_A_COMMENT: usize = 4;

pub(in crate::grade::class) struct Filled {
    pub csv: Vec<u8>,
    /// The same without the comment column, if somebody has written comments in Moodle. The
    /// download has lost their formatting, and uploading them again would lose it in Moodle too.
    pub grades_only: Option<Vec<u8>>,
    /// Whether Moodle would skip some grade unless told to overwrite newer records.
    pub needs_overwrite: bool,
    pub notices: Vec<Notice>,
}

impl Worksheet {
    /// `reports` has one item for each row. `given` is what was ever put in each row, and is added to.
    pub fn fill(
        &self,
        reports: &[Option<&Report>],
        given: &mut BTreeMap<String, BTreeSet<String>>,
    ) -> Filled {
        let comment_column = self.table.column(&COMMENT);
        let (mut rows, mut notices) = (vec![self.table.heading.clone()], Vec::new());
        let (mut needs_overwrite, mut has_own_comments) = (false, false);
        for (row, &report) in self.rows.iter().zip(reports) {
            let who = || format!("{} ({})", escape(&row.name), row.id);
            let given = given.entry(row.id.clone()).or_default();
            let was_filled = !given.is_empty();
            let mut cells = row.cells.clone();
            let before = cells[self.grade_column].trim().to_owned();
            let old = saved::number(&before).map(|grade| self.spelt(grade));
            let new = report.and_then(|report| grade(report, row)).map(|grade| self.spelt(grade));
            let is_foreign = !before.is_empty()
                && old != new
                && !old.as_ref().is_some_and(|old| given.contains(&gist(old)));
            let is_kept = is_foreign && report.and_then(Report::hand_score).is_none();

            notices.extend(report.is_none().then(|| Notice::NoSubmission(who())));
            match report {
                Some(report) if is_kept => {
                    let feedback = report.score().map(|score| (score, report.rubric.max_score));
                    notices.push(Notice::GradeKept { who: who(), grade: before, feedback })
                }
                Some(_) if is_foreign => {
                    notices.push(Notice::GradeCorrected { who: who(), grade: before })
                }
                _ if !is_foreign && new.is_none() && !before.is_empty() => {
                    notices.push(Notice::GradeOutdated { who: who(), grade: before })
                }
                _ => {}
            }
            if let Some(grade) = new.as_ref().filter(|_| !is_kept) {
                cells[self.grade_column] = grade.clone();
                given.insert(gist(grade));
                // In Italian, Moodle cannot read its own dates, so it takes any graded row for newer.
                let has_date = !["", "-"].contains(&self.cell(row, &GRADED_ON));
                needs_overwrite |= old != new && (has_date || was_filled);
                notices.extend(
                    (old != new && self.cell(row, &CAN_CHANGE) == "No")
                        .then(|| Notice::GradeLocked(who())),
                );
            }
            if let Some(at) = comment_column {
                let (is_empty, is_ours) =
                    (cells[at].trim().is_empty(), given.contains(&gist(&cells[at])));
                has_own_comments |= !is_empty && !is_ours;
                // No summary is put beside somebody else's grade, but one that is there stays true.
                if is_ours || is_empty && !is_kept {
                    cells[at] = report.map(comment).unwrap_or_default();
                    given.extend((!cells[at].is_empty()).then(|| gist(&cells[at])));
                }
            }
            let is_draft =
                ["Bozza", "Draft"].iter().any(|word| self.cell(row, &STATUS).starts_with(word));
            notices.extend(report.filter(|_| is_draft).map(|report| Notice::Draft(report.label())));
            rows.push(cells);
        }
        given.retain(|_, values| !values.is_empty());
        let grades_only =
            comment_column.filter(|_| has_own_comments).map(|at| self.csv(&rows, Some(at)));
        Filled { csv: self.csv(&rows, None), grades_only, needs_overwrite, notices }
    }

    fn spelt(&self, grade: f64) -> String {
        format!("{grade:.2}").replace('.', if self.is_italian { "," } else { "." })
    }

    /// In UTF-8 and with commas, which is what the upload form expects.
    fn csv(&self, rows: &[Vec<String>], left_out: Option<usize>) -> Vec<u8> {
        let line_end =
            if self.has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut table =
            csv::WriterBuilder::new().terminator(line_end).from_writer(Vec::from("\u{feff}"));
        for row in rows {
            let cells = row.iter().enumerate().filter(|&(at, _)| Some(at) != left_out);
            let _in_memory = table.write_record(cells.map(|(_, cell)| cell));
        }
        table.into_inner().unwrap_or_default()
    }
}

/// The mark on the row's own scale.
fn grade(report: &Report, row: &Row) -> Option<f64> {
    Some(report.score_out_of(row.maximum)?.min(row.maximum))
}

/// For the student, as HTML.
fn comment(report: &Report) -> String {
    let causes = report.outcome.causes().iter().take(CAUSES_IN_A_COMMENT);
    let mut parts: Vec<_> = causes.map(|cause| cause.summary.clone()).collect();
    parts
        .extend((report.outcome.causes().len() > parts.len()).then(|| "e altro ancora".to_owned()));
    let automatic = match &report.outcome {
        _ if report.hand_score().is_some() => None,
        Outcome::Graded(_) if parts.is_empty() => {
            Some("Prova automatica: nessun errore.".to_owned())
        }
        Outcome::Graded(_) => {
            Some(format!("Prova automatica del tuo programma: {}.", parts.join("; ")))
        }
        Outcome::BuildFailed(_) => Some("Prova automatica: il programma non compila.".to_owned()),
        Outcome::Review { .. } => None,
    };
    let by_hand = report.correction.as_ref().filter(|one| !one.comment.is_empty());
    let by_hand = by_hand.map(|one| format!("Docente: {}", one.comment.replace('\n', " ")));
    let text = by_hand.into_iter().chain(automatic).collect::<Vec<_>>().join(" ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The letters and digits of a cell, which are what survives a trip through Moodle.
fn gist(cell: &str) -> String {
    let entities = ["&amp;", "&lt;", "&gt;", "&quot;", "&#039;"];
    let plain = entities.iter().fold(cell.to_owned(), |text, entity| text.replace(entity, ""));
    plain.chars().filter(|c| c.is_alphanumeric()).collect()
}
