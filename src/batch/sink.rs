//! Where the boards of a batch go.

use std::io;

use crate::parse::Error;

/// Where one thread of a [`scan`](super::scan) puts what it reads.
///
/// Threads fill their sinks at the same time, then deliver them one by one in the input's order.
pub trait Sink<B> {
    /// Takes a board, and the line of its first row.
    fn board(&mut self, line: u64, board: &B);

    /// The same, with the board's text: its whole line, or its block. This is what a scan calls.
    #[inline(always)] // It is part of the bulk reader.
    fn record(&mut self, line: u64, board: &B, _text: &[u8]) {
        self.board(line, board);
    }

    /// Takes the line that names a table's columns.
    fn header(&mut self, _text: &[u8]) {}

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
