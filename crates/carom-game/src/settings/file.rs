//! Settings and roles from a TOML file.

use std::collections::BTreeSet;

use carom_levels::{Role, Rule};
use carom_text::{same_name, unknown};
use toml::de::{DeTable, DeValue};

use super::{Settings, keys};
use crate::error::LineError;
use crate::error::ParseError::{self, Repeated, Syntax, UnknownName};

impl Settings {
    pub fn parse(text: &str) -> Result<Self, LineError> {
        // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
        let source = if DeTable::parse(text).is_ok() { text } else { &text.replace('\u{a0}', " ") };
        let mut reader = Reader { source, settings: Self::default(), seen: BTreeSet::new() };
        let table = DeTable::parse(source).map_err(|error| {
            let line = reader.line(error.span().map_or(0, |span| span.start));
            let text = source.lines().nth(line - 1).unwrap_or_default().trim();
            LineError { line, cause: Syntax(format!("{}, in `{text:.60}`", error.message())) }
        })?;
        reader.read_settings(table.get_ref())?;
        Ok(reader.settings)
    }
}

struct Reader<'a> {
    source: &'a str,
    settings: Settings,
    /// TOML itself refuses a key that is given twice, but not in two spellings.
    seen: BTreeSet<&'static str>,
}

impl Reader<'_> {
    fn read_settings(&mut self, table: &DeTable) -> Result<(), LineError> {
        for (offset, key, value) in in_file_order(table) {
            let names_roles = same_name(key, "roles") || same_name(key, "role");
            let read = match value {
                DeValue::Table(roles) if names_roles => self.read_roles(roles).map(Ok)?,
                DeValue::Table(settings) if same_name(key, "settings") => {
                    self.read_settings(settings).map(Ok)?
                }
                DeValue::Table(_) => Err(UnknownName(unknown("table", key, ["roles", "settings"]))),
                _ if names_roles => self.add_rules(None, value),
                _ => self.set(key, value),
            };
            read.map_err(|cause| LineError { line: self.line(offset), cause })?;
        }
        Ok(())
    }

    fn read_roles(&mut self, table: &DeTable) -> Result<(), LineError> {
        for (offset, key, value) in in_file_order(table) {
            let read = match role_named(key) {
                None => Err(UnknownName(unknown("role", key, Role::ALL.iter().map(|role| role.name())))),
                role => self.add_rules(role, value),
            };
            read.map_err(|cause| LineError { line: self.line(offset), cause })?;
        }
        Ok(())
    }

    /// With a `role`, each string is a selector, and otherwise a whole rule.
    fn add_rules(&mut self, role: Option<Role>, value: &DeValue) -> Result<(), ParseError> {
        const HINT: &str = "a role takes a selector or a list of them, as in solid = [\"layer:Walls\"]";
        let rule = match (value, role) {
            (DeValue::String(selector), Some(role)) => Rule::new(role, selector.parse()?),
            (DeValue::String(rule), None) => rule.parse()?,
            (DeValue::Array(all), _) => {
                return all.iter().try_for_each(|one| self.add_rules(role, one.get_ref()));
            }
            _ => return Err(Syntax(HINT.to_owned())),
        };
        self.settings.roles.push(rule);
        Ok(())
    }

    fn set(&mut self, name: &str, value: &DeValue) -> Result<(), ParseError> {
        if role_named(name).is_some() {
            return Err(Syntax(format!("`{name}` is a role, and belongs under a [roles] heading")));
        }
        let key = keys::find(name)?;
        let value = match value {
            _ if !self.seen.insert(key.0) => Err(Repeated(key.0)),
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
                Ok(whole) => Ok(whole.to_string()),
                Err(error) => Err(Syntax(error.to_string())),
            },
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Boolean(on) => Ok(on.to_string()),
            _ => Err(Syntax(format!("`{}` takes one number or word, not this {}", key.0, value.type_str()))),
        };
        key.set(&mut self.settings, &value?)
    }

    fn line(&self, offset: usize) -> usize {
        self.source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }
}

fn role_named(name: &str) -> Option<Role> {
    Role::ALL.iter().copied().find(|role| same_name(role.name(), name))
}

/// Each entry with the offset of its key. The order matters, as a later role outranks an earlier one.
fn in_file_order<'a>(table: &'a DeTable) -> Vec<(usize, &'a str, &'a DeValue<'a>)> {
    let entries =
        table.iter().map(|(key, value)| (key.span().start, key.get_ref().as_ref(), value.get_ref()));
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|&(offset, ..)| offset);
    entries
}
