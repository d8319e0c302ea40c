//! How the seven pieces move.
//!
//! The palace and the river limit where a piece may arrive, wherever it starts. So a piece on a
//! point that it could never reach can come back to its own ground, but not roam.

use super::board::{forward, in_palace, is_across_river};
use super::{Board, Piece, Point, Role, SHAPE};
use crate::attack::{DIAGONAL, JUMPS, STRAIGHT};
use crate::board::{Square, Step};

impl Board {
    /// Where the piece on a point can move or capture, by column and then by row from the top.
    pub fn moves(&self, from: Square) -> Vec<Square> {
        let Some(Piece { color, role }) = self.piece_at(from) else { return Vec::new() };
        let land = |step: Step| SHAPE.step(from, step);
        // Half of a long step is the horse's leg or the elephant's eye.
        let leap = |step: Step| land(step).filter(|_| self.leaps(from, step));
        let mut points: Vec<Square> = match role {
            Role::General => {
                STRAIGHT.into_iter().filter_map(land).filter(|&to| in_palace(color, to)).collect()
            }
            Role::Advisor => {
                DIAGONAL.into_iter().filter_map(land).filter(|&to| in_palace(color, to)).collect()
            }
            Role::Elephant => {
                let steps = DIAGONAL.into_iter().map(|(right, up)| (2 * right, 2 * up));
                steps.filter_map(leap).filter(|&to| !is_across_river(color, to)).collect()
            }
            Role::Horse => JUMPS.into_iter().filter_map(leap).collect(),
            Role::Soldier => {
                let sideways =
                    [(-1, 0), (1, 0)].into_iter().filter(|_| is_across_river(color, from));
                sideways.chain([(0, forward(color))]).filter_map(land).collect()
            }
            Role::Chariot | Role::Cannon => {
                let screens = usize::from(role == Role::Cannon);
                let along = |step| {
                    let empty = line(from, step).take_while(|&to| self.letter_at(to).is_none());
                    empty.chain(self.pieces_along(from, step).nth(screens))
                };
                STRAIGHT.into_iter().flat_map(along).collect()
            }
        };
        points.retain(|&to| self.piece_at(to).is_none_or(|piece| piece.color != color));
        points.sort_by_key(|&to| Point(to).coordinates());
        points
    }

    /// Whether the point halfway along a step, rounded towards its start, is empty.
    #[inline]
    pub(super) fn leaps(&self, from: Square, step: Step) -> bool {
        halfway(from, step).is_some_and(|point| self.letter_at(point).is_none())
    }

    #[inline]
    pub(super) fn pieces_along(&self, from: Square, step: Step) -> impl Iterator<Item = Square> {
        line(from, step).filter(|&point| self.letter_at(point).is_some())
    }
}

#[inline]
pub(super) fn halfway(from: Square, (right, up): Step) -> Option<Square> {
    SHAPE.step(from, (right / 2, up / 2))
}

#[inline]
fn line(from: Square, step: Step) -> impl Iterator<Item = Square> {
    std::iter::successors(SHAPE.step(from, step), move |&point| SHAPE.step(point, step))
}
