//! `scacco grade --class`.

use std::fs;
use std::path::Path;

use crate::grade::{RIGHT_C, assert_as_expected, folder_of, zip_of};
use crate::{Ran, data, scacco_in, table};

fn class(folder: &Path, path: &str, options: &[&str]) -> Ran {
    let sandbox = if scacco::grade::can_confine() { "--json" } else { "--no-sandbox" };
    scacco_in(
        folder,
        &[&["grade", "--json", sandbox, "--class", path, "--out", "esiti"], options].concat(),
    )
}

fn result(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("esiti").join(name)).unwrap()
}

fn marks(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.records()
        .iter()
        .map(|record| {
            format!("{} {} {}", record["student"], record["id"], record["score"]).replace('"', "")
        })
        .collect()
}

fn faulty() -> String {
    RIGHT_C.replace("== 2;", "== 3;")
}

#[test]
fn the_sample_class_gives_its_table() {
    let folder = folder_of(&[]);
    let ran =
        class(folder.path(), data("class/consegne.zip").to_str().unwrap(), &["--timeout", "1"]);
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
    assert!(marks.contains("\r\nStudente Cinque;4105;valutato;26,4;30;1;1;1;1;1;0;1;1;1;"));
    let feedback = result(folder.path(), "commenti/Studente Cinque_4105.txt");
    assert!(feedback.contains("i pedoni neri minacciano verso l'alto"));
    assert_eq!(feedback.matches("Studente").count(), 1);
}

#[test]
fn every_layout_tells_two_students_of_one_name_apart() {
    let faulty = faulty();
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
                ["Anna De_Rossi 12 26.4", "Anna De_Rossi 7 30"]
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
fn a_plain_folder_has_a_student_an_entry_and_results_are_not_overwritten() {
    let name = "<img src=x>.py";
    let folder = folder_of(&[
        ("bianchi/a.c", faulty().as_bytes()),
        ("rotto.zip", b"x"),
        (name, b"print('<script>')"),
    ]);
    let first = class(folder.path(), ".", &["--seed", "9"]);
    assert_eq!(
        marks(&first),
        ["<img src=x>.py null 0", "bianchi null 26.4", "rotto.zip null null"]
    );
    let page = result(folder.path(), "relazione.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("<svg") && !page.contains("<img"));

    let again = class(folder.path(), ".", &["--seed", "9"]);
    assert!(again.status == 2 && again.err.contains("--force"));
    assert_eq!(class(folder.path(), ".", &["--seed", "9", "--force"]).out, first.out);
    assert_eq!(result(folder.path(), "relazione.html"), page);
}

#[test]
fn a_worksheet_is_filled_in_its_own_language_and_scale() {
    let english = "\u{feff}Identifier,Full name,Grade,Maximum Grade,Feedback comments\n\
                   Participant 1,Uno,GRADE,10.00,\"a, \"\"b\"\"\nc\"\n\
                   Participant 2,Due,5.00,10.00,\n\
                   Participant 4,Quattro,,10.00,\n";
    let italian = "\u{feff}Identificativo,Nome completo,Valutazione,Valutazione massima,Commenti\r\n\
                   Partecipante1,Uno,GRADE,\"100,00\",perché\r\n\
                   Partecipante2,Due,,\"100,00\",\r\n\
                   Partecipante4,Quattro,,\"100,00\",\r\n";
    for (worksheet, grade) in [(english, "8.80"), (italian, "\"88,00\"")] {
        let folder = folder_of(&[
            ("foglio.csv", worksheet.replace("GRADE", "").as_bytes()),
            ("c/Uno_1_assignsubmission_file/a.c", faulty().as_bytes()),
            ("c/Due_2_assignsubmission_file/a.pdf", b""),
            ("c/Tre_3_assignsubmission_file/a.pdf", b""),
        ]);
        let ran = class(folder.path(), "c", &["--worksheet", "foglio.csv"]);
        assert_eq!(result(folder.path(), "foglio-moodle.csv"), worksheet.replace("GRADE", grade));
        assert!(
            ran.err.contains("Quattro (4) è nel foglio")
                && ran.err.contains("Tre (3) è tra le consegne"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_worksheet_that_cannot_be_filled_is_refused_before_any_work() {
    for (worksheet, cause) in [("a,b\n", "Identificativo"), ("Identifier,Grade,Scale\n", "scala")] {
        let folder = folder_of(&[("foglio.csv", worksheet.as_bytes()), ("c/a.c", b"")]);
        let ran = class(folder.path(), "c", &["--worksheet", "foglio.csv"]);
        assert!(
            ran.status == 2 && ran.err.contains(cause) && !folder.path().join("esiti").exists()
        );
    }
}
