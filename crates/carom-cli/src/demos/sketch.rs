//! Figures and scenery that the scenes share.

use std::collections::VecDeque;

use carom::{Body, BodyKind, Rect, Result, Vec2, World};

use crate::picture::palette::{INK, MINT, STONE};
use crate::picture::{Align, Color, Picture, corners, text_width};

/// A velocity is drawn as the way it would go in this many seconds.
const VELOCITY_SCALE: f32 = 0.25;

/// Forces and accelerations are drawn at this many pixels a unit.
const FORCE_SCALE: f32 = 0.2;

/// The places where a body has lately been.
#[derive(Default)]
pub struct Trail {
    dots: VecDeque<Vec2>,
    steps: usize,
}

impl Trail {
    const DOTS: usize = 60;
    const STEPS_A_DOT: usize = 3;

    pub fn push(&mut self, point: Vec2) {
        if self.steps.is_multiple_of(Self::STEPS_A_DOT) {
            self.dots.push_front(point);
            self.dots.truncate(Self::DOTS);
        }
        self.steps += 1;
    }

    /// Dots at equal times, so that their spacing shows the speed.
    pub fn draw(&self, picture: &mut Picture, color: Color) {
        for (age, &point) in self.dots.iter().enumerate() {
            picture.circle(point, 3.0, color.alpha(0.8 * (1.0 - age as f32 / Self::DOTS as f32)));
        }
    }
}

/// An arrow with a name beyond its tip.
pub fn arrow(picture: &mut Picture, from: Vec2, along: Vec2, name: &str, color: Color) {
    const SIZE: f32 = 14.0;
    if along.length() < 2.0 {
        return;
    }
    picture.arrow(from, along, 3.0, color);
    let clearance = Vec2::new(text_width(name, SIZE) / 2.0 + 6.0, SIZE * 0.8);
    picture.text(name, from + along + along.normalize_or_zero() * clearance, SIZE, Align::Center, color);
}

pub fn velocity(picture: &mut Picture, from: Vec2, velocity: Vec2) {
    beyond(picture, from, velocity * VELOCITY_SCALE, "velocity", MINT);
}

pub fn force(picture: &mut Picture, from: Vec2, force: Vec2, name: &str, color: Color) {
    beyond(picture, from, force * FORCE_SCALE, name, color);
}

/// An arrow that starts at the rim of a body, so that even a short one shows.
fn beyond(picture: &mut Picture, center: Vec2, along: Vec2, name: &str, color: Color) {
    arrow(picture, center + along.normalize_or_zero() * 30.0, along, name, color);
}

pub fn ball(picture: &mut Picture, center: Vec2, radius: f32, color: Color) {
    picture.circle(center, radius, color);
    picture.circle(center - Vec2::splat(radius * 0.35), radius * 0.2, INK.alpha(0.5));
}

/// A dart that points along `facing`, a unit vector.
pub fn ship(picture: &mut Picture, center: Vec2, facing: Vec2, radius: f32, color: Color) {
    let (ahead, aside) = (facing * radius, facing.perp() * radius * 0.7);
    let tail = center - ahead * 0.7;
    picture.polygon([center + ahead, tail + aside, center - ahead * 0.3, tail - aside], color);
}

pub fn pointer(picture: &mut Picture, at: Vec2) {
    picture.ring(at, 9.0, 2.0, INK);
    picture.circle(at, 2.5, INK);
}

/// Every fixed body that is not a sensor.
pub fn walls(picture: &mut Picture, world: &World) {
    for body in world.bodies().filter(|body| body.kind() == BodyKind::Fixed && !body.is_sensor()) {
        body.shapes().for_each(|shape| picture.shape(shape, STONE));
    }
}

/// Puts a wall just outside each edge of an area.
pub fn enclose(world: &mut World, area: Rect) -> Result<()> {
    let (inner, outer) = (corners(area), corners(area.expanded(50.0)));
    (0..4).try_for_each(|side| {
        world.add(Body::fixed(Rect::from_corners(outer[side], inner[(side + 1) % 4]))).map(drop)
    })
}
