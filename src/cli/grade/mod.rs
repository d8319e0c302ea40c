//! `scacco grade`: marks for solutions of the exercise.

mod args;
mod class;
mod output;

use std::sync::Arc;

use anyhow::{Result, bail};
use scacco::grade::{self, Course, Grader, Interrupted, Options, Reason, Report, Submission};
use scacco::parse::Error;
use scacco::text::escape_path;
use signal_hook::consts::{SIGINT, SIGTERM};

pub use self::args::{GradeArgs, USAGE};
use self::output::publish;
use super::console::Console;
use super::progress::{Progress, Unit};
use super::usage::misuse;
use super::{exit::Exit, save};

#[inline(never)]
pub fn run(args: GradeArgs, console: &Console) -> Result<Exit> {
    for (kind, path) in [(save::XML, &args.junit), (save::JSON, &args.gradescope)] {
        path.as_deref().map_or(Ok(()), |path| kind.ensure_replaceable(path))?;
    }
    if args.vpl && console.json {
        bail!(misuse("--vpl e --json non si possono usare insieme".to_owned()));
    }
    // Solutions run in process groups of their own, which the terminal's Ctrl-C does not reach.
    let is_signalled = Arc::default();
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    let stop = grade::Stop::from(is_signalled);
    let outcome = match (&args.class, &args.out) {
        (Some(path), Some(out)) => class::run(&args, path, out, stop, console),
        _ => one(&args, stop, console),
    };
    match outcome {
        Err(error) if error.is::<Interrupted>() => {
            console.fail(&error);
            Ok(Exit::Interrupted)
        }
        outcome => outcome,
    }
}

fn one(args: &GradeArgs, stop: grade::Stop, console: &Console) -> Result<Exit> {
    let course = args.course.as_deref().map(Course::read).transpose()?.unwrap_or_default();
    let rubric = course.rubric(args.max_score, None)?;
    let seed = args.seed.unwrap_or(1);
    let options = Options {
        seed,
        timeout: course.timeout(args.timeout),
        confined: !args.no_sandbox && grade::can_confine(),
        templates: args.templates(),
    };
    let grader = Grader::new(options).with_stop(stop).with_boards(&course.boards());
    let progress = Progress::new(Unit::Items("prove"), None);
    let on_run = || progress.advance(1);
    let (student, outcome) = match &args.path {
        Some(path) => {
            if let Err(error) = path.metadata() {
                bail!("{}: {}", escape_path(path), Error::from(error));
            }
            if !args.no_sandbox && !grade::can_confine() {
                console
                    .warn("scacco: attenzione: su questo sistema la soluzione non viene isolata\n");
            }
            (path.to_string_lossy().into_owned(), grader.grade(&Submission::at(path), &on_run)?)
        }
        None if args.command.is_empty() => {
            bail!(misuse(format!("manca la soluzione da valutare\nUso: {USAGE}")))
        }
        None => {
            let words: Vec<_> = args.command.iter().map(|word| word.to_string_lossy()).collect();
            (words.join(" "), grader.grade_command(&args.command, &on_run)?)
        }
    };
    drop(progress);

    let report = Report::new(student, seed, &rubric, outcome);
    if let grade::Outcome::Review { reason: Reason::WholeClass, .. } = report.outcome {
        console.warn("scacco: una classe si valuta con --class PERCORSO --out CARTELLA\n");
    }
    if let Some(path) = &args.gradescope {
        save::JSON.save(path, &report.to_gradescope(), console)?;
    }
    let text = || if args.vpl { report.to_vpl() } else { report.to_text(console.colored()) };
    publish(args, std::slice::from_ref(&report), text, console)?;
    Ok(match &report.outcome {
        grade::Outcome::Graded(marks) if marks.faults.is_empty() => Exit::Answered,
        grade::Outcome::Graded(_) | grade::Outcome::BuildFailed(_) => Exit::AnsweredNo,
        grade::Outcome::Review { .. } => Exit::Failed,
    })
}
