//! One board against a process that does nothing, and many files against `cat`.

use std::fs;
use std::path::PathBuf;

use crate::boards;
use crate::peers::{self, SCACCO};
use crate::timing::{Target, command, race, report};

pub fn run() {
    // A file fresh from the linker maps more slowly than the copy that an install makes of it.
    let installed = tempfile::tempdir().unwrap();
    let [scacco, empty] =
        [SCACCO.into(), peers::c("empty", &["-O2", "-static"])].map(|built: PathBuf| {
            let copy = installed.path().join(built.file_name().unwrap());
            fs::copy(built, &copy).unwrap();
            copy
        });
    for (job, arguments, target) in [
        ("one board", "examples/board.txt", Target::TimeAtMost(1.25)),
        (
            "one xiangqi moves call",
            "xiangqi moves examples/cannon.txt 5,7",
            Target::TimeAtMost(1.25),
        ),
        ("one board, --json", "--json examples/board.txt", Target::Time),
    ] {
        let [ours, peer] = race(3000, [command(&scacco, arguments), command(&empty, "")]);
        report(job, ours, peer, target);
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
