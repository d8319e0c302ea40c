//! Numbered lines, whatever ends them.

use std::borrow::Cow;

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u64,
    bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// All its characters. Joining files with `cat` leaves a byte-order mark where each began.
    pub fn untrimmed(&self) -> Cow<'a, str> {
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.bytes);
        String::from_utf8_lossy(bytes)
    }

    /// What an editor shows of it: no spaces or tabs at the end.
    pub fn text(&self) -> Cow<'a, str> {
        let end = self.bytes.iter().rposition(|byte| !b" \t".contains(byte)).map_or(0, |at| at + 1);
        Self { bytes: &self.bytes[..end], ..*self }.untrimmed()
    }

    pub fn is_blank(&self) -> bool {
        !self.bytes.first().is_some_and(u8::is_ascii_graphic) && self.text().is_empty()
    }
}

/// The numbered lines of a text, whether they end in LF, CRLF or CR.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    pub rest: &'a [u8],
    pub next_number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, next_number: 1 }
    }

    /// Takes the next run of lines that are not blank, up to `most` of them.
    pub fn next_block(&mut self, most: usize) -> Option<Self> {
        let mut start = self.clone();
        while self.next()?.is_blank() {
            start = self.clone();
        }
        let mut end = self.clone();
        for _ in 1..most {
            if self.next().is_none_or(|line| line.is_blank()) {
                break;
            }
            end = self.clone();
        }
        Some(Self { rest: &start.rest[..start.rest.len() - end.rest.len()], ..start })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let length = self.rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
        let (bytes, after) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = match after {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => after,
        };
        self.next_number += 1;
        Some(Line { number: self.next_number - 1, bytes })
    }
}
