//! A xiangqi piece's moves as a list, a picture and a record.

use serde_json::json;

use super::figure::{Figure, Mark, Surface};
use super::vocabulary::Vocabulary;
use crate::board::Square;
use crate::italian::{capitalised, counted, listed};
use crate::parse::Letters;
use crate::xiangqi::{Board, PlayableBoard, Point};

/// Where one piece can go.
pub struct MovesReport<'a> {
    /// The board.
    pub board: &'a Board,
    /// Where the piece stands.
    pub from: Square,
    /// Its moves and captures.
    pub moves: &'a [Square],
}

impl MovesReport<'_> {
    /// The line `[(4, 7), (5, 1)]`.
    pub fn to_list(&self) -> String {
        let points: Vec<_> = self.moves.iter().map(|&to| Point(to).to_string()).collect();
        format!("[{}]\n", points.join(", "))
    }

    /// The picture, a sentence and the list.
    pub fn explain(&self, colored: bool) -> String {
        let prey: Vec<_> = self.captures().map(|to| self.name(to)).collect();
        let captures = if prey.is_empty() {
            String::new()
        } else {
            format!("; può catturare {}", listed(&prey))
        };
        format!(
            "{}\n{}{captures}\n{}",
            self.figure().to_text(Letters::English, colored),
            self.caption(),
            self.to_list()
        )
    }

    /// The board with the moves and the captures marked.
    pub fn figure(&self) -> Figure {
        let mut figure = Figure::new(self.board.diagram(), Surface::Lines);
        figure.mark(self.from, Mark::Mover);
        self.moves.iter().for_each(|&to| figure.mark(to, Mark::Move));
        self.captures().for_each(|to| figure.mark(to, Mark::Capture));
        figure.caption(&self.caption());
        figure
    }

    /// As one JSON object.
    pub fn to_json(&self) -> String {
        let pair = |point| Point(point).coordinates();
        let record = json!({
            "piece": self.board.letter_at(self.from).map(char::from),
            "from": pair(self.from),
            "moves": self.moves.iter().copied().map(pair).collect::<Vec<_>>(),
            "captures": self.captures().map(pair).collect::<Vec<_>>(),
        });
        format!("{record}\n")
    }

    /// The piece that moves, and its point: `il cannone rosso in (4, 5)`.
    pub fn mover(&self) -> String {
        self.name(self.from)
    }

    fn captures(&self) -> impl Iterator<Item = Square> {
        self.moves.iter().copied().filter(|&to| self.board.letter_at(to).is_some())
    }

    fn name(&self, point: Square) -> String {
        format!(
            "{} in {}",
            PlayableBoard::name(self.board.letter_at(point).unwrap_or_default()),
            Point(point)
        )
    }

    fn caption(&self) -> String {
        let moves = match self.moves.len() {
            0 => "non ha mosse".to_owned(),
            count => format!("ha {}", counted(count, "mossa", "mosse")),
        };
        format!("{} {moves}", capitalised(&self.mover()))
    }
}
