//! 2D game physics for platformers, top-down games and ball games.
//!
//! Characters do not catch on seams, slide off lifts or fall through floors, and the same calls give
//! the same bits on every platform. Dynamic bodies never spin, and the one joint is a rope.
//!
//! ```
//! use carom::{Body, Circle, Event, Input, Platformer, Rect, Tuning, World};
//!
//! let mut world = World::new();
//! world.add(Body::fixed(Rect::from_corner([50.0, 550.0], [700.0, 50.0])))?;
//! world.add(Body::fixed(Circle::new([600.0, 530.0], 8.0)).sensor())?;
//! let mut hero = Platformer::spawn(&mut world, Rect::from_corner([400.0, 100.0], [30.0, 60.0]), Tuning::default())?;
//!
//! let (dt, mut score) = (1.0 / 60.0, 0);
//! for _ in 0..120 {
//!     hero.update(&mut world, Input::default().right(true), dt)?;
//!     world.step(dt)?;
//!     while let Some(event) = world.next_event() {
//!         if let Event::Entered { sensor, .. } = event && world.remove(sensor).is_ok() {
//!             score += 1;
//!         }
//!     }
//! }
//! assert_eq!(score, 1);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | Two shapes, with no world | [`overlaps`], [`contact`], [`sweep`], [`raycast`], [`Shape`] |
//! | Motion, with no world | [`PointMass`], [`Bounds`], [`Spring`], [`bounce`] |
//! | Walls, tiles, platforms, crates and balls | [`World`], [`Body`], [`TileGrid`], [`Outline`], [`Event`] |
//! | Water, ropes, paths and hit boxes | [`Zone`], [`World::tether`], [`MoverPath`], [`World::attach`] |
//! | Characters | [`Platformer`], [`TopDown`], [`Tuning`], or your own on [`World::move_by`] |
//! | Enemies | [`Agent`], [`ViewCone`] |
//! | Drawing | [`FixedStep`], [`Interpolator`], [`Camera`], [`World::parts_in`] |
//!
//! # Conventions
//!
//! - Units are pixels, seconds and radians, with y down, unless [`Settings`] say otherwise.
//! - A body's position is the centre of its shape.
//! - A normal points from what was hit toward the moving body. A [`Side`] is the moving body's own.
//! - A vector argument can be an array, a tuple or, with a feature, your engine's own type.
//! - Bad input gives an [`Error`] that names the argument, and changes nothing.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The processor's square root. Without it the crate is `no_std`, and needs `alloc` |
//! | `parallel` | Large steps on rayon's threads, with the same results |
//! | `serde` | Saving and loading worlds, controllers, cameras and whatever else a game keeps |
//! | `mint`, `glam-027` and the like | Conversions between [`Vec2`] and that crate's vectors |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod body;
mod broad_phase;
mod camera;
mod character;
mod collision;
mod context;
mod dynamics;
mod error;
mod geometry;
#[cfg(doctest)]
mod guide;
mod kinematic;
mod lifecycle;
mod motion;
mod movement;
mod ropes;
#[cfg(feature = "serde")]
mod save;
mod sensors;
mod sight;
mod sleep;
mod steering;
mod tiles;
mod util;
mod world;
mod zones;

pub use body::{Body, BodyId, BodyKind, Event, Mix, Settings, Zone};
pub use camera::{Camera, Follow};
pub use character::{Input, Jump, Platformer, Report, TopDown, Tuning, TuningUnit, TuningValue};
pub use collision::{Filter, Hit, Nearest, PairList, Part, Surface, Touching};
pub use error::{Error, Result};
pub use geometry::{
    Capsule, Circle, Contact, Impact, LIMIT, Outline, Polygon, Rect, Segment, Shape, Side, Up, Vec2,
    closest_point, contact, contains, distance, overlaps, raycast, sweep, touches, vec2,
};
pub use motion::{
    Approach, Bounds, Box3, Edge, EdgesMet, FixedStep, MoverPath, PointMass, Repeat, Spring, approach,
    approach_3d, bounce, bounce_3d, reflect_3d, reflect_angle,
};
pub use movement::{MoveOptions, Moved, Overlap, Response};
pub use sight::ViewCone;
pub use steering::{Agent, Neighbor, NeighborList, Route, Wander};
pub use tiles::{Tile, TileGrid, TileId};
pub use world::{Anchor, BodyRef, Interpolator, Tether, World};
