//! From wrong verdicts to the rules behind them.

use std::collections::{BTreeMap, HashSet};

use super::naming::{self, Case, Kind};
use super::shrink::{extras, keeping, shrink};
use super::subject::Subject;
use crate::attack::Pattern;
use crate::board::{Board, ByColor, Color, Diagram, Role, Square};
use crate::check::Position;
use crate::grade::cases::{Layout, is_on_edge};
use crate::grade::{Fault, Rule};

/// Adds a fault for each rule that explains a wrong verdict on a judged king.
pub(super) fn find_faults(
    boards: &[Board],
    judged: ByColor<bool>,
    subject: &mut Subject,
    faults: &mut BTreeMap<Rule, Fault>,
) {
    let mut boards = boards.to_vec();
    boards.sort_by_key(|board| board.occupied().len());
    for (mut board, color) in boards.into_iter().flat_map(|board| Color::ALL.map(|c| (board, c))) {
        // One board may hold several faults: take each culprit off, and see if it still fails.
        let mut seen = HashSet::new();
        while judged[color] && seen.insert(board) && subject.errs(&board, color) {
            board = without_known_culprits(&board, color, faults);
            let Some(said) = subject.mistake(&board, color) else { break };
            let small = shrink(&board, |smaller| subject.mistake(smaller, color) == Some(said));
            let case = blame(small, color, said, subject);
            let rule = case.piece().map_or(Rule::Output, |piece| Rule::Piece(piece.role));
            faults.entry(rule).or_insert_with(|| {
                let message = naming::name(&case, subject);
                subject.fault(rule, message, &small)
            });
            let rest = match rule {
                Rule::Piece(Role::King) => with_other_king_moved(&board, color, subject),
                _ => keeping(&board, |square, _| Some(square) != case.culprit),
            };
            // If the culprit was a blocker, the check that it held back would hide other faults.
            let is_unmasked =
                |at| rest.attackers(color).any(|from| from == at) && !board.in_check(color);
            board = keeping(&rest, |square, _| !is_unmasked(square));
        }
    }
}

/// Pieces whose rule is already at fault tell nothing new, except as another piece's blockers.
fn without_known_culprits(board: &Board, color: Color, faults: &BTreeMap<Rule, Fault>) -> Board {
    let blockers: Vec<_> =
        board.blocked_threats(color).into_iter().flat_map(|t| t.blockers).collect();
    keeping(board, |at, piece| {
        !faults.contains_key(&Rule::Piece(piece.role)) || blockers.contains(&at)
    })
}

/// A king cannot be taken off, so it goes where the solution gets the two kings alone right.
fn with_other_king_moved(board: &Board, color: Color, subject: &mut Subject) -> Board {
    let (own, other) = (board.king(color), board.king(!color));
    let is_aside = |square: &Square| {
        board.piece_at(*square).is_none()
            && square.between(own).next().is_none()
            && !is_on_edge(*square)
    };
    let moved = Board::SHAPE.squares().filter(is_aside).filter_map(|square| {
        let mut diagram = board.diagram();
        diagram.set(square, diagram.get(other));
        diagram.set(other, None);
        Board::new(&diagram).ok().filter(|moved| moved.verdict() == ByColor::default())
    });
    moved
        .take(4)
        .find(|moved| !subject.errs(&keeping(moved, |_, _| false), color))
        .unwrap_or(*board)
}

/// Reads a board from which no piece can be removed.
fn blame(board: Board, color: Color, said: Option<bool>, subject: &mut Subject) -> Case {
    let case = |kind, culprit| Case { board, color, kind, culprit };
    let extras = extras(&board);
    let enemy_king = board.king(!color);
    let kings_touch = board.attackers(color).any(|from| from == enemy_king);
    let one_kind = |squares: Vec<Square>| {
        let role = |&square: &Square| board.piece_at(square).map(|piece| piece.role);
        squares
            .first()
            .copied()
            .filter(|first| squares.iter().all(|other| role(other) == role(first)))
    };
    let side = |side: Color| {
        extras.iter().filter(move |(_, piece)| piece.color == side).map(|&(at, _)| at)
    };

    let other_is_told = subject.known_verdicts(&board)[!color] == Some(true);
    let both = board.in_check(color) && board.in_check(!color);
    if both && (other_is_told && !kings_touch || tells_one_check(subject)) {
        return case(Kind::OneOfTwo, None);
    }
    match said {
        None if extras.is_empty() => case(Kind::Silent, kings_touch.then_some(enemy_king)),
        // Silence that follows any check, whichever piece gives it, is no piece's fault.
        None if is_silent_on_checks(color, subject) => case(Kind::Silent, None),
        None => case(Kind::Silent, one_kind(extras.iter().map(|&(at, _)| at).collect())),
        _ if board.attackers(color).count() > 1 => case(Kind::SeveralChecks, None),
        Some(false) => case(Kind::Missed, board.attackers(color).next()),
        Some(true) if board.in_check(!color) && repeats_other_check(color, subject) => {
            case(Kind::Invented, None)
        }
        Some(true) if extras.is_empty() => {
            let apart = Layout::new(color, Square::new(1, 2)).alone();
            let is_particular = apart.is_some_and(|apart| !subject.errs(&apart, color));
            case(Kind::Invented, is_particular.then_some(enemy_king))
        }
        Some(true) => {
            if let [threat] = &board.blocked_threats(color)[..] {
                return case(Kind::PassedThrough(threat.blockers[0]), Some(threat.from));
            }
            let culprits = if side(!color).next().is_some() { side(!color) } else { side(color) };
            case(Kind::Invented, one_kind(culprits.collect()))
        }
    }
}

/// A board on which each side that is `checked` is so from a piece of this role.
fn checked_by(role: Role, checked: ByColor<bool>) -> Option<Board> {
    let mut diagram = Diagram::empty(Board::SHAPE);
    for (color, king) in [(Color::White, Square::new(2, 2)), (Color::Black, Square::new(5, 5))] {
        let attacker = role.of(!color);
        let (right, up) = Pattern::of(attacker).steps[0];
        diagram.set(king, Some(Role::King.of(color).letter()));
        diagram.set(
            Board::SHAPE.step(king, (-right, -up))?,
            checked[color].then_some(attacker.letter()),
        );
    }
    Board::new(&diagram).ok()
}

/// Whether the solution sees each of two checks alone, but not both together.
fn tells_one_check(subject: &mut Subject) -> bool {
    [Role::Rook, Role::Knight].into_iter().any(|role| {
        let mut misses = |white, black| {
            let Some(board) = checked_by(role, ByColor { white, black }) else { return false };
            Color::ALL.iter().any(|&color| board.in_check(color) && subject.errs(&board, color))
        };
        misses(true, true) && !misses(true, false) && !misses(false, true)
    })
}

fn is_silent_on_checks(color: Color, subject: &mut Subject) -> bool {
    [Role::Rook, Role::Knight].into_iter().all(|role| {
        let boards =
            Color::ALL.map(|checked| checked_by(role, ByColor::from_fn(|side| side == checked)));
        boards.iter().flatten().any(|board| subject.mistake(board, color) == Some(None))
    })
}

/// Whether this king is said to be in check whenever the other one is.
fn repeats_other_check(color: Color, subject: &mut Subject) -> bool {
    [Role::Rook, Role::Knight].into_iter().all(|role| {
        let board = checked_by(role, ByColor::from_fn(|side| side != color));
        board.is_some_and(|board| subject.errs(&board, color))
    })
}
