//! What the options, taken together, ask for.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use scacco::board::ByColor;

use super::args::{CommonArgs, Form, Selection};
use crate::cli::console::Console;
use crate::cli::input::Reading;
use crate::cli::save::{self, is_standard_stream};
use crate::cli::usage::{ensure_no_clash, misuse};

#[derive(Clone, Copy)]
pub struct Task {
    pub reading: Reading,
    pub output: Output,
    /// What `--in-check` asks about.
    pub selection: Option<Selection>,
    pub asks_mate: bool,
    /// Whether a verdict starts with its board's place.
    pub prefixed: bool,
    pub draws: bool,
    pub colored: bool,
}

/// What goes to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Verdicts,
    Json,
    Explanations,
    /// The place of each selected board, and the byte that ends it.
    Places(u8),
    /// Each selected board. A terminal must not obey the control characters of a record.
    Boards {
        form: Form,
        on_terminal: bool,
    },
    Summary,
    Nothing,
}

impl Task {
    pub fn new(
        args: &CommonArgs,
        reading: Reading,
        selection: Option<Selection>,
        console: &Console,
    ) -> Result<Self> {
        if args.files.is_empty() && args.fen.is_none() {
            let pipe = if io::stdin().is_terminal() {
                ""
            } else {
                "; per leggere dallo standard input indica «-»"
            };
            bail!(misuse(format!(
                "manca il file da esaminare{pipe}\nUso: scacco [OPZIONI] FILE..."
            )));
        }
        let picture_to_stdout = args.svg.as_deref().is_some_and(is_standard_stream);
        ensure_no_clash(&[
            (console.json && args.explain, "--json", "--explain"),
            (console.json && selection.is_some(), "--json", "--in-check"),
            (console.json && args.print.is_some(), "--json", "--print"),
            (
                args.mate && args.print.is_some() && selection.is_none(),
                "--mate",
                "«--print» senza «--in-check»",
            ),
            (picture_to_stdout && console.json, "--svg -", "--json"),
            (picture_to_stdout && args.explain, "--svg -", "--explain"),
            (args.svg.is_some() && args.files.len() > 1, "--svg", "più file"),
            (args.list && args.no_filename, "--list", "--no-filename"),
        ])?;
        args.svg.iter().try_for_each(|path| save::SVG.ensure_replaceable(path))?;

        let output = match args.print {
            Some(form) => Output::Boards { form, on_terminal: io::stdout().is_terminal() },
            None if args.list => Output::Places(if args.null { b'\0' } else { b'\n' }),
            None if selection.is_some() || picture_to_stdout => Output::Nothing,
            None if args.summary => Output::Summary,
            None if args.explain => Output::Explanations,
            None if console.json => Output::Json,
            None => Output::Verdicts,
        };
        let many = reading.batch || args.files.len() > 1;
        Ok(Self {
            reading,
            output,
            selection,
            asks_mate: args.mate,
            prefixed: (many || args.with_filename) && !args.no_filename,
            draws: args.svg.is_some(),
            colored: console.colored(),
        })
    }
}

impl Selection {
    #[inline]
    pub fn takes(self, ByColor { white, black }: ByColor<bool>) -> bool {
        match self {
            Self::White => white,
            Self::Black => black,
            Self::Any => white || black,
            Self::None => !white && !black,
            Self::Both => white && black,
        }
    }
}
