//! Xiangqi, in Italian.

use super::figure::Surface;
use super::vocabulary::{Noun, Vocabulary, verdicts};
use crate::board::{ByColor, Square};
use crate::check::{Move, Position};
use crate::xiangqi::{PlayableBoard, Point, Role};

impl Vocabulary for PlayableBoard {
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

    fn write_move(out: &mut Vec<u8>, Move { from, to }: Move) {
        let points = [from, to].map(|point| Point(point).coordinates());
        out.extend_from_slice(serde_json::json!(points).to_string().as_bytes());
    }

    fn placement(&self) -> String {
        self.board().fen()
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
