//! Format 2: format 1, with `extras` at the end of a world and of each controller. The names, types and order of
//! the fields and variants in this folder are the format.
//!
//! Two numbers are in fields that format 1 left at zero: a bumper's speed is its body's `still_time`, and the bits of
//! a mover's angular velocity are its `support`, high half first.

mod character;
mod path;
mod world;

use crate::{Error, Result};

fn place_in<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().take_while(|&it| *it != value).count() as u8
}

fn entry_of<T: Copy>(list: &[T], place: u8, argument: &'static str) -> Result<T> {
    list.get(usize::from(place)).copied().ok_or(Error::Invalid { argument, requirement: "one that exists" })
}
