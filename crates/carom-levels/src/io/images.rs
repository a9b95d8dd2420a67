//! The images that a level names. Only their headers are ever read.

use std::collections::{BTreeSet, HashMap};

use super::ReadContext;
use super::files::{file_name, join};
use crate::model::limits;

/// A file, and the colour that stands for transparent in it.
pub(crate) type TextureName = (String, Option<[u8; 3]>);

#[derive(Default)]
pub(crate) struct Images {
    pub named: BTreeSet<String>,
    pub textures: Vec<TextureName>,
    known: HashMap<TextureName, FoundTexture>,
}

#[derive(Clone, Copy)]
pub(crate) struct FoundTexture {
    pub number: usize,
    pub size: Option<[f64; 2]>,
}

impl ReadContext<'_> {
    /// Notes an image that the file `from` names, and gives its path. A level plays without its images, so
    /// too many are no error.
    pub fn note_image(&mut self, from: &str, source: &str) -> Option<String> {
        let (path, named) = (join(from, source), &mut self.images.named);
        let has_room = (named.len() as u64) < limits::FILES.most || named.contains(&path);
        (!source.is_empty() && has_room).then(|| {
            named.insert(path.clone());
            path
        })
    }

    /// Finds an image that is about to be used.
    pub fn texture(&mut self, name: &TextureName) -> FoundTexture {
        if let Some(&known) = self.images.known.get(name) {
            return known;
        }
        let (mut path, mut size) = (name.0.clone(), self.store.measure(&name.0));
        let beside = join(&self.path, file_name(&path));
        if size.is_err()
            && let Ok(found) = self.store.measure(&beside)
        {
            self.read_instead(&path, &beside);
            self.images.named.insert(beside.clone());
            (path, size) = (beside, Ok(found));
        }
        let found = FoundTexture { number: self.images.textures.len(), size: size.ok().flatten() };
        self.images.textures.push((path, name.1));
        *self.images.known.entry(name.clone()).or_insert(found)
    }
}
