//! The exercise's format: one line a row, one character a square, `.` for an empty one.

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::{Allowed, Error, ErrorKind};
use crate::text::{Line, Lines};

/// Reads the only board in `lines`; `None` if they are all blank.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut lines = lines.skip_while(Line::is_blank).peekable();
    let Some(first) = lines.peek() else { return Ok(None) };
    let mut draft = Draft::new(alphabet, first.number);
    // A blank line is harmless at the end, and an error if a row of the board comes after it.
    let mut first_blank = None;
    for line in lines {
        if line.is_blank() {
            first_blank.get_or_insert(line);
            continue;
        }
        if let Some(blank) = first_blank
            && draft.lacks_rows()
        {
            return Err(ErrorKind::BlankRow.at(blank, 1));
        }
        read_row(&mut draft, line, alphabet)?;
    }
    draft.end_board().map(Some)
}

fn read_row<'a>(draft: &mut Draft<'a>, line: Line<'a>, alphabet: &Alphabet) -> Result<(), Error> {
    let mut column = 1;
    for found in line.text().chars() {
        if found == '.' {
            draft.add_vacancy(column);
        } else if let Some(letter) = alphabet.letter(found) {
            draft.add_piece(line, column, found, letter);
        } else {
            let allowed = Allowed::InStrict { letters: alphabet.typed };
            return Err(ErrorKind::BadCharacter { found, allowed }.at(line, column));
        }
        column += 1;
    }
    draft.end_row(line, column)
}
