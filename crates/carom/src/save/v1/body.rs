//! The frozen form of a body.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::grid::SavedGrid;
use crate::body::{Bodies, BodyData, BodySet, Flags, ShapeKind, SharedShape, Slot};
use crate::error::check;
use crate::{BodyKind, Outline, Result, Shape, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedBody {
    kind: BodyKind,
    position: Vec2,
    geometry: Geometry,
    tag: u64,
    layers: u32,
    mask: u32,
    marks: Vec<Mark>,
    velocity: Vec2,
    friction: f32,
    restitution: f32,
    conveyor: f32,
    mass: f32,
    gravity_scale: f32,
    drag: f32,
    max_speed: f32,
    force: Vec2,
    support: [i16; 2],
    still_time: f32,
    /// Whether it has moved or changed since the last step.
    pub stirred: bool,
}

#[derive(Serialize, Deserialize)]
enum Geometry {
    Box {
        half: Vec2,
    },
    Ball {
        radius: f32,
    },
    /// Where they were when they were given. The body's position is that of their centre now.
    Parts(Vec<Shape>),
    Tiles(SavedGrid),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Mark {
    Sensor,
    OneWay,
    Ladder,
    Bullet,
    Asleep,
    Placed,
    Crushed,
    OutOfRange,
}

const MARKS: [(Mark, Flags); 8] = [
    (Mark::Sensor, Flags::SENSOR),
    (Mark::OneWay, Flags::ONE_WAY),
    (Mark::Ladder, Flags::LADDER),
    (Mark::Bullet, Flags::BULLET),
    (Mark::Asleep, Flags::ASLEEP),
    (Mark::Placed, Flags::PLACED),
    (Mark::Crushed, Flags::CRUSHED),
    (Mark::OutOfRange, Flags::OUT_OF_RANGE),
];

impl SavedBody {
    pub fn new(bodies: &Bodies, slot: Slot) -> Option<Self> {
        let data = bodies.data(slot);
        let geometry = match (data.shape_kind, bodies.store(slot.set()).shapes.get(slot.index())) {
            (ShapeKind::Box, _) => Geometry::Box { half: data.half },
            (ShapeKind::Ball, _) => Geometry::Ball { radius: data.half.x },
            (_, Some(SharedShape::Compound(parts))) => {
                Geometry::Parts(parts.turn.as_ref().map_or(&parts.shapes[..], |turn| &turn.rest).to_vec())
            }
            (_, Some(SharedShape::Tiles(grid))) => Geometry::Tiles(SavedGrid::new(grid)),
            (_, None) => return None,
        };
        let BodyData { kind, position, tag, layers, mask, velocity, friction, restitution, conveyor, .. } =
            *data;
        let BodyData { mass, gravity_scale, drag, max_speed, force, support, still_time, .. } = *data;
        Some(Self {
            marks: MARKS
                .iter()
                .filter(|(_, flag)| data.flags.contains(*flag))
                .map(|&(mark, _)| mark)
                .collect(),
            stirred: bodies.is_dirty(slot),
            kind,
            position,
            geometry,
            tag,
            layers,
            mask,
            velocity,
            friction,
            restitution,
            conveyor,
            mass,
            gravity_scale,
            drag,
            max_speed,
            force,
            support,
            still_time,
        })
    }

    pub fn load(self, set: BodySet) -> Result<(BodyData, Option<SharedShape>)> {
        let Self { kind, position, tag, layers, mask, velocity, friction, restitution, conveyor, .. } = self;
        let Self { mass, gravity_scale, drag, max_speed, force, support, still_time, .. } = self;
        let mut data = BodyData {
            kind,
            tag,
            layers,
            mask,
            velocity,
            friction,
            restitution,
            conveyor,
            mass,
            gravity_scale,
            drag,
            max_speed,
            force,
            support,
            still_time,
            ..BodyData::VACANT
        };
        MARKS.into_iter().for_each(|(mark, flag)| data.flags.set(flag, self.marks.contains(&mark)));
        let (flags, free) = (data.flags, matches!(kind, BodyKind::Actor | BodyKind::Dynamic));
        let marks_fit = (kind == BodyKind::Dynamic || !flags.contains(Flags::ASLEEP))
            && (free || !flags.contains(Flags::CRUSHED))
            && (!flags.contains(Flags::LADDER)
                || (flags.contains(Flags::SENSOR) && flags.contains(Flags::ONE_WAY)));
        check::that(marks_fit, "marks", "ones that this kind of body can have")?;
        check::that(kind.set() == set, "kind", "one that belongs in its list")?;
        let is_grid = matches!(self.geometry, Geometry::Tiles(_));
        check::that(
            is_grid == (kind == BodyKind::Tiles),
            "geometry",
            "tiles for a grid, and for nothing else",
        )?;

        let mut shared = None;
        match self.geometry {
            Geometry::Box { half } => {
                (data.shape_kind, data.half) = (ShapeKind::Box, half);
                check::non_negative(half.x, "half").and(check::non_negative(half.y, "half"))?;
            }
            Geometry::Ball { radius } => {
                (data.shape_kind, data.half) =
                    (ShapeKind::Ball, Vec2::splat(check::non_negative(radius, "radius")?))
            }
            Geometry::Parts(parts) => {
                check::that(!free || parts.len() == 1, "geometry", "one shape for an actor or dynamic body")?;
                shared = data.take_outline(&Outline::from_parts(parts)?);
            }
            Geometry::Tiles(grid) => {
                (data.shape_kind, shared) =
                    (ShapeKind::Shared, Some(SharedShape::Tiles(Arc::new(grid.load(position)?))))
            }
        }
        data.position = position;
        check::finite_vector(force, "force")?;
        check::that(still_time >= 0.0 && still_time.is_finite(), "still_time", "zero or more")?;
        data.validate()?;
        Ok((data, shared))
    }
}
