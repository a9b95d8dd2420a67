//! Collision filtering: layers and masks, and which bodies a query looks at.

use crate::body::{Bodies, BodyData, Config, Partitions, Slot};
use crate::broad_phase::Wanted;
use crate::{BodyId, Up};

/// Which bodies a query looks at. By default: every body that is not a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(crate) mask: u32,
    pub(crate) except: [Option<BodyId>; 2],
    pub(crate) solids: bool,
    pub(crate) sensors: bool,
    pub(crate) ladders: bool,
    pub(crate) one_way: bool,
}

impl Default for Filter {
    #[inline]
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            except: [None; 2],
            solids: true,
            sensors: false,
            ladders: false,
            one_way: true,
        }
    }
}

impl Filter {
    /// Only bodies on one of these layers.
    #[inline]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Not this body: usually the one that is asking. A filter holds two, such as a shot and its
    /// shooter, and a third replaces the first. To leave out more, use [layers](Self::mask).
    #[inline]
    pub fn excluding(self, body: BodyId) -> Self {
        Self { except: [self.except[1], Some(body)], ..self }
    }

    /// Sensors too.
    #[inline]
    pub fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// Nothing but sensors.
    #[inline]
    pub fn sensors_only(self) -> Self {
        Self { solids: false, sensors: true, ..self }
    }

    /// Nothing but ladders.
    #[inline]
    pub fn ladders_only(self) -> Self {
        Self { solids: false, sensors: false, ladders: true, ..self }
    }

    /// Not one-way platforms. Otherwise, they stop rays and sweeps that come from above.
    #[inline]
    pub fn ignore_one_way(self) -> Self {
        Self { one_way: false, ..self }
    }
}

/// What decides whether a body meets another, and from which side a one-way one.
#[derive(Clone, Copy)]
pub(crate) struct FilterData {
    pub slot: Slot,
    layers: u32,
    mask: u32,
    pub up: Option<Up>,
}

impl From<(Slot, &BodyData)> for FilterData {
    #[inline(always)]
    fn from((slot, data): (Slot, &BodyData)) -> Self {
        Self { slot, layers: data.layers, mask: data.mask, up: data.up }
    }
}

/// Whether two bodies may collide with or sense each other.
#[inline(always)]
pub(crate) fn should_collide(config: &Config, a: impl Into<FilterData>, b: impl Into<FilterData>) -> bool {
    let (a, b) = (a.into(), b.into());
    // With `&`, a fresh filter's layers and mask are read as one word, which stalls on their separate stores.
    a.mask & b.layers != 0
        && a.slot != b.slot
        && b.mask & a.layers != 0
        && !config.ignored.contains(a.slot, b.slot)
}

/// Which bodies a query wants.
#[derive(Clone, Copy)]
pub(crate) struct QueryFilter {
    pub partitions: Partitions,
    pub mask: u32,
    /// The body on whose behalf it looks, if any.
    pub asker: Option<FilterData>,
    pub except: [Slot; 2],
    pub one_way: bool,
}

impl QueryFilter {
    /// What a game asks for.
    #[inline(always)]
    pub fn new(filter: &Filter, bodies: &Bodies) -> Self {
        let wanted =
            |wanted: bool, partitions: Partitions| if wanted { partitions } else { Partitions::empty() };
        let sensors =
            wanted(filter.sensors, Partitions::SENSORS).union(wanted(filter.ladders, Partitions::LADDERS));
        let slot = |body: Option<BodyId>| {
            body.filter(|&body| bodies.find(body).is_ok()).map_or(Slot::NONE, |body| body.slot)
        };
        Self {
            partitions: wanted(filter.solids, Partitions::SOLID).union(sensors),
            mask: filter.mask,
            asker: None,
            except: [slot(filter.except[0]), slot(filter.except[1])],
            one_way: filter.one_way,
        }
    }

    /// The bodies in `partitions` that a body meets.
    #[inline(always)]
    pub fn met_by(slot: Slot, data: &BodyData, partitions: Partitions) -> Self {
        Self { mask: data.mask, asker: Some((slot, data).into()), ..Self::all(partitions) }
    }

    /// The bodies in `partitions` that stop a body. Nothing stops a sensor.
    #[inline(always)]
    pub fn blocking(slot: Slot, data: &BodyData, partitions: Partitions) -> Self {
        let blockers =
            if data.is_sensor() { Partitions::empty() } else { partitions.union(Partitions::LADDERS) };
        Self::met_by(slot, data, blockers)
    }

    #[inline(always)]
    pub fn all(partitions: Partitions) -> Self {
        Self { partitions, mask: u32::MAX, asker: None, except: [Slot::NONE; 2], one_way: true }
    }

    #[inline(always)]
    pub fn wanted(&self) -> Wanted {
        Wanted { mask: self.mask, asker: self.asker.map(|asker| asker.layers) }
    }

    #[inline(always)]
    pub fn accepts(&self, config: &Config, slot: Slot, data: &BodyData) -> bool {
        self.mask & data.layers != 0
            && slot != self.except[0]
            && slot != self.except[1]
            && self.asker.is_none_or(|asker| should_collide(config, asker, (slot, data)))
    }
}
