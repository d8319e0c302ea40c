//! What clap would say in English, in Italian.

use std::error::Error as _;

use anyhow::anyhow;
use clap::ColorChoice;
use clap::error::{ContextKind, ErrorKind};
use scacco::text::escape;

use super::console::Console;
use super::exit::Exit;

pub const HELP_TEMPLATE: &str = "{about}\n\nUso: {usage}\n\n{all-args}{after-help}";
// With `{all-args}`, a subcommand would list the global options before its own.
pub const WITH_ARGUMENTS: &str =
    "{about}\n\nUso: {usage}\n\nArgomenti:\n{positionals}\n\nOpzioni:\n{options}{after-help}";
pub const WITH_OPTIONS: &str = "{about}\n\nUso: {usage}\n\nOpzioni:\n{options}{after-help}";

/// An error in how the command was called.
pub fn misuse(message: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("{message}\nPer la guida: scacco --help")
}

/// Fails on the first pair of options that were given together and should not have been.
pub fn ensure_no_clash(pairs: &[(bool, &str, &str)]) -> anyhow::Result<()> {
    let first = pairs.iter().find(|&&(together, ..)| together);
    first.map_or(Ok(()), |(_, one, other)| Err(misuse(clash(one, other))))
}

fn clash(one: &str, other: &str) -> String {
    match (one, other) {
        ("--fen <TESTO>", "[FILE]...") => {
            "«--fen» non si può usare insieme a un file; un FEN con spazi va tra virgolette"
                .to_owned()
        }
        _ if other.starts_with('-') => format!("«{one}» non si può usare insieme a «{other}»"),
        _ => format!("«{one}» non si può usare insieme a {other}"),
    }
}

/// Prints the help or the version that was asked for, or what is wrong with the arguments.
pub fn tell_usage(error: clap::Error) -> Exit {
    let console = Console::new(color_argument(), false);
    let told = if error.use_stderr() {
        Err(misuse(escape(describe(&error))))
    } else {
        console.print_styled(&error.render())
    };
    told.map_or_else(|error| console.fail(&error), |()| Exit::Answered)
}

/// `--color`, when clap has stopped before giving any argument.
fn color_argument() -> ColorChoice {
    let words: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words = words.iter().flat_map(|word| word.splitn(2, '='));
    words
        .skip_while(|&word| word != "--color")
        .nth(1)
        .and_then(|w| w.parse().ok())
        .unwrap_or_default()
}

fn describe(error: &clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let clause = |words: &str, kind| match context(kind) {
        value if value.is_empty() => value,
        value => format!("; {words} {value}"),
    };
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let choices = clause("i valori ammessi sono", ContextKind::ValidValue);
    match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("manca il valore di «{argument}»{choices}")
        }
        ErrorKind::InvalidValue => format!("«{value}» non va bene per «{argument}»{choices}"),
        // Every value parser that can fail this way is ours, and speaks Italian.
        ErrorKind::ValueValidation => {
            let reason = error.source().map(|reason| format!(": {reason}")).unwrap_or_default();
            format!("«{value}» non va bene per «{argument}»{reason}")
        }
        ErrorKind::UnknownArgument => {
            let what = if argument.starts_with('-') {
                "opzione sconosciuta"
            } else {
                "argomento di troppo"
            };
            format!("{what} «{argument}»{}", clause("forse intendevi", ContextKind::SuggestedArg))
        }
        ErrorKind::InvalidSubcommand => format!(
            "comando sconosciuto «{}»{}",
            context(ContextKind::InvalidSubcommand),
            clause("forse intendevi", ContextKind::SuggestedSubcommand)
        ),
        ErrorKind::MissingSubcommand => {
            format!("manca il comando{}", clause("i comandi sono", ContextKind::ValidSubcommand))
        }
        ErrorKind::ArgumentConflict => clash(&argument, &context(ContextKind::PriorArg)),
        ErrorKind::MissingRequiredArgument if argument.contains(", ") => {
            format!("mancano «{}»", argument.replace(", ", "» e «"))
        }
        ErrorKind::MissingRequiredArgument => format!("manca «{argument}»"),
        ErrorKind::TooManyValues => format!("«{argument}» non accetta il valore «{value}»"),
        ErrorKind::InvalidUtf8 => "un argomento non è testo UTF-8 valido".to_owned(),
        ErrorKind::Format => error.to_string().trim_start_matches("error: ").trim_end().to_owned(),
        _ => "gli argomenti non sono validi".to_owned(),
    }
}
