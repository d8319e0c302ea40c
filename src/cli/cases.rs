//! `scacco cases`: the grader's test files, written out.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use scacco::grade::{Course, Suite};
use scacco::text::escape_path;
use scacco::{Board, Position, report};

use super::console::Console;
use super::save::cannot_write;
use super::{exit::Exit, values};

#[derive(Args)]
#[command(next_help_heading = "Opzioni")]
pub struct CasesArgs {
    /// Dove scrivere NOME.txt con la sua risposta NOME.out, e i file malformati
    #[arg(long, value_name = "CARTELLA")]
    out: PathBuf,

    /// Il file del corso, per avere anche le scacchiere del docente
    #[arg(long, value_name = "FILE")]
    course: Option<PathBuf>,

    /// Sceglie le scacchiere casuali, le stesse su ogni macchina (predefinito: 1)
    #[arg(long, value_name = "N", value_parser = values::whole)]
    seed: Option<u64>,

    /// Sovrascrive i file che hanno lo stesso nome e un altro contenuto
    #[arg(long)]
    force: bool,
}

#[inline(never)]
pub fn run(args: &CasesArgs, console: &Console) -> Result<Exit> {
    let seed = args.seed.unwrap_or(1);
    let course = args.course.as_deref().map(Course::read).transpose()?.unwrap_or_default();
    let suite = Suite::new(seed).with_boards(&course.boards());
    let Suite { boards, malformed, .. } = &suite;
    let invalid = args.out.join("invalid");
    let mut files = Vec::new();
    for ((number, board), name) in (1..).zip(boards).zip(suite.names()) {
        let mut verdict = Vec::new();
        report::write_verdict::<Board>(&mut verdict, b"", board.verdict(), report::NO_MATE, false);
        let path = args.out.join(format!("{number:03}-{name}.txt"));
        files.extend([
            (path.with_extension("out"), verdict),
            (path, board.diagram().to_string().into()),
        ]);
    }
    files.extend(
        malformed
            .iter()
            .map(|file| (invalid.join(file.name).with_extension("txt"), file.text.clone().into())),
    );

    let differs =
        |(path, content): &&(PathBuf, Vec<u8>)| fs::read(path).is_ok_and(|old| old != *content);
    if let Some((path, _)) = files.iter().find(differs).filter(|_| !args.force) {
        bail!("{}: il file esiste già; per sovrascriverlo serve --force", escape_path(path));
    }
    fs::create_dir_all(&invalid).map_err(cannot_write(&args.out))?;
    for (path, content) in &files {
        fs::write(path, content).map_err(cannot_write(path))?;
    }

    let (boards, invalid) = (boards.len(), malformed.len());
    console.print(match console.json {
        true => {
            format!("{}\n", serde_json::json!({"seed": seed, "boards": boards, "invalid": invalid}))
        }
        false => format!(
            "Scritti in {}: {boards} scacchiere e {invalid} file malformati (--seed {seed})\n",
            escape_path(&args.out)
        ),
    })?;
    Ok(Exit::Answered)
}
