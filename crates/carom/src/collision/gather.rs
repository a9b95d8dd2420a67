//! Gathering the parts round a move. Every move starts with this, so it has a search of its own, with no visitors.

use arrayvec::ArrayVec;

use super::filter::{QueryFilter, should_collide};
use super::part::{PartRef, query_body};
use super::view::QueryView;
use crate::body::{Bodies, BodyData, BodySet, Config, Partitions, ShapeKind, SharedShape, Slot, Store};
use crate::broad_phase::Query;
use crate::geometry::{Aabb, Convex};

pub(crate) type Neighbours<'w> = ArrayVec<PartRef<'w>, 16>;

/// Adds the parts in a region that could stop a body: with `one_way`, the one-way ones too. Returns false if there
/// are too many.
#[inline(always)]
pub(crate) fn gather<'w>(
    config: &'w Config,
    bodies: &'w Bodies,
    body @ (slot, data): (Slot, &BodyData),
    one_way: bool,
    region: &Aabb,
    parts: &mut Neighbours<'w>,
) -> bool {
    let view = QueryView::new(config, bodies);
    let mut left = QueryFilter::blocking(slot, data, Partitions::SOLID).partitions;
    // A level is often one tile grid.
    if let Some(index) = bodies.fixed.trees[0].sole_item().filter(|_| left.contains(Partitions::FIXED)) {
        let (level, store) = (Slot::new(BodySet::Fixed, index as usize), &bodies.fixed.store);
        left.remove(Partitions::FIXED);
        if should_collide(config, body, (level, &store[level.index()]))
            && !add_body(store, level, one_way, region, parts)
        {
            return false;
        }
    }
    !view.may_have(left, data.mask) || search(config, bodies, body, (left, one_way), region, parts)
}

#[inline(never)]
fn search<'w>(
    config: &'w Config,
    bodies: &'w Bodies,
    (slot, data): (Slot, &BodyData),
    (partitions, one_way): (Partitions, bool),
    region: &Aabb,
    parts: &mut Neighbours<'w>,
) -> bool {
    let (filter, mut complete) = (QueryFilter::met_by(slot, data, partitions), true);
    QueryView::new(config, bodies).query_bodies(&Query::Region(*region), &filter, |other, store, limit| {
        if !add_body(store, other, one_way, region, parts) {
            (complete, *limit) = (false, -1.0);
        }
    });
    complete
}

#[inline(always)]
fn add_body<'w>(
    store: &'w Store,
    slot: Slot,
    one_way: bool,
    region: &Aabb,
    parts: &mut Neighbours<'w>,
) -> bool {
    let data = &store[slot.index()];
    if let Some(SharedShape::Tiles(grid)) = store.shapes.get(slot.index())
        && let Some(tiles) = grid.band(region)
    {
        for (cell, tile) in tiles {
            let whole = PartRef::of_tile(slot, data, (cell, tile), grid);
            let fits = match &tile.outline {
                None => add(whole, one_way, parts),
                Some(outline) => whole.shaped(outline).all(|part| add(part, one_way, parts)),
            };
            if !fits {
                return false;
            }
        }
        true
    } else if data.shape_kind == ShapeKind::Box {
        add(PartRef::of_body(slot, data, Convex::Box(data.bounds())), one_way, parts)
    } else {
        add_any_body(store, slot, one_way, region, parts)
    }
}

#[inline(never)]
fn add_any_body<'w>(
    store: &'w Store,
    slot: Slot,
    one_way: bool,
    region: &Aabb,
    parts: &mut Neighbours<'w>,
) -> bool {
    let limit = &mut 1.0;
    query_body(store, slot, &Query::Region(*region), one_way, limit, &mut |part, limit| {
        *limit = if parts.try_push(*part).is_ok() { *limit } else { -1.0 };
    });
    *limit >= 0.0
}

#[inline(always)]
fn add<'w>(part: PartRef<'w>, one_way: bool, parts: &mut Neighbours<'w>) -> bool {
    !one_way && part.is_one_way() || parts.try_push(part).is_ok()
}
