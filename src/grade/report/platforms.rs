//! The report as Gradescope and Moodle's VPL take it.

use serde_json::{Value, json};

use super::Report;
use super::json::number;

impl Report {
    /// As Gradescope's `results.json`, with a test for each rule.
    ///
    /// The format needs a score, so a solution that has none gets 0, under the reason.
    pub fn to_gradescope(&self) -> String {
        let hundredths = |value: f64| number((100.0 * value).round() / 100.0);
        let test = |rule| {
            let worth = self.rubric.max_score * self.rubric.share(rule);
            let credit = self.outcome.marks().map_or(0.0, |marks| self.rubric.credit(marks, rule));
            let complaint = self.complaint(rule);
            json!({
                "name": rule.title(),
                "score": hundredths(worth * credit),
                "max_score": hundredths(worth),
                "status": if complaint.is_some() { "failed" } else { "passed" },
                "output": complaint.map(|(message, details)| format!("{message}\n\n{details}")).unwrap_or_default(),
            })
        };
        let graded_rules = self.rubric.rules().filter(|_| self.outcome.marks().is_some());
        let results = json!({
            "score": number(self.score().unwrap_or(0.0)),
            "output": self.to_text(false),
            "output_format": "text",
            "test_output_format": "text",
            "tests": graded_rules.map(test).collect::<Value>(),
        });
        format!("{results:#}\n")
    }

    /// As the lines that VPL reads from an evaluation. With no mark there is no grade line.
    pub fn to_vpl(&self) -> String {
        // The last `>` makes a line preformatted, so nothing in it is a title, a penalty or a grade.
        let mut lines: Vec<_> =
            self.to_text(false).lines().map(|line| format!("Comment :=>>>{line}\n")).collect();
        lines.extend(self.score().map(|score| format!("Grade :=>> {score}\n")));
        lines.concat()
    }
}
