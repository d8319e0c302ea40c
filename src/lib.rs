//! Reads chess boards from text and says whether each king is in check.
//!
//! ```
//! use scacco::{Board, Color, Position};
//!
//! let board: Board = "\
//! n.......
//! .....B..
//! R.....k.
//! ....NP..
//! .K......
//! ........
//! q.rr..R.
//! ........"
//!     .parse()?;
//!
//! assert!(!board.in_check(Color::White));
//! let attackers: Vec<_> = board.attackers(Color::Black).map(|square| square.to_string()).collect();
//! assert_eq!(attackers, ["a6", "e5", "f5", "f7", "g2"]);
//! # Ok::<(), scacco::Error>(())
//! ```
//!
//! The library never prints and never exits. What it words for people, errors included, is Italian.

pub mod attack;
pub mod batch;
pub mod board;
pub mod check;
pub mod count;
#[cfg(feature = "grade")]
pub mod grade;
pub mod parse;
pub mod report;
pub mod text;
pub mod xiangqi;

pub use board::{Board, Color};
pub use check::Position;
pub use text::Error;
