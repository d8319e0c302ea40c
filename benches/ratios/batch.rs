//! Two million boards against shakmaty.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use scacco::check::Totals;
use scacco::parse::{Format, Letters, Reader};
use scacco::{Board, Position};

use crate::boards;
use crate::peers::{self, SCACCO};
use crate::timing::{Target, command, on_one_core, output, race, report};

pub fn run() {
    let shakmaty = peers::rust("shakmaty_peer");
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let fens = boards::fens(100_000);
    let records: String = fens.iter().map(|fen| format!("{fen}\n")).collect();
    let diagrams: String = fens.iter().map(|fen| boards::diagram(fen) + "\n").collect();

    for (option, format, text, [summary, lines]) in [
        ("--batch", "strict", &diagrams, [15.0, 8.0]),
        ("--format fen", "fen", &records, [10.0, 4.0]),
    ] {
        fs::write("boards", text.repeat(20)).unwrap();
        fs::write("crlf", text.replace('\n', "\r\n").repeat(20)).unwrap();
        let ours = |more: &str| command(SCACCO, &format!("{option} {more}"));
        let peer = |mode: &str| command(&shakmaty, &format!("{format} {mode} boards"));
        assert!(output(&mut ours("boards")) == output(&mut peer("text")), "the verdicts differ");

        let mut piped = command("sh", "-c");
        piped.arg(format!("cat boards | \"$0\" {option} --summary -")).arg(SCACCO);
        let totals = ours("--summary boards");
        let [one, both, crlf, pipe, theirs] =
            race(9, [on_one_core(&totals), totals, ours("--summary crlf"), piped, peer("summary")]);
        report(&format!("{option} --summary"), both, theirs, Target::SpeedAtLeast(summary));
        report("  one thread", one, theirs, Target::Speed);
        report("  CRLF", crlf, theirs, Target::Speed);
        report("  from a pipe", pipe, theirs, Target::Speed);

        let [one, both, json, theirs] = race(
            9,
            [on_one_core(&ours("boards")), ours("boards"), ours("--json boards"), peer("text")],
        );
        report(&format!("{option}, text lines"), both, theirs, Target::SpeedAtLeast(lines));
        report("  one thread", one, theirs, Target::Speed);
        report("  --json, against the peer's text", json, theirs, Target::Speed);
    }
    fs::write("boards", diagrams.repeat(20)).unwrap();
    let [peer] = race(3, [command(&shakmaty, "strict summary boards")]);
    report("library, batch::for_each", through_the_library(), peer, Target::Speed);
    fs::write("spaced", diagrams.replace('\n', " \n").repeat(20)).unwrap();
    let [padded] = race(9, [command(SCACCO, "--batch --summary spaced")]);
    report("--batch, spaces after the rows", padded, peer, Target::Speed);
    let between: String = diagrams.chars().flat_map(|cell| [cell, ' ']).collect();
    fs::write("spaced", between.repeat(20)).unwrap();
    let loose = command(SCACCO, "--batch --summary --format loose --view white spaced");
    let [loose, peer] = race(5, [loose, command(&shakmaty, "strict summary boards")]);
    report("--batch --format loose, spaced out", loose, peer, Target::SpeedAtLeast(3.0));

    let row =
        |(number, fen)| format!("{number:05x},{fen},e2e4 e7e5,1500,crushing middlegame short\n");
    fs::write("table", fens.iter().enumerate().map(row).collect::<String>().repeat(20)).unwrap();
    fs::write("boards", records.repeat(20)).unwrap();
    let [filter, mate, mate_json, converted, peer] = race(
        5,
        [
            command(SCACCO, "--format fen --in-check any --print record table"),
            command(SCACCO, "--format fen --mate boards"),
            command(SCACCO, "--format fen --mate --json boards"),
            command(SCACCO, "--format fen --print strict boards"),
            command(&shakmaty, "fen summary boards"),
        ],
    );
    report("CSV, --in-check any --print record", filter, peer, Target::SpeedAtLeast(3.0));
    report("--format fen --mate", mate, peer, Target::SpeedAtLeast(2.0));
    report("  --json", mate_json, peer, Target::Speed);
    report("--format fen --print strict", converted, peer, Target::Speed);
    growth(&diagrams);
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
}

fn through_the_library() -> f64 {
    let (start, mut totals) = (Instant::now(), Totals::default());
    let reader = Reader::<Board>::new(Format::Strict, Letters::English);
    scacco::batch::for_each(&reader, fs::File::open("boards").unwrap(), |found| {
        totals.add(found.unwrap().board.verdict());
        Ok(())
    })
    .unwrap();
    assert!(totals.with(Default::default()) > 0 && totals.boards() == 2_000_000);
    start.elapsed().as_secs_f64()
}

fn growth(hundred_thousand: &str) {
    let [(small, small_peak), (large, large_peak)] = [10, 100].map(|copies| {
        let boards = hundred_thousand.repeat(copies);
        fs::write("boards", &boards).unwrap();
        let [time] = race(9, [command(SCACCO, "--batch boards")]);
        (time, peak_memory(command(SCACCO, "--batch -"), &boards))
    });
    let factor = large / small;
    println!(
        "  1 to 10 million boards: {factor:.1}x the time; peak memory {small_peak}, then {large_peak}"
    );
}

/// Asks Linux once all the input has been taken, while the process still waits for more.
fn peak_memory(mut command: Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let status = fs::read_to_string(Path::new("/proc").join(child.id().to_string()).join("status"));
    child.wait().unwrap();
    let status = status.unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap_or("unknown")
        .trim()
        .to_owned()
}
