//! The boards themselves.

use scacco::grade::Suite;
use scacco::{Color, Position};

use crate::model::{solve, threatens};
use crate::{SUITES, outcome, score};

#[test]
fn a_right_solution_gets_full_marks() {
    assert_eq!(score(&outcome(|text| solve(text, &threatens))), 100.0);
}

#[test]
fn a_seed_changes_only_the_random_boards() {
    let [one, other, _] = &*SUITES;
    let same = one.boards.iter().zip(&other.boards).map(|(one, other)| one == other);
    assert!(same.eq(one.names().map(|name| name != "random")));
    assert_eq!(one.malformed, other.malformed);
}

/// Other boards can mean other marks, so a change here belongs in the changelog.
#[test]
fn the_boards_are_the_same_everywhere() {
    let text: String =
        Suite::new(1).boards.iter().map(|board| board.diagram().to_string()).collect();
    let hash =
        text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
    assert_eq!((text.len() / 72, hash), (770, 1435270679081936039));
}

#[test]
fn every_board_could_be_set_up_from_one_box_of_pieces() {
    for board in SUITES.iter().flat_map(|suite| &suite.boards) {
        let text = board.diagram().to_string();
        for (letter, most) in "kqrbnp".bytes().zip([1, 1, 2, 2, 2, 8]) {
            let count =
                |color: Color| text.bytes().filter(|&own| own == color.letter(letter)).count();
            assert!(Color::ALL.iter().all(|&color| count(color) <= most), "{text}");
        }
        assert!(!format!("{}{}", &text[..8], &text[63..]).contains(['p', 'P']), "{text}");
    }
}
