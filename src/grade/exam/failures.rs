//! Crashes, bad accesses, unset variables, limits and missing verdicts, on well-formed boards.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Cause;
use super::evidence::Observation;
use super::inquiry::culprit;
use super::shrink::{extras, kings_touch, shrink, smallest_parts};
use super::subject::Subject;
use super::transcript::{Defect, Failure};
use super::witness::{Charge, Witness};
use crate::board::{Board, Color, Piece};
use crate::grade::Rule;

/// For each place in the program and each set of pieces, so many boards are shrunk.
const BOARDS_SHRUNK: usize = 6;

/// Failures that are likely to be one slip: a bad index may crash on one board and not on another.
fn kin(failure: &Failure) -> u8 {
    match failure {
        Failure::OutOfBounds | Failure::Dangling | Failure::Crash(_) => 0,
        Failure::Unset => 1,
        Failure::Limit(_) => 2,
        Failure::Silence => 3,
    }
}

/// A charge for each kind of failure, on the rules that its smallest boards need.
pub(super) fn charges(observations: &[Observation], subject: &mut Subject) -> Vec<Charge> {
    let mut boards: Vec<_> = observations.iter().map(|one| one.board).collect();
    boards.sort_by_key(|board| board.occupied().len());
    boards.dedup();
    let mut witnesses: BTreeMap<u8, Vec<Witness>> = BTreeMap::new();
    let mut shrunk: HashMap<(String, Vec<Piece>), usize> = HashMap::new();
    for board in boards {
        for defect in
            subject.sheet.answer(&board).map(|answer| answer.defects()).unwrap_or_default()
        {
            // Large boards are many and slow to shrink, so they all share one allowance.
            let mut pieces: Vec<_> = extras(&board).into_iter().map(|(_, piece)| piece).collect();
            pieces.truncate(if pieces.len() > 2 { 0 } else { 2 });
            pieces.sort_unstable();
            let count = shrunk
                .entry((format!("{} {}", defect.site, extras(&board).len() > 2), pieces))
                .or_default();
            *count += 1;
            if *count > BOARDS_SHRUNK {
                continue;
            }
            let small = shrink(&board, |part| shows(subject, part, &defect));
            let known = witnesses.entry(kin(&defect.failure)).or_default();
            let rule = rule_of(&small);
            // A board that needs several pieces adds nothing if one of them fails by itself.
            let pieces = extras(&small);
            let covers = |witness: &Witness| {
                let is_on_board =
                    pieces.iter().any(|(_, piece)| witness.rule == Rule::Piece(piece.role));
                witness.rule == rule || pieces.len() > 1 && (is_on_board || witness.is_bare())
            };
            // Once nothing more is run, a board may keep pieces that it does not need.
            let is_shrunk =
                smallest_parts(&small).take(1).all(|kings| subject.sheet.answer(&kings).is_some());
            if !known.iter().any(covers) && (is_shrunk || known.is_empty()) {
                known.push(Witness::of_defect(rule, small, defect));
            }
        }
    }
    // Where memory is misused, any odd answer may follow from that.
    if witnesses.get(&0).is_some_and(|known| {
        known.iter().any(|one| !matches!(one.cause, Some(Cause::Fails(Failure::Crash(_)))))
    }) {
        witnesses.remove(&1);
    }
    let mut charges: Vec<_> = witnesses.into_values().filter_map(Charge::of_witnesses).collect();
    for charge in &mut charges {
        // Kings that touch are to blame only if kings apart are fine.
        if charge.touches(Rule::Output)
            && charge.witnesses.iter().any(|one| one.rule == Rule::Output && one.is_bare())
        {
            charge.witnesses.retain(|one| one.rule == Rule::Output || !one.is_bare());
        }
    }
    charge_the_unanswered(observations, subject, &mut charges);
    charges
}

fn shows(subject: &mut Subject, board: &Board, defect: &Defect) -> bool {
    subject.ask(board);
    if defect.is_from_twin() {
        subject.compare_with_twin(&[*board]);
    }
    subject
        .sheet
        .answer(board)
        .is_some_and(|answer| answer.defects().iter().any(|own| own.site == defect.site))
}

fn rule_of(small: &Board) -> Rule {
    let culprits: HashSet<_> = Color::ALL
        .into_iter()
        .filter_map(|color| culprit(small, color))
        .map(|piece| piece.role)
        .collect();
    match culprits.iter().next() {
        Some(&role) if culprits.len() == 1 && (kings_touch(small) || !extras(small).is_empty()) => {
            Rule::Piece(role)
        }
        _ => Rule::Output,
    }
}

/// A piece whose checks nearly all got no verdict is touched by whatever kept the verdicts away.
fn charge_the_unanswered(observations: &[Observation], subject: &Subject, charges: &mut [Charge]) {
    for piece in Piece::all() {
        let checks: Vec<_> =
            observations.iter().filter(|one| one.plain_check() == Some(piece)).collect();
        let rule = Rule::Piece(piece.role);
        if 4 * checks.iter().filter(|one| one.said.is_some()).count() >= checks.len() {
            continue;
        }
        let unanswered = checks.iter().filter(|one| one.said.is_none());
        let mut defects = unanswered.filter_map(|one| {
            Some((one.board, subject.sheet.answer(&one.board)?.defects().pop()?))
        });
        if let Some((board, defect)) = defects.next()
            && let Some(charge) = charges.iter_mut().find(
                |one| matches!(&one.cause, Cause::Fails(own) if kin(own) == kin(&defect.failure)),
            )
            && !charge.touches(rule)
        {
            charge.witnesses.push(Witness::of_defect(rule, board, defect));
        }
    }
}
