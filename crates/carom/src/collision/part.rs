//! The convex pieces of one body, whichever kind of shape it has.

use crate::body::{Detail, Flags, Parts, Realm, Record, Rules, Slot, Store};
use crate::broad_phase::Search;
use crate::geometry::{Convex, DVec2, dvec2};
use crate::{BodyId, BodyKind, Shape, Tile};

/// One convex part of a body, or of one of its tiles.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'w> {
    pub shape: Convex<'w>,
    pub record: &'w Record,
    pub tile: Option<&'w Tile>,
    pub slot: Slot,
    pub cell: [i32; 2],
    pub part: u32,
}

impl Piece<'_> {
    #[inline(always)]
    pub fn body(&self) -> BodyId {
        BodyId { slot: self.slot, generation: self.record.generation }
    }

    #[inline(always)]
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.tile.map(|_| self.cell)
    }

    /// Settles ties: by handle, then by cell, then by part.
    #[inline(always)]
    pub fn order(&self) -> (Slot, [i32; 2], u32) {
        (self.slot, self.cell, self.part)
    }

    #[inline(always)]
    pub fn is_one_way(&self) -> bool {
        self.record.flags.has(Flags::ONE_WAY) || self.tile.is_some_and(|tile| tile.one_way)
    }

    /// Whether a body must never be inside it.
    #[inline(always)]
    pub fn is_wall(&self) -> bool {
        self.slot.realm() == Realm::Fixed && !self.is_one_way()
    }

    #[inline]
    pub fn friction(&self) -> f32 {
        self.record.friction * self.tile.map_or(1.0, |tile| tile.friction)
    }

    /// The velocity of the belt, on a face with this normal. Only a face that looks up has one.
    #[inline]
    pub fn belt_velocity(&self, normal: DVec2, rules: &Rules) -> DVec2 {
        let speed = f64::from(self.record.conveyor + self.tile.map_or(0.0, |tile| tile.conveyor));
        if speed == 0.0 || normal.dot(rules.upward()) <= 0.0 {
            return DVec2::ZERO;
        }
        dvec2(1.0, 0.0).along_surface(normal).normalize_or_zero() * speed
    }

    /// The velocity of the body itself. An actor's is only what its game says, so it is left out.
    #[inline]
    pub fn body_velocity(&self) -> DVec2 {
        if self.record.kind == BodyKind::Actor { DVec2::ZERO } else { self.record.velocity.precise() }
    }
}

pub(crate) type VisitPiece<'a, 'w> = &'a mut dyn FnMut(&Piece<'w>, &mut f64);

/// Visits the pieces of one body that the search may reach: with `one_way`, the one-way ones too.
#[inline(never)]
pub(crate) fn search_body<'w>(
    store: &'w Store,
    slot: Slot,
    search: &Search,
    one_way: bool,
    limit: &mut f64,
    visit: VisitPiece<'_, 'w>,
) {
    search_body_inline(store, slot, search, one_way, limit, visit);
}

/// [`search_body`], for the few callers that are worth a copy of their own.
#[inline(always)]
pub(crate) fn search_body_inline<'w>(
    store: &'w Store,
    slot: Slot,
    search: &Search,
    one_way: bool,
    limit: &mut f64,
    mut visit: impl FnMut(&Piece<'w>, &mut f64),
) {
    let mut visit = core::convert::identity(
        #[inline(always)]
        |piece: &Piece<'w>, limit: &mut f64| {
            if one_way || !piece.is_one_way() {
                visit(piece, limit);
            }
        },
    );
    let record = &store.records[slot.index()];
    if let Some(shape) = record.simple_shape(record.position.precise()) {
        return visit(&Piece { shape, record, tile: None, slot, cell: [0; 2], part: 0 }, limit);
    }
    match store.details.get(slot.index()) {
        Some(Detail::Tiles(grid)) => grid.search(
            search,
            limit,
            #[inline(always)]
            |cell, tile, limit| {
                let cell_box = grid.cell_box(cell);
                let whole = move || Piece {
                    shape: Convex::Box(cell_box),
                    record,
                    tile: Some(tile),
                    slot,
                    cell,
                    part: 0,
                };
                match &tile.outline {
                    None => visit(&whole(), limit),
                    Some(outline) => visit_shapes(&whole(), outline.parts(), cell_box.min, limit, &mut visit),
                }
            },
        ),
        Some(Detail::Parts(parts)) => search_parts((slot, record), parts, search, limit, &mut visit),
        None => {}
    }
}

#[inline(never)]
fn visit_shapes<'w>(
    whole: &Piece<'w>,
    shapes: &'w [Shape],
    offset: DVec2,
    limit: &mut f64,
    visit: VisitPiece<'_, 'w>,
) {
    for (part, shape) in (0..).zip(shapes) {
        visit(&Piece { shape: Convex::new(shape, offset), part, ..*whole }, limit);
    }
}

#[inline(never)]
fn search_parts<'w>(
    (slot, record): (Slot, &'w Record),
    parts: &'w Parts,
    search: &Search,
    limit: &mut f64,
    visit: VisitPiece<'_, 'w>,
) {
    let offset = parts.offset(record.position.precise());
    let mut visit_part = |part: u32, limit: &mut f64| {
        let shape = Convex::new(&parts.shapes[part as usize], offset);
        visit(&Piece { shape, record, tile: None, slot, cell: [0; 2], part }, limit)
    };
    match &parts.tree {
        Some(tree) => tree.search(&search.translated(-offset), limit, &mut visit_part),
        None => visit_part(0, limit),
    }
}
