//! The strict format and FEN: what makes no difference, and which error comes first.

use proptest::prelude::*;
use scacco::parse::{Format, Letters, Reader};
use scacco::{Board, Position, text};

use crate::{boards, seeded};

const KINGS: &str =
    "k.......\n........\n........\n........\n........\n........\n........\nK.......\n";

fn fault(format: Format, text: &str) -> String {
    let error = Reader::<Board>::new(format, Letters::English).read(text.as_bytes()).unwrap_err();
    format!("{} {}:{}", error.kind.code(), error.line.unwrap_or(0), error.column.unwrap_or(0))
}

#[test]
fn a_board_gets_its_first_error() {
    let strict = |text: String| fault(Format::Strict, &text);
    assert_eq!(strict("k..\n..x.....\n".into()), "row-length 1:4");
    assert_eq!(strict("k.......\n..........x\n".into()), "bad-character 2:11");
    assert_eq!(strict(format!("\n{KINGS}kk......\n")), "row-count 2:0");
    assert_eq!(strict(format!("{KINGS}.........\n")), "row-length 9:9");
    assert_eq!(strict(KINGS.replacen('\n', "\n\n", 1)), "row-length 2:1");
    assert_eq!(strict(format!("\n\n{}", KINGS.replace('k', "."))), "missing-king 3:0");
    assert_eq!(strict(KINGS.replace("K..", "K.K")), "extra-king 8:3");
    assert_eq!(strict(KINGS.replace("K..", "K.é")), "bad-character 8:3");
    assert_eq!(strict(format!(" {KINGS}")), "bad-character 1:1");
}

#[test]
fn ranks_get_the_errors_that_rows_get() {
    let fen = |text| fault(Format::Fen, text);
    assert_eq!(fen("k8/8/8/8/8/8/8/K7"), "row-length 1:2");
    assert_eq!(fen("k7//8/8/8/8/8/K7"), "row-length 1:4");
    assert_eq!(fen("k7/8/8/8/8/8/K7 w"), "row-count 1:0");
    assert_eq!(fen("k7/8/8/8/8/8/8/K07"), "bad-character 1:17");
    assert_eq!(fen("k7/8/8/8/8/8/8/K......."), "bad-character 1:17");
    assert_eq!(fen("k7/8/8/8/8/8/8/K3k3"), "extra-king 1:18");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_an_editor_does_not_show_makes_no_difference(
        board in boards(),
        ending in "[ \t]{0,3}(\n|\r\n|\r)",
        before in 0..3usize,
        after in 0..3usize,
        encoding in 0..4,
    ) {
        let rows = board.diagram().to_string().trim_end().replace('\n', &ending);
        let saved = format!("\u{feff}{}{rows}{}", ending.repeat(before), ending.repeat(after));
        let bytes: Vec<u8> = match encoding {
            0 => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            2 => saved.into_bytes(),
            _ => saved[3..].into(),
        };
        let mut text = Vec::new();
        text::read_whole(&bytes[..], &mut text).unwrap();
        let found = Reader::<Board>::new(Format::Strict, Letters::English).read(&text).unwrap();
        prop_assert_eq!((found.board, found.line), (board, before as u64 + 1));
    }

    #[test]
    fn fen_and_italian_letters_read_back(board in boards()) {
        let italian: String = board.diagram().to_string().bytes().map(|b| Letters::Italian.spell(b)).collect();
        let fen = (1..=8).rev().fold(italian.replace('\n', "/"), |fen, run| {
            fen.replace(&".".repeat(run), &run.to_string())
        });
        for (format, text) in [(Format::Strict, &italian), (Format::Loose, &italian), (Format::Fen, &fen)] {
            let found = Reader::<Board>::new(format, Letters::Italian).read(text.as_bytes());
            prop_assert_eq!(found.unwrap().board, board);
        }
    }

    #[test]
    fn junk_gets_an_error_that_is_safe_to_print(junk in "(?s)(.|[-.|,;\t\n 1-9/kKa-h♔]){0,120}") {
        for format in [Format::Strict, Format::Loose, Format::Fen] {
            let error = Reader::<Board>::new(format, Letters::English).read(junk.as_bytes()).unwrap_err();
            let row = error.excerpt.as_ref().map(|row| format!("{}{}{}", row.before, row.spot, row.after));
            let shown = error.to_string() + &row.unwrap_or_default();
            prop_assert!(!shown.contains(char::is_control), "{shown:?}");
        }
    }
}
