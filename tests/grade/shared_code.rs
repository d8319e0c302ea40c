//! One slip in code that the pieces share: in the reader, the scan, the bounds test or the walk.
//! Each must be charged once.

use scacco::grade::{Outcome, Run};

use crate::model::{Aim, At, Grid, cell, parse, slides, steps, tell, threatens};
use crate::{examples_are_true, exited, outcome, rules, score};

/// A solution that goes through the squares in order, and walks from each enemy piece.
#[derive(Clone, Copy)]
struct Walker {
    read: fn(Grid) -> Grid,
    /// The squares that the scan visits.
    scans: fn(At) -> bool,
    /// The bounds test, which may also move a square.
    land: fn(At) -> Option<At>,
    first_step: i32,
    last_step: i32,
    /// The verdict so far, and what the next piece says; then whether to go on.
    fold: fn(bool, Aim, bool) -> (bool, bool),
}

const RIGHT: Walker = Walker {
    read: |grid| grid,
    scans: |_| true,
    land: |at| Some(at).filter(|(row, column)| (0..8).contains(row) && (0..8).contains(column)),
    first_step: 1,
    last_step: 7,
    fold: |found, _, checks| (found || checks, true),
};

impl Walker {
    fn solve(&self, text: Option<&str>) -> Run {
        let Some(grid) = parse(text).map(self.read) else { return exited("Errore") };
        exited(tell(['K', 'k'].map(|king| self.in_check(&grid, king))))
    }

    fn in_check(&self, grid: &Grid, king: char) -> bool {
        let squares = || (0..64).map(|index| (index / 8, index % 8));
        let Some(to) = squares().find(|&at| cell(grid, at) == king) else { return false };
        let mut found = false;
        for from in squares().filter(|&at| (self.scans)(at) && cell(grid, at) != '.') {
            let aim = Aim { grid, piece: cell(grid, from), from, to };
            let reaches = |(down, right): At| {
                let way = if slides(aim.piece) { self.first_step..=self.last_step } else { 1..=1 };
                let mut way =
                    way.map_while(|n| (self.land)((from.0 + n * down, from.1 + n * right)));
                way.find(|&at| cell(grid, at) != '.') == Some(to)
            };
            if aim.is_enemy() {
                let goes_on;
                (found, goes_on) =
                    (self.fold)(found, aim, steps(aim.piece).into_iter().any(reaches));
                if !goes_on {
                    break;
                }
            }
        }
        found
    }

    fn outcome(&self) -> Outcome {
        let outcome = outcome(|text| self.solve(text));
        assert!(examples_are_true(&outcome, |text| self.solve(text)), "{outcome:?}");
        outcome
    }
}

const ALL: &str = "king,queen,rook,bishop,knight,pawn";
const SLIDERS: &str = "queen,rook,bishop";

#[test]
fn one_slip_is_one_cause() {
    let blank_last_column =
        |grid: Grid| grid.into_iter().map(|row| [&row[..7], &['.']].concat()).collect();
    let slips = [
        (
            Walker { land: |(r, c)| (r > 0 && c > 0).then(|| (RIGHT.land)((r, c)))?, ..RIGHT },
            ALL,
            73.2,
            "i pezzi non danno scacco a un re che sta sulla colonna a",
        ),
        (
            Walker { land: |(r, c)| (c < 7).then(|| (RIGHT.land)((r, c)))?, ..RIGHT },
            ALL,
            73.2,
            "i pezzi non danno scacco a un re che sta sulla colonna h",
        ),
        (
            Walker { land: |(r, c)| (RIGHT.land)((r, if c < 0 { c + 8 } else { c })), ..RIGHT },
            ALL,
            73.2,
            "scavalcano il bordo laterale (rientrando dalla parte opposta",
        ),
        (
            Walker { land: |(r, c)| (RIGHT.land)((r + c.div_euclid(8), c.rem_euclid(8))), ..RIGHT },
            ALL,
            73.2,
            "rientrando dalla riga vicina",
        ),
        (
            Walker { scans: |(_, column)| column > 0, ..RIGHT },
            ALL,
            73.2,
            "i pezzi non danno scacco dalla colonna a",
        ),
        (
            Walker { scans: |(row, _)| row < 7, ..RIGHT },
            "king,queen,rook,bishop,knight",
            76.0,
            "non danno scacco dalla traversa 1",
        ),
        (Walker { read: blank_last_column, ..RIGHT }, ALL, 73.2, "colonna h"),
        (Walker { last_step: 6, ..RIGHT }, SLIDERS, 80.4, "da più di 6 caselle"),
        (Walker { first_step: 2, ..RIGHT }, SLIDERS, 80.4, "dalla casella accanto"),
        (
            Walker { fold: |_, _, checks| (checks, true), ..RIGHT },
            ALL,
            73.2,
            "più avanti c'è un altro pezzo dello stesso colore",
        ),
        (
            Walker { fold: |_, _, checks| (checks, false), ..RIGHT },
            ALL,
            73.2,
            "più indietro c'è un altro pezzo dello stesso colore",
        ),
        (
            Walker {
                fold: |found, aim, checks| (found || checks, checks || !aim.is_aligned()),
                ..RIGHT
            },
            ALL,
            73.2,
            "più indietro c'è un pezzo che punta al re",
        ),
        (
            Walker { fold: |found, _, checks| (found != checks, true), ..RIGHT },
            "output",
            90.0,
            "combinazioni di pezzi",
        ),
    ];
    assert_eq!(score(&RIGHT.outcome()), 100.0);
    let mut misses = String::new();
    for (number, (walker, touched, mark, words)) in slips.into_iter().enumerate() {
        let outcome = walker.outcome();
        let summaries: Vec<_> = outcome.causes().iter().map(|cause| &cause.summary).collect();
        let found = (rules(&outcome), outcome.marks().map(|marks| marks.score(100.0)));
        if found != (touched.to_owned(), Some(mark))
            || !matches!(summaries[..], [only] if only.contains(words))
        {
            misses += &format!("{number}: {found:?} {summaries:?}\n");
        }
    }
    assert!(misses.is_empty(), "{misses}");
}

#[test]
fn a_board_read_upside_down_turns_only_the_pawns() {
    let outcome = Walker { read: |grid| grid.into_iter().rev().collect(), ..RIGHT }.outcome();
    assert_eq!((&*outcome.faults()[0].cause, score(&outcome)), ("pawns-reversed", 86.0));
}

#[test]
fn a_piece_that_does_not_work_earns_nothing() {
    let marked =
        |rule: &dyn Fn(Aim) -> bool| score(&outcome(|text| crate::model::solve(text, rule)));
    assert_eq!(marked(&|aim| threatens(aim) && !slides(aim.piece)), 58.0);
    assert_eq!(marked(&|aim| threatens(aim) || aim.is_enemy() && aim.role() != 'k'), 30.0);
}

#[test]
fn a_fault_that_only_a_random_board_shows_is_told_and_costs_nothing() {
    use scacco::Position;
    let suite = &crate::SUITES[0];
    let last = suite.boards.last().unwrap().diagram().to_string();
    let mut solution = |text: Option<&str>| {
        Ok(if text == Some(&last) { exited("Boh") } else { RIGHT.solve(text) })
    };
    let outcome = scacco::grade::examine(suite, &mut solution).unwrap();
    assert_eq!((score(&outcome), outcome.remarks()[0].key()), (100.0, "random-board"));
}
