//! What the methods need to know about a board of some shape.

use super::material::Group;
use crate::attack::{Pattern, Tables};
use crate::board::{Bitboard, Piece, Role, Shape, Square};

pub(super) const EVERYWHERE: Bitboard = Bitboard(u64::MAX);

/// Where each square goes under a reflection or a rotation.
pub(super) type Symmetry = [u8; 64];

pub(super) struct Geometry {
    pub shape: Shape,
    pub tables: Tables,
    /// The symmetries that preserve the board and the pieces' threats, the identity first.
    pub symmetries: Vec<Symmetry>,
}

impl Geometry {
    pub fn new(shape: Shape, groups: &[Group]) -> Self {
        let has_pawns = groups.iter().any(|group| group.piece.role == Role::Pawn);
        let number = match has_pawns {
            true => 2,
            false if shape.files == shape.ranks => 8,
            false => 4,
        };
        let symmetry = |kind: u8| {
            std::array::from_fn(|index| {
                let Square { file, rank } = shape.square(index % shape.area());
                let file = if kind & 1 == 0 { file } else { shape.files - 1 - file };
                let rank = if kind & 2 == 0 { rank } else { shape.ranks - 1 - rank };
                shape.index(if kind & 4 == 0 {
                    Square::new(file, rank)
                } else {
                    Square::new(rank, file)
                }) as u8
            })
        };
        Self { shape, tables: Tables::new(shape), symmetries: (0..number).map(symmetry).collect() }
    }

    /// The squares from which a piece would threaten `target`.
    #[inline]
    pub fn threatening(&self, piece: Piece, target: usize, occupied: Bitboard) -> Bitboard {
        self.tables.threats(piece.role.of(!piece.color), target, occupied)
    }

    /// With `piece` on `square`, where `other` would threaten it or be threatened on an empty board.
    pub fn clashes(&self, piece: Piece, square: usize, other: Piece) -> Bitboard {
        self.tables.threats(piece, square, Bitboard::EMPTY)
            | self.threatening(other, square, Bitboard::EMPTY)
    }
}

/// The squares on which a piece may stand.
pub(super) fn home(shape: Shape, piece: Piece) -> Bitboard {
    let is_inner = |square: &Square| square.rank > 0 && square.rank < shape.ranks - 1;
    let squares = shape.squares().filter(|square| piece.role != Role::Pawn || is_inner(square));
    squares.map(|square| shape.index(square)).collect()
}

/// The squares numbered up to and including this one.
pub(super) fn up_to(square: usize) -> Bitboard {
    Bitboard(u64::MAX >> (63 - square))
}

pub(super) const fn slides(piece: Piece) -> bool {
    Pattern::of(piece).repeats
}
