//! Keys, doors, teleports and springs, and the ways in which games describe their moving platforms.

use carom::{Rect, vec2};
use carom_levels::{Amendment, Level, Loader, Role, Selector, Value};

use crate::*;

/// A map of objects that are 16 px square, each given by its name and its properties. Their ids count from 1.
fn objects(each: &[(&str, &[(&str, &str)])]) -> String {
    let objects = each.iter().zip(1..).map(|((name, pairs), id)| {
        let inside = properties(pairs).replace(r#"name="ref""#, r#"name="ref" type="object""#);
        format!(r#"<object id="{id}" name="{name}" x="{}" width="16" height="16">{inside}</object>"#, 32 * id)
    });
    map("", &object_layer("Things", &objects.collect::<String>()))
}

fn links(each: &[(&str, &[(&str, &str)])]) -> Vec<Vec<usize>> {
    read(&objects(each)).things().iter().map(|thing| thing.links().to_vec()).collect()
}

#[test]
fn they_are_guessed_from_the_names_that_people_use() {
    let names = [
        (Some(Role::Key), &["Key", "redkey", "Switch_2", "lever", "pressure plate", "KeyCard"][..]),
        (Some(Role::Door), &["Vertical_Door", "gate", "LockedDoor", "trapdoor", "bluedoor"]),
        (Some(Role::Teleport), &["Portal", "teleporter A", "warp"]),
        (Some(Role::Spring), &["Spring", "trampoline", "JumpPad", "bounce_pad"]),
        (Some(Role::Goal), &["flag", "FlagPole", "ExitDoor", "exit portal", "next level"]),
        (Some(Role::Player), &["start flag", "spawn portal"]),
        (Some(Role::Solid), &["blocker"]),
        (None, &["checkpoint flag", "monkey", "outdoors", "spike_hint", "lava sign", "door text", "bg door"]),
    ];
    for (role, names) in names {
        for name in names {
            assert_eq!(read(&objects(&[(name, &[])])).objects()[0].role(), role, "{name}");
        }
    }
}

#[test]
fn a_flag_is_the_goal_only_where_nothing_else_is() {
    let level = read(&objects(&[("flag", &[]), ("exit", &[])]));
    assert_eq!([level.objects()[0].role(), level.objects()[1].role()], [None, Some(Role::Goal)]);
    let decorated = read(&objects(&[("flag", &[]), ("door", &[])]).replace("Things", "Decoration"));
    assert!(decorated.objects().iter().all(|object| object.role().or(object.resembles()).is_none()));
}

#[test]
fn what_has_no_role_says_what_it_resembles() {
    let text = objects(&[("stairs", &[]), ("hatch", &[]), ("Portal", &[]), ("tree", &[]), ("lift", &[])]);
    let resembled = |loader: Loader| {
        Vec::from_iter(
            try_read(&loader, &text, &[]).unwrap().objects().iter().map(|object| object.resembles()),
        )
    };
    let [goal, door, teleport, mover] = [Role::Goal, Role::Door, Role::Teleport, Role::Mover].map(Some);
    assert_eq!(resembled(Loader::new()), [goal, door, None, None, mover]);
    assert_eq!(resembled(with_rules(&["ignore=id:1"]).guess(false)), [None, door, teleport, None, None]);
}

#[test]
fn whatever_names_another_map_resembles_an_exit() {
    let each: [(_, &[_]); 3] =
        [("zone", &[("nextLevel", "cave")]), ("zone", &[("to", "maps/2.TMX")]), ("zone", &[("level", "3")])];
    let level = read(&objects(&each));
    let resembled = Vec::from_iter(level.objects().iter().map(|object| object.resembles()));
    assert_eq!(resembled, [Some(Role::Goal), Some(Role::Goal), None]);
}

#[test]
fn a_hazard_that_moves_in_its_game_is_warned_of() {
    assert_says(warnings(&read(&objects(&[("saw", &[("speed", "90")])]))), &["\"saw\"", "stands still"]);
}

#[test]
fn a_door_goes_with_the_key_of_its_link_colour_or_reference_and_else_with_any() {
    let (a, b): (&[_], &[_]) = (&[("link", "a")], &[("Link", "B")]);
    let of_doors = |each: &[(&str, &[(&str, &str)])]| links(each).split_off(2);
    assert_eq!(
        of_doors(&[("key", a), ("key", b), ("door", &[("link", "b")]), ("door", &[])]),
        [vec![1], vec![0, 1]]
    );
    assert_eq!(
        of_doors(&[("RedKey", &[]), ("key", &[("color", "Blue")]), ("door_blue", &[]), ("green gate", &[])]),
        [vec![1], vec![]]
    );
    assert_eq!(
        of_doors(&[("switch", &[("ref", "4")]), ("key", &[]), ("door", &[("ref", "2")]), ("door", &[])]),
        [[1], [0]]
    );
    assert_eq!(
        of_doors(&[("key", &[]), ("iron key", &[]), ("door", &[("key", "iron key")]), ("door", a)]),
        [vec![1], vec![]]
    );
    assert_eq!(
        of_doors(&[("key", a), ("coin", &[]), ("ExitDoor", &[]), ("goal", &[]), ("lift", a)]),
        [vec![0], vec![], vec![0]]
    );
    assert_says(warnings(&read(&objects(&[("key", a), ("door", b)]))), &["\"door\"", "never opens"]);
}

#[test]
fn a_teleport_finds_its_partner() {
    let (one, two): (&[_], &[_]) = (&[("pair", "1")], &[("link", "2")]);
    assert_eq!(
        links(&[("portal", one), ("portal", two), ("portal", one), ("portal", two)]),
        [[2], [3], [0], [1]]
    );
    assert_eq!(links(&[("portal", &[("ref", "2")]), ("portal", &[])]), [[1], [0]]);
    let elsewhere: &[_] = &[("target", "cave")];
    assert_eq!(links(&[("portal", elsewhere), ("portal", elsewhere), ("portal", one)]), [[0; 0]; 3]);
    let level = read(&objects(&[("portal", &[("ref", "2")]), ("spot", &[])]));
    assert_eq!(level.things()[level.things()[0].links()[0]].feet(), vec2(72.0, 16.0));
}

fn mover(name: &str, [x, y, width, height]: [i32; 4], pairs: &[(&str, &str)]) -> Level {
    let inside = properties(pairs);
    let object = format!(
        r#"<object name="{name}" x="{x}" y="{y}" width="{width}" height="{height}">{inside}</object>"#
    );
    read(&map("", &object_layer("Things", &object)).replace(r#"height="2""#, r#"height="20""#))
}

#[test]
fn arcade_platforms_go_between_their_boundaries() {
    let places = |pairs: &[(&str, &str)]| {
        let motion = mover("platform", [100, 100, 32, 16], pairs).things()[0].motion().unwrap();
        [1.0, 2.0, 3.0, 4.0].map(|seconds| motion.offset_at(seconds)).map(|way| (way.x + way.y).round())
    };
    let sides = [("boundary_left", "40"), ("boundary_right", "192")];
    assert_eq!(places(&[sides[0], sides[1], ("change_x", "1")]), [60.0, 0.0, -60.0, 0.0]);
    assert_eq!(places(&[("boundary_left", "100"), sides[1], ("change_x", "-1")]), [60.0, 0.0, 60.0, 0.0]);
    // The map is 320 px high, and Arcade measures up from its bottom.
    let up = [("boundary_top", "280"), ("boundary_bottom", "204"), ("change_y", "1")];
    let down = [("boundary_top", "40"), ("boundary_bottom", "116"), ("change_y", "-1")];
    assert_eq!([places(&up), places(&down)], [[-60.0, 0.0, -60.0, 0.0]; 2]);
}

#[test]
fn a_long_thin_box_with_a_speed_is_a_track() {
    let pairs = [("platform", "true"), ("speed", "50")];
    let level = mover("raft", [80, 48, 4, 200], &pairs);
    let raft = &level.things()[0];
    assert_eq!((raft.bounds(), raft.is_one_way()), (Rect::from_center([82.0, 48.0], [32.0, 8.0]), true));
    assert_eq!(raft.motion().unwrap().offset_at(4.0), vec2(0.0, 200.0));
    assert_eq!(mover("raft", [80, 48, 64, 8], &pairs).objects()[0].resembles(), Some(Role::Mover));
}

#[test]
fn an_amendment_gives_what_a_game_keeps_in_its_code() {
    let amendment =
        Amendment::new("id:1".parse().unwrap()).set("dy", Value::Int(-64)).set("height", Value::Int(4));
    let loader = Loader::new().amend(amendment).shared_rules(["coin=name:nothing".parse().unwrap()]);
    let level = try_read(&loader, &objects(&[("lift", &[("dy", "1")]), ("lift", &[])]), &[]).unwrap();
    assert_eq!(level.things()[0].bounds(), Rect::from_corner([32.0, 12.0], [16.0, 4.0]));
    assert_eq!(level.things()[0].motion().unwrap().offset_at(2.0), vec2(0.0, -64.0));
    assert!(level.things()[1].motion().is_none());
    assert_says(Selector::Name("lfit".into()).find_in([&level]).unwrap_err(), &["did you mean \"lift\""]);
}

#[test]
fn the_empty_cells_of_a_layer_can_be_the_walls() {
    let text = map("", &tile_layer("Rooms", "0,1,1,0,0,1,0,0"));
    assert_eq!(sketch(&try_read(&with_rules(&["solid=empty:rooms"]), &text, &[]).unwrap()), "s..s/s.ss");
    assert_says(try_read(&with_rules(&["solid=empty:Room"]), &text, &[]).unwrap_err(), &["\"Rooms\""]);
}
