//! C and C++.

use std::ffi::OsString;

use super::recipe::{Checks, PROGRAM, Recipe, SOURCES, Words, local};
use crate::grade::build::candidates::Candidate;
use crate::grade::build::sources::{Language, Source, file_name, identifiers};
use crate::grade::build::tools::{Tool, ZEROING};

const TWIN: &str = "./gemello.exe";
const SECURE: &str = include_str!("../support/secure.h");

/// What makes a program behave alike under every distribution's compiler, on every processor.
const ALIKE: [&str; 6] =
    ["-O0", "-pipe", "-fsigned-char", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-fpermissive"];

/// What a student's compiler lets pass with a warning, and newer ones refuse unless told.
const TOLERATED: [&str; 5] = [
    "return-type",
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
];

pub(super) fn recipe(candidate: &Candidate, compiler: Tool) -> Recipe {
    let is_c = candidate.entry.language == Some(Language::C);
    let mut recipe = Recipe::default();
    recipe.add_support("host.c", include_str!("../support/host.c"));
    for source in candidate.sources() {
        recipe.files.insert(format!("{SOURCES}/{}", source.path), mended(source, candidate).into());
    }

    let mut command = words![&compiler.program];
    command.extend(ALIKE.map(OsString::from));
    command.extend(compiler.flags.iter().map(OsString::from));
    command.extend(TOLERATED.map(|warning| format!("-Wno-error={warning}").into()));
    for header in candidate.sources().filter(|source| source.language.is_none()) {
        command.extend(words!["-idirafter", local(header.folder())]);
    }
    let mut dialects = if is_c {
        command.push("-fcommon".into());
        vec![words!["-std=gnu17"], words!["-std=gnu2x", "-fgnu89-inline", "-include", "stdbool.h"]]
    } else {
        vec![words![], words!["-std=gnu++20"], words!["-std=gnu++14"]]
    };
    if cfg!(not(windows)) {
        command.extend(words!["-idirafter", "../supporto"]);
        add_stand_ins(candidate, &mut recipe, &mut dialects);
    }
    let attempts = source_lists(candidate).into_iter().flat_map(|sources| {
        let sources =
            [sources, words!["-x", language_flag(candidate.entry), "../supporto/host.c", "-lm"]]
                .concat();
        dialects
            .iter()
            .map(|dialect| [&command[..], dialect, &sources].concat())
            .collect::<Vec<_>>()
    });
    recipe.steps.push(attempts.collect());

    let output = |program: &str| words!["-w", "-o", format!("../{program}")];
    let sanitizers =
        words!["-g1", "-fsanitize=address,bounds", "-fsanitize-recover=address,bounds"];
    // With this, C++ checks the indices of strings and vectors, which no sanitizer sees.
    let mut twin = [output(TWIN), words!["-D_GLIBCXX_ASSERTIONS"]].concat();
    if compiler.flags.contains(&ZEROING) {
        twin.push("-ftrivial-auto-var-init=pattern".into());
    }
    let warnings = ["-fanalyzer", "-Wconditional-uninitialized"].map(|flag| {
        words!["-ftrivial-auto-var-init=uninitialized", "-Wuninitialized", flag, "-o", "../avvisi"]
    });
    let checks = Checks {
        sanitized: [output(PROGRAM), sanitizers].concat(),
        plain: output(PROGRAM),
        twin,
        start_twin: words![TWIN],
        warnings: warnings.into(),
    };
    Recipe {
        tools: vec![compiler],
        checks: Some(checks),
        start: words![PROGRAM],
        host: Some(words![PROGRAM]),
        ..recipe
    }
}

fn add_stand_ins(candidate: &Candidate, recipe: &mut Recipe, dialects: &mut Vec<Words>) {
    let uses = |words: &[&str]| candidate.sources().any(|source| source.uses(words));
    if uses(&["conio"]) {
        recipe.add_support("conio.h", include_str!("../support/conio.h"));
    }
    if uses(&["windows", "Windows"]) {
        recipe.add_support("windows.h", include_str!("../support/windows.h"));
    }
    if uses(&identifiers(SECURE).filter(|name| name.ends_with("_s")).collect::<Vec<_>>()) {
        recipe.add_support("secure.h", SECURE);
        // The plain dialects stay, for students who wrote their own stand-ins.
        let secure = words!["-include", "../supporto/secure.h"];
        *dialects = dialects
            .iter()
            .flat_map(|one| [[one.clone(), secure.clone()].concat(), one.clone()])
            .collect();
    }
}

/// The files to compile: all that could belong, then those whose header is included, then none.
fn source_lists(candidate: &Candidate) -> Vec<Words> {
    let included: Vec<_> = candidate.sources().flat_map(Source::includes).map(last_step).collect();
    let helpers: Vec<_> = candidate
        .helpers()
        .filter(|source| source.language.is_some() && !included.contains(&file_name(&source.path)))
        .collect();
    let has_header = |source: &Source| {
        included
            .iter()
            .any(|name| name.rsplit_once('.').is_some_and(|(stem, _)| stem == source.stem()))
    };
    let list = |is_wanted: &dyn Fn(&Source) -> bool| {
        let wanted =
            [&candidate.entry].into_iter().chain(helpers.iter().filter(|one| is_wanted(one)));
        wanted.flat_map(|source| words!["-x", language_flag(source), local(&source.path)]).collect()
    };
    let mut lists: Vec<Words> = vec![list(&|_| true), list(&has_header), list(&|_| false)];
    lists.dedup();
    lists
}

fn language_flag(source: &Source) -> &'static str {
    if source.language == Some(Language::C) { "c" } else { "c++" }
}

fn last_step(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The source as Visual C++ would take it: with `void main`, and with headers named in any case or
/// behind backslashes. A header whose folder was lost in a download is found too.
fn mended(source: &Source, candidate: &Candidate) -> String {
    let mut text = source.text.replace("<Windows.h>", "<windows.h>");
    if source.language == Some(Language::Cpp) {
        text = text.replace("void main(", "int  main(").replace("void main (", "int  main (");
    }
    for written in source.includes() {
        let name = last_step(written);
        let mut paths = candidate.sources().map(|other| &other.path);
        let exact = paths.clone().find(|path| file_name(path) == name);
        let real = exact.or(paths.find(|path| file_name(path).eq_ignore_ascii_case(name)));
        if let Some(real) =
            real.filter(|real| !real.ends_with(written.trim_start_matches(['.', '/'])))
        {
            text = text.replace(&format!("\"{written}\""), &format!("\"{}\"", file_name(real)));
        }
    }
    text
}
