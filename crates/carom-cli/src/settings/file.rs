//! Settings and roles from a TOML file.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use carom_levels::{Role, Rule};
use toml::de::{DeTable, DeValue};

use super::{Settings, keys};
use crate::text;

impl Settings {
    pub fn open(path: &Path) -> Result<Self> {
        let mut source = text::read(path)?;
        // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
        if DeTable::parse(&source).is_err() {
            source = source.replace('\u{a0}', " ");
        }
        let mut reader = Reader { path, source: &source, settings: Self::default(), seen: BTreeSet::new() };
        let table = DeTable::parse(&source).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = source.lines().nth(reader.line(offset) - 1).unwrap_or_default().trim();
            anyhow!("{}: {}, in `{line:.60}`", reader.place(offset), error.message())
        })?;
        reader.read_settings(table.get_ref())?;
        Ok(reader.settings)
    }
}

struct Reader<'a> {
    path: &'a Path,
    source: &'a str,
    settings: Settings,
    /// TOML itself refuses a key that is given twice, but not in two spellings.
    seen: BTreeSet<&'static str>,
}

impl Reader<'_> {
    fn read_settings(&mut self, table: &DeTable) -> Result<()> {
        for (offset, key, value) in in_file_order(table) {
            let names_roles = text::same_name(key, "roles") || text::same_name(key, "role");
            match value {
                DeValue::Table(roles) if names_roles => self.read_roles(roles)?,
                DeValue::Table(settings) if text::same_name(key, "settings") => {
                    self.read_settings(settings)?
                }
                DeValue::Table(_) => {
                    return Err(
                        text::unknown("table", key, ["roles", "settings"]).context(self.place(offset))
                    );
                }
                _ if names_roles => {
                    self.add_rules(value, |rule| Ok(rule.parse()?)).with_context(|| self.place(offset))?
                }
                _ => self.set(key, value).with_context(|| self.place(offset))?,
            }
        }
        Ok(())
    }

    fn read_roles(&mut self, table: &DeTable) -> Result<()> {
        for (offset, key, value) in in_file_order(table) {
            let role = Role::ALL.iter().find(|role| text::same_name(role.name(), key));
            let unknown = || text::unknown("role", key, Role::ALL.iter().map(|role| role.name()));
            role.ok_or_else(unknown)
                .and_then(|&role| self.add_rules(value, |selector| Ok(Rule::new(role, selector.parse()?))))
                .with_context(|| self.place(offset))?;
        }
        Ok(())
    }

    fn add_rules(&mut self, value: &DeValue, parse: impl Fn(&str) -> Result<Rule> + Copy) -> Result<()> {
        match value {
            DeValue::String(rule) => self.settings.roles.push(parse(rule)?),
            DeValue::Array(rules) => {
                rules.iter().try_for_each(|rule| self.add_rules(rule.get_ref(), parse))?
            }
            _ => bail!("a role takes a selector or a list of them, as in solid = [\"layer:Walls\"]"),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &DeValue) -> Result<()> {
        let is_role = Role::ALL.iter().any(|role| text::same_name(role.name(), name));
        ensure!(!is_role, "`{name}` is a role, and belongs under a [roles] heading");
        let key = keys::find(name)?;
        ensure!(self.seen.insert(key.0), "`{}` is given twice", key.0);
        let value = match value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())?.to_string(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(on) => on.to_string(),
            other => bail!("`{}` takes one number or word, not this {}", key.0, other.type_str()),
        };
        key.set(&mut self.settings, &value)
    }

    fn line(&self, offset: usize) -> usize {
        self.source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.line(offset))
    }
}

/// Each entry with the offset of its key. The order matters, as a later role outranks an earlier one.
fn in_file_order<'a>(table: &'a DeTable) -> Vec<(usize, &'a str, &'a DeValue<'a>)> {
    let entries =
        table.iter().map(|(key, value)| (key.span().start, key.get_ref().as_ref(), value.get_ref()));
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|&(offset, ..)| offset);
    entries
}
