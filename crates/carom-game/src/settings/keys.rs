//! Every setting: its name, the values it takes and where they go.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use carom::TuningUnit::{Acceleration, Factor, Length, Speed};
use carom::{LIMIT, Tuning, TuningUnit, TuningValue};
use carom_text::{parse_flag, same_name, unknown};

use super::{CameraStyle, Chase, HudStyle, Mode, Settings, Show, Win, parse_point};
use crate::error::ParseError::{self, BadValue, UnknownName};
use Kind::{Count, Flag, Number, Spawn, Tune, Word};

type Limits = RangeInclusive<f32>;

const ANY: Limits = 0.0..=LIMIT;
const POSITIVE: Limits = 0.001..=LIMIT;
const MOST: u32 = 1_000_000;

/// The keys that change nothing in the course of a game, and that a recording does not note.
pub const COSMETIC: [&str; 5] = ["hud", "camera", "zoom", "show", "allow_left_out"];

enum Kind {
    Number(TuningUnit, Limits, fn(&mut Settings) -> &mut Option<f32>),
    Count(RangeInclusive<u32>, fn(&mut Settings) -> &mut Option<u32>),
    Flag(fn(&mut Settings) -> &mut bool),
    /// One of several words, passed on by its position.
    Word(&'static [&'static str], fn(&mut Settings, usize)),
    Spawn,
    /// The setting of the character's `Tuning` that has this name.
    Tune(&'static str, TuningUnit),
}

/// The values that a setting takes.
pub enum Form {
    /// An angle is in degrees.
    Number(TuningUnit, Limits),
    Flag,
    Word(&'static [&'static str]),
    Point,
}

pub struct Key(pub &'static str, Kind);

static GAME_KEYS: &[Key] = &[
    Key("mode", Word(&["platformer", "top-down"], |s, i| s.mode = [Mode::Platformer, Mode::TopDown][i])),
    Key("win", Word(&Win::NAMES, |s, i| s.win = Win::ALL[i])),
    Key("spawn", Spawn),
    Key("ceiling", Flag(|s| &mut s.ceiling)),
    Key("allow_left_out", Flag(|s| &mut s.allow_left_out)),
    Key("gravity", Number(Acceleration, ANY, |s| &mut s.gravity)),
    Key("player_width", Number(Length, POSITIVE, |s| &mut s.player_width)),
    Key("player_height", Number(Length, POSITIVE, |s| &mut s.player_height)),
    Key("lives", Count(1..=MOST, |s| &mut s.lives)),
    Key("enemy_speed", Number(Speed, 0.0..=1e4, |s| &mut s.enemy_speed)),
    Key("enemy_chase", Word(&["sight", "hunt"], |s, i| s.enemy_chase = [Chase::Sight, Chase::Hunt][i])),
    Key("enemy_chase_speed", Number(Speed, 0.0..=1e4, |s| &mut s.enemy_chase_speed)),
    Key("enemy_sight", Number(Length, ANY, |s| &mut s.enemy_sight)),
    Key("hud", Word(&["numbers", "stars"], |s, i| s.view.hud = [HudStyle::Numbers, HudStyle::Stars][i])),
    Key(
        "camera",
        Word(&["locked", "lag", "spring"], |s, i| {
            s.view.camera = [CameraStyle::Locked, CameraStyle::Lag, CameraStyle::Spring][i];
        }),
    ),
    Key("zoom", Number(Factor, 0.1..=10.0, |s| &mut s.view.zoom)),
    Key(
        "show",
        Word(&["art", "roles", "both"], |s, i| s.view.show = Some([Show::Art, Show::Roles, Show::Both][i])),
    ),
];

/// The rest are the controller's own. An angle is typed in degrees, and its key says so.
static TUNING_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let unclaimed = Tuning::SETTINGS.iter().filter(|(name, _)| GAME_KEYS.iter().all(|key| key.0 != *name));
    let key = |&(name, unit)| match unit {
        TuningUnit::Angle => Key(format!("{name}_degrees").leak(), Tune(name, unit)),
        _ => Key(name, Tune(name, unit)),
    };
    unclaimed.map(key).collect()
});

pub fn all() -> impl Iterator<Item = &'static Key> {
    GAME_KEYS.iter().chain(&*TUNING_KEYS)
}

pub fn find(name: &str) -> Result<&'static Key, ParseError> {
    let found = all().find(|key| same_name(key.0, name));
    found.ok_or_else(|| UnknownName(unknown("setting", name.trim(), all().map(|key| key.0))))
}

fn limits_of(name: &str, unit: TuningUnit) -> Limits {
    match unit {
        TuningUnit::Seconds if name == "time_to_apex" => 0.001..=60.0,
        TuningUnit::Seconds => 0.0..=60.0,
        TuningUnit::Factor => 0.01..=100.0,
        TuningUnit::Angle => 0.0..=85.0,
        _ => ANY,
    }
}

impl Key {
    pub fn form(&self) -> Form {
        match self.1 {
            Number(unit, ref limits, _) => Form::Number(unit, limits.clone()),
            Count(ref limits, _) => {
                Form::Number(TuningUnit::Count, *limits.start() as f32..=*limits.end() as f32)
            }
            Flag(_) | Tune(_, TuningUnit::Switch) => Form::Flag,
            Word(words, _) => Form::Word(words),
            Spawn => Form::Point,
            Tune(_, TuningUnit::Count) => Form::Number(TuningUnit::Count, 0.0..=MOST as f32),
            Tune(name, unit) => Form::Number(unit, limits_of(name, unit)),
        }
    }

    /// Whether the bodies of a game are the same whatever its value.
    pub fn spares_the_world(&self) -> bool {
        matches!(self.1, Tune(..)) || COSMETIC.contains(&self.0)
    }

    pub fn set(&self, settings: &mut Settings, value: &str) -> Result<(), ParseError> {
        let Self(name, kind) = self;
        let value = value.trim().trim_matches(['"', '\'']);
        let must_be = |expected| BadValue { key: name, expected, value: value.to_owned() };
        let number = |limits: &Limits| {
            let number = value.parse().ok().filter(|number| limits.contains(number));
            number.ok_or_else(|| must_be(format!("a number from {} to {}", limits.start(), limits.end())))
        };
        let count = |limits: &RangeInclusive<u32>| {
            let whole = value.parse().ok().filter(|&number: &f64| number == f64::from(number as u32));
            let count = whole.map(|number| number as u32).filter(|count| limits.contains(count));
            count
                .ok_or_else(|| must_be(format!("a whole number from {} to {}", limits.start(), limits.end())))
        };
        let flag = || parse_flag(value).ok_or_else(|| must_be("true or false".to_owned()));
        let plain = match *kind {
            Flag(field) => {
                *field(settings) = flag()?;
                field(settings).to_string()
            }
            Number(_, ref limits, field) => field(settings).insert(number(limits)?).to_string(),
            Count(ref limits, field) => field(settings).insert(count(limits)?).to_string(),
            Word(words, set) => {
                let index = words.iter().position(|word| same_name(word, value));
                let index = index.ok_or_else(|| UnknownName(unknown(name, value, words.iter().copied())))?;
                set(settings, index);
                words[index].to_owned()
            }
            // A recording notes the start by itself.
            Spawn => {
                settings.spawn = Some(parse_point(value).map_err(|form| must_be(form.to_owned()))?);
                return Ok(());
            }
            Tune(setting, unit) => {
                let (tuned, plain): (TuningValue, _) = match unit {
                    TuningUnit::Switch => flag().map(|on| (on.into(), on.to_string()))?,
                    TuningUnit::Count => count(&(0..=MOST)).map(|count| (count.into(), count.to_string()))?,
                    _ => {
                        let number = number(&limits_of(setting, unit))?;
                        (
                            if unit == TuningUnit::Angle { number.to_radians() } else { number }.into(),
                            number.to_string(),
                        )
                    }
                };
                settings.tuning.set(setting, tuned).map_err(|error| must_be(error.to_string()))?;
                plain
            }
        };
        settings.given.insert(name, plain);
        Ok(())
    }
}
