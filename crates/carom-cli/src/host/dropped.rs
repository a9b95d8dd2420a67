//! The files that were dropped on the page, which are all the disk that a browser has.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
    static READS: RefCell<Reads> = RefCell::default();
}

/// What has been asked for.
#[derive(Default)]
pub struct Reads {
    pub found: BTreeSet<PathBuf>,
    pub missing: BTreeSet<PathBuf>,
}

/// Does some work, and says which files it asked for.
pub fn noting_reads<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    READS.take();
    (work(), READS.take())
}

pub fn store(path: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes));
}

pub fn paths() -> Vec<String> {
    FILES.with_borrow(|files| files.keys().map(|path| path.to_string_lossy().into_owned()).collect())
}

pub fn remove(path: &Path) {
    FILES.with_borrow_mut(|files| files.remove(path));
}

/// Files that are dropped without their folders lose them, so the one with the same name and the
/// most of the same folders will do, in any letter case.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let backwards = |path: &Path| -> Vec<_> {
        path.iter().rev().map(|step| step.to_string_lossy().to_lowercase()).collect()
    };
    let wanted = backwards(path);
    let likeness = |path: &Path| backwards(path).iter().zip(&wanted).take_while(|(a, b)| a == b).count();
    FILES.with_borrow(|files| {
        let namesakes = files.iter().filter(|(other, _)| likeness(other) > 0);
        let nearest =
            files.get_key_value(path).or_else(|| namesakes.max_by_key(|(other, _)| likeness(other)));
        READS.with_borrow_mut(|reads| match nearest {
            Some((found, _)) => reads.found.insert(found.clone()),
            None => reads.missing.insert(path.to_owned()),
        });
        nearest.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_namesake_is_read() {
        for path in ["rock.tsx", "a/art/rock.tsx", "b/art/rock.tsx", "Ice.TSX"] {
            store(Path::new(path), path.into());
        }
        let found = |path| read(Path::new(path)).ok().map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found("rock.tsx").as_deref(), Some("rock.tsx"));
        assert_eq!(found("../a/art/rock.tsx").as_deref(), Some("a/art/rock.tsx"));
        assert_eq!(found("C:/tiles/ice.tsx").as_deref(), Some("Ice.TSX"));
        assert_eq!(found("art/lava.tsx"), None);
    }
}
