//! What to try instead. A way of reading is suggested only after it has been seen to work.

use std::io;
use std::path::Path;

use clap::CommandFactory;
use scacco::parse::{Format, Letters, Readable};
use scacco::text::{Error, ErrorKind, SIZE_LIMIT, escape_path};
use scacco::{Board, batch};

use super::args::Cli;
use super::input::{Input, Reading};

/// A hint for an input's first error, given the text that was read.
pub type Adviser = fn(Input, Reading, &Error, &[u8]) -> Option<String>;

pub fn for_chess(input: Input, used: Reading, error: &Error, text: &[u8]) -> Option<String> {
    if let (Input::File(path), ErrorKind::NotFound) = (input, &error.kind) {
        return for_missing(path);
    }
    let formats = [used.format, Format::Strict, Format::Loose, Format::Fen];
    let letters = [used.letters, Letters::English, Letters::Italian];
    other_reading::<Board>(input, used, text, &formats, &letters)
}

/// The options, fewest first, with which the first board of `text` is read.
fn other_reading<B: Readable>(
    input: Input,
    used: Reading,
    text: &[u8],
    formats: &[Format],
    languages: &[Letters],
) -> Option<String> {
    let mut candidates = Vec::new();
    for batch in [used.batch && used.format != Format::Fen, true] {
        for &format in formats {
            for &letters in languages {
                let reading = match input {
                    Input::Argument(_) => Reading { letters, ..used },
                    _ => Reading { format, letters, batch: batch || format == Format::Fen },
                };
                if reading != used && !candidates.contains(&reading) {
                    candidates.push(reading);
                }
            }
        }
    }
    candidates.sort_by_key(|&reading| options(used, reading).len());
    let reading = candidates.into_iter().find(|&reading| reads::<B>(reading, text))?;
    Some(format!("prova con {}", options(used, reading).join(" ")))
}

/// What to add to the command line to get from one way of reading to another.
fn options(used: Reading, wanted: Reading) -> Vec<&'static str> {
    let format = match wanted.format {
        Format::Strict => "--format strict",
        Format::Loose => "--format loose",
        Format::Fen => "--format fen",
    };
    let letters = match wanted.letters {
        Letters::English => "--letters en",
        Letters::Italian => "--letters it",
    };
    let has_batch = used.batch && used.format != Format::Fen;
    let changes = [
        (wanted.format != used.format, format),
        (wanted.letters != used.letters, letters),
        (wanted.batch && wanted.format != Format::Fen && !has_batch, "--batch"),
    ];
    changes.into_iter().filter(|&(changed, _)| changed).map(|(_, option)| option).collect()
}

fn reads<B: Readable>(reading: Reading, text: &[u8]) -> bool {
    let reader = reading.reader::<B>();
    if !reading.batch {
        return text.len() <= SIZE_LIMIT && reader.read(text).is_ok();
    }
    let mut first_is_board = false;
    let _stopped = batch::for_each(&reader, text, |first| {
        first_is_board = first.is_ok();
        Err(io::ErrorKind::Other.into())
    });
    first_is_board
}

/// A name that is no file may lack the ending that Windows hides, or be a command or a position.
fn for_missing(path: &Path) -> Option<String> {
    let with_ending = path.with_added_extension("txt");
    if with_ending.is_file() {
        return Some(format!("forse intendevi {}", escape_path(with_ending)));
    }
    let word = path.to_str()?;
    if word.matches('/').count() >= 7 && reads::<Board>(FEN, word.as_bytes()) {
        return Some("una posizione FEN si indica con --fen".to_owned());
    }
    // Building the commands takes a while, and a script may name thousands of missing files.
    let word = word.chars().all(char::is_alphabetic).then(|| word.to_lowercase())?;
    let command = Cli::command();
    let names = command.get_subcommands().map(clap::Command::get_name);
    let (name, slips) = names
        .map(|name| (name, strsim::damerau_levenshtein(&word, name)))
        .min_by_key(|&(_, slips)| slips)?;
    let is_near = slips <= if name.len() > 4 { 2 } else { 1 };
    is_near.then(|| format!("forse intendevi il comando «scacco {name}»"))
}

const FEN: Reading = Reading { format: Format::Fen, letters: Letters::English, batch: false };
