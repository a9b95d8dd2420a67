//! Loading a level as the `carom` command does: with its guesses, and the roles in the `carom.toml` beside it.

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::sync::Arc;

use carom_levels::{Amendment, Level, Rule};
use carom_project::{Config, Options, Source};

use crate::error::{Error, Result};
use crate::value::Value;

#[derive(Clone)]
pub struct LevelOptions {
    /// Which level of an LDtk project.
    pub level: Option<String>,
    pub all_levels: bool,
    pub guess: bool,
    /// Each as the command's `--role` takes it, such as `solid=layer:Walls`.
    pub rules: Vec<String>,
    /// The files that `read` can find.
    pub listing: Vec<String>,
    amendments: Vec<Amendment>,
}

impl Default for LevelOptions {
    fn default() -> Self {
        let (rules, listing, amendments) = Default::default();
        Self { level: None, all_levels: false, guess: true, rules, listing, amendments }
    }
}

impl LevelOptions {
    /// Gives a property to the objects that a selector picks out.
    pub fn amend(&mut self, selector: &str, name: &str, value: Value) -> Result<()> {
        use carom_levels::Value as Property;
        let property = match value {
            Value::Flag(flag) => Property::Bool(flag),
            Value::Integer(number) => number.try_into().map_or(Property::Float(number as f64), Property::Int),
            Value::Number(number) if number.is_finite() => Property::Float(number),
            Value::Vector(point) if point.is_finite() => Property::Point(point),
            Value::Text(text) => Property::Text(text.into()),
            _ => {
                let name = carom_text::quoted(name);
                let kinds = "a boolean, a string, a finite number or a point";
                return Err(Error::Type(format!("the property {name} in `objects` must be {kinds}")));
            }
        };
        self.amendments.push(Amendment::new(selector.parse()?).set(name, property));
        Ok(())
    }

    /// From the disk.
    pub fn open(&self, path: &Path) -> Result<Level> {
        self.one(Source::Disk, path)
    }

    /// Every level of a project, each by itself.
    pub fn open_all(&self, path: &Path) -> Result<Vec<Level>> {
        self.every(Source::Disk, path)
    }

    /// From wherever `read` finds files. It is given paths that start as `name` does, and answers
    /// `NotFound` for a file that is not there.
    pub fn read(
        &self,
        name: &str,
        bytes: &[u8],
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Level> {
        self.one(Source::Memory(&with_file(name, bytes, read)), Path::new(name))
    }

    pub fn read_all(
        &self,
        name: &str,
        bytes: &[u8],
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<Level>> {
        self.every(Source::Memory(&with_file(name, bytes, read)), Path::new(name))
    }

    fn one(&self, source: Source, path: &Path) -> Result<Level> {
        let setup = self.project_options()?.open(source, path, &Config::beside(source, path)?)?;
        Ok(Arc::unwrap_or_clone(setup.level))
    }

    fn every(&self, source: Source, path: &Path) -> Result<Vec<Level>> {
        let setups = self.project_options()?.open_all(source, path, &Config::beside(source, path)?)?;
        Ok(setups.into_iter().map(|setup| Arc::unwrap_or_clone(setup.level)).collect())
    }

    pub fn project_options(&self) -> Result<Options> {
        let roles = self.rules.iter().map(|rule| rule.parse()).collect::<Result<Vec<Rule>, _>>()?;
        let Self { level, all_levels, guess, amendments, listing, .. } = self.clone();
        Ok(Options { level, all_levels, roles, amendments, listing, no_guess: !guess, ..Options::default() })
    }
}

impl From<carom_project::Error> for Error {
    fn from(error: carom_project::Error) -> Self {
        match error {
            carom_project::Error::Level(error) => error.into(),
            other => Self::Value(other.to_string()),
        }
    }
}

/// Adds a file that is already in hand to those that `read` finds.
fn with_file(
    name: &str,
    bytes: &[u8],
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> impl Fn(&str) -> io::Result<Vec<u8>> {
    let (name, read) = (name.replace('\\', "/"), RefCell::new(read));
    move |path| if path == name { Ok(bytes.to_vec()) } else { read.borrow_mut()(path) }
}
