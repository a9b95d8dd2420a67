//! Resolving and decoding the files of a level: itself, tilesets, templates and rooms.

use std::borrow::Cow;
use std::io;

use carom_text::{Doubt, decode, quoted};

use super::Store;
use super::images::Images;
use crate::model::{Budget, Error, ErrorKind, Result, WarningKind, Warnings};

/// What every reader needs while it reads one level and the files that it refers to.
pub(crate) struct ReadContext<'a> {
    /// The path of the level itself, as the resolver would know it.
    pub path: String,
    pub budget: Budget,
    pub warnings: Warnings,
    /// The referenced files that were read.
    pub fetched: Vec<String>,
    pub images: Images,
    pub store: Store<'a>,
}

impl<'a> ReadContext<'a> {
    pub fn new(path: &str, store: Store<'a>) -> Self {
        let (budget, warnings, fetched, images) = Default::default();
        Self { path: path.replace('\\', "/"), budget, warnings, fetched, images, store }
    }

    /// The text of a referenced file, and the path at which it was found.
    pub fn fetch(&mut self, path: &str) -> Result<(String, String)> {
        self.budget.files.spend(1)?;
        let (bytes, found) = match self.store.read(path) {
            Ok(bytes) => (bytes, path.to_owned()),
            Err(error) => self.beside_the_level(path, &error).ok_or_else(|| unreadable(&error))?,
        };
        self.budget.bytes.spend(bytes.len())?;
        self.fetched.push(found.clone());
        let mut warnings = Warnings::default();
        let text = level_text(&bytes, &mut warnings)?.into_owned();
        self.warnings.include(&quoted(path), &warnings);
        Ok((text, found))
    }

    /// Counts a file among the level's own, if it is there, whether or not it is read.
    pub fn note_file(&mut self, path: &str) {
        self.fetched.extend(self.store.has(path).then(|| path.to_owned()));
    }

    /// One unusable object or shape is not the end of the level. Passing a limit is.
    pub fn tolerate<T>(&mut self, result: Result<T>, place: impl FnOnce() -> String) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.kind() == ErrorKind::TooLarge => Err(error),
            Err(error) => {
                self.warnings.left_out(error.within(place()));
                Ok(None)
            }
        }
    }

    /// Maps often keep a path into their author's own folders, while the file travels with them.
    fn beside_the_level(&mut self, path: &str, error: &io::Error) -> Option<(Vec<u8>, String)> {
        let beside = join(&self.path, file_name(path));
        if error.kind() != io::ErrorKind::NotFound || beside == path {
            return None;
        }
        let bytes = self.store.read(&beside).ok()?;
        self.read_instead(path, &beside);
        Some((bytes, beside))
    }

    pub(super) fn read_instead(&mut self, missing: &str, found: &str) {
        let message = format!("{} is missing, so {} was read instead", quoted(missing), quoted(found));
        self.warnings.add(WarningKind::Repaired, message);
    }
}

pub(crate) fn level_text<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Cow<'a, str>> {
    let (text, doubt) = decode(bytes, |bytes| match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => Some(declaration.encoding()?.ok()?.into_owned()),
        _ => None,
    });
    if text.chars().take(1024).any(|letter| letter == '\0') {
        return Err(Error::malformed("not a level: it holds binary data, not Tiled, LDtk or a text grid"));
    } else if let Some(Doubt::DamagedUtf16(encoding)) = doubt {
        return Err(Error::malformed(format_args!("its {encoding} text is cut off or damaged")));
    } else if doubt == Some(Doubt::AssumedWindows1252) {
        warnings.add(WarningKind::Repaired, "the text is not UTF-8, and was read as Windows-1252");
    }
    Ok(text)
}

pub(crate) fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::FileTooLarge => Error::new(ErrorKind::TooLarge, error),
        io::ErrorKind::NotFound => Error::new(ErrorKind::Unreadable, "no such file"),
        _ => Error::new(ErrorKind::Unreadable, format_args!("cannot be read: {error}")),
    }
}

/// The path of `reference` as seen from the file `from`, with forward slashes and no detours.
pub(crate) fn join(from: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    let folder = if is_absolute(&reference) { "" } else { &from[..from.len() - file_name(from).len()] };
    let whole = format!("{folder}{reference}");
    let mut steps = Vec::new();
    for step in whole.split('/').filter(|&step| !matches!(step, "" | ".")) {
        if step == ".." && steps.last().is_some_and(|&last| last != "..") {
            steps.pop();
        } else {
            steps.push(step);
        }
    }
    format!("{}{}", if whole.starts_with('/') { "/" } else { "" }, steps.join("/"))
}

/// The reference by which the file `from` reaches `path`. It undoes [`join`].
pub(crate) fn relative(from: &str, path: &str) -> String {
    let folder = join(from, ".");
    let [folder, steps] = [&folder, path].map(|path| path.split_terminator('/').collect::<Vec<_>>());
    let shared = folder.iter().zip(&steps).take_while(|(a, b)| a == b).count();
    if shared == 0 && is_absolute(path) {
        return path.to_owned();
    }
    "../".repeat(folder.len() - shared) + &steps[shared..].join("/")
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || matches!(path.get(1..3), Some(":/" | ":\\"))
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
