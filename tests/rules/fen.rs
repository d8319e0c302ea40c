//! A placement is found wherever it stands on its line, and a damaged one is never passed over.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use scacco::parse::{ErrorKind, Format, Letters, Reader};
use scacco::{Board, batch};

use crate::{boards, seeded};

/// `@` stands for the placement.
fn wrappings() -> impl Strategy<Value = &'static str> {
    select(vec![
        "@",
        "@ w - - 0 1",
        "00sHx,@ b KQ - 0 17,e2e4 e7e5,1760,https://example.org/ab/black#34",
        "7;@;facile",
        "12\t@ w - -\t+0.3",
        "{\"id\":4,\"fen\":\"@ w - - 0 1\",\"depth\":[20,21]}",
        "\"@ w - - 0 1\"",
        "https://example.org/analysis/standard/@_w_KQkq_-_0_1",
        "position fen @ w - - 0 1",
    ])
}

fn entries(text: &str) -> Vec<Option<Board>> {
    let mut entries = Vec::new();
    batch::for_each(&Reader::new(Format::Fen, Letters::English), text.as_bytes(), |entry| {
        entries.push(entry.ok().map(|found| found.board));
        Ok(())
    })
    .unwrap();
    entries
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_placement_reads_back_from_any_wrapping(board in boards(), wrapping in wrappings()) {
        let line = wrapping.replace('@', &board.fen()) + "\n";
        prop_assert_eq!(Board::from_fen(&line), Ok(board), "{}", line);
        prop_assert_eq!(entries(&line.repeat(4)), [Some(board); 4], "{}", line);
    }

    #[test]
    fn a_damaged_placement_is_an_error_in_any_wrapping(
        board in boards(), wrapping in wrappings(), at: Index, is_first: bool,
        damage in select(vec!["", "x", "9", "pp", "//"]),
    ) {
        let mut damaged = board.fen();
        let at = at.index(damaged.len());
        let was = damaged.remove(at);
        prop_assume!(!(was == '2' && damage == "pp"));
        damaged.insert_str(at, damage);
        let [good, bad] = [board.fen(), damaged].map(|placement| wrapping.replace('@', &placement) + "\n");
        let (text, expected) = if is_first {
            (format!("{bad}{good}{good}"), [None, Some(board), Some(board)])
        } else {
            (format!("{good}{bad}{good}"), [Some(board), None, Some(board)])
        };
        prop_assert_eq!(entries(&text), expected, "{}", bad);
    }
}

#[test]
fn only_a_header_or_a_comment_is_passed_over() {
    let good = "4k3/8/8/8/8/8/8/4K3";
    for (first, code) in [
        ("fen,2024", None),
        ("# old,@", None),
        ("#@,7", None),
        ("#2,@", Some("ambiguous")),
        (r#"{"id":1,"fen":""}"#, Some("bad-character")),
        (r#"{"id":1,"fen":"R5k1/5p"}"#, Some("bad-character")),
    ] {
        let text = format!("{}\n{good}\n", first.replace('@', good));
        assert_eq!(entries(&text).len(), 1 + usize::from(code.is_some()), "{first}");
        assert_eq!(Board::from_fen(&text).err().map(|error| error.kind.code()), code, "{first}");
    }
    for row in ["17,", "2,NULL", "ab,4r2k/8/8", "["] {
        assert_eq!(
            Board::from_fen(&format!("\n{row}")).unwrap_err().kind,
            ErrorKind::NoPlacement,
            "{row}"
        );
    }
    assert_eq!(Board::from_fen(&format!(r#"{{"t":"x\n{good}"}}"#)), Board::from_fen(good));
}
