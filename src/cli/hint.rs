//! What to try instead. A way of reading is suggested only after it has been seen to work.

use std::io;
use std::path::Path;

use scacco::parse::{Ambiguity, Sketch};
use scacco::parse::{Error, ErrorKind};
use scacco::parse::{Format, Letters, Readable};
use scacco::text::{SIZE_LIMIT, escape_path};
use scacco::{Board, Color, batch, xiangqi};

use super::input::{Origin, Reading};

/// The subcommands, for a word that is nearly one. A test keeps the list complete.
pub const COMMANDS: [&str; 8] =
    ["draw", "count", "xiangqi", "grade", "cases", "completions", "man", "help"];

/// A hint for an input's first error, given the text that was read.
pub type Adviser = fn(Origin, Reading, &Error, &[u8]) -> Option<String>;

pub fn for_chess(input: Origin, used: Reading, error: &Error, text: &[u8]) -> Option<String> {
    if let (Origin::File(path), true) = (input, is_missing(error)) {
        return for_missing(path).or_else(|| for_mistyped_command(path));
    }
    if let ErrorKind::Ambiguous(Ambiguity::UpsideDown) = error.kind {
        return Some(
            "indica --view black, --swap-colors oppure, se va bene così, --view white".to_owned(),
        );
    }
    let formats = [used.format, Format::Strict, Format::Loose, Format::Fen];
    let readings =
        alternatives(input, used, &formats, &[used.letters, Letters::English, Letters::Italian]);
    let plain = || alternatives(input, used, &[Format::Strict, Format::Fen], &[Letters::English]);
    let single = || plain().into_iter().filter(|reading| !reading.batch).collect::<Vec<_>>();
    same_game::<Board>(used, &readings, text)
        .or_else(|| {
            other_game::<xiangqi::PlayableBoard>(
                "xiangqi",
                "scacco xiangqi check",
                input,
                &plain(),
                text,
            )
        })
        .or_else(|| {
            other_game::<xiangqi::Board>("xiangqi", "scacco xiangqi moves", input, &single(), text)
        })
}

pub fn for_xiangqi(input: Origin, used: Reading, error: &Error, text: &[u8]) -> Option<String> {
    if let (Origin::File(path), true) = (input, is_missing(error)) {
        return for_missing(path);
    }
    let readings = alternatives(
        input,
        used,
        &[used.format, Format::Strict, Format::Fen, Format::Loose],
        &[Letters::English],
    );
    same_game::<xiangqi::PlayableBoard>(used, &readings, text)
        .or_else(|| other_game::<Board>("scacchi", "scacco", input, &readings, text))
}

pub fn for_moves(input: Origin, used: Reading, error: &Error, text: &[u8]) -> Option<String> {
    match (input, is_missing(error)) {
        (Origin::File(path), true) => for_missing(path),
        _ if is_upside_down(used, error, text) => {
            Some("se la scacchiera è vista dal Nero, indica --view black".to_owned())
        }
        (Origin::Argument(_), _) => None,
        _ => same_game::<xiangqi::Board>(
            used,
            &[STRICT, FEN, Reading::single(Format::Loose)]
                .map(|other| Reading { view: used.view, ..other }),
            text,
        )
        .or_else(|| other_game::<Board>("scacchi", "scacco", input, &[STRICT], text)),
    }
}

pub fn for_sketch(input: Origin, used: Reading, error: &Error, text: &[u8]) -> Option<String> {
    match input {
        Origin::File(path) if is_missing(error) => for_missing(path),
        _ if matches!(error.kind, ErrorKind::NoPiece(..)) => None,
        _ => {
            let formats = [used.format, Format::Strict, Format::Loose, Format::Fen];
            let all = alternatives(
                input,
                used,
                &formats,
                &[used.letters, Letters::English, Letters::Italian],
            );
            let single: Vec<_> =
                all.into_iter().map(|other| Reading { batch: false, ..other }).collect();
            same_game::<Sketch>(used, &single, text)
                .or_else(|| same_game::<xiangqi::Board>(used, &single, text))
        }
    }
}

fn is_missing(error: &Error) -> bool {
    matches!(error.kind, ErrorKind::Unreadable(cause) if cause.is_missing())
}

fn is_upside_down(used: Reading, error: &Error, text: &[u8]) -> bool {
    let board = || used.reader::<xiangqi::Board>().read(text);
    matches!(error.kind, ErrorKind::OutsidePalace { .. })
        && used.view.is_none()
        && board().is_ok_and(|found| found.board.is_upside_down())
}

const STRICT: Reading = Reading::single(Format::Strict);
const FEN: Reading = Reading::single(Format::Fen);

fn same_game<B: Readable>(used: Reading, readings: &[Reading], text: &[u8]) -> Option<String> {
    let reading = readings.iter().find(|&&reading| reading != used && reads::<B>(reading, text))?;
    Some(format!("prova con {}", options(used, *reading).join(" ")))
}

fn other_game<B: Readable>(
    game: &str,
    command: &str,
    input: Origin,
    readings: &[Reading],
    text: &[u8],
) -> Option<String> {
    let reading = readings.iter().find(|&&reading| reads::<B>(reading, text))?;
    let by_default = if let Origin::Argument(_) = input { FEN } else { STRICT };
    Some(format!(
        "è una posizione di {game}: prova con «{}»",
        [&[command], &options(by_default, *reading)[..]].concat().join(" ")
    ))
}

/// The ways in which an input could be read, those that change the fewest options first.
fn alternatives(
    input: Origin,
    used: Reading,
    formats: &[Format],
    languages: &[Letters],
) -> Vec<Reading> {
    let mut candidates = Vec::new();
    for batch in [used.batch && used.format != Format::Fen, true] {
        for &format in formats {
            for &letters in languages {
                let reading = match input {
                    Origin::Argument(_) => Reading { letters, ..used },
                    _ => Reading { format, letters, batch: batch || format == Format::Fen, ..used },
                };
                if !candidates.contains(&reading) {
                    candidates.push(reading);
                }
            }
        }
    }
    candidates.sort_by_key(|&reading| options(used, reading).len());
    candidates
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
    // A doubt about the view comes with a hint of its own, once the format is right.
    let reader = reading.reader::<B>().seen_from(reading.view.or(Some(Color::White)));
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

/// A name that is no file may lack the ending that Windows hides, or be a position.
fn for_missing(path: &Path) -> Option<String> {
    let with_ending = path.with_added_extension("txt");
    if with_ending.is_file() {
        return Some(format!("forse intendevi {}", escape_path(with_ending)));
    }
    let word = path.to_str()?;
    let is_fen = word.matches('/').count() >= 7
        && (reads::<Board>(FEN, word.as_bytes()) || reads::<xiangqi::Board>(FEN, word.as_bytes()));
    is_fen.then(|| "una posizione FEN si indica con --fen".to_owned())
}

fn for_mistyped_command(path: &Path) -> Option<String> {
    let word = path.to_str()?;
    let word = word.chars().all(char::is_alphabetic).then(|| word.to_lowercase())?;
    let (name, slips) = COMMANDS
        .into_iter()
        .map(|name| (name, strsim::damerau_levenshtein(&word, name)))
        .min_by_key(|&(_, slips)| slips)?;
    let is_near = slips <= if name.len() > 4 { 2 } else { 1 };
    is_near.then(|| format!("forse intendevi il comando «scacco {name}»"))
}
