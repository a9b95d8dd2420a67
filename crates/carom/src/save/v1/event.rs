//! The frozen forms of events and sensor overlaps.

use serde::{Deserialize, Serialize};

use crate::{BodyId, Side, Vec2};

frozen! {
    struct Visit for crate::sensors::SensorOverlap { sensor: BodyId, body: BodyId, sensor_tag: u64, body_tag: u64 }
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
