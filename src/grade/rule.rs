use crate::board::Role;

/// One thing that the exercise asks for. A solution earns each rule's weight, or loses it.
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

    /// Its share of the mark, in hundredths.
    pub fn weight(self) -> u32 {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::Piece(Role::King) => ("king", "re", 10),
            Self::Piece(Role::Queen) => ("queen", "donna", 12),
            Self::Piece(Role::Rook) => ("rook", "torre", 12),
            Self::Piece(Role::Bishop) => ("bishop", "alfiere", 12),
            Self::Piece(Role::Knight) => ("knight", "cavallo", 12),
            Self::Piece(Role::Pawn) => ("pawn", "pedone", 12),
            Self::Output => ("output", "risposta", 15),
            Self::MissingFile => ("missing-file", "file mancante", 5),
            Self::BadFormat => ("bad-format", "formato errato", 10),
        }
    }
}
