//! Materials: how two bodies' restitution and friction are mixed, and when a bounce is a rest.

use super::settings::Config;
use crate::geometry::tolerance::LEAST_HOP;

/// Whether a hop at this speed, against this acceleration, is too low or too brief to follow.
pub(crate) fn is_gentle(speed: f64, press: f64, dt: f64, config: &Config) -> bool {
    speed * speed < 2.0 * press * LEAST_HOP * config.pixel || 16.0 * speed < press * dt
}
