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
mod chess;
mod draft;
mod fast;
mod fen;
mod game;
mod loose;
mod strict;
mod xiangqi;

use std::marker::PhantomData;

pub use alphabet::Letters;
pub(crate) use fast::Visitor;
pub use game::Readable;

use self::alphabet::Alphabet;
use self::draft::Draft;
use crate::board::Shape;
use crate::text::{Error, ErrorKind, Lines};

/// A way of writing boards down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One character a square and one line a row, and nothing else.
    #[default]
    Strict,
    /// Chess boards as people and other tools print them, with separators, borders and labels.
    Loose,
    /// One FEN or EPD record a line.
    Fen,
}

/// A board, and where it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found<B> {
    /// The line of its first row, from 1.
    pub line: u64,
    /// The board.
    pub board: B,
}

/// Reads boards of type `B` in one format.
#[derive(Debug)]
pub struct Reader<B> {
    format: Format,
    alphabet: &'static Alphabet,
    board: PhantomData<fn() -> B>,
}

/// What one block or line of a batch turned out to be.
pub(crate) enum Unit<B> {
    Board(Found<B>),
    Damaged(Error),
    /// A diagram with no pieces. It is an error, unless it is the last.
    EndMark(Error),
}

impl<B: Readable> Reader<B> {
    /// A reader for that format. Xiangqi has only English letters, and reads loose as strict.
    pub fn new(format: Format, letters: Letters) -> Self {
        let format = if format == Format::Loose && B::SIZE != Shape::CHESS {
            Format::Strict
        } else {
            format
        };
        Self { format, alphabet: B::alphabet(format, letters), board: PhantomData }
    }

    /// Reads the one board of a UTF-8 text, such as [`read_whole`](crate::text::read_whole) gives.
    pub fn read(&self, text: &[u8]) -> Result<Found<B>, Error> {
        self.draft(Lines::new(text))?.ok_or(ErrorKind::Empty)?.finish()
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Reads the next block, or line of FEN, that holds a board or something like one.
    pub(crate) fn next_unit(&self, lines: &mut Lines) -> Option<Unit<B>> {
        loop {
            let unit = lines.next_block(if self.format == Format::Fen { 1 } else { usize::MAX })?;
            return Some(match self.draft(unit) {
                Ok(None) => continue,
                Ok(Some(draft)) => match draft.finish() {
                    Ok(found) => Unit::Board(found),
                    Err(error) if draft.is_bare() && self.format != Format::Fen => {
                        Unit::EndMark(error)
                    }
                    Err(error) => Unit::Damaged(error),
                },
                Err(error) => Unit::Damaged(error),
            });
        }
    }

    fn draft<'a>(&self, lines: Lines<'a>) -> Result<Option<Draft<'a>>, Error> {
        match self.format {
            Format::Strict => strict::read(lines, self.alphabet),
            Format::Loose => loose::read(lines, self.alphabet),
            Format::Fen => fen::read(lines, self.alphabet),
        }
    }
}
