//! What a graph is made from, besides its world, shape and tuning.

use carom::{BodyRef, Rect};

use crate::error::{Result, require};

/// How a [`PlatformGraph`](crate::PlatformGraph) reads its world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GraphOptions {
    pub(super) area: Option<Rect>,
    pub(super) spacing: Option<f32>,
    pub(super) hz: f32,
    pub(super) layers: u32,
    pub(super) mask: u32,
    hazard_layers: u32,
    hazard_tag: Option<u64>,
}

impl Default for GraphOptions {
    fn default() -> Self {
        let all = u32::MAX;
        Self {
            area: None,
            spacing: None,
            hz: 60.0,
            layers: all,
            mask: all,
            hazard_layers: 0,
            hazard_tag: None,
        }
    }
}

impl GraphOptions {
    /// Where the character's centre may stand. Default: anywhere on the fixed bodies and tiles.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// The distance between places. Default: half the world's length unit, or less for a narrower character.
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// The steps a second at which links are played, from 10 to 1,000. Give the game's own. Default: 60.
    pub fn hz(self, hz: f32) -> Self {
        Self { hz, ..self }
    }

    /// The character's [layers](carom::Body::layers). Default: all.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The [layers that it meets](carom::Body::mask). Default: all.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Fixed bodies and tiles on any of these layers are never touched, be they sensors or solid. Default: none.
    #[doc(alias = "avoid")]
    pub fn hazard_layers(self, hazard_layers: u32) -> Self {
        Self { hazard_layers, ..self }
    }

    /// Nor are those with this tag, such as that of a level's hazards. Default: none.
    pub fn hazard_tag(self, hazard_tag: u64) -> Self {
        Self { hazard_tag: Some(hazard_tag), ..self }
    }

    pub(super) fn is_hazard(&self, body: BodyRef<'_>) -> bool {
        body.layers() & self.hazard_layers != 0 || Some(body.tag()) == self.hazard_tag
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.area.map(Rect::validate).transpose()?;
        require((10.0..=1000.0).contains(&self.hz), "hz", "from 10 to 1,000")?;
        crate::error::size(self.spacing, "spacing")
    }
}
