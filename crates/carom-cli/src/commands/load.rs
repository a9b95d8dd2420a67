//! From the options that name a level and its settings to a game that is ready to start.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use carom::{Rect, Shape, Vec2, vec2};
use carom_levels::{Level, WarningKind};
use fnv::FnvHasher;

use super::builtin;
use super::level_options::LevelOptions;
use crate::game::{Faults, Game, Stage, Start};
use crate::host::{dropped, output};
use crate::inputs::Recording;
use crate::settings::{Mode, Settings};

pub const DEFAULT_HZ: u32 = 60;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Rate {
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t = DEFAULT_HZ, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub hz: u32,
}

impl Default for Rate {
    fn default() -> Self {
        Self { hz: DEFAULT_HZ }
    }
}

/// The options of every command that reads a level.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct LevelArgs {
    /// A Tiled or LDtk file, or a text grid [default: the built-in level]
    #[arg(value_name = "LEVEL")]
    pub path: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Level options")]
    options: LevelOptions,
    /// Where the player's feet start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    spawn: Option<Vec2>,
    /// Change a setting, such as jump_height=64 or mode=top-down (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A TOML file of settings and roles [default: carom.toml beside the level]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl LevelArgs {
    pub fn load(&self) -> Result<Setup> {
        let mut settings = match self.config_path() {
            Some(path) if self.config.is_some() || path.exists() || dropped::exists(&path) => {
                Settings::open(&path)?
            }
            _ => Settings::default(),
        };
        for assignment in &self.set {
            settings.assign(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        let level = match &self.path {
            Some(path) => self.options.open(path, &settings.roles)?,
            None => self.options.loader(&settings.roles).read_alone(builtin::NAME, builtin::LEVEL)?,
        };
        let name = self.path.as_deref().unwrap_or(Path::new(builtin::NAME)).display().to_string();
        Ok(Setup { name, level: Arc::new(level), settings, spawn: self.spawn })
    }

    /// The files that `setup` was loaded from, or would be if they existed.
    pub fn files(&self, setup: &Setup) -> impl Iterator<Item = PathBuf> {
        let level_files = setup.level.files().iter().filter(|_| self.path.is_some());
        level_files.cloned().chain(self.config_path())
    }

    /// Where settings are read from. The file beside the level need not exist.
    fn config_path(&self) -> Option<PathBuf> {
        self.config.clone().or_else(|| Some(self.path.as_ref()?.with_file_name("carom.toml")))
    }
}

pub fn parse_point(text: &str) -> Result<Vec2, &'static str> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.abs() <= 1e6);
    let point = text.split_once(',').and_then(|(x, y)| Some(vec2(coordinate(x)?, coordinate(y)?)));
    point.ok_or("expected two numbers within ±1000000, as in 40,-12.5")
}

/// What to do about a level that has no player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    PickSpot,
    LeaveOut,
}

/// A level with its settings.
pub struct Setup {
    name: String,
    pub level: Arc<Level>,
    pub settings: Settings,
    spawn: Option<Vec2>,
}

impl Setup {
    /// What is doubtful about the level, then what a game leaves out of it.
    pub fn warnings(&self, faults: &Faults) -> Vec<String> {
        let top_down = self.settings.mode == Mode::TopDown;
        let doubts = self
            .level
            .warnings()
            .iter()
            .filter(|warning| !(top_down && warning.kind() == WarningKind::TopDown));
        let faults = faults.lines().map(|fault| format!("{}: {fault}", self.name));
        doubts.map(ToString::to_string).chain(faults).collect()
    }

    /// The warnings that starting a game would give.
    pub fn warnings_without_game(&self) -> Vec<String> {
        match Stage::faults_of(Arc::clone(&self.level), &self.settings) {
            Ok(faults) => self.warnings(&faults),
            Err(error) => {
                let unplayable = format!("{}: it cannot be played: {error}", self.name);
                self.warnings(&Faults::default()).into_iter().chain([unplayable]).collect()
            }
        }
    }

    /// Starts a game, after the warnings.
    pub fn start(&self, hz: u32, missing: Missing) -> Result<Game> {
        let start = match self.spawn.or_else(|| Some(self.level.player()?.feet())) {
            Some(feet) => Start::At(feet),
            None if missing == Missing::PickSpot => Start::Anywhere,
            None => Start::Nobody,
        };
        let game = Game::new(Arc::clone(&self.level), &self.settings, hz, start);
        // The warnings may explain why there is no game.
        let none = Faults::default();
        self.warnings(game.as_ref().map_or(&none, |game| &game.stage().faults)).iter().for_each(output::warn);
        let game = game.context(self.name.clone())?;
        let Rect { min, max } = game.stage().bounds;
        match (start, game.stage().start) {
            (Start::Anywhere, Some(Vec2 { x, y })) => output::note(format_args!(
                "the level has no player, so one starts at {x},{y}; --spawn X,Y picks another spot"
            )),
            (Start::Nobody, _) => {
                output::note("the level has no player, so the rest runs alone; --spawn X,Y adds one")
            }
            (_, Some(Vec2 { x, y })) if x < min.x || x > max.x || y > max.y => output::warn(format_args!(
                "the player starts at {x},{y}, outside the level, which reaches from {},{} to {},{}",
                min.x, min.y, max.x, max.y
            )),
            _ => {}
        }
        Ok(game)
    }

    /// An empty recording that notes everything its replay depends on.
    pub fn recording(&self, game: &Game) -> Recording {
        let stage = game.stage();
        let notes = [
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            ("level", format!("{:016x}", level_digest(&self.level))),
            ("spawn", stage.start.map_or("none".to_owned(), |Vec2 { x, y }| format!("{x},{y}"))),
            ("hz", stage.hz.to_string()),
            ("settings", self.settings.summary()),
        ];
        let mut recording = Recording::default();
        recording.notes.extend(notes.map(|(subject, value)| (subject.to_owned(), value)));
        recording
    }

    /// Warns of each way in which `game` is not the one that a recording was made in.
    pub fn compare(&self, game: &Game, recording: &Recording) {
        if recording.notes.is_empty() {
            return;
        }
        for (subject, now) in self.recording(game).notes {
            for (_, then) in recording.notes.iter().filter(|note| note.0 == subject && note.1 != now) {
                let difference = match subject.as_str() {
                    "level" => "another level, or before this one was edited".to_owned(),
                    _ => format!("{subject} `{then}`, not `{now}`"),
                };
                output::warn(format_args!(
                    "the input was recorded with {difference}, so it may play differently"
                ));
            }
        }
    }
}

/// Identifies a level by what bears on play, so that moving it or saving it in another format changes nothing.
fn level_digest(level: &Level) -> u64 {
    let mut hasher = FnvHasher::default();
    hash_shape(&mut hasher, &level.bounds().into());
    hasher.write(&level.length_unit().to_le_bytes());
    level.visit_terrain(level.bounds(), |role, shape| {
        hasher.write(role.name().as_bytes());
        hash_shape(&mut hasher, &shape);
    });
    for thing in level.things() {
        let physics =
            ["vx", "vy", "mass", "restitution", "friction"].map(|name| thing.properties().number(name));
        let traits = (thing.role(), thing.motion(), thing.is_one_way(), physics);
        hasher.write(format!("{traits:?}").as_bytes());
        thing.outline().parts().iter().for_each(|part| hash_shape(&mut hasher, part));
    }
    hasher.finish()
}

fn hash_shape(hasher: &mut FnvHasher, shape: &Shape) {
    let points = match shape {
        Shape::Polygon(polygon) => polygon.vertices(),
        Shape::Segment(segment) => &[segment.a, segment.b],
        _ => &[shape.bounds().min, shape.bounds().max],
    };
    points.iter().flat_map(|point| [point.x, point.y]).for_each(|value| hasher.write(&value.to_le_bytes()));
}
