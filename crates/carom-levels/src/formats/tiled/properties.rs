//! Tiled's custom properties.

use std::cell::LazyCell;
use std::collections::HashMap;

use carom_text::{parse_flag, quoted};

use super::{Place, Reader};
use crate::formats::document::{CONTENT, Node};
use crate::model::{Error, Marks, Properties, Result, Value, limits, parse_color};

type Warn<'w> = &'w mut dyn FnMut(Error);

impl Reader<'_, '_> {
    /// The class and the custom properties of a map, layer, tile or object.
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
        let mut warn = |error: Error| self.reading.warnings.left_out(error.within(&*place));
        read_table(table, types, &mut warn)
    }
}

fn read_table(table: &Node<'_>, types: &Node<'_>, warn: Warn<'_>) -> Properties {
    let types: HashMap<_, _> = types.entries().iter().map(|(name, kind)| (name, kind)).collect();
    let mut entries = Vec::new();
    let mut keep = |name: &str, value: Result<Value>, warn: Warn<'_>| match value {
        Ok(value) => entries.push((name.into(), value)),
        Err(error) => warn(error.within(format_args!("property {}", quoted(name)))),
    };
    if let Node::List(properties) = table {
        properties.iter().for_each(|property| keep(property.text("name"), declared(property, warn), warn));
    }
    for (key, node) in table.entries() {
        match (node, types.get(key)) {
            (Node::Map(_), _) if key == "property" => keep(node.text("name"), declared(node, warn), warn),
            (_, Some(Node::Text(kind))) => keep(key, typed(kind, node, warn), warn),
            _ => keep(key, typed("", node, warn), warn),
        }
    }
    Properties::new(entries)
}

/// A property or list item that states its own type.
fn declared(property: &Node<'_>, warn: Warn<'_>) -> Result<Value> {
    let kind = property.text("type");
    match (property.get("value").or_else(|| property.get(CONTENT)), kind) {
        (Some(value), _) => typed(kind, value, warn),
        (None, "class") => Ok(Value::Class(read_table(property.child("properties"), &Node::Null, warn))),
        (None, "list") => list(property.items("", "item"), warn),
        (None, _) => Ok(Value::Text("".into())),
    }
}

fn list<'n, 'a: 'n>(items: impl Iterator<Item = &'n Node<'a>>, warn: Warn<'_>) -> Result<Value> {
    let values = items.map(|item| match item.get("type") {
        Some(_) => declared(item, warn),
        None => typed("", item.get("value").unwrap_or(item), warn),
    });
    Ok(Value::List(values.collect::<Result<_>>()?))
}

/// With no `kind`, the value is taken as JSON gives it.
fn typed(kind: &str, node: &Node<'_>, warn: Warn<'_>) -> Result<Value> {
    let number = || node.as_number().ok_or_else(|| node.is_not("its value", "a finite number"));
    Ok(match (kind, node) {
        (_, Node::Null) => Value::Null,
        (_, Node::Bool(flag)) => Value::Bool(*flag),
        (_, Node::Map(_)) => Value::Class(read_table(node, &Node::Null, warn)),
        (_, Node::List(items)) => list(items.iter(), warn)?,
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
