//! The check detector's options.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use scacco::parse::Format;

use crate::cli::input::{FormatName, LettersName, Reading, ViewName};
use crate::cli::usage::ensure_no_clash;

pub const READING: &str = "Lettura";
pub const ANSWER: &str = "Risposta";

#[derive(Args, Default)]
pub struct ChessArgs {
    #[command(flatten)]
    pub common: CommonArgs,

    /// Il formato: strict (quello dell'esercizio; predefinito), loose (anche con spazi, bordi,
    /// coordinate e figurine), fen (una posizione FEN o EPD per riga)
    #[arg(long, help_heading = READING, value_name = "FORMATO", hide_possible_values = true)]
    pub format: Option<FormatName>,

    /// Le lettere dei pezzi: en (K Q R B N P; predefinito), it (R D T A C P)
    #[arg(long, help_heading = READING, value_name = "LINGUA", hide_possible_values = true)]
    pub letters: Option<LettersName>,

    /// Chi sta in basso nelle scacchiere senza coordinate: white, black
    #[arg(long, help_heading = READING, value_name = "COLORE", hide_possible_values = true)]
    pub view: Option<ViewName>,

    /// Scambia i colori dei pezzi, come serve per le figurine stampate su fondo scuro
    #[arg(long, help_heading = READING)]
    pub swap_colors: bool,

    /// Non scrive nulla: esce con 0 se in qualche scacchiera è sotto scacco quel re (white, black),
    /// almeno uno (any), nessuno (none) o entrambi (both), altrimenti con 1
    #[arg(long, help_heading = ANSWER, value_name = "RE", hide_possible_values = true)]
    #[arg(conflicts_with_all = ["explain", "svg", "summary"])]
    pub in_check: Option<Selection>,
}

#[derive(Args, Default)]
pub struct CommonArgs {
    /// I file da esaminare; «-» è lo standard input
    #[arg(help_heading = "Argomenti", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// Ogni file contiene più scacchiere, separate da righe vuote
    #[arg(long, help_heading = READING)]
    pub batch: bool,

    /// Esamina questa posizione FEN invece di un file
    #[arg(long, help_heading = READING, value_name = "TESTO")]
    #[arg(conflicts_with_all = ["files", "batch", "with_filename"])]
    pub fen: Option<String>,

    /// Dice anche se è scacco matto; con --in-check contano solo i re sotto scacco matto
    #[arg(long, help_heading = ANSWER)]
    pub mate: bool,

    /// Disegna la scacchiera e spiega ogni scacco
    #[arg(long, help_heading = ANSWER, conflicts_with = "summary")]
    pub explain: bool,

    /// Salva lo stesso disegno come immagine SVG (una sola scacchiera)
    #[arg(long, help_heading = ANSWER, value_name = "FILE", conflicts_with = "summary")]
    pub svg: Option<PathBuf>,

    /// Scrive solo i totali
    #[arg(long, help_heading = ANSWER)]
    pub summary: bool,

    /// Con --in-check, elenca le scacchiere in cui c'è quello scacco
    #[arg(short, long, help_heading = ANSWER, requires = "in_check")]
    pub list: bool,

    /// Con -l, chiude ogni nome con un byte NUL e lo lascia com'è, per xargs -0
    #[arg(short = '0', long, help_heading = ANSWER, requires = "list")]
    pub null: bool,

    /// Scrive le scacchiere invece dei verdetti: record (com'erano scritte), fen, strict; con
    /// --in-check, solo quelle scelte
    #[arg(long, help_heading = ANSWER, value_name = "FORMA", hide_possible_values = true)]
    #[arg(conflicts_with_all = ["explain", "svg", "summary", "list", "with_filename"])]
    pub print: Option<Form>,

    /// Mette il nome del file davanti a ogni verdetto, anche se il file è uno solo
    #[arg(short = 'H', long, help_heading = ANSWER, overrides_with = "no_filename")]
    pub with_filename: bool,

    /// Non mette nulla davanti ai verdetti
    #[arg(long, help_heading = ANSWER)]
    pub no_filename: bool,
}

impl CommonArgs {
    pub fn reading(&self, format: Option<FormatName>) -> Result<Reading> {
        let format = format.map(Format::from);
        if self.fen.is_some() {
            ensure_no_clash(&[(
                format.is_some_and(|format| format != Format::Fen),
                "--fen",
                "--format",
            )])?;
            return Ok(Reading::single(Format::Fen));
        }
        let format = format.unwrap_or_default();
        Ok(Reading { batch: self.batch || format == Format::Fen, ..Reading::single(format) })
    }
}

/// The boards that `--in-check` asks about, by which kings are in check.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Selection {
    #[value(alias = "bianco")]
    White,
    #[value(alias = "nero")]
    Black,
    #[value(aliases = ["uno", "qualsiasi", "qualunque"])]
    Any,
    #[value(alias = "nessuno")]
    None,
    #[value(alias = "entrambi")]
    Both,
}

/// How `--print` writes a board.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Record,
    Fen,
    Strict,
}
