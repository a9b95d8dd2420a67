//! One-way platforms: whether one stops a shape, a ray or a dynamic body.

use crate::body::{BodyData, Config, Flags};
use crate::geometry::DVec2;
use crate::geometry::separation::Separation;
use crate::geometry::tolerance::ONE_WAY_FACING;

/// Whether one of two bodies is one-way and the other is not on top of it.
pub(crate) fn passes_through(config: &Config, a: &BodyData, b: &BodyData, apart: &Separation) -> bool {
    let lets_by = |data: &BodyData, normal: DVec2| {
        data.flags.has(Flags::ONE_WAY)
            && (normal.dot(config.upward()) < ONE_WAY_FACING
                || apart.distance < -config.contact_margin(&data.bounds()))
    };
    lets_by(b, apart.normal) || lets_by(a, -apart.normal)
}
