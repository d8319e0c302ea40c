//! `scacco FILE...`: is a king in check?

mod answers;
mod args;
mod pending;
mod print;
mod session;
mod task;

use anyhow::{Result, bail};
use scacco::parse::{Readable, Reader};
use scacco::report::{self, Described, json};
use scacco::{Board, batch};

use self::answers::{Answers, Counter};
pub use self::args::{ANSWER, ChessArgs, CommonArgs, READING, Selection};
use self::session::Session;
use self::task::Output;
pub use self::task::Task;
use super::console::Console;
use super::input::{Origin, Reading};
use super::progress::{Progress, Unit};
use super::{exit::Exit, hint, save};
use crate::italian::counted;

pub fn chess(args: ChessArgs, console: &Console) -> Result<Exit> {
    let reading = Reading {
        letters: args.letters.unwrap_or_default().into(),
        view: args.view.map(Into::into),
        swaps_colors: args.swap_colors,
        ..args.common.reading(args.format)?
    };
    let task = Task::new(&args.common, reading, args.in_check, console)?;
    let exit = run::<Board>(&args.common, task, hint::for_chess, console);
    // The process is about to end, and freeing thousands of file names takes time.
    std::mem::forget(args);
    exit
}

pub fn run<P: Readable + Described>(
    args: &CommonArgs,
    task: Task,
    adviser: hint::Adviser,
    console: &Console,
) -> Result<Exit> {
    let files = args.files.iter().map(|name| Origin::named(name));
    let inputs: Vec<_> = files.chain(args.fen.as_deref().map(Origin::Argument)).collect();
    let progress = if task.reading.batch {
        Progress::new(Unit::Bytes, inputs.iter().map(|input| input.size()).sum())
    } else {
        Progress::new(Unit::Items("file"), Some(inputs.len() as u64).filter(|&files| files > 1))
    };
    let session = Session::new(task, adviser, console, progress);
    let reader = task.reading.reader::<P>();
    let read = if task.reading.batch { read_batches } else { read_single_boards };
    read(&session, &reader, &inputs).map_err(|error| Console::write_failure(&error))?;

    let findings = session.finish();
    let (exit, totals) = (findings.exit(&task), findings.totals);
    let mates = task.asks_mate.then_some(findings.mates);
    if task.selection.is_some() && findings.mates.unknown > 0 {
        let boards = counted(findings.mates.unknown as usize, "scacchiera", "scacchiere");
        console.warn(format!("scacco: in {boards} il matto dipende da una presa en passant che la posizione non dichiara, e non viene contato\n"));
    }
    if let (Some(path), Some(picture), 0) = (&args.svg, findings.picture, totals.errors) {
        if totals.boards() > 1 {
            bail!("--svg disegna una sola scacchiera, ma qui ce ne sono {}", totals.boards());
        }
        save::SVG.save(path, &picture.to_svg(), console)?;
    }
    match task.output {
        Output::Summary if console.json => console.print(json::summary::<P>(&totals, mates))?,
        Output::Summary => console.print(report::summary::<P>(&totals, mates))?,
        _ => {}
    }
    Ok(exit)
}

fn read_batches<P: Readable + Described>(
    session: &Session,
    reader: &Reader<P>,
    inputs: &[Origin],
) -> std::io::Result<()> {
    for &input in inputs {
        input.widen();
        match input.open() {
            Ok(source) if session.task.output == Output::Summary && !session.task.asks_mate => {
                batch::scan(reader, session.progress.watch(source), || {
                    Counter(Answers::new(session, input))
                })?
            }
            Ok(source) => batch::scan(reader, session.progress.watch(source), || {
                Answers::new(session, input)
            })?,
            Err(error) => {
                let mut answers = Answers::new(session, input);
                answers.add_error(&error.into(), Some(&[]));
                answers.flush()?;
            }
        }
    }
    Ok(())
}

fn read_single_boards<P: Readable + Described>(
    session: &Session,
    reader: &Reader<P>,
    inputs: &[Origin],
) -> std::io::Result<()> {
    let mut answers = Answers::new(session, inputs[0]);
    let mut text = Vec::with_capacity(512);
    for (number, &input) in inputs.iter().enumerate() {
        if number > 0 {
            answers.turn_to(input)?;
            session.progress.advance(1);
        }
        match input.read(reader, &mut text) {
            Ok(found) => answers.add_board(found.line, &found.board, &text),
            Err(error) => answers.add_error(&error, Some(&text)),
        }
    }
    answers.flush()
}
