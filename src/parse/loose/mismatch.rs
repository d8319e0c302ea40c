//! The third pass: why the strips are not one board, with a true cause and a place.

use super::cells::{BLANK, Cell, is_padding, separator};
use super::kind::{LineKind, Sorted};
use super::labels::Viewpoint;
use super::sequence::Mismatch;
use super::strip::QUOTED_BLANK;
use super::style::Style;
use super::thresholds::{LEAST_LINES_OF_SQUARES, LEAST_LINES_WITHOUT_PROSE, LEAST_WORD_LENGTH};
use crate::parse::alphabet::Alphabet;
use crate::parse::{Allowed, Ambiguity, Error, ErrorKind, LabelFault, fen};

/// `None` if the strips are only prose.
pub(super) fn explain(
    mismatch: Mismatch,
    sorted: &[Sorted],
    style: Style,
    alphabet: &Alphabet,
) -> Option<Error> {
    let first = |kind| sorted.iter().find(|one| one.kind == kind);
    let of_the_board =
        |kind: ErrorKind| Some(kind.on_line(first(LineKind::Row)?.strip.line.number));
    let needed = alphabet.shape.ranks;
    match mismatch {
        Mismatch::NoRows => without_rows(sorted, style, alphabet),
        Mismatch::NotARow(at) => Some(not_a_row(&sorted[at], style, alphabet)),
        Mismatch::UnevenSeparators(at) => {
            Some(ErrorKind::UnevenSeparators.at(sorted[at].strip.line, 1))
        }
        Mismatch::RowCount(found) => match first(LineKind::MostlySquares) {
            // It is likely to be the row that is missing.
            Some(suspect) if found < needed.into() => Some(not_a_row(suspect, style, alphabet)),
            _ => of_the_board(ErrorKind::RowCount { found, needed }),
        },
        Mismatch::UnclearMargin => of_the_board(ErrorKind::Ambiguous(Ambiguity::Margin)),
        Mismatch::UnclearDashes(at) => Some(
            ErrorKind::Ambiguous(Ambiguity::Dashes)
                .at(sorted[at].strip.line, sorted[at].cells.squares[0].column),
        ),
        Mismatch::Labels(fault, at) => Some(at_its_label(fault, &sorted[at])),
    }
}

/// With no row at all, whatever could hold a board in some style is still an error.
fn without_rows(sorted: &[Sorted], style: Style, alphabet: &Alphabet) -> Option<Error> {
    // Stockfish follows each board with its FEN and its key, which are no second board.
    let is_caption = sorted.iter().any(|one| one.strip.text().starts_with("Key: "));
    let has_fen = |one: &&Sorted| fen::has_placement(one.strip.text().as_bytes(), alphabet);
    if !is_caption && let Some(record) = sorted.iter().find(has_fen) {
        return Some(ErrorKind::StrayFen.on_line(record.strip.line.number));
    }

    let with_content =
        || sorted.iter().filter(|one| one.kind != LineKind::Filler && one.file_labels().is_none());
    let of_kind = |kind| with_content().filter(move |one| one.kind == kind);
    let wordless: Vec<_> = with_content().filter(|one| !is_prose(one, alphabet)).collect();
    let is_whole_board = |one: &Sorted| one.cells.squares.len() >= alphabet.shape.area() / 2;
    let could_be_board = of_kind(LineKind::NearlyRow).next().is_some()
        || of_kind(LineKind::MostlySquares).count() >= LEAST_LINES_OF_SQUARES
        || of_kind(LineKind::MostlySquares).any(is_whole_board)
        || wordless.len() >= LEAST_LINES_WITHOUT_PROSE
        || wordless.iter().any(|one| is_lone_king(one, alphabet) || is_whole_board(one));
    if !could_be_board {
        // Labels from Black's side, cut off from their rows, mean that a board near by was misjudged.
        let adrift = sorted.iter().find(|one| one.file_labels() == Some(Viewpoint::Black))?;
        return Some(at_its_label(LabelFault::FilesAdrift, adrift));
    }

    // A stray character is a sure cause. A length is sure only if the strip is close to a row.
    let is_like_a_row = |one: &&Sorted| one.kind != LineKind::Text;
    let mut suspects: Vec<_> =
        with_content().filter(|one| is_like_a_row(one) || !is_prose(one, alphabet)).collect();
    let has_stray =
        |one: &Sorted| one.cells.squares.iter().any(|cell| !style.is_square(cell, alphabet));
    suspects
        .sort_by_key(|one| (!has_stray(one), one.kind != LineKind::NearlyRow && !has_stray(one)));
    let suspect = suspects.first()?;
    Some(if has_stray(suspect) || suspect.kind == LineKind::NearlyRow || is_whole_board(suspect) {
        not_a_row(suspect, style, alphabet)
    } else {
        ErrorKind::UnknownStyle.on_line(suspect.strip.line.number)
    })
}

/// Whether it has a real word, and does not have just one word for each square of a row.
fn is_prose(one: &Sorted, alphabet: &Alphabet) -> bool {
    let text = one.strip.text();
    let is_latin = |c: char| c.is_alphabetic() && c < 'ɐ';
    let is_real = |word: &str| {
        word.chars().count() >= LEAST_WORD_LENGTH
            && word.chars().any(|c| alphabet.letter(c).is_none())
    };
    let mut words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let count = words.len();
    words.sort_unstable();
    words.dedup();
    // `None None Rook None …` repeats itself, as a sentence of eight words does not.
    let is_row_of_words = count == usize::from(alphabet.shape.files) && words.len() + 2 <= count;
    text.split(|c| !is_latin(c)).any(is_real) && !is_row_of_words
}

/// A king, perhaps with other pieces, among spaces: all that shows of a board with no sign for empty squares.
fn is_lone_king(one: &Sorted, alphabet: &Alphabet) -> bool {
    let letters: Option<Vec<_>> =
        one.cells.squares.iter().map(|cell| cell.piece(alphabet)).collect();
    letters.is_some_and(|letters| letters.iter().any(|letter| b"kKgG".contains(letter)))
}

fn not_a_row(Sorted { strip, cells, .. }: &Sorted, style: Style, alphabet: &Alphabet) -> Error {
    let needed = alphabet.shape.files;
    let Some(stray) = cells.squares.iter().find(|cell| !style.is_square(cell, alphabet)) else {
        // A strip with very many cells has not been cut up.
        let uncut =
            || strip.characters().filter(|&c| separator(c).is_none() && !is_padding(c)).count();
        let found = if cells.squares.is_empty() { uncut() } else { cells.squares.len() };
        let column = cells.squares.get(usize::from(needed)).map_or(cells.end(), |cell| cell.column);
        return ErrorKind::RowLength { found, needed }.at(strip.line, column);
    };
    // In a cell that starts well, the stray character is the next one.
    let starts_well = style.is_square(&Cell { length: 1, ..*stray }, alphabet);
    let mut visible =
        strip.glyphs.iter().filter(|&&(column, c)| column >= stray.column && !is_padding(c));
    let (column, found) = visible.nth(starts_well.into()).copied().unwrap_or((stray.column, BLANK));
    let found = if found == QUOTED_BLANK || stray.symbol == BLANK { BLANK } else { found };
    let vacant = match style {
        Style::Sign(QUOTED_BLANK) => Some(BLANK),
        Style::Sign(sign) => Some(sign),
        Style::EmptyCells(_) => None,
    };
    let allowed = Allowed::InLoose { letters: alphabet.typed, vacant, variant: alphabet.variant };
    ErrorKind::BadCharacter { found, allowed }.at(strip.line, column)
}

fn at_its_label(fault: LabelFault, one: &Sorted) -> Error {
    let label = one.strip.glyphs.iter().find(|(_, character)| character.is_alphanumeric());
    ErrorKind::BadLabels(fault).at(one.strip.line, label.map_or(1, |&(column, _)| column))
}
