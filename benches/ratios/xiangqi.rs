//! A million xiangqi positions against chessai.

use std::collections::BTreeSet;
use std::fs;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use scacco::parse::{Format, Letters, Reader};
use scacco::xiangqi::{PlayableBoard, RED, SHAPE};

use crate::boards::placement;
use crate::peers::{self, SCACCO};
use crate::timing::{Target, command, on_one_core, output, race, report};

pub fn run() {
    let chessai = peers::rust("chessai_peer");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("boards"), fens(50_000).repeat(20)).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let ours =
        |options: &str| command(SCACCO, &format!("xiangqi check --format fen {options} boards"));
    let peer = |mode: &str| command(&chessai, &format!("{mode} boards"));
    assert!(output(&mut ours("")) == output(&mut peer("text")), "the verdicts differ");

    let [one, both, theirs] =
        race(9, [on_one_core(&ours("--summary")), ours("--summary"), peer("summary")]);
    report("--format fen --summary", both, theirs, Target::SpeedAtLeast(3.0));
    report("  one thread", one, theirs, Target::Speed);
    let [text, json, theirs] = race(9, [ours(""), ours("--json"), peer("text")]);
    report("--format fen, text lines", text, theirs, Target::Speed);
    report("  --json, against the peer's text", json, theirs, Target::Speed);
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
}

/// That many different positions from random games, in random order.
fn fens(count: usize) -> String {
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(2027);
    let start = b"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    let start: PlayableBoard =
        Reader::new(Format::Fen, Letters::English).read(start).unwrap().board;
    let mut fens = BTreeSet::new();
    while fens.len() < count {
        let mut position = start;
        for color in [RED, !RED].into_iter().cycle().take(160) {
            let is_own = |&from: &_| {
                position.board().piece_at(from).is_some_and(|piece| piece.color == color)
            };
            let own = SHAPE.squares().filter(is_own);
            let moves: Vec<_> = own
                .flat_map(|from| position.legal_moves(from).into_iter().map(move |to| (from, to)))
                .collect();
            let Some(&(from, to)) = moves.choose(random) else { break };
            position = position.play(from, to).unwrap();
            let spell = |cell| {
                b"GEHSgehs".iter().position(|&c| c == cell).map_or(cell, |at| b"KBNPkbnp"[at])
            };
            let cells: Vec<_> = position
                .board()
                .diagram()
                .to_string()
                .replace('\n', "")
                .bytes()
                .map(spell)
                .collect();
            fens.insert(format!(
                "{} {} - - 0 1\n",
                placement(&cells, 9),
                if color == RED { 'b' } else { 'w' }
            ));
        }
    }
    let mut fens: Vec<_> = fens.into_iter().collect();
    fens.shuffle(random);
    fens[..count].concat()
}
