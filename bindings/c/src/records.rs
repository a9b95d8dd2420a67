//! The records that calls return.

use std::ffi::CStr;

use carom::{
    BodyId, Contact, EdgesMet, Hit, Impact, Input, Moved, Nearest, Overlap, Part, Shape, Surface, Tether,
    Tile, TileId, Touching, Zone,
};
use carom_bindings::{Happening, Value};
use carom_levels::{
    self as levels, AdjoiningRoom, Finding, Layer, Object, Properties, Role, Sprite, Terrain, Texture,
    Warning,
};
use carom_navigation::{Link, Path};

use crate::abi::CaromKind;
use crate::options::Listing;
use crate::results::{Output, Pairs, Results, outputs};
use crate::shapes::flat;

const fn c_name(with_nul: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(with_nul.as_bytes()) {
        Ok(name) => name,
        Err(_) => panic!("a name ends with its only NUL"),
    }
}

fn type_of<T, R: Output>(_: fn(&T) -> R) -> String {
    R::type_name()
}

/// Implements [`Output`] for each record, and lists their fields in `describe`.
macro_rules! records {
    (|$it:ident| $($shown:literal $type:ty { $($field:ident: $value:expr),* $(,)? })*) => {
        $(impl Output for $type {
            fn type_name() -> String {
                $shown.into()
            }

            fn put(self, out: &mut Results) {
                let $it = &self;
                out.table(CaromKind::Table, |out| {
                    $(out.field(const { c_name(concat!(stringify!($field), "\0")) }, $value);)*
                });
            }
        })*

        pub fn describe() -> Listing {
            vec![$(($shown, vec![$((stringify!($field), type_of(|$it: &$type| $value))),*])),*]
        }
    };
}

/// The channels of a colour, from 0 to 1.
pub fn shares(channels: &[u8]) -> Vec<f64> {
    channels.iter().map(|&channel| f64::from(channel) / 255.0).collect()
}

pub struct BodyPair(pub [BodyId; 2]);
pub struct Placed(pub BodyId, pub Role);
pub struct GridCell(pub [i32; 2], pub TileId);
pub struct Piece(pub Role, pub Shape);

records! {
    |it|
    "Event" Happening {
        kind: it.kind, body: it.body, other: it.other, body_tag: it.body_tag, other_tag: it.other_tag, cell: it.cell,
        point: it.contact.map(|contact| contact.0), normal: it.contact.map(|contact| contact.1),
        side: it.contact.map(|contact| contact.2), speed: it.contact.map(|contact| contact.3),
    }
    "Hit" Hit {
        other: it.body, side: it.side, normal: it.normal, point: it.point, position: it.position,
        blocked: it.blocked, fraction: it.fraction, cell: it.cell,
    }
    "Overlap" Overlap { other: it.body, normal: it.normal, depth: it.depth, cell: it.cell }
    "Moved" Moved {
        position: it.position, delta: it.delta, touching: it.touching, crushed: it.crushed,
        out_of_range: it.out_of_range, hits: it.hits().to_vec(), overlapped: it.overlapped().to_vec(),
    }
    "Touching" Touching { floor: it.floor, ceiling: it.ceiling, left: it.left, right: it.right }
    "Surface" Surface {
        other: it.body, cell: it.cell, kind: it.kind, normal: it.normal, friction: it.friction,
        velocity: it.velocity, conveyor: it.conveyor, one_way: it.one_way,
    }
    "Held" Input {
        left: it.left, right: it.right, up: it.up, down: it.down, jump: it.jump, dash: it.dash,
        horizontal: it.horizontal(), vertical: it.vertical(),
    }
    "Tether" Tether { anchor: it.anchor, point: it.point, length: it.length }
    "Zone" Zone {
        gravity: it.gravity, gravity_scale: it.gravity_scale, drag: it.drag, current: it.current,
        buoyancy: it.buoyancy,
    }
    "Nearest" Nearest { body: it.body, point: it.point, distance: it.distance }
    "Part" Part { body: it.body, cell: it.cell, shape: it.shape, one_way: it.one_way }
    "BodyPair" BodyPair { body: it.0[0], other: it.0[1] }
    "Contact" Contact { normal: it.normal, depth: it.depth, point: it.point, side: it.side() }
    "Impact" Impact { fraction: it.fraction, point: it.point, normal: it.normal, side: it.side() }
    "EdgesMet" EdgesMet { left: it.left, right: it.right, top: it.top, bottom: it.bottom }
    "Tile" Tile {
        shape: it.outline().cloned(), one_way: it.is_one_way(), friction: it.friction_factor(),
        conveyor: it.conveyor_speed(),
    }
    "Path" Path { reach: it.reach(), points: flat(it.points()), length: it.length(), grid_cost: it.grid_cost() }
    "Link" Link { kind: it.kind(), start: it.start(), finish: it.end(), seconds: it.seconds(), points: flat(it.points()) }
    "GridCell" GridCell { cell: it.0, tile: it.1 }
    "Placed" Placed { body: it.0, role: it.1 }
    "Piece" Piece { role: it.0, shape: it.1 }
    "Object" Object {
        id: it.id().to_owned(), name: it.name().to_owned(), class: it.class().to_owned(), role: it.role(),
        rect: it.bounds(), shape: it.outline().clone(), feet: it.feet(), one_way: it.is_one_way(),
        is_point: it.is_point(), layer: it.layer() + 1, tile: it.tile(), motion: it.motion(), path: it.path().cloned(),
        properties: it.properties().clone(), guessed: it.is_guessed(), resembles: it.resembles(),
        links: it.links().iter().map(|thing| thing + 1).collect::<Vec<_>>(),
    }
    "Layer" Layer {
        name: it.name().to_owned(), path: it.path(), class: it.class().to_owned(), kind: it.kind(),
        visible: it.is_visible(), findings: it.findings().to_vec(), properties: it.properties().clone(),
    }
    "Texture" Texture { path: it.path.display().to_string(), color_key: it.color_key.map(|key| shares(&key)) }
    "Sprite" Sprite {
        texture: it.texture + 1, source: it.source, rect: it.rect, flip_x: it.flip_x, flip_y: it.flip_y,
        rotation: it.rotation, corners: it.corners().to_vec(), color: shares(&it.color),
        layer: it.layer.map(|layer| layer + 1), thing: it.thing.map(|thing| thing + 1),
    }
    "LayerCell" levels::Cell { cell: it.position, rect: it.rect, number: it.number, role: it.role }
    "Finding" Finding { role: it.role, count: it.count, reason: it.reason.clone(), selector: it.selector.to_string() }
    "Terrain" Terrain { role: it.role(), shape: it.outline().cloned(), tiles: it.tiles().cloned() }
    "Warning" Warning { kind: it.kind(), message: it.to_string() }
    "AdjoiningRoom" AdjoiningRoom { name: it.name.clone(), direction: it.direction }
}

outputs! {
    |this, out|
    Properties, "table" => Pairs(this.iter().map(|(name, value)| (name.into(), value.clone())).collect()).put(out);
    levels::Value, "any" => match this {
        Self::Bool(flag) => flag.put(out),
        Self::Int(number) => (number as f64).put(out),
        Self::Float(number) => number.put(out),
        Self::Text(text) | Self::File(text) | Self::Reference(text) => (*text).put(out),
        Self::Color(channels) => shares(&channels).put(out),
        Self::Point(point) => point.put(out),
        Self::List(items) => items.to_vec().put(out),
        Self::Class(properties) => properties.put(out),
        _ => Value::Nothing.put(out),
    };
}
