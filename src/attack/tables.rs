//! The walker's answers, worked out ahead for every square.

use super::{DIAGONAL, STRAIGHT, threats, walk};
use crate::board::{Bitboard, Color, Piece, Role, Shape, Square, Step};

/// The tables of the 8×8 board, built by the compiler.
pub(crate) static CHESS: Tables = Tables::new(Shape::CHESS);

/// Gives what [`threats`] gives, with no loop and no branch.
pub(crate) struct Tables([Views; 64]);

/// What can be seen from one square of an empty board.
#[derive(Clone, Copy)]
struct Views {
    king: Bitboard,
    knight: Bitboard,
    pawn: [Bitboard; 2],
    straight: [Line; 2],
    diagonal: [Line; 2],
}

/// The two halves of a line through a square: towards higher and towards lower square numbers.
#[derive(Clone, Copy)]
struct Line {
    higher: u64,
    lower: u64,
}

impl Tables {
    pub(crate) const fn new(shape: Shape) -> Self {
        let mut views = [Views::new(shape, Square::new(0, 0)); 64];
        let mut index = 1;
        while index < shape.area() {
            views[index] = Views::new(shape, shape.square(index));
            index += 1;
        }
        Self(views)
    }

    #[inline(always)]
    pub(crate) fn threats(&self, piece: Piece, from: usize, occupied: Bitboard) -> Bitboard {
        let views = &self.0[from % 64];
        match piece.role {
            Role::King => views.king,
            Role::Queen => slide(&views.straight, occupied) | slide(&views.diagonal, occupied),
            Role::Rook => slide(&views.straight, occupied),
            Role::Bishop => slide(&views.diagonal, occupied),
            Role::Knight => views.knight,
            Role::Pawn => views.pawn[piece.color as usize],
        }
    }
}

impl Views {
    const fn new(shape: Shape, from: Square) -> Self {
        let nobody = Bitboard::EMPTY;
        Self {
            king: threats(shape, Role::King.of(Color::White), from, nobody),
            knight: threats(shape, Role::Knight.of(Color::White), from, nobody),
            pawn: [
                threats(shape, Role::Pawn.of(Color::White), from, nobody),
                threats(shape, Role::Pawn.of(Color::Black), from, nobody),
            ],
            straight: Line::pair(shape, from, STRAIGHT),
            diagonal: Line::pair(shape, from, DIAGONAL),
        }
    }
}

impl Line {
    /// Each step towards higher numbers is followed by its opposite.
    const fn pair(shape: Shape, from: Square, steps: [Step; 4]) -> [Self; 2] {
        const fn ray(shape: Shape, from: Square, step: Step) -> u64 {
            walk(shape, from, step, true, Bitboard::EMPTY).0
        }
        [
            Self { higher: ray(shape, from, steps[0]), lower: ray(shape, from, steps[1]) },
            Self { higher: ray(shape, from, steps[2]), lower: ray(shape, from, steps[3]) },
        ]
    }

    /// Taking the nearest piece below from the pieces above flips every bit from it up to the
    /// nearest piece above, and that stretch of the line is what a slider sees.
    #[inline(always)]
    fn seen(self, occupied: Bitboard) -> u64 {
        let above = self.higher & occupied.0;
        let nearest_below = 1 << (self.lower & occupied.0 | 1).ilog2();
        (self.higher | self.lower) & (above ^ above.wrapping_sub(nearest_below))
    }
}

#[inline(always)]
fn slide(lines: &[Line; 2], occupied: Bitboard) -> Bitboard {
    Bitboard(lines[0].seen(occupied) | lines[1].seen(occupied))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn tables_equal_the_walker_on_every_shape() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for (files, ranks) in (1..=26).flat_map(|f| (1..=64 / f).map(move |r| (f, r))) {
            let shape = Shape { files, ranks };
            let tables = Tables::new(shape);
            for (from, piece) in shape.squares().flat_map(|s| Piece::all().map(move |p| (s, p))) {
                let [a, b, c]: [u64; 3] = random.random();
                for occupied in [0, a, a & b, a & b & c].map(Bitboard) {
                    assert_eq!(
                        tables.threats(piece, shape.index(from), occupied),
                        threats(shape, piece, from, occupied),
                        "{piece:?} on {from} of {shape}"
                    );
                }
            }
        }
    }
}
