//! From the bytes of a file, through its format's reader, to finished levels.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classify::{advice, things};
use crate::formats::{self, document, ldtk, text_grid, tiled};
use crate::io::{ReadContext, Resolver, Store, disk, files};
use crate::model::{
    BoxIndex, Budget, Catalogue, Draft, Error, ErrorKind, Level, Result, Role, Texture, Warnings, Within,
    gather_terrain, settle_overhangs,
};

pub(crate) struct Source<'a> {
    /// The file's name in messages.
    label: &'a str,
    /// The file's name in the store.
    path: &'a str,
    /// The name of the folder that it is in.
    folder: String,
    bytes: &'a [u8],
    store: Store<'a>,
}

impl<'a> Source<'a> {
    pub fn in_memory(name: &'a str, bytes: &'a [u8], resolver: Resolver<'a>, listing: &'a [String]) -> Self {
        let store = Store::Memory { resolver, listing };
        Self { label: name, path: name, folder: folder_name(Path::new(name)), bytes, store }
    }

    pub fn on_disk<T>(path: &Path, read: impl FnOnce(Source<'_>) -> Result<T>) -> Result<T> {
        let label = &path.to_string_lossy();
        let unreadable = |error| match disk::open(&path.join("data.json")) {
            Ok(_) => Error::new(ErrorKind::Unsupported, formats::SIMPLE_EXPORT),
            Err(_) => files::unreadable(&error),
        };
        let bytes = &disk::read(path).map_err(unreadable).within(|| label)?;
        let folder = folder_name(&std::path::absolute(path).unwrap_or_default());
        let store = Store::Disk(disk::Locator::new(path.parent().unwrap_or(Path::new(""))));
        read(Source { label, path: files::file_name(label), folder, bytes, store }).within(|| label)
    }
}

fn folder_name(file: &Path) -> String {
    file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
}

/// How a file holds its levels.
pub(crate) enum Layout {
    Alone,
    Ldtk(Box<ldtk::Project>),
    TiledWorld,
}

/// What the levels of one file share.
pub(crate) struct LevelFile<'a> {
    pub layout: Layout,
    /// Each level whose own file could not be read, with the cause.
    faults: Vec<(usize, Error)>,
    label: &'a str,
    names: Arc<[String]>,
    files: Arc<[PathBuf]>,
    images: Arc<[PathBuf]>,
    textures: Vec<Texture>,
    budget: Budget,
    warnings: Warnings,
}

impl<'a> LevelFile<'a> {
    /// Also gives a draft of each level. There is at least one.
    pub fn read(source: Source<'a>) -> Result<(Self, Vec<Draft>)> {
        let mut reading = ReadContext::new(source.path, source.store);
        reading.budget.bytes.spend(source.bytes.len())?;
        let text = files::level_text(source.bytes, &mut reading.warnings)?;
        let name = files::file_stem(source.path).to_owned();
        let alone = |draft| (Layout::Alone, vec![Draft { name, ..draft }], Vec::new());
        let (layout, drafts, faults) = match text.trim_start().chars().next() {
            None => return Err(Error::malformed("the file is empty")),
            Some('{') if ldtk::recognises(&text) => {
                let mut project = ldtk::Project::read(&text, &source.folder, &mut reading)?;
                let (drafts, faults) =
                    (project.drafts(&mut reading.budget)?, std::mem::take(&mut project.faults));
                (Layout::Ldtk(Box::new(project)), drafts, faults)
            }
            Some(first) if "<{[".contains(first) || document::is_lua(&text) => {
                match tiled::read(&text, &mut reading)? {
                    tiled::File::Map(draft) => alone(*draft),
                    tiled::File::World(drafts, faults) => (Layout::TiledWorld, drafts, faults),
                }
            }
            Some(_) => {
                alone(text_grid::read(&text).map_err(|error| match source.path.ends_with(".lua") {
                    true => Error::malformed(
                        "this Lua is not Tiled's export, which starts with `return {`; it is never run",
                    ),
                    false => error,
                })?)
            }
        };
        let ReadContext { budget, mut warnings, fetched, images, store, .. } = reading;
        let names = drafts.iter().map(Draft::full_name).collect();
        let mut seen = BTreeSet::new();
        let read = [source.path].into_iter().chain(fetched.iter().map(String::as_str));
        let files = read.filter(|&path| seen.insert(path)).map(|path| store.locate(path)).collect();
        let textures =
            images.textures.iter().map(|(path, key)| Texture { path: store.locate(path), color_key: *key });
        let (textures, images) =
            (textures.collect(), images.named.iter().map(|path| store.locate(path)).collect());
        faults.iter().for_each(|(_, fault)| warnings.left_out(fault));
        Ok((
            Self { layout, faults, label: source.label, names, files, images, textures, budget, warnings },
            drafts,
        ))
    }

    /// Fails if a level that is needed could not be read.
    pub fn require(&self, is_needed: impl Fn(usize) -> bool) -> Result<()> {
        self.faults
            .iter()
            .find(|(level, _)| is_needed(*level))
            .map_or(Ok(()), |(_, fault)| Err(fault.clone()))
    }

    /// Completes a draft whose roles have been assigned.
    pub fn finish(&mut self, mut draft: Draft) -> Result<Level> {
        settle_overhangs(&mut draft);
        let things = things::gather(&mut draft, &mut self.budget)?;
        let terrain = gather_terrain(&draft)?;
        let mut own = std::mem::take(&mut draft.warnings);
        let mut level = Level {
            length_unit: length_unit(&draft),
            catalogue: Catalogue::new(&draft, &things, &self.textures),
            draft,
            things,
            terrain,
            terrain_index: BoxIndex::default(),
            warnings: Vec::new(),
            level_names: self.names.clone(),
            files: self.files.clone(),
            images: self.images.clone(),
        };
        advice::give(&level, &mut own);
        let mut warnings = Warnings::default();
        warnings.include(self.label, &self.warnings);
        warnings.include(self.label, &own);
        level.warnings = warnings.finish();
        Ok(level)
    }
}

/// Art that is drawn on a fine grid is built for a player who is many tiles tall. An object of class
/// `player` was drawn for Carom, and says nothing about scale.
fn length_unit(draft: &Draft) -> f32 {
    let tile = draft.tile_size.y;
    let player = draft.player.map(|index| &draft.objects[index]);
    let drawn = player.filter(|player| player.tile().is_some() || Role::named(player.class()).is_none());
    let tiles = drawn.map_or(0.0, |player| (player.frame.height() / tile).ceil() - 1.0);
    if (2.0..=8.0).contains(&tiles) { tiles * tile } else { tile }
}
