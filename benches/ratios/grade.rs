//! Grading one right solution against compiling it once and starting it 140 times; and classes.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::peers::SCACCO;
use crate::timing::{Target, command, output, race, report};

const RIGHT_C: &str = include_str!("../../tests/data/solutions/right.c");
const RIGHT_JAVA: &str = include_str!("../../tests/data/solutions/Right.java");
const RIGHT_PYTHON: &str = include_str!("../../tests/data/students/base.py");

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    one_solution(folder.path());
    classes(folder.path());
}

fn shell(folder: &Path, line: &str) -> Command {
    let mut shell = command("sh", "-c");
    shell.args([line, SCACCO]).current_dir(folder);
    shell
}

fn one_solution(folder: &Path) {
    fs::write(folder.join("board.txt"), include_str!("../../examples/board.txt")).unwrap();
    // The peer starts each runtime as quickly as the grader knows how: no shim, and a small JVM.
    let python = output(&mut shell(folder, "python3 -c 'import sys; print(sys.executable)'"));
    let java = "java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData Right";
    for (name, source, compile, start, most) in [
        ("Right.java", RIGHT_JAVA, "javac -encoding UTF-8 Right.java", java, 0.25),
        ("right.py", RIGHT_PYTHON, "true", &format!("{} right.py", python.trim()), 0.5),
        ("right.c", RIGHT_C, "cc right.c -o right", "./right", 12.0),
    ] {
        fs::write(folder.join(name), source).unwrap();
        // It exits with 0 only for full marks.
        let ours = shell(folder, &format!("\"$0\" grade {name}"));
        let peer =
            shell(folder, &format!("{compile} && for _ in $(seq 140); do {start} board.txt; done"));
        let [ours, peer] = race(5, [ours, peer]);
        report(name, ours, peer, Target::TimeAtMost(most));
    }
}

/// Writes a class both as a zip and as a folder. Every student's source is another.
fn write_class(folder: &Path, name: &str, students: usize, ending: &str) {
    let mut zip = ZipWriter::new(File::create(folder.join(format!("{name}.zip"))).unwrap());
    for number in 0..students {
        let path = format!("Studente_{number}_assignsubmission_file/main.{ending}");
        let source = RIGHT_C.replace("board", &format!("board_{number}"));
        zip.start_file(&path, SimpleFileOptions::default()).unwrap();
        zip.write_all(source.as_bytes()).unwrap();
        let path = folder.join(name).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
    }
    zip.finish().unwrap();
}

fn classes(folder: &Path) {
    let afresh =
        |class: &str| shell(folder, &format!("rm -rf out; \"$0\" grade --class {class} --out out"));
    write_class(folder, "15", 15, "c");
    write_class(folder, "150", 150, "c");
    for (small, large) in [("15", "150"), ("15.zip", "150.zip")] {
        let [small_time, large_time] = race(1, [afresh(small), afresh(large)]);
        let marks = fs::read_to_string(folder.join("out/voti.csv")).unwrap();
        assert_eq!(marks.matches(";valutato;30;").count(), 150);
        report(
            &format!("C class of {large}, against {small}"),
            large_time,
            small_time,
            Target::Time,
        );
    }

    let one = "150/Studente_7_assignsubmission_file";
    let rerun =
        shell(folder, &format!("echo '//' >> {one}/main.c; \"$0\" grade --class 150 --out out"));
    let [rerun, alone] = race(5, [rerun, shell(folder, &format!("\"$0\" grade {one}"))]);
    report("one changed of 150, against it alone", rerun, alone, Target::Time);

    // With nothing to build, only reading the class and writing the results are left.
    write_class(folder, "300", 300, "txt");
    write_class(folder, "3000", 3000, "txt");
    let [small, large] = race(3, [afresh("300.zip"), afresh("3000.zip")]);
    report("3,000 with no program, against 300", large, small, Target::Time);
}
