//! `scacco xiangqi`.

use serde_json::{Value, json};

use crate::{piped, scacco};

const FACING: &str = "4k4/9/9/9/9/9/9/9/9/4K4";

#[test]
fn the_recorded_cannon_moves_agree_even_with_spaces_after_the_rows() {
    for (number, line) in include_str!("../data/xiangqi/cannon.jsonl").lines().enumerate() {
        let case: Value = serde_json::from_str(line).unwrap();
        let ending = if number < 4 { "  \n" } else { "\n" };
        let rows: String = case["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().to_owned() + ending)
            .collect();
        let ran = piped(&format!("xiangqi moves - {},{}", case["from"][0], case["from"][1]), rows);
        let points: Vec<_> = case["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|to| format!("({}, {})", to[0], to[1]))
            .collect();
        assert_eq!(ran.out, format!("[{}]\n", points.join(", ")), "{line}");
    }
}

#[test]
fn a_point_can_be_written_three_ways() {
    for point in ["5,7", "(5,7)", "f2", "F2"] {
        assert_eq!(
            scacco(&format!("xiangqi moves examples/cannon.txt {point} --json")).out,
            "{\"piece\":\"c\",\"from\":[5,7],\"moves\":[[4,7],[5,1],[5,5],[5,6],[6,7],[7,7]],\"captures\":[[5,1]]}\n"
        );
    }
}

#[test]
fn explain_marks_moves_and_captures() {
    let out = scacco("xiangqi moves examples/cannon.txt 5,7 --explain").out;
    assert!(
        out.contains("1 │ .  .  .  .  .  X  .  .  . │")
            && out.contains("7 │ h  .  .  R  * (c) *  *  S │"),
        "{out}"
    );
    assert!(
        roxmltree::Document::parse(&scacco("xiangqi moves examples/cannon.txt 5,7 --svg -").out)
            .is_ok()
    );
}

#[test]
fn legal_keeps_a_screen_between_the_generals() {
    let moves = |options| {
        scacco(&format!("xiangqi moves --fen 4k4/9/9/4P4/9/9/9/9/9/4K4 4,3 {options}")).out
    };
    assert_eq!([moves(""), moves("--legal")], ["[(3, 3), (4, 2), (5, 3)]\n", "[(4, 2)]\n"]);
}

#[test]
fn facing_generals_are_both_in_check() {
    let check = |options| scacco(&format!("xiangqi check --fen {FACING} {options}"));
    assert_eq!(
        check("").out,
        "Il generale rosso è sotto scacco\nIl generale nero è sotto scacco\n"
    );
    let red =
        json!({"king": [4, 9], "check": true, "attackers": [{"piece": "g", "square": [4, 0]}]});
    assert_eq!(check("--json").records()[0]["red"], red);
    assert_eq!(check("--summary --json").records()[0]["red"], 0);
    assert_eq!(check("--in-check red").status, 0);
}

#[test]
fn errors_have_their_names() {
    for (arguments, error) in [
        ("check --fen 4K4/9/9/9/9/9/9/9/9/4k4", "outside-palace"),
        ("check --fen 4g4/9/9/9/9/9/9/9/9/4K4", "mixed-letters"),
        ("check examples/cannon.txt", "missing-king"),
        ("moves examples/cannon.txt 5,7 --legal", "missing-king"),
        ("moves examples/cannon.txt 0,0", "bad-point"),
        ("moves examples/cannon.txt 9,0", "bad-point"),
        ("moves examples/cannon.txt -1,0", "bad-point"),
        ("moves examples/cannon.txt j1", "bad-point"),
    ] {
        let ran = scacco(&format!("--json xiangqi {arguments}"));
        assert_eq!((ran.status, &ran.records()[0]["error"]), (2, &json!(error)), "{arguments}");
    }
}

#[test]
fn a_board_of_the_other_game_gets_a_hint() {
    assert!(scacco("examples/cannon.txt").err.contains("«scacco xiangqi moves»"));
    assert!(scacco(&format!("--fen {FACING}")).err.contains("«scacco xiangqi check»"));
    assert!(piped("-", FACING).err.contains("«scacco xiangqi check --format fen»"));
    assert!(piped("xiangqi moves - 4,0", FACING).err.contains("--format fen"));
    assert!(scacco("xiangqi check examples/board.txt").err.contains("«scacco»"));
}
