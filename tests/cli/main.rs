//! The real binary, run as users run it.

mod batch;
mod boards_out;
mod check;
mod class;
mod count;
mod course;
mod grade;
#[cfg(unix)]
mod manual;
mod marking;
mod page;
mod pasted;
mod pictures;
mod register;
mod samples;
#[cfg(target_os = "linux")]
mod sandbox;
mod usage;
#[cfg(windows)]
mod windows;
mod worksheet;
mod xiangqi;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const EXAMPLE: &str = include_str!("../../examples/board.txt");
const EXAMPLE_VERDICT: &str = "Il re bianco non è sotto scacco\nIl re nero è sotto scacco\n";

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The binary's path. `SCACCO` can name another, such as a script that starts an emulator.
fn program() -> String {
    std::env::var("SCACCO").unwrap_or(env!("CARGO_BIN_EXE_scacco").into())
}

/// The binary, to be run from the project's root.
fn binary() -> Command {
    let mut command = Command::new(program());
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs with the words of `arguments`, and `input` on standard input.
fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = binary();
    command.args(arguments.split_whitespace());
    finish(command, input)
}

fn scacco(arguments: &str) -> Ran {
    piped(arguments, "")
}

fn scacco_in(folder: &Path, arguments: &[&str]) -> Ran {
    let mut command = binary();
    command.current_dir(folder).args(arguments);
    if arguments.contains(&"--class") && !scacco::grade::can_confine() {
        command.arg("--no-sandbox");
    }
    finish(command, "")
}

/// A path as this system prints it.
fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The rows of a table of expected answers, without its heading.
fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}
