//! Puts two probes on one board, one for each king, which halves the runs.

use rand::seq::SliceRandom;

use rand_chacha::ChaCha8Rng as Random;

use super::probes::Probe;
use super::{Layout, Query, Topic};
use crate::board::{Board, ByColor, Role};

type Case = (Board, ByColor<Query>);

pub(super) fn pack(mut probes: Vec<Probe>, random: &mut Random) -> Vec<Case> {
    // Plain probes come first, so that a program that has to be stopped has met every piece.
    probes.shuffle(random);
    probes.sort_by_key(|probe| !matches!(probe.topic, Topic::Check(_) | Topic::NearMiss(_)));
    probes.reverse();
    let mut cases = Vec::new();
    while let Some(probe) = probes.pop() {
        let mut partners = probes.iter().enumerate().rev();
        match partners.find_map(|(at, other)| Some((at, pair(&probe, other)?))) {
            Some((at, case)) => {
                probes.remove(at);
                cases.push(case);
            }
            None => cases.extend(single(&probe)),
        }
    }
    cases
}

fn pair(one: &Probe, other: &Probe) -> Option<Case> {
    // Two checks at once are a question of their own.
    let may_share = match (one.topic, other.topic) {
        (Topic::BothKings, Topic::BothKings) => true,
        (Topic::BothKings, _) | (_, Topic::BothKings) => false,
        _ => !(one.is_check && other.is_check),
    };
    if !may_share
        || one.layout.defender() == other.layout.defender()
        || one.has_both_kings
        || other.has_both_kings
    {
        return None;
    }
    let board = one.layout.beside(&other.layout)?;
    let question = |own: &Probe, partner: &Probe| {
        let king = Layout::new(partner.layout.defender(), partner.layout.king());
        Query { topic: own.topic, alone: own.layout.beside(&king).unwrap_or(board) }
    };
    let (one, other) =
        if one.layout.defender() < other.layout.defender() { (one, other) } else { (other, one) };
    Some((board, ByColor { white: question(one, other), black: question(other, one) }))
}

fn single(probe: &Probe) -> Option<Case> {
    let alone = probe.layout.alone()?;
    // What one king does to the other, the other does back.
    let is_mutual = matches!(probe.topic, Topic::Check(Role::King) | Topic::NearMiss(Role::King));
    let topic = |color| {
        if is_mutual || color == probe.layout.defender() { probe.topic } else { Topic::Nothing }
    };
    Some((alone, ByColor::from_fn(|color| Query { topic: topic(color), alone })))
}
