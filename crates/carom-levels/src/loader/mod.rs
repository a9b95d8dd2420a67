//! The level loader: its options, and the choice of one level from a file.

mod level_file;

use std::io;
use std::path::Path;

use carom_text::{listed, quoted, suggestion};

use self::level_file::{Layout, LevelFile, Source};
use crate::classify::{self, Orders, Rulebook};
use crate::io::files;
use crate::model::{Amendment, Draft, Error, Level, Result, Role, Rule, Within, join};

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
    orders: Orders,
    level: Option<String>,
    all_levels: bool,
    listing: Vec<String>,
}

impl Level {
    /// Reads a level from the file system, and guesses its roles. A [`Loader`] has more options.
    ///
    /// # Errors
    /// If the file, or one that it refers to, cannot be read or used.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open(path)
    }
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
        self.orders.rules.extend(rules);
        self
    }

    /// Adds rules that every [rule](Self::rule) outranks, such as those of a settings file.
    #[must_use]
    pub fn default_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.orders.default_rules.extend(rules);
        self
    }

    /// Adds rules that many levels share, and that may match nothing in this one. All others outrank them.
    #[must_use]
    pub fn shared_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.orders.shared_rules.extend(rules);
        self
    }

    /// Gives some objects properties before roles are assigned. It may match nothing, and a later one wins.
    #[must_use]
    pub fn amend(mut self, amendment: Amendment) -> Self {
        self.orders.amendments.push(amendment);
        self
    }

    /// Whether to guess the role of what no rule matches. On by default.
    #[must_use]
    pub fn guess(mut self, guess: bool) -> Self {
        self.orders.never_guess = !guess;
        self
    }

    /// Chooses a level of an LDtk project or a map of a Tiled world, by `NAME` or `WORLD/NAME`. The default is the first that
    /// has a player, or else the first.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Whether to join the chosen level and the others of its world and depth into one, at
    /// their world positions.
    #[must_use]
    pub fn all_levels(self, all_levels: bool) -> Self {
        Self { all_levels, ..self }
    }

    /// Tells [`read`](Self::read) which files its resolver has, by the paths that it takes. As on the disk, a
    /// map then finds its `.tiled-project`, a world finds the maps that match its patterns, and the resolver
    /// is also asked for images, whose headers give their true sizes.
    #[must_use]
    pub fn listing(self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { listing: paths.into_iter().map(|path| files::join("", path.as_ref())).collect(), ..self }
    }

    /// Reads a level and the files that it refers to from the file system.
    ///
    /// # Errors
    /// If a file cannot be read or used, or a rule or the level's name matches nothing.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Level> {
        Source::on_disk(path.as_ref(), |source| self.one(source))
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
        self.one(Source::in_memory(name, bytes, &mut resolver, &self.listing)).within(|| name)
    }

    /// Reads a level that refers to no other file from memory.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read_alone(&self, name: &str, bytes: &[u8]) -> Result<Level> {
        self.read(name, bytes, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Reads every level of a file, each in its own coordinates, so that a game can bring the rooms
    /// of an LDtk project in and out of its world. The choice of level plays no part.
    ///
    /// ```no_run
    /// use carom_levels::{Loader, Placement};
    ///
    /// let rooms = Loader::new().open_all("world.ldtk")?;
    /// let mut world = rooms[0].world()?;
    /// for next in rooms.iter().filter(|room| rooms[0].neighbors().iter().any(|n| n.name == room.full_name())) {
    ///     let offset = next.world_position() - rooms[0].world_position();
    ///     let room = next.add_to(&mut world, &Placement::default().offset(offset))?;
    ///     // Once the player is far away:
    ///     room.remove_from(&mut world);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_all(&self, path: impl AsRef<Path>) -> Result<Vec<Level>> {
        Source::on_disk(path.as_ref(), |source| self.every(source))
    }

    /// [`open_all`](Self::open_all) from memory, with a resolver as for [`read`](Self::read).
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read_all(
        &self,
        name: &str,
        bytes: &[u8],
        mut resolver: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<Level>> {
        self.every(Source::in_memory(name, bytes, &mut resolver, &self.listing)).within(|| name)
    }

    fn every(&self, source: Source<'_>) -> Result<Vec<Level>> {
        let (mut file, drafts) = LevelFile::read(source)?;
        file.require(|_| true)?;
        let rules = Rulebook::new(&self.orders, &drafts)?;
        let finish = |mut draft| {
            classify::assign(&mut draft, &rules)?;
            file.finish(draft)
        };
        drafts.into_iter().map(finish).collect()
    }

    fn one(&self, source: Source<'_>) -> Result<Level> {
        let (mut file, mut drafts) = LevelFile::read(source)?;
        if self.all_levels || self.level.is_none() {
            file.require(|_| true)?;
        }
        let rules = Rulebook::new(&self.orders, &drafts)?;
        if self.all_levels && matches!(file.layout, Layout::TiledWorld) {
            // Each map was drawn by itself, so its layers are weighed against its own.
            drafts.iter_mut().try_for_each(|draft| classify::assign(draft, &rules))?;
            let chosen = self.choose(&mut drafts, |_| Ok(()))?;
            return file.finish(join(drafts, chosen)?);
        }
        let chosen = self.choose(&mut drafts, |draft| classify::assign(draft, &rules))?;
        file.require(|room| room == chosen)?;
        let mut draft = drafts.swap_remove(chosen);
        drop(drafts);
        if let Layout::Ldtk(project) = std::mem::replace(&mut file.layout, Layout::Alone)
            && self.all_levels
        {
            draft = project.joined(chosen)?;
            classify::assign(&mut draft, &rules)?;
        }
        file.finish(draft)
    }

    /// Gives roles to as many drafts as it takes to choose one, and to that one.
    fn choose(&self, drafts: &mut [Draft], assign: impl Fn(&mut Draft) -> Result<()>) -> Result<usize> {
        let Some(wanted) = &self.level else {
            for (index, draft) in drafts.iter_mut().enumerate() {
                assign(draft)?;
                if draft.count(Role::Player) > 0 {
                    return Ok(index);
                }
            }
            return Ok(0);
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
            Error::no_match(format_args!(
                "there is no level {}{nearest}; the levels are: {names}",
                quoted(wanted)
            ))
        })?;
        assign(&mut drafts[chosen])?;
        Ok(chosen)
    }
}
