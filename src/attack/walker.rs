//! The six threat patterns. Each piece is its steps, and whether it repeats them.

use crate::board::{Bitboard, Color, Piece, Role, Shape, Square, Step};

// A step is so many files to the right and so many ranks up. Their order means nothing here, but
// the grader picks among them by place, so another order would give it other boards.
pub(crate) const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub(crate) const DIAGONAL: [Step; 4] = [(1, 1), (-1, -1), (-1, 1), (1, -1)];
const AROUND: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
pub(crate) const JUMPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const DIAGONALLY_UP: [Step; 2] = [(-1, 1), (1, 1)];
const DIAGONALLY_DOWN: [Step; 2] = [(-1, -1), (1, -1)];

/// How a piece threatens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The directions in which it looks.
    pub steps: &'static [Step],
    /// Whether it goes on to the edge or the first piece, or takes a single step.
    pub repeats: bool,
}

impl Pattern {
    /// The pattern of a piece.
    pub const fn of(piece: Piece) -> Self {
        match (piece.role, piece.color) {
            (Role::King, _) => Self { steps: &AROUND, repeats: false },
            (Role::Queen, _) => Self { steps: &AROUND, repeats: true },
            (Role::Rook, _) => Self { steps: &STRAIGHT, repeats: true },
            (Role::Bishop, _) => Self { steps: &DIAGONAL, repeats: true },
            (Role::Knight, _) => Self { steps: &JUMPS, repeats: false },
            (Role::Pawn, Color::White) => Self { steps: &DIAGONALLY_UP, repeats: false },
            (Role::Pawn, Color::Black) => Self { steps: &DIAGONALLY_DOWN, repeats: false },
        }
    }
}

/// The squares that a piece on `from` threatens, on a board of up to 64 squares.
///
/// ```
/// use scacco::attack::threats;
/// use scacco::board::{Bitboard, Color, Role, Shape, Square};
///
/// // x . . .     The rook sees up to the edge,
/// // R x p .     and across up to the pawn, which it threatens too.
/// let shape = Shape { files: 4, ranks: 2 };
/// let pawn = Bitboard::only(shape.index(Square::new(2, 0)));
/// let seen = threats(shape, Role::Rook.of(Color::White), Square::new(0, 0), pawn);
/// let names: Vec<_> = seen.indices().map(|index| shape.square(index).to_string()).collect();
/// assert_eq!(names, ["b1", "c1", "a2"]);
/// ```
pub const fn threats(shape: Shape, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let Pattern { steps, repeats } = Pattern::of(piece);
    let mut seen = Bitboard::EMPTY;
    // The compiler runs this too, to fill the tables, and there it allows no `for`.
    let mut number = 0;
    while number < steps.len() {
        seen.0 |= walk(shape, from, steps[number], repeats, occupied).0;
        number += 1;
    }
    seen
}

/// Follows one step: once, or again and again up to the edge or the first piece.
pub(super) const fn walk(
    shape: Shape,
    from: Square,
    step: Step,
    repeats: bool,
    occupied: Bitboard,
) -> Bitboard {
    let (mut here, mut seen) = (from, Bitboard::EMPTY);
    while let Some(next) = shape.step(here, step) {
        let index = shape.index(next);
        seen.0 |= Bitboard::only(index).0;
        if !repeats || occupied.contains(index) {
            break;
        }
        here = next;
    }
    seen
}
