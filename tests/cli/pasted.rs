//! Boards as other programs print them.

use crate::{Ran, scacco, table};

fn errors(ran: &Ran) -> Vec<String> {
    ran.records().iter().filter_map(|record| Some(record["error"].as_str()?.to_owned())).collect()
}

/// For each board, the sides in check.
fn checks(ran: &Ran) -> Vec<String> {
    let sides = |record: &serde_json::Value| {
        let checked =
            ["white", "red", "black"].into_iter().filter(|side| record[side]["check"] == true);
        checked.collect::<String>()
    };
    ran.records().iter().filter(|record| record["error"].is_null()).map(sides).collect()
}

#[test]
fn each_is_read_or_refused_as_the_table_says() {
    for row in table("pasted/expected.tsv") {
        let [file, arguments, result] = &row[..] else { panic!("{row:?}") };
        let arguments = if arguments.contains("FILE") {
            arguments.clone()
        } else {
            format!("{arguments} FILE")
        };
        let ran = scacco(&format!(
            "{} --json",
            arguments.replace("FILE", &format!("tests/data/pasted/{file}"))
        ));
        let (checks, errors) = (checks(&ran), errors(&ran));
        let holds = match result.as_str() {
            "black" | "white" => checks == [result.as_str()] && errors.is_empty(),
            "black, twice" => checks == ["black", "black"] && errors.is_empty(),
            "black, or a refusal with a true cause" => {
                checks == ["black"] || checks.is_empty() && errors.len() == 1
            }
            "ambiguous" | "outside-palace" => errors == [result.as_str()] && checks.is_empty(),
            "three records, none skipped" => checks.len() + errors.len() == 3,
            "one error that names PGN" => errors.len() == 1 && ran.err.contains("PGN"),
            "an error a line that names the pocket" => {
                checks.is_empty()
                    && !errors.is_empty()
                    && ran.err.lines().all(|line| line.contains("pocket"))
            }
            "[(4, 4)]" => ran.records()[0]["moves"] == serde_json::json!([[4, 4]]),
            other => panic!("{other}"),
        };
        assert!(holds, "{row:?} {ran:?}");
    }
}

#[test]
fn a_board_that_looks_upside_down_says_how_to_settle_it() {
    let ran = scacco("--format loose tests/data/pasted/dark-terminal-opening.txt");
    assert!(
        ["--view black", "--view white", "--swap-colors"]
            .iter()
            .all(|option| ran.err.contains(option)),
        "{ran:?}"
    );
    let ran = scacco("xiangqi moves --format fen tests/data/pasted/xq-red-on-top.fen 4,3");
    assert!(ran.err.contains("--view black"), "{ran:?}");
}
