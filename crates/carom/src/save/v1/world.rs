//! The frozen form of a world: what it is, and not how it is indexed.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::body::SavedBody;
use crate::body::{BodyData, BodySet, EventQueue, Flags, Partitions, Slot};
use crate::context::StepContext;
use crate::dynamics::Other;
use crate::error::check;
use crate::geometry::tolerance::CONTACT_SLOPS;
use crate::save::Saved;
use crate::sensors::sort_overlaps;
use crate::{BodyKind, Result, Settings, Up, Vec2, World};

fn converted<T: Into<U>, U>(list: Vec<T>) -> Vec<U> {
    list.into_iter().map(Into::into).collect()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedWorld<Extras = ()> {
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
    /// The second number is the other dynamic body or, for a wall, `u32::MAX` less its direction.
    #[serde(default)]
    contacts: Vec<(u32, u32, [f32; 2])>,
    /// What a later format adds. In this one it is nothing, and is not written.
    #[serde(default, skip_serializing_if = "super::is_nothing")]
    extras: Extras,
}

impl<Extras> SavedWorld<Extras> {
    /// The same with other extras, and those that it had.
    pub fn with_extras<New>(self, extras: New) -> (SavedWorld<New>, Extras) {
        let Self {
            length_unit,
            up,
            gravity,
            sleep,
            realms,
            in_sensors,
            crossed_sensors,
            events,
            events_read,
            contacts,
            extras: old,
        } = self;
        (
            SavedWorld {
                length_unit,
                up,
                gravity,
                sleep,
                realms,
                in_sensors,
                crossed_sensors,
                events,
                events_read,
                contacts,
                extras,
            },
            old,
        )
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRealm {
    /// Each slot's generation, and its body if it has one.
    slots: Vec<(u32, Option<SavedBody>)>,
    /// The vacant slots, in the reverse of the order in which they will be used.
    free: Vec<u32>,
}

impl Saved for World {
    type V1 = SavedWorld;

    fn save(&self) -> SavedWorld {
        let (config, bodies, sensors, events, dynamics) = self.saved_state();
        let save_set = |set: BodySet| {
            let slots =
                bodies.slots(set).map(|slot| (bodies.data(slot).generation, SavedBody::new(bodies, slot)));
            SavedRealm { slots: slots.collect(), free: bodies.store(set).free.clone() }
        };
        let save_contact = |(body, other, forces)| match other {
            Other::Body(index) => (body, index, forces),
            Other::Wall(direction) => (body, u32::MAX - direction, forces),
        };
        let mut crossed = sensors.crossed.clone();
        sort_overlaps(&mut crossed);
        SavedWorld {
            length_unit: config.length_unit,
            up: config.up,
            gravity: config.gravity,
            sleep: config.sleep,
            realms: BodySet::ALL.map(save_set),
            in_sensors: converted(sensors.inside.clone()),
            crossed_sensors: converted(crossed),
            events: converted(events.list.clone()),
            events_read: events.read as u64,
            contacts: dynamics.cache.entries().map(save_contact).collect(),
            extras: (),
        }
    }

    fn load(saved: SavedWorld) -> Result<Self> {
        let settings = Settings::default().length_unit(saved.length_unit).up(saved.up);
        let mut world = Self::with_settings(settings.gravity(saved.gravity).sleep(saved.sleep))?;
        let (mut ctx, kinematics, dynamics) = world.stages();
        for (set, saved) in BodySet::ALL.into_iter().zip(saved.realms) {
            saved.load(&mut ctx, set)?;
            let crushed =
                ctx.bodies.slots(set).filter(|&slot| ctx.bodies.data(slot).flags.contains(Flags::CRUSHED));
            kinematics.crushes.bodies.extend(crushed.map(|slot| ctx.bodies.id(slot)));
        }
        (ctx.sensors.inside, ctx.sensors.crossed) =
            (converted(saved.in_sensors), converted(saved.crossed_sensors));
        let in_order = ctx.sensors.inside.is_sorted_by(|a, b| (a.sensor, a.body) < (b.sensor, b.body));
        check::that(in_order, "in_sensors", "in order, with no pair twice")?;
        check::that(
            saved.events_read <= saved.events.len() as u64,
            "events_read",
            "at most the number of events",
        )?;
        *ctx.events = EventQueue { list: converted(saved.events), read: saved.events_read as usize };
        for (body, key, forces @ [normal, tangent]) in saved.contacts {
            let sound = (0.0..=1e24).contains(&normal) && tangent.abs() <= 1e24;
            check::that(sound, "contacts", "finite, and never pulling")?;
            let other = if u32::MAX - key < 4 { Other::Wall(u32::MAX - key) } else { Other::Body(key) };
            dynamics.cache.push(body, other, forces);
        }
        Ok(world)
    }
}

impl SavedRealm {
    fn load(self, ctx: &mut StepContext, set: BodySet) -> Result<()> {
        let reusable =
            |&index: &u32| matches!(self.slots[index as usize], (generation, None) if generation < u32::MAX);
        let mut free = self.free.clone();
        free.sort_unstable();
        check::that(
            (0..self.slots.len() as u32).filter(reusable).eq(free),
            "free",
            "each vacant slot, once",
        )?;
        for (generation, body) in self.slots {
            ctx.bodies.store(set).check_room()?;
            let dirty = body.as_ref().is_some_and(|body| body.stirred);
            let (data, shared) = body.map_or(Ok((BodyData::VACANT, None)), |body| body.load(set))?;
            let slot = Slot::new(set, ctx.bodies.store_mut(set).occupy(data, shared));
            ctx.bodies.data_mut(slot).generation = generation;
            if data.is_alive() {
                check::that(generation < u32::MAX, "generation", "one that can be given out")?;
                ctx.bodies.insert_proxy(slot);
                ctx.bodies.links.bumpers |= data.bumper() > 0.0;
                restore_dirty(ctx, slot, dirty);
            }
        }
        ctx.bodies.store_mut(set).free = self.free;
        Ok(())
    }
}

fn restore_dirty(ctx: &mut StepContext, slot: Slot, dirty: bool) {
    let BodyData { flags, kind, position, .. } = *ctx.bodies.data(slot);
    if slot.set() == BodySet::Fixed {
        return;
    }
    if dirty || flags.contains(Flags::PLACED) || flags.contains(Flags::OUT_OF_RANGE) {
        ctx.bodies.mark_dirty(slot, flags);
    }
    // A true save has no body in a wall unannounced, but an edited one might.
    let caster = ctx.caster(slot, Partitions::FIXED);
    let buried = kind != BodyKind::Mover
        && caster.deepest(position.precise(), CONTACT_SLOPS * caster.slop, &|part| part.is_wall()).is_some();
    drop(caster);
    if buried {
        ctx.bodies.mark_dirty(slot, Flags::PLACED);
    }
}
