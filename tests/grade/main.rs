//! The examiner, on solutions with faults put in on purpose.

mod model;
mod mutants;
mod output;
mod shared_code;
mod suite;

use std::sync::LazyLock;

use scacco::grade::{Ending, Input, Outcome, Run, Suite, examine};
use scacco::{Color, Position};

static SUITES: LazyLock<[Suite; 3]> = LazyLock::new(|| [1, 2, 77].map(Suite::new));

fn exited(output: impl Into<String>) -> Run {
    Run { output: output.into(), ending: Ending::Exited(0) }
}

/// The outcome, which must be the same on every seed and must leave nothing to the random boards.
fn outcome(solution: impl Fn(Option<&str>) -> Run) -> Outcome {
    let [first, others @ ..] =
        SUITES.each_ref().map(|suite| examine(suite, &mut |text| Ok(solution(text))).unwrap());
    assert!(others.iter().all(|other| *other == first), "{first:?}\n{others:?}");
    assert!(first.remarks().iter().all(|remark| remark.key() != "random-board"), "{first:?}");
    first
}

fn rules(outcome: &Outcome) -> String {
    outcome.faults().iter().map(|fault| fault.rule.key()).collect::<Vec<_>>().join(",")
}

fn score(outcome: &Outcome) -> f64 {
    outcome.marks().unwrap_or_else(|| panic!("{outcome:?}")).score(100.0)
}

/// Whether each fault's board is one that the solution really gets wrong, in the way that is told.
fn examples_are_true(outcome: &Outcome, solution: impl Fn(Option<&str>) -> Run) -> bool {
    outcome.faults().iter().all(|fault| {
        let Input::Board(board) = fault.input else { return false };
        let output = solution(Some(&board.diagram().to_string())).output;
        let said = scacco::grade::read_verdicts(&output);
        let is_missed = fault.message.ends_with("non se ne accorge.");
        let is_so =
            |&color: &Color| board.in_check(color) == is_missed && said[color] == Some(!is_missed);
        output.trim_end() == fault.output && Color::ALL.iter().any(is_so)
    })
}
