use super::game::{Flaw, Game};
use super::{Alphabet, Found};
use crate::board::{Diagram, Square};
use crate::text::{Error, ErrorKind, Line};

/// A board being read, square by square. Every format's rows are measured and counted here.
pub(super) struct Draft<'a> {
    alphabet: &'static Alphabet,
    first_line: u64,
    pieces: Vec<Written<'a>>,
    rows: usize,
    squares_in_row: usize,
    /// The column at which the current row became too long.
    overflow: Option<usize>,
}

/// A piece, and where the text has it.
struct Written<'a> {
    letter: u8,
    square: Square,
    line: Line<'a>,
    column: usize,
}

impl<'a> Draft<'a> {
    pub fn new(alphabet: &'static Alphabet, first_line: u64) -> Self {
        let pieces = Vec::with_capacity(32);
        Self { alphabet, first_line, pieces, rows: 0, squares_in_row: 0, overflow: None }
    }

    /// Adds the next square of the current row: a piece, or an empty one.
    pub fn add_square(&mut self, line: Line<'a>, column: usize, letter: Option<u8>) {
        if self.squares_in_row >= self.alphabet.shape.files.into() {
            self.overflow.get_or_insert(column);
        } else if let Some(letter) = letter
            && self.lacks_rows()
        {
            let rank = self.alphabet.shape.ranks - 1 - self.rows as u8;
            let square = Square::new(self.squares_in_row as u8, rank);
            self.pieces.push(Written { letter, square, line, column });
        }
        self.squares_in_row += 1;
    }

    /// Closes the current row, which stops just before `column`.
    pub fn end_row(&mut self, line: Line, column: usize) -> Result<(), Error> {
        let (found, needed) = (self.squares_in_row, self.alphabet.shape.files);
        if found != usize::from(needed) {
            let column = self.overflow.unwrap_or(column);
            return Err(line.error_at(column, ErrorKind::RowLength { found, needed }));
        }
        (self.rows, self.squares_in_row) = (self.rows + 1, 0);
        Ok(())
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
        let shape = self.alphabet.shape;
        for piece in &mut self.pieces {
            piece.square = shape.square(shape.area() - 1 - shape.index(piece.square));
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
        let mut diagram = Diagram::empty(self.alphabet.shape);
        for piece in &self.pieces {
            diagram.set(piece.square, Some(piece.letter));
        }
        match B::from_diagram(&diagram, self.alphabet) {
            Ok(board) => Ok(Found { line: self.first_line, board }),
            Err(Flaw { kind, square }) => {
                Err(match self.pieces.iter().find(|piece| Some(piece.square) == square) {
                    Some(piece) => piece.line.error_at(piece.column, kind),
                    None => self.error(kind),
                })
            }
        }
    }
}
