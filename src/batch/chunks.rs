//! Cuts a stream into chunks that end between boards, so that each can be read on its own.

use std::io::{self, Read};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::parse::{Error, ErrorKind, Format, refuse_pgn};
use crate::text::{Lines, SIZE_LIMIT, refuse_documents};

/// Reads start small, for the sake of small files, and grow to what stays in a core's own cache.
const FIRST_READ: usize = 1 << 12;
const LARGEST_READ: usize = 1 << 18;

pub(super) struct Chunk<'a> {
    /// Its place among the chunks, from 0.
    pub number: u64,
    pub lines: Lines<'a>,
    /// Why the stream stops here. The lines are then incomplete, and are not to be judged.
    pub failure: Option<Error>,
}

pub(super) struct Chunks<'s> {
    source: Box<dyn Read + Send + 's>,
    level: Level,
    /// Whether every line stands alone, or only blank lines separate boards.
    by_line: bool,
    read_size: usize,
    /// The start of a board whose end has not been read.
    carried: Vec<u8>,
    /// The last chunk ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    finished: bool,
    next_number: u64,
    next_line: u64,
    pub bytes_cut: u64,
}

impl<'s> Chunks<'s> {
    pub fn new(source: Box<dyn Read + Send + 's>, format: Format, level: Level) -> Self {
        Self {
            source,
            level,
            by_line: format == Format::Fen,
            read_size: FIRST_READ,
            carried: Vec::new(),
            after_cr: false,
            finished: false,
            next_number: 0,
            next_line: 1,
            bytes_cut: 0,
        }
    }

    /// Reads no more than it must, so that a board that has arrived is answered at once.
    pub fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<Chunk<'a>> {
        if self.finished {
            return None;
        }
        let (length, mut failure) = self.fill(buffer);
        if self.next_number == 0 {
            let read = length + self.carried.len();
            let pgn = if self.by_line { refuse_pgn(&buffer[..length]).err() } else { None };
            failure = refuse_documents(&buffer[..read]).err().map(Error::from).or(pgn).or(failure);
        }
        self.finished |= failure.is_some();

        let lines = Lines { rest: &buffer[..length], next_number: self.next_line };
        self.next_line += dispatch!(self.level, simd => count_lines(simd, lines.rest));
        self.bytes_cut += length as u64;
        self.next_number += 1;
        Some(Chunk { number: self.next_number - 1, lines, failure })
    }

    /// Puts a chunk at the start of `buffer`, and gives its length.
    fn fill(&mut self, buffer: &mut Vec<u8>) -> (usize, Option<Error>) {
        let mut filled = self.carried.len();
        buffer.resize(buffer.len().max(filled), 0);
        buffer[..filled].copy_from_slice(&self.carried);
        self.carried.clear();

        while filled <= SIZE_LIMIT {
            let end = (filled + self.read_size).min(SIZE_LIMIT + 1);
            buffer.resize(buffer.len().max(end), 0);
            let mut read = match self.source.read(&mut buffer[filled..end]) {
                Ok(0) => {
                    self.finished = true;
                    return (filled, None);
                }
                Ok(read) => read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return (filled, Some(error.into())),
            };
            if 2 * read > self.read_size {
                self.read_size = (2 * self.read_size).min(LARGEST_READ);
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                buffer.copy_within(1..read, 0);
                read -= 1;
            }
            let text = &buffer[..filled + read];
            if let Some(cut) = self.last_boundary(text, filled) {
                self.carried.extend_from_slice(&text[cut..]);
                self.after_cr = cut == text.len() && text[cut - 1] == b'\r';
                return (cut, None);
            }
            filled += read;
        }
        (filled, Some(ErrorKind::BlockTooLarge.on_line(self.next_line)))
    }

    /// The end of the last line that closes a board, among those that end in `text[new..]`.
    fn last_boundary(&self, text: &[u8], new: usize) -> Option<usize> {
        let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let mut searched = text.len();
        loop {
            let last = new + text.get(new..searched)?.iter().rposition(is_ending)?;
            searched = last - usize::from(text[..=last].ends_with(b"\r\n"));
            let before = text[..searched].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
            if self.by_line || before.is_none_or(is_ending) {
                return Some(last + 1);
            }
        }
    }
}

/// Counts each CR, and each LF that does not follow one.
#[inline(always)] // So that `dispatch!` compiles it for each instruction set.
fn count_lines<S: Simd>(simd: S, text: &[u8]) -> u64 {
    let (windows, rest) = text.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let (mut count, mut after_cr) = (0, 0);
    for windows in [windows, &[last]] {
        for window in windows {
            let bytes = u8x64::from_slice(simd, window);
            let (cr, lf) = (bytes.simd_eq(b'\r').to_bitmask(), bytes.simd_eq(b'\n').to_bitmask());
            count += u64::from((cr | lf & !(cr << 1 | after_cr)).count_ones());
            after_cr = cr >> 63;
        }
    }
    count
}
