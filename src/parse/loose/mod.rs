//! Boards as people and other tools print them.
//!
//! A wrong verdict is worse than a refusal, so a line is passed over only when it cannot be a
//! damaged row, and the board is turned round only when both kinds of label say so.

mod cells;
mod labels;
mod style;

use self::cells::{Cell, Cells};
use self::labels::Labels;
use self::style::{Likeness, Style};
use super::{Alphabet, Draft};
use crate::board::{Color, Role};
use crate::text::{Error, ErrorKind, Line, Lines};

/// Reads the only board in `lines`; `None` if nothing in them is like a row.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut outcome = None;
    for style in Style::candidates(lines.clone(), alphabet) {
        outcome = Some(match (outcome, read_as(style, lines.clone(), alphabet)) {
            (Some(Ok(Some(first))), Ok(Some(_))) => {
                return Err(Draft::error(&first, ErrorKind::AmbiguousRows));
            }
            (None, reading) | (_, reading @ Ok(Some(_))) | (Some(reading), _) => reading,
        });
    }
    outcome.unwrap_or_else(|| read_as(Style::likeliest(lines.clone()), lines, alphabet))
}

fn read_as<'a>(
    style: Style,
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut draft: Option<Draft> = None;
    let mut labels = Labels::default();
    let (mut fields, mut is_padded, mut starts_flush) = (None, false, false);
    // Text after a row: harmless, unless another row follows.
    let mut interruption: Option<Line> = None;
    // Text that is mostly squares: the likely cause, if rows turn out to be missing.
    let (mut suspect, mut suspects) = (None, 0);

    let header = empty_markdown_header(lines.clone());
    for line in lines.clone().filter(|line| Some(line.number) != header) {
        let cells = style.cut(line);
        match style.likeness(line, &cells, alphabet) {
            Likeness::Row => {
                if let Some(text) = interruption {
                    return Err(style.fault(text, alphabet));
                }
                if *fields.get_or_insert(cells.fields) != cells.fields {
                    return Err(line.error_at(1, ErrorKind::UnevenSeparators));
                }
                is_padded |= cells.is_padded;
                starts_flush |=
                    cells.ranks[0].is_some() || cells.squares[0].piece(alphabet).is_some();
                labels.add_rank(line, cells.ranks);
                let draft = draft.get_or_insert_with(|| Draft::new(alphabet, line.number));
                add_row(draft, line, &cells, alphabet)?;
            }
            Likeness::Filler => {}
            _ if labels.add_files(line) => {}
            Likeness::NearlyRow => return Err(style.fault(interruption.unwrap_or(line), alphabet)),
            likeness => {
                if likeness == Likeness::MostlySquares {
                    (suspect, suspects) = (suspect.or(Some(line)), suspects + 1);
                }
                interruption = interruption.or(draft.is_some().then_some(line));
            }
        }
    }

    let lacks_rows = draft.as_ref().map_or(suspects >= 4, Draft::lacks_rows);
    if let Some(line) = suspect.filter(|_| lacks_rows) {
        return Err(style.fault(line, alphabet));
    }
    let Some(draft) = draft else {
        return match unreadable_board(lines, alphabet) {
            Some(line) => Err(style.fault(line, alphabet)),
            None => labels.without_board().map(|()| None),
        };
    };
    // With nothing in any first cell, extra tabs may be an indent and a leading bar may be a frame.
    let may_be_shifted = match style {
        Style::EmptyCells('\t') => is_padded,
        Style::EmptyCells('|') => fields == Some(alphabet.shape.files.into()),
        _ => false,
    };
    if may_be_shifted && !starts_flush {
        return Err(draft.error(ErrorKind::AmbiguousMargin));
    }
    let mut draft = draft.end_board()?;
    if labels.show_blacks_side()? {
        draft.turn_round();
    }
    Ok(Some(draft))
}

/// A Markdown table must have a header, so one with nothing in it is no row.
fn empty_markdown_header(lines: Lines) -> Option<u64> {
    let is_only = |line: &Line, signs: &[u8]| {
        line.text().trim().starts_with('|') && line.text().bytes().all(|byte| signs.contains(&byte))
    };
    let is_rule = |line: &Line| is_only(line, b"|-: ") && line.text().contains('-');
    let mut table = lines.skip_while(|line| !line.untrimmed().contains('|'));
    let header = table.next().filter(|line| is_only(line, b"| "))?;
    (table.next().is_some_and(|line| is_rule(&line)) && !table.any(|line| is_rule(&line)))
        .then_some(header.number)
}

/// Several lines with just one king a side are a board in some unknown style, and not a comment.
fn unreadable_board<'a>(lines: Lines<'a>, alphabet: &Alphabet) -> Option<Line<'a>> {
    let only_line_with = |color| {
        let is_king = |symbol| {
            Cell { symbol, column: 1, length: 1 }.piece(alphabet)
                == Some(Role::King.of(color).letter())
        };
        let count = |line: &Line| line.text().chars().filter(|&symbol| is_king(symbol)).count();
        lines
            .clone()
            .find(|line| count(line) > 0)
            .filter(|_| lines.clone().map(|line| count(&line)).sum::<usize>() == 1)
    };
    lines.clone().nth(5).and(only_line_with(Color::White)).and(only_line_with(Color::Black))
}

fn add_row<'a>(
    draft: &mut Draft<'a>,
    line: Line<'a>,
    cells: &Cells,
    alphabet: &Alphabet,
) -> Result<(), Error> {
    for cell in &cells.squares {
        draft.add_square(line, cell.column, cell.piece(alphabet));
    }
    draft.end_row(line, cells.end())
}
