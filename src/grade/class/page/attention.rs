//! Whom to look at, and why.

use std::collections::HashMap;

use maud::{Markup, html};

use super::link::link;
use crate::grade::class::pupil::Pupil;
use crate::grade::class::{Change, Notice};
use crate::grade::{Outcome, Remark, Report};

/// A mark up to this part of the scale is more often a misunderstanding than a measure.
const NEAR_ZERO: f64 = 0.2;
/// A longer list starts closed, so that the others stay in sight.
const LONGEST_OPEN_LIST: usize = 12;

pub(super) fn html(pupils: &[Pupil], changes: &[Change], notices: &[Notice]) -> Markup {
    let places: HashMap<_, _> =
        pupils.iter().enumerate().map(|(at, pupil)| (pupil.report.label(), at)).collect();
    let item = |who: &str, separator: &str, why: &str| {
        html! {
            @match places.get(who) { Some(&at) => (link(at, &pupils[at])), None => (who) }
            (separator) (why)
        }
    };
    // A mark given by hand means that somebody has looked already.
    let those = |why: &dyn Fn(&Report) -> Option<String>| -> Vec<_> {
        let open =
            pupils.iter().map(|pupil| &pupil.report).filter(|report| report.hand_score().is_none());
        open.filter_map(|report| Some(item(&report.label(), ": ", &why(report)?))).collect()
    };
    let noticed = |is_its: fn(&Notice) -> bool| -> Vec<_> {
        let its = notices.iter().filter(|notice| is_its(notice));
        its.map(|notice| item(notice.who().unwrap_or_default(), " ", &notice.predicate())).collect()
    };
    let changed =
        changes.iter().filter(|change| change.before.is_some_and(|before| before != change.now));
    let lists = [
        ("Da rivedere", those(&for_review)),
        ("Non compilano", those(&failed_build)),
        ("Zero, o quasi", those(&near_zero)),
        ("Prove instabili o incomplete", those(&doubts)),
        ("Bozze", noticed(|notice| matches!(notice, Notice::Draft(_)))),
        (
            "Nuove consegne dopo una correzione",
            noticed(|notice| matches!(notice, Notice::CorrectedThenResubmitted(_))),
        ),
        (
            "Voti cambiati dall'ultima valutazione",
            changed.map(|change| item(&change.who, ": ", &change.predicate())).collect(),
        ),
        (
            "Nel foglio di Moodle",
            noticed(|notice| {
                !matches!(notice, Notice::Draft(_) | Notice::CorrectedThenResubmitted(_))
            }),
        ),
    ];
    html! {
        @if lists.iter().all(|(_, items)| items.is_empty()) { p { "Nessuno: ogni consegna ha un voto, e niente è in dubbio." } }
        @for (title, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            details.attention open[items.len() <= LONGEST_OPEN_LIST] {
                summary { (title) " (" (items.len()) ")" }
                ul { @for item in items { li { (item) } } }
            }
        }
    }
}

fn for_review(report: &Report) -> Option<String> {
    if let Outcome::Review { reason, .. } = &report.outcome {
        Some(reason.to_string())
    } else {
        None
    }
}

/// The compiler's first error.
fn failed_build(report: &Report) -> Option<String> {
    let Outcome::BuildFailed(output) = &report.outcome else { return None };
    let first = output.lines().find(|line| line.to_lowercase().contains("error"));
    Some(first.or(output.lines().next()).unwrap_or_default().trim_start_matches("./").to_owned())
}

fn near_zero(report: &Report) -> Option<String> {
    let cause = report.outcome.causes().first().map_or("", |cause| &cause.summary);
    (report.score()? <= NEAR_ZERO * report.rubric.max_score)
        .then(|| format!("{}; {cause}", report.headline()))
}

fn doubts(report: &Report) -> Option<String> {
    let remarks =
        report.outcome.remarks().iter().filter(|remark| !matches!(remark, Remark::Chosen(_)));
    let remarks: Vec<_> = remarks.map(Remark::to_string).collect();
    (!remarks.is_empty()).then(|| remarks.join("; "))
}
