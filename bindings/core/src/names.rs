//! Finding the name that was meant, and refusing one that is unknown.

use carom_text::{near_miss, printable, same_name};

/// The words of pymunk, love.physics, bump.lua and courses, and Carom's for each: the first that applies.
const OTHER_WORDS: &[(&[&str], &[&str])] = &[
    (&["bounce", "bounciness", "bouncy", "elasticity"], &["restitution"]),
    (&["damping", "linear_damping", "air_resistance"], &["drag", "ground_friction"]),
    (&["speed", "move_speed", "walk_speed", "top_speed"], &["run_speed", "velocity"]),
    (&["vel", "linear_velocity"], &["velocity"]),
    (&["max_velocity", "terminal_velocity"], &["max_speed", "max_fall_speed", "run_speed"]),
    (&["acceleration", "accel"], &["run_acceleration"]),
    (&["jump", "jump_speed", "jump_force", "jump_power", "jump_strength"], &["jump_height"]),
    (&["double_jump", "jumps", "max_jumps"], &["air_jumps"]),
    (&["density", "weight"], &["mass", "buoyancy"]),
    (&["trigger", "is_trigger", "is_sensor"], &["sensor"]),
    (&["category", "categories", "group"], &["layers"]),
    (&["collision_type"], &["tag"]),
    (&["surface_velocity"], &["conveyor"]),
    (&["spin", "rotation_speed"], &["angular_velocity"]),
    (&["wind", "flow"], &["current"]),
    (&["user_data"], &["data"]),
    (&["meter", "tile_size", "cell_size"], &["unit"]),
    (&["fps"], &["hz"]),
    (&["filter"], &["respond"]),
    (&["touch"], &["stop"]),
];

/// The one of `known` that `given` means, in snake case or camel case.
pub(crate) fn find(given: &str, known: &[&'static str]) -> Option<&'static str> {
    let exact = known.iter().find(|&&name| name == given);
    exact.or_else(|| known.iter().find(|name| same_name(name, given))).copied()
}

pub(crate) fn resolve(kind: &str, given: &str, known: &[&'static str]) -> Result<&'static str, String> {
    find(given, known).ok_or_else(|| unknown(kind, given, known))
}

/// Says that `given` is not a known `kind` of thing, with what was likely meant, and the choices if they are few.
pub fn unknown(kind: &str, given: &str, known: &[&str]) -> String {
    let given: String = printable(given).chars().take(60).collect();
    let meant = translation(&given, known).or_else(|| near_miss(&given, known.iter().copied()));
    let most_listed = if meant.is_some() { 12 } else { 28 };
    let guess = meant.map_or(String::new(), |name| format!("; did you mean `{name}`?"));
    let choices =
        if known.len() <= most_listed { format!(" (one of {})", known.join(", ")) } else { String::new() };
    format!("unknown {kind} `{given}`{guess}{choices}")
}

fn translation(given: &str, known: &[&str]) -> Option<&'static str> {
    let (_, ours) = OTHER_WORDS.iter().find(|entry| find(given, entry.0).is_some())?;
    ours.iter().copied().find(|name| known.contains(name))
}
