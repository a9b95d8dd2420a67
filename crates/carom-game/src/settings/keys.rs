//! Every setting: its name, the values it takes and where they go.

use std::ops::RangeInclusive;

use carom::{LIMIT, Tuning};
use carom_text::{parse_flag, same_name, unknown};

use super::{CameraStyle, HudStyle, Mode, Settings};
use crate::error::ParseError::{self, BadValue, UnknownName};
use Kind::{Count, Number, Switch, Tune, Word};

type Limits = RangeInclusive<f32>;

const ANY: Limits = 0.0..=LIMIT;
const POSITIVE: Limits = 0.001..=LIMIT;
const SECONDS: Limits = 0.0..=60.0;
const FACTOR: Limits = 0.01..=100.0;

/// The keys of [`ViewSettings`](super::ViewSettings), which a recording does not note.
const COSMETIC: [&str; 3] = ["hud", "camera", "zoom"];

enum Kind {
    Number(Limits, fn(&mut Settings) -> &mut Option<f32>),
    Count(RangeInclusive<u32>, fn(&mut Settings, u32)),
    /// One of several words, passed on by its position.
    Word(&'static [&'static str], fn(&mut Settings, usize)),
    Tune(Limits, fn(Tuning, f32) -> Tuning),
    Switch(fn(Tuning, bool) -> Tuning),
}

pub struct Key(pub &'static str, Kind);

static KEYS: &[Key] = &[
    Key("mode", Word(&["platformer", "top-down"], |s, i| s.mode = [Mode::Platformer, Mode::TopDown][i])),
    Key("gravity", Number(ANY, |s| &mut s.gravity)),
    Key("player_width", Number(POSITIVE, |s| &mut s.player_width)),
    Key("player_height", Number(POSITIVE, |s| &mut s.player_height)),
    Key("lives", Count(1..=1_000_000, |s, lives| s.lives = Some(lives))),
    Key("enemy_speed", Number(0.0..=1e4, |s| &mut s.enemy_speed)),
    Key("enemy_chase_speed", Number(0.0..=1e4, |s| &mut s.enemy_chase_speed)),
    Key("enemy_sight", Number(ANY, |s| &mut s.enemy_sight)),
    Key("hud", Word(&["numbers", "stars"], |s, i| s.view.hud = [HudStyle::Numbers, HudStyle::Stars][i])),
    Key(
        "camera",
        Word(&["locked", "lag", "spring"], |s, i| {
            s.view.camera = [CameraStyle::Locked, CameraStyle::Lag, CameraStyle::Spring][i];
        }),
    ),
    Key("zoom", Number(0.1..=10.0, |s| &mut s.view.zoom)),
    Key("run_speed", Tune(ANY, Tuning::run_speed)),
    Key("run_acceleration", Tune(ANY, Tuning::run_acceleration)),
    Key("air_acceleration", Tune(ANY, Tuning::air_acceleration)),
    Key("ground_friction", Tune(ANY, Tuning::ground_friction)),
    Key("air_friction", Tune(ANY, Tuning::air_friction)),
    Key("jump_height", Tune(ANY, Tuning::jump_height)),
    Key("time_to_apex", Tune(0.001..=60.0, Tuning::time_to_apex)),
    Key("air_jumps", Count(0..=1_000_000, |s, jumps| s.tuning = s.tuning.air_jumps(jumps))),
    Key("jump_cut", Tune(FACTOR, Tuning::jump_cut)),
    Key("apex_gravity", Tune(FACTOR, Tuning::apex_gravity)),
    Key("apex_speed", Tune(ANY, Tuning::apex_speed)),
    Key("fall_gravity", Tune(FACTOR, Tuning::fall_gravity)),
    Key("max_fall_speed", Tune(ANY, Tuning::max_fall_speed)),
    Key("coyote_time", Tune(SECONDS, Tuning::coyote_time)),
    Key("jump_buffer", Tune(SECONDS, Tuning::jump_buffer)),
    Key("corner_correction", Tune(ANY, Tuning::corner_correction)),
    Key("max_slope_degrees", Tune(0.0..=85.0, |tuning, degrees| tuning.max_slope(degrees.to_radians()))),
    Key("step_height", Tune(ANY, Tuning::step_height)),
    Key("floor_snap", Tune(ANY, Tuning::floor_snap)),
    Key("slide_on_ceilings", Switch(Tuning::slide_on_ceilings)),
    Key("wall_slide", Switch(Tuning::wall_slide)),
    Key("wall_slide_speed", Tune(ANY, Tuning::wall_slide_speed)),
    Key("wall_jump", Switch(Tuning::wall_jump)),
    Key("wall_jump_speed", Tune(ANY, Tuning::wall_jump_speed)),
    Key("dash", Switch(Tuning::dash)),
    Key("dash_speed", Tune(ANY, Tuning::dash_speed)),
    Key("dash_time", Tune(SECONDS, Tuning::dash_time)),
    Key("climb_speed", Tune(ANY, Tuning::climb_speed)),
    Key("push_speed", Tune(ANY, Tuning::push_speed)),
    Key("keep_platform_speed", Switch(Tuning::keep_platform_speed)),
    Key("drop_through", Switch(Tuning::drop_through)),
];

pub fn find(name: &str) -> Result<&'static Key, ParseError> {
    let found = KEYS.iter().find(|key| same_name(key.0, name));
    found.ok_or_else(|| UnknownName(unknown("setting", name.trim(), KEYS.iter().map(|key| key.0))))
}

impl Key {
    pub fn set(&self, settings: &mut Settings, value: &str) -> Result<(), ParseError> {
        let Self(name, kind) = self;
        let value = value.trim().trim_matches(['"', '\'']);
        let must_be = |expected| BadValue { key: name, expected, value: value.to_owned() };
        let number = |limits: &Limits| {
            let number = value.parse().ok().filter(|number| limits.contains(number));
            number.ok_or_else(|| must_be(format!("a number from {} to {}", limits.start(), limits.end())))
        };
        let plain = match kind {
            Number(limits, field) => field(settings).insert(number(limits)?).to_string(),
            Tune(limits, tune) => {
                let number = number(limits)?;
                settings.tuning = tune(settings.tuning, number);
                number.to_string()
            }
            Count(limits, set) => {
                let whole = value.parse().ok().filter(|&number: &f64| number == f64::from(number as u32));
                let count = whole.map(|number| number as u32).filter(|count| limits.contains(count));
                let count = count.ok_or_else(|| {
                    must_be(format!("a whole number from {} to {}", limits.start(), limits.end()))
                })?;
                set(settings, count);
                count.to_string()
            }
            Word(words, set) => {
                let index = words.iter().position(|word| same_name(word, value));
                let index = index.ok_or_else(|| UnknownName(unknown(name, value, words.iter().copied())))?;
                set(settings, index);
                words[index].to_owned()
            }
            Switch(tune) => {
                let on = parse_flag(value).ok_or_else(|| must_be("true or false".to_owned()))?;
                settings.tuning = tune(settings.tuning, on);
                on.to_string()
            }
        };
        if !COSMETIC.contains(name) {
            settings.given.insert(name, plain);
        }
        Ok(())
    }
}
