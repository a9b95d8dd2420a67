//! How Tiled draws: the images of tilesets and layers, and what a layer does to its pictures.

use carom::{Rect, Vec2, vec2};
use carom_text::quoted;

use super::{Group, Map, Reader};
use crate::formats::document::Node;
use crate::formats::figure::{Pair, rounded};
use crate::io::{ReadContext, TextureName};
use crate::model::{ArtLayer, Look, Parallax, Result, WarningKind, parse_color};

/// Further than any view reaches.
const ENDLESS: f32 = 1e9;

/// The image of a tileset, a tile or an image layer.
#[derive(Clone)]
pub(super) struct Image {
    pub name: TextureName,
    /// As it was when the file was saved.
    pub size: Option<Pair>,
}

impl Image {
    /// That of `owner` in the file `path`.
    pub fn of(owner: &Node<'_>, path: &str, reading: &mut ReadContext<'_>) -> Result<Option<Self>> {
        let source = image_source(owner);
        if source.starts_with("data:") || owner.child("image").get("data").is_some() {
            reading.warnings.add(WarningKind::Repaired, "an image is embedded in the file, and is not drawn");
            return Ok(None);
        }
        let key = color(owner.child("image").get("trans").unwrap_or(owner.child("transparentcolor")));
        let key = key.map(|[red, green, blue, _]| [red, green, blue]);
        let size = match image_size(owner)? {
            [Some(width @ 1..), Some(height @ 1..)] => Some([width.into(), height.into()]),
            _ => None,
        };
        Ok(reading.note_image(path, source).map(|path| Self { name: (path, key), size }))
    }
}

pub(super) fn image_source<'n>(owner: &'n Node<'_>) -> &'n str {
    match owner.get("image") {
        Some(image @ Node::Map(_)) => image.text("source"),
        _ => owner.text("image"),
    }
}

pub(super) fn image_size(owner: &Node<'_>) -> Result<[Option<u32>; 2]> {
    let side = |node: &Node<'_>, key| node.integer::<i64>(key).map(|side| u32::try_from(side?).ok());
    Ok(match owner.get("image") {
        Some(image @ Node::Map(_)) => [side(image, "width")?, side(image, "height")?],
        _ => [side(owner, "imagewidth")?, side(owner, "imageheight")?],
    })
}

/// Lua has a list of channels for what the others write in hexadecimal.
pub(super) fn color(node: &Node<'_>) -> Option<[u8; 4]> {
    match node {
        Node::Text(text) => parse_color(text),
        Node::Ids(channels) if channels.len() >= 3 => Some(std::array::from_fn(|channel| {
            channels.get(channel).map_or(255, |&value| value.min(255) as u8)
        })),
        _ => None,
    }
}

/// A number that only art depends on. One that is unusable is taken as absent.
pub(super) fn lenient(node: &Node<'_>, key: &str, otherwise: f64) -> f64 {
    node.child(key).as_number().unwrap_or(otherwise)
}

/// A layer's tint and opacity, within those of its group.
pub(super) fn tint(layer: &Node<'_>, group: [f32; 4]) -> [f32; 4] {
    let mut own =
        color(layer.child("tintcolor")).unwrap_or([255; 4]).map(|channel| f32::from(channel) / 255.0);
    own[3] *= lenient(layer, "opacity", 1.0).clamp(0.0, 1.0) as f32;
    std::array::from_fn(|channel| own[channel] * group[channel])
}

pub(super) fn parallax_origin(map: &Node<'_>) -> Vec2 {
    let along = |axis: &str| {
        lenient(map, &format!("parallaxorigin{axis}"), lenient(map.child("parallaxorigin"), axis, 0.0))
    };
    rounded([along("x"), along("y")])
}

impl Reader<'_, '_> {
    /// An art layer with nothing in it yet, unless the layer is hidden.
    pub(super) fn art_layer(&mut self, node: &Node<'_>, heading: &Group, map: &Map) -> Option<ArtLayer> {
        if !heading.layer.is_visible {
            return None;
        }
        if !matches!(node.text("mode"), "" | "normal") {
            let (place, mode) = (super::place(node), quoted(node.text("mode")));
            let message =
                format!("{place}: its blend mode {mode} is not supported, so it is drawn as normal");
            self.reading.warnings.add(WarningKind::Repaired, message);
        }
        let mut art = ArtLayer::new(Some(self.draft.layers.len()), Vec2::ZERO);
        let drift = rounded(heading.parallax.map(|factor| 1.0 - factor));
        art.parallax = Parallax { origin: map.parallax_origin, drift, scale: 1.0 };
        (art.color, art.is_reversed) = (heading.tint, map.is_reversed);
        Some(art)
    }

    pub(super) fn image_layer(
        &mut self,
        node: &Node<'_>,
        offset: Pair,
        art: Option<&mut ArtLayer>,
        map: &Map,
    ) {
        let image = Image::of(node, &map.path, self.reading).ok().flatten();
        let (Some(image), Some(art)) = (image, art) else { return };
        let texture = self.reading.texture(&image.name);
        let Some(size) = texture.size.or(image.size) else {
            // It is drawn nowhere, but listed among the textures, where a game will find that it is missing.
            let pixel = Rect::from_corner(Vec2::ZERO, Vec2::ONE);
            art.add_look(Look::still(texture.number, pixel, pixel));
            return;
        };
        // Before version 0.15 it had a position in place of an offset.
        let corner = rounded(offset) + rounded([lenient(node, "x", 0.0), lenient(node, "y", 0.0)]);
        let rect = Rect::from_corner(corner, rounded(size));
        let [across, down] =
            ["repeatx", "repeaty"].map(|key| if node.flag(key) == Ok(Some(true)) { ENDLESS } else { 0.0 });
        let fills = Rect { min: rect.min - vec2(across, down), max: rect.max + vec2(across, down) };
        let look = Look::still(texture.number, Rect::from_corner(Vec2::ZERO, rounded(size)), rect);
        art.add(Look { fills: (fills != rect).then_some(fills), ..look }, 0.0);
    }
}
