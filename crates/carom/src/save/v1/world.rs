//! The saved form of a world: what it is, and not how it is indexed.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::grid::SavedGrid;
use crate::body::{BodyData, BodySet, Flags, Partitions, ShapeKind, SharedShape, Slot};
use crate::error::check;
use crate::save::Saved;
use crate::sensors::sort_overlaps;
use crate::{BodyKind, Outline, Result, Settings, Shape, Up, Vec2, World};

impl Saved for World {
    type V1 = SavedWorld;

    fn save(&self) -> SavedWorld {
        self.save()
    }

    fn load(saved: SavedWorld) -> Result<Self> {
        Self::load(saved)
    }
}

fn converted<T: Into<U>, U>(list: Vec<T>) -> Vec<U> {
    list.into_iter().map(Into::into).collect()
}

const SETS: [BodySet; 3] = [BodySet::Fixed, BodySet::Driven, BodySet::Dynamic];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedWorld {
    length_unit: f32,
    up: Up,
    gravity: Vec2,
    sleep: bool,
    /// Fixed bodies and grids; actors and movers; dynamic bodies.
    realms: [SavedRealm; 3],
    in_sensors: Vec<super::event::Visit>,
    crossed_sensors: Vec<super::event::Visit>,
    events: Vec<super::event::Event>,
    events_read: u64,
    /// The solver's memory. Without it the world is whole, but goes on to slightly other bits.
    #[serde(default)]
    contacts: Vec<(u32, u32, [f32; 2])>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRealm {
    /// Each slot's generation, and its body if it has one.
    slots: Vec<(u32, Option<SavedBody>)>,
    /// The vacant slots, in the reverse of the order in which they will be used.
    free: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBody {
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
    stirred: bool,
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

impl World {
    fn save(&self) -> SavedWorld {
        let save_set = |set: BodySet| {
            let slots = (0..self.store(set).records.len()).map(|index| Slot::new(set, index));
            let slots = slots.map(|slot| (self.data(slot).generation, self.save_body(slot)));
            SavedRealm { slots: slots.collect(), free: self.store(set).free.clone() }
        };
        let mut crossed_sensors = self.sensors.crossed.clone();
        sort_overlaps(&mut crossed_sensors);
        SavedWorld {
            length_unit: self.config.length_unit,
            up: self.config.up,
            gravity: self.config.gravity,
            sleep: self.config.sleep,
            realms: SETS.map(save_set),
            in_sensors: converted(self.sensors.inside.clone()),
            crossed_sensors: converted(crossed_sensors),
            events: converted(self.events.clone()),
            events_read: self.events_read as u64,
            contacts: self.dynamics.cache.entries().collect(),
        }
    }

    fn save_body(&self, slot: Slot) -> Option<SavedBody> {
        let data = self.data(slot);
        let geometry = match (data.shape_kind, self.store(slot.set()).shapes.get(slot.index())) {
            (ShapeKind::Box, _) => Geometry::Box { half: data.half },
            (ShapeKind::Ball, _) => Geometry::Ball { radius: data.half.x },
            (_, Some(SharedShape::Compound(parts))) => Geometry::Parts(parts.shapes.clone()),
            (_, Some(SharedShape::Tiles(grid))) => Geometry::Tiles(SavedGrid::new(grid)),
            (_, None) => return None,
        };
        let BodyData { kind, position, tag, layers, mask, velocity, friction, restitution, conveyor, .. } =
            *data;
        let BodyData { mass, gravity_scale, drag, max_speed, force, support, still_time, .. } = *data;
        Some(SavedBody {
            marks: MARKS.iter().filter(|(_, flag)| data.flags.has(*flag)).map(|&(mark, _)| mark).collect(),
            stirred: slot.set() != BodySet::Fixed && self.moving(slot).dirty.contains(slot.index()),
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

    fn load(saved: SavedWorld) -> Result<Self> {
        let settings = Settings::default().length_unit(saved.length_unit).up(saved.up);
        let mut world = Self::with_settings(settings.gravity(saved.gravity).sleep(saved.sleep))?;
        for (set, saved) in SETS.into_iter().zip(saved.realms) {
            world.load_set(set, saved)?;
        }
        (world.sensors.inside, world.sensors.crossed) =
            (converted(saved.in_sensors), converted(saved.crossed_sensors));
        let in_order = world.sensors.inside.is_sorted_by(|a, b| (a.sensor, a.body) < (b.sensor, b.body));
        check::that(in_order, "in_sensors", "in order, with no pair twice")?;
        check::that(
            saved.events_read <= saved.events.len() as u64,
            "events_read",
            "at most the number of events",
        )?;
        (world.events, world.events_read) = (converted(saved.events), saved.events_read as usize);
        for (body, name, forces @ [push, rub]) in saved.contacts {
            check::that(
                (0.0..=1e24).contains(&push) && rub.abs() <= 1e24,
                "contacts",
                "finite, and never pulling",
            )?;
            world.dynamics.cache.push(body, name, forces);
        }
        Ok(world)
    }

    fn load_set(&mut self, set: BodySet, saved: SavedRealm) -> Result<()> {
        let reusable =
            |&index: &u32| matches!(saved.slots[index as usize], (generation, None) if generation < u32::MAX);
        let mut free = saved.free.clone();
        free.sort_unstable();
        check::that(
            (0..saved.slots.len() as u32).filter(reusable).eq(free),
            "free",
            "each vacant slot, once",
        )?;
        for (generation, body) in saved.slots {
            self.store(set).check_room()?;
            let dirty = body.as_ref().is_some_and(|body| body.stirred);
            let (data, shared) = body.map_or(Ok((BodyData::VACANT, None)), |body| body.load(set))?;
            let slot = Slot::new(set, self.store_mut(set).occupy(data, shared));
            self.data_mut(slot).generation = generation;
            if data.is_alive() {
                check::that(generation < u32::MAX, "generation", "one that can be given out")?;
                self.enter_loaded(slot, dirty);
            }
        }
        self.store_mut(set).free = saved.free;
        Ok(())
    }

    fn enter_loaded(&mut self, slot: Slot, dirty: bool) {
        let BodyData { flags, kind, position, .. } = *self.data(slot);
        if slot.set() == BodySet::Fixed {
            return Arc::make_mut(&mut self.fixed).insert_proxy(slot.index());
        }
        self.moving_mut(slot).insert_proxy(slot.index());
        if dirty || flags.has(Flags::PLACED) || flags.has(Flags::OUT_OF_RANGE) {
            self.mark_dirty(slot, flags);
        }
        if flags.has(Flags::CRUSHED) {
            self.crushes.bodies.push(self.id(slot));
        }
        // A true save has no body in a wall unannounced, but an edited one might.
        let caster = self.caster(slot, Partitions::FIXED);
        let buried = kind != BodyKind::Mover
            && caster.deepest(position.precise(), 2.0 * caster.slop, &|part| part.is_wall()).is_some();
        drop(caster);
        if buried {
            self.mark_dirty(slot, Flags::PLACED);
        }
    }
}

impl SavedBody {
    fn load(self, set: BodySet) -> Result<(BodyData, Option<SharedShape>)> {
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
        let marks_fit = (kind == BodyKind::Dynamic || !flags.has(Flags::ASLEEP))
            && (free || !flags.has(Flags::CRUSHED))
            && (!flags.has(Flags::LADDER) || (flags.has(Flags::SENSOR) && flags.has(Flags::ONE_WAY)));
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
