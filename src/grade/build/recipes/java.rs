//! Java.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;

use super::recipe::{Recipe, SOURCES, local};
use crate::grade::Reason;
use crate::grade::build::candidates::Candidate;
use crate::grade::build::sources::{Source, identifiers};
use crate::grade::build::tools::{JAVA_IN_UTF8, Tool};

/// A small JVM that starts quickly, opens no window, and adds nothing to what the program prints.
const OPTIONS: [&str; 6] = [
    "-Djava.awt.headless=true",
    "-Xmx256m",
    "-XX:-PrintWarnings",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];

/// With these a run can change the JVM itself, which a new class loader does not undo.
const LASTING: [&str; 9] = [
    "Runtime",
    "ProcessBuilder",
    "FileDescriptor",
    "Logger",
    "setProperty",
    "setDefault",
    "setDefaultUncaughtExceptionHandler",
    "setSecurityManager",
    "deleteOnExit",
];

/// The host's own `exit`. Its name is as long as `System.exit`, so javac's carets stay in place.
pub(in crate::grade) const EXIT: (&str, &str) = ("System.exit", "$.Host.exit");

pub(super) fn recipe(candidate: &Candidate, wrapper: usize, javac: Tool) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.add_support("Host.java", include_str!("../support/Host.java"));
    // Each file is copied to the name that javac wants: a download renames
    // `Scacchi.java` to `Scacchi (1).java`.
    let mut copy = |source: &Source| {
        let public = top_level_types(source).into_iter().find(|declared| declared.is_public);
        let name = format!("{}.java", public.map_or(source.stem().into(), |public| public.name));
        let path = format!("{}/{name}", source.folder()).trim_start_matches("./").to_owned();
        let text = source.text.replace("java.lang.System.exit(", "System.exit(");
        let text = text.replace(&format!("{}(", EXIT.0), &format!("{}(", EXIT.1));
        // The nearest file keeps a name that two would take.
        let is_first = !recipe.files.contains_key(&format!("{SOURCES}/{path}"));
        recipe.files.entry(format!("{SOURCES}/{path}")).or_insert(text.into());
        is_first.then(|| {
            recipe.listing.add(&name, &source.path[wrapper..], &source.text);
            (local(&path), source.has_main())
        })
    };
    let sources = candidate.sources().filter(|source| source.stem() != "module-info");
    let copies: Vec<_> = sources.filter_map(&mut copy).collect();

    let entry = candidate.entry;
    let mut compile = words![&javac.program, "-encoding", "UTF-8", "-nowarn", "-proc:none"];
    // Joining strings the old way spares each new class loader some milliseconds.
    compile.extend(words!["-XDstringConcat=inline", "-d", "../classi", "../supporto/Host.java"]);
    compile.extend(words!["-sourcepath", local(entry.folder())]);
    let options = [&OPTIONS[..], &JAVA_IN_UTF8].concat();
    compile.extend(options.iter().map(|option| format!("-J{option}").into()));
    // First without the other programs, then with them, and last with only what javac finds it needs.
    let with = |is_wanted: fn(bool) -> bool| {
        let wanted = copies
            .iter()
            .enumerate()
            .filter(|&(at, &(_, has_main))| at == 0 || is_wanted(has_main));
        compile.iter().cloned().chain(wanted.map(|(_, (path, _))| path.clone())).collect()
    };
    let mut attempts = vec![with(|has_main| !has_main), with(|_| true), with(|_| false)];
    attempts.dedup();
    recipe.steps.push(attempts);

    let declared = top_level_types(entry).into_iter().find(|declared| declared.has_main);
    // Since Java 25, `main` needs no class around it.
    recipe.doubt = declared.is_none().then_some(Reason::OtherVersion);
    let mut class = declared.map_or(entry.stem().to_owned(), |declared| declared.name);
    if let Some(package) =
        entry.code.strip_prefix("package ").and_then(|code| code.split(';').next())
    {
        class = format!("{}.{class}", package.trim());
    }
    let mut java = words![javac.program.with_file_name("java").with_extension(EXE_EXTENSION)];
    java.extend(options.iter().map(OsString::from));
    recipe.start = [java.clone(), words!["-cp", "classi", &class]].concat();
    if !candidate.sources().any(|source| source.uses(&LASTING)) {
        recipe.host = Some([java, words!["-cp", "classi", "$.Host", "classi", &class]].concat());
    }
    Recipe { tools: vec![javac], ..recipe }
}

struct JavaType {
    name: String,
    is_public: bool,
    has_main: bool,
}

fn top_level_types(source: &Source) -> Vec<JavaType> {
    let (mut types, mut depth) = (Vec::<JavaType>::new(), 0);
    for piece in source.code.split_inclusive(['{', '}']) {
        let words: Vec<_> = identifiers(piece).collect();
        let declared = words
            .windows(2)
            .find(|pair| ["class", "interface", "enum", "record"].contains(&pair[0]));
        if let Some(pair) = declared.filter(|_| depth == 0) {
            types.push(JavaType {
                name: pair[1].to_owned(),
                is_public: words.contains(&"public"),
                has_main: false,
            });
        } else if let Some(last) = types.last_mut() {
            last.has_main |= words.windows(2).any(|pair| pair == ["void", "main"]);
        }
        depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
    }
    types
}
