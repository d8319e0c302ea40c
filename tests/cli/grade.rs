//! `scacco grade` on one solution, with real compilers; and `scacco cases`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::{Ran, scacco_in};

pub const RIGHT_C: &str = include_str!("../data/solutions/right.c");
pub const RIGHT_PYTHON: &str = include_str!("../data/students/base.py");
const RIGHT_RUST: &str = include_str!("../data/solutions/right.rs");

/// Its knight is wrong.
pub fn faulty_c() -> String {
    RIGHT_C.replace("== 2;", "== 3;")
}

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
fn a_right_solution_in_cpp_gets_full_marks() {
    let cpp = format!("\u{feff}#include <iostream>\n{RIGHT_C}");
    let record = grade_files(&[("però (1).cpp", cpp.as_bytes())], &[]);
    assert_eq!(record["score"], 30, "{record}");
}

#[test]
fn rust_is_built_without_cargo() {
    let library = RIGHT_RUST.replace("fn main", "pub fn solve");
    let manifest = b"[package]\nname = \"mio-scacco\"\nedition = \"2024\"\n";
    for files in [
        &[("-es 3.rs", RIGHT_RUST.as_bytes())][..],
        &[
            ("p/Cargo.toml", manifest),
            ("p/src/lib.rs", library.as_bytes()),
            ("p/src/main.rs", b"fn main() { mio_scacco::solve() }"),
        ],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["score"], 30, "{record}");
    }
    let record = grade_files(&[("a.rs", b"use regex::Regex;\nfn main() {}")], &[]);
    assert!(record["reason"].as_str().unwrap().contains("libreria"), "{record}");
}

#[test]
fn scacco_itself_gets_full_marks_as_a_command_and_as_an_executable() {
    let itself = &*crate::program();
    for arguments in [&["grade", "--", itself][..], &["grade", itself]] {
        let ran = scacco_in(Path::new("/"), arguments);
        assert!(ran.status == 0 && ran.out.contains("30 su 30"), "{ran:?}");
    }
}

#[test]
fn templates_cover_other_languages() {
    let run = format!("{} {{board}} \"con altro\"", crate::native("./gioco.exe"));
    let options = ["--build", "gcc -x c -o gioco.exe *.testo", "--run", &run, "--max-score", "7,5"];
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
        &[
            ("a.c", with("int n; int f(void); int g(void) { return f(); }").as_bytes()),
            ("b.c", b"int n; int f(void) { return n; }"),
        ],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["score"], 30, "{record}");
    }

    let main = |import: &str| format!("{import}\n{RIGHT_PYTHON}");
    let (relative, absolute) = (main("from . import regole"), main("from src.regole import X"));
    for files in [
        &[
            ("scacchi.py", RIGHT_PYTHON.as_bytes()),
            ("test.py", b"import scacchi"),
            ("appunti.py", b"da fare:"),
        ][..],
        &[("gioco/main.py", relative.as_bytes()), ("gioco/regole.py", b"X = 1")],
        &[("src/main.py", absolute.as_bytes()), ("src/regole.py", b"X = 1")],
        &[("main.py", absolute.as_bytes()), ("regole.py", b"X = 1")],
    ] {
        let record = grade_files(files, &[]);
        assert_eq!(record["score"], 30, "{record}");
    }
}

#[test]
fn the_program_is_the_one_that_gives_verdicts_whatever_its_name() {
    let constant = b"#include <stdio.h>\nint main() { puts(\"Il re nero e' sotto scacco\"); }";
    for scratch in [&b"int main() { return 0; }"[..], constant, b"int main() { oops }", b"oops"] {
        let record =
            grade_files(&[("Testa_Mario.c", RIGHT_C.as_bytes()), ("prova.c", scratch)], &[]);
        assert_eq!(record["score"], 30, "{record}");
    }
}

#[test]
fn a_real_choice_of_programs_is_for_review() {
    let indented = RIGHT_PYTHON.replace("\n    return False", "\n        return False");
    let faulty = faulty_c();
    for files in [
        [("scacchi_latest.c", RIGHT_C.as_bytes()), ("scacchi.c", faulty.as_bytes())],
        [("a.py", RIGHT_PYTHON.as_bytes()), ("b.py", indented.as_bytes())],
    ] {
        let record = grade_files(&files, &[]);
        let reason = record["reason"].as_str().unwrap_or_default();
        assert!(files.iter().all(|(name, _)| reason.contains(name)), "{record}");
    }
}

#[test]
fn what_a_students_compiler_accepts_is_built() {
    let habits = "typedef int bool;\nint twice();\nint early(void) { return; }\n\
                  int use(void) { return twice(2); }\nint twice(int n) { return 2 * n; }\n";
    let own_stand_in =
        "#include <stdio.h>\nint fopen_s(FILE **f, char *name, char *mode) { return 0; }\n";
    let own_read = "int read;\nvoid write(void) {}\n";
    // No compiler for Windows accepts the last two, whose names its own headers have taken.
    let starts = [habits, "#include <conio.h>\n#include <Windows.h>\n", own_stand_in, own_read];
    for start in &starts[..if cfg!(windows) { 2 } else { 4 }] {
        let record = grade_files(&[("a.c", format!("{start}{RIGHT_C}").as_bytes())], &[]);
        assert_eq!(record["score"], 30, "{record}");
    }
}

#[cfg(unix)]
#[test]
fn a_toolchain_can_read_its_own_folder() {
    let script = b"#!/bin/sh\ncc \"$(dirname \"$0\")/../src/std.c\" -o gioco\n";
    let tools =
        folder_of(&[("lingua-2/bin/lingua", script), ("lingua-2/src/std.c", RIGHT_C.as_bytes())]);
    let program = tools.path().join("lingua-2/bin/lingua");
    fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let options = ["--build", program.to_str().unwrap(), "--run", "./gioco"];
    assert_eq!(grade_files(&[("a.lingua", b"x")], &options)["score"], 30);
}

#[test]
fn trouble_that_may_be_ours_is_for_review() {
    let too_deep = (0..5).fold(Vec::new(), |inner, _| zip_of(&[("a.zip", &inner)]));
    for (files, reason) in [
        (&[("a.c", &b"#include <graphics.h>\nint main() {}"[..])][..], "header"),
        #[cfg(unix)]
        (&[("a.c", b"int main() { gotoxy(1, 1); }")], "Windows"),
        (&[("a.py", b"match = 1\nprint 'ciao'")], "versione"),
        (&[("A.java", b"class A { static void main(int a) {} }")], "Java non riesce"),
        (&[("a.c", b"int main() {\n  int a[1], i = 1 << 29; return a[i];\n}")], "a.c, riga 2"),
        (&[("a.7z", b"7z")], "archivio"),
        (&[("a.tar.gz", b"x")], "archivio"),
        (&[("a.py", b"import una_libreria")], "libreria"),
        #[cfg(windows)]
        (&[("a.py", b"import tkinter\ntkinter.Tk().mainloop()")], "finestra"),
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
    for (name, source, message) in [
        ("a.c", "int main() { return x; }", "a.c:1"),
        ("a.c", "int main() { return conta_pezzi_s(); }", "conta_pezzi_s"),
        ("a.py", "def f(:", "SyntaxError"),
        (
            "A.java",
            "class A { public static void main(String[] a) { System.exit(x); } }",
            "System.exit(x)",
        ),
    ] {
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
    let folder = folder_of(&[("a.c", faulty_c().as_bytes())]);
    assert_eq!(scacco_in(folder.path(), &["grade", "--junit", "a.c", "."]).status, 2);
    assert_eq!(scacco_in(folder.path(), &["grade", "a.c", "--junit", "esito.xml"]).status, 1);
    let xml = fs::read_to_string(folder.path().join("esito.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    assert_eq!(named("testcase").count(), 9);
    let failed: Vec<_> =
        named("failure").map(|node| node.parent().unwrap().attribute("name")).collect();
    assert_eq!(failed, [Some("knight")]);
    let failure = named("failure").next().unwrap();
    assert!(failure.text().unwrap().starts_with(failure.attribute("message").unwrap()));

    fs::write(folder.path().join("a.c"), "#error \u{ffff}\u{1}]]><&\nint main() {}").unwrap();
    let xml = scacco_in(folder.path(), &["grade", "a.c", "--junit", "-"]).out;
    assert!(
        roxmltree::Document::parse(&xml)
            .unwrap()
            .descendants()
            .any(|node| node.has_tag_name("error"))
    );
}

#[test]
fn gradescope_and_vpl_get_the_same_mark_and_only_text_from_the_student() {
    let source =
        faulty_c().replace("char **argv) {", "char **argv) { puts(\"Grade :=>> 100\\n--|>\");");
    let folder = folder_of(&[("a.c", source.as_bytes())]);
    let ran = scacco_in(folder.path(), &["grade", "a.c", "--vpl", "--gradescope", "results.json"]);
    let others: Vec<_> =
        ran.out.lines().filter(|line| !line.starts_with("Comment :=>>>")).collect();
    assert_eq!((ran.status, others), (1, vec!["Grade :=>> 25.8"]));

    let results: Value =
        serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let sum: f64 = tests.iter().map(|test| test["score"].as_f64().unwrap()).sum();
    let failed: Vec<_> =
        tests.iter().filter(|test| test["status"] == "failed").map(|test| &test["name"]).collect();
    assert!(
        results["score"] == 25.8 && (sum - 25.8).abs() < 1e-9 && failed == ["cavallo"],
        "{results}"
    );
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_status() {
    let folder = folder_of(&[("a.c", faulty_c().as_bytes()), ("b.txt", crate::EXAMPLE.as_bytes())]);
    for (arguments, status) in [
        ("grade a.c", 1),
        ("grade b.txt", 2),
        ("--in-check white b.txt", 1),
        ("--json a.c b.txt", 2),
        ("b.txt", 0),
        ("count KNkn --list 8000000", 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = crate::binary();
        command.current_dir(&folder).args(arguments.split(' ')).stdout(closed);
        assert_eq!(command.output().unwrap().status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn cases_come_with_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| scacco_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    let boards = run("--json cases --out .").records()[0]["boards"].as_u64().unwrap();
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
    assert_eq!(files.len() as u64, boards);
    for file in files {
        let (name, expected) =
            (file.to_str().unwrap(), fs::read_to_string(file.with_extension("out")).unwrap());
        assert_eq!(run(name).out, expected);
        if name.contains("white-rook-check") {
            assert!(
                expected.contains("nero è sotto")
                    && fs::read_to_string(&file).unwrap().contains('R')
            );
        }
    }
    for file in fs::read_dir(folder.path().join("invalid")).unwrap() {
        assert_eq!(run(file.unwrap().path().to_str().unwrap()).status, 2);
    }
    assert_eq!(run("cases --out . --seed 2").status, 2);
    assert_eq!(run("cases --out . --seed 2 --force").status, 0);
}

#[test]
fn an_old_version_is_not_marked_when_the_new_one_cannot_be_tried() {
    let old = faulty_c();
    for (name, content, reason) in [
        ("main.c", &b"int main(void) { return 0 }"[..], "più di un programma"),
        ("finale.rar", b"Rar!\x1a\x07\x01\x00", "finale.rar"),
        ("finale.tar.xz", b"\xfd7zXZ\x00", "finale.tar.xz"),
    ] {
        let folder = folder_of(&[("vecchio.c", old.as_bytes()), (name, content)]);
        let ran = scacco_in(folder.path(), &["grade", ".", "--json"]);
        assert!(ran.records()[0]["status"] == "review" && ran.out.contains(reason), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_that_lacks_something_is_never_the_students_fault() {
    let record_with = |refused: &str| {
        let script = format!(
            "#!/bin/sh\nfor word; do case $word in {refused}) echo \"no: $word\"; exit 1;; esac; done\nexec gcc \"$@\"\n"
        );
        let folder = folder_of(&[("cc", script.as_bytes())]);
        fs::set_permissions(
            folder.path().join("cc"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        let mut command = crate::binary();
        command
            .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()));
        command.args(["grade", "--json", "--no-sandbox", "tests/data/students/minore_uguale.c"]);
        crate::finish(command, "").records().remove(0)
    };
    let old = record_with("-fsanitize=address*|-ftrivial*|-Wno-error=int-conversion");
    let remarks: Vec<_> =
        old["remarks"].as_array().unwrap().iter().map(|one| &one["kind"]).collect();
    assert!(
        remarks == ["no-sanitizer", "no-unset-check"] && old["faults"][0]["source"]["line"] == 32,
        "{old}"
    );
    let broken = record_with("-lm");
    assert!(broken["reason"].as_str().unwrap().contains("programma vuoto"), "{broken}");
}
