//! A test board being put together around one king.

use crate::attack::CHESS;
use crate::board::{Bitboard, Board, Color, Diagram, Piece, Role, Shape, Square, Step};

const SHAPE: Shape = Shape::CHESS;

/// A king and some pieces, all from one starting set a side and with no pawn on an end rank, since
/// a careful student may refuse anything else.
#[derive(Clone, Debug)]
pub(in crate::grade) struct Layout {
    /// The king comes first.
    pieces: Vec<(Square, Piece)>,
}

impl Layout {
    pub fn new(defender: Color, king: Square) -> Self {
        Self { pieces: vec![(king, Role::King.of(defender))] }
    }

    pub fn defender(&self) -> Color {
        self.pieces[0].1.color
    }

    pub fn king(&self) -> Square {
        self.pieces[0].0
    }

    /// Where the piece added last stands.
    pub fn last(&self) -> Square {
        self.pieces[self.pieces.len() - 1].0
    }

    pub fn with(mut self, piece: Piece, square: Square) -> Option<Self> {
        let shade = |square: Square| (square.file + square.rank) % 2;
        let twins = || self.pieces.iter().filter(|&&(_, other)| other == piece);
        let fits = match piece.role {
            Role::King | Role::Queen => twins().count() == 0,
            Role::Rook | Role::Knight => twins().count() < 2,
            Role::Bishop => twins().all(|&(other, _)| shade(other) != shade(square)),
            Role::Pawn => twins().count() < 8 && (1..7).contains(&square.rank),
        };
        let is_free = self.pieces.iter().all(|&(taken, _)| taken != square);
        self.pieces.push((square, piece));
        (fits && is_free).then_some(self)
    }

    /// Adds a piece from which the king lies so many times `step` away.
    pub fn with_aimed(self, piece: Piece, step: Step, times: i8) -> Option<Self> {
        let square = SHAPE.step(self.king(), (-step.0 * times, -step.1 * times))?;
        self.with(piece, square)
    }

    /// The pieces that threaten the king.
    pub fn attackers(&self) -> Bitboard {
        let occupied = self.pieces.iter().map(|&(square, _)| SHAPE.index(square)).collect();
        let checks = |&&(from, piece): &&(Square, Piece)| {
            let threats = CHESS.threats(piece, SHAPE.index(from), occupied);
            piece.color != self.defender() && threats.contains(SHAPE.index(self.king()))
        };
        self.pieces.iter().filter(checks).map(|&(from, _)| SHAPE.index(from)).collect()
    }

    /// One board with this layout and one around the other king, if neither changes the other.
    pub fn beside(&self, other: &Self) -> Option<Board> {
        // Kings that no mistake is likely to connect.
        let (files, ranks) = self.king().offset_to(other.king());
        if files.abs() < 2 || ranks.abs() < 2 || files.abs() == ranks.abs() {
            return None;
        }
        let join = |one: &Self, two: &Self| {
            let mut lines = one.pieces.iter().flat_map(|&(square, _)| square.between(one.king()));
            let is_crossed = lines.any(|on| two.pieces.iter().any(|&(square, _)| square == on));
            let all =
                two.pieces.iter().try_fold(one.clone(), |all, &(at, piece)| all.with(piece, at))?;
            (!is_crossed && all.attackers() == one.attackers()).then_some(all)
        };
        join(other, self).and(join(self, other))?.board()
    }

    /// A board of its own, with the other king out of the way unless the layout has placed it.
    pub fn alone(&self) -> Option<Board> {
        let mut squares: Vec<_> = SHAPE.squares().collect();
        squares.sort_by_key(|at| (2 * at.file).abs_diff(7).max((2 * at.rank).abs_diff(7)));
        let is_safe = |board: &Board| !crate::check::Position::in_check(board, !self.defender());
        let mut boards =
            squares.into_iter().filter_map(|at| self.beside(&Self::new(!self.defender(), at)));
        self.board().or_else(|| boards.find(is_safe))
    }

    /// `None` without the other king.
    pub fn board(&self) -> Option<Board> {
        let mut diagram = Diagram::empty(SHAPE);
        self.pieces.iter().for_each(|&(square, piece)| diagram.set(square, Some(piece.letter())));
        Board::new(&diagram).ok()
    }
}
