//! The end of a run: every output is made from the same reports, so all agree on every mark.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::comparison::Comparison;
use super::pupil::{self, LARGEST_SOURCE, Pupil};
use super::register::Entry;
use super::roster::{Key, key};
use super::shelf::Shelf;
use super::worksheet::Worksheet;
use super::{Class, Notice, Results, Upload, marks, page};
use crate::grade::submission::Files;
use crate::grade::{FileError, Outcome, Reason, Report};

impl Class {
    /// Writes the results of everybody who has been graded.
    pub fn publish(mut self) -> Result<Results, FileError> {
        let submitters: Vec<_> =
            self.register.students.iter().map(|one| (&*one.name, one.id.as_deref())).collect();
        let mut owners =
            self.worksheet.as_ref().map(|sheet| sheet.owners(&submitters)).unwrap_or_default();
        let mut pupils = self.pupils(&owners)?;
        pupils.extend(self.corrected_absentees(&mut owners));
        pupils
            .sort_by_cached_key(|(key, pupil)| (pupil.report.student.to_lowercase(), key.clone()));
        let reports: HashMap<_, _> =
            pupils.iter().map(|(key, pupil)| (key.clone(), pupil.report.clone())).collect();

        let mut notices = Vec::new();
        let moodle_scale = self.worksheet.as_ref().and_then(Worksheet::maximum);
        let from = self.rubric.max_score;
        notices
            .extend(moodle_scale.filter(|&to| to != from).map(|to| Notice::Converted { from, to }));
        let filled = self.worksheet.as_ref().map(|sheet| {
            let by_row: Vec<_> = owners.iter().map(|owner| reports.get(owner.as_ref()?)).collect();
            let mut filled = sheet.fill(&by_row, &mut self.register.given);
            let listed: HashSet<_> = owners.iter().flatten().collect();
            let unlisted = pupils.iter().filter(|(key, _)| !listed.contains(key));
            notices.append(&mut filled.notices);
            notices.extend(unlisted.map(|(_, pupil)| Notice::NotInWorksheet(pupil.report.label())));
            (sheet, filled)
        });
        let in_order: Vec<_> = pupils.iter().map(|(key, pupil)| (key, &pupil.report)).collect();
        let Comparison { changes, notices: resubmissions, published, absentees } =
            Comparison::new(&self.register, &in_order);
        notices.extend(resubmissions);
        let mut seen = HashSet::new();
        notices.retain(|notice| seen.insert(notice.to_string()));
        let changes = self.register.scale.is_some().then_some(changes);

        let pupils: Vec<_> = pupils.into_iter().map(|(_, pupil)| pupil).collect();
        let mut outputs =
            pupil::files(&pupils, moodle_scale).map_err(FileError::io(&self.folder))?;
        let in_order: Vec<_> = pupils.iter().map(|pupil| &pupil.report).collect();
        outputs.insert(Results::MARKS.into(), marks::csv(&in_order, &self.rubric));
        let page =
            page::html(&pupils, &self.rubric, changes.as_deref().unwrap_or_default(), &notices);
        outputs.insert(Results::PAGE.into(), page.into());
        let upload = filled.map(|(sheet, filled)| {
            let file = if filled.grades_only.is_some() {
                Results::GRADES_ONLY
            } else {
                Results::WORKSHEET
            };
            outputs.insert(Results::WORKSHEET.into(), filled.csv);
            outputs.extend(filled.grades_only.map(|csv| (Results::GRADES_ONLY.into(), csv)));
            Upload { file, needs_overwrite: filled.needs_overwrite, is_italian: sheet.is_italian }
        });

        let shelf =
            Shelf { folder: &self.folder, submissions: &self.submissions, store: &self.store };
        notices.extend(shelf.arrange(&outputs, &mut self.register)?);
        self.register.scale = Some(self.rubric.max_score);
        for entry in &mut self.register.students {
            entry.published = published.get(&entry.key()).cloned().or(entry.published.take());
        }
        self.register.absentees = absentees;
        self.store.save(&self.register)?;
        Ok(Results {
            reports: pupils.into_iter().map(|pupil| pupil.report).collect(),
            changes,
            notices,
            upload,
        })
    }

    fn pupils(&self, owners: &[Option<Key>]) -> Result<Vec<(Key, Pupil)>, FileError> {
        let rows = self.worksheet.iter().flat_map(|sheet| &sheet.rows);
        let spellings: HashMap<_, _> = rows
            .zip(owners)
            .filter_map(|(row, owner)| Some((owner.as_ref()?, row.submitter())))
            .collect();
        let pupil = |entry: &Entry, outcome: &Outcome| {
            // A spreadsheet writes `?` for the letters that it cannot save.
            let spelling =
                spellings.get(&entry.key()).filter(|name| !name.is_empty() && !name.contains('?'));
            let report = self.report(
                spelling.unwrap_or(&&*entry.name),
                entry.id.as_deref(),
                &entry.key(),
                outcome.clone(),
            );
            let files = entry
                .files
                .as_ref()
                .map(|files| self.store.fetch(files, |size| size <= LARGEST_SOURCE));
            Ok((
                entry.key(),
                Pupil::new(report, &entry.name, files.transpose()?.unwrap_or_default()),
            ))
        };
        self.register
            .students
            .par_iter()
            .filter_map(|entry| Some(pupil(entry, entry.outcome.as_ref()?)))
            .collect()
    }

    /// Those who handed in nothing, but have a correction. They become the owners of their rows.
    fn corrected_absentees(&self, owners: &mut [Option<Key>]) -> Vec<(Key, Pupil)> {
        let registered: HashSet<_> = self.register.students.iter().map(Entry::key).collect();
        let rows = self.worksheet.iter().flat_map(|sheet| &sheet.rows);
        let mut absentees = HashMap::new();
        for (row, owner) in rows.zip(owners).filter(|(_, owner)| owner.is_none()) {
            let Some((name, id)) = row.absentee() else { continue };
            let key = key(name, id);
            if self.corrections.contains_key(&key) && !registered.contains(&key) {
                let report = self.report(name, id, &key, Outcome::review(Reason::NotHandedIn));
                absentees.insert(key.clone(), Pupil::new(report, name, Files::new()));
                *owner = Some(key);
            }
        }
        absentees.into_iter().collect()
    }

    fn report(&self, name: &str, id: Option<&str>, key: &Key, outcome: Outcome) -> Report {
        let report = Report::new(name.to_owned(), self.register.seed, &self.rubric, outcome);
        Report {
            id: id.map(String::from),
            correction: self.corrections.get(key).cloned(),
            ..report
        }
    }
}
