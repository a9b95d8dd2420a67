//! File access: the disk, and references between files.

pub(crate) mod disk;
pub(crate) mod files;
mod images;
mod store;

pub(crate) use files::ReadContext;
pub(crate) use images::TextureName;
pub(crate) use store::{Resolver, Store};
