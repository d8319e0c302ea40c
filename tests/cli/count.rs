//! `scacco count`.

use std::time::Duration;

use crate::{piped, scacco, table};

// The command has no unit tests of its own, and a real bar would need a timed run.
#[path = "../../src/cli/progress.rs"]
#[allow(dead_code)]
mod progress;

#[test]
fn the_recorded_counts_agree() {
    for row in table("count/values.tsv") {
        let record =
            &scacco(&format!("--json count {} --board {} --rule {}", row[0], row[1], row[2]))
                .records()[0];
        assert_eq!(record["count"], row[3], "{row:?}");
        assert!(row[4].is_empty() || record["placements"] == row[4], "{row:?}");
    }
}

#[test]
fn the_published_table_agrees_in_both_languages() {
    for arguments in ["KNkn --by K", "RCrc --by R --letters it"] {
        let record = &scacco(&format!("count {arguments} --json")).records()[0];
        assert_eq!(record["material"], "KNkn");
        for row in table("count/KNkn-by-K.tsv") {
            for (file, count) in ('a'..).zip(&row[1..]) {
                assert_eq!(record["by_square"][format!("{file}{}", row[0])], *count);
            }
        }
    }
    let text = scacco("count KNkn --by K").out;
    assert!(
        text.starts_with("Ci sono 8.282.676 modi")
            && text.contains("153.861")
            && text.ends_with(" 8.282.676\n")
    );
    assert!(roxmltree::Document::parse(&scacco("count KNkn --by K --svg -").out).is_ok());
}

#[test]
fn a_list_can_be_piped_to_the_detector() {
    let list = scacco("count KQRPkbn --rule check --list 5000").out;
    let totals = &piped("--batch --summary --json -", list).records()[0];
    assert_eq!([&totals["boards"], &totals["none"]], [5000, 5000]);
    assert_eq!(scacco("count 8Q --rule all --list 100 --json").records().len(), 92);
}

#[test]
fn easy_lists_are_not_refused() {
    for (arguments, boards) in
        [("Kk20Q --rule check", 1), ("15Qk", 1), ("28N --rule all", 1), ("17K --rule all", 0)]
    {
        let ran = scacco(&format!("count {arguments} --list 1 --json"));
        assert_eq!((ran.status, ran.records().len()), (0, boards), "{ran:?}");
    }
}

#[test]
fn material_that_cannot_fit_counts_zero() {
    for arguments in
        ["65Q", "99999999999999999999999K", "P --board 8x2", "49P --by P", "9Q --rule all"]
    {
        assert_eq!(scacco(&format!("count --json {arguments}")).records()[0]["count"], "0");
    }
}

#[test]
fn a_bad_question_is_told_its_cause() {
    for (arguments, cause) in [
        ("KXk", "«X» non è un pezzo"),
        ("RDrd", "--letters it"),
        ("Q8", "dopo «8»"),
        ("0Q", "almeno 1"),
        ("KQ --rule check", "un re nero"),
        ("KQ --by k", "non è nel materiale"),
        ("K --board 9x8", "64 caselle"),
        ("K --board 27x1", "26 colonne"),
        ("K --board 0x4", "da 1"),
        ("K --board otto", "8x8"),
        ("KQ2R2B2N8Pkq2r2b2n8p", "--force"),
        ("KQRBkqrb --list 999999999999", "--force"),
    ] {
        let ran = scacco(&format!("count {arguments}"));
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn one_colour_is_counted_under_all_unless_a_rule_is_named() {
    for (arguments, rule, count) in [
        ("8Q", "all", "92"),
        ("8q", "all", "92"),
        ("8Q --rule enemies", "enemies", "4426165368"),
        ("Kk", "enemies", "3612"),
    ] {
        let record = &scacco(&format!("count {arguments} --json")).records()[0];
        assert_eq!([&record["rule"], &record["count"]], [rule, count]);
    }
}

#[test]
fn a_v_parts_white_from_black() {
    let expected = scacco("count KQk --json").records();
    for arguments in ["KQvK", "KQvk", "kqvk", "RDvR --letters it"] {
        assert_eq!(scacco(&format!("count {arguments} --json")).records(), expected);
    }
    for material in ["KQv", "vK", "KvKvK"] {
        assert!(scacco(&format!("count {material}")).err.contains("«v» non è un pezzo"));
    }
}

#[test]
fn the_sentence_names_the_pieces() {
    for (material, words) in [
        ("8Q", "otto regine bianche"),
        ("r", "una torre nera"),
        ("KNkn", "re e cavallo bianchi contro re e cavallo neri"),
        ("QRvK", "regina e torre bianche contro re nero"),
        ("RRKb", "un re e due torri bianchi contro un alfiere nero"),
        ("49p", "49 pedoni neri"),
        ("9999999K", "almeno 65.535 re bianchi"),
    ] {
        let text = scacco(&format!("count {material}")).out;
        assert!(text.contains(&format!("di disporre {words} su una")), "{text}");
    }
}

#[test]
fn the_time_left_follows_the_pace_so_far() {
    let left = |seconds, share| progress::time_left(Duration::from_secs(seconds), share);
    for (seconds, share, expected) in
        [(10, 0.25, "30 s"), (1, 0.99, "1 s"), (60, 0.1, "9 min"), (3600, 0.2, "4 ore")]
    {
        assert_eq!(left(seconds, share).as_deref(), Some(expected));
    }
    assert_eq!([left(5, 0.0), left(5, 1.0)], [None, None]);
}
