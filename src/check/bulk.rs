//! The answers of `chess.rs` from tables, for where there are millions of boards or moves.
//!
//! The tests of `batch` compare whole boards, checks included, so they hold the two ways equal.

use crate::attack::CHESS;
use crate::board::{Bitboard, Board, ByColor, Color, Role};

// Both must become part of the bulk reader, which is compiled once for each instruction set.
impl Board {
    /// The board with these disjoint sets of squares, if it has one king a side.
    #[inline(always)]
    pub(crate) fn from_sets(sets: ByColor<[Bitboard; 6]>, occupied: Bitboard) -> Option<Self> {
        let kings = |color: Color| sets[color][Role::King as usize].len();
        if kings(Color::White) != 1 || kings(Color::Black) != 1 {
            return None;
        }
        let mut board = Self { sets, occupied, checkers: ByColor::default() };
        board.checkers = ByColor {
            white: board.aiming_by_table(board.king_index(Color::White), Color::Black, occupied),
            black: board.aiming_by_table(board.king_index(Color::Black), Color::White, occupied),
        };
        Some(board)
    }

    #[inline(always)]
    pub(super) fn aiming_by_table(
        &self,
        target: usize,
        by: Color,
        obstacles: Bitboard,
    ) -> Bitboard {
        // Written out, since a loop over the roles is not unrolled here and takes half as long again.
        let seen = |role: Role| CHESS.threats(role.of(!by), target, obstacles);
        let theirs = |role: Role| self.squares_of(role.of(by));
        seen(Role::King) & theirs(Role::King)
            | seen(Role::Rook) & (theirs(Role::Rook) | theirs(Role::Queen))
            | seen(Role::Bishop) & (theirs(Role::Bishop) | theirs(Role::Queen))
            | seen(Role::Knight) & theirs(Role::Knight)
            | seen(Role::Pawn) & theirs(Role::Pawn)
    }
}
