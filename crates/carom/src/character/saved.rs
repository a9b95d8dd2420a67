//! The saved forms of the controllers.

use serde::{Deserialize, Serialize};

use super::tuning::{Feel, Values};
use super::{platformer, top_down};
use crate::error::check;
use crate::saving::saved_as;
use crate::{BodyId, Platformer, Result, TopDown, Touching, Up};

saved_as!(Platformer, Saved<(Up, platformer::State)>);
saved_as!(TopDown, Saved<top_down::State>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<T> {
    body: BodyId,
    tuning: Values,
    gravity: f32,
    touching: Touching,
    motion: T,
}

fn check_timers(timers: &[f32]) -> Result<()> {
    timers.iter().try_for_each(|&timer| check::non_negative(timer, "a timer").map(drop))
}

impl Platformer {
    fn save(&self) -> Saved<(Up, platformer::State)> {
        let Self { body, up, feel, touching, state } = *self;
        Saved { body, tuning: feel.values, gravity: feel.gravity, touching, motion: (up, state) }
    }

    fn load(
        Saved { body, tuning, gravity, touching, motion: (up, state) }: Saved<(Up, platformer::State)>,
    ) -> Result<Self> {
        // Speeds add up, so they can be somewhat past the range that each is held to.
        let speeds_fit =
            [state.run, state.rise, state.carried].iter().all(|speed| speed.abs() <= 16.0 * crate::LIMIT);
        check::that(speeds_fit, "a speed", "finite and in range")?;
        check::that(state.facing.abs() == 1.0, "facing", "1 or −1")?;
        check_timers(&[state.coyote_left, state.buffer_left, state.dash_left, state.lock_left])?;
        Ok(Self { body, up, feel: Feel::new(tuning, gravity)?, touching, state })
    }
}

impl TopDown {
    fn save(&self) -> Saved<top_down::State> {
        let Self { body, feel, touching, state } = *self;
        Saved { body, tuning: feel.values, gravity: feel.gravity, touching, motion: state }
    }

    fn load(
        Saved { body, tuning, gravity, touching, motion: state }: Saved<top_down::State>,
    ) -> Result<Self> {
        check::vector(state.velocity * 0.5, "velocity")?;
        check::that((state.facing.length() - 1.0).abs() < 1e-3, "facing", "of length 1")?;
        check_timers(&[state.dash_left, state.lock_left])?;
        Ok(Self { body, feel: Feel::new(tuning, gravity)?, touching, state })
    }
}
