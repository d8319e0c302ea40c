//! Examines a solution in three steps: run the suite, find the causes, word them.
//!
//! Before that, the `interview` finds out how the program takes its board and how it speaks. The
//! `inquiry` then explains wrong verdicts, and `failures` and `bad_files` everything else.

mod bad_files;
mod banner;
mod cause;
mod evidence;
mod failures;
mod glossary;
mod inquiry;
mod interview;
mod manner;
mod program;
mod reading;
mod sentences;
mod shrink;
mod situation;
mod subject;
mod transcript;
mod witness;
mod wording;

use std::io;

use self::cause::Cause;
use self::evidence::Observation;
use self::inquiry::Inquiry;
pub use self::program::Solution;
pub(super) use self::program::{BOARD, Program, Trial, Way};
use self::reading::Dialect;
use self::sentences::Said;
pub use self::sentences::read_verdicts;
use self::subject::Subject;
use self::transcript::Failure;
pub(super) use self::transcript::Transcript;
use self::witness::{Charge, Witness};
use super::cases::Topic;
use super::{Marks, Outcome, Reason, Remark, Rule, Suite};
use crate::board::{Board, Color, Role};

/// Grades a solution that is ready to run. It fails only if `solution` does.
pub fn examine(suite: &Suite, mut solution: &mut Solution) -> io::Result<Outcome> {
    conduct(suite, &mut solution)
}

pub(super) fn conduct(suite: &Suite, program: &mut dyn Program) -> io::Result<Outcome> {
    loop {
        let mut subject = Subject::new(program);
        let outcome = sit(suite, &mut subject);
        match (subject.trouble, outcome) {
            (Some(error), _) => return Err(error),
            (None, Some(mut outcome)) => {
                outcome.add_remarks(program.blind_spots());
                return Ok(outcome);
            }
            (None, None) => program.dismiss_hosts(),
        }
    }
}

/// `None` if a fresh process does not bear out what was seen in a host.
fn sit(suite: &Suite, subject: &mut Subject) -> Option<Outcome> {
    if !interview::conduct(subject, &suite.plain) {
        let answers = subject.sheet.transcripts(&suite.plain);
        let Some((board, endless)) = answers.first().filter(|_| subject.sheet.never_ends()) else {
            return Some(interview::without_verdicts(subject, &suite.plain));
        };
        let cause = Cause::Fails(Failure::Limit(endless.run.ending));
        return Some(nothing_earned(Charge::on_output(cause, *board), subject));
    }
    // These come first, or a program that has to be stopped would never meet them.
    let attempts = bad_files::attempts(suite, subject);
    let observations = evidence::gather(suite, subject);
    if let Some(board) = shows_constant_answer(&observations) {
        return Some(constant(board, suite, subject));
    }

    let inquiry = Inquiry::conduct(&observations, subject);
    let mut charges: Vec<_> =
        cause::grouped(&inquiry).iter().map(|group| Charge::of_findings(group)).collect();
    charges.extend(failures::charges(&observations, subject));
    add_habits(&mut charges, suite, subject);
    let answers = observations.iter().filter_map(|one| subject.sheet.answer(&one.board));
    let mut sites: Vec<_> =
        answers.flat_map(|answer| &answer.transcript.defects).map(|one| one.site.clone()).collect();
    sites.sort_unstable();
    sites.dedup();
    charges.extend(bad_files::charges(attempts, &sites, subject));

    let mut witnesses = charges.iter_mut().flat_map(|charge| &mut charge.witnesses);
    if subject.program.is_hosted() && !witnesses.all(|witness| witness.confirm(subject)) {
        return None;
    }
    let unproven = unproven(&observations);
    if is_erratic(&unproven, &inquiry, &charges) {
        let shown = charges[0].witnesses.remove(0);
        let fault = Charge { witnesses: vec![shown], ..charges.remove(0) }
            .diagnosis(String::new(), subject)
            .faults
            .remove(0);
        return Some(Outcome::Review {
            reason: Reason::Erratic,
            output: fault.evidence(false).trim_end().to_owned(),
        });
    }

    let mut remarks: Vec<_> =
        caught_by_the_net(suite, &inquiry, &charges, subject).into_iter().collect();
    let unanswered = observations.iter().filter(|one| one.said.is_none()).count();
    let conditions = [
        (Remark::MostlyUnanswered, 2 * unanswered > observations.len()),
        (Remark::GivenUp, subject.was_given_up()),
        (Remark::Unsteady, subject.is_unsteady),
    ];
    remarks.extend(conditions.into_iter().filter(|(_, holds)| *holds).map(|(remark, _)| remark));

    Some(Outcome::Graded(marks(charges, unproven, remarks, subject)))
}

fn marks(
    mut charges: Vec<Charge>,
    unproven: Vec<Rule>,
    remarks: Vec<Remark>,
    subject: &mut Subject,
) -> Marks {
    charges.sort_by_key(|charge| charge.witnesses.iter().map(|witness| witness.rule).min());
    let kinds: Vec<_> = charges.iter().map(|charge| charge.cause.key()).collect();
    let diagnoses = charges.into_iter().map(|charge| {
        let (kind, rule) = (charge.cause.key(), charge.witnesses[0].rule);
        let key = match charge.cause {
            Cause::BadFile(..) => rule.key().to_owned(),
            _ if kinds.iter().filter(|&&other| other == kind).count() > 1 => {
                format!("{kind}-{}", rule.key())
            }
            _ => kind.to_owned(),
        };
        charge.diagnosis(key, subject)
    });
    Marks::new(diagnoses.collect(), unproven, remarks)
}

fn nothing_earned(charge: Charge, subject: &mut Subject) -> Outcome {
    Outcome::Graded(marks(vec![charge], Rule::all().collect(), Vec::new(), subject))
}

/// If most boards got an answer, and always the same one: a small board on which it is wrong.
fn shows_constant_answer(observations: &[Observation]) -> Option<Board> {
    let answered: Vec<_> = observations.iter().filter(|one| one.said.is_some()).collect();
    let is_constant = |color| {
        let mut verdicts = answered.iter().filter(|one| one.color == color).map(|one| one.said);
        verdicts.next().is_none_or(|first| verdicts.all(|other| other == first))
    };
    let applies =
        5 * answered.len() > 2 * observations.len() && Color::ALL.into_iter().all(is_constant);
    let mistakes = answered.iter().filter(|one| applies && one.is_mistake());
    mistakes.map(|one| one.board).min_by_key(|board| board.occupied().len().abs_diff(3))
}

/// Zero, unless something other than the verdicts' own words changes with the board.
fn constant(board: Board, suite: &Suite, subject: &mut Subject) -> Outcome {
    let telling = |(_, transcript): &(Board, &Transcript)| {
        let lines =
            transcript.run.output.lines().filter(|line| read_verdicts(line) != Said::default());
        lines.collect::<String>()
    };
    let answers = subject.sheet.transcripts(&suite.plain);
    if answers.windows(2).any(|pair| telling(&pair[0]) != telling(&pair[1])) {
        return interview::without_verdicts(subject, &suite.plain);
    }
    nothing_earned(Charge::on_output(Cause::ConstantAnswer, board), subject)
}

/// Charges for how the program takes its board, and how it speaks.
fn add_habits(charges: &mut Vec<Charge>, suite: &Suite, subject: &Subject) {
    let is_misread = |board: &&Board| {
        subject.sheet.answer(board).is_some_and(|answer| {
            answer.is_flawless(board) && read_verdicts(&answer.transcript.run.output) != answer.said
        })
    };
    let example = *suite.plain[2..].iter().find(is_misread).unwrap_or(&suite.plain[2]);
    let dialect = match subject.sheet.reading().dialect {
        Dialect::Standard => None,
        Dialect::Swapped => Some(Cause::KingsSwapped),
        Dialect::Negated => Some(Cause::Negated),
        Dialect::Own(_) => Some(Cause::OtherWords),
    };
    let reversed =
        charges.iter().position(|charge| charge.cause == Cause::PawnsReversed(Color::ALL.into()));
    match (dialect, reversed) {
        // Taking upper case for Black swaps the kings and turns the pawns round, in one go.
        (Some(Cause::KingsSwapped), Some(at)) => {
            let pawns = &mut charges[at];
            pawns.cause = Cause::UpperCaseForBlack;
            pawns.witnesses[0].defender = None;
            pawns.witnesses.insert(0, Witness::of_board(Rule::Output, example));
        }
        (dialect, _) => charges.extend(dialect.map(|cause| Charge::on_output(cause, example))),
    }
    if let Some(cause) = interview::departure(&subject.sheet.manner) {
        let mut charge = Charge::on_output(cause, example);
        charge.witnesses[0].transcript = subject.as_the_exercise_says.clone();
        charge.witnesses[0].input = super::Input::Board(suite.plain[0]);
        charges.push(charge);
    }
}

/// The pieces that are right on under a quarter of their plain checks, or of their near misses.
fn unproven(observations: &[Observation]) -> Vec<Rule> {
    let is_poor = |topic: Topic| {
        let asked: Vec<_> = observations.iter().filter(|one| one.topic == topic).collect();
        4 * asked.iter().filter(|one| one.is_right()).count() < asked.len()
    };
    let was_met = |role| observations.iter().any(|one| one.topic == Topic::Check(role));
    let poor = |&role: &Role| {
        !was_met(role) || is_poor(Topic::Check(role)) || is_poor(Topic::NearMiss(role))
    };
    Role::ALL.into_iter().filter(poor).map(Rule::Piece).collect()
}

/// Whether half the pieces would earn nothing, for mistakes that follow no pattern or for verdicts
/// that we could not find. Then it is likelier that the board or the answer is being misread.
fn is_erratic(unproven: &[Rule], inquiry: &Inquiry, charges: &[Charge]) -> bool {
    let strays = Rule::all().filter(|&rule| {
        inquiry.strays.iter().any(|stray| stray.rule == rule && stray.board.occupied().len() <= 3)
    });
    let is_silent = |charge: &Charge| {
        charge.cause == Cause::Fails(Failure::Silence) && charge.witnesses.len() > 3
    };
    unproven.len() >= 3 && (strays.count() >= 3 || charges.iter().any(is_silent))
}

/// A fault that only the seed's random boards show. It is told, but costs nothing.
fn caught_by_the_net(
    suite: &Suite,
    inquiry: &Inquiry,
    charges: &[Charge],
    subject: &mut Subject,
) -> Option<Remark> {
    // Failures and mistakes without a pattern could account for anything.
    if !inquiry.strays.is_empty()
        || charges.iter().any(|charge| matches!(charge.cause, Cause::Fails(_)))
    {
        return None;
    }
    subject.ask_all(suite.random());
    let mut charge = suite.random().iter().find_map(|&board| {
        if let Some(defect) = subject.sheet.answer(&board)?.defects().into_iter().next() {
            return Charge::of_witnesses(vec![Witness::of_defect(Rule::Output, board, defect)]);
        }
        let small = Color::ALL.into_iter().find_map(|color| {
            let observation = Observation::new(subject, board, color, Topic::Crowd)?;
            observation.is_mistake().then(|| inquiry.unexplained_core(&observation, subject))?
        })?;
        Some(Charge::of_findings(&[inquiry::stray(small.board, small.color)]))
    })?;
    let is_real = charge.witnesses[0].confirm(subject);
    let mut diagnosis = charge.diagnosis("random-board".to_owned(), subject);
    is_real.then(|| Remark::OnlyOnRandomBoard(Box::new(diagnosis.faults.remove(0))))
}
