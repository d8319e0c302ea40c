//! Makes a failing board as small as it can be.

use crate::board::{Board, Piece, Role, Square};
use crate::check::Position;

/// Every piece but the kings, which a solution may take for granted.
pub(super) fn extras(board: &Board) -> Vec<(Square, Piece)> {
    let pieces =
        Board::SHAPE.squares().filter_map(|square| Some((square, board.piece_at(square)?)));
    pieces.filter(|(_, piece)| piece.role != Role::King).collect()
}

/// The board with its kings and just the pieces that `keep` picks.
pub(super) fn keeping(board: &Board, keep: impl Fn(Square, Piece) -> bool) -> Board {
    let mut diagram = board.diagram();
    for (square, _) in extras(board).into_iter().filter(|&(square, piece)| !keep(square, piece)) {
        diagram.set(square, None);
    }
    Board::new(&diagram).unwrap_or(*board)
}

/// A part of the board that still `fails`, and from which no piece can be removed.
pub(super) fn shrink(board: &Board, mut fails: impl FnMut(&Board) -> bool) -> Board {
    // Most faults need one piece at most. Finding it this way also spares a slow solution its
    // time-outs, since it is the boards that pass that are quick.
    let singles =
        extras(board).into_iter().map(|(only, _)| keeping(board, |square, _| square == only));
    if let Some(small) = [keeping(board, |_, _| false)].into_iter().chain(singles).find(&mut fails)
    {
        return small;
    }
    let mut small = *board;
    loop {
        let before = small;
        for (gone, _) in extras(&before) {
            let smaller = keeping(&small, |square, _| square != gone);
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
        .map(|pair| keeping(&small, |square, _| pair.contains(&square)))
        .take(15)
        .find(fails)
        .unwrap_or(small)
}
