//! What only Windows needs: wildcards, tools that are off the search path, and job objects.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::grade::{RIGHT_C, RIGHT_PYTHON, folder_of, grade_files};
use crate::{EXAMPLE, binary, finish, scacco_in};

/// The right solution, which does `mischief` when its file is missing. With other arguments it
/// only waits, with the file that the first of them names open.
fn with_mischief(mischief: &str) -> String {
    let start = format!(
        "char **argv) {{ if (argc > 2) {{ fopen(argv[1], \"w\"); Sleep(60000); return 0; }}
         if (_access(argv[1], 0)) {{ {mischief} }}"
    );
    "#include <io.h>\n#include <process.h>\n#include <windows.h>\n".to_owned()
        + &RIGHT_C.replace("char **argv) {", &start)
}

/// Mischief that starts a child, and waits until that holds a file open.
fn leaving_a_child(file: &Path) -> String {
    format!(
        "_spawnl(_P_NOWAIT, argv[0], \"x\", \"\\\"\" {file:?} \"\\\"\", \"x\", NULL);
         while (_access({file:?}, 0)) Sleep(10);"
    )
}

fn soon(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn wildcards_are_expanded_and_brackets_are_not() {
    let names = ["1.txt", "[1].txt", "B.TXT", "c.md", "[d]/però.txt", ".nascosto.txt"];
    let folder = folder_of(&names.map(|name| (name, EXAMPLE.as_bytes())));
    let listed = |word| scacco_in(folder.path(), &["--in-check", "black", "-l", word]);
    assert_eq!(listed("*.txt").out, "1.txt\nB.TXT\n[1].txt\n");
    assert_eq!(listed("[1].txt").out, "[1].txt\n");
    assert_eq!(listed("[d]\\p?r*").out, "[d]\\però.txt\n");
    assert_eq!(listed("*.fen").err, "scacco: *.fen: il file non esiste\n");
}

/// Windows PowerShell reads a program's output in an old code page, and saves it as UTF-16.
#[test]
fn boards_survive_the_redirection_of_powershell() {
    for arguments in ["draw examples/board.txt", "--print strict examples/board.txt"] {
        let out = crate::scacco(arguments).out;
        assert!(out.is_ascii(), "{out}");
        let text = format!("\u{feff}{}", out.replace('\n', "\r\n"));
        let saved: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            crate::piped("--format loose --print strict -", saved).out.trim(),
            EXAMPLE.trim()
        );
    }
}

#[test]
fn a_stub_is_passed_over_and_a_missing_tool_comes_with_advice() {
    let folder = folder_of(&[("a.py", RIGHT_PYTHON.as_bytes())]);
    // Like the Store's stub, scacco fails when it is given Python's options.
    for stub in ["python3.exe", "python.exe"] {
        fs::copy(crate::program(), folder.path().join(stub)).unwrap();
    }
    let usual = std::env::var("PATH").unwrap();
    let mut command = binary();
    command.current_dir(&folder).env("PATH", format!("{};{usual}", folder.path().display()));
    command.args(["grade", "--json", "a.py"]);
    assert_eq!(finish(command, "").records()[0]["score"], 30);

    let mut command = binary();
    command.current_dir(&folder).args(["grade", "a.py"]);
    command.envs(["PATH", "LOCALAPPDATA", "USERPROFILE"].map(|variable| (variable, folder.path())));
    let ran = finish(command, "");
    assert!(ran.status == 2 && ran.out.contains("python.org"), "{ran:?}");
}

#[test]
fn memory_and_processes_are_limited() {
    for (mischief, words) in [
        (
            "for (int i = 0; i < 1500; i++) memset(malloc(1 << 20), 1, 1 << 20); Sleep(60000);",
            "troppa memoria",
        ),
        (
            "for (int i = 0; i < 70; i++) _spawnl(_P_NOWAIT, argv[0], \"x\", \"x\", \"x\", NULL); Sleep(60000);",
            "troppi processi",
        ),
    ] {
        let record =
            grade_files(&[("a.c", with_mischief(mischief).as_bytes())], &["--timeout", "40"]);
        assert!(
            record["faults"][0]["message"].as_str().is_some_and(|text| text.contains(words)),
            "{record}"
        );
    }
}

/// A file that a process has open cannot be removed.
#[test]
fn nothing_outlives_its_run_or_the_grader() {
    let folder = folder_of(&[]);
    let (held, source) = (folder.path().join("aperto"), folder.path().join("a.c"));
    fs::write(&source, with_mischief(&leaving_a_child(&held))).unwrap();
    assert_eq!(crate::grade::grade(&source, &[]).records()[0]["status"], "graded");
    fs::remove_file(&held).unwrap();

    fs::write(&source, with_mischief(&(leaving_a_child(&held) + "Sleep(60000);"))).unwrap();
    let mut command: Command = binary();
    command.args(["grade", "--timeout", "60"]).arg(&source).env("TMP", folder.path());
    let mut grader = command.stderr(Stdio::null()).spawn().unwrap();
    assert!((0..4).any(|_| soon(|| held.exists())) && fs::remove_file(&held).is_err());
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert!(soon(|| fs::remove_file(&held).is_ok()));
}

#[test]
fn a_user_may_have_spaces_and_accents_in_their_name() {
    let faulty = RIGHT_PYTHON.replace("b = scacco(", "if 'N' in ''.join(s): s[9]\nb = scacco(");
    let folder = folder_of(&[
        ("Niccolò De Rosa/a.c", RIGHT_C.as_bytes()),
        ("Niccolò De Rosa/a.py", faulty.as_bytes()),
    ]);
    let home = folder.path().join("Niccolò De Rosa");
    for (name, words) in [("a.c", "30 su 30"), ("a.py", "File \"a.py\"")] {
        let mut command = binary();
        command.current_dir(&home).env("TMP", &home).args(["grade", name]);
        let ran = finish(command, "");
        assert!(ran.out.contains(words), "{ran:?}");
    }
    assert_eq!(fs::read_dir(&home).unwrap().count(), 2);
}

#[test]
fn a_function_that_windows_lacks_is_for_review() {
    let record = grade_files(&[("a.c", b"int main() { return strsep(0, 0); }")], &[]);
    assert!(record["reason"].as_str().unwrap().contains("su Windows non esistono"), "{record}");
}
