//! Turns boards and errors into the output that the plan asks for.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};

use scacco::batch::Sink;
use scacco::check::Totals;
use scacco::parse::Error;
use scacco::report::json::Records;
use scacco::report::{self, Described, Figure};

use super::plan::{Answer, Plan};
use super::transcript::Transcript;
use crate::cli::console::Console;
use crate::cli::diagnostic::{self, Diagnostics};
use crate::cli::exit::Exit;
use crate::cli::hint::Adviser;
use crate::cli::input::Input;
use crate::cli::progress::Progress;

/// A thread that holds this much output waits for its turn before it reads on.
const MOST_HELD: usize = 2 << 20;
/// The answers to small files are gathered into writes of about this size.
const WORTH_WRITING: usize = 32 << 10;

/// What all threads and inputs share.
pub struct Run<'a> {
    plan: Plan,
    adviser: Adviser,
    console: &'a Console,
    diagnostics: OnceLock<Diagnostics>,
    pub progress: Progress,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    pub totals: Totals,
    /// The first board, if it is to be saved as a picture.
    pub picture: Option<Figure>,
}

impl<'a> Run<'a> {
    pub fn new(plan: Plan, adviser: Adviser, console: &'a Console, progress: Progress) -> Self {
        let (diagnostics, tally) = Default::default();
        Self { plan, adviser, console, diagnostics, progress, tally }
    }

    pub fn finish(self) -> Tally {
        self.tally.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's answers to one input at a time.
pub struct Answers<'a> {
    run: &'a Run<'a>,
    /// Copied from `run`, which may share a cache line with what another thread is writing.
    plan: Plan,
    input: Input<'a>,
    /// The input's label, which `place` extends for each board.
    place: Vec<u8>,
    label_length: usize,
    records: Option<Records>,
    transcript: Transcript,
    tally: Tally,
}

impl<'a> Answers<'a> {
    pub fn new(run: &'a Run<'a>, input: Input<'a>) -> Self {
        Self::continuing(run, input, Transcript::default(), Tally::default())
    }

    fn continuing(
        run: &'a Run<'a>,
        input: Input<'a>,
        transcript: Transcript,
        tally: Tally,
    ) -> Self {
        let mut place = input.label().into_bytes();
        // It is rewritten for every board, so two threads' must not lie in one cache line.
        place.reserve(512);
        let records = (run.plan.answer == Answer::Records).then(|| Records::new(input.json_name()));
        Self {
            run,
            plan: run.plan,
            input,
            label_length: place.len(),
            place,
            records,
            transcript,
            tally,
        }
    }

    /// Goes on to the next input, with what is not yet written.
    pub fn turn_to(&mut self, input: Input<'a>) -> io::Result<()> {
        if self.transcript.len() >= WORTH_WRITING || matches!(input, Input::Stdin) {
            self.flush()?;
        }
        let (transcript, tally) =
            (std::mem::take(&mut self.transcript), std::mem::take(&mut self.tally));
        *self = Self::continuing(self.run, input, transcript, tally);
        Ok(())
    }

    #[inline(always)]
    pub fn add_board<P: Described>(&mut self, line: u64, position: &P) {
        let verdict = position.verdict();
        self.tally.totals.add(verdict);
        if self.plan.draws && self.tally.picture.is_none() {
            self.draw(position);
        }
        match self.plan.answer {
            Answer::Summary | Answer::Nothing => {}
            Answer::Verdicts => {
                self.set_prefix(line);
                let prefix = if self.plan.prefixed { &self.place[..] } else { &[] };
                report::write_verdict::<P>(
                    &mut self.transcript.results,
                    prefix,
                    verdict,
                    self.plan.colored,
                );
            }
            Answer::Records => {
                if let Some(records) = &self.records {
                    records.write_verdict(&mut self.transcript.results, line, position);
                }
            }
            Answer::Places(side) if side.is_checked(verdict) => {
                self.set_place(line);
                self.transcript.results.extend_from_slice(&self.place);
                self.transcript.results.push(b'\n');
            }
            Answer::Places(_) => {}
            Answer::Explanations => self.explain(line, position),
        }
    }

    /// `opening` is the input's text, if this is the first thing found in it.
    pub fn add_error(&mut self, error: &Error, opening: Option<&[u8]>) {
        let run = self.run;
        self.tally.totals.errors += 1;
        let hint =
            opening.and_then(|text| (run.adviser)(self.input, run.plan.reading, error, text));
        let message = diagnostic::message(error, hint.as_deref());
        if let Some(records) = &self.records {
            records.write_error(&mut self.transcript.results, error, &message);
        }
        let diagnostics = run.diagnostics.get_or_init(|| Diagnostics::new(run.console));
        self.transcript.add_error(diagnostics.render(&self.input.label(), error, &message));
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut shared = self.run.tally.lock().unwrap_or_else(PoisonError::into_inner);
        let own = std::mem::take(&mut self.tally);
        shared.totals += own.totals;
        shared.picture = shared.picture.take().or(own.picture);
        if self.transcript.len() == 0 {
            return Ok(());
        }
        let is_read = self.run.progress.suspend(|| self.transcript.flush(self.run.console))?;
        // With no reader left, the run ends as soon as its status is not a premature «no». It ends
        // here because other threads may be waiting for input that will never come.
        let outcome = self.plan.outcome(&shared.totals);
        if !is_read && outcome != Exit::AnsweredNo {
            std::process::exit(outcome as i32);
        }
        Ok(())
    }

    #[inline(never)]
    fn draw<P: Described>(&mut self, position: &P) {
        self.tally.picture = Some(report::illustrate(position));
    }

    #[inline(never)]
    fn explain<P: Described>(&mut self, line: u64, position: &P) {
        self.set_prefix(line);
        let (plan, out) = (&self.plan, &mut self.transcript.results);
        let prefix = if plan.prefixed { &self.place[..] } else { &[] };
        report::explain(out, prefix, position, plan.reading.letters, self.plan.colored);
        if plan.prefixed || plan.reading.batch {
            out.push(b'\n');
        }
    }

    /// Makes `place` read `FILE`, or `FILE:LINE` in a batch.
    #[inline(always)]
    fn set_place(&mut self, line: u64) {
        self.place.truncate(self.label_length);
        if self.plan.reading.batch {
            self.place.push(b':');
            self.place.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
        }
    }

    #[inline(always)]
    fn set_prefix(&mut self, line: u64) {
        self.set_place(line);
        self.place.extend_from_slice(b": ");
    }
}

impl<P: Described> Sink<P> for Answers<'_> {
    #[inline(always)]
    fn board(&mut self, line: u64, position: &P) {
        self.add_board(line, position);
    }

    fn error(&mut self, error: Error, opening: Option<&[u8]>) {
        self.add_error(&error, opening);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.transcript.len() >= MOST_HELD
    }

    fn deliver(&mut self) -> io::Result<()> {
        self.flush()
    }
}
