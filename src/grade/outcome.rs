//! What grading one solution comes to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Reason, Rule, SourceLine};
use crate::board::Board;

/// The result for one solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It ran, and has a mark.
    Graded(Marks),
    /// It does not compile. This is the compiler's message.
    BuildFailed(String),
    /// A person must look, because the trouble may not be the student's.
    Review {
        /// Why.
        reason: Reason,
        /// What a compiler or the solution printed, if that shows the trouble.
        output: String,
    },
}

/// What a solution got wrong. A [`Rubric`](super::Rubric) turns it into a mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// One for each rule that any cause touches, in the rules' order.
    pub faults: Vec<Fault>,
    /// Each mistake in the program, once.
    pub causes: Vec<Diagnosis>,
    /// The rules that were not seen to work, and so earn nothing.
    pub unproven: Vec<Rule>,
    /// What is worth knowing, but costs nothing.
    pub remarks: Vec<Remark>,
}

/// One mistake in a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// What it is, in Italian words that are the same for everybody who made it.
    pub summary: String,
    /// One for each rule that it touches, and never none. The first is the best example.
    pub faults: Vec<Fault>,
}

/// How a mistake shows in one rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// Which rule.
    pub rule: Rule,
    /// A key that the faults of one cause share.
    pub cause: String,
    /// What is wrong, in Italian, as narrowly as the evidence allows.
    pub message: String,
    /// The smallest input found that shows it.
    pub input: Input,
    /// What the solution printed for that input.
    pub output: String,
    /// The line at fault, where a sanitizer, a traceback or a compiler names one.
    pub source: Option<SourceLine>,
}

/// What a solution is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// A well-formed file.
    Board(#[serde(with = "as_rows")] Board),
    /// A file with this text, which is not a board.
    Malformed(String),
    /// The name of a file that does not exist.
    Missing,
}

/// Something about a graded solution that does not change its mark. It prints in Italian.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remark {
    /// Of several programs, the one that starts in this source was graded.
    Chosen(String),
    /// Only one of the seed's random boards shows this fault.
    OnlyOnRandomBoard(Box<Fault>),
    /// The same file got different answers.
    Unsteady,
    /// Most boards got no verdict.
    MostlyUnanswered,
    /// It hit the limits so often that not every board was tried.
    GivenUp,
    /// The compiler has no sanitizer.
    NoSanitizer,
    /// The compiler has no AddressSanitizer, but checks the indices of arrays of a fixed size.
    OnlyIndices,
    /// The compiler cannot choose what unset variables hold.
    NoUnsetCheck,
}

impl Outcome {
    /// Whether this machine failed, so that nothing is known about the solution.
    pub(super) fn is_troubled(&self) -> bool {
        matches!(self, Self::Review { reason: Reason::Machine(_), .. })
    }

    pub(super) fn review(reason: Reason) -> Self {
        Self::Review { reason, output: String::new() }
    }

    /// With no marks to go with, they follow the program's output.
    pub(super) fn add_remarks(&mut self, remarks: Vec<Remark>) {
        match self {
            Self::Graded(marks) => marks.remarks.extend(remarks),
            Self::BuildFailed(output) | Self::Review { output, .. } => {
                output.extend(remarks.iter().map(|remark| format!("\n[{remark}]")));
            }
        }
    }

    /// The name by which scripts know its kind.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Graded(_) => "graded",
            Self::BuildFailed(_) => "build-failed",
            Self::Review { .. } => "review",
        }
    }

    /// The marks, if there are any.
    pub fn marks(&self) -> Option<&Marks> {
        if let Self::Graded(marks) = self { Some(marks) } else { None }
    }

    /// The faults found; none if it was not graded.
    pub fn faults(&self) -> &[Fault] {
        self.marks().map_or(&[], |marks| &marks.faults)
    }

    /// The causes found; none if it was not graded.
    pub fn causes(&self) -> &[Diagnosis] {
        self.marks().map_or(&[], |marks| &marks.causes)
    }

    /// The remarks made; none if it was not graded.
    pub fn remarks(&self) -> &[Remark] {
        self.marks().map_or(&[], |marks| &marks.remarks)
    }
}

impl Marks {
    pub(super) fn new(causes: Vec<Diagnosis>, unproven: Vec<Rule>, remarks: Vec<Remark>) -> Self {
        // Where causes share a rule, the narrowest speaks for it: the others have more rules to show in.
        let of_rule = |rule| {
            let touching = causes.iter().filter_map(|cause| {
                Some((cause.faults.len(), cause.faults.iter().find(|fault| fault.rule == rule)?))
            });
            touching.min_by_key(|&(breadth, _)| breadth).map(|(_, fault)| fault.clone())
        };
        Self { faults: Rule::all().filter_map(of_rule).collect(), causes, unproven, remarks }
    }
}

impl Diagnosis {
    /// The rules that it touches, in their order.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        Rule::all().filter(|&rule| self.faults.iter().any(|fault| fault.rule == rule))
    }
}

impl Remark {
    /// The name by which scripts know its kind.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Chosen(_) => "chosen-program",
            Self::OnlyOnRandomBoard(_) => "random-board",
            Self::Unsteady => "unsteady",
            Self::MostlyUnanswered => "mostly-unanswered",
            Self::GivenUp => "given-up",
            Self::NoSanitizer | Self::OnlyIndices => "no-sanitizer",
            Self::NoUnsetCheck => "no-unset-check",
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Chosen(name) => {
                return write!(out, "tra i programmi consegnati è stato valutato «{}»", crate::text::escape(name));
            }
            Self::OnlyOnRandomBoard(_) => "c'è un errore emerso solo su una scacchiera casuale, che non conta per il voto",
            Self::Unsteady => "con lo stesso file il programma non risponde sempre allo stesso modo",
            Self::MostlyUnanswered => "per la maggior parte delle scacchiere manca il verdetto",
            Self::GivenUp => "il programma ha superato i limiti dieci volte, e le prove rimanenti sono state saltate",
            Self::NoSanitizer => "questo compilatore non ha AddressSanitizer: gli accessi fuori dai limiti non sono stati cercati",
            Self::OnlyIndices => "questo compilatore non ha AddressSanitizer: gli accessi fuori dai limiti sono stati cercati solo in parte, e non negli array passati a una funzione, nelle stringhe, nei puntatori e nella memoria dinamica",
            Self::NoUnsetCheck => "questo compilatore è troppo vecchio per cercare le variabili non inizializzate",
        })
    }
}

/// How a board is stored.
pub(super) mod as_rows {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::{Board, Position};

    pub fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&board.diagram())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
