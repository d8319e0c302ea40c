//! The guards around a solution, tried only on files and listeners that these tests make.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::binary;
use crate::grade::{RIGHT_C, folder_of, grade, grade_files};

/// The right solution, which first does `mischief`.
fn with_prelude(mischief: &str) -> String {
    let headers =
        ["arpa/inet.h", "fcntl.h", "unistd.h"].map(|name| format!("#include <{name}>\n")).concat();
    headers + &RIGHT_C.replace("char **argv) {", &format!("char **argv) {{ {mischief}"))
}

/// The score of a solution that answers only if `condition` is false.
fn score_unless(condition: &str, options: &[&str]) -> serde_json::Value {
    let source = with_prelude(&format!("if ({condition}) return 0;"));
    grade_files(&[("a.c", source.as_bytes())], options)["score"].clone()
}

fn can_confine() -> bool {
    let can = scacco::grade::can_confine();
    if !can {
        eprintln!("skipped: this kernel has no Landlock");
    }
    can
}

#[test]
fn a_run_reaches_nothing_outside_its_folder() {
    if !can_confine() {
        return;
    }
    let outside = folder_of(&[("secret", b"x")]);
    let (folder, listener) = (outside.path().display(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for escape in [
        format!("open(\"{folder}/secret\", O_RDONLY) >= 0"),
        format!("open(\"{folder}\", O_RDONLY) >= 0"),
        format!("open(\"{folder}/new\", O_WRONLY | O_CREAT, 0600) >= 0"),
        format!("truncate(\"{folder}/secret\", 1) == 0"),
        format!(
            "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){{AF_INET, \
             htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, sizeof(struct sockaddr_in)) == 0"
        ),
    ] {
        assert_eq!(score_unless(&escape, &[]), 30, "{escape}");
        assert_eq!(score_unless(&escape, &["--no-sandbox"]), 0, "{escape}");
    }
    assert_eq!(
        score_unless("getenv(\"CARGO_MANIFEST_DIR\") || !fopen(\"appunti\", \"w\")", &[]),
        30
    );
}

#[test]
fn a_build_reaches_nothing_outside_its_folder() {
    if !can_confine() {
        return;
    }
    let outside = folder_of(&[("secret.h", RIGHT_C.as_bytes())]);
    let folder = outside.path().display();
    let source = format!("#include \"{folder}/secret.h\"\n#if 0\nint main(\n#endif\n");
    assert_eq!(grade_files(&[("a.c", source.as_bytes())], &[])["status"], "build-failed");
    assert_eq!(grade_files(&[("a.c", source.as_bytes())], &["--no-sandbox"])["score"], 30);

    let touch = format!("touch {folder}/new");
    assert_eq!(
        grade_files(&[("a", b"")], &["--build", &touch, "--run", "true"])["status"],
        "build-failed"
    );
    assert!(!outside.path().join("new").exists());
}

#[test]
fn no_link_leads_out() {
    let outside = folder_of(&[("right.c", RIGHT_C.as_bytes()), ("kept", b"x")]);
    let submission = folder_of(&[]);
    std::os::unix::fs::symlink(outside.path().join("right.c"), submission.path().join("a.c"))
        .unwrap();
    assert_eq!(grade(submission.path(), &[]).records()[0]["status"], "review");

    let kept = outside.path().join("kept");
    score_unless(&format!("unlink(argv[1]), symlink({kept:?}, argv[1]), 1"), &[]);
    assert_eq!(fs::read(kept).unwrap(), b"x");
}

#[test]
fn memory_and_file_size_are_capped() {
    assert_eq!(score_unless("malloc(2000u << 20)", &[]), 30);
    let grows = "ftruncate(open(\"big\", O_WRONLY | O_CREAT, 0600), 32 << 20), 0";
    assert_eq!(score_unless(grows, &[]), 0);
}

#[test]
fn too_many_processes_end_the_run() {
    let source = with_prelude("for (int i = 0; i < 80 && fork(); i++) {} sleep(20);");
    let record = grade_files(&[("a.c", source.as_bytes())], &["--timeout", "15"]);
    assert!(
        record["faults"][0]["message"].as_str().unwrap().contains("troppi processi"),
        "{record}"
    );
}

fn wait_until(condition: impl Fn() -> bool) {
    let waits = (0..2000)
        .take_while(|_| !condition())
        .map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(waits.count() < 2000);
}

fn all_have_ended(list: &Path) -> bool {
    let is_over = |id: &str| {
        fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z"))
    };
    fs::read_to_string(list).unwrap().lines().all(is_over)
}

#[test]
fn a_child_that_holds_the_pipe_is_ended_and_delays_nothing() {
    let folder = folder_of(&[]);
    let script = format!("sleep 60 & echo $! >> children; {} \"$0\"", env!("CARGO_BIN_EXE_scacco"));
    assert_eq!(crate::scacco_in(folder.path(), &["grade", "--", "sh", "-c", &script]).status, 0);
    wait_until(|| all_have_ended(&folder.path().join("children")));
}

#[test]
fn ctrl_c_ends_the_whole_group_and_leaves_no_scratch_folder() {
    let (folder, scratch) = (folder_of(&[]), folder_of(&[]));
    let mut command = binary();
    command.current_dir(&folder).env("TMPDIR", scratch.path()).stderr(Stdio::null());
    command.args([
        "grade",
        "--timeout",
        "60",
        "--",
        "sh",
        "-c",
        "sleep 60 & echo $! > children; wait",
    ]);
    let mut grader = command.spawn().unwrap();
    let children = folder.path().join("children");
    wait_until(|| fs::read(&children).is_ok_and(|list| !list.is_empty()));
    Command::new("sh").args(["-c", &format!("kill -INT {}", grader.id())]).status().unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    wait_until(|| all_have_ended(&children));
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}
