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
        for color in Color::ALL {
            board.checkers[color] =
                board.aiming_by_table(board.king_index(color), !color, occupied);
        }
        Some(board)
    }

    #[inline(always)]
    pub(super) fn aiming_by_table(
        &self,
        target: usize,
        by: Color,
        obstacles: Bitboard,
    ) -> Bitboard {
        let mut attackers = Bitboard::EMPTY;
        for role in Role::ALL {
            attackers |=
                CHESS.threats(role.of(!by), target, obstacles) & self.squares_of(role.of(by));
        }
        attackers
    }
}
