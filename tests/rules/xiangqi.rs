//! Xiangqi's moves and checks, against recorded answers and known counts.

use proptest::prelude::*;
use scacco::board::{Diagram, Square};
use scacco::parse::{Format, Letters, Readable, Reader};
use scacco::xiangqi::{Board, PlayableBoard, Point, RED, SHAPE};
use scacco::{Color, Position as _};
use serde_json::{Value, json};

use crate::seeded;

fn read<B: Readable>(format: Format, text: &str) -> B {
    Reader::new(format, Letters::English).read(text.as_bytes()).unwrap().board
}

fn legal_moves(position: &PlayableBoard, color: Color) -> Vec<(Square, Square)> {
    let own = SHAPE
        .squares()
        .filter(|&from| position.board().piece_at(from).is_some_and(|piece| piece.color == color));
    own.flat_map(|from| position.legal_moves(from).into_iter().map(move |to| (from, to))).collect()
}

fn sequences(position: &PlayableBoard, color: Color, depth: u32) -> usize {
    let moves = legal_moves(position, color);
    let onward = |&(from, to): &(Square, Square)| {
        sequences(&position.play(from, to).unwrap(), !color, depth - 1)
    };
    if depth == 1 { moves.len() } else { moves.iter().map(onward).sum() }
}

#[test]
fn move_sequences_from_the_start_have_the_known_counts() {
    let start = read(Format::Fen, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w");
    assert_eq!(
        [1, 2, 3, 4].map(|depth| sequences(&start, RED, depth)),
        [44, 1920, 79_666, 3_290_240]
    );
}

#[test]
fn checks_and_legal_moves_agree_with_pyffish() {
    for line in include_str!("../data/xiangqi/legal.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let fen = case["fen"].as_str().unwrap();
        let (position, color) =
            (read::<PlayableBoard>(Format::Fen, fen), if fen.contains(" b ") { !RED } else { RED });
        let mut moves: Vec<_> = legal_moves(&position, color)
            .iter()
            .map(|&(from, to)| [from, to].map(|p| Point(p).coordinates()))
            .collect();
        moves.sort_unstable();
        assert_eq!(
            (json!(position.in_check(color)), json!(moves)),
            (case["check"].clone(), case["legal"].clone()),
            "{fen}"
        );
    }
}

#[test]
fn a_piece_on_a_point_it_could_never_reach_can_only_come_home() {
    let moves = |fen, point: &str| -> Vec<_> {
        let moves = read::<Board>(Format::Fen, fen).moves(point.parse::<Point>().unwrap().0);
        moves.into_iter().map(|to| Point(to).coordinates()).collect()
    };
    assert_eq!(moves("9/9/9/9/9/9/4G4/9/9/9", "4,6"), [[4, 7]]);
    assert_eq!(moves("9/9/9/9/4E4/9/9/9/9/9", "4,4"), [[2, 6], [6, 6]]);
    assert!(moves("9/4A4/9/9/9/9/9/9/9/9", "4,1").is_empty());
    assert_eq!(moves("9/9/9/9/9/9/9/9/9/S8", "a0"), [[0, 8]]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn attackers_are_the_pieces_that_can_capture_and_a_facing_general(
        pieces in prop::collection::vec((0..90usize, prop::sample::select(&b"ACEHRSacehrs"[..])), 0..70),
        red in (3..6u8, 0..3u8),
        black in (3..6u8, 7..10u8),
    ) {
        let mut diagram = Diagram::empty(SHAPE);
        pieces.into_iter().for_each(|(index, letter)| diagram.set(SHAPE.square(index), Some(letter)));
        let (red, black) = (Square::new(red.0, red.1), Square::new(black.0, black.1));
        diagram.set(red, Some(b'G'));
        diagram.set(black, Some(b'g'));
        let position: PlayableBoard = read(Format::Strict, &diagram.to_string());
        let face = red.file == black.file && red.between(black).all(|point| diagram.get(point).is_none());
        for (color, own, other) in [(RED, red, black), (!RED, black, red)] {
            let attacks = |&from: &Square| position.board().moves(from).contains(&own) || face && from == other;
            let mut expected: Vec<_> = SHAPE.squares().filter(attacks).collect();
            expected.sort_by_key(|&point| Point(point).coordinates());
            prop_assert_eq!(position.in_check(color), !expected.is_empty());
            prop_assert_eq!(position.attackers(color).collect::<Vec<_>>(), expected);
        }
    }
}
