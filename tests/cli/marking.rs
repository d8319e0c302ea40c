//! Real programs with first-year habits and slips, and the marks that are fair for them.

use serde_json::Value;

use crate::grade::{RIGHT_C, RIGHT_PYTHON, grade, grade_files};
use crate::{data, table};

const RIGHT_JAVA: &str = include_str!("../data/solutions/Right.java");

fn rules(record: &Value) -> String {
    let faults = record["faults"].as_array().unwrap().iter();
    faults.map(|fault| fault["rule"].as_str().unwrap()).collect::<Vec<_>>().join(",")
}

fn fits(record: &Value, result: &str) -> bool {
    let (least, most) = result.split_once('-').unwrap_or((result, result));
    match (record["score"].as_f64(), least.parse(), most.parse()) {
        (Some(score), Ok(least), Ok(most)) => (least..=most).contains(&score),
        _ => record["status"] == result,
    }
}

/// Whether the record says that the check of this kind could not be made. Linux makes them all.
fn is_told_of(record: &Value, kind: &str) -> bool {
    let mut remarks = record["remarks"].as_array().into_iter().flatten();
    let is_in_output =
        kind == "no-sanitizer" && record["output"].to_string().contains("non ha AddressSanitizer");
    cfg!(not(target_os = "linux")) && (is_in_output || remarks.any(|remark| remark["kind"] == kind))
}

/// Each row's record on each seed must fit the row, and have the same mark.
fn check_the_table(seeds: &[&str]) {
    let mut misfits = Vec::new();
    for row in table("students/expected.tsv") {
        let path = data("students").join(&row[0]);
        let records = seeds.iter().map(|seed| grade(&path, &["--seed", seed]).records().remove(0));
        let records: Vec<_> = records.collect();
        let record = &records[0];
        let is_fair = row[1].split('|').any(|result| fits(record, result))
            && (row[2] == "*" || row[2] == rules(record))
            && (row[3].is_empty() || record["faults"][0]["source"]["file"] == row[0]);
        let is_same = |other: &Value| {
            other["score"] == record["score"] && other["remarks"] == record["remarks"]
        };
        if !(is_fair || is_told_of(record, &row[4])) || !records.iter().all(is_same) {
            misfits.push(format!("{row:?} {}", Value::from(records)));
        }
    }
    assert!(misfits.is_empty(), "{}", misfits.join("\n"));
}

#[test]
fn every_sample_gets_its_fair_mark() {
    check_the_table(&["5"]);
}

#[test]
#[ignore = "takes about twenty minutes"]
fn every_sample_gets_one_mark_on_twenty_seeds() {
    let seeds: Vec<_> = (1..=20).map(|seed| seed.to_string()).collect();
    check_the_table(&seeds.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_failure_comes_with_its_name_and_its_line() {
    let c = |slip: &str| {
        RIGHT_C.replacen("    printf(", &format!("    {slip} /* QUI */\n    printf("), 1)
    };
    let has_knight = "memchr(board, 'N', sizeof board)";
    for (name, source, words) in [
        ("a.c", c(&format!("if ({has_knight}) *(int *)0 = 1;")), "SIGSEGV"),
        (
            "a.c",
            c(&format!("char two[2]; if ({has_knight}) strcpy(two, argv[1]);")),
            "fuori dai limiti",
        ),
        (
            "a.py",
            RIGHT_PYTHON.replace("b = scacco(", "if 'N' in ''.join(s): s[9]  # QUI\nb = scacco("),
            "IndexError",
        ),
        (
            "Right.java",
            RIGHT_JAVA.replace("// rows are read", "if (text.contains(\"N\")) rows.get(9); // QUI"),
            "IndexOutOfBoundsException",
        ),
    ] {
        let record = grade_files(&[(name, source.as_bytes())], &[]);
        let line = 1 + source.lines().position(|line| line.contains("QUI")).unwrap();
        let fault = &record["faults"][0];
        let is_blind = is_told_of(&record, "no-sanitizer");
        if is_blind && words == "fuori dai limiti" {
            continue;
        }
        assert!(
            rules(&record) == "knight" && fault["message"].as_str().unwrap().contains(words),
            "{record}"
        );
        assert!(
            is_blind || fault["source"] == serde_json::json!({"file": name, "line": line}),
            "{record}"
        );
    }
}

#[test]
fn the_text_has_the_line_and_rows_that_can_be_pasted() {
    let ran = crate::scacco_in(&data("students"), &["grade", "pedone_esce_in_basso.py"]);
    assert!(ran.out.contains("riga 37:\n    if r + av >= 0"), "{}", ran.out);
    let rows: Vec<_> =
        ran.out.lines().skip_while(|line| !line.contains("da copiare")).skip(1).take(8).collect();
    assert_eq!(crate::piped("-", rows.join("\n")).status, 0);
    assert!(!ran.out.contains("scacco-"), "{}", ran.out);
}

#[test]
fn a_leak_is_no_fault_and_verdicts_printed_before_a_crash_count() {
    let leaky = RIGHT_C.replace("char **argv) {", "char **argv) { malloc(100);");
    assert_eq!(grade_files(&[("a.c", leaky.as_bytes())], &[])["score"], 30);
    let crashing = RIGHT_C.replace("int main(", "int solve(")
        + "int main(int n, char **a) { solve(n, a); abort(); }";
    let record = grade_files(&[("a.c", crashing.as_bytes())], &[]);
    assert_eq!((rules(&record), &record["score"]), ("output".into(), &27.into()), "{record}");
}

/// Each of these is right in a fresh process, and would go wrong in a careless host.
#[test]
fn a_hosted_run_is_judged_as_a_fresh_one() {
    let java = |start: &str| RIGHT_JAVA.replace("// rows are read", start);
    let python = |start: &str| format!("{start}\n{RIGHT_PYTHON}");
    let exits = RIGHT_JAVA.replace(
        "// all is said",
        "try { System.exit(0); } finally { System.out.println(\"Il re nero è sotto scacco\"); }",
    );
    for (name, source) in [
        (
            "Right.java",
            java("if (runs++ > 0 || System.in.read() != 10) return; System.in.close();"),
        ),
        ("Right.java", exits),
        ("Right.java", RIGHT_JAVA.replace("// all is said", "System.out.close();")),
        (
            "a.py",
            python(
                "import os, sys\nif hasattr(os, 'visto') or input() != '': sys.exit()\nos.visto = 1",
            ),
        ),
        (
            "a.py",
            python(
                "import atexit, builtins\nscrivi = builtins.print\ndef print(t): atexit.register(scrivi, t)",
            ),
        ),
    ] {
        let record = grade_files(&[(name, source.as_bytes())], &[]);
        assert_eq!(record["score"], 30, "{source}\n{record}");
    }
}

#[test]
fn the_student_guides_fix_gives_full_marks() {
    let blocks = include_str!("../../docs/guida.md").split("```c\n").skip(1);
    let lines: Vec<_> = blocks.filter_map(|block| block.lines().next()).collect();
    let fixed = include_str!("../../examples/solution.c").replace(lines[0], lines[1]);
    assert_eq!(grade_files(&[("a.c", fixed.as_bytes())], &[])["score"], 30);
}

#[test]
fn reading_a_file_that_did_not_open_costs_the_same_on_every_system() {
    let source = include_str!("../../examples/solution.c").replace("file && lines", "lines");
    assert_eq!(rules(&grade_files(&[("a.c", source.as_bytes())], &[])), "pawn,missing-file");
}

#[test]
fn a_read_just_outside_a_global_is_seen_through_a_parameter() {
    for (global, index) in
        [("char g[8][8];", -1), ("char g[8][8];", 8), ("static char g[8][8] = {{1}};", -1)]
    {
        let start =
            format!("{global}\nchar peek(char rows[8][8]) {{ return rows[{index}][0]; }}\n");
        let source = start + &RIGHT_C.replacen("    printf(", "    peek(g);\n    printf(", 1);
        let record = grade_files(&[("a.c", source.as_bytes())], &[]);
        assert!(
            record["faults"][0]["source"]["line"] == 2 || is_told_of(&record, "no-sanitizer"),
            "{record}"
        );
    }
}
