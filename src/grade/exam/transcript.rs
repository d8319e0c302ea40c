//! Reads what a solution printed.

use std::collections::HashMap;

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

/// The lines that a solution prints for every board. They are neither verdicts nor messages.
#[derive(Default)]
pub(super) struct Banner {
    lines: HashMap<String, usize>,
    /// The rest of one output, since a prompt with no line end is the start of a line there.
    sample: String,
}

impl Banner {
    pub fn new<'a>(mut outputs: impl Iterator<Item = &'a str>) -> Self {
        let sample = outputs.next().unwrap_or_default();
        let mut common = count_lines(sample);
        for output in outputs {
            if common.is_empty() {
                break;
            }
            let here = count_lines(output);
            common.retain(|line, count| {
                *count = here.get(line).map_or(0, |&times| times.min(*count));
                *count > 0
            });
        }
        let lines = common.into_iter().map(|(line, count)| (line.to_owned(), count)).collect();
        let banner = Self { lines, sample: String::new() };
        Self { sample: banner.strip(sample), ..banner }
    }

    /// An output without the banner.
    pub fn strip(&self, output: &str) -> String {
        let mut seen = HashMap::new();
        let is_own = |line: &&str| {
            self.lines.get(line.trim()).is_none_or(|&count| {
                *seen.entry(line.trim().to_owned()).and_modify(|times| *times += 1).or_insert(1)
                    > count
            })
        };
        output.lines().filter(is_own).collect::<Vec<_>>().join("\n")
    }

    /// Whether an output says something that is neither the banner nor an echo of the file.
    pub fn has_message(&self, output: &str, file: &str) -> bool {
        let echo = letters(file);
        let is_prompt =
            |line: &str| self.sample.lines().any(|usual| usual.trim().starts_with(line));
        self.strip(output)
            .lines()
            .map(str::trim)
            .any(|line| !echo.contains(&letters(line)) && !is_prompt(line))
    }
}

fn count_lines(text: &str) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    text.lines().for_each(|line| *counts.entry(line.trim()).or_default() += 1);
    counts
}
