//! Partial faults: each must be caught, shown on a small board, and blamed on its rule alone.

use scacco::grade::Input;

use crate::model::{Aim, At, cell, slides, solve, steps, threatens};
use crate::{examples_are_true, outcome, rules, score};

type Rule = Box<dyn Fn(Aim) -> bool>;
/// Whether a blocker, so far from the attacker, goes unseen.
type Blindness = Box<dyn Fn(Aim, i32, char) -> bool>;

/// Faults of the piece with this letter, each with words that its diagnosis must have.
fn faults(piece: char) -> Vec<(String, String, Rule)> {
    let mut all: Vec<(String, String, Rule)> = Vec::new();
    let mut lose = |name: String, words: &str, lost: Rule| {
        all.push((name, words.into(), Box::new(move |a| threatens(a) && !lost(a))))
    };
    lose("nothing".into(), "non dà mai scacco", Box::new(|_| true));
    for step in steps(piece) {
        lose(
            format!("direction {step:?}"),
            &direction(piece, step),
            Box::new(move |a| a.direction() == step),
        );
    }
    for (axis, edge, line) in
        [(0, 0, "traversa 8"), (0, 7, "traversa 1"), (1, 0, "colonna a"), (1, 7, "colonna h")]
    {
        let is_on = move |at: At| [at.0, at.1][axis] == edge;
        let behind_pawn =
            |rank| axis == 0 && [('P', rank), ('p', 7 - rank)].contains(&(piece, edge));
        if !behind_pawn(7) {
            lose(
                format!("onto edge {axis} {edge}"),
                &format!("a un re che sta sulla {line}"),
                Box::new(move |a| is_on(a.to)),
            );
        }
        if !behind_pawn(0) && !behind_pawn(7) {
            lose(
                format!("from edge {axis} {edge}"),
                &format!("non dà scacco dalla {line}"),
                Box::new(move |a| is_on(a.from)),
            );
        }
    }
    if slides(piece) {
        lose("one short".into(), "da più di 6 caselle", Box::new(|a| a.distance() == 7));
        lose("not next door".into(), "casella accanto", Box::new(|a| a.distance() == 1));
    }
    if !"kKqQ".contains(piece) {
        let twins = |a: Aim| {
            (0..64)
                .map(|i| (i / 8, i % 8))
                .filter(|&at| cell(a.grid, at) == a.piece)
                .collect::<Vec<_>>()
        };
        lose(
            "first only".into(),
            "più indietro c'è un altro pezzo uguale",
            Box::new(move |a| twins(a)[0] != a.from),
        );
        lose(
            "last only".into(),
            "più avanti c'è un altro pezzo uguale",
            Box::new(move |a| twins(a).last() != Some(&a.from)),
        );
    }

    let mut gain = |name: String, words: &str, gained: Rule| {
        all.push((
            name,
            words.into(),
            Box::new(move |a| threatens(a) || a.is_enemy() && gained(a)),
        ));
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
        // A pawn is never on the rank from which it could leave the board.
        if number != 2 || !"pP".contains(piece) {
            let words = [
                "bordo laterale (rientrando dalla parte",
                "bordo laterale (rientrando dalla parte",
                "bordo in alto",
                "riga vicina",
            ];
            gain(format!("wrap {number}"), words[number], Box::new(wraps));
        }
    }
    if slides(piece) {
        let mut through = |name: &str, words: &str, ignores: Blindness| {
            let passes = move |a: Aim| {
                a.is_aligned() && a.blockers().all(|(n, blocker)| ignores(a, n, blocker))
            };
            gain(format!("through {name}"), words, Box::new(passes));
        };
        let is_own = |a: Aim, blocker: char| a.piece.is_uppercase() == blocker.is_uppercase();
        through("all", "gli altri pezzi", Box::new(|_, _, _| true));
        through("friends", "proprio colore", Box::new(move |a, _, blocker| is_own(a, blocker)));
        through("enemies", "avversari", Box::new(move |a, _, blocker| !is_own(a, blocker)));
        through("the first square", "prima casella del percorso", Box::new(|_, n, _| n == 1));
        through("the last square", "accanto al re", Box::new(|a, n, _| n == a.distance() - 1));
        for (kind, noun) in "kqrbnp".chars().zip(NOUNS) {
            through(
                &kind.to_string(),
                &format!("attraverso {noun}"),
                Box::new(move |_, _, blocker| blocker.to_ascii_lowercase() == kind),
            );
        }
        for step in steps(piece) {
            through(
                &format!("{step:?}"),
                &format!("attraverso gli altri pezzi {}", direction(piece, step)),
                Box::new(move |a, _, _| a.direction() == step),
            );
        }
    }
    match piece.to_ascii_lowercase() {
        'k' => gain("two away".into(), "caselle che non dovrebbe", Box::new(|a| a.distance() == 2)),
        'n' => gain(
            "three steps".into(),
            "caselle che non dovrebbe",
            Box::new(|a| a.delta().0.abs() + a.delta().1.abs() == 3),
        ),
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
            gain("opening step".into(), "dà scacco quando non dovrebbe", Box::new(opens));
            gain(
                "backwards too".into(),
                "anche all'indietro",
                Box::new(|a| a.delta().0.abs() == 1 && a.delta().1.abs() == 1),
            );
            gain(
                "straight on".into(),
                "la casella davanti a sé",
                Box::new(|a| a.delta() == (steps(a.piece)[0].0, 0)),
            );
        }
        _ => {}
    }
    if !"kK".contains(piece) {
        all.push((
            "own king".into(),
            "proprio re".into(),
            Box::new(|a| a.is_aligned() && a.blockers().next().is_none()),
        ));
    }
    all
}

const KEYS: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

const NOUNS: [&str; 6] = ["il re", "la regina", "la torre", "l'alfiere", "il cavallo", "il pedone"];

/// How a step of so many rows down and columns right is to be told.
fn direction(piece: char, (down, right): At) -> String {
    let (side, height) =
        (if right > 0 { "destra" } else { "sinistra" }, if down < 0 { "alto" } else { "basso" });
    let vertical = if down < 0 { "l'alto" } else { "il basso" };
    match (piece, down.abs(), right.abs()) {
        ('n' | 'N', 2, _) => format!("due righe più in {height} e una colonna più a {side}"),
        ('n' | 'N', ..) => format!("una riga più in {height} e due colonne più a {side}"),
        (_, 0, _) => format!("verso {side}"),
        (_, _, 0) => format!("verso {vertical}"),
        _ => format!("in diagonale verso {vertical} a {side}"),
    }
}

#[test]
fn every_partial_fault_is_caught_and_truly_named() {
    let (mut tried, mut misses) = (0, String::new());
    for (number, piece) in "KQRBNPkqrbnp".chars().enumerate() {
        let (key, noun) = (KEYS[number % 6], NOUNS[number % 6]);
        let subject = format!("{noun} {}", if number < 6 { "bianc" } else { "ner" });
        for (name, words, faulty) in faults(piece) {
            let rule = |aim: Aim| if aim.piece == piece { faulty(aim) } else { threatens(aim) };
            let outcome = outcome(|text| solve(text, &rule));
            let is_named = |summary: &str| {
                summary.starts_with(&subject) && summary.contains(&words) && !summary.contains(';')
            };
            let is_small =
                |input: &Input| matches!(input, Input::Board(board) if board.occupied().len() <= 4);
            if !matches!(outcome.causes(), [cause] if is_named(&cause.summary) && is_small(&cause.faults[0].input))
                || !examples_are_true(&outcome, |text| solve(text, &rule))
                || (&*rules(&outcome), score(&outcome))
                    != (key, if key == "king" { 92.0 } else { 86.0 })
            {
                let summaries: Vec<_> =
                    outcome.causes().iter().map(|cause| &cause.summary).collect();
                misses += &format!("{piece}, {name}: {summaries:?}\n");
            }
            tried += 1;
        }
    }
    assert!(tried > 300 && misses.is_empty(), "of {tried}:\n{misses}");
}

#[test]
fn faults_together_are_all_named_and_mending_one_never_lowers_the_mark() {
    for mix in 0..40 {
        let pieces = ["KrN", "Qbp", "RBP", "qnk"][mix % 4];
        let pick = |piece| {
            let mut faults = faults(piece);
            (piece, faults.swap_remove((mix * 7 + piece as usize) % faults.len()))
        };
        let faulty: Vec<_> = pieces.chars().map(pick).collect();
        let with = |faulty: &[(char, (String, String, Rule))]| {
            let rule = |aim: Aim| match faulty.iter().find(|(piece, _)| *piece == aim.piece) {
                Some((_, (_, _, faulty))) => faulty(aim),
                None => threatens(aim),
            };
            outcome(|text| solve(text, &rule))
        };
        let expected =
            "kqrbnp".chars().zip(KEYS).filter(|&(role, _)| pieces.to_lowercase().contains(role));
        let expected: Vec<_> = expected.map(|(_, key)| key).collect();
        let names: Vec<_> = faulty.iter().map(|(piece, (name, ..))| (piece, name)).collect();
        let all = with(&faulty);
        assert_eq!(rules(&all), expected.join(","), "{names:?}");
        assert!(
            score(&with(&faulty[1..])) >= score(&all) && score(&with(&faulty[..2])) >= score(&all),
            "{names:?}"
        );
    }
}
