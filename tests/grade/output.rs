//! What a solution prints, and how it ends.

use scacco::grade::{Ending, Outcome, Run, Suite};

use crate::model::{checks, parse, solve, tell, threatens};
use crate::{exited, outcome, rules};

fn right(text: Option<&str>) -> String {
    solve(text, &threatens).output
}

fn graded(solution: impl Fn(Option<&str>) -> Run) -> (String, f64) {
    let outcome = outcome(&Suite::new(5), solution);
    (rules(&outcome), outcome.marks().unwrap_or_else(|| panic!("{outcome:?}")).score(100.0))
}

/// A solution that works the checks out rightly, then passes them through `garble`.
fn telling(garble: fn([bool; 2]) -> String) -> (String, f64) {
    graded(|text| {
        exited(parse(text).map_or("Errore".into(), |grid| garble(checks(&grid, &threatens))))
    })
}

#[test]
fn spelling_and_decoration_cost_nothing() {
    let decorations: [fn(String, &str) -> String; 9] = [
        |out, _| out.replace('è', "e'").to_uppercase(),
        |out, _| out.replace('è', "\u{fffd}"),
        |out, _| out.replace('è', "Ã¨").replace('\n', "\r\n"),
        |out, _| out.replace('\n', ""),
        |out, _| out.replace(" sotto", "\x1b[1;31m sotto").replace("Il re", "\x1b[0m> Il Re"),
        |out, file| format!("{file}\n{out}"),
        |out, _| format!("Vediamo se il re bianco è sotto scacco\n{out}Premi invio"),
        |out, _| format!("{out}\nEsempio:\nIl re nero è sotto scacco\n"),
        |out, _| out.lines().rev().collect::<Vec<_>>().join("\n"),
    ];
    for (number, decorate) in decorations.into_iter().enumerate() {
        let marks = graded(|text| exited(decorate(right(text), text.unwrap_or_default())));
        assert_eq!(marks, (String::new(), 100.0), "{number}");
    }
}

#[test]
fn faults_in_the_telling_are_no_pieces_fault() {
    let only_output = ("output".to_owned(), 85.0);
    assert_eq!(telling(|[white, black]| tell([white, black && !white])), only_output);
    assert_eq!(telling(|[white, black]| tell([white && !black, black])), only_output);
    assert_eq!(telling(|[white, black]| tell([black, white])), only_output);
    assert_eq!(telling(|[white, black]| tell([!white, !black])), only_output);
    assert_eq!(telling(|[white, black]| tell([white, white || black])), only_output);
    assert_eq!(
        telling(|checks| tell(checks).lines().filter(|line| !line.contains("non")).collect()),
        only_output
    );
    let first_line_only = |[white, black]: [bool; 2]| {
        tell([white, black]).lines().take(if white { 1 } else { 2 }).collect()
    };
    assert_eq!(telling(first_line_only), only_output);
    let refuses_both =
        |checks| if checks == [true; 2] { "Posizione illegale".into() } else { tell(checks) };
    assert_eq!(telling(refuses_both), only_output);
    let (rules, score) = telling(|[white, _]| tell([white, false]));
    assert!(rules == "output" && (40.0..60.0).contains(&score), "{rules} {score}");
}

#[test]
fn counting_checks_wrongly_is_caught() {
    let judges: [fn(usize) -> bool; 2] = [|checks| checks == 1, |checks| checks % 2 == 1];
    for is_check in judges {
        let marks = graded(|text| {
            let Some(grid) = parse(text) else { return exited("Errore") };
            let from = |index: i32| {
                checks(&grid, &|aim| aim.from == (index / 8, index % 8) && threatens(aim))
            };
            exited(tell(
                [0, 1].map(|side| is_check((0..64).filter(|&index| from(index)[side]).count())),
            ))
        });
        assert_eq!(marks, ("output".to_owned(), 85.0));
    }
}

#[test]
fn useless_programs_earn_nothing() {
    let nothing = ("output".to_owned(), 0.0);
    assert_eq!(telling(|_| tell([false, true])), nothing);
    assert_eq!(graded(|_| exited("Errore")), nothing);
    assert_eq!(
        graded(|text| exited(format!("{}{}", text.unwrap_or_default(), tell([true, true])))),
        nothing
    );
    for ending in [Ending::TimedOut, Ending::Flooded] {
        assert_eq!(graded(|text| Run { output: right(text), ending }), nothing);
    }
    assert_eq!(graded(|_| Run { output: String::new(), ending: Ending::Killed(11) }), nothing);
}

#[test]
fn verdicts_that_cannot_be_read_are_left_to_a_person() {
    let rewordings: [fn(String) -> String; 3] = [
        |out| out.replace("sotto scacco", "in check"),
        |out| {
            out.replace("scacco", "scacco? Sì")
                .replace("non è sotto scacco? Sì", "è sotto scacco? No")
        },
        |out| {
            out.replace("scacco", "scacco: 1").replace("non è sotto scacco: 1", "è sotto scacco: 0")
        },
    ];
    for reword in rewordings {
        let outcome = outcome(&Suite::new(1), |text| exited(reword(right(text))));
        assert!(matches!(outcome, Outcome::Review { .. }), "{outcome:?}");
    }
}

#[test]
fn a_bad_file_needs_a_message_no_verdict_and_no_crash() {
    let on_bad_files = |output: &'static str, ending| {
        graded(move |text| match parse(text) {
            Some(_) => exited(format!("Scacchi 1.0\nEsito: {}", right(text))),
            None => Run { output: format!("Scacchi 1.0\n{output}"), ending },
        })
        .0
    };
    assert_eq!(on_bad_files("boh", Ending::Exited(3)), "");
    assert_eq!(on_bad_files("Non so se il re nero è sotto scacco", Ending::Exited(1)), "");
    let both = "missing-file,bad-format";
    assert_eq!(on_bad_files("", Ending::Exited(1)), both);
    assert_eq!(on_bad_files("Esito: ", Ending::Exited(1)), both);
    assert_eq!(on_bad_files("Errore\nIl re nero non è sotto scacco", Ending::Exited(0)), both);
    assert_eq!(on_bad_files("Traceback (most recent call last):", Ending::Exited(1)), both);
    assert_eq!(on_bad_files("Errore", Ending::Killed(11)), both);
}

#[test]
fn a_crash_is_blamed_on_the_piece_that_causes_it() {
    let marks = graded(|text| match parse(text) {
        Some(grid) if grid.iter().any(|row| row[7] == 'N') => {
            Run { output: String::new(), ending: Ending::Killed(11) }
        }
        _ => exited(right(text)),
    });
    assert_eq!(marks, ("knight".to_owned(), 88.0));
}

#[test]
fn a_time_out_that_does_not_happen_again_does_not_count() {
    let runs = std::cell::Cell::new(0);
    let marks = graded(|text| match runs.replace(runs.get() + 1) % 5 {
        0 => Run { output: String::new(), ending: Ending::TimedOut },
        _ => exited(right(text)),
    });
    assert_eq!(marks.1, 100.0);
}
