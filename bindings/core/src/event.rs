//! Events, in the one shape that the packages give every kind.

use carom::{BodyId, Event, Side, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    /// "entered", "exited", "contact", "crushed" or "out_of_range".
    pub kind: &'static str,
    pub body: BodyId,
    /// The sensor, what was hit, or the body that crushes.
    pub other: Option<BodyId>,
    pub body_tag: u64,
    pub other_tag: u64,
    /// For a contact: the point, the normal, the side and the closing speed.
    pub contact: Option<(Vec2, Vec2, Side, f32)>,
    pub cell: Option<[i32; 2]>,
}

impl Happening {
    pub(crate) fn of(event: &Event) -> Option<Self> {
        let plain = |kind, body, body_tag, other: Option<BodyId>, other_tag| {
            Some(Self { kind, body, other, body_tag, other_tag, contact: None, cell: None })
        };
        match *event {
            Event::Entered { sensor, body, sensor_tag, body_tag, .. } => {
                plain("entered", body, body_tag, Some(sensor), sensor_tag)
            }
            Event::Exited { sensor, body, sensor_tag, body_tag, .. } => {
                plain("exited", body, body_tag, Some(sensor), sensor_tag)
            }
            Event::Crushed { body, by, body_tag, by_tag, .. } => {
                plain("crushed", body, body_tag, Some(by), by_tag)
            }
            Event::OutOfRange { body, body_tag, .. } => plain("out_of_range", body, body_tag, None, 0),
            Event::Contact { body, other, body_tag, other_tag, cell, point, normal, side, speed, .. } => {
                let contact = Some((point, normal, side, speed));
                Some(Self { contact, cell, ..plain("contact", body, body_tag, Some(other), other_tag)? })
            }
            _ => None,
        }
    }
}
