//! How one program's output is turned into verdicts.

use super::banner::Banner;
use super::glossary::Glossary;
use super::{Said, Transcript, read_verdicts};
use crate::board::{Board, ByColor, Color};
use crate::check::Position;

#[derive(Clone, Default)]
pub(super) struct Interpretation {
    pub banner: Banner,
    pub dialect: Dialect,
}

#[derive(Clone, Default)]
pub(super) enum Dialect {
    /// The exercise's sentences.
    #[default]
    Standard,
    /// Those, with each king's verdict given for the other.
    Swapped,
    /// Those, with «non» where it does not belong and not where it does.
    Negated,
    Own(Glossary),
}

impl Interpretation {
    /// The reading that makes most sense of the answers to some plain boards, and how many of
    /// their verdicts it makes right.
    pub fn learn(answers: &[(Board, &Transcript)]) -> (Self, usize) {
        let orderly = || answers.iter().filter(|(_, transcript)| transcript.is_orderly());
        let banner = Banner::new(orderly().map(|(_, transcript)| &*transcript.run.output));
        let scored = |dialect| {
            let reading = Self { banner: banner.clone(), dialect };
            let right = |(board, transcript): &(Board, &Transcript)| {
                let said = reading.verdicts(transcript);
                Color::ALL
                    .into_iter()
                    .filter(|&color| said[color] == Some(board.in_check(color)))
                    .count()
            };
            let score = answers.iter().map(right).sum();
            (reading, score)
        };
        let mut best = scored(Dialect::Standard);
        for dialect in [Dialect::Swapped, Dialect::Negated] {
            let other = scored(dialect);
            // Out of two verdicts a board: a mix-up is believed only if it explains three in four.
            if other.1 > best.1 && 2 * other.1 >= 3 * answers.len() {
                best = other;
            }
        }
        // Refusing kings that touch is a matter for the king's rule, not a way of speaking.
        let is_unread = |(board, transcript): &(Board, &Transcript)| {
            let said = best.0.verdicts(transcript);
            (said.white.is_none() || said.black.is_none()) && !super::shrink::kings_touch(board)
        };
        if orderly().any(is_unread) || best.1 <= answers.len() {
            let samples: Vec<_> = orderly()
                .map(|(board, one)| (banner.strip(&one.run.output), board.verdict()))
                .collect();
            match Glossary::learn(&samples).map(|glossary| scored(Dialect::Own(glossary))) {
                Some(own) if own.1 > best.1 => best = own,
                _ => {}
            }
        }
        best
    }

    /// What a run says of a board. One that never ended said nothing.
    pub fn verdicts(&self, transcript: &Transcript) -> Said {
        let said = self.beyond_the_banner(transcript);
        if transcript.run.was_stopped() {
            Said::default()
        } else if let Dialect::Own(_) = self.dialect {
            // A crash is not the silence that means calm.
            if transcript.is_orderly() || said.white == Some(true) || said.black == Some(true) {
                said
            } else {
                Said::default()
            }
        } else {
            // A verdict that never changes looks like part of the banner.
            let any = self.in_dialect(&transcript.run.output);
            ByColor::from_fn(|color| said[color].or(any[color]))
        }
    }

    pub fn beyond_the_banner(&self, transcript: &Transcript) -> Said {
        self.in_dialect(&self.banner.strip(&transcript.run.output))
    }

    fn in_dialect(&self, output: &str) -> Said {
        if let Dialect::Own(glossary) = &self.dialect {
            return glossary.read(output);
        }
        let said = read_verdicts(output);
        ByColor::from_fn(|color| match self.dialect {
            Dialect::Swapped => said[!color],
            Dialect::Negated => said[color].map(|in_check| !in_check),
            _ => said[color],
        })
    }
}
