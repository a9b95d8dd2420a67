//! Loading a level as the `carom` command does: with its guesses, and the roles in the `carom.toml` beside it.

use std::io;
use std::path::Path;

use carom_game::Settings;
use carom_levels::{Amendment, Level, Loader, Rule};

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
    amendments: Vec<Amendment>,
}

impl Default for LevelOptions {
    fn default() -> Self {
        Self { level: None, all_levels: false, guess: true, rules: Vec::new(), amendments: Vec::new() }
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
        Ok(self.loader(path, |config| std::fs::read(config))?.open(path)?)
    }

    /// Every level of a project, each by itself.
    pub fn open_all(&self, path: &Path) -> Result<Vec<Level>> {
        Ok(self.loader(path, |config| std::fs::read(config))?.open_all(path)?)
    }

    /// From wherever `read` finds files. It is given paths that start as `name` does, and answers
    /// `NotFound` for a file that is not there.
    pub fn read(
        &self,
        name: &str,
        bytes: &[u8],
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Level> {
        Ok(self.loader(Path::new(name), |config| read(&slashed(config)))?.read(name, bytes, read)?)
    }

    pub fn read_all(
        &self,
        name: &str,
        bytes: &[u8],
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<Level>> {
        Ok(self.loader(Path::new(name), |config| read(&slashed(config)))?.read_all(name, bytes, read)?)
    }

    fn loader(&self, path: &Path, read: impl FnOnce(&Path) -> io::Result<Vec<u8>>) -> Result<Loader> {
        let config = path.with_file_name("carom.toml");
        let unusable = |cause: &dyn std::fmt::Display| Error::Value(format!("{}: {cause}", config.display()));
        let settings = match read(&config) {
            Ok(bytes) => {
                Settings::parse(&carom_text::decode(&bytes, |_| None).0).map_err(|error| unusable(&error))?
            }
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Settings::default()
            }
            Err(error) => return Err(unusable(&error)),
        };
        let rules = self.rules.iter().map(|rule| rule.parse()).collect::<Result<Vec<Rule>, _>>()?;
        let loader = Loader::new().default_rules(settings.roles).rules(rules);
        let loader = self.amendments.iter().cloned().fold(loader, Loader::amend);
        Ok(self.level.iter().fold(loader.guess(self.guess).all_levels(self.all_levels), Loader::level))
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
