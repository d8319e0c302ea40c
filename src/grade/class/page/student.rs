//! One student's section: the faults, and the sources with the lines at fault marked.

use maud::{Markup, PreEscaped, html};

use crate::grade::class::pupil::Pupil;
use crate::grade::{Fault, Input, Outcome, Remark};
use crate::italian::decimal;
use crate::italian::{capitalised, counted};
use crate::report::illustrate;
use crate::text::escape;

/// Of one student's sources, so much is shown. The rest is in the folder of sources.
const MOST_BYTES_SHOWN: usize = 64 << 10;

pub(super) fn html(at: usize, Pupil { report, sources, .. }: &Pupil) -> Markup {
    let faults = report.outcome.causes().iter().flat_map(|cause| &cause.faults);
    let at_fault: Vec<_> = faults.filter_map(|fault| fault.source.as_ref()).collect();
    let lines_in = |path: &str| {
        at_fault.iter().filter(|line| line.file == path).map(|line| line.line).collect::<Vec<_>>()
    };
    let mut sources: Vec<_> = sources.iter().collect();
    sources.sort_by_key(|(path, _)| lines_in(path).is_empty());
    let mut room = MOST_BYTES_SHOWN;
    let (shown, hidden): (Vec<_>, Vec<_>) = sources
        .into_iter()
        .partition(|(_, text)| room.checked_sub(text.len()).inspect(|&left| room = left).is_some());
    html! {
        section.student id={ "s" (at) } {
            h3 { (report.label()) ": " (report.headline()) }
            @if let Some(correction) = &report.correction {
                @if let (Some(_), Some(computed)) = (correction.score, report.computed_score()) { p.quiet { "Voto calcolato: " (decimal(computed)) "." } }
                @if !correction.comment.is_empty() { p { "Commento del docente: " (correction.comment) } }
            }
            @if let Outcome::BuildFailed(output) | Outcome::Review { output, .. } = &report.outcome {
                @if !output.is_empty() { pre { (output) } }
            }
            @for cause in report.outcome.causes() { (fault(at, &cause.heading(), &cause.faults[0])) }
            @for remark in report.outcome.remarks() {
                p.quiet { (capitalised(&remark.to_string())) "." }
                @if let Remark::OnlyOnRandomBoard(one) = remark { (fault(at, "Su una scacchiera casuale", one)) }
            }
            @for (path, text) in shown { (source(at, path, text, &lines_in(path))) }
            @if !hidden.is_empty() { p.quiet { "Non mostrati per ragioni di spazio: " (hidden.len()) " file." } }
        }
    }
}

pub(super) fn picture(input: &Input) -> Markup {
    html! {
        div.input {
            @match input {
                Input::Board(board) => (PreEscaped(illustrate(board).to_svg())),
                Input::Malformed(text) if text.is_empty() => pre { "(un file vuoto)" },
                Input::Malformed(text) => pre { (text) },
                Input::Missing => pre { "(nessun file)" },
            }
        }
    }
}

fn fault(student: usize, heading: &str, fault: &Fault) -> Markup {
    html! {
        div.fault {
            (picture(&fault.input))
            div.account {
                p { strong { (heading) ". " } (fault.message) }
                @if let Some(line) = &fault.source {
                    h4 { a href={ "#" (anchor(student, &line.file, line.line)) } { (line) } }
                    pre { (line.text) }
                }
                h4 { "Atteso" }
                pre { (fault.expected()) }
                h4 { "Ottenuto" }
                pre { (fault.actual()) }
            }
        }
    }
}

fn source(student: usize, path: &str, text: &str, at_fault: &[usize]) -> Markup {
    html! {
        details {
            summary { (escape(path)) " " span.quiet { "(" (counted(text.lines().count(), "riga", "righe")) ")" } }
            pre.source {
                @for (number, line) in (1..).zip(text.lines()) {
                    @let line = escape(line.replace('\t', "    "));
                    @if at_fault.contains(&number) { mark id=(anchor(student, path, number)) { (line) } } @else { span { (line) } }
                }
            }
        }
    }
}

fn anchor(student: usize, path: &str, line: usize) -> String {
    format!("s{student}-{}-{line}", path.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}
