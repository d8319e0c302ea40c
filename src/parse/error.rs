//! Why a board could not be read. `message.rs` has the Italian.

use std::io;

use super::Variant;
use crate::board::{Color, Square};
use crate::text::{Line, Unreadable, escape};

/// How many characters an excerpt keeps on each side of the spot.
const CONTEXT: usize = 60;

/// Why a board could not be read, and where. It prints as `LINE:COLUMN: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub kind: ErrorKind,
    /// The line, from 1.
    pub line: Option<u64>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// The text around that character.
    pub excerpt: Option<Box<Excerpt>>,
}

/// A piece of a line, safe to print, in three parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Excerpt {
    pub before: String,
    pub spot: String,
    pub after: String,
}

/// What is wrong with a file or a board. It prints as an Italian sentence.
///
/// ```
/// use scacco::parse::ErrorKind;
/// use scacco::{Board, Color};
///
/// let error = Board::from_fen("4k3/8/8/8/8/8/8/8").unwrap_err();
/// assert!(matches!(error.kind, ErrorKind::MissingKing { color: Color::White, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields' names say it")]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no text.
    Unreadable(Unreadable),
    /// One line or block of a batch is too large.
    BlockTooLarge,
    /// The text holds no board.
    Empty,
    BadCharacter {
        found: char,
        allowed: Allowed,
    },
    RowLength {
        found: usize,
        needed: u8,
    },
    RowCount {
        found: usize,
        needed: u8,
    },
    /// A blank line stands between rows.
    BlankRow,
    /// A row of a table has more or fewer separators than those before it.
    UnevenSeparators,
    /// The text could be a board, in a style that is not known.
    UnknownStyle,
    /// The text could be read in two ways.
    Ambiguous(Ambiguity),
    BadLabels(LabelFault),
    /// A FEN record stands where diagrams are being read.
    StrayFen,
    /// A line has no FEN placement.
    NoPlacement,
    /// A second FEN record stands where one board is wanted.
    SecondRecord,
    /// The file holds games, not positions.
    Pgn,
    /// The record has pieces in hand, as in crazyhouse.
    Pocket,
    /// The record has moves to be played from it.
    MovesFollow,
    /// `letter` is how the king would be written.
    MissingKing {
        variant: Variant,
        color: Color,
        letter: char,
    },
    ExtraKing {
        variant: Variant,
        color: Color,
        first: Square,
        second: Square,
    },
    OutsidePalace {
        color: Color,
        point: Square,
    },
    /// A xiangqi board has both `k` and `g`.
    MixedLetters,
    /// This text is not a square, or a point, of the game.
    BadSquare(Variant, String),
    /// This text is not a colour, a role or a piece.
    BadWord(String),
    NoPiece(Variant, Square),
}

/// What may stand where a bad character was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Allowed {
    /// A dot, or one of these letters in either case.
    InStrict { letters: &'static str },
    /// A digit up to `files`, a slash, or one of these letters.
    InFen { letters: &'static str, files: u8 },
    /// The sign `vacant` (`None` for an empty cell), one of these letters, and in chess a figurine.
    InLoose { letters: &'static str, vacant: Option<char>, variant: Variant },
}

/// What cannot be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ambiguity {
    /// Whether each row's first cell is an empty square or a margin.
    Margin,
    /// Whether a line that starts with `#` is a comment or a row of a table.
    Comment,
    /// Which lines are empty rows, and which are borders.
    Rows,
    /// Whether a line of dashes is an empty row, or a rule that hides the loss of one.
    Dashes,
    /// Whether the board is seen from Black's side, or has its colours swapped.
    UpsideDown,
    /// Which of a line's FEN placements is meant.
    TwoPlacements,
}

/// How a board's labels fit neither side's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelFault {
    /// The ranks' numbers are not in order, or only some rows have one.
    Ranks,
    /// The files' letters are not in order.
    Files,
    /// Only the ranks are as Black sees them.
    OnlyRanksTurned,
    /// Only the files are.
    OnlyFilesTurned,
    /// Files as Black sees them stand apart from any board.
    FilesAdrift,
}

impl ErrorKind {
    /// The name by which scripts know it.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unreadable(cause) if cause.is_missing() => "not-found",
            Self::Unreadable(Unreadable::Io { .. }) => "unreadable",
            Self::Unreadable(Unreadable::Document(_)) => "not-text",
            Self::Unreadable(Unreadable::TooLarge) | Self::BlockTooLarge => "too-large",
            Self::Empty => "empty",
            Self::BadCharacter { .. }
            | Self::UnknownStyle
            | Self::StrayFen
            | Self::NoPlacement
            | Self::BadWord(_) => "bad-character",
            Self::RowLength { .. }
            | Self::BlankRow
            | Self::UnevenSeparators
            | Self::Ambiguous(Ambiguity::Margin) => "row-length",
            Self::RowCount { .. } | Self::Ambiguous(Ambiguity::Rows) | Self::SecondRecord => {
                "row-count"
            }
            Self::Ambiguous(_) => "ambiguous",
            Self::BadLabels(_) => "bad-labels",
            Self::Pgn | Self::Pocket | Self::MovesFollow => "unsupported",
            Self::MissingKing { .. } => "missing-king",
            Self::ExtraKing { .. } => "extra-king",
            Self::OutsidePalace { .. } => "outside-palace",
            Self::MixedLetters => "mixed-letters",
            Self::BadSquare(..) | Self::NoPiece(..) => "bad-point",
        }
    }

    pub(crate) fn on_line(self, line: u64) -> Error {
        Error { line: Some(line), ..self.into() }
    }

    /// The error at a character of a line, counted from 1.
    pub(super) fn at(self, line: Line, column: usize) -> Error {
        let text = line.untrimmed();
        let part = |skip, take| escape(text.chars().skip(skip).take(take).collect::<String>());
        let start = (column - 1).saturating_sub(CONTEXT);
        let excerpt = Excerpt {
            before: part(start, column - 1 - start),
            spot: part(column - 1, 1),
            after: part(column, CONTEXT),
        };
        Error {
            column: Some(column),
            excerpt: Some(Box::new(excerpt)),
            ..self.on_line(line.number)
        }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { kind, line: None, column: None, excerpt: None }
    }
}

impl From<Unreadable> for Error {
    fn from(cause: Unreadable) -> Self {
        ErrorKind::Unreadable(cause).into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Unreadable::from(error).into()
    }
}
