//! The sample boards and files, against their recorded answers.

use serde_json::Value;

use crate::{piped, scacco, table};

fn result(record: &Value) -> &str {
    match (record["white"]["check"].as_bool(), record["black"]["check"].as_bool()) {
        (Some(false), Some(false)) => "none",
        (Some(true), Some(false)) => "white",
        (Some(false), Some(true)) => "black",
        (Some(true), Some(true)) => "both",
        _ => record["error"].as_str().unwrap(),
    }
}

#[test]
fn verdicts_and_attackers_agree_with_python_chess() {
    let rows = table("chess/verdicts.tsv");
    let fens: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let diagrams = (1..=8).fold(fens.replace('\n', "\n\n").replace('/', "\n"), |text, run| {
        text.replace(&run.to_string(), &".".repeat(run))
    });
    for ran in [piped("--json --format fen -", fens), piped("--json --batch -", diagrams)] {
        assert_eq!((ran.status, ran.records().len()), (0, rows.len()));
        for (record, row) in ran.records().iter().zip(&rows) {
            let attackers = |side: &str| {
                let all = record[side]["attackers"].as_array().unwrap().iter();
                all.map(|one| one["square"].as_str().unwrap()).collect::<Vec<_>>().join(",")
            };
            assert_eq!(
                [result(record), &attackers("white"), &attackers("black")],
                row[1..4],
                "{row:?}"
            );
        }
    }
}

#[test]
fn every_form_gives_its_result() {
    for row in table("chess/forms/expected.tsv") {
        let [file, options, results, line, column, hint] = &row[..] else { panic!("{row:?}") };
        let ran = scacco(&format!("--json {options} tests/data/chess/forms/{file}"));
        let records = ran.records();
        let is_error = |record: &Value| record["error"].is_string();
        if results == "error" {
            assert!(matches!(&records[..], [only] if is_error(only)), "{row:?} {ran:?}");
        } else {
            assert_eq!(
                &records.iter().map(result).collect::<Vec<_>>().join(","),
                results,
                "{row:?}"
            );
        }
        assert_eq!(ran.status, if records.iter().any(is_error) { 2 } else { 0 });
        for (key, expected) in [("line", line), ("column", column)] {
            assert!(
                expected.is_empty() || expected.parse().ok() == records[0][key].as_u64(),
                "{row:?} {ran:?}"
            );
        }
        let suggested = ran.err.split_once("prova con ").map_or("", |(_, options)| options.trim());
        assert_eq!(suggested, hint, "{row:?}");
    }
}
