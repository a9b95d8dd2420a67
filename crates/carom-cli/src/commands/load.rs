//! Loading a level, its settings and its inputs, and starting a game from them.

use std::collections::BTreeSet;
use std::io::ErrorKind::NotFound;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use carom::{Rect, Vec2};
use carom_game::{DEFAULT_HZ, Game, Recording, Show, Start, StartError};
use carom_levels::{Level, Object, Rule, Value};
use carom_project::{Config, Options, Source};

use crate::host::{dropped, files, output};
use crate::view::Art;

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
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Level options")]
pub struct LevelArgs {
    /// A Tiled or LDtk file, or a text grid [default: the built-in level]
    #[arg(value_name = "LEVEL", help_heading = None)]
    pub path: Option<PathBuf>,
    /// One level of an LDtk project or a Tiled world, as NAME or WORLD/NAME [default: the first with a player]
    #[arg(long = "level", value_name = "NAME")]
    pub level_name: Option<String>,
    /// Join the rooms of an LDtk project or a Tiled world into one level
    #[arg(long)]
    pub all_levels: bool,
    /// Give a role to layer:NAME, class:NAME, name:NAME, property:NAME, tile:GID, value:LAYER:N, empty:LAYER or id:ID
    ///
    /// May be repeated, and outranks every guess. The roles are solid, one_way, ladder, hazard,
    /// player, coin, enemy, goal, mover, ball, crate, key, door, teleport, spring and ignore.
    #[arg(long = "role", value_name = "ROLE=SELECTOR")]
    pub roles: Vec<Rule>,
    /// Do not guess roles from names and properties
    #[arg(long)]
    pub no_guess: bool,
    /// Where the player's feet start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    pub spawn: Option<Vec2>,
    /// Change a setting, such as jump_height=64 or mode=top-down (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// A TOML file of settings and roles [default: carom.toml beside the level]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

impl LevelArgs {
    fn options(&self) -> Options {
        let Self { level_name, all_levels, roles, no_guess, spawn, set, .. } = self.clone();
        let listing = if self.path.is_some() { dropped::paths() } else { Vec::new() };
        Options {
            level: level_name,
            all_levels,
            roles,
            no_guess,
            spawn,
            set,
            amendments: Vec::new(),
            listing,
        }
    }

    pub fn load(&self) -> Result<Setup> {
        self.load_with(match (&self.config, &self.path) {
            (Some(path), _) => Config::read(files::SOURCE, path)?,
            (None, Some(level)) => Config::beside(files::SOURCE, level)?,
            (None, None) => Config::default(),
        })
    }

    pub fn load_with(&self, config: Config) -> Result<Setup> {
        let built_in =
            |name: &str| if name == BUILT_IN_NAME { Ok(BUILT_IN.to_vec()) } else { Err(NotFound.into()) };
        let opened = match &self.path {
            Some(path) => self.options().open(files::SOURCE, path, &config)?,
            None => {
                let opened =
                    self.options().open(Source::Memory(&built_in), Path::new(BUILT_IN_NAME), &config)?;
                self.options().verify(files::SOURCE, &config, [&opened]).map(|()| opened)?
            }
        };
        let is_on_disk = self.path.is_some();
        let files = opened.level.files().iter().filter(|_| is_on_disk).cloned().chain(config.path).collect();
        let named = if is_on_disk { named_files(&opened.level) } else { Vec::new() };
        Ok(Setup { opened, files, named, is_on_disk })
    }

    /// The levels of a folder, if the path is one.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load_folder(&self) -> Result<Option<Vec<carom_project::Entry>>> {
        let open =
            |folder: &PathBuf| carom_project::open_folder(folder, &self.options(), self.config.as_deref());
        Ok(self.path.as_ref().filter(|path| path.is_dir()).map(open).transpose()?)
    }
}

fn parse_point(text: &str) -> Result<Vec2, String> {
    carom_game::parse_point(text).map_err(|form| format!("expected {form}"))
}

/// A level with its settings, and the files that they came from.
#[derive(Clone)]
pub struct Setup {
    opened: carom_project::Setup,
    /// Those that it was loaded from, and the settings file beside the level even if there is none.
    pub files: Vec<PathBuf>,
    named: Vec<PathBuf>,
    is_on_disk: bool,
}

impl Deref for Setup {
    type Target = carom_project::Setup;

    fn deref(&self) -> &Self::Target {
        &self.opened
    }
}

impl From<carom_project::Setup> for Setup {
    fn from(opened: carom_project::Setup) -> Self {
        Self {
            files: opened.level.files().to_vec(),
            named: named_files(&opened.level),
            opened,
            is_on_disk: true,
        }
    }
}

impl Setup {
    /// The same level with more settings, each a `KEY=VALUE`.
    pub fn with(&self, set: Vec<String>) -> Result<Self> {
        let mut setup = self.clone();
        Options { set, ..Options::default() }.assign(&mut setup.opened.settings)?;
        Ok(setup)
    }

    /// The files that no output may replace.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.named)
    }

    /// `otherwise` is what to show if no setting says. The built-in level was made for plain shapes.
    pub fn art(&self, otherwise: Show) -> Art {
        let level = self.level.clone();
        if self.is_on_disk {
            Art::new(level, self.settings.view.show.unwrap_or(otherwise))
        } else {
            Art::none(level)
        }
    }

    /// Starts a game, after the warnings. `otherwise` is for a level that has no player.
    pub fn start(&self, hz: u32, otherwise: Start) -> Result<Game> {
        let (start, game) = (self.spawn().unwrap_or(otherwise), self.game(hz, otherwise));
        // The warnings may explain why there is no game.
        self.warnings(game.iter().flat_map(|game| game.stage().faults.lines())).iter().for_each(output::warn);
        let game = game.map_err(with_remedy).context(self.path.display().to_string())?;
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

/// A level's images, and the files that its properties name.
fn named_files(level: &Level) -> Vec<PathBuf> {
    let of_layers = level.layers().iter().map(|layer| layer.properties());
    let of_objects = level.objects().iter().chain(level.things()).map(Object::properties);
    let tables = of_layers.chain(of_objects).chain([level.properties()]);
    let mut values: Vec<_> = tables.flat_map(|table| table.iter().map(|(_, value)| value)).collect();
    let folder = level.files().first().and_then(|file| file.parent()).unwrap_or(Path::new(""));
    let mut named = BTreeSet::from_iter(level.images().iter().cloned());
    while let Some(value) = values.pop() {
        match value {
            Value::File(path) => named.extend([folder.join(path.replace('\\', "/"))]),
            Value::List(items) => values.extend(items.iter()),
            Value::Class(members) => values.extend(members.iter().map(|(_, value)| value)),
            _ => {}
        }
    }
    named.into_iter().collect()
}

fn with_remedy(error: StartError) -> anyhow::Error {
    const REMEDY: &str = "give one with --spawn X,Y, or see what is solid with `carom inspect`";
    if matches!(error, StartError::NoFreeSpot) { anyhow!("{error}; {REMEDY}") } else { error.into() }
}

pub fn read_input(path: &Path) -> Result<Recording> {
    let recording = Recording::parse(&files::SOURCE.read_text(path)?)
        .map_err(|error| anyhow!("{}:{}: {}", path.display(), error.line, error.cause))?;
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
