//! The teaching scenes, with their menu and the frame that is drawn around them.

mod demo;
mod frame;
pub mod gallery;
mod live;
mod menu;
mod numbers;
mod report;
mod run;
mod scenes;
mod script;
mod sketch;

use anyhow::Result;
use carom_game::DEFAULT_HZ;

use crate::picture::Picture;
use crate::window::Scene;
use frame::Frame;
pub use frame::NATURAL_SIZE;
pub use live::Live;
pub use menu::Menu;
pub use numbers::Numbers;
pub use report::Report;
pub use run::Run;
pub use scenes::find;

/// The menu of scenes, for the game to open.
pub fn menu() -> Result<Box<dyn Scene>> {
    Ok(Box::new(Menu::new(DEFAULT_HZ)?))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    scenes::ALL.iter().map(|listing| listing.name)
}

pub fn framed(run: &Run) -> Result<Picture> {
    let mut picture = Picture::new(NATURAL_SIZE);
    Frame::new(NATURAL_SIZE).draw(&mut picture, run, None, &[])?;
    Ok(picture)
}
