//! Filtering and converting boards, mate, and pictures with no verdict.

use serde_json::json;

use crate::{EXAMPLE, piped, scacco, scacco_in};

const QUIET: &str = "4k3/8/8/8/8/8/8/4K3";
const CHECK: &str = "4k3/8/8/8/8/8/8/4K2r";
const BOTH: &str = "R3k3/8/8/8/8/8/8/4K2r";
const MATE: &str = "R5k1/5ppp/8/8/8/8/8/6K1";
const MATE_BUT_FOR_EN_PASSANT: &str = "8/8/6pp/6pk/6Pp/5K1P/8/8";

#[test]
fn a_table_is_filtered_with_its_header() {
    let rows = [QUIET, CHECK, BOTH, MATE].map(|placement| format!("x,{placement} w - - 0 1,7\r\n"));
    let table = format!("id,FEN,rating\r\n{}", rows.concat());
    for (options, kept) in [
        ("", &[0, 1, 2, 3][..]),
        ("--in-check none", &[0]),
        ("--in-check bianco", &[1, 2]),
        ("--in-check entrambi", &[2]),
        ("--in-check any --mate", &[3]),
        ("--in-check white --mate", &[]),
    ] {
        let ran = piped(&format!("--format fen --print record {options} -"), &*table);
        let expected: String = kept.iter().map(|&row| &*rows[row]).collect();
        assert_eq!(
            (ran.out, ran.status),
            (format!("id,FEN,rating\r\n{expected}"), i32::from(kept.is_empty())),
            "{options}"
        );
    }
}

#[test]
fn printed_boards_read_back_the_same() {
    let placements = [QUIET, CHECK, BOTH, MATE].join("\n") + "\n";
    let strict = piped("--format fen --print strict -", &*placements).out;
    assert_eq!(piped("--batch --print record -", &*strict).out, strict);
    assert_eq!(piped("--batch --format loose --print fen -", strict).out, placements);
    assert_eq!(piped("--print record -", EXAMPLE.trim_end()).out, format!("{EXAMPLE}\n"));

    let start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR\n";
    let strict = piped("xiangqi check --format fen --print strict -", start).out;
    assert_eq!(piped("xiangqi check --print fen -", strict).out, start);
}

#[cfg(unix)]
#[test]
fn names_that_end_in_nul_are_not_escaped() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a\nb"), EXAMPLE).unwrap();
    assert_eq!(scacco_in(folder.path(), &["--in-check", "black", "-l0", "a\nb"]).out, "a\nb\0");
}

#[test]
fn mate_is_told_only_when_asked_for() {
    assert!(scacco(&format!("--fen {MATE}")).out.ends_with("nero è sotto scacco\n"));
    assert!(scacco(&format!("--mate --fen {MATE}")).out.ends_with("nero è sotto scacco matto\n"));
    assert!(scacco(&format!("--explain --fen {MATE}")).out.contains("è scacco matto"));
    assert!(
        scacco(&format!("--explain --fen {CHECK}")).out.contains("e1 può andare in d2, e2 o f2")
    );
    let record = &scacco(&format!("--mate --json --fen {CHECK}")).records()[0];
    assert_eq!(record["white"]["escapes"], json!(["e1d2", "e1e2", "e1f2"]));
    assert_eq!(
        record["black"],
        json!({"king": "e8", "check": false, "attackers": [], "mate": false})
    );
}

#[test]
fn en_passant_follows_the_record() {
    let records = ["", " b - - 0 1", " b - g3 0 1"]
        .map(|fields| format!("{MATE_BUT_FOR_EN_PASSANT}{fields}\n"))
        .concat();
    let ran = piped("--format fen --mate --json -", &*records);
    let mates: Vec<_> =
        ran.records().iter().map(|record| record["black"]["mate"].clone()).collect();
    assert_eq!(json!(mates), json!([null, true, false]));
    let totals = &piped("--format fen --mate --summary --json -", records).records()[0];
    assert_eq!([&totals["mate"], &totals["mate_unknown"]], [1, 1]);
    assert!(scacco(&format!("--mate --fen {MATE_BUT_FOR_EN_PASSANT}")).out.contains("en passant"));
}

#[test]
fn a_drawing_needs_no_kings_and_gives_no_verdict() {
    let knight = "draw --fen 8/8/8/8/8/1p6/8/N7";
    let drawn = |options| scacco(&format!("{knight} {options}")).out.replace('│', "|");
    let text = drawn("--threats a1");
    assert!(
        ["3 | . *p*", "2 | .  .  * ", "2 caselle"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert!(drawn("--view black").contains("1 | .  .  .  .  .  .  .  N |\n2"));
    assert_eq!(scacco(&format!("{knight} --threats h8")).status, 2);
    let picture = scacco("draw examples/board.txt --svg -").out;
    assert!(roxmltree::Document::parse(&picture).is_ok() && !picture.contains("scacco"));
}

#[test]
fn a_picture_must_be_named_as_one() {
    let folder = tempfile::tempdir().unwrap();
    for command in [&["draw", "--fen", QUIET][..], &["--fen", QUIET], &["count", "Kk", "--by", "K"]]
    {
        let ran = scacco_in(folder.path(), &[command, &["--svg", "a.png"]].concat());
        assert!(ran.status == 2 && ran.err.contains(".svg") && ran.out.is_empty(), "{ran:?}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_standard_stream_that_starts_closed_is_not_replaced_by_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), EXAMPLE).unwrap();
    let run = |line: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(&folder).args(["-c", line, &crate::program()]).output().unwrap()
    };
    assert_eq!(run("\"$0\" a.txt --svg a.svg <&- >&- 2>&-").status.code(), Some(0));
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().starts_with("<svg"));
    let ran = run("\"$0\" - <&-");
    assert!(String::from_utf8_lossy(&ran.stderr).contains("nessuna scacchiera"), "{ran:?}");
}
