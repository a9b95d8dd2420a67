//! File access: the disk, references between files, and text encodings.

pub(crate) mod decode;
pub(crate) mod disk;
pub(crate) mod files;

pub(crate) use files::{ReadContext, Resolver};
