//! Xiangqi, as the readers see it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::game::{Flaw, Game};
use super::{Alphabet, Format, Letters};
use crate::board::{ByColor, Color, Diagram, Shape};
use crate::text::ErrorKind;
use crate::xiangqi::{Board, Point, Position, Role, SHAPE, in_palace};

static DIAGRAM: Alphabet = Alphabet::new(SHAPE, Role::LETTERS, Role::LETTERS);
/// Two spellings are in use. Many programs mix them, but none has both `k` and `g`.
static FEN: Alphabet = Alphabet::new(SHAPE, "kabnrcpgehs", "gaehrcsgehs").with_rivals(*b"kg");

impl Game for Board {
    const SIZE: Shape = SHAPE;

    fn alphabet(format: Format, _: Letters) -> &'static Alphabet {
        if format == Format::Fen { &FEN } else { &DIAGRAM }
    }

    fn from_diagram(diagram: &Diagram, _: &Alphabet) -> Result<Self, Flaw> {
        Ok(Self(*diagram))
    }

    #[inline(always)]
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

impl Game for Position {
    const SIZE: Shape = SHAPE;

    fn alphabet(format: Format, letters: Letters) -> &'static Alphabet {
        Board::alphabet(format, letters)
    }

    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw> {
        let name = |color| match color {
            Color::White => "generale rosso",
            Color::Black => "generale nero",
        };
        let letter = |color| alphabet.spell(Role::General.letter(color));
        let generals = diagram.kings(Role::General.letter(Color::White)).map_err(|error| {
            Flaw::of_kings(error, name, letter, |point| Point(point).to_string())
        })?;
        match Color::ALL.into_iter().find(|&color| !in_palace(color, generals[color])) {
            Some(color) => Err(Flaw {
                kind: ErrorKind::OutsidePalace {
                    general: name(color),
                    point: Point(generals[color]).to_string(),
                },
                square: Some(generals[color]),
            }),
            None => Ok(Self { board: Board(*diagram), generals }),
        }
    }

    #[inline(always)]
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

#[inline(always)]
fn halves<S: Simd>(simd: S, diagram: &Diagram) -> [u8x64<S>; 2] {
    [
        u8x64::from_slice(simd, &diagram.cells()[..64]),
        u8x64::from_slice(simd, &diagram.cells()[HIGH..]),
    ]
}
