//! `scacco xiangqi moves`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use scacco::board::Square;
use scacco::parse::{Error, ErrorKind};
use scacco::parse::{Format, Letters};
use scacco::report::MovesReport;
use scacco::report::json::Records;
use scacco::xiangqi::{Board, PlayableBoard, Point};

use super::FormatName;
use crate::cli::console::Console;
use crate::cli::diagnostic::{self, Diagnostics};
use crate::cli::input::{Input, Reading};
use crate::cli::usage::{ensure_no_clash, misuse};
use crate::cli::{exit::Exit, hint, save};

pub const USAGE: &str = "scacco xiangqi moves [OPZIONI] FILE PUNTO
     scacco xiangqi moves [OPZIONI] --fen TESTO PUNTO";

#[derive(Args, Default)]
#[command(next_help_heading = "Opzioni")]
pub struct MovesArgs {
    /// La scacchiera; «-» è lo standard input
    #[arg(help_heading = "Argomenti", value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: Option<OsString>,

    /// Colonna e riga, da 0 in alto a sinistra (4,5), oppure in ICCS (da a0 a i9)
    #[arg(help_heading = "Argomenti", value_name = "PUNTO", allow_hyphen_values = true)]
    point: Option<OsString>,

    /// Usa questa posizione FEN invece di un file
    #[arg(long, value_name = "TESTO")]
    fen: Option<String>,

    /// Il formato del file: strict (dieci righe di nove caratteri; predefinito), fen
    #[arg(long, value_name = "FORMATO", hide_possible_values = true)]
    format: Option<FormatName>,

    /// Scarta le mosse che lasciano sotto scacco il proprio generale
    #[arg(long)]
    legal: bool,

    /// Disegna la scacchiera, con * sulle mosse e X sulle catture
    #[arg(long)]
    explain: bool,

    /// Salva lo stesso disegno come immagine SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl MovesArgs {
    pub fn plain(file: OsString, point: OsString) -> Self {
        Self { file: Some(file), point: Some(point), ..Self::default() }
    }
}

#[inline(never)]
pub fn run(args: &MovesArgs, console: &Console) -> Result<Exit> {
    let format = args.format.map(Format::from);
    let picture_to_stdout = args.svg.as_deref().is_some_and(save::is_standard_stream);
    ensure_no_clash(&[
        (console.json && args.explain, "--json", "--explain"),
        (picture_to_stdout && console.json, "--svg -", "--json"),
        (picture_to_stdout && args.explain, "--svg -", "--explain"),
        (args.fen.is_some() && format == Some(Format::Strict), "--fen", "--format"),
    ])?;
    let (input, format, point) = match (&args.fen, &args.file, &args.point) {
        (None, Some(file), Some(point)) => (Input::named(file), format.unwrap_or_default(), point),
        (Some(fen), Some(point), None) => (Input::Argument(fen), Format::Fen, point),
        _ => bail!(misuse(format!("servono una scacchiera e un punto\nUso: {USAGE}"))),
    };
    let reading = Reading { format, letters: Letters::English, batch: false };

    let mut text = Vec::new();
    let (board, from, moves) =
        match find(input, reading, &point.to_string_lossy(), args.legal, &mut text) {
            Ok(found) => found,
            Err(error) => {
                let message = diagnostic::message(
                    &error,
                    hint::for_moves(input, reading, &error, &text).as_deref(),
                );
                console.warn(Diagnostics::new(console).render(&input.label(), &error, &message));
                if console.json {
                    let mut record = Vec::new();
                    Records::new(input.json_name()).write_error(&mut record, &error, &message);
                    console.print(record)?;
                }
                return Ok(Exit::Failed);
            }
        };
    let report = MovesReport { board: &board, from, moves: &moves };
    match () {
        () if picture_to_stdout => {}
        () if console.json => console.print(report.to_json())?,
        () if args.explain => console.print(report.explain(console.colored()))?,
        () => console.print(report.to_list())?,
    }
    args.svg
        .iter()
        .try_for_each(|path| save::SVG.save(path, &report.figure().to_svg(), console))?;
    Ok(Exit::Answered)
}

fn find(
    input: Input,
    reading: Reading,
    point: &str,
    legal: bool,
    text: &mut Vec<u8>,
) -> Result<(Board, Square, Vec<Square>), Error> {
    let board = input.read::<Board>(&reading.reader(), text)?.board;
    let position = legal.then(|| reading.reader::<PlayableBoard>().read(text)).transpose()?;
    let point: Point = point.parse()?;
    board
        .piece_at(point.0)
        .ok_or_else(|| ErrorKind::NoPiece(scacco::parse::Variant::Xiangqi, point.0))?;
    let moves =
        position.map_or_else(|| board.moves(point.0), |found| found.board.legal_moves(point.0));
    Ok((board, point.0, moves))
}
