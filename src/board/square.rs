//! Squares, steps between them, and the size of a board.

use std::fmt;

/// A move of so many files to the right and so many ranks up.
pub type Step = (i8, i8);

/// A place on a board, counted from 0 at White's left corner. It prints as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub struct Square {
    pub file: u8,
    pub rank: u8,
}

impl Square {
    /// The square on that file and rank.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self { file, rank }
    }

    /// How many files and ranks away `other` is.
    pub const fn offset_to(self, other: Self) -> Step {
        (other.file as i8 - self.file as i8, other.rank as i8 - self.rank as i8)
    }

    /// The squares strictly between two that share a rank, file or diagonal; otherwise none.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let (files, ranks) = self.offset_to(other);
        let aligned = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let distance = if aligned { files.abs().max(ranks.abs()) } else { 0 };
        (1..distance).map(move |steps| Self {
            file: self.file.wrapping_add_signed(steps * files.signum()),
            rank: self.rank.wrapping_add_signed(steps * ranks.signum()),
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(b'a'.saturating_add(self.file)), u16::from(self.rank) + 1)
    }
}

/// The size of a board. Its squares are numbered rank by rank from `a1`. It prints as `8x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct Shape {
    pub files: u8,
    pub ranks: u8,
}

impl Shape {
    /// Eight by eight.
    pub const CHESS: Self = Self { files: 8, ranks: 8 };

    /// How many squares there are.
    pub const fn area(self) -> usize {
        self.files as usize * self.ranks as usize
    }

    /// Whether the board has that square.
    pub const fn contains(self, square: Square) -> bool {
        square.file < self.files && square.rank < self.ranks
    }

    /// Where a square comes to be when the board is turned round.
    pub const fn opposite(self, square: Square) -> Square {
        Square::new(self.files - 1 - square.file, self.ranks - 1 - square.rank)
    }

    /// A square's number.
    pub const fn index(self, square: Square) -> usize {
        square.rank as usize * self.files as usize + square.file as usize
    }

    /// The square with that number.
    pub const fn square(self, index: usize) -> Square {
        Square::new((index % self.files as usize) as u8, (index / self.files as usize) as u8)
    }

    /// Where a step lands, unless it leaves the board.
    pub const fn step(self, from: Square, (right, up): Step) -> Option<Square> {
        let (file, rank) =
            (from.file.wrapping_add_signed(right), from.rank.wrapping_add_signed(up));
        if file < self.files && rank < self.ranks { Some(Square { file, rank }) } else { None }
    }

    /// Every square, in the order in which a diagram is read: from the top left.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.ranks)
            .rev()
            .flat_map(move |rank| (0..self.files).map(move |file| Square { file, rank }))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.files, self.ranks)
    }
}
