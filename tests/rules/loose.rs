//! The loose format reads back whatever is drawn, and refuses sooner than misread.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use scacco::parse::{Ambiguity, ErrorKind, Format, Letters, Reader};
use scacco::{Board, Error, Position};

use crate::{board, boards, seeded};

fn read(text: &str) -> Result<Board, Error> {
    Ok(Reader::new(Format::Loose, Letters::English).read(text.as_bytes())?.board)
}

#[derive(Clone, Debug)]
struct Drawing {
    /// The frame's left side, what stands between squares, and the frame's right side.
    rails: [&'static str; 3],
    vacant: &'static str,
    figurines: bool,
    /// Whether ranks are labelled on the left and on the right, and files above and below.
    labels: [bool; 4],
    from_black: bool,
    between_rows: &'static str,
    title: &'static str,
}

fn drawings() -> impl Strategy<Value = Drawing> {
    let rails = [
        ["", "", ""],
        ["  ", " ", ""],
        ["", "\t", ""],
        ["", ",", ""],
        ["", "; ", ""],
        ["\"", "\",\"", "\""],
        ["['", "', '", "']"],
        ["|", "|", "|"],
        ["| ", " | ", " |"],
        ["║ ", " │ ", " ║"],
    ];
    (
        select(rails.to_vec()),
        select(vec![".", "-", "_", "·", "⭘", ""]),
        any::<(bool, [bool; 4], bool)>(),
        select(vec!["", "\n", "+---+---+---+---+---+\n", "═════════════════\n"]),
        select(vec![
            "",
            "Esercizio 3, del 12/03/2027\n\n",
            "```\n",
            "Bad face\n",
            "# Partita a scacchi\n====\n",
        ]),
    )
        .prop_map(|(rails, vacant, (figurines, mut labels, from_black), between_rows, title)| {
            labels[0] |= from_black;
            labels[3] |= from_black;
            Drawing { rails, vacant, figurines, labels, from_black, between_rows, title }
        })
        .prop_filter("empty cells need separators", |d| {
            !d.vacant.is_empty() || !" ".contains(d.rails[1])
        })
}

impl Drawing {
    fn draw(&self, board: &Board) -> String {
        let [left, between, right] = self.rails;
        let turn = |text: String| if self.from_black { text.chars().rev().collect() } else { text };
        let cell = |letter: char| match "KQRBNPkqrbnp".find(letter) {
            Some(place) if self.figurines => "♔♕♖♗♘♙♚♛♜♝♞♟".chars().nth(place).unwrap().to_string(),
            Some(_) => letter.to_string(),
            None => self.vacant.to_owned(),
        };
        let gap = if left.trim().is_empty() {
            between
        } else {
            between.trim_matches(['"', '\'', '|', '│', ' '])
        };
        let files: Vec<_> = turn("abcdefgh".into()).chars().map(String::from).collect();
        let files = format!("  {}\n", files.join(between));
        let shown = |wanted: bool, text: String| if wanted { text } else { String::new() };

        let mut text = self.title.to_owned() + &shown(self.labels[2], files.clone());
        let rows = turn(board.diagram().to_string().trim_end().to_owned());
        for (row, rank) in rows.lines().zip(turn("87654321".into()).chars()) {
            let cells: Vec<_> = row.chars().map(cell).collect();
            let before = shown(self.labels[0], format!("{rank}{gap}"));
            let after = shown(self.labels[1], format!("{gap}{rank}"));
            text += &format!(
                "{before}{left}{}{right}{after}\n{}",
                cells.join(between),
                self.between_rows
            );
        }
        text + &shown(self.labels[3], files) + self.title
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_drawing_reads_back(board in boards(), drawing in drawings()) {
        let text = drawing.draw(&board);
        // A row of dashes under words, or second in a table, may be a rule.
        let may_hide_a_rank = drawing.vacant == "-" && !drawing.labels[0] && !drawing.labels[1];
        let is_doubted = read(&text).is_err_and(|error| error.kind == ErrorKind::Ambiguous(Ambiguity::Dashes));
        prop_assert!(read(&text) == Ok(board) || may_hide_a_rank && is_doubted, "{:?}\n{}", read(&text), text);
    }

    #[test]
    fn a_lost_or_repeated_line_is_never_misread(
        board in boards(), drawing in drawings(), line: Index, repeat: bool,
    ) {
        let text = drawing.draw(&board);
        let mut lines: Vec<_> = text.lines().collect();
        let line = line.index(lines.len());
        if repeat { lines.insert(line, lines[line]) } else { lines.remove(line); }
        let text = lines.join("\n");
        prop_assert!(read(&text).ok().is_none_or(|read| read == board), "\n{}", text);
    }

    #[test]
    fn a_stray_character_is_never_misread(
        board in boards(), drawing in drawings(), at: Index, stray in "[x0-9 ,|#+*\n]",
    ) {
        let mut text = drawing.draw(&board);
        text.insert_str(text.floor_char_boundary(at.index(text.len())), &stray);
        prop_assert!(read(&text).ok().is_none_or(|read| read == board), "\n{}", text);
    }
}

#[test]
fn labels_that_fit_neither_view_are_refused() {
    let rows = board("Ka1 kh8 Pg7").diagram().to_string();
    for files in [
        "h g f e d c b a",
        "x HGFEDCBA (nero)",
        "h g f e d b a",
        "1 2 3 4 5 6 7 8",
        "h8 g8 f8 e8 d8 c8 b8 a8",
        "hgfedba",
        "Ⓗ Ⓖ Ⓕ Ⓔ Ⓓ Ⓒ Ⓑ Ⓐ",
        "ｈｇｆｅｄｃｂａ",
    ] {
        assert_eq!(
            read(&format!("{rows}{files}\n")).unwrap_err().kind.code(),
            "bad-labels",
            "{files}"
        );
    }
    for ranks in ["12345678", "01234567", "76543210", "8765432 "] {
        let text: String =
            ranks.chars().zip(rows.lines()).map(|(rank, row)| format!("{rank} {row}\n")).collect();
        assert_eq!(read(&text).unwrap_err().kind.code(), "bad-labels", "{ranks}");
    }
}

#[test]
fn full_and_empty_rows_alone_still_show_the_sign() {
    let start = "rnbqkbnr\npppppppp\n........\n........\n........\n........\nPPPPPPPP\nRNBQKBNR\n";
    let expected = start.parse::<Board>();
    assert_eq!(read(&format!("--------\n{start}--------\n")), expected);
    assert_eq!(read(&format!("________\n{}", start.replace('.', "-"))), expected);
    let two_ways = start.replace("........\n", "--------\n________\n");
    assert_eq!(read(&two_ways).unwrap_err().kind.code(), "row-count");
}

#[test]
fn a_row_in_another_style_is_not_passed_over() {
    let rows = board("Ka1 kh8").diagram().to_string();
    for ninth in ["-q------", ".q--....", ",q,,,,,,", ".q.....", ".q.......", "#.q......"] {
        assert!(read(&format!("{ninth}\n{rows}")).is_err(), "{ninth}");
        assert!(read(&format!("{rows}{ninth}\n")).is_err(), "{ninth}");
    }
}

#[test]
fn a_table_with_a_column_too_many_is_told_so() {
    let table = format!("k,,,,,,,,\n{}K,,,,,,,,\n", ",,,,,,,,\n".repeat(6));
    assert_eq!(read(&table).unwrap_err().to_string(), "1:10: la riga ha 9 caselle invece di 8");
}

#[test]
fn a_board_in_an_unknown_style_is_an_error_with_a_place() {
    let rows = board("Ka1 kh8").diagram().to_string();
    for text in [rows.replace("...", "…"), rows.replace('.', "0"), rows.replace('.', "[ ]")] {
        assert_eq!(read(&text).unwrap_err().line, Some(1), "{text}");
    }
}

#[test]
fn an_empty_markdown_header_is_no_row() {
    let table = |empty_rows| {
        format!(
            "{0}|-|-|-|-|-|-|-|-|\n|k| | | | | | | |\n{1}|K| | | | | | | |\n",
            EMPTY,
            EMPTY.repeat(empty_rows)
        )
    };
    const EMPTY: &str = "| | | | | | | | |\n";
    assert_eq!(read(&table(6)), Ok(board("Ka1 ka8")));
    assert_eq!(read(&table(5)).unwrap_err().kind.code(), "row-count");
}

#[test]
fn tabs_after_empty_cells_are_dropped_unless_they_could_be_an_indent() {
    let padded =
        |pieces| {
            let rows = board(pieces).diagram().to_string();
            rows.chars()
                .map(|cell| {
                    if cell == '\n' {
                        "\n".to_owned()
                    } else {
                        format!("{cell}\t").replace('.', "")
                    }
                })
                .collect::<String>()
        };
    assert_eq!(read(&padded("Ka1 kc8")), Ok(board("Ka1 kc8")));
    assert_eq!(read(&padded("Kb1 kc8")).unwrap_err().kind.code(), "row-length");
}

#[test]
fn neither_a_frame_nor_a_labels_dot_becomes_a_file() {
    let framed = format!("| |k| | | | |\n{}| |K| | | | |\n", "| | | | | | |\n".repeat(6));
    assert_eq!(read(&framed).unwrap_err().kind.code(), "row-length");

    let rows = board("Kc1 kc8").diagram().to_string();
    let labelled = |squares: usize| -> String {
        (1..=8)
            .rev()
            .zip(rows.lines())
            .map(|(rank, row)| format!("{rank}. {}\n", &row[..squares]))
            .collect()
    };
    assert_eq!(read(&labelled(8)), Ok(board("Kc1 kc8")));
    assert_eq!(read(&labelled(7)).unwrap_err().kind.code(), "row-length");
}

#[test]
fn ranks_in_comments_are_not_ignored_if_they_may_be_from_blacks_side() {
    let upright = board("Kg1 kg8 pf2");
    let code = |numbers: &str| -> String {
        let rows = upright.to_string();
        rows.lines()
            .zip(numbers.chars())
            .map(|(row, number)| format!("\"{row}\", // {number}\n"))
            .collect()
    };
    assert_eq!([read(&code("87654321")), read(&code("01234567"))], [Ok(upright), Ok(upright)]);
    assert_eq!(read(&code("12345678")).unwrap_err().kind.code(), "bad-labels");
}

#[test]
fn the_colours_of_grep_and_tput_are_ignored() {
    let plain = board("Ka1 kh8");
    let text = plain
        .to_string()
        .replace('K', "\x1b[01;31m\x1b[KK\x1b[m\x1b[K")
        .replace('k', "\x1b[1mk\x1b(B\x1b[m");
    assert_eq!(read(&text), Ok(plain));
}
