//! Many boards from one stream, on several threads, in order and in bounded memory.
//!
//! ```
//! use scacco::parse::{Format, Letters, Reader};
//! use scacco::{Board, Color, Position, batch};
//!
//! let suite = "4k3/8/8/8/8/8/8/4K2r\n4k3/8/8\n4k3/8/8/8/8/8/8/4K3\n";
//! let reader = Reader::<Board>::new(Format::Fen, Letters::English);
//! let mut checks = Vec::new();
//! batch::for_each(&reader, suite.as_bytes(), |entry| {
//!     checks.push(entry.ok().map(|found| found.board.in_check(Color::White)));
//!     Ok(())
//! })?;
//! assert_eq!(checks, [Some(true), None, Some(false)]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod chunks;
mod queue;
mod sink;
#[cfg(test)]
mod tests;
mod turns;
mod worker;

pub use queue::for_each;
pub use sink::Sink;
pub use worker::scan;
