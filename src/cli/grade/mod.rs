//! `scacco grade`: marks for solutions of the exercise.

mod args;
mod class;

use std::time::Duration;

use anyhow::{Result, bail};
use scacco::grade::{self, Grader, Interrupted, Options, Report, Submission, Templates};
use scacco::text::{Error, escape_path};

pub use self::args::{GradeArgs, USAGE};
use super::console::Console;
use super::italian::misuse;
use super::progress::{Progress, Unit};
use super::{Outcome, save};

#[inline(never)]
pub fn run(args: GradeArgs, console: &Console) -> Result<Outcome> {
    if let Some(path) = &args.junit {
        save::XML.ensure_replaceable(path)?;
    }
    // Solutions run in process groups of their own, which the terminal's Ctrl-C does not reach.
    ctrlc::set_handler(grade::interrupt)?;
    let outcome = match (&args.class, &args.out) {
        (Some(path), Some(out)) => class::run(&args, path, out, console),
        _ => one(&args, console),
    };
    match outcome {
        Err(error) if error.is::<Interrupted>() => {
            console.fail(&error);
            Ok(Outcome::Interrupted)
        }
        outcome => outcome,
    }
}

fn grader(args: &GradeArgs, seed: u64) -> Grader {
    Grader::new(Options {
        seed,
        timeout: Duration::from_secs_f64(args.timeout.unwrap_or(2.0)),
        confined: !args.no_sandbox && grade::can_confine(),
        templates: Templates { build: args.build.clone(), run: args.run.clone() },
    })
}

fn rubric(args: &GradeArgs) -> grade::Rubric {
    grade::Rubric { max_score: args.max_score.unwrap_or(30.0), ..Default::default() }
}

fn one(args: &GradeArgs, console: &Console) -> Result<Outcome> {
    let seed = args.seed.unwrap_or(1);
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
            (
                path.to_string_lossy().into_owned(),
                grader(args, seed).grade(&Submission::at(path), &on_run)?,
            )
        }
        None if args.command.is_empty() => {
            bail!(misuse(format!("manca la soluzione da valutare\nUso: {USAGE}")))
        }
        None => {
            let words: Vec<_> = args.command.iter().map(|word| word.to_string_lossy()).collect();
            (words.join(" "), grader(args, seed).grade_command(&args.command, &on_run)?)
        }
    };
    drop(progress);

    let report = Report::new(student, seed, &rubric(args), outcome);
    publish(args, std::slice::from_ref(&report), || report.to_text(console.colored()), console)?;
    Ok(match &report.outcome {
        grade::Outcome::Graded(marks) if marks.faults.is_empty() => Outcome::Answered,
        grade::Outcome::Graded(_) | grade::Outcome::BuildFailed(_) => Outcome::AnsweredNo,
        grade::Outcome::Review { .. } => Outcome::Failed,
    })
}

fn publish(
    args: &GradeArgs,
    reports: &[Report],
    text: impl Fn() -> String,
    console: &Console,
) -> Result<()> {
    if let Some(path) = &args.junit {
        save::XML.save(path, &grade::junit(reports)?, console)?;
        if save::is_standard_stream(path) {
            return Ok(());
        }
    }
    console.print(if console.json { reports.iter().map(Report::to_json).collect() } else { text() })
}
