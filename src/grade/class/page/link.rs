//! Links to students' own sections.

use maud::{Markup, html};

use crate::grade::class::pupil::Pupil;

/// A student's name, leading to their own section.
pub(super) fn link(at: usize, pupil: &Pupil) -> Markup {
    html! { a href={ "#s" (at) } { (pupil.report.label()) } }
}

pub(super) fn links(places: &[usize], pupils: &[Pupil]) -> Markup {
    html! {
        @for (number, &at) in places.iter().enumerate() {
            @if number > 0 { ", " }
            (link(at, &pupils[at]))
        }
    }
}
