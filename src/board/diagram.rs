use std::fmt::{self, Write};

use super::{ByColor, Color, KingError, Shape, Square};

/// A board as it is written: a piece letter or nothing on each square, under no game's rules.
///
/// It prints in the strict format, a line for each row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Diagram {
    shape: Shape,
    cells: [u8; Self::MAX_AREA],
}

impl Diagram {
    /// The sign of an empty square.
    pub const VACANT: u8 = b'.';

    /// The largest board in use is xiangqi's.
    const MAX_AREA: usize = 90;

    /// A board with no pieces.
    ///
    /// # Panics
    /// If the shape has more than 90 squares.
    pub const fn empty(shape: Shape) -> Self {
        assert!(shape.area() <= Self::MAX_AREA);
        Self { shape, cells: [Self::VACANT; Self::MAX_AREA] }
    }

    /// Its size.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The letter on a square.
    #[inline]
    pub fn get(&self, square: Square) -> Option<u8> {
        Some(self.cells[self.shape.index(square)]).filter(|&cell| cell != Self::VACANT)
    }

    /// Puts a letter on a square, or clears it.
    #[inline]
    pub fn set(&mut self, square: Square, letter: Option<u8>) {
        self.cells[self.shape.index(square)] = letter.unwrap_or(Self::VACANT);
    }

    /// Every letter and its square, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, u8)> {
        self.shape.squares().filter_map(|square| Some((square, self.get(square)?)))
    }

    /// Where each side's one king stands, given the game's letter for it.
    pub(crate) fn kings(&self, king: u8) -> Result<ByColor<Square>, KingError> {
        let find = |color: Color| {
            let is_king =
                |&square: &Square| self.cells[self.shape.index(square)] == color.letter(king);
            let mut kings = self.shape.squares().filter(is_king);
            let first = kings.next().ok_or(KingError::Missing(color))?;
            match kings.next() {
                Some(second) => Err(KingError::Extra { color, first, second }),
                None => Ok(first),
            }
        };
        Ok(ByColor { white: find(Color::White)?, black: find(Color::Black)? })
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[u8; Self::MAX_AREA] {
        &self.cells
    }

    #[inline]
    pub(crate) fn cells_mut(&mut self) -> &mut [u8; Self::MAX_AREA] {
        &mut self.cells
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells[..self.shape.area()].rchunks(self.shape.files.into()) {
            row.iter().try_for_each(|&cell| out.write_char(cell.into()))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Diagram {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
