//! `scacco xiangqi`: Chinese chess.

mod moves;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};
use scacco::parse::{Format, Letters};
use scacco::xiangqi::PlayableBoard;

pub use self::moves::MovesArgs;
use super::check::{self, ANSWER, CommonArgs, Plan, READING, Side};
use super::console::Console;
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

    /// Il formato: strict (dieci righe di nove caratteri; predefinito), fen (una posizione per riga)
    #[arg(long, help_heading = READING, value_name = "FORMATO", hide_possible_values = true)]
    format: Option<FormatName>,

    /// Non scrive nulla: esce con 0 se quel generale (red, black, any) è sotto scacco in qualche
    /// scacchiera, altrimenti con 1
    #[arg(long, help_heading = ANSWER, value_name = "GENERALE", hide_possible_values = true)]
    #[arg(conflicts_with_all = ["explain", "svg", "summary"])]
    in_check: Option<General>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Strict,
    Fen,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Strict => Self::Strict,
            FormatName::Fen => Self::Fen,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum General {
    Red,
    Black,
    Any,
}

#[inline(never)]
pub fn run(args: XiangqiArgs, console: &Console) -> Result<Exit> {
    match args.command {
        XiangqiCommand::Moves(args) => moves::run(&args, console),
        XiangqiCommand::Check(CheckArgs { common, format, in_check }) => {
            let side = in_check.map(|general| match general {
                General::Red => Side::White,
                General::Black => Side::Black,
                General::Any => Side::Any,
            });
            let plan = Plan::new(&common, format.map(Into::into), Letters::English, side, console)?;
            check::run::<PlayableBoard>(&common, plan, hint::for_xiangqi, console)
        }
    }
}
