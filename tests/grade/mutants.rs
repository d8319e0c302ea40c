//! Partial faults: each must be caught, shown on a small board, and blamed on its rule alone.

use scacco::grade::{Fault, Input, Suite};

use crate::model::{Aim, At, cell, slides, solve, steps, threatens};
use crate::{outcome, rules};

type Rule = Box<dyn Fn(Aim) -> bool>;
/// Whether a blocker, so far from the attacker, goes unseen.
type Blindness = Box<dyn Fn(Aim, i32, char) -> bool>;

/// Faults of the piece with this letter, each with words that its diagnosis must have.
fn faults(piece: char) -> Vec<(String, &'static str, Rule)> {
    let mut all: Vec<(String, &'static str, Rule)> = Vec::new();
    let mut lose = |name: String, words, lost: Rule| {
        all.push((name, words, Box::new(move |a| threatens(a) && !lost(a))))
    };
    lose("nothing".into(), "non", Box::new(|_| true));
    for step in steps(piece) {
        lose(
            format!("direction {step:?}"),
            "non minacciano",
            Box::new(move |a| a.direction() == step),
        );
    }
    for (axis, edge) in [(0, 0), (0, 7), (1, 0), (1, 7)] {
        let is_on = move |at: At| [at.0, at.1][axis] == edge;
        let behind_pawn =
            |rank| axis == 0 && [('P', rank), ('p', 7 - rank)].contains(&(piece, edge));
        if !behind_pawn(7) {
            lose(
                format!("onto edge {axis} {edge}"),
                "le caselle della",
                Box::new(move |a| is_on(a.to)),
            );
        }
        if !behind_pawn(0) {
            lose(
                format!("from edge {axis} {edge}"),
                "non minacciano dalla",
                Box::new(move |a| is_on(a.from)),
            );
        }
    }
    if slides(piece) {
        lose("one short".into(), "non arrivano a 7", Box::new(|a| a.distance() == 7));
        lose("not next door".into(), "casella accanto", Box::new(|a| a.distance() == 1));
    }
    if !"kK".contains(piece) {
        let twins = |a: Aim| {
            (0..64)
                .map(|i| (i / 8, i % 8))
                .filter(|&at| cell(a.grid, at) == a.piece)
                .collect::<Vec<_>>()
        };
        lose("first only".into(), "altri pezzi", Box::new(move |a| twins(a)[0] != a.from));
        lose(
            "last only".into(),
            "altri pezzi",
            Box::new(move |a| twins(a).last() != Some(&a.from)),
        );
    }

    let mut gain = |name: String, words, gained: Rule| {
        all.push((name, words, Box::new(move |a| threatens(a) || a.is_enemy() && gained(a))));
    };
    type Landing = fn(At) -> At;
    let landings: [Landing; 4] = [
        |(row, column)| (row, if column < 0 { column + 8 } else { column }),
        |(row, column)| (row, if column > 7 { column - 8 } else { column }),
        |(row, column)| (row.rem_euclid(8), column),
        |(row, column)| (row + column.div_euclid(8), column.rem_euclid(8)),
    ];
    for (number, land) in landings.into_iter().enumerate() {
        let wraps = move |a: Aim| {
            steps(a.piece).into_iter().any(|(down, right)| {
                let way = (1..if slides(a.piece) { 8 } else { 2 })
                    .map(|n| land((a.from.0 + n * down, a.from.1 + n * right)));
                let mut way = way
                    .take_while(|&(row, column)| (0..8).contains(&row) && (0..8).contains(&column));
                way.find(|&at| cell(a.grid, at) != '.') == Some(a.to)
            })
        };
        gain(format!("wrap {number}"), "escono da un bordo", Box::new(wraps));
    }
    if slides(piece) {
        let mut through = |name: &str, words, ignores: Blindness| {
            let passes = move |a: Aim| {
                a.is_aligned() && a.blockers().all(|(n, blocker)| ignores(a, n, blocker))
            };
            gain(format!("through {name}"), words, Box::new(passes));
        };
        let is_own = |a: Aim, blocker: char| a.piece.is_uppercase() == blocker.is_uppercase();
        through("all", "gli altri pezzi", Box::new(|_, _, _| true));
        through("friends", "proprio colore", Box::new(move |a, _, blocker| is_own(a, blocker)));
        through("enemies", "avversari", Box::new(move |a, _, blocker| !is_own(a, blocker)));
        through("the first square", "", Box::new(|_, n, _| n == 1));
        through("the last square", "", Box::new(|a, n, _| n == a.distance() - 1));
        for kind in "kqrbnp".chars() {
            through(
                &kind.to_string(),
                "attraverso",
                Box::new(move |_, _, blocker| blocker.to_ascii_lowercase() == kind),
            );
        }
        for step in steps(piece) {
            through(
                &format!("{step:?}"),
                "attraverso",
                Box::new(move |a, _, _| a.direction() == step),
            );
        }
    }
    match piece.to_ascii_lowercase() {
        'k' => gain("two away".into(), "", Box::new(|a| a.distance() == 2)),
        'n' => {
            gain("three steps".into(), "", Box::new(|a| a.delta().0.abs() + a.delta().1.abs() == 3))
        }
        'r' => gain(
            "diagonal".into(),
            "in diagonale",
            Box::new(|a| threatens(Aim { piece: 'b', ..a }) || threatens(Aim { piece: 'B', ..a })),
        ),
        'p' => {
            let opens = |a: Aim| {
                a.from.0 == if a.piece == 'P' { 6 } else { 1 }
                    && a.delta() == (2 * steps(a.piece)[0].0, 0)
            };
            gain("opening step".into(), "colonna", Box::new(opens));
            gain(
                "backwards too".into(),
                "all'indietro",
                Box::new(|a| a.delta().0.abs() == 1 && a.delta().1.abs() == 1),
            );
            gain(
                "straight on".into(),
                "colonna",
                Box::new(|a| a.delta() == (steps(a.piece)[0].0, 0)),
            );
        }
        _ => {}
    }
    if !"kK".contains(piece) {
        all.push((
            "own king".into(),
            "proprio re",
            Box::new(|a| a.is_aligned() && a.blockers().next().is_none()),
        ));
    }
    all
}

const KEYS: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

#[test]
fn every_partial_fault_is_caught_and_named() {
    let (mut tried, mut misses) = (0, String::new());
    for seed in 1..=4 {
        let suite = Suite::new(seed);
        for (piece, key) in "KQRBNPkqrbnp".chars().zip(KEYS.iter().cycle()) {
            for (name, words, faulty) in faults(piece) {
                let rule = |aim: Aim| if aim.piece == piece { faulty(aim) } else { threatens(aim) };
                let outcome = outcome(&suite, |text| solve(text, &rule));
                let is_named = |fault: &Fault| {
                    let is_small =
                        matches!(fault.input, Input::Board(board) if board.occupied().len() <= 4);
                    is_small && fault.rule.key() == *key && fault.message.contains(words)
                };
                if !matches!(outcome.faults(), [fault] if is_named(fault))
                    || outcome.marks().unwrap().score(30.0) == 30.0
                {
                    let messages: Vec<_> =
                        outcome.faults().iter().map(|fault| &fault.message).collect();
                    misses += &format!("seed {seed}, {piece}, {name}: {messages:?}\n");
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 4 * 300 && misses.is_empty(), "of {tried}:\n{misses}");
}

#[test]
fn faults_together_are_all_named() {
    for seed in 0..60 {
        let pieces = ["KrN", "Qbp", "RBP", "qnk"][seed % 4];
        let faulty: Vec<_> = pieces
            .chars()
            .map(|piece| {
                let mut faults = faults(piece);
                (piece, faults.swap_remove((seed * 7 + piece as usize) % faults.len()))
            })
            .collect();
        let rule = |aim: Aim| match faulty.iter().find(|(piece, _)| *piece == aim.piece) {
            Some((_, (_, _, faulty))) => faulty(aim),
            None => threatens(aim),
        };
        let expected =
            "kqrbnp".chars().zip(KEYS).filter(|&(role, _)| pieces.to_lowercase().contains(role));
        let expected: Vec<_> = expected.map(|(_, key)| key).collect();
        let names: Vec<_> = faulty.iter().map(|(piece, (name, ..))| (piece, name)).collect();
        let outcome = outcome(&Suite::new(seed as u64), |text| solve(text, &rule));
        assert_eq!(rules(&outcome), expected.join(","), "seed {seed}, {names:?}");
    }
}

#[test]
fn a_lost_edge_is_the_one_that_is_named() {
    for seed in 1..=4 {
        let outcome =
            outcome(&Suite::new(seed), |text| solve(text, &|aim| threatens(aim) && aim.to.0 > 0));
        assert_eq!(outcome.faults().len(), 6);
        assert!(
            outcome.faults().iter().all(|fault| fault.message.contains("traversa 8")),
            "{outcome:?}"
        );
    }
}

#[test]
fn reversed_pawns_are_told_in_so_many_words() {
    let rule = |aim: Aim| match aim.piece {
        'p' => aim.is_enemy() && matches!(aim.delta(), (-1, -1 | 1)),
        _ => threatens(aim),
    };
    let outcome = outcome(&Suite::new(1), |text| solve(text, &rule));
    assert!(
        outcome.faults()[0].message.starts_with("i pedoni neri minacciano verso l'alto"),
        "{outcome:?}"
    );
}
