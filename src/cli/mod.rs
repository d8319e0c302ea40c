//! The command line: one file a subcommand. Printing and exit statuses live only here.

mod args;
mod cases;
mod check;
mod console;
mod count;
mod diagnostic;
mod draw;
mod exit;
mod grade;
mod hint;
mod input;
mod manual;
mod progress;
mod save;
mod usage;
mod values;
#[cfg(windows)]
mod wildcards;
mod xiangqi;

use anyhow::Result;

use self::args::{Cli, Command};
use self::console::Console;
use self::exit::Exit;

pub fn run() -> u8 {
    let outcome = args::parse().map_or_else(usage::tell_usage, |cli| {
        let console = Console::new(cli.color, cli.json);
        dispatch(cli, &console).unwrap_or_else(|error| console.fail(&error))
    });
    outcome as u8
}

/// Each subcommand's `run` is `#[inline(never)]`. Merged into this function they would give it the
/// stack frame of the largest, and touching those pages would slow down the check of one board.
fn dispatch(cli: Cli, console: &Console) -> Result<Exit> {
    match cli.command {
        None => check::chess(cli.check, console),
        Some(Command::Draw(args)) => draw::run(&args, console),
        Some(Command::Count(args)) => count::run(&args, console),
        Some(Command::Xiangqi(args)) => xiangqi::run(args, console),
        Some(Command::Grade(args)) => grade::run(*args, console),
        Some(Command::Cases(args)) => cases::run(&args, console),
        Some(Command::Completions { shell }) => manual::completions(shell, console),
        Some(Command::Man) => manual::man(console),
        Some(Command::Help { path }) => manual::help(&path, console),
    }
}
