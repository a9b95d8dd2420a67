//! A level that has been read for a choice, and the game that it starts.

use std::path::{Path, PathBuf};

use anyhow::Result;
use carom_game::{Game, Show, Start};
use carom_project::FILE_NAME;

use super::choice::Choice;
use crate::commands::load::{LevelArgs, Setup};
use crate::host::{dropped, page};
use crate::view::Art;

#[derive(Clone)]
pub struct Loaded {
    pub choice: Choice,
    /// The choice as far as it fits the map, with the settings file.
    pub fitted: LevelArgs,
    /// Why the rest does not fit. It is kept for other maps.
    pub idle: Vec<String>,
    /// With the settings of the files alone.
    pub base: Setup,
    pub setup: Setup,
    pub start: Game,
    /// What the command would warn of.
    pub warnings: Vec<String>,
    art: Art,
}

impl Loaded {
    pub fn read(choice: Choice) -> Result<Self> {
        let config = choice.level.path.as_deref().and_then(nearest_settings);
        let (mut fitted, mut idle) = (LevelArgs { config, ..choice.level.clone() }, Vec::new());
        let base = load_what_fits(&mut fitted, &mut idle)?;
        let (setup, start, warnings) = start(&base, &choice)?;
        Ok(Self { art: base.art(Show::Art), choice, fitted, idle, base, setup, start, warnings })
    }

    /// Whether a choice differs only in what needs no file to be read again.
    pub fn serves(&self, choice: &Choice) -> bool {
        self.choice.level == choice.level
    }

    pub fn retuned(&self, choice: Choice) -> Result<Self> {
        let (setup, start, warnings) = start(&self.base, &choice)?;
        Ok(Self { choice, setup, start, warnings, ..self.clone() })
    }

    /// It shares its decoded images with every other.
    pub fn art(&self) -> Art {
        let mut art = self.art.clone();
        art.want(self.setup.settings.view.show.unwrap_or(Show::Art));
        art
    }
}

fn start(base: &Setup, choice: &Choice) -> Result<(Setup, Game, Vec<String>)> {
    let setup = base.with(choice.assignments())?;
    // With nothing to stand on it is still shown, so that its roles can be mended.
    let game = setup.start(choice.hz, Start::Anywhere).or_else(|_| {
        page::take_told();
        setup.start(choice.hz, Start::Nobody)
    });
    let warnings = page::take_told().into_iter().map(|message| message.text).collect();
    Ok((setup, game?, warnings))
}

/// The settings file in a map's folder, or in the nearest one above it.
fn nearest_settings(map: &Path) -> Option<PathBuf> {
    let paths = dropped::paths();
    let mut above = map.ancestors().skip(1).map(|folder| folder.join(FILE_NAME));
    above.find(|file| paths.iter().any(|path| Path::new(path) == file))
}

/// A link's level and roles may be meant for another map, so those that match nothing are set aside.
fn load_what_fits(args: &mut LevelArgs, idle: &mut Vec<String>) -> Result<Setup> {
    let load = |args: &LevelArgs| match args.config {
        Some(_) => args.load(),
        // A settings file of another folder's game has the same name, and would be found.
        None => args.load_with(carom_project::Config::default()),
    };
    let error = match load(args) {
        Ok(setup) => return Ok(setup),
        Err(error) => error,
    };
    let rules = std::mem::take(&mut args.roles);
    if rules.is_empty() {
        if args.level_name.take().is_none() & !std::mem::take(&mut args.all_levels) {
            return Err(error);
        }
        idle.push(format!("{error:#}"));
        return load(args);
    }
    let bare = load_what_fits(args, idle)?;
    for rule in rules {
        match rule.selector.find_in([&*bare.level]) {
            Ok(()) => args.roles.push(rule),
            Err(error) => idle.push(error.to_string()),
        }
    }
    if args.roles.is_empty() { Ok(bare) } else { load(args) }
}
