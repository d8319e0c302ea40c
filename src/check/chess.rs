//! Is a king in check? This is the model answer: plain loops, with no tables.

use super::{BlockedThreat, Position};
use crate::attack::threats;
use crate::board::{
    Bitboard, Board, ByColor, Color, Diagram, Piece, Role, SetupError, Shape, Square,
};

impl Board {
    /// The board that a diagram shows, with its checks worked out.
    pub(crate) fn new(diagram: &Diagram) -> Result<Self, SetupError> {
        let kings = diagram.kings(b'k')?;
        let mut board = Self {
            sets: ByColor::default(),
            occupied: Bitboard::EMPTY,
            checkers: ByColor::default(),
        };
        for (square, letter) in diagram.pieces() {
            if let Some(Piece { color, role }) = Piece::from_letter(letter) {
                board.sets[color][role as usize] |= Bitboard::from(square);
                board.occupied |= Bitboard::from(square);
            }
        }
        for color in Color::ALL {
            board.checkers[color] = board.aiming_at(kings[color], !color, board.occupied);
        }
        Ok(board)
    }

    /// The pieces of side `by` that threaten `target`, if only `obstacles` are in the way.
    ///
    /// Looks outwards from the target. An enemy knight threatens a king exactly when a knight of
    /// the king's colour, on the king's square, would threaten that enemy; and so for every role.
    /// The colour matters only for pawns, which look one way.
    fn aiming_at(&self, target: Square, by: Color, obstacles: Bitboard) -> Bitboard {
        let mut attackers = Bitboard::EMPTY;
        for role in Role::ALL {
            let seen = threats(Shape::CHESS, role.of(!by), target, obstacles);
            attackers |= seen & self.squares_of(role.of(by));
        }
        attackers
    }

    /// The pieces of side `by` that threaten a square, sorted by file and then by rank. A square
    /// off the board has none.
    pub fn attackers_of(&self, square: Square, by: Color) -> impl Iterator<Item = Square> + use<> {
        let is_on_board = Shape::CHESS.contains(square);
        by_file(if is_on_board {
            self.aiming_at(square, by, self.occupied)
        } else {
            Bitboard::EMPTY
        })
    }

    /// The board with these pieces.
    ///
    /// ```
    /// use scacco::{Board, Color, Position, Role};
    ///
    /// let board = Board::from_pieces([
    ///     ("e1".parse()?, Role::King.of(Color::White)),
    ///     ("e8".parse()?, Role::King.of(Color::Black)),
    ///     ("f3".parse()?, "n".parse()?),
    /// ])?;
    /// assert!(board.in_check(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a square is off the board or is given twice, or a side does not have exactly one king.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, SetupError> {
        let mut diagram = Diagram::empty(Shape::CHESS);
        for (square, piece) in pieces {
            if !Shape::CHESS.contains(square) {
                return Err(SetupError::OffBoard(square));
            }
            if diagram.get(square).is_some() {
                return Err(SetupError::Occupied(square));
            }
            diagram.set(square, Some(piece.letter()));
        }
        Self::new(&diagram)
    }
}

impl Position for Board {
    const SHAPE: Shape = Shape::CHESS;

    #[inline]
    fn in_check(&self, color: Color) -> bool {
        !self.checkers[color].is_empty()
    }

    #[inline]
    fn attackers(&self, color: Color) -> impl Iterator<Item = Square> {
        by_file(self.checkers[color])
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        Shape::CHESS.square(self.king_index(color))
    }

    #[inline]
    fn letter_at(&self, square: Square) -> Option<u8> {
        self.piece_at(square).map(Piece::letter)
    }

    fn blocked_threats(&self, color: Color) -> Vec<BlockedThreat> {
        let king = self.king(color);
        let on_an_empty_board = self.aiming_at(king, !color, Bitboard::EMPTY);
        let threat = |from: Square| {
            let blockers = from.between(king).filter(|&square| self.piece_at(square).is_some());
            BlockedThreat { from, blockers: blockers.collect() }
        };
        by_file(on_an_empty_board & !self.checkers[color]).map(threat).collect()
    }

    fn diagram(&self) -> Diagram {
        self.to_diagram()
    }
}

/// The squares of a set, by file and then by rank: the order in which their names sort.
#[inline]
fn by_file(mut left: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let first = left.squares().min()?;
        left &= !Bitboard::from(first);
        Some(first)
    })
}
