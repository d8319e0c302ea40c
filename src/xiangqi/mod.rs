//! Chinese chess: its board, its moves and its checks.
//!
//! Red takes White's part: it is [`RED`], written in upper case, and starts at the bottom.
//!
//! ```
//! use scacco::parse::{Format, Letters, Reader};
//! use scacco::xiangqi::{Board, Point};
//!
//! let reader = Reader::<Board>::new(Format::Fen, Letters::English);
//! let board = reader.read(b"9/5G3/9/9/5e3/9/9/h2R1c2S/5a3/9")?.board;
//! let cannon: Point = "5,7".parse()?;
//! let moves: Vec<_> = board.moves(cannon.0).into_iter().map(|to| Point(to).to_string()).collect();
//! assert_eq!(moves, ["(4, 7)", "(5, 1)", "(5, 5)", "(5, 6)", "(6, 7)", "(7, 7)"]);
//! # Ok::<(), scacco::Error>(())
//! ```

mod board;
mod moves;
mod playable;
mod point;

pub(crate) use board::in_palace;
pub use board::{Board, Piece, RED, Role, SHAPE};
pub use playable::PlayableBoard;
pub use point::Point;
