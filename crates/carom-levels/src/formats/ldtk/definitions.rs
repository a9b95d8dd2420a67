//! LDtk's definitions: IntGrid values, tilesets, entities and how layers are drawn.

use std::collections::HashMap;
use std::sync::Arc;

use carom::Vec2;

use super::numbers::{Id, Natural};
use super::{fields, schema};
use crate::formats::figure::rounded;
use crate::model::{Marks, Properties, Value};

#[derive(Default)]
pub(super) struct Definitions {
    /// By layer definition and value. A value's group is a property of it.
    values: HashMap<(Id, u32), Marks>,
    /// By tileset and tile. Each enum tag is a property, beside those in its custom data.
    tiles: HashMap<(Id, u32), Properties>,
    styles: HashMap<Id, Style>,
    tilesets: HashMap<Id, Tileset>,
    entities: HashMap<String, schema::EntityDefinition>,
}

/// How a layer is drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// The share of the view's motion that it follows.
    pub drift: Vec2,
    /// It is also drawn smaller by that share.
    pub scales: bool,
    pub pivot: Vec2,
}

pub(super) struct Tileset {
    /// LDtk's own icons have no file.
    pub texture: Option<usize>,
    pub grid: Option<f32>,
}

impl Definitions {
    /// `texture` numbers the image at a path.
    pub fn new(definitions: schema::Definitions, mut texture: impl FnMut(&str) -> Option<usize>) -> Self {
        let entities = definitions.entities.0.into_iter().flatten();
        let entities = entities.map(|entity| (entity.identifier.clone(), entity)).collect();
        let mut known = Self { entities, ..Self::default() };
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
            let [drift, pivot] = [
                [layer.parallax_factor_x, layer.parallax_factor_y],
                [layer.tile_pivot_x.0, layer.tile_pivot_y.0],
            ]
            .map(|pair| rounded(pair.map(|share| share.unwrap_or_default().0)));
            known
                .styles
                .insert(layer.uid, Style { drift, scales: layer.parallax_scaling.0.unwrap_or(true), pivot });
        }
        let mut tags = HashMap::<_, Vec<Arc<str>>>::new();
        for tileset in definitions.tilesets {
            let (texture, grid) =
                (tileset.rel_path.0.as_deref().and_then(&mut texture), tileset.tile_grid_size.0);
            known.tilesets.insert(tileset.uid, Tileset { texture, grid: grid.map(|grid| grid.0 as f32) });
            for custom in tileset.custom_data.0.iter().flatten() {
                known.tiles.insert((tileset.uid, custom.tile_id.0), fields::custom_data(&custom.data));
            }
            for tag in tileset.enum_tags {
                let name = Arc::from(tag.enum_value_id);
                for Natural(id) in tag.tile_ids {
                    tags.entry((tileset.uid, id)).or_default().push(Arc::clone(&name));
                }
            }
        }
        for (tile, names) in tags {
            let properties = known.tiles.entry(tile).or_default();
            *properties = flags(names).inheriting(properties);
        }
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

    pub fn style(&self, layer: &schema::Layer) -> Style {
        layer.layer_def_uid.and_then(|uid| self.styles.get(&uid)).copied().unwrap_or_default()
    }

    pub fn tileset(&self, uid: Id) -> Option<&Tileset> {
        self.tilesets.get(&uid)
    }

    pub fn entity(&self, entity: &schema::Entity) -> Option<&schema::EntityDefinition> {
        self.entities.get(&entity.identifier)
    }
}

pub(super) fn flags(names: impl IntoIterator<Item = Arc<str>>) -> Properties {
    Properties::new(names.into_iter().map(|name| (name, Value::Bool(true))).collect())
}
