//! The class as a whole: its marks, and the mistakes that many share.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::link::links;
use super::student::picture;
use crate::grade::class::pupil::Pupil;
use crate::grade::{Fault, Rubric};
use crate::italian::decimal;
use crate::italian::{capitalised, counted};

const BANDS: usize = 10;
const MOST_CAUSES: usize = 10;

pub(super) fn spread(pupils: &[Pupil], rubric: &Rubric) -> Markup {
    let mut scores: Vec<f64> = pupils.iter().filter_map(|pupil| pupil.report.score()).collect();
    scores.sort_by(f64::total_cmp);
    let Some(last) = scores.len().checked_sub(1) else {
        return html! { p { "Non c'è nessun voto." } };
    };
    let (max, mean) = (rubric.max_score, scores.iter().sum::<f64>() / scores.len() as f64);
    let median = (scores[last / 2] + scores[last.div_ceil(2)]) / 2.0;
    // Six tenths is the pass mark of Italian schools and universities alike.
    let pass = rubric.pass.unwrap_or(max * 6.0 / 10.0);
    let passed = scores.iter().filter(|&&score| score >= pass).count();
    let edge = |band: usize| decimal(max * band as f64 / BANDS as f64);
    let count = |band| {
        scores.iter().filter(|&&score| (score / max * BANDS as f64 + 1e-9) as usize == band).count()
    };
    let longest = (0..=BANDS).map(count).max().unwrap_or(0).max(1);
    html! {
        p {
            strong { "Sufficienti: " (passed) " su " (counted(scores.len(), "voto", "voti")) }
            " (" ((100.0 * passed as f64 / scores.len() as f64).round()) "%). "
            "La sufficienza è " (decimal(pass)) " su " (decimal(max)) ". "
            "Media " (decimal(mean)) ", mediana " (decimal(median)) "."
        }
        table.bars {
            @for band in (0..=BANDS).rev() {
                tr {
                    td { @if band == BANDS { (edge(band)) } @else { "da " (edge(band)) " a meno di " (edge(band + 1)) } }
                    td.number { (count(band)) }
                    td { div.bar style={ "width:" (100 * count(band) / longest) "%" } {} }
                }
            }
        }
    }
}

pub(super) fn commonest_causes(pupils: &[Pupil]) -> Markup {
    let mut causes: BTreeMap<&str, (&Fault, Vec<usize>)> = BTreeMap::new();
    for (at, pupil) in pupils.iter().enumerate() {
        for cause in pupil.report.outcome.causes() {
            causes.entry(&cause.summary).or_insert((&cause.faults[0], Vec::new())).1.push(at);
        }
    }
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, (_, students))| std::cmp::Reverse(students.len()));
    html! {
        @if causes.is_empty() { p { "Nessuno." } }
        @for (summary, (example, students)) in causes.iter().take(MOST_CAUSES) {
            div.fault {
                (picture(&example.input))
                div.account {
                    h3 { (capitalised(summary)) }
                    p { strong { (counted(students.len(), "studente", "studenti")) } ": " (links(students, pupils)) }
                }
            }
        }
        @if causes.len() > MOST_CAUSES { p.quiet { "Gli errori meno frequenti sono nella tabella degli studenti." } }
    }
}
