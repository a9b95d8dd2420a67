//! The classes and enums of a `.tiled-project`.

use carom_levels::{Motion, Value};
use serde_json::{Value as Json, json};

use crate::*;

fn class(name: &str, uses: &[&str], members: Json) -> Json {
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

fn project() -> String {
    let float = |name: &str, value: f32| json!({"name": name, "type": "float", "value": value});
    let surface = json!({"name": "collision", "type": "int", "propertyType": "Surface", "value": 2});
    let types = json!([
        class("Ferry", &["object"], json!([{"name": "motion", "type": "class", "propertyType": "Motion", "value": {"dx": 48}}])),
        class("Motion", &["property"], json!([float("dx", 16.0), float("speed", 5.0)])),
        class("Lift", &["object", "tile"], json!([float("dy", -64.0), float("speed", 32.0),
            {"name": "hazard", "type": "string", "value": ""}, {"name": "sound", "type": "file", "value": "hum.ogg"}])),
        class("Cloudy", &["tile", "layer"], json!([{"name": "oneWay", "type": "bool", "value": true}])),
        class("Physics", &["property"], json!([surface, {"name": "owner", "type": "object", "value": 0}])),
        class("Stage", &["map"], json!([float("gravity", 9.0)])),
        {"name": "Surface", "type": "enum", "storageType": "int", "values": ["Solid", "OneWay", "Hazard"]},
        {"name": "Sides", "type": "enum", "storageType": "int", "values": ["Wet", "Cold", "Ladder"], "valuesAsFlags": true},
    ]);
    json!({"folders": ["maps"], "propertyTypes": types}).to_string()
}

fn in_project(text: &str) -> Level {
    let project = project();
    let files = [("maps/one/m.tmx", text.as_bytes()), ("game.tiled-project", project.as_bytes())];
    try_open(&Loader::new(), &files).unwrap()
}

fn shuttle(level: &Level, thing: usize) -> [f32; 3] {
    match level.things()[thing].motion() {
        Some(Motion::Shuttle { offset, speed, .. }) => [offset.x, offset.y, speed],
        other => panic!("{other:?}"),
    }
}

#[test]
fn objects_tiles_layers_and_maps_take_the_defaults_of_their_class() {
    let faster = properties(&[("speed", "99")]);
    let tiles = format!(r#"<tile id="1" type="Cloudy"/><tile id="2" type="Ferry">{faster}</tile>"#);
    let objects = format!(
        r#"<object type="Lift" width="9" height="4"/><object type="Lift" width="9" height="4">{faster}</object>
           <object type="Lift" gid="3" x="-50"/>"#
    );
    let clouds = tile_layer("Sky", "0,0,1,0,0,0,0,0").replace("<layer", r#"<layer class="Cloudy""#);
    let layers = tile_layer("Ground", "0,0,0,0,1,1,1,2") + &clouds + &object_layer("Objects", &objects);
    let level = in_project(&map(&tiles, &layers).replace("<map", r#"<map class="Stage""#));
    assert_eq!((sketch(&level), warnings(&level)), ("..o./ssso".into(), String::new()));
    assert_eq!(
        [0, 1, 2].map(|thing| shuttle(&level, thing)),
        [32.0, 99.0, 99.0].map(|speed| [0.0, -64.0, speed])
    );
    assert_eq!(level.things()[0].properties().text("sound"), Some("../../hum.ogg"));
    assert_eq!(level.properties().number("gravity"), Some(9.0));
    assert!(level.files().iter().any(|file| file.ends_with("game.tiled-project")));
}

#[test]
fn nested_classes_count_with_or_without_a_project() {
    let nested = |name: &str, class: &str, member: &str, value: &str| {
        let members = properties(&[(member, value)]);
        format!(
            r#"<properties><property name="{name}" type="class" propertytype="{class}">{members}</property></properties>"#
        )
    };
    let tile = format!(r#"<tile id="1">{}</tile>"#, nested("collision", "Other", "oneWay", "true"));
    let mover = format!(
        r#"<object type="mover" width="4" height="4">{}</object>"#,
        nested("motion", "Motion", "dx", "32")
    );
    let ferry = r#"<object name="lift" type="Ferry" width="4" height="4"/>"#;
    let text =
        map(&tile, &(tile_layer("Ground", "0,0,0,0,1,1,1,2") + &object_layer("Objects", &(mover + ferry))));
    assert_eq!((sketch(&read(&text)), shuttle(&read(&text), 0)), ("..../ssso".into(), [32.0, 0.0, 32.0]));
    assert_eq!([0, 1].map(|thing| shuttle(&in_project(&text), thing)), [[32.0, 0.0, 5.0], [48.0, 0.0, 5.0]]);
}

#[test]
fn an_enum_saved_as_a_number_is_an_index_or_flags() {
    let tile = |id: u32, custom: &str, value: u32| {
        format!(
            r#"<tile id="{id}"><properties>
               <property name="collision" type="int" propertytype="{custom}" value="{value}"/></properties></tile>"#
        )
    };
    let tiles =
        [tile(0, "Surface", 0), tile(1, "Surface", 1), tile(2, "Sides", 5), tile(3, "Sides", 0)].concat();
    let text = map(&tiles, &tile_layer("Ground", "0,0,0,0,1,2,3,4"));
    assert_eq!(sketch(&in_project(&text)), "..../sol.");
    assert_says(warnings(&read(&text)), &[".tiled-project", "\"Surface\"", "\"Sides\""]);
}

#[test]
fn json_members_get_their_types_from_the_project() {
    let physics = |value: Json| json!([{"name": "physics", "type": "class", "propertytype": "Physics", "value": value}]);
    let object = |x: u32, value| json!({"x": x, "width": 16, "height": 16, "properties": physics(value)});
    let objects = [object(0, json!({})), object(16, json!({"collision": 1, "owner": 7}))];
    let layers = json!([{"type": "objectgroup", "objects": objects}]);
    let level = in_project(
        &json!({"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers}).to_string(),
    );
    assert_eq!(sketch(&level), "ho../....");
    assert_eq!(level.objects()[1].properties().get("physics.owner"), Some(&Value::Reference("7".into())));
}

fn lift_map() -> String {
    map("", &object_layer("Objects", r#"<object type="Lift" width="9" height="4"/>"#))
}

#[test]
fn a_project_counts_only_beside_the_map_or_with_the_map_in_its_folders() {
    let (text, project) = (lift_map(), project());
    let moves = |map: &str, path: &str| {
        let level = try_open(&Loader::new(), &[(map, text.as_bytes()), (path, project.as_bytes())]).unwrap();
        level.things()[0].motion().is_some()
    };
    assert!(moves("a/m.tmx", "a/game.tiled-project") && moves("a/Maps/m.tmx", "a/game.tiled-project"));
    assert!(!moves("a/maps2/m.tmx", "a/game.tiled-project") && !moves("a/m.tmx", "b/game.tiled-project"));

    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("project");
    std::fs::create_dir_all(folder.join("maps/deep")).unwrap();
    let utf16: Vec<_> = format!("\u{feff}{project}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.join("game.tiled-project"), utf16).unwrap();
    std::fs::write(folder.join("maps/deep/m.tmx"), &text).unwrap();
    assert_eq!(shuttle(&Level::open(folder.join("maps/deep/m.tmx")).unwrap(), 0), [0.0, -64.0, 32.0]);
}

#[test]
fn a_resolver_without_a_listing_is_asked_for_nothing_new() {
    let text = map(r#"<image source="t.png"/>"#, &tile_layer("Ground", "0,0,0,0,1,1,1,1"));
    let level = Loader::new().read("m.tmx", text.as_bytes(), |path| panic!("{path} was asked for")).unwrap();
    assert_eq!(level.textures().len(), 1);
}

#[test]
fn the_object_types_of_older_projects_count() {
    let xml = r#"<objecttypes><objecttype name="Lift"><property name="dx" type="int" default="7"/>
                 <property name="note" type="float"/></objecttype></objecttypes>"#;
    let json = r#"[{"name": "Lift", "properties": [{"name": "dx", "type": "int", "value": 7}]}]"#;
    for types in [xml, json] {
        let (text, project) = (lift_map(), br#"{"objectTypesFile": "types"}"#);
        let files = [("m.tmx", text.as_bytes()), ("a.tiled-project", project), ("types", types.as_bytes())];
        assert_eq!(shuttle(&try_open(&Loader::new(), &files).unwrap(), 0)[0], 7.0);
    }
}

#[test]
fn a_project_that_cannot_be_used_is_a_warning() {
    let holding = |name: usize, inner: usize| {
        let member =
            |key| json!({"name": key, "type": "class", "propertyType": format!("C{inner}"), "value": {}});
        class(&format!("C{name}"), &["property"], json!([member("a"), member("b")]))
    };
    let types = |classes: Vec<Json>| json!({"propertyTypes": classes}).to_string();
    let warned = |project: &str| {
        let text = map("", &tile_layer("Ground", "0,0,0,0,1,1,1,1"));
        warnings(
            &try_open(&Loader::new(), &[("m.tmx", text.as_bytes()), ("a.tiled-project", project.as_bytes())])
                .unwrap(),
        )
    };
    assert_says(warned("{\"propertyTypes\": ["), &["project \"a.tiled-project\"", "truncated"]);
    assert_says(
        warned(&types((0..64).map(|level| holding(level, level + 1)).collect())),
        &["members in one class"],
    );
    assert_says(warned(&types((0..200).map(|level| holding(level, level + 1)).collect())), &["nesting"]);
    assert_eq!(warned(&types(vec![holding(0, 1), holding(1, 0)])), "");
}
