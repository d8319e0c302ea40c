//! How each language is built and started. Builds run among the sources, and write one level up.

use std::ffi::OsString;

use super::sources::{Language, Source, file_name};
use super::tools::{Tool, Tools};
use crate::grade::submission::Files;
use crate::grade::workshop::SOURCES;

pub(in crate::grade) type Words = Vec<OsString>;

#[derive(Default)]
pub(in crate::grade) struct Recipe {
    pub tools: Vec<Tool>,
    pub build: Vec<Words>,
    /// Relative to the scratch folder.
    pub start: Words,
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

const PROGRAM: &str = "./programma.exe";

/// Fails with the reason, in Italian, if a tool is missing.
pub(super) fn recipe(
    entry: &Source,
    sources: &[Source],
    files: &mut Files,
    tools: &Tools,
) -> Result<Recipe, String> {
    let need = |names: &[&str]| {
        let tool = names.iter().find_map(|name| tools.find(name));
        tool.ok_or_else(|| format!("su questa macchina manca «{}»", names[0]))
    };
    let written_in =
        |language| sources.iter().filter(move |source| source.language == Some(language));
    Ok(match entry.language {
        Some(Language::Python) => {
            python(entry, written_in(Language::Python), need(&["python3", "python"])?)
        }
        Some(Language::Java) => java(entry, written_in(Language::Java), files, need(&["javac"])?),
        Some(Language::Rust) => rust(entry, files, need(&["rustc"])?, tools.find("cc")),
        Some(Language::Cpp) => c_family(Language::Cpp, sources, need(&["c++", "g++", "clang++"])?),
        _ => c_family(Language::C, sources, need(&["cc", "gcc", "clang"])?),
    })
}

/// A path that no tool can take for an option.
fn local(path: &str) -> OsString {
    format!("./{path}").into()
}

fn c_family(language: Language, sources: &[Source], compiler: Tool) -> Recipe {
    let mut command = words![&compiler.program, "-w", "-pipe", "-o", format!("../{PROGRAM}")];
    if language == Language::C {
        // What older compilers let pass with a warning, newer ones refuse unless told.
        let lenient = [
            "implicit-function-declaration",
            "implicit-int",
            "int-conversion",
            "incompatible-pointer-types",
        ];
        command.extend(lenient.map(|warning| format!("-Wno-error={warning}").into()));
        command.push("-fcommon".into());
    }
    for header in sources.iter().filter(|source| source.language.is_none()) {
        command.extend(words!["-idirafter", local(header.folder())]);
    }
    for source in sources {
        let name = file_name(&source.path);
        let is_included = sources.iter().flat_map(|other| other.code.lines()).any(|line| {
            line.starts_with('#') && line.split(['"', '/', '<', '>']).any(|part| part == name)
        });
        if !is_included && [Some(Language::C), Some(language)].contains(&source.language) {
            command.extend(words![
                "-x",
                if language == Language::C { "c" } else { "c++" },
                local(&source.path)
            ]);
        }
    }
    command.push("-lm".into());
    Recipe { tools: vec![compiler], build: vec![command], start: words![PROGRAM] }
}

fn python<'a>(entry: &Source, modules: impl Iterator<Item = &'a Source>, python: Tool) -> Recipe {
    let mut check = words![&python.program, "-I", "-m", "py_compile"];
    check.extend(modules.map(|module| local(&module.path)));
    let start = words![&python.program, "-X", "utf8", format!("{SOURCES}/{}", entry.path)];
    Recipe { tools: vec![python], build: vec![check], start }
}

fn java<'a>(
    entry: &Source,
    classes: impl Iterator<Item = &'a Source>,
    files: &mut Files,
    javac: Tool,
) -> Recipe {
    // A small, quick JVM: it is started once for every board.
    let options = ["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
    let mut compile =
        words![&javac.program, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "../classi"];
    compile.extend(options.map(|option| format!("-J{option}").into()));
    for (number, source) in classes.filter(|source| source.stem() != "module-info").enumerate() {
        // A download renames `Scacchi.java` to `Scacchi (1).java`, which javac refuses.
        let public = top_level_types(source).into_iter().find(|declared| declared.is_public);
        let path = match public.filter(|public| public.name != source.stem()) {
            Some(public) => format!("rinominato-{number}/{}.java", public.name),
            None => format!("{}/{}.java", source.folder(), source.stem())
                .trim_start_matches("./")
                .to_owned(),
        };
        if let Some(content) = files.remove(&source.path) {
            files.insert(path.clone(), content);
        }
        compile.push(local(&path));
    }

    let class = top_level_types(entry).into_iter().find(|declared| declared.has_main);
    let class = class.map_or(entry.stem().to_owned(), |declared| declared.name);
    let package = entry.code.strip_prefix("package ").and_then(|code| code.split(';').next());
    let mut start = words![javac.program.with_file_name("java"), "-cp", "classi"];
    start.extend(options.map(OsString::from));
    start.push(
        package.map_or(class.clone(), |package| format!("{}.{class}", package.trim())).into(),
    );
    Recipe { tools: vec![javac], build: vec![compile], start }
}

struct JavaType {
    name: String,
    is_public: bool,
    has_main: bool,
}

fn top_level_types(source: &Source) -> Vec<JavaType> {
    let (mut types, mut depth) = (Vec::<JavaType>::new(), 0);
    for piece in source.code.split_inclusive(['{', '}']) {
        let words: Vec<_> = piece
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|w| !w.is_empty())
            .collect();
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

/// Without Cargo, which would want the network and a home folder.
fn rust(entry: &Source, files: &Files, rustc: Tool, linker: Option<Tool>) -> Recipe {
    let manifest = files.iter().find(|(path, _)| file_name(path) == "Cargo.toml");
    let manifest =
        manifest.map(|(_, content)| String::from_utf8_lossy(content)).unwrap_or_default();
    let setting =
        |key| manifest.lines().find_map(|line| line.trim().strip_prefix(key)?.split('"').nth(1));
    let command = |name: &str| {
        words![
            &rustc.program,
            "--edition",
            setting("edition").unwrap_or("2021"),
            "--cap-lints=allow",
            "--crate-name",
            name
        ]
    };

    let (mut build, mut program) = (Vec::new(), command("programma_da_valutare"));
    let library = files.keys().find(|path| path.ends_with("src/lib.rs"));
    if let (Some(library), Some(name)) =
        (library, setting("name").map(|name| name.replace('-', "_")))
    {
        build.push(
            [command(&name), words!["--crate-type=rlib", "-o", "../libreria.rlib", local(library)]]
                .concat(),
        );
        program.extend(words!["--extern", format!("{name}=../libreria.rlib")]);
    }
    program.extend(words!["-o", format!("../{PROGRAM}"), local(&entry.path)]);
    build.push(program);
    Recipe { tools: [rustc].into_iter().chain(linker).collect(), build, start: words![PROGRAM] }
}
