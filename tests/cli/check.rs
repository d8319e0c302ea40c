//! Single boards: output, errors and exit statuses.

use std::fs;

use serde_json::json;

use crate::{EXAMPLE, EXAMPLE_VERDICT, piped, scacco, scacco_in};

#[test]
fn the_example_gives_exactly_two_lines() {
    for ran in [scacco("examples/board.txt"), piped("-", EXAMPLE)] {
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, EXAMPLE_VERDICT, ""));
    }
}

#[test]
fn a_bad_file_is_told_and_the_rest_go_on() {
    let ran = scacco("examples/typo.txt nowhere.txt examples examples/board.txt");
    assert_eq!(ran.status, 2);
    assert_eq!(ran.out, EXAMPLE_VERDICT.replace("Il", "examples/board.txt: Il"));
    let errors: Vec<_> = ran.err.lines().collect();
    assert!(errors[0].starts_with("scacco: examples/typo.txt:3:3: carattere non valido «x»"));
    assert_eq!(errors[1], "scacco: nowhere.txt: il file non esiste");
    assert!(errors[2].starts_with("scacco: examples: impossibile leggere: è una cartella"));
    assert_eq!(errors.len(), 3);
}

#[test]
fn the_prefix_can_be_forced_and_dropped() {
    assert_eq!(piped("-H -", EXAMPLE).out, EXAMPLE_VERDICT.replace("Il", "-: Il"));
    let twice = scacco("-H --no-filename examples/board.txt examples/board.txt");
    assert_eq!(twice.out, EXAMPLE_VERDICT.repeat(2));
}

#[test]
fn json_keeps_errors_in_their_place() {
    let records = piped("--json examples/typo.txt -", format!("\n{EXAMPLE}")).records();
    assert_eq!([&records[0]["error"], &records[0]["line"]], [&json!("bad-character"), &json!(3)]);
    assert_eq!([&records[1]["file"], &records[1]["line"]], [&json!("-"), &json!(2)]);
    assert_eq!(records[1]["white"], json!({"king": "b4", "check": false, "attackers": []}));
    assert_eq!(records[1]["black"]["attackers"][0], json!({"piece": "R", "square": "a6"}));
    assert_eq!(scacco("--json --fen k7/8/8/8/8/8/8/K7").records()[0]["file"], json!(null));
}

#[test]
fn in_check_answers_with_the_exit_status_and_an_error_wins() {
    for (arguments, status, out) in [
        ("black examples/board.txt", 0, ""),
        ("white examples/board.txt", 1, ""),
        ("any examples/shielded.txt", 1, ""),
        ("any -l examples/shielded.txt examples/board.txt", 0, "examples/board.txt\n"),
        ("black examples/board.txt examples/typo.txt", 2, ""),
        ("black -l --format fen examples/suite.fen", 0, "examples/suite.fen:4\n"),
    ] {
        let ran = scacco(&format!("--in-check {arguments}"));
        assert_eq!((ran.status, &*ran.out), (status, out), "{arguments}");
    }
}

#[test]
fn the_summary_counts_errors_apart() {
    let ran = scacco("--summary --json examples/board.txt examples/shielded.txt examples/typo.txt");
    assert_eq!(
        ran.out,
        "{\"boards\":2,\"none\":1,\"white\":0,\"black\":1,\"both\":0,\"errors\":1}\n"
    );
    assert_eq!((ran.status, ran.err.lines().count()), (2, 1));
}

#[test]
fn colour_is_only_on_request_off_a_terminal() {
    assert!(scacco("--color always examples/board.txt").out.contains("\x1b["));
    assert!(scacco("--color always examples/typo.txt").err.contains("\x1b["));
    assert!(!scacco("--explain examples/board.txt").out.contains('\x1b'));
}

#[test]
fn a_missing_file_may_be_something_else() {
    assert!(scacco("completion bash").err.contains("«scacco completions»"));
    assert!(scacco("examples/board").err.contains("forse intendevi examples/board.txt"));
    assert!(scacco("k7/8/8/8/8/8/8/K7").err.contains("--fen"));
}

#[test]
fn a_file_may_be_named_like_a_subcommand_or_an_option() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["man", "-x", "perché no.txt"] {
        fs::write(folder.path().join(name), EXAMPLE).unwrap();
        assert_eq!(scacco_in(folder.path(), &["--", name]).out, EXAMPLE_VERDICT);
        assert_eq!(scacco_in(folder.path(), &[&format!("./{name}")]).out, EXAMPLE_VERDICT);
    }
}

#[test]
fn piece_letters_are_not_taken_for_a_file_signature() {
    let ran = piped("--json -", EXAMPLE.replacen("n.", "BM", 1));
    assert_eq!(ran.records()[0]["error"], "bad-character");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;
    use crate::{binary, finish};

    #[test]
    fn control_characters_and_stray_bytes_are_escaped() {
        let folder = tempfile::tempdir().unwrap();
        let name = OsStr::from_bytes(b"a\x1b[2J\n\xe8");
        fs::write(folder.path().join(name), EXAMPLE).unwrap();
        let mut command = binary();
        command.current_dir(&folder).args([name, OsStr::new("-")]);
        let ran = finish(command, "\x1b[2J");
        assert_eq!(ran.out, EXAMPLE_VERDICT.replace("Il", r"a\x1b[2J\n\xe8: Il"));
        assert!(ran.err.contains("U+001B") && !ran.err.contains('\x1b'));
    }

    #[test]
    fn an_endless_file_is_refused_in_little_memory() {
        for options in ["", "--batch", "--format fen", "--format loose"] {
            let mut command = Command::new("sh");
            let script = format!("ulimit -v 65536; exec \"$0\" --json {options} /dev/zero");
            command.args(["-c", &script, &crate::program()]);
            assert_eq!(finish(command, "").records()[0]["error"], "too-large");
        }
    }
}
