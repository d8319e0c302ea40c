//! The walker's answers, worked out ahead for every square.
//!
//! A king, a knight and a pawn threaten the same squares whatever else is on the board, so theirs
//! are simply stored. A slider stops at the first piece each way along each of its lines, and that
//! is found with no loop, by the *obstruction difference*:
//!
//! ```text
//! above   = the line's pieces on higher squares than the slider
//! nearest = the highest of its pieces on lower squares, or square 0 if there is none
//! seen    = line & (above ^ (above - nearest))
//! ```
//!
//! Subtracting `nearest` borrows from the lowest bit of `above`, and so flips every bit from the
//! nearest piece below up to the nearest piece above. For a rook on d1, with the h-file on the left:
//!
//! ```text
//!                    h g f e d c b a
//! pieces             1 0 1 0 R 0 1 1
//! above              1 0 1 0 0 0 0 0
//! nearest            0 0 0 0 0 0 1 0
//! above - nearest    1 0 0 1 1 1 1 0
//! flipped            0 0 1 1 1 1 1 0    b1 to f1
//! ```
//!
//! With no piece above, the borrow runs off the top, which is right too.

use super::walker::{threats, walk};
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
    straight: [Axis; 2],
    diagonal: [Axis; 2],
}

/// The two halves of a line through a square: towards higher and towards lower square numbers.
#[derive(Clone, Copy)]
struct Axis {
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
            straight: [Axis::new(shape, from, (1, 0)), Axis::new(shape, from, (0, 1))],
            diagonal: [Axis::new(shape, from, (1, 1)), Axis::new(shape, from, (-1, 1))],
        }
    }
}

impl Axis {
    /// The line of a step that leads to higher square numbers.
    const fn new(shape: Shape, from: Square, (right, up): Step) -> Self {
        Self {
            higher: walk(shape, from, (right, up), true, Bitboard::EMPTY).0,
            lower: walk(shape, from, (-right, -up), true, Bitboard::EMPTY).0,
        }
    }

    #[inline(always)]
    fn seen(self, occupied: Bitboard) -> u64 {
        let above = self.higher & occupied.0;
        let nearest_below = 1 << (self.lower & occupied.0 | 1).ilog2();
        (self.higher | self.lower) & (above ^ above.wrapping_sub(nearest_below))
    }
}

#[inline(always)]
fn slide(lines: &[Axis; 2], occupied: Bitboard) -> Bitboard {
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
