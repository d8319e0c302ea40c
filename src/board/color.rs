//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// A side. White is written in upper case and starts at the bottom. It prints as `white` or `black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// Both sides, in the order in which verdicts are told.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The side that a piece letter belongs to.
    pub const fn of_letter(letter: u8) -> Self {
        if letter.is_ascii_uppercase() { Self::White } else { Self::Black }
    }

    /// A piece letter in this side's case.
    pub const fn letter(self, letter: u8) -> u8 {
        match self {
            Self::White => letter.to_ascii_uppercase(),
            Self::Black => letter.to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::White { "white" } else { "black" })
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct ByColor<T> {
    pub white: T,
    pub black: T,
}

impl<T> ByColor<T> {
    /// Asks `value` for White's, then for Black's.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline]
    fn index(&self, color: Color) -> &T {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline]
    fn index_mut(&mut self, color: Color) -> &mut T {
        match color {
            Color::White => &mut self.white,
            Color::Black => &mut self.black,
        }
    }
}
