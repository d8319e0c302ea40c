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
#[cfg(test)]
mod tests;
mod turns;
mod worker;

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

pub use worker::scan;

use crate::parse::{Found, Readable, Reader};
use crate::text::Error;

/// Where one thread of a [`scan`] puts what it reads.
///
/// Threads fill their sinks at the same time, then deliver them one by one in the input's order.
pub trait Sink<B> {
    /// Takes a board, and the line of its first row.
    fn board(&mut self, line: u64, board: &B);

    /// Takes an error. If no board or error came before it, `opening` is the text read so far
    /// from that point, in which a caller may look for a better way to read the input.
    fn error(&mut self, error: Error, opening: Option<&[u8]>);

    /// Whether it holds so much that it should be delivered before it takes more.
    fn is_full(&self) -> bool {
        false
    }

    /// Passes on what it has taken, and forgets it. An error ends the scan.
    fn deliver(&mut self) -> io::Result<()>;
}

/// Calls `visit` with each board or error of the stream, in order, until `visit` fails.
pub fn for_each<B: Readable>(
    reader: &Reader<B>,
    source: impl Read + Send,
    visit: impl FnMut(Result<Found<B>, Error>) -> io::Result<()> + Send,
) -> io::Result<()> {
    let visit = Mutex::new(visit);
    scan(reader, source, || Queue { entries: Vec::new(), visit: &visit })
}

struct Queue<'a, B, F> {
    entries: Vec<Result<Found<B>, Error>>,
    visit: &'a Mutex<F>,
}

impl<B: Copy, F: FnMut(Result<Found<B>, Error>) -> io::Result<()>> Sink<B> for Queue<'_, B, F> {
    #[inline(always)]
    fn board(&mut self, line: u64, &board: &B) {
        self.entries.push(Ok(Found { line, board }));
    }

    fn error(&mut self, error: Error, _: Option<&[u8]>) {
        self.entries.push(Err(error));
    }

    fn is_full(&self) -> bool {
        self.entries.len() >= 1 << 13
    }

    fn deliver(&mut self) -> io::Result<()> {
        let mut visit = self.visit.lock().unwrap_or_else(PoisonError::into_inner);
        self.entries.drain(..).try_for_each(&mut *visit)
    }
}
