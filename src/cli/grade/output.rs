//! Prints and saves reports in the forms that were asked for.

use anyhow::Result;
use scacco::grade::{self, Report};

use super::args::GradeArgs;
use crate::cli::console::Console;
use crate::cli::save;

pub fn publish(
    args: &GradeArgs,
    reports: &[Report],
    text: impl Fn() -> String,
    console: &Console,
) -> Result<()> {
    if let Some(path) = &args.junit {
        save::XML.save(path, &grade::junit(reports)?, console)?;
    }
    if args.junit.iter().chain(&args.gradescope).any(|path| save::is_standard_stream(path)) {
        return Ok(());
    }
    console.print(if console.json { reports.iter().map(Report::to_json).collect() } else { text() })
}
