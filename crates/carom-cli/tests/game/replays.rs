//! Recordings: what they replay to, and how they know their level.

use crate::support::{Folder, ROUTE, Trace, floor, map, object, object_with, player};

/// Both kinds of motion, and each property that the digest covers.
fn level(checkpoints: &[[i32; 4]]) -> String {
    let mut objects = vec![
        floor(),
        player(20, 300),
        object("goal", [90, 280, 10, 20]),
        object("enemy", [400, 288, 14, 12]),
        object_with("mover", [200, 100, 48, 8], &[("vx", 12.5), ("one_way", 1.0)]),
        object_with("mover", [300, 100, 48, 8], &[("dx", 40.0), ("dy", -0.25), ("speed", 30.0)]),
        object_with("ball", [500, 100, 16, 16], &[("vy", 3.0), ("mass", 2.0), ("restitution", 0.1)]),
        object_with("crate", [550, 284, 16, 16], &[("friction", 0.3)]),
    ];
    objects.extend(checkpoints.iter().map(|&area| object("checkpoint", area)));
    map(&objects)
}

const CHECKPOINT: [i32; 4] = [50, 280, 10, 20];

fn warns(level: &str, recording: &[u8]) -> bool {
    let folder = Folder::with(&[("level", level)]);
    folder.write("input", recording);
    let ran = folder.carom("run level --input input");
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.err.contains("another level")
}

#[test]
fn a_recording_notices_any_change_to_the_checkpoints() {
    let levels = [&[][..], &[CHECKPOINT], &[[60, 280, 10, 20]], &[[50, 200, 10, 100]]].map(level);
    for recorded in &levels {
        let folder = Folder::with(&[("level", recorded)]);
        assert_eq!(folder.carom("check level --save-input input").status, 0);
        for replayed in &levels {
            assert_eq!(warns(replayed, &folder.read("input")), replayed != recorded);
        }
    }
}

#[test]
fn a_recording_from_the_first_release_still_knows_its_level() {
    let (level, recording) = (level(&[CHECKPOINT]), include_bytes!("first_release/checkpoints.input"));
    assert!(!warns(&level, recording));
    assert!(warns(&level.replace("12.5", "13.5"), recording));
}

#[test]
fn in_a_level_with_no_player_a_recording_starts_where_it_was_made() {
    let start = |objects: &[_], noted: &str, options| {
        let trace = Trace::of(&map(objects), &format!("# recorded with spawn: {noted}\n1"), options);
        trace.last("/player/x") + 6.0
    };
    assert_eq!(start(&[floor()], "500,300", ""), 500.0);
    assert_eq!(start(&[floor()], "500,300", "--spawn 90,300"), 90.0);
    assert_eq!(start(&[floor(), player(20, 300)], "500,300", ""), 20.0);
    assert_eq!(start(&[floor()], "1e9,x", ""), start(&[floor()], "none", ""));
}

/// A change to the physics, the rules or the level updates this on purpose.
#[test]
fn the_built_in_route_replays_to_the_same_bits() {
    let folder = Folder::with(&[("route", ROUTE)]);
    let result = folder.run("--input route");
    assert_eq!((&result["steps"], &result["hash"]), (&2159.into(), &"6e42fa4f90763909".into()));
}
