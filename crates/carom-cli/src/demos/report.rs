//! A scene's state, as a line of a trace and as text.

use carom::{BodyKind, BodyRef, PointMass, Rect, Touching, Vec2, World};
use serde::{Serialize, Serializer};

use crate::json::{Area, WithSides};

/// A trace names this many members of a crowd. All of them would make it a megabyte a step.
const CROWD_SAMPLE: usize = 20;

#[derive(Default, Serialize)]
pub struct Report {
    pub player: Option<WithSides<Thing>>,
    pub bodies: Vec<Thing>,
    pub events: Vec<Happening>,
    /// The top left corner of the view.
    pub camera: Point,
    #[serde(flatten, serialize_with = "as_map")]
    pub readings: Vec<(&'static str, Reading)>,
    /// Shown on screen but kept out of the trace, which is the same on every run.
    #[serde(skip)]
    pub step_seconds: Option<f64>,
}

#[derive(Default, Serialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// A body: the top left and size of its box, its centre and its velocity.
#[derive(Serialize)]
pub struct Thing {
    name: String,
    role: &'static str,
    #[serde(flatten)]
    area: Area,
    cx: f32,
    cy: f32,
    vx: f32,
    vy: f32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Happening {
    pub r#type: &'static str,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Reading {
    Number(f32),
    Count(usize),
    Flag(bool),
    Word(&'static str),
}

impl Report {
    pub fn of(bodies: impl IntoIterator<Item = Thing>) -> Self {
        Self { bodies: bodies.into_iter().collect(), ..Self::default() }
    }

    pub fn of_player(bounds: Rect, velocity: Vec2, touching: Touching) -> Self {
        let player = WithSides::new(Thing::new("player", "player", bounds, velocity), touching);
        Self { player: Some(player), ..Self::default() }
    }

    /// One point mass, and its speed.
    pub fn of_one(name: &'static str, mass: &PointMass, radius: f32) -> Self {
        let speed = Reading::Number(mass.velocity().length());
        Self::of([Thing::point_mass(name, name, mass, radius)]).with("speed", speed)
    }

    /// The first few of a world's dynamic bodies.
    pub fn of_crowd(role: &'static str, world: &World) -> Self {
        let sample = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).take(CROWD_SAMPLE);
        Self::of(sample.enumerate().map(|(index, body)| Thing::body(format!("{role} {index}"), role, body)))
    }

    pub fn with(mut self, name: &'static str, reading: Reading) -> Self {
        self.readings.push((name, reading));
        self
    }

    pub fn with_bodies(mut self, bodies: impl IntoIterator<Item = Thing>) -> Self {
        self.bodies.extend(bodies);
        self
    }

    pub fn with_events(self, types: &[&'static str]) -> Self {
        Self { events: types.iter().map(|&r#type| Happening { r#type }).collect(), ..self }
    }

    /// The readings, on one line.
    pub fn summary(&self) -> String {
        let readings = self.readings.iter().map(|(name, reading)| {
            let name = name.replace('_', " ");
            match reading {
                Reading::Number(number) => format!("{name} {number:.2}"),
                Reading::Count(count) => format!("{name} {count}"),
                Reading::Flag(flag) => format!("{name} {}", if *flag { "yes" } else { "no" }),
                Reading::Word(word) => format!("{name} {word}"),
            }
        });
        let time = self.step_seconds.map(|seconds| format!("step time {:.2} ms", seconds * 1000.0));
        readings.chain(time).collect::<Vec<_>>().join(" · ")
    }
}

impl Thing {
    pub fn new(name: impl ToString, role: &'static str, bounds: Rect, velocity: Vec2) -> Self {
        let (Vec2 { x: cx, y: cy }, Vec2 { x: vx, y: vy }) = (bounds.center(), velocity);
        Self { name: name.to_string(), role, area: bounds.into(), cx, cy, vx, vy }
    }

    pub fn point_mass(name: &str, role: &'static str, mass: &PointMass, radius: f32) -> Self {
        Self::new(name, role, Rect::from_center(mass.position(), Vec2::splat(2.0 * radius)), mass.velocity())
    }

    pub fn body(name: impl ToString, role: &'static str, body: BodyRef) -> Self {
        Self::new(name, role, body.bounds(), body.velocity())
    }
}

fn as_map<S: Serializer>(readings: &[(&'static str, Reading)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(readings.iter().map(|(name, reading)| (name, reading)))
}
