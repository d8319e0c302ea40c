use std::fmt;
use std::str::FromStr;

use super::SHAPE;
use crate::board::Square;
use crate::text::{Error, ErrorKind, escape};

/// A point as it is written: its column, then its row, from 0 at the top left. It prints as `(4, 5)`.
///
/// It is read from that, from `4,5`, or from ICCS, where `a0` is Red's left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(pub Square);

impl Point {
    /// Its column and its row.
    pub fn coordinates(self) -> [u8; 2] {
        [self.0.file, SHAPE.ranks - 1 - self.0.rank]
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let number = |text: &str| text.trim().parse::<u8>().ok();
        let square = match (bare.to_ascii_lowercase().as_bytes(), bare.split_once(',')) {
            (&[file @ b'a'..=b'z', rank @ b'0'..=b'9'], _) => Some((file - b'a', rank - b'0')),
            (_, Some((column, row))) => {
                number(column).zip(number(row).and_then(|row| (SHAPE.ranks - 1).checked_sub(row)))
            }
            _ => None,
        };
        match square {
            Some((file, rank)) if file < SHAPE.files => Ok(Self(Square { file, rank })),
            _ => Err(ErrorKind::OffBoard(escape(text)).into()),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [column, row] = self.coordinates();
        write!(out, "({column}, {row})")
    }
}
