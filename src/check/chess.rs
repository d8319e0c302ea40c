use super::{BlockedThreat, Position};
use crate::attack::CHESS;
use crate::board::{Bitboard, Board, Color, Piece, Role, Shape, Square};

/// Looks outwards from the king. An enemy knight threatens the king exactly when a knight of the
/// king's colour, on the king's square, would threaten that enemy; and so for every role.
#[inline(always)]
fn attackers(board: &Board, color: Color, obstacles: Bitboard) -> Bitboard {
    #[inline(always)]
    fn of_role(board: &Board, color: Color, obstacles: Bitboard, role: Role) -> Bitboard {
        let seen = CHESS.threats(role.of(color), board.king_index(color), obstacles);
        seen & board.squares_of(role.of(!color))
    }
    of_role(board, color, obstacles, Role::King)
        | of_role(board, color, obstacles, Role::Queen)
        | of_role(board, color, obstacles, Role::Rook)
        | of_role(board, color, obstacles, Role::Bishop)
        | of_role(board, color, obstacles, Role::Knight)
        | of_role(board, color, obstacles, Role::Pawn)
}

/// The squares of a set, by file and then by rank.
#[inline(always)]
fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let first = set.indices().map(|index| Shape::CHESS.square(index)).min()?;
        set &= !Bitboard::only(Shape::CHESS.index(first));
        Some(first)
    })
}

impl Position for Board {
    const SHAPE: Shape = Shape::CHESS;

    #[inline]
    fn letter_at(&self, square: Square) -> Option<u8> {
        self.piece_at(square).map(Piece::letter)
    }

    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        Shape::CHESS.square(self.king_index(color))
    }

    #[inline(always)]
    fn attackers(&self, color: Color) -> impl Iterator<Item = Square> {
        squares(attackers(self, color, self.occupied()))
    }

    #[inline(always)]
    fn in_check(&self, color: Color) -> bool {
        !attackers(self, color, self.occupied()).is_empty()
    }

    fn blocked_threats(&self, color: Color) -> Vec<BlockedThreat> {
        let aimed = attackers(self, color, Bitboard::EMPTY);
        let blocked = aimed & !attackers(self, color, self.occupied());
        let threat = |from: Square| {
            let way = from.between(self.king(color));
            BlockedThreat { from, blockers: way.filter(|&s| self.piece_at(s).is_some()).collect() }
        };
        squares(blocked).map(threat).collect()
    }
}
