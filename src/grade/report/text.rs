//! The report that a student reads.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Report;
use crate::board::{Board, Color};
use crate::check::Position;
use crate::grade::{Diagnosis, Fault, Input, Marks, Outcome, Reason, Remark, Rule};
use crate::italian::capitalised;
use crate::italian::decimal;
use crate::italian::listed;
use crate::parse::Letters;
use crate::report::{illustrate, sentence};
use crate::text::escape;

/// Sentences are broken to fit the narrowest usual terminal, which would break them inside a word.
const WIDTH: usize = 79;

impl Report {
    /// All of it, in Italian.
    pub fn to_text(&self, colored: bool) -> String {
        let bold = if colored { Style::new().bold() } else { Style::new() };
        let heading = wrapped(&format!("{}: {}", escape(&self.student), self.headline()));
        let mut text = format!("{bold}{heading}{bold:#}\n\n");
        if let Some(correction) = self.correction.as_ref().filter(|one| !one.comment.is_empty()) {
            let lines: Vec<_> = correction.comment.lines().map(escape).collect();
            text += &(wrapped(&format!("Commento del docente: {}", lines.join("\n"))) + "\n\n");
        }
        if let Outcome::Review { reason: Reason::NotHandedIn, .. } = self.outcome {
            text += "Non risulta nessuna consegna.";
        } else if self.hand_score().is_some() {
            let automatic = match (&self.outcome, self.computed_score()) {
                (Outcome::Review { reason, .. }, _) => format!("non è bastata: {reason}"),
                (_, None) => "si è fermata alla compilazione".to_owned(),
                (_, Some(_)) => {
                    "ha dato questi risultati, che il voto del docente sostituisce".to_owned()
                }
            };
            text += &(wrapped(&format!("La prova automatica {automatic}.")) + "\n\n");
        }
        match &self.outcome {
            Outcome::Graded(marks) => {
                text += &self.table(marks, colored);
                for cause in &marks.causes {
                    let _ = write!(
                        text,
                        "{bold}{}{bold:#}\n{}",
                        cause.heading(),
                        cause.faults[0].account(colored)
                    );
                }
                for remark in &marks.remarks {
                    text += &(wrapped(&format!("Nota: {remark}.")) + "\n\n");
                    if let Remark::OnlyOnRandomBoard(fault) = remark {
                        let _ = write!(
                            text,
                            "{}Si può riprodurre con --seed {}.\n\n",
                            fault.account(colored),
                            self.seed
                        );
                    }
                }
            }
            Outcome::BuildFailed(output) | Outcome::Review { output, .. } => {
                text += &indented(output)
            }
        }
        text.trim_end().to_owned() + "\n"
    }

    fn table(&self, marks: &Marks, colored: bool) -> String {
        let mut table = String::new();
        for rule in self.rubric.rules() {
            let credit = self.rubric.credit(marks, rule);
            let (word, color) = match credit {
                1.0 => ("prova superata", AnsiColor::Green),
                _ if marks.faults.iter().any(|fault| fault.rule == rule) => {
                    ("DA CORREGGERE", AnsiColor::Red)
                }
                _ => ("non dimostrato", AnsiColor::Yellow),
            };
            let style = if colored { color.on_default() } else { Style::new() };
            let worth = self.rubric.max_score * self.rubric.share(rule);
            let (earned, worth) = (decimal(worth * credit), decimal(worth));
            let _ = writeln!(
                table,
                "  {:15} {style}{word:15}{style:#}{earned:>5} su {worth}",
                rule.title()
            );
        }
        table + "\n"
    }
}

impl Diagnosis {
    /// `Regina, torre e alfiere`
    pub(in crate::grade) fn heading(&self) -> String {
        capitalised(&listed(
            &self.rules().map(|rule| Rule::title(rule).to_owned()).collect::<Vec<_>>(),
        ))
    }
}

impl Fault {
    pub(in crate::grade) fn expected(&self) -> String {
        match &self.input {
            Input::Board(board) => {
                Color::ALL.map(|color| sentence::<Board>(color, board.in_check(color))).join("\n")
            }
            _ => "un messaggio di errore, e nessun verdetto".to_owned(),
        }
    }

    pub(in crate::grade) fn actual(&self) -> &str {
        if self.output.is_empty() { "(niente)" } else { &self.output }
    }

    /// The message, and all that backs it.
    pub(in crate::grade) fn account(&self, colored: bool) -> String {
        format!("{}\n\n{}", wrapped(&self.message), self.evidence(colored))
    }

    pub(in crate::grade) fn evidence(&self, colored: bool) -> String {
        let mut text = String::new();
        if let Some(source) = &self.source {
            let _ = write!(text, "  In {source}:\n{}", indented(&source.text));
        }
        // The rows have no indent, so that they can be pasted as they are.
        let _ = match &self.input {
            Input::Board(board) => {
                let picture = indented(&illustrate(board).to_text(Letters::English, colored));
                writeln!(
                    text,
                    "{picture}  Il file, da copiare (righe e colonne si contano da 0):\n{}",
                    board.diagram()
                )
            }
            Input::Malformed(rows) if !rows.is_empty() => {
                writeln!(text, "  Il file, da copiare:\n{rows}")
            }
            _ => Ok(()),
        };
        let _ = write!(
            text,
            "  Atteso:\n{}  Ottenuto:\n{}",
            indented(&self.expected()),
            indented(self.actual())
        );
        text
    }
}

fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn indented(text: &str) -> String {
    textwrap::indent(text.trim_end_matches('\n'), "    ") + "\n\n"
}
