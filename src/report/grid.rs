//! Draws on a terminal. Colour only repeats what the characters already say.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use super::figure::{Figure, Mark, Stroke, Surface, is_dark};
use crate::board::{Color, Shape, Square};
use crate::parse::Letters;

const LIGHT_SQUARE: u8 = 180;
const DARK_SQUARE: u8 = 137;
pub(super) const WHITE_INK: u8 = 231;
pub(super) const BLACK_INK: u8 = 16;
const RED_INK: u8 = 124;
const BLUE_INK: u8 = 19;

pub(super) fn painted(ink: u8, paper: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(paper))
}

/// A framed grid with its coordinates. Each cell's text is `width` characters long.
pub(super) fn draw(
    shape: Shape,
    surface: Surface,
    width: usize,
    colored: bool,
    cell: impl Fn(Square) -> (String, Style),
) -> String {
    let margin = surface.rank_label(shape.ranks - 1).len();
    let rule = "─".repeat(width * usize::from(shape.files));
    let mut out = format!("{:margin$} ┌{rule}┐\n", "");
    for rank in (0..shape.ranks).rev() {
        let _ = write!(out, "{:>margin$} │", surface.rank_label(rank));
        for file in 0..shape.files {
            let (text, style) = cell(Square { file, rank });
            let style = if colored { style } else { Style::new() };
            let _ = write!(out, "{style}{text}{style:#}");
        }
        out.push_str("│\n");
        if surface == Surface::Lines && rank == shape.ranks / 2 {
            let _ = writeln!(
                out,
                "{:margin$} │{:^2$}│",
                "",
                "f i u m e",
                width * usize::from(shape.files)
            );
        }
    }
    let files: String =
        (0..shape.files).map(|file| format!("{:^width$}", surface.file_label(file))).collect();
    let _ = writeln!(out, "{0:margin$} └{rule}┘\n{0:margin$}  {1}", "", files.trim_end());
    out
}

impl Figure {
    /// The picture as lines of text, with a legend for its marks.
    pub fn to_text(&self, letters: Letters, colored: bool) -> String {
        let mut text =
            draw(self.diagram.shape(), self.surface, 3, colored, |at| self.cell(at, letters));
        let entry = |mark: Mark| format!("{} {}", marked(' ', Some(mark)).trim(), mark.meaning());
        let legend: Vec<_> = self.visible_marks().into_iter().map(entry).collect();
        if !legend.is_empty() {
            let _ = writeln!(text, "   {}", legend.join("   "));
        }
        text
    }

    /// What is written under the picture.
    pub fn captions(&self) -> &[String] {
        &self.captions
    }

    fn cell(&self, square: Square, letters: Letters) -> (String, Style) {
        let mark = self.mark_at(square);
        let paper = match mark {
            Some(Mark::InCheck | Mark::Capture) => 160,
            Some(Mark::Attacker | Mark::Mover | Mark::Threatening) => 166,
            Some(Mark::Move | Mark::Threatened) => 114,
            Some(Mark::Blocker) => 68,
            Some(Mark::Blocked) => 103,
            None if self.surface != Surface::Lines && is_dark(square) => DARK_SQUARE,
            None => LIGHT_SQUARE,
        };
        let Some(letter) = self.diagram.get(square) else {
            let (text, ink) = self.crossing(square);
            return (
                if mark.is_some() { marked(' ', mark) } else { text.to_owned() },
                painted(ink, paper),
            );
        };
        let ink = if Color::of_letter(letter) == Color::White { WHITE_INK } else { BLACK_INK };
        (marked(letters.spell(letter), mark), painted(ink, paper).bold())
    }

    /// An empty square, with the lines that pass over it.
    fn crossing(&self, square: Square) -> (&'static str, u8) {
        let passing = |kind: Stroke| {
            self.lines.iter().filter_map(move |&(from, to, stroke)| {
                let passes = stroke == kind && from.between(to).any(|over| over == square);
                passes.then(|| match from.offset_to(to) {
                    (0, _) => " | ",
                    (_, 0) => "---",
                    (right, up) if right == up => " / ",
                    _ => " \\ ",
                })
            })
        };
        let mut checks = passing(Stroke::Check);
        match checks.next() {
            Some(first) if checks.all(|other| other == first) => (first, RED_INK),
            Some(_) => (" + ", RED_INK),
            None if passing(Stroke::Blocked).next().is_some() => (" ~ ", BLUE_INK),
            None => (" . ", BLACK_INK),
        }
    }
}

/// A cell's three characters.
fn marked(letter: char, mark: Option<Mark>) -> String {
    match mark {
        Some(Mark::InCheck) => format!("[{letter}]"),
        Some(Mark::Attacker | Mark::Mover | Mark::Threatening) => format!("({letter})"),
        Some(Mark::Blocker) => format!("{{{letter}}}"),
        Some(Mark::Blocked) => format!("<{letter}>"),
        Some(Mark::Capture) => " X ".to_owned(),
        Some(Mark::Threatened) if letter != ' ' => format!("*{letter}*"),
        Some(Mark::Move | Mark::Threatened) => " * ".to_owned(),
        None => format!(" {letter} "),
    }
}
