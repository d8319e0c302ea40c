//! What a solution prints, and how it ends.

use scacco::grade::{Ending, Outcome, Reason, Run};

use crate::model::{checks, parse, solve, tell, threatens};
use crate::{exited, outcome, rules};

fn right(text: Option<&str>) -> String {
    solve(text, &threatens).output
}

fn graded(solution: impl Fn(Option<&str>) -> Run) -> (String, f64) {
    let outcome = outcome(solution);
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
    let only_output = ("output".to_owned(), 90.0);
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
    assert_eq!((&*rules, score), ("king,queen,rook,bishop,knight,pawn", 73.2));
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
        assert_eq!(marks, ("output".to_owned(), 90.0));
    }
}

#[test]
fn useless_programs_earn_nothing() {
    let nothing = ("output".to_owned(), 0.0);
    assert_eq!(telling(|_| tell([false, true])), nothing);

    assert_eq!(
        graded(|text| exited(format!("{}{}", text.unwrap_or_default(), tell([true, true])))),
        nothing
    );
    for ending in [Ending::TimedOut, Ending::Flooded] {
        assert_eq!(graded(|text| Run { output: right(text), ending }), nothing);
    }
}

#[test]
fn other_words_cost_only_the_output() {
    fn word(in_check: bool, words: [&str; 2]) -> &str {
        words[usize::from(in_check)]
    }
    let wordings: [fn([bool; 2]) -> String; 6] = [
        |checks| tell(checks).replace("sotto scacco", "in check"),
        |checks| checks.map(|one| word(one, ["0\n", "1\n"])).concat(),
        |[white, black]| format!("bianco: {white}, nero: {black}"),
        |[white, black]| {
            format!(
                "Il re bianco è sotto scacco? {}\nE il nero? {}",
                word(white, ["No", "Sì"]),
                word(black, ["No", "Sì"])
            )
        },
        |[white, black]| {
            ["Tutto tranquillo", "Scacco al bianco", "Scacco al nero", "Scacco a entrambi"]
                [usize::from(white) + 2 * usize::from(black)]
            .into()
        },
        |checks| {
            if checks == [true; 2] {
                "Entrambi i re sono sotto scacco".into()
            } else {
                tell(checks)
            }
        },
    ];
    for (number, wording) in wordings.into_iter().enumerate() {
        assert_eq!(telling(wording), ("output".to_owned(), 90.0), "{number}");
    }
}

#[test]
fn a_program_with_no_verdict_is_left_to_a_person() {
    let reason = |solution: &dyn Fn(Option<&str>) -> Run| match outcome(solution) {
        Outcome::Review { reason, .. } => reason,
        other => panic!("{other:?}"),
    };
    assert_eq!(reason(&|_| exited("Errore")), Reason::NoVerdict);
    assert_eq!(reason(&|text| exited(text.unwrap_or_default())), Reason::UnreadableVerdicts);
    assert_eq!(
        reason(&|_| Run { output: String::new(), ending: Ending::Killed(11) }),
        Reason::Crashes(None)
    );
}

#[test]
fn a_program_that_nearly_always_crashes_earns_little_and_is_listed() {
    let outcome = outcome(|text| match text {
        Some(board) if parse(text).is_some() && board.matches('.').count() < 62 => {
            Run { output: String::new(), ending: Ending::Killed(11) }
        }
        _ => exited(right(text)),
    });
    assert_eq!((crate::score(&outcome), outcome.remarks()[0].key()), (30.0, "mostly-unanswered"));
}

#[test]
fn nothing_is_run_after_ten_limit_hits() {
    let hits = std::cell::Cell::new(0);
    let mut solution = |text: Option<&str>| {
        let hangs =
            text.is_some_and(|board| board.lines().next().is_some_and(|top| top.contains('k')));
        hits.set(hits.get() + usize::from(hangs));
        Ok(if hangs {
            Run { output: String::new(), ending: Ending::FilledMemory }
        } else {
            exited(right(text))
        })
    };
    let outcome = scacco::grade::examine(&crate::SUITES[0], &mut solution).unwrap();
    assert_eq!(
        (hits.get(), rules(&outcome), outcome.remarks()[0].key()),
        (10, "output".into(), "given-up")
    );
}

#[test]
fn a_piece_that_never_ends_does_not_cost_the_others() {
    let marks = graded(|text| match parse(text) {
        Some(grid) if grid.concat().iter().any(|piece| "rR".contains(*piece)) => {
            Run { output: String::new(), ending: Ending::TimedOut }
        }
        _ => exited(right(text)),
    });
    assert_eq!(marks, ("rook".to_owned(), 86.0));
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
    assert_eq!(marks, ("knight".to_owned(), 86.0));
}

#[test]
fn a_wrong_answer_that_does_not_happen_again_does_not_count() {
    for (output, ending) in
        [(String::new(), Ending::TimedOut), (tell([true, true]), Ending::Exited(0))]
    {
        let mut runs = 0;
        let mut solution = |text: Option<&str>| {
            runs += 1;
            Ok(if runs % 50 == 0 {
                Run { output: output.clone(), ending }
            } else {
                exited(right(text))
            })
        };
        let outcome = scacco::grade::examine(&crate::SUITES[0], &mut solution).unwrap();
        assert_eq!(crate::score(&outcome), 100.0, "{outcome:?}");
    }
}
