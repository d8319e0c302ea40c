//! `completions`, `man` and `help`, all from the definitions behind `--help`.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use scacco::text::escape;

use super::args::Cli;
use super::console::Console;
use super::exit::Exit;
use super::usage::misuse;

fn whole_command() -> Command {
    let mut command = Cli::command();
    command.build();
    command
}

#[inline(never)]
pub fn completions(shell: Shell, console: &Console) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole_command(), "scacco", &mut script);
    console.print(script).map(|()| Exit::Answered)
}

#[inline(never)]
pub fn help(path: &[String], console: &Console) -> Result<Exit> {
    let mut command = &mut whole_command();
    for name in path {
        let unknown = || misuse(format!("comando sconosciuto «{}»", escape(name)));
        command = command.find_subcommand_mut(name).ok_or_else(unknown)?;
    }
    console.print_styled(&command.render_help()).map(|()| Exit::Answered)
}

/// One page for everything, with a section for each subcommand.
#[inline(never)]
pub fn man(console: &Console) -> Result<Exit> {
    let command = whole_command();
    let mut page = Vec::new();
    let man = Man::new(command.clone()).manual("Manuale di scacco");
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    describe(command, "SYNOPSIS", &mut page)?;
    console.print(page).map(|()| Exit::Answered)
}

fn describe(mut command: Command, heading: &str, page: &mut Vec<u8>) -> Result<()> {
    let is_top = command.get_name() == "scacco";
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    let usage = command.render_usage().to_string();
    let usage = usage.trim_start_matches("Usage:").lines().map(str::trim).collect::<Vec<_>>();
    let about = command.get_about().filter(|_| !is_top);
    let prose = about.into_iter().chain(command.get_after_help()).map(ToString::to_string);
    for paragraph in [usage.join("\n")].into_iter().chain(prose) {
        roff.control("PP", []).control("nf", []).text([roman(paragraph)]).control("fi", []);
    }
    roff.to_writer(page)?;

    let mut options = Vec::new();
    Man::new(command.clone().mut_args(|argument| {
        let hidden = !is_top && argument.is_global_set();
        argument.hide(hidden)
    }))
    .render_options_section(&mut options)?;
    let options = String::from_utf8(options)?;
    page.extend(if is_top { options } else { options.replace("\n.SH ", "\n.SS ") }.bytes());

    for subcommand in command.get_subcommands() {
        let heading = subcommand.get_bin_name().unwrap_or_default().to_uppercase();
        describe(subcommand.clone(), &heading, page)?;
    }
    Ok(())
}
