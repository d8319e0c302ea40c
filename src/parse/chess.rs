//! Chess, as the readers see it.

use std::str::FromStr;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::game::{Flaw, Game};
use super::{Alphabet, Format, Letters, Reader};
use crate::board::{Bitboard, Board, ByColor, Color, Diagram, Role, Shape};
use crate::text::Error;

impl Game for Board {
    const SIZE: Shape = Shape::CHESS;

    fn alphabet(_: Format, letters: Letters) -> &'static Alphabet {
        letters.alphabet()
    }

    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw> {
        let king = |color| match color {
            Color::White => "re bianco",
            Color::Black => "re nero",
        };
        let letter = |color| alphabet.spell(Role::King.of(color).letter());
        Board::new(diagram).map_err(|error| Flaw::of_kings(error, king, letter, |s| s.to_string()))
    }

    /// The 64 squares fill one vector, and comparing it with a letter gives that piece's bitboard.
    #[inline(always)]
    fn recognise<S: Simd>(simd: S, diagram: &Diagram) -> Option<Self> {
        let cells = u8x64::from_slice(simd, &diagram.cells()[..64]);
        let mut pieces = ByColor::<[Bitboard; 6]>::default();
        let mut occupied = Bitboard::EMPTY;
        for color in Color::ALL {
            for role in Role::ALL {
                let squares = Bitboard(cells.simd_eq(role.of(color).letter()).to_bitmask());
                pieces[color][role as usize] = squares;
                occupied |= squares;
            }
        }
        let vacant = Bitboard(cells.simd_eq(Diagram::VACANT).to_bitmask());
        if occupied == !vacant { Board::from_sets(pieces, occupied) } else { None }
    }
}

/// Reads the strict format.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::new(Format::Strict, Letters::English).read(text.as_bytes())?.board)
    }
}
