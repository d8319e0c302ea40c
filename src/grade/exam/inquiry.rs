//! From wrong verdicts to the situations in which they always happen.
//!
//! Each mistake is shrunk. Among the situations that its board is in, those are kept in which the
//! piece is wrong on *every* board of the suite, and the one that explains most becomes a finding.
//! So a finding never claims more than the evidence shows.

use std::collections::{BTreeMap, HashMap};

use super::evidence::Observation;
use super::shrink::{extras, shrink};
use super::situation::{Aim, Family, Situation};
use super::subject::Subject;
use crate::board::{Board, Color, Piece, Role, Shape};
use crate::check::Position;
use crate::grade::Rule;
use crate::grade::cases::{Layout, Topic};

/// A situation is believed once it has been seen to go wrong on this many boards.
const ENOUGH_BOARDS: usize = 3;
/// After this many mistakes of a piece without a pattern, its crowded boards are no longer shrunk.
const ENOUGH_STRAYS: usize = 4;

/// In this situation, the program is wrong about this piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) struct Finding {
    pub situation: Situation,
    /// For a situation that concerns the whole verdict, the other king.
    pub piece: Piece,
    pub(super) rule: Rule,
    /// The smallest board that shows it, and whose verdict is wrong there.
    pub(super) board: Board,
    pub(super) defender: Color,
}

/// How one piece fares in one situation.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The boards that are simple enough to be a fair test, by how they were answered.
    wrong: usize,
    right: usize,
    /// The mistakes that it would explain, on boards of any size.
    explained: usize,
}

#[derive(Default)]
pub(super) struct Inquiry {
    observations: Vec<Observation>,
    records: HashMap<Situation, BTreeMap<Piece, Record>>,
    pub findings: Vec<Finding>,
    /// Mistakes that fit no pattern.
    pub strays: Vec<Finding>,
}

impl Inquiry {
    pub fn conduct(observations: &[Observation], subject: &mut Subject) -> Self {
        let mut inquiry = Self { observations: observations.to_vec(), ..Self::default() };
        let mut mistakes: Vec<_> = observations.iter().filter(|one| one.is_mistake()).collect();
        // Missed checks come first, since a line that is never walked cannot pass through anything.
        mistakes.sort_by_key(|one| (!one.board.in_check(one.color), one.board.occupied().len()));
        for mistake in mistakes {
            if let Some(small) = inquiry.unexplained_core(mistake, subject) {
                inquiry.explain(small, subject);
            }
        }
        inquiry.complete();
        inquiry
    }

    /// The smallest board behind a mistake, unless what has been found accounts for it.
    pub fn unexplained_core(
        &self,
        mistake: &Observation,
        subject: &mut Subject,
    ) -> Option<Observation> {
        let Observation { board, color, said, .. } = *mistake;
        let has_strayed = |aim: Aim| {
            self.strays.iter().filter(|stray| stray.piece == aim.piece).count() >= ENOUGH_STRAYS
        };
        let any = if board.in_check(color) {
            Situation::MissedSometimes
        } else {
            Situation::ImaginedSometimes
        };
        if self.explains(&board, color)
            || extras(&board).len() > 2 && any.aims(&board, color).into_iter().any(has_strayed)
        {
            return None;
        }
        let small = shrink(&board, |part| {
            part.in_check(color) == board.in_check(color)
                && subject.ask(part).is_some_and(|answer| answer.said[color] == said)
        });
        subject.compare_with_twin(&[small]);
        Observation::new(subject, small, color, Topic::Nothing)
            .filter(|small| small.is_mistake() && !self.explains(&small.board, color))
    }

    fn explains(&self, board: &Board, color: Color) -> bool {
        let covered = self.findings.iter().flat_map(|finding| {
            let aims = finding.situation.aims(board, color).into_iter();
            aims.filter(|aim| aim.piece == finding.piece)
                .map(|aim| (finding.situation.family(), aim.from))
        });
        let covered: Vec<_> = covered.collect();
        let is_lost = |attacker| {
            covered.iter().any(|&(family, from)| family == Family::Verdict || from == attacker)
        };
        !covered.is_empty() && board.attackers(color).all(is_lost)
    }

    fn explain(&mut self, small: Observation, subject: &mut Subject) {
        let Observation { board, color: defender, .. } = small;
        let is_miss = board.in_check(defender);
        let mut candidates = Vec::new();
        for situation in
            Aim::all(&board, defender).flat_map(|aim| Situation::candidates(aim, is_miss))
        {
            // Interpretation past an edge is the cause of such a wrap, and is charged already.
            let is_spoilt = small.is_tainted && situation.family() == Family::Wrap;
            for aim in situation.aims(&board, defender) {
                if !is_spoilt && !candidates.contains(&(situation, aim.piece)) {
                    candidates.push((situation, aim.piece));
                }
            }
        }
        candidates.retain(|&(situation, piece)| self.holds(situation, piece, 0));
        candidates.sort_by_cached_key(|&(situation, _)| {
            let is_known = self.findings.iter().any(|finding| finding.situation == situation);
            let records = self.records(situation).values();
            let explained: usize =
                records.filter(|one| one.right == 0).map(|one| one.explained).sum();
            std::cmp::Reverse((is_known, explained))
        });
        for (situation, piece) in candidates {
            if !self.holds(situation, piece, ENOUGH_BOARDS) {
                self.try_elsewhere(small, situation, subject);
            }
            // A line from corner to corner has only so many places to be.
            let least = if small.is_tainted { ENOUGH_BOARDS } else { 2 };
            if self.holds(situation, piece, least) {
                let rule = if situation.family() == Family::Verdict {
                    Rule::Output
                } else {
                    Rule::Piece(piece.role)
                };
                self.findings.push(Finding { situation, piece, rule, board, defender });
                return;
            }
        }
        if !small.is_tainted {
            self.strays.push(stray(board, defender));
        }
    }

    /// Whether the piece is wrong whenever it is in the situation, on at least so many boards.
    fn holds(&mut self, situation: Situation, piece: Piece, least: usize) -> bool {
        let record = self.records(situation).get(&piece).copied().unwrap_or_default();
        record.right == 0 && record.wrong >= least
    }

    fn records(&mut self, situation: Situation) -> &BTreeMap<Piece, Record> {
        let Self { records, observations, findings, .. } = self;
        let family = situation.family();
        // A line that the piece never follows says nothing about what it passes through.
        let is_lost = |aim: Aim| {
            let loses = |known: &Finding| {
                known.situation.is_miss() && known.piece == aim.piece && known.situation.fits(aim)
            };
            family == Family::Blocking && findings.iter().any(loses)
        };
        records.entry(situation).or_insert_with(|| {
            let mut records = BTreeMap::<_, Record>::new();
            for one in observations.iter().filter(|one| one.said.is_some()) {
                for aim in situation.aims(&one.board, one.color) {
                    let record = records.entry(aim.piece).or_default();
                    record.explained += usize::from(one.is_mistake());
                    if is_fair_test(one, family) {
                        record.wrong += usize::from(one.is_mistake());
                        record.right += usize::from(one.is_right() && !is_lost(aim));
                    }
                }
            }
            records
        })
    }

    /// Asks about the same pieces in other parts of the board, to put a situation to the test.
    fn try_elsewhere(&mut self, small: Observation, situation: Situation, subject: &mut Subject) {
        let shifts = [
            (0, 0),
            (1, 1),
            (-1, -1),
            (2, 0),
            (0, -2),
            (-2, 0),
            (0, 2),
            (-1, 0),
            (0, 1),
            (1, 0),
            (0, -1),
        ];
        let boards =
            shifts.into_iter().filter_map(|shift| shifted(&small.board, small.color, shift));
        let boards = boards.filter(|board| !situation.aims(board, small.color).is_empty());
        for board in boards.take(ENOUGH_BOARDS + 1) {
            subject.ask(&board);
            if !self
                .observations
                .iter()
                .any(|known| known.board == board && known.color == small.color)
            {
                self.observations.extend(Observation::new(
                    subject,
                    board,
                    small.color,
                    Topic::Nothing,
                ));
            }
        }
        self.records.remove(&situation);
    }

    /// A piece whose mistakes one finding explained may also be in another finding's situation.
    fn complete(&mut self) {
        let known = self.findings.clone();
        for (model, other) in
            known.iter().flat_map(|model| known.iter().map(move |other| (model, other)))
        {
            let is_new = !self
                .findings
                .iter()
                .any(|one| (one.situation, one.piece) == (model.situation, other.piece));
            if is_new
                && model.situation.family() == other.situation.family()
                && self.holds(model.situation, other.piece, 1)
            {
                self.findings.push(Finding { situation: model.situation, ..*other });
            }
        }
    }
}

/// With more enemies about than a situation needs, another fault could make the answer right by chance.
fn is_fair_test(observation: &Observation, family: Family) -> bool {
    let Observation { board, color, .. } = observation;
    let enemies = extras(board).iter().filter(|(_, piece)| piece.color != *color).count();
    let has_one_check_at_most = board.attackers(*color).count() <= 1;
    match family {
        Family::Verdict => true,
        Family::Company => has_one_check_at_most,
        Family::Blocking => enemies <= 2,
        _ => has_one_check_at_most && enemies <= 1,
    }
}

/// The king and its company moved together. The other king goes along only if it is part of it.
fn shifted(board: &Board, defender: Color, shift: (i8, i8)) -> Option<Board> {
    let moved = |square| Shape::CHESS.step(square, shift);
    let others = extras(board);
    let is_in_the_way = others
        .iter()
        .any(|&(at, _)| at.between(board.king(defender)).any(|on| on == board.king(!defender)));
    let other_king = (board.king(!defender), Role::King.of(!defender));
    let along =
        (others.is_empty() || is_in_the_way || board.in_check(!defender)).then_some(other_king);
    let start = Layout::new(defender, moved(board.king(defender))?);
    others
        .into_iter()
        .chain(along)
        .try_fold(start, |layout, (at, piece)| layout.with(piece, moved(at)?))?
        .alone()
}

/// The piece that a small board is about: its one attacker, its one slider with a blocked line, or
/// its only piece. A blocker is never it.
pub(super) fn culprit(board: &Board, defender: Color) -> Option<Piece> {
    let only = |pieces: Vec<Piece>| if pieces.len() == 1 { Some(pieces[0]) } else { None };
    let others = extras(board);
    if board.attackers(defender).count() > 1 {
        None
    } else if others.is_empty() {
        Some(Role::King.of(!defender))
    } else if others.len() == 1 {
        Some(others[0].1)
    } else if board.in_check(defender) && board.in_check(!defender) {
        None
    } else if board.in_check(defender) {
        board.attackers(defender).next().and_then(|from| board.piece_at(from))
    } else {
        only(
            board
                .blocked_threats(defender)
                .iter()
                .filter_map(|line| board.piece_at(line.from))
                .collect(),
        )
    }
}

pub(super) fn stray(board: Board, defender: Color) -> Finding {
    let situation = match (board.in_check(defender), extras(&board).len()) {
        (true, 2..) => Situation::MissedInCompany,
        (true, _) => Situation::MissedSometimes,
        (false, _) => Situation::ImaginedSometimes,
    };
    let culprit = culprit(&board, defender);
    let rule = culprit.map_or(Rule::Output, |piece| Rule::Piece(piece.role));
    Finding { situation, piece: culprit.unwrap_or(Role::King.of(!defender)), rule, board, defender }
}
