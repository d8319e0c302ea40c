//! The chess pieces.

use std::fmt::{self, Write};

use super::Color;

/// A kind of chess piece. It prints as its letter, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub enum Role {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Role {
    /// Every role, in the order of [`Role::LETTERS`].
    pub const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];

    /// The English letter of each role.
    pub const LETTERS: &str = "kqrbnp";

    /// The piece of this role on one side.
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

/// A chess piece. It prints as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    /// The twelve pieces, White's first.
    pub fn all() -> impl Iterator<Item = Self> {
        Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)))
    }

    /// The piece that an English letter stands for.
    pub fn from_letter(letter: u8) -> Option<Self> {
        let role = Role::LETTERS.bytes().position(|known| known == letter.to_ascii_lowercase())?;
        Some(Role::ALL[role].of(Color::of_letter(letter)))
    }

    /// Its English letter, in upper case for White.
    pub const fn letter(self) -> u8 {
        self.color.letter(Role::LETTERS.as_bytes()[self.role as usize])
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.of(Color::Black).fmt(out)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char(self.letter().into())
    }
}
