//! `carom check FOLDER`: a line for each level, and the worst exit status.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use carom_check::Report;
use carom_project::Entry;
use carom_text::printable;
use serde::Serialize;

use super::{CheckArgs, Outputs, check};
use crate::host::output;

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    level: &'a Option<String>,
    #[serde(flatten)]
    outcome: &'a Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Checked(Box<Report>),
    Unchecked { result: &'static str, passed: bool, summary: String },
}

pub fn run(args: &CheckArgs, entries: Vec<Entry>) -> Result<ExitCode> {
    for folder in [&args.save_input, &args.png, &args.gif].into_iter().flatten() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let width = entries.iter().map(|entry| entry.label().chars().count()).max().unwrap_or(0);
    let (mut statuses, mut stems) = (Vec::new(), BTreeSet::new());
    for entry in entries {
        let (label, stem) = (entry.label(), fresh_stem(&entry, &mut stems));
        let within =
            |folder: &Option<PathBuf>, ending| Some(folder.as_ref()?.join(format!("{stem}.{ending}")));
        let outputs = Outputs {
            route: within(&args.save_input, "input"),
            png: within(&args.png, "png"),
            gif: within(&args.gif, "gif"),
        };
        let checked = entry.setup.map_err(anyhow::Error::from).and_then(|setup| match setup.skip {
            true => Ok(None),
            false => check(args, &setup.into(), &outputs, &format!("{}: ", printable(&label))).map(Some),
        });
        let (status, outcome) = match checked {
            Ok(Some((report, _))) => (Some(u8::from(!report.passed)), Outcome::Checked(Box::new(report))),
            Ok(None) => {
                (None, Outcome::Unchecked { result: "skipped", passed: true, summary: "skipped".to_owned() })
            }
            Err(error) => (
                Some(2),
                Outcome::Unchecked { result: "error", passed: false, summary: format!("error: {error:#}") },
            ),
        };
        statuses.extend(status);
        let (summary, mark) = match &outcome {
            Outcome::Checked(report) => (&report.summary, if report.passed { "ok  " } else { "FAIL" }),
            Outcome::Unchecked { summary, passed, .. } => (summary, if *passed { "-   " } else { "FAIL" }),
        };
        let line = match args.json {
            true => {
                serde_json::to_string(&Line { file: &entry.file, level: &entry.room, outcome: &outcome })?
            }
            false => printable(&format!("{mark} {label:width$}  {summary}")),
        };
        // The status must cover every level, also when the reader has gone away.
        if output::print(line).is_err_and(|error| output::fail(&error) != 0) {
            return Ok(ExitCode::from(2));
        }
    }
    let passed = statuses.iter().filter(|&&status| status == 0).count();
    let hint = if passed < statuses.len() { "; check one by itself for the details" } else { "" };
    output::note(format_args!("{passed} of {} levels passed{hint}", statuses.len()));
    Ok(ExitCode::from(statuses.into_iter().max().unwrap_or(0)))
}

/// A name for a level's output files that is safe anywhere, and that no earlier level has.
fn fresh_stem(entry: &Entry, taken: &mut BTreeSet<String>) -> String {
    let file = entry.file.rsplit_once('.').map_or(&*entry.file, |(stem, _)| stem);
    let name = entry.room.as_ref().map_or(file.to_owned(), |room| format!("{file}-{room}"));
    let mut stem = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    while !taken.insert(stem.to_lowercase()) {
        stem.push('+');
    }
    stem
}
