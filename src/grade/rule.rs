//! The parts of the exercise that are marked.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::Role;

/// One thing that the exercise asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// What this piece threatens.
    Piece(Role),
    /// Telling both verdicts; any wrong answer that no piece's rule explains.
    Output,
    /// Saying so when the file does not exist.
    MissingFile,
    /// Saying so when the file is malformed.
    BadFormat,
}

impl Rule {
    /// Every rule, in the order of reports.
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Output, Self::MissingFile, Self::BadFormat];
        Role::ALL.map(Self::Piece).into_iter().chain(others)
    }

    /// The name by which scripts know it.
    pub fn key(self) -> &'static str {
        self.facts().0
    }

    /// Its Italian name.
    pub fn title(self) -> &'static str {
        self.facts().1
    }

    /// Its default share of the mark, in hundredths.
    pub fn weight(self) -> u32 {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::Piece(Role::King) => ("king", "re", 8),
            Self::Piece(Role::Queen) => ("queen", "regina", 14),
            Self::Piece(Role::Rook) => ("rook", "torre", 14),
            Self::Piece(Role::Bishop) => ("bishop", "alfiere", 14),
            Self::Piece(Role::Knight) => ("knight", "cavallo", 14),
            Self::Piece(Role::Pawn) => ("pawn", "pedone", 14),
            Self::Output => ("output", "risposta", 10),
            Self::MissingFile => ("missing-file", "file mancante", 4),
            Self::BadFormat => ("bad-format", "formato errato", 8),
        }
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        Self::all()
            .find(|rule| rule.key() == key)
            .ok_or_else(|| de::Error::unknown_variant(&key, &[]))
    }
}
