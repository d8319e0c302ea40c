//! Finds the placement in a line: in a table's column, in JSON, in quotes or in a URL.
//!
//! A *run* is letters and digits with slashes between them. One with enough parts that look like
//! ranks is taken for a placement even if it is damaged, so that it gets an error and is not skipped.

use std::ops::Range;

use crate::parse::alphabet::Alphabet;
use crate::parse::{Ambiguity, ErrorKind};

/// A slash, and how JSON and URLs may write one.
const SLASHES: [&[u8]; 4] = [b"/", b"\\/", b"%2F", b"%2f"];
/// Fewer parts made of pieces and digits may be a date or a path.
const LEAST_RANKS: usize = 4;
/// So many short parts of any letters are a placement in the wrong alphabet.
const LEAST_SHORT_PARTS: usize = 7;

/// How many bytes the slash at the start of `text` takes, if there is one.
pub(super) fn slash(text: &[u8]) -> Option<usize> {
    SLASHES.iter().find(|slash| text.starts_with(slash)).map(|slash| slash.len())
}

/// Where the line's placement is. After an error, the offset to blame.
pub(super) fn locate(line: &[u8], alphabet: &Alphabet) -> Result<Range<usize>, (ErrorKind, usize)> {
    let indent = line.len() - line.trim_ascii_start().len();
    let first_word =
        line[indent..].split(|byte| b" \t;,|\":=".contains(byte)).next().unwrap_or_default();
    let parts: Vec<_> = first_word.split(|&byte| byte == b'/').collect();
    let strays =
        String::from_utf8_lossy(parts[0]).chars().filter(|&c| !is_square(c, alphabet)).count();
    let starts_like_one = !first_word.is_empty()
        && strays <= 1
        && parts[0].len() <= 2 * usize::from(alphabet.shape.files);
    if starts_like_one && parts.len() >= LEAST_RANKS {
        return Ok(indent..run_from(line, indent).0);
    }
    // With more cells after it, a word with no slash is likelier to be the row's name.
    let is_one_rank = strays == 0 && !line.iter().any(|byte| b",;\t".contains(byte));
    let mut placements = placements(line, alphabet);
    match (placements.next(), placements.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(second)) => {
            Err((ErrorKind::Ambiguous(Ambiguity::TwoPlacements), second.start))
        }
        (None, _) if starts_like_one && (parts.len() > 1 || is_one_rank) => {
            Ok(indent..run_from(line, indent).0)
        }
        (None, _) => Err((ErrorKind::NoPlacement, indent)),
    }
}

pub(in crate::parse) fn has_placement(text: &[u8], alphabet: &Alphabet) -> bool {
    placements(text, alphabet).next().is_some()
}

fn placements(line: &[u8], alphabet: &Alphabet) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        while next < line.len() {
            let start = next;
            let (end, slashes) = run_from(line, start);
            next = end.max(start + 1);
            if slashes + 1 >= LEAST_RANKS
                && let Some(start) = placement_start(line, start..end, alphabet)
            {
                return Some(start..end);
            }
        }
        None
    })
}

/// Where the run that starts here ends, and how many slashes it has.
fn run_from(line: &[u8], mut at: usize) -> (usize, usize) {
    let mut slashes = 0;
    loop {
        at += line[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let Some(length) = slash(&line[at..]) else { return (at, slashes) };
        (at, slashes) = (at + length, slashes + 1);
    }
}

/// If the run is a placement, where that starts: in a URL, the path comes first.
fn placement_start(line: &[u8], run: Range<usize>, alphabet: &Alphabet) -> Option<usize> {
    // The `n` of an escaped line break is no knight.
    let is_escaped =
        run.start > 0 && line[run.start - 1] == b'\\' && b"nrt".contains(&line[run.start]);
    let run = run.start + usize::from(is_escaped)..run.end;
    let is_path = run.start > 0 && b".:".contains(&line[run.start - 1])
        || slash(&line[run.start..]).is_some();
    let (mut at, mut first_rank, mut ranks, mut short_parts) = (run.start, None, 0, 0);
    while at < run.end {
        let length = line[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if (1..=usize::from(alphabet.shape.files) + 1).contains(&length) {
            short_parts += 1;
            if line[at..at + length].iter().all(|&byte| is_square(byte.into(), alphabet)) {
                first_rank.get_or_insert(at);
                ranks += 1;
            }
        }
        at += length + slash(&line[at + length..]).unwrap_or(0);
    }
    let is_placement = ranks >= LEAST_RANKS || !is_path && short_parts >= LEAST_SHORT_PARTS;
    if is_placement { if is_path { first_rank } else { Some(run.start) } } else { None }
}

fn is_square(character: char, alphabet: &Alphabet) -> bool {
    matches!(character, '1'..='9') || alphabet.letter(character).is_some()
}
