//! The parts of LDtk's JSON schema that Carom uses.
//! Whatever some version leaves out is optional, and unknown fields are passed over.

use serde::Deserialize;

use super::numbers::{Id, Lenient, Natural, Real};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub json_version: String,
    pub default_grid_size: Option<Real>,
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
    pub entities: Lenient<Vec<EntityDefinition>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub render_mode: Lenient<String>,
    pub resizable_x: Lenient<bool>,
    pub resizable_y: Lenient<bool>,
    pub tile_render_mode: Lenient<String>,
    pub tile_opacity: Lenient<Real>,
    /// Top, right, bottom and left.
    pub nine_slice_borders: Lenient<[Real; 4]>,
    pub field_defs: Lenient<Vec<FieldDefinition>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FieldDefinition {
    pub editor_display_mode: Lenient<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: Id,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
    #[serde(default)]
    pub parallax_factor_x: Option<Real>,
    #[serde(default)]
    pub parallax_factor_y: Option<Real>,
    #[serde(default)]
    pub parallax_scaling: Lenient<bool>,
    #[serde(default)]
    pub tile_pivot_x: Lenient<Real>,
    #[serde(default)]
    pub tile_pivot_y: Lenient<Real>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: Natural,
    pub identifier: Option<String>,
    #[serde(default)]
    pub group_uid: Option<Id>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: Id,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: Id,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub rel_path: Lenient<String>,
    #[serde(default)]
    pub tile_grid_size: Lenient<Real>,
    #[serde(default)]
    pub custom_data: Lenient<Vec<CustomData>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: Natural,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Natural>,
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
    #[serde(default)]
    pub uid: Option<Id>,
    pub iid: Option<String>,
    #[serde(default)]
    pub world_x: Option<Real>,
    #[serde(default)]
    pub world_y: Option<Real>,
    #[serde(default)]
    pub world_depth: Option<Id>,
    pub px_wid: Real,
    pub px_hei: Real,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    #[serde(default)]
    pub bg_rel_path: Lenient<String>,
    #[serde(default)]
    pub bg_pos: Lenient<String>,
    #[serde(default, rename = "__bgPos")]
    pub background_place: Lenient<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    #[serde(default, rename = "__neighbours")]
    pub neighbors: Vec<Neighbor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [Real; 2],
    pub scale: [Real; 2],
    pub crop_rect: [Real; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Neighbor {
    pub dir: String,
    pub level_iid: Option<String>,
    #[serde(default)]
    pub level_uid: Option<Id>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Natural,
    #[serde(rename = "__cHei")]
    pub rows: Natural,
    #[serde(rename = "__gridSize")]
    pub grid_size: Real,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Real,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Real,
    #[serde(default, rename = "__tilesetDefUid")]
    pub tileset: Option<Id>,
    #[serde(default)]
    pub layer_def_uid: Option<Id>,
    #[serde(default, rename = "__opacity")]
    pub opacity: Lenient<Real>,
    pub visible: Option<serde_json::Value>,
    #[serde(default)]
    pub int_grid_csv: Option<Vec<Natural>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [Real; 2],
    pub t: Natural,
    #[serde(default)]
    pub src: Lenient<[Real; 2]>,
    /// Its flips.
    #[serde(default)]
    pub f: Lenient<Id>,
    /// Its opacity.
    #[serde(default)]
    pub a: Lenient<Real>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Id,
    pub x: Real,
    pub y: Real,
    pub w: Real,
    pub h: Real,
    pub src_rect: Option<[Real; 4]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    pub px: [Real; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [Real; 2],
    #[serde(default)]
    pub width: Option<Real>,
    #[serde(default)]
    pub height: Option<Real>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(default, rename = "__tile")]
    pub tile: Lenient<TileRect>,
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
