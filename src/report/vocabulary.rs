//! What the reports need to know about a game.

use super::figure::Surface;
use crate::board::{ByColor, Square};
use crate::check::{Escapes, Move};

/// A position that can be told in words and drawn. Only this crate's positions are.
pub trait Described: Vocabulary {}

impl<P: Vocabulary> Described for P {}

pub trait Vocabulary: Escapes {
    /// The sides' names in JSON.
    const KEYS: ByColor<&'static str>;
    /// The sides' colours in Italian, masculine and feminine.
    const ADJECTIVES: ByColor<[&'static str; 2]>;
    /// Each side's verdict: safe, and in check.
    const VERDICTS: ByColor<[&'static str; 2]>;
    /// What the king is called.
    const KING: &'static str;
    const SURFACE: Surface;

    /// The name of the piece with this lower-case letter.
    fn noun(letter: u8) -> Noun;

    /// Appends a square as a JSON value.
    fn write_square(out: &mut Vec<u8>, square: Square);

    /// Appends a move as a JSON value.
    fn write_move(out: &mut Vec<u8>, escape: Move);

    /// The first field of its FEN record.
    fn placement(&self) -> String;

    /// How the piece on `from` reaches the king on `to`, to end a sentence.
    fn manner(&self, from: Square, to: Square) -> String;

    /// The piece on a square, in full: `la torre bianca in a6`.
    fn name_piece(&self, square: Square) -> String {
        let letter = self.letter_at(square).unwrap_or_default();
        format!("{} in {}", Self::name(letter), Self::SURFACE.name(square))
    }

    /// A piece with its article and colour: `la torre bianca`.
    fn name(letter: u8) -> String {
        let adjectives = Self::ADJECTIVES[crate::board::Color::of_letter(letter)];
        match Self::noun(letter.to_ascii_lowercase()) {
            Noun::Masculine(noun) => format!("{noun} {}", adjectives[0]),
            Noun::Feminine(noun) => format!("{noun} {}", adjectives[1]),
        }
    }
}

/// A noun with its article.
pub enum Noun {
    Masculine(&'static str),
    Feminine(&'static str),
}

/// The two verdicts on a king, made whole by the compiler so that printing one is a single copy.
macro_rules! verdicts {
    ($king:literal) => {
        [concat!($king, " non è sotto scacco"), concat!($king, " è sotto scacco")]
    };
}
pub(super) use verdicts;
