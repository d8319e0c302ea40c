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
//! A board can also come from a FEN record, or from [its pieces](Board::from_pieces).
//!
//! ```
//! use scacco::{Board, Color, Square};
//!
//! let board = Board::from_fen("4k3/8/8/8/8/8/8/4K2r w - - 0 1")?;
//! println!("{board}"); // eight rows, which parse back
//! println!("{}", board.fen()); // the placement
//! let square: Square = "f1".parse()?;
//! for attacker in board.attackers_of(square, Color::Black) {
//!     assert_eq!(attacker.to_string(), "h1");
//! }
//! # assert_eq!(board.attackers_of(square, Color::Black).count(), 1);
//! # assert_eq!((board.to_string().parse(), Board::from_fen(&board.fen())), (Ok(board), Ok(board)));
//! # Ok::<(), scacco::Error>(())
//! ```
//!
//! The library never prints and never exits. What it words for people, errors included, is Italian.
//!
//! | feature | adds |
//! |---|---|
//! | none | reading and judging boards of both games, one at a time or in batches |
//! | `count` | counting placements |
//! | `report` | Italian sentences, JSON and pictures |
//! | `grade` | the grader, with `report` |
//! | `cli` (default) | all of them, and the command |

pub mod attack;
pub mod batch;
pub mod board;
pub mod check;
#[cfg(feature = "count")]
pub mod count;
#[cfg(feature = "grade")]
pub mod grade;
mod italian;
pub mod parse;
#[cfg(feature = "report")]
pub mod report;
pub mod text;
pub mod xiangqi;

pub use board::{Board, Color, Piece, Role, Square};
pub use check::Position;
pub use parse::Error;
