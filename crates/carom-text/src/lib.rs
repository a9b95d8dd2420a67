//! Text as people save and type it: encodings, loose names, and safe quoting. Internal to Carom.
#![forbid(unsafe_code)]

mod names;
mod quote;

pub use names::{same_name, suggestion, unknown};
pub use quote::{escaped, listed, printable, quoted, shortened, steers_terminal};
