//! `carom inspect`.

use serde_json::{Value, json};

use crate::support::{Folder, floor, map, object, object_with, player};

#[test]
fn json_counts_roles_and_answers_probes() {
    let folder = Folder::with(&[("map", &map(&[floor(), object("coin", [-20, 0, 8, 8])]))]);
    let ran = folder.carom("inspect map --json --at -15,4.5 --at 5,305 --at 5,5");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(report["counts"], json!({"solid": 1, "coin": 1}));
    let at = json!([
        {"x": -15, "y": 4.5, "roles": ["coin"]},
        {"x": 5, "y": 305, "roles": ["solid"]},
        {"x": 5, "y": 5, "roles": []},
    ]);
    assert_eq!(report["at"], at);
}

#[test]
fn what_is_left_out_comes_with_the_option_that_brings_it_in() {
    let folder = Folder::with(&[("map", &map(&[object("Sofa", [0, 0, 8, 8])]))]);
    let before = folder.carom("inspect map");
    assert_eq!(before.status, 0);
    assert!(before.err.contains("nothing is solid"), "{}", before.err);
    assert!(before.out.contains("--role solid=class:Sofa"), "{}", before.out);
    let after = folder.carom("inspect map --role solid=class:Sofa --png roles.png");
    assert!(after.out.contains("In all: 1 solid"), "{}", after.out);
    assert!(after.out.contains("--role ignore=class:Sofa"), "{}", after.out);
    assert!(folder.read("roles.png").starts_with(b"\x89PNG"));
    assert!(folder.refusal("inspect map --role solid=class:Couch").contains("\"Sofa\""));
}

#[test]
fn names_stay_text() {
    let name = "\u{1b}[2J\u{9b}\u{202e}\"";
    let folder = Folder::with(&[("map", &map(&[floor(), object(name, [0, 0, 8, 8])]))]);
    let [text, json] = ["inspect map", "inspect map --json"].map(|arguments| folder.carom(arguments).out);
    assert!(![&text, &json].iter().any(|out| out.contains(['\u{1b}', '\u{9b}', '\u{202e}'])));
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["objects"][1]["class"], name);
}

#[test]
fn a_property_that_cannot_be_used_is_a_warning_and_takes_its_default() {
    let level = |bad: &[(&str, f64)]| {
        let ball = object_with("ball", [100, 200, 16, 16], &[&[("vx", 30.0)], bad].concat());
        Folder::with(&[("map", &map(&[floor(), player(20, 300), ball, object("goal", [30, 284, 16, 16])]))])
    };
    let plain = level(&[]).run("map --steps 90");
    for bad in [("restitution", 2.0), ("mass", 0.0), ("friction", -1.0), ("vy", 1e9)] {
        let folder = level(&[bad]);
        assert_eq!(folder.run("map --steps 90"), plain, "{bad:?}");
        let warning = format!(
            "map: layer \"objects\": object \"my ball\" at 100,200: its property \"{}\" is {}",
            bad.0, bad.1
        );
        for command in ["run map --steps 1", "inspect map --json", "check map --json"] {
            let ran = folder.carom(command);
            assert!(ran.status == 0 && ran.err.contains(&warning), "{command}: {}", ran.err);
            if command.ends_with("json") {
                let report: Value = serde_json::from_str(&ran.out).unwrap();
                assert!(report["warnings"][0].as_str().unwrap().starts_with(&warning));
            }
        }
    }
}

#[test]
fn an_object_that_cannot_be_spawned_is_left_out() {
    // The box that a point stands for reaches beyond the range of the world.
    let far = ["goal", "enemy", "crate", "mover", "coin"].map(|class| object(class, [1_000_000, 0, 0, 0]));
    let folder = Folder::with(&[("map", &map(&[&[floor(), player(20, 300)], &far[..]].concat()))]);
    assert_eq!(folder.run("map --steps 5")["steps"], 5);
    for command in ["run map --steps 5", "inspect map"] {
        let err = folder.carom(command).err;
        assert!(
            err.lines().any(|line| line.contains("\"my goal\"") && line.ends_with("the object is left out")),
            "{err}"
        );
    }
}
