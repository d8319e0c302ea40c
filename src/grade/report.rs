//! One solution's report: for the student and for scripts.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::{Fault, Input, Marks, Outcome, Rule};
use crate::board::{Board, Color};
use crate::check::Position;
use crate::parse::Letters;
use crate::report::{illustrate, sentence};
use crate::text::{capitalised, escape};

/// An outcome, with whose it is and on what terms.
#[derive(Clone, Debug)]
pub struct Report {
    /// The student's name, or the path or command that was graded.
    pub student: String,
    /// Moodle's number for the student in this assignment.
    pub id: Option<String>,
    /// The seed of the boards.
    pub seed: u64,
    /// The top of the scale.
    pub max_score: f64,
    /// How it went.
    pub outcome: Outcome,
}

impl Report {
    /// The mark, if there is one.
    pub fn score(&self) -> Option<f64> {
        self.outcome.marks().map(|marks| marks.score(self.max_score))
    }

    /// The name, safe to print, and the ID that tells namesakes apart.
    pub fn label(&self) -> String {
        escape(&self.student) + &self.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default()
    }

    /// The mark, or why there is none, in a line.
    pub fn headline(&self) -> String {
        match &self.outcome {
            Outcome::Graded(marks) => {
                format!("{} su {}", decimal(marks.score(self.max_score)), decimal(self.max_score))
            }
            Outcome::BuildFailed(_) => "nessun voto: la compilazione non riesce".to_owned(),
            Outcome::Review { reason, .. } => format!("nessun voto, da rivedere: {reason}"),
        }
    }

    /// All of it, in Italian.
    pub fn to_text(&self, colored: bool) -> String {
        let bold = if colored { Style::new().bold() } else { Style::new() };
        let mut text = format!("{bold}{}: {}{bold:#}\n\n", escape(&self.student), self.headline());
        match &self.outcome {
            Outcome::Graded(marks) => {
                text += &self.table(marks, colored);
                for fault in &marks.faults {
                    let _ = write!(
                        text,
                        "{bold}{}{bold:#}\n\n{}",
                        fault.heading(),
                        fault.evidence(colored)
                    );
                }
            }
            Outcome::BuildFailed(output) | Outcome::Review { output, .. } if !output.is_empty() => {
                text += &indented(output)
            }
            _ => {}
        }
        text + &format!("Per ripetere la prova sulle stesse scacchiere: --seed {}\n", self.seed)
    }

    fn table(&self, marks: &Marks, colored: bool) -> String {
        let mut table = String::new();
        for rule in Rule::all() {
            let (word, color) = match marks.credit(rule) {
                1.0 => ("giusto", AnsiColor::Green),
                _ if marks.faults.iter().any(|fault| fault.rule == rule) => {
                    ("SBAGLIATO", AnsiColor::Red)
                }
                _ => ("non dimostrato", AnsiColor::Yellow),
            };
            let style = if colored { color.on_default() } else { Style::new() };
            let worth = self.max_score * f64::from(rule.weight()) / 100.0;
            let (earned, worth) = (decimal(worth * marks.credit(rule)), decimal(worth));
            let _ = writeln!(
                table,
                "  {:15} {style}{word:15}{style:#}{earned:>5} su {worth}",
                rule.title()
            );
        }
        table + "\n"
    }

    /// As one JSON object.
    pub fn to_json(&self) -> String {
        let fault = |fault: &Fault| {
            let rows = |text: &str| text.lines().map(Value::from).collect::<Value>();
            let (board, file) = match &fault.input {
                Input::Board(board) => (rows(&board.diagram().to_string()), Value::Null),
                Input::Malformed(text) => (Value::Null, rows(text)),
                Input::Missing => (Value::Null, Value::Null),
            };
            json!({"rule": fault.rule.key(), "message": fault.message, "board": board, "file": file, "output": fault.output})
        };
        let (reason, output) = match &self.outcome {
            Outcome::Graded(_) => (None, None),
            Outcome::BuildFailed(output) => (None, Some(output)),
            Outcome::Review { reason, output } => (Some(reason.to_string()), Some(output)),
        };
        let number =
            |value: f64| if value.fract() == 0.0 { json!(value as u64) } else { json!(value) };
        let record = json!({
            "student": self.student,
            "id": self.id,
            "seed": self.seed,
            "status": self.outcome.status(),
            "score": self.score().map(number),
            "max_score": number(self.max_score),
            "faults": self.outcome.faults().iter().map(fault).collect::<Value>(),
            "reason": reason,
            "output": output,
        });
        format!("{record}\n")
    }
}

impl Fault {
    pub(super) fn heading(&self) -> String {
        format!("{} — {}", capitalised(self.rule.title()), self.message)
    }

    pub(super) fn expected(&self) -> String {
        match &self.input {
            Input::Board(board) => {
                Color::ALL.map(|color| sentence::<Board>(color, board.in_check(color))).join("\n")
            }
            _ => "un messaggio di errore, e nessun verdetto".to_owned(),
        }
    }

    pub(super) fn actual(&self) -> &str {
        if self.output.is_empty() { "(niente)" } else { &self.output }
    }

    pub(super) fn evidence(&self, colored: bool) -> String {
        let input = match &self.input {
            Input::Board(board) => indented(&illustrate(board).to_text(Letters::English, colored)),
            Input::Malformed(text) if !text.is_empty() => indented(text),
            _ => String::new(),
        };
        format!(
            "{input}  Atteso:\n{}  Ottenuto:\n{}",
            indented(&self.expected()),
            indented(self.actual())
        )
    }
}

fn indented(text: &str) -> String {
    text.lines().fold(String::new(), |block, line| block + "    " + line + "\n") + "\n"
}

/// A number with up to two decimals, and an Italian comma.
pub(super) fn decimal(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}
