//! Finds out how a program wants its board, and how it speaks, before anything is marked.

use super::manner::{Delivery, LineEnds, Manner};
use super::reading::Interpretation;
use super::subject::{Sheet, Subject};
use super::transcript::Failure;
use super::{Cause, Said, Transcript, Way};
use crate::board::{Board, Color};
use crate::check::Position;
use crate::grade::{Outcome, Reason};

/// A program that prints the same for this many plain boards is not reading them.
const SCREENING: usize = 12;

/// What shows that a solution needs something that this machine, or its confinement, denies it.
const OUR_TROUBLES: [(&str, Reason); 18] = [
    ("locale::facet", Reason::MissingLocale),
    ("unsupported locale", Reason::MissingLocale),
    ("ModuleNotFoundError", Reason::MissingLibrary),
    ("ImportError", Reason::MissingLibrary),
    ("error while loading shared libraries", Reason::MissingLibrary),
    ("main class", Reason::JavaLauncher),
    ("ain method", Reason::JavaLauncher),
    ("initialization of VM", Reason::JavaLauncher),
    ("NoClassDefFoundError", Reason::MissingLibrary),
    ("name 'raw_input'", Reason::OtherVersion),
    ("name 'xrange'", Reason::OtherVersion),
    ("HeadlessException", Reason::Window),
    ("TclError", Reason::Window),
    ("Permission denied", Reason::Denied),
    ("Operation not permitted", Reason::Denied),
    (": not found", Reason::MissingCommand),
    ("not recognized as an internal", Reason::MissingCommand),
    ("riconosciuto come comando", Reason::MissingCommand),
];

/// Leaves the subject with the manner and the reading that suit it best, and says whether any
/// gave a verdict. If none did, the subject has its answers to the exercise's own manner.
pub(super) fn conduct(subject: &mut Subject, plain: &[Board]) -> bool {
    doubt_the_host(subject, plain);
    let mut sheets: Vec<(Merit, Sheet)> = Vec::new();
    'deliveries: for delivery in Delivery::all(subject.program.listing()) {
        for line_ends in LineEnds::all() {
            subject.sheet = Sheet::new(Manner { delivery: delivery.clone(), line_ends });
            let merit = try_manner(subject, plain);
            let never_ends = subject.sheet.never_ends();
            let answers = subject.sheet.transcripts(plain);
            let ended = answers.iter().filter(|(_, one)| !one.run.was_stopped()).count();
            sheets.push((merit, std::mem::take(&mut subject.sheet)));
            if merit.sees_a_check_and_a_calm && merit.right_verdicts == 2 * ended {
                break 'deliveries;
            }
            // The few limit hits that are allowed are better spent on the next delivery.
            if never_ends && line_ends.omit_the_last {
                break;
            }
        }
        if sheets.iter().any(|(merit, _)| merit.sees_a_check_and_a_calm) {
            break;
        }
    }
    subject.as_the_exercise_says =
        sheets[0].1.answer(&plain[0]).map(|answer| answer.transcript.clone());
    // Of equals the first wins, which is the nearest to the exercise.
    let Some((merit, sheet)) = sheets.into_iter().rev().max_by_key(|&(merit, _)| merit) else {
        return false;
    };
    subject.sheet = sheet;
    narrow_the_name(subject, plain);
    merit.has_verdicts
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    sees_a_check_and_a_calm: bool,
    has_verdicts: bool,
    right_verdicts: usize,
    /// Then a person may be able to read what we cannot.
    output_varies: bool,
}

fn try_manner(subject: &mut Subject, plain: &[Board]) -> Merit {
    let varies = |sheet: &Sheet| {
        let answers = sheet.transcripts(plain);
        let mut outputs =
            answers.iter().filter(|(_, one)| one.is_orderly()).map(|(_, one)| &one.run.output);
        outputs.next().is_some_and(|first| outputs.any(|other| other != first))
    };
    subject.ask_all(&plain[..SCREENING]);
    let has_gaps = subject
        .sheet
        .transcripts(&plain[..SCREENING])
        .iter()
        .any(|(_, one)| one.is_orderly())
        && subject.sheet.transcripts(&plain[..SCREENING]).iter().any(|(_, one)| !one.is_orderly());
    if has_gaps || varies(&subject.sheet) {
        subject.ask_all(plain);
    }
    let (reading, right_verdicts) = Interpretation::learn(&subject.sheet.transcripts(plain));
    subject.sheet.read_with(reading);
    let answers = || plain.iter().filter_map(|board| Some((board, subject.sheet.answer(board)?)));
    let rightly_says = |verdict: bool| {
        answers().any(|(board, answer)| {
            Color::ALL.iter().any(|&color| {
                board.in_check(color) == verdict && answer.said[color] == Some(verdict)
            })
        })
    };
    let differ = answers().any(|(_, one)| answers().any(|(_, other)| one.said != other.said));
    Merit {
        sees_a_check_and_a_calm: differ && rightly_says(true) && rightly_says(false),
        has_verdicts: answers().any(|(_, answer)| answer.said != Said::default()),
        right_verdicts,
        output_varies: varies(&subject.sheet),
    }
}

/// A host is used only if a fresh process does the same on a board. The host has by then had one
/// with another answer, so that whatever a run leaves behind shows.
fn doubt_the_host(subject: &mut Subject, plain: &[Board]) {
    if subject.program.is_hosted() {
        // Digits may be times or addresses, and a host's traces have more calls in them.
        let gist = |transcript: Transcript| {
            let words = transcript.run.output.replace(|c: char| c.is_ascii_digit(), "");
            (transcript.is_orderly().then_some(words), transcript.run.was_stopped())
        };
        let mut run = |board, way| subject.run_one(subject.sheet.trial(board), way).map(gist);
        let never_ends = Some((None, true));
        let other =
            plain.iter().find(|board| board.verdict() != plain[0].verdict()).unwrap_or(&plain[0]);
        if run(other, Way::Quick) == never_ends {
            return;
        }
        let hosted = run(&plain[0], Way::Quick);
        if hosted != never_ends && hosted != run(&plain[0], Way::Fresh) {
            subject.program.dismiss_hosts();
        }
    }
}

/// Of all the names that were laid, keeps the one that the program opens.
fn narrow_the_name(subject: &mut Subject, plain: &[Board]) {
    let Manner { delivery: Delivery::FixedName(names), line_ends } = subject.sheet.manner.clone()
    else {
        return;
    };
    let sees_check = |said: Said| said.white == Some(true) || said.black == Some(true);
    let Some(board) = plain
        .iter()
        .find(|board| subject.sheet.answer(board).is_some_and(|one| sees_check(one.said)))
    else {
        return;
    };
    for name in names {
        let manner = Manner { delivery: Delivery::FixedName(vec![name]), line_ends };
        let run = subject.run_one(manner.trial(Some(&board.diagram().to_string())), Way::Quick);
        if run.is_some_and(|run| sees_check(subject.sheet.verdicts(&run))) {
            subject.sheet.manner = manner;
            return;
        }
    }
}

/// How the program departs from the exercise in taking its board, if it does.
pub(super) fn departure(manner: &Manner) -> Option<Cause> {
    match &manner.delivery {
        Delivery::Argument => None,
        Delivery::TypedName => Some(Cause::AsksForName),
        Delivery::FixedName(names) => {
            Some(Cause::FixedName((names.len() == 1).then(|| names[0].clone())))
        }
        Delivery::TypedBoard => Some(Cause::ReadsKeyboard),
    }
}

/// Why a program that ends, but never with a verdict, is left to a person.
pub(super) fn without_verdicts(subject: &mut Subject, plain: &[Board]) -> Outcome {
    let answers = subject.sheet.transcripts(plain);
    let varies = answers.windows(2).any(|pair| pair[0].1.run.output != pair[1].1.run.output);
    // In a fresh process a sanitizer names the line.
    let Some(shown) = subject.run_one(subject.sheet.trial(&plain[2]), Way::Fresh) else {
        return Outcome::review(Reason::NoVerdict);
    };
    let crash = shown.defects.iter().find(|defect| matches!(defect.failure, Failure::Crash(_)));
    let ours = OUR_TROUBLES
        .into_iter()
        .find(|(sign, _)| !shown.run.succeeded() && shown.run.output.contains(sign));
    let reason = match (ours, crash) {
        (Some((_, reason)), _) => reason,
        (None, Some(crash)) => {
            let listing = subject.program.listing();
            Reason::Crashes(
                shown.defects.iter().chain([crash]).find_map(|defect| defect.source(listing)),
            )
        }
        (None, None) if varies => Reason::UnreadableVerdicts,
        (None, None) => Reason::NoVerdict,
    };
    Outcome::Review { reason, output: super::witness::shown_output(&shown) }
}
