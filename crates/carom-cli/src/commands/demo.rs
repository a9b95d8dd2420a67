//! `carom demo`: the teaching scenes, in the window or written to files.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use carom_game::DEFAULT_HZ;
use serde::Serialize;

use crate::demos::{Live, Menu, NATURAL_SIZE, Report, Run, find, framed, gallery, names};
use crate::host::output::{self, AtomicFile};
use crate::picture::{Gif, write_png};
use crate::window::{self, Scene};

/// How long a run without a window lasts unless `--steps` says otherwise.
const DEFAULT_SECONDS: u64 = 6;

const GIF_FRAMES_A_SECOND: u32 = 20;

#[derive(clap::Args)]
pub struct DemoArgs {
    /// The scene to show; without one, a menu opens
    name: Option<String>,
    /// Print the names of the scenes
    #[arg(long, exclusive = true)]
    list: bool,
    /// Print the scene's caption, keys and numbers
    #[arg(long, requires = "name", conflicts_with = "headless")]
    about: bool,
    /// Change one of the scene's numbers (repeatable)
    #[arg(long, value_name = "KEY=VALUE", requires = "name")]
    set: Vec<String>,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t = DEFAULT_HZ, value_parser = clap::value_parser!(u32).range(15..=1000))]
    pub hz: u32,
    #[command(flatten)]
    headless: Headless,
    /// Write a small picture of every scene into DIR/demos/, and all of them on one sheet, DIR/demos.png
    #[arg(long, value_name = "DIR", exclusive = true)]
    gallery: Option<PathBuf>,
}

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "headless", requires = "name")]
#[command(next_help_heading = "Without a window, played by a script")]
struct Headless {
    /// How many steps to run [default: six seconds' worth]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Write a picture of the last step
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write a line of JSON after each step
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the last step as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct TraceLine {
    step: u64,
    #[serde(flatten)]
    report: Report,
}

pub fn run(args: &DemoArgs) -> Result<()> {
    if args.list {
        return names().into_iter().try_for_each(output::print);
    }
    if let Some(directory) = &args.gallery {
        return gallery::write(directory);
    }
    let Some(name) = &args.name else {
        return show(Menu::new(args.hz)?, "NAME");
    };
    let run = Run::start(find(name)?, &args.set, args.hz)?;
    if args.about {
        describe(&run)
    } else if args.headless == Headless::default() {
        show(Live::new(run)?, name)
    } else {
        record(run, &args.headless)
    }
}

fn show(scene: impl Scene + 'static, name: &str) -> Result<()> {
    window::show(scene, || {
        bail!(
            "`carom demo` needs a display; without one, use `carom demo {name} --steps 360 --gif demo.gif` \
             (or --png, --trace), and `carom demo --list` for the names"
        )
    })
}

fn describe(run: &Run) -> Result<()> {
    output::print(format_args!("{}: {}", run.listing.name, run.listing.caption))?;
    for (key, action) in run.listing.keys {
        output::print(format_args!("  {key}: {action}"))?;
    }
    run.numbers.all().iter().try_for_each(|(number, value)| {
        let [low, high] = number.range;
        output::print(format_args!("  --set {}={value}  ({low} to {high})", number.name))
    })
}

fn record(mut run: Run, wanted: &Headless) -> Result<()> {
    let line = |run: &Run| -> Result<String> {
        Ok(serde_json::to_string(&TraceLine { step: run.steps, report: run.demo.report()? })?)
    };
    let prose = output::check_outputs(
        &[("--trace", &wanted.trace), ("--png", &wanted.png), ("--gif", &wanted.gif)],
        [],
    )?;
    let mut trace = wanted.trace.as_deref().map(AtomicFile::create).transpose()?;
    let mut gif = wanted.gif.as_deref().map(|path| Gif::create(path, NATURAL_SIZE)).transpose()?;
    let steps = wanted.steps.unwrap_or(DEFAULT_SECONDS * u64::from(run.hz));
    let stride = run.hz.div_ceil(GIF_FRAMES_A_SECOND);
    loop {
        if let Some(gif) = &mut gif
            && (run.steps.is_multiple_of(stride.into()) || run.steps == steps)
        {
            gif.push(framed(&run)?, stride as f32 / run.hz as f32)?;
        }
        if run.steps == steps {
            break;
        }
        run.step_by_script()?;
        if let Some(trace) = &mut trace {
            writeln!(trace, "{}", line(&run)?)?;
        }
    }
    if let Some(path) = &wanted.png {
        write_png(path, &framed(&run)?)?;
    }
    gif.map(Gif::finish).transpose()?;
    trace.map(AtomicFile::commit).transpose()?;
    let (name, readings) = (run.listing.name, run.demo.report()?.summary());
    match wanted.json {
        true => output::print(line(&run)?),
        false => prose.print(format_args!("{name} after {steps} steps: {readings}")),
    }
}
