//! Loading a level, its settings and its inputs, and starting a game from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use carom::{Rect, Vec2, vec2};
use carom_game::{DEFAULT_HZ, Game, LineError, Mode, Recording, Settings, Stage, Start, StartError};
use carom_levels::{Level, Loader, Rule, WarningKind};

use crate::host::{files, output};

const BUILT_IN_NAME: &str = "dusk.tmx";
const BUILT_IN: &[u8] = include_bytes!("../../assets/dusk.tmx");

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
#[command(next_help_heading = "Level options")]
pub struct LevelArgs {
    /// A Tiled or LDtk file, or a text grid [default: the built-in level]
    #[arg(value_name = "LEVEL", help_heading = None)]
    path: Option<PathBuf>,
    /// One level of an LDtk project, as NAME or WORLD/NAME [default: the first with a player]
    #[arg(long = "level", value_name = "NAME")]
    level_name: Option<String>,
    /// Join the rooms of an LDtk project into one level
    #[arg(long)]
    all_levels: bool,
    /// Give a role to layer:NAME, class:NAME, name:NAME, property:NAME, tile:GID or value:LAYER:N
    ///
    /// May be repeated, and outranks every guess. The roles are solid, one_way, ladder, hazard,
    /// player, coin, enemy, goal, mover, ball, crate and ignore.
    #[arg(long = "role", value_name = "ROLE=SELECTOR")]
    roles: Vec<Rule>,
    /// Do not guess roles from names and properties
    #[arg(long)]
    no_guess: bool,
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
        let config = self.config.clone().or_else(|| Some(self.path.as_ref()?.with_file_name("carom.toml")));
        let mut settings = match &config {
            Some(path) if self.config.is_some() || files::exists(path) => parse_file(path, Settings::parse)?,
            _ => Settings::default(),
        };
        for assignment in &self.set {
            settings.assign(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        // The command line outranks the settings file.
        let loader = Loader::new().default_rules(settings.roles.clone()).rules(self.roles.clone());
        let loader = loader.guess(!self.no_guess).all_levels(self.all_levels);
        let loader = self.level_name.iter().fold(loader, Loader::level);
        let level = match &self.path {
            Some(path) => files::open_level(&loader, path)?,
            None => loader.read_alone(BUILT_IN_NAME, BUILT_IN)?,
        };
        let name = self.path.as_deref().unwrap_or(Path::new(BUILT_IN_NAME)).display().to_string();
        let is_on_disk = self.path.is_some();
        let files = level.files().iter().filter(|_| is_on_disk).cloned().chain(config).collect();
        Ok(Setup { name, files, is_on_disk, level: Arc::new(level), settings, spawn: self.spawn })
    }
}

fn parse_point(text: &str) -> Result<Vec2, &'static str> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.abs() <= carom::LIMIT);
    let point = text.split_once(',').and_then(|(x, y)| Some(vec2(coordinate(x)?, coordinate(y)?)));
    point.ok_or("expected two numbers within ±1000000, as in 40,-12.5")
}

/// A level with its settings.
pub struct Setup {
    name: String,
    /// Those that it was loaded from, and the settings file beside the level even if there is none.
    pub files: Vec<PathBuf>,
    is_on_disk: bool,
    pub level: Arc<Level>,
    settings: Settings,
    spawn: Option<Vec2>,
}

impl Setup {
    /// The files that no output may replace.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(self.level.images().iter().filter(|_| self.is_on_disk))
    }

    /// What is doubtful about the level, then what a game leaves out of it.
    pub fn warnings(&self, faults: impl IntoIterator<Item = String>) -> Vec<String> {
        let top_down = self.settings.mode == Mode::TopDown;
        let doubts = self
            .level
            .warnings()
            .iter()
            .filter(|warning| !(top_down && warning.kind() == WarningKind::TopDown));
        let faults = faults.into_iter().map(|fault| format!("{}: {fault}", self.name));
        doubts.map(ToString::to_string).chain(faults).collect()
    }

    /// The warnings that starting a game would give.
    pub fn warnings_without_game(&self) -> Vec<String> {
        match Stage::faults_of(Arc::clone(&self.level), &self.settings) {
            Ok(faults) => self.warnings(faults.lines()),
            Err(error) => self.warnings([format!("it cannot be played: {error}")]),
        }
    }

    /// Starts a game, after the warnings. `otherwise` is for a level that has no player.
    pub fn start(&self, hz: u32, otherwise: Start) -> Result<Game> {
        let start = self.spawn.or_else(|| Some(self.level.player()?.feet())).map_or(otherwise, Start::At);
        let game = Game::new(Arc::clone(&self.level), &self.settings, hz, start);
        // The warnings may explain why there is no game.
        self.warnings(game.iter().flat_map(|game| game.stage().faults.lines())).iter().for_each(output::warn);
        let game = game.map_err(with_remedy).context(self.name.clone())?;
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
}

fn with_remedy(error: StartError) -> anyhow::Error {
    const REMEDY: &str = "give one with --spawn X,Y, or see what is solid with `carom inspect`";
    if matches!(error, StartError::NoFreeSpot) { anyhow!("{error}; {REMEDY}") } else { error.into() }
}

fn parse_file<T>(path: &Path, parse: fn(&str) -> Result<T, LineError>) -> Result<T> {
    parse(&files::read_text(path)?)
        .map_err(|error| anyhow!("{}:{}: {}", path.display(), error.line, error.cause))
}

pub fn read_input(path: &Path) -> Result<Recording> {
    let recording = parse_file(path, Recording::parse)?;
    if recording.steps() == 0 {
        output::warn(format_args!("{} holds no steps", path.display()));
    }
    Ok(recording)
}

pub fn warn_of_mismatches(recording: &Recording, game: &Game) {
    for mismatch in recording.mismatches(game.stage()) {
        output::warn(format_args!("the input was recorded with {mismatch}, so it may play differently"));
    }
}
