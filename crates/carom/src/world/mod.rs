//! The world: bodies, queries, moves, the step and its events.

mod batch;
mod body;
mod body_ref;
mod boxed;
mod casts;
mod dynamics;
mod edit;
mod escape;
mod event;
mod filter;
mod hit;
mod id;
mod interpolator;
mod move_options;
mod movers;
mod moves;
mod pairs;
mod parts;
mod piece;
mod probe;
mod properties;
mod query;
mod record;
#[cfg(feature = "serde")]
mod saved;
mod scene;
pub(crate) mod sensors;
mod settings;
mod shove;
mod sleep;
mod state_hash;
mod step;
mod store;
mod touching;
mod trip;
mod walk;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use body::{Body, BodyKind};
pub use body_ref::BodyRef;
pub use event::Event;
pub use filter::Filter;
pub use hit::Hit;
pub use id::BodyId;
pub use interpolator::Interpolator;
pub use move_options::{MoveOptions, Moved, Response};
pub use pairs::PairList;
pub use parts::Part;
pub use query::Nearest;
pub use settings::Settings;
pub use touching::{Surface, Touching};

use self::id::{Realm, Slot};
use self::record::{Flags, Record};
use self::scene::Scene;
use self::sensors::Sensors;
use self::settings::Rules;
use self::store::{FixedBodies, MovingBodies, Store};
use crate::geometry::convex::Convex;
use crate::geometry::dvec2::DVec2;
use crate::reuse::clone_reusing_memory;
use crate::{Error, Result, Up, Vec2};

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
    rules: Rules,
    fixed: Arc<FixedBodies>,
    driven: MovingBodies,
    dynamic: MovingBodies,
    /// Flags that some stirred body may have, so that the step only looks for those.
    raised: Flags,
    crushes: movers::Crushes,
    dynamics: dynamics::Dynamics,
    sensors: Sensors,
    events: Vec<Event>,
    events_read: usize,
    /// The bodies still to visit in a flood fill.
    to_visit: Vec<Slot>,
    teleports: [batch::Log; 2],
    shoves: shove::Shoves,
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

    fn with_rules(rules: Rules) -> Self {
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
    fn find(&self, body: BodyId) -> Result<&Record> {
        let record = self.store(body.slot.realm()).records.get(body.slot.index());
        record
            .filter(|record| {
                record.generation == body.generation && record.is_alive() && body.slot.is_well_formed()
            })
            .ok_or(Error::StaleHandle { argument: "body" })
    }

    #[inline(always)]
    fn scene(&self) -> Scene<'_> {
        Scene { rules: &self.rules, fixed: &self.fixed, driven: &self.driven, dynamic: Some(&self.dynamic) }
    }

    #[inline(always)]
    fn store(&self, realm: Realm) -> &Store {
        match realm {
            Realm::Fixed => &self.fixed.store,
            Realm::Driven => &self.driven.store,
            Realm::Dynamic => &self.dynamic.store,
        }
    }

    /// For the fixed realm, this first stops sharing it with any snapshot.
    fn store_mut(&mut self, realm: Realm) -> &mut Store {
        match realm {
            Realm::Fixed => &mut Arc::make_mut(&mut self.fixed).store,
            Realm::Driven => &mut self.driven.store,
            Realm::Dynamic => &mut self.dynamic.store,
        }
    }

    /// The bodies among which a slot that is not fixed lies.
    #[inline(always)]
    fn moving(&self, slot: Slot) -> &MovingBodies {
        if slot.realm() == Realm::Driven { &self.driven } else { &self.dynamic }
    }

    #[inline(always)]
    fn moving_mut(&mut self, slot: Slot) -> &mut MovingBodies {
        if slot.realm() == Realm::Driven { &mut self.driven } else { &mut self.dynamic }
    }

    #[inline(always)]
    fn record(&self, slot: Slot) -> &Record {
        &self.store(slot.realm()).records[slot.index()]
    }

    #[inline(always)]
    fn record_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.store_mut(slot.realm()).records[slot.index()]
    }

    #[inline(always)]
    fn id(&self, slot: Slot) -> BodyId {
        BodyId { slot, generation: self.record(slot).generation }
    }

    /// The shape of an actor or dynamic body, centred on `center`.
    #[inline(always)]
    fn shape_of(&self, slot: Slot, center: DVec2) -> Convex<'_> {
        self.store(slot.realm()).details.shape(slot.index(), self.record(slot), center)
    }

    /// Flags a moving body for the attention of the next step.
    #[inline(always)]
    fn raise(&mut self, slot: Slot, flag: Flags) {
        self.raised.set(flag, true);
        let bodies = self.moving_mut(slot);
        bodies.store.records[slot.index()].flags.set(flag, true);
        bodies.stirred.insert(slot.index());
    }
}
