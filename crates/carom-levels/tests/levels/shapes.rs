//! The collision shapes of objects and tiles.

use carom::{Capsule, Circle, Rect, Shape, Vec2, vec2};
use carom_levels::{Level, Loader, Role};

use crate::*;

const WEDGE: &str = r#"<tile id="225"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>"#;

fn only_shape(level: &Level) -> Shape {
    let mut shapes = Vec::new();
    level.visit_terrain(level.bounds().expanded(500.0), |_, shape| shapes.push(shape));
    assert_eq!(shapes.len(), 1, "{shapes:?}");
    shapes[0]
}

fn corners(shape: Shape) -> Vec<[i32; 2]> {
    let Shape::Polygon(polygon) = shape else { panic!("{shape:?}") };
    let mut corners: Vec<_> =
        polygon.vertices().iter().map(|corner| [corner.x as i32, corner.y as i32]).collect();
    corners.sort();
    corners
}

fn solid(object: &str) -> Level {
    read(&map(WEDGE, &object_layer("Walls", object)))
}

#[test]
fn collision_shapes_flip_diagonally_first() {
    let expected = [
        (0x0, [[0, 0], [0, 4], [8, 0]]),
        (0x8, [[8, 0], [16, 0], [16, 4]]),
        (0x4, [[0, 12], [0, 16], [8, 16]]),
        (0xc, [[8, 16], [16, 12], [16, 16]]),
        (0x2, [[0, 0], [0, 8], [4, 0]]),
        (0xa, [[12, 0], [16, 0], [16, 8]]),
        (0x6, [[0, 8], [0, 16], [4, 16]]),
        (0xf, [[12, 16], [16, 8], [16, 16]]),
    ];
    for (flags, triangle) in expected {
        let level =
            read(&map(WEDGE, &tile_layer("Walls", &format!("{},0,0,0,0,0,0,0", flags << 28 | 226u32))));
        assert_eq!(corners(only_shape(&level)), triangle, "flags {flags:x}");
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell() {
    let tileset = r#"<tileset firstgid="301" tilewidth="32" tileheight="48"><tileoffset x="2" y="-3"/>
        <tile id="0"><objectgroup><object template="box.tx" x="4" y="0"/></objectgroup></tile></tileset>"#;
    let text = map("", &(tileset.to_owned() + &tile_layer("Walls", "0,0,0,0,0,301,0,0")));
    let level = try_read(
        &Loader::new(),
        &text,
        &[("maps/box.tx", r#"<template><object width="28" height="8"/></template>"#)],
    )
    .unwrap();
    assert_eq!(only_shape(&level), Rect::from_corner([22.0, -19.0], [28.0, 8.0]).into());
    assert_eq!(level.roles_at([48.0, -15.0]), [Role::Solid]);
}

#[test]
fn rotation_is_clockwise_about_the_position() {
    let turned = solid(r#"<object x="0" y="0" width="8" height="4" rotation="90"/>"#);
    assert_eq!(only_shape(&turned), Rect::from_corners([-4.0, 0.0], [0.0, 8.0]).into());
    let slanted = solid(r#"<object x="0" y="0" width="20" height="2" rotation="45"/>"#);
    assert_eq!((slanted.roles_at([10.0, 11.0]), slanted.roles_at([10.0, 1.0])), (vec![Role::Solid], vec![]));
}

#[test]
fn tile_objects_anchor_by_their_alignment_and_scale_their_shapes() {
    let object = r#"<object gid="226" x="100" y="100" width="32" height="64"/>"#;
    assert_eq!(corners(only_shape(&solid(object))), [[100, 36], [100, 52], [116, 36]]);
    let centred = map(WEDGE, &object_layer("Walls", object))
        .replace("<tileset", r#"<tileset objectalignment="center""#);
    assert_eq!(corners(only_shape(&read(&centred))), [[84, 68], [84, 84], [100, 68]]);
    let plain = solid(r#"<object gid="1" x="10" y="20" rotation="180"/>"#);
    assert_eq!(only_shape(&plain), Rect::from_corners([-6.0, 20.0], [10.0, 36.0]).into());
}

#[test]
fn round_objects_stay_round() {
    let circle = solid(r#"<object x="2" y="2" width="8" height="8"><ellipse/></object>"#);
    assert_eq!(only_shape(&circle), Circle::new([6.0, 6.0], 4.0).into());
    let capsule = solid(r#"<object width="8" height="20"><capsule/></object>"#);
    assert_eq!(only_shape(&capsule), Capsule::new([4.0, 4.0], [4.0, 16.0], 4.0).into());
    let ellipse = solid(r#"<object x="-200" y="-50" width="400" height="100"><ellipse/></object>"#);
    for degrees in 0..360 {
        let direction = Vec2::from_angle((degrees as f32).to_radians());
        let at = |margin: f32| {
            ellipse.roles_at(vec2(direction.x * (200.0 + margin), direction.y * (50.0 + margin)))
        };
        assert_eq!((at(-0.25), at(0.25)), (vec![Role::Solid], vec![]), "{degrees}°");
    }
}

#[test]
fn a_concave_polygon_keeps_its_hollow() {
    let level = solid(r#"<object><polygon points="0,0 16,0 16,16 48,16 48,0 64,0 64,32 0,32"/></object>"#);
    assert_eq!(sketch(&level), "s..s/ssss");
}

#[test]
fn a_box_of_no_size_is_a_point() {
    let level =
        read(&map("", &object_layer("", r#"<object name="Spawn Point" x="5" y="9" width="0" height="0"/>"#)));
    let player = level.player().unwrap();
    assert_eq!((player.is_point(), player.feet()), (true, vec2(5.0, 9.0)));
}
