//! What the editors show, in the corners of their formats.

use carom::{Rect, vec2};
use carom_levels::{ErrorKind, Motion};
use serde_json::{Value as Json, json};

use crate::ldtk::{entities, int_grid, layer, open, project, room};
use crate::*;

/// A map of 4 × 2 cells with a tileset of these attributes and contents.
fn with_tileset(cell: [u32; 2], attributes: &str, inside: &str, layers: &str) -> String {
    let [width, height] = cell;
    format!(
        r#"<map width="4" height="2" tilewidth="{width}" tileheight="{height}">
           <tileset firstgid="1" name="t" {attributes}>{inside}</tileset>{layers}</map>"#
    )
}

const SMALL: &str = r#"tilewidth="16" tileheight="16" tilecount="2""#;
const FULL_SHAPE: &str = r#"<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;

#[test]
fn a_tile_count_is_only_a_hint_beside_the_image() {
    let image = r#"<image source="t.png" width="32" height="16"/>"#;
    let text = with_tileset([16; 2], SMALL, image, &tile_layer("Ground", "0,0,0,0,1,1,3,4"));
    let with_image =
        |width| try_open(&Loader::new(), &[("m.tmx", text.as_bytes()), ("t.png", &png_header(width, 16))]);
    let grown = with_image(64).unwrap();
    assert_eq!((sketch(&grown), warnings(&grown)), ("..../ssss".into(), String::new()));
    assert_says(with_image(48).unwrap_err(), &["gid 4", "has 3 tiles"]);
    assert_eq!(sketch(&read(&text)), "..../ssss");
    assert_says(warnings(&read(&text)), &["gid 3", "may have grown"]);
}

#[test]
fn each_collision_shape_has_its_own_role() {
    let passable = properties(&[("collides", "false")]);
    for (marks, inside, role) in [
        (r#"type="hazard""#, "", &[Role::Hazard][..]),
        (r#"name="spikes""#, "", &[Role::Hazard]),
        ("", &properties(&[("oneWay", "true")]), &[Role::OneWay]),
        ("", &passable, &[]),
    ] {
        let tile = format!(
            r#"<tile id="1"><objectgroup><object y="8" width="16" height="8"/>
               <object {marks} width="16" height="8">{inside}</object></objectgroup></tile>"#
        );
        let upside_down = 2 + (1 << 30);
        let objects = object_layer("Walls", r#"<object gid="2" x="0" y="16" width="32" height="16"/>"#);
        let level =
            read(&map(&tile, &(tile_layer("Walls", &format!("0,0,0,0,1,1,{upside_down},2")) + &objects)));
        for (marked, plain) in
            [([56.0, 20.0], [56.0, 28.0]), ([40.0, 28.0], [40.0, 20.0]), ([24.0, 4.0], [24.0, 12.0])]
        {
            assert_eq!(level.roles_at(marked), role, "{marks}{inside} at {marked:?}");
            assert_eq!(level.roles_at(plain), [Role::Solid], "{marks}{inside} at {plain:?}");
        }
    }
}

#[test]
fn a_shape_that_is_marked_solid_says_nothing_about_other_tiles() {
    let tile = r#"<tile id="1"><objectgroup><object type="solid" y="4" width="16" height="12"/>
                  <object type="hazard" width="16" height="4"/></objectgroup></tile>"#;
    assert_eq!(sketch(&read(&map(tile, &tile_layer("Ground", "0,0,0,0,1,1,1,2")))), "..../ssss");
}

#[test]
fn a_rule_picks_out_one_shape_and_a_coin_stays_whole() {
    let shapes = r#"<objectgroup><object y="8" width="16" height="8" type="solid"/>
                    <object name="top" width="16" height="8"/></objectgroup>"#;
    let tiles = format!(r#"<tile id="0">{shapes}</tile><tile id="1" type="coin">{shapes}</tile>"#);
    let text = map(&tiles, &tile_layer("Ground", "2,0,0,0,1,1,1,1"));
    let level = try_read(&with_rules(&["ladder=name:top"]), &text, &[]).unwrap();
    assert_eq!(
        [4.0, 20.0, 28.0].map(|y| level.roles_at([8.0, y])),
        [[Role::Coin], [Role::Ladder], [Role::Solid]]
    );
}

#[test]
fn a_tile_of_several_cells_is_solid_as_drawn_and_any_other_overhang_is_named() {
    let sized = |side: u32, layer| {
        let attributes = format!(r#"tilewidth="{side}" tileheight="{side}""#);
        read(&with_tileset([16; 2], &attributes, "", &tile_layer(layer, "0,0,0,0,1,0,1,0")))
    };
    assert_eq!(
        (sketch(&sized(32, "Ground")), warnings(&sized(32, "Ground"))),
        ("ssss/ssss".into(), String::new())
    );
    assert_eq!(sketch(&sized(20, "Ground")), "..../s.s.");
    assert_says(warnings(&sized(20, "Ground")), &["layer \"Ground\"", "larger", "shapes: 1"]);
    assert!(!warnings(&sized(20, "Background")).contains("larger"));

    let tiles = json!([{"px": [0, 0], "t": 0}, {"px": [48, 0], "t": 0, "f": 1}]);
    let mut file =
        project("Free", json!([room("A", 0, json!([layer("Ground", "Tiles", "gridTiles", tiles)]))]));
    file["defs"]["tilesets"][0]["tileGridSize"] = json!(32);
    assert_eq!(sketch(&open(&Loader::new(), &file)), "ssss/ssss");
}

#[test]
fn what_collides_otherwise_than_it_is_drawn_is_named() {
    let frame = |id, width| {
        format!(r#"<tile id="{id}"><objectgroup><object width="{width}" height="4"/></objectgroup>"#)
    };
    let animation =
        r#"<animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation>"#;
    let animated = |width| {
        let tiles = format!("{}{animation}</tile>{}</tile>", frame(0, 16), frame(1, width));
        warnings(&read(&map(&tiles, &tile_layer("Walls", "1,0,0,0,0,0,0,0"))))
    };
    assert_says(animated(8), &["frames of tile 1", "collision shapes"]);
    assert_eq!(animated(16), "");
    let drifting = tile_layer("Collision", "0,0,0,0,1,1,1,1").replace("<layer", r#"<layer parallaxx="0.5""#);
    assert_says(warnings(&read(&map("", &drifting))), &["parallax", "terrain does not follow"]);
    let coins = r#"<objectgroup parallaxy="2"><object type="coin" width="8" height="8"/></objectgroup>"#;
    assert_says(warnings(&read(&map("", coins))), &["parallax", "coin does not follow"]);
    let blended = tile_layer("Clouds", "1,0,0,0,0,0,0,0").replace("<layer", r#"<layer mode="screen""#);
    assert_says(warnings(&read(&map("", &blended))), &["blend mode \"screen\"", "drawn as normal"]);
    let slanted = format!(r#"<grid orientation="isometric" width="16" height="8"/>{FULL_SHAPE}"#);
    assert_says(warnings(&read(&map(&slanted, ""))), &["isometric grid", "collision shapes"]);
}

#[test]
fn what_is_set_on_the_group_of_a_tiles_shapes_counts_for_the_tile() {
    let marked = FULL_SHAPE.replace("<object ", &(properties(&[("hazard", "true")]) + "<object "));
    let level = read(&map(&marked, &tile_layer("Ground", "0,0,0,0,1,2,2,2")));
    assert_eq!([level.count(Role::Hazard), level.count(Role::Solid)], [1, 3]);
}

#[test]
fn an_embedded_image_is_named_and_not_looked_for() {
    for image in [
        r#"<image source="data:image/png;base64,AAAA"/>"#,
        r#"<image format="png"><data>AAAA</data></image>"#,
    ] {
        let level = read(&with_tileset([16; 2], SMALL, image, &tile_layer("Ground", "0,0,0,0,1,1,1,1")));
        assert_says(warnings(&level), &["embedded"]);
        assert!(level.images().is_empty() && level.count(Role::Solid) == 4);
    }
}

#[test]
fn parallax_factors_multiply() {
    let within = |outer: f32, inner: f32| {
        let ground = tile_layer("Ground", "0,0,0,0,1,1,1,1")
            .replace("<layer", &format!(r#"<layer parallaxx="{inner}""#));
        read(&map("", &format!(r#"<group parallaxx="{outer}">{ground}</group>"#))).count(Role::Solid)
    };
    assert_eq!([within(0.5, 2.0), within(0.3, 3.33333), within(0.5, 1.0)], [4, 4, 0]);
}

#[test]
fn a_negative_size_reaches_the_other_way() {
    for form in ["", "<ellipse/>", "<capsule/>"] {
        let object = format!(r#"<object x="48" y="32" width="-32" height="-16">{form}</object>"#);
        let level = read(&map("", &object_layer("Collision", &object)));
        assert_eq!(level.objects()[0].bounds(), Rect::from_corner([16.0, 16.0], [32.0, 16.0]), "{form}");
        assert_eq!(level.roles_at([32.0, 24.0]), [Role::Solid]);
    }
}

#[test]
fn a_fitted_tile_is_scaled_before_it_is_offset_or_turned() {
    let fitted = format!(r#"{SMALL} fillmode="preserve-aspect-fit""#);
    let object = object_layer("Collision", r#"<object gid="1" y="16" width="64" height="16"/>"#);
    for shape in [FULL_SHAPE, ""] {
        let level = read(&with_tileset([16; 2], &fitted, &format!(r#"<tileoffset x="4"/>{shape}"#), &object));
        assert_eq!(level.objects()[0].bounds(), Rect::from_corner([28.0, 0.0], [16.0, 16.0]));
    }
    let on_grid = format!(r#"{SMALL} tilerendersize="grid""#);
    let turned = tile_layer("Collision", "0,0,0,0,536870913,0,0,0");
    let level = read(&with_tileset([32, 16], &on_grid, FULL_SHAPE, &turned));
    assert_eq!((level.roles_at([8.0, 8.0]), level.roles_at([24.0, 24.0])), (vec![Role::Solid], vec![]));
}

#[test]
fn a_text_object_has_its_words_as_a_property() {
    let xml = map(
        "",
        &object_layer("Signs", r#"<object width="9" height="9"><text>Jump &amp; run</text></object>"#),
    );
    let layers = json!([{"type": "objectgroup", "objects": [{"width": 9, "height": 9, "text": {"text": "Jump & run"}}]}]);
    let json = json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers});
    for text in [xml, json.to_string()] {
        assert_eq!(read(&text).objects()[0].properties().text("text"), Some("Jump & run"));
    }
}

#[test]
fn paths_are_from_the_map_and_an_empty_name_is_the_templates() {
    let paths =
        [("art", "door.png"), ("to", "../next.tmx"), ("far", "../../up.ogg"), ("root", "/a/b"), ("none", "")];
    let each =
        paths.map(|(name, path)| format!(r#"<property name="{name}" type="file" value="{path}"/>"#)).concat();
    let template =
        format!(r#"<template><object name="door"><properties>{each}</properties></object></template>"#);
    let text = map("", &object_layer("Objects", r#"<object template="things/door.tx" name=""/>"#));
    let level = try_read(&Loader::new(), &text, &[("maps/things/door.tx", &template)]).unwrap();
    let door = &level.objects()[0];
    let found = paths.map(|(name, _)| door.properties().text(name).unwrap());
    assert_eq!((door.name(), found), ("door", ["things/door.png", "next.tmx", "../up.ogg", "/a/b", ""]));
}

fn with_entity(definition: Json, entity: Json) -> Level {
    let mut file = project("Free", json!([room("A", 0, json!([entities(json!([entity]))]))]));
    file["defs"]["entities"] = json!([definition]);
    open(&Loader::new(), &file)
}

#[test]
fn an_ldtk_path_starts_where_the_editor_draws_it() {
    let way = |is_resizable: bool, pivot: f32, x: u32| {
        let target = json!([{"__identifier": "target", "__type": "Point", "__value": {"cx": 7, "cy": 1}}]);
        let entity = json!({"__identifier": "Lift", "px": [x, 16], "__pivot": [pivot, 0], "width": 48, "height": 16,
                            "fieldInstances": target});
        match with_entity(json!({"identifier": "Lift", "resizableX": is_resizable}), entity).things()[0]
            .motion()
        {
            Some(Motion::Shuttle { offset, .. }) => offset,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(
        [way(false, 0.0, 16), way(true, 0.0, 16), way(false, 1.0, 64)],
        [96.0, 80.0, 64.0].map(|x| vec2(x, 0.0))
    );
}

#[test]
fn an_ldtk_ellipse_is_round() {
    let entity = json!({"__identifier": "Hazard", "px": [0, 0], "width": 48, "height": 32});
    let level = with_entity(json!({"identifier": "Hazard", "renderMode": "Ellipse"}), entity);
    assert_eq!((level.roles_at([2.0, 2.0]), level.roles_at([2.0, 16.0])), (vec![], vec![Role::Hazard]));
}

#[test]
fn the_custom_data_of_an_ldtk_tile_counts() {
    for (data, expected) in [
        (r#"{"hazard": true}"#, "sh../...."),
        ("hazard", "sh../...."),
        ("sound = squelch\r\ntype: ladder", "sl../...."),
        (r#"["grass", "oneWay"]"#, "so../...."),
        ("hazard=false", "ss../...."),
        ("This one is not a hazard", "ss../...."),
    ] {
        let tiles = json!([{"px": [0, 0], "t": 0}, {"px": [16, 0], "t": 1}]);
        let mut file =
            project("Free", json!([room("A", 0, json!([layer("Ground", "Tiles", "gridTiles", tiles)]))]));
        file["defs"]["tilesets"][0]["customData"] = json!([{"tileId": 1, "data": data}]);
        assert_eq!(sketch(&open(&Loader::new(), &file)), expected, "{data}");
    }
}

#[test]
fn ldtk_is_known_whatever_its_fields_and_files_are_called() {
    let mut level = room("A", 0, json!([int_grid([0, 0, 0, 0, 1, 1, 2, 1])]));
    level["fieldInstances"] = json!([{"__identifier": "tilewidth", "__value": 2}]);
    let file = project("Free", json!([level]));
    assert_eq!(sketch(&open(&Loader::new(), &file)), "..../ssls");
    let (level, file) = (level.to_string(), file.to_string());
    let files = [("game/A.ldtkl", level.as_bytes()), ("game.json", file.as_bytes())];
    let alone = try_open(&Loader::new(), &files).unwrap();
    assert_eq!((sketch(&alone), warnings(&alone)), ("..../ssls".into(), String::new()));
}

#[test]
fn an_export_that_is_no_level_names_the_file_to_open() {
    for text in [r#"{"identifier": "A", "uniqueIdentifer": "a", "layers": []}"#, "0,0,0,\r\n1,1,1\r\n"] {
        assert_eq!(refusal(text).kind(), ErrorKind::Unsupported);
        assert_says(refusal(text), &["open the .ldtk"]);
    }
    assert_says(refusal(r#"{"folders": ["."], "propertyTypes": []}"#), &["Tiled project", "one of its maps"]);
}
