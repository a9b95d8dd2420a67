//! One file for each scene. Each uses only the public API of `carom`.

mod accelerate;
mod bounce;
mod camera;
mod crowd;
mod double_jump;
mod flip;
mod flock;
mod forces;
mod friction;
mod hunt;
mod jump;
mod overlap;
mod pinball;
mod platforms;
mod reflect;
mod rope;
mod seek;
mod ship;
mod sight;
#[cfg(test)]
mod tests;
mod water;

use anyhow::Context;

use super::demo::Listing;

/// In the order in which the guide teaches them.
pub const ALL: [&Listing; 20] = [
    &bounce::LISTING,
    &accelerate::LISTING,
    &seek::LISTING,
    &forces::LISTING,
    &friction::LISTING,
    &ship::LISTING,
    &jump::LISTING,
    &double_jump::LISTING,
    &platforms::LISTING,
    &sight::LISTING,
    &overlap::LISTING,
    &reflect::LISTING,
    &camera::LISTING,
    &flock::LISTING,
    &crowd::LISTING,
    &water::LISTING,
    &rope::LISTING,
    &pinball::LISTING,
    &flip::LISTING,
    &hunt::LISTING,
];

pub fn names() -> [&'static str; ALL.len()] {
    ALL.map(|listing| listing.name)
}

pub fn find(name: &str) -> anyhow::Result<&'static Listing> {
    let found = ALL.into_iter().find(|listing| listing.name == name);
    found.with_context(|| format!("there is no demo called {name:?}; the demos are {}", names().join(", ")))
}

/// The app's side of a scene, so that each file's own imports are just the library's.
mod prelude {
    pub use crate::demos::demo::{Demo, Listing, VIEW};
    pub use crate::demos::hero::Hero;
    pub use crate::demos::numbers::{Number, Numbers};
    pub use crate::demos::report::{Point, Reading, Report, Thing};
    pub use crate::demos::sketch::Trail;
    pub(super) use crate::demos::{script, sketch};
    pub use crate::picture::palette::*;
    pub use crate::picture::{Align, Picture};
    pub use crate::window::{Controls, Key};

    pub const BALL_RADIUS: f32 = 30.0;
    pub const BALL_SIZE: [f32; 2] = [2.0 * BALL_RADIUS; 2];
}
