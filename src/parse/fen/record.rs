//! Reads one line's record, and tells the lines that are none.

use std::ops::Range;

use super::search::{has_placement, locate, slash};
use crate::board::Square;
use crate::check::EnPassant;
use crate::parse::alphabet::Alphabet;
use crate::parse::draft::Draft;
use crate::parse::{Allowed, Ambiguity, Error, ErrorKind};
use crate::text::{Line, Lines};

/// What may follow a placement, besides white space.
const ENDINGS: &str = ";,|_+%&#?\"'`)]}[<";

/// Reads the only record in `lines`; `None` if they have none.
pub(in crate::parse) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let mut records =
        lines.filter(|&line| !line.is_blank() && !is_comment(line, alphabet) && !is_header(line));
    let Some(line) = records.next() else { return Ok(None) };
    let text = line.text();
    let column = |offset: usize| 1 + text[..offset].chars().count();
    if text.trim_ascii_start().starts_with('#') {
        return Err(ErrorKind::Ambiguous(Ambiguity::Comment).at(line, 1));
    }
    let placement =
        locate(text.as_bytes(), alphabet).map_err(|(kind, at)| kind.at(line, column(at)))?;
    if let Some((kind, at)) = unsupported(&text, placement.clone(), alphabet) {
        return Err(kind.at(line, column(at)));
    }
    let draft = read_placement(
        line,
        &text[placement.start..],
        placement.len(),
        column(placement.start),
        alphabet,
    )?;
    match records.next() {
        Some(second) => Err(ErrorKind::SecondRecord.on_line(second.number)),
        None => Ok(Some(draft)),
    }
}

/// `#2,FEN` is not taken for a comment: in a table of problems it stands for mate in two.
fn is_comment(line: Line, alphabet: &Alphabet) -> bool {
    let text = line.text();
    let Some(rest) = text.trim_ascii_start().strip_prefix('#') else { return false };
    let is_a_row = |(cell, others): (&str, &str)| {
        !cell.contains(' ')
            && !has_placement(cell.as_bytes(), alphabet)
            && has_placement(others.as_bytes(), alphabet)
    };
    !rest.split_once([',', ';', '\t']).is_some_and(is_a_row)
}

/// `text` starts with the placement, which is `length` bytes of ASCII, in column `first_column`.
fn read_placement<'a>(
    line: Line<'a>,
    text: &str,
    length: usize,
    first_column: usize,
    alphabet: &'static Alphabet,
) -> Result<Draft<'a>, Error> {
    let files = alphabet.shape.files;
    let bad = |found, at| {
        ErrorKind::BadCharacter {
            found,
            allowed: Allowed::InFen { letters: alphabet.typed, files },
        }
        .at(line, first_column + at)
    };
    let mut draft = Draft::new(alphabet, line.number);
    let (mut at, mut end) = (0, length);
    while at < length {
        let (found, column) = (char::from(text.as_bytes()[at]), first_column + at);
        match (slash(&text.as_bytes()[at..]), found.to_digit(10)) {
            // Some programs end the last rank with a slash too.
            (Some(width), _) if at + width == length => end = at,
            (Some(_), _) => draft.end_row(line, column)?,
            (_, Some(run)) if (1..=files.into()).contains(&run) => {
                (0..run).for_each(|_| draft.add_vacancy(column))
            }
            _ => draft.add_piece(
                line,
                column,
                found,
                alphabet.letter(found).ok_or_else(|| bad(found, at))?,
            ),
        }
        at += slash(&text.as_bytes()[at..]).unwrap_or(1);
    }
    if let Some(found) =
        text[length..].chars().next().filter(|&c| !c.is_whitespace() && !ENDINGS.contains(c))
    {
        return Err(bad(found, length));
    }
    draft.end_row(line, first_column + end)?;
    draft.end_board()
}

/// What makes the position more than its placement, and where that is.
fn unsupported(
    text: &str,
    placement: Range<usize>,
    alphabet: &Alphabet,
) -> Option<(ErrorKind, usize)> {
    let (before, after) = (&text[..placement.start], &text[placement.end..]);
    let is_pocket = |letters: &str| {
        !letters.is_empty() && letters.chars().all(|c| alphabet.letter(c).is_some())
    };
    let parts: Vec<_> = text[placement.clone()].split('/').collect();
    // Lichess writes the pocket as one more rank, and the engines in brackets.
    if let [last] = parts[parts.len().min(alphabet.shape.ranks.into())..]
        && is_pocket(last)
        && last.len() != usize::from(alphabet.shape.files)
    {
        return Some((ErrorKind::Pocket, placement.end - last.len()));
    }
    if after.strip_prefix('[').and_then(|inside| inside.split(']').next()).is_some_and(is_pocket) {
        return Some((ErrorKind::Pocket, placement.end));
    }
    let moves = after
        .find(" moves ")
        .filter(|_| before.ends_with(' ') && before.trim_end().ends_with("position fen"));
    moves.map(|at| (ErrorKind::MovesFollow, placement.end + at + 1))
}

/// Whether it is a file's first line, and names the columns of a table. A row whose placement is
/// damaged or missing must not pass for that.
pub(in crate::parse) fn is_header(line: Line) -> bool {
    if line.number != 1 || line.text().trim_ascii_start().starts_with(['{', '[']) {
        return false;
    }
    let text = line.text().to_lowercase();
    let cells: Vec<_> =
        text.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches(['"', ' '])).collect();
    let is_surely_one = cells.iter().any(|cell| ["fen", "epd"].contains(cell));
    let is_name = |cell: &&str| {
        cell.len() <= 40
            && cell.matches('/').count() <= 1
            && (is_surely_one || !cell.starts_with(|c: char| c.is_ascii_digit()))
    };
    let names_the_column = |cell: &&str| {
        cell.split(|c: char| !c.is_alphabetic()).any(|word| ["fen", "epd"].contains(&word))
    };
    let are_all_words = cells.len() > 1
        && cells.iter().all(|cell| !cell.is_empty() && !cell.contains(char::is_numeric));
    cells.iter().all(is_name)
        && (cells.iter().any(names_the_column) && text.matches('/').count() < cells.len()
            || are_all_words)
}

/// Fails if the text starts with one of PGN's tags, such as `[Event "?"]`.
pub(crate) fn refuse_pgn(text: &[u8]) -> Result<(), Error> {
    let Some(line) = Lines::new(text).find(|line| !line.is_blank()) else { return Ok(()) };
    match line.text().strip_prefix('[').and_then(|tag| tag.split_once(" \"")) {
        // A list of FEN tags is a list of positions.
        Some((name, _)) if name != "FEN" && name.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            Err(ErrorKind::Pgn.on_line(line.number))
        }
        _ => Ok(()),
    }
}

/// The record's fourth field: placement, side to move, castling, en passant.
pub(in crate::parse) fn en_passant(text: &[u8], alphabet: &Alphabet) -> EnPassant {
    let field = || {
        // In a batch this is one line of many, and never a header.
        let line = Lines::new(text).find_map(|line| {
            let end = locate(line.text().as_bytes(), alphabet).ok()?.end;
            Some(line.text()[end..].replace("%20", " "))
        })?;
        let fields = line.trim_start_matches(['[', ']']).split([',', ';', '"', '&']).next()?;
        let mut fields = fields
            .split(|c: char| c.is_whitespace() || "_+".contains(c))
            .filter(|field| !field.is_empty());
        match (fields.next()?, fields.nth(1)?.as_bytes()) {
            ("w" | "b", b"-") => Some(EnPassant::No),
            ("w" | "b", &[file @ b'a'..=b'h', rank @ (b'3' | b'6')]) => {
                Some(EnPassant::On(Square::new(file - b'a', rank - b'1')))
            }
            _ => None,
        }
    };
    field().unwrap_or_default()
}
