//! `carom run`: the game without a window.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use carom_game::{Recording, Show, Start};

use super::load::{LevelArgs, Rate, read_input, warn_of_mismatches};
use super::trace;
use crate::host::output::{self, AtomicFile};
use crate::picture::write_png;
use crate::view::{View, film};
use crate::window;

const IDLE_SECONDS: u64 = 10;

#[derive(clap::Args, Debug)]
pub struct RunArgs {
    /// The buttons to hold: lines such as `30 right` and `12 right jump`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// How many steps to run [default: the input's length, or 10 seconds without one]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    #[command(flatten)]
    rate: Rate,
    /// Write the state after each step, as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a picture of the last step
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelArgs,
}

pub fn run(args: &RunArgs) -> Result<()> {
    let setup = args.level.load()?;
    let outputs = [("--trace", &args.trace), ("--png", &args.png), ("--gif", &args.gif)];
    let prose = output::check_outputs(&outputs, setup.inputs().chain(&args.input))?;
    let input = args.input.as_deref().map(read_input).transpose()?;
    let steps = args.steps.or(input.as_ref().map(Recording::steps));
    let steps = steps.unwrap_or(IDLE_SECONDS * u64::from(args.rate.hz));
    let input = input.unwrap_or_default();
    // A recording was made with a player, even where the level has none.
    let otherwise = if input.notes.is_empty() { Start::Nobody } else { input.start() };
    let start = setup.start(args.rate.hz, otherwise)?;
    warn_of_mismatches(&input, &start);

    let mut game = start.clone();
    let mut view = View::new(&game, setup.art(Show::Art), window::SIZE)?;
    let mut trace = args.trace.as_deref().map(AtomicFile::create).transpose()?;
    while game.steps() < steps && !game.is_over() {
        game.step(input.at(game.steps()))?;
        if trace.is_some() || args.png.is_some() {
            view.follow(&game)?;
        }
        if let Some(file) = &mut trace {
            writeln!(file, "{}", serde_json::to_string(&trace::Line::new(&game, view.visible())?)?)?;
        }
    }

    trace.map_or(Ok(()), AtomicFile::commit)?;
    if let Some(path) = &args.png {
        write_png(path, &view.picture(&game))?;
    }
    if let Some(path) = &args.gif {
        film::write_gif(path, &start, view.art, &input, game.steps())?;
    }
    let summary = trace::Summary::of(&game);
    if args.json { output::print(serde_json::to_string(&summary)?) } else { prose.print(summary) }
}
