//! What can be wrong with a solution, and which findings count as one cause.

use super::inquiry::{Finding, Inquiry};
use super::situation::{Aim, Blocker, Family, Situation};
use super::transcript::Failure;
use crate::attack::Pattern;
use crate::board::{Color, Role};

/// One mistake in a program. `wording` puts it into Italian.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Cause {
    /// Wrong verdicts that one slip could explain.
    Chess(Vec<Finding>),
    /// The pawns of these colours threaten backwards, and not forwards.
    PawnsReversed(Vec<Color>),
    UpperCaseForBlack,
    KingsSwapped,
    Negated,
    OtherWords,
    AsksForName,
    FixedName(Option<String>),
    ReadsKeyboard,
    ConstantAnswer,
    Fails(Failure),
    /// What it does with a file of this description.
    BadFile(&'static str, Conduct),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Conduct {
    GivesVerdict,
    SaysNothing,
    SaysNothingNew,
    Fails(Failure),
}

impl Cause {
    /// The name by which scripts know its kind.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Chess(findings) => match findings[0].situation.family() {
                Family::Absent => "never-checks",
                Family::Edge => "edge",
                Family::Direction => "direction",
                Family::Distance => "distance",
                Family::Reach => "wrong-squares",
                Family::Blocking => "passes-through",
                Family::Wrap => "wrap",
                Family::OwnKing => "own-king",
                Family::Company => "company",
                Family::Verdict => "verdicts-mixed",
                Family::Unknown => "wrong-verdict",
            },
            Self::PawnsReversed(_) => "pawns-reversed",
            Self::UpperCaseForBlack => "upper-case-for-black",
            Self::KingsSwapped => "kings-swapped",
            Self::Negated => "negated",
            Self::OtherWords => "other-words",
            Self::AsksForName => "asks-for-name",
            Self::FixedName(_) => "fixed-name",
            Self::ReadsKeyboard => "reads-standard-input",
            Self::ConstantAnswer => "constant-answer",
            Self::Fails(Failure::OutOfBounds | Failure::Dangling) => "bad-access",
            Self::Fails(Failure::Crash(_)) => "crash",
            Self::Fails(Failure::Unset) => "unset-variable",
            Self::Fails(Failure::Limit(_)) => "limit",
            Self::Fails(Failure::Silence) => "no-verdict",
            Self::BadFile(..) => "bad-file",
        }
    }

    /// The cause that a group of findings amounts to.
    pub(super) fn of(findings: &[Finding]) -> Self {
        let is_reversed = |color: &Color| {
            let pawn = Role::Pawn.of(*color);
            let has = |situation| {
                findings.iter().any(|one| (one.situation, one.piece) == (situation, pawn))
            };
            let backwards = Pattern::of(Role::Pawn.of(!*color)).steps;
            has(Situation::Always) && backwards.iter().all(|&step| has(Situation::At(step)))
        };
        let reversed: Vec<_> = Color::ALL.into_iter().filter(is_reversed).collect();
        if findings.len() == 3 * reversed.len() {
            Self::PawnsReversed(reversed)
        } else {
            Self::Chess(findings.to_vec())
        }
    }
}

/// The inquiry's findings in groups, one for each cause.
pub(super) fn grouped(inquiry: &Inquiry) -> Vec<Vec<Finding>> {
    let mut groups = Vec::new();
    for &finding in &inquiry.findings {
        join(&mut groups, finding, |other| are_akin(&finding, other));
    }
    for &stray in &inquiry.strays {
        let is_in_company = stray.situation.family() == Family::Company;
        let is_alike =
            |other: &Finding| is_in_company || other.situation.family() != Family::Company;
        // A piece that is known to be wrong is not charged again for what may be the same slip.
        if groups
            .iter()
            .flatten()
            .any(|other| other.piece == stray.piece && other.rule == stray.rule && is_alike(other))
        {
            continue;
        }
        let is_at_its_edge = |other: &Finding| {
            other.situation.family() == Family::Edge
                && Aim::all(&stray.board, stray.defender)
                    .any(|aim| aim.piece == stray.piece && other.situation.fits(aim))
        };
        let is_its_mirror = |other: &Finding| other.rule == stray.rule && is_alike(other);
        match groups.iter().position(|group| {
            group.iter().any(|other| is_at_its_edge(other) || is_its_mirror(other))
        }) {
            Some(at) => groups[at].push(stray),
            None => join(&mut groups, stray, |other| are_akin(&stray, other)),
        }
    }
    // All that is wrong with just one rule is told together, since it costs no more.
    let sole_rule = |group: &[Finding]| {
        Some(group[0].rule).filter(|&rule| group.iter().all(|one| one.rule == rule))
    };
    let mut merged: Vec<Vec<Finding>> = Vec::new();
    for group in groups {
        match merged
            .iter_mut()
            .find(|other| sole_rule(&group).is_some() && sole_rule(other) == sole_rule(&group))
        {
            Some(other) => other.extend(group),
            None => merged.push(group),
        }
    }
    merged
}

/// Adds a finding, and makes one group of all that have something akin to it.
fn join(groups: &mut Vec<Vec<Finding>>, finding: Finding, is_akin: impl Fn(&Finding) -> bool) {
    let mut group: Vec<_> =
        groups.extract_if(.., |group| group.iter().any(&is_akin)).flatten().collect();
    group.push(finding);
    groups.push(group);
}

/// Bounds tests, walks and scans are shared by all pieces; a table of steps is a piece's own.
fn are_akin(one: &Finding, other: &Finding) -> bool {
    let family = one.situation.family();
    // A walk that starts one square late misses its neighbour, whether that is a king or a blocker.
    let starts_late = |one: &Finding, other: &Finding| {
        one.situation == Situation::Adjacent
            && matches!(
                other.situation,
                Situation::Through(Blocker::NextToPiece | Blocker::NextToKing)
            )
    };
    if starts_late(one, other) || starts_late(other, one) {
        return true;
    }
    let is_own = matches!(family, Family::Direction | Family::Reach);
    family == other.situation.family()
        && (!is_own || one.piece.role == other.piece.role || one.situation == other.situation)
}
