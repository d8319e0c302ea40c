//! The lines that a solution prints for every board. They are neither verdicts nor messages.

use std::collections::HashMap;

#[derive(Clone, Default)]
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
        let mut left = self.lines.clone();
        let mut is_banner = |line: &str| match left.get_mut(line.trim()) {
            Some(count @ 1..) => {
                *count -= 1;
                true
            }
            _ => false,
        };
        output.lines().filter(|line| !is_banner(line)).collect::<Vec<_>>().join("\n")
    }

    /// Whether an output has a line that is not the banner, a prompt, or an echo of the file.
    pub fn has_message(&self, output: &str, file: &str) -> bool {
        let is_prompt =
            |line: &str| self.sample.lines().any(|usual| usual.trim().starts_with(line));
        let is_echo = |line: &str| is_row(line) || file.lines().any(|row| row == line);
        let lines = self.strip(output);
        lines
            .lines()
            .map(str::trim)
            .any(|line| !line.is_empty() && !is_echo(line) && !is_prompt(line))
    }
}

/// Whether a line is a row of a board, perhaps with spaces, a frame or a number.
pub(super) fn is_row(line: &str) -> bool {
    let squares = line.chars().filter(|&c| ".kqrbnpKQRBNP".contains(c)).count();
    let others = line.chars().filter(|&c| c.is_alphabetic() && !"kqrbnpKQRBNP".contains(c)).count();
    squares >= 7 && others <= 1
}

fn count_lines(text: &str) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    text.lines().for_each(|line| *counts.entry(line.trim()).or_default() += 1);
    counts
}
