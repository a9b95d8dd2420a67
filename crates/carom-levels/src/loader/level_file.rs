//! From the bytes of a file, through its format's reader, to finished levels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classify::{advice, things};
use crate::formats::{ldtk, text_grid, tiled};
use crate::io::{ReadContext, Resolver, disk, files};
use crate::model::{Budget, Draft, Error, Level, Result, Role, Warnings, Within, gather_terrain};

pub(crate) struct Source<'a> {
    /// The file's name in messages.
    label: &'a str,
    /// The file's name to the resolver.
    path: &'a str,
    /// The name of the folder that it is in.
    folder: String,
    bytes: &'a [u8],
    resolver: Resolver<'a>,
    /// From the resolver's name for a file to the caller's.
    locate: &'a dyn Fn(&str) -> PathBuf,
}

impl<'a> Source<'a> {
    pub fn in_memory(name: &'a str, bytes: &'a [u8], resolver: Resolver<'a>) -> Self {
        Self {
            label: name,
            path: name,
            folder: folder_name(Path::new(name)),
            bytes,
            resolver,
            locate: &|path| path.into(),
        }
    }

    pub fn on_disk<T>(path: &Path, read: impl FnOnce(Source<'_>) -> Result<T>) -> Result<T> {
        let label = &path.to_string_lossy();
        let bytes = &disk::read(path).map_err(|error| files::unreadable(&error)).within(|| label)?;
        let folder = folder_name(&std::path::absolute(path).unwrap_or_default());
        let locator = disk::Locator::new(path.parent().unwrap_or(Path::new("")));
        let locate = &|reference: &str| locator.locate(reference);
        let resolver = &mut |reference: &str| disk::read(&locate(reference));
        read(Source { label, path: files::file_name(label), folder, bytes, resolver, locate })
            .within(|| label)
    }
}

fn folder_name(file: &Path) -> String {
    file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
}

/// What the levels of one file share.
pub(crate) struct LevelFile<'a> {
    pub project: Option<ldtk::Project>,
    label: &'a str,
    names: Arc<[String]>,
    files: Arc<[PathBuf]>,
    images: Arc<[PathBuf]>,
    budget: Budget,
    warnings: Warnings,
}

impl<'a> LevelFile<'a> {
    /// Also gives a draft of each level. There is at least one.
    pub fn read(source: Source<'a>) -> Result<(Self, Vec<Draft>)> {
        let mut reading = ReadContext::new(source.path, source.resolver);
        reading.budget.bytes.spend(source.bytes.len())?;
        let text = files::level_text(source.bytes, &mut reading.warnings)?;
        let alone = |draft| (None, vec![Draft { name: files::file_stem(source.path).to_owned(), ..draft }]);
        let (project, drafts) = match text.trim_start().chars().next() {
            None => return Err(Error::malformed("the file is empty")),
            Some('{') if ldtk::recognises(&text) => {
                let project = ldtk::Project::read(&text, &source.folder, &mut reading)?;
                let drafts = project.drafts(&mut reading.budget)?;
                (Some(project), drafts)
            }
            Some('<' | '{' | '[') => alone(tiled::read(&text, &mut reading)?),
            Some(_) => alone(text_grid::read(&text)?),
        };
        let names = drafts.iter().map(Draft::full_name).collect();
        let files = [source.path]
            .into_iter()
            .chain(reading.fetched.iter().map(String::as_str))
            .map(source.locate)
            .collect();
        let images = reading.images.iter().map(String::as_str).map(source.locate).collect();
        let ReadContext { budget, mut warnings, .. } = reading;
        project.iter().flat_map(|project| &project.faults).for_each(|(_, fault)| warnings.left_out(fault));
        Ok((Self { project, label: source.label, names, files, images, budget, warnings }, drafts))
    }

    /// Fails if a level that is needed could not be read.
    pub fn require(&self, is_needed: impl Fn(usize) -> bool) -> Result<()> {
        let mut faults = self.project.iter().flat_map(|project| &project.faults);
        faults.find(|(level, _)| is_needed(*level)).map_or(Ok(()), |(_, fault)| Err(fault.clone()))
    }

    /// Completes a draft whose roles have been assigned.
    pub fn finish(&mut self, mut draft: Draft) -> Result<Level> {
        let things = things::gather(&mut draft, &mut self.budget)?;
        let terrain = gather_terrain(&draft)?;
        let mut own = std::mem::take(&mut draft.warnings);
        let (length_unit, level_names) = (length_unit(&draft), self.names.clone());
        let (files, images) = (self.files.clone(), self.images.clone());
        let mut level =
            Level { draft, length_unit, things, terrain, warnings: Vec::new(), level_names, files, images };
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
