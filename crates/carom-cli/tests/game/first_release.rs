//! What people stored and scripted with the first release. Its own binary wrote the recording and the
//! results in `first_release/`, so those files are never edited.

use serde_json::{Deserializer, Value};

use crate::support::Folder;

fn folder() -> Folder {
    Folder::with(&[
        ("level.tmx", include_str!("first_release/level.tmx")),
        ("carom.toml", include_str!("first_release/carom.toml")),
        ("route.input", include_str!("first_release/route.input")),
    ])
}

/// The places in `old` at which `new` has no value of the same type. A list's first item speaks for it.
fn lost(old: &Value, new: &Value, place: &str) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => Vec::from_iter(old.iter().flat_map(|(key, old)| {
            let place = format!("{place}/{key}");
            new.get(key).map_or_else(|| vec![place.clone()], |new| lost(old, new, &place))
        })),
        (Value::Array(old), Value::Array(new)) => {
            old.first().map_or(Vec::new(), |old| lost(old, new.first().unwrap_or(&Value::Null), place))
        }
        _ if old.is_null() || std::mem::discriminant(old) == std::mem::discriminant(new) => Vec::new(),
        _ => vec![place.to_owned()],
    }
}

/// The recording notes each setting as it was read then, and a replay warns of any that differs.
#[test]
fn its_settings_mean_the_same_and_its_recording_still_wins() {
    let folder = folder();
    let ran = folder.carom("run level.tmx --input route.input --json");
    assert!(ran.out.contains(r#""outcome":"won","score":0,"lives":5"#), "{}{}", ran.out, ran.err);
    assert!(ran.err.lines().all(|line| line.contains("recorded with version")), "{}", ran.err);
    let changed = folder.carom("run level.tmx --input route.input --set dash_time=0.2");
    assert!(changed.err.contains("recorded with settings"), "{}", changed.err);
}

#[test]
fn its_command_lines_keep_their_statuses_and_json_keys() {
    let folder = folder();
    for line in include_str!("first_release/commands.jsonl").lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let command = then["command"].as_str().unwrap();
        let ran = folder.carom(command);
        assert_eq!(ran.status, then["status"], "{command}: {}", ran.err);
        let last = Deserializer::from_str(&ran.out).into_iter().map_while(Result::ok).last();
        assert_eq!(lost(&then["json"], &last.unwrap_or(Value::Null), ""), [""; 0], "{command}");
    }
}
