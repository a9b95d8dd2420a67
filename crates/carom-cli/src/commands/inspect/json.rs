//! The JSON report of `carom inspect`.

use carom::{Rect, Vec2};
use carom_levels::{Finding, Layer, Level, Object, Properties, Role, Value};
use carom_text::sanitized;
use serde_json::{Value as Json, json};

use super::{Probe, counts, kind_name, option_to_change};

pub fn report(level: &Level, probes: &[Probe], warnings: &[String]) -> String {
    let probe = |Probe { at: [x, y], roles }: &Probe| json!({"x": number(*x), "y": number(*y), "roles": each(roles, |role| role.name().into())});
    let report = json!({
        "name": level.full_name(),
        "levels": level.level_names(),
        "bounds": rect(level.bounds()),
        "tile_size": {"w": length(level.tile_size().x), "h": length(level.tile_size().y)},
        "length_unit": length(level.length_unit()),
        "world_position": point(level.world_position()),
        "neighbors": each(level.neighbors(), |next| json!({"name": next.name, "direction": next.direction.symbol()})),
        "properties": properties(level.properties()),
        "counts": counts(level).map(|(role, count)| (role.name(), count)).collect::<Json>(),
        "player": level.player().map(|player| point(player.feet())),
        "at": each(probes, probe),
        "layers": each(level.layers(), layer),
        "warnings": warnings,
    });
    // One object at a time, since a tree of them all would take many times the room of the text.
    let objects: Vec<_> = level.objects().iter().map(|one| object(one).to_string()).collect();
    let mut text = report.to_string();
    text.pop();
    // JSON allows some characters in strings that a terminal would act on.
    let escape = |letter| format!("\\u{:04x}", u32::from(letter));
    sanitized(&format!("{text},\"objects\":[{}]}}", objects.join(",")), escape)
}

fn each<T>(items: &[T], convert: impl Fn(&T) -> Json) -> Json {
    items.iter().map(convert).collect()
}

pub fn layer(layer: &Layer) -> Json {
    let finding = |finding: &Finding| {
        json!({
            "role": finding.role.map(Role::name),
            "count": finding.count,
            "reason": finding.reason,
            "selector": finding.selector.to_string(),
            "change": option_to_change(finding),
        })
    };
    json!({
        "name": layer.name(),
        "path": layer.path(),
        "kind": kind_name(layer.kind()),
        "visible": layer.is_visible(),
        "findings": each(layer.findings(), finding),
    })
}

fn object(object: &Object) -> Json {
    let mut described = rect(object.bounds());
    described["id"] = object.id().into();
    described["name"] = object.name().into();
    described["class"] = object.class().into();
    described["role"] = object.role().map(Role::name).into();
    described["layer"] = object.layer().into();
    described["properties"] = properties(object.properties());
    described
}

fn properties(properties: &Properties) -> Json {
    properties.iter().map(|(name, one)| (name, value(one))).collect()
}

fn value(one: &Value) -> Json {
    match one {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(float) => number(*float),
        Value::Color([red, green, blue, alpha]) => {
            format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}").into()
        }
        Value::Point(place) => point(*place),
        Value::Reference(id) => json!({"object": &**id}),
        Value::List(values) => each(values, value),
        Value::Class(members) => properties(members),
        other => other.as_text().into(),
    }
}

fn rect(rect: Rect) -> Json {
    json!({"x": length(rect.min.x), "y": length(rect.min.y), "w": length(rect.width()), "h": length(rect.height())})
}

fn point(point: Vec2) -> Json {
    json!({"x": length(point.x), "y": length(point.y)})
}

/// By way of its shortest decimal form, so that 0.1 is not printed as 0.10000000149.
fn length(length: f32) -> Json {
    length.to_string().parse().map_or(Json::Null, number)
}

fn number(number: f64) -> Json {
    if number as i64 as f64 == number { (number as i64).into() } else { number.into() }
}
