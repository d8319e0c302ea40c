//! The words with which reading is asked for and answered.

/// A way of writing boards down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One character a square and one line a row, and nothing else.
    #[default]
    Strict,
    /// Boards as people and programs print them, with separators, borders and labels.
    Loose,
    /// One FEN or EPD record a line.
    Fen,
}

/// Which game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Variant {
    Chess,
    Xiangqi,
}

/// A board, and where it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found<B> {
    /// The line of its first row, from 1.
    pub line: u64,
    /// The board.
    pub board: B,
}
