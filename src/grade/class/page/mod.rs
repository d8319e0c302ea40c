//! The lecturer's page: one HTML file that needs nothing else. `maud` escapes all that it is given.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::grade::report::decimal;
use crate::grade::{Fault, Input, Outcome, Report, Rule};
use crate::report::illustrate;
use crate::text::counted;

const BANDS: usize = 10;

pub(super) fn html(reports: &[Report], remarks: &[String]) -> String {
    let numbered = || reports.iter().enumerate();
    let unscored: Vec<_> = reports.iter().filter(|report| report.score().is_none()).collect();
    let page = html! {
        (DOCTYPE)
        html lang="it" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Valutazione della classe" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Valutazione della classe" }
                p.quiet {
                    (counted(reports.len(), "consegna", "consegne")) ", " (unscored.len()) " senza voto."
                    @if let Some(first) = reports.first() { " Scacchiere scelte con " code { "--seed " (first.seed) } "." }
                }
                h2 { "Da guardare di persona" }
                @if unscored.is_empty() && remarks.is_empty() { p { "Nessuno: ogni consegna ha un voto." } }
                @for report in unscored { (without_score(report)) }
                @if !remarks.is_empty() {
                    h3 { "Nel foglio di Moodle" }
                    ul { @for remark in remarks { li { (remark) } } }
                }
                h2 { "Distribuzione dei voti" }
                (spread(reports))
                h2 { "Errori più comuni" }
                (commonest_faults(reports))
                h2 { "Studenti" }
                table {
                    @for (number, report) in numbered() {
                        tr {
                            td {
                                @if report.outcome.faults().is_empty() { (report.label()) }
                                @else { a href={ "#s" (number) } { (report.label()) } }
                            }
                            td.number { (report.score().map_or("—".to_owned(), decimal)) }
                            td.quiet { (report.outcome.faults().iter().map(|f| f.rule.title()).collect::<Vec<_>>().join(", ")) }
                        }
                    }
                }
                @for (number, report) in numbered().filter(|(_, report)| !report.outcome.faults().is_empty()) {
                    section id={ "s" (number) } {
                        h3 { (report.label()) ": " (report.headline()) }
                        @for one in report.outcome.faults() { (fault(one)) }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn without_score(report: &Report) -> Markup {
    html! {
        section.attention {
            h3 { (report.label()) }
            p { (report.headline()) }
            @if let Outcome::BuildFailed(output) | Outcome::Review { output, .. } = &report.outcome {
                @if !output.is_empty() { pre { (output) } }
            }
        }
    }
}

fn spread(reports: &[Report]) -> Markup {
    let mut scores: Vec<f64> = reports.iter().filter_map(Report::score).collect();
    scores.sort_by(f64::total_cmp);
    let Some(last) = scores.len().checked_sub(1) else {
        return html! { p { "Non c'è nessun voto." } };
    };
    let (max, mean) =
        (reports[0].rubric.max_score, scores.iter().sum::<f64>() / scores.len() as f64);
    let median = (scores[last / 2] + scores[last.div_ceil(2)]) / 2.0;
    let edge = |band: usize| decimal(max * band as f64 / BANDS as f64);
    let bands = (0..=BANDS).rev().map(|band| {
        let label = if band == BANDS {
            edge(band)
        } else {
            format!("da {} a meno di {}", edge(band), edge(band + 1))
        };
        (
            label,
            scores
                .iter()
                .filter(|&&score| (score / max * BANDS as f64 + 1e-9) as usize == band)
                .count(),
        )
    });
    html! {
        p { "Media " (decimal(mean)) ", mediana " (decimal(median)) ", su " (decimal(max)) "." }
        (bars(bands.collect()))
    }
}

fn commonest_faults(reports: &[Report]) -> Markup {
    let faults = || reports.iter().flat_map(|report| report.outcome.faults());
    let count =
        |rule: Rule| (rule.title().to_owned(), faults().filter(|fault| fault.rule == rule).count());
    let mut rules: Vec<_> = Rule::all().map(count).filter(|&(_, students)| students > 0).collect();
    rules.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
    html! { @if rules.is_empty() { p { "Nessuno." } } @else { (bars(rules)) } }
}

fn bars(rows: Vec<(String, usize)>) -> Markup {
    let longest = rows.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    html! {
        table.bars {
            @for (label, count) in rows {
                tr {
                    td { (label) }
                    td.number { (count) }
                    td { div.bar style={ "width:" (100 * count / longest) "%" } {} }
                }
            }
        }
    }
}

fn fault(fault: &Fault) -> Markup {
    html! {
        div.fault {
            div.input {
                @match &fault.input {
                    Input::Board(board) => (PreEscaped(illustrate(board).to_svg())),
                    Input::Malformed(text) => pre { (text) },
                    Input::Missing => pre { "(nessun file)" },
                }
            }
            div.account {
                p { (fault.message) }
                h4 { "Atteso" }
                pre { (fault.expected()) }
                h4 { "Ottenuto" }
                pre { (fault.actual()) }
            }
        }
    }
}
