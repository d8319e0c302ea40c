//! The second pass: the strips must be any text, then the board's rows with only filler and labels
//! between them, then any text.

use super::kind::{LineKind, Sorted};
use super::labels::{self, Viewpoint};
use super::style::Style;
use crate::parse::alphabet::Alphabet;
use crate::parse::draft::Draft;
use crate::parse::{LabelFault, Variant};

/// Why the strips are not one board. A number is a strip's place among them.
pub(super) enum Mismatch {
    NoRows,
    /// This strip is not a row, but is too like one or stands among them.
    NotARow(usize),
    UnevenSeparators(usize),
    RowCount(usize),
    UnclearMargin,
    /// This row of dashes may be a rule.
    UnclearDashes(usize),
    Labels(LabelFault, usize),
}

pub(super) fn read<'a>(
    sorted: &[Sorted<'_, 'a>],
    style: Style,
    alphabet: &'static Alphabet,
) -> Result<Draft<'a>, Mismatch> {
    let rows: Vec<usize> =
        (0..sorted.len()).filter(|&at| sorted[at].kind == LineKind::Row).collect();
    let Some(&first) = rows.first() else { return Err(Mismatch::NoRows) };
    check_order(sorted, &rows, alphabet.variant)?;
    if may_be_shifted(sorted, &rows, style, alphabet) {
        return Err(Mismatch::UnclearMargin);
    }
    if rows.len() != usize::from(alphabet.shape.ranks) {
        return Err(Mismatch::RowCount(rows.len()));
    }

    let mut draft = Draft::new(alphabet, sorted[first].strip.line.number);
    // Xiangqi is numbered in many ways, and there the generals show which side is at the bottom.
    if alphabet.variant == Variant::Chess {
        // Comments in source code are dropped, but `// 1` to `// 8` may be the ranks from Black's side.
        let comments_count_up = ('1'..).zip(&rows).all(|(number, &at)| {
            let text = sorted[at].strip.line.text();
            text.contains(['/', '#']) && text.chars().filter(char::is_ascii_digit).eq([number])
        });
        let ranks = (1..).zip(&rows).flat_map(|(row, &at)| {
            let or_commented = move |seen| match seen {
                Viewpoint::Unlabelled if comments_count_up => Viewpoint::Black,
                seen => seen,
            };
            labels::of_row(row, sorted[at].cells.ranks).map(move |seen| (or_commented(seen), at))
        });
        let files = (0..sorted.len()).filter_map(|at| Some((sorted[at].file_labels()?, at)));
        draft.labelled_view =
            labels::agreed_view(ranks, files).map_err(|(fault, at)| Mismatch::Labels(fault, at))?;
    }
    if let Some(&at) = rows.iter().find(|&&at| may_be_a_rule(sorted, at, style)) {
        return Err(Mismatch::UnclearDashes(at));
    }
    for Sorted { strip, cells, .. } in rows.iter().map(|&at| &sorted[at]) {
        for cell in &cells.squares {
            match cell.piece(alphabet) {
                Some(letter) => draft.add_piece(strip.line, cell.column, cell.symbol, letter),
                None => draft.add_vacancy(cell.column),
            }
        }
        let _has_the_right_length = draft.end_row(strip.line, cells.end());
    }
    Ok(draft)
}

impl Sorted<'_, '_> {
    pub fn file_labels(&self) -> Option<Viewpoint> {
        if let LineKind::FileLabels(viewpoint) = self.kind { Some(viewpoint) } else { None }
    }
}

fn check_order(sorted: &[Sorted], rows: &[usize], variant: Variant) -> Result<(), Mismatch> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let is_river = |at: usize| {
        variant == Variant::Xiangqi && rows.partition_point(|&row| row < at) == rows.len() / 2
    };
    for (at, Sorted { kind, cells, .. }) in sorted.iter().enumerate() {
        let is_among_rows = (first..last).contains(&at);
        match kind {
            LineKind::Row if cells.fields != sorted[first].cells.fields => {
                return Err(Mismatch::UnevenSeparators(at));
            }
            LineKind::NearlyRow => return Err(Mismatch::NotARow(at)),
            LineKind::Text if is_river(at) => {}
            LineKind::Text | LineKind::MostlySquares if is_among_rows => {
                return Err(Mismatch::NotARow(at));
            }
            _ => {}
        }
    }
    Ok(())
}

/// With nothing in any first cell, extra tabs may be an indent and a leading bar may be a frame.
fn may_be_shifted(sorted: &[Sorted], rows: &[usize], style: Style, alphabet: &Alphabet) -> bool {
    let mut cells = rows.iter().map(|&at| &sorted[at].cells);
    let starts_flush =
        cells.clone().any(|row| row.ranks[0].is_some() || row.squares[0].piece(alphabet).is_some());
    !starts_flush
        && match style {
            Style::EmptyCells('\t') => cells.any(|row| row.is_padded),
            Style::EmptyCells('|') => {
                cells.any(|row| row.fields == usize::from(alphabet.shape.files))
            }
            _ => false,
        }
}

/// Whether an unlabelled row of dashes stands where Markdown puts a table's rule, or under a title.
fn may_be_a_rule(sorted: &[Sorted], at: usize, style: Style) -> bool {
    let row = &sorted[at];
    let is_all_dashes = row.cells.squares.iter().all(|cell| cell.symbol == '-');
    if style != Style::Sign('-')
        || !is_all_dashes
        || row.cells.ranks.iter().any(Option::is_some)
        || at == 0
    {
        return false;
    }
    let has_bars = |one: &Sorted| one.strip.characters().any(|c| c == '|');
    let is_second_of_a_table = has_bars(row) && sorted.iter().position(has_bars) == Some(at - 1);
    let above = &sorted[at - 1];
    let is_under_words = matches!(above.kind, LineKind::Text | LineKind::MostlySquares)
        && above.strip.characters().any(char::is_alphanumeric);
    is_second_of_a_table || is_under_words
}
