use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Within, listed, quoted, suggestion};
use crate::files::{self, Reading, Resolver};
use crate::level::Draft;
use crate::limits::Budget;
use crate::roles::{self, Rulebook};
use crate::warning::Warnings;
use crate::{
    Error, ErrorKind, Level, Result, Role, Rule, advice, decode, disk, terrain, text_grid, things, tiled,
};

/// Reads levels, with a choice of roles. The format is told from the content.
///
/// ```no_run
/// use carom_levels::Loader;
///
/// let level = Loader::new().rule("one_way=layer:Clouds".parse()?).open("maps/sky.tmx")?;
/// # Ok::<(), carom_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    default_rules: Vec<Rule>,
    rules: Vec<Rule>,
    never_guess: bool,
    level: Option<String>,
    all_levels: bool,
}

impl Loader {
    /// A loader that guesses every role.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which outranks every guess. Where two rules apply, a name, tile or value
    /// outranks a class or property, which outranks a layer; after that the later rule wins.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        self.rules([rule])
    }

    /// Adds several [rules](Self::rule).
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Adds rules that every [rule](Self::rule) outranks, such as those of a settings file.
    #[must_use]
    pub fn default_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.default_rules.extend(rules);
        self
    }

    /// Whether to guess the role of what no rule matches. On by default.
    #[must_use]
    pub fn guess(self, guess: bool) -> Self {
        Self { never_guess: !guess, ..self }
    }

    /// Chooses a level of an LDtk project, by `NAME` or `WORLD/NAME`. The default is the first that
    /// has a player, or else the first.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Whether to join the chosen LDtk level and the others of its world and depth into one, at
    /// their world positions.
    #[must_use]
    pub fn all_levels(self, all_levels: bool) -> Self {
        Self { all_levels, ..self }
    }

    /// Reads a level and the files that it refers to from the file system.
    ///
    /// # Errors
    /// If a file cannot be read or used, or a rule or the level's name matches nothing.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Level> {
        from_disk(path.as_ref(), |source| self.one(source))
    }

    /// Reads a level from memory. `resolver` is asked for each file that it refers to, by a path
    /// that starts from the folder of `name` and has forward slashes.
    ///
    /// ```
    /// use std::io::ErrorKind;
    ///
    /// let map = r#"<map width="2" height="1" tilewidth="8" tileheight="8">
    ///   <tileset firstgid="1" source="..\art\rock.tsx"/>
    ///   <layer name="Walls"><data encoding="csv">1,0</data></layer>
    /// </map>"#;
    /// let level = carom_levels::Loader::new().read("maps/cave.tmx", map.as_bytes(), |path| match path {
    ///     "art/rock.tsx" => Ok(br#"<tileset tilewidth="8" tileheight="8" tilecount="1"/>"#.to_vec()),
    ///     _ => Err(ErrorKind::NotFound.into()),
    /// })?;
    /// assert_eq!(level.roles_at([4.0, 4.0]), [carom_levels::Role::Solid]);
    /// # Ok::<(), carom_levels::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read(
        &self,
        name: &str,
        bytes: &[u8],
        mut resolver: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Level> {
        self.one(Source {
            label: name,
            path: name,
            bytes,
            resolver: &mut resolver,
            locate: &|path| path.into(),
        })
        .within(|| name)
    }

    /// Reads a level that refers to no other file from memory.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read_alone(&self, name: &str, bytes: &[u8]) -> Result<Level> {
        self.read(name, bytes, |_| Err(io::ErrorKind::NotFound.into()))
    }

    fn one(&self, source: Source<'_>) -> Result<Level> {
        let mut file = File::read(source)?;
        let rules = Rulebook::new([&self.default_rules, &self.rules], &file.drafts)?;
        let chosen = self.choose(&mut file.drafts, &rules)?;
        if self.all_levels {
            file.warnings.add(
                crate::WarningKind::Repaired,
                "the file has only one level, so there is nothing to join",
            );
        }
        let draft = file.drafts.swap_remove(chosen);
        file.finish(draft)
    }

    /// Gives roles to as many drafts as it takes to choose one, and to that one.
    fn choose(&self, drafts: &mut [Draft], rules: &Rulebook) -> Result<usize> {
        let Some(wanted) = &self.level else {
            let has_player = |draft: &mut Draft| {
                roles::assign(draft, rules, !self.never_guess);
                draft.count(Role::Player) > 0
            };
            return Ok(drafts.iter_mut().position(has_player).unwrap_or(0));
        };
        let find = |same: fn(&str, &str) -> bool| {
            let is_wanted = |draft: &Draft| {
                same(&draft.name, wanted) || same(&format!("{}/{}", draft.world, draft.name), wanted)
            };
            drafts.iter().position(is_wanted)
        };
        let found = find(|a, b| a == b).or_else(|| find(|a, b| a.to_lowercase() == b.to_lowercase()));
        let chosen = found.ok_or_else(|| {
            let nearest = suggestion(wanted, drafts.iter().map(|draft| draft.name.as_str()));
            let names = listed(drafts.iter().map(|draft| quoted(&draft.full_name())));
            Error::new(
                ErrorKind::NoMatch,
                format_args!("there is no level {}{nearest}; the levels are: {names}", quoted(wanted)),
            )
        })?;
        roles::assign(&mut drafts[chosen], rules, !self.never_guess);
        Ok(chosen)
    }
}

struct Source<'a> {
    /// The file's name in messages.
    label: &'a str,
    /// The file's name to the resolver.
    path: &'a str,
    bytes: &'a [u8],
    resolver: Resolver<'a>,
    /// From the resolver's name for a file to the caller's.
    locate: &'a dyn Fn(&str) -> PathBuf,
}

fn from_disk<T>(path: &Path, read: impl FnOnce(Source<'_>) -> Result<T>) -> Result<T> {
    let label = path.to_string_lossy();
    let bytes = disk::read(path).map_err(|error| files::unreadable(&error)).within(|| &label)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let locate = &|reference: &str| disk::locate(folder, reference);
    let resolver = &mut |reference: &str| disk::read(&locate(reference));
    read(Source { label: &label, path: files::file_name(&label), bytes: &bytes, resolver, locate })
        .within(|| &label)
}

/// A file that has been read: one draft for each of its levels, and at least one.
struct File<'a> {
    label: &'a str,
    drafts: Vec<Draft>,
    names: Arc<[String]>,
    files: Arc<[PathBuf]>,
    budget: Budget,
    warnings: Warnings,
}

impl<'a> File<'a> {
    fn read(source: Source<'a>) -> Result<Self> {
        let mut reading = Reading::new(source.path, source.bytes.len(), source.resolver)?;
        let text = decode::text(source.bytes, &mut reading.warnings)?;
        let draft = match text.trim_start().chars().next() {
            None => return Err(Error::malformed("the file is empty")),
            Some('<' | '{' | '[') => tiled::read(&text, &mut reading)?,
            Some(_) => text_grid::read(&text)?,
        };
        let drafts = vec![Draft { name: files::file_stem(source.path).to_owned(), ..draft }];
        let names = drafts.iter().map(Draft::full_name).collect();
        let files = [source.path]
            .into_iter()
            .chain(reading.fetched.iter().map(String::as_str))
            .map(source.locate)
            .collect();
        Ok(Self {
            label: source.label,
            drafts,
            names,
            files,
            budget: reading.budget,
            warnings: reading.warnings,
        })
    }

    /// Completes a draft whose roles have been assigned.
    fn finish(&mut self, mut draft: Draft) -> Result<Level> {
        let things = things::gather(&mut draft, &mut self.budget)?;
        let terrain = terrain::gather(&draft)?;
        let mut own = std::mem::take(&mut draft.warnings);
        let (length_unit, level_names, files) = (length_unit(&draft), self.names.clone(), self.files.clone());
        let mut level =
            Level { draft, length_unit, things, terrain, warnings: Vec::new(), level_names, files };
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
