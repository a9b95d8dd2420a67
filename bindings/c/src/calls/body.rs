//! Bodies and characters.

use carom::{Outline, TileId, Vec2};
use carom_bindings::{BodyType, Geometry, TuningOptions, Value};

use super::Call;
use crate::args::{Args, Body};
use crate::options::Named;
use crate::results::{Output, Results, Tuning};

pub fn calls() -> Vec<Call> {
    calls! {
        "body.remove"(body: Body) => body.game.remove(body.id)?;
        /// 16 hex digits, which name it in a save too.
        "body.get_id"(body: Body) => format!("{:016x}", body.id.to_bits());
        /// Teleports its centre.
        "body.set_position"(body: Body, position: Vec2) => body.game.set_position(body.id, position)?;
        /// Teleports the top left corner of its bounds.
        "body.set_corner"(body: Body, corner: Vec2) => {
            let offset = body.view()?.position() - body.view()?.bounds().min;
            body.game.set_position(body.id, corner + offset)?
        };
        /// For a dynamic body, a mover or a character.
        "body.set_velocity"(body: Body, velocity: Vec2) => body.game.set_velocity(body.id, velocity)?;
        /// Where it is now. A grid has none.
        "body.get_shape"(body: Body) => Outline::from_parts(body.view()?.shapes()).ok();
        /// Another shape, placed as given, or for a grid another grid. Fails if there is no room.
        "body.set_shape"(body: Body, shape: Geometry) => body.game.set_shape(body.id, shape)?;
        /// A copy of its grid.
        "body.get_tiles"(body: Body) => body.view()?.tiles().cloned();
        /// Changes one cell of its grid.
        "body.set_tile"(body: Body, cell: [i32; 2], tile: TileId) => body.game.world.set_tile(body.id, cell, tile)?;
        /// What is on each side of it.
        "body.get_touching"(body: Body) => body.game.touching(body.id)?;
        /// Pushes on a dynamic body or a character through the next update.
        "body.apply_force"(body: Body, force: Vec2) => body.game.apply_force(body.id, force)?;
        /// Changes the velocity of a dynamic body or a character at once, by the impulse over its mass.
        "body.apply_impulse"(body: Body, impulse: Vec2) => body.game.apply_impulse(body.id, impulse)?;
        /// Slides a dynamic body at once, with those in its way. Returns how far it went.
        "body.push"(body: Body, delta: Vec2) => body.game.world.push(body.id, delta)?;
        /// Wakes a dynamic body that is asleep.
        "body.wake"(body: Body) => body.game.world.wake(body.id)?;
        /// Has a mover carry its riders to this centre in the next update.
        "body.move_to"(body: Body, position: Vec2) => body.game.move_to(body.id, position)?;
        /// Makes an actor a "platformer" or "top_down" character, such as one from a save that Rust made.
        "body.make_character"(body: Body, kind: BodyType, tuning: Named) =>
            body.game.attach(body.id, kind, tuning.apply(TuningOptions::new(kind))?.tuning)?;
        /// Holds a direction for a top-down character, as from a stick.
        "body.steer"(body: Body, direction: Vec2) => body.game.character_mut(body.id)?.steer(direction)?;
        /// Throws a platformer up to this height, as a spring or a stomp does.
        "body.launch"(body: Body, height: f32) => body.game.character_mut(body.id)?.launch(height)?;
        /// Throws a character, which ignores its buttons for a time.
        "body.knock_back"(body: Body, velocity: Vec2, seconds: f32) => body.game.character_mut(body.id)?.knock_back(velocity, seconds)?;
        /// Stops a character and clears its timers, as for a respawn.
        "body.reset"(body: Body) => body.game.character_mut(body.id)?.reset();
        /// The buttons that a character holds.
        "body.get_control"(body: Body) => body.game.character(body.id)?.held();
        /// What a character hit in the last update.
        "body.hits"(body: Body) => body.game.character(body.id)?.outcome.hits.clone();
        /// The hash of a character's controller.
        "body.state_hash"(body: Body) => format!("{:016x}", body.game.character(body.id)?.state_hash());
        /// A character's settings, with the defaults filled in.
        "body.get_tuning"(body: Body) => Tuning(body.game.tuning(body.id)?.values());
        /// Changes the settings named, and keeps the rest.
        "body.set_tuning"(body: Body, tuning: Named) => {
            let tuning = tuning.apply(body.game.tuning(body.id)?)?.tuning;
            body.game.set_tuning(body.id, tuning)?
        };
    }
}

/// The getter, the type, and what it tells. The property's name is the getter's, less `get_` or `is_`.
const READ_ONLY: &[(&str, &str, &str)] = &[
    ("get_kind", "BodyKind", ""),
    ("get_type", "BodyType", "Its kind, or the kind of character that it is."),
    ("get_role", "Role?", "For a level's terrain."),
    ("is_asleep", "boolean", ""),
    ("is_crushed", "boolean", "Whether it is squeezed, with no way out."),
    ("get_facing", "number, number?", "1 or -1 for a platformer, and a direction from above."),
    ("is_dashing", "boolean", ""),
    ("is_climbing", "boolean", ""),
    ("is_wall_sliding", "boolean", ""),
    ("is_hanging", "boolean", ""),
    ("is_swinging", "boolean", "Whether a platformer is in the air on a tether that has pulled it."),
    ("can_dash", "boolean", ""),
    ("get_air_jumps_left", "integer", ""),
    ("jumped", "Jump?", "How a character jumped in the last update."),
    ("landed", "number?", "How fast a character was falling, if it landed in the last update."),
    ("bumped", "boolean", "Whether a character hit a ceiling in the last update."),
    ("dashed", "boolean", "Whether a character began a dash in the last update."),
];

const SETTABLE: &[(&str, &str, &[&str])] = &[
    ("get", "integer", &["tag", "layers", "mask"]),
    ("is", "boolean", &["sensor", "one_way", "ladder", "bullet", "flipped"]),
    ("get", "number", &["friction", "restitution", "conveyor", "mass", "gravity_scale", "drag", "max_speed"]),
    ("get", "number", &["bumper", "angle", "angular_velocity"]),
    ("get", "Mix", &["restitution_mix"]),
    ("get", "Up", &["up"]),
    ("", "boolean", &["carries_riders"]),
];

fn getter(name: &str, shown: &str, about: &str) -> Call {
    let property = name.trim_start_matches("get_").trim_start_matches("is_").to_owned();
    let run = Box::new(move |args: &mut Args, out: &mut Results| {
        let body: Body = args.take("body")?;
        args.finish()?;
        body.game.get(body.id, &property)?.put(out);
        Ok(())
    });
    let parameters = vec![("body", "Body".into())];
    Call { name: format!("body.{name}"), about: about.into(), parameters, returns: shown.into(), run }
}

fn setter(property: &'static str, shown: &str) -> Call {
    let run = Box::new(move |args: &mut Args, _: &mut Results| {
        let (mut body, value): (Body, Value) = (args.take("body")?, args.take(property)?);
        args.finish()?;
        Ok(body.game.set(body.id, property, value)?)
    });
    let parameters = vec![("body", "Body".into()), (property, shown.into())];
    Call {
        name: format!("body.set_{property}"),
        about: String::new(),
        parameters,
        returns: String::new(),
        run,
    }
}

pub fn properties() -> Vec<Call> {
    let mut calls: Vec<_> = READ_ONLY.iter().map(|(name, shown, about)| getter(name, shown, about)).collect();
    for (verb, shown, properties) in SETTABLE {
        for property in *properties {
            let name = format!("{verb}_{property}");
            calls.extend([getter(name.trim_start_matches('_'), shown, ""), setter(property, shown)]);
        }
    }
    calls
}
