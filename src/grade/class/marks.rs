//! The marks as a CSV that an Italian Excel opens rightly.

use crate::grade::{Outcome, Report, Rubric, Rule};
use crate::italian::decimal;
use crate::text::escape;

/// A rule's column holds the share of it that was earned, so that it can be given another weight.
pub(super) fn csv(reports: &[&Report], rubric: &Rubric) -> Vec<u8> {
    let mut format = csv::WriterBuilder::new();
    format.delimiter(b';').terminator(csv::Terminator::CRLF);
    let mut table = format.from_writer(Vec::from("\u{feff}"));
    let first = ["studente", "id", "stato", "voto", "voto massimo"].map(String::from).into_iter();
    let rules = Rule::all()
        .map(|rule| format!("{} ({}%)", rule.title(), decimal(100.0 * rubric.share(rule))));
    let last = ["seed", "note", "voto calcolato", "sufficiente"].map(String::from);
    for row in [first.chain(rules).chain(last).collect()]
        .into_iter()
        .chain(reports.iter().copied().map(row))
    {
        let _in_memory = table.write_record(row);
    }
    table.into_inner().unwrap_or_default()
}

fn row(report: &Report) -> Vec<String> {
    let (status, mut notes) = match &report.outcome {
        Outcome::Graded(marks) => {
            ("valutato", marks.causes.iter().map(|cause| cause.summary.clone()).collect())
        }
        Outcome::BuildFailed(_) => ("non compila", Vec::new()),
        Outcome::Review { reason, .. } => ("da rivedere", vec![reason.to_string()]),
    };
    let status = if report.hand_score().is_some() { "corretto a mano" } else { status };
    notes.extend(
        report
            .correction
            .iter()
            .map(|one| one.comment.replace('\n', " "))
            .filter(|text| !text.is_empty()),
    );
    let number = |number: Option<f64>| number.map(decimal).unwrap_or_default();
    let credit =
        |rule| number(report.outcome.marks().map(|marks| report.rubric.credit(marks, rule)));
    let passes = report.passes().map_or("", |passes| if passes { "sì" } else { "no" });

    let mut row =
        vec![inert(&report.student), report.id.clone().unwrap_or_default(), status.to_owned()];
    row.extend([number(report.score()), decimal(report.rubric.max_score)]);
    row.extend(Rule::all().map(credit));
    row.extend([
        report.seed.to_string(),
        inert(&notes.join(" | ")),
        number(report.computed_score()),
        passes.to_owned(),
    ]);
    row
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
