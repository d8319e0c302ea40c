//! One board against a process that does nothing, and many files against `cat`.

use std::fs;

use crate::boards;
use crate::peers::{self, SCACCO};
use crate::timing::{Target, command, race, report};

pub fn run() {
    let empty = peers::c("empty", &["-O2", "-static"]);
    for (job, arguments) in [
        ("one board", "examples/board.txt"),
        ("one board, --json", "--json examples/board.txt"),
        ("one xiangqi moves call", "xiangqi moves examples/cannon.txt 5,7"),
    ] {
        let [ours, peer] = race(3000, [command(SCACCO, arguments), command(&empty, "")]);
        report(job, ours, peer, Target::TimeAtMost(1.25));
    }

    let folder = tempfile::tempdir().unwrap();
    let mut names = Vec::new();
    for (number, fen) in boards::fens(20_000).iter().enumerate() {
        names.push(format!("board-{number}.txt"));
        fs::write(folder.path().join(&names[number]), boards::diagram(fen)).unwrap();
    }
    let on_all = |program, options| {
        let mut command = command(program, options);
        command.current_dir(&folder).args(&names);
        command
    };
    let [text, json, cat] =
        race(21, [on_all(SCACCO, ""), on_all(SCACCO, "--json"), on_all("cat", "")]);
    report("20,000 files", text, cat, Target::TimeAtMost(1.25));
    report("20,000 files, --json", json, cat, Target::TimeAtMost(1.25));
}
