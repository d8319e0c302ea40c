//! `FromStr` for the words of both games. Each reads what its `Display` prints.

use std::str::FromStr;

use super::{Error, ErrorKind, Format, Letters, Reader, Variant};
use crate::board::{Board, Color, Piece, Role, Square};
use crate::xiangqi::{self, Point};

/// Reads the strict format.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::new(Format::Strict, Letters::English).read(text.as_bytes())?.board)
    }
}

impl Board {
    /// The board of a FEN or EPD record. Only the placement is needed.
    ///
    /// # Errors
    /// If there is no valid placement, or a side does not have exactly one king.
    pub fn from_fen(record: &str) -> Result<Self, Error> {
        Ok(Reader::new(Format::Fen, Letters::English).read(record.as_bytes())?.board)
    }
}

/// Reads a square of the chess board, from `a1` to `h8`.
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_bytes() {
            &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self::new(file - b'a', rank - b'1')),
            _ => Err(ErrorKind::BadSquare(Variant::Chess, text.to_owned()).into()),
        }
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let number = |text: &str| text.trim().parse::<u8>().ok();
        let from_the_top = |row| (xiangqi::SHAPE.ranks - 1).checked_sub(row);
        let place = match (bare.to_ascii_lowercase().as_bytes(), bare.split_once(',')) {
            (&[file @ b'a'..=b'z', rank @ b'0'..=b'9'], _) => Some((file - b'a', rank - b'0')),
            (_, Some((column, row))) => number(column).zip(number(row).and_then(from_the_top)),
            _ => None,
        };
        match place {
            Some((file, rank)) if file < xiangqi::SHAPE.files => Ok(Self(Square { file, rank })),
            _ => Err(ErrorKind::BadSquare(Variant::Xiangqi, text.to_owned()).into()),
        }
    }
}

/// The one of `all` that prints as `text`.
fn named<T: ToString>(text: &str, all: impl IntoIterator<Item = T>) -> Result<T, Error> {
    let found = all.into_iter().find(|word| word.to_string() == text);
    found.ok_or_else(|| ErrorKind::BadWord(text.to_owned()).into())
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, Self::ALL)
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, Self::ALL)
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, Self::all())
    }
}
