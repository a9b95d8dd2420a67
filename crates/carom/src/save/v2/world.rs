//! What format 2 adds to a world.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::path::Path;
use super::{entry_of, place_in};
use crate::body::{self as live, Bodies, BodySet, Flags, Slot, Turn};
use crate::error::check;
use crate::save::v1::{Exact, SavedWorld};
use crate::save::{Saved, SavedSince2};
use crate::{BodyId, BodyKind, Mix, MoverPath, Result, Shape, Up, Vec2, World};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Extras {
    carriers: Vec<BodyId>,
    /// Each is a place in `MIXES`.
    mixes: Vec<(BodyId, u8)>,
    ups: Vec<(BodyId, Up)>,
    /// Each mover that turns, its parts round a pivot at the origin, and its angle.
    turns: Vec<(BodyId, Vec<Shape>, Exact)>,
    ignored: Vec<[BodyId; 2]>,
    attachments: Vec<Attachment>,
    tethers: Vec<Tether>,
    /// Each mover on a path, that path, and how far along it is.
    paths: Vec<(BodyId, Path, Exact)>,
    zones: Vec<Zone>,
    /// Pairs of dynamic bodies, by their slots, and for how many seconds they have overlapped.
    overlaps: Vec<([u32; 2], f32)>,
}

const MIXES: [Mix; 4] = [Mix::Max, Mix::Average, Mix::Multiply, Mix::Min];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Attachment {
    body: BodyId,
    leader: BodyId,
    offset: Vec2,
    flipped: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tether {
    body: BodyId,
    anchor: Option<BodyId>,
    offset: Vec2,
    length: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Zone {
    body: BodyId,
    gravity: Option<Vec2>,
    gravity_scale: f32,
    drag: Option<f32>,
    current: Vec2,
    buoyancy: f32,
}

impl SavedSince2 for World {
    const FORMAT: u32 = 2;
    type V2 = SavedWorld<Extras>;

    fn save_2(&self) -> Self::V2 {
        let (config, bodies, .., dynamics) = self.saved_state();
        let (links, id, mut extras) = (&bodies.links, |slot: Slot| bodies.id(slot), Extras::default());
        for slot in BodySet::ALL.into_iter().flat_map(|set| bodies.slots(set)) {
            let (body, data) = (id(slot), bodies.data(slot));
            let (mix, turn) =
                (place_in(&MIXES, data.restitution_mix), bodies.store(slot.set()).shapes.turn(slot.index()));
            extras.carriers.extend(data.flags.contains(Flags::CARRIES).then_some(body));
            extras.mixes.extend((mix != 0).then_some((body, mix)));
            extras.ups.extend(data.up.map(|up| (body, up)));
            extras.turns.extend(turn.map(|turn| (body, turn.rest.to_vec(), Exact(turn.angle))));
        }
        extras.ignored.extend(config.ignored.pairs().iter().map(|pair| pair.map(id)));
        for &live::Attachment { leader, follower, offset, flipped } in &links.attachments {
            extras.attachments.push(Attachment { body: id(follower), leader: id(leader), offset, flipped });
        }
        for &(slot, live::Rope { anchor, offset, length }) in &links.ropes.entries {
            extras.tethers.push(Tether { body: id(slot), anchor: anchor.map(id), offset, length });
        }
        for (slot, live::Journey { path, seconds }) in &links.journeys.entries {
            extras.paths.push((id(*slot), path.save(), Exact(*seconds)));
        }
        for &(slot, crate::Zone { gravity, gravity_scale, drag, current, buoyancy }) in &links.zones.entries {
            extras.zones.push(Zone { body: id(slot), gravity, gravity_scale, drag, current, buoyancy });
        }
        extras.overlaps.clone_from(&dynamics.overlaps.list);
        self.save().with_extras(extras).0
    }

    fn load_2(saved: Self::V2) -> Result<Self> {
        let (saved, mut extras) = saved.with_extras(());
        let mut world = Self::load(saved)?;
        let up = world.up();
        extras.load_properties(world.stages().0.bodies, up)?;
        extras.load_links(world.stages().0.bodies)?;
        for [a, b] in extras.ignored {
            check::that(world.contains(a) && world.contains(b) && a != b, "ignored", "pairs of bodies")?;
            world.config_mut().ignored.set(a.slot, b.slot, true);
        }
        let (ctx, _, dynamics) = world.stages();
        let is_sound = |&([a, b], age): &([u32; 2], f32)| {
            a <= b && (b as usize) < ctx.bodies.dynamic.store.len() && (0.0..=f32::MAX).contains(&age)
        };
        let in_order = extras.overlaps.is_sorted_by(|a, b| a.0 < b.0);
        check::that(
            in_order && extras.overlaps.iter().all(is_sound),
            "overlaps",
            "timed pairs of slots, in order",
        )?;
        dynamics.overlaps.list = extras.overlaps;
        Ok(world)
    }
}

/// The slot of a body, which a list names, and which is of a kind that the list can have.
fn slot_of(
    bodies: &Bodies,
    body: BodyId,
    list: &'static str,
    fits: impl Fn(&live::BodyData) -> bool,
) -> Result<Slot> {
    check::that(
        bodies.find(body).is_ok_and(fits),
        list,
        "of bodies that are in the world, and of the right kind",
    )?;
    Ok(body.slot)
}

impl Extras {
    fn load_properties(&mut self, bodies: &mut Bodies, world_up: Up) -> Result<()> {
        for &body in &self.carriers {
            let slot = slot_of(bodies, body, "carriers", |data| data.kind.set() == BodySet::Driven)?;
            bodies.data_mut(slot).flags.insert(Flags::CARRIES);
        }
        for &(body, mix) in &self.mixes {
            let slot = slot_of(bodies, body, "mixes", |_| true)?;
            bodies.data_mut(slot).restitution_mix = entry_of(&MIXES, mix, "mixes")?;
        }
        for &(body, up) in &self.ups {
            let slot = slot_of(bodies, body, "ups", |data| data.kind == BodyKind::Actor)?;
            bodies.data_mut(slot).up = Some(up).filter(|&up| up != world_up);
        }
        for (body, rest, Exact(angle)) in self.turns.drain(..) {
            let slot =
                slot_of(bodies, body, "turns", |data| data.kind == BodyKind::Mover && !rest.is_empty())?;
            let turn = Turn::new(Turn::round(Vec2::ZERO, rest.into_iter())?.rest, angle);
            bodies.remove_proxy(slot);
            let shared = turn.give_to(bodies.data_mut(slot));
            bodies.driven.store.shapes.set(slot.index(), Some(shared));
            bodies.insert_proxy(slot);
        }
        let store = &bodies.driven.store;
        let turnable = (0..store.len())
            .all(|index| store[index].angular_velocity() == 0.0 || store.shapes.turn(index).is_some());
        check::that(turnable, "turns", "of every mover that turns")
    }

    fn load_links(&mut self, bodies: &mut Bodies) -> Result<()> {
        for &Attachment { body, leader, offset, flipped } in &self.attachments {
            let can_follow = |data: &live::BodyData| {
                data.kind == BodyKind::Actor || (data.kind == BodyKind::Mover && data.is_sensor())
            };
            let follower = slot_of(bodies, body, "attachments", can_follow)?;
            let leader = slot_of(bodies, leader, "attachments", |_| leader != body)?;
            // Two bodies can be twice the range apart.
            check::vector(offset / 4.0, "offset")?;
            bodies.links.attach(live::Attachment { leader, follower, offset, flipped });
            let is_sensor = bodies.data(follower).is_sensor();
            bodies.driven.set_following(follower.index(), is_sensor);
        }
        for &Tether { body, anchor, offset, length } in &self.tethers {
            let slot = slot_of(bodies, body, "tethers", |_| anchor != Some(body))?;
            let anchor = anchor.map(|anchor| slot_of(bodies, anchor, "tethers", |_| true)).transpose()?;
            let (offset, length) = (check::vector(offset, "offset")?, check::non_negative(length, "length")?);
            bodies.links.ropes.set(slot, Some(live::Rope { anchor, offset, length }));
        }
        for (body, path, Exact(seconds)) in self.paths.drain(..) {
            let slot = slot_of(bodies, body, "paths", |data| data.kind == BodyKind::Mover)?;
            bodies.links.journeys.set(slot, Some(live::Journey { path: MoverPath::load(path)?, seconds }));
        }
        for &Zone { body, gravity, gravity_scale, drag, current, buoyancy } in &self.zones {
            let slot = slot_of(bodies, body, "zones", live::BodyData::is_sensor)?;
            bodies
                .links
                .zones
                .set(slot, Some(crate::Zone { gravity, gravity_scale, drag, current, buoyancy }.validate()?));
        }
        Ok(())
    }
}
