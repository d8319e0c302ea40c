//! Whose fault a failed build is.

use super::recipes::JAVA_EXIT;
use super::sources::identifiers;
use crate::grade::{Ending, Outcome, Reason, Run};

/// What compilers say when a program needs something that this machine lacks.
const MISSING_HERE: [(&str, Reason); 8] = [
    ("' file not found", Reason::MissingHeader),
    ("does not exist\nimport ", Reason::MissingLibrary),
    ("unlinked crate", Reason::MissingLibrary),
    ("can't find crate", Reason::MissingLibrary),
    ("missing crate", Reason::MissingLibrary),
    (": not found", Reason::MissingCommand),
    ("not recognized as an internal", Reason::MissingCommand),
    ("riconosciuto come comando", Reason::MissingCommand),
];

/// What they say of syntax that an older or a newer version of the language accepts.
const OTHER_VERSION: [&str; 10] = [
    "Missing parentheses in call to",
    "multiple exception types must be parenthesized",
    "SyntaxError: f-string",
    "\n    print ",
    "\n    match ",
    "\n    type ",
    "preview feature",
    "not supported in -source",
    "symbol:   variable IO\n",
    "is a keyword, and may not be used as an identifier",
];

/// Functions that only Windows compilers have, and that have no stand-in.
const WINDOWS_ONLY: [&str; 12] = [
    "itoa",
    "_itoa",
    "strlwr",
    "strupr",
    "strrev",
    "stricmp",
    "_stricmp",
    "_setmode",
    "gotoxy",
    "textcolor",
    "fread_s",
    "strerror_s",
];

/// Functions of POSIX that compilers for Windows lack.
const NOT_ON_WINDOWS: [&str; 7] =
    ["getline", "getdelim", "strndup", "strsep", "strcasestr", "bzero", "fork"];

/// What a build step that did not succeed comes to. `doubt` is the recipe's own reason, if it has
/// one, to think that the compiler is too old.
pub(in crate::grade) fn failure(step: &Run, doubt: Option<&Reason>) -> Outcome {
    let reason = match step.ending {
        Ending::Exited(_) => lacking(&step.output).or(doubt.cloned()),
        Ending::Flooded => None,
        _ => Some(Reason::BuildLimits),
    };
    let output = step.excerpt().replace(JAVA_EXIT.1, JAVA_EXIT.0);
    match reason {
        Some(reason) => Outcome::Review { reason, output },
        None => Outcome::BuildFailed(output),
    }
}

fn lacking(output: &str) -> Option<Reason> {
    let is_missing_header =
        |line: &str| line.contains("fatal error: ") && line.ends_with("No such file or directory");
    let is_unknown = |signs: &[&str], is_name: fn(&str) -> bool| {
        let lines = output.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
        lines.flat_map(identifiers).any(is_name)
    };
    let signs = ["undefined reference", "not declared", "undeclared", "unknown type name"];
    let is_windows_only = |word: &str| {
        WINDOWS_ONLY.contains(&word) || word.contains("Console") || word.contains("CONSOLE")
    };
    if output.lines().any(is_missing_header) {
        Some(Reason::MissingHeader)
    } else if cfg!(windows) && is_unknown(&signs[..1], |word| NOT_ON_WINDOWS.contains(&word)) {
        Some(Reason::NotOnWindows)
    } else if cfg!(not(windows)) && is_unknown(&signs, is_windows_only) {
        Some(Reason::WindowsOnly)
    } else if OTHER_VERSION.iter().any(|sign| output.contains(sign)) {
        Some(Reason::OtherVersion)
    } else {
        MISSING_HERE.into_iter().find(|(sign, _)| output.contains(sign)).map(|(_, reason)| reason)
    }
}
