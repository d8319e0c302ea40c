//! Threats and checks, against cozy-chess.

use cozy_chess as cozy;
use proptest::prelude::*;
use scacco::attack::threats;
use scacco::board::{Bitboard, Diagram, Piece, Role, Shape, Square};
use scacco::check::BlockedThreat;
use scacco::{Board, Color, Position};

use crate::{board, boards, seeded};

const CHESS: Shape = Shape::CHESS;

fn oracle(piece: Piece, from: usize, occupied: Bitboard) -> Bitboard {
    let (from, occupied) = (cozy::Square::index(from), cozy::BitBoard(occupied.0));
    let (straight, diagonal) =
        (cozy::get_rook_moves(from, occupied), cozy::get_bishop_moves(from, occupied));
    let seen = match (piece.role, piece.color) {
        (Role::King, _) => cozy::get_king_moves(from),
        (Role::Queen, _) => straight | diagonal,
        (Role::Rook, _) => straight,
        (Role::Bishop, _) => diagonal,
        (Role::Knight, _) => cozy::get_knight_moves(from),
        (Role::Pawn, Color::White) => cozy::get_pawn_attacks(from, cozy::Color::White),
        (Role::Pawn, Color::Black) => cozy::get_pawn_attacks(from, cozy::Color::Black),
    };
    Bitboard(seen.0)
}

fn assert_agrees(board: &Board) {
    for color in Color::ALL {
        let king = CHESS.index(board.king(color));
        let checks = |&from: &Square| {
            let enemy = board.piece_at(from).filter(|piece| piece.color != color);
            enemy.is_some_and(|enemy| {
                oracle(enemy, CHESS.index(from), board.occupied()).contains(king)
            })
        };
        let mut expected: Vec<_> =
            board.occupied().indices().map(|i| CHESS.square(i)).filter(checks).collect();
        expected.sort();
        assert_eq!(board.attackers(color).collect::<Vec<_>>(), expected, "{:?}", board.diagram());
        assert_eq!(board.verdict()[color], !expected.is_empty());
    }
}

#[test]
fn the_walker_agrees_for_every_piece_square_and_blocker() {
    for (piece, from) in Piece::all().flat_map(|piece| (0..64).map(move |from| (piece, from))) {
        for occupied in (0..64).map(Bitboard::only).chain([Bitboard::EMPTY]) {
            let seen = threats(CHESS, piece, CHESS.square(from), occupied);
            assert_eq!(seen, oracle(piece, from, occupied), "{piece:?} on {from}, {occupied:?}");
        }
    }
}

#[test]
fn checks_agree_for_every_piece_and_pair_of_squares_with_and_without_a_blocker() {
    let pairs = || CHESS.squares().flat_map(|a| CHESS.squares().map(move |b| (a, b)));
    for (piece, (from, king)) in
        Piece::all().flat_map(|piece| pairs().map(move |pair| (piece, pair)))
    {
        let blockers = from.between(king).flat_map(|at| [Some((at, b'N')), Some((at, b'n'))]);
        for blocker in blockers.chain([None]).filter(|_| from != king) {
            let mut diagram = Diagram::empty(CHESS);
            diagram.set(from, Some(piece.letter()));
            diagram.set(king, Some(Role::King.of(!piece.color).letter()));
            blocker.into_iter().for_each(|(at, letter)| diagram.set(at, Some(letter)));
            if piece.role != Role::King {
                let free = CHESS.squares().find(|&at| diagram.get(at).is_none()).unwrap();
                diagram.set(free, Some(Role::King.of(piece.color).letter()));
            }
            assert_agrees(&diagram.to_string().parse().unwrap());
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn checks_agree_on_crowded_boards(board in boards()) {
        assert_agrees(&board);
    }
}

#[test]
fn a_rook_on_an_open_file_gives_check() {
    assert!(board("Ka1 kh8 ra5").in_check(Color::White));
    assert!(!board("Ka1 kh8 ra5").in_check(Color::Black));
}

#[test]
fn a_blocked_slider_is_told_with_its_blockers() {
    let [a2, a4, a5] = [1, 3, 4].map(|rank| Square::new(0, rank));
    assert_eq!(
        board("Ka1 kh7 ra5 na4 Pa2 bc1 Qa8").blocked_threats(Color::White),
        [BlockedThreat { from: a5, blockers: vec![a4, a2] }]
    );
}
