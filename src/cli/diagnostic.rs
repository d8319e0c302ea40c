//! An input's error, as standard error shows it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::Result;
use scacco::parse::{Error, Excerpt};
use scacco::report::json::Records;

use super::console::{Console, signature};
use super::exit::Exit;
use super::input::Origin;

#[derive(Clone, Copy)]
pub struct Diagnostics {
    colored: bool,
    /// On a terminal the row is shown too; otherwise an error is one line, for scripts to count.
    watched: bool,
}

/// What is wrong and what to try, in one sentence.
pub fn message(error: &Error, hint: Option<&str>) -> String {
    hint.map_or_else(|| error.kind.to_string(), |hint| format!("{}; {hint}", error.kind))
}

/// Tells of the error that ends a command which reads one board.
pub fn refuse(
    input: Origin,
    error: &Error,
    hint: Option<String>,
    console: &Console,
) -> Result<Exit> {
    let message = message(error, hint.as_deref());
    console.warn(Diagnostics::new(console).render(&input.label(), error, &message));
    if console.json {
        let mut record = Vec::new();
        Records::new(input.json_name()).write_error(&mut record, error, &message);
        console.print(record)?;
    }
    Ok(Exit::Failed)
}

impl Diagnostics {
    pub fn new(console: &Console) -> Self {
        Self { colored: console.colored_errors(), watched: console.is_watched() }
    }

    pub fn render(self, label: &str, error: &Error, message: &str) -> String {
        let place = [error.line, error.column.map(|column| column as u64)];
        let place: String =
            place.into_iter().flatten().map(|number| format!(":{number}")).collect();
        let mut text = format!("{} {label}{place}: {message}\n", signature(self.colored));
        if self.watched
            && let (Some(line), Some(excerpt)) = (error.line, &error.excerpt)
        {
            text += &self.mark_spot(line, excerpt);
        }
        text
    }

    fn mark_spot(self, line: u64, Excerpt { before, spot, after }: &Excerpt) -> String {
        let snippet = Snippet::source(format!("{before}{spot}{after} "))
            .line_start(line as usize)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + spot.len()));
        let renderer = if self.colored { Renderer::styled() } else { Renderer::plain() };
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        renderer.render(&report) + "\n"
    }
}
