//! Learns what a program's own words mean, from its answers to boards whose verdict is plain.

use std::collections::BTreeSet;

use super::Said;
use super::banner::is_row;
use crate::board::{ByColor, Color};

/// The longest phrase that is looked for, in words. Whole lines are looked for too.
const LONGEST_PHRASE: usize = 7;

#[derive(Clone)]
pub(super) struct Glossary {
    /// Phrases that appear only when this king is in check.
    check: ByColor<Vec<String>>,
    /// The lines that it prints for a quiet board, if it prints any.
    calm: Vec<String>,
}

impl Glossary {
    /// Takes outputs without their banner, each with the board's true verdict.
    pub fn learn(samples: &[(String, ByColor<bool>)]) -> Option<Self> {
        let phrased: Vec<_> =
            samples.iter().map(|(output, truth)| (phrases(output), *truth)).collect();
        let signs = |color: Color| {
            let of = |wanted| {
                phrased.iter().filter(move |(_, truth)| truth[color] == wanted).map(|(set, _)| set)
            };
            let innocent: BTreeSet<_> = of(false).flatten().collect();
            let mut left: Vec<_> = of(true).collect();
            let mut signs = Vec::new();
            // The phrase that covers most checks, then the best for the rest, and so on.
            while let Some((2.., _, sign)) = (left.iter().flat_map(|&set| set))
                .filter(|phrase| !innocent.contains(phrase))
                .map(|phrase| {
                    (left.iter().filter(|set| set.contains(phrase)).count(), phrase.len(), phrase)
                })
                .max()
            {
                left.retain(|set| !set.contains(sign));
                signs.push(sign.clone());
            }
            // Signs that are seen only with both kings in check may just be counting pieces.
            let alone = phrased.iter().filter(|(_, truth)| truth[color] && !truth[!color]);
            let told = alone.filter(|(set, _)| signs.iter().any(|sign| set.contains(sign)));
            (told.count() >= 2).then_some(signs)
        };
        let quiet: Vec<_> =
            samples.iter().filter(|(_, truth)| *truth == ByColor::default()).collect();
        let quiet: Vec<BTreeSet<_>> = quiet
            .iter()
            .map(|(output, _)| lines(output, true).map(|l| l.join(" ")).collect())
            .collect();
        let is_usual = |line: &&String| {
            2 * quiet.iter().filter(|set| set.contains(*line)).count() > quiet.len()
        };
        Some(Self {
            check: ByColor { white: signs(Color::White)?, black: signs(Color::Black)? },
            calm: quiet
                .iter()
                .flatten()
                .filter(is_usual)
                .cloned()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
        })
    }

    /// The verdicts in an output without its banner. With no sign of either kind there are none,
    /// unless saying nothing is this program's way to say that all is calm.
    pub fn read(&self, output: &str) -> Said {
        let phrases = phrases(output);
        let in_check =
            ByColor::from_fn(|color| self.check[color].iter().any(|sign| phrases.contains(sign)));
        let is_calm = self.calm.iter().any(|line| phrases.contains(line))
            || self.calm.is_empty() && phrases.is_empty();
        let has_answered = is_calm || in_check.white || in_check.black;
        ByColor::from_fn(|color| has_answered.then_some(in_check[color]))
    }
}

/// Runs of words, and whole lines with and without their number; all both as they are and with
/// numbers and squares masked.
fn phrases(output: &str) -> BTreeSet<String> {
    let mut phrases = BTreeSet::new();
    for (number, words) in
        [false, true].into_iter().flat_map(|masked| lines(output, masked).enumerate())
    {
        phrases.extend([words.join(" "), format!("{number}: {}", words.join(" "))]);
        phrases.extend(
            (2..=LONGEST_PHRASE).flat_map(|length| words.windows(length)).map(|run| run.join(" ")),
        );
    }
    phrases
}

/// Each line's words, between a mark for its start and one for its end.
fn lines(output: &str, masked: bool) -> impl Iterator<Item = Vec<String>> {
    let plain = output.lines().map(|line| anstream::adapter::strip_str(line).to_string());
    plain.filter(|line| !is_row(line)).filter_map(move |line| {
        let line = line.to_lowercase();
        let words = line
            .split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let words = words.map(|word| {
            if masked && word.contains(|c: char| c.is_ascii_digit()) { "#" } else { word }
        });
        let words: Vec<_> =
            ["^"].into_iter().chain(words.take(40)).chain(["$"]).map(String::from).collect();
        (words.len() > 2).then_some(words)
    })
}
