//! The world: bodies, queries, moves, the step and its events.

mod body_ref;
mod edit;
mod interpolator;
mod parts;
mod properties;
mod state_hash;
mod step;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use self::body_ref::BodyRef;
pub use self::interpolator::Interpolator;
pub use self::parts::Part;
use crate::body::{FixedBodies, Flags, Log, MovingBodies, Realm, Record, Rules, Slot, Store};
use crate::collision::Scene;
use crate::dynamics::Dynamics;
use crate::geometry::{Convex, DVec2};
use crate::kinematic::Crushes;
use crate::movement::Shoves;
use crate::sensors::Sensors;
use crate::util::clone_reusing_memory;
use crate::{BodyId, Error, Event, Result, Settings, Up, Vec2};

/// Bodies that collide.
///
/// [Add](Self::add) bodies, [move](Self::move_by) actors, [step](Self::step), and read the
/// [events](Self::next_event). Queries such as [`raycast`](Self::raycast) and
/// [`overlapping`](Self::overlapping) are right at any moment.
///
/// # Snapshots
///
/// A clone is a complete snapshot: given the same calls, it goes on to the same bits. It shares the
/// fixed bodies and tiles until one side changes them, and `clone_from` reuses the memory of an
/// older snapshot, so saving and restoring do not allocate.
///
/// ```
/// # let mut world = carom::World::new();
/// let saved = world.clone();
/// world.step(1.0 / 60.0)?;
/// world.clone_from(&saved);
/// assert_eq!(world.state_hash(), saved.state_hash());
/// # Ok::<(), carom::Error>(())
/// ```
pub struct World {
    pub(crate) rules: Rules,
    pub(crate) fixed: Arc<FixedBodies>,
    pub(crate) driven: MovingBodies,
    pub(crate) dynamic: MovingBodies,
    /// Flags that some stirred body may have, so that the step only looks for those.
    pub(crate) raised: Flags,
    pub(crate) crushes: Crushes,
    pub(crate) dynamics: Dynamics,
    pub(crate) sensors: Sensors,
    pub(crate) events: Vec<Event>,
    pub(crate) events_read: usize,
    /// The bodies still to visit in a flood fill.
    pub(crate) to_visit: Vec<Slot>,
    pub(crate) teleports: [Log; 2],
    pub(crate) shoves: Shoves,
}

clone_reusing_memory!(World { rules, fixed, driven, dynamic, raised, crushes, dynamics, sensors, events, events_read } except { to_visit, teleports, shoves });

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for World {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.bodies()).finish()
    }
}

impl World {
    /// An empty world in pixels, with y down and gravity of 900 px/s². A top-down game wants none: see
    /// [`with_settings`](Self::with_settings).
    pub fn new() -> Self {
        Self::with_rules(Settings::default().rules())
    }

    /// An empty world with other units, axes or gravity.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.validate().map(Self::with_rules)
    }

    pub(crate) fn with_rules(rules: Rules) -> Self {
        Self {
            rules,
            fixed: Arc::default(),
            driven: MovingBodies::new(rules.length_unit),
            dynamic: MovingBodies::new(rules.length_unit),
            raised: Flags::default(),
            crushes: Default::default(),
            dynamics: Default::default(),
            sensors: Sensors::default(),
            events: Vec::new(),
            events_read: 0,
            to_visit: Vec::new(),
            teleports: Default::default(),
            shoves: Default::default(),
        }
    }

    /// The size of a typical tile: see [`Settings::length_unit`].
    pub fn length_unit(&self) -> f32 {
        self.rules.length_unit
    }

    /// Which way is up.
    pub fn up(&self) -> Up {
        self.rules.up
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.rules.gravity
    }

    /// Whether a handle names a body that is still in the world.
    #[inline]
    pub fn contains(&self, body: BodyId) -> bool {
        self.find(body).is_ok()
    }

    #[inline(always)]
    pub(crate) fn find(&self, body: BodyId) -> Result<&Record> {
        let record = self.store(body.slot.realm()).records.get(body.slot.index());
        record
            .filter(|record| {
                record.generation == body.generation && record.is_alive() && body.slot.is_well_formed()
            })
            .ok_or(Error::StaleHandle { argument: "body" })
    }

    #[inline(always)]
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene { rules: &self.rules, fixed: &self.fixed, driven: &self.driven, dynamic: Some(&self.dynamic) }
    }

    #[inline(always)]
    pub(crate) fn store(&self, realm: Realm) -> &Store {
        match realm {
            Realm::Fixed => &self.fixed.store,
            Realm::Driven => &self.driven.store,
            Realm::Dynamic => &self.dynamic.store,
        }
    }

    /// For the fixed realm, this first stops sharing it with any snapshot.
    pub(crate) fn store_mut(&mut self, realm: Realm) -> &mut Store {
        match realm {
            Realm::Fixed => &mut Arc::make_mut(&mut self.fixed).store,
            Realm::Driven => &mut self.driven.store,
            Realm::Dynamic => &mut self.dynamic.store,
        }
    }

    /// The bodies among which a slot that is not fixed lies.
    #[inline(always)]
    pub(crate) fn moving(&self, slot: Slot) -> &MovingBodies {
        if slot.realm() == Realm::Driven { &self.driven } else { &self.dynamic }
    }

    #[inline(always)]
    pub(crate) fn moving_mut(&mut self, slot: Slot) -> &mut MovingBodies {
        if slot.realm() == Realm::Driven { &mut self.driven } else { &mut self.dynamic }
    }

    #[inline(always)]
    pub(crate) fn record(&self, slot: Slot) -> &Record {
        &self.store(slot.realm()).records[slot.index()]
    }

    #[inline(always)]
    pub(crate) fn record_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.store_mut(slot.realm()).records[slot.index()]
    }

    #[inline(always)]
    pub(crate) fn id(&self, slot: Slot) -> BodyId {
        BodyId { slot, generation: self.record(slot).generation }
    }

    /// The shape of an actor or dynamic body, centred on `center`.
    #[inline(always)]
    pub(crate) fn shape_of(&self, slot: Slot, center: DVec2) -> Convex<'_> {
        self.store(slot.realm()).details.shape(slot.index(), self.record(slot), center)
    }

    /// Flags a moving body for the attention of the next step.
    #[inline(always)]
    pub(crate) fn raise(&mut self, slot: Slot, flag: Flags) {
        self.raised.set(flag, true);
        let bodies = self.moving_mut(slot);
        bodies.store.records[slot.index()].flags.set(flag, true);
        bodies.stirred.insert(slot.index());
    }
}
