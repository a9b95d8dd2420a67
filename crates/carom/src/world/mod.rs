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
use crate::body::{BodyData, BodySet, Config, FixedBodies, Flags, Log, MovingBodies, Slot, Store};
use crate::collision::QueryView;
use crate::dynamics::Dynamics;
use crate::geometry::{Convex, DVec2};
use crate::kinematic::Crushes;
use crate::movement::Pushes;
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
    pub(crate) config: Config,
    pub(crate) fixed: Arc<FixedBodies>,
    pub(crate) driven: MovingBodies,
    pub(crate) dynamic: MovingBodies,
    /// Flags that some dirty body may have, so that the step only looks for those.
    pub(crate) dirty_flags: Flags,
    pub(crate) crushes: Crushes,
    pub(crate) dynamics: Dynamics,
    pub(crate) sensors: Sensors,
    pub(crate) events: Vec<Event>,
    pub(crate) events_read: usize,
    /// The bodies still to visit in a flood fill.
    pub(crate) to_visit: Vec<Slot>,
    pub(crate) teleports: [Log; 2],
    pub(crate) pushes: Pushes,
}

clone_reusing_memory!(World { config, fixed, driven, dynamic, dirty_flags, crushes, dynamics, sensors, events, events_read } except { to_visit, teleports, pushes });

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
        Self::with_config(Settings::default().config())
    }

    /// An empty world with other units, axes or gravity.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.validate().map(Self::with_config)
    }

    pub(crate) fn with_config(config: Config) -> Self {
        Self {
            config,
            fixed: Arc::default(),
            driven: MovingBodies::new(config.length_unit),
            dynamic: MovingBodies::new(config.length_unit),
            dirty_flags: Flags::default(),
            crushes: Default::default(),
            dynamics: Default::default(),
            sensors: Sensors::default(),
            events: Vec::new(),
            events_read: 0,
            to_visit: Vec::new(),
            teleports: Default::default(),
            pushes: Default::default(),
        }
    }

    /// The size of a typical tile: see [`Settings::length_unit`].
    pub fn length_unit(&self) -> f32 {
        self.config.length_unit
    }

    /// Which way is up.
    pub fn up(&self) -> Up {
        self.config.up
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.config.gravity
    }

    /// Whether a handle names a body that is still in the world.
    #[inline]
    pub fn contains(&self, body: BodyId) -> bool {
        self.find(body).is_ok()
    }

    #[inline(always)]
    pub(crate) fn find(&self, body: BodyId) -> Result<&BodyData> {
        let data = self.store(body.slot.set()).records.get(body.slot.index());
        data.filter(|data| {
            data.generation == body.generation && data.is_alive() && body.slot.is_well_formed()
        })
        .ok_or(Error::StaleHandle { argument: "body" })
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> QueryView<'_> {
        QueryView {
            config: &self.config,
            fixed: &self.fixed,
            driven: &self.driven,
            dynamic: Some(&self.dynamic),
        }
    }

    #[inline(always)]
    pub(crate) fn store(&self, set: BodySet) -> &Store {
        match set {
            BodySet::Fixed => &self.fixed.store,
            BodySet::Driven => &self.driven.store,
            BodySet::Dynamic => &self.dynamic.store,
        }
    }

    /// For the fixed set, this first stops sharing it with any snapshot.
    pub(crate) fn store_mut(&mut self, set: BodySet) -> &mut Store {
        match set {
            BodySet::Fixed => &mut Arc::make_mut(&mut self.fixed).store,
            BodySet::Driven => &mut self.driven.store,
            BodySet::Dynamic => &mut self.dynamic.store,
        }
    }

    /// The bodies among which a slot that is not fixed lies.
    #[inline(always)]
    pub(crate) fn moving(&self, slot: Slot) -> &MovingBodies {
        if slot.set() == BodySet::Driven { &self.driven } else { &self.dynamic }
    }

    #[inline(always)]
    pub(crate) fn moving_mut(&mut self, slot: Slot) -> &mut MovingBodies {
        if slot.set() == BodySet::Driven { &mut self.driven } else { &mut self.dynamic }
    }

    #[inline(always)]
    pub(crate) fn data(&self, slot: Slot) -> &BodyData {
        &self.store(slot.set()).records[slot.index()]
    }

    #[inline(always)]
    pub(crate) fn data_mut(&mut self, slot: Slot) -> &mut BodyData {
        &mut self.store_mut(slot.set()).records[slot.index()]
    }

    #[inline(always)]
    pub(crate) fn id(&self, slot: Slot) -> BodyId {
        BodyId { slot, generation: self.data(slot).generation }
    }

    /// The shape of an actor or dynamic body, centred on `center`.
    #[inline(always)]
    pub(crate) fn shape_of(&self, slot: Slot, center: DVec2) -> Convex<'_> {
        self.store(slot.set()).shapes.shape(slot.index(), self.data(slot), center)
    }

    /// Flags a moving body for the attention of the next step.
    #[inline(always)]
    pub(crate) fn mark_dirty(&mut self, slot: Slot, flag: Flags) {
        self.dirty_flags.set(flag, true);
        let bodies = self.moving_mut(slot);
        bodies.store.records[slot.index()].flags.set(flag, true);
        bodies.dirty.insert(slot.index());
    }
}
