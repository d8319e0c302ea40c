//! Standard output and standard error: whether they are terminals, and what a failed write means.

use std::io::{self, IsTerminal, Write};

use crate::italian::describe_io;
use anstream::AutoStream;
use anstream::stream::RawStream;
use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow};
use clap::ColorChoice;
use clap::builder::StyledStr;

use super::exit::Exit;

pub struct Console {
    color: ColorChoice,
    pub json: bool,
}

impl Console {
    pub fn new(color: ColorChoice, json: bool) -> Self {
        Self { color, json }
    }

    /// Whether results are coloured.
    pub fn colored(&self) -> bool {
        self.colors(io::stdout())
    }

    /// Whether errors are coloured.
    pub fn colored_errors(&self) -> bool {
        self.colors(io::stderr())
    }

    fn colors(&self, stream: impl RawStream) -> bool {
        let wanted = match self.color {
            ColorChoice::Auto => AutoStream::choice(&stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        // On Windows this also switches the console to ANSI codes.
        wanted && AutoStream::always(stream).current_choice() == anstream::ColorChoice::AlwaysAnsi
    }

    /// Whether a person is likely to be reading standard error.
    pub fn is_watched(&self) -> bool {
        io::stderr().is_terminal()
    }

    /// Writes the results. If their reader has gone, the run still ends with its own status.
    pub fn print(&self, results: impl AsRef<[u8]>) -> Result<()> {
        self.print_part(results).map(drop)
    }

    /// Writes some of the results, and says whether anybody is still reading them.
    pub fn print_part(&self, results: impl AsRef<[u8]>) -> Result<bool> {
        self.write(results.as_ref()).map_err(|error| Self::write_failure(&error))
    }

    pub fn print_styled(&self, text: &StyledStr) -> Result<()> {
        self.print(if self.colored() { text.ansi().to_string() } else { text.to_string() })
    }

    /// Writes to standard output, and says whether its reader is still there.
    pub fn write(&self, results: &[u8]) -> io::Result<bool> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(results).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            written => written.map(|()| true),
        }
    }

    pub fn write_failure(error: &io::Error) -> anyhow::Error {
        anyhow!("impossibile scrivere i risultati: {}", describe_io(error))
    }

    /// Writes to standard error. A failure there has nowhere to be told.
    pub fn warn(&self, text: impl AsRef<[u8]>) {
        let _ = io::stderr().write_all(text.as_ref());
    }

    /// Tells why the run cannot go on.
    pub fn fail(&self, error: &anyhow::Error) -> Exit {
        self.warn(format!("{} {error:#}\n", signature(self.colored_errors())));
        Exit::Failed
    }
}

/// How every error starts.
pub fn signature(colored: bool) -> String {
    let style = if colored { AnsiColor::Red.on_default().bold() } else { Style::new() };
    format!("{style}scacco:{style:#}")
}
