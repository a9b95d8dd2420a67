//! Reading files, from the disk or from those that were dropped on the page.

use std::path::Path;

use carom_project::Source;

use super::{IN_BROWSER, dropped};

pub const SOURCE: Source =
    if IN_BROWSER { Source::Memory(&|path| dropped::read(Path::new(path))) } else { Source::Disk };
