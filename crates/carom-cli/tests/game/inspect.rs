use serde_json::{Value, json};

use crate::support::{Folder, floor, map, object};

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
