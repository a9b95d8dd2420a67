//! The options that choose a level from a file and give its contents their roles.

use std::path::Path;

use carom_levels::{Level, Loader, Rule};

use crate::host::{IN_BROWSER, dropped};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct LevelOptions {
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
}

impl LevelOptions {
    /// `configured` holds the roles of a settings file, which the command line outranks.
    pub fn loader(&self, configured: &[Rule]) -> Loader {
        let loader = Loader::new().default_rules(configured.to_vec()).rules(self.roles.clone());
        let loader = loader.guess(!self.no_guess).all_levels(self.all_levels);
        self.level_name.iter().fold(loader, Loader::level)
    }

    pub fn open(&self, path: &Path, configured: &[Rule]) -> carom_levels::Result<Level> {
        let loader = self.loader(configured);
        if IN_BROWSER { dropped::open_level(&loader, path) } else { loader.open(path) }
    }
}
