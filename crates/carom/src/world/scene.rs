//! Finding the convex pieces near a place, whichever kind of body they belong to.

use super::id::{Realm, Slot};
use super::record::{Detail, Flags, Groups, Record};
use super::settings::Rules;
use super::store::{FixedBodies, MovingBodies, Store};
use crate::geometry::convex::{Aabb, Convex};
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::space::Search;
use crate::{BodyId, BodyKind, Tile};

/// A read-only view of the bodies.
#[derive(Clone, Copy)]
pub(super) struct Scene<'w> {
    pub rules: &'w Rules,
    pub fixed: &'w FixedBodies,
    pub driven: &'w MovingBodies,
    /// Left out while the step is moving them.
    pub dynamic: Option<&'w MovingBodies>,
}

/// Which bodies a search wants.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub groups: Groups,
    pub mask: u32,
    /// The searching body's own layers, which the others' masks must accept. `None` for a query.
    pub layers: Option<u32>,
    pub except: [Slot; 2],
    pub one_way: bool,
}

impl Selection {
    /// The bodies in `groups` that a body meets.
    #[inline(always)]
    pub fn met_by(slot: Slot, record: &Record, groups: Groups) -> Self {
        Self {
            groups,
            mask: record.mask,
            layers: Some(record.layers),
            except: [slot, Slot::NONE],
            one_way: true,
        }
    }

    /// The bodies in `groups` that stop a body. Nothing stops a sensor.
    #[inline(always)]
    pub fn blocking(slot: Slot, record: &Record, groups: Groups) -> Self {
        Self::met_by(
            slot,
            record,
            if record.is_sensor() { Groups::NONE } else { groups.and(Groups::LADDERS) },
        )
    }

    pub fn all(groups: Groups) -> Self {
        Self { groups, mask: u32::MAX, layers: None, except: [Slot::NONE; 2], one_way: true }
    }

    #[inline(always)]
    pub fn accepts(&self, slot: Slot, record: &Record) -> bool {
        // With `&`, the two masks are read as one word, which stalls on their fresh separate stores.
        self.mask & record.layers != 0
            && slot != self.except[0]
            && slot != self.except[1]
            && self.layers.is_none_or(|layers| layers & record.mask != 0)
    }
}

/// One convex part of a body, or of one of its tiles.
#[derive(Clone, Copy)]
pub(super) struct Piece<'w> {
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

impl<'w> Scene<'w> {
    /// The groups that have any bodies.
    #[inline(always)]
    pub fn groups(&self) -> Groups {
        let dynamic = self.dynamic.map_or(0, |dynamic| dynamic.index.groups());
        Groups::from_realms([self.fixed.groups, self.driven.index.groups(), dynamic])
    }

    #[inline(always)]
    pub fn has(&self, groups: Groups) -> bool {
        self.groups().within(groups) != Groups::NONE
    }

    /// Visits each selected body whose bounds the search may reach.
    #[inline(always)]
    pub fn search_bodies(
        &self,
        search: &Search,
        selection: &Selection,
        mut visit: impl FnMut(Slot, &'w Store, &mut f64),
    ) {
        let groups = selection.groups.within(self.groups());
        let limit = &mut 1.0;
        let mut trees = groups.of_realm(Realm::Fixed);
        while trees != 0 {
            let store = &self.fixed.store;
            self.fixed.trees[trees.trailing_zeros() as usize % 4].search(
                search,
                limit,
                &mut |index, limit| {
                    let slot = Slot::new(Realm::Fixed, index as usize);
                    if selection.accepts(slot, &store.records[index as usize]) {
                        visit(slot, store, limit);
                    }
                },
            );
            trees &= trees - 1;
        }
        if groups.within(Groups::MOVING) == Groups::NONE {
            return;
        }
        let bounds = search.bounds();
        for (realm, bodies) in [(Realm::Driven, Some(self.driven)), (Realm::Dynamic, self.dynamic)] {
            let Some(MovingBodies { store, index, .. }) = bodies else { continue };
            index.search(groups.of_realm(realm), selection.mask, search, limit, &mut |index, limit| {
                let (slot, record) = (Slot::new(realm, index as usize), &store.records[index as usize]);
                if record.bounds().touches(&bounds) && selection.accepts(slot, record) {
                    visit(slot, store, limit);
                }
            });
        }
    }

    /// Visits each selected piece that the search may reach.
    #[inline(always)]
    pub fn search(
        &self,
        search: &Search,
        selection: &Selection,
        mut visit: impl FnMut(&Piece<'w>, &mut f64),
    ) {
        self.search_bodies(search, selection, |slot, store, limit| {
            search_body(store, slot, search, limit, |piece, limit| {
                if selection.one_way || !piece.is_one_way() {
                    visit(piece, limit);
                }
            });
        });
    }

    #[inline(always)]
    pub fn pieces_in(&self, region: &Aabb, selection: &Selection, mut visit: impl FnMut(&Piece<'w>)) {
        self.search(&Search::Region(*region), selection, |piece, _| visit(piece));
    }
}

/// Visits the pieces of one body that the search may reach.
#[inline(always)]
pub(super) fn search_body<'w>(
    store: &'w Store,
    slot: Slot,
    search: &Search,
    limit: &mut f64,
    mut visit: impl FnMut(&Piece<'w>, &mut f64),
) {
    let record = &store.records[slot.index()];
    let center = record.position.precise();
    let piece = |shape, part| Piece { shape, record, tile: None, slot, cell: [0; 2], part };
    if let Some(shape) = record.simple_shape(center) {
        return visit(&piece(shape, 0), limit);
    }
    match store.details.get(slot.index()) {
        Some(Detail::Tiles(grid)) => grid.search(
            search,
            limit,
            #[inline(always)]
            |cell, tile, limit| {
                let cell_box = grid.cell_box(cell);
                let mut in_cell =
                    |shape, part| visit(&Piece { tile: Some(tile), cell, ..piece(shape, part) }, limit);
                match &tile.outline {
                    None => in_cell(Convex::Box(cell_box), 0),
                    Some(outline) => {
                        (0..)
                            .zip(outline.parts())
                            .for_each(|(part, shape)| in_cell(Convex::new(shape, cell_box.min), part));
                    }
                }
            },
        ),
        Some(Detail::Parts(parts)) => {
            let offset = parts.offset(center);
            let mut visit_part = |part: u32, limit: &mut f64| {
                visit(&piece(Convex::new(&parts.shapes[part as usize], offset), part), limit)
            };
            match &parts.tree {
                Some(tree) => tree.search(&search.translated(-offset), limit, &mut visit_part),
                None => visit_part(0, limit),
            }
        }
        None => {}
    }
}
