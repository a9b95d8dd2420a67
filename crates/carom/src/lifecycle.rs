//! Adding, removing and changing bodies: keeps the broad phase in step, and alerts the neighbours.

use crate::body::{BodyData, BodySet, Flags, Partitions, SharedShape, Slot, Store};
use crate::collision::{PartRef, QueryFilter, ShapeCaster, is_unyielding};
use crate::context::StepContext;
use crate::geometry::separation::separation;
use crate::geometry::{Aabb, Convex};
use crate::movement::commit_position;
use crate::movement::follow::bring_sensors;
use crate::{BodyKind, Error, Result, Shape, TileId, Vec2, sleep};

pub(crate) fn add(ctx: &mut StepContext, data: BodyData, shared: Option<SharedShape>) -> Slot {
    let set = data.kind.set();
    let slot = Slot::new(set, ctx.bodies.store_mut(set).occupy(data, shared));
    enter(ctx, slot);
    slot
}

pub(crate) fn remove(ctx: &mut StepContext, slot: Slot) {
    leave(ctx, slot);
    ctx.bodies.store_mut(slot.set()).vacate(slot.index());
}

/// Makes a change that the broad phase and the neighbours must hear of.
#[inline(never)]
pub(crate) fn change(ctx: &mut StepContext, slot: Slot, change: impl FnOnce(&mut Store, usize)) {
    leave(ctx, slot);
    change(ctx.bodies.store_mut(slot.set()), slot.index());
    enter(ctx, slot);
    if !ctx.bodies.links.attachments.is_empty() {
        bring_sensors(ctx, slot, &[]);
        ctx.bodies
            .links
            .leaders
            .get(slot)
            .copied()
            .into_iter()
            .for_each(|leader| bring_sensors(ctx, leader, &[]));
    }
}

#[inline]
pub(crate) fn teleport(ctx: &mut StepContext, slot: Slot, position: Vec2) {
    if matches!(ctx.bodies.data(slot).kind, BodyKind::Actor | BodyKind::Dynamic) {
        commit_position(ctx, slot, position, &[]);
        ctx.bodies.data_mut(slot).flags.remove(Flags::CRUSHED);
        return ctx.bodies.mark_dirty(slot, Flags::PLACED);
    }
    change(ctx, slot, |store, index| {
        store[index].position = position;
        if let Some(grid) = store.shapes.grid_mut(index) {
            grid.set_origin(position);
        }
    });
}

/// Gives an actor or dynamic body another shape, if there is room for it.
pub(crate) fn set_shape(ctx: &mut StepContext, slot: Slot, shape: Shape) -> Result<()> {
    let mut data = *ctx.bodies.data(slot);
    let old = ctx.bodies.shape_of(slot, data.position.precise());
    let shared = data.take_outline(&shape.into());
    let center = data.position.precise();
    let filter = QueryFilter::blocking(slot, &data, Partitions::SOLID);
    let caster = ShapeCaster::new(ctx.view(), filter, Convex::new(&shape, -center), center);
    // Other characters and crates only count if the body is not in them already.
    let in_the_way = |part: &PartRef| {
        is_unyielding(part) || !part.is_one_way() && separation(&old, &part.shape).distance >= -caster.slop
    };
    if caster.deepest(center, caster.slop, &in_the_way).is_some() {
        return Err(Error::NoRoom);
    }
    drop(caster);
    replace(ctx, slot, data, shared);
    Ok(())
}

/// Puts a changed copy of a body in its place. Its flags stay, since the change may wake it.
pub(crate) fn replace(ctx: &mut StepContext, slot: Slot, data: BodyData, shared: Option<SharedShape>) {
    change(ctx, slot, |store, index| {
        store[index] = BodyData { flags: store[index].flags, ..data };
        store.shapes.set(index, shared);
    });
}

/// Changes a cell of a grid, which disturbs only the bodies in `region`.
pub(crate) fn set_tile(
    ctx: &mut StepContext,
    slot: Slot,
    cell: [i32; 2],
    tile: TileId,
    region: &Aabb,
) -> Result<()> {
    ctx.bodies.remove_proxy(slot);
    if let Some(grid) = ctx.bodies.store_mut(slot.set()).shapes.grid_mut(slot.index()) {
        grid.set(cell, tile)?;
    }
    ctx.bodies.insert_proxy(slot);
    disturb(ctx, slot, region, !ctx.bodies.data(slot).is_sensor());
    Ok(())
}

fn enter(ctx: &mut StepContext, slot: Slot) {
    ctx.bodies.insert_proxy(slot);
    if slot.set() != BodySet::Fixed {
        ctx.bodies.mark_dirty(slot, Flags::PLACED);
    }
    disturb_around(ctx, slot);
}

fn leave(ctx: &mut StepContext, slot: Slot) {
    sleep::wake(ctx.config, ctx.bodies, slot);
    disturb_around(ctx, slot);
    ctx.bodies.remove_proxy(slot);
}

fn disturb_around(ctx: &mut StepContext, slot: Slot) {
    let data = ctx.bodies.data(slot);
    if matches!(data.kind, BodyKind::Actor | BodyKind::Dynamic) && ctx.bodies.links.zones.get(slot).is_none()
    {
        sleep::wake_neighbours(ctx.config, ctx.bodies, slot);
    } else if let Some(region) = ctx.bodies.store(slot.set()).bounds(slot.index()) {
        disturb(ctx, slot, &region, !data.is_sensor() || data.flags.contains(Flags::LADDER));
    }
}

/// Has the next step look again at the bodies in a region where a body's geometry has changed: those that
/// it may have buried, and those that it may sense or be sensed by. A mover is itself looked at again.
fn disturb(ctx: &mut StepContext, slot: Slot, region: &Aabb, solid: bool) {
    let data = ctx.bodies.data(slot);
    let buried = if solid { Partitions::ACTORS | Partitions::DYNAMIC } else { Partitions::empty() };
    let sensing = match slot.set() {
        BodySet::Fixed if data.is_sensor() => Partitions::SOLID,
        BodySet::Fixed => Partitions::SENSORS,
        _ => Partitions::empty(),
    };
    let filter = QueryFilter::met_by(slot, data, (buried | sensing) & Partitions::MOVING);
    sleep::list_near(ctx.config, ctx.bodies, region, &filter);
    while let Some(slot) = ctx.bodies.to_visit.pop() {
        ctx.bodies.mark_dirty(slot, if solid { Flags::PLACED } else { Flags::empty() });
    }
    if solid || ctx.bodies.links.zones.get(slot).is_some() {
        sleep::wake_within(ctx.config, ctx.bodies, region);
    }
}
