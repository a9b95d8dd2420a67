//! `carom check`: a search over real game states for inputs that finish a level.

mod folder;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use carom_check::{Demands, Report, Verdict};
use carom_game::{Show, Start};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::load::{LevelArgs, Rate, Setup};
use super::verdict;
use crate::host::output::{self, Prose};
use crate::picture::write_png;
use crate::view::chart::Chart;
use crate::view::film;

pub const EXAMPLES: &str = "\
Examples:
  carom check map.tmx --png reach.png
  carom check levels --strict
  carom check map.tmx --set air_jumps=0 --budget 120 --json
  carom check map.tmx --save-input route.txt && carom play map.tmx --input route.txt

LEVEL may be a folder: each level in it gets a line, and --png, --gif and --save-input name folders.

Exit status: 0 solved, 1 no way was found or --strict found something untested, 2 bad usage or input.";

#[derive(clap::Args, Debug)]
pub struct CheckArgs {
    /// Also fail if something is untested, such as an exit that has no role
    #[arg(long)]
    strict: bool,
    /// Also fail if a coin was reached by no route
    #[arg(long)]
    every_coin: bool,
    /// The longest to search each level for
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true, value_parser = parse_budget)]
    budget: Duration,
    /// About the most memory to search with
    #[arg(long, value_name = "MB", default_value_t = verdict::DEFAULT_MEGABYTES, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    memory: u32,
    #[command(flatten)]
    rate: Rate,
    /// Write the inputs that finish the level, for `run --input` and `play --input`
    #[arg(long, value_name = "FILE")]
    save_input: Option<PathBuf>,
    /// Draw the reachable area, the route and the coins that were missed
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the route, or else the nearest attempt, as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelArgs,
}

fn parse_budget(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, as in 30 or 0.5")
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    if let Some(entries) = args.level.load_folder()? {
        return folder::run(args, entries);
    }
    let outputs = Outputs { route: args.save_input.clone(), png: args.png.clone(), gif: args.gif.clone() };
    let (report, prose) = check(args, &args.level.load()?, &outputs, "")?;
    let printed =
        if args.json { output::print(serde_json::to_string(&report)?) } else { prose.print(&report) };
    // A reader that has gone away must not turn a failed check into a passed one.
    if report.passed { printed.map(|()| ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
}

/// The files to write for one level.
struct Outputs {
    route: Option<PathBuf>,
    png: Option<PathBuf>,
    gif: Option<PathBuf>,
}

/// `label` goes before the progress.
fn check(args: &CheckArgs, setup: &Setup, outputs: &Outputs, label: &str) -> Result<(Report, Prose)> {
    let Outputs { route, png, gif } = outputs;
    let prose =
        output::check_outputs(&[("--save-input", route), ("--png", png), ("--gif", gif)], setup.inputs())?;
    let start = setup.start(args.rate.hz, Start::Anywhere)?;
    let stage = start.stage();

    let (began, bar) = (Instant::now(), progress_bar(args.budget)?);
    let mut findings = verdict::search(&start, args.memory, png.is_some())?.finish(
        &|| began.elapsed() >= args.budget,
        |progress| {
            bar.set_message(format!("{label}{progress}"));
            bar.set_position(began.elapsed().as_millis() as u64);
        },
    )?;
    drop(bar);
    let (demands, seconds) =
        (Demands { strict: args.strict, every_coin: args.every_coin }, began.elapsed().as_secs_f32());
    let report = verdict::report(setup, stage, &mut findings, demands, seconds);

    match route {
        Some(path) if findings.verdict == Verdict::Solved => {
            let recording = findings.route.clone().made_on(stage);
            output::write_file(path, recording.to_string().as_bytes())?;
        }
        Some(path) => output::note(format_args!("no way was found, so {} is not written", path.display())),
        None => {}
    }
    let art = setup.art(Show::Art);
    if let Some(path) = png {
        write_png(path, &Chart::of(stage, &findings).sheet(stage, &art, report.headline()))?;
    }
    if let Some(path) = gif {
        film::write_gif(path, &start, art, &findings.route, findings.route.steps())?;
    }
    Ok((report, prose))
}

/// Fills as the budget is spent. It is drawn only if standard error is a terminal.
fn progress_bar(budget: Duration) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24.cyan/blue} {elapsed:>3}  {wide_msg}")?;
    Ok(ProgressBar::new(budget.as_millis() as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}
