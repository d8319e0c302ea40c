//! A board being read, square by square. Every format's rows are measured and counted here.

use super::alphabet::Alphabet;
use super::game::{Flaw, Game};
use super::{Error, ErrorKind, Found};
use crate::board::{Color, Diagram, Square};
use crate::text::Line;

pub(super) struct Draft<'a> {
    alphabet: &'static Alphabet,
    first_line: u64,
    pieces: Vec<Written<'a>>,
    rows: usize,
    squares_in_row: usize,
    /// The column at which the current row became too long.
    overflow: Option<usize>,
    /// The side that the board's labels put at the bottom, if it has any.
    pub labelled_view: Option<Color>,
}

/// A piece, and how and where the text has it, so that an error can point there.
struct Written<'a> {
    letter: u8,
    square: Square,
    typed: char,
    line: Line<'a>,
    column: usize,
}

impl<'a> Draft<'a> {
    pub fn new(alphabet: &'static Alphabet, first_line: u64) -> Self {
        let pieces = Vec::with_capacity(32);
        Self {
            alphabet,
            first_line,
            pieces,
            rows: 0,
            squares_in_row: 0,
            overflow: None,
            labelled_view: None,
        }
    }

    /// Adds an empty square to the current row.
    pub fn add_vacancy(&mut self, column: usize) {
        self.count_square(column);
    }

    fn count_square(&mut self, column: usize) {
        if self.row_is_full() {
            self.overflow.get_or_insert(column);
        }
        self.squares_in_row += 1;
    }

    /// Adds a piece to the current row. `letter` is what `typed` means.
    pub fn add_piece(&mut self, line: Line<'a>, column: usize, typed: char, letter: u8) {
        // What does not fit the board is only counted, for the error that will follow.
        if self.lacks_rows() && !self.row_is_full() {
            let rank = self.alphabet.shape.ranks - 1 - self.rows as u8;
            let square = Square::new(self.squares_in_row as u8, rank);
            self.pieces.push(Written { letter, square, typed, line, column });
        }
        self.count_square(column);
    }

    /// Closes the current row, which stops just before `column`.
    pub fn end_row(&mut self, line: Line, column: usize) -> Result<(), Error> {
        let (found, needed) = (self.squares_in_row, self.alphabet.shape.files);
        if found != usize::from(needed) {
            return Err(
                ErrorKind::RowLength { found, needed }.at(line, self.overflow.unwrap_or(column))
            );
        }
        (self.rows, self.squares_in_row) = (self.rows + 1, 0);
        Ok(())
    }

    fn row_is_full(&self) -> bool {
        self.squares_in_row >= self.alphabet.shape.files.into()
    }

    pub fn lacks_rows(&self) -> bool {
        self.rows < self.alphabet.shape.ranks.into()
    }

    /// Closes the board.
    pub fn end_board(self) -> Result<Self, Error> {
        let (found, needed) = (self.rows, self.alphabet.shape.ranks);
        if found == usize::from(needed) {
            Ok(self)
        } else {
            Err(self.error(ErrorKind::RowCount { found, needed }))
        }
    }

    /// Puts White at the bottom of a board that was drawn from Black's side.
    pub fn turn_round(&mut self) {
        for piece in &mut self.pieces {
            piece.square = self.alphabet.shape.opposite(piece.square);
        }
    }

    pub fn swap_colors(&mut self) {
        for piece in &mut self.pieces {
            piece.letter = (!Color::of_letter(piece.letter)).letter(piece.letter);
        }
    }

    pub fn is_bare(&self) -> bool {
        self.pieces.is_empty()
    }

    /// An error of the board as a whole.
    pub fn error(&self, kind: ErrorKind) -> Error {
        kind.on_line(self.first_line)
    }

    /// Applies the game's rules to a closed board.
    pub fn finish<B: Game>(&self) -> Result<Found<B>, Error> {
        self.refuse_mixed_letters()?;
        let mut diagram = Diagram::empty(self.alphabet.shape);
        for piece in &self.pieces {
            diagram.set(piece.square, Some(piece.letter));
        }
        match B::from_diagram(&diagram, self.alphabet) {
            Ok(board) => Ok(Found { line: self.first_line, board }),
            Err(Flaw { kind, square }) => {
                Err(match self.pieces.iter().find(|piece| Some(piece.square) == square) {
                    Some(piece) => kind.at(piece.line, piece.column),
                    None => self.error(kind),
                })
            }
        }
    }

    fn refuse_mixed_letters(&self) -> Result<(), Error> {
        let Some(rivals) = self.alphabet.rivals else { return Ok(()) };
        let spelling = |piece: &Written| (piece.typed as u8).to_ascii_lowercase();
        let mut users = self.pieces.iter().filter(|piece| rivals.contains(&spelling(piece)));
        let first = users.next().map(spelling);
        match users.find(|piece| Some(spelling(piece)) != first) {
            Some(piece) => Err(ErrorKind::MixedLetters.at(piece.line, piece.column)),
            None => Ok(()),
        }
    }
}
