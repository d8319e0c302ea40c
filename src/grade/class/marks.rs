//! The marks as a CSV that an Italian Excel opens rightly.

use crate::grade::report::decimal;
use crate::grade::{Outcome, Report, Rule};
use crate::text::escape;

/// A rule's column holds the share of it that was earned, so that it can be given another weight.
pub(super) fn csv(reports: &[Report]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::from("\u{feff}");
    let mut format = csv::WriterBuilder::new();
    let mut table =
        format.delimiter(b';').terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
    let heading = ["studente", "id", "stato", "voto", "voto massimo"].map(String::from).into_iter();
    let rules = Rule::all().map(|rule| format!("{} ({}%)", rule.title(), rule.weight()));
    table.write_record(heading.chain(rules).chain(["seed", "note"].map(String::from)))?;

    for report in reports {
        let (status, note) = match &report.outcome {
            Outcome::Graded(marks) => (
                "valutato",
                marks.faults.iter().map(|fault| &*fault.message).collect::<Vec<_>>().join(" | "),
            ),
            Outcome::BuildFailed(_) => ("non compila", String::new()),
            Outcome::Review { reason, .. } => ("da rivedere", reason.to_string()),
        };
        let mut row =
            vec![inert(&report.student), report.id.clone().unwrap_or_default(), status.to_owned()];
        row.extend([
            report.score().map(decimal).unwrap_or_default(),
            decimal(report.rubric.max_score),
        ]);
        let credit = |rule| report.outcome.marks().map(|marks| decimal(marks.credit(rule)));
        row.extend(Rule::all().map(|rule| credit(rule).unwrap_or_default()));
        table.write_record(row.into_iter().chain([report.seed.to_string(), inert(&note)]))?;
    }
    table.flush()?;
    drop(table);
    Ok(bytes)
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let text = escape(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
