//! File access: the disk, and references between files.

pub(crate) mod disk;
pub(crate) mod files;

pub(crate) use files::{ReadContext, Resolver};
