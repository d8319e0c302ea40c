//! Turns boards and errors into the output that the task asks for.

use std::sync::PoisonError;
use std::{io, mem};

use scacco::batch::Sink;
use scacco::board::{ByColor, Color};
use scacco::check::EnPassant;
use scacco::parse::{Ambiguity, Error, ErrorKind, Format, Readable};
use scacco::report::json::Records;
use scacco::report::{self, Described, NO_MATE, Wording};

use super::args::Form;
use super::pending::Pending;
use super::print;
use super::session::{Findings, Session};
use super::task::{Output, Task};
use crate::cli::diagnostic;
use crate::cli::exit::Exit;
use crate::cli::input::Origin;

/// A thread that holds this much output waits for its turn before it reads on.
const MOST_HELD: usize = 2 << 20;
/// The answers to small files are gathered into writes of about this size.
const WORTH_WRITING: usize = 32 << 10;

/// One thread's answers to one input at a time.
pub struct Answers<'a> {
    session: &'a Session<'a>,
    /// A copy, so that reading it never waits for a thread that is writing to the session.
    task: Task,
    input: Origin<'a>,
    /// The input's label, which `set_place` extends for each board.
    place: Vec<u8>,
    label_length: usize,
    records: Option<Records>,
    pending: Pending,
    findings: Findings,
}

impl<'a> Answers<'a> {
    pub fn new(session: &'a Session<'a>, input: Origin<'a>) -> Self {
        let task = session.task;
        let mut place = match (task.output, input) {
            (Output::Places(b'\0'), Origin::File(path)) => {
                path.as_os_str().as_encoded_bytes().to_vec()
            }
            _ => input.label().into_bytes(),
        };
        // It is rewritten for every board. Spare room keeps two threads' out of one cache line.
        place.reserve(512);
        let records = (task.output == Output::Json).then(|| Records::new(input.json_name()));
        let (pending, findings) = Default::default();
        Self { session, task, input, label_length: place.len(), place, records, pending, findings }
    }

    /// Goes on to the next input, with what is not yet written.
    pub fn turn_to(&mut self, input: Origin<'a>) -> io::Result<()> {
        if self.pending.len() >= WORTH_WRITING || matches!(input, Origin::Stdin) {
            self.flush()?;
        }
        let (pending, findings) = (mem::take(&mut self.pending), mem::take(&mut self.findings));
        *self = Self { pending, findings, ..Self::new(self.session, input) };
        Ok(())
    }

    /// `text` is what the board was read from.
    #[inline(always)] // It is part of the bulk reader.
    pub fn add_board<P: Readable + Described>(&mut self, line: u64, position: &P, text: &[u8]) {
        let verdict = position.verdict();
        self.findings.totals.add(verdict);
        let may_be_mate = self.task.asks_mate && (verdict.white || verdict.black);
        let mates = if may_be_mate { self.mates(position, text) } else { NO_MATE };
        if let Some(selection) = self.task.selection {
            let mated = || ByColor::from_fn(|color| mates[color] == Some(true));
            if !selection.takes(if self.task.asks_mate { mated() } else { verdict }) {
                return;
            }
            self.findings.any_selected = true;
        }
        if self.task.draws && self.findings.picture.is_none() {
            self.draw(position);
        }
        match self.task.output {
            Output::Summary | Output::Nothing => {}
            Output::Verdicts => {
                self.set_prefix(line);
                let prefix = if self.task.prefixed { &self.place[..] } else { &[] };
                let (out, colored) = (&mut self.pending.results, self.task.colored);
                // Told as a constant, the lack of mate costs the usual case nothing.
                if may_be_mate {
                    report::write_verdict::<P>(out, prefix, verdict, mates, colored);
                } else {
                    report::write_verdict::<P>(out, prefix, verdict, NO_MATE, colored);
                }
            }
            Output::Json if self.task.asks_mate => self.add_mate_record(line, position, text),
            Output::Json => {
                if let Some(records) = &self.records {
                    records.write_verdict(&mut self.pending.results, line, position);
                }
            }
            Output::Places(ending) => {
                self.set_place(line);
                self.pending.results.extend_from_slice(&self.place);
                self.pending.results.push(ending);
            }
            Output::Boards { form: Form::Record, on_terminal } => {
                print::as_written(&mut self.pending.results, text, on_terminal);
                self.pending
                    .results
                    .extend((self.task.reading.format != Format::Fen).then_some(b'\n'));
            }
            Output::Boards { form: Form::Fen, .. } => {
                print::as_fen(&mut self.pending.results, position)
            }
            Output::Boards { form: Form::Strict, .. } => {
                print::as_strict(&mut self.pending.results, position)
            }
            Output::Explanations => self.explain(line, position, text),
        }
    }

    /// `opening` is the input's text, if this is the first thing found in it.
    pub fn add_error(&mut self, error: &Error, opening: Option<&[u8]>) {
        self.findings.totals.errors += 1;
        let needs_no_text = error.kind == ErrorKind::Ambiguous(Ambiguity::UpsideDown);
        let text = opening.or(needs_no_text.then_some(&[]));
        let hint = text
            .and_then(|text| (self.session.adviser)(self.input, self.task.reading, error, text));
        let message = diagnostic::message(error, hint.as_deref());
        if let Some(records) = &self.records {
            records.write_error(&mut self.pending.results, error, &message);
        }
        self.pending.add_error(self.session.diagnostics().render(
            &self.input.label(),
            error,
            &message,
        ));
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let session = self.session;
        let mut shared = session.findings.lock().unwrap_or_else(PoisonError::into_inner);
        shared.absorb(mem::take(&mut self.findings));
        if self.pending.len() == 0 {
            return Ok(());
        }
        let is_read = session.progress.suspend(|| self.pending.flush(session.console))?;
        // Nobody reads the results any more, so the run can stop, unless a later board could still
        // turn its «no» into a «yes». It cannot return: other threads may be blocked on the input.
        let exit = shared.exit(&self.task);
        if !is_read && exit != Exit::AnsweredNo {
            std::process::exit(exit as i32);
        }
        Ok(())
    }

    fn en_passant<P: Readable>(&self, text: &[u8]) -> EnPassant {
        self.task.reading.reader::<P>().en_passant(text)
    }

    // The rarer jobs are kept out of line, so that the loop over the boards stays small.
    #[inline(never)]
    fn mates<P: Readable + Described>(
        &mut self,
        position: &P,
        text: &[u8],
    ) -> ByColor<Option<bool>> {
        let mates =
            ByColor::from_fn(|color| position.is_mate(color, || self.en_passant::<P>(text)));
        self.findings.mates.add(mates);
        mates
    }

    #[inline(never)]
    fn add_mate_record<P: Readable + Described>(&mut self, line: u64, position: &P, text: &[u8]) {
        // Finding the record's field takes longer than the rest, and it seldom matters.
        let matters =
            |color| position.in_check(color) && !position.safe_en_passant(color).is_empty();
        let en_passant = if Color::ALL.into_iter().any(matters) {
            self.en_passant::<P>(text)
        } else {
            EnPassant::Unknown
        };
        if let Some(records) = &self.records {
            records.write_mate_verdict(&mut self.pending.results, line, position, en_passant);
        }
    }

    #[inline(never)]
    fn draw<P: Described>(&mut self, position: &P) {
        self.findings.picture = Some(report::illustrate(position));
    }

    #[inline(never)]
    fn explain<P: Readable + Described>(&mut self, line: u64, position: &P, text: &[u8]) {
        self.set_prefix(line);
        let Task { reading, colored, asks_mate, prefixed, .. } = self.task;
        let wording = Wording { letters: reading.letters, colored, mate_in_verdict: asks_mate };
        let en_passant = self.en_passant::<P>(text);
        let prefix = if prefixed { &self.place[..] } else { &[] };
        report::explain(&mut self.pending.results, prefix, position, en_passant, wording);
        self.pending.results.extend((prefixed || reading.batch).then_some(b'\n'));
    }

    /// Makes `place` read `FILE`, or `FILE:LINE` in a batch.
    #[inline]
    fn set_place(&mut self, line: u64) {
        self.place.truncate(self.label_length);
        if self.task.reading.batch {
            self.place.push(b':');
            self.place.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
        }
    }

    #[inline]
    fn set_prefix(&mut self, line: u64) {
        self.set_place(line);
        self.place.extend_from_slice(b": ");
    }
}

impl<P: Readable + Described> Sink<P> for Answers<'_> {
    fn board(&mut self, line: u64, position: &P) {
        self.record(line, position, &[]);
    }

    #[inline(always)] // It is part of the bulk reader.
    fn record(&mut self, line: u64, position: &P, text: &[u8]) {
        self.add_board(line, position, text);
    }

    fn header(&mut self, text: &[u8]) {
        if let Output::Boards { form: Form::Record, on_terminal } = self.task.output
            && self.session.is_new_header(text)
        {
            print::as_written(&mut self.pending.results, text, on_terminal);
        }
    }

    fn error(&mut self, error: Error, opening: Option<&[u8]>) {
        self.add_error(&error, opening);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.pending.len() >= MOST_HELD
    }

    fn deliver(&mut self) -> io::Result<()> {
        self.flush()
    }
}

/// For a task that only counts verdicts. The loop over the boards is faster with nothing else in it.
pub struct Counter<'a>(pub Answers<'a>);

impl<P: Described> Sink<P> for Counter<'_> {
    #[inline(always)] // It is part of the bulk reader.
    fn board(&mut self, _: u64, position: &P) {
        self.0.findings.totals.add(position.verdict());
    }

    fn error(&mut self, error: Error, opening: Option<&[u8]>) {
        self.0.add_error(&error, opening);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.0.pending.len() >= MOST_HELD
    }

    fn deliver(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
