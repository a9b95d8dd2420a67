//! What a body is about to do, roughly, if nothing is in the way.

use wide::{CmpEq, f32x4};

use crate::Vec2;
use crate::body::{BodyData, Config, Surroundings};
use crate::geometry::tolerance::{PIXEL_UNIT, WALL_MARGIN};
use crate::util::{max, min};

pub(crate) struct Outlook {
    /// How far it goes [outward](Vec2::outward).
    pub travel: f32x4,
    /// The farthest that it gets along either axis, and a margin. It looks this far for walls.
    pub wall_reach: f32,
    /// Whether that has had to be cut short.
    pub is_cut: bool,
    pub is_straight: bool,
}

impl Outlook {
    #[inline(always)]
    pub fn distance(&self) -> f32 {
        let [across, along, ..] = self.travel.abs().to_array();
        max(across, along)
    }
}

/// What the outlooks of one step have in common.
#[derive(Clone, Copy)]
pub(crate) struct Forecast<'w> {
    config: &'w Config,
    gravity: f32x4,
    /// What a velocity and a pull are multiplied by.
    time: f32x4,
    half_square: f32x4,
    longest: f32,
    wall_margin: f32,
}

impl<'w> Forecast<'w> {
    #[inline(always)]
    pub fn new(config: &'w Config, dt: f32) -> Self {
        Self {
            config,
            gravity: config.gravity.outward(),
            time: Vec2::splat(dt).outward(),
            half_square: f32x4::splat(0.5 * dt * dt),
            longest: 4.0 * config.length_unit,
            wall_margin: WALL_MARGIN as f32 / PIXEL_UNIT * config.length_unit,
        }
    }

    /// At most its [`wall_reach`](Outlook::wall_reach).
    #[inline(always)]
    pub fn least_reach(&self, data: &BodyData) -> f32 {
        let [across, along, ..] = (data.velocity.twice() * self.time).abs().to_array();
        min(max(across, along), self.longest) + self.wall_margin
    }

    #[inline(always)]
    pub fn of(&self, data: &BodyData) -> Outlook {
        let pull = if data.force.is_zero() {
            self.gravity * data.gravity_scale
        } else {
            data.acceleration(self.config).rounded().outward()
        };
        let (straight, drop) = (data.velocity.twice() * self.time, pull * self.half_square);
        let [across, along, ..] = (straight.abs() + drop.abs()).to_array();
        let farthest = max(across, along);
        Outlook {
            travel: straight + drop,
            wall_reach: min(farthest, self.longest) + self.wall_margin,
            is_cut: farthest > self.longest,
            is_straight: pull.cmp_eq(f32x4::ZERO).all(),
        }
    }
}

/// The surroundings of a body that has no wall in reach, and that goes straight or not.
#[inline(always)]
pub(crate) fn in_the_open(data: &BodyData, is_straight: bool) -> Surroundings {
    let speed = data.velocity.abs();
    if is_straight && data.drag <= 0.0 && speed.x + speed.y <= data.max_speed {
        Surroundings::Adrift
    } else {
        Surroundings::Open
    }
}
