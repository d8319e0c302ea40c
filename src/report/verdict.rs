//! Verdicts and totals as Italian text.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Described;
use crate::board::{ByColor, Color};
use crate::check::Totals;
use crate::italian::grouped;

pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// The exercise's sentence on one king, such as `Il re nero è sotto scacco`.
#[inline(always)]
pub fn sentence<P: Described>(color: Color, in_check: bool) -> &'static str {
    P::VERDICTS[color][usize::from(in_check)]
}

/// Appends the two sentences, White's first, each on a line that starts with `prefix`.
#[inline(always)]
pub fn write_verdict<P: Described>(
    out: &mut Vec<u8>,
    prefix: &[u8],
    verdict: ByColor<bool>,
    colored: bool,
) {
    for color in Color::ALL {
        out.extend_from_slice(prefix);
        write_sentence::<P>(out, color, verdict[color], colored);
    }
}

#[inline(always)]
pub(super) fn write_sentence<P: Described>(
    out: &mut Vec<u8>,
    color: Color,
    in_check: bool,
    colored: bool,
) {
    let sentence = sentence::<P>(color, in_check);
    if colored && in_check {
        out.extend_from_slice(format!("{ALARM}{sentence}{ALARM:#}").as_bytes());
    } else {
        out.extend_from_slice(sentence.as_bytes());
    }
    out.push(b'\n');
}

/// The totals as a small table.
pub fn summary<P: Described>(totals: &Totals) -> String {
    let with = |white, black| totals.with(ByColor { white, black });
    let only = |color| format!("  scacco solo al {} {}", P::KING, P::ADJECTIVES[color][0]);
    let rows = [
        ("Scacchiere esaminate".to_owned(), totals.boards()),
        ("  nessuno scacco".to_owned(), with(false, false)),
        (only(Color::White), with(true, false)),
        (only(Color::Black), with(false, true)),
        ("  scacco a entrambi".to_owned(), with(true, true)),
        ("Errori".to_owned(), totals.errors),
    ];
    let labels = only(Color::White).len() + 1;
    let digits = grouped(totals.boards().max(totals.errors)).len();
    rows.into_iter().fold(String::new(), |mut table, (label, count)| {
        let _ = writeln!(table, "{:labels$} {:>digits$}", label + ":", grouped(count));
        table
    })
}
