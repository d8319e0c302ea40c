//! The programs among a student's files. Names prove nothing, so each one is there to be tried.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::sources::{Language, Source, file_name};
use crate::grade::Reason;
use crate::grade::submission::{Files, wrapper_length};

/// More programs than this are not one exercise.
const MOST_CANDIDATES: usize = 16;

pub(super) struct Candidate<'a> {
    /// Where the program starts.
    pub entry: &'a Source,
    /// The other sources that it could use, nearest first. Of namesakes, only the nearest.
    pub others: Vec<&'a Source>,
}

pub(super) fn find<'a>(sources: &'a [Source], files: &Files) -> Result<Vec<Candidate<'a>>, Reason> {
    let owners = files.keys().filter_map(|path| Some(path.split_once("_assignsubmission_")?.0));
    if owners.collect::<HashSet<_>>().len() > 1 {
        return Err(Reason::WholeClass);
    }
    let wrapper = wrapper_length(files);
    // What needs a test framework cannot be built here, and is never the program itself.
    let sources: Vec<_> = sources.iter().filter(|source| !source.is_unit_test()).collect();
    let imported: HashSet<_> = sources.iter().flat_map(|source| source.imports()).collect();
    let entries = sources.iter().filter(|source| {
        let is_only_a_module = source.language == Some(Language::Python)
            && imported.contains(source.stem())
            && !source.uses(&["__main__", "argv", "argparse"]);
        source.has_main() && !is_only_a_module
    });

    // Students often hand in the same program both loose and zipped.
    let (mut candidates, mut seen) = (Vec::<Candidate>::new(), HashSet::new());
    for entry in entries {
        let candidate = Candidate::around(entry, &sources);
        let parts: BTreeSet<_> = candidate.helpers().map(|source| &source.text).collect();
        if seen.insert((&entry.text, parts)) {
            candidates.push(candidate);
        }
        if candidates.len() > MOST_CANDIDATES {
            let names = candidates.iter().map(|one| one.entry.path[wrapper..].to_owned());
            return Err(Reason::SeveralPrograms(names.collect()));
        }
    }
    if files.is_empty() {
        Err(Reason::Empty)
    } else if candidates.is_empty() {
        Err(Reason::NoProgram(files.keys().map(|path| path[wrapper..].to_owned()).collect()))
    } else {
        Ok(candidates)
    }
}

impl<'a> Candidate<'a> {
    fn around(entry: &'a Source, sources: &[&'a Source]) -> Self {
        let shared_folders = |source: &Source| {
            let pairs = source.folder().split('/').zip(entry.folder().split('/'));
            pairs.take_while(|(one, other)| one == other).count()
        };
        let mut others = sources.to_vec();
        others.sort_by_key(|source| (Reverse(shared_folders(source)), source.path.len()));
        let mut names = HashSet::from([file_name(&entry.path)]);
        let mut texts = HashSet::from([&entry.text]);
        others.retain(|source| {
            // Copies would define everything twice; but a header or a module is asked for by name.
            let is_named = matches!(source.language, None | Some(Language::Python));
            entry.goes_with(source)
                && names.insert(file_name(&source.path))
                && (texts.insert(&source.text) || is_named)
        });
        Self { entry, others }
    }

    pub fn sources(&self) -> impl Iterator<Item = &'a Source> + Clone {
        [self.entry].into_iter().chain(self.others.iter().copied())
    }

    /// The other sources that are not programs of their own; in Python, those that it imports.
    pub fn helpers(&self) -> impl Iterator<Item = &'a Source> + use<'a> {
        if self.entry.language != Some(Language::Python) {
            let helpers = self.others.iter().copied().filter(|source| !source.has_main());
            return helpers.collect::<Vec<_>>().into_iter();
        }
        let (mut reached, mut left) = (vec![self.entry], self.others.clone());
        let mut next = 0;
        while let Some(names) = reached.get(next).map(|source| source.imports().collect::<Vec<_>>())
        {
            reached.extend(left.extract_if(.., |source| names.contains(&source.stem())));
            next += 1;
        }
        reached.split_off(1).into_iter()
    }
}
