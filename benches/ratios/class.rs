//! A class of 150 C solutions against the same compiler calls and runs under `xargs -P`.

use std::fs;

use crate::peers::SCACCO;
use crate::timing::{Target, command, output, race, report};

const RIGHT: &str = include_str!("../../tests/data/solutions/right.c");

/// Compiles one student's solution, and runs it on every case and on a missing file.
const ONE_STUDENT: &str = r#"cc -w -pipe -o "$0.exe" "class/$0/main.c" -lm &&
    for file in cases/*.txt cases/invalid/*.txt missing; do "./$0.exe" "$file"; done; true"#;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..150 {
        let student = folder.path().join(format!("class/Studente_{number}_assignsubmission_file"));
        fs::create_dir_all(&student).unwrap();
        fs::write(student.join("main.c"), RIGHT.replace("board", &format!("board_{number}")))
            .unwrap();
    }
    let in_folder = |program, arguments| {
        let mut command = command(program, arguments);
        command.current_dir(&folder);
        command
    };
    output(&mut in_folder(SCACCO, "cases --out cases"));
    let mut xargs = in_folder("sh", "-c");
    xargs.args([r#"ls class | xargs -P "$(nproc)" -n 1 sh -c "$0""#, ONE_STUDENT]);
    let [ours, peer] =
        race(3, [in_folder(SCACCO, "grade --class class --out results --force --seed 1"), xargs]);

    let marks = fs::read_to_string(folder.path().join("results/voti.csv")).unwrap();
    assert_eq!(marks.matches(";valutato;30;").count(), 150);
    report("150 C solutions", ours, peer, Target::TimeAtMost(1.25));
}
