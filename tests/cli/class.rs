//! `scacco grade --class`.

use std::fs;
use std::path::Path;

use crate::grade::{RIGHT_C, assert_as_expected, faulty_c, folder_of, zip_of};
use crate::{Ran, data, scacco_in, table};

pub fn class(folder: &Path, path: &str, options: &[&str]) -> Ran {
    scacco_in(folder, &[&["grade", "--json", "--class", path, "--out", "esiti"], options].concat())
}

pub fn result(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("esiti").join(name)).unwrap()
}

pub fn marks(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.records()
        .iter()
        .map(|record| {
            format!("{} {} {}", record["student"], record["id"], record["score"]).replace('"', "")
        })
        .collect()
}

#[test]
fn the_sample_class_gives_its_table() {
    let folder = folder_of(&[]);
    // Under Wine, starting a JVM takes longer than the short limit.
    let timeout = if cfg!(windows) { "2" } else { "0.3" };
    let ran =
        class(folder.path(), data("class/consegne.zip").to_str().unwrap(), &["--timeout", timeout]);
    let (records, rows) = (ran.records(), table("class/expected.tsv"));
    assert_eq!((ran.status, records.len()), (0, rows.len()));
    for row in rows {
        assert_as_expected(
            records.iter().find(|record| record["student"] == row[0]).unwrap(),
            &row,
        );
    }
    let marks = result(folder.path(), "voti.csv");
    assert!(marks.starts_with("\u{feff}studente;id;stato;voto;"));
    assert!(marks.contains("\r\n'=1+1;4115;da rivedere;;30;"));
    assert!(marks.contains("\r\nStudente Cinque;4105;valutato;25,8;30;1;1;1;1;1;0;1;1;1;"));
    let feedback = result(folder.path(), "commenti/Studente Cinque_4105.txt");
    assert!(feedback.contains("il pedone nero minaccia verso l'alto"));
    assert_eq!(feedback.matches("Studente").count(), 1);
}

#[test]
fn every_layout_tells_two_students_of_one_name_apart() {
    let faulty = faulty_c();
    for (wrapper, ending) in [("", "/"), ("", "_/"), ("", "_"), ("corso/", "/")] {
        let names = [7, 12]
            .map(|id| format!("{wrapper}Anna De_Rossi_{id}_assignsubmission_file{ending}es_1.c"));
        let litter = format!("__MACOSX/{}", names[0]);
        let files =
            [(&*names[0], RIGHT_C.as_bytes()), (&*names[1], faulty.as_bytes()), (&*litter, b"x")];
        let (packed, unpacked) = (folder_of(&[("c.zip", &zip_of(&files))]), folder_of(&files));
        for (folder, path) in [(packed.path(), "c.zip"), (unpacked.path(), ".")] {
            assert_eq!(
                marks(&class(folder, path, &[])),
                ["Anna De_Rossi 12 25.8", "Anna De_Rossi 7 30"]
            );
            let zip =
                zip::ZipArchive::new(fs::File::open(folder.join("esiti/commenti.zip")).unwrap())
                    .unwrap();
            assert!(
                zip.index_for_name("Anna De-Rossi_7_assignsubmission_file_/valutazione-scacco.txt")
                    .is_some()
            );
        }
    }
}

#[test]
fn a_plain_folder_has_a_student_an_entry_and_the_lecturers_files_are_none() {
    let folder = folder_of(&[
        ("bianchi/a.c", faulty_c().as_bytes()),
        ("rotto.zip", b"x"),
        ("corso.toml", b"boards = 'mie'"),
        ("mie/a.txt", crate::EXAMPLE.as_bytes()),
    ]);
    for (out, options) in [("esiti", &["--course", "corso.toml"][..]), ("esiti", &[])] {
        let ran = scacco_in(
            folder.path(),
            &[&["grade", "--json", "--class", ".", "--out", out], options].concat(),
        );
        assert_eq!(marks(&ran), ["bianchi null 25.8", "rotto.zip null null"]);
    }
    for out in [".", "dentro/esiti"] {
        let folder = folder_of(&[("a.pdf", b"x")]);
        for _ in 0..2 {
            let ran = scacco_in(folder.path(), &["grade", "--json", "--class", ".", "--out", out]);
            assert_eq!(marks(&ran), ["a.pdf null null"]);
        }
    }
}

#[test]
fn code_pasted_as_online_text_is_graded_in_any_editors_markup() {
    let code = crate::grade::RIGHT_PYTHON.replace('<', "&lt;").replace('"', "&quot;");
    let paragraphs = code
        .lines()
        .map(|line| format!("<p>{}</p>\n", line.replace("    ", "&nbsp; &nbsp; ")))
        .collect();
    let pages: [String; 4] = [
        format!("<p>Ecco il codice:</p><pre><code>{code}</code></pre>"),
        paragraphs,
        code.replace('\n', "<br />\n"),
        format!("<p>Ecco il codice</p>{}", code.replace('\n', "<br>")),
    ];
    let names =
        [1, 2, 3, 4].map(|id| format!("c/A_{id}_assignsubmission_onlinetext/onlinetext.html"));
    let files: Vec<_> =
        names.iter().zip(&pages).map(|(name, page)| (&**name, page.as_bytes())).collect();
    let ran = class(folder_of(&files).path(), "c", &[]);
    assert_eq!(marks(&ran), ["A 1 30", "A 2 30", "A 3 30", "A 4 null"]);
    assert_eq!(ran.records()[3]["status"], "review");
}

#[test]
fn result_files_have_names_that_every_system_allows() {
    let zip = zip_of(&[
        ("Con/aux.h", b"int a;"),
        ("Con/che?/x. /ab:c.h", b"int b;"),
        ("nul/a.h", b"int c;"),
    ]);
    let folder = folder_of(&[("c.zip", &zip)]);
    assert_eq!(marks(&class(folder.path(), "c.zip", &[])), ["Con null null", "nul null null"]);
    assert_eq!(result(folder.path(), "sorgenti/Con-/aux-.h"), "int a;\n");
    assert_eq!(result(folder.path(), "sorgenti/Con-/che-/x. -/ab-c.h"), "int b;\n");
    assert!(result(folder.path(), "commenti/nul-.txt").contains("nul"));
}

#[test]
fn a_class_is_refused_where_it_cannot_be_confined() {
    let folder = folder_of(&[("c/a.pdf", b"x")]);
    let mut command = crate::binary();
    command.current_dir(&folder).args(["grade", "--class", "c", "--out", "esiti"]);
    let ran = crate::finish(command, "");
    let is_refused =
        ran.status == 2 && ran.err.contains("Linux") && !folder.path().join("esiti").exists();
    assert_eq!(is_refused, !scacco::grade::can_confine(), "{ran:?}");
}
