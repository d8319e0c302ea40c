//! A run taken apart: the program's own words, and what a sanitizer or a runtime said of it.

use crate::grade::listing::Listing;
use crate::grade::process::signal_name;
use crate::grade::{Ending, Run, SourceLine};

/// Of a long output, so many lines are kept from each end, and so many from the middle.
const KEPT_LINES: usize = 60;
const KEPT_OF_A_LINE: usize = 400;
const MOST_DEFECTS: usize = 8;

/// How runtimes, and shells, report an error that the program did not catch.
const CRASH_REPORTS: [&str; 9] = [
    PYTHON_TRACEBACK,
    "Exception in thread \"",
    "panicked at ",
    "Unhandled exception",
    "\ngoroutine ",
    "\nNode.js v",
    "Segmentation fault",
    "core dumped",
    "terminate called ",
];
const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";

#[derive(Clone, Debug)]
pub(in crate::grade) struct Transcript {
    /// Without the sanitizer's reports, and of bounded size.
    pub run: Run,
    pub defects: Vec<Defect>,
}

/// Something that went wrong in a run, whatever its verdicts.
#[derive(Clone, Debug)]
pub(in crate::grade) struct Defect {
    pub failure: Failure,
    /// The same for every run that fails at one place in the program.
    pub site: String,
    /// Lines that may name the place, the innermost call first.
    trace: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Failure {
    OutOfBounds,
    /// Memory is used after it was freed, or after its block has ended.
    Dangling,
    /// With the name of the signal or the exception, if it has one.
    Crash(Option<String>),
    /// The answer depends on a variable that was never set.
    Unset,
    Limit(Ending),
    /// It ends in good order, but a verdict is missing.
    Silence,
}

impl Defect {
    pub fn unplaced(failure: Failure) -> Self {
        Self { site: format!("{failure:?}"), failure, trace: Vec::new() }
    }

    /// Whether it shows only in the build that has junk in unset variables.
    pub fn is_from_twin(&self) -> bool {
        self.trace.is_empty() && matches!(self.failure, Failure::Unset | Failure::OutOfBounds)
    }

    pub fn source(&self, listing: Option<&Listing>) -> Option<SourceLine> {
        self.trace.iter().find_map(|line| listing?.named_in(line))
    }
}

impl Transcript {
    pub fn of(run: &Run) -> Self {
        let (own, mut defects) = without_sanitizer_reports(&run.output);
        let has_crashed = defects.iter().any(|defect| matches!(defect.failure, Failure::Crash(_)));
        if run.was_stopped() {
            defects.push(Defect::unplaced(Failure::Limit(run.ending)));
        } else if !has_crashed {
            defects.extend(crash(&own.join("\n"), run.ending));
        }
        Self { run: Run { output: condensed(&own), ending: run.ending }, defects }
    }

    /// Whether it came to its own end: a bad access that it survived does not count.
    pub fn is_orderly(&self) -> bool {
        !self.defects.iter().any(|one| matches!(one.failure, Failure::Crash(_) | Failure::Limit(_)))
    }
}

fn without_sanitizer_reports(output: &str) -> (Vec<&str>, Vec<Defect>) {
    let (mut own, mut defects) = (Vec::new(), Vec::<Defect>::new());
    let mut lines = output.lines().peekable();
    while let Some(line) = lines.next() {
        let defect = if let Some((place, _)) =
            line.split_once(": runtime error: index ").filter(|_| !line.starts_with("panic"))
        {
            let site = place.rsplit_once(':').map_or(place, |(line, _column)| line).to_owned();
            Some(Defect { failure: Failure::OutOfBounds, site, trace: vec![shortened(line)] })
        } else if let Some((_, heading)) = line.split_once("==ERROR: AddressSanitizer: ") {
            let report: Vec<_> =
                lines.by_ref().take_while(|line| !line.starts_with("SUMMARY:")).collect();
            let is_map = |line: &&str| {
                ["Shadow byte", "  0x", "=>0x"].iter().any(|start| line.starts_with(start))
            };
            while lines.next_if(is_map).is_some() {}
            address_defect(heading, &report)
        } else {
            let is_frame = line.len() == 65 && line.bytes().all(|byte| byte == b'=');
            if !is_frame && !line.contains("Sanitizer") && !line.ends_with("==ABORTING") {
                own.push(line);
            }
            None
        };
        if let Some(defect) = defect
            && defects.len() < MOST_DEFECTS
            && defects.iter().all(|known| known.site != defect.site)
        {
            defects.push(defect);
        }
    }
    (own, defects)
}

fn address_defect(heading: &str, report: &[&str]) -> Option<Defect> {
    let kind = heading.split([' ', ':']).next().unwrap_or_default();
    let signal = |name: &str| Failure::Crash(Some(format!("SIG{name}")));
    let failure = match kind {
        // `strcpy(row, row + 1)` is against the standard, but touches nothing that it should not.
        _ if kind.ends_with("-overlap") => return None,
        _ if kind.contains("use-after") => Failure::Dangling,
        _ if kind.contains("-buffer-") || kind == "unknown-crash" => Failure::OutOfBounds,
        "stack-overflow" => signal("SEGV"),
        "SEGV" | "BUS" | "FPE" | "ILL" | "ABRT" => signal(kind),
        // Without the sanitizer, it is the C library that aborts at a bad `free`.
        _ => signal("ABRT"),
    };
    // Wherever a program is loaded, an instruction keeps its place within its page.
    let address =
        heading.split_once("pc ").and_then(|(_, rest)| rest.split(' ').next()).unwrap_or_default();
    let site = address.get(address.len().saturating_sub(3)..).unwrap_or(kind).to_owned();
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let frames = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    Some(Defect { failure, site, trace: frames.take(16).map(|line| shortened(line)).collect() })
}

fn crash(output: &str, ending: Ending) -> Option<Defect> {
    let report = CRASH_REPORTS.iter().filter_map(|sign| output.rfind(sign)).min();
    let signal = match ending {
        Ending::Killed(signal) => Some(signal),
        Ending::Exited(0) => return None,
        // A shell adds 128 to the signal that ended its command.
        Ending::Exited(status @ 129..160) if report.is_some() => Some(status - 128),
        _ => report.map(|_| None)?,
    };
    let report = &output[report.unwrap_or(output.len())..];
    let mut trace: Vec<_> = report.lines().collect();
    if report.starts_with(PYTHON_TRACEBACK) {
        trace.reverse();
    }
    let trace: Vec<_> = trace.into_iter().take(40).map(shortened).collect();
    let is_exception = |word: &&str| {
        word.len() > 9 && word.ends_with("Exception") || word.len() > 5 && word.ends_with("Error")
    };
    let words = trace.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric()));
    let name = words.into_iter().find(is_exception).or(signal.and_then(signal_name));
    let is_place =
        |line: &&String| ["File \"", "\tat ", "panicked at"].iter().any(|sign| line.contains(sign));
    let site = format!(
        "{name:?} {}",
        trace
            .iter()
            .find(is_place)
            .map_or("", |line| line.rsplit(['/', '\\']).next().unwrap_or_default())
    );
    Some(Defect { failure: Failure::Crash(name.map(String::from)), site, trace })
}

/// Both ends of an output, and the last lines between them that could hold a verdict.
fn condensed(lines: &[&str]) -> String {
    let head = lines.len().min(KEPT_LINES);
    let tail = lines.len().saturating_sub(KEPT_LINES).max(head);
    let could_tell =
        |line: &&&str| ["scacco", "SCACCO", "check"].iter().any(|word| line.contains(word));
    let middle: Vec<_> =
        lines[head..tail].iter().rev().filter(could_tell).take(KEPT_LINES).collect();
    let kept = lines[..head].iter().chain(middle.into_iter().rev()).chain(&lines[tail..]);
    kept.map(|line| shortened(line) + "\n").collect()
}

fn shortened(line: &str) -> String {
    if line.len() <= KEPT_OF_A_LINE {
        return line.to_owned();
    }
    let start = line.floor_char_boundary(KEPT_OF_A_LINE / 2);
    let end = line.floor_char_boundary(line.len() - KEPT_OF_A_LINE / 2);
    format!("{}…{}", &line[..start], &line[end..])
}
