//! A chess board's rank and file labels, and which side they put at the bottom.

use super::cells::Cell;
use super::thresholds::{LABELS_IN_ORDER, LEAST_LABELS, MOST_STRAY_LABELS};
use crate::board::Color;
use crate::parse::LabelFault;

const FILES: &str = "abcdefgh";
const FILES_FROM_BLACK: &str = "hgfedcba";

/// What some labels are consistent with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    Unlabelled,
    White,
    Black,
    Neither,
}

/// What the numbers on each side of a row say. Rows count from 1 at the top.
pub(super) fn of_row(row: u32, numbers: [Option<Cell>; 2]) -> impl Iterator<Item = Viewpoint> {
    let of_number = move |number: Cell| match number.symbol.to_digit(10) {
        Some(rank) if number.length == 1 && rank + row == 9 => Viewpoint::White,
        Some(rank) if number.length == 1 && rank == row => Viewpoint::Black,
        _ => Viewpoint::Neither,
    };
    let unlabelled = numbers.iter().all(Option::is_none).then_some(Viewpoint::Unlabelled);
    numbers.into_iter().flatten().map(of_number).chain(unlabelled)
}

/// The side at the bottom, if there are any labels. The board is turned round only if both kinds
/// say so. Each label comes with its strip's place, and a fault with the place to blame.
pub(super) fn agreed_view(
    ranks: impl Iterator<Item = (Viewpoint, usize)>,
    files: impl Iterator<Item = (Viewpoint, usize)>,
) -> Result<Option<Color>, (LabelFault, usize)> {
    use Viewpoint::*;
    let ((ranks, at_rank), (files, at_file)) = (consensus(ranks), consensus(files));
    match (ranks, files) {
        (Unlabelled, Unlabelled) => Ok(None),
        (White | Unlabelled, White | Unlabelled) => Ok(Some(Color::White)),
        (Black, Black) => Ok(Some(Color::Black)),
        (Neither, _) => Err((LabelFault::Ranks, at_rank)),
        (_, Neither) => Err((LabelFault::Files, at_file)),
        (Black, _) => Err((LabelFault::OnlyRanksTurned, at_rank)),
        (_, Black) => Err((LabelFault::OnlyFilesTurned, at_file)),
    }
}

/// What all say, with the first one's place; or `Neither`, with the place of the first to differ.
fn consensus(mut labels: impl Iterator<Item = (Viewpoint, usize)>) -> (Viewpoint, usize) {
    let first = labels.next().unwrap_or((Viewpoint::Unlabelled, 0));
    match labels.find(|&(other, _)| other != first.0) {
        Some((_, at)) if first.0 != Viewpoint::Neither => (Viewpoint::Neither, at),
        _ => first,
    }
}

/// `None` if the text does not label the files, well or badly.
pub(super) fn viewpoint_of_files(text: &str) -> Option<Viewpoint> {
    let symbols: String = text.chars().filter(|c| c.is_alphanumeric()).map(plain_letter).collect();
    let letters = symbols.replace(char::is_numeric, "");
    // A word or a date is no damaged set of labels: those stand one by one, or run in order.
    let stand_alone =
        text.split(|c: char| !c.is_alphanumeric()).all(|word| word.chars().count() <= 1);
    let goes_by = |run: &[u8], step: i8| {
        run.windows(2).all(|pair| pair[0].wrapping_add_signed(step) == pair[1])
    };
    let run_in_order =
        symbols.as_bytes().windows(LABELS_IN_ORDER).any(|run| goes_by(run, 1) || goes_by(run, -1));
    let are_mostly = |labels: &str| {
        let present = labels.chars().filter(|&label| symbols.contains(label)).count();
        present >= LEAST_LABELS
            && symbols.len() <= present + MOST_STRAY_LABELS
            && (stand_alone || run_in_order)
    };
    match (letters.contains(FILES), letters.contains(FILES_FROM_BLACK)) {
        (true, false) => Some(Viewpoint::White),
        (false, true) => Some(Viewpoint::Black),
        (false, false) if !are_mostly(FILES) && !are_mostly("0123456789") => None,
        _ => Some(Viewpoint::Neither),
    }
}

/// In lower case, and without the full-width and circled forms of `a` to `h`.
fn plain_letter(letter: char) -> char {
    let mut places =
        ['ａ', 'Ａ', 'ⓐ', 'Ⓐ'].into_iter().map(|a| u32::from(letter).wrapping_sub(a.into()));
    places
        .find(|&place| place < 8)
        .map_or(letter.to_ascii_lowercase(), |place| char::from(b'a' + place as u8))
}
