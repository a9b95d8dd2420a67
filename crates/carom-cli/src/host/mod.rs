//! The platform layer: files and the terminal, or the web page that stands in for them.

pub mod dropped;
pub mod files;
pub mod output;
pub mod watch;

/// The code for a browser is compiled everywhere, so that it is linted and tested with the rest.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Sends a message to the page.
pub fn tell_page(kind: &str, text: impl std::fmt::Display) {
    macroquad::logging::info!("{}: {}", kind, text.to_string().replace('\0', ""));
}
