//! `--explain` and `--svg`.

use std::fs;

use crate::{EXAMPLE, EXAMPLE_VERDICT, scacco, scacco_in};

#[test]
fn explain_shows_each_check_and_each_shield_without_colour() {
    let out = scacco("--explain --fen 4r2k/8/8/8/3B4/8/4N3/4K3").out;
    let expected = "  ┌────────────────────────┐
8 │ .  .  .  . <r> .  . [k]│
7 │ .  .  .  .  ~  .  /  . │
6 │ .  .  .  .  ~  /  .  . │
5 │ .  .  .  .  /  .  .  . │
4 │ .  .  . (B) ~  .  .  . │
3 │ .  .  .  .  ~  .  .  . │
2 │ .  .  .  . {N} .  .  . │
1 │ .  .  .  .  K  .  .  . │
  └────────────────────────┘
    a  b  c  d  e  f  g  h
   [ ] sotto scacco   ( ) dà scacco   { } fa da scudo   < > minaccia bloccata

Il re bianco non è sotto scacco
  la torre nera in e8 punta al re in e1, ma in mezzo c'è il cavallo bianco in e2
Il re nero è sotto scacco
  l'alfiere bianco in d4 minaccia il re in h8 lungo la diagonale
  non è matto, perché lo scacco si può parare:
    la torre nera in e8 può andare in e5
    il re nero in h8 può andare in g8 o h7
";
    assert_eq!(out, expected);
}

#[test]
fn the_picture_is_well_formed_and_needs_no_chess_font() {
    let svg = scacco("--svg - examples/board.txt").out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let arrows = document.descendants().filter(|node| node.attribute("fill") == Some("#c81e1e"));
    assert_eq!(arrows.count(), 5);
    assert!(svg.chars().all(|character| character < '\u{100}'));
}

#[test]
fn a_picture_replaces_a_picture_but_never_a_board() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["a.txt", "b.txt"] {
        fs::write(folder.join(name), EXAMPLE).unwrap();
    }
    assert_eq!(scacco_in(folder, &["--svg", "a.txt", "b.txt"]).status, 2);
    assert_eq!(fs::read_to_string(folder.join("a.txt")).unwrap(), EXAMPLE);
    for _ in 0..2 {
        let ran = scacco_in(folder, &["--svg", "figura.svg", "b.txt"]);
        assert_eq!((ran.status, &*ran.out), (0, EXAMPLE_VERDICT));
    }
}

#[test]
fn a_picture_is_of_one_board() {
    let ran = scacco("--svg - --format fen examples/suite.fen");
    assert_eq!((ran.status, &*ran.out), (2, ""));
}
