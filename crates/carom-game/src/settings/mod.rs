//! Game settings: what `--set` and `carom.toml` can change.

mod about;
mod file;
mod keys;

use std::collections::BTreeMap;

use carom::{LIMIT, Tuning, Vec2, vec2};

use crate::error::ParseError;
pub use about::{TOPICS, Topic};
pub use file::{Lined, Section, SettingsFile};
pub use keys::Form;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Platformer,
    TopDown,
}

/// When an enemy goes after the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chase {
    /// Straight ahead, while it sees them.
    #[default]
    Sight,
    /// Whenever there is a way to them.
    Hunt,
}

/// What ends a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Win {
    #[default]
    Goal,
    /// All of them, in one run.
    Coins,
    Left,
    Right,
    Top,
    Bottom,
}

impl Win {
    const ALL: [Self; 6] = [Self::Goal, Self::Coins, Self::Left, Self::Right, Self::Top, Self::Bottom];
    const NAMES: [&str; 6] = ["goal", "coins", "left", "right", "top", "bottom"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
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
    pub win: Win,
    /// Where the player's feet start, whatever the level says.
    pub spawn: Option<Vec2>,
    /// Whether the top of a platformer's map is a wall.
    pub ceiling: bool,
    /// Whether a check accepts that parts of the level could not be used.
    pub allow_left_out: bool,
    pub gravity: Option<f32>,
    pub player_width: Option<f32>,
    pub player_height: Option<f32>,
    pub lives: Option<u32>,
    pub enemy_speed: Option<f32>,
    pub enemy_chase: Chase,
    pub enemy_chase_speed: Option<f32>,
    pub enemy_sight: Option<f32>,
    pub view: ViewSettings,
    pub tuning: Tuning,
    /// The settings given so far, each in its plainest spelling.
    given: BTreeMap<&'static str, String>,
}

/// Reads `X,Y`. The error says what was expected.
pub fn parse_point(text: &str) -> Result<Vec2, &'static str> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.abs() <= LIMIT);
    let point = text.split_once(',').and_then(|(x, y)| Some(vec2(coordinate(x)?, coordinate(y)?)));
    point.ok_or("two numbers within ±1000000, as in 40,-12.5")
}

impl Settings {
    pub fn names() -> impl Iterator<Item = &'static str> {
        keys::all().map(|key| key.0)
    }

    /// The name of a setting, however it is spelt.
    pub fn name_of(key: &str) -> Result<&'static str, ParseError> {
        keys::find(key).map(|key| key.0)
    }

    pub fn form(key: &str) -> Option<Form> {
        keys::find(key).ok().map(keys::Key::form)
    }

    /// Applies one `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<(), ParseError> {
        let no_value = || ParseError::Syntax("expected KEY=VALUE, as in air_jumps=2".to_owned());
        let (key, value) = assignment.split_once('=').ok_or_else(no_value)?;
        keys::find(key)?.set(self, value)
    }

    /// The value that a setting was given, in its plainest spelling.
    pub fn given(&self, key: &str) -> Option<&str> {
        self.given.get(key).map(String::as_str)
    }

    pub(crate) fn builds_same_world(&self, other: &Self) -> bool {
        keys::all().all(|key| key.spares_the_world() || self.given(key.0) == other.given(key.0))
    }

    pub fn is_given(&self, key: &str) -> bool {
        self.given.contains_key(key)
    }

    /// Whether a switch that is off by default has been turned on.
    pub fn is_on(&self, key: &str) -> bool {
        self.given.get(key).is_some_and(|value| value == "true")
    }

    /// The settings that bear on the simulation, in one line that does not depend on how they were given.
    pub fn summary(&self) -> String {
        let given = self.given.iter().filter(|(key, _)| !keys::COSMETIC.contains(key));
        let assignments: Vec<_> = given.map(|(key, value)| format!("{key}={value}")).collect();
        if assignments.is_empty() { "defaults".to_owned() } else { assignments.join(" ") }
    }
}
