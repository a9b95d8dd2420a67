//! The frozen forms of the character controllers and their tunings.

use alloc::collections::BTreeMap;
use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::character::{self as live, Feel};
use crate::error::check;
use crate::save::Saved;
use crate::{BodyId, BodyKind, Input, LIMIT, Platformer, Result, TopDown, Tuning, TuningValue, Up, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Saved", deny_unknown_fields)]
pub(crate) struct Controller<T, Extras = ()> {
    body: BodyId,
    tuning: Values,
    gravity: f32,
    touching: Touching,
    motion: T,
    /// What a later format adds. In this one it is nothing, and is not written.
    #[serde(default, skip_serializing_if = "super::is_nothing")]
    extras: Extras,
}

impl<T, Extras> Controller<T, Extras> {
    /// The same with other extras, and those that it had.
    pub fn with_extras<New>(self, extras: New) -> (Controller<T, New>, Extras) {
        let Self { body, tuning, gravity, touching, motion, extras: old } = self;
        (Controller { body, tuning, gravity, touching, motion, extras }, old)
    }
}

frozen! {
    struct Values for live::Values {
        run_speed: f32,
        run_acceleration: f32,
        air_acceleration: f32,
        ground_friction: f32,
        air_friction: f32,
        jump_height: f32,
        jump_cut: f32,
        apex_gravity: f32,
        apex_speed: f32,
        fall_gravity: f32,
        max_fall_speed: f32,
        coyote_time: f32,
        jump_buffer: f32,
        corner_correction: f32,
        max_slope: f32,
        step_height: f32,
        floor_snap: f32,
        wall_slide_speed: f32,
        wall_jump_speed: f32,
        dash_speed: f32,
        dash_time: f32,
        climb_speed: f32,
        push_speed: f32,
        air_jumps: u32,
        slide_on_ceilings: bool,
        wall_slide: bool,
        wall_jump: bool,
        dash: bool,
        keep_platform_speed: bool,
        drop_through: bool,
    }
}

#[derive(Serialize, Deserialize)]
struct Touching {
    floor: Option<Surface>,
    ceiling: Option<Surface>,
    left: Option<Surface>,
    right: Option<Surface>,
}

frozen!(@convert Touching, crate::Touching, |from| Self {
    floor: from.floor.map(Into::into),
    ceiling: from.ceiling.map(Into::into),
    left: from.left.map(Into::into),
    right: from.right.map(Into::into),
});

frozen! {
    struct Surface for crate::Surface {
        body: BodyId,
        tag: u64,
        cell: Option<[i32; 2]>,
        kind: BodyKind,
        normal: Vec2,
        friction: f32,
        velocity: Vec2,
        conveyor: Vec2,
        one_way: bool,
    }
}

frozen! {
    #[serde(rename = "State")]
    struct PlatformerState for live::PlatformerState {
        run: f32,
        rise: f32,
        carried: f32,
        facing: f32,
        arc: JumpArc,
        grounded: bool,
        climbing: bool,
        wall_sliding: bool,
        air_jumps_used: u32,
        dash_used: bool,
        held: Input,
        coyote_left: f32,
        buffer_left: f32,
        dash_left: f32,
        lock_left: f32,
    }
}

#[derive(Serialize, Deserialize)]
enum JumpArc {
    Plain,
    Held,
    Released,
}

frozen!(@convert JumpArc, live::JumpArc, |from| match from {
    Source::Plain => Self::Plain,
    Source::Held => Self::Held,
    Source::Released => Self::Released,
});

frozen! {
    #[serde(rename = "State")]
    struct TopDownState for live::TopDownState {
        velocity: Vec2,
        facing: Vec2,
        dash_held: bool,
        dash_left: f32,
        lock_left: f32,
    }
}

impl<T> Controller<T> {
    fn new(body: BodyId, feel: Feel, touching: crate::Touching, motion: T) -> Self {
        Self {
            body,
            tuning: feel.values.into(),
            gravity: feel.gravity,
            touching: touching.into(),
            motion,
            extras: (),
        }
    }
}

fn check_timers(timers: &[f32]) -> Result<()> {
    timers.iter().try_for_each(|&timer| check::non_negative(timer, "a timer").map(drop))
}

impl Saved for Platformer {
    type V1 = Controller<(Up, PlatformerState)>;

    fn save(&self) -> Self::V1 {
        Controller::new(self.body, self.feel, self.touching, (self.up, self.state.into()))
    }

    fn load(
        Controller { body, tuning, gravity, touching, motion: (up, state), .. }: Self::V1,
    ) -> Result<Self> {
        // Speeds add up, so they can be somewhat past the range that each is held to.
        let speeds_fit =
            [state.run, state.rise, state.carried].iter().all(|speed| speed.abs() <= 16.0 * LIMIT);
        check::that(speeds_fit, "a speed", "finite and in range")?;
        check::that(state.facing.abs() == 1.0, "facing", "1 or −1")?;
        check_timers(&[state.coyote_left, state.buffer_left, state.dash_left, state.lock_left])?;
        let feel = Feel::new(tuning.into(), gravity)?;
        Ok(Self {
            body,
            up,
            feel,
            touching: touching.into(),
            state: state.into(),
            outside: Default::default(),
        })
    }
}

impl Saved for TopDown {
    type V1 = Controller<TopDownState>;

    fn save(&self) -> Self::V1 {
        Controller::new(self.body, self.feel, self.touching, self.state.into())
    }

    fn load(Controller { body, tuning, gravity, touching, motion: state, .. }: Self::V1) -> Result<Self> {
        check::vector(state.velocity * 0.5, "velocity")?;
        check::that((state.facing.length() - 1.0).abs() < 1e-3, "facing", "of length 1")?;
        check_timers(&[state.dash_left, state.lock_left])?;
        let feel = Feel::new(tuning.into(), gravity)?;
        Ok(Self {
            body,
            feel,
            touching: touching.into(),
            state: state.into(),
            blown: Vec2::ZERO,
            pull: Vec2::ZERO,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Setting {
    Number(f32),
    Count(u32),
    Switch(bool),
}

impl Saved for Tuning {
    /// By name, so that a later version opens it. Amounts that have their default are left out.
    type V1 = BTreeMap<String, Setting>;

    fn save(&self) -> Self::V1 {
        let entry = |&(name, _): &(&str, _)| {
            let value = match self.get(name).ok()?? {
                TuningValue::Number(number) => Setting::Number(number),
                TuningValue::Count(count) => Setting::Count(count),
                TuningValue::Switch(on) => Setting::Switch(on),
            };
            Some((name.into(), value))
        };
        Self::SETTINGS.iter().filter_map(entry).collect()
    }

    fn load(saved: Self::V1) -> Result<Self> {
        let mut tuning = Self::default();
        for (name, value) in saved {
            match value {
                Setting::Number(number) => tuning.set(&name, number),
                Setting::Count(count) => tuning.set(&name, count),
                Setting::Switch(on) => tuning.set(&name, on),
            }?;
        }
        Ok(tuning)
    }
}
