//! `scacco grade --class`.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use scacco::grade::class::{Class, ClassError, Request, Results, Upload};
use scacco::grade::{self, Course, FileError, Problem};
use scacco::text::escape_path;

use super::args::GradeArgs;
use super::output::publish;
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::progress::{Progress, Unit};

pub fn run(
    args: &GradeArgs,
    path: &Path,
    out: &Path,
    stop: grade::Stop,
    console: &Console,
) -> Result<Exit> {
    if !args.no_sandbox {
        ensure_confinement(path, out)?;
    }
    let request = Request {
        submissions: path.to_owned(),
        folder: out.to_owned(),
        worksheet: args.worksheet.clone(),
        course: args.course.as_deref().map(Course::read).transpose()?,
        seed: args.seed,
        max_score: args.max_score,
        timeout: args.timeout,
        templates: args.templates(),
        confined: !args.no_sandbox,
        force: args.force,
        stop,
        not_students: args.junit.iter().cloned().collect(),
    };
    let mut class = Class::open(&request).map_err(with_advice)?;
    let progress = Progress::new(Unit::Items("consegne"), Some(class.waiting() as u64));
    class.grade(&|| progress.advance(1)).map_err(|error| match error {
        ClassError::File(error) => anyhow!(error),
        ClassError::Interrupted(error) => anyhow!(error),
    })?;
    drop(progress);

    let results = class.publish()?;
    for notice in &results.notices {
        console.warn(format!("scacco: attenzione: {notice}\n"));
    }
    publish(args, &results.reports, || overview(args, &results, out), console)?;
    Ok(Exit::Answered)
}

fn ensure_confinement(path: &Path, out: &Path) -> Result<()> {
    if !grade::can_confine() {
        let advice = match std::env::consts::OS {
            "windows" => "usa scacco per Linux in WSL 2 («wsl --install», poi «wsl --update»)",
            "macos" => "usa scacco per Linux in una macchina virtuale, per esempio con Lima o UTM",
            _ => "serve Linux 6.2 o successivo, con Landlock attivo",
        };
        bail!(
            "su questo sistema le consegne non si possono isolare: {advice}; con --no-sandbox vengono eseguite lo stesso, con accesso a tutti i tuoi file"
        );
    }
    let temporary = std::env::temp_dir();
    if let Some(open) = [path, out, &temporary].into_iter().find(|path| grade::is_exposed(path)) {
        bail!(
            "{}: sta in una cartella di sistema, che ogni consegna può leggere",
            escape_path(open)
        );
    }
    Ok(())
}

fn with_advice(error: FileError) -> anyhow::Error {
    match error.problem {
        Problem::ResultsWithoutRegister => {
            anyhow!("{error}; con --force i file da sostituire vengono spostati in «precedenti»")
        }
        Problem::OtherAssignment { .. } => anyhow!("{error} Se è la stessa persona, serve --force"),
        Problem::NotFromMoodle(_) => anyhow!("{error}. Se è davvero uno studente, serve --force"),
        _ => error.into(),
    }
}

fn overview(args: &GradeArgs, results: &Results, out: &Path) -> String {
    let mut text = String::new();
    for report in &results.reports {
        let _ = writeln!(text, "{}: {}", report.label(), report.headline());
    }
    match results.changes.as_deref() {
        None => {}
        Some([]) => text += "\nNessun cambiamento dall'ultima valutazione.\n",
        Some(changes) => {
            text += "\nCambiamenti dall'ultima valutazione:\n";
            text.extend(changes.iter().map(|change| format!("  {change}\n")));
        }
    }
    let file = |name| escape_path(out.join(name));
    let _ = writeln!(text, "\nRisultati:\n  {}: la pagina da cui cominciare", file(Results::PAGE));
    let _ = writeln!(text, "  {}: i voti, regola per regola", file(Results::MARKS));
    let _ = writeln!(
        text,
        "  {}: per i voti a mano; poi va ripetuto questo comando",
        file(Results::CORRECTIONS)
    );
    let Some(upload) = results.upload else {
        return text
            + &format!("  {}: un commento per ogni studente\n", file(Results::FEEDBACK_ZIP));
    };
    let mut steps = Vec::new();
    if args.worksheet.is_none() {
        steps.push("Se su Moodle è cambiato qualcosa, scarica di nuovo il foglio e ripeti il comando con --worksheet.".to_owned());
    }
    steps.push(worksheet_step(upload, &file(upload.file)));
    steps.push(format!(
        "Solo dopo, carica {} come file di feedback: nell'ordine inverso Moodle salta i voti.",
        file(Results::FEEDBACK_ZIP)
    ));
    text += "\nSu Moodle, in quest'ordine:\n";
    text.extend((1..).zip(steps).map(|(number, step)| format!("  {number}. {step}\n")));
    text
}

fn worksheet_step(upload: Upload, file: &str) -> String {
    let mut step = format!("Carica {file} come foglio di valutazione.");
    if upload.needs_overwrite {
        let label = if upload.is_italian {
            "Consenti la modifica di record che sono stati aggiornati più recentemente…"
        } else {
            "Allow updating records that have been modified more recently…"
        };
        let _ =
            write!(step, "\n     Spunta «{label}»,\n     o Moodle salta chi è già stato valutato.");
    }
    if upload.file == Results::GRADES_ONLY {
        step += "\n     È senza commenti, così quelli già scritti su Moodle non perdono la formattazione.";
    }
    step
}
