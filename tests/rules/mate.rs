//! Mate and the moves out of check, against cozy-chess and recorded xiangqi moves.

use std::collections::BTreeSet;

use cozy_chess::{Board as Oracle, Move as OracleMove, Piece};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use scacco::check::{EnPassant, Escapes};
use scacco::parse::{Format, Letters, Reader};
use scacco::xiangqi::{PlayableBoard, Point, RED};
use scacco::{Board, Color};
use serde_json::{Value, json};

fn legal_moves(game: &Oracle) -> Vec<OracleMove> {
    let mut moves = Vec::new();
    game.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn assert_agreement(game: &Oracle) {
    let (fen, reader) = (game.to_string(), Reader::<Board>::new(Format::Fen, Letters::English));
    let color = Color::ALL[game.side_to_move() as usize];
    let (board, en_passant) = (Board::from_fen(&fen).unwrap(), reader.en_passant(fen.as_bytes()));
    let expected: BTreeSet<_> =
        legal_moves(game).iter().map(|one| format!("{}{}", one.from, one.to)).collect();
    let escapes = board.escapes(color, en_passant);
    let mut found: Vec<_> = escapes.iter().map(|one| format!("{}{}", one.from, one.to)).collect();
    found.sort();
    assert_eq!(board.is_mate(color, || en_passant), Some(expected.is_empty()), "{fen}");
    assert_eq!(found, Vec::from_iter(expected), "{fen}");
}

#[test]
fn every_check_one_move_from_a_random_game_agrees_with_cozy_chess() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [mut mates, mut promotions, mut in_passing] = [0; 3];
    for _ in 0..600 {
        let mut game = Oracle::default();
        for _ in 0..200 {
            let moves = legal_moves(&game);
            for &one in &moves {
                let mut next = game.clone();
                next.play_unchecked(one);
                if !next.checkers().is_empty() {
                    assert_agreement(&next);
                    let answers = legal_moves(&next);
                    let is_in_passing = |one: &OracleMove| {
                        next.piece_on(one.from) == Some(Piece::Pawn)
                            && one.from.file() != one.to.file()
                            && next.piece_on(one.to).is_none()
                    };
                    mates += usize::from(answers.is_empty());
                    promotions += usize::from(answers.iter().any(|one| one.promotion.is_some()));
                    in_passing += usize::from(answers.iter().any(is_in_passing));
                }
            }
            let Some(&one) = moves.choose(&mut random) else { break };
            game.play_unchecked(one);
        }
    }
    assert!(mates > 100 && promotions > 100 && in_passing > 5, "{mates} {promotions} {in_passing}");
}

#[test]
fn mate_is_unknown_only_if_en_passant_alone_would_help() {
    let board = Board::from_fen("8/8/6pp/6pk/5pP1/5K1P/5N2/8").unwrap();
    let is_mate = |en_passant| board.is_mate(Color::Black, || en_passant);
    assert_eq!(is_mate(EnPassant::Unknown), Some(false), "h4 is free");

    let board = Board::from_fen("8/8/6pp/6pk/6Pp/5K1P/8/8").unwrap();
    let is_mate = |en_passant| board.is_mate(Color::Black, || en_passant);
    assert_eq!(is_mate(EnPassant::Unknown), None);
    assert_eq!(is_mate(EnPassant::No), Some(true));
    assert_eq!(is_mate(EnPassant::On("g3".parse().unwrap())), Some(false));
}

#[test]
fn xiangqi_escapes_agree_with_pyffish() {
    let (reader, mut checks) = (Reader::<PlayableBoard>::new(Format::Fen, Letters::English), 0);
    for line in include_str!("../data/xiangqi/legal.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let fen = case["fen"].as_str().unwrap();
        let (board, color) = (
            reader.read(fen.as_bytes()).unwrap().board,
            if fen.contains(" b ") { !RED } else { RED },
        );
        let escapes = board.escapes(color, EnPassant::No);
        let mut moves: Vec<_> = escapes
            .iter()
            .map(|one| [one.from, one.to].map(|at| Point(at).coordinates()))
            .collect();
        moves.sort_unstable();
        let in_check = case["check"] == true;
        assert_eq!(json!(moves), if in_check { case["legal"].clone() } else { json!([]) }, "{fen}");
        assert_eq!(
            board.is_mate(color, || EnPassant::No),
            Some(in_check && moves.is_empty()),
            "{fen}"
        );
        checks += usize::from(in_check);
    }
    assert!(checks > 20, "{checks}");
}
