//! The solution under examination: it is asked about boards, and each answer is remembered.

use std::collections::HashMap;
use std::io;

use super::Solution;
use super::transcript::{Banner, read_verdicts};
use crate::board::{Board, ByColor, Color};
use crate::check::Position;
use crate::grade::{Ending, Fault, Input, Rule, Run};

/// After this many runs, or this many that never end, nothing more is asked about boards.
const MOST_RUNS: usize = 2000;
const MOST_ENDLESS: usize = 10;

pub(super) type Said = ByColor<Option<bool>>;

pub(super) struct Subject<'a, 'b> {
    solution: &'a mut Solution<'b>,
    runs: HashMap<Board, Run>,
    endless: usize,
    pub banner: Banner,
    /// Undoes a mix-up in the sentences, once that has been told, so that the rules can be judged.
    pub lens: fn(Said) -> Said,
    /// Why the solution could not be run. The answers since then mean nothing.
    pub failure: Option<io::Error>,
}

impl<'a, 'b> Subject<'a, 'b> {
    pub fn new(solution: &'a mut Solution<'b>) -> Self {
        let (runs, banner) = Default::default();
        Self { solution, runs, endless: 0, banner, lens: |said| said, failure: None }
    }

    /// A time-out may be the machine's doing, so it counts only when it happens again.
    pub fn run_file(&mut self, text: Option<&str>) -> Option<Run> {
        if self.failure.is_some() {
            return None;
        }
        let run = match (self.solution)(text) {
            Ok(Run { ending: Ending::TimedOut, .. }) => (self.solution)(text),
            run => run,
        };
        run.map_err(|error| self.failure = Some(error)).ok()
    }

    /// `None` once the solution has had its share of time.
    pub fn run(&mut self, board: &Board) -> Option<&Run> {
        if !self.runs.contains_key(board)
            && self.runs.len() < MOST_RUNS
            && self.endless < MOST_ENDLESS
        {
            let run = self.run_file(Some(&board.diagram().to_string()))?;
            self.endless += usize::from(run.was_stopped());
            self.runs.insert(*board, run);
        }
        self.known(board)
    }

    pub fn known(&self, board: &Board) -> Option<&Run> {
        self.runs.get(board)
    }

    /// The verdicts given on a board that has been run. One that never ended gave none.
    pub fn known_verdicts(&self, board: &Board) -> Said {
        let ended = self.known(board).filter(|run| !run.was_stopped());
        ended
            .map(|run| (self.lens)(read_verdicts(&self.banner.strip(&run.output))))
            .unwrap_or_default()
    }

    /// What the solution says of one king, if that is wrong: a verdict, or none.
    pub fn mistake(&mut self, board: &Board, color: Color) -> Option<Option<bool>> {
        self.run(board)?;
        Some(self.known_verdicts(board)[color]).filter(|&said| said != Some(board.in_check(color)))
    }

    pub fn errs(&mut self, board: &Board, color: Color) -> bool {
        self.mistake(board, color).is_some()
    }

    pub fn fault(&self, rule: Rule, message: String, board: &Board) -> Fault {
        let output = self.known(board).map(Run::excerpt).unwrap_or_default();
        Fault { rule, message, input: Input::Board(*board), output }
    }
}
