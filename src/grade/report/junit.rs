//! Reports for a CI system.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use crate::grade::{Outcome, Rule};

/// Reports as JUnit XML: a suite for each, with a test for each rule.
pub fn junit(reports: &[Report]) -> std::io::Result<String> {
    let mut document = quick_junit::Report::new("scacco");
    for report in reports {
        let mut suite = TestSuite::new(report.label());
        suite.add_property(("seed", &*report.seed.to_string()));
        suite.add_test_cases(report.rubric.rules().map(|rule| report.test_case(rule)));
        document.add_test_suite(suite);
    }
    let xml = document.to_string().map_err(std::io::Error::other)?;
    // The only characters that XML forbids and that are not control characters.
    Ok(xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

impl Report {
    fn test_case(&self, rule: Rule) -> TestCase {
        let status = match self.complaint(rule) {
            None => TestCaseStatus::success(),
            Some((message, details)) => {
                let is_graded = matches!(self.outcome, Outcome::Graded(_));
                let kind = if is_graded { NonSuccessKind::Failure } else { NonSuccessKind::Error };
                let mut status = TestCaseStatus::non_success(kind);
                // GitLab shows only the element's text.
                status.set_description(format!("{message}\n\n{details}")).set_message(message);
                status
            }
        };
        let mut case = TestCase::new(rule.key(), status);
        case.set_classname(self.label());
        case
    }

    /// Why a rule does not earn all its weight, in a line and in full.
    pub(super) fn complaint(&self, rule: Rule) -> Option<(String, String)> {
        let fault = self.outcome.faults().iter().find(|fault| fault.rule == rule);
        match (&self.outcome, fault) {
            (_, Some(fault)) => Some((fault.message.clone(), fault.evidence(false))),
            (Outcome::Graded(marks), None) => marks
                .unproven
                .contains(&rule)
                .then(|| ("non dimostrato: mancano i verdetti".to_owned(), String::new())),
            (Outcome::BuildFailed(output) | Outcome::Review { output, .. }, None) => {
                Some((self.headline(), output.clone()))
            }
        }
    }
}
