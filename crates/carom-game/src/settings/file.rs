//! Settings, roles and objects' properties from a TOML file.

use carom::vec2;
use carom_levels::{Amendment, Role, Rule, Selector, Value};
use carom_text::{same_name, unknown};
use toml::de::{DeTable, DeValue};

use super::Settings;
use super::keys::{self, Key};
use crate::error::LineError;
use crate::error::ParseError::{self, Repeated, Syntax, UnknownName};

/// Something from a file, with its line.
#[derive(Clone)]
pub struct Lined<T> {
    pub line: usize,
    pub item: T,
}

/// What a file says for all levels, or for one.
#[derive(Clone, Default)]
pub struct Section {
    assignments: Vec<(&'static Key, String)>,
    pub roles: Vec<Lined<Rule>>,
    pub objects: Vec<Lined<Amendment>>,
    /// Whether a check of the whole folder leaves the level out.
    pub skip: bool,
}

impl Section {
    pub fn apply_to(&self, settings: &mut Settings) {
        for (key, value) in &self.assignments {
            key.set(settings, value).expect("each value was tried when the file was read");
        }
    }
}

#[derive(Clone, Default)]
pub struct SettingsFile {
    pub shared: Section,
    /// Each `[levels.NAME]`.
    pub levels: Vec<(Lined<String>, Section)>,
}

impl SettingsFile {
    pub fn parse(text: &str) -> Result<Self, LineError> {
        // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
        let source = if DeTable::parse(text).is_ok() { text } else { &text.replace('\u{a0}', " ") };
        let reader = Reader { line_ends: source.match_indices('\n').map(|(offset, _)| offset).collect() };
        let table = DeTable::parse(source).map_err(|error| {
            let line = reader.line(error.span().map_or(0, |span| span.start));
            let text = source.lines().nth(line - 1).unwrap_or_default().trim();
            LineError { line, cause: Syntax(format!("{}, in `{text:.60}`", error.message())) }
        })?;
        let mut file = Self::default();
        reader.read_section(table.get_ref(), &mut file.shared, Some(&mut file.levels))?;
        Ok(file)
    }
}

struct Reader {
    line_ends: Vec<usize>,
}

impl Reader {
    /// `levels` is there for the top of the file alone.
    fn read_section(
        &self,
        table: &DeTable,
        section: &mut Section,
        mut levels: Option<&mut Vec<(Lined<String>, Section)>>,
    ) -> Result<(), LineError> {
        for (offset, key, value) in in_file_order(table) {
            let (line, is_top) = (self.line(offset), levels.is_some());
            let is = |plural: &str| same_name(key, plural) || same_name(key, plural.trim_end_matches('s'));
            let read = match (value, &mut levels) {
                (DeValue::Table(roles), _) if is("roles") => self.read_roles(roles, section).map(Ok)?,
                (DeValue::Table(settings), levels) if same_name(key, "settings") => {
                    self.read_section(settings, section, levels.as_deref_mut()).map(Ok)?
                }
                (DeValue::Table(each), Some(levels)) if is("levels") => {
                    self.read_levels(each, levels).map(Ok)?
                }
                (_, _) if is("objects") => self.read_objects(line, value, section).map(Ok)?,
                (DeValue::Table(_), None) if keys::find(key).is_err() => Err(UnknownName(format!(
                    "{}; a level's name with a dot in it needs quotes",
                    unknown("table", key, ["roles", "settings", "objects"])
                ))),
                (DeValue::Table(_), _) => {
                    Err(UnknownName(unknown("table", key, ["roles", "settings", "levels", "objects"])))
                }
                _ if is("roles") => add_rules(None, value, line, section),
                (DeValue::Boolean(skip), _) if !is_top && same_name(key, "skip") => {
                    section.skip = *skip;
                    Ok(())
                }
                _ => assign(key, value, section),
            };
            read.map_err(|cause| LineError { line, cause })?;
        }
        Ok(())
    }

    fn read_levels(
        &self,
        table: &DeTable,
        levels: &mut Vec<(Lined<String>, Section)>,
    ) -> Result<(), LineError> {
        for (offset, name, value) in in_file_order(table) {
            let (line, mut section) = (self.line(offset), Section::default());
            let DeValue::Table(table) = value else {
                let cause = Syntax(format!(
                    "`{name:.60}` belongs under a heading that names its level, as in [levels.cave]"
                ));
                return Err(LineError { line, cause });
            };
            self.read_section(table, &mut section, None)?;
            levels.push((Lined { line, item: name.to_owned() }, section));
        }
        Ok(())
    }

    fn read_roles(&self, table: &DeTable, section: &mut Section) -> Result<(), LineError> {
        for (offset, key, value) in in_file_order(table) {
            let line = self.line(offset);
            let read = known_role(key).and_then(|role| add_rules(Some(role), value, line, section));
            read.map_err(|cause| LineError { line, cause })?;
        }
        Ok(())
    }

    fn read_objects(&self, line: usize, value: &DeValue, section: &mut Section) -> Result<(), LineError> {
        const HINT: &str = "each [[objects]] needs a selector, as in select = \"name:lift\"";
        let no_selector = LineError { line, cause: Syntax(HINT.to_owned()) };
        let entries = match value {
            DeValue::Table(table) => in_file_order(table),
            DeValue::Array(all) => {
                let mut all = all.iter();
                return all.try_for_each(|one| {
                    self.read_objects(self.line(one.span().start), one.get_ref(), section)
                });
            }
            _ => return Err(no_selector),
        };
        let (select, properties): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|(_, key, _)| same_name(key, "select"));
        let &[(offset, _, select)] = &select[..] else { return Err(no_selector) };
        let line = self.line(offset);
        for selector in strings(select).ok_or(no_selector)? {
            let selector: Selector =
                selector.parse().map_err(|error| LineError { line, cause: ParseError::Rule(error) })?;
            // One for each property, so that each has its own line. The first has the selector's.
            let bare = Amendment::new(selector.clone());
            section.objects.push(Lined { line, item: bare.clone() });
            for &(offset, key, value) in &properties {
                let line = self.line(offset);
                let read = match value {
                    DeValue::String(role) if same_name(key, "role") => known_role(role).map(|role| {
                        section.roles.push(Lined { line, item: Rule::new(role, selector.clone()) })
                    }),
                    _ => property(key, value).map(|value| {
                        section.objects.push(Lined { line, item: bare.clone().set(key, value) })
                    }),
                };
                read.map_err(|cause| LineError { line, cause })?;
            }
        }
        Ok(())
    }

    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }
}

/// One string, or a list of them.
fn strings<'a>(value: &'a DeValue) -> Option<Vec<&'a str>> {
    match value {
        DeValue::String(text) => Some(vec![text]),
        DeValue::Array(all) => {
            all.iter().map(|one| strings(one.get_ref())).collect::<Option<Vec<_>>>().map(|all| all.concat())
        }
        _ => None,
    }
}

/// With a `role`, each string is a selector, and otherwise a whole rule.
fn add_rules(
    role: Option<Role>,
    value: &DeValue,
    line: usize,
    section: &mut Section,
) -> Result<(), ParseError> {
    const HINT: &str = "a role takes a selector or a list of them, as in solid = [\"layer:Walls\"]";
    for text in strings(value).ok_or_else(|| Syntax(HINT.to_owned()))? {
        let item = match role {
            Some(role) => Rule::new(role, text.parse()?),
            None => text.parse()?,
        };
        section.roles.push(Lined { line, item });
    }
    Ok(())
}

fn assign(name: &str, value: &DeValue, section: &mut Section) -> Result<(), ParseError> {
    if role_named(name).is_some() {
        return Err(Syntax(format!("`{name}` is a role, and belongs under a [roles] heading")));
    }
    let key = keys::find(name)?;
    // TOML itself refuses a key that is given twice, but not in two spellings.
    if section.assignments.iter().any(|(other, _)| other.0 == key.0) {
        return Err(Repeated(key.0));
    }
    let text = match plain(value) {
        Some(Value::Text(text)) => text.to_string(),
        Some(Value::Int(whole)) => whole.to_string(),
        Some(Value::Float(number)) => number.to_string(),
        Some(Value::Bool(on)) => on.to_string(),
        Some(Value::Point(point)) if key.0 == "spawn" => format!("{},{}", point.x, point.y),
        _ => {
            return Err(Syntax(format!(
                "`{}` takes one number or word, not this {}",
                key.0,
                value.type_str()
            )));
        }
    };
    key.set(&mut Settings::default(), &text)?;
    section.assignments.push((key, text));
    Ok(())
}

fn property(name: &str, value: &DeValue) -> Result<Value, ParseError> {
    // A line that is added at the end of a file lands under the last heading.
    if let Ok(key) = keys::find(name) {
        return Err(Syntax(format!("`{}` is a setting, and belongs above the first heading", key.0)));
    }
    plain(value).ok_or_else(|| {
        Syntax(format!(
            "`{name:.60}` takes a number, a word, true, false, a point as [x, y] or a list of those"
        ))
    })
}

/// A list of two numbers is a point.
fn plain(value: &DeValue) -> Option<Value> {
    Some(match value {
        DeValue::String(text) => Value::Text((**text).into()),
        DeValue::Integer(whole) => match i64::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => Value::Int(whole),
            Err(_) => Value::Float(whole.as_str().parse().ok()?),
        },
        DeValue::Float(number) => Value::Float(number.as_str().parse().ok()?),
        DeValue::Boolean(on) => Value::Bool(*on),
        DeValue::Array(all) => {
            let all: Vec<_> = all.iter().map(|one| plain(one.get_ref())).collect::<Option<_>>()?;
            match &all[..] {
                [x @ (Value::Int(_) | Value::Float(_)), y @ (Value::Int(_) | Value::Float(_))] => {
                    Value::Point(vec2(x.as_number()?, y.as_number()?))
                }
                _ => Value::List(all.into()),
            }
        }
        _ => return None,
    })
}

fn known_role(name: &str) -> Result<Role, ParseError> {
    role_named(name)
        .ok_or_else(|| UnknownName(unknown("role", name, Role::ALL.iter().map(|role| role.name()))))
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
