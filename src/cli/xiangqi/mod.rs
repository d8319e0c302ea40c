//! `scacco xiangqi`: Chinese chess.

mod moves;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};

use scacco::xiangqi::PlayableBoard;

pub use self::moves::MovesArgs;
use super::check::{self, ANSWER, CommonArgs, READING, Selection, Task};
use super::console::Console;
use super::input::FormatName;
use super::usage::WITH_ARGUMENTS;
use super::{exit::Exit, hint};

const NOTES: &str = "\
Una scacchiera ha dieci righe di nove caratteri: «.» per un punto vuoto, a c e g h r s per
consigliere, cannone, elefante, generale, cavallo, carro e soldato, maiuscole per il Rosso, che sta
in basso.";

#[derive(Args)]
#[command(after_help = NOTES, subcommand_help_heading = "Comandi", subcommand_value_name = "COMANDO")]
#[command(arg_required_else_help = false)]
pub struct XiangqiArgs {
    #[command(subcommand)]
    pub command: XiangqiCommand,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum XiangqiCommand {
    /// Elenca dove può muovere o catturare il pezzo che sta in un punto
    #[command(override_usage = moves::USAGE, help_template = WITH_ARGUMENTS)]
    Moves(MovesArgs),
    /// Dice se il generale rosso e il generale nero sono sotto scacco
    #[command(override_usage = "scacco xiangqi check [OPZIONI] FILE...", help_template = WITH_ARGUMENTS)]
    Check(CheckArgs),
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    common: CommonArgs,

    /// Il formato: strict (dieci righe di nove caratteri; predefinito), loose (anche con spazi,
    /// bordi e le lettere del FEN), fen (una posizione per riga)
    #[arg(long, help_heading = READING, value_name = "FORMATO", hide_possible_values = true)]
    format: Option<FormatName>,

    /// Non scrive nulla: esce con 0 se in qualche scacchiera è sotto scacco quel generale (red,
    /// black), almeno uno (any), nessuno (none) o entrambi (both), altrimenti con 1
    #[arg(long, help_heading = ANSWER, value_name = "GENERALE", hide_possible_values = true)]
    #[arg(conflicts_with_all = ["explain", "svg", "summary"])]
    in_check: Option<General>,
}

#[derive(Clone, Copy, ValueEnum)]
enum General {
    #[value(alias = "rosso")]
    Red,
    #[value(alias = "nero")]
    Black,
    #[value(aliases = ["uno", "qualsiasi", "qualunque"])]
    Any,
    #[value(alias = "nessuno")]
    None,
    #[value(alias = "entrambi")]
    Both,
}

#[inline(never)]
pub fn run(args: XiangqiArgs, console: &Console) -> Result<Exit> {
    match args.command {
        XiangqiCommand::Moves(args) => moves::run(&args, console),
        XiangqiCommand::Check(CheckArgs { common, format, in_check }) => {
            let selection = in_check.map(|general| match general {
                General::Red => Selection::White,
                General::Black => Selection::Black,
                General::Any => Selection::Any,
                General::None => Selection::None,
                General::Both => Selection::Both,
            });
            let task = Task::new(&common, common.reading(format)?, selection, console)?;
            check::run::<PlayableBoard>(&common, task, hint::for_xiangqi, console)
        }
    }
}
