//! Tiled's custom properties.

use std::cell::LazyCell;
use std::collections::HashMap;

use carom_text::{parse_flag, quoted};

use super::project::Types;
use super::{Place, Reader};
use crate::formats::document::{CONTENT, Node};
use crate::io::files;
use crate::model::{Allowance, Error, Marks, Properties, Result, Value, limits, parse_color};

/// What reading a table of properties needs.
struct Table<'t> {
    types: &'t Types,
    /// For the defaults that custom types bring in.
    budget: &'t mut Allowance,
    warn: &'t mut dyn FnMut(Error),
    /// Is told of each enum that is saved as a number, and that no project defines.
    lacks: &'t mut dyn FnMut(&str),
}

impl Reader<'_, '_> {
    /// The class and the custom properties of a map, layer, tile or object, without the class's defaults.
    pub(super) fn marks(&mut self, owner: &Node<'_>, class: &str, place: Place<'_>) -> Marks {
        let properties = self.property_table(owner.child("properties"), owner.child("propertytypes"), place);
        Marks { class: class.into(), properties, ..Marks::default() }
    }

    /// `types` is where JSON from before version 1.2 keeps the type of each property.
    pub(super) fn property_table(
        &mut self,
        table: &Node<'_>,
        types: &Node<'_>,
        place: Place<'_>,
    ) -> Properties {
        let place = LazyCell::new(place);
        let warn = &mut |error: Error| self.reading.warnings.left_out(error.within(&*place));
        let lacks = &mut |name: &str| self.unknown_enums.extend([name.to_owned()]);
        let mut properties =
            Table { types: &self.types, budget: &mut self.defaults, warn, lacks }.read(table, types);
        if self.is_lua {
            properties = properties.mapped(&lua_reference);
        }
        match self.following.last().unwrap_or(&self.reading.path) {
            file if *file == self.opened => properties,
            file => properties.mapped(&|value| rebased(value, file, &self.opened)),
        }
    }
}

/// A path in the file `from`, as the file `to` would give it.
pub(super) fn rebased(value: Value, from: &str, to: &str) -> Value {
    match value {
        Value::File(path) if !path.is_empty() && !path.contains("://") && !files::is_absolute(&path) => {
            Value::File(files::relative(to, &files::join(from, &path)).into())
        }
        other => other,
    }
}

/// Lua writes a reference as `{ id = 7 }`.
fn lua_reference(value: Value) -> Value {
    let Value::Class(members) = &value else { return value };
    let only = members.iter().next().filter(|_| members.iter().len() == 1);
    match only {
        Some(("id", Value::Int(0))) => Value::Null,
        Some(("id", Value::Int(id))) => Value::Reference(id.to_string().into()),
        _ => value,
    }
}

/// A value by itself, with no custom types.
pub(super) fn plain_value(kind: &str, node: &Node<'_>) -> Result<Value> {
    let (types, budget) = (&Types::default(), &mut Allowance::new(limits::PROPERTIES));
    let is_blank = matches!(node, Node::Text(text) if text.is_empty());
    Table { types, budget, warn: &mut drop, lacks: &mut |_| {} }.typed(if is_blank { "" } else { kind }, node)
}

impl Table<'_> {
    fn read(&mut self, table: &Node<'_>, types: &Node<'_>) -> Properties {
        let types: HashMap<_, _> = types.entries().iter().map(|(name, kind)| (name, kind)).collect();
        let mut values = Vec::new();
        if let Node::List(properties) = table {
            values.extend(properties.iter().map(|property| (property.text("name"), self.declared(property))));
        }
        for (key, node) in table.entries() {
            values.push(match (node, types.get(key)) {
                (Node::Map(_), _) if key == "property" => (node.text("name"), self.declared(node)),
                (_, Some(Node::Text(kind))) => (key, self.typed(kind, node)),
                _ => (key, self.typed("", node)),
            });
        }
        let mut entries = Vec::new();
        for (name, value) in values {
            match value {
                Ok(value) => entries.push((name.into(), value)),
                Err(error) => (self.warn)(error.within(format_args!("property {}", quoted(name)))),
            }
        }
        Properties::new(entries)
    }

    /// A property or list item that states its own type.
    fn declared(&mut self, property: &Node<'_>) -> Result<Value> {
        let kind = property.text("type");
        let value = match (property.get("value").or_else(|| property.get(CONTENT)), kind) {
            (Some(value), _) => self.typed(kind, value)?,
            (None, "class") => Value::Class(self.read(property.child("properties"), &Node::Null)),
            (None, "list") => self.list(property.items("", "item"))?,
            (None, _) => Value::Text("".into()),
        };
        match property.text("propertytype") {
            "" => Ok(value),
            custom if self.types.knows(custom) => {
                self.budget.spend(0)?;
                let value = self.types.resolve(custom, value);
                self.budget.spend(value.weight()).map(|()| value)
            }
            custom => {
                if matches!(value, Value::Int(_)) {
                    (self.lacks)(custom);
                }
                Ok(value)
            }
        }
    }

    fn list<'n, 'a: 'n>(&mut self, items: impl Iterator<Item = &'n Node<'a>>) -> Result<Value> {
        let values = items.map(|item| match item.get("type") {
            Some(_) => self.declared(item),
            None => self.typed("", item.get("value").unwrap_or(item)),
        });
        Ok(Value::List(values.collect::<Result<_>>()?))
    }

    /// With no `kind`, the value is taken as JSON gives it.
    fn typed(&mut self, kind: &str, node: &Node<'_>) -> Result<Value> {
        let number = || node.as_number().ok_or_else(|| node.is_not("its value", "a finite number"));
        Ok(match (kind, node) {
            (_, Node::Null) => Value::Null,
            (_, Node::Bool(flag)) => Value::Bool(*flag),
            (_, Node::Map(_)) => Value::Class(self.read(node, &Node::Null)),
            (_, Node::List(items)) => self.list(items.iter())?,
            (_, Node::Ids(numbers)) => {
                limits::SIBLINGS.check(numbers.len())?;
                Value::List(numbers.iter().map(|&number| Value::Int(number.into())).collect())
            }
            ("bool", Node::Number(number)) => Value::Bool(*number != 0.0),
            ("bool", Node::Text(text)) if !text.is_empty() => {
                Value::Bool(parse_flag(text).ok_or_else(|| node.is_not("its value", "true or false"))?)
            }
            ("object", _) if number()? == 0.0 => Value::Null,
            ("object", _) => Value::Reference(number()?.to_string().into()),
            ("float", _) => Value::Float(number()?),
            ("int", _) | (_, Node::Number(_)) => match number()? {
                whole if whole as i64 as f64 == whole => Value::Int(whole as i64),
                other => Value::Float(other),
            },
            ("color", Node::Text(text)) if text.is_empty() => Value::Null,
            ("color", Node::Text(text)) => {
                Value::Color(parse_color(text).ok_or_else(|| node.is_not("its value", "a colour"))?)
            }
            ("file", Node::Text(path)) => Value::File((**path).into()),
            (_, Node::Text(text)) => Value::Text(text.replace("\r\n", "\n").into()),
        })
    }
}
