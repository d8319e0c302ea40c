//! Whether a check is mate, or how it can be met, in words.

use super::Described;
use crate::board::Color;
use crate::check::{EnPassant, Move};
use crate::italian::alternatives;

/// The lines to say so; none for a side that is not in check.
pub(super) fn told<P: Described>(position: &P, color: Color, en_passant: EnPassant) -> Vec<String> {
    if !position.in_check(color) {
        return Vec::new();
    }
    let (heading, moves) = match position.is_mate(color, || en_passant) {
        Some(true) => ("è scacco matto: nessuna mossa lo para", Vec::new()),
        Some(false) => {
            ("non è matto, perché lo scacco si può parare:", position.escapes(color, en_passant))
        }
        None => (
            "si può parare solo con una presa en passant, e la posizione non dice se è lecita:",
            position.safe_en_passant(color),
        ),
    };
    let pieces = moves.chunk_by(|one, other| one.from == other.from);
    let lines = pieces.map(|moves| format!("  {}", of_one_piece(position, color, moves)));
    [heading.to_owned()].into_iter().chain(lines).collect()
}

fn of_one_piece<P: Described>(position: &P, color: Color, moves: &[Move]) -> String {
    const VERBS: [&str; 3] = ["andare", "catturare", "catturare en passant"];
    let in_passing = position.safe_en_passant(color);
    let verb_for = |one: &Move| match position.letter_at(one.to) {
        Some(_) => VERBS[1],
        None if in_passing.contains(one) => VERBS[2],
        None => VERBS[0],
    };
    let clause = |verb| {
        let of_this_kind = moves.iter().filter(|one| verb_for(one) == verb);
        let places: Vec<_> = of_this_kind.map(|one| P::SURFACE.name(one.to)).collect();
        (!places.is_empty()).then(|| format!("{verb} in {}", alternatives(&places)))
    };
    let clauses: Vec<_> = VERBS.into_iter().filter_map(clause).collect();
    format!("{} può {}", position.name_piece(moves[0].from), clauses.join(", oppure "))
}
