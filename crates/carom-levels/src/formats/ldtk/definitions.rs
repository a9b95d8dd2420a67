//! LDtk's definitions: IntGrid values, tile enum tags and parallax.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::numbers::{Id, Natural};
use super::schema;
use crate::model::{Marks, Properties, Value};

#[derive(Default)]
pub(super) struct Definitions {
    /// By layer definition and value. A value's group is a property of it.
    values: HashMap<(Id, u32), Marks>,
    /// By tileset and tile. Each enum tag is a property.
    tiles: HashMap<(Id, u32), Properties>,
    with_parallax: HashSet<Id>,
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
                let marks = Marks { name, properties, ..Marks::default() };
                known.values.insert((layer.uid, value.value.0), marks);
            }
            let factors = [layer.parallax_factor_x, layer.parallax_factor_y];
            if factors.iter().flatten().any(|factor| factor.0 != 0.0) {
                known.with_parallax.insert(layer.uid);
            }
        }
        let mut tags = HashMap::<_, Vec<Arc<str>>>::new();
        for tileset in definitions.tilesets {
            for tag in tileset.enum_tags {
                let name = Arc::from(tag.enum_value_id);
                for Natural(id) in tag.tile_ids {
                    tags.entry((tileset.uid, id)).or_default().push(Arc::clone(&name));
                }
            }
        }
        known.tiles = tags.into_iter().map(|(tile, names)| (tile, flags(names))).collect();
        known
    }

    pub fn value(&self, layer: &schema::Layer, value: u32) -> Marks {
        let marks = layer.layer_def_uid.and_then(|uid| self.values.get(&(uid, value)));
        Marks { number: Some(value), ..marks.cloned().unwrap_or_default() }
    }

    pub fn tile(&self, layer: &schema::Layer, id: u32) -> Marks {
        let tags = layer.tileset.and_then(|uid| self.tiles.get(&(uid, id)));
        Marks { number: Some(id), properties: tags.cloned().unwrap_or_default(), ..Marks::default() }
    }

    pub fn is_tagged(&self, layer: &schema::Layer, id: u32) -> bool {
        layer.tileset.is_some_and(|uid| self.tiles.contains_key(&(uid, id)))
    }

    pub fn has_parallax(&self, layer: &schema::Layer) -> bool {
        layer.layer_def_uid.is_some_and(|uid| self.with_parallax.contains(&uid))
    }
}

fn flags(names: impl IntoIterator<Item = Arc<str>>) -> Properties {
    Properties::new(names.into_iter().map(|name| (name, Value::Bool(true))).collect())
}
