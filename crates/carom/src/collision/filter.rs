use super::view::QueryFilter;
use crate::body::{Partitions, Slot};
use crate::{BodyId, World};

/// Which bodies a query looks at. By default: every body that is not a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    mask: u32,
    except: [Option<BodyId>; 2],
    solids: bool,
    sensors: bool,
    ladders: bool,
    one_way: bool,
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

impl World {
    #[inline(always)]
    pub(crate) fn filter(&self, filter: &Filter) -> QueryFilter {
        let wanted =
            |wanted: bool, partitions: Partitions| if wanted { partitions } else { Partitions::NONE };
        let sensors =
            wanted(filter.sensors, Partitions::SENSORS).union(wanted(filter.ladders, Partitions::LADDERS));
        let slot = |body: Option<BodyId>| {
            body.filter(|&body| self.contains(body)).map_or(Slot::NONE, |body| body.slot)
        };
        QueryFilter {
            partitions: wanted(filter.solids, Partitions::SOLID).union(sensors),
            mask: filter.mask,
            layers: None,
            except: [slot(filter.except[0]), slot(filter.except[1])],
            one_way: filter.one_way,
        }
    }
}
