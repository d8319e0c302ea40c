//! The start of a run: everything is checked before anything is written or graded.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::people::People;
use super::register::{self, Entry, Register, SavedWorksheet, Store};
use super::roster::{Student, key, roster};
use super::worksheet::Worksheet;
use super::{Class, Request, Results, corrections, names, shelf};
use crate::grade::{Course, FileError, Grader, Options, Outcome, Problem, Templates, saved};

/// What a run leaves in its folder, in any version.
const RESULTS: [&str; 5] =
    [Results::MARKS, Results::WORKSHEET, Results::PAGE, Results::FEEDBACK_ZIP, Results::FEEDBACK];
const ARCHIVES: [&str; 3] = [register::FOLDER, shelf::ATTIC, Results::SOURCES];

impl Class {
    /// Checks the request against the folder, and stores the submissions that are new.
    pub fn open(request: &Request) -> Result<Self, FileError> {
        let folder = &request.folder;
        let submissions =
            request.submissions.canonicalize().map_err(FileError::io(&request.submissions))?;
        if ARCHIVES.iter().any(|name| {
            folder.join(name).canonicalize().is_ok_and(|own| submissions.starts_with(own))
        }) {
            return Err(Problem::ReservedFolder.at(&request.submissions));
        }
        let mut store = Store::at(folder);
        let mut register = match store.load()? {
            Some(register) => register,
            None if !request.force && has_results(folder, &submissions) => {
                return Err(Problem::ResultsWithoutRegister.at(folder));
            }
            // A fresh seed, so that the net is one that no student has seen. Nine digits are easy to copy.
            None => Register::new(RandomState::new().hash_one(()) % 1_000_000_000),
        };
        let old_worksheet = register.worksheet.as_ref().map(|saved| saved.path.clone());
        settle_terms(&mut register, request)?;
        let students = roster(&request.submissions, &own_files(request, &register, old_worksheet))?;
        if !request.force {
            refuse_other_assignment(&students, &register, request)?;
        }

        let worksheet = register.worksheet.as_ref();
        let worksheet = worksheet
            .map(|saved| {
                Worksheet::parse(&saved.text, request.worksheet.as_ref().unwrap_or(&saved.path))
            })
            .transpose()?;
        if let (Some(worksheet), Some(path)) = (&worksheet, &request.worksheet) {
            let submitters: Vec<_> =
                students.iter().map(|one| (&*one.name, one.id.as_deref())).collect();
            if worksheet.owners(&submitters).iter().all(Option::is_none) {
                return Err(Problem::NobodyInWorksheet.at(path));
            }
        }
        let rubric = register
            .course
            .rubric(register.max_score, worksheet.as_ref().and_then(Worksheet::maximum))?;
        let path = folder.join(corrections::FILE);
        let scale = register.scale.unwrap_or(rubric.max_score);
        let people = People::new(&students, &register, worksheet.as_ref());
        let corrections = corrections::read(&path, &people, scale)?;
        if scale != rubric.max_score
            && corrections.values().any(|correction| correction.score.is_some())
        {
            return Err(Problem::ScaleChanged { old: scale, new: rubric.max_score }.at(&path));
        }

        store.lock()?;
        enrol(&students, &mut register, &store, request)?;
        store.save(&register)?;
        corrections::provide(&path)?;
        let timeout = register.course.timeout(register.timeout);
        let options = Options {
            seed: register.seed,
            timeout,
            confined: request.confined,
            templates: Templates::default(),
        };
        let grader = Grader::new(options)
            .with_stop(request.stop.clone())
            .with_boards(&register.course.boards());
        Ok(Self {
            folder: folder.clone(),
            submissions,
            store,
            register,
            grader,
            rubric,
            worksheet,
            corrections,
        })
    }
}

fn has_results(folder: &Path, submissions: &Path) -> bool {
    let is_result = |path: PathBuf| {
        path.symlink_metadata().is_ok()
            && !path.canonicalize().is_ok_and(|real| real == submissions)
    };
    RESULTS.iter().any(|name| is_result(folder.join(name)))
}

/// What the request says wins. The course file is read again, if it is still where it was.
fn settle_terms(register: &mut Register, request: &Request) -> Result<(), FileError> {
    let course = match &request.course {
        Some(course) => course.clone(),
        None if register.course.path.is_file() => Course::read(&register.course.path)?,
        None => register.course.clone(),
    };
    // An earlier choice yields to a course file that has been given again or edited since.
    let yields = |new: Option<f64>, old| new.is_some() && (request.course.is_some() || new != old);
    register.max_score.take_if(|_| yields(course.max_score, register.course.max_score));
    register.timeout.take_if(|_| yields(course.timeout, register.course.timeout));
    register.course = course;
    register.max_score = request.max_score.or(register.max_score);
    register.timeout = request.timeout.or(register.timeout);
    register.seed = request.seed.unwrap_or(register.seed);
    if let Some(path) = &request.worksheet {
        let text = saved::text(path)?;
        register.worksheet = Some(SavedWorksheet {
            path: std::path::absolute(path).map_err(FileError::io(path))?,
            text,
        });
    }
    Ok(())
}

/// The real paths of all that is the lecturer's or this folder's.
fn own_files(
    request: &Request,
    register: &Register,
    old_worksheet: Option<PathBuf>,
) -> Vec<PathBuf> {
    let inside =
        RESULTS.into_iter().chain(ARCHIVES).chain([Results::CORRECTIONS, Results::GRADES_ONLY]);
    let mut own: Vec<_> = inside.map(|name| request.folder.join(name)).collect();
    own.extend([
        request.folder.clone(),
        register.course.path.clone(),
        register.course.boards_folder.clone(),
    ]);
    own.extend(
        request.worksheet.iter().chain(&old_worksheet).chain(&request.not_students).cloned(),
    );
    own.iter().flat_map(|path| path.canonicalize()).collect()
}

fn refuse_other_assignment(
    students: &[Student],
    register: &Register,
    request: &Request,
) -> Result<(), FileError> {
    let known: HashMap<_, _> =
        register.students.iter().map(|entry| (entry.key(), &entry.name)).collect();
    // One student's own zip would make a student of each of its files.
    let is_stranger = |one: &Student| !known.contains_key(&key(&one.name, None));
    if register.students.iter().any(|entry| entry.id.is_some())
        && !students.iter().any(|one| one.is_from_moodle)
        && let Some(stranger) = students.iter().find(|one| is_stranger(one))
    {
        return Err(Problem::NotFromMoodle(stranger.name.clone()).at(&request.submissions));
    }
    for Student { name, id, .. } in students {
        if let Some(&old) =
            known.get(&key(name, id.as_deref())).filter(|old| !names::may_be_same(old, name))
        {
            let (id, old, new) = (id.clone().unwrap_or_default(), old.clone(), name.clone());
            return Err(Problem::OtherAssignment { id, old, new }.at(&request.submissions));
        }
    }
    Ok(())
}

/// Stores the submissions, and clears the outcome of each student whose files are other ones.
fn enrol(
    students: &[Student],
    register: &mut Register,
    store: &Store,
    request: &Request,
) -> Result<(), FileError> {
    let keep = |student: &Student| match student.submission.read() {
        Ok(files) => store.keep(&files).map(Ok),
        Err(reason) => Ok(Err(reason)),
    };
    let kept = students.par_iter().map(keep).collect::<Result<Vec<_>, FileError>>()?;
    let mut entries: HashMap<_, _> =
        register.students.drain(..).map(|entry| (entry.key(), entry)).collect();
    for (student, kept) in students.iter().zip(kept) {
        let entry: &mut Entry =
            entries.entry(key(&student.name, student.id.as_deref())).or_default();
        let (files, is_executable) = (kept.clone().ok(), student.submission.is_executable());
        let has_new_templates =
            request.templates.run.is_some() && request.templates != entry.templates;
        if request.force || has_new_templates {
            (entry.templates, entry.outcome) = (request.templates.clone(), None);
        }
        if (&files, is_executable) != (&entry.files, entry.is_executable) {
            entry.earlier_files.extend(std::mem::replace(&mut entry.files, files));
            (entry.is_executable, entry.outcome) = (is_executable, None);
        }
        if let Err(reason) = kept {
            entry.outcome = Some(Outcome::review(reason));
        }
        (entry.name, entry.id) = (student.name.clone(), student.id.clone());
    }
    register.students = entries.into_values().collect();
    register.students.sort_by_cached_key(|entry| (entry.name.to_lowercase(), entry.key()));
    Ok(())
}
