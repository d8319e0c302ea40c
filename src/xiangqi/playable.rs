use super::board::forward;
use super::moves::halfway;
use super::{Board, Role, SHAPE};
use crate::attack::{JUMPS, STRAIGHT};
use crate::board::{ByColor, Color, Square};

/// A board with one general a side, each in its own palace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayableBoard {
    pub(crate) board: Board,
    pub(crate) generals: ByColor<Square>,
}

impl PlayableBoard {
    /// Its pieces.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves of the piece on a point that do not leave its own general in check.
    pub fn legal_moves(&self, from: Square) -> Vec<Square> {
        let mut moves = self.board.moves(from);
        if let Some(piece) = self.board.piece_at(from) {
            moves.retain(|&to| !self.after(from, to).is_attacked(piece.color));
        }
        moves
    }

    /// The position after a legal move; `None` for any other, and for the capture of a general.
    pub fn play(&self, from: Square, to: Square) -> Option<Self> {
        let spares_generals = Color::ALL.iter().all(|&color| self.generals[color] != to);
        (spares_generals && self.legal_moves(from).contains(&to)).then(|| self.after(from, to))
    }

    fn after(&self, from: Square, to: Square) -> Self {
        let generals =
            ByColor::from_fn(
                |color| if self.generals[color] == from { to } else { self.generals[color] },
            );
        Self { board: self.board.after(from, to), generals }
    }

    #[inline(always)] // It is part of the bulk reader.
    pub(crate) fn is_attacked(&self, color: Color) -> bool {
        let mut is_attacked = false;
        self.look_out(color, |_, attacks| is_attacked |= attacks);
        is_attacked
    }

    /// Looks outwards from a general, and tells of each point that matters whether an attack comes
    /// from it. Advisors and elephants never get as far as the other palace.
    #[inline(always)] // It is part of the bulk reader.
    pub(crate) fn look_out(&self, color: Color, mut tell: impl FnMut(Square, bool)) {
        let (board, general) = (&self.board, self.generals[color]);
        let holds = |point, role: Role| board.letter_at(point) == Some(role.letter(!color));
        for step in STRAIGHT {
            let mut pieces = board.pieces_along(general, step);
            if let Some(first) = pieces.next() {
                tell(first, holds(first, Role::Chariot) | holds(first, Role::General));
            }
            if let Some(second) = pieces.next() {
                tell(second, holds(second, Role::Cannon));
            }
        }
        for step in [(-1, 0), (1, 0), (0, forward(color))] {
            if let Some(point) = SHAPE.step(general, step) {
                tell(point, holds(point, Role::Soldier));
            }
        }
        for (right, up) in JUMPS {
            if let Some(point) = SHAPE.step(general, (right, up)) {
                tell(point, holds(point, Role::Horse) && board.leaps(point, (-right, -up)));
            }
        }
    }

    /// The pieces in the way of one that is lined up with a general or a jump from it.
    pub(crate) fn in_the_way(&self, from: Square, general: Square) -> Vec<Square> {
        let step = from.offset_to(general);
        let way: Vec<_> = match self.board.piece_at(from).map(|piece| piece.role) {
            Some(Role::Horse) if JUMPS.contains(&step) => halfway(from, step).into_iter().collect(),
            Some(Role::Chariot | Role::Cannon | Role::General) if step.0 == 0 || step.1 == 0 => {
                from.between(general).collect()
            }
            _ => Vec::new(),
        };
        way.into_iter().filter(|&point| self.board.letter_at(point).is_some()).collect()
    }
}
