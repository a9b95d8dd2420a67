//! The command line: one module for each subcommand.

mod builtin;
#[cfg(not(target_arch = "wasm32"))]
mod check;
mod demo;
mod inspect;
mod load;
mod play;
mod playground;
mod run;
mod trace;
mod verdict;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::host::IN_BROWSER;

const EXAMPLES: &str = "\
Examples:
  carom                                  Play the built-in level
  carom play map.tmx                     Play a map of your own; saving it reloads it
  carom inspect map.tmx --png roles.png  See what counts as solid, and why
  carom check map.tmx                    Find out whether it can be finished
  carom demo                             Browse the teaching scenes
  carom run map.tmx --input moves.txt --gif run.gif

Exit status: 0 done, 1 `check` found no way or failed --strict, 2 bad usage or input.";

const PLAY_EXAMPLES: &str = "\
Examples:
  carom play map.tmx --set jump_height=80 --set dash=true
  carom play dungeon.ldtk --set mode=top-down --role solid=layer:Walls
  carom play --record best.txt
  carom play --input best.txt";

const RUN_EXAMPLES: &str = "\
Examples:
  carom run --input best.txt --json
  carom run map.tmx --input moves.txt --trace steps.jsonl
  carom run map.tmx --spawn 40,96 --steps 120 --png after.png";

const INSPECT_EXAMPLES: &str = "\
Examples:
  carom inspect map.tmx --png roles.png
  carom inspect map.tmx --role hazard=layer:Water --at 40,96 --json";

const DEMO_EXAMPLES: &str = "\
Examples:
  carom demo forces --set wind=-200 --set gravity=900
  carom demo forces --about
  carom demo flock --steps 360 --gif flock.gif";

/// Plays, replays and checks the levels you draw in Tiled or LDtk, on Carom's 2D game physics.
#[derive(Parser)]
#[command(name = "carom", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level in a window
    #[command(after_help = PLAY_EXAMPLES)]
    Play(play::PlayArgs),
    /// Run a level without a window
    #[command(after_help = RUN_EXAMPLES)]
    Run(run::RunArgs),
    /// Say what a level holds, and why each part got its role
    #[command(after_help = INSPECT_EXAMPLES)]
    Inspect(inspect::InspectArgs),
    /// Show a teaching scene, or a menu of them
    #[command(after_help = DEMO_EXAMPLES)]
    Demo(demo::DemoArgs),
    /// Search for inputs that finish a level
    #[cfg(not(target_arch = "wasm32"))]
    #[command(after_help = check::EXAMPLES)]
    Check(check::CheckArgs),
}

pub fn run() -> Result<ExitCode> {
    if IN_BROWSER {
        return playground::run();
    }
    match Cli::parse().command {
        None => builtin::run()?,
        Some(Command::Play(args)) => play::run(args)?,
        Some(Command::Run(args)) => run::run(&args)?,
        Some(Command::Demo(args)) => demo::run(&args)?,
        #[cfg(not(target_arch = "wasm32"))]
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Inspect(args)) => inspect::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}
