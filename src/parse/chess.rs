//! Chess, as the readers see it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::alphabet::Alphabet;
use super::game::{Flaw, Game};
use super::{Format, Letters};
use crate::board::{Bitboard, Board, ByColor, Color, Diagram, Role, Shape};

impl Game for Board {
    const SIZE: Shape = Shape::CHESS;

    fn alphabet(_: Format, letters: Letters) -> &'static Alphabet {
        letters.alphabet()
    }

    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw> {
        Board::new(diagram).map_err(|error| Flaw::of_kings(error, b'k', alphabet))
    }

    /// The 64 squares fill one vector, and comparing it with a letter gives that piece's bitboard.
    #[inline(always)] // It is part of the bulk reader.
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

    /// In a game the two sides' pawns nearly always face each other, with White's below.
    #[inline]
    fn looks_upside_down(&self) -> bool {
        let is_white_king_above =
            self.king_index(Color::White) / 8 > self.king_index(Color::Black) / 8;
        is_white_king_above
            && passed_pawn_pairs(self) >= 2
            && Color::ALL.iter().all(|&color| has_game_material(self, color))
    }
}

/// Of the pairs of enemy pawns on one file: how many more have passed each other than have not.
fn passed_pawn_pairs(board: &Board) -> i32 {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    let pawns = |color| board.squares_of(Role::Pawn.of(color));
    let mut balance = 0;
    for white in pawns(Color::White).indices() {
        let on_its_file = pawns(Color::Black).0 & FILE_A << (white % 8);
        let below = (on_its_file & ((1 << white) - 1)).count_ones() as i32;
        balance += below - (on_its_file.count_ones() as i32 - below);
    }
    balance
}

/// Whether a side's pieces could come from its starting set, each extra one by promoting a pawn.
fn has_game_material(board: &Board, color: Color) -> bool {
    const END_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);
    let (pawns, count) = (board.squares_of(Role::Pawn.of(color)), |role: Role| {
        board.squares_of(role.of(color)).len()
    });
    let at_the_start = [(Role::Queen, 1), (Role::Rook, 2), (Role::Bishop, 2), (Role::Knight, 2)];
    let promoted: usize =
        at_the_start.iter().map(|&(role, own)| count(role).saturating_sub(own)).sum();
    pawns.len() + promoted <= 8 && (pawns & END_RANKS).is_empty()
}

/// Any chess pieces on the 8×8 board, with or without kings: something to draw, not to judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sketch(Diagram);

impl Sketch {
    /// Its pieces.
    pub fn diagram(&self) -> Diagram {
        self.0
    }
}

impl Game for Sketch {
    const SIZE: Shape = Shape::CHESS;

    fn alphabet(_: Format, letters: Letters) -> &'static Alphabet {
        letters.alphabet()
    }

    fn from_diagram(diagram: &Diagram, _: &Alphabet) -> Result<Self, Flaw> {
        Ok(Self(*diagram))
    }
}
