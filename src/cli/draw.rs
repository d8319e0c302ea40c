//! `scacco draw`: a picture of any diagram, with no verdict.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use scacco::parse::{Format, Sketch};
use scacco::report::Figure;
use scacco::{Color, Square, xiangqi};

use super::console::Console;
use super::exit::Exit;
use super::input::{FormatName, LettersName, Origin, Reading, ViewName};
use super::usage::{ensure_no_clash, misuse};
use super::{diagnostic, hint, save};

pub const USAGE: &str = "scacco draw [OPZIONI] FILE
     scacco draw [OPZIONI] --fen TESTO";

#[derive(Args)]
#[command(next_help_heading = "Opzioni")]
pub struct DrawArgs {
    /// La scacchiera; «-» è lo standard input
    #[arg(help_heading = "Argomenti", value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: Option<OsString>,

    /// Disegna questa posizione FEN invece di un file
    #[arg(long, value_name = "TESTO", conflicts_with_all = ["file", "format"])]
    fen: Option<String>,

    /// Il formato del file: strict (predefinito), loose, fen
    #[arg(long, value_name = "FORMATO", hide_possible_values = true)]
    format: Option<FormatName>,

    /// Le lettere dei pezzi: en (K Q R B N P; predefinito), it (R D T A C P)
    #[arg(long, value_name = "LINGUA", hide_possible_values = true)]
    letters: Option<LettersName>,

    /// Scambia i colori dei pezzi
    #[arg(long)]
    swap_colors: bool,

    /// Segna le caselle minacciate dal pezzo che sta in questa casella
    #[arg(long, value_name = "CASELLA")]
    threats: Option<Square>,

    /// Chi sta in basso nel disegno: white (predefinito), black
    #[arg(long, value_name = "COLORE", hide_possible_values = true)]
    view: Option<ViewName>,

    /// Salva il disegno come immagine SVG, invece di mostrarlo
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[inline(never)]
pub fn run(args: &DrawArgs, console: &Console) -> Result<Exit> {
    ensure_no_clash(&[(console.json, "--json", "draw")])?;
    args.svg.iter().try_for_each(|path| save::SVG.ensure_replaceable(path))?;
    let (input, format) = match (&args.fen, &args.file) {
        (Some(fen), _) => (Origin::Argument(fen), Format::Fen),
        (None, Some(file)) => (Origin::named(file), args.format.unwrap_or_default().into()),
        (None, None) => bail!(misuse(format!("manca la scacchiera da disegnare\nUso: {USAGE}"))),
    };
    let letters = args.letters.unwrap_or_default().into();
    let reading = Reading { letters, swaps_colors: args.swap_colors, ..Reading::single(format) };

    let mut text = Vec::new();
    let figure = match input.read::<Sketch>(&reading.reader(), &mut text) {
        Ok(found) => Figure::of_sketch(
            &found.board,
            args.view.map_or(Color::White, Color::from),
            args.threats,
        ),
        Err(error) => match reading.reader::<xiangqi::Board>().read(&text) {
            Ok(_) if args.threats.is_some() || args.view.is_some() => {
                bail!(
                    "--threats e --view valgono solo per gli scacchi; per lo xiangqi c'è «scacco xiangqi moves --explain»"
                )
            }
            Ok(found) => Ok(Figure::of_xiangqi(&found.board)),
            Err(_) => Err(error),
        },
    };
    match (figure, &args.svg) {
        (Err(error), _) => {
            let hint = hint::for_sketch(input, reading, &error, &text);
            return diagnostic::refuse(input, &error, hint, console);
        }
        (Ok(figure), Some(path)) => save::SVG.save(path, &figure.to_svg(), console)?,
        (Ok(figure), None) => {
            let captions: String =
                figure.captions().iter().map(|line| format!("\n{line}\n")).collect();
            console.print(fit_to_save(figure.to_text(letters, console.colored())) + &captions)?;
        }
    }
    Ok(Exit::Answered)
}

/// The `>` of Windows PowerShell spoils all but ASCII, and a saved picture must read back.
fn fit_to_save(picture: String) -> String {
    if cfg!(not(windows)) || io::stdout().is_terminal() {
        return picture;
    }
    picture.replace('│', "|").replace('─', "-").replace(['┌', '┐', '└', '┘'], "+")
}
