//! The teaching scenes, with their menu and the frame that is drawn around them.

mod demo;
mod frame;
pub mod gallery;
mod hero;
mod live;
mod menu;
mod numbers;
mod report;
mod run;
mod scenes;
mod script;
mod sketch;

pub use frame::{NATURAL_SIZE, framed};
pub use live::Live;
pub use menu::Menu;
pub use numbers::{Number, Numbers};
pub use report::Report;
pub use run::Run;
pub use scenes::{ALL, find, names};
