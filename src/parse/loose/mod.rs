//! Boards as people and programs print them, read in three passes.
//!
//! 1. `kind` says what each line is: a row, file labels, filler, or text that is more or less like
//!    a row. For that, `strip` cleans the line, `style` finds how the board shows an empty square,
//!    and `cells` cuts the line up.
//! 2. `sequence` matches those kinds against the shape of a board, and reads it.
//! 3. `mismatch` explains why they do not match.
//!
//! A wrong verdict is worse than a refusal, so a line is passed over only when it cannot be a
//! damaged row. Every number on which that judgement rests is in `thresholds`.

mod cells;
mod kind;
mod labels;
mod mismatch;
mod sequence;
mod strip;
mod style;
mod thresholds;

use self::strip::Strip;
use self::style::Style;
use super::alphabet::Alphabet;
use super::draft::Draft;
use super::{Ambiguity, Error, ErrorKind};
use crate::text::Lines;

/// Reads the only board in `lines`; `None` if they are only prose.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    alphabet: &'static Alphabet,
) -> Result<Option<Draft<'a>>, Error> {
    let strips: Vec<_> = lines.flat_map(|line| Strip::all_of(line, alphabet.shape)).collect();
    let read_as = |style| {
        let sorted = kind::sort(&strips, style, alphabet);
        match sequence::read(&sorted, style, alphabet) {
            Ok(draft) => Ok(Some(draft)),
            Err(mismatch) => {
                mismatch::explain(mismatch, &sorted, style, alphabet).map_or(Ok(None), Err)
            }
        }
    };
    // Nearly always there is one style. Where there are more, only one of them may give a board.
    let mut readings: Vec<_> =
        Style::candidates(&strips, alphabet).into_iter().map(read_as).collect();
    readings.sort_by_key(|reading| !matches!(reading, Ok(Some(_))));
    if let [Ok(Some(first)), Ok(Some(_)), ..] = &readings[..] {
        return Err(first.error(ErrorKind::Ambiguous(Ambiguity::Rows)));
    }
    readings.swap_remove(0)
}
