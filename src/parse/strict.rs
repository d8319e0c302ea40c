//! The exercise's format: one line a row, one character a square, `.` for an empty one.

use super::{Alphabet, Draft};
use crate::text::{Error, ErrorKind, Line, Lines};

/// Reads the only board in `lines`; `None` if they are all blank.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut lines = lines.skip_while(Line::is_blank).peekable();
    let Some(first) = lines.peek() else { return Ok(None) };
    let mut draft = Draft::new(alphabet, first.number);
    let mut gap = None;
    for line in lines {
        if line.is_blank() {
            gap.get_or_insert(line);
        } else if let Some(gap) = gap.filter(|_| draft.lacks_rows()) {
            return Err(gap.error_at(1, ErrorKind::BlankRow));
        } else {
            read_row(&mut draft, line, alphabet)?;
        }
    }
    draft.end_board().map(Some)
}

fn read_row<'a>(draft: &mut Draft<'a>, line: Line<'a>, alphabet: &Alphabet) -> Result<(), Error> {
    let mut column = 1;
    for found in line.text().chars() {
        let letter = alphabet.letter(found);
        if letter.is_none() && found != '.' {
            let allowed = format!("il punto e {}", alphabet.listed());
            return Err(line.error_at(column, ErrorKind::BadCharacter { found, allowed }));
        }
        draft.add_square(line, column, letter);
        column += 1;
    }
    draft.end_row(line, column)
}
