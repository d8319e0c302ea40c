//! The course file and the corrections.

use std::fs;

use crate::class::{class, marks, result};
use crate::grade::{RIGHT_C, faulty_c, folder_of};
use crate::{EXAMPLE, data, scacco_in};

#[test]
fn a_course_file_sets_the_scale_the_weights_and_the_rounding() {
    let folder = folder_of(&[("a.c", faulty_c().as_bytes())]);
    let graded = |course: &str, more: &[&str]| {
        fs::write(folder.path().join("corso.toml"), course).unwrap();
        let ran = scacco_in(
            folder.path(),
            &[&["grade", "--json", "a.c", "--course", "corso.toml"], more].concat(),
        );
        let record = ran.records().remove(0);
        format!("{} {} {} {}", record["score"], record["max_score"], record["passed"], ran.status)
    };
    assert_eq!(graded("", &[]), "25.8 30 null 1");
    assert_eq!(
        graded("\u{feff}max_score = 25\r\nround = 'whole'\r\npass = 22\r\n", &[]),
        "22 25 true 1"
    );
    assert_eq!(
        graded("max_score = 10\npass = 9\nround = \"half\"", &["--max-score", "20"]),
        "17 20 false 1"
    );
    assert_eq!(graded("pass = 26", &["--max-score", "100"]), "86 100 false 1");
    assert_eq!(graded("pass = 18", &["--max-score", "10"]), "8.6 10 true 1");
    assert_eq!(graded("[weights]\nknight = 86.0", &[]), "15 30 null 1");
    assert_eq!(graded("weights.knight = 0", &[]), "30 30 null 0");
    assert_eq!(graded(include_str!("../../examples/corso.toml"), &[]), "26 30 true 1");
}

#[test]
fn a_course_file_of_version_one_is_read_whole() {
    use scacco::grade::{Course, Rounding, Rule};
    let course = Course::read(&data("stored/course-1/corso.toml")).unwrap();
    assert_eq!(
        (course.max_score, course.pass, course.round, course.timeout),
        (Some(30.0), Some(18.0), Rounding::Whole, Some(2.5))
    );
    assert_eq!((course.weights.len(), course.weights[&Rule::BadFormat]), (2, 0.0));
    assert_eq!(course.boards(), [EXAMPLE.parse().unwrap()]);
}

#[test]
fn the_lecturers_own_boards_count_and_are_exported() {
    let nine_pawns =
        "k.......\n........\n........\n........\n........\nP.......\nPPPPPPPP\nK.......\n";
    let fussy = RIGHT_C.replace("    printf(", "    if (!strcmp(board[6], \"PPPPPPPP\") && board[5][0] == 'P') return puts(\"Troppi\");\n    printf(");
    let folder = folder_of(&[
        ("a.c", fussy.as_bytes()),
        ("d/corso.toml", b"boards = 'mie'"),
        ("d/mie/nove.txt", nine_pawns.as_bytes()),
    ]);
    let run = |arguments: &str| scacco_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    assert_eq!((run("grade a.c").status, run("grade a.c --course d/corso.toml").status), (0, 1));
    run("cases --out casi --course d/corso.toml");
    let mut files = fs::read_dir(folder.path().join("casi")).unwrap().flatten();
    let own =
        files.find(|file| file.file_name().to_string_lossy().ends_with("-course.txt")).unwrap();
    assert_eq!(fs::read_to_string(own.path()).unwrap(), nine_pawns);
}

#[test]
fn a_mistake_in_a_course_file_is_named() {
    let folder = folder_of(&[("a.c", b""), ("mie/a.txt", b"k")]);
    for (course, words) in [
        ("\nmax-score = 30", "corso.toml:2: la chiave «max-score» non esiste"),
        ("pass = 17,5", "corso.toml:1: non è TOML valido: i decimali vogliono il punto\n"),
        ("pass = 18\npass = 20", "corso.toml:2: «pass» compare più di una volta\n"),
        ("[weights]\n[weights]", "corso.toml:2: «weights» compare più di una volta\n"),
        ("round = whole", "non è TOML valido: ogni riga è «chiave = valore»"),
        ("[weights", "da solo su una riga"),
        ("boards = \"a\\mie\"", "nei percorsi"),
        ("round = “whole”", "virgolette dritte"),
        ("pass = '18'", "senza virgolette"),
        ("pass = 31", "supera il voto massimo"),
        ("timeout = 0", "maggiore di zero"),
        ("[weights]\npawn = -1", "corso.toml:2: «pawn»"),
        ("[weights]\npawn = nan", "«pawn»"),
        ("[weights]\npedone = 1", "si possono usare king, queen"),
        ("[weights]\npass = 18", "prima della riga [weights]"),
        ("boards = 'mie'", "a.txt: "),
        ("boards = 'altre'", "non esiste"),
        ("version = 2", "più recente"),
    ] {
        fs::write(folder.path().join("corso.toml"), course).unwrap();
        let ran = scacco_in(folder.path(), &["grade", "a.c", "--course", "corso.toml"]);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(words),
            "{course}: {ran:?}"
        );
    }
}

fn class_of_three() -> tempfile::TempDir {
    let names = ["Niccolò DAngelo_1", "Mario Rossi_2", "Mario Rossi_3"]
        .map(|name| format!("c/{name}_assignsubmission_file/a.pdf"));
    let folder = folder_of(&names.each_ref().map(|name| (&**name, &b"x"[..])));
    class(folder.path(), "c", &[]);
    assert_eq!(result(folder.path(), "correzioni.csv"), "\u{feff}id;studente;voto;commento\r\n");
    folder
}

#[test]
fn corrections_are_read_as_spreadsheets_save_them() {
    let folder = class_of_three();
    let plain =
        "id;studente;voto;commento\r\n;D'Angelo Niccolò;26,5;\"Però; è così\"\r\n3;;18;\r\n;;;\r\n";
    let saved: [Vec<u8>; 6] = [
        plain.into(),
        plain.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{}", plain.replace(';', "\t").replace("ò\t è", "ò; è")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "\"id\",\"studente\",\"voto\",\"commento\"\n1,\"Niccolò D’Angelo\",\"26,50\",\"Però; è così\"\n3,\"Mario Rossi\",18,\n".into(),
        "sep=;\rVoto;ID;Commento\r26.5; 1 ;\"Però; è così\"\r18;Partecipante3".into(),
        format!("Correzioni di gennaio;;;\r\n\r\n{plain}").into(),
    ];
    for bytes in saved {
        fs::write(folder.path().join("esiti/correzioni.csv"), &bytes).unwrap();
        let ran = class(folder.path(), "c", &[]);
        assert_eq!(
            marks(&ran),
            ["Mario Rossi 2 null", "Mario Rossi 3 18", "Niccolò DAngelo 1 26.5"]
        );
        let feedback = result(folder.path(), "commenti/Niccolò DAngelo_1.txt");
        assert!(
            feedback.contains("26,5 su 30")
                && feedback.contains("Però; è così")
                && !feedback.contains("nessun voto"),
            "{feedback}"
        );
    }
}

#[test]
fn a_correction_that_could_be_misread_is_an_error() {
    let folder = class_of_three();
    let before = result(folder.path(), "voti.csv");
    for (rows, options, words) in [
        ("9;;20;", &[][..], "correzioni.csv:2: «9» non corrisponde"),
        ("1;;20;\r\n\r\n;Mario Rossi;20;", &[], "correzioni.csv:4: «Mario Rossi» può essere più"),
        ("1;Mario Rossi;20;", &[], "l'id 1 è di"),
        (";;20;bravo", &[], "serve l'id o il nome"),
        ("1;;31;", &[], "tra 0 e 30"),
        ("1;;-1;", &[], "tra 0 e 30"),
        ("1;;30L;", &[], "tra 0 e 30"),
        ("1;;26,125;", &[], "due decimali"),
        ("1;;20;\r\n1;;21;", &[], "ha già una correzione"),
        ("1;;20;bene; bravo", &[], "tra virgolette"),
        ("1;;20;\"bene\r\n2;;21;", &[], "non vengono chiuse"),
        ("1;;20;", &["--max-score", "100"], "sono su 30"),
    ] {
        fs::write(
            folder.path().join("esiti/correzioni.csv"),
            format!("id;studente;voto;commento\r\n{rows}\r\n"),
        )
        .unwrap();
        let ran = class(folder.path(), "c", options);
        assert!(ran.status == 2 && ran.err.contains(words), "{rows}: {ran:?}");
    }
    fs::write(folder.path().join("esiti/correzioni.csv"), "id,studente,voto,commento\n1,,26,5\n")
        .unwrap();
    assert!(class(folder.path(), "c", &[]).err.contains("«26,5»"));
    assert_eq!(result(folder.path(), "voti.csv"), before);
}

#[test]
fn no_filled_cell_of_the_corrections_is_passed_over() {
    let folder = class_of_three();
    let run = |text: &str| {
        fs::write(folder.path().join("esiti/correzioni.csv"), text).unwrap();
        class(folder.path(), "c", &[])
    };
    for (heading, words) in [
        ("id;studente;voto;commento,", "«commento,»"),
        ("id;studente;voto;commenti", "«commenti»"),
        ("id;studente;vot;commento", "«vot»"),
        ("matricola;studente;voto;commento", "«matricola»"),
        ("id;studente;voto;voto", "colonna 4"),
        ("id;voto;;commento", "colonna 3"),
        ("2;;18;\nid;studente;voto;commento", "correzioni.csv:1: questa riga sta sopra"),
    ] {
        let ran = run(&format!("{heading}\n1;;20;bravo\n"));
        assert!(ran.status == 2 && ran.err.contains(words), "{heading}: {ran:?}");
    }
    assert_eq!(marks(&run("id;voto;note\n1;20;\n"))[2], "Niccolò DAngelo 1 20");
}
