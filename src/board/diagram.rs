//! A board as it is written.

use std::fmt::{self, Write};

use super::{ByColor, Color, SetupError, Shape, Square};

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

    /// The letter on a square; `None` if the square is empty or off the board.
    #[inline]
    pub fn get(&self, square: Square) -> Option<u8> {
        if !self.shape.contains(square) {
            return None;
        }
        Some(self.cells[self.shape.index(square)]).filter(|&cell| cell != Self::VACANT)
    }

    /// Puts a letter on a square, or clears it.
    ///
    /// # Panics
    /// If the square is off the board.
    #[inline]
    pub fn set(&mut self, square: Square, letter: Option<u8>) {
        assert!(self.shape.contains(square), "{square} is off the board");
        self.cells[self.shape.index(square)] = letter.unwrap_or(Self::VACANT);
    }

    /// The diagram as the other side sees it.
    pub fn turned(mut self) -> Self {
        self.cells[..self.shape.area()].reverse();
        self
    }

    /// As the first field of a FEN record: rows with `/` between, and a number for each gap.
    pub fn placement(&self) -> String {
        let mut placement = String::with_capacity(Self::MAX_AREA);
        for row in self.rows() {
            for run in row.chunk_by(|&one, &next| one == Self::VACANT && next == Self::VACANT) {
                match run {
                    [Self::VACANT, ..] if run.len() > 9 => placement += &run.len().to_string(),
                    [Self::VACANT, ..] => placement.push((b'0' + run.len() as u8).into()),
                    _ => placement.push(run[0].into()),
                }
            }
            placement.push('/');
        }
        placement.pop();
        placement
    }

    /// Its rows of letters and dots, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells[..self.shape.area()].rchunks(self.shape.files.into())
    }

    /// Every letter and its square, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, u8)> {
        self.shape.squares().filter_map(|square| Some((square, self.get(square)?)))
    }

    /// Where each side's one king stands, given the game's letter for it.
    pub(crate) fn kings(&self, king: u8) -> Result<ByColor<Square>, SetupError> {
        let find = |color: Color| {
            let is_king =
                |&square: &Square| self.cells[self.shape.index(square)] == color.letter(king);
            let mut kings = self.shape.squares().filter(is_king);
            let first = kings.next().ok_or(SetupError::MissingKing(color))?;
            match kings.next() {
                Some(second) => Err(SetupError::ExtraKing { color, first, second }),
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
        for row in self.rows() {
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
