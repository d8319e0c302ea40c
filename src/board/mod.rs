//! The words of the game: colours, pieces, squares and boards.

mod bitboard;
mod chess;
mod color;
mod diagram;
mod piece;
mod setup;
mod square;

pub use bitboard::Bitboard;
pub use chess::Board;
pub use color::{ByColor, Color};
pub use diagram::Diagram;
pub use piece::{Piece, Role};
pub use setup::SetupError;
pub use square::{Shape, Square, Step};
