//! How high and how fast the player can go, with every default filled in.

use carom::{Platformer, Rect, Result, Tuning, TuningValue, Vec2, World, vec2};

use super::{BOUNCE_TILES, Spring};
use crate::settings::{Mode, Settings};

#[derive(Clone, Copy)]
pub struct Abilities {
    pub tuning: Tuning,
    pub jump_height: f32,
    pub air_jumps: u32,
    pub run_speed: f32,
    /// That of all the jumps in a row.
    pub climb: f32,
    /// The strongest that acts on anything. Zero in a top-down game.
    pub(super) gravity: f32,
    /// Along each axis, the most that the buttons, a stomp or a spring give at once.
    pub(super) top_speeds: Vec2,
}

impl Abilities {
    /// `empty` is the game's world before anything is in it.
    pub(super) fn of(settings: &Settings, empty: &World) -> Result<Self> {
        let (unit, world) = (empty.length_unit(), &mut empty.clone());
        let tuning =
            Platformer::spawn(world, Rect::from_corner(Vec2::ZERO, [unit; 2]), settings.tuning)?.tuning();
        let number = |name| match tuning.get(name) {
            Ok(Some(TuningValue::Number(number))) => number,
            Ok(Some(TuningValue::Count(count))) => count as f32,
            _ => 0.0,
        };
        let if_on = |switch, name| if settings.is_on(switch) { number(name) } else { 0.0 };
        let paces = [number("run_speed"), number("climb_speed"), if_on("dash", "dash_speed")];
        let pace = paces.into_iter().fold(if_on("wall_jump", "wall_jump_speed"), f32::max);
        let gravity = (number("gravity") * number("fall_gravity").max(1.0)).max(empty.gravity().y);
        let jump_height = number("jump_height");
        let mut abilities = Self {
            tuning,
            jump_height,
            air_jumps: number("air_jumps") as u32,
            run_speed: number("run_speed"),
            climb: jump_height * (1.0 + number("air_jumps")),
            gravity: if settings.mode == Mode::TopDown { 0.0 } else { gravity },
            top_speeds: Vec2::splat(pace),
        };
        abilities.allow_for_throw(jump_height.max(BOUNCE_TILES * unit));
        Ok(abilities)
    }

    pub(super) fn allow_for(&mut self, springs: &[Spring]) {
        for spring in springs {
            self.allow_for_throw(spring.height.unwrap_or(2.0 * self.jump_height));
        }
    }

    fn allow_for_throw(&mut self, height: f32) {
        self.top_speeds = self.top_speeds.max(vec2(0.0, (2.0 * self.gravity * height).sqrt()));
    }
}
