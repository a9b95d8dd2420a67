//! `carom demo` without a window.

use serde_json::Value;
use tiny_skia::Pixmap;

use crate::support::{Folder, assert_near};

#[test]
fn every_listed_demo_writes_a_picture_an_animation_and_a_repeatable_trace() {
    let folder = Folder::with(&[]);
    let names = folder.carom("demo --list").out;
    assert_eq!(names.lines().count(), 20);
    for name in names.lines() {
        let ran = folder.carom(&format!("demo {name} --steps 3 --png a.png --gif a.gif --trace first"));
        assert_eq!(ran.status, 0, "{name}: {}", ran.err);
        assert_eq!(Pixmap::decode_png(&folder.read("a.png")).unwrap().width(), 800);
        assert!(folder.read("a.gif").starts_with(b"GIF89a"));

        folder.carom(&format!("demo {name} --steps 3 --trace second"));
        assert_eq!(folder.read("first"), folder.read("second"), "{name}");
        assert_eq!(String::from_utf8(folder.read("first")).unwrap().lines().count(), 3);
    }
}

#[test]
fn set_changes_the_scene() {
    let ran = Folder::with(&[]).carom("demo forces --steps 60 --set wind=-40 --set gravity=0 --json");
    let last: Value = serde_json::from_str(&ran.out).unwrap();
    assert_near(last["bodies"][0]["vx"].as_f64().unwrap(), -40.0, 0.001);
    assert_eq!((&last["step"], &last["bodies"][0]["cy"]), (&60.into(), &100.0.into()));
}

#[test]
fn a_refused_demo_says_why_and_keeps_an_old_trace() {
    let folder = Folder::with(&[("trace", "old")]);
    assert!(folder.refusal("demo bonce --trace trace").contains("bounce"));
    assert!(folder.refusal("demo forces --set mass=0 --trace trace").contains("mass must be"));
    assert!(folder.refusal("demo forces --png nowhere/a.png --trace trace").contains("nowhere"));
    assert_eq!(folder.read("trace"), b"old");
    assert_eq!(folder.carom("demo --steps 5").status, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_a_demo_names_the_alternative() {
    for arguments in ["demo", "demo jump"] {
        let complaint = Folder::with(&[]).refusal(arguments);
        assert!(complaint.contains("needs a display") && complaint.contains("--gif"), "{complaint}");
    }
}
