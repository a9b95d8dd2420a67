//! LDtk's field instances and the custom data of its tiles, as custom properties.

use carom_text::parse_flag;
use serde::Deserialize;
use serde_json::Value as Json;

use super::numbers::Real;
use super::schema::Field;
use crate::formats::figure::{Pair, rounded};
use crate::model::{Properties, Value, limits, parse_color};

/// Fields, and tags as properties that are true. Points name cells of a grid that starts at `origin`.
pub(super) fn read(fields: &[Field], tags: &[String], origin: Pair, grid: f64) -> Properties {
    let fields = fields.iter().map(|field| {
        let kind = field.kind.trim_start_matches("Array<").trim_end_matches('>');
        (field.identifier.as_str().into(), value(kind, &field.value, origin, grid))
    });
    Properties::new(fields.chain(tags.iter().map(|tag| (tag.as_str().into(), Value::Bool(true)))).collect())
}

/// A tile's free text: a JSON object, or words and `name = value` pairs. All of it is also the property `data`.
pub(super) fn custom_data(text: &str) -> Properties {
    let whole = Properties::new(vec![("data".into(), Value::Text(text.into()))]);
    let parsed = |text: &str| serde_json::from_str(text).ok().map(|json| value("", &json, [0.0; 2], 1.0));
    if let Some(Value::Class(members)) = parsed(text) {
        return members.inheriting(&whole);
    }
    fn bare(text: &str) -> &str {
        text.trim_matches(|letter: char| letter.is_whitespace() || "\"'[]{}".contains(letter))
    }
    let entries = text.split(['\n', ',', ';']).map(|entry| match entry.split_once(['=', ':']) {
        Some((name, given)) => (bare(name), parsed(given).unwrap_or_else(|| Value::Text(bare(given).into()))),
        None => (bare(entry), Value::Bool(true)),
    });
    let entries = entries.filter(|(name, _)| !name.is_empty()).take(limits::CLASS.most as usize);
    Properties::new(entries.map(|(name, value)| (name.into(), value)).collect()).inheriting(&whole)
}

fn value(kind: &str, json: &Json, origin: Pair, grid: f64) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => match number.as_f64().unwrap_or_default() {
            whole if kind != "Float" && whole as i64 as f64 == whole => Value::Int(whole as i64),
            float => Value::Float(float),
        },
        Json::String(text) => {
            let typed = match kind {
                "Bool" => parse_flag(text).map(Value::Bool),
                "Int" => text.trim().parse().ok().map(Value::Int),
                "Float" => text.trim().parse().ok().filter(|float: &f64| float.is_finite()).map(Value::Float),
                "Color" => parse_color(text).map(Value::Color),
                "FilePath" => Some(Value::File(text.as_str().into())),
                _ => None,
            };
            typed.unwrap_or_else(|| Value::Text(text.as_str().into()))
        }
        Json::Array(items) => Value::List(items.iter().map(|item| value(kind, item, origin, grid)).collect()),
        Json::Object(members) => {
            let centre =
                |key: &str, origin: f64| Some(origin + (Real::deserialize(&json[key]).ok()?.0 + 0.5) * grid);
            let point = centre("cx", origin[0]).zip(centre("cy", origin[1])).map(|(x, y)| rounded([x, y]));
            match (point.filter(|point| point.is_finite()), json["entityIid"].as_str()) {
                (Some(point), _) => Value::Point(point),
                (_, Some(id)) => Value::Reference(id.into()),
                _ => {
                    let members = members
                        .iter()
                        .map(|(name, member)| (name.as_str().into(), value("", member, origin, grid)));
                    Value::Class(Properties::new(members.collect()))
                }
            }
        }
    }
}
