//! Xiangqi, as the readers see it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::alphabet::Alphabet;
use super::game::{Flaw, Game};
use super::{ErrorKind, Format, Letters, Variant};
use crate::board::{ByColor, Color, Diagram, Shape};
use crate::xiangqi::{Board, PlayableBoard, Role, SHAPE, in_palace};

static STRICT: Alphabet = Alphabet::new(Variant::Xiangqi, Role::LETTERS, Role::LETTERS);
/// Two spellings are in use. Many programs mix them, but none has both `k` and `g`.
static EITHER: Alphabet =
    Alphabet::new(Variant::Xiangqi, "kabnrcpgehs", "gaehrcsgehs").with_rivals(*b"kg");

impl Board {
    /// Its placement, as the first field of a FEN record has it, in the usual letters `kabnrcp`.
    pub fn fen(&self) -> String {
        self.0.placement().bytes().map(|letter| EITHER.spell(letter)).collect()
    }
}

impl Game for Board {
    const SIZE: Shape = SHAPE;

    fn alphabet(format: Format, _: Letters) -> &'static Alphabet {
        if format == Format::Strict { &STRICT } else { &EITHER }
    }

    fn from_diagram(diagram: &Diagram, _: &Alphabet) -> Result<Self, Flaw> {
        Ok(Self(*diagram))
    }

    #[inline(always)] // It is part of the bulk reader.
    fn recognise<S: Simd>(simd: S, diagram: &Diagram) -> Option<Self> {
        for half in halves(simd, diagram) {
            let mut known = half.simd_eq(Diagram::VACANT);
            for letter in Role::LETTERS.bytes() {
                // Only a letter's two cases give that letter when the case bit is set.
                known |= (half | 0x20).simd_eq(letter);
            }
            if !known.all_true() {
                return None;
            }
        }
        Some(Self(*diagram))
    }
}

impl Game for PlayableBoard {
    const SIZE: Shape = SHAPE;

    fn alphabet(format: Format, letters: Letters) -> &'static Alphabet {
        Board::alphabet(format, letters)
    }

    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw> {
        let generals =
            diagram.kings(b'g').map_err(|error| Flaw::of_kings(error, b'g', alphabet))?;
        match Color::ALL.into_iter().find(|&color| !in_palace(color, generals[color])) {
            Some(color) => Err(Flaw {
                kind: ErrorKind::OutsidePalace { color, point: generals[color] },
                square: Some(generals[color]),
            }),
            None => Ok(Self { board: Board(*diagram), generals }),
        }
    }

    #[inline(always)] // It is part of the bulk reader.
    fn recognise<S: Simd>(simd: S, diagram: &Diagram) -> Option<Self> {
        let board = Board::recognise(simd, diagram)?;
        let [low, high] = halves(simd, diagram);
        let mut generals = ByColor::from_fn(|_| SHAPE.square(0));
        for color in Color::ALL {
            let letter = Role::General.letter(color);
            let points = u128::from(low.simd_eq(letter).to_bitmask())
                | u128::from(high.simd_eq(letter).to_bitmask()) << HIGH;
            generals[color] = SHAPE.square(points.trailing_zeros() as usize);
            if !points.is_power_of_two() || !in_palace(color, generals[color]) {
                return None;
            }
        }
        Some(Self { board, generals })
    }
}

/// Where the second of two overlapping vectors starts.
const HIGH: usize = SHAPE.area() - 64;

#[inline(always)] // It is part of the bulk reader.
fn halves<S: Simd>(simd: S, diagram: &Diagram) -> [u8x64<S>; 2] {
    [
        u8x64::from_slice(simd, &diagram.cells()[..64]),
        u8x64::from_slice(simd, &diagram.cells()[HIGH..]),
    ]
}
