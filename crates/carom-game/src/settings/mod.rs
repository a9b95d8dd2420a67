//! Game settings: what `--set` and `carom.toml` can change.

mod file;
mod keys;

use std::collections::BTreeMap;

use carom::Tuning;
use carom_levels::Rule;

use crate::error::ParseError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Platformer,
    TopDown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HudStyle {
    #[default]
    Numbers,
    Stars,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraStyle {
    Locked,
    #[default]
    Lag,
    Spring,
}

/// What a picture of a level shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    Art,
    Roles,
    Both,
}

/// These change what is seen, and not what happens.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewSettings {
    pub hud: HudStyle,
    pub camera: CameraStyle,
    pub zoom: Option<f32>,
    /// Each kind of picture has its own default.
    pub show: Option<Show>,
}

/// Whatever is `None` has a default, which for lengths follows the level's tile size.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub mode: Mode,
    pub gravity: Option<f32>,
    pub player_width: Option<f32>,
    pub player_height: Option<f32>,
    pub lives: Option<u32>,
    pub enemy_speed: Option<f32>,
    pub enemy_chase_speed: Option<f32>,
    pub enemy_sight: Option<f32>,
    pub view: ViewSettings,
    pub tuning: Tuning,
    pub roles: Vec<Rule>,
    /// The settings given so far that can change the course of a game, each in its plainest spelling.
    given: BTreeMap<&'static str, String>,
}

impl Settings {
    /// Applies one `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<(), ParseError> {
        let no_value = || ParseError::Syntax("expected KEY=VALUE, as in air_jumps=2".to_owned());
        let (key, value) = assignment.split_once('=').ok_or_else(no_value)?;
        keys::find(key)?.set(self, value)
    }

    /// Whether a switch that is off by default has been turned on.
    pub fn is_on(&self, key: &str) -> bool {
        self.given.get(key).is_some_and(|value| value == "true")
    }

    /// The settings that bear on the simulation, in one line that does not depend on how they were given.
    pub fn summary(&self) -> String {
        let assignments: Vec<_> = self.given.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if assignments.is_empty() { "defaults".to_owned() } else { assignments.join(" ") }
    }
}
