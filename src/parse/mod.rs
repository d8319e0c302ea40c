//! From text to boards, in the strict, loose and FEN formats.
//!
//! ```
//! use scacco::parse::{Format, Letters, Reader};
//! use scacco::{Board, Color, Position};
//!
//! let reader = Reader::<Board>::new(Format::Fen, Letters::English);
//! let found = reader.read(b"4k3/8/8/8/8/8/8/4K2r w - - 0 1")?;
//! assert!(found.board.in_check(Color::White));
//!
//! let error = reader.read(b"4k3/8/8/8/8/8/7/4K2r").unwrap_err();
//! assert_eq!(error.to_string(), "1:16: la riga ha 7 caselle invece di 8");
//! # Ok::<(), scacco::Error>(())
//! ```

mod alphabet;
mod character;
mod chess;
mod draft;
mod error;
mod fast;
mod fen;
mod format;
mod game;
mod loose;
mod message;
mod reader;
mod spread;
mod strict;
mod words;
mod xiangqi;

pub use alphabet::Letters;
pub use chess::Sketch;
pub use error::{Allowed, Ambiguity, Error, ErrorKind, Excerpt, LabelFault};
pub(crate) use fast::Visitor;
pub(crate) use fen::refuse_pgn;
pub use format::{Format, Found, Variant};
pub use game::Readable;
pub(crate) use reader::Item;
pub use reader::Reader;
