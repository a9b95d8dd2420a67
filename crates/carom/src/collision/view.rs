//! Finding the convex pieces near a place, whichever kind of body they belong to.

use super::part::{Piece, VisitPiece, search_body};
use crate::Rect;
use crate::body::{FixedBodies, Groups, MovingBodies, Realm, Record, Rules, Slot, Store};
use crate::broad_phase::Search;
use crate::geometry::Aabb;

/// A read-only view of the bodies.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'w> {
    pub rules: &'w Rules,
    pub fixed: &'w FixedBodies,
    pub driven: &'w MovingBodies,
    /// Left out while the step is moving them.
    pub dynamic: Option<&'w MovingBodies>,
}

/// Which bodies a search wants.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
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

    /// False only if no body of these groups and layers is near a region. It looks no deeper than each index's root.
    #[inline(always)]
    pub fn may_have_any(&self, region: Rect, groups: Groups, mask: u32) -> bool {
        let mut trees = groups.of_realm(Realm::Fixed) & self.fixed.groups;
        while trees != 0 {
            if self.fixed.trees[trees.trailing_zeros() as usize % 4].may_touch(region) {
                return true;
            }
            trees &= trees - 1;
        }
        self.driven.index.may_have(groups.of_realm(Realm::Driven), mask)
            || self.dynamic.is_some_and(|bodies| bodies.index.may_have(groups.of_realm(Realm::Dynamic), mask))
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
        let wants =
            |realm, bodies: &MovingBodies| bodies.index.may_have(groups.of_realm(realm), selection.mask);
        if wants(Realm::Driven, self.driven)
            || self.dynamic.is_some_and(|bodies| wants(Realm::Dynamic, bodies))
        {
            self.search_moving(search, selection, limit, &mut visit);
        }
    }

    #[inline(never)]
    fn search_moving(
        &self,
        search: &Search,
        selection: &Selection,
        limit: &mut f64,
        visit: &mut dyn FnMut(Slot, &'w Store, &mut f64),
    ) {
        let groups = selection.groups;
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
        self.search_pieces(search, selection, &mut visit);
    }

    /// One copy serves nearly every caller: a copy for each would double the time to compile.
    #[inline(never)]
    fn search_pieces(&self, search: &Search, selection: &Selection, visit: VisitPiece<'_, 'w>) {
        self.search_bodies(search, selection, |slot, store, limit| {
            search_body(store, slot, search, selection.one_way, limit, visit);
        });
    }

    #[inline(always)]
    pub fn pieces_in(&self, region: &Aabb, selection: &Selection, mut visit: impl FnMut(&Piece<'w>)) {
        self.search(&Search::Region(*region), selection, |piece, _| visit(piece));
    }
}
