//! `carom check FOLDER`: a line for each level, and the worst exit status.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use carom_check::Listing;
use carom_project::Entry;
use carom_text::printable;

use super::{CheckArgs, Outputs, check};
use crate::host::output;

pub fn run(args: &CheckArgs, entries: Vec<Entry>) -> Result<ExitCode> {
    for folder in [&args.save_input, &args.png, &args.gif].into_iter().flatten() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let width = entries.iter().map(|entry| entry.label().chars().count()).max().unwrap_or(0);
    let (mut listings, mut stems) = (Vec::new(), BTreeSet::new());
    for entry in entries {
        let (label, stem) = (entry.label(), fresh_stem(&entry, &mut stems));
        let within =
            |folder: &Option<PathBuf>, ending| Some(folder.as_ref()?.join(format!("{stem}.{ending}")));
        let outputs = Outputs {
            route: within(&args.save_input, "input"),
            png: within(&args.png, "png"),
            gif: within(&args.gif, "gif"),
        };
        let (file, room) = (&entry.file, entry.room.as_deref());
        let listing = match entry.setup {
            Ok(setup) if setup.skip => Listing::skipped(file, room),
            Ok(setup) => match check(args, &setup.into(), &outputs, &format!("{}: ", printable(&label))) {
                Ok((report, _)) => Listing::checked(file, room, report),
                Err(error) => Listing::refused(file, room, error),
            },
            Err(error) => Listing::refused(file, room, error),
        };
        let line = if args.json { serde_json::to_string(&listing)? } else { listing.line(&label, width) };
        listings.push(listing);
        // The status must cover every level, also when the reader has gone away.
        if output::print(line).is_err_and(|error| output::fail(&error) != 0) {
            return Ok(ExitCode::from(2));
        }
    }
    Listing::untested_lines(&listings).iter().for_each(|line| anstream::eprintln!("{line}"));
    let statuses = Vec::from_iter(listings.iter().filter_map(Listing::status));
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
