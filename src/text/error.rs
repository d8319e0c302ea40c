use std::{fmt, io};

use super::{character, counted, describe_io, escape};

/// Why a board could not be read, and where. It prints as `LINE:COLUMN: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum ErrorKind {
    #[error("il file non esiste")]
    NotFound,
    #[error("impossibile leggere: {0}")]
    Unreadable(String),
    #[error("non contiene nessuna scacchiera")]
    Empty,
    #[error("è un file {}, non testo semplice: va salvato come testo (.txt)", .0.to_uppercase())]
    NotText(&'static str),
    #[error("carattere non valido {}; si possono usare {allowed}", character::describe(*.found))]
    BadCharacter { found: char, allowed: String },
    #[error("la riga ha {} invece di {needed}", counted(*.found, "casella", "caselle"))]
    RowLength { found: usize, needed: u8 },
    #[error("c'è una riga vuota in mezzo alla scacchiera")]
    BlankRow,
    #[error("la riga non ha lo stesso numero di separatori delle precedenti")]
    UnevenSeparators,
    #[error("non si capisce se la prima cella di ogni riga sia una casella vuota o un margine")]
    AmbiguousMargin,
    #[error("la scacchiera ha {} invece di {needed}", counted(*.found, "riga", "righe"))]
    RowCount { found: usize, needed: u8 },
    #[error("non si capisce quali linee siano righe vuote della scacchiera e quali bordi")]
    AmbiguousRows,
    #[error("c'è una seconda posizione, ma ne serve una sola")]
    SecondRecord,
    #[error(
        "coordinate non valide: {0}; servono 8…1 e a…h, oppure 1…8 e h…a se la scacchiera è vista dal Nero"
    )]
    BadLabels(&'static str),
    #[error("manca il {king} («{letter}»): ne serve esattamente uno")]
    MissingKing { king: &'static str, letter: char },
    #[error(
        "c'è un secondo {king} in {second}, oltre a quello in {first}: ne serve esattamente uno"
    )]
    ExtraKing { king: &'static str, first: String, second: String },
    #[error(
        "il {general} in {point} è fuori dal suo palazzo; il Rosso, in maiuscolo, deve stare in basso"
    )]
    OutsidePalace { general: &'static str, point: String },
    #[error("il generale è scritto sia con «k» sia con «g»: serve una sola delle due lettere")]
    MixedLetters,
    #[error(
        "«{0}» non è un punto della scacchiera; servono colonna e riga, da 0,0 a 8,9, oppure da a0 a i9"
    )]
    OffBoard(String),
    #[error(
        "in {0} non c'è nessun pezzo; prima va la colonna e poi la riga, da 0 in alto a sinistra"
    )]
    NoPiece(String),
    #[error("il file supera 1 MiB, troppo per una sola scacchiera")]
    FileTooLarge,
    #[error("una riga o un blocco di righe supera 1 MiB: il resto del file non viene letto")]
    UnitTooLarge,
}

impl ErrorKind {
    /// The name by which scripts know it.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound => "not-found",
            Self::Unreadable(_) => "unreadable",
            Self::Empty => "empty",
            Self::NotText(_) => "not-text",
            Self::BadCharacter { .. } => "bad-character",
            Self::RowLength { .. }
            | Self::BlankRow
            | Self::UnevenSeparators
            | Self::AmbiguousMargin => "row-length",
            Self::RowCount { .. } | Self::AmbiguousRows | Self::SecondRecord => "row-count",
            Self::BadLabels(_) => "bad-labels",
            Self::MissingKing { .. } => "missing-king",
            Self::ExtraKing { .. } => "extra-king",
            Self::OutsidePalace { .. } => "outside-palace",
            Self::MixedLetters => "mixed-letters",
            Self::OffBoard(_) | Self::NoPiece(_) => "bad-point",
            Self::FileTooLarge | Self::UnitTooLarge => "too-large",
        }
    }

    pub(crate) fn on_line(self, line: u64) -> Error {
        Error { line: Some(line), ..self.into() }
    }
}

impl Error {
    pub(super) fn at(kind: ErrorKind, line: u64, column: usize, text: &str) -> Self {
        /// How many characters are kept on each side of the spot.
        const CONTEXT: usize = 60;
        let part = |skip, take| escape(text.chars().skip(skip).take(take).collect::<String>());
        let start = (column - 1).saturating_sub(CONTEXT);
        let excerpt = Excerpt {
            before: part(start, column - 1 - start),
            spot: part(column - 1, 1),
            after: part(column, CONTEXT),
        };
        Self { kind, line: Some(line), column: Some(column), excerpt: Some(Box::new(excerpt)) }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { kind, line: None, column: None, excerpt: None }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ErrorKind::NotFound.into(),
            _ => ErrorKind::Unreadable(describe_io(&error)).into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(out, "{line}:{column}: {}", self.kind),
            (Some(line), None) => write!(out, "{line}: {}", self.kind),
            (None, _) => self.kind.fmt(out),
        }
    }
}
