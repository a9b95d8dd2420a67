//! `carom check`: a search over real game states for inputs that finish a level.

mod chart;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use carom_check::{Limits, Verdict, check};
use carom_game::{Show, Start};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::load::{LevelArgs, Rate};
use crate::host::output;
use crate::picture::write_png;
use crate::view::film;

pub const EXAMPLES: &str = "\
Examples:
  carom check map.tmx --png reach.png
  carom check map.tmx --set air_jumps=0 --budget 120 --json
  carom check map.tmx --save-input route.txt && carom play map.tmx --input route.txt

Exit status: 0 solved, 1 no way was found, 2 bad usage or input.";

#[derive(clap::Args, Debug)]
pub struct CheckArgs {
    /// The longest to search for
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true, value_parser = parse_budget)]
    budget: Duration,
    /// About the most memory to search with
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..=65_536))]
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
    let setup = args.level.load()?;
    let outputs = [("--save-input", &args.save_input), ("--png", &args.png), ("--gif", &args.gif)];
    let prose = output::check_outputs(&outputs, setup.inputs())?;
    let start = setup.start(args.rate.hz, Start::Anywhere)?;
    let stage = start.stage();
    if stage.goals.is_empty() && stage.coins.is_empty() {
        output::warn("the level has no goal and no coins, so there is nothing to reach; --role marks them");
    }

    let began = Instant::now();
    let limits = Limits {
        should_stop: &|| began.elapsed() >= args.budget,
        bytes: (args.memory as usize).saturating_mul(1 << 20),
        whole_area: args.png.is_some(),
    };
    let bar = progress_bar(args.budget)?;
    let findings = check(&start, limits, |progress| {
        bar.set_message(report::progress(&progress));
        bar.set_position(began.elapsed().as_millis() as u64);
    })?;
    let seconds = began.elapsed().as_secs_f32();
    drop(bar);

    let solved = findings.verdict == Verdict::Solved;
    match &args.save_input {
        Some(path) if solved => {
            let recording = findings.route.clone().made_on(stage);
            output::write_file(path, recording.to_string().as_bytes())?;
        }
        Some(path) => output::note(format_args!("no way was found, so {} is not written", path.display())),
        None => {}
    }
    let art = setup.art(Show::Art);
    if let Some(path) = &args.png {
        write_png(path, &chart::draw(stage, &art, &findings))?;
    }
    if let Some(path) = &args.gif {
        film::write_gif(path, &start, art, &findings.route, findings.route.steps())?;
    }
    let printed = match args.json {
        true => output::print(report::json(stage, &findings, seconds, setup.warnings(stage.faults.lines()))?),
        false => prose.print(report::text(stage, &findings, seconds)),
    };
    // A reader that has gone away must not turn a failed check into a passed one.
    if solved { printed.map(|()| ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
}

/// Fills as the budget is spent. It is drawn only if standard error is a terminal.
fn progress_bar(budget: Duration) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24.cyan/blue} {elapsed:>3}  {wide_msg}")?;
    Ok(ProgressBar::new(budget.as_millis() as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}
