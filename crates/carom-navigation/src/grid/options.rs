//! What a grid is made from, besides its world, area and agent.

use carom::Filter;

use crate::error::{Result, require};

/// How a [`NavGrid`](crate::NavGrid) reads its world.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct GridOptions {
    pub(super) cell_size: Option<f32>,
    pub(super) filter: Filter,
    pub(super) costs: Vec<(u32, f32)>,
}

impl GridOptions {
    /// The side of a cell. Default: the world's length unit, which is right for tiles of that size.
    ///
    /// A gap between cell edges is found if the agent fits it at all. Any other needs up to a cell and a half
    /// to spare, so use smaller cells among loose shapes.
    pub fn cell_size(self, cell_size: f32) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// Which fixed bodies and tiles are walls. Default: all but sensors.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Ground where the agent would overlap a fixed body or tile on one of these layers, usually a sensor,
    /// counts as `factor` times as long: from 1 to 1,000, or infinity for ground never to enter. Call it once
    /// for each kind of ground. Where several apply, the dearest counts.
    #[doc(alias = "weight", alias = "avoid")]
    pub fn cost(mut self, layers: u32, factor: f32) -> Self {
        self.costs.push((layers, factor));
        self
    }

    pub(super) fn validate(&self) -> Result<()> {
        let is_factor =
            |&(_, factor): &(u32, f32)| (1.0..=1000.0).contains(&factor) || factor == f32::INFINITY;
        require(self.costs.iter().all(is_factor), "cost", "from 1 to 1,000, or infinity")?;
        crate::error::size(self.cell_size, "cell_size")
    }
}
