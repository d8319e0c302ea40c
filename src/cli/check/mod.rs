//! `scacco FILE...`: is a king in check?

mod answers;
mod args;
mod plan;
mod transcript;

use anyhow::{Result, bail};
use scacco::parse::{Readable, Reader};
use scacco::report::{self, Described, json};
use scacco::{Board, batch};

use self::answers::{Answers, Run, Tally};
pub use self::args::{ANSWER, ChessArgs, CommonArgs, READING, Side};
use self::plan::Answer;
pub use self::plan::Plan;
use super::console::Console;
use super::input::Input;
use super::progress::{Progress, Unit};
use super::{exit::Exit, hint, save};

pub fn chess(args: ChessArgs, console: &Console) -> Result<Exit> {
    let letters = args.letters.unwrap_or_default().into();
    let plan =
        Plan::new(&args.common, args.format.map(Into::into), letters, args.in_check, console)?;
    let outcome = run::<Board>(&args.common, plan, hint::for_chess, console);
    std::mem::forget(args);
    outcome
}

pub fn run<P: Readable + Described>(
    args: &CommonArgs,
    plan: Plan,
    adviser: hint::Adviser,
    console: &Console,
) -> Result<Exit> {
    let files = args.files.iter().map(|name| Input::named(name));
    let inputs: Vec<_> = files.chain(args.fen.as_deref().map(Input::Argument)).collect();
    let progress = if plan.reading.batch {
        Progress::new(Unit::Bytes, inputs.iter().map(|input| input.size()).sum())
    } else {
        Progress::new(Unit::Items("file"), Some(inputs.len() as u64).filter(|&files| files > 1))
    };
    let run = Run::new(plan, adviser, console, progress);
    let reader = plan.reading.reader::<P>();
    let read = if plan.reading.batch { read_batches } else { read_single_boards };
    read(&run, &reader, &inputs).map_err(|error| Console::write_failure(&error))?;

    let Tally { totals, picture } = run.finish();
    if let (Some(path), Some(picture), 0) = (&args.svg, picture, totals.errors) {
        if totals.boards() > 1 {
            bail!("--svg disegna una sola scacchiera, ma qui ce ne sono {}", totals.boards());
        }
        save::SVG.save(path, &picture.to_svg(), console)?;
    }
    match plan.answer {
        Answer::Summary if console.json => console.print(json::summary::<P>(&totals))?,
        Answer::Summary => console.print(report::summary::<P>(&totals))?,
        _ => {}
    }
    Ok(plan.outcome(&totals))
}

fn read_batches<P: Readable + Described>(
    run: &Run,
    reader: &Reader<P>,
    inputs: &[Input],
) -> std::io::Result<()> {
    for &input in inputs {
        input.widen();
        match input.open() {
            Ok(source) => {
                batch::scan(reader, run.progress.watch(source), || Answers::new(run, input))?
            }
            Err(error) => {
                let mut answers = Answers::new(run, input);
                answers.add_error(&error.into(), Some(&[]));
                answers.flush()?;
            }
        }
    }
    Ok(())
}

fn read_single_boards<P: Readable + Described>(
    run: &Run,
    reader: &Reader<P>,
    inputs: &[Input],
) -> std::io::Result<()> {
    let mut answers = Answers::new(run, inputs[0]);
    let mut text = Vec::with_capacity(512);
    for (number, &input) in inputs.iter().enumerate() {
        if number > 0 {
            answers.turn_to(input)?;
            run.progress.advance(1);
        }
        match input.read(reader, &mut text) {
            Ok(found) => answers.add_board(found.line, &found.board),
            Err(error) => answers.add_error(&error, Some(&text)),
        }
    }
    answers.flush()
}
