//! Boards as people and other tools print them.
//!
//! A wrong verdict is worse than a refusal, so a line is passed over only when it cannot be a
//! damaged row, and the board is turned round only when both kinds of label say so.

mod cells;
mod labels;
mod style;

use self::cells::Cells;
use self::labels::Labels;
use self::style::{Likeness, Style};
use super::{Alphabet, Draft};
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
    let mut fields = None;
    // Text after a row: harmless, unless another row follows.
    let mut interruption: Option<Line> = None;
    // Text that is mostly squares: the likely cause, if rows turn out to be missing.
    let (mut suspect, mut suspects) = (None, 0);

    for line in lines {
        let cells = style.cut(line);
        match style.likeness(line, &cells, alphabet) {
            Likeness::Row => {
                if let Some(text) = interruption {
                    return Err(style.fault(text, alphabet));
                }
                if *fields.get_or_insert(cells.fields) != cells.fields {
                    return Err(line.error_at(1, ErrorKind::UnevenSeparators));
                }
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
    let Some(draft) = draft else { return labels.without_board().map(|()| None) };
    let mut draft = draft.end_board()?;
    if labels.show_blacks_side()? {
        draft.turn_round();
    }
    Ok(Some(draft))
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
