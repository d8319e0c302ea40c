//! What becomes of a step that leaves the board, in a program that does not check.

use crate::board::{Shape, Square, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grade) enum Wrap {
    /// It comes back at the other end of its row, as a negative index does in Python.
    Files,
    /// The same, at the other end of its column.
    Ranks,
    /// It comes back in the next row, as in an array of 64 or in C's `board[8][8]`.
    NextRow,
}

impl Wrap {
    pub const ALL: [Self; 3] = [Self::Files, Self::Ranks, Self::NextRow];

    /// Where the step lands, if it wraps in this way and in no other.
    pub fn step(self, from: Square, (right, up): Step) -> Option<Square> {
        let laps = |start: u8, step: i8| (start as i8 + step).div_euclid(8);
        let (across, along) = (laps(from.file, right), laps(from.rank, up));
        let step = match self {
            Self::Files if across != 0 => (right - 8 * across, up),
            Self::Ranks if along != 0 => (right, up - 8 * along),
            Self::NextRow if across != 0 => (right - 8 * across, up - across),
            _ => return None,
        };
        Shape::CHESS.step(from, step)
    }
}
