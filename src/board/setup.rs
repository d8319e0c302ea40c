//! Why some pieces do not make a board.

use std::fmt;

use super::{Color, Square};

/// Why some pieces do not make a board. It prints in Italian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// A piece is on this square, which the board does not have.
    OffBoard(Square),
    /// Two pieces are on this square.
    Occupied(Square),
    /// This side has no king.
    MissingKing(Color),
    /// A side has more than one king.
    ExtraKing {
        /// The side.
        color: Color,
        /// Where its first king stands, from the top left.
        first: Square,
        /// Where its second does.
        second: Square,
    },
}

impl fmt::Display for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |color| if color == Color::White { "bianco" } else { "nero" };
        match *self {
            Self::OffBoard(square) => write!(out, "la casella {square} è fuori dalla scacchiera"),
            Self::Occupied(square) => write!(out, "in {square} ci sono due pezzi"),
            Self::MissingKing(color) => write!(out, "manca il re {}", side(color)),
            Self::ExtraKing { color, first, second } => {
                write!(out, "c'è un re {} in {first} e un altro in {second}", side(color))
            }
        }
    }
}

impl std::error::Error for SetupError {}
