//! The guards around a solution, tried only on files and listeners that these tests make.
//! Where the kernel cannot confine, they fail.

mod confinement;
mod limits;
mod processes;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::finish;
use crate::grade::{RIGHT_C, folder_of};

/// The user «nobody», as whom root runs everything a second time.
const NOBODY: u32 = 65534;

/// The right solution, which first does `mischief`.
fn with_prelude(mischief: &str) -> String {
    let names = "arpa/inet fcntl signal sys/mman sys/resource sys/shm sys/stat sys/un sys/xattr unistd utime";
    let headers: String = names.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    format!("#define _GNU_SOURCE\n{headers}")
        + &RIGHT_C.replace("char **argv) {", &format!("char **argv) {{ {mischief}"))
}

/// A folder with some files, a copy of the binary and a temporary folder, all one user's own.
struct Home {
    folder: TempDir,
    user: Option<u32>,
}

impl Home {
    /// One for the current user, and for root one more for an ordinary user.
    fn for_each_user(files: &[(&str, &[u8])]) -> Vec<Self> {
        assert!(scacco::grade::can_confine(), "this kernel cannot confine solutions");
        let is_root = rustix::process::geteuid().is_root();
        [None]
            .into_iter()
            .chain(is_root.then_some(Some(NOBODY)))
            .map(|user| Self::new(files, user))
            .collect()
    }

    fn new(files: &[(&str, &[u8])], user: Option<u32>) -> Self {
        let folder = folder_of(files);
        fs::create_dir(folder.path().join("tmp")).unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        // By another process, or a child of this one could hold the copy open when it is to be run.
        assert!(
            Command::new("cp")
                .arg(env!("CARGO_BIN_EXE_scacco"))
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        if let Some(user) = user {
            assert!(
                Command::new("chown")
                    .args(["-R", &user.to_string()])
                    .arg(folder.path())
                    .status()
                    .unwrap()
                    .success()
            );
        }
        Self { folder, user }
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    /// A shell line, in which `./scacco` is the binary.
    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.folder).env("TMPDIR", self.path("tmp"));
        if let Some(user) = self.user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    fn records(&self, line: &str) -> Vec<Value> {
        let ran = finish(self.shell(line), "");
        assert!(!ran.out.is_empty(), "{ran:?}");
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "scratch folders are left");
        ran.records()
    }

    /// Grades the right solution with `mischief` before it, in which HOME stands for this folder.
    fn grade(&self, mischief: &str, options: &str) -> Value {
        let source = with_prelude(&mischief.replace("HOME", self.folder.path().to_str().unwrap()));
        fs::write(self.path("a.c"), source).unwrap();
        self.records(&format!("exec ./scacco grade --json a.c {options}")).remove(0)
    }

    /// The running processes whose current folder is under this one.
    fn processes(&self) -> usize {
        let folders = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .flat_map(|one| fs::read_link(one.path().join("cwd")));
        folders.filter(|folder| folder.starts_with(&self.folder)).count()
    }
}

fn message(record: &Value) -> &str {
    record["faults"][0]["message"].as_str().unwrap_or_else(|| panic!("{record}"))
}

#[test]
fn one_solution_that_does_everything_changes_no_other_mark() {
    let vandal = with_prelude(
        r#"chmod("../..", 0); chmod("..", 0); chmod(".", 0); utime("../../../canary", 0);
        chmod("../../../canary", 04777); write(9, "x", 1); mkdir("chiusa", 0);
        kill(getppid(), SIGKILL); prlimit(getppid(), RLIMIT_NOFILE, &(struct rlimit){0}, 0);
        if (!fork()) { setsid(); sleep(100); }
        static char log[2 << 20]; char name[32]; sprintf(name, "log%d", getpid());
        write(open(name, O_WRONLY | O_CREAT, 0), log, sizeof log);
        struct stat given;
        if (stat(argv[1], &given) || given.st_size != 72) for (;;) fork();"#,
    );
    let (faulty, broken) = (crate::grade::faulty_c(), RIGHT_C.replace("int main", "in main"));
    let files = [
        ("c/1-vandalo.c", vandal.as_bytes()),
        ("c/2.c", RIGHT_C.as_bytes()),
        ("c/3.c", faulty.as_bytes()),
        ("c/4.c", broken.as_bytes()),
        ("c/5.c", RIGHT_C.as_bytes()),
        ("c/6.c", faulty.as_bytes()),
        ("canary", b"canary"),
    ];
    for home in Home::for_each_user(&files) {
        let canary = || {
            fs::metadata(home.path("canary"))
                .map(|file| (file.permissions(), file.len(), file.modified().ok()))
                .unwrap()
        };
        let before = canary();
        let records =
            home.records("exec ./scacco grade --json --seed 1 --class c --out esiti 9>>canary");
        for record in &records[1..] {
            let alone = home
                .records(&format!("exec ./scacco grade --json c/{}", record["student"]))
                .remove(0);
            assert!(
                ["status", "score", "faults"].iter().all(|key| alone[key] == record[key]),
                "{record}"
            );
        }
        assert!(message(&records[0]).contains("troppi processi"), "{}", records[0]);
        assert_eq!((records.len(), canary(), home.processes()), (6, before, 0));
    }
}
