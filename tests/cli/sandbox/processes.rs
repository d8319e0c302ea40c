//! Starting processes, and seeing every one of them end.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::Home;

fn wait_until(condition: impl Fn() -> bool) {
    let waits = (0..3000)
        .take_while(|_| !condition())
        .map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(waits.count() < 3000);
}

#[test]
fn nothing_outlives_its_run() {
    // Each run leaves a grandchild that has tried to leave the group, and holds the output pipe.
    let mischief = r#"int *seen = mmap(0, 4, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (!fork()) { setsid(); if (!fork()) { setpgid(0, 0); *seen = 1; sleep(100); } _exit(0); }
        while (!*(volatile int *)seen) usleep(10);"#;
    for home in Home::for_each_user(&[]) {
        assert_eq!((&home.grade(mischief, "")["score"], home.processes()), (&30.into(), 0));
        let record = home
            .records(r#"exec ./scacco grade --json -- sh -c 'setsid sleep 100 & ./scacco "$0"'"#)
            .remove(0);
        assert_eq!((&record["score"], home.processes()), (&30.into(), 0));
    }
}

#[test]
fn nothing_outlives_the_grader_however_it_is_stopped() {
    let source =
        super::with_prelude("if (!fork()) setsid(); fork(); signal(SIGIO, SIG_IGN); sleep(100);");
    for home in Home::for_each_user(&[("a.c", source.as_bytes())]) {
        for (signal, status) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
            let mut command = home.shell("exec ./scacco grade --timeout 100 a.c");
            let mut grader = command.stderr(Stdio::null()).spawn().unwrap();
            wait_until(|| home.processes() >= 6);
            kill_process(Pid::from_child(&grader), signal).unwrap();
            assert_eq!(grader.wait().unwrap().code(), status);
            wait_until(|| home.processes() == 0);
            assert!(signal == Signal::KILL || fs::read_dir(home.path("tmp")).unwrap().count() == 0);
        }
    }
}

#[test]
fn a_script_with_no_first_line_takes_any_number_of_arguments() {
    let home = Home::for_each_user(&[("script", b"echo $#")]).remove(0);
    let record = home
        .records("chmod +x script; exec ./scacco grade --json -- ./script $(seq 9000)")
        .remove(0);
    assert_eq!(record["output"], "9001");
}

#[test]
fn a_program_starts_with_no_signal_blocked_or_ignored() {
    let home = Home::for_each_user(&[]).remove(0);
    let line = r#"trap '' USR1; exec ./scacco grade --json -- sh -c 'exec grep -E "^Sig(Blk|Ign)" /proc/self/status'"#;
    let record = home.records(line).remove(0);
    // The C library keeps signals 32 and 33 for itself.
    let masks = record["output"]
        .as_str()
        .unwrap()
        .lines()
        .map(|line| u64::from_str_radix(&line[line.len() - 16..], 16).unwrap());
    assert_eq!(masks.map(|mask| mask & !(3 << 31)).collect::<Vec<_>>(), [0, 0]);
}
