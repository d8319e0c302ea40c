//! The check detector's options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use crate::cli::input::{FormatName, LettersName};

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

    /// Non scrive nulla: esce con 0 se quel re (white, black, any) è sotto scacco in qualche
    /// scacchiera, altrimenti con 1
    #[arg(long, help_heading = ANSWER, value_name = "RE", hide_possible_values = true)]
    #[arg(conflicts_with_all = ["explain", "svg", "summary"])]
    pub in_check: Option<Side>,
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

    /// Mette il nome del file davanti a ogni verdetto, anche se il file è uno solo
    #[arg(short = 'H', long, help_heading = ANSWER, overrides_with = "no_filename")]
    pub with_filename: bool,

    /// Non mette nulla davanti ai verdetti
    #[arg(long, help_heading = ANSWER)]
    pub no_filename: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Side {
    White,
    Black,
    Any,
}
