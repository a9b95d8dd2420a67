//! LDtk projects.

use carom::{Body, MoverPath, Rect, Repeat, Response, World, vec2};
use carom_levels::{Adjacency, ErrorKind, Level, Loader, Motion, Placement, Role, Value};
use serde_json::{Value as Json, json};

use crate::*;

pub(crate) fn layer(name: &str, kind: &str, key: &str, content: Json) -> Json {
    json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 16,
           "layerDefUid": 1, "__tilesetDefUid": 2, key: content})
}

pub(crate) fn int_grid(values: [u32; 8]) -> Json {
    layer("IntGrid", "IntGrid", "intGridCsv", json!(values))
}

pub(crate) fn entities(entities: Json) -> Json {
    layer("Entities", "Entities", "entityInstances", entities)
}

fn player() -> Json {
    entities(
        json!([{"__identifier": "Player", "px": [24, 16], "__pivot": [0.5, 1], "width": 8, "height": 12}]),
    )
}

pub(crate) fn room(name: &str, x: i32, layers: Json) -> Json {
    json!({"identifier": name, "iid": name, "worldX": x, "worldY": -1, "pxWid": 64, "pxHei": 32, "layerInstances": layers})
}

pub(crate) fn project(layout: &str, levels: Json) -> Json {
    let values = json!([{"value": 3, "identifier": "water"}, {"value": 1, "identifier": null}, {"value": 2, "identifier": "ladder"}]);
    let tilesets = json!([{"uid": 2, "enumTags": [{"enumValueId": "Spikes", "tileIds": [7]}]}]);
    json!({"jsonVersion": "1.5.3", "worldLayout": layout, "levels": levels, "fromTheFuture": [{}],
           "defs": {"layers": [{"uid": 1, "intGridValues": values}], "tilesets": tilesets}})
}

pub(crate) fn open(loader: &Loader, project: &Json) -> Level {
    try_read(loader, &project.to_string(), &[]).unwrap()
}

fn one_room(layers: Json) -> Level {
    open(&Loader::new(), &project("Free", json!([room("A", 0, layers)])))
}

fn two_rooms(layout: &str, second_x: i32) -> Json {
    let floor = int_grid([0, 0, 0, 0, 1, 1, 1, 1]);
    let mut first = room("A", 0, json!([entities(json!([])), floor]));
    first["__neighbours"] = json!([{"levelIid": "B", "dir": "e"}]);
    project(layout, json!([first, room("B", second_x, json!([player(), floor]))]))
}

#[test]
fn int_grid_values_go_by_their_names() {
    let layers = json!([
        int_grid([1, 2, 3, 0, 0, 0, 0, 0]),
        layer("Walls", "AutoLayer", "autoLayerTiles", json!([{"px": [48, 0], "t": 0}]))
    ]);
    let level = one_room(layers.clone());
    assert_eq!(sketch(&level), "sl../....");
    assert_eq!(level.layers().iter().map(|layer| layer.name()).collect::<Vec<_>>(), ["Walls", "IntGrid"]);
    let ruled = open(
        &with_rules(&["hazard=value:IntGrid:3"]).guess(false),
        &project("Free", json!([room("A", 0, layers)])),
    );
    assert_eq!(sketch(&ruled), "..h./....");
}

#[test]
fn each_layer_has_its_own_grid_and_offset() {
    let mut fine = int_grid([1, 0, 0, 0, 0, 0, 0, 0]);
    (fine["__gridSize"], fine["__pxTotalOffsetX"], fine["__pxTotalOffsetY"]) =
        (json!(8), json!(20), json!(-3));
    let level = one_room(json!([fine]));
    assert_eq!(level.layers()[0].cells().next().unwrap().rect, Rect::from_corner([20.0, -3.0], [8.0, 8.0]));
    assert_eq!(level.tile_size(), vec2(8.0, 8.0));
}

#[test]
fn a_tagged_tile_speaks_for_its_stack() {
    let tiles = json!([{"px": [16, 16], "t": 7}, {"px": [0, 16], "t": 0}, {"px": [16, 16], "t": 0}]);
    let level = one_room(json!([layer("Tiles", "Tiles", "gridTiles", tiles)]));
    assert_eq!((sketch(&level).as_str(), level.count(Role::Solid)), ("..../sh..", 1));
}

#[test]
fn entities_stand_on_their_pivots_and_keep_typed_fields() {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("path", "Array<Point>", json!([{"cx": 3, "cy": 0}])),
        field("speed", "Float", json!(20)),
        field("switch", "EntityRef", json!({"entityIid": "abc", "levelIid": "A"})),
        field("tint", "Color", json!("#ff8000")),
        field("loot", "LocalEnum.Item", Json::Null),
    ];
    let lift = json!({"__identifier": "Lift", "iid": "l", "px": [0, 0], "width": 16, "height": 4, "fieldInstances": fields});
    let level = one_room(json!([entities(
        json!([lift, {"__identifier": "Bob", "px": [0, 0], "__tags": ["enemy"]}])
    )]));
    let [lift, bob] = level.things() else { panic!("{:?}", level.things()) };
    assert_eq!(lift.properties().get("path"), Some(&Value::List([Value::Point(vec2(56.0, 8.0))].into())));
    assert_eq!(lift.properties().get("switch"), Some(&Value::Reference("abc".into())));
    assert_eq!(lift.properties().get("tint"), Some(&Value::Color([255, 128, 0, 255])));
    assert_eq!(lift.properties().get("loot"), Some(&Value::Null));
    assert!(
        matches!(lift.motion(), Some(Motion::Shuttle { offset, speed: 20.0, .. }) if offset == vec2(48.0, 0.0))
    );
    assert_eq!(bob.role(), Some(Role::Enemy));
    assert_eq!(
        one_room(json!([player()])).player().unwrap().bounds(),
        Rect::from_corner([20.0, 4.0], [8.0, 12.0])
    );
}

#[test]
fn a_list_of_points_is_a_path_and_one_that_comes_home_is_a_loop() {
    let path_through = |class: &str, field: &str, cells: &[[i32; 2]]| {
        let points = Vec::from_iter(cells.iter().map(|[x, y]| json!({"cx": x, "cy": y})));
        let fields = json!([{"__identifier": field, "__type": "Array<Point>", "__value": points}]);
        let lift =
            json!({"__identifier": class, "px": [0, 0], "width": 16, "height": 4, "fieldInstances": fields});
        one_room(json!([entities(json!([lift]))])).things()[0].path().cloned()
    };
    let bend = MoverPath::new([[8.0, 2.0], [56.0, 2.0], [56.0, 18.0]], 32.0);
    assert_eq!(path_through("Lift", "stops", &[[3, 0], [3, 1]]), Some(bend.clone()));
    assert_eq!(path_through("Platform", "Waypoints", &[[0, 0], [3, 0], [3, 1]]), Some(bend.clone()));
    assert_eq!(path_through("Lift", "path", &[[3, 0], [3, 1], [0, 0]]), Some(bend.repeat(Repeat::Loop)));
    assert_eq!(path_through("Mob", "path", &[[3, 0], [3, 1]]), None);
}

#[test]
fn points_that_the_editor_shows_as_a_loop_are_one() {
    for (mode, repeat) in [("PointPathLoop", Repeat::Loop), ("PointPath", Repeat::PingPong)] {
        let points = json!([{"cx": 3, "cy": 0}, {"cx": 3, "cy": 1}]);
        let fields = json!([{"__identifier": "stops", "__type": "Array<Point>", "__value": points}]);
        let lift = json!({"__identifier": "Lift", "px": [0, 0], "width": 16, "height": 16, "fieldInstances": fields});
        let mut project = project("Free", json!([room("A", 0, json!([entities(json!([lift]))]))]));
        project["defs"]["entities"] =
            json!([{"identifier": "Lift", "fieldDefs": [{"editorDisplayMode": mode}]}]);
        let path = MoverPath::new([[8.0, 8.0], [56.0, 8.0], [56.0, 24.0]], 32.0).repeat(repeat);
        assert_eq!(open(&Loader::new(), &project).things()[0].path(), Some(&path));
    }
}

#[test]
fn the_default_level_is_the_first_with_a_player() {
    let project = two_rooms("Free", 64);
    assert_eq!(open(&Loader::new(), &project).name(), "B");
    assert_eq!(open(&Loader::new().level("a"), &project).name(), "A");
    let error = try_read(&Loader::new().level("Cellar"), &project.to_string(), &[]).unwrap_err();
    assert_says(error, &["\"Cellar\"", "\"A\", \"B\""]);
}

#[test]
fn levels_of_several_worlds_are_named_with_their_world() {
    let world =
        |name, values| json!({"identifier": name, "levels": [room("Hall", 0, json!([int_grid(values)]))]});
    let mut project = project("Free", json!([]));
    project["worlds"] =
        json!([world("Day", [1, 0, 0, 0, 0, 0, 0, 0]), world("Night", [0, 1, 0, 0, 0, 0, 0, 0])]);
    let level = open(&Loader::new().level("Night/Hall").all_levels(true), &project);
    assert_eq!(sketch(&level), ".s../....");
    assert_eq!(level.level_names(), ["Day/Hall", "Night/Hall"]);
    assert_says(warnings(&level), &["other worlds"]);
}

#[test]
fn joined_rooms_keep_their_world_positions() {
    for (layout, saved_x, corner) in [
        ("Free", -69, [-69.0, -1.0]),
        ("LinearHorizontal", -1, [64.0, 0.0]),
        ("LinearVertical", -1, [0.0, 32.0]),
    ] {
        let level = open(&Loader::new().all_levels(true), &two_rooms(layout, saved_x));
        let corner = carom::Vec2::from(corner);
        assert_eq!(level.player().unwrap().feet(), corner + vec2(24.0, 16.0), "{layout}");
        assert_eq!(level.roles_at(corner + vec2(0.5, 16.5)), [Role::Solid], "{layout}");
        assert_eq!(level.roles_at(corner + vec2(0.5, 15.5)), [], "{layout}");
        assert_eq!((level.count(Role::Solid), level.roles_at([8.0, 24.0])), (8, vec![Role::Solid]));
    }
}

#[test]
fn rooms_come_and_go_in_a_running_world() {
    let rooms = Loader::new()
        .read_all("w.ldtk", two_rooms("Free", 64).to_string().as_bytes(), |_| unreachable!())
        .unwrap();
    let next = &rooms[0].neighbors()[0];
    assert_eq!((next.name.as_str(), next.direction), ("B", Adjacency::East));
    let mut world = World::new();
    let enter = |world: &mut World, room: &Level| {
        room.add_to(world, &Placement::default().offset(room.world_position())).unwrap()
    };
    let first = enter(&mut world, &rooms[0]);
    let actor = world.add(Body::actor(Rect::from_corner([0.0, 7.0], [8.0, 8.0]))).unwrap();
    world.step(0.01).unwrap();
    enter(&mut world, &rooms[1]);
    assert_eq!(world.move_by(actor, [100.0, 5.0], Response::Slide).unwrap().position, vec2(104.0, 11.0));
    first.remove_from(&mut world);
    world.step(0.01).unwrap();
    world.move_by(actor, [-100.0, 0.0], Response::Slide).unwrap();
    assert_eq!(world.move_by(actor, [0.0, 50.0], Response::Slide).unwrap().position, vec2(4.0, 61.0));
}

#[test]
fn separate_level_files_are_read_with_their_project() {
    let stub = |name: &str| {
        let mut stub = room(name, 0, Json::Null);
        stub["externalRelPath"] = json!(format!("world\\{name}.ldtkl"));
        stub
    };
    let project = project("Free", json!([stub("A"), stub("Gone")])).to_string();
    let separate = room("A", 0, json!([int_grid([1, 2, 0, 0, 0, 0, 0, 0])])).to_string();
    let files = [("maps/world/A.ldtkl", separate.as_str())];
    let level = try_read(&Loader::new().level("A"), &project, &files).unwrap();
    assert_eq!(sketch(&level), "sl../....");
    assert_says(warnings(&level), &["Gone.ldtkl"]);
    assert_says(try_read(&Loader::new(), &project, &files).unwrap_err(), &["Gone.ldtkl", "no such file"]);

    let alone = Loader::new().read("world/A.ldtkl", separate.as_bytes(), |path| {
        assert_eq!(path, "world.ldtk");
        Ok(project.clone().into_bytes())
    });
    assert_eq!(sketch(&alone.unwrap()), "sl../....");
}

#[test]
fn bad_projects_are_refused() {
    let with = |key: &str, value: Json| {
        let mut layer = int_grid([0; 8]);
        layer[key] = value;
        refusal(&project("Free", json!([room("A", 0, json!([layer]))])).to_string())
    };
    assert_says(with("intGridCsv", json!([1, 1])), &["level \"A\"", "layer \"IntGrid\"", "2 values"]);
    assert_says(with("__gridSize", json!(0)), &["grid size"]);
    assert_eq!(with("__cWid", json!(2_000_000_000)).kind(), ErrorKind::TooLarge);
    let text = two_rooms("Free", 64).to_string();
    assert_says(refusal(&text[..text.len() - 40]), &["truncated"]);
    assert_says(refusal(&text.replace("1.5.3", "0.7.2")), &["0.7.2", "0.9"]);
}

#[test]
fn numbers_may_have_a_point_or_quotes() {
    fn respell(json: &mut Json, spell: fn(f64) -> Json) {
        match json {
            Json::Number(number) => *json = spell(number.as_f64().unwrap()),
            Json::Array(items) => items.iter_mut().for_each(|item| respell(item, spell)),
            Json::Object(members) => members.values_mut().for_each(|member| respell(member, spell)),
            _ => {}
        }
    }
    for spell in [Json::from, |number: f64| number.to_string().into()] as [fn(f64) -> Json; 2] {
        let mut project = two_rooms("Free", 64);
        respell(&mut project, spell);
        assert_eq!(sketch(&open(&Loader::new(), &project)), ".p../ssss");
    }
}
