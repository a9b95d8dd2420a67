//! Levels written for these tests, read through the public API.

mod art;
mod as_drawn;
mod bad_files;
mod footing;
mod formats;
mod ldtk;
mod lua;
mod mechanics;
mod paths;
mod projects;
mod roles;
mod shapes;
mod tiled_worlds;
mod worlds;

use std::io;

use carom_levels::{Error, Level, Loader, Role};

/// A map of 4 × 2 cells of 16 px, whose tileset has 300 tiles and `tiles` inside it.
fn map(tiles: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="300">{tiles}</tileset>
 {layers}
</map>"#
    )
}

fn tile_layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn object_layer(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each = pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

fn try_read(loader: &Loader, text: &str, files: &[(&str, &str)]) -> Result<Level, Error> {
    loader.read("maps/test", text.as_bytes(), |path| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// As from a disk that holds these files, of which the first is the level.
fn try_open(loader: &Loader, files: &[(&str, &[u8])]) -> Result<Level, Error> {
    loader.clone().listing(files.iter().map(|(path, _)| path)).read(files[0].0, files[0].1, |path| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// The header of a PNG, and nothing that could be decoded.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes()].concat()
}

#[track_caller]
fn read(text: &str) -> Level {
    try_read(&Loader::new(), text, &[]).unwrap()
}

#[track_caller]
fn refusal(text: &str) -> Error {
    try_read(&Loader::new(), text, &[]).map(|_| ()).unwrap_err()
}

fn with_rules(rules: &[&str]) -> Loader {
    Loader::new().rules(rules.iter().map(|rule| rule.parse().unwrap()))
}

/// The first letter of the role at the centre of each cell of a 4 × 2 map, such as `s.../hh..`.
fn sketch(level: &Level) -> String {
    let letter = |role: &Role| &role.name()[..1];
    let row =
        |y| [8.0, 24.0, 40.0, 56.0].map(|x| level.roles_at([x, y]).first().map_or(".", letter)).concat();
    [8.0, 24.0].map(row).join("/")
}

fn warnings(level: &Level) -> String {
    level.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
