//! The same three questions for any two shapes: do they overlap, how, and where are they closest?

use carom::{Bounds, Capsule, Circle, Edge, Polygon, Rect, Result, Segment, Shape, Up, Vec2, vec2};
use carom::{closest_point, contact, overlaps};

use super::prelude::*;

const SPEED: Number = Number::new("speed", "px/s", 120.0, [0.0, 2000.0], 20.0);
const SIZE: Number = Number::new("size", "px", 50.0, [10.0, 300.0], 10.0);

pub const LISTING: Listing = Listing {
    name: "overlap",
    caption: "red shapes overlap; the arrow is the shortest way out",
    keys: &[("Arrows", "move"), ("Space", "shape"), ("Pointer", "a point")],
    numbers: &[SPEED, SIZE],
    poster: 2.2,
    start,
};

const KINDS: [&str; 5] = ["box", "circle", "capsule", "segment", "polygon"];

struct Overlap {
    kind: usize,
    center: Vec2,
    velocity: Vec2,
    shape: Shape,
    /// The last of these is the pointer.
    others: [Shape; 5],
}

fn start(numbers: &Numbers) -> Result<Box<dyn Demo>> {
    let others = [
        Rect::from_corner([100.0, 300.0], [50.0, 50.0]).into(),
        Rect::from_corner([650.0, 275.0], [100.0, 100.0]).into(),
        Circle::new([415.0, 130.0], 25.0).into(),
        Circle::new([415.0, 490.0], 50.0).into(),
        Shape::Point(Vec2::ZERO),
    ];
    let center = Rect::from_corner([390.0, 300.0], [50.0, 50.0]).center();
    let shape = shape_of(0, center, numbers[SIZE])?;
    Ok(Box::new(Overlap { kind: 0, center, velocity: Vec2::ZERO, shape, others }))
}

fn shape_of(kind: usize, center: Vec2, size: f32) -> Result<Shape> {
    let at = |x, y| center + vec2(x, y) * size;
    Ok(match KINDS[kind] {
        "box" => Rect::from_center(center, [size, size]).into(),
        "circle" => Circle::new(center, size / 2.0).into(),
        "capsule" => Capsule::new(at(-0.3, 0.3), at(0.3, -0.3), size * 0.2).into(),
        "segment" => Segment::new(at(-0.5, -0.5), at(0.5, 0.5)).into(),
        _ => Polygon::new([at(0.0, -0.5), at(0.5, 0.5), at(-0.5, 0.3)])?.into(),
    })
}

impl Demo for Overlap {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.kind = (self.kind + usize::from(controls.was_pressed(Key::Space))) % KINDS.len();
        self.velocity = controls.buttons().direction(Up::NegativeY) * numbers[SPEED];
        self.center += self.velocity * dt;
        Bounds::new(VIEW, Edge::Stop).confine(&mut self.center, &mut self.velocity, [numbers[SIZE]; 2])?;
        self.shape = shape_of(self.kind, self.center, numbers[SIZE])?;
        self.others[4] = controls.pointer.into();
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        for other in self.others {
            picture.shape(other, if overlaps(self.shape, other) { CORAL } else { STONE });
        }
        picture.shape(self.shape, if self.overlapped() > 0 { CORAL } else { SKY }.alpha(0.8));
        picture.outline(self.shape, 2.0, INK);
        for other in self.others {
            let closest = closest_point(other, self.center);
            picture.line(self.center, closest, 1.0, DIM.alpha(0.4));
            picture.circle(closest, 4.0, GOLD);
            if let Some(contact) = contact(self.shape, other) {
                let label = format!("normal, depth {:.1}", contact.depth);
                picture.outline(self.shape.translated(contact.normal * contact.depth), 1.5, MINT);
                sketch::arrow(picture, contact.point, contact.normal * (contact.depth + 70.0), &label, MINT);
            }
        }
        sketch::pointer(picture, self.others[4].center());
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(Report::of([Thing::new(KINDS[self.kind], "shape", self.shape.bounds(), self.velocity)])
            .with("shape", Reading::Word(KINDS[self.kind]))
            .with("overlaps", Reading::Count(self.overlapped())))
    }

    fn script(&self, seconds: f32) -> Controls {
        let goal =
            script::in_turn(&[vec2(655.0, 335.0), vec2(465.0, 450.0), vec2(160.0, 300.0)], 3.0, seconds);
        let change_shape = (Key::Space, seconds % 3.0 > 2.9);
        let keys =
            script::holding(script::arrows(goal - self.center, 10.0).into_iter().chain([change_shape]));
        Controls { pointer: script::figure_of_eight(seconds + 2.5), ..keys }
    }
}

impl Overlap {
    fn overlapped(&self) -> usize {
        self.others.iter().filter(|&other| overlaps(self.shape, other)).count()
    }
}
