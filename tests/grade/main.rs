//! The examiner, on solutions with faults put in on purpose.

mod model;
mod mutants;
mod output;

use scacco::grade::{Ending, Outcome, Run, Suite, examine};

fn exited(output: impl Into<String>) -> Run {
    Run { output: output.into(), ending: Ending::Exited(0) }
}

fn outcome(suite: &Suite, solution: impl Fn(Option<&str>) -> Run) -> Outcome {
    examine(suite, &mut |text| Ok(solution(text))).unwrap()
}

fn rules(outcome: &Outcome) -> String {
    outcome.faults().iter().map(|fault| fault.rule.key()).collect::<Vec<_>>().join(",")
}

#[test]
fn a_right_solution_gets_full_marks_in_at_most_150_runs() {
    for seed in 0..30 {
        let runs = std::cell::Cell::new(0);
        let outcome = outcome(&Suite::new(seed), |text| {
            runs.set(runs.get() + 1);
            model::solve(text, &model::threatens)
        });
        assert_eq!(outcome.marks().unwrap().score(30.0), 30.0);
        assert!(runs.get() <= 150);
    }
}

#[test]
fn a_seed_gives_the_same_boards_everywhere() {
    use scacco::Position;
    let suite = Suite::new(1);
    assert_eq!(
        suite.boards[5].diagram().to_string().replace('\n', "/"),
        ".Pk.PQ../.N.R..../.B....../......../N....b../b......./.N.r..../n.KQN.../"
    );
    assert_ne!(suite.boards, Suite::new(2).boards);
}
