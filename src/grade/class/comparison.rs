//! How a run's results differ from the last ones written.

use std::collections::HashMap;

use super::notice::{Change, Notice};
use super::register::{Absentee, Digest, Published, Register, digest};
use super::roster::Key;
use crate::grade::Report;

#[derive(Default)]
pub(super) struct Comparison {
    pub changes: Vec<Change>,
    pub notices: Vec<Notice>,
    /// What the register must remember of its students, once the results are written.
    pub published: HashMap<Key, Published>,
    /// The same for those with no submission.
    pub absentees: Vec<Absentee>,
}

impl Comparison {
    pub fn new(register: &Register, reports: &[(&Key, &Report)]) -> Self {
        let entries: HashMap<_, _> =
            register.students.iter().map(|entry| (entry.key(), entry)).collect();
        let mut comparison = Self::default();
        for &(key, report) in reports {
            let as_absentee =
                register.absentees.iter().find(|one| one.key == *key).map(|one| &one.published);
            if let Some(entry) = entries.get(key) {
                let before = entry.published.as_ref().or(as_absentee);
                let published = comparison.note(before, &entry.files, report);
                comparison.published.insert(key.clone(), published);
            } else {
                let unmarked = Published { score: None, files: None, correction: None };
                let published = comparison.note(as_absentee.or(Some(&unmarked)), &None, report);
                comparison.absentees.push(Absentee {
                    key: key.clone(),
                    label: report.label(),
                    published,
                });
            }
        }
        // An absentee whose correction is withdrawn has no report any more.
        for Absentee { key, label, published } in &register.absentees {
            if published.score.is_some() && reports.iter().all(|(other, _)| *other != key) {
                let (who, before) = (label.clone(), Some(published.score));
                comparison.changes.push(Change { who, before, now: None, is_resubmitted: false });
            }
        }
        comparison
    }

    /// Notes how one student's result differs from the last one written, and gives the new one.
    fn note(
        &mut self,
        before: Option<&Published>,
        files: &Option<Digest>,
        report: &Report,
    ) -> Published {
        let is_resubmitted = before.is_some_and(|before| before.files != *files);
        if is_resubmitted || before.map(|before| before.score) != Some(report.score()) {
            let (before, now) = (before.map(|before| before.score), report.score());
            self.changes.push(Change { who: report.label(), before, now, is_resubmitted });
        }
        // A new correction was written for the submission that the lecturer last saw.
        let correction = report.correction.as_ref().map(|correction| {
            let text = digest([
                correction.score.map(|score| score.to_string()).unwrap_or_default(),
                correction.comment.clone(),
            ]);
            let known = before
                .and_then(|before| before.correction.clone())
                .filter(|(known, _)| *known == text);
            known.unwrap_or((text, before.map_or(files, |before| &before.files).clone()))
        });
        if correction.as_ref().is_some_and(|(_, corrected)| corrected != files) {
            self.notices.push(Notice::CorrectedThenResubmitted(report.label()));
        }
        Published { score: report.score(), files: files.clone(), correction }
    }
}
