use std::fmt;

use super::SHAPE;
use crate::board::Square;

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

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [column, row] = self.coordinates();
        write!(out, "({column}, {row})")
    }
}
