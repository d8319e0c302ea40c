//! Which of a submission's programs is the solution.

use super::{Outcome, Reason, Remark};

/// Takes each program's name and outcome. The solution is the only one that gives verdicts; where
/// several do and they earn different marks, or none does, a person must choose.
pub(super) fn among(mut programs: Vec<(String, Outcome)>) -> Outcome {
    if let Some(at) =
        programs.iter().position(|(_, outcome)| programs.len() == 1 || outcome.is_troubled())
    {
        return programs.swap_remove(at).1;
    }
    let contenders = |is_one: fn(&Outcome) -> bool| -> Vec<_> {
        programs.iter().filter(|(_, outcome)| is_one(outcome)).collect()
    };
    let mut left = contenders(|outcome| match outcome {
        Outcome::Graded(marks) => marks.score(1.0) > 0.0,
        Outcome::Review { reason, .. } => *reason == Reason::Erratic,
        Outcome::BuildFailed(_) => false,
    });
    if left.is_empty() {
        // One that could not be built or started may be the real one; a «Hello world» is not.
        left = contenders(|outcome| {
            !matches!(outcome, Outcome::Review { reason: Reason::NoVerdict, .. })
        });
    }
    let agree = |one: &Outcome, other: &Outcome| {
        one.status() == other.status()
            && one.marks().map(|marks| marks.score(100.0))
                == other.marks().map(|marks| marks.score(100.0))
    };
    // One that does not build may be the newer version, which mends the faults of the one that does.
    let is_in_doubt = |chosen: &Outcome| {
        let is_unseen = |other: &Outcome| match other {
            Outcome::Review { reason, .. } => *reason != Reason::NoVerdict,
            other => matches!(other, Outcome::BuildFailed(_)),
        };
        chosen.marks().is_some_and(|marks| !marks.faults.is_empty())
            && programs.iter().any(|(_, other)| is_unseen(other))
    };
    if let Some((name, first)) = left.first()
        && !is_in_doubt(first)
        && left.iter().all(|(_, other)| agree(first, other))
    {
        let mut outcome = first.clone();
        if let Outcome::Graded(marks) = &mut outcome {
            marks.remarks.push(Remark::Chosen(name.clone()));
        }
        return outcome;
    }
    let fates = programs.iter().map(|(name, outcome)| {
        let fate = match outcome {
            Outcome::Graded(marks) if marks.faults.is_empty() => "nessun errore".to_owned(),
            Outcome::Graded(marks) => marks.causes[0].summary.clone(),
            Outcome::BuildFailed(_) => "non compila".to_owned(),
            Outcome::Review { reason, .. } => reason.to_string(),
        };
        format!("{}: {fate}", crate::text::escape(name))
    });
    let output = fates.collect::<Vec<_>>().join("\n");
    let names = programs.into_iter().map(|(name, _)| name).collect();
    Outcome::Review { reason: Reason::SeveralPrograms(names), output }
}
