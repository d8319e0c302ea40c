//! Chess, in Italian.

use super::figure::Surface;
use super::vocabulary::{Noun, Vocabulary, verdicts};
use crate::board::{Board, ByColor, Role, Square};
use crate::check::Move;

impl Vocabulary for Board {
    const KEYS: ByColor<&str> = ByColor { white: "white", black: "black" };
    const ADJECTIVES: ByColor<[&str; 2]> =
        ByColor { white: ["bianco", "bianca"], black: ["nero", "nera"] };
    const VERDICTS: ByColor<[&str; 2]> =
        ByColor { white: verdicts!("Il re bianco"), black: verdicts!("Il re nero") };
    const KING: &str = "re";
    const SURFACE: Surface = Surface::Squares;

    fn noun(letter: u8) -> Noun {
        match letter {
            b'k' => Noun::Masculine("il re"),
            b'q' => Noun::Feminine("la regina"),
            b'r' => Noun::Feminine("la torre"),
            b'b' => Noun::Masculine("l'alfiere"),
            b'n' => Noun::Masculine("il cavallo"),
            _ => Noun::Masculine("il pedone"),
        }
    }

    #[inline]
    fn write_square(out: &mut Vec<u8>, square: Square) {
        out.extend_from_slice(&[b'"', b'a' + square.file, b'1' + square.rank, b'"']);
    }

    fn write_move(out: &mut Vec<u8>, Move { from, to }: Move) {
        out.extend_from_slice(&[
            b'"',
            b'a' + from.file,
            b'1' + from.rank,
            b'a' + to.file,
            b'1' + to.rank,
            b'"',
        ]);
    }

    fn placement(&self) -> String {
        self.fen()
    }

    fn manner(&self, from: Square, to: Square) -> String {
        let manner = match (self.piece_at(from).map(|piece| piece.role), from.offset_to(to)) {
            (Some(Role::King), _) => "dalla casella accanto",
            (Some(Role::Knight), _) => "con un salto",
            (Some(Role::Pawn), _) => "con un passo avanti in diagonale",
            (_, (0, _)) => "lungo la colonna",
            (_, (_, 0)) => "lungo la traversa",
            _ => "lungo la diagonale",
        };
        manner.to_owned()
    }
}
