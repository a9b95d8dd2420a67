//! Damaged, unsupported and oversized files.

use carom_levels::{ErrorKind, Level, Loader, Role};

use crate::formats::packed;
use crate::*;

#[test]
fn a_missing_or_foreign_file_is_named() {
    assert_eq!(Level::open("no/such.tmx").unwrap_err().to_string(), "no/such.tmx: no such file");
    assert_says(Level::open("src").unwrap_err(), &["src", "folder"]);
    let files = [
        ("", "empty"),
        ("\u{89}PNG\r\n\0\0", "binary"),
        ("<html></html>", "neither a Tiled map"),
        (r#"{"name": "package"}"#, "neither a Tiled map"),
        ("[1, 2]", "neither a Tiled map"),
        ("Dear reader", "not a Tiled map"),
        ("<tileset/>", "tileset, not a map"),
    ];
    for (text, cause) in files {
        assert_says(refusal(text), &["maps/test: ", cause]);
    }
}

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let error = refusal(&map("", "").replace("orthogonal", orientation));
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert_says(error, &[orientation]);
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused_in_one_line() {
    let xml = map("", &tile_layer("Walls", "1,0,0,1,0,1,1,0"));
    let json = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}"#;
    for text in [&xml, json] {
        for end in 1..text.len() {
            let message = refusal(&text[..end]).to_string();
            assert!(message.contains("truncated") && !message.contains('\n'), "{message}");
        }
    }
}

#[test]
fn bad_cells_name_their_place() {
    let layer = |csv| refusal(&map("", &tile_layer("Walls", csv)));
    assert_says(layer("1,1,1"), &["layer \"Walls\"", "3 of its 4 × 2"]);
    assert_says(layer("1,1,1,1,1,1,1,1,1"), &["longer"]);
    assert_says(layer("1,1,1,1,1,1,999,1"), &["column 2, row 1", "gid 999"]);
    for cell in ["x", "-1", "1.5", "99999999999", "é"] {
        assert_says(
            refusal(&map("", &tile_layer("Walls", &format!("1,1,{cell},1,1,1,1,1")))),
            &[cell, "not a tile id"],
        );
    }
    let data = packed(&[0; 32], "zlib");
    let cut = format!("<layer><data encoding='base64' compression='zlib'>{}</data></layer>", &data[..4]);
    assert_says(refusal(&map("", &cut)), &["truncated"]);
}

#[test]
fn a_missing_tileset_is_an_error_once_a_cell_uses_it() {
    let using = |csv| {
        map("", &(r#"<tileset firstgid="301" source="gone.tsx"/>"#.to_owned() + &tile_layer("Walls", csv)))
    };
    let error = refusal(&using("0,0,0,0,1,301,1,1"));
    assert_eq!(
        error.to_string(),
        "maps/test: layer \"Walls\": column 1, row 1: tileset \"gone.tsx\": no such file"
    );
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    let level = read(&using("0,0,0,0,1,300,1,1"));
    assert_eq!(sketch(&level), "..../ssss");
    assert_eq!(warnings(&level), "maps/test: tileset \"gone.tsx\": no such file; it is left out\n");
}

#[cfg(unix)]
#[test]
fn references_are_followed_only_to_regular_files() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("device.tmx");
    std::fs::write(&path, map("", r#"<tileset firstgid="301" source="/dev/null"/>"#)).unwrap();
    assert_says(warnings(&Level::open(path).unwrap()), &["/dev/null", "not a regular file"]);
}

#[test]
fn an_unusable_object_is_a_warning() {
    let objects = r#"<object id="1" name="bow"><polygon points="0,0 9,9 9,0 0,9"/></object>
        <object id="2" x="NaN" width="4" height="4"/><object id="3" gid="999"/><object id="4" template="a.tx"/>
        <object id="5" x="1e30" width="4" height="4"/><object id="6" width="4" height="4"/>"#;
    let files = [
        ("maps/a.tx", r#"<template><object template="b.tx"/></template>"#),
        ("maps/b.tx", r#"<template><object template="a.tx"/></template>"#),
    ];
    let level = try_read(&Loader::new(), &map("", &object_layer("Walls", objects)), &files).unwrap();
    assert_eq!(level.count(Role::Solid), 1);
    let causes = ["cross itself", "\"NaN\"", "gid 999", "refer to each other", "1,000,000"];
    assert_eq!(level.warnings().len(), causes.len());
    for (index, (warning, cause)) in level.warnings().iter().zip(causes).enumerate() {
        assert_says(warning, &["maps/test: layer \"Walls\"", &format!("object {}", index + 1), cause]);
    }
}

#[test]
fn files_past_a_limit_are_refused() {
    let huge =
        |side: u32| format!(r#"<layer width="{side}" height="{side}"><data encoding="csv">1</data></layer>"#);
    let vertices: String = (0..10_001).map(|x| format!("{x},{} ", x % 2)).collect();
    let maps = [
        map("", "").replace(r#"width="4" height="2""#, r#"width="100000" height="100000""#),
        map("", &huge(100_000)),
        map("", &huge(4096).repeat(9)),
        map("", &("<group>".repeat(200) + &"</group>".repeat(200))),
        map("", &object_layer("", &format!(r#"<object><polyline points="{vertices}"/></object>"#))),
        format!(r#"{{"layers": {}"#, "[".repeat(100_000)),
        format!(r#"{{"layers": [{}]}}"#, "[],".repeat(4_000_001)),
    ];
    for text in maps {
        assert_eq!(refusal(&text).kind(), ErrorKind::TooLarge, "{}", refusal(&text));
    }
}

#[test]
fn data_is_not_unpacked_past_its_cells() {
    for compression in ["zlib", "gzip", "zstd"] {
        let data = packed(&vec![0; 1 << 20], compression);
        let layer =
            format!("<layer><data encoding='base64' compression='{compression}'>{data}</data></layer>");
        assert_says(refusal(&map("", &layer)), &["longer than its 4 × 2 cells"]);
    }
}

#[test]
fn names_cannot_drive_a_terminal() {
    let name = "&#27;[2J&#10;\u{9b}\u{202e} walls";
    let level = read(&map("", &tile_layer(name, "1,0,0,0,0,0,0,0")));
    let finding = &level.layers()[0].findings()[0];
    let option = carom_levels::Rule::new(Role::Ignore, finding.selector.clone()).to_option();
    let error = refusal(&map("", &tile_layer(name, "1")));
    for text in [&finding.reason, &option, &error.to_string()] {
        assert_says(text, &[r"\u{1b}[2J\n\u{9b}\u{202e}"]);
    }
}

#[test]
fn a_template_is_charged_for_each_use() {
    let long_name = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(1 << 20));
    let uses = map("", &object_layer("", &r#"<object template="a.tx"/>"#.repeat(1000)));
    let error = try_read(&Loader::new(), &uses, &[("maps/a.tx", &long_name)]).map(|_| ()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}
