//! LDtk's definitions: IntGrid values, tile enum tags and parallax.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::schema;
use crate::model::{Marks, Properties, Value};

#[derive(Default)]
pub(super) struct Definitions {
    /// By layer definition and value. A value's group is a property of it.
    values: HashMap<(i64, u32), Marks>,
    /// By tileset and tile. Each enum tag is a property.
    tiles: HashMap<(i64, u32), Marks>,
    with_parallax: HashSet<i64>,
}

impl Definitions {
    pub fn new(definitions: schema::Definitions) -> Self {
        let mut known = Self::default();
        for layer in definitions.layers {
            let groups = layer.int_grid_values_groups.into_iter();
            let groups: HashMap<_, _> =
                groups.filter_map(|group| Some((group.uid, flags([group.identifier?.into()])))).collect();
            for value in layer.int_grid_values {
                let properties =
                    value.group_uid.and_then(|uid| groups.get(&uid)).cloned().unwrap_or_default();
                let name = value.identifier.unwrap_or_default().into();
                known.values.insert((layer.uid, value.value), Marks { name, properties, ..Marks::default() });
            }
            if [layer.parallax_factor_x, layer.parallax_factor_y]
                .iter()
                .flatten()
                .any(|&factor| factor != 0.0)
            {
                known.with_parallax.insert(layer.uid);
            }
        }
        let mut tags = HashMap::<_, Vec<Arc<str>>>::new();
        for tileset in definitions.tilesets {
            for tag in tileset.enum_tags {
                let name = Arc::from(tag.enum_value_id);
                tag.tile_ids
                    .iter()
                    .for_each(|&id| tags.entry((tileset.uid, id)).or_default().push(Arc::clone(&name)));
            }
        }
        known.tiles = tags
            .into_iter()
            .map(|(tile, names)| (tile, Marks { properties: flags(names), ..Marks::default() }))
            .collect();
        known
    }

    pub fn value(&self, layer: &schema::Layer, value: u32) -> Marks {
        numbered(layer.layer_def_uid.and_then(|uid| self.values.get(&(uid, value))), value)
    }

    pub fn tile(&self, layer: &schema::Layer, id: u32) -> Marks {
        numbered(layer.tileset.and_then(|uid| self.tiles.get(&(uid, id))), id)
    }

    pub fn is_tagged(&self, layer: &schema::Layer, id: u32) -> bool {
        layer.tileset.is_some_and(|uid| self.tiles.contains_key(&(uid, id)))
    }

    pub fn has_parallax(&self, layer: &schema::Layer) -> bool {
        layer.layer_def_uid.is_some_and(|uid| self.with_parallax.contains(&uid))
    }
}

fn numbered(marks: Option<&Marks>, number: u32) -> Marks {
    Marks { number: Some(number), ..marks.cloned().unwrap_or_default() }
}

fn flags(names: impl IntoIterator<Item = Arc<str>>) -> Properties {
    Properties::new(names.into_iter().map(|name| (name, Value::Bool(true))).collect())
}
