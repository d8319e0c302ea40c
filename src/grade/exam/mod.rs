//! Tries a solution on the suite, and works out which rules it breaks.

mod blame;
mod naming;
mod program;
mod shrink;
mod subject;
mod transcript;
mod wording;

use std::collections::BTreeMap;
use std::io;

pub use self::program::Solution;
pub(super) use self::program::{BOARD, Program, Trial, Way};
use self::subject::{Said, Subject};
use self::transcript::Banner;
pub use self::transcript::read_verdicts;
use super::Reason;
use super::{Fault, Input, Marks, Outcome, Rule, Run, Suite};
use crate::board::{Board, ByColor, Color};
use crate::check::Position;

/// A solution is given up on after this many runs in a row that never end.
const PATIENCE: usize = 3;

/// What shows that a solution needs something that this machine, or its confinement, denies it.
const OUR_TROUBLES: [(&str, Reason); 11] = [
    ("locale::facet", Reason::MissingLocale),
    ("unsupported locale", Reason::MissingLocale),
    ("ModuleNotFoundError", Reason::MissingLibrary),
    ("ImportError", Reason::MissingLibrary),
    ("error while loading shared libraries", Reason::MissingLibrary),
    ("NoClassDefFoundError", Reason::MissingLibrary),
    ("initialization of VM", Reason::JavaLauncher),
    ("HeadlessException", Reason::Window),
    ("TclError", Reason::Window),
    (": not found", Reason::MissingCommand),
    ("Permission denied", Reason::Denied),
];

/// Grades a solution that is ready to run. It fails only if `solution` does.
pub fn examine(suite: &Suite, solution: &mut Solution) -> io::Result<Outcome> {
    let mut subject = Subject::new(solution);
    let outcome = judge(suite, &mut subject);
    subject.failure.map_or(Ok(outcome), Err)
}

pub(super) fn conduct(suite: &Suite, program: &mut dyn Program) -> io::Result<Outcome> {
    examine(suite, &mut |text| {
        let files = text.map(|text| (BOARD.to_owned(), text.to_owned())).into_iter().collect();
        Ok(program.run(&[Trial { files, typed: "\n".repeat(8) }], Way::Quick)?.remove(0))
    })
}

fn judge(suite: &Suite, subject: &mut Subject) -> Outcome {
    let tried = try_boards(&suite.boards, subject);
    let ended =
        || tried.iter().filter_map(|board| subject.known(board)).filter(|run| run.is_orderly());
    subject.banner = Banner::new(ended().map(|run| &*run.output));

    // A king's verdicts are worth judging only if they are not always the same.
    let varies = |color: Color| {
        let said = || tried.iter().map(|board| subject.known_verdicts(board)[color]);
        said().any(|one| one == Some(true)) && said().any(|other| other != Some(true))
    };
    let judged = ByColor::from_fn(varies);
    if !judged.white && !judged.black {
        return without_verdicts(tried, subject);
    }

    let mut faults: BTreeMap<Rule, Fault> = BTreeMap::new();
    faults.extend(mix_up(tried, subject).map(|fault| (Rule::Output, fault)));
    blame::find_faults(tried, judged, subject, &mut faults);
    if let Some(fault) = other_trouble(tried, suite, judged, subject) {
        faults.entry(Rule::Output).or_insert(fault);
    }
    faults.extend(try_bad_files(suite, subject).into_iter().map(|fault| (fault.rule, fault)));

    // Checks that got no verdict at all show no fault in a piece, but they cannot earn anything.
    let checks: Vec<_> =
        suite.boards.iter().filter_map(|board| Some((board, only_check(board)?))).collect();
    let answered = checks.iter().filter(|&&(board, color)| {
        judged[color] && subject.known_verdicts(board) != Said::default()
    });
    let shown = (100 * answered.count() / checks.len().max(1)) as f64 / 100.0;
    let credit = |rule| match rule {
        _ if faults.contains_key(&rule) => 0.0,
        Rule::Piece(_) if faults.contains_key(&Rule::Output) => shown,
        _ => 1.0,
    };
    let credit = Rule::all().map(|rule| (rule, credit(rule))).collect();
    Outcome::Graded(Marks { program: None, faults: faults.into_values().collect(), credit })
}

fn right_answer(board: &Board) -> Said {
    ByColor::from_fn(|color| Some(board.in_check(color)))
}

/// The king in check, if there is just one.
fn only_check(board: &Board) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| board.in_check(color) && !board.in_check(!color))
}

/// Runs the boards, and gives those that were run.
fn try_boards<'a>(boards: &'a [Board], subject: &mut Subject) -> &'a [Board] {
    let mut endless = 0;
    let tried = boards.iter().take_while(|board| {
        let run = if endless < PATIENCE { subject.run(board) } else { None };
        endless = if run.is_some_and(Run::was_stopped) { endless + 1 } else { 0 };
        run.is_some()
    });
    &boards[..tried.count()]
}

/// A solution that never tells one board from another earns nothing, unless we may be to blame.
fn without_verdicts(tried: &[Board], subject: &Subject) -> Outcome {
    let runs = || tried.iter().filter_map(|board| Some((board, subject.known(board)?)));
    let Some((_, first)) = runs().next() else {
        return Outcome::review(Reason::NoVerdict);
    };
    let review = |reason: Reason, run: &Run| Outcome::Review { reason, output: run.excerpt() };

    let said = |run: &Run| read_verdicts(&run.output);
    let has_verdicts = runs().any(|(_, run)| !run.was_stopped() && said(run) != Said::default());
    if let Some((_, reason)) =
        OUR_TROUBLES.into_iter().find(|(sign, _)| first.output.contains(sign))
        && !has_verdicts
    {
        return review(reason, first);
    }
    // A printed board may vary beside a constant verdict; but if its own line varies, it is misread.
    let telling = |run: &Run| {
        let lines = run
            .output
            .lines()
            .filter(|line| !has_verdicts || read_verdicts(line) != Said::default());
        lines.map(String::from).collect::<Vec<_>>()
    };
    let mut outputs = runs().filter(|(_, run)| run.is_orderly()).map(|(_, run)| run);
    if let Some(one) = outputs.next()
        && let usual = telling(one)
        && outputs.any(|other| telling(other) != usual)
    {
        return review(Reason::UnreadableVerdicts, one);
    }

    let is_wrong = |board: &Board, run| said(run) != right_answer(board);
    let wrong = runs().filter(|&(board, run)| run.was_stopped() || is_wrong(board, run));
    let (board, run) =
        wrong.min_by_key(|(board, _)| board.occupied().len()).unwrap_or((&tried[0], first));
    let message = match has_verdicts && run.is_orderly() {
        true => "il programma dà sempre la stessa risposta, qualunque sia la scacchiera".to_owned(),
        false if run.is_orderly() => "il programma non scrive mai un verdetto; il nome del file gli arriva come primo argomento".to_owned(),
        false => format!("il programma {}", wording::silence(run)),
    };
    let faults = vec![subject.fault(Rule::Output, message, board)];
    Outcome::Graded(Marks { program: None, faults, credit: BTreeMap::new() })
}

/// Finds sentences that are nearly always the wrong way round, and from now on reads them turned.
fn mix_up(tried: &[Board], subject: &mut Subject) -> Option<Fault> {
    type Lens = fn(Said) -> Said;
    let lenses: [(Lens, &str); 2] = [
        (
            |said| ByColor::from_fn(|color| said[!color]),
            "il programma scambia il re bianco con il nero",
        ),
        (
            |said| ByColor::from_fn(|color| said[color].map(|in_check| !in_check)),
            "il programma scambia «è sotto scacco» con «non è sotto scacco»",
        ),
    ];
    // Only a board with one check tells all three readings apart.
    let telling: Vec<_> = tried.iter().filter(|board| only_check(board).is_some()).collect();
    let right =
        |lens: Lens, board: &Board| lens(subject.known_verdicts(board)) == right_answer(board);
    let score = |lens| tried.iter().filter(|board| right(lens, board)).count();
    let (lens, message) = lenses.into_iter().max_by_key(|&(lens, _)| score(lens))?;
    let shown: Vec<_> = telling.iter().filter(|board| right(lens, board)).collect();
    if 3 * shown.len() < 2 * telling.len() {
        return None;
    }
    let board = shown.into_iter().min_by_key(|board| board.occupied().len())?;
    let color = only_check(board)?;
    let small =
        shrink::shrink(board, |smaller| smaller.in_check(color) && subject.errs(smaller, color));
    subject.lens = lens;
    Some(subject.fault(Rule::Output, message.to_owned(), &small))
}

/// What is wrong beyond single verdicts: a king never told, a crash after them, being given up on.
fn other_trouble(
    tried: &[Board],
    suite: &Suite,
    judged: ByColor<bool>,
    subject: &mut Subject,
) -> Option<Fault> {
    if let Some(color) = Color::ALL.into_iter().find(|&color| !judged[color]) {
        let board = tried.iter().find(|board| subject.errs(board, color))?;
        let small = shrink::shrink(board, |smaller| subject.errs(smaller, color));
        return Some(subject.fault(Rule::Output, wording::stuck(color), &small));
    }
    let board = tried.iter().find(|board| {
        let crashed = subject.known(board).is_some_and(Run::crashed);
        crashed && !Color::ALL.iter().any(|&color| subject.errs(board, color))
    });
    let given_up = tried.last().filter(|_| tried.len() < suite.boards.len());
    let board = board.or(given_up)?;
    let message = format!("il programma {}", wording::silence(subject.known(board)?));
    Some(subject.fault(Rule::Output, message, board))
}

/// Right means some message, no verdict and no crash.
fn try_bad_files(suite: &Suite, subject: &mut Subject) -> Vec<Fault> {
    let mut attempt = |rule, text: Option<&str>, description: &str| {
        let run = subject.run_file(text)?;
        let conduct = if !run.is_orderly() {
            wording::silence(&run)
        } else if read_verdicts(&subject.banner.strip(&run.output)) != Said::default() {
            "dà un verdetto invece di rifiutarlo"
        } else if !subject.banner.has_message(&run.output, text.unwrap_or_default()) {
            "non scrive nessun messaggio di errore"
        } else {
            return None;
        };
        let input = text.map_or(Input::Missing, |text| Input::Malformed(text.to_owned()));
        Some(Fault {
            rule,
            message: format!("con {description} il programma {conduct}"),
            input,
            output: run.excerpt(),
        })
    };
    let missing = attempt(Rule::MissingFile, None, "un file che non esiste");
    let mut files = suite.malformed.iter();
    let malformed =
        files.find_map(|file| attempt(Rule::BadFormat, Some(&file.text), file.description));
    missing.into_iter().chain(malformed).collect()
}

impl Run {
    fn crashed(&self) -> bool {
        let reports =
            ["Traceback (most recent", "Exception in thread \"", "panicked at ", "DEADLYSIGNAL"];
        match self.ending {
            super::Ending::Exited(status) => {
                status != 0 && reports.iter().any(|sign| self.output.contains(sign))
            }
            ending => matches!(ending, super::Ending::Killed(_)),
        }
    }

    fn is_orderly(&self) -> bool {
        !self.was_stopped() && !self.crashed()
    }
}
