//! One student as the results show them: the report, the sources, and the names of their files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::register::{Digest, digest};
use super::shelf::Outputs;
use super::{Results, names};
use crate::grade::submission::{Files, portable, wrapper_length};
use crate::grade::{Report, build};
use crate::italian::decimal;

/// A larger file is data, not something that a student wrote.
pub(super) const LARGEST_SOURCE: u64 = 256 << 10;
const MOST_SOURCES: usize = 100;
/// File systems take 255 bytes, and the results folder may need to add a few.
const LONGEST_STEP: usize = 200;

pub(super) struct Pupil {
    pub report: Report,
    /// Paths, without the folders that hold them all, and texts.
    pub sources: Vec<(String, String)>,
    /// The same for submissions that differ only in spacing, comments and the names of files.
    pub fingerprint: Option<Digest>,
    /// What their files are called, from the name in the register, which does not change.
    stem: String,
}

impl Pupil {
    pub fn new(report: Report, registered_name: &str, mut files: Files) -> Self {
        let wrapper = wrapper_length(&files);
        let found = build::decode(&mut files);
        let essences: BTreeSet<_> = found.iter().map(|source| source.essence()).collect();
        let mut sources: Vec<_> =
            found.into_iter().map(|source| (source.path, source.text)).collect();
        // In a language that is not recognised, any text may be the program.
        if sources.is_empty() {
            let is_text =
                |(_, text): &(String, String)| !text.contains('\0') && !text.trim().is_empty();
            sources.extend(
                files
                    .into_iter()
                    .filter_map(|(path, all)| Some((path, String::from_utf8(all).ok()?)))
                    .filter(is_text),
            );
        }
        sources.truncate(MOST_SOURCES);
        sources.iter_mut().for_each(|(path, _)| drop(path.drain(..wrapper)));
        let name = names::for_a_file(registered_name);
        Self {
            stem: portable(&report.id.as_ref().map_or(name.clone(), |id| format!("{name}_{id}"))),
            fingerprint: (!essences.is_empty()).then(|| digest(essences)),
            sources,
            report,
        }
    }
}

/// The groups of two or more whose submissions are the same, as places in `pupils`.
pub(super) fn lookalikes(pupils: &[Pupil]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (at, pupil) in pupils.iter().enumerate().filter(|(_, pupil)| pupil.fingerprint.is_some()) {
        groups.entry(&pupil.fingerprint).or_default().push(at);
    }
    let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
    groups.sort();
    groups
}

/// Each student's feedback and sources, and the zip of all feedback. `moodle_scale` is the
/// worksheet's maximum.
pub(super) fn files(pupils: &[Pupil], moodle_scale: Option<f64>) -> io::Result<Outputs> {
    let (mut outputs, mut stems) = (Outputs::new(), HashSet::new());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for Pupil { report, sources, stem, .. } in pupils {
        let mut stem = stem.clone();
        while !stems.insert(stem.to_lowercase()) {
            stem.push('+');
        }
        // With the byte-order mark, browsers and editors need not guess the encoding.
        let mut text = format!("\u{feff}{}", report.to_text(false));
        if let Some(scale) = moodle_scale.filter(|&scale| scale != report.rubric.max_score)
            && let Some(grade) = report.score_out_of(scale)
        {
            text += &format!(
                "\nSu Moodle il voto compare come {} su {}.\n",
                decimal(grade),
                decimal(scale)
            );
        }
        let entry = match report.id {
            Some(_) => format!("{stem}_assignsubmission_file_/valutazione-scacco.txt"),
            None => format!("{stem}.txt"),
        };
        zip.start_file(entry, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
        outputs.insert(format!("{}/{stem}.txt", Results::FEEDBACK), text.into());

        // Names that are too long, or that some file system would take for one another, are left out.
        let mut taken = HashSet::new();
        for (path, text) in sources {
            let path = path.split('/').map(portable).collect::<Vec<_>>().join("/");
            let lower = path.to_lowercase();
            let is_under_a_file =
                lower.match_indices('/').any(|(at, _)| taken.contains(&lower[..at]));
            if path.len() <= LONGEST_STEP && !is_under_a_file && taken.insert(lower) {
                outputs.insert(format!("{}/{stem}/{path}", Results::SOURCES), text.clone().into());
            }
        }
    }
    outputs.insert(Results::FEEDBACK_ZIP.to_owned(), zip.finish()?.into_inner());
    Ok(outputs)
}
