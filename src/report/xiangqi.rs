//! Xiangqi, in Italian; and a piece's moves as a list, a picture and a record.

use serde_json::json;

use super::explain::listed;
use super::figure::{Figure, Mark, Surface};
use super::vocabulary::{Noun, Vocabulary, verdicts};
use crate::board::{ByColor, Square};
use crate::check::Position as _;
use crate::parse::Letters;
use crate::text::{capitalised, counted};
use crate::xiangqi::{Board, Point, Position, Role};

impl Vocabulary for Position {
    const KEYS: ByColor<&str> = ByColor { white: "red", black: "black" };
    const ADJECTIVES: ByColor<[&str; 2]> =
        ByColor { white: ["rosso", "rossa"], black: ["nero", "nera"] };
    const VERDICTS: ByColor<[&str; 2]> =
        ByColor { white: verdicts!("Il generale rosso"), black: verdicts!("Il generale nero") };
    const KING: &str = "generale";
    const SURFACE: Surface = Surface::Lines;

    fn noun(letter: u8) -> Noun {
        Noun::Masculine(match letter {
            b'a' => "il consigliere",
            b'c' => "il cannone",
            b'e' => "l'elefante",
            b'g' => "il generale",
            b'h' => "il cavallo",
            b'r' => "il carro",
            _ => "il soldato",
        })
    }

    #[inline]
    fn write_square(out: &mut Vec<u8>, square: Square) {
        let [column, row] = Point(square).coordinates();
        out.extend_from_slice(&[b'[', b'0' + column, b',', b'0' + row, b']']);
    }

    fn manner(&self, from: Square, to: Square) -> String {
        let screen = from.between(to).find(|&point| self.letter_at(point).is_some());
        let manner = match (self.board().piece_at(from).map(|piece| piece.role), screen) {
            (_, Some(screen)) => return format!("scavalcando {}", self.name_piece(screen)),
            (Some(Role::General), _) => "guardandolo lungo la colonna libera",
            (Some(Role::Horse), _) => "con un salto",
            (Some(Role::Soldier), _) => "con un passo",
            _ if from.file == to.file => "lungo la colonna",
            _ => "lungo la riga",
        };
        manner.to_owned()
    }
}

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

    fn captures(&self) -> impl Iterator<Item = Square> {
        self.moves.iter().copied().filter(|&to| self.board.letter_at(to).is_some())
    }

    fn name(&self, point: Square) -> String {
        format!(
            "{} in {}",
            Position::name(self.board.letter_at(point).unwrap_or_default()),
            Point(point)
        )
    }

    fn caption(&self) -> String {
        let moves = match self.moves.len() {
            0 => "non ha mosse".to_owned(),
            count => format!("ha {}", counted(count, "mossa", "mosse")),
        };
        format!("{} {moves}", capitalised(&self.name(self.from)))
    }
}
