//! The lecturer's page: one HTML file that needs nothing else. `maud` escapes all that it is given.

mod attention;
mod link;
mod overview;
mod student;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::link::{link, links};
use super::pupil::{Pupil, lookalikes};
use super::{Change, Notice, Results};
use crate::grade::{Outcome, Reason, Report, Rubric};
use crate::italian::counted;
use crate::italian::decimal;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(super) fn html(
    pupils: &[Pupil],
    rubric: &Rubric,
    changes: &[Change],
    notices: &[Notice],
) -> String {
    let is_absent = |pupil: &Pupil| {
        matches!(pupil.report.outcome, Outcome::Review { reason: Reason::NotHandedIn, .. })
    };
    let submitted = || pupils.iter().filter(|pupil| !is_absent(pupil));
    let unscored = submitted().filter(|pupil| pupil.report.score().is_none()).count();
    let sections = [
        ("guardare", "Da guardare", attention::html(pupils, changes, notices)),
        ("voti", "Voti", overview::spread(pupils, rubric)),
        ("errori", "Errori più comuni", overview::commonest_causes(pupils)),
        ("studenti", "Studenti", table(pupils)),
        ("uguali", "Consegne uguali", copies(pupils)),
        (
            "schede",
            "Schede",
            html! { @for (at, pupil) in pupils.iter().enumerate() { (student::html(at, pupil)) } },
        ),
    ];
    let page = html! {
        (DOCTYPE)
        html lang="it" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Valutazione della classe" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Valutazione della classe" }
                p.quiet {
                    (counted(submitted().count(), "consegna", "consegne")) ", " (unscored) " senza voto. I voti a mano si scrivono in "
                    code { (Results::CORRECTIONS) } "."
                    @if let Some(first) = pupils.first() { " Seed delle scacchiere casuali: " (first.report.seed) "." }
                }
                nav { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } } }
                @for (id, title, content) in &sections {
                    h2 id=(id) { (title) }
                    (content)
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}

fn table(pupils: &[Pupil]) -> Markup {
    html! {
        // The script shows the box, which would do nothing without it.
        p #ricerca hidden {
            input type="search" placeholder="Cerca un nome, un errore, uno stato" aria-label="Cerca";
            " " output {}
        }
        table #elenco {
            thead { tr { th { "Studente" } th.number { "Voto" } th { "Stato" } th { "Errori" } } }
            tbody {
                @for (at, pupil) in pupils.iter().enumerate() {
                    @let score = pupil.report.score();
                    @let causes: Vec<_> = pupil.report.outcome.causes().iter().map(|cause| &*cause.summary).collect();
                    tr {
                        td { (link(at, pupil)) }
                        td.number data-value=(score.unwrap_or(-1.0)) { (score.map_or("—".to_owned(), decimal)) }
                        td { (status(&pupil.report)) }
                        td.quiet { (causes.join("; ")) }
                    }
                }
            }
        }
    }
}

fn status(report: &Report) -> &'static str {
    match (&report.outcome, report.passes()) {
        _ if report.hand_score().is_some() => "corretto a mano",
        (Outcome::BuildFailed(_), _) => "non compila",
        (Outcome::Review { .. }, _) => "da rivedere",
        (_, Some(true)) => "sufficiente",
        (_, Some(false)) => "insufficiente",
        (_, None) => "valutato",
    }
}

fn copies(pupils: &[Pupil]) -> Markup {
    let groups = lookalikes(pupils);
    html! {
        @if groups.is_empty() {
            p { "Non ci sono consegne che differiscono solo per spazi e commenti." }
        } @else {
            p { "In ogni gruppo, i sorgenti differiscono tutt'al più per spazi, commenti e nomi dei file." }
            ul { @for group in &groups { li { (links(group, pupils)) } } }
        }
        p.quiet { "Per somiglianze meno evidenti, la cartella " code { (Results::SOURCES) } " è pronta per JPlag o Dolos." }
    }
}
