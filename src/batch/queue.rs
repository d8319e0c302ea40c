//! A batch for a caller who wants one board at a time.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use super::{Sink, scan};
use crate::parse::{Error, Found, Readable, Reader};

/// Calls `visit` with each board or error of the stream, in order, until `visit` fails.
///
/// # Errors
/// With the first error that `visit` returns.
pub fn for_each<B: Readable>(
    reader: &Reader<B>,
    source: impl Read + Send,
    visit: impl FnMut(Result<Found<B>, Error>) -> io::Result<()> + Send,
) -> io::Result<()> {
    let visit = Mutex::new(visit);
    scan(reader, source, || Queue { entries: Vec::new(), visit: &visit })
}

pub(super) struct Queue<'a, B, F> {
    pub entries: Vec<Result<Found<B>, Error>>,
    pub visit: &'a Mutex<F>,
}

impl<B: Copy, F: FnMut(Result<Found<B>, Error>) -> io::Result<()>> Sink<B> for Queue<'_, B, F> {
    #[inline]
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
