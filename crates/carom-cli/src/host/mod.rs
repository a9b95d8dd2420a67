//! The platform layer: files and the terminal, or the web page that stands in for them.

pub mod dropped;
pub mod files;
pub mod output;
pub mod page;
pub mod watch;

/// The code for a browser is compiled everywhere, so that it is linted and tested with the rest.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
