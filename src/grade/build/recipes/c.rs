//! C and C++.

use std::ffi::OsString;

use super::recipe::{Checks, PROGRAM, Recipe, SOURCES, Watch, Words, local};
use crate::grade::build::candidates::Candidate;
use crate::grade::build::sources::{Language, Source, file_name, identifiers};
use crate::grade::build::tools::{Tool, ZEROING};

const TWIN: &str = "./gemello.exe";
const SECURE: &str = include_str!("../support/secure.h");

/// What makes a program behave alike under every distribution's compiler, on every processor.
const ALIKE: [&str; 6] =
    ["-O0", "-pipe", "-fsigned-char", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-fpermissive"];

/// Linux's size of stack and its `printf` formats, and a way in for the host.
const ON_WINDOWS: [&str; 3] = [
    "-Wl,--stack,8388608",
    "-D__USE_MINGW_ANSI_STDIO=1",
    "-Wl,--wrap=main,--wrap=exit,--wrap=system",
];
const HOST: &str = if cfg!(windows) {
    include_str!("../support/host_windows.c")
} else {
    include_str!("../support/host.c")
};

pub(super) fn recipe(candidate: &Candidate, compiler: Tool) -> Recipe {
    let is_c = candidate.entry.language == Some(Language::C);
    let mut recipe = Recipe::default();
    recipe.add_support("host.c", HOST);
    recipe.add_support("empty.c", "int main(void) { return 0; }\n");
    for source in candidate.sources() {
        recipe.files.insert(format!("{SOURCES}/{}", source.path), mended(source, candidate).into());
    }

    let mut command = words![&compiler.program];
    command.extend(ALIKE.map(OsString::from));
    command.extend(compiler.flags.iter().map(OsString::from));
    command.extend(ON_WINDOWS.iter().filter(|_| cfg!(windows)).map(OsString::from));
    for header in candidate.sources().filter(|source| source.language.is_none()) {
        command.extend(words!["-idirafter", local(header.folder())]);
    }
    let mut dialects = if is_c {
        // Files may define one variable twice with `-fcommon`, but the sanitizer then cannot guard it.
        let with_bool =
            |standard| words![standard, "-fcommon", "-fgnu89-inline", "-include", "stdbool.h"];
        vec![
            words!["-std=gnu11", "-fno-common"],
            words!["-std=gnu11", "-fcommon"],
            with_bool("-std=gnu2x"),
            with_bool("-std=gnu11"),
        ]
    } else {
        vec![words![], words!["-std=gnu++20"], words!["-std=gnu++14"]]
    };
    // The real `getch` of Windows would wait for a key on a console that nobody sees.
    command.extend(words![if cfg!(windows) { "-I" } else { "-idirafter" }, "../supporto"]);
    add_stand_ins(candidate, &mut recipe, &mut dialects);
    let language = language_flag(candidate.entry);
    let host = words!["-x", language, "../supporto/host.c"];
    let attempts = source_lists(candidate).into_iter().flat_map(|sources| {
        let attempt =
            |dialect: &Words| [&command[..], dialect, &host, &sources, &["-lm".into()]].concat();
        dialects.iter().map(attempt).collect::<Vec<_>>()
    });
    recipe.steps.push(attempts.collect());
    let empty = words!["-x", language, "../supporto/empty.c", "-o", "../vuoto.exe", "-lm"];
    recipe.control = Some([command, host, empty].concat());

    let output = |program: &str| words!["-w", "-o", format!("../{program}")];
    let sanitizers =
        words!["-g1", "-fsanitize=address,bounds", "-fsanitize-recover=address,bounds"];
    // An empty archive satisfies the linker, which is told to look for the missing library.
    recipe.add_support("libubsan.a", "!<arch>\n");
    recipe.add_support("bounds.c", include_str!("../support/bounds.c"));
    let indices = words!["-fsanitize=bounds", "-L../supporto", "../supporto/bounds.c"];
    // With this, C++ checks the indices of strings and vectors, which no sanitizer sees.
    let mut twin = [output(TWIN), words!["-D_GLIBCXX_ASSERTIONS"]].concat();
    let sees_unset = compiler.flags.contains(&ZEROING);
    if sees_unset {
        twin.push("-ftrivial-auto-var-init=pattern".into());
    }
    let warnings = ["-fanalyzer", "-Wconditional-uninitialized"].map(|flag| {
        words!["-ftrivial-auto-var-init=uninitialized", "-Wuninitialized", flag, "-o", "../avvisi"]
    });
    let checks = Checks {
        judged: [
            (Watch::Memory, sanitizers),
            (Watch::Indices, indices),
            (Watch::Nothing, words![]),
        ]
        .map(|(watch, options)| (watch, [output(PROGRAM), options].concat()))
        .into(),
        sees_unset,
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
    if cfg!(windows) && uses(&["fopen"]) {
        recipe.add_support("null_file.h", include_str!("../support/null_file.h"));
        try_first_with("null_file.h", dialects);
    }
    if cfg!(not(windows)) && uses(&["windows", "Windows"]) {
        recipe.add_support("windows.h", include_str!("../support/windows.h"));
    }
    if uses(&identifiers(SECURE).filter(|name| name.ends_with("_s")).collect::<Vec<_>>()) {
        recipe.add_support("secure.h", SECURE);
        try_first_with("secure.h", dialects);
    }
}

/// The plain dialects stay, for students who gave the header's names to functions of their own.
fn try_first_with(header: &str, dialects: &mut Vec<Words>) {
    let include = words!["-include", format!("../supporto/{header}")];
    let both = |one: &Words| [[&one[..], &include].concat(), one.clone()];
    *dialects = dialects.iter().flat_map(both).collect();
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
