//! A `carom.toml`: what it says about each level, and whether all that it names exists.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carom_game::{Lined, Section, SettingsFile};
use carom_levels::{Amendment, Level, Loader, Object, Properties, Role, Selector, Value};
use carom_text::unknown;

use crate::error::{Error, Result};
use crate::source::{Source, folder_of, slashed};

pub const FILE_NAME: &str = "carom.toml";
/// The properties by which the file joins two things.
const LINKS: [&str; 2] = ["link", "pair"];

#[derive(Default)]
pub struct Config {
    /// Where it is, or where it would be read from if it were there.
    pub path: Option<PathBuf>,
    file: SettingsFile,
}

/// A level, with the file that it is from.
pub(crate) type Placed = (PathBuf, Arc<Level>);

impl Config {
    pub fn read(source: Source, path: &Path) -> Result<Self> {
        let file = SettingsFile::parse(&source.read_text(path)?).map_err(|error| Error::Config {
            path: path.to_owned(),
            line: error.line,
            cause: error.cause.to_string(),
        })?;
        Ok(Self { path: Some(path.to_owned()), file })
    }

    /// The one beside a level, which says nothing if it is not there.
    pub fn beside(source: Source, level: &Path) -> Result<Self> {
        match Self::read(source, &level.with_file_name(FILE_NAME)) {
            Err(Error::Unreadable { path, cause })
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Self { path: Some(path), ..Self::default() })
            }
            other => other,
        }
    }

    pub(crate) fn shared(&self) -> &Section {
        &self.file.shared
    }

    /// A loader with what the file says about every level.
    pub(crate) fn loader(&self) -> Loader {
        let Section { roles, objects, .. } = self.shared();
        let loader = Loader::new().shared_rules(roles.iter().map(|rule| rule.item.clone()));
        objects.iter().map(|amendment| amendment.item.clone()).fold(loader, Loader::amend)
    }

    /// The sections that name a level: those for its whole file, and then, with `rooms`, its own.
    pub(crate) fn sections_for(&self, file: &Path, level: &Level, rooms: bool) -> Vec<&Section> {
        let mut found: Vec<_> = (self.file.levels.iter())
            .filter_map(|(name, section)| Some((self.rank_of(&name.item, file, level)?, section)))
            .filter(|&(rank, _)| rooms || rank < FILE_NAMES)
            .collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, section)| section).collect()
    }

    /// The name in the narrowest `[levels.NAME]` that there is for a level.
    pub fn name_for(&self, file: &Path, level: &Level) -> Option<&str> {
        let names = self.file.levels.iter().map(|(name, _)| name.item.as_str());
        names.filter_map(|name| Some((self.rank_of(name, file, level)?, name))).max().map(|(_, name)| name)
    }

    pub(crate) fn rank_of(&self, name: &str, file: &Path, level: &Level) -> Option<usize> {
        let name = name.trim().replace('\\', "/").to_lowercase();
        self.names_of(file, level).iter().position(|own| own.to_lowercase() == name)
    }

    /// All that a level may be called, the widest first.
    fn names_of(&self, file: &Path, level: &Level) -> [String; FILE_NAMES + 3] {
        // A browser has no current folder.
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| Path::new("/").join(path));
        let (file, folder) = (whole(file), whole(folder_of(self.path.as_deref().unwrap_or(file))));
        let name = Path::new(file.file_name().unwrap_or_default());
        let path = file.strip_prefix(folder).unwrap_or(name);
        let [stem, name, short_path, path] =
            [&name.with_extension(""), name, &path.with_extension(""), path].map(slashed);
        let in_file = format!("{stem}/{}", level.name());
        [stem, name, short_path, path, level.name().to_owned(), level.full_name(), in_file]
    }

    /// Fails on the first level, selector or link that is in none of the levels. The file may be about
    /// more than those in hand, so `more` are opened for as long as something is missing.
    pub(crate) fn verify(
        &self,
        mut levels: Vec<Placed>,
        mut more: impl Iterator<Item = Vec<Placed>>,
    ) -> Result<()> {
        for Lined { line, item: claim } in self.claims() {
            let mut doubted = 0;
            while levels[doubted..]
                .iter()
                .all(|level| self.refute(&claim, std::slice::from_ref(level)).is_some())
            {
                doubted = levels.len();
                let Some(next) = more.next() else {
                    let Some(cause) = self.refute(&claim, &levels) else { break };
                    return Err(Error::Config { path: self.path.clone().unwrap_or_default(), line, cause });
                };
                levels.extend(next);
            }
        }
        Ok(())
    }

    fn claims(&self) -> Vec<Lined<Claim<'_>>> {
        let named = self.file.levels.iter().map(|(name, section)| (Some(name), section));
        let mut claims = Vec::new();
        for (name, section) in [(None, self.shared())].into_iter().chain(named) {
            let level = name.map(|name| name.item.as_str());
            let mut claim = |line, about| claims.push(Lined { line, item: Claim { level, about } });
            name.into_iter().for_each(|name| claim(name.line, About::Level));
            section.roles.iter().for_each(|rule| claim(rule.line, About::Selector(&rule.item.selector)));
            for Lined { line, item: Amendment { selector, properties, .. } } in &section.objects {
                claim(*line, link_in(properties).map_or(About::Selector(selector), About::Link));
            }
        }
        claims
    }

    /// Why a claim does not hold among these levels, if it does not.
    fn refute(&self, claim: &Claim, levels: &[Placed]) -> Option<String> {
        let is_named = |(file, level): &&Placed| {
            claim.level.is_none_or(|name| self.rank_of(name, file, level).is_some())
        };
        let mut named = levels.iter().filter(is_named).map(|(_, level)| &**level);
        match &claim.about {
            About::Level if named.next().is_some() => None,
            About::Level => {
                let names = levels.iter().map(|(file, level)| self.names_of(file, level));
                let names: BTreeSet<_> = names.flat_map(|[stem, .., name, _, _]| [stem, name]).collect();
                Some(unknown("level", claim.level?, names.iter().map(String::as_str)))
            }
            About::Selector(selector) => selector.find_in(named).err().map(|error| error.to_string()),
            About::Link(link) if named.clone().any(|level| is_joined(level, link)) => None,
            About::Link(link) => {
                let things = named.flat_map(Level::things);
                let keys =
                    things.clone().filter(|thing| thing.role() == Some(Role::Key) && !has_link(thing, link));
                let links = things.filter_map(|thing| link_in(thing.properties()));
                let known = links.chain(keys.map(|key| key.name().to_owned()));
                let known: BTreeSet<_> = known.filter(|other| !other.is_empty() && other != link).collect();
                Some(match known.is_empty() {
                    true => format!(
                        "the link `{link:.60}` joins nothing; give it to a key and its door, or to two teleports"
                    ),
                    false => unknown("link", link, known.iter().map(String::as_str)),
                })
            }
        }
    }
}

/// How many of a level's names are those of its file.
const FILE_NAMES: usize = 4;

/// Something that a line takes to exist, in one level or in any.
struct Claim<'a> {
    level: Option<&'a str>,
    about: About<'a>,
}

enum About<'a> {
    Level,
    Selector(&'a Selector),
    Link(String),
}

fn link_in(properties: &Properties) -> Option<String> {
    LINKS.iter().find_map(|name| match properties.get(name)? {
        Value::Text(text) => Some(text.trim().to_lowercase()),
        other => other.as_number().map(|number| number.to_string()),
    })
}

fn has_link(thing: &Object, link: &str) -> bool {
    link_in(thing.properties()).is_some_and(|own| own == link)
}

/// Whether a thing with this link is at either end of some connection.
fn is_joined(level: &Level, link: &str) -> bool {
    let things = level.things();
    let ends =
        things.iter().flat_map(|thing| thing.links().iter().flat_map(move |&other| [thing, &things[other]]));
    { ends }.any(|end| has_link(end, link))
}
