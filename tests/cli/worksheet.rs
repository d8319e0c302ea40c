//! Moodle's worksheet, on the files that Moodle 4.5 gave.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use crate::class::{class, marks, result};
use crate::grade::{RIGHT_C, faulty_c, folder_of};
use crate::{Ran, data, scacco_in};

fn moodle(name: &str) -> String {
    data("moodle").join(name).to_str().unwrap().to_owned()
}

fn with_worksheet(folder: &Path, name: &str) -> Ran {
    class(
        folder,
        &moodle(&format!("{name}.zip")),
        &["--worksheet", &moodle(&format!("{name}.csv"))],
    )
}

/// A CSV file's rows, each by its columns' names.
fn rows(text: &str, delimiter: u8) -> Vec<HashMap<String, String>> {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn cell(folder: &Path, id: &str, column: &str) -> String {
    let rows = rows(&result(folder, "foglio-moodle.csv"), b',');
    rows.iter().find(|row| row["Identificativo"] == format!("Partecipante{id}")).unwrap()[column]
        .clone()
}

/// Every output must tell each student's mark as the JSON does.
fn assert_all_agree(folder: &Path, ran: &Ran) {
    let (table, page) = (rows(&result(folder, "voti.csv"), b';'), result(folder, "relazione.html"));
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.join("esiti/commenti.zip")).unwrap()).unwrap();
    assert_eq!(
        (ran.status, ran.records().len(), zip.len()),
        (0, table.len(), table.len()),
        "{ran:?}"
    );
    for (at, (record, row)) in ran.records().iter().zip(table).enumerate() {
        let (id, score) = (record["id"].as_str().unwrap(), record["score"].as_f64());
        let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
        assert_eq!(
            (number(&row["voto"]), number(&cell(folder, id, "Valutazione"))),
            (score, score),
            "{record}"
        );
        let headline = score.map_or("nessun voto".to_owned(), |_| format!("{} su 30", row["voto"]));
        let mut feedback = String::new();
        let mut entry = zip.by_index(at).unwrap();
        entry.read_to_string(&mut feedback).unwrap();
        assert!(
            entry.name().unwrap().contains(&format!("_{id}_"))
                && feedback.lines().next().unwrap().contains(&headline)
        );
        assert!(page.contains(&format!("({id}): {headline}")), "{record}");
    }
}

#[test]
fn a_whole_term() {
    let folder = folder_of(&[
        ("tardi/Paolo Assente_25_assignsubmission_file/a.c", faulty_c().as_bytes()),
        ("ancora/Ugo Rotto_28_assignsubmission_file/main.c", RIGHT_C.as_bytes()),
        ("ancora/Mario Rossi_27_assignsubmission_file/main.c", RIGHT_C.as_bytes()),
        ("corso.toml", b"pass = 18\n[weights]\npawn = 34\n"),
    ]);
    let here = folder.path();
    let step = |ran: Ran, count: usize, expected: &[&str]| {
        assert_all_agree(here, &ran);
        let marks = marks(&ran);
        assert!(
            marks.len() == count && expected.iter().all(|one| marks.iter().any(|mark| mark == one)),
            "{marks:?}"
        );
        ran
    };
    let first = [
        "Niccolò D'Angelo 21 30",
        "Luca Testo 20 30",
        "Mario Rossi 18 25.8",
        "Mario Rossi 27 24.12",
        "Ugo Rotto 28 null",
    ];
    let ran = step(with_worksheet(here, "trenta-it"), 15, &first);
    assert!(ran.err.contains("Bruno Bozza (22) ha lasciato la consegna in bozza"));
    assert!(!result(here, "commenti/Bruno Bozza_22.txt").contains("in bozza"));
    let uploaded = result(here, "foglio-moodle.csv");

    let corrections = "id;studente;voto;commento\r\n;Ugo Rotto;20,5;\"Manca un ; in <b>\"\r\n";
    fs::write(here.join("esiti/correzioni.csv"), corrections).unwrap();
    step(class(here, &moodle("trenta-it.zip"), &[]), 15, &["Ugo Rotto 28 20.5"]);
    assert_eq!(cell(here, "28", "Commenti"), "Docente: Manca un ; in &lt;b&gt;");
    step(class(here, "tardi", &[]), 16, &["Paolo Assente 25 25.8", "Ugo Rotto 28 20.5"]);
    let ran = step(class(here, "ancora", &[]), 16, &["Mario Rossi 27 30", "Ugo Rotto 28 20.5"]);
    assert!(ran.err.contains("Ugo Rotto (28) ha consegnato dopo la correzione"));
    assert!(
        ran.records().iter().any(|record| record["id"] == "28" && record["computed_score"] == 30)
    );
    step(
        class(here, "ancora", &["--course", "corso.toml"]),
        16,
        &["Mario Rossi 18 21.5", "Paolo Assente 25 26.5"],
    );

    // Moodle's next worksheet has the grades and comments of the first upload.
    fs::write(
        here.join("fresco.csv"),
        uploaded.replace(",-,", ",\"sabato, 2 gennaio 2027, 15:11\","),
    )
    .unwrap();
    let ran = step(
        class(here, "ancora", &["--worksheet", "fresco.csv"]),
        16,
        &["Mario Rossi 18 21.5", "Mario Rossi 27 30"],
    );
    assert!(
        !ran.err.contains("resta com'è")
            && cell(here, "27", "Commenti") == "Prova automatica: nessun errore."
    );
    let text = scacco_in(here, &["grade", "--class", "ancora", "--out", "esiti"]).out;
    let place = |words| text.find(words).unwrap();
    assert!(
        place("foglio-moodle.csv") < place("Consenti la modifica")
            && place("Consenti la modifica") < place("commenti.zip")
    );

    // The real one has grades from elsewhere, which stay.
    let ran = class(here, "ancora", &["--worksheet", &moodle("trenta-it-seconda.csv")]);
    assert!(
        ran.err.contains("Mario Rossi (18) ha già nel foglio il voto 26,40")
            && cell(here, "18", "Valutazione") == "26,40"
    );
    assert_eq!(result(here, "correzioni.csv"), corrections);
    assert_eq!(fs::read_dir(here.join("esiti/registro/consegne")).unwrap().count(), 17);
    assert!(!here.join("esiti/precedenti").exists());
}

#[test]
fn each_member_gets_the_groups_mark_and_never_a_namesake_numbers() {
    let folder = folder_of(&[]);
    assert_eq!(with_worksheet(folder.path(), "gruppi-it").err, "");
    let rows = rows(&result(folder.path(), "foglio-moodle.csv"), b',');
    let marks = HashMap::from([
        ("Gruppo A", "30,00"),
        ("Gruppo_B", "24,12"),
        ("Gruppo 3", "0,00"),
        ("Gruppo di default", "25,80"),
    ]);
    assert!(
        rows.len() == 16 && rows.iter().all(|row| row["Valutazione"] == marks[&*row["Gruppo"]]),
        "{rows:?}"
    );
}

#[test]
fn another_assignments_worksheet_is_refused_before_any_work() {
    let folder = folder_of(&[
        (
            "stessi-numeri.csv",
            b"Identifier,Full name,Grade,Maximum grade\nParticipant 1,Luca Testo,,30\n",
        ),
        ("altro.csv", b"a,b\n"),
        ("scala.csv", b"Identifier,Grade,Scale\n"),
    ]);
    for (zip, worksheet, words) in [
        ("trenta-it.zip", &*moodle("cento-en.csv"), "altro compito"),
        ("trenta-it.zip", &moodle("gruppi-it.csv"), "altro compito"),
        ("gruppi-it.zip", "stessi-numeri.csv", "altro compito"),
        ("gruppi-it.zip", "altro.csv", "Identificativo"),
        ("gruppi-it.zip", "scala.csv", "scala"),
    ] {
        let ran = class(folder.path(), &moodle(zip), &["--worksheet", worksheet]);
        assert!(
            ran.status == 2 && ran.err.contains(words) && !folder.path().join("esiti").exists(),
            "{ran:?}"
        );
    }
}

#[test]
fn flat_blind_and_english_downloads_give_the_same_marks() {
    let mut expected = [0.0, 80.4, 86.0, 86.0, 92.0, 92.0, 96.0].to_vec();
    expected.extend([100.0; 7]);
    for (name, scale) in [("piatto-it", 30.0), ("cieca-it", 30.0), ("cento-en", 100.0)] {
        let folder = folder_of(&[]);
        let ran = with_worksheet(folder.path(), name);
        let mut scores: Vec<_> =
            ran.records().iter().filter_map(|record| record["score"].as_f64()).collect();
        scores.sort_by(f64::total_cmp);
        assert_eq!(
            scores.iter().map(|score| (1000.0 * score / scale).round() / 10.0).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
        match name {
            "cieca-it" => {
                assert!(ran.err.contains("Partecipante (53) è nel foglio"), "{}", ran.err)
            }
            "cento-en" => {
                assert!(result(folder.path(), "commenti/Mario Rossi_36.txt").contains("86 su 100"));
                assert!(result(folder.path(), "foglio-moodle.csv").contains(",86.00,100.00,"));
            }
            _ => {}
        }
    }
}

#[test]
fn however_it_was_saved_it_is_written_as_utf8_with_commas() {
    let text = "Identificativo;Nome;Valutazione;Valutazione massima;Commenti\r\n\
                Partecipante1;Niccolò D'Angelo;;30;\r\nPartecipante2;Zoë Neri;7,5;30;Però è così\r\n;;;;\r\n";
    let expected = "\u{feff}Identificativo,Nome,Valutazione,Valutazione massima,Commenti\r\n\
                    Partecipante1,Niccolò D'Angelo,\"30,00\",30,Prova automatica: nessun errore.\r\n\
                    Partecipante2,Zoë Neri,\"7,5\",30,Però è così\r\n";
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let utf16: Vec<u8> = format!("\u{feff}{}", text.replace(';', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder =
        folder_of(&[("c/Niccolò DAngelo_1_assignsubmission_file/a.c", RIGHT_C.as_bytes())]);
    for saved in [text.into(), latin, utf16, format!("sep=;\r\n{text}").into()] {
        fs::write(folder.path().join("f.csv"), saved).unwrap();
        let ran = scacco_in(
            folder.path(),
            &["grade", "--class", "c", "--out", "esiti", "--worksheet", "f.csv"],
        );
        assert_eq!(result(folder.path(), "foglio-moodle.csv"), expected);
        // Somebody has commented in Moodle, so the copy to upload leaves the comments alone.
        assert!(
            ran.out.contains("solo-voti.csv")
                && !result(folder.path(), "foglio-moodle-solo-voti.csv").contains("Commenti")
        );
    }
}

fn correct(folder: &Path, rows: &str) {
    fs::create_dir_all(folder.join("esiti")).unwrap();
    fs::write(folder.join("esiti/correzioni.csv"), format!("id;studente;voto;commento\n{rows}\n"))
        .unwrap();
}

#[test]
fn a_correction_for_a_participant_never_reaches_a_group() {
    let folder = folder_of(&[("c/Gruppo 3_3_assignsubmission_file/a.pdf", b"x")]);
    let here = folder.path();
    correct(here, "Partecipante3;;20;");
    assert!(class(here, "c", &[]).err.contains("non di un partecipante"));

    let run = |row| {
        correct(here, row);
        class(here, "c", &["--worksheet", &moodle("gruppi-it.csv")])
    };
    for (row, words) in [
        ("Partecipante3;;20;", "Mario Rossi (3) è in «Gruppo_B»"),
        (";Partecipante 3;20;", "«Gruppo_B»"),
        ("3;;20;", "«Gruppo_B»"),
        ("3;Mario Rossi;20;", "«Gruppo_B»"),
        ("12;;20;", "«Gruppo A»"),
        (";Paolo Assente;20;", "Paolo Assente (12) è in «Gruppo A»"),
        ("3;Gruppo Z;20;", "l'id 3 è di «Gruppo 3»"),
    ] {
        let ran = run(row);
        assert!(ran.status == 2 && ran.err.contains(words), "{row}: {ran:?}");
    }
    for row in [";Gruppo 3;20;", "3;Gruppo 3;20;", "Gruppo 3;;20;"] {
        assert_eq!(marks(&run(row)), ["Gruppo 3 3 20"]);
    }
    // The advice holds for a group that handed in nothing, too.
    assert_eq!(marks(&run(";Gruppo A;18;")), ["Gruppo 3 3 null", "Gruppo A null 18"]);
    assert_eq!(["12", "15", "3"].map(|id| cell(here, id, "Valutazione")), ["18,00", "18,00", ""]);
}

#[test]
fn under_blind_marking_a_participant_is_named_by_number() {
    let folder = folder_of(&[
        ("c/Partecipante_61_assignsubmission_file/a.pdf", b"x"),
        ("c/Partecipante_62_assignsubmission_file/a.pdf", b"x"),
    ]);
    let run = |row| {
        correct(folder.path(), row);
        class(folder.path(), "c", &["--worksheet", &moodle("cieca-it.csv")])
    };
    for row in [";Partecipante 62;20;", ";Partecipante (62);20;", "62;Partecipante62;20;"] {
        assert_eq!(marks(&run(row)), ["Partecipante 61 null", "Partecipante 62 20"]);
    }
    assert!(run("61;Partecipante 62;20;").err.contains("l'id 61 è di"));
}

#[test]
fn the_pass_mark_follows_the_worksheets_maximum() {
    let folder = folder_of(&[
        ("c/Uno_1_assignsubmission_file/a.pdf", b"x"),
        ("f.csv", b"Identifier,Full name,Grade,Maximum grade\nParticipant 1,Uno,,100\n"),
        ("corso.toml", b"pass = 18"),
    ]);
    for (row, passes) in [("1;;59;", false), ("1;;60;", true)] {
        correct(folder.path(), row);
        let ran = class(folder.path(), "c", &["--worksheet", "f.csv", "--course", "corso.toml"]);
        assert_eq!(ran.records()[0]["passed"], passes);
    }
}

/// Uno has handed in `source` and has `grade` in the worksheet. Due is only in the worksheet.
fn one_of_two(source: &str, grade: &str) -> tempfile::TempDir {
    let sheet = format!(
        "Identificativo,Nome,Valutazione,Valutazione massima,Commenti\n\
         Partecipante1,Uno,{grade},30,\nPartecipante2,Due,,30,\n"
    );
    folder_of(&[(UNO, source.as_bytes()), ("f.csv", sheet.as_bytes())])
}

const UNO: &str = "c/Uno_1_assignsubmission_file/a.c";

#[test]
fn a_grade_given_here_that_no_longer_holds_is_called_so() {
    let folder = one_of_two(RIGHT_C, "");
    let here = folder.path();
    correct(here, "2;;20;Orale");
    class(here, "c", &["--worksheet", "f.csv"]);
    fs::write(here.join("f.csv"), result(here, "foglio-moodle.csv")).unwrap();
    fs::write(here.join(UNO), "int main(void) { return 0 }").unwrap();
    correct(here, "");
    let err = class(here, "c", &["--worksheet", "f.csv"]).err;
    assert!(
        err.contains("Uno (1) ora non ha un voto, e nel foglio resta il voto 30,00")
            && err.contains("Due (2) ora non ha un voto, e nel foglio resta il voto 20,00")
            && !err.contains("non è stato assegnato da scacco"),
        "{err}"
    );
    assert_eq!(["1", "2"].map(|id| cell(here, id, "Valutazione")), ["30,00", "20,00"]);
    assert_eq!(
        ["1", "2"].map(|id| cell(here, id, "Commenti")),
        ["Prova automatica: il programma non compila.", ""]
    );
}

#[test]
fn a_kept_grade_is_said_to_differ_from_the_feedback() {
    let folder = one_of_two(&faulty_c(), "28");
    let run = || class(folder.path(), "c", &["--worksheet", "f.csv"]).err;
    assert!(run().contains("feedback dice «25,8 su 30»: una riga in correzioni.csv"));
    correct(folder.path(), "1;;28;");
    assert!(!run().contains("Uno (1)"));
    assert!(result(folder.path(), "commenti/Uno_1.txt").contains("28 su 30"));
}

#[test]
fn marks_on_another_scale_are_converted_once_and_openly() {
    let folder = folder_of(&[]);
    let (here, sheet) = (folder.path(), moodle("gruppi-it.csv"));
    let ran = class(here, &moodle("gruppi-it.zip"), &["--worksheet", &sheet, "--max-score", "32"]);
    assert!(ran.err.contains("i voti sono su 32, ma il foglio di Moodle è su 30"), "{ran:?}");
    assert_eq!(cell(here, "3", "Valutazione"), "24,12");
    let feedback = result(here, "commenti/Gruppo B_2.txt");
    assert!(feedback.contains("25,72 su 32") && feedback.contains("24,12 su 30"), "{feedback}");
}

#[test]
fn a_mark_for_somebody_who_handed_in_nothing_is_followed_like_any_other() {
    let folder = one_of_two("", "");
    let here = folder.path();
    let run = |row| {
        correct(here, row);
        scacco_in(here, &["grade", "--class", "c", "--out", "esiti", "--worksheet", "f.csv"])
    };
    run("");
    for (row, words) in [
        ("2;;20;", "Due (2): da nessun voto a 20"),
        ("2;;20;", "Nessun cambiamento"),
        ("", "Due (2): da 20 a nessun voto"),
        ("2;;21;", "Due (2): da nessun voto a 21"),
        ("2;;22;", "Due (2): da 21 a 22"),
    ] {
        let ran = run(row);
        assert!(ran.out.contains(words), "{row}: {ran:?}");
    }
    let feedback = result(here, "commenti/Due_2.txt");
    assert!(feedback.contains("nessuna consegna") && !feedback.contains("vuota"), "{feedback}");

    assert!(result(here, "relazione.html").contains("1 consegna,"));

    fs::write(here.join("c/Due_2_assignsubmission_file_a.pdf"), "x").unwrap();
    assert!(run("2;;22;").err.contains("dopo la correzione a mano"));
}
