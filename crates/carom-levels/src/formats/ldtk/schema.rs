//! The parts of LDtk's JSON schema that Carom uses.
//! Whatever some version leaves out is optional, and unknown fields are passed over.

use serde::Deserialize;

use super::numbers::loose;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub json_version: String,
    #[serde(default, deserialize_with = "loose")]
    pub default_grid_size: Option<f64>,
    pub world_layout: Option<String>,
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    #[serde(deserialize_with = "loose")]
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
    #[serde(default, deserialize_with = "loose")]
    pub parallax_factor_x: Option<f64>,
    #[serde(default, deserialize_with = "loose")]
    pub parallax_factor_y: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    #[serde(deserialize_with = "loose")]
    pub value: u32,
    pub identifier: Option<String>,
    #[serde(default, deserialize_with = "loose")]
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    #[serde(deserialize_with = "loose")]
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    #[serde(deserialize_with = "loose")]
    pub uid: i64,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    #[serde(deserialize_with = "loose")]
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    #[serde(default, deserialize_with = "loose")]
    pub uid: Option<i64>,
    pub iid: Option<String>,
    #[serde(default, deserialize_with = "loose")]
    pub world_x: Option<f64>,
    #[serde(default, deserialize_with = "loose")]
    pub world_y: Option<f64>,
    #[serde(default, deserialize_with = "loose")]
    pub world_depth: Option<i64>,
    #[serde(deserialize_with = "loose")]
    pub px_wid: f64,
    #[serde(deserialize_with = "loose")]
    pub px_hei: f64,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    #[serde(default, rename = "__neighbours")]
    pub neighbors: Vec<Neighbor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Neighbor {
    pub dir: String,
    pub level_iid: Option<String>,
    #[serde(default, deserialize_with = "loose")]
    pub level_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid", deserialize_with = "loose")]
    pub columns: u32,
    #[serde(rename = "__cHei", deserialize_with = "loose")]
    pub rows: u32,
    #[serde(rename = "__gridSize", deserialize_with = "loose")]
    pub grid_size: f64,
    #[serde(default, rename = "__pxTotalOffsetX", deserialize_with = "loose")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY", deserialize_with = "loose")]
    pub offset_y: f64,
    #[serde(default, rename = "__tilesetDefUid", deserialize_with = "loose")]
    pub tileset: Option<i64>,
    #[serde(default, deserialize_with = "loose")]
    pub layer_def_uid: Option<i64>,
    pub visible: Option<serde_json::Value>,
    #[serde(default, deserialize_with = "loose")]
    pub int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    #[serde(deserialize_with = "loose")]
    pub px: [f64; 2],
    #[serde(deserialize_with = "loose")]
    pub t: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    #[serde(deserialize_with = "loose")]
    pub px: [f64; 2],
    #[serde(default, rename = "__pivot", deserialize_with = "loose")]
    pub pivot: [f64; 2],
    #[serde(default, deserialize_with = "loose")]
    pub width: Option<f64>,
    #[serde(default, deserialize_with = "loose")]
    pub height: Option<f64>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default, rename = "__type")]
    pub kind: String,
    #[serde(default, rename = "__value")]
    pub value: serde_json::Value,
}
