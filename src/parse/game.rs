//! What the readers need to know about a game.

use fearless_simd::Simd;

use super::alphabet::Alphabet;
use super::{ErrorKind, Format, Letters};
use crate::board::{Diagram, SetupError, Shape, Square};

/// A board that a [`Reader`](super::Reader) can produce. Only this crate's boards are.
pub trait Readable: Game {}

impl<B: Game> Readable for B {}

pub trait Game: Copy + Send {
    const SIZE: Shape;

    fn alphabet(format: Format, letters: Letters) -> &'static Alphabet;

    /// Applies the game's rules to a diagram of valid letters.
    fn from_diagram(diagram: &Diagram, alphabet: &Alphabet) -> Result<Self, Flaw>;

    /// The same in bulk, for a diagram of any bytes. `None` leaves it to the careful reader.
    fn recognise<S: Simd>(_: S, _: &Diagram) -> Option<Self> {
        None
    }

    /// Whether it is likelier to be a game seen from the other side.
    fn looks_upside_down(&self) -> bool {
        false
    }
}

/// A rule that a diagram breaks, and the square to blame if there is one.
pub struct Flaw {
    pub(super) kind: ErrorKind,
    pub(super) square: Option<Square>,
}

impl Flaw {
    /// For a diagram that does not have one king a side. `king` is a diagram's letter for one.
    pub(super) fn of_kings(error: SetupError, king: u8, alphabet: &Alphabet) -> Self {
        let variant = alphabet.variant;
        match error {
            SetupError::ExtraKing { color, first, second } => Self {
                kind: ErrorKind::ExtraKing { variant, color, first, second },
                square: Some(second),
            },
            SetupError::MissingKing(color) => {
                let letter = alphabet.spell(color.letter(king));
                Self { kind: ErrorKind::MissingKing { variant, color, letter }, square: None }
            }
            SetupError::OffBoard(_) | SetupError::Occupied(_) => {
                unreachable!("a diagram has neither")
            }
        }
    }
}
