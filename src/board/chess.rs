//! What a chess board holds. The `check` module makes boards, and `parse` reads them.

use std::fmt;

use super::{Bitboard, ByColor, Color, Diagram, Piece, Role, Shape, Square};

/// A chess board with exactly one king a side, and any other pieces anywhere.
///
/// It prints as eight rows, which parse back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// For each side and role, the squares on which such a piece stands.
    pub(crate) sets: ByColor<[Bitboard; 6]>,
    pub(crate) occupied: Bitboard,
    /// For each king, the pieces that give it check. They are found when the board is made.
    pub(crate) checkers: ByColor<Bitboard>,
}

impl Board {
    /// The squares on which such a piece stands.
    #[inline]
    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        self.sets[piece.color][piece.role as usize]
    }

    /// The squares on which any piece stands.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// The piece on a square; `None` if the square is empty or off the board.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        if !Shape::CHESS.contains(square) {
            return None;
        }
        Piece::all().find(|&piece| self.squares_of(piece).contains(Shape::CHESS.index(square)))
    }

    /// Every piece and its square, in the order of a file: from the top left.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        // Each byte of a bitboard is a rank, so swapping bytes puts the top rank first.
        let from_the_top = Bitboard(self.occupied.0.swap_bytes()).squares();
        let squares = from_the_top.map(|flipped| Square::new(flipped.file, 7 - flipped.rank));
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Its placement, as the first field of a FEN record has it.
    pub fn fen(&self) -> String {
        self.to_diagram().placement()
    }

    pub(crate) fn to_diagram(self) -> Diagram {
        let mut diagram = Diagram::empty(Shape::CHESS);
        for piece in Piece::all() {
            self.squares_of(piece).squares().for_each(|at| diagram.set(at, Some(piece.letter())));
        }
        diagram
    }

    /// The number of the square on which a side's king stands.
    #[inline]
    pub(crate) fn king_index(&self, color: Color) -> usize {
        self.squares_of(Role::King.of(color)).0.trailing_zeros() as usize
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.to_diagram().to_string().trim_end())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_diagram().fmt(out)
    }
}
