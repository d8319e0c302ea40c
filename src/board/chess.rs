use super::{Bitboard, ByColor, Color, Diagram, Piece, Role, Shape, Square};

/// A chess board with exactly one king a side, and any other pieces anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pieces: ByColor<[Bitboard; 6]>,
    occupied: Bitboard,
}

/// Why a diagram does not have one king a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KingError {
    Missing(Color),
    Extra { color: Color, first: Square, second: Square },
}

impl Board {
    /// The board that an 8×8 diagram shows.
    pub(crate) fn new(diagram: &Diagram) -> Result<Self, KingError> {
        diagram.kings(Role::King.of(Color::White).letter())?;
        let squares_with = |letter: u8| {
            let cells = diagram.cells()[..64].iter().rev();
            Bitboard(cells.fold(0, |set, &cell| set << 1 | u64::from(cell == letter)))
        };
        let pieces =
            ByColor::from_fn(|color| Role::ALL.map(|role| squares_with(role.of(color).letter())));
        Ok(Self { pieces, occupied: !squares_with(Diagram::VACANT) })
    }

    /// The board with these disjoint sets of squares, by side and role, if its kings are right.
    #[inline(always)]
    pub(crate) fn from_sets(pieces: ByColor<[Bitboard; 6]>, occupied: Bitboard) -> Option<Self> {
        let kings = |color: Color| pieces[color][Role::King as usize].len();
        (kings(Color::White) == 1 && kings(Color::Black) == 1).then_some(Self { pieces, occupied })
    }

    /// The squares on which such a piece stands.
    #[inline(always)]
    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        self.pieces[piece.color][piece.role as usize]
    }

    /// The squares on which any piece stands.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        Piece::all().find(|&piece| self.squares_of(piece).contains(Shape::CHESS.index(square)))
    }

    /// The number of the square on which a side's king stands.
    #[inline(always)]
    pub(crate) fn king_index(&self, color: Color) -> usize {
        self.squares_of(Role::King.of(color)).0.trailing_zeros() as usize
    }
}
