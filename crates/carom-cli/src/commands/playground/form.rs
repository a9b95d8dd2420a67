//! A control for each of the game's settings and each of a demo's numbers, made from the command's own tables.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;
use carom::TuningUnit;
use carom_game::{DEFAULT_HZ, Form, Settings, Stage, TOPICS};
use serde::Serialize;

use super::choice::DemoChoice;
use super::loaded::Loaded;
use crate::demos::Number;

/// A slider reaches this many times a setting's default, or this many notches to each side of a number's.
const SLIDER_DEFAULTS: f64 = 3.0;
const SLIDER_NOTCHES: f64 = 30.0;

#[derive(Serialize)]
pub struct Group {
    title: &'static str,
    fields: Vec<Field>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Field {
    name: &'static str,
    about: &'static str,
    /// Empty if it has none.
    value: String,
    /// What a reset goes back to.
    default: String,
    is_changed: bool,
    #[serde(flatten)]
    control: Control,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Control {
    /// The range is the slider's. The field takes any value that the command does.
    Number {
        unit: &'static str,
        min: f64,
        max: f64,
        step: f64,
    },
    Flag,
    Word {
        words: &'static [&'static str],
    },
    Point {
        unit: &'static str,
    },
}

pub fn of_level(loaded: &Loaded) -> Result<Vec<Group>> {
    let values = |settings| Stage::values_of(Arc::clone(&loaded.setup.level), settings);
    let mut from_files = loaded.base.settings.clone();
    // Some defaults follow the mode.
    from_files.mode = loaded.setup.settings.mode;
    let (now, reset, plain) = (values(&loaded.setup.settings)?, values(&from_files)?, Settings::default());
    let plain = values(&plain)?;
    let field = |&(name, about): &(&'static str, &'static str)| {
        let of = |values: &BTreeMap<_, String>| values.get(name).cloned().unwrap_or_default();
        let control = match Settings::form(name)? {
            Form::Number(unit, limits) => slider(unit, &limits, of(&plain).parse().unwrap_or(0.5)),
            Form::Flag => Control::Flag,
            Form::Word(words) => Control::Word { words },
            Form::Point => Control::Point { unit: "px" },
        };
        let is_changed = loaded.choice.settings.contains_key(name);
        Some(Field { name, about, value: of(&now), default: of(&reset), is_changed, control })
    };
    let groups =
        TOPICS.iter().map(|&(title, keys)| Group { title, fields: keys.iter().filter_map(field).collect() });
    Ok(groups.chain([rate(loaded.choice.hz)]).collect())
}

pub fn of_demo(choice: &DemoChoice) -> Vec<Group> {
    let field = |&(number, value): &(Number, f32)| {
        let [default, low, high, notch] =
            [number.default, number.range[0], number.range[1], number.notch].map(decimal);
        // Whole notches from the default, so that the slider can come back to it.
        let reach = |room: f64| (room / notch + 1e-6).floor().min(SLIDER_NOTCHES) * notch;
        let [min, max] = [default - reach(default - low), default + reach(high - default)]
            .map(|end| (end * 1e6).round() / 1e6);
        Field {
            name: number.name,
            about: if number.restarts { "Starts the scene again" } else { "" },
            value: value.to_string(),
            default: number.default.to_string(),
            is_changed: value != number.default,
            control: Control::Number { unit: number.unit, min, max, step: notch },
        }
    };
    vec![
        Group { title: "Numbers", fields: choice.numbers.all().iter().map(field).collect() },
        rate(choice.hz),
    ]
}

fn rate(hz: u32) -> Group {
    let field = Field {
        name: "hz",
        about: "Steps a second. It is an option of the command, and no part of carom.toml",
        value: hz.to_string(),
        default: DEFAULT_HZ.to_string(),
        is_changed: hz != DEFAULT_HZ,
        control: Control::Number { unit: "Hz", min: 15.0, max: 240.0, step: 15.0 },
    };
    Group { title: "Simulation", fields: vec![field] }
}

fn slider(unit: TuningUnit, limits: &RangeInclusive<f32>, default: f64) -> Control {
    let [low, high] = [*limits.start(), *limits.end()].map(decimal);
    let (max, step) = match unit {
        TuningUnit::Count => (9.0, 1.0),
        _ => ((default * SLIDER_DEFAULTS).min(high), 10_f64.powf((default / 20.0).log10().floor())),
    };
    let [min, max] = [low, max].map(|end| decimal(((end / step - 1e-6).ceil() * step) as f32).abs());
    let unit = match unit {
        TuningUnit::Length => "px",
        TuningUnit::Speed => "px/s",
        TuningUnit::Acceleration => "px/s²",
        TuningUnit::Seconds => "s",
        TuningUnit::Factor => "×",
        TuningUnit::Angle => "°",
        _ => "count",
    };
    Control::Number { unit, min, max, step: decimal(step as f32) }
}

/// By way of its shortest decimal form, so that 0.1 does not become 0.10000000149.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}
