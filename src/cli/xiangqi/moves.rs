//! `scacco xiangqi moves`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use scacco::board::{Color, Square};
use scacco::parse::{Error, ErrorKind};
use scacco::parse::{Format, Variant};
use scacco::report::MovesReport;

use scacco::text::escape;
use scacco::xiangqi::{Board, PlayableBoard, Point, SHAPE};

use crate::cli::console::Console;
use crate::cli::diagnostic;
use crate::cli::input::{FormatName, Origin, Reading, ViewName};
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

    /// Il formato del file: strict (dieci righe di nove caratteri; predefinito), loose, fen
    #[arg(long, value_name = "FORMATO", hide_possible_values = true)]
    format: Option<FormatName>,

    /// Chi sta in basso: red (predefinito), black; i punti si contano sulla scacchiera com'è scritta
    #[arg(long, value_name = "COLORE", hide_possible_values = true)]
    view: Option<ViewName>,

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
        (
            args.fen.is_some() && format.is_some_and(|format| format != Format::Fen),
            "--fen",
            "--format",
        ),
    ])?;
    args.svg.iter().try_for_each(|path| save::SVG.ensure_replaceable(path))?;
    let (input, format, point) = match (&args.fen, &args.file, &args.point) {
        (None, Some(file), Some(point)) => (Origin::named(file), format.unwrap_or_default(), point),
        (Some(fen), Some(point), None) => (Origin::Argument(fen), Format::Fen, point),
        _ => bail!(misuse(format!("servono una scacchiera e un punto\nUso: {USAGE}"))),
    };
    let reading = Reading { view: args.view.map(Color::from), ..Reading::single(format) };

    let (point, mut text) = (point.to_string_lossy(), Vec::new());
    let (board, from, moves) = match find(input, reading, &point, args.legal, &mut text) {
        Ok(found) => found,
        Err(error) => {
            let hint = hint::for_moves(input, reading, &error, &text);
            return diagnostic::refuse(input, &error, hint, console);
        }
    };
    let report = MovesReport { board: &board, from, moves: &moves };
    // Whoever counts the ranks from 1 has named the wrong point, and should see that.
    if !point.contains(',') {
        console.warn(format!("scacco: {} è {}\n", escape(point.trim()), report.mover()));
    }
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

/// The board, the piece's point and its moves, all as the board is written.
fn find(
    input: Origin,
    reading: Reading,
    point: &str,
    legal: bool,
    text: &mut Vec<u8>,
) -> Result<(Board, Square, Vec<Square>), Error> {
    let upright = input.read::<Board>(&reading.reader(), text)?.board;
    let Point(written) = point.parse()?;
    let is_turned = reading.view == Some(Color::Black);
    let turn = |point| if is_turned { SHAPE.opposite(point) } else { point };
    let from = turn(written);
    let piece = upright.piece_at(from).ok_or(ErrorKind::NoPiece(Variant::Xiangqi, written))?;

    // Reading it as a game checks the generals' palaces, and so refuses a board that is upside down.
    let is_doubtful =
        reading.view.is_none() && piece.role.knows_its_side() && upright.is_upside_down();
    let mut moves = if legal || is_doubtful {
        reading.reader::<PlayableBoard>().read(text)?.board.legal_moves(from)
    } else {
        upright.moves(from)
    };
    moves.iter_mut().for_each(|to| *to = turn(*to));
    moves.sort_by_key(|&to| Point(to).coordinates());
    Ok((if is_turned { upright.turned() } else { upright }, written, moves))
}
