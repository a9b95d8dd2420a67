//! What format 2 adds to the controllers.

use serde::{Deserialize, Serialize};

use crate::character::Outside;
use crate::error::check;
use crate::save::v1::{Controller, PlatformerState, TopDownState};
use crate::save::{Saved, SavedSince2};
use crate::{Platformer, Result, TopDown, Up, Vec2};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct PlatformerExtras {
    blown: f32,
    pull: Vec2,
    thrown: f32,
    stunned: bool,
    hanging: bool,
    swinging: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct TopDownExtras {
    blown: Vec2,
    pull: Vec2,
}

impl SavedSince2 for Platformer {
    const FORMAT: u32 = 2;
    type V2 = Controller<(Up, PlatformerState), PlatformerExtras>;

    fn save_2(&self) -> Self::V2 {
        let Outside { blown, pull, thrown, stunned, hanging, swinging } = self.outside;
        self.save().with_extras(PlatformerExtras { blown, pull, thrown, stunned, hanging, swinging }).0
    }

    fn load_2(saved: Self::V2) -> Result<Self> {
        let (saved, PlatformerExtras { blown, pull, thrown, stunned, hanging, swinging }) =
            saved.with_extras(());
        // Speeds add up, so they can be somewhat past the range that each is held to.
        check::in_range(blown / 16.0, "blown")?;
        check::non_negative(thrown / 16.0, "thrown")?;
        check::vector(pull, "pull")?;
        Ok(Self {
            outside: Outside { blown, pull, thrown, stunned, hanging, swinging },
            ..Self::load(saved)?
        })
    }
}

impl SavedSince2 for TopDown {
    const FORMAT: u32 = 2;
    type V2 = Controller<TopDownState, TopDownExtras>;

    fn save_2(&self) -> Self::V2 {
        self.save().with_extras(TopDownExtras { blown: self.blown, pull: self.pull }).0
    }

    fn load_2(saved: Self::V2) -> Result<Self> {
        let (saved, TopDownExtras { blown, pull }) = saved.with_extras(());
        check::vector(blown / 16.0, "blown")?;
        Ok(Self { blown, pull: check::vector(pull, "pull")?, ..Self::load(saved)? })
    }
}
