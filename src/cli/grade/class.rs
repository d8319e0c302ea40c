//! `scacco grade --class`.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Result, bail};
use scacco::grade::class::{self, Results, Worksheet};
use scacco::grade::{self, Report};
use scacco::text::escape_path;

use super::{GradeArgs, grader, publish, rubric};
use crate::cli::Outcome;
use crate::cli::console::Console;
use crate::cli::progress::{Progress, Unit};

pub fn run(args: &GradeArgs, path: &Path, out: &Path, console: &Console) -> Result<Outcome> {
    if !args.no_sandbox {
        if !grade::can_confine() {
            bail!(
                "su questo sistema le consegne non si possono isolare (serve Linux con Landlock); per eseguirle lo stesso serve --no-sandbox"
            );
        }
        let temporary = std::env::temp_dir();
        if let Some(open) = [path, out, &temporary].into_iter().find(|path| grade::is_exposed(path))
        {
            bail!(
                "{}: sta in una cartella di sistema, che ogni consegna può leggere",
                escape_path(open)
            );
        }
    }
    let students = class::roster(path, &[out, args.worksheet.as_deref().unwrap_or(out)])?;
    let worksheet = args.worksheet.as_deref().map(Worksheet::read).transpose()?;
    let results = Results::prepare(out, args.force)?;

    // A fresh seed, so that no student can have learnt the boards; nine digits are easy to copy.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let progress = Progress::new(Unit::Items("consegne"), Some(students.len() as u64));
    let outcomes = class::grade_all(&grader(args, seed), &students, &|| progress.advance(1))?;
    drop(progress);

    let rubric = rubric(args);
    let graded = students.into_iter().zip(outcomes);
    let reports: Vec<_> = graded
        .map(|(who, outcome)| Report {
            id: who.id,
            ..Report::new(who.name, seed, &rubric, outcome)
        })
        .collect();
    let filled = worksheet.map(|worksheet| worksheet.fill(&reports)).transpose()?;
    results.save(&reports, filled.as_ref())?;
    for remark in filled.iter().flat_map(|filled| &filled.remarks) {
        console.warn(format!("scacco: attenzione: {remark}\n"));
    }
    publish(args, &reports, || overview(&reports, out, seed, filled.is_some()), console)?;
    Ok(Outcome::Answered)
}

fn overview(reports: &[Report], out: &Path, seed: u64, has_worksheet: bool) -> String {
    let mut text: String = reports
        .iter()
        .map(|report| format!("{}: {}\n", report.label(), report.headline()))
        .collect();
    let _ = writeln!(text, "\nScacchiere scelte con --seed {seed}. Risultati:");
    let files = [
        (Results::PAGE, "da leggere per prima"),
        (Results::MARKS, "i voti, regola per regola"),
        (Results::FEEDBACK_ZIP, "da caricare su Moodle"),
        (Results::WORKSHEET, "da caricare su Moodle"),
    ];
    for (name, purpose) in files.into_iter().take(3 + usize::from(has_worksheet)) {
        let _ = writeln!(text, "  {}: {purpose}", escape_path(out.join(name)));
    }
    text
}
