//! C and C++.

use std::ffi::OsString;

use super::{PROGRAM, Recipe, local};
use crate::grade::build::sources::{Language, Source, file_name};
use crate::grade::build::tools::Tool;
use crate::grade::submission::Files;

pub(super) fn recipe(
    language: Language,
    sources: &[Source],
    files: &mut Files,
    compiler: Tool,
) -> Recipe {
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
                if source.language == Some(Language::C) { "c" } else { "c++" },
                local(&source.path)
            ]);
        }
    }
    command.push("-lm".into());
    mend_includes(sources, files);
    let leniency = match language {
        Language::C => words!["-std=gnu2x", "-fgnu89-inline", "-include", "stdbool.h"],
        _ => words!["-std=gnu++20"],
    };
    Recipe { tools: vec![compiler], build: vec![command], leniency, start: words![PROGRAM] }
}

/// On Windows a header's name may be written in any case, and its path with backslashes.
fn mend_includes(sources: &[Source], files: &mut Files) {
    for source in sources {
        let includes = source.code.lines().filter(|line| line.starts_with('#'));
        for written in includes.filter_map(|line| line.split('"').nth(1)) {
            let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
            let mut names = sources.iter().map(|header| file_name(&header.path));
            let real = names
                .clone()
                .find(|&real| real == name)
                .or(names.find(|real| real.eq_ignore_ascii_case(name)));
            if let Some(real) = real.filter(|&real| real != name || written.contains('\\'))
                && let Some(content) = files.get_mut(&source.path)
            {
                *content = String::from_utf8_lossy(content)
                    .replace(&format!("\"{written}\""), &format!("\"{real}\""))
                    .into();
            }
        }
    }
}
