//! Tiled's `.world` files.

use carom::{Rect, vec2};
use carom_levels::{Adjacency, ErrorKind};

use crate::*;

fn room(csv: &str, objects: &str) -> String {
    map(
        r#"<image source="t.png" width="32" height="16"/>"#,
        &(tile_layer("Ground", csv) + &object_layer("Things", objects)),
    )
}

fn try_world(loader: &Loader, world: &str) -> Result<Level, Error> {
    let gates = r#"<object id="1" type="teleport" width="8" height="8"><properties>
        <property name="to" type="object" value="2"/></properties></object>
        <object id="2" type="teleport" x="32" width="8" height="8"/>"#;
    let first = room("0,0,0,0,1,1,1,1", gates);
    let second = room("0,0,0,0,0,1,1,0", &format!(r#"{gates}<object type="player" x="24" y="16"/>"#));
    let files = [
        ("w/all.world", world.as_bytes()),
        ("w/m_1_0.tmx", second.as_bytes()),
        ("w/m_1_0.tmx~", b""),
        ("w/m_0_0.tmx", first.as_bytes()),
        ("w/deeper/m_0_0.tmx", first.as_bytes()),
    ];
    try_open(loader, &files)
}

const PATTERN: &str = r#"{"type": "world", "patterns": [{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 32, "offsetY": -8}]}"#;
const LIST: &str = r#"{"maps": [{"fileName": "m_0_0.tmx", "x": 0, "y": -8}, {"fileName": ".\\m_1_0.tmx", "x": 64, "y": -8}]}"#;

#[test]
fn its_maps_are_levels() {
    for world in [PATTERN, LIST] {
        let level = try_world(&Loader::new(), world).unwrap();
        assert_eq!((level.name(), &sketch(&level)[5..]), ("m_1_0", ".ss."));
        assert_eq!(
            (level.level_names(), level.world_position()),
            (&["m_0_0", "m_1_0"].map(String::from)[..], vec2(64.0, -8.0))
        );
        assert_eq!((&*level.neighbors()[0].name, level.neighbors()[0].direction), ("m_0_0", Adjacency::West));
        assert_eq!(level.files().len(), 3);
        assert_eq!(try_world(&Loader::new().level("m_0_0"), world).unwrap().count(Role::Solid), 4);
    }
}

#[test]
fn joined_they_keep_their_places_their_art_and_their_own_references() {
    for world in [PATTERN, LIST] {
        let level = try_world(&Loader::new().all_levels(true), world).unwrap();
        assert_eq!(level.bounds(), Rect::from_corner([0.0, -8.0], [128.0, 32.0]));
        assert_eq!([8.0, 72.0, 88.0].map(|x| level.roles_at([x, 20.0]).len()), [1, 0, 1]);
        assert_eq!(level.player().unwrap().feet(), vec2(88.0, 8.0));
        let things = level.things();
        let leads = |x: f32| {
            things[things.iter().find(|it| it.bounds().min.x == x).unwrap().links()[0]].bounds().min.x
        };
        assert_eq!([leads(0.0), leads(64.0)], [32.0, 96.0]);
        let mut lefts = Vec::new();
        level.visit_art(level.bounds(), 0.0, |sprite| lefts.push(sprite.rect.min));
        assert_eq!(lefts, [80.0, 96.0, 0.0, 16.0, 32.0, 48.0].map(|x| vec2(x, 8.0)));
    }
}

#[test]
fn a_broken_world_says_what_is_wrong() {
    let refused = |world: &str| try_world(&Loader::new().all_levels(true), world).unwrap_err();
    let with_lost = LIST.replace("m_0_0", "lost");
    assert_says(refused(&with_lost), &["map \"lost.tmx\"", "no such file"]);
    assert_says(warnings(&try_world(&Loader::new().level("m_1_0"), &with_lost).unwrap()), &["lost.tmx"]);
    assert_says(refused(&LIST.replace("m_0_0.tmx", "all.world")), &["map \"all.world\""]);
    assert_says(refused(&LIST.replace("64", "999990")), &["m_1_0", "1,000,000"]);
    assert_says(refused(&PATTERN.replace("(\\\\d+)_", "")), &["two groups"]);
    assert_says(refused(&PATTERN.replace("m_", "((")), &["pattern"]);
    assert_says(refused(&PATTERN.replace("m_", "n_")), &["no file beside it"]);
    let crowded = format!(r#"{{"maps": [{}{{}}]}}"#, r#"{"fileName": "m_0_0.tmx"},"#.repeat(10_000));
    assert_eq!(refused(&crowded).kind(), ErrorKind::TooLarge);
}

#[test]
fn maps_of_one_name_go_by_their_paths() {
    let level = try_world(&Loader::new(), &LIST.replace(".\\\\m_1_0", "deeper/m_0_0")).unwrap();
    assert_eq!(level.level_names(), ["m_0_0.tmx", "deeper/m_0_0.tmx"]);
}

#[test]
fn the_paths_in_its_maps_are_from_the_world() {
    let inner = map(
        r#"<tile id="0"/>"#,
        r#"<properties><property name="music" type="file" value="../a.ogg"/></properties>"#,
    );
    let world = br#"{"maps": [{"fileName": "maps/deep/m.tmx"}]}"#;
    let level =
        try_open(&Loader::new(), &[("w.world", world), ("maps/deep/m.tmx", inner.as_bytes())]).unwrap();
    assert_eq!(level.properties().text("music"), Some("maps/a.ogg"));
}

#[test]
fn its_type_may_be_anything() {
    let level = try_world(&Loader::new(), &PATTERN.replace(r#""world""#, r#""World ""#)).unwrap();
    assert_eq!(level.level_names(), ["m_0_0", "m_1_0"]);
}
