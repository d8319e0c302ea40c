//! Many boards in one stream.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{EXAMPLE, EXAMPLE_VERDICT, binary, piped};

#[test]
fn one_damaged_board_among_many_is_one_error_in_its_place() {
    let mut boards = vec![EXAMPLE; 60_000];
    boards[41_234] = &EXAMPLE[9..];
    let ran = piped("--batch -", boards.join("\n"));
    assert_eq!(ran.status, 2);
    assert_eq!(ran.err, "scacco: -:371107: la scacchiera ha 7 righe invece di 8\n");
    let lines = (0..60_000).filter(|&n| n != 41_234).map(|n| 9 * n + u32::from(n < 41_234));
    let expected: String =
        lines.map(|line| EXAMPLE_VERDICT.replace("Il", &format!("-:{line}: Il"))).collect();
    assert!(ran.out == expected);
}

#[test]
fn only_a_last_diagram_of_dots_is_an_end_mark() {
    let dots = "........\n".repeat(8);
    let records = piped("--batch --json -", format!("{dots}\n{EXAMPLE}\n{dots}\n\n")).records();
    assert_eq!((records.len(), &records[0]["error"]), (2, &"missing-king".into()));
    assert_eq!(piped("--batch --json -", dots).records()[0]["error"], "empty");
}

#[test]
fn loose_skips_blocks_with_no_rows() {
    let text =
        format!("Primo\n--------\n\n{EXAMPLE}\nSecondo\n\n{}\nFine\n", EXAMPLE.replace('.', "-"));
    let ran = piped("--batch --format loose --no-filename -", text);
    assert_eq!((ran.status, ran.out), (0, EXAMPLE_VERDICT.repeat(2)));
}

#[test]
fn a_file_too_large_for_one_board_gets_a_hint_only_if_it_works() {
    let many = format!("{EXAMPLE}\n").repeat(20_000);
    assert!(piped("-", many.clone()).err.ends_with("prova con --batch\n"));
    assert!(!piped("-", many.replace('K', ".")).err.contains("prova"));
    let suite = "k7/8/8/8/8/8/8/K7 w - - 0 1\n".repeat(50_000);
    assert!(piped("--batch -", suite).err.ends_with("prova con --format fen\n"));
}

#[test]
fn a_board_is_answered_while_the_pipe_stays_open() {
    let blocks = ["\n", "\r\n", "\r"]
        .map(|ending| ("--batch", format!("{EXAMPLE}\n").replace('\n', ending)));
    for (option, question) in
        blocks.into_iter().chain([("--format=fen", "k7/8/8/8/8/8/8/K7\n".into())])
    {
        let mut command = binary();
        command.args([option, "--json", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains("attackers"));
        }
        assert!(child.wait().unwrap().success());
    }
}
