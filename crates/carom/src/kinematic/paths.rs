//! Movers on paths. Each step they are given the velocity that takes them to where the path is then.

use crate::LIMIT;
use crate::body::Bodies;

#[cold]
pub(crate) fn steer_along_paths(bodies: &mut Bodies, dt: f64) {
    for (slot, journey) in &mut bodies.links.journeys.entries {
        journey.seconds = journey.path.wrapped(journey.seconds + dt);
        let data = &mut bodies.driven.store[slot.index()];
        let way = journey.path.position_at(journey.seconds).precise() - data.position.precise();
        data.velocity = (way / dt).clamp_length_max(LIMIT.into()).rounded();
    }
}
