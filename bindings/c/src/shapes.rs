//! Shapes, which cross the boundary as plain data: a word and its numbers.

use carom::{BodyId, Capsule, Circle, Outline, Rect, Segment, Shape, TileGrid, Vec2};
use carom_bindings::{Geometry, Simulation, Value};

use crate::abi::CaromKind;
use crate::args::{Args, Body, Data, Mut, Points, arguments};
use crate::error::{Error, Result};
use crate::results::{Output, Results, corner_and_size, outputs};

const KINDS: [&str; 8] = ["rect", "circle", "capsule", "segment", "point", "polygon", "polyline", "compound"];

fn of_kind(args: &mut Args, name: &str) -> Result<Outline> {
    let shape: Shape = match args.take(name)? {
        "rect" => args.take::<Rect>(name)?.into(),
        "circle" => Circle::new(args.take::<Vec2>("center")?, args.take("radius")?).into(),
        "capsule" => {
            Capsule::new(args.take::<Vec2>("a")?, args.take::<Vec2>("b")?, args.take("radius")?).into()
        }
        "segment" => Segment::new(args.take::<Vec2>("a")?, args.take::<Vec2>("b")?).into(),
        "point" => args.take::<Vec2>("point")?.into(),
        "polygon" => return Ok(Outline::polygon(args.take::<Points>("points")?.0)?),
        "polyline" => return Ok(Outline::polyline(args.take::<Points>("points")?.0)?),
        "compound" => {
            let mut parts = Vec::new();
            while args.peek().is_some() {
                parts.extend_from_slice(args.take::<Outline>("parts")?.parts());
            }
            return Ok(Outline::from_parts(parts)?);
        }
        other => return Err(Error::unknown("shape", other, KINDS)),
    };
    Ok(shape.validate()?.into())
}

/// A word and its numbers, not in a table.
pub struct Spelt(pub Outline);

/// What a query of a world is about: a shape, or one of its bodies.
#[derive(Clone, Copy)]
pub enum Subject {
    Shape(Shape),
    Body(BodyId),
}

impl Subject {
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(body) = self { Some(body) } else { None }
    }

    pub fn shape(self, game: &Simulation) -> Result<Shape> {
        match self {
            Self::Shape(shape) => Ok(shape),
            Self::Body(body) => shape_of(game, body, "shape"),
        }
    }
}

fn shape_of(game: &Simulation, body: BodyId, name: &str) -> Result<Shape> {
    match game.world.body(body)?.shapes().collect::<Vec<_>>()[..] {
        [shape] => Ok(shape),
        _ => Err(Error::value(name, "a body of one convex shape")),
    }
}

arguments! {
    <'a> |args, name|
    Spelt, "Spelt" => Spelt(of_kind(args, name)?);
    Outline, "Shape" => match args.peek() {
        Some(Data::Plain(Value::Number(_) | Value::Integer(_))) => args.take::<Rect>(name)?.into(),
        _ => match args.next() {
            Data::Shape(items) => args.within(items, |args| of_kind(args, name))?,
            other => other.mismatch(name, "a shape, or a box's left, top, width and height")?,
        },
    };
    Shape, "Shape|Body" => match args.peek() {
        Some(Data::Body(..)) => {
            let body: Body = args.take(name)?;
            shape_of(&body.game, body.id, name)?
        }
        _ => match args.take::<Outline>(name)?.parts() {
            &[shape] => shape,
            _ => return Err(Error::value(name, "convex, with at most 8 corners")),
        },
    };
    Subject, "Shape|Body" => match args.peek() {
        Some(Data::Body(..)) => Subject::Body(args.take(name)?),
        _ => Subject::Shape(args.take(name)?),
    };
    Geometry, "Shape" => match args.peek() {
        Some(Data::Object(_)) => Geometry::Tiles(args.take::<Mut<TileGrid>>(name)?.clone()),
        _ => Geometry::Outline(args.take(name)?),
    };
}

/// Every shape is some corners, grown by a radius.
pub fn core(shape: &Shape) -> (Vec<Vec2>, f32) {
    match *shape {
        Shape::Rect(Rect { min, max }) => {
            (vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], 0.0)
        }
        Shape::Circle(circle) => (vec![circle.center], circle.radius),
        Shape::Capsule(capsule) => (vec![capsule.a, capsule.b], capsule.radius),
        Shape::Segment(segment) => (vec![segment.a, segment.b], 0.0),
        Shape::Polygon(polygon) => (polygon.vertices().to_vec(), 0.0),
        _ => (vec![shape.center()], 0.0),
    }
}

pub fn flat(points: &[Vec2]) -> Vec<f32> {
    points.iter().flat_map(|point| [point.x, point.y]).collect()
}

fn spell(shape: &Shape, out: &mut Results) {
    let (word, is_round) = match *shape {
        Shape::Rect(rect) => {
            "rect".put(out);
            return corner_and_size(rect).into_iter().for_each(|number| number.put(out));
        }
        Shape::Circle(_) => ("circle", true),
        Shape::Capsule(_) => ("capsule", true),
        Shape::Segment(_) => ("segment", false),
        Shape::Polygon(_) => ("polygon", false),
        _ => ("point", false),
    };
    let (corners, radius) = core(shape);
    word.put(out);
    flat(&corners).into_iter().chain(is_round.then_some(radius)).for_each(|number| number.put(out));
}

outputs! {
    |this, out|
    Shape, "Shape" => out.table(CaromKind::Shape, |out| spell(&this, out));
    Outline, "Shape" => match this.parts() {
        &[shape] => shape.put(out),
        parts => out.table(CaromKind::Shape, |out| {
            "compound".put(out);
            parts.iter().for_each(|part| part.put(out));
        }),
    };
}
