//! FEN and EPD records, of which only the first field, the placement, is read.

use super::{Alphabet, Draft};
use crate::text::{Error, ErrorKind, Line, Lines};

/// What ends the placement.
pub(super) const TERMINATORS: [u8; 4] = *b" \t;,";

/// Reads the only record in `lines`; `None` if they are all blank or comments.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut records =
        lines.filter(|line| !line.is_blank() && !line.text().trim_ascii_start().starts_with('#'));
    let Some(record) = records.next() else { return Ok(None) };
    let draft = read_placement(record, alphabet)?;
    match records.next() {
        Some(second) => Err(ErrorKind::SecondRecord.on_line(second.number)),
        None => Ok(Some(draft)),
    }
}

fn read_placement<'a>(line: Line<'a>, alphabet: &'static Alphabet) -> Result<Draft<'a>, Error> {
    let text = line.text();
    let record = text.trim_start_matches([' ', '\t']);
    let placement = record.split(TERMINATORS.map(char::from)).next().unwrap_or_default();
    let placement = placement.strip_suffix('/').unwrap_or(placement);

    let files = alphabet.shape.files;
    let mut draft = Draft::new(alphabet, line.number);
    let mut column = 1 + text.len() - record.len();
    let mut spelling = None;
    for found in placement.chars() {
        if found == '/' {
            draft.end_row(line, column)?;
        } else if let Some(letter) = alphabet.letter(found) {
            let typed = (found as u8).to_ascii_lowercase();
            if alphabet.rivals.is_some_and(|rivals| rivals.contains(&typed))
                && *spelling.get_or_insert(typed) != typed
            {
                return Err(line.error_at(column, ErrorKind::MixedLetters));
            }
            draft.add_square(line, column, Some(letter));
        } else if let Some(run) = found.to_digit(10).filter(|&n| (1..=files.into()).contains(&n)) {
            (0..run).for_each(|_| draft.add_square(line, column, None));
        } else {
            let allowed = format!("le cifre da 1 a {files}, «/» e {}", alphabet.listed());
            return Err(line.error_at(column, ErrorKind::BadCharacter { found, allowed }));
        }
        column += 1;
    }
    draft.end_row(line, column)?;
    draft.end_board()
}
