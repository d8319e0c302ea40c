//! What a lecturer should know after a run, besides the marks.

use std::fmt;
use std::path::PathBuf;

use super::corrections::FILE as CORRECTIONS;
use crate::italian::decimal;
use crate::text::{escape, escape_path};

/// Something for the lecturer's eyes only. It prints in Italian.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Notice {
    /// A file that was edited, or not written by this folder, had to make way.
    Moved { from: PathBuf, to: PathBuf },
    /// Results belong in this folder, but it holds the submissions.
    LeftAlone(PathBuf),
    /// The marks are on one scale, and were converted to the worksheet's.
    Converted { from: f64, to: f64 },
    /// This row of the worksheet has no submission.
    NoSubmission(String),
    /// This submission has no row in the worksheet.
    NotInWorksheet(String),
    /// The worksheet has a grade that this folder did not give. It stays, although the feedback
    /// has another mark and its scale, or none.
    GradeKept { who: String, grade: String, feedback: Option<(f64, f64)> },
    /// The same, but a correction replaces it.
    GradeCorrected { who: String, grade: String },
    /// The worksheet has a grade that this folder gave, and there is no mark to replace it now.
    GradeOutdated { who: String, grade: String },
    /// Moodle will not accept a change to this row's grade.
    GradeLocked(String),
    /// This submission is still a draft in Moodle.
    Draft(String),
    /// This student has a correction, and has handed in since.
    CorrectedThenResubmitted(String),
}

/// How one student's result differs from the last run's. It prints in Italian.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The student's name and ID.
    pub who: String,
    /// The mark before. The outer `None` is for a new student.
    pub before: Option<Option<f64>>,
    /// The mark now.
    pub now: Option<f64>,
    /// Whether the files are other ones.
    pub is_resubmitted: bool,
}

impl Notice {
    /// The name and ID of the student whom it is about, if it is about one.
    pub fn who(&self) -> Option<&str> {
        match self {
            Self::Moved { .. } | Self::LeftAlone(_) | Self::Converted { .. } => None,
            Self::GradeKept { who, .. }
            | Self::GradeCorrected { who, .. }
            | Self::GradeOutdated { who, .. } => Some(who),
            Self::NoSubmission(who)
            | Self::NotInWorksheet(who)
            | Self::GradeLocked(who)
            | Self::Draft(who)
            | Self::CorrectedThenResubmitted(who) => Some(who),
        }
    }

    /// What it says, without the student's name.
    pub(super) fn predicate(&self) -> String {
        match self {
            Self::Moved { from, to } => format!(
                "{} era stato modificato, o non risulta scritto da scacco: ora è {}",
                escape_path(from),
                escape_path(to)
            ),
            Self::LeftAlone(path) => format!(
                "{} contiene le consegne, quindi lì non è stato scritto nessun risultato",
                escape_path(path)
            ),
            Self::Converted { from, to } => format!(
                "i voti sono su {}, ma il foglio di Moodle è su {}: lì sono convertiti in proporzione",
                decimal(*from),
                decimal(*to)
            ),
            Self::NoSubmission(_) => "è nel foglio, ma non tra le consegne".to_owned(),
            Self::NotInWorksheet(_) => "è tra le consegne, ma non nel foglio".to_owned(),
            Self::GradeKept { grade, feedback, .. } => format!(
                "ha già nel foglio il voto {}, che non è stato assegnato da scacco e resta com'è, ma il suo file di feedback dice «{}»: una riga in {CORRECTIONS} li mette d'accordo",
                escape(grade),
                feedback.map_or("nessun voto".to_owned(), |(mark, max)| format!(
                    "{} su {}",
                    decimal(mark),
                    decimal(max)
                ))
            ),
            Self::GradeOutdated { grade, .. } => format!(
                "ora non ha un voto, e nel foglio resta il voto {}, assegnato da scacco in precedenza: va tolto su Moodle, oppure confermato o cambiato con una riga in {CORRECTIONS}",
                escape(grade)
            ),
            Self::GradeCorrected { grade, .. } => {
                format!("aveva nel foglio il voto {}, che la correzione sostituisce", escape(grade))
            }
            Self::GradeLocked(_) => {
                "ha la valutazione bloccata, e Moodle non accetterà il nuovo voto".to_owned()
            }
            Self::Draft(_) => "ha lasciato la consegna in bozza".to_owned(),
            Self::CorrectedThenResubmitted(_) => {
                "ha consegnato dopo la correzione a mano, che continua a valere".to_owned()
            }
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.who().map_or(Ok(()), |who| write!(out, "{who} "))?;
        out.write_str(&self.predicate())
    }
}

impl Change {
    /// What it says, without the student's name.
    pub(super) fn predicate(&self) -> String {
        let mark = |score: Option<f64>| score.map_or("nessun voto".to_owned(), decimal);
        let marks = match self.before {
            None => return format!("prima consegna, {}", mark(self.now)),
            Some(before) if before == self.now => format!("ancora {}", mark(self.now)),
            Some(before) => format!("da {} a {}", mark(before), mark(self.now)),
        };
        if self.is_resubmitted { format!("nuova consegna, {marks}") } else { marks }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.who, self.predicate())
    }
}
