//! What the options, taken together, ask for.

use anyhow::{Result, bail};
use scacco::board::ByColor;
use scacco::check::Totals;
use scacco::parse::{Format, Letters};

use super::args::{CommonArgs, Side};
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::Reading;
use crate::cli::save::is_standard_stream;
use crate::cli::usage::{ensure_no_clash, misuse};

#[derive(Clone, Copy)]
pub struct Plan {
    pub reading: Reading,
    pub answer: Answer,
    /// The king that `--in-check` asks about.
    pub side: Option<Side>,
    /// Whether a verdict starts with its board's place.
    pub prefixed: bool,
    pub draws: bool,
    pub colored: bool,
}

/// What goes to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Verdicts,
    Records,
    Explanations,
    /// The place of each board on which this king is in check.
    Places(Side),
    Summary,
    Nothing,
}

impl Plan {
    /// How a run with these totals ends.
    pub(super) fn outcome(&self, totals: &Totals) -> Exit {
        match self.side {
            _ if totals.errors > 0 => Exit::Failed,
            Some(side) if !side.is_among(totals) => Exit::AnsweredNo,
            _ => Exit::Answered,
        }
    }

    pub fn new(
        args: &CommonArgs,
        format: Option<Format>,
        letters: Letters,
        side: Option<Side>,
        console: &Console,
    ) -> Result<Self> {
        if args.files.is_empty() && args.fen.is_none() {
            bail!(misuse("manca il file da esaminare\nUso: scacco [OPZIONI] FILE..."));
        }
        let picture_to_stdout = args.svg.as_deref().is_some_and(is_standard_stream);
        ensure_no_clash(&[
            (console.json && args.explain, "--json", "--explain"),
            (console.json && side.is_some(), "--json", "--in-check"),
            (picture_to_stdout && console.json, "--svg -", "--json"),
            (picture_to_stdout && args.explain, "--svg -", "--explain"),
            (args.svg.is_some() && args.files.len() > 1, "--svg", "più file"),
            (args.list && args.no_filename, "--list", "--no-filename"),
            (args.fen.is_some() && format.is_some_and(|f| f != Format::Fen), "--fen", "--format"),
        ])?;

        let reading = match (&args.fen, format.unwrap_or_default()) {
            (Some(_), _) => Reading { format: Format::Fen, letters, batch: false },
            (None, format) => {
                Reading { format, letters, batch: args.batch || format == Format::Fen }
            }
        };
        let answer = match side {
            Some(side) if args.list => Answer::Places(side),
            Some(_) => Answer::Nothing,
            None if picture_to_stdout => Answer::Nothing,
            None if args.summary => Answer::Summary,
            None if args.explain => Answer::Explanations,
            None if console.json => Answer::Records,
            None => Answer::Verdicts,
        };
        let many = reading.batch || args.files.len() > 1;
        let prefixed = (many || args.with_filename) && !args.no_filename;
        Ok(Self {
            reading,
            answer,
            side,
            prefixed,
            draws: args.svg.is_some(),
            colored: console.colored(),
        })
    }
}

impl Side {
    #[inline]
    pub fn is_checked(self, verdict: ByColor<bool>) -> bool {
        match self {
            Self::White => verdict.white,
            Self::Black => verdict.black,
            Self::Any => verdict.white || verdict.black,
        }
    }

    pub fn is_among(self, totals: &Totals) -> bool {
        [(true, false), (false, true), (true, true)]
            .map(|(white, black)| ByColor { white, black })
            .into_iter()
            .any(|verdict| self.is_checked(verdict) && totals.with(verdict) > 0)
    }
}
