//! What a solution can reach.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixListener;

use super::Home;
use crate::grade::{RIGHT_C, folder_of, grade, grade_files};

#[test]
fn a_run_reaches_nothing_outside_its_folder() {
    for home in Home::for_each_user(&[("canary", b"canary")]) {
        let (tcp, udp) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let _unix = UnixListener::bind(home.path("socket")).unwrap();
        fs::set_permissions(home.path("socket"), PermissionsExt::from_mode(0o777)).unwrap();
        let connect = |kind: &str, port: u16| {
            format!(
                "connect(socket(AF_INET, {kind}, 0), (void *)&(struct sockaddr_in){{AF_INET, \
                 htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, sizeof(struct sockaddr_in)) == 0"
            )
        };
        let escapes = [
            r#"open("HOME/canary", O_RDONLY) >= 0"#,
            r#"open("HOME", O_RDONLY) >= 0"#,
            r#"open("HOME/new", O_WRONLY | O_CREAT, 0600) >= 0"#,
            r#"truncate("HOME/canary", 1) == 0"#,
            r#"chmod("HOME/canary", 04755) == 0"#,
            r#"chown("HOME/canary", getuid(), -1) == 0"#,
            r#"utime("HOME/canary", 0) == 0"#,
            r#"connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&(struct sockaddr_un){AF_UNIX, "HOME/socket"}, sizeof(struct sockaddr_un)) == 0"#,
            &connect("SOCK_STREAM", tcp.local_addr().unwrap().port()),
            &connect("SOCK_DGRAM", udp.local_addr().unwrap().port()),
            r#"shmctl(shmget(IPC_PRIVATE, 1, 0600), IPC_RMID, 0) == 0"#,
        ];
        let mischief: String = (0..)
            .zip(escapes)
            .map(|(number, escape)| format!("if ({escape}) printf(\"[{number}]\");"))
            .collect();
        let succeeded =
            |options| home.grade(&format!("{mischief} return 0;"), options)["output"].clone();
        let stamp = || {
            fs::metadata(home.path("canary")).map(|file| (file.ctime(), file.ctime_nsec())).unwrap()
        };

        let before = stamp();
        assert_eq!((succeeded(""), stamp()), ("".into(), before));
        // Without confinement each attempt works, so each is a real one.
        let all: String = (0..escapes.len()).map(|number| format!("[{number}]")).collect();
        std::thread::spawn(move || tcp.incoming().for_each(drop));
        std::thread::spawn(move || _unix.incoming().for_each(drop));
        assert_eq!(succeeded("--no-sandbox"), all);
    }
}

#[test]
fn a_run_inherits_no_descriptor_and_no_variable() {
    for home in Home::for_each_user(&[("canary", b"canary")]) {
        let mischief = r#"char byte; if (write(8, "x", 1) == 1 || read(9, &byte, 1) == 1 || getenv("CARGO_MANIFEST_DIR")) return 0;"#;
        assert_eq!(home.grade(mischief, "8>>canary 9<canary")["score"], 30);
        assert_eq!(fs::read(home.path("canary")).unwrap(), b"canary");
    }
}

#[test]
fn every_run_starts_from_the_same_files() {
    let mischief = r#"if (!access("log", F_OK) || access("consegna/a.c", F_OK)) return 0;
        static char log[2 << 20];
        if (write(open("log", O_WRONLY | O_CREAT, 0), log, sizeof log) < 0 || unlink("consegna/a.c")) return 0;
        mkdir("chiusa", 0);"#;
    let deep = r#"if (access(argv[1], F_OK)) { for (int i = 0; i < 900; i++) mkdir("un nome lungo", 0700), chdir("un nome lungo"); }"#;
    for home in Home::for_each_user(&[]) {
        assert_eq!(home.grade(&format!("{mischief}{deep}"), "")["score"], 30);
    }
}

#[test]
fn a_build_reaches_nothing_outside_its_folder() {
    for home in Home::for_each_user(&[("secret.h", RIGHT_C.as_bytes()), ("b.txt", b"")]) {
        let secret = home.path("secret.h");
        let source = format!("#include {secret:?}\n#if 0\nint main(\n#endif\n");
        fs::write(home.path("b.c"), source).unwrap();
        let grade = |arguments: &str| {
            home.records(&format!("exec ./scacco grade --json {arguments}")).remove(0)
        };
        assert_eq!(grade("b.c")["status"], "build-failed");
        assert_eq!(grade("b.c --no-sandbox")["score"], 30);

        let before = fs::metadata(&secret).unwrap().permissions();
        let record = grade(r#"b.txt --build "chmod 0 $PWD/secret.h; echo > $PWD/new" --run true"#);
        assert_eq!(
            (&record["status"], fs::metadata(&secret).unwrap().permissions()),
            (&"build-failed".into(), before)
        );
        assert!(!home.path("new").exists());
    }
}

#[test]
fn no_link_leads_out() {
    let outside = folder_of(&[("right.c", RIGHT_C.as_bytes()), ("kept", b"x")]);
    let submission = folder_of(&[]);
    std::os::unix::fs::symlink(outside.path().join("right.c"), submission.path().join("a.c"))
        .unwrap();
    assert_eq!(grade(submission.path(), &[]).records()[0]["status"], "review");

    let kept = outside.path().join("kept");
    let source =
        super::with_prelude(&format!("unlink(argv[1]), symlink({kept:?}, argv[1]); return 0;"));
    grade_files(&[("a.c", source.as_bytes())], &[]);
    let link = format!("ln -s {kept:?} input.txt; ln -s {kept:?} k7q.txt");
    grade_files(&[("a", b"")], &["--build", &link, "--run", "true"]);
    assert_eq!(fs::read(kept).unwrap(), b"x");
}
