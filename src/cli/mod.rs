//! The command line: one file a subcommand. Printing and exit statuses live only here.

mod args;
mod cases;
mod check;
mod console;
mod count;
mod diagnostic;
mod grade;
mod hint;
mod input;
mod italian;
mod manual;
mod progress;
mod save;
mod xiangqi;

use anyhow::Result;

use self::args::{Cli, Command};
use self::console::Console;

/// How a run ended. The number is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Answered = 0,
    AnsweredNo = 1,
    Failed = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

pub fn run() -> u8 {
    let outcome = args::parse().map_or_else(italian::tell_usage, |cli| {
        let console = Console::new(cli.color, cli.json);
        dispatch(cli, &console).unwrap_or_else(|error| console.fail(&error))
    });
    outcome as u8
}

/// The subcommands are never inlined, or every run would fault in the stack of the largest.
fn dispatch(cli: Cli, console: &Console) -> Result<Outcome> {
    match cli.command {
        None => check::chess(cli.check, console),
        Some(Command::Count(args)) => count::run(&args, console),
        Some(Command::Xiangqi(args)) => xiangqi::run(args, console),
        Some(Command::Grade(args)) => grade::run(*args, console),
        Some(Command::Cases(args)) => cases::run(&args, console),
        Some(Command::Completions { shell }) => manual::completions(shell, console),
        Some(Command::Man) => manual::man(console),
        Some(Command::Help { path }) => manual::help(&path, console),
    }
}
