//! Makes a failing board as small as it can be.

use crate::board::{Board, Color, Piece, Role, Square};
use crate::check::Position;

/// Every piece but the kings, which a solution may take for granted.
pub(super) fn extras(board: &Board) -> Vec<(Square, Piece)> {
    board.pieces().filter(|(_, piece)| piece.role != Role::King).collect()
}

pub(super) fn kings_touch(board: &Board) -> bool {
    board.attackers(Color::White).any(|from| from == board.king(Color::Black))
}

/// The board with its kings and just the pieces that `keep` picks.
fn keeping(board: &Board, keep: impl Fn(Square) -> bool) -> Board {
    let mut diagram = board.diagram();
    for (square, _) in extras(board).into_iter().filter(|&(square, _)| !keep(square)) {
        diagram.set(square, None);
    }
    Board::new(&diagram).unwrap_or(*board)
}

/// The kings alone, then with each other piece in turn. Most faults need no more. It also spares a
/// program its time-outs, since it is the boards that pass that are quick.
pub(super) fn smallest_parts(board: &Board) -> impl Iterator<Item = Board> {
    let singles =
        extras(board).into_iter().map(|(only, _)| keeping(board, |square| square == only));
    [keeping(board, |_| false)].into_iter().chain(singles)
}

/// A part of the board that still `fails`, and from which no piece can be removed.
pub(super) fn shrink(board: &Board, mut fails: impl FnMut(&Board) -> bool) -> Board {
    if let Some(small) = smallest_parts(board).find(&mut fails) {
        return small;
    }
    let mut small = *board;
    loop {
        let before = small;
        for (gone, _) in extras(&before) {
            let smaller = keeping(&small, |square| square != gone);
            if fails(&smaller) {
                small = smaller;
            }
        }
        if small == before {
            break;
        }
    }
    // Pieces can hold each other in place: a blocker stays for as long as its slider does.
    let left: Vec<_> = extras(&small).into_iter().map(|(square, _)| square).collect();
    let pairs = left.iter().flat_map(|&one| {
        left.iter().filter(move |&&other| one < other).map(move |&other| [one, other])
    });
    pairs
        .map(|pair| keeping(&small, |square| pair.contains(&square)))
        .take(15)
        .find(fails)
        .unwrap_or(small)
}
