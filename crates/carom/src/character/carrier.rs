//! How fast a floor goes, with all that carries it.

use crate::{BodyKind, Surface, Vec2, World};

/// The speed that a floor lends to whoever leaves it.
#[inline]
pub(super) fn floor_velocity(world: &World, floor: &Surface) -> Vec2 {
    floor.conveyor
        + match floor.kind {
            BodyKind::Mover => floor.velocity,
            BodyKind::Actor | BodyKind::Dynamic => chain_velocity(world, floor),
            _ => Vec2::ZERO,
        }
}

/// A body's velocity leaves out what carries it, so this adds up the chain under it.
#[inline(never)]
fn chain_velocity(world: &World, floor: &Surface) -> Vec2 {
    let (mut upper, mut velocity) = (*floor, floor.velocity);
    let height = |floor: &Surface| world.position(floor.body).map_or(0.0, |at| at.dot(world.up().vector()));
    while let Some(lower) = world.touching(upper.body).ok().and_then(|touching| touching.floor) {
        // A dynamic body has the speed of a belt or of another dynamic body already, from friction.
        if upper.kind == BodyKind::Actor {
            velocity += lower.velocity + lower.conveyor;
        } else if lower.kind == BodyKind::Mover {
            velocity += lower.velocity;
        }
        // Bodies that lie in each other could each be the other's floor.
        if height(&lower) >= height(&upper) {
            break;
        }
        upper = lower;
    }
    super::platformer::in_range(velocity)
}
