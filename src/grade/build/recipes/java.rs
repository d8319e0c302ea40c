//! Java.

use std::ffi::OsString;

use super::{Recipe, local};
use crate::grade::build::sources::{Source, identifiers};
use crate::grade::build::tools::Tool;
use crate::grade::submission::Files;

pub(super) fn recipe<'a>(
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
    Recipe { tools: vec![javac], build: vec![compile], start, ..Recipe::default() }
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
