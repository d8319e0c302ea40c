//! The careful reader: it picks a format's rules, turns the board if asked, and applies the game's.

use std::marker::PhantomData;

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::{Ambiguity, Error, ErrorKind, Format, Found, Letters, Readable, fen, loose, strict};
use crate::board::Color;
use crate::check::EnPassant;
use crate::text::Lines;

/// Reads boards of type `B` in one format.
#[derive(Debug)]
pub struct Reader<B> {
    pub(crate) format: Format,
    pub(super) alphabet: &'static Alphabet,
    /// The side at the bottom of a board that has no labels, if somebody has said.
    pub(super) view: Option<Color>,
    pub(super) swaps_colors: bool,
    board: PhantomData<fn() -> B>,
}

/// What one block or line of a batch turned out to be.
pub(crate) enum Item<'a, B> {
    /// A board, and the text that it was read from.
    Board(Found<B>, &'a [u8]),
    /// The line that names a table's columns.
    Header(&'a [u8]),
    Damaged(Error),
    /// A diagram with no pieces. It is an error, unless it is the last.
    EndMark(Error),
}

impl<B: Readable> Reader<B> {
    /// A reader for that format. Xiangqi has only English letters.
    pub fn new(format: Format, letters: Letters) -> Self {
        Self {
            format,
            alphabet: B::alphabet(format, letters),
            view: None,
            swaps_colors: false,
            board: PhantomData,
        }
    }

    /// Says which side is at the bottom of boards whose labels do not.
    pub fn seen_from(self, view: Option<Color>) -> Self {
        Self { view, ..self }
    }

    /// Says that every piece is written in the other side's case or figurine.
    pub fn swapping_colors(self, swaps_colors: bool) -> Self {
        Self { swaps_colors, ..self }
    }

    /// Reads the one board of a UTF-8 text, such as [`read_whole`](crate::text::read_whole) gives.
    ///
    /// # Errors
    /// With the first thing that is wrong, and its place.
    pub fn read(&self, text: &[u8]) -> Result<Found<B>, Error> {
        if self.format == Format::Fen {
            fen::refuse_pgn(text)?;
        }
        match self.draft(Lines::new(text))? {
            Some(mut draft) => self.finish(&mut draft),
            None => Err(ErrorKind::Empty.into()),
        }
    }

    /// What the text of a board that has been read says about capturing en passant.
    pub fn en_passant(&self, text: &[u8]) -> EnPassant {
        // The field names a square of the board as it was written.
        let is_as_written = self.view != Some(Color::Black) && !self.swaps_colors;
        if self.format == Format::Fen && is_as_written {
            fen::en_passant(text, self.alphabet)
        } else {
            EnPassant::Unknown
        }
    }

    /// Reads the next block, or line of FEN, that holds a board or something like one.
    pub(crate) fn next_item<'a>(&self, lines: &mut Lines<'a>) -> Option<Item<'a, B>> {
        let is_fen = self.format == Format::Fen;
        loop {
            let block = lines.next_block(if is_fen { 1 } else { usize::MAX })?;
            if is_fen && block.clone().all(fen::is_header) {
                return Some(Item::Header(block.rest));
            }
            let mut draft = match self.draft(block.clone()) {
                Ok(Some(draft)) => draft,
                Ok(None) => continue,
                Err(error) => return Some(Item::Damaged(error)),
            };
            return Some(match self.finish(&mut draft) {
                Ok(found) => Item::Board(found, block.rest),
                Err(error) if draft.is_bare() && !is_fen => Item::EndMark(error),
                Err(error) => Item::Damaged(error),
            });
        }
    }

    /// Whether a board with no labels is refused if it looks upside down.
    pub(super) fn doubts_the_view(&self) -> bool {
        self.format == Format::Loose && self.view.is_none() && !self.swaps_colors
    }

    fn draft<'a>(&self, lines: Lines<'a>) -> Result<Option<Draft<'a>>, Error> {
        match self.format {
            Format::Strict => strict::read(lines, self.alphabet),
            Format::Loose => loose::read(lines, self.alphabet),
            Format::Fen => fen::read(lines, self.alphabet),
        }
    }

    fn finish(&self, draft: &mut Draft) -> Result<Found<B>, Error> {
        if draft.labelled_view.or(self.view) == Some(Color::Black) {
            draft.turn_round();
        }
        if self.swaps_colors {
            draft.swap_colors();
        }
        let found = draft.finish::<B>()?;
        if self.doubts_the_view()
            && draft.labelled_view.is_none()
            && found.board.looks_upside_down()
        {
            return Err(draft.error(ErrorKind::Ambiguous(Ambiguity::UpsideDown)));
        }
        Ok(found)
    }
}
