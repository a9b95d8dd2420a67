//! Which part of which image goes where.

use carom::{Rect, Vec2, vec2};
use carom_levels::Sprite;
use serde_json::{Value as Json, json};

use crate::ldtk::{entities, layer, open, project, room};
use crate::*;

const SHEET: &str = r#"<image source="t.png" trans="ff00ff" width="64" height="32"/>"#;

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_corner([x, y], [width, height])
}

fn sprites_in(level: &Level, view: Rect, seconds: f64) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    level.visit_art(view, seconds, |sprite| sprites.push(sprite));
    sprites
}

fn sprites(level: &Level) -> Vec<Sprite> {
    sprites_in(level, level.bounds(), 0.0)
}

fn places(sprites: &[Sprite]) -> Vec<(Rect, Rect)> {
    sprites.iter().map(|sprite| (sprite.source, sprite.rect)).collect()
}

#[test]
fn a_cell_is_cut_from_the_image_as_wide_as_it_is_now() {
    let text = map(SHEET, &tile_layer("Ground", "0,0,0,0,0,6,0,0"));
    let level = read(&text);
    assert_eq!(places(&sprites(&level)), [(rect(16.0, 16.0, 16.0, 16.0), rect(16.0, 16.0, 16.0, 16.0))]);
    assert_eq!(
        (level.textures()[0].path.to_str(), level.textures()[0].color_key),
        (Some("maps/t.png"), Some([255, 0, 255]))
    );
    let grown =
        try_open(&Loader::new(), &[("m.tmx", text.as_bytes()), ("t.png", &png_header(128, 32))]).unwrap();
    assert_eq!(sprites(&grown)[0].source, rect(80.0, 0.0, 16.0, 16.0));
}

#[test]
fn every_flip_puts_the_corners_where_the_collision_shapes_go() {
    let corner = r#"<tile id="0"><objectgroup><object x="12" width="4" height="4"/></objectgroup></tile>"#;
    for flags in 0..8u32 {
        let gid = flags << 29 | 1;
        let object = object_layer(
            "Walls",
            &format!(r#"<object gid="{gid}" x="40" y="20" width="16" height="8" rotation="30"/>"#),
        );
        let level = read(&map(
            &format!("{SHEET}{corner}"),
            &(tile_layer("Walls", &format!("{gid},0,0,0,0,0,0,0")) + &object),
        ));
        let found = sprites(&level);
        assert_eq!(found.len(), 2);
        for sprite in found {
            let is_solid = |corner: Vec2| !level.roles_at(corner.lerp(sprite.rect.center(), 0.2)).is_empty();
            assert_eq!(sprite.corners().map(is_solid), [false, true, false, false], "{flags}");
        }
    }
}

#[test]
fn neighbours_share_their_corners_exactly() {
    let turned = tile_layer("Sky", "1,536870913,2684354561,1,0,0,0,0");
    let level = read(&map(SHEET, &turned.replace("<layer", r#"<layer offsetx="1000.37" parallaxx="0.73""#)));
    for step in 0..200 {
        let found = sprites_in(&level, rect(step as f32 * 0.913, 0.0, 3000.0, 32.0), 0.0);
        let edges = |sprite: &Sprite| Rect::from_corners(sprite.corners()[0], sprite.corners()[2]);
        assert!(
            found.len() == 4 && found.windows(2).all(|pair| edges(&pair[0]).max.x == edges(&pair[1]).min.x)
        );
    }
}

#[test]
fn groups_hand_down_tint_opacity_parallax_and_visibility() {
    let cell = tile_layer("A", "1,0,0,0,0,0,0,0");
    let inner = cell.replace("<layer", r##"<layer opacity="0.5" tintcolor="#ff8000" offsetx="3""##);
    let groups = format!(
        r##"<group opacity="0.5" tintcolor="#80ffff" parallaxx="0.25" offsety="2">{inner}</group><group visible="0">{cell}</group>"##
    );
    let level = read(&map(SHEET, &groups).replace("<map", r#"<map parallaxoriginx="20""#));
    let [sprite] = sprites_in(&level, Rect::from_center([60.0, 0.0], [200.0; 2]), 0.0)[..] else { panic!() };
    assert_eq!((sprite.color, sprite.rect.min, sprite.layer), ([128, 128, 0, 64], vec2(33.0, 2.0), Some(0)));
    assert!(read(&map(SHEET, &cell.replace("<layer", r#"<layer visible="0""#))).textures().is_empty());
}

#[test]
fn an_animation_goes_round() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>"#;
    let level = read(&map(&format!("{SHEET}{frames}"), &tile_layer("A", "1,0,0,0,0,0,0,0")));
    let column = |seconds| sprites_in(&level, level.bounds(), seconds)[0].source.min.x / 16.0;
    assert_eq!(
        [0.0, 0.09, 0.1, 0.39, 0.41, -0.01, f64::NAN].map(column),
        [1.0, 1.0, 2.0, 2.0, 1.0, 2.0, 1.0]
    );
}

#[test]
fn only_what_is_in_view_is_visited() {
    let (side, tall) =
        (500, r#"<tileset firstgid="2" tilewidth="16" tileheight="48"><image source="b.png"/></tileset>"#);
    let csv = "1,".repeat(side * side - 1) + "2";
    let objects: String = (0..side).map(|x| format!(r#"<object gid="1" x="{}" y="16"/>"#, x * 16)).collect();
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
           <tileset firstgid="1" tilewidth="16" tileheight="16">{SHEET}</tileset>{tall}
           <layer><data encoding="csv">{csv}</data></layer><objectgroup>{objects}</objectgroup></map>"#
    );
    let level = read(&text);
    assert_eq!(sprites_in(&level, rect(1601.0, 1.0, 30.0, 30.0), 0.0).len(), 4 + 2);
    let above_the_last = sprites_in(&level, rect(7990.0, 7960.0, 1.0, 1.0), 0.0);
    assert_eq!(above_the_last.iter().map(|sprite| sprite.texture).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn an_image_layer_repeats_as_far_as_the_view() {
    let layer = r#"<imagelayer offsetx="4" repeatx="1"><image source="sky.png" width="40" height="10"/></imagelayer>"#;
    let level = read(&map("", layer));
    let found = sprites_in(&level, rect(-50.0, 0.0, 100.0, 50.0), 0.0);
    assert_eq!(
        places(&found),
        [-76.0, -36.0, 4.0, 44.0].map(|x| (rect(0.0, 0.0, 40.0, 10.0), rect(x, 0.0, 40.0, 10.0)))
    );
    assert!(sprites_in(&level, Rect::from_center([0.0; 2], [2e6; 2]), 0.0).len() <= 513);
}

#[test]
fn a_thing_knows_its_sprites() {
    let tiles = format!(r#"{SHEET}<tile id="1" type="coin"/><tile id="2" type="mover"/>"#);
    let objects = r#"<object gid="2" y="9"/><object gid="1" y="8"/><object gid="2" y="7" visible="0"/>"#;
    let level =
        read(&map(&tiles, &(tile_layer("Ground", "2,0,3,3,1,0,0,0") + &object_layer("Things", objects))));
    let all = sprites(&level);
    assert_eq!(
        all.iter().map(|sprite| sprite.thing).collect::<Vec<_>>(),
        [Some(0), Some(1), Some(1), None, None, Some(2)]
    );
    for thing in 0..5 {
        let own: Vec<_> = all.iter().copied().filter(|sprite| sprite.thing == Some(thing)).collect();
        assert_eq!(level.art_of(thing, 0.0), own);
    }
}

fn drawn_project(levels: Json) -> Json {
    let mut file = project("Free", levels);
    file["defs"]["tilesets"][0]["relPath"] = json!("t.png");
    file["defs"]["tilesets"][0]["tileGridSize"] = json!(16);
    file
}

#[test]
fn ldtk_draws_its_background_and_then_every_tile_of_a_stack() {
    let tiles = json!([{"px": [16, 0], "src": [32, 0], "t": 2, "f": 2, "a": 0.5}, {"px": [18, 3], "src": [0, 16], "t": 4}]);
    let mut auto = layer("Walls", "AutoLayer", "autoLayerTiles", tiles);
    (auto["__opacity"], auto["__pxTotalOffsetX"]) = (json!(0.5), json!(1));
    let mut level = room("A", 100, json!([auto]));
    level["bgRelPath"] = json!("sky.png");
    level["__bgPos"] = json!({"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [5, 0, 30, 16]});
    let level = open(&Loader::new().all_levels(true), &drawn_project(json!([level])));
    let found = sprites(&level);
    let expected = [
        (rect(5.0, 0.0, 30.0, 16.0), rect(102.0, -1.0, 60.0, 32.0)),
        (rect(32.0, 0.0, 16.0, 16.0), rect(117.0, -1.0, 16.0, 16.0)),
        (rect(0.0, 16.0, 16.0, 16.0), rect(119.0, 2.0, 16.0, 16.0)),
    ];
    assert_eq!(places(&found), expected);
    assert_eq!(
        (found[0].layer, found[1].flip_y, found[1].color[3], found[2].color[3]),
        (None, true, 64, 128)
    );
    assert!(level.textures()[found[0].texture].path.ends_with("sky.png"));
}

#[test]
fn ldtk_parallax_scales_a_layer_or_centres_it() {
    let tiles = layer("Sky", "Tiles", "gridTiles", json!([{"px": [16, 0], "src": [0, 0], "t": 0}]));
    let mut file = drawn_project(json!([room("A", 0, json!([tiles]))]));
    file["defs"]["layers"][0]["parallaxFactorX"] = json!(0.5);
    for (scales, expected) in [(true, rect(28.0, 0.0, 8.0, 8.0)), (false, rect(20.0, 0.0, 16.0, 16.0))] {
        file["defs"]["layers"][0]["parallaxScaling"] = json!(scales);
        let found = sprites_in(&open(&Loader::new(), &file), Rect::from_center([40.0, 16.0], [80.0; 2]), 0.0);
        assert_eq!(found[0].rect, expected);
    }
}

#[test]
fn an_entitys_tile_is_fitted_as_its_definition_says() {
    let shown = |mode: &str| {
        let tile = json!({"tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 16});
        let coin = json!({"__identifier": "Coin", "px": [20, 8], "__pivot": [0.5, 1], "width": 40, "height": 8, "__tile": tile});
        let mut file = drawn_project(json!([room("A", 0, json!([entities(json!([coin]))]))]));
        file["defs"]["entities"] =
            json!([{"identifier": "Coin", "tileRenderMode": mode, "nineSliceBorders": [4, 2, 4, 2]}]);
        let level = open(&Loader::new(), &file);
        assert_eq!(level.art_of(0, 0.0), sprites(&level));
        places(&sprites(&level))
    };
    let whole = rect(0.0, 0.0, 16.0, 16.0);
    assert_eq!(shown("Stretch"), [(whole, rect(0.0, 0.0, 40.0, 8.0))]);
    assert_eq!(shown("FitInside"), [(whole, rect(16.0, 0.0, 8.0, 8.0))]);
    assert_eq!(shown("FullSizeUncropped"), [(whole, rect(12.0, -8.0, 16.0, 16.0))]);
    assert_eq!(shown("FullSizeCropped"), [(rect(0.0, 8.0, 16.0, 8.0), rect(12.0, 0.0, 16.0, 8.0))]);
    assert!((shown("Cover")[0].0.height() - 3.2).abs() < 1e-4);
    assert_eq!(shown("Repeat")[2], (rect(0.0, 0.0, 8.0, 8.0), rect(32.0, 0.0, 8.0, 8.0)));
    let slices = shown("NineSlice");
    assert_eq!((slices.len(), slices[9]), (10, (rect(14.0, 12.0, 2.0, 4.0), rect(38.0, 4.0, 2.0, 4.0))));
}
