//! Limits on what a solution uses, and shortages that are not its fault.

use std::fs;
use std::process::Command;

use super::{Home, message};
use crate::grade::{RIGHT_C, folder_of, grade_files};
use crate::{data, finish, scacco_in};

/// Mischief only for the file that does not exist, so that a limit is hit once or twice.
fn once(mischief: &str) -> String {
    format!("if (access(argv[1], F_OK)) {{ {mischief} }}")
}

#[test]
fn what_is_used_is_limited() {
    let shared = "char *all = mmap(0, 3L << 29, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        for (long at = 0; at < 3L << 29; at += 4096) all[at] = 1; sleep(20);";
    let write_files = |after_opening: &str| {
        format!(
            "static char block[1 << 20]; for (int i = 0; i < 200; i++) {{ char name[9]; sprintf(name, \"%d\", i);
             int file = open(name, O_WRONLY | O_CREAT, 0600); {after_opening}; write(file, block, sizeof block); }} sleep(20);"
        )
    };
    let home = Home::for_each_user(&[]).pop().unwrap();
    for (mischief, words) in [
        (shared, "troppa memoria"),
        ("for (int i = 0; i < 80 && fork(); i++) {} sleep(20);", "troppi processi"),
        (&write_files(""), "troppi dati"),
        (&write_files("unlink(name)"), "troppi dati"),
        ("ftruncate(open(\"big\", O_WRONLY | O_CREAT, 0600), 32 << 20);", "troppi dati"),
    ] {
        let record = home.grade(&once(mischief), "--timeout 15");
        assert!(message(&record).contains(words) && record["score"] == 28.8, "{record}");
    }
}

#[test]
fn what_is_only_reserved_is_not() {
    let folder = folder_of(&[("a.c", RIGHT_C.as_bytes())]);
    let run = |line: &str| {
        assert!(
            Command::new("sh").args(["-c", line]).current_dir(&folder).status().unwrap().success()
        )
    };
    run(&format!(
        "cc -fsanitize=address a.c -o a && javac -d . {:?}",
        data("solutions/Right.java")
    ));
    let record = scacco_in(folder.path(), &["grade", "--json", "a"]).records().remove(0);
    assert_eq!(record["score"], 30, "{record}");
    // A JVM for every board would take a minute; a constant answer ends the examination sooner.
    let record = scacco_in(
        folder.path(),
        &["grade", "--json", "--", "java", "-Xmx4g", "-Xms2g", "Right", "nessuno"],
    )
    .records()
    .remove(0);
    assert_eq!(record["output"], "Il file non va bene", "{record}");
}

#[test]
fn waiting_for_a_core_behind_a_wrapper_is_not_the_programs_time() {
    // Each of twelve rivals takes the one core for as long as the solution does.
    let busy = super::with_prelude(&once("while (clock() < CLOCKS_PER_SEC / 5) {}"))
        .replace("#include <fcntl.h>", "#include <time.h>");
    let folder = folder_of(&[("a.c", busy.as_bytes())]);
    let line = r#"cc a.c -o a && for rival in $(seq 12); do
            (until [ -e via ]; do sleep 0.05; done; timeout 4 sh -c 'while :; do :; done') &
        done
        echo '[ -e "$1" ] || { touch via; sleep 0.1; }; ./a "$1"; true' > involucro
        "$0" grade --json --timeout 0.6 -- sh involucro; wait"#;
    let mut command = Command::new("taskset");
    command.args(["-c", "0", "sh", "-c", line, env!("CARGO_BIN_EXE_scacco")]).current_dir(&folder);
    let record = finish(command, "").records().remove(0);
    assert_eq!(record["score"], 30, "{record}");
}

#[test]
fn a_full_disk_or_a_failed_spawn_is_for_review() {
    for line in ["echo x > /dev/full", "echo 'sh: 0: Cannot fork'; false"] {
        let options =
            ["--no-sandbox", "--build", &line.replace("echo x", "/bin/echo x"), "--run", "true"];
        let record = grade_files(&[("a", b"")], &options);
        assert!(record["reason"].as_str().unwrap().contains("di questa macchina"), "{record}");
    }

    // The next run takes up again a student whom the machine let down.
    let folder = folder_of(&[("c/a.c", RIGHT_C.as_bytes())]);
    let status = |temporary: &str| {
        let mut command = crate::binary();
        command.current_dir(&folder).env("TMPDIR", folder.path().join(temporary));
        command.args(["grade", "--json", "--class", "c", "--out", "esiti"]);
        let record = finish(command, "").records().remove(0);
        record["reason"].as_str().map_or(record["score"].to_string(), String::from)
    };
    assert!(status("tmp").contains("di questa macchina"), "{}", status("tmp"));
    fs::create_dir(folder.path().join("tmp")).unwrap();
    assert_eq!(status("tmp"), "30");
}

#[test]
fn memory_does_not_grow_with_what_a_solution_prints() {
    let chatty = RIGHT_C.replace(
        "char **argv) {",
        "char **argv) { static char noise[900000]; memset(noise, 'x', 899999); puts(noise);",
    );
    let folder = folder_of(&[("a.c", chatty.as_bytes())]);
    let mut command = crate::binary();
    let mut grader = command
        .current_dir(&folder)
        .args(["grade", "a.c"])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut most_kib = 0;
    while grader.try_wait().unwrap().is_none() {
        let status =
            fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_matches([' ', '\t', 'k', 'B']).parse().ok()
        });
        most_kib = peak.unwrap_or(most_kib);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(grader.wait().unwrap().success() && (1..64 << 10).contains(&most_kib), "{most_kib}");
}
