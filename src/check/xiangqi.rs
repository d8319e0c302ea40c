use super::{BlockedThreat, Position};
use crate::board::{Color, Shape, Square};
use crate::xiangqi::{self, Point};

/// Generals that face each other on an open file are both in check.
impl Position for xiangqi::Position {
    const SHAPE: Shape = xiangqi::SHAPE;

    #[inline]
    fn letter_at(&self, square: Square) -> Option<u8> {
        self.board.letter_at(square)
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        self.generals[color]
    }

    fn attackers(&self, color: Color) -> impl Iterator<Item = Square> {
        let mut attackers = Vec::new();
        self.look_out(color, |point, attacks| attackers.extend(attacks.then_some(point)));
        attackers.sort_by_key(|&point| Point(point).coordinates());
        attackers.into_iter()
    }

    #[inline(always)]
    fn in_check(&self, color: Color) -> bool {
        self.is_attacked(color)
    }

    fn blocked_threats(&self, color: Color) -> Vec<BlockedThreat> {
        let attackers: Vec<_> = self.attackers(color).collect();
        let diagram = self.board.diagram();
        let enemies = diagram.pieces().filter(|&(from, letter)| {
            Color::of_letter(letter) != color && !attackers.contains(&from)
        });
        let threats = enemies.map(|(from, _)| BlockedThreat {
            from,
            blockers: self.in_the_way(from, self.king(color)),
        });
        threats.filter(|threat| !threat.blockers.is_empty()).collect()
    }
}
