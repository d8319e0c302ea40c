//! `scacco grade` on one solution, with real compilers; and `scacco cases`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::{Ran, data, scacco_in, table};

pub const RIGHT_C: &str = include_str!("../data/solutions/right.c");
const RIGHT_RUST: &str = include_str!("../data/solutions/right.rs");

pub fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn grade(path: &Path, options: &[&str]) -> Ran {
    scacco_in(Path::new("/"), &[&["grade", "--json", path.to_str().unwrap()], options].concat())
}

pub fn grade_files(files: &[(&str, &[u8])], options: &[&str]) -> Value {
    grade(folder_of(files).path(), options).records().remove(0)
}

/// Checks a record against its row of the sample class's table.
pub fn assert_as_expected(record: &Value, row: &[String]) {
    let rules: Vec<_> =
        record["faults"].as_array().unwrap().iter().map(|f| f["rule"].as_str().unwrap()).collect();
    assert_eq!(record["status"], row[1], "{record}");
    match (&*row[1], &*row[2]) {
        ("graded", "*") => assert_eq!(record["score"], 0, "{record}"),
        ("graded", faults) => assert_eq!(
            (&*rules.join(","), record["score"] == 30),
            (faults, faults.is_empty()),
            "{record}"
        ),
        _ => assert!(record["score"].is_null()),
    }
}

#[test]
fn each_sample_submission_alone_gives_its_row() {
    let class = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(fs::File::open(data("class/consegne.zip")).unwrap())
        .unwrap()
        .extract(&class)
        .unwrap();
    for (id, row) in (4101..).zip(table("class/expected.tsv")) {
        let timeout = if row[2] == "*" { "0.3" } else { "10" };
        let ran = grade(
            &class.path().join(format!("{}_{id}_assignsubmission_file", row[0])),
            &["--timeout", timeout],
        );
        assert_as_expected(&ran.records()[0], &row);
        let status = if row[1] == "review" {
            2
        } else {
            i32::from(row[1] != "graded" || !row[2].is_empty())
        };
        assert_eq!(ran.status, status, "{row:?}");
    }
}

#[test]
fn right_solutions_in_cpp_and_rust_get_full_marks() {
    let cpp = format!("\u{feff}#include <iostream>\n{RIGHT_C}");
    let library = RIGHT_RUST.replace("fn main", "pub fn solve");
    let manifest = b"[package]\nname = \"mio-scacco\"\nedition = \"2024\"\n";
    for files in [
        &[("però (1).cpp", cpp.as_bytes())][..],
        &[("-es 3.rs", RIGHT_RUST.as_bytes())],
        &[
            ("p/Cargo.toml", manifest),
            ("p/src/lib.rs", library.as_bytes()),
            ("p/src/main.rs", b"fn main() { mio_scacco::solve() }"),
        ],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["score"], 30, "{record}");
    }
}

#[test]
fn scacco_itself_gets_full_marks_as_a_command_and_as_an_executable() {
    let itself = env!("CARGO_BIN_EXE_scacco");
    for arguments in [&["grade", "--", itself][..], &["grade", itself]] {
        let ran = scacco_in(Path::new("/"), arguments);
        assert!(ran.status == 0 && ran.out.contains("30 su 30"), "{ran:?}");
    }
}

#[test]
fn templates_cover_other_languages() {
    let options = [
        "--build",
        "cc -x c -o gioco *.testo",
        "--run",
        "./gioco {board} altro",
        "--max-score",
        "7,5",
    ];
    assert_eq!(grade_files(&[("a.testo", RIGHT_C.as_bytes())], &options)["score"], 7.5);
}

#[test]
fn a_file_handed_in_loose_and_zipped_is_one_program() {
    let nested = zip_of(&[("dentro.zip", &zip_of(&[("../../a\\main.c", RIGHT_C.as_bytes())]))]);
    assert_eq!(
        grade_files(&[("main.c", RIGHT_C.as_bytes()), ("tutto.zip", &nested)], &[])["score"],
        30
    );
}

#[test]
fn projects_are_built_as_students_lay_them_out() {
    let with = |start: &str| format!("{start}\n{RIGHT_C}");
    let (globbing, windows) =
        (with("char *p = \"prove/*.txt\";"), with("#include \"lib\\tipi.H\"\nbool b;"));
    for files in [
        &[("a.c", globbing.as_bytes()), ("test.c", b"int main() {}")][..],
        &[("a.c", windows.as_bytes()), ("lib/Tipi.h", b"int i;")],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["score"], 30, "{record}");
    }

    // Which Python file was run shows in what it printed.
    let main = |import: &str| {
        format!("import sys\n{import}\nif __name__ == '__main__': print('io', sys.argv[1])")
    };
    let (plain, relative, absolute) =
        (main(""), main("from . import regole"), main("from src.regole import X"));
    for files in [
        &[
            ("scacchi.py", plain.as_bytes()),
            ("test.py", b"import scacchi"),
            ("appunti.py", b"da fare:"),
        ][..],
        &[("gioco/main.py", relative.as_bytes()), ("gioco/regole.py", b"X = 1")],
        &[("src/main.py", absolute.as_bytes()), ("src/regole.py", b"X = 1")],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["faults"][0]["output"], "io input.txt", "{record}");
    }
}

#[test]
fn trouble_that_may_be_ours_is_for_review() {
    let too_deep = (0..5).fold(Vec::new(), |inner, _| zip_of(&[("a.zip", &inner)]));
    for (files, reason) in [
        (&[("a.c", &b"#include <conio.h>\nint main() {}"[..])][..], "header"),
        (&[("a.c", b"int main() { fopen_s(); }")], "Windows"),
        (&[("a.py", b"import una_libreria")], "libreria"),
        (&[("a.rs", b"use regex::Regex;\nfn main() {}")], "libreria"),
        (
            &[("A.java", b"import org.x.Y;\nclass A { public static void main(String[] a) {} }")],
            "libreria",
        ),
        (&[("a.c", b"int main() {}"), ("b.c", b"int main(void) {}")], "più di un programma"),
        (&[("a.zip", b"PK")], "archivio"),
        (&[("a.zip", &too_deep)], "uno dentro l'altro"),
        (&[("a.py", b"import sys\nprint(open(sys.argv[1]).read().count('.'))")], "verdetto"),
    ] {
        let record = grade_files(files, &[]);
        assert!(
            record["status"] == "review" && record["reason"].as_str().unwrap().contains(reason),
            "{record}"
        );
    }
}

#[test]
fn an_archive_past_a_limit_is_for_review() {
    let names: Vec<_> = (0..5001).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
    for (zip, reason) in
        [(zip_of(&many), "5000 file"), (zip_of(&[("a.c", &vec![0; 129 << 20])]), "128 MiB")]
    {
        let record = grade_files(&[("a.zip", &zip)], &[]);
        assert!(record["reason"].as_str().unwrap().contains(reason), "{record}");
    }
}

#[test]
fn a_failed_build_keeps_the_compilers_message() {
    for (name, source, message) in
        [("a.c", "int main() { return x; }", "a.c:1"), ("a.py", "def f(:", "SyntaxError")]
    {
        let record = grade_files(&[(name, source.as_bytes())], &[]);
        assert!(
            record["status"] == "build-failed"
                && record["output"].as_str().unwrap().contains(message),
            "{record}"
        );
    }
}

#[test]
fn junit_has_a_test_for_each_rule() {
    let folder = folder_of(&[("a.c", RIGHT_C.replace("== 2;", "== 3;").as_bytes())]);
    assert_eq!(scacco_in(folder.path(), &["grade", "--junit", "a.c", "."]).status, 2);
    assert_eq!(scacco_in(folder.path(), &["grade", "a.c", "--junit", "esito.xml"]).status, 1);
    let xml = fs::read_to_string(folder.path().join("esito.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    assert_eq!(named("testcase").count(), 9);
    let failed: Vec<_> =
        named("failure").map(|node| node.parent().unwrap().attribute("name")).collect();
    assert_eq!(failed, [Some("knight")]);
}

#[test]
fn cases_come_with_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| scacco_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    let boards = run("--json cases --out .").records()[0]["boards"].as_u64().unwrap();
    for number in 1..=boards {
        let expected =
            fs::read_to_string(folder.path().join(format!("board-{number:03}.out"))).unwrap();
        assert_eq!(run(&format!("board-{number:03}.txt")).out, expected);
    }
    for file in fs::read_dir(folder.path().join("invalid")).unwrap() {
        assert_eq!(run(file.unwrap().path().to_str().unwrap()).status, 2);
    }
    assert_eq!(run("cases --out . --seed 2").status, 2);
    assert_eq!(run("cases --out . --seed 2 --force").status, 0);
}
