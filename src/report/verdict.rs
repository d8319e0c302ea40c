//! Verdicts and totals as Italian text.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Described;
use crate::board::{ByColor, Color};
use crate::check::{MateTotals, Totals};
use crate::italian::grouped;

pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// The exercise's sentence on one king, such as `Il re nero è sotto scacco`.
#[inline(always)] // It is part of the bulk reader.
pub fn sentence<P: Described>(color: Color, in_check: bool) -> &'static str {
    P::VERDICTS[color][usize::from(in_check)]
}

/// For when nobody has asked about mate.
pub const NO_MATE: ByColor<Option<bool>> = ByColor { white: Some(false), black: Some(false) };

/// Appends the two sentences, White's first, each on a line that starts with `prefix`.
/// `mates` is what [`is_mate`](crate::check::Escapes::is_mate) says of each side, or [`NO_MATE`].
#[inline(always)] // It is part of the bulk reader.
pub fn write_verdict<P: Described>(
    out: &mut Vec<u8>,
    prefix: &[u8],
    verdict: ByColor<bool>,
    mates: ByColor<Option<bool>>,
    colored: bool,
) {
    for color in Color::ALL {
        out.extend_from_slice(prefix);
        write_sentence::<P>(out, color, verdict[color], mates[color], colored);
    }
}

#[inline(always)] // It is part of the bulk reader.
pub(super) fn write_sentence<P: Described>(
    out: &mut Vec<u8>,
    color: Color,
    in_check: bool,
    is_mate: Option<bool>,
    colored: bool,
) {
    let sentence = sentence::<P>(color, in_check);
    let ending = match is_mate {
        Some(false) => "",
        Some(true) => " matto",
        None => {
            ": è matto solo se la presa en passant non è lecita, ma la posizione non dice se lo è"
        }
    };
    if colored && in_check {
        out.extend_from_slice(format!("{ALARM}{sentence}{ending}{ALARM:#}").as_bytes());
    } else {
        out.extend_from_slice(sentence.as_bytes());
        out.extend_from_slice(ending.as_bytes());
    }
    out.push(b'\n');
}

/// The first field of a position's FEN record.
pub fn placement<P: Described>(position: &P) -> String {
    position.placement()
}

/// The totals as a small table.
pub fn summary<P: Described>(totals: &Totals, mates: Option<MateTotals>) -> String {
    let with = |white, black| totals.with(ByColor { white, black });
    let only = |color| format!("  scacco solo al {} {}", P::KING, P::ADJECTIVES[color][0]);
    let mut rows = vec![
        ("Scacchiere esaminate".to_owned(), totals.boards()),
        ("  nessuno scacco".to_owned(), with(false, false)),
        (only(Color::White), with(true, false)),
        (only(Color::Black), with(false, true)),
        ("  scacco a entrambi".to_owned(), with(true, true)),
    ];
    if let Some(MateTotals { certain, unknown }) = mates {
        rows.push(("Scacco matto".to_owned(), certain));
        rows.extend((unknown > 0).then(|| ("  salvo presa en passant".to_owned(), unknown)));
    }
    rows.push(("Errori".to_owned(), totals.errors));
    let labels = only(Color::White).len() + 1;
    let digits = grouped(totals.boards().max(totals.errors)).len();
    rows.into_iter().fold(String::new(), |mut table, (label, count)| {
        let _ = writeln!(table, "{:labels$} {:>digits$}", label + ":", grouped(count));
        table
    })
}
