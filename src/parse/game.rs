//! What the readers need to know about a game.

use fearless_simd::Simd;

use super::{Alphabet, Format, Letters};
use crate::board::{Color, Diagram, KingError, Shape, Square};
use crate::text::ErrorKind;

/// A board that a [`Reader`](super::Reader) can produce. Only this crate's boards are.
pub trait Readable: Game {}

impl<B: Game> Readable for B {}

pub trait Game: Copy + Send {
    const SIZE: Shape;

    fn alphabet(format: Format, letters: Letters) -> &'static Alphabet;

    /// Applies the game's rules to a diagram of valid letters.
    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw>;

    /// The same in bulk, for a diagram of any bytes. `None` leaves it to the careful reader.
    fn recognise<S: Simd>(simd: S, diagram: &Diagram) -> Option<Self>;
}

/// A rule that a diagram breaks, and the square to blame if there is one.
pub struct Flaw {
    pub(crate) kind: ErrorKind,
    pub(crate) square: Option<Square>,
}

impl Flaw {
    /// Words a [`KingError`], given what the game calls each king, its letter and a square.
    pub(crate) fn of_kings(
        error: KingError,
        king: fn(Color) -> &'static str,
        letter: impl Fn(Color) -> char,
        name: fn(Square) -> String,
    ) -> Self {
        match error {
            KingError::Missing(color) => Self {
                kind: ErrorKind::MissingKing { king: king(color), letter: letter(color) },
                square: None,
            },
            KingError::Extra { color, first, second } => Self {
                kind: ErrorKind::ExtraKing {
                    king: king(color),
                    first: name(first),
                    second: name(second),
                },
                square: Some(second),
            },
        }
    }
}
