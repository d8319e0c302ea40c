use std::collections::BTreeMap;
use std::fmt;

use super::error::QuestionError;
use crate::board::Piece;
use crate::parse::Letters;

/// So many identical pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub piece: Piece,
    pub size: usize,
}

/// The pieces to be placed. It prints as it was written, in English letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material {
    sizes: BTreeMap<Piece, usize>,
    written: String,
}

impl Material {
    /// Reads piece letters, each with an optional count before it: `KNkn`, `8Q`, `2K2Q2BN`.
    pub fn parse(text: &str, letters: Letters) -> Result<Self, QuestionError> {
        let mut material = Self { sizes: BTreeMap::new(), written: String::new() };
        for term in
            text.trim().split_inclusive(|c: char| !c.is_ascii_digit()).filter(|&term| term != " ")
        {
            let (digits, letter) =
                term.split_at(term.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
            let letter = letter
                .chars()
                .next()
                .ok_or_else(|| QuestionError::DanglingCount(digits.to_owned()))?;
            let piece = Self::piece(letter, letters)?;
            // A count too large to read is also too large to fit, and that has an answer: none.
            let size = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u16::MAX) };
            if size == 0 {
                return Err(QuestionError::ZeroCount(letter));
            }
            *material.sizes.entry(piece).or_default() += usize::from(size);
            material.written.extend(digits.chars().chain([char::from(piece.letter())]));
        }
        if material.sizes.is_empty() { Err(QuestionError::NoMaterial) } else { Ok(material) }
    }

    /// The piece that one letter stands for.
    pub fn piece(letter: char, letters: Letters) -> Result<Piece, QuestionError> {
        let piece = letters.alphabet().letter(letter).and_then(Piece::from_letter);
        piece.ok_or(QuestionError::BadLetter(letter, letters))
    }

    /// How many of a piece there are.
    pub fn number_of(&self, piece: Piece) -> usize {
        self.sizes.get(&piece).copied().unwrap_or(0)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> {
        self.sizes.iter().map(|(&piece, &size)| Group { piece, size })
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}
