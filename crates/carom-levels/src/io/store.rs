//! Where a level's other files come from: the disk, or a game's own resolver.

use std::io;
use std::path::PathBuf;

use super::disk::{self, Locator};
use super::files::{file_name, join};

pub(crate) type Resolver<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(crate) enum Store<'a> {
    Disk(Locator<'a>),
    /// Without a listing, the resolver is asked only for files that the level cannot do without.
    Memory {
        resolver: Resolver<'a>,
        listing: &'a [String],
    },
}

impl Store<'_> {
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk(locator) => disk::read(&locator.locate(path)),
            Self::Memory { resolver, .. } => resolver(path),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Disk(locator) => locator.locate(path).is_file(),
            Self::Memory { listing, .. } => listing.iter().any(|listed| listed == path),
        }
    }

    /// The caller's name for a file.
    pub fn locate(&self, path: &str) -> PathBuf {
        match self {
            Self::Disk(locator) => locator.locate(path),
            Self::Memory { .. } => path.into(),
        }
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = match self {
            Self::Disk(locator) => locator.names_in(folder),
            Self::Memory { listing, .. } => {
                let inside = listing.iter().filter(|path| join(path, ".") == folder);
                inside.map(|path| file_name(path).to_owned()).collect()
            }
        };
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The names of the `count` innermost folders that a file is in, outermost first.
    pub fn folders_above(&self, file: &str, count: usize) -> Vec<String> {
        let folder = match self {
            Self::Disk(locator) => locator.real_path(&join(file, ".")),
            Self::Memory { .. } => join(file, ".").into(),
        };
        let names = folder.iter().skip(folder.iter().count().saturating_sub(count));
        names.map(|name| name.to_string_lossy().into_owned()).collect()
    }

    /// The width and height in an image's header, if it has one that can be read. It fails if there is no such file.
    pub fn measure(&mut self, path: &str) -> io::Result<Option<[f64; 2]>> {
        let size = match self {
            Self::Disk(locator) => {
                imagesize::reader_size(io::BufReader::new(disk::open(&locator.locate(path))?))
            }
            Self::Memory { listing: [], .. } => return Ok(None),
            Self::Memory { resolver, .. } => imagesize::blob_size(&resolver(path)?),
        };
        let size = size.ok().map(|size| [size.width as f64, size.height as f64]);
        Ok(size.filter(|size| !size.contains(&0.0)))
    }
}
