//! A game's folder: its levels, each with what `carom.toml` says about it. Internal to Carom.
//!
//! The command and the packages for other languages all open levels through this, so they agree.
#![forbid(unsafe_code)]

mod config;
mod error;
mod folder;
mod setup;
mod source;

pub use config::{Config, FILE_NAME};
pub use error::{Error, Result};
pub use folder::{Entry, open_folder};
pub use setup::{Options, Setup};
pub use source::Source;
