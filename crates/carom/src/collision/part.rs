//! The convex parts of one body, whichever kind of shape it has.

use crate::body::{Bodies, BodyData, BodySet, Flags, SharedShape, Slot, Store};
use crate::broad_phase::Query;
use crate::geometry::{Convex, DVec2};
use crate::{BodyId, Outline, Tile, TileGrid, Up};

#[cold]
fn belt_direction(normal: DVec2, up: Up) -> DVec2 {
    let faces_up = normal.dot(up.vector().precise()) > 0.0;
    if faces_up { up.right().precise().along_surface(normal).normalize_or_zero() } else { DVec2::ZERO }
}

pub(crate) type PartOrder = (Slot, [i32; 2], u32);

/// One convex part of a body, or of one of its tiles.
#[derive(Clone, Copy)]
pub(crate) struct PartRef<'w> {
    pub shape: Convex<'w>,
    pub data: &'w BodyData,
    pub tile: Option<&'w Tile>,
    pub slot: Slot,
    pub cell: [i32; 2],
    pub index: u32,
}

impl<'w> PartRef<'w> {
    /// The first part of a body that is not a grid.
    #[inline(always)]
    pub fn of_body(slot: Slot, data: &'w BodyData, shape: Convex<'w>) -> Self {
        Self { shape, data, tile: None, slot, cell: [0; 2], index: 0 }
    }

    /// The whole cell of a tile.
    #[inline(always)]
    pub fn of_tile(
        slot: Slot,
        data: &'w BodyData,
        (cell, tile): ([i32; 2], &'w Tile),
        grid: &TileGrid,
    ) -> Self {
        Self { tile: Some(tile), cell, ..Self::of_body(slot, data, Convex::Box(grid.cell_box(cell))) }
    }

    /// The parts of a tile that has an outline, from its whole cell.
    #[inline(always)]
    pub fn shaped(self, outline: &'w Outline) -> impl Iterator<Item = Self> {
        let corner = self.shape.bounds().min;
        (0..).zip(outline.parts()).map(move |(index, shape)| Self {
            shape: Convex::new(shape, corner),
            index,
            ..self
        })
    }

    /// An actor or dynamic body, where it is.
    #[inline]
    pub fn current(bodies: &'w Bodies, slot: Slot) -> Self {
        Self::of_body(slot, bodies.data(slot), bodies.shape_of(slot, bodies.data(slot).position.precise()))
    }

    #[inline(always)]
    pub fn body(&self) -> BodyId {
        BodyId { slot: self.slot, generation: self.data.generation }
    }

    #[inline(always)]
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.tile.map(|_| self.cell)
    }

    /// Settles ties: by handle, then by cell, then by part.
    #[inline(always)]
    pub fn order(&self) -> PartOrder {
        (self.slot, self.cell, self.index)
    }

    #[inline(always)]
    pub fn is_one_way(&self) -> bool {
        self.data.flags.contains(Flags::ONE_WAY) || self.tile.is_some_and(|tile| tile.one_way)
    }

    /// Whether a body must never be inside it.
    #[inline(always)]
    pub fn is_wall(&self) -> bool {
        self.slot.set() == BodySet::Fixed && !self.is_one_way()
    }

    #[inline]
    pub fn friction(&self) -> f32 {
        self.data.friction * self.tile.map_or(1.0, |tile| tile.friction)
    }

    /// The velocity of the belt, on a face with this normal. Only a face that looks up has one.
    #[inline(always)]
    pub fn belt_velocity(&self, normal: DVec2, up: Up) -> DVec2 {
        let speed = f64::from(self.data.conveyor + self.tile.map_or(0.0, |tile| tile.conveyor));
        if speed == 0.0 { DVec2::ZERO } else { belt_direction(normal, up) * speed + DVec2::ZERO }
    }

    /// The velocity of the body at a point.
    #[inline(always)]
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.data.velocity_at(point)
    }
}

pub(crate) type PartVisitor<'a, 'w> = &'a mut dyn FnMut(&PartRef<'w>, &mut f64);

/// Visits the parts of one body that the query may reach: with `one_way`, the one-way ones too.
#[inline(never)]
pub(crate) fn query_body<'w>(
    store: &'w Store,
    slot: Slot,
    query: &Query,
    one_way: bool,
    limit: &mut f64,
    visit: PartVisitor<'_, 'w>,
) {
    let mut visit = |part: &PartRef<'w>, limit: &mut f64| {
        if one_way || !part.is_one_way() {
            visit(part, limit);
        }
    };
    let data = &store[slot.index()];
    if let Some(shape) = data.simple_shape(data.position.precise()) {
        return visit(&PartRef::of_body(slot, data, shape), limit);
    }
    match store.shapes.get(slot.index()) {
        Some(SharedShape::Tiles(grid)) => grid.query(query, limit, &mut |cell, tile, limit| {
            let whole = PartRef::of_tile(slot, data, (cell, tile), grid);
            match &tile.outline {
                None => visit(&whole, limit),
                Some(outline) => whole.shaped(outline).for_each(|part| visit(&part, limit)),
            }
        }),
        Some(SharedShape::Compound(compound)) => {
            let position = data.position.precise();
            compound.query(position, query, limit, |index, limit| {
                let shape = compound.part(index as usize, position);
                visit(&PartRef { index, ..PartRef::of_body(slot, data, shape) }, limit);
            });
        }
        None => {}
    }
}
