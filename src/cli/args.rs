//! The top of the command line. Its doc comments are the Italian of `--help` and the man page.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgAction, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use super::xiangqi::{MovesArgs, XiangqiArgs, XiangqiCommand};
use super::{cases, check, count, draw, grade, usage};

const EXAMPLES: &str = "\
Una scacchiera è un file di testo con otto righe di otto caratteri: «.» per una casella vuota,
k q r b n p per re, regina, torre, alfiere, cavallo e pedone, maiuscole per il Bianco, che sta in
basso.

Esempi:
  scacco partita.txt                  il verdetto sui due re
  scacco --explain partita.txt        con la scacchiera e i motivi
  scacco --in-check black -l *.txt    i file in cui il re nero è sotto scacco
  scacco --format fen suite.epd       una posizione per riga
  scacco --mate partita.txt           dice anche se è scacco matto
  scacco grade main.c                 prova una soluzione dell'esercizio

Stato di uscita: 0 se c'è una risposta, 1 se la risposta a una domanda è no, 2 in caso di errore.";

/// Dice se il re bianco e il re nero sono sotto scacco
#[derive(Default, Parser)]
#[command(
    name = "scacco",
    bin_name = "scacco",
    version,
    override_usage = "scacco [OPZIONI] FILE...\n     scacco COMANDO ...",
    help_template = usage::HELP_TEMPLATE,
    subcommand_help_heading = "Comandi",
    subcommand_value_name = "COMANDO",
    after_help = EXAMPLES,
    disable_help_flag = true,
    disable_version_flag = true,
    disable_help_subcommand = true,
    args_override_self = true,
    max_term_width = 100
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub check: check::ChessArgs,

    /// Scrive un oggetto JSON per riga
    #[arg(long, global = true, help_heading = GENERAL, display_order = 90)]
    pub json: bool,

    /// Quando usare i colori: auto (solo sul terminale; predefinito), always, never
    #[arg(long, global = true, help_heading = GENERAL, display_order = 91, value_name = "QUANDO")]
    #[arg(default_value = "auto", hide_default_value = true, hide_possible_values = true)]
    pub color: ColorChoice,

    /// Mostra questa guida
    #[arg(short, long, global = true, help_heading = GENERAL, display_order = 92)]
    #[arg(action = ArgAction::HelpShort)]
    help: Option<bool>,

    /// Mostra la versione
    #[arg(short = 'V', long, help_heading = GENERAL, display_order = 93)]
    #[arg(action = ArgAction::Version)]
    version: Option<bool>,
}

const GENERAL: &str = "Opzioni generali";

// Deferred, so that checking one board does not pay for the subcommands' arguments.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Disegna una scacchiera, anche senza re, e non dà il verdetto
    #[command(override_usage = draw::USAGE, help_template = usage::WITH_ARGUMENTS)]
    Draw(draw::DrawArgs),
    /// Conta i modi di disporre dei pezzi sulla scacchiera senza che si minaccino
    #[command(override_usage = "scacco count [OPZIONI] MATERIALE", help_template = usage::WITH_ARGUMENTS)]
    Count(count::CountArgs),
    /// Scacchi cinesi: le mosse di un pezzo, e se i generali sono sotto scacco
    #[command(override_usage = "scacco xiangqi COMANDO ...", help_template = usage::HELP_TEMPLATE)]
    Xiangqi(XiangqiArgs),
    /// Valuta una soluzione dell'esercizio, o quelle di una classe, e dice quali regole sbaglia
    #[command(override_usage = grade::USAGE, help_template = usage::WITH_ARGUMENTS)]
    Grade(Box<grade::GradeArgs>),
    /// Scrive in una cartella le scacchiere di prova, con le risposte attese
    #[command(override_usage = "scacco cases --out CARTELLA [--seed N]", help_template = usage::WITH_OPTIONS)]
    Cases(cases::CasesArgs),
    /// Scrive lo script di completamento per una shell
    #[command(override_usage = "scacco completions SHELL", help_template = usage::WITH_ARGUMENTS)]
    Completions {
        /// bash, elvish, fish, powershell o zsh
        #[arg(help_heading = "Argomenti", hide_possible_values = true)]
        shell: Shell,
    },
    /// Scrive la pagina di manuale
    #[command(override_usage = "scacco man | man -l -", help_template = usage::WITH_OPTIONS)]
    Man,
    /// Mostra la guida di un comando
    #[command(override_usage = "scacco help [COMANDO]", help_template = usage::WITH_ARGUMENTS)]
    Help {
        /// Il comando di cui mostrare la guida
        #[arg(help_heading = "Argomenti", value_name = "COMANDO")]
        path: Vec<String>,
    },
}

pub fn parse() -> Result<Cli, clap::Error> {
    let words = std::env::args_os().skip(1);
    #[cfg(windows)]
    let words = words.flat_map(super::wildcards::expand);
    let words: Vec<_> = words.collect();
    // Setting clap up takes longer than checking a board, and names alone need no parsing.
    let is_name = |word: &OsString| word == "-" || !word.as_encoded_bytes().starts_with(b"-");
    let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
    let mut cli = Cli::default();
    match &words[..] {
        _ if !words.iter().all(is_name) => return parse_with_clap(words),
        [game, question, file, point] if game == "xiangqi" && question == "moves" => {
            let command = XiangqiCommand::Moves(MovesArgs::plain(file.clone(), point.clone()));
            cli.command = Some(Command::Xiangqi(XiangqiArgs { command }));
        }
        [first, ..] if is_command(first) => return parse_with_clap(words),
        _ => cli.check.common.files = words,
    }
    Ok(cli)
}

#[inline(never)]
fn parse_with_clap(words: Vec<OsString>) -> Result<Cli, clap::Error> {
    let mut command = Cli::command().no_binary_name(true);
    let mut matches = command.try_get_matches_from_mut(words)?;
    // clap's own setting for this would also keep `--json` from standing before a subcommand.
    if let Some(subcommand) = matches.subcommand_name()
        && let Some(stray) = command.get_arguments().find(|argument| {
            let source = matches.value_source(argument.get_id().as_str());
            !argument.is_global_set() && source == Some(ValueSource::CommandLine)
        })
    {
        let message = format!(
            "«{stray}» non può stare prima del comando «{subcommand}»: le opzioni vanno dopo, e \
             un file con questo nome si indica con ./{subcommand}"
        );
        return Err(clap::Error::raw(ErrorKind::Format, message));
    }
    let cli = Cli::from_arg_matches_mut(&mut matches);
    // The process is about to end, and freeing thousands of file names one by one takes time.
    std::mem::forget((command, matches));
    cli
}

#[test]
fn hints_know_every_subcommand() {
    let command = Cli::command();
    let names: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
    assert_eq!(names, super::hint::COMMANDS);
}
