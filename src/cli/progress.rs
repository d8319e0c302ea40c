//! A bar on standard error, shown only on a terminal and only once a run proves to be long.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    /// Parts of a whole, shown as a percentage.
    Share,
    /// Things with this plural name.
    Items(&'static str),
}

pub struct Progress {
    unit: Unit,
    total: Option<u64>,
    done: AtomicU64,
    shows_time_left: bool,
    /// Set at the first step, since even looking at the clock costs a one-board run a page fault.
    started: OnceLock<Instant>,
    /// Settled when patience runs out: a bar, or none if nobody would see it.
    bar: OnceLock<Option<ProgressBar>>,
}

impl Progress {
    pub fn new(unit: Unit, total: Option<u64>) -> Self {
        Self {
            unit,
            total,
            done: 0.into(),
            shows_time_left: false,
            started: OnceLock::new(),
            bar: OnceLock::new(),
        }
    }

    /// Adds an estimate of the time left, and starts the clock for it.
    pub fn with_time_left(self) -> Self {
        Self { shows_time_left: true, started: Instant::now().into(), ..self }
    }

    pub fn advance(&self, amount: u64) {
        let done = self.done.fetch_add(amount, Ordering::Relaxed) + amount;
        // A trickle of input is a conversation with a person or a script, not a long run.
        let is_trickle = self.unit == Unit::Bytes && done < 1 << 20;
        if !is_trickle
            && self.started.get_or_init(Instant::now).elapsed() > PATIENCE
            && let Some(bar) = self.bar.get_or_init(|| self.new_bar())
        {
            bar.set_position(done);
        }
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(write),
            _ => write(),
        }
    }

    /// A source that advances this as it is read.
    pub fn watch<R: Read>(&self, source: R) -> impl Read {
        Watched { source, progress: self }
    }

    fn new_bar(&self) -> Option<ProgressBar> {
        let mut template = match (self.unit, self.total) {
            (Unit::Bytes, None) => "{spinner} letti {binary_bytes}".to_owned(),
            (Unit::Bytes, _) => "{bar:30} {binary_bytes} di {binary_total_bytes}".to_owned(),
            (Unit::Share, _) => "{bar:30} {percent}%".to_owned(),
            (Unit::Items(name), None) => format!("{{spinner}} {{pos}} {name}"),
            (Unit::Items(name), _) => format!("{{bar:30}} {{pos}} {name} su {{len}}"),
        };
        if self.shows_time_left {
            template += "{time_left}";
        }
        // The bar's own clock would miss the work done before it appeared.
        let started = *self.started.get()?;
        let write_time_left = move |state: &ProgressState, out: &mut dyn fmt::Write| {
            if let Some(left) = time_left(started.elapsed(), state.fraction().into()) {
                let _ = write!(out, ", ancora circa {left}");
            }
        };
        let style =
            ProgressStyle::with_template(&template).ok()?.with_key("time_left", write_time_left);
        let bar = self.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        io::stderr()
            .is_terminal()
            .then(|| bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

/// How long the rest will take at the pace so far; `None` before the start and at the end.
pub fn time_left(elapsed: Duration, share_done: f64) -> Option<String> {
    let seconds = elapsed.as_secs_f64() * (1.0 - share_done) / share_done;
    // A unit is used from two of it on, so that rounding never hides much.
    let units = [(86_400.0, "giorni"), (3600.0, "ore"), (60.0, "min")];
    let (length, name) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    (seconds > 0.0 && seconds.is_finite())
        .then(|| format!("{:.0} {name}", (seconds / length).max(1.0)))
}

struct Watched<'a, R> {
    source: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&read| self.progress.advance(read as u64))
    }
}
