//! The Italian of a diagnosis.

use crate::attack::{DIAGONAL, STRAIGHT};
use crate::board::{Color, Piece, Role, Square, Step};
use crate::grade::{Ending, Run};

type Test = fn(Square) -> bool;

pub(super) const EDGES: [(&str, Test); 4] = [
    ("colonna a", |square| square.file == 0),
    ("colonna h", |square| square.file == 7),
    ("traversa 1", |square| square.rank == 0),
    ("traversa 8", |square| square.rank == 7),
];

/// `le torri`, or with their colour `le torri nere`.
pub(super) fn pieces(piece: Piece, with_colour: bool) -> String {
    let (masculine, feminine) = ([" bianchi", " neri"], [" bianche", " nere"]);
    let (noun, adjectives) = match piece.role {
        Role::King => ("i re", masculine),
        Role::Queen => ("le donne", feminine),
        Role::Rook => ("le torri", feminine),
        Role::Bishop => ("gli alfieri", masculine),
        Role::Knight => ("i cavalli", masculine),
        Role::Pawn => ("i pedoni", masculine),
    };
    noun.to_owned() + if with_colour { adjectives[piece.color as usize] } else { "" }
}

pub(super) fn directions(steps: &[Step]) -> String {
    let are_just = |all: [Step; 4]| steps.len() == 4 && all.iter().all(|step| steps.contains(step));
    match steps {
        _ if are_just(DIAGONAL) => "in diagonale".to_owned(),
        _ if are_just(STRAIGHT) => "in linea retta".to_owned(),
        [only] => direction(*only),
        _ => {
            format!("né {}", steps.iter().copied().map(direction).collect::<Vec<_>>().join(" né "))
        }
    }
}

pub(super) fn direction((right, up): Step) -> String {
    let (side, height) =
        (if right > 0 { "destra" } else { "sinistra" }, if up > 0 { "alto" } else { "basso" });
    match (right.abs(), up.abs()) {
        (0, _) if up > 0 => "verso l'alto".to_owned(),
        (0, _) => "verso il basso".to_owned(),
        (_, 0) => format!("verso {side}"),
        (1, 1) => format!("in {height} a {side}"),
        (1, _) => format!("due caselle in {height} e una a {side}"),
        _ => format!("due caselle a {side} e una in {height}"),
    }
}

/// Why a run gave no answer, to follow «il programma».
pub(super) fn silence(run: &Run) -> &'static str {
    match run.ending {
        Ending::TimedOut => "non termina entro il tempo concesso",
        Ending::Flooded => "scrive senza fermarsi",
        Ending::Multiplied => "avvia troppi processi",
        _ if run.crashed() => "si interrompe per un errore non gestito",
        _ => "non scrive il verdetto",
    }
}

pub(super) fn stuck(color: Color) -> String {
    let king = if color == Color::White { "bianco" } else { "nero" };
    format!("il verdetto sul re {king} manca, o è lo stesso per ogni scacchiera")
}
