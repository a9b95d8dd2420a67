//! An editor's shapes, and the affine transforms that turn them into collision outlines.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use carom::{Capsule, Circle, Outline, Rect, Vec2, vec2};

use crate::model::{Allowance, Frame, Look, Result};

pub(crate) type Pair = [f64; 2];

pub(crate) fn rounded([x, y]: Pair) -> Vec2 {
    vec2(x as f32, y as f32)
}

/// An affine map: where the two axes and the origin go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    x: Pair,
    y: Pair,
    origin: Pair,
}

impl Transform {
    pub const IDENTITY: Self = Self { x: [1.0, 0.0], y: [0.0, 1.0], origin: [0.0, 0.0] };
    pub const TRANSPOSE: Self = Self { x: [0.0, 1.0], y: [1.0, 0.0], origin: [0.0, 0.0] };

    /// This, and after it `next`.
    pub fn then(self, next: Self) -> Self {
        Self { x: next.direction(self.x), y: next.direction(self.y), origin: next.point(self.origin) }
    }

    pub fn then_move(self, offset: Pair) -> Self {
        self.then(Self { origin: offset, ..Self::IDENTITY })
    }

    pub fn then_scale(self, [x, y]: Pair) -> Self {
        self.then(Self { x: [x, 0.0], y: [0.0, y], ..Self::IDENTITY })
    }

    /// Clockwise. Quarter turns are exact, so that a turned box is still a box.
    pub fn then_turn(self, degrees: f64) -> Self {
        let (mut sin, mut cos) = libm::sincos(degrees % 360.0 * (PI / 180.0));
        if degrees % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
        }
        self.then(Self { x: [cos, sin], y: [-sin, cos], ..Self::IDENTITY })
    }

    fn direction(self, [x, y]: Pair) -> Pair {
        [0, 1].map(|axis| self.x[axis] * x + self.y[axis] * y)
    }

    fn point(self, point: Pair) -> Pair {
        let direction = self.direction(point);
        [0, 1].map(|axis| direction[axis] + self.origin[axis])
    }

    pub fn place(self, point: Pair) -> Vec2 {
        rounded(self.point(point))
    }

    /// A picture of `size` as this places it. It must not be sheared.
    pub fn look(self, frames: Arc<[Frame]>, size: Pair) -> Look {
        let ([xx, xy], [yx, yy]) = (self.x, self.y);
        let half = [libm::hypot(xx, xy) * size[0] / 2.0, libm::hypot(yx, yy) * size[1] / 2.0];
        let center = self.point(size.map(|side| side / 2.0));
        let [min, max] = [-1.0, 1.0].map(|way| rounded([0, 1].map(|axis| center[axis] + way * half[axis])));
        let (flips, rotation) = match xy == 0.0 {
            true => ([xx < 0.0, yy < 0.0], 0.0),
            false => ([false, xx * yy < xy * yx], libm::atan2(xy, xx) as f32),
        };
        Look { flips, rotation, ..Look::new(frames, Rect { min, max }) }
    }

    fn keeps_axes(self) -> bool {
        (self.x[1] == 0.0 && self.y[0] == 0.0) || (self.x[0] == 0.0 && self.y[1] == 0.0)
    }

    /// The radius of the image of an ellipse with these radii, if that is a circle.
    fn circle_radius(self, [across, down]: Pair) -> Option<f32> {
        let ([ax, ay], [bx, by]) = (self.direction([across, 0.0]), self.direction([0.0, down]));
        let (a, b) = (libm::hypot(ax, ay), libm::hypot(bx, by));
        ((a - b).abs() <= a * 1e-6 && (ax * bx + ay * by).abs() <= a * b * 1e-6).then_some(a as f32)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Box,
    Point,
    Ellipse,
    Capsule,
    Text,
    Polygon(Arc<[Pair]>),
    Polyline(Arc<[Pair]>),
}

/// A form that takes its size has its top-left corner at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figure {
    pub form: Form,
    pub size: Pair,
}

impl Figure {
    pub fn is_point(&self) -> bool {
        let has_vertices = matches!(self.form, Form::Polygon(_) | Form::Polyline(_));
        matches!(self.form, Form::Point) || (!has_vertices && self.size == [0.0, 0.0])
    }

    /// Those of a polyline, or of a polygon with the first again at the end.
    pub fn vertices(&self, to: Transform) -> Arc<[Vec2]> {
        match &self.form {
            Form::Polyline(points) => points.iter().map(|&point| to.place(point)).collect(),
            Form::Polygon(points) => {
                points.iter().chain(points.first()).map(|&point| to.place(point)).collect()
            }
            _ => Arc::default(),
        }
    }

    pub fn outline(&self, to: Transform, vertices: &mut Allowance) -> Result<Outline> {
        let mut place = |points: &[Pair]| -> Result<Vec<Vec2>> {
            vertices.spend(points.len())?;
            Ok(points.iter().map(|&point| to.place(point)).collect())
        };
        let size @ [width, height] = self.size;
        Ok(match &self.form {
            Form::Polygon(points) => Outline::polygon(place(points)?)?,
            Form::Polyline(points) => Outline::polyline(place(points)?)?,
            Form::Point => Outline::from_parts(place(&[[0.0, 0.0]])?)?,
            _ if self.is_point() => Outline::from_parts([place(&[[0.0, 0.0], size])?[0]])?,
            _ if size.contains(&0.0) => Outline::polyline(place(&[[0.0, 0.0], size])?)?,
            Form::Box | Form::Text => {
                let corners = place(&[[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]])?;
                match to.keeps_axes() {
                    true => Outline::from_parts([Rect::from_corners(corners[0], corners[2])])?,
                    false => Outline::polygon(corners)?,
                }
            }
            Form::Ellipse => {
                let radii = size.map(|side| side / 2.0);
                match to.circle_radius(radii) {
                    Some(radius) => Outline::from_parts([Circle::new(place(&[radii])?[0], radius)])?,
                    None => Outline::polygon(place(&rounded_box(size, radii, to))?)?,
                }
            }
            Form::Capsule => {
                let radius = if width.abs() < height.abs() { width.abs() } else { height.abs() } / 2.0;
                let radii @ [x, y] = size.map(|side| radius.copysign(side));
                match (to.circle_radius(radii), place(&[radii, [width - x, height - y]])?) {
                    (Some(radius), ends) if ends[0] == ends[1] => {
                        Outline::from_parts([Circle::new(ends[0], radius)])?
                    }
                    (Some(radius), ends) => Outline::from_parts([Capsule::new(ends[0], ends[1], radius)])?,
                    (None, _) => Outline::polygon(place(&rounded_box(size, radii, to))?)?,
                }
            }
        })
    }
}

/// A box with elliptical corners, as a polygon that strays about a tenth of a pixel from the curve.
fn rounded_box([width, height]: Pair, [across, down]: Pair, to: Transform) -> Vec<Pair> {
    let [reach_x, reach_y] = to.direction([across, down]);
    let reach = libm::hypot(reach_x, reach_y);
    let steps = ((libm::sqrt(reach) * 1.8) as usize).clamp(4, 64);
    let centres =
        [[width - across, height - down], [across, height - down], [across, down], [width - across, down]];
    let mut ring = Vec::with_capacity(4 * (steps + 1));
    for (quarter, [x, y]) in centres.into_iter().enumerate() {
        let turn = Transform::IDENTITY.then_turn(90.0 * quarter as f64);
        for step in 0..=steps {
            let (sin, cos) = libm::sincos(TAU / 4.0 * step as f64 / steps as f64);
            let [right, below] = turn.direction(if step == steps { [0.0, 1.0] } else { [cos, sin] });
            ring.push([x + across * right, y + down * below]);
        }
    }
    ring
}
