//! What can be asked of a board of either game.

use crate::board::{ByColor, Color, Diagram, Shape, Square};

/// A board with one king a side, of which check can be asked.
pub trait Position {
    /// The size of the game's board.
    const SHAPE: Shape;

    /// The letter of the piece on a square.
    fn letter_at(&self, square: Square) -> Option<u8>;

    /// Where a side's king stands.
    fn king(&self, color: Color) -> Square;

    /// The enemy pieces that threaten a side's king, sorted as their squares are written.
    fn attackers(&self, color: Color) -> impl Iterator<Item = Square>;

    /// The enemy pieces that aim at a side's king but are blocked.
    fn blocked_threats(&self, color: Color) -> Vec<BlockedThreat>;

    /// Whether an enemy piece threatens a side's king.
    #[inline]
    fn in_check(&self, color: Color) -> bool {
        self.attackers(color).next().is_some()
    }

    /// Whether each king is in check.
    #[inline]
    fn verdict(&self) -> ByColor<bool> {
        ByColor { white: self.in_check(Color::White), black: self.in_check(Color::Black) }
    }

    /// The board as it is written.
    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::empty(Self::SHAPE);
        Self::SHAPE.squares().for_each(|square| diagram.set(square, self.letter_at(square)));
        diagram
    }
}

/// A piece that would give check if the way were clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockedThreat {
    /// Where it stands.
    pub from: Square,
    /// The pieces in its way, nearest to it first.
    pub blockers: Vec<Square>,
}
