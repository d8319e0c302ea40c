//! The report for scripts.

use serde_json::{Value, json};

use super::Report;
use crate::check::Position;
use crate::grade::{Diagnosis, Fault, Input, Outcome, Remark, Rule};

impl Report {
    /// As one JSON object.
    pub fn to_json(&self) -> String {
        let (reason, output) = match &self.outcome {
            Outcome::Graded(_) => (None, None),
            Outcome::BuildFailed(output) => (None, Some(output)),
            Outcome::Review { reason, output } => (Some(reason.to_string()), Some(output)),
        };
        let record = json!({
            "student": self.student,
            "id": self.id,
            "seed": self.seed,
            "status": self.outcome.status(),
            "score": self.score().map(number),
            "computed_score": self.computed_score().map(number),
            "max_score": number(self.rubric.max_score),
            "passed": self.passes(),
            "comment": self.correction.as_ref().map(|correction| &correction.comment),
            "faults": self.outcome.faults().iter().map(fault).collect::<Value>(),
            "causes": self.outcome.causes().iter().map(cause).collect::<Value>(),
            "remarks": self.outcome.remarks().iter().map(remark).collect::<Value>(),
            "reason": reason,
            "output": output,
        });
        format!("{record}\n")
    }
}

/// A whole number is written without a point.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as u64) } else { json!(value) }
}

fn fault(fault: &Fault) -> Value {
    let rows = |text: &str| text.lines().map(Value::from).collect::<Value>();
    let (board, file) = match &fault.input {
        Input::Board(board) => (rows(&board.diagram().to_string()), Value::Null),
        Input::Malformed(text) => (Value::Null, rows(text)),
        Input::Missing => (Value::Null, Value::Null),
    };
    json!({
        "rule": fault.rule.key(),
        "cause": fault.cause,
        "message": fault.message,
        "source": fault.source.as_ref().map(|source| json!({"file": source.file, "line": source.line})),
        "board": board,
        "file": file,
        "output": fault.output,
    })
}

fn cause(cause: &Diagnosis) -> Value {
    let rules: Vec<_> = cause.rules().map(Rule::key).collect();
    json!({"cause": cause.faults[0].cause, "summary": cause.summary, "rules": rules})
}

fn remark(remark: &Remark) -> Value {
    let shown =
        if let Remark::OnlyOnRandomBoard(shown) = remark { fault(shown) } else { Value::Null };
    json!({"kind": remark.key(), "message": remark.to_string(), "fault": shown})
}
