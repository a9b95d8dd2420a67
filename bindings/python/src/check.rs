//! `carom check`, for a game's own tests.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use carom_bindings::{Error, Value, to_json};
use carom_check::{Demands, Limits, Listing, Report, Search, Untested, Verdict};
use carom_game::{Game, Settings, Start};
use carom_project::{Config, Setup, Source, open_folder};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, place_among};
use crate::errors::{LevelError, LevelFileError, Raise, Result, invalid, wrong_type};
use crate::level;

/// The keywords of `check` that are no settings.
const KEYWORDS: [&str; 11] = [
    "level",
    "all_levels",
    "roles",
    "objects",
    "guess",
    "config",
    "strict",
    "every_coin",
    "budget",
    "memory",
    "hz",
];

/// One level's JSON and text, and the input file that solves it.
type Checked = (String, String, Option<String>);

#[derive(IntoPyObject)]
pub enum Outcome {
    Level(Checked),
    Folder(Vec<Checked>),
}

#[pyfunction]
pub fn _check(path: Arg, options: Arg, search: Arg, settings: Arg) -> Result<Outcome> {
    let (py, path) = (path.py(), path_of(path, "path")?);
    let mut options = level::options(options)?.project_options()?;
    options.set = assignments(settings)?;
    let config = search.get_item("config")?;
    let config = (!config.is_none()).then(|| path_of(&config, "config")).transpose()?;
    let checker = Checker::new(search)?;
    if !path.is_dir() {
        let open = || match &config {
            Some(config) => options.open(Source::Disk, &path, &Config::read(Source::Disk, config)?),
            None => options.open(Source::Disk, &path, &Config::beside(Source::Disk, &path)?),
        };
        let setup = py.detach(open).map_err(unopened)?;
        let start = checker.start(&setup).map_err(LevelError::new_err)?;
        let (report, route) = checker.check(py, &setup, &start)?;
        return Ok(Outcome::Level((to_json(&report)?, report.to_string(), route)));
    }
    let entries = py.detach(|| open_folder(&path, &options, config.as_deref())).map_err(unopened)?;
    let width = entries.iter().map(|entry| entry.label().chars().count()).max().unwrap_or(0);
    let mut levels = Vec::new();
    for entry in &entries {
        let (file, room) = (&entry.file, entry.room.as_deref());
        let (listing, route) = match &entry.setup {
            Ok(setup) if setup.skip => (Listing::skipped(file, room), None),
            Ok(setup) => match checker.start(setup) {
                Ok(start) => {
                    let (report, route) = checker.check(py, setup, &start)?;
                    (Listing::checked(file, room, report), route)
                }
                Err(error) => (Listing::refused(file, room, error), None),
            },
            Err(error) => (Listing::refused(file, room, error), None),
        };
        levels.push((to_json(&listing)?, listing.line(&entry.label(), width), route));
    }
    Ok(Outcome::Folder(levels))
}

fn unopened(error: carom_project::Error) -> Raise {
    match error {
        carom_project::Error::Unreadable { .. } => LevelFileError::new_err(error.to_string()).into(),
        other => Error::from(other).into(),
    }
}

fn path_of(any: Arg, name: &str) -> Result<PathBuf> {
    any.extract().map_err(|_| wrong_type(name, "a path", any))
}

/// Each as the command's `--set` takes it.
fn assignments(settings: Arg) -> Result<Vec<String>> {
    let names = Vec::from_iter(Settings::names().chain(KEYWORDS));
    let mut assignments = Vec::new();
    for (name, given) in settings.entries("settings")? {
        let name = names[place_among(&name, &names)?];
        let assignment = match given.value(name)? {
            Value::Flag(flag) => format!("{name}={flag}"),
            Value::Integer(number) => format!("{name}={number}"),
            Value::Number(number) => format!("{name}={number}"),
            Value::Vector(point) => format!("{name}={},{}", point.x, point.y),
            Value::Text(text) => format!("{name}={text}"),
            Value::Nothing if given.is_none() => continue,
            Value::Nothing => return Err(wrong_type(name, "a bool, a number, a str or a point", &given)),
        };
        Settings::default().assign(&assignment).map_err(|error| Error::Value(error.to_string()))?;
        assignments.push(assignment);
    }
    Ok(assignments)
}

struct Checker {
    demands: Demands,
    budget: Duration,
    limits: Limits,
    hz: u32,
    /// Of its own, since a process that has forked would wait for ever on the global one.
    threads: rayon::ThreadPool,
}

impl Checker {
    fn new(search: Arg) -> Result<Self> {
        let flag = |name| search.get_item(name)?.flag(name);
        let count = |name, most: u32| -> Result<u32> {
            let count = Some(search.get_item(name)?.whole(name)?).filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| invalid(name, &format!("from 1 to {most}")))
        };
        let budget = Duration::try_from_secs_f64(search.get_item("budget")?.unbounded("budget")?.min(1e9));
        Ok(Self {
            demands: Demands { strict: flag("strict")?, every_coin: flag("every_coin")? },
            budget: budget.map_err(|_| invalid("budget", "a number of seconds that is not negative"))?,
            limits: Limits {
                bytes: (count("memory", 65_536)? as usize).saturating_mul(1 << 20),
                whole_area: false,
            },
            hz: count("hz", 10_000)?,
            threads: rayon::ThreadPoolBuilder::new().build().map_err(fault)?,
        })
    }

    fn start(&self, setup: &Setup) -> std::result::Result<Game, String> {
        setup.game(self.hz, Start::Anywhere).map_err(|error| format!("{}: {error}", setup.path.display()))
    }

    /// Other threads run meanwhile, and Ctrl-C is heard between two slices.
    fn check(&self, py: Python, setup: &Setup, start: &Game) -> Result<(Report, Option<String>)> {
        let (began, stage) = (Instant::now(), start.stage());
        let mut search = Search::new(start, self.limits).map_err(fault)?;
        let mut findings = loop {
            let slice = || self.threads.install(|| search.advance(&|| began.elapsed() >= self.budget));
            match py.detach(slice).map_err(fault)? {
                Some(findings) => break findings,
                None => py.check_signals()?,
            }
        };
        findings.untested.extend(setup.is_default.then(|| Untested::other_levels(&setup.level)));
        let (seconds, warnings) = (began.elapsed().as_secs_f32(), setup.warnings(stage.faults.lines()));
        let report = Report::new(stage, &findings, self.demands, seconds, warnings);
        let is_solved = findings.verdict == Verdict::Solved;
        Ok((report, is_solved.then(|| findings.route.made_on(stage).to_string())))
    }
}

fn fault(error: impl ToString) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}
