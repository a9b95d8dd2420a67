//! The colours of debug drawing.

use carom::{BodyKind, BodyRef};

/// Red, green and blue for a part of a body, to be drawn on a dark ground.
pub fn debug_color(body: &BodyRef, one_way: bool) -> [u8; 3] {
    match body.kind() {
        _ if body.is_crushed() => [240, 80, 80],
        _ if body.is_ladder() => [200, 150, 90],
        _ if body.is_sensor() => [110, 220, 130],
        BodyKind::Actor => [255, 215, 0],
        BodyKind::Mover => [190, 140, 255],
        BodyKind::Dynamic if body.is_asleep() => [70, 110, 150],
        BodyKind::Dynamic => [100, 190, 255],
        _ if one_way => [110, 200, 200],
        _ => [170, 170, 180],
    }
}
