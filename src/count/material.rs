use std::collections::BTreeMap;
use std::fmt;

use super::error::QuestionError;
use crate::board::{Color, Piece};
use crate::parse::Letters;

/// So many identical pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub piece: Piece,
    pub size: usize,
}

/// The pieces to be placed. It prints in the order written, in English letters, Black in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material {
    sizes: BTreeMap<Piece, usize>,
    written: String,
}

impl Material {
    /// A count too large to read is taken as this. Neither fits a board, so the answer is the same.
    pub(super) const MOST: u16 = u16::MAX;

    /// Reads piece letters, each with an optional count before it: `KNkn`, `8Q`, `2K2Q2BN`.
    /// As in tablebases, a `v` may part White from Black, whatever the case: `KQvK` is `KQk`.
    pub fn parse(text: &str, letters: Letters) -> Result<Self, QuestionError> {
        let mut material = Self { sizes: BTreeMap::new(), written: String::new() };
        match text.trim().split_once('v') {
            Some((white, black)) if !white.is_empty() && !black.is_empty() => {
                material.add(white, letters, Some(Color::White))?;
                material.add(black, letters, Some(Color::Black))?;
            }
            _ => material.add(text, letters, None)?,
        }
        if material.sizes.is_empty() { Err(QuestionError::NoMaterial) } else { Ok(material) }
    }

    /// Without `color`, each letter's case gives its colour.
    fn add(
        &mut self,
        text: &str,
        letters: Letters,
        color: Option<Color>,
    ) -> Result<(), QuestionError> {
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
            let piece = color.map_or(piece, |color| piece.role.of(color));
            let size = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(Self::MOST) };
            if size == 0 {
                return Err(QuestionError::ZeroCount(letter));
            }
            *self.sizes.entry(piece).or_default() += usize::from(size);
            self.written.extend(digits.chars().chain([char::from(piece.letter())]));
        }
        Ok(())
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
