//! Where a body's shape is kept: a box or a ball in its data, and any other behind a shared pointer.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::data::BodyData;
use super::turn::Turn;
use crate::broad_phase::{Bvh, Query, Slant, Wanted};
use crate::geometry::{Convex, DVec2};
use crate::util::clone_reusing_memory;
use crate::{Shape, TileGrid, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    /// The slot is free.
    Vacant,
    Box,
    Ball,
    /// The shape is in a [`SharedShape`].
    Shared,
}

/// A shape that is shared between snapshots and not copied.
#[derive(Clone)]
pub(crate) enum SharedShape {
    Compound(Arc<Compound>),
    Tiles(Arc<TileGrid>),
}

/// Shapes exactly as they were given, with the position that the body had then.
#[derive(Clone)]
pub(crate) struct Compound {
    pub shapes: Vec<Shape>,
    pub anchor: Vec2,
    bvh: Option<Bvh>,
    /// For a mover that turns, what `shapes` are made from.
    pub turn: Option<Turn>,
}

impl Compound {
    pub fn new(shapes: Vec<Shape>, anchor: Vec2) -> Self {
        let bounds = shapes.iter().map(Convex::of).map(|part| {
            let bounds = part.bounds().rounded_outward();
            (bounds, Slant::of([part].into_iter(), bounds))
        });
        Self { bvh: (shapes.len() > 1).then(|| Bvh::from_items(bounds)), shapes, anchor, turn: None }
    }

    /// Turns the shapes of a mover that has a [`Turn`]. One of a single part needs no new memory.
    fn set_angle(&mut self, angle: f64) {
        let Some(mut turn) = self.turn.take() else { return };
        turn.set_angle(angle);
        let mut shapes = core::mem::take(&mut self.shapes);
        shapes.clear();
        shapes.extend(turn.shapes());
        *self = Self { turn: Some(turn), ..Self::new(shapes, Vec2::ZERO) };
    }

    /// The one place where the parts are put where their body is.
    #[inline]
    fn offset(&self, position: DVec2) -> DVec2 {
        position - self.anchor.precise()
    }

    /// One part, with the body at `position`.
    #[inline]
    pub fn part(&self, index: usize, position: DVec2) -> Convex<'_> {
        Convex::new(&self.shapes[index], self.offset(position))
    }

    /// The parts as public shapes.
    pub fn shapes_at(&self, position: DVec2) -> impl Iterator<Item = Shape> {
        let offset = self.offset(position);
        self.shapes.iter().map(move |shape| shape.map_points(|point| (point.precise() + offset).rounded()))
    }

    /// Visits the index of each part that a query may reach.
    #[inline]
    pub fn query(
        &self,
        position: DVec2,
        query: &Query,
        limit: &mut f64,
        mut visit: impl FnMut(u32, &mut f64),
    ) {
        match &self.bvh {
            Some(bvh) => bvh.query(Wanted::ANY, &query.translated(-self.offset(position)), limit, visit),
            None => visit(0, limit),
        }
    }
}

/// Each slot's [`SharedShape`]. It is only as long as it must be, so boxes and balls pay nothing.
#[derive(Default)]
pub(crate) struct SharedShapes {
    by_slot: Vec<Option<SharedShape>>,
}

clone_reusing_memory!(SharedShapes { by_slot });

impl SharedShapes {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&SharedShape> {
        self.by_slot.get(index)?.as_ref()
    }

    pub fn set(&mut self, index: usize, shared: Option<SharedShape>) {
        if shared.is_some() && index >= self.by_slot.len() {
            self.by_slot.resize(index + 1, None);
        }
        if let Some(slot) = self.by_slot.get_mut(index) {
            *slot = shared;
        }
    }

    /// The shape of a body that has only one part, as actors and dynamic bodies do, at `center`.
    #[inline]
    pub fn shape(&self, index: usize, data: &BodyData, center: DVec2) -> Convex<'_> {
        data.simple_shape(center).unwrap_or_else(|| match self.get(index) {
            Some(SharedShape::Compound(compound)) => compound.part(0, center),
            _ => Convex::point(center),
        })
    }

    #[inline]
    pub fn compound(&self, index: usize) -> Option<&Compound> {
        if let Some(SharedShape::Compound(compound)) = self.get(index) { Some(compound) } else { None }
    }

    #[inline]
    pub fn turn(&self, index: usize) -> Option<&Turn> {
        self.compound(index)?.turn.as_ref()
    }

    pub fn set_angle(&mut self, index: usize, angle: f64) {
        if let Some(Some(SharedShape::Compound(compound))) = self.by_slot.get_mut(index) {
            Arc::make_mut(compound).set_angle(angle);
        }
    }

    /// This first stops sharing the grid with any snapshot.
    pub fn grid_mut(&mut self, index: usize) -> Option<&mut TileGrid> {
        match self.by_slot.get_mut(index)? {
            Some(SharedShape::Tiles(grid)) => Some(Arc::make_mut(grid)),
            _ => None,
        }
    }
}
