//! Runs the binary in a folder of its own, on small levels.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const ROUTE: &str = include_str!("../../assets/dusk.input");

pub struct Folder(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `carom` with these arguments, and no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn carom(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The result of a `run` that must succeed.
    pub fn run(&self, arguments: &str) -> Value {
        let ran = self.carom(&format!("run --json {arguments}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    /// The one line of complaint from a command that must be refused.
    pub fn refusal(&self, arguments: &str) -> String {
        let ran = self.carom(arguments);
        assert_eq!((ran.status, ran.out.as_str(), ran.err.lines().count()), (2, "", 1), "{}", ran.err);
        ran.err
    }
}

/// The lines of a trace, and the result.
pub struct Trace {
    pub lines: Vec<Value>,
    pub result: Value,
}

impl Trace {
    pub fn of(level: &str, input: &str, options: &str) -> Self {
        let folder = Folder::with(&[("level", level), ("input", input)]);
        let result = folder.run(&format!("level --input input --trace trace {options}"));
        let text = String::from_utf8(folder.read("trace")).unwrap();
        Self { lines: text.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), result }
    }

    /// One number from every line that has it, by JSON pointer.
    pub fn series(&self, pointer: &str) -> Vec<f64> {
        self.lines.iter().filter_map(|line| line.pointer(pointer)?.as_f64()).collect()
    }

    pub fn last(&self, pointer: &str) -> f64 {
        *self.series(pointer).last().unwrap()
    }

    /// The least and the greatest of a series.
    pub fn span(&self, pointer: &str) -> (f64, f64) {
        let widen = |(least, greatest): (f64, f64), value: f64| (least.min(value), greatest.max(value));
        self.series(pointer).into_iter().fold((f64::MAX, f64::MIN), widen)
    }

    pub fn events(&self, kind: &str) -> Vec<&Value> {
        let events = self.lines.iter().flat_map(|line| line["events"].as_array().unwrap());
        events.filter(|event| event["type"] == kind).collect()
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// A Tiled map, 640 × 400, that holds only these objects.
pub fn map(objects: &[Value]) -> String {
    let layer = json!({"type": "objectgroup", "name": "objects", "objects": objects});
    let map = json!({"type": "map", "orientation": "orthogonal", "width": 40, "height": 25,
        "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": [layer]});
    map.to_string()
}

pub fn object(class: &str, area: [i32; 4]) -> Value {
    object_with(class, area, &[])
}

pub fn object_with(class: &str, [x, y, width, height]: [i32; 4], properties: &[(&str, f64)]) -> Value {
    let properties =
        properties.iter().map(|(name, value)| json!({"name": name, "type": "float", "value": value}));
    json!({"type": class, "name": format!("my {class}"), "x": x, "y": y, "width": width, "height": height,
        "ellipse": class == "ball", "properties": Vec::from_iter(properties)})
}

/// A floor across the whole map, with its top at 300.
pub fn floor() -> Value {
    object("solid", [0, 300, 640, 100])
}

pub fn player(x: i32, y: i32) -> Value {
    object("player", [x, y, 0, 0])
}
