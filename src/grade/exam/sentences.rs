//! Reads the exercise's two sentences, however they are spelt.

use crate::board::{ByColor, Color};

/// The last verdict that a text gives on each king.
///
/// Only the letters around the `è` count, so its spelling, its encoding, letter case, spacing and
/// colour codes make no difference.
///
/// ```
/// let said = scacco::grade::read_verdicts("IL RE BIANCO NON E' SOTTO SCACCO.\nCiao!");
/// assert_eq!((said.white, said.black), (Some(false), None));
/// ```
pub fn read_verdicts(output: &str) -> ByColor<Option<bool>> {
    let mut said = ByColor::default();
    for line in output.lines().map(|line| letters(&without_conditionals(line))) {
        let places = ["sottoscacco", "inscacco"].map(|words| line.match_indices(words));
        let mut places: Vec<_> = places.into_iter().flatten().collect();
        places.sort_unstable();
        for (place, words) in places {
            // «… è sotto scacco? No» asks a question, and is left for a person to read.
            let after = &line[place + words.len()..];
            let is_question =
                after.starts_with('?') || ["no", "si", "s", "true", "false"].contains(&after);
            if let Some((color, in_check)) = subject(&line[..place]).filter(|_| !is_question) {
                said[color] = Some(in_check);
            }
        }
    }
    said
}

/// «Non so dire se il re bianco è sotto scacco» says nothing about that king.
fn without_conditionals(line: &str) -> String {
    let line = format!(" {}", line.to_ascii_lowercase());
    let mut parts = line.split(" se il re ");
    let first = parts.next().into_iter();
    first.chain(parts.filter_map(|part| Some(part.split_once("scacco")?.1))).collect()
}

/// The king that a text ends by speaking of, and whether it then goes without a «non».
fn subject(text: &str) -> Option<(Color, bool)> {
    let near = &text[text.len().saturating_sub(20)..];
    let names = [("bianco", Color::White), ("nero", Color::Black)];
    let ends =
        names.into_iter().filter_map(|(name, color)| Some((near.rfind(name)? + name.len(), color)));
    let (end, color) = ends.max()?;
    let verb = near[end..].replacen("non", "", 1);
    let is_verb = verb.len() <= 4 || ["egrave", "sitrova", "risulta"].contains(&&*verb);
    is_verb.then(|| (color, !near[end..].contains("non")))
}

/// The ASCII letters of a line in lower case, and its question marks.
fn letters(line: &str) -> String {
    let plain = anstream::adapter::strip_str(line).flat_map(str::chars);
    plain.filter(|&c| c.is_ascii_alphabetic() || c == '?').map(|c| c.to_ascii_lowercase()).collect()
}

/// The verdict on each king, if one was given.
pub(super) type Said = ByColor<Option<bool>>;
