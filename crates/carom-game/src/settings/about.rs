//! What each setting is for, in the order and under the headings that a form shows them in.

/// A heading, and each of its keys with a line about it.
pub type Topic = (&'static str, &'static [(&'static str, &'static str)]);

pub const TOPICS: &[Topic] = &[
    (
        "Jump",
        &[
            ("jump_height", "What a held jump reaches"),
            ("gravity", "For everything that falls"),
            ("time_to_apex", "Sets the player's own gravity, so that a held jump rises for this long"),
            ("air_jumps", "0 turns the double jump off"),
            ("jump_cut", "Multiplies gravity once a rising jump is released"),
            ("fall_gravity", "Multiplies gravity while falling"),
            ("apex_gravity", "Multiplies gravity near the top of a held jump"),
            ("apex_speed", "A jump that is slower than this is near its top"),
            ("max_fall_speed", "The top falling speed"),
        ],
    ),
    (
        "Run",
        &[
            ("run_speed", "The top speed"),
            ("run_acceleration", "How fast speed is gained on the ground"),
            ("ground_friction", "How fast speed is lost on the ground"),
            ("air_acceleration", "How fast speed is gained in the air"),
            ("air_friction", "How fast speed is lost in the air"),
            ("keep_platform_speed", "A mover's speed is kept on leaving it"),
        ],
    ),
    (
        "Forgiveness",
        &[
            ("coyote_time", "How long after leaving a ledge a jump still works"),
            ("jump_buffer", "How long a press waits for a landing"),
            ("corner_correction", "How far the player is nudged round a clipped corner"),
            ("step_height", "The highest step that is walked up"),
            ("floor_snap", "The highest step that is walked down"),
            ("max_slope_degrees", "The steepest floor"),
            ("slide_on_ceilings", "A sloped ceiling deflects a jump"),
        ],
    ),
    (
        "Moves",
        &[
            ("wall_slide", "Pressing against a wall slows a fall"),
            ("wall_slide_speed", "The top falling speed against a wall"),
            ("wall_jump", "The player can jump off walls"),
            ("wall_jump_speed", "The speed away from the wall"),
            ("dash", "In eight directions, once until landing"),
            ("dash_speed", "The speed of a dash"),
            ("dash_time", "How long a dash lasts"),
            ("climb_speed", "On a ladder; 0 ignores ladders"),
            ("push_speed", "For a crate of mass 1; 0 pushes and lifts nothing"),
            ("drop_through", "Down and jump drop through a one-way platform"),
        ],
    ),
    (
        "Rules",
        &[
            ("mode", "Seen from the side, or from above"),
            ("win", "A goal, every coin in one run, or an edge of the map"),
            ("spawn", "Where the player's feet start"),
            ("lives", "How many the player starts with"),
            ("player_width", "Of the player's box"),
            ("player_height", "Of the player's box"),
            ("ceiling", "The top of a platformer's map is a wall"),
            ("allow_left_out", "A strict check accepts a level that could not all be read"),
        ],
    ),
    (
        "Enemies",
        &[
            ("enemy_speed", "On patrol"),
            ("enemy_chase", "While they see the player, or whenever there is a way"),
            ("enemy_chase_speed", "In a chase"),
            ("enemy_sight", "How far they see; 0 makes them blind"),
        ],
    ),
    (
        "View",
        &[
            ("camera", "How it follows the player"),
            ("zoom", "At 1 the view holds about 32 × 18 tiles"),
            ("show", "The map's own art, its roles, or both"),
            ("hud", "How the score and the lives are shown"),
        ],
    ),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;

    #[test]
    fn every_setting_is_described_once() {
        let mut described = Vec::from_iter(TOPICS.iter().flat_map(|topic| topic.1).map(|entry| entry.0));
        let mut names = Vec::from_iter(Settings::names());
        described.sort_unstable();
        names.sort_unstable();
        assert_eq!(described, names);
    }
}
