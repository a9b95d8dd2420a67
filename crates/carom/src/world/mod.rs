//! The world: bodies, queries, moves, the step and its events.

mod body_ref;
mod controllers;
mod edit;
mod interpolator;
mod links;
mod movers;
mod moves;
mod query;
mod state_hash;
mod step;
mod tether;

use alloc::boxed::Box;

pub use self::body_ref::BodyRef;
pub use self::interpolator::Interpolator;
use self::step::LinkStages;
pub use self::tether::{Anchor, Tether};
use crate::body::{Bodies, Config, EventQueue};
use crate::context::StepContext;
use crate::dynamics::Dynamics;
use crate::kinematic::Kinematics;
use crate::sensors::Sensors;
use crate::util::clone_reusing_memory;
use crate::{BodyId, Result, Settings, Up, Vec2};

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
    config: Config,
    bodies: Bodies,
    sensors: Sensors,
    events: EventQueue,
    kinematics: Kinematics,
    dynamics: Dynamics,
    /// Made by the first step that needs it.
    link_stages: Option<Box<LinkStages>>,
}

clone_reusing_memory!(World { config, bodies, sensors, events, kinematics, dynamics } except { link_stages });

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

    fn with_config(config: Config) -> Self {
        Self {
            bodies: Bodies::new(config.length_unit),
            config,
            sensors: Sensors::default(),
            events: EventQueue::default(),
            kinematics: Kinematics::default(),
            dynamics: Dynamics::default(),
            link_stages: None,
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
        self.bodies.find(body).is_ok()
    }

    /// The shared context, and the state of each stage that has any.
    #[inline]
    pub(crate) fn stages(&mut self) -> (StepContext<'_>, &mut Kinematics, &mut Dynamics) {
        let Self { config, bodies, sensors, events, kinematics, dynamics, .. } = self;
        (StepContext { config, bodies, sensors, events, dt: 0.0 }, kinematics, dynamics)
    }

    #[inline]
    fn context(&mut self) -> StepContext<'_> {
        self.stages().0
    }

    /// For loading a save.
    #[cfg(feature = "serde")]
    pub(crate) fn config_mut(&mut self) -> &mut Config {
        &mut self.config
    }

    /// All that a save holds.
    #[cfg(feature = "serde")]
    pub(crate) fn saved_state(&self) -> (&Config, &Bodies, &Sensors, &EventQueue, &Dynamics) {
        (&self.config, &self.bodies, &self.sensors, &self.events, &self.dynamics)
    }
}
