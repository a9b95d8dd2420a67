//! Movers that follow a polyline, a polygon or a list of points.

use carom::{MoverPath, Rect, Repeat};
use carom_levels::{Level, Role};

use crate::*;

const BEND: &str = r#"<polyline points="0,0 64,0 64,-48"/>"#;
const POINTS: [[f32; 2]; 3] = [[16.0, 100.0], [80.0, 100.0], [80.0, 52.0]];

/// A platform of 32 by 8 with this centre, and a line with the id 2 that starts at (16, 100).
fn level(class: &str, [x, y]: [f32; 2], own: &[(&str, &str)], line: &str) -> Level {
    let own = properties(own).replace(r#"name="path""#, r#"name="path" type="object""#);
    let (x, y) = (x - 16.0, y - 4.0);
    let platform =
        format!(r#"<object id="1" type="{class}" x="{x}" y="{y}" width="32" height="8">{own}</object>"#);
    read(&map(
        "",
        &object_layer("Things", &format!(r#"{platform}<object id="2" x="16" y="100" {line}</object>"#)),
    ))
}

fn path(level: &Level) -> MoverPath {
    let [mover] = level.things() else { panic!("{:?}", level.things()) };
    mover.path().unwrap_or_else(|| panic!("{}", warnings(level))).clone()
}

#[test]
fn a_mover_follows_the_line_that_it_refers_to_names_or_lies_on() {
    for (class, own, name) in [
        ("mover", &[("path", "2")][..], "platform"),
        ("platform", &[("path", "2")], "lift"),
        ("mover", &[("Route", " rail A")], "Rail A"),
        ("mover", &[], ""),
    ] {
        let level = level(class, POINTS[0], own, &format!(r#"name="{name}">{BEND}"#));
        assert_eq!(path(&level), MoverPath::new(POINTS, 32.0), "{class} {own:?}");
        assert_eq!((level.objects()[1].role(), level.things()[0].motion()), (None, None));
        assert!(!warnings(&level).contains("stands still"));
    }
}

#[test]
fn its_pace_comes_from_it_and_then_from_its_line() {
    let line = format!(">{}{BEND}", properties(&[("speed", "10"), ("pause", "0.5"), ("ease", "true")]));
    for (own, repeat) in [(("loop", "true"), Repeat::Loop), (("repeat", "Once"), Repeat::Once)] {
        let found = path(&level("mover", POINTS[0], &[("speed", "50"), own], &line));
        assert_eq!(found, MoverPath::new(POINTS, 50.0).pause(0.5).ease(1.0).repeat(repeat));
    }
}

#[test]
fn a_polygon_is_a_loop_in_the_order_drawn_from_where_the_mover_is() {
    let square = r#"><polygon points="0,0 0,-64 64,-64 64,0"/>"#;
    let corners = [[80.0, 36.0], [80.0, 100.0], [16.0, 100.0], [16.0, 36.0]];
    let found = path(&level("mover", corners[0], &[("path", "2")], square));
    assert_eq!(found, MoverPath::new(corners, 32.0).repeat(Repeat::Loop));
}

#[test]
fn it_sets_out_from_where_it_is_and_keeps_its_offset() {
    let from = |center| path(&level("mover", center, &[("path", "2")], &format!(">{BEND}")));
    let midway = from([48.0, 104.0]);
    let places = [0.0, 1.0, 2.5, 6.0, 7.0].map(|seconds| <[f32; 2]>::from(midway.position_at(seconds)));
    assert_eq!(places, [[48.0, 104.0], [80.0, 104.0], [80.0, 56.0], [16.0, 104.0], [48.0, 104.0]]);
    assert_eq!(from(POINTS[2]), MoverPath::new(POINTS.into_iter().rev(), 32.0));
    assert_eq!(from([316.0, 100.0]), MoverPath::new(POINTS.map(|[x, y]| [x + 300.0, y]), 32.0));
}

#[test]
fn a_line_of_the_class_mover_is_the_track_of_a_platform() {
    let level = level("ignore", [0.0, 0.0], &[], &format!(r#"type="mover">{BEND}"#));
    assert_eq!(path(&level), MoverPath::new(POINTS, 32.0));
    assert_eq!(level.things()[0].bounds(), Rect::from_center(POINTS[0], [32.0, 8.0]));
}

#[test]
fn a_shuttle_has_a_path_only_if_it_needs_one() {
    let with = |extra| level("mover", [300.0, 0.0], &[("dx", "64"), extra], &format!(">{BEND}"));
    assert_eq!(path(&with(("pause", "2"))), MoverPath::new([[300.0, 0.0], [364.0, 0.0]], 32.0).pause(2.0));
    assert_eq!(with(("pause", "0")).things()[0].path(), None);
}

#[test]
fn a_path_that_cannot_be_used_is_explained() {
    for (own, cause) in [
        (("speed", "0"), "`speed`"),
        (("pause", "-1"), "pause"),
        (("ease", "2"), "from 0 to 1"),
        (("repeat", "twice"), "ping_pong, loop or once"),
    ] {
        let level = level("mover", POINTS[0], &[own], &format!(">{BEND}"));
        assert_says(warnings(&level), &[cause, "stands still"]);
        assert_eq!((level.things()[0].path(), level.things()[0].resembles()), (None, Some(Role::Mover)));
    }
}
