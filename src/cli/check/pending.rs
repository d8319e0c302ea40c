//! Results and errors waiting to be written, each to its own stream but in their common order.

use std::io;

use crate::cli::console::Console;

#[derive(Default)]
pub struct Pending {
    pub results: Vec<u8>,
    /// Runs of errors, each with how many bytes of results come before it.
    errors: Vec<(usize, String)>,
    error_bytes: usize,
}

impl Pending {
    pub fn add_error(&mut self, text: String) {
        self.error_bytes += text.len();
        match self.errors.last_mut() {
            Some((place, run)) if *place == self.results.len() => run.push_str(&text),
            _ => self.errors.push((self.results.len(), text)),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.results.len() + self.error_bytes
    }

    /// Says whether the results still have a reader.
    pub fn flush(&mut self, console: &Console) -> io::Result<bool> {
        let (mut written, mut is_read) = (0, true);
        for (place, run) in self.errors.drain(..) {
            is_read &= console.write(&self.results[written..place])?;
            console.warn(run);
            written = place;
        }
        is_read &= console.write(&self.results[written..])?;
        self.results.clear();
        self.error_bytes = 0;
        Ok(is_read)
    }
}
