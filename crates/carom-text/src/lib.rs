//! Text as people save and type it: encodings, loose names, and safe quoting. Internal to Carom.
#![forbid(unsafe_code)]

mod decode;
mod names;
mod quote;

pub use decode::{Doubt, decode};
pub use names::{near_miss, parse_flag, same_name, suggestion, unknown};
pub use quote::{escaped, listed, printable, quoted, sanitized, shortened};
