//! Tiled's Lua export.

use carom::Rect;
use carom_levels::{ErrorKind, Value};

use crate::*;

fn lua(tileset: &str, layers: &str) -> String {
    format!(
        r#"return {{
  version = "1.10", luaversion = "5.1", orientation = "orthogonal", backgroundcolor = {{ 1, 2, 3 }},
  width = 4, height = 2, tilewidth = 16, tileheight = 16, properties = {{}},
  tilesets = {{ {{ name = "t", firstgid = 1, {tileset} }} }},
  layers = {{ {layers} }}
}}"#
    )
}

const TILESET: &str = r#"tilewidth = 16, tileheight = 16, tilecount = 3, tiles = {
  { id = 1, properties = { ["oneWay"] = true } },
  { id = 2, objectGroup = { type = "objectgroup", objects = {
    { type = "hazard", shape = "polygon", x = 0, y = 0, polygon = { { x = 0, y = 0 }, { x = 16, y = 4 }, { x = 8, y = 16 } } } } } } }"#;
const GROUND: &str = r#"{ type = "tilelayer", name = "Ground", encoding = "lua", data = { 0, 0, 0, 0, 1, 2147483649, 2, 3 } }"#;

#[test]
fn it_is_read_however_it_is_saved() {
    let plain = lua(TILESET, GROUND);
    let edited = format!(
        "-- by hand\n--[==[ ]] ]==]\n{};\n-- end",
        plain.replace("3 }", "0x3--c\n; }").replace('"', "'")
    );
    for text in [plain.clone(), plain.replace('\n', "\r\n"), format!("\u{feff}{plain}\u{1a}"), edited] {
        let level = read(&text);
        assert_eq!((sketch(&level), level.background()), ("..../ssoh".into(), Some([1, 2, 3])), "{text}");
    }
    assert_eq!(read("---.\n####").count(Role::OneWay), 3);
}

#[test]
fn its_objects_have_shapes_words_and_references() {
    let objects = r#"{ type = "objectgroup", name = "Walls", objects = {
      { id = 1, shape = "ellipse", x = 0, y = 0, width = 16, height = 16, rotation = 0, properties = {
        ["to"] = { id = 2 }, ["motion"] = { ["far"] = -1.5e1 }, ["say"] = "a\"b\\\n\195\169\x21", long = [[
x]] } },
      { id = 2, shape = "point", x = 5, y = 5 }, { id = 3, shape = "text", text = "Hi", width = 9, height = 9 } } }"#;
    let level = read(&lua(TILESET, objects));
    let [round, point, label] = level.objects() else { panic!() };
    assert!(level.roles_at([1.0, 1.0]).is_empty() && point.is_point());
    assert_eq!((label.role(), label.properties().text("text")), (None, Some("Hi")));
    let found = round.properties();
    assert_eq!(
        (found.get("to"), found.number("motion.far")),
        (Some(&Value::Reference("2".into())), Some(-15.0))
    );
    assert_eq!((found.text("say"), found.text("long")), (Some("a\"b\\\né!"), Some("x")));
}

#[test]
fn its_tileset_may_be_an_export_or_the_editors_own() {
    let text = lua(r#"filename = "t.tsx", exportfilename = "t.lua""#, GROUND);
    let export = format!("return {{ {TILESET} }}");
    let own = r#"<tileset tilewidth="16" tileheight="16"/>"#;
    assert_eq!(sketch(&try_read(&Loader::new(), &text, &[("maps/t.lua", &export)]).unwrap()), "..../ssoh");
    assert_eq!(sketch(&try_read(&Loader::new(), &text, &[("maps/t.tsx", own)]).unwrap()), "..../ssss");
}

#[test]
fn chunks_make_it_infinite() {
    let chunks = r#"{ type = "tilelayer", name = "Ground", encoding = "base64", chunks = {
      { x = -16, y = 0, width = 1, height = 1, data = "AQAAAA==" } } }"#;
    assert_eq!(read(&lua(TILESET, chunks)).bounds(), Rect::from_corner([-256.0, 0.0], [16.0, 16.0]));
}

#[test]
fn code_is_refused_and_never_run() {
    for code in ["os.exit()", "function() end", "1 + 1", "\"a\" .. \"b\"", "(1)", "1e999"] {
        assert_says(refusal(&format!("return {{\n width = {code} }}")), &["line 2", "never run"]);
    }
    assert_says(refusal("return {} os.exit()"), &["the end of the file"]);
    let program = Loader::new().read_alone("main.lua", b"local x = 1").unwrap_err();
    assert_says(program, &["not Tiled's export"]);
}

#[test]
fn it_is_held_to_the_limits_and_may_be_cut_anywhere() {
    for text in [format!("return {}", "{".repeat(100_000)), format!("return {{{}}}", "{},".repeat(250_001))] {
        assert_eq!(refusal(&text).kind(), ErrorKind::TooLarge);
    }
    assert!(try_read(&Loader::new(), &format!("return {{{}", "[".repeat(100_000)), &[]).is_err());
    let whole = lua(TILESET, GROUND);
    for end in "return {".len()..whole.len() {
        assert_eq!(refusal(&whole[..end]).kind(), ErrorKind::Malformed);
    }
}
