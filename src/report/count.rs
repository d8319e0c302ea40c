//! A count as a sentence, a table, a heat map and a record.

use std::fmt::Write;

use maud::html;
use serde_json::{Map, json};

use super::figure::Surface;
use super::grid::{self, BLACK_INK, WHITE_INK, painted};
use super::svg::Canvas;
use super::svg::heat::{Rgb, terminal_shade};
use super::vocabulary::Vocabulary;
use crate::board::{Board, Square};
use crate::count::{Counts, Question, Rule, U256};
use crate::italian::{capitalised, grouped};

/// The answer to a question.
pub struct CountReport<'a> {
    /// What was asked.
    pub question: &'a Question,
    /// What it came to.
    pub answer: &'a Counts,
}

impl CountReport<'_> {
    /// The sentence, and the table by square if there is one.
    pub fn to_text(&self, colored: bool) -> String {
        let Counts { count, .. } = *self.answer;
        let ways = if count == 1 {
            "C'è 1 modo".to_owned()
        } else {
            format!("Ci sono {} modi", grouped(count))
        };
        let all = grouped(self.question.placements());
        let mut text =
            format!("{ways}, su {all}, di disporre {} {}.\n", self.subject(), self.condition());
        if let Some(title) = self.title() {
            let _ = write!(text, "\n{title}:\n{}", self.table(colored));
        }
        text
    }

    /// As one JSON object. Counts are strings, since they outgrow a double.
    pub fn to_json(&self) -> String {
        let Question { material, rule, shape, by } = self.question;
        let mut record = json!({
            "material": material.to_string(),
            "rule": rule.key(),
            "board": shape.to_string(),
            "count": self.answer.count.to_string(),
            "placements": self.question.placements().to_string(),
        });
        if let Some(piece) = by {
            let squares = self
                .answer
                .by_square
                .iter()
                .map(|(square, count)| (square.to_string(), count.to_string().into()));
            record["by"] = char::from(piece.letter()).to_string().into();
            record["by_square"] = squares.collect::<Map<_, _>>().into();
        }
        format!("{record}\n")
    }

    /// The counts by square as a heat map.
    pub fn to_svg(&self) -> String {
        let canvas = Canvas { shape: self.question.shape, surface: Surface::Squares };
        let shade = |square| Rgb::of_heat(self.heat(square));
        // Long numbers are broken after every third group of digits.
        let lines = |count: &U256| {
            let digits = grouped(count);
            digits
                .as_bytes()
                .rchunks(12)
                .rev()
                .map(|line| String::from_utf8_lossy(line).into_owned())
                .collect::<Vec<_>>()
        };
        let size = (165 / self.widest().min(12)).min(36);
        let drawing = html! {
            (canvas.squares(shade))
            @for (&square, count) in &self.answer.by_square {
                @let lines = lines(count);
                @let ink = shade(square).ink();
                (canvas.place(square, html! {
                    @for (number, line) in lines.iter().enumerate() {
                        text x="50" y=(50 + size * number + size * 17 / 20 - size * lines.len() / 2)
                            font-size=(size) text-anchor="middle" fill=(ink) { (line) }
                    }
                }))
            }
        };
        // A line for each army, since a long caption is set small.
        let mut captions: Vec<_> =
            self.question.material.armies_in_words().iter().map(|army| capitalised(army)).collect();
        captions.extend([
            format!("Scacchiera {}, {}", self.question.shape, self.condition()),
            self.title().unwrap_or_default(),
            format!("In tutto: {}", grouped(self.answer.count)),
        ]);
        canvas.document(drawing, &captions, Vec::new())
    }

    fn subject(&self) -> String {
        let material = self.question.material.armies_in_words().join(" contro ");
        format!("{material} su una scacchiera {}", self.question.shape)
    }

    fn condition(&self) -> &'static str {
        match self.question.rule {
            Rule::Enemies => "senza che un pezzo sia minacciato da un avversario",
            Rule::Check => "senza che un re sia sotto scacco",
            Rule::All => "senza che un pezzo ne minacci un altro",
        }
    }

    fn title(&self) -> Option<String> {
        Some(format!(
            "Disposizioni con {} in ciascuna casella",
            Board::name(self.question.by?.letter())
        ))
    }

    fn widest(&self) -> usize {
        self.answer.by_square.values().max().map_or(1, |most| grouped(most).len())
    }

    /// Where a square's count lies between the least and the most, from 0 to 1.
    fn heat(&self, square: Square) -> f64 {
        let counts = || self.answer.by_square.values().map(|count| count.as_f64());
        let (least, most) = (counts().fold(f64::INFINITY, f64::min), counts().fold(0.0, f64::max));
        (self.answer.by_square[&square].as_f64() - least) / (most - least).max(1.0)
    }

    /// Each rank has its total on the right, and each file below.
    fn table(&self, colored: bool) -> String {
        let (shape, counts) = (self.question.shape, &self.answer.by_square);
        let sum = |wanted: &dyn Fn(&Square) -> bool| {
            grouped(counts.iter().filter(|(at, _)| wanted(at)).map(|(_, n)| n).sum::<U256>())
        };
        let files: Vec<_> =
            (0..shape.files).map(|file| sum(&|square| square.file == file)).collect();
        let (width, total) = (files.iter().map(String::len).max().unwrap_or(1) + 1, sum(&|_| true));
        let grid = grid::draw(shape, Surface::Squares, width + 1, colored, |square| {
            let shade = terminal_shade(self.heat(square));
            let ink =
                if Rgb::of_palette(shade).ink() == Rgb::WHITE { WHITE_INK } else { BLACK_INK };
            (format!("{:>width$} ", grouped(counts[&square])), painted(ink, shade))
        });

        let ranks = (0..shape.ranks).rev().map(|rank| sum(&|square| square.rank == rank));
        let mut asides = ["totale".to_owned()].into_iter().chain(ranks);
        let (margin, aside) = (shape.ranks.to_string().len() + 2, total.len().max(6));
        let mut table = String::new();
        for line in grid.lines() {
            let _ = writeln!(
                table,
                "{line}{}",
                asides.next().map_or(String::new(), |text| format!(" {text:>aside$}"))
            );
        }
        let files: String = files.iter().map(|sum| format!("{sum:>width$} ")).collect();
        let _ = writeln!(table, "{:margin$}{files}  {total:>aside$}", "");
        table
    }
}
