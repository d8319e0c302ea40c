//! A missing file and malformed ones. Right means some message, no verdict and no failure.

use super::cause::Conduct;
use super::subject::Subject;
use super::witness::{Charge, Witness};
use super::{Cause, Said, Transcript, Trial, Way};
use crate::board::Board;
use crate::check::Position;
use crate::grade::{Input, Rule, Suite};

/// A run on a bad file, to be judged once the program's failures on good ones are known.
pub(super) struct Attempt {
    input: Input,
    description: &'static str,
    trial: Trial,
    transcript: Transcript,
}

pub(super) fn attempts(suite: &Suite, subject: &mut Subject) -> Vec<Attempt> {
    let malformed = suite.malformed.iter().map(|file| (Some(&*file.text), file.description));
    let (mut attempts, mut asks_again) = (Vec::<Attempt>::new(), false);
    for (text, description) in [(None, "un file che non esiste")].into_iter().chain(malformed) {
        if asks_again && recovers(subject, text, &suite.plain[2]) {
            continue;
        }
        let trial = subject.sheet.manner.trial(text);
        let Some(transcript) = subject.run_one(trial.clone(), Way::Quick) else { break };
        // A program that asks for another name runs out of keys, which is no fault of its own.
        let has_failed_before =
            attempts.iter().any(|one| one.input != Input::Missing && !one.transcript.is_orderly());
        if !asks_again
            && !has_failed_before
            && !transcript.is_orderly()
            && recovers(subject, text, &suite.plain[2])
        {
            asks_again = true;
            continue;
        }
        let is_last = text.is_some() && transcript.run.was_stopped();
        let input = text.map_or(Input::Missing, |text| Input::Malformed(text.to_owned()));
        attempts.push(Attempt { input, description, trial, transcript });
        if is_last {
            break;
        }
    }
    attempts
}

/// Whether the program complains, takes another file's name, and answers about that file.
fn recovers(subject: &mut Subject, text: Option<&str>, spare: &Board) -> bool {
    let trial = subject.sheet.manner.trial_with_spare(text, &spare.diagram().to_string());
    let Some(run) = subject.run_one(trial, Way::Quick) else { return false };
    subject.sheet.answer(spare).is_some_and(|usual| {
        let is_new = |line: &str| !usual.transcript.run.output.lines().any(|own| own == line);
        run.is_orderly()
            && usual.said != Said::default()
            && subject.sheet.verdicts(&run) == usual.said
            && run.run.output.lines().any(is_new)
    })
}

/// `known_sites` are the places where the program fails on good boards too: those are charged there.
pub(super) fn charges(
    attempts: Vec<Attempt>,
    known_sites: &[String],
    subject: &mut Subject,
) -> Vec<Charge> {
    let mut charges: Vec<Charge> = Vec::new();
    for Attempt { input, description, trial, transcript } in attempts {
        let rule = if input == Input::Missing { Rule::MissingFile } else { Rule::BadFormat };
        if charges.iter().any(|charge| charge.touches(rule))
            || conduct(&transcript, &input, known_sites, subject).is_none()
        {
            continue;
        }
        let again =
            if transcript.run.was_stopped() { None } else { subject.run_one(trial, Way::Fresh) };
        let shown = again.unwrap_or(transcript);
        match conduct(&shown, &input, known_sites, subject) {
            Some(conduct) => {
                let defect = shown
                    .defects
                    .iter()
                    .find(|defect| !known_sites.contains(&defect.site))
                    .cloned();
                let witness = Witness {
                    rule,
                    input,
                    defender: None,
                    cause: None,
                    defect,
                    transcript: Some(shown),
                };
                charges.push(Charge {
                    cause: Cause::BadFile(description, conduct),
                    witnesses: vec![witness],
                });
            }
            None => subject.is_unsteady = true,
        }
    }
    charges
}

fn conduct(
    transcript: &Transcript,
    input: &Input,
    known_sites: &[String],
    subject: &Subject,
) -> Option<Conduct> {
    let (reading, output) = (subject.sheet.reading(), &transcript.run.output);
    let file = if let Input::Malformed(text) = input { text } else { "" };
    let is_charged = |site: &String| known_sites.contains(site) && !transcript.run.was_stopped();
    // On a computer with a screen, this would be the message.
    if output.contains("HeadlessException") && output.contains("JOptionPane") {
        None
    } else if let Some(defect) = transcript.defects.iter().find(|defect| !is_charged(&defect.site))
    {
        Some(Conduct::Fails(defect.failure.clone()))
    } else if output.trim().is_empty() {
        Some(Conduct::SaysNothing)
    } else if reading.beyond_the_banner(transcript) != Said::default() {
        Some(Conduct::GivesVerdict)
    } else if !reading.banner.has_message(output, file) {
        Some(Conduct::SaysNothingNew)
    } else {
        None
    }
}
