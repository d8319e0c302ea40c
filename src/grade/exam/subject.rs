//! The solution under examination: it is asked about boards, and each answer is remembered.

use std::collections::{HashMap, HashSet};
use std::io;

use super::manner::Manner;
use super::reading::Interpretation;
use super::shrink::{extras, smallest_parts};
use super::transcript::{Defect, Failure};
use super::{Program, Said, Transcript, Trial, Way};
use crate::board::{Board, Color, Role};
use crate::check::Position;
use crate::grade::Ending;

/// After this many runs that hit a limit, nothing more is run.
const MOST_LIMIT_HITS: usize = 10;
/// Nor after this many in all, which only a program that is wrong at random comes near.
const MOST_RUNS: usize = 6000;

pub(super) struct Subject<'a> {
    pub program: &'a mut dyn Program,
    pub sheet: Sheet,
    /// Its run on the first plain board, given as the exercise says.
    pub as_the_exercise_says: Option<Transcript>,
    runs: usize,
    limit_hits: usize,
    /// Whether a board got two different answers.
    pub is_unsteady: bool,
    /// Why the solution could not be run. The answers since then mean nothing.
    pub trouble: Option<io::Error>,
}

/// The answers given when the boards came in one manner.
#[derive(Default)]
pub(super) struct Sheet {
    pub manner: Manner,
    /// `None` until it has been learnt.
    reading: Option<Interpretation>,
    answers: HashMap<Board, Reply>,
    /// The traits of the small boards that hit a limit. Boards like them are not run.
    to_avoid: Vec<HashSet<Trait>>,
}

pub(super) struct Reply {
    pub transcript: Transcript,
    pub said: Said,
    /// Whether it has been compared with the answer of the build that has junk in unset variables.
    has_met_twin: bool,
}

/// A kind of piece, whether it gives check, and whether it has a blocked line to the enemy king.
type Trait = (Role, bool, bool);

fn traits(board: &Board) -> HashSet<Trait> {
    let of_piece = |(square, piece): (_, crate::board::Piece)| {
        let checks = board.attackers(!piece.color).any(|from| from == square);
        (
            piece.role,
            checks,
            board.blocked_threats(!piece.color).iter().any(|line| line.from == square),
        )
    };
    extras(board).into_iter().map(of_piece).collect()
}

impl Reply {
    pub fn is_wrong_on(&self, board: &Board, color: Color) -> bool {
        self.said[color] != Some(board.in_check(color))
    }

    pub fn is_flawless(&self, board: &Board) -> bool {
        self.transcript.defects.is_empty()
            && Color::ALL.iter().all(|&color| !self.is_wrong_on(board, color))
    }

    /// What went wrong besides wrong verdicts, a missing verdict included.
    pub fn defects(&self) -> Vec<Defect> {
        let is_silent = self.transcript.is_orderly()
            && (self.said.white.is_none() || self.said.black.is_none());
        let silence = is_silent.then(|| Defect::unplaced(Failure::Silence));
        self.transcript.defects.iter().cloned().chain(silence).collect()
    }
}

impl Sheet {
    pub fn new(manner: Manner) -> Self {
        Self { manner, ..Self::default() }
    }

    pub fn answer(&self, board: &Board) -> Option<&Reply> {
        self.answers.get(board)
    }

    pub fn transcripts(&self, boards: &[Board]) -> Vec<(Board, &Transcript)> {
        boards.iter().filter_map(|board| Some((*board, &self.answer(board)?.transcript))).collect()
    }

    pub fn reading(&self) -> Interpretation {
        self.reading.clone().unwrap_or_default()
    }

    pub fn read_with(&mut self, reading: Interpretation) {
        self.answers
            .values_mut()
            .for_each(|answer| answer.said = reading.verdicts(&answer.transcript));
        self.reading = Some(reading);
    }

    pub fn verdicts(&self, transcript: &Transcript) -> Said {
        self.reading.as_ref().map(|reading| reading.verdicts(transcript)).unwrap_or_default()
    }

    pub fn trial(&self, board: &Board) -> Trial {
        self.manner.trial(Some(&board.diagram().to_string()))
    }

    /// Whether the board is left out for being like one that hit a limit.
    pub fn avoids(&self, board: &Board) -> bool {
        !self.to_avoid.is_empty() && {
            let own = traits(board);
            self.to_avoid.iter().any(|bad| bad.is_subset(&own))
        }
    }

    /// Whether every board so far has hit a limit, and there were at least two.
    pub fn never_ends(&self) -> bool {
        self.answers.len() >= 2 && self.answers.values().all(|one| one.transcript.run.was_stopped())
    }
}

impl<'a> Subject<'a> {
    pub fn new(program: &'a mut dyn Program) -> Self {
        Self {
            program,
            sheet: Sheet::default(),
            as_the_exercise_says: None,
            runs: 0,
            limit_hits: 0,
            is_unsteady: false,
            trouble: None,
        }
    }

    pub fn was_given_up(&self) -> bool {
        self.limit_hits >= MOST_LIMIT_HITS
    }

    /// The runs in order, up to the first that hits a limit. None once the subject has had its share.
    pub fn run(&mut self, trials: &[Trial], way: Way) -> Vec<Transcript> {
        if self.trouble.is_some() || self.was_given_up() || self.runs >= MOST_RUNS {
            return Vec::new();
        }
        let mut run =
            |trials, way| self.program.run(trials, way).map_err(|error| self.trouble = Some(error));
        let mut transcripts = run(trials, way).unwrap_or_default();
        let count = transcripts.len();
        self.runs += count;
        // Until a program is known to be slow, a time-out may be the machine's or the host's doing.
        if let Some(last) = transcripts.last_mut()
            && last.run.ending == Ending::TimedOut
            && self.limit_hits == 0
            && way != Way::Twin
            && let Some(again) =
                run(&trials[count - 1..count], Way::Fresh).unwrap_or_default().pop()
        {
            self.limit_hits += usize::from(again.run.was_stopped());
            *last = again;
        }
        self.limit_hits += transcripts.iter().filter(|one| one.run.was_stopped()).count();
        transcripts
    }

    pub fn run_one(&mut self, trial: Trial, way: Way) -> Option<Transcript> {
        self.run(&[trial], way).pop()
    }

    /// Asks about all the boards, as far as the limits allow.
    pub fn ask_all(&mut self, boards: &[Board]) {
        while !self.sheet.never_ends() {
            let mut seen = HashSet::new();
            let is_due = |board: &&Board| {
                self.sheet.answer(board).is_none()
                    && !self.sheet.avoids(board)
                    && seen.insert(**board)
            };
            let due: Vec<_> = boards.iter().filter(is_due).copied().collect();
            let Some(last) = self.record(&due) else { return };
            let hits_limit = |answer: &Reply| answer.transcript.run.was_stopped();
            if self.sheet.answer(&last).is_some_and(hits_limit) && !self.sheet.never_ends() {
                let small =
                    smallest_parts(&last).find(|part| self.ask(part).is_some_and(hits_limit));
                let traits = traits(&small.unwrap_or(last));
                if !traits.is_empty() && !self.was_given_up() {
                    self.sheet.to_avoid.push(traits);
                }
            }
        }
    }

    pub fn ask(&mut self, board: &Board) -> Option<&Reply> {
        if self.sheet.answer(board).is_none() && !self.sheet.avoids(board) {
            self.record(&[*board]);
        }
        self.sheet.answer(board)
    }

    /// Runs boards and notes their answers. Gives the last board that was run.
    fn record(&mut self, boards: &[Board]) -> Option<Board> {
        let trials: Vec<_> = boards.iter().map(|board| self.sheet.trial(board)).collect();
        let mut last = None;
        for (board, transcript) in boards.iter().zip(self.run(&trials, Way::Quick)) {
            let mut answer =
                Reply { said: self.sheet.verdicts(&transcript), transcript, has_met_twin: false };
            // With a host, that would cost too much: then only the boards shown are run again.
            if self.sheet.reading.is_some()
                && !self.program.is_hosted()
                && !answer.transcript.run.was_stopped()
            {
                answer = self.seen_again(board, answer);
            }
            self.sheet.answers.insert(*board, answer);
            last = Some(*board);
        }
        last
    }

    /// A wrong answer counts only if a second run gives it too.
    fn seen_again(&mut self, board: &Board, first: Reply) -> Reply {
        let is_right =
            |answer: &Reply| Color::ALL.iter().all(|&color| !answer.is_wrong_on(board, color));
        if is_right(&first) {
            return first;
        }
        let Some(transcript) = self.run_one(self.sheet.trial(board), Way::Fresh) else {
            return first;
        };
        let second =
            Reply { said: self.sheet.verdicts(&transcript), transcript, has_met_twin: false };
        self.is_unsteady |= second.said != first.said;
        if is_right(&second) { second } else { first }
    }

    /// Runs the answered boards again with junk in unset variables. An answer that changes gets a
    /// defect, and the benefit of the doubt.
    pub fn compare_with_twin(&mut self, boards: &[Board]) {
        while self.program.has_twin() {
            let is_due =
                |answer: &Reply| !answer.has_met_twin && answer.transcript.defects.is_empty();
            let due: Vec<_> = boards
                .iter()
                .filter(|board| self.sheet.answer(board).is_some_and(is_due))
                .collect();
            let trials: Vec<_> = due.iter().map(|board| self.sheet.trial(board)).collect();
            let twins = self.run(&trials, Way::Twin);
            if twins.is_empty() {
                return;
            }
            for (board, twin) in due.into_iter().zip(twins) {
                let said = self.sheet.verdicts(&twin);
                let Some(answer) = self.sheet.answers.get_mut(board) else { continue };
                answer.has_met_twin = true;
                // C++'s own check on the index of a string or a vector.
                if twin.run.output.contains("Assertion '__") {
                    answer.transcript.defects.push(Defect::unplaced(Failure::OutOfBounds));
                } else if said != answer.said {
                    answer.transcript.defects.push(Defect::unplaced(Failure::Unset));
                    for color in
                        Color::ALL.into_iter().filter(|&c| said[c] == Some(board.in_check(c)))
                    {
                        answer.said[color] = said[color];
                    }
                }
            }
        }
    }
}
