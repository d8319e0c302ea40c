//! The letters that are typed for pieces.

use super::Variant;
use super::spread::Spreader;
use crate::board::{Color, Role, Shape};

/// The language of the piece letters. It is never guessed, because `R` means two things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// `K Q R B N P`: king, queen, rook, bishop, knight, pawn.
    #[default]
    English,
    /// `R D T A C P`: re, donna, torre, alfiere, cavallo, pedone.
    Italian,
}

impl Letters {
    pub(crate) fn alphabet(self) -> &'static Alphabet {
        static ENGLISH: Alphabet = Alphabet::new(Variant::Chess, Role::LETTERS, Role::LETTERS);
        static ITALIAN: Alphabet = Alphabet::new(Variant::Chess, "rdtacp", Role::LETTERS);
        match self {
            Self::English => &ENGLISH,
            Self::Italian => &ITALIAN,
        }
    }

    /// How an English piece letter is written in this language.
    pub fn spell(self, letter: u8) -> char {
        self.alphabet().spell(letter)
    }
}

/// What a game's boards are written with: their size, and the letter typed for each piece.
#[derive(Debug)]
pub struct Alphabet {
    pub(super) variant: Variant,
    pub(super) shape: Shape,
    /// The letters, in lower case.
    pub(crate) typed: &'static str,
    meant: &'static str,
    /// For each byte, the diagram's letter, or 0.
    pub(super) meanings: [u8; 256],
    pub(super) spreader: Spreader,
    /// Two lower-case letters that may not both be used on one board.
    pub(super) rivals: Option<[u8; 2]>,
}

impl Alphabet {
    /// Each lower-case letter of `typed` stands for the one at its place in `meant`.
    pub(super) const fn new(variant: Variant, typed: &'static str, meant: &'static str) -> Self {
        let shape = match variant {
            Variant::Chess => Shape::CHESS,
            Variant::Xiangqi => crate::xiangqi::SHAPE,
        };
        let mut meanings = [0; 256];
        let mut place = 0;
        while place < typed.len() {
            let (from, to) = (typed.as_bytes()[place], meant.as_bytes()[place]);
            meanings[from as usize] = to;
            meanings[from.to_ascii_uppercase() as usize] = to.to_ascii_uppercase();
            place += 1;
        }
        Self {
            variant,
            shape,
            typed,
            meant,
            meanings,
            spreader: Spreader::new(&meanings, shape.files),
            rivals: None,
        }
    }

    pub(super) const fn with_rivals(self, letters: [u8; 2]) -> Self {
        Self { rivals: Some(letters), ..self }
    }

    /// The diagram's letter for a typed character.
    pub(crate) fn letter(&self, typed: char) -> Option<u8> {
        self.meanings.get(typed as usize).copied().filter(|&letter| letter != 0)
    }

    /// The character typed for a diagram's letter.
    pub(crate) fn spell(&self, letter: u8) -> char {
        let place = self.meant.bytes().position(|meant| meant == letter.to_ascii_lowercase());
        let typed = place.map_or(letter, |place| self.typed.as_bytes()[place]);
        Color::of_letter(letter).letter(typed).into()
    }

    pub(super) fn needs_translation(&self) -> bool {
        self.typed != self.meant
    }
}
