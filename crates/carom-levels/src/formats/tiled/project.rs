//! The custom classes and enums of a `.tiled-project`. A map stores only what differs from their defaults.

use std::collections::HashMap;
use std::sync::Arc;

use carom_text::quoted;

use super::Reader;
use super::properties::plain_value;
use crate::formats::document::{self, Node};
use crate::io::files;
use crate::model::{Allowance, Error, Marks, Properties, Result, Value, Within, limits, parse_color};

/// How many folders above a map its project is looked for.
const MOST_FOLDERS_UP: usize = 8;

#[derive(Default)]
pub(super) struct Types {
    classes: HashMap<String, Class>,
    enums: HashMap<String, Enum>,
}

struct Class {
    /// The type of each member, and its custom type if it has one.
    members: HashMap<String, (String, String)>,
    defaults: Properties,
    /// What may have it as its class. Older projects do not say.
    uses: Option<Vec<String>>,
}

struct Enum {
    values: Vec<Arc<str>>,
    are_flags: bool,
}

impl Types {
    pub fn knows(&self, name: &str) -> bool {
        self.classes.contains_key(name) || self.enums.contains_key(name)
    }

    /// Fills in the defaults of their class, if it is one for any of these `uses`.
    pub fn complete(&self, marks: Marks, uses: &[&str]) -> Marks {
        let suits = |class: &&Class| {
            class.uses.as_ref().is_none_or(|known| known.iter().any(|known| uses.contains(&known.as_str())))
        };
        let Some(class) = self.classes.get(&*marks.class).filter(suits) else { return marks };
        Marks { properties: self.instance(class, &marks.properties), ..marks }
    }

    /// A value of a custom type: an enum by its name, and a class with all its members.
    pub fn resolve(&self, custom: &str, value: Value) -> Value {
        match (self.classes.get(custom), self.enums.get(custom), value) {
            (Some(class), _, Value::Class(own)) => Value::Class(self.instance(class, &own)),
            (Some(class), _, Value::Null | Value::List(_)) => Value::Class(class.defaults.clone()),
            (_, Some(choices), Value::Int(number)) => choices.name(number).unwrap_or(Value::Int(number)),
            (_, Some(_), Value::Text(none)) if none.is_empty() => Value::Int(0),
            (.., value) => value,
        }
    }

    fn instance(&self, class: &Class, own: &Properties) -> Properties {
        let typed = own.iter().map(|(name, value)| match class.members.get(name) {
            Some((kind, custom)) => (name.into(), self.member(kind, custom, value.clone())),
            None => (name.into(), value.clone()),
        });
        Properties::new(typed.collect()).inheriting(&class.defaults)
    }

    /// JSON and Lua save the members of a class without their types.
    fn member(&self, kind: &str, custom: &str, value: Value) -> Value {
        match (kind, value) {
            ("object", Value::Int(0)) => Value::Null,
            ("object", Value::Int(id)) => Value::Reference(id.to_string().into()),
            ("float", Value::Int(number)) => Value::Float(number as f64),
            ("file", Value::Text(path)) => Value::File(path),
            ("color", Value::Text(text)) => parse_color(&text).map_or(Value::Null, Value::Color),
            (_, value) => self.resolve(custom, value),
        }
    }
}

impl Enum {
    /// As the enum would be saved as a string. No flags at all have no name.
    fn name(&self, number: i64) -> Option<Value> {
        if !self.are_flags {
            return self.values.get(usize::try_from(number).ok()?).cloned().map(Value::Text);
        }
        let set = self.values.iter().zip(0..i64::BITS).filter(|(_, bit)| number >> bit & 1 == 1);
        let names: Vec<_> = set.map(|(name, _)| &**name).collect();
        (!names.is_empty()).then(|| Value::Text(names.join(",").into()))
    }
}

/// Builds each class after those that it holds.
struct Builder<'n, 'a> {
    types: Types,
    waiting: HashMap<&'n str, &'n Node<'a>>,
    weight: Allowance,
    /// From the project's paths to the map's.
    rebase: &'n dyn Fn(Value) -> Value,
}

impl Builder<'_, '_> {
    /// A class is taken off the waiting list first, so one that holds itself does not recur.
    fn build(&mut self, name: &str, depth: usize) -> Result<()> {
        let Some(node) = self.waiting.remove(name) else { return Ok(()) };
        limits::NESTING.check(depth)?;
        let (mut members, mut defaults) = (HashMap::new(), Vec::new());
        let mut weight = Allowance::new(limits::CLASS);
        for member in node.items("members", "").chain(node.items("properties", "property")) {
            let (kind, name) = (member.text("type"), member.text("name"));
            let custom = Some(member.text("propertyType")).filter(|custom| !custom.is_empty());
            let custom = custom.unwrap_or(member.text("propertytype"));
            self.build(custom, depth + 1)?;
            let given = member.get("value").or(member.get("default")).unwrap_or(&Node::Null);
            let value = match plain_value(kind, given).within(|| format!("member {}", quoted(name)))? {
                // Unlike one that was added by hand, it is not a mark.
                Value::Text(text) | Value::File(text) if text.is_empty() => Value::Null,
                value => self.types.member(kind, custom, value.mapped(self.rebase)),
            };
            weight.spend(value.weight())?;
            self.weight.spend(value.weight())?;
            members.insert(name.to_owned(), (kind.to_owned(), custom.to_owned()));
            defaults.push((name.into(), value));
        }
        let uses = node.get("useAs").map(|_| texts(node, "useAs").map(str::to_owned).collect());
        self.types
            .classes
            .insert(name.to_owned(), Class { members, defaults: Properties::new(defaults), uses });
        Ok(())
    }
}

fn texts<'n>(node: &'n Node<'_>, key: &'n str) -> impl Iterator<Item = &'n str> {
    node.items(key, "").filter_map(|item| if let Node::Text(text) = item { Some(&**text) } else { None })
}

impl Reader<'_, '_> {
    /// The types of the nearest project that is beside the map, or above it with the map in its folders.
    /// A map opens without them, so a project that cannot be used is a warning.
    pub(super) fn project_types(&mut self) -> Types {
        let map = self.reading.path.clone();
        for up in 0..=MOST_FOLDERS_UP {
            let folder = files::join(&map, &"../".repeat(up));
            let mut names = self.reading.store.list(&folder);
            names.retain(|name| name.to_lowercase().ends_with(".tiled-project"));
            for name in names {
                let path = files::join(&map, &format!("{}{name}", "../".repeat(up)));
                match self.project(&path, up) {
                    Ok(None) => {}
                    Ok(Some(types)) => return types,
                    Err(error) => self
                        .reading
                        .warnings
                        .left_out(error.within(format_args!("project {}", quoted(&path)))),
                }
            }
        }
        Types::default()
    }

    /// `up` is how many folders above the map it is.
    fn project(&mut self, path: &str, up: usize) -> Result<Option<Types>> {
        let (text, _) = self.reading.fetch(path)?;
        let (_, root) = document::parse(&text)?;
        let to_map = self.reading.store.folders_above(&self.reading.path, up).join("/").to_lowercase() + "/";
        let holds_map = |folder: &str| {
            let folder = files::join("", folder).to_lowercase();
            folder.is_empty() || folder.starts_with("..") || to_map.starts_with(&(folder + "/"))
        };
        if up > 0 && texts(&root, "folders").next().is_some() && !texts(&root, "folders").any(holds_map) {
            return Ok(None);
        }
        // Before version 1.9, the classes of objects had a file of their own.
        let older = match root.text("objectTypesFile") {
            "" => None,
            source => {
                let fetched = self.reading.fetch(&files::join(path, source));
                self.reading.tolerate(fetched, || format!("object types {}", quoted(source)))?
            }
        };
        let older = older.as_ref().map(|(text, _)| document::parse(text)).transpose()?.map(|(_, root)| root);
        let older: Vec<_> = match &older {
            Some(Node::List(types)) => types.iter().collect(),
            other => other.iter().flat_map(|root| root.items("", "objecttype")).collect(),
        };
        if !matches!(root, Node::Map(_)) {
            return Err(Error::malformed("it is not a Tiled project"));
        }

        let rebase = &|value| super::properties::rebased(value, path, &self.opened);
        let (types, waiting) = Default::default();
        let mut builder = Builder { types, waiting, weight: Allowance::new(limits::PROPERTIES), rebase };
        let mut classes = Vec::new();
        for node in older.into_iter().chain(root.items("propertyTypes", "")) {
            if node.get("values").is_some() {
                let values = texts(node, "values").map(Arc::from).collect();
                let choices = Enum { values, are_flags: node.flag("valuesAsFlags")?.unwrap_or(false) };
                builder.types.enums.insert(node.text("name").to_owned(), choices);
            } else if !node.text("name").is_empty() {
                builder.waiting.insert(node.text("name"), node);
                classes.push(node.text("name"));
            }
        }
        for name in classes {
            builder.build(name, 0).within(|| format!("class {}", quoted(name)))?;
        }
        Ok(Some(builder.types))
    }
}
