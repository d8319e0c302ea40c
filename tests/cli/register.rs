//! The results folder: what it remembers, and what it never destroys.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::class::{class, marks, result};
use crate::grade::{RIGHT_C, faulty_c, folder_of};
use crate::{binary, data, native, scacco_in};

fn write(folder: &Path, name: &str, content: &str) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), content).unwrap();
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Options under which each build leaves a copy of its source in `builds`.
fn counting_builds(folder: &Path) -> [String; 5] {
    let (copy, builds) = (if cfg!(windows) { "copy /Y" } else { "cp" }, folder.join("builds"));
    fs::create_dir(&builds).unwrap();
    let build = format!("{copy} *.c \"{}\" && gcc *.c -o a.exe", builds.display());
    ["--no-sandbox", "--build", &build, "--run", "./a.exe"].map(String::from)
}

/// The sources built since this was last asked.
fn take_builds(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("builds")).unwrap().map(Result::unwrap);
    let files = files.inspect(|file| fs::remove_file(file.path()).unwrap());
    let mut names: Vec<_> = files.map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_rerun_grades_only_what_changed_and_keeps_everybody() {
    let folder = folder_of(&[("c/uno.c", RIGHT_C.as_bytes()), ("c/due.c", faulty_c().as_bytes())]);
    let (here, options) = (folder.path(), counting_builds(folder.path()));
    let run = |path: &str, more: &[&str]| {
        let options: Vec<_> = options.iter().map(String::as_str).collect();
        let ran = scacco_in(
            here,
            &[&["grade", "--class", path, "--out", "esiti"], &options[..], more].concat(),
        );
        assert_eq!(ran.status, 0, "{ran:?}");
        (take_builds(here).join(" "), ran.out)
    };
    assert_eq!(run("c", &[]).0, "due.c uno.c");
    let first = result(here, "voti.csv");
    assert_eq!((run("c", &[]).0, result(here, "voti.csv")), (String::new(), first));

    write(here, "tardi/tre.c", RIGHT_C);
    let (built, text) = run("tardi", &[]);
    assert!(
        built == "tre.c"
            && text.contains("due.c: 25,8 su 30")
            && text.contains("tre.c: prima consegna, 30"),
        "{text}"
    );
    write(here, "c/due.c", RIGHT_C);
    let (built, text) = run("c", &[]);
    assert!(built == "due.c" && text.contains("due.c: nuova consegna, da 25,8 a 30"), "{text}");
    assert_eq!(run("tardi", &["--force"]).0, "tre.c");
    // Other boards mean that everybody is tried again, from the stored sources.
    fs::remove_dir_all(here.join("c")).unwrap();
    assert_eq!(run("tardi", &["--seed", "4"]).0, "due.c tre.c uno.c");
    assert!(!here.join("esiti/precedenti").exists());
}

#[test]
fn the_lecturers_files_stay_or_are_moved_aside() {
    let folder = folder_of(&[("c/uno.pdf", b"x"), ("esiti/appunti.txt", b"miei")]);
    let here = folder.path();
    class(here, "c", &[]);
    write(here, "esiti/commenti/note.txt", "mie");
    for (round, moved) in [("prima", "voti.csv"), ("seconda", "voti-2.csv")] {
        write(here, "esiti/voti.csv", round);
        write(here, "esiti/commenti/uno.pdf.txt", round);
        let ran = class(here, "c", &["--force"]);
        assert!(ran.err.contains(&native(&format!("esiti/precedenti/{moved}"))), "{ran:?}");
        assert_eq!(result(here, &format!("precedenti/{moved}")), round);
    }
    let kept = [
        "appunti.txt",
        "commenti/note.txt",
        "precedenti/voti.csv",
        "precedenti/commenti/uno.pdf.txt",
    ];
    assert_eq!(kept.map(|name| result(here, name)), ["miei", "mie", "prima", "prima"]);
    assert!(result(here, "voti.csv").contains("uno.pdf"));
}

#[cfg(unix)]
#[test]
fn a_link_is_moved_and_what_it_points_to_is_not_written() {
    let folder = folder_of(&[("c/uno.pdf", b"x"), ("esiti/appunti.txt", b"miei")]);
    let here = folder.path();
    class(here, "c", &[]);
    fs::remove_file(here.join("esiti/relazione.html")).unwrap();
    std::os::unix::fs::symlink("appunti.txt", here.join("esiti/relazione.html")).unwrap();
    assert_eq!((class(here, "c", &[]).status, result(here, "appunti.txt")), (0, "miei".into()));
}

#[test]
fn a_file_made_during_a_run_is_not_lost() {
    let folder = folder_of(&[("c/uno.x", b"x")]);
    let meanwhile = format!(
        "echo mio> \"{}\" && exit 1",
        folder.path().join(native("esiti/voti.csv")).display()
    );
    class(folder.path(), "c", &["--no-sandbox", "--build", &meanwhile, "--run", "true"]);
    assert_eq!(result(folder.path(), "precedenti/voti.csv").trim(), "mio");
}

#[test]
fn submissions_inside_the_results_folder_are_never_touched() {
    let folder =
        folder_of(&[("esiti/commenti/uno.pdf", b"x"), ("esiti/commenti/uno.pdf.txt", b"y")]);
    for _ in 0..2 {
        assert_eq!(marks(&class(folder.path(), "esiti/commenti", &["--force"])).len(), 2);
    }
    assert_eq!(fs::read_dir(folder.path().join("esiti/commenti")).unwrap().count(), 2);
    assert_eq!(result(folder.path(), "commenti/uno.pdf.txt"), "y");
    assert_eq!(class(folder.path(), "esiti/registro/consegne", &[]).status, 2);
}

#[test]
fn an_interrupted_run_is_completed_by_the_next() {
    let names = ["c/a.c", "c/b.c", "c/c.c", "c/d.c", "c/e.c"];
    for signal in [
        #[cfg(unix)]
        "INT",
        "KILL",
    ] {
        let folder = folder_of(&names.map(|name| (name, RIGHT_C.as_bytes())));
        let (here, options) = (folder.path(), counting_builds(folder.path()));
        let mut command = binary();
        command
            .current_dir(here)
            .env("TMPDIR", here)
            .env("TMP", here)
            .env("RAYON_NUM_THREADS", "1");
        command.args(["grade", "--class", "c", "--out", "esiti"]).args(&options);
        let mut first = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !here.join("builds/c.c").exists() {
            assert!(first.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(class(here, "c", &[]).err.contains("un'altra valutazione"));
        if signal == "INT" {
            Command::new("sh").args(["-c", &format!("kill -INT {}", first.id())]).status().unwrap();
        } else {
            first.kill().unwrap();
        }
        assert!(!first.wait().unwrap().success());
        take_builds(here);

        assert_eq!(
            marks(&class(here, "c", &["--no-sandbox"])),
            names.map(|name| format!("{} null 30", &name[2..]))
        );
        assert!(signal == "KILL" || !take_builds(here).contains(&"b.c".to_owned()));
    }
}

#[test]
fn a_folder_written_by_the_first_release_loses_nothing() {
    let folder = folder_of(&[("c/Uno_1_assignsubmission_file/a.c", RIGHT_C.as_bytes())]);
    let (here, old) = (folder.path(), data("stored/results-0.1"));
    copy(&old, &here.join("esiti"));
    let refused = class(here, "c", &[]);
    assert!(
        refused.status == 2
            && refused.err.contains("--force")
            && !here.join("esiti/registro").exists()
    );

    assert_eq!(marks(&class(here, "c", &["--force"])), ["Uno 1 30"]);
    for name in [
        "voti.csv",
        "relazione.html",
        "commenti.zip",
        "foglio-moodle.csv",
        "commenti/Uno_1.txt",
        "commenti/Due_2.txt",
    ] {
        let places =
            ["esiti", "esiti/precedenti"].map(|place| fs::read(here.join(place).join(name)).ok());
        assert!(places.contains(&Some(fs::read(old.join(name)).unwrap())), "{name}");
    }
}

#[test]
fn a_register_of_version_one_opens_whole() {
    let folder = folder_of(&[("c/Sei_6_assignsubmission_file/a.pdf", b"x")]);
    let here = folder.path();
    copy(&data("stored/register-1"), &here.join("esiti"));
    let ran = class(here, "c", &[]);
    let expected =
        ["Cinque 5 null", "Due 2 24", "Quattro 4 20", "Sei 6 null", "Tre 3 27", "Uno 1 30"];
    // A new version grades everybody again, and the slip of «Tre» shows only with AddressSanitizer.
    let is_sure = |mark: &String| cfg!(unix) || !mark.starts_with("Tre");
    let sure = |marks: Vec<String>| marks.into_iter().filter(is_sure).collect::<Vec<_>>();
    assert_eq!(sure(marks(&ran)), sure(expected.map(String::from).into()));
    assert!(result(here, "foglio-moodle.csv").contains("Partecipante2,Due,\"24,00\""));
    assert!(result(here, "sorgenti/Uno_1/a.c").contains("int main"));

    let register = here.join("esiti/registro/registro.json");
    for (text, words) in [("{\"version\": 2}", "più recente"), ("{\"version\": 1, ", "danneggiato")]
    {
        fs::write(&register, text).unwrap();
        let ran = class(here, "c", &["--force"]);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
        assert_eq!(fs::read_to_string(&register).unwrap(), text);
    }
}

#[test]
fn a_number_that_is_another_persons_is_refused() {
    let folder = folder_of(&[
        ("a/Anna Neri_1_assignsubmission_file/a.pdf", b"x"),
        ("b/Gruppo A_1_assignsubmission_file/a.pdf", b"y"),
    ]);
    class(folder.path(), "a", &[]);
    let ran = class(folder.path(), "b", &[]);
    assert!(ran.status == 2 && ran.err.contains("altro compito"), "{ran:?}");
}

#[test]
fn one_students_files_are_not_taken_for_a_class_and_a_student_can_be_removed() {
    let folder = folder_of(&[
        ("c/Uno_1_assignsubmission_file/a.pdf", b"x"),
        ("gruppo/Gruppo di default_assignsubmission_file/a.pdf", b"x"),
        ("suoi/note.pdf", b"y"),
    ]);
    let here = folder.path();
    class(here, "c", &[]);
    let ran = class(here, "suoi", &[]);
    assert!(ran.status == 2 && ran.err.contains("«note.pdf» diventerebbe uno studente"), "{ran:?}");
    assert_eq!(marks(&class(here, "suoi", &["--force"])), ["note.pdf null null", "Uno 1 null"]);
    assert_eq!(class(here, "suoi", &[]).status, 0);

    // As docs/class.md says to.
    let mut register: serde_json::Value =
        serde_json::from_str(&result(here, "registro/registro.json")).unwrap();
    register["students"].as_array_mut().unwrap().retain(|student| student["name"] != "note.pdf");
    write(here, "esiti/registro/registro.json", &register.to_string());
    assert_eq!(marks(&class(here, "gruppo", &[])), ["Gruppo di default null null", "Uno 1 null"]);
    assert!(!here.join("esiti/commenti/note.pdf.txt").exists());
}
