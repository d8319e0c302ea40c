//! What each thread does: cut a chunk, read it into a sink, deliver the sink in its turn.

use std::io::{self, Read};
use std::sync::Mutex;
use std::thread;

use fearless_simd::Level;

use super::Sink;
use super::chunks::{Chunk, Chunks};
use super::turns::{Turns, lock};
use crate::parse::{Error, ErrorKind, Item, Readable, Reader, Visitor};
use crate::text::decoded;

/// Below this many bytes, starting a thread costs more than it saves.
const WORTH_THREADS: u64 = 1 << 20;
/// Only one thread can read or write at a time, so more than these would just wait.
const MOST_THREADS: usize = 8;

/// Reads every board of a stream into sinks, one for each thread.
///
/// A damaged board, a failed read and a stream with no board are all errors for the sink.
///
/// # Errors
/// Only when a sink's delivery fails.
pub fn scan<B: Readable, S: Sink<B>>(
    reader: &Reader<B>,
    source: impl Read + Send,
    new_sink: impl Fn() -> S + Sync,
) -> io::Result<()> {
    scan_with(Level::new(), reader, Box::new(decoded(source)), &new_sink)
}

pub(super) fn scan_with<B: Readable, S: Sink<B>>(
    level: Level,
    reader: &Reader<B>,
    source: Box<dyn Read + Send + '_>,
    new_sink: &(dyn Fn() -> S + Sync),
) -> io::Result<()> {
    let chunks = Mutex::new(Chunks::new(source, reader.format, level));
    let job = Job { level, reader, new_sink, turns: Turns::new(Delivered::default()) };
    thread::scope(|scope| {
        let (mut sink, mut buffer, mut opening) = (new_sink(), Vec::new(), true);
        while opening || lock(&chunks).bytes_cut < WORTH_THREADS {
            if job.step(&chunks, &mut sink, &mut buffer, &mut opening).is_none() {
                return;
            }
        }
        for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS) {
            // If the system has no thread to spare, the others do the work.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, || job.run(&chunks, new_sink(), Vec::new()));
        }
        job.run(&chunks, sink, buffer);
    });
    match job.turns.into_inner() {
        Delivered { failure: Some(failure), .. } => Err(failure),
        Delivered { items, end_mark, .. } if items > end_mark.is_some().into() => Ok(()),
        _ => deliver_alone(new_sink(), ErrorKind::Empty.into()),
    }
}

struct Job<'a, B, S> {
    level: Level,
    reader: &'a Reader<B>,
    new_sink: &'a (dyn Fn() -> S + Sync),
    turns: Turns<Delivered>,
}

/// What the chunks delivered so far leave to the next.
#[derive(Default)]
struct Delivered {
    items: u64,
    /// The error of a diagram with no pieces, held back in case nothing follows it.
    end_mark: Option<Error>,
    failure: Option<io::Error>,
}

impl<B: Readable, S: Sink<B>> Job<'_, B, S> {
    fn run(&self, chunks: &Mutex<Chunks>, mut sink: S, mut buffer: Vec<u8>) {
        let _guard = CallOffOnPanic(&self.turns);
        while self.step(chunks, &mut sink, &mut buffer, &mut false).is_some() {}
    }

    /// Does one chunk; `None` when there is no more to do. `opening` holds until the first item.
    fn step(
        &self,
        chunks: &Mutex<Chunks>,
        sink: &mut S,
        buffer: &mut Vec<u8>,
        opening: &mut bool,
    ) -> Option<()> {
        let Chunk { number, mut lines, failure } = lock(chunks).next(buffer)?;
        let text = opening.then_some(lines.rest);
        let mut feed = Feed { job: self, sink, number, text, items: 0, end_mark: None };
        if let Some(error) = failure {
            feed.take(Item::Damaged(error));
        } else {
            loop {
                // A held end mark must be told before the board after it: that goes the slow way.
                if feed.end_mark.is_none() {
                    self.reader.take_clean(self.level, &mut lines, &mut feed);
                }
                let Some(item) = self.reader.next_item(&mut lines) else { break };
                feed.take(item);
            }
        }
        *opening &= feed.items == 0;
        feed.deliver();
        self.turns.act(number, |so_far| {
            so_far.items += feed.items;
            so_far.end_mark = so_far.end_mark.take().or(feed.end_mark);
        })?;
        self.turns.advance();
        Some(())
    }
}

/// The items of one chunk on their way to a sink.
struct Feed<'a, B, S> {
    job: &'a Job<'a, B, S>,
    sink: &'a mut S,
    number: u64,
    /// The chunk's text, if no earlier chunk had an item.
    text: Option<&'a [u8]>,
    items: u64,
    end_mark: Option<Error>,
}

impl<B: Readable, S: Sink<B>> Feed<'_, B, S> {
    fn take(&mut self, item: Item<B>) {
        if let Some(not_the_end) = self.end_mark.take() {
            self.sink.error(not_the_end, None);
        }
        match item {
            Item::Board(found, text) => return self.visit(found.line, &found.board, text),
            Item::Header(text) => return self.sink.header(text),
            Item::Damaged(error) => self.sink.error(error, self.text.filter(|_| self.items == 0)),
            Item::EndMark(error) => self.end_mark = Some(error),
        }
        self.taken();
    }

    #[inline(always)] // It is part of the bulk reader.
    fn taken(&mut self) {
        self.items += 1;
        if self.sink.is_full() {
            self.deliver();
        }
    }

    #[cold]
    fn deliver(&mut self) {
        if self.items == 0 {
            return;
        }
        let delivered = self.job.turns.act(self.number, |so_far| {
            let not_the_end = so_far.end_mark.take();
            let earlier = not_the_end.map(|error| deliver_alone((self.job.new_sink)(), error));
            so_far.failure = earlier.unwrap_or(Ok(())).and_then(|()| self.sink.deliver()).err();
            so_far.failure.is_none()
        });
        if delivered != Some(true) {
            self.job.turns.call_off();
        }
    }
}

impl<B: Readable, S: Sink<B>> Visitor<B> for Feed<'_, B, S> {
    #[inline(always)] // It is part of the bulk reader.
    fn visit(&mut self, line: u64, board: &B, text: &[u8]) {
        self.sink.record(line, board, text);
        self.taken();
    }
}

fn deliver_alone<B>(mut sink: impl Sink<B>, error: Error) -> io::Result<()> {
    sink.error(error, None);
    sink.deliver()
}

/// Without it, the other threads would wait for ever for the turn of one whose sink panicked.
struct CallOffOnPanic<'a>(&'a Turns<Delivered>);

impl Drop for CallOffOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.call_off();
        }
    }
}
