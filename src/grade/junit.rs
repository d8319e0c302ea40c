//! Reports for a CI system.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Outcome, Report, Rule};

/// Reports as JUnit XML: a suite for each, with a test for each rule.
pub fn junit(reports: &[Report]) -> std::io::Result<String> {
    let mut document = quick_junit::Report::new("scacco");
    for report in reports {
        let mut suite = TestSuite::new(report.label());
        suite.add_property(("seed", &*report.seed.to_string()));
        suite.add_test_cases(Rule::all().map(|rule| report.test_case(rule)));
        document.add_test_suite(suite);
    }
    document.to_string().map_err(std::io::Error::other)
}

impl Report {
    fn test_case(&self, rule: Rule) -> TestCase {
        let failed = |kind, message: &str, details: &str| {
            let mut status = TestCaseStatus::non_success(kind);
            status.set_message(message).set_description(details);
            status
        };
        let status =
            match (&self.outcome, self.outcome.faults().iter().find(|fault| fault.rule == rule)) {
                (_, Some(fault)) => {
                    failed(NonSuccessKind::Failure, &fault.message, &fault.evidence(false))
                }
                (Outcome::Graded(marks), _) if marks.credit(rule) == 1.0 => {
                    TestCaseStatus::success()
                }
                (Outcome::Graded(_), _) => {
                    failed(NonSuccessKind::Failure, "non dimostrato: mancano i verdetti", "")
                }
                (Outcome::BuildFailed(output) | Outcome::Review { output, .. }, _) => {
                    failed(NonSuccessKind::Error, &self.headline(), output)
                }
            };
        let mut case = TestCase::new(rule.key(), status);
        case.set_classname(self.label());
        case
    }
}
