//! One level among the many of a game: its line of text or of JSON, and its exit status.

use std::fmt::Display;

use carom_text::printable;
use serde::Serialize;

use crate::report::Report;
use crate::words::untested_lines;

#[derive(Serialize)]
pub struct Listing {
    file: String,
    level: Option<String>,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Checked(Box<Report>),
    Unchecked { result: &'static str, passed: bool, summary: String },
}

impl Listing {
    /// `level` is its name, if the file is a project.
    pub fn checked(file: &str, level: Option<&str>, report: Report) -> Self {
        Self::new(file, level, Outcome::Checked(Box::new(report)))
    }

    pub fn skipped(file: &str, level: Option<&str>) -> Self {
        Self::new(
            file,
            level,
            Outcome::Unchecked { result: "skipped", passed: true, summary: "skipped".to_owned() },
        )
    }

    pub fn refused(file: &str, level: Option<&str>, error: impl Display) -> Self {
        let summary = format!("error: {error:#}");
        Self::new(file, level, Outcome::Unchecked { result: "error", passed: false, summary })
    }

    fn new(file: &str, level: Option<&str>, outcome: Outcome) -> Self {
        Self { file: file.to_owned(), level: level.map(str::to_owned), outcome }
    }

    /// A level that is skipped has none.
    pub fn status(&self) -> Option<u8> {
        match &self.outcome {
            Outcome::Checked(report) => Some(u8::from(!report.passed)),
            Outcome::Unchecked { passed, .. } => (!passed).then_some(2),
        }
    }

    /// The label is padded to `width`.
    pub fn line(&self, label: &str, width: usize) -> String {
        let mark = self.status().map_or("-", |status| if status == 0 { "ok" } else { "FAIL" });
        let summary = match &self.outcome {
            Outcome::Checked(report) => &report.summary,
            Outcome::Unchecked { summary, .. } => summary,
        };
        printable(&format!("{mark:4} {label:width$}  {summary}"))
    }

    /// What is untested in any of the levels, with each fix told once.
    pub fn untested_lines(all: &[Self]) -> Vec<String> {
        untested_lines(all.iter().flat_map(|listing| match &listing.outcome {
            Outcome::Checked(report) => &report.untested[..],
            Outcome::Unchecked { .. } => &[],
        }))
    }
}
