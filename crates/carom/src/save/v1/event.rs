//! The frozen forms of events and sensor overlaps.

use serde::{Deserialize, Serialize};

use crate::sensors::{Entry, SensorOverlap};
use crate::{BodyId, Side, Vec2};

/// The time of a crossing is its place in the list.
#[derive(Serialize, Deserialize)]
pub(crate) struct Visit {
    sensor: BodyId,
    body: BodyId,
    sensor_tag: u64,
    body_tag: u64,
}

impl From<SensorOverlap> for Visit {
    fn from(SensorOverlap { sensor, body, sensor_tag, body_tag, .. }: SensorOverlap) -> Self {
        Self { sensor, body, sensor_tag, body_tag }
    }
}

impl From<Visit> for SensorOverlap {
    fn from(Visit { sensor, body, sensor_tag, body_tag }: Visit) -> Self {
        Self { sensor, body, sensor_tag, body_tag, entry: Entry::UNSEEN }
    }
}

frozen! {
    enum Event for crate::Event {
        Entered { sensor: BodyId, body: BodyId, sensor_tag: u64, body_tag: u64 },
        Exited { sensor: BodyId, body: BodyId, sensor_tag: u64, body_tag: u64 },
        Contact {
            body: BodyId,
            other: BodyId,
            body_tag: u64,
            other_tag: u64,
            cell: Option<[i32; 2]>,
            point: Vec2,
            normal: Vec2,
            side: Side,
            speed: f32,
        },
        Crushed { body: BodyId, by: BodyId, body_tag: u64, by_tag: u64 },
        OutOfRange { body: BodyId, body_tag: u64 },
    }
}
