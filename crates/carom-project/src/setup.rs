//! One level with its settings: the file's for all levels, then its own, then the caller's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use carom::Vec2;
use carom_game::{Game, Mode, Settings, Stage, Start, StartError};
use carom_levels::{Amendment, Level, Loader, Rule, WarningKind};

use crate::config::{Config, Placed};
use crate::error::{Error, Result};
use crate::source::{Source, folder_of, level_files};

/// What the caller says, which outranks `carom.toml`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Option<String>,
    pub all_levels: bool,
    pub roles: Vec<Rule>,
    pub amendments: Vec<Amendment>,
    pub no_guess: bool,
    pub spawn: Option<Vec2>,
    /// Each is `KEY=VALUE`.
    pub set: Vec<String>,
    /// The files of a source in memory, as [`Loader::listing`] takes them.
    pub listing: Vec<String>,
}

#[derive(Clone)]
pub struct Setup {
    /// The file that it is from.
    pub path: PathBuf,
    pub level: Arc<Level>,
    pub settings: Settings,
    /// Whether a check of the whole folder leaves it out.
    pub skip: bool,
    /// Whether it stands for a file of several levels, of which the caller chose none.
    pub is_default: bool,
}

impl Options {
    /// Opens the chosen level of a file.
    pub fn open(&self, source: Source, path: &Path, config: &Config) -> Result<Setup> {
        self.assign(&mut Settings::default())?;
        let level = source.open(&self.level.iter().fold(self.loader(config), Loader::level), path)?;
        let is_default = self.level.is_none() && !self.all_levels && level.level_names().len() > 1;
        let setup = Setup { is_default, ..self.refine(source, path, config, level)? };
        self.verify(source, config, std::slice::from_ref(&setup))?;
        Ok(setup)
    }

    /// Opens every level of a file, each by itself.
    pub fn open_all(&self, source: Source, path: &Path, config: &Config) -> Result<Vec<Setup>> {
        let setups = self.each_alone().open_unverified(source, path, config)?;
        self.verify(source, config, &setups)?;
        Ok(setups)
    }

    fn each_alone(&self) -> Self {
        Self { all_levels: false, ..self.clone() }
    }

    pub(crate) fn open_unverified(&self, source: Source, path: &Path, config: &Config) -> Result<Vec<Setup>> {
        let mut levels = source.open_all(&self.loader(config), path)?;
        if self.all_levels {
            levels.dedup_by_key(|level| level.full_name().strip_suffix(level.name()).map(str::to_owned));
            let join = |first: &Level| source.open(&self.loader(config).level(first.full_name()), path);
            levels = levels.iter().map(join).collect::<Result<_>>()?;
        }
        levels.into_iter().map(|level| self.refine(source, path, config, level)).collect()
    }

    fn loader(&self, config: &Config) -> Loader {
        let loader = self.amendments.iter().cloned().fold(config.loader(), Loader::amend);
        loader
            .rules(self.roles.clone())
            .guess(!self.no_guess)
            .all_levels(self.all_levels)
            .listing(&self.listing)
    }

    /// Which sections apply is known only once a level has a name, so one that has roles is read again.
    fn refine(&self, source: Source, path: &Path, config: &Config, mut level: Level) -> Result<Setup> {
        let sections = config.sections_for(path, &level, !self.all_levels);
        if sections.iter().any(|section| !section.roles.is_empty() || !section.objects.is_empty()) {
            let rules = sections.iter().flat_map(|section| &section.roles).map(|rule| rule.item.clone());
            let rules = rules.filter(|rule| rule.selector.find_in([&level]).is_ok());
            let amendments =
                sections.iter().flat_map(|section| &section.objects).map(|each| each.item.clone());
            let amendments = amendments.chain(self.amendments.clone());
            let loader = amendments.fold(self.loader(config).default_rules(rules), Loader::amend);
            // A map or a joined world may have no name that chooses it.
            let is_room = !self.all_levels && level.level_names().len() > 1;
            let name = is_room.then(|| level.full_name()).or(self.level.clone());
            level = source.open(&name.into_iter().fold(loader, Loader::level), path)?;
        }
        let mut settings = Settings::default();
        for section in [config.shared()].iter().chain(&sections) {
            section.apply_to(&mut settings);
        }
        self.assign(&mut settings)?;
        let skip = sections.iter().any(|section| section.skip);
        Ok(Setup { path: path.to_owned(), level: Arc::new(level), settings, skip, is_default: false })
    }

    /// Puts the caller's settings over those of the file.
    pub fn assign(&self, settings: &mut Settings) -> Result<()> {
        for assignment in &self.set {
            settings
                .assign(assignment)
                .map_err(|cause| Error::Setting { assignment: assignment.clone(), cause })?;
        }
        settings.spawn = self.spawn.or(settings.spawn);
        Ok(())
    }

    /// Fails if the file names something that is neither in these levels nor in those round them or round
    /// itself. Off the disk those cannot be listed, so nothing fails.
    pub fn verify<'a>(
        &self,
        source: Source,
        config: &Config,
        setups: impl IntoIterator<Item = &'a Setup>,
    ) -> Result<()> {
        let placed: Vec<_> = setups.into_iter().map(Setup::placed).collect();
        let (Source::Disk, Some((first, _))) = (source, placed.first().cloned()) else { return Ok(()) };
        let mut folders =
            Vec::from_iter([&first].into_iter().chain(&config.path).map(|file| folder_of(file)));
        folders.dedup();
        let files = [first.clone()].into_iter().chain(folders.into_iter().flat_map(level_files).flatten());
        let plain = Self { no_guess: self.no_guess, ..Self::default() };
        let others = files.filter_map(|file| plain.open_unverified(source, &file, config).ok());
        config.verify(placed, others.map(|setups| setups.iter().map(Setup::placed).collect()))
    }
}

impl Setup {
    fn placed(&self) -> Placed {
        (self.path.clone(), Arc::clone(&self.level))
    }

    /// Where the player begins, if the settings or the level say.
    pub fn spawn(&self) -> Option<Start> {
        self.settings.spawn.or_else(|| Some(self.level.player()?.feet())).map(Start::At)
    }

    /// `otherwise` is for a level that has no player.
    pub fn game(&self, hz: u32, otherwise: Start) -> std::result::Result<Game, StartError> {
        Game::new(Arc::clone(&self.level), &self.settings, hz, self.spawn().unwrap_or(otherwise))
    }

    /// What is doubtful about the level, then what a game leaves out of it.
    pub fn warnings(&self, faults: impl IntoIterator<Item = String>) -> Vec<String> {
        let top_down = self.settings.mode == Mode::TopDown;
        let doubts = self
            .level
            .warnings()
            .iter()
            .filter(|warning| !(top_down && warning.kind() == WarningKind::TopDown));
        let faults = faults.into_iter().map(|fault| format!("{}: {fault}", self.path.display()));
        doubts.map(ToString::to_string).chain(faults).collect()
    }

    /// The warnings that starting a game would give.
    pub fn warnings_without_game(&self) -> Vec<String> {
        match Stage::faults_of(Arc::clone(&self.level), &self.settings) {
            Ok(faults) => self.warnings(faults.lines()),
            Err(error) => self.warnings([format!("it cannot be played: {error}")]),
        }
    }
}
