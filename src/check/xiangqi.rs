//! Is a general in check?

use super::{BlockedThreat, Position};
use crate::board::{Color, Diagram, Shape, Square};
use crate::xiangqi::{self, Point, Role};

/// Generals that face each other on an open file are both in check.
impl Position for xiangqi::PlayableBoard {
    const SHAPE: Shape = xiangqi::SHAPE;

    #[inline]
    fn letter_at(&self, square: Square) -> Option<u8> {
        self.board.diagram().get(square)
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        self.generals[color]
    }

    fn diagram(&self) -> Diagram {
        self.board.diagram()
    }

    fn attackers(&self, color: Color) -> impl Iterator<Item = Square> {
        let mut attackers = Vec::new();
        self.look_out(color, |point, attacks| attackers.extend(attacks.then_some(point)));
        attackers.sort_by_key(|&point| Point(point).coordinates());
        attackers.into_iter()
    }

    #[inline(always)] // It is part of the bulk reader.
    fn in_check(&self, color: Color) -> bool {
        self.is_attacked(color)
    }

    fn blocked_threats(&self, color: Color) -> Vec<BlockedThreat> {
        let diagram = self.board.diagram();
        let enemies = diagram.pieces().filter(|&(_, letter)| Color::of_letter(letter) != color);
        let threats = enemies.map(|(from, _)| BlockedThreat {
            from,
            blockers: self.in_the_way(from, self.king(color)),
        });
        // Files are long and crowded, so only a threat that one piece too many holds back is told.
        let screens = |from| {
            usize::from(self.board.piece_at(from).is_some_and(|piece| piece.role == Role::Cannon))
        };
        threats.filter(|threat| threat.blockers.len() == screens(threat.from) + 1).collect()
    }
}
