//! Tiled's encodings and versions, and text grids.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::{Rect, vec2};
use carom_levels::{Level, Loader, Role, Value};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::*;

const GIDS: [u32; 8] = [1, 0, 0, 0xa000_0002, 0, 0x1000_0003, 4, 0];
const SKETCH: &str = "s..s/.ss.";

fn json_map(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [{layers}],
            "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16 {tileset}}}]}}"#
    )
}

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed.extend(bytes),
    }
    BASE64_STANDARD.encode(packed)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let csv = GIDS.map(|gid| gid.to_string()).join(",\r\n");
    let tiles =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("\n<tile gid='{gid}'></tile>") });
    let mut maps = vec![
        map("", &tile_layer("Walls", &csv)),
        map("", &tile_layer("Walls", &csv.replace('\r', "&#13;"))),
        map("", &format!("<layer name='Walls'><data>{}</data></layer>", tiles.concat())),
        json_map("", &format!(r#"{{"type": "tilelayer", "name": "Walls", "data": [{csv}]}}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(GIDS.map(u32::to_le_bytes).as_flattened(), compression);
        let (start, end) = data.split_at(7);
        let xml =
            format!("<data encoding='base64' compression='{compression}'>\n  {start}\n\t{end}\n</data>");
        maps.push(map("", &format!("<layer name='Walls'>{xml}</layer>")));
        let json = format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#);
        maps.push(json_map("", &format!(r#"{{"type": "tilelayer", "name": "Walls", {json}}}"#)));
    }
    for text in maps {
        let level = read(&text);
        assert_eq!(sketch(&level), SKETCH, "{text}");
        assert_eq!(level.layers()[0].cells().map(|cell| cell.number).collect::<Vec<_>>(), [1, 2, 3, 4]);
    }
}

#[test]
fn text_is_read_however_it_was_saved() {
    let text = map("", &tile_layer("Wände collision", "1,0,0,1,\n0,1,1,0"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let latin = text.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect();
    let saved = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        latin,
    ];
    for bytes in saved.into_iter().chain([marked.into_bytes()]) {
        let level = Loader::new().read_alone("map.json", &bytes).unwrap();
        assert_eq!((sketch(&level).as_str(), level.layers()[0].name()), (SKETCH, "Wände collision"));
        assert_eq!(warnings(&level), "");
    }
}

#[test]
fn a_legacy_encoding_is_the_declared_one_or_else_assumed_with_a_warning() {
    let text = map("", &tile_layer("Walls \u{e4}", "1,0,0,1,\n0,1,1,0"));
    let open = |marks: &[u8], label| {
        let bytes = text.replace("UTF-8", label).chars().map(|letter| letter as u8).collect::<Vec<_>>();
        let level = Loader::new().read_alone("map.tmx", &[marks, &bytes].concat()).unwrap();
        (level.layers()[0].name().to_owned(), warnings(&level).contains("read as Windows-1252"))
    };
    assert_eq!(open(b"", "windows-1251"), ("Walls д".to_owned(), false));
    assert_eq!(open(b"", "UTF-8"), ("Walls ä".to_owned(), true));
    assert_eq!(open(b"\xef\xbb\xbf", "UTF-8"), ("Walls ä".to_owned(), true));
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">1,1</chunk>"#);
    let layer = tile_layer("Walls", &[chunk(50_000, 50_000), chunk(-16, -16)].concat());
    let level = read(&map("", &layer).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!(level.bounds(), Rect::from_corners([-256.0, -256.0], [800_032.0, 800_016.0]));
    assert_eq!(level.roles_at([-230.0, -250.0]), [Role::Solid]);
    assert_eq!(level.roles_at([800_020.0, 800_008.0]), [Role::Solid]);
    let mut pieces = 0;
    level.visit_terrain(level.bounds(), |_, _| pieces += 1);
    assert_eq!(pieces, 4);
}

#[test]
fn group_offsets_add_up_and_layer_names_may_repeat() {
    let inner = tile_layer("Walls", "1,0,0,0,0,0,0,0").replace("<layer", r#"<layer offsetx="16""#);
    let layers = format!(
        r#"<group name="A" offsetx="16"><group name="B" offsety="16" visible="0">{inner}</group></group>{inner}"#
    );
    let level = read(&map("", &layers));
    assert_eq!(sketch(&level), ".s../..s.");
    assert_eq!((level.layers()[0].path().as_str(), level.layers()[0].is_visible()), ("A/B/Walls", false));
    let level = try_read(&with_rules(&["hazard=layer:B/Walls"]), &map("", &layers), &[]).unwrap();
    assert_eq!(sketch(&level), ".s../..h.");
}

#[test]
fn old_json_keeps_properties_in_tables() {
    let tileset = r#", "tileproperties": {"0": {"collides": "true"}}, "tiles": {"1": {"type": "spike"}}"#;
    let layer = r#"{"type": "tilelayer", "name": "a", "data": [1,2,3,0,0,0,0,0],
                    "properties": {"depth": "3"}, "propertytypes": {"depth": "int"}}"#;
    let level = read(&json_map(tileset, layer));
    assert_eq!(sketch(&level), "sh../....");
    assert_eq!(level.layers()[0].properties().get("depth"), Some(&Value::Int(3)));
}

#[test]
fn properties_keep_their_types_in_both_formats() {
    let xml = r##"<object id="1"><properties>
        <property name="i" type="int" value="-3"/><property name="f" type="float" value="0.5"/>
        <property name="b" type="bool" value="true"/><property name="s">a &amp; b</property>
        <property name="c" type="color" value="#80ff0001"/><property name="o" type="object" value="7"/>
        <property name="k" type="class"><properties><property name="n" type="int" value="2"/></properties></property>
        <property name="l" type="list"><item type="float" value="1.5"/><item value="x"/></property>
    </properties></object>"##;
    let json = r##"{"type": "objectgroup", "objects": [{"id": 1, "properties": [
        {"name": "i", "type": "int", "value": -3}, {"name": "f", "type": "float", "value": 0.5},
        {"name": "b", "type": "bool", "value": "true"}, {"name": "s", "type": "string", "value": "a & b"},
        {"name": "c", "type": "color", "value": "#80ff0001"}, {"name": "o", "type": "object", "value": 7},
        {"name": "k", "type": "class", "value": {"n": 2}},
        {"name": "l", "type": "list", "value": [{"type": "float", "value": 1.5}, {"type": "string", "value": "x"}]}
    ]}]}"##;
    let [xml, json] = [map("", &object_layer("", xml)), json_map("", json)].map(|text| read(&text));
    let properties = xml.objects()[0].properties();
    assert_eq!(properties, json.objects()[0].properties());
    assert_eq!(
        (properties.number("I"), properties.flag("b"), properties.text("s")),
        (Some(-3.0), Some(true), Some("a & b"))
    );
    assert_eq!(properties.get("c"), Some(&Value::Color([255, 0, 1, 128])));
    assert_eq!(properties.get("o"), Some(&Value::Reference("7".into())));
    assert_eq!(properties.get("l"), Some(&Value::List([Value::Float(1.5), Value::Text("x".into())].into())));
    assert!(matches!(properties.get("k"), Some(Value::Class(members)) if members.number("n") == Some(2.0)));
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    let tileset = format!(
        r#"<tileset tilewidth="16" tileheight="24"><tile id="2" class="Gem">{}</tile></tileset>"#,
        properties(&[("worth", "1"), ("glow", "red")])
    );
    let template = r#"{"type": "template", "tileset": {"firstgid": 1, "source": "../art/set.tsx"},
        "object": {"name": "ruby", "gid": 3, "properties": [{"name": "worth", "value": "5"}]}}"#;
    let layers = r#"<tileset firstgid="301" source="..\art\set.tsx"/>
        <objectgroup><object template="../kit/ruby.tj" x="8" y="32"/><object template="../kit/ruby.tj" name="big" width="32"/></objectgroup>"#;
    let level =
        try_read(&Loader::new(), &map("", layers), &[("art/set.tsx", &tileset), ("kit/ruby.tj", template)])
            .unwrap();
    let [ruby, big] = level.things() else { panic!("{:?}", level.things()) };
    assert_eq!(
        (ruby.name(), ruby.class(), ruby.role(), ruby.tile()),
        ("ruby", "Gem", Some(Role::Coin), Some(303))
    );
    assert_eq!((ruby.properties().number("worth"), ruby.properties().text("glow")), (Some(5.0), Some("red")));
    assert_eq!(ruby.bounds(), Rect::from_corner([8.0, 8.0], [16.0, 24.0]));
    assert_eq!((big.name(), big.bounds().size()), ("big", vec2(32.0, 24.0)));
}

#[test]
fn windows_paths_are_found_in_any_letter_case() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("niveaux é");
    std::fs::create_dir_all(folder.join("Art")).unwrap();
    std::fs::write(folder.join("Art/Rock.tsx"), r#"<tileset tilewidth="16" tileheight="16"/>"#).unwrap();
    let layers = format!(
        r#"<tileset firstgid="301" source="art\ROCK.TSX"/>{}"#,
        tile_layer("Walls", "301,0,0,1,0,1,1,0")
    );
    std::fs::write(folder.join("map.tmx"), map("", &layers)).unwrap();
    let level = Level::open(folder.join("map.tmx")).unwrap();
    assert_eq!(sketch(&level), SKETCH);
    assert_eq!(level.files().iter().filter(|file| file.is_file()).count(), 2);
}

#[test]
fn a_tileset_from_another_computer_is_looked_for_beside_the_map() {
    let text = map("", r#"<tileset firstgid="301" source="C:\Users\me\set.tsx"/>"#);
    let level = try_read(&Loader::new(), &text, &[("maps/set.tsx", r#"<tileset tilewidth="16"/>"#)]).unwrap();
    assert_says(warnings(&level), &["C:/Users/me/set.tsx", "maps/set.tsx"]);
}

#[test]
fn a_text_grid_has_terrain_and_things() {
    let level = read("\r\nP o^\r\n#/-H\r\n\r\n");
    assert_eq!(sketch(&level), "p.ch/ssol");
    assert_eq!(level.bounds().size(), vec2(64.0, 32.0));
    assert_eq!(level.roles_at([18.0, 18.0]), []);
    assert_eq!(level.player().unwrap().feet(), vec2(8.0, 16.0));
    assert_says(refusal("##\n#?"), &["line 2, column 2", "\"?\""]);
}
