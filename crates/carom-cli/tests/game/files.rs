//! Settings, input files and recordings.

use crate::support::{Folder, floor, map, object, player};

const LEVEL: &str = "........\n........\nP.......\n########";

#[test]
fn set_outranks_config_which_replaces_the_file_beside_the_level() {
    let folder = Folder::with(&[("level", LEVEL), ("carom.toml", "lives = 5"), ("other.toml", "lives = 7")]);
    let lives = |options| folder.run(&format!("level --steps 1 {options}"))["lives"].clone();
    assert_eq!(
        [lives(""), lives("--config other.toml"), lives("--config other.toml --set lives=9")],
        [5, 7, 9]
    );
    assert!(folder.refusal("run level --config missing.toml").contains("missing.toml"));
}

#[test]
fn roles_come_from_the_config_too() {
    let level = map(&[floor(), player(20, 300), object("thing", [50, 290, 10, 10])]);
    let folder = Folder::with(&[("level", &level), ("input", "60 right")]);
    assert_eq!(folder.run("level --input input")["score"], 0);
    for config in
        ["[roles]\ncoin = 'class:thing'", "[Roles]\nCOIN = ['class:thing']", "roles = ['coin=class:thing']"]
    {
        folder.write("carom.toml", config);
        assert_eq!(folder.run("level --input input")["score"], 1);
    }
}

#[test]
fn files_saved_on_windows_give_the_same_run() {
    let (config, input) =
        ("run_speed = 90\nmode = \"platformer\"\ndash = true\n", "20 right\n9 right dash\n");
    let folder = Folder::with(&[("level", LEVEL), ("carom.toml", config), ("input", input)]);
    let clean = folder.run("level --input input");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    folder.write(
        "carom.toml",
        utf16("\u{feff}Run-Speed\t= 90.0\r\n\r\nMODE =\u{a0}'Platformer'\r\ndash = \"true\""),
    );
    folder.write("input", utf16("\u{feff}20\tRight\r\n\r\n9, RIGHT, Dash"));
    assert_eq!(folder.run("level --input input"), clean);
    folder.write("carom.toml", "");
    assert_ne!(folder.run("level --input input"), clean);
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_nearest_name() {
    let mistakes = [
        ("carom.toml", "lives = 2\n\njump_hieght = 3", ["carom.toml:3", "`jump_height`"]),
        ("carom.toml", "mode = 'topdwon'", ["carom.toml:1", "`top-down`"]),
        ("carom.toml", "[roles]\nsoldi = 'layer:a'", ["carom.toml:2", "`solid`"]),
        ("carom.toml", "lives = 2\nLives = 3", ["carom.toml:2", "twice"]),
        ("carom.toml", "gravity = nan", ["carom.toml:1", "`gravity` must be"]),
        ("carom.toml", "\nlives = 1.5", ["carom.toml:2", "whole number"]),
        ("carom.toml", "\n\ngravity = ", ["carom.toml:3", "gravity ="]),
        ("input", "3 right\n# hop\n4 jmup", ["input:3", "`jump`"]),
        ("input", "right 30", ["input:1", "number of steps"]),
        ("input", "-3 right", ["input:1", "`-3`"]),
    ];
    for (file, text, expected) in mistakes {
        let folder = Folder::with(&[("level", LEVEL), ("input", "1"), (file, text)]);
        let message = folder.refusal("run level --input input");
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
    assert!(Folder::with(&[]).refusal("run --set gravty=1").contains("`gravity`"));
}

#[test]
fn a_recording_made_otherwise_is_replayed_with_a_warning() {
    let notes = "# recorded with version: 0.0.0\n# recorded with level: 0\n# recorded with hz: 60\n\
                 # recorded with settings: lives=2\n5 right";
    let folder = Folder::with(&[("level", LEVEL), ("input", notes)]);
    let warnings = |options| {
        let ran = folder.carom(&format!("run level --input input {options}"));
        assert_eq!(ran.status, 0);
        ["version", "another level", "hz", "settings"]
            .map(|subject| ran.err.contains(&format!("with {subject}")))
    };
    assert_eq!(warnings("--set LIVES=2.0 --set hud=stars"), [true, true, false, false]);
    assert_eq!(warnings("--hz 30"), [true; 4]);
}

#[test]
fn an_output_never_replaces_what_is_read_or_another_output() {
    let tiled = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="set"/></map>"#;
    let tileset = r#"<tileset name="set" tilewidth="8" tileheight="8" tilecount="1"/>"#;
    let files =
        [("level", LEVEL), ("input", "5"), ("carom.toml", "lives = 2"), ("map", tiled), ("set", tileset)];
    let folder = Folder::with(&files);
    std::fs::create_dir(folder.path("sub")).unwrap();
    for (arguments, complaint) in [
        ("check level --save-input level", "--save-input would replace level"),
        ("run level --trace sub/../level", "--trace would replace level"),
        ("run level --input input --gif ./input", "--gif would replace input"),
        ("run level --png carom.toml", "--png would replace carom.toml"),
        ("inspect map --png set", "--png would replace"),
        ("play level --record level", "--record would replace level"),
        ("run level --png new --gif sub/../new", "--png and --gif both"),
        ("run level --trace - --png -", "--trace and --png both"),
        ("check level --save-input new --png new", "--save-input and --png both"),
        ("demo bounce --trace new --gif new", "--trace and --gif both"),
        ("play level --input input --record input", "needs a display"),
    ] {
        if complaint != "needs a display" || cfg!(target_os = "linux") {
            let message = folder.refusal(arguments);
            assert!(message.contains(complaint), "{arguments}: {message}");
        }
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("level", folder.path("link")).unwrap();
        assert!(folder.refusal("run level --trace link").contains("would replace level"));
        folder.run("level --steps 1 --trace /dev/null --png /dev/null");
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == text.as_bytes()));
    assert!(!folder.path("new").exists());
}

#[test]
fn an_output_never_replaces_an_image_of_the_level() {
    let tmx = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="art/set.tsx"/>
        <tileset firstgid="9" tilewidth="8" tileheight="8"><tile id="0"><image source="ART\Tile.png"/></tile></tileset>
        <group><imagelayer name="sky"><image source="sky.png"/></imagelayer></group></map>"#;
    let tsx = r#"<tileset tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;
    let tmj = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "art/sheet.png"}],
        "layers": [{"type": "imagelayer", "name": "sky", "image": "sky.png"}]}"#;
    let room =
        r#"{"identifier": "A", "pxWid": 16, "pxHei": 16, "bgRelPath": "sky.png", "layerInstances": []}"#;
    let tilesets = r#"[{"uid": 1, "relPath": "art/sheet.png"}, {"uid": 2, "relPath": null}]"#;
    let ldtk =
        format!(r#"{{"jsonVersion": "1.5.3", "defs": {{"tilesets": {tilesets}}}, "levels": [{room}]}}"#);
    let folder = Folder::with(&[("map.tmx", tmx), ("map.tmj", tmj), ("art.ldtk", &ldtk)]);
    std::fs::create_dir(folder.path("art")).unwrap();
    folder.write("art/set.tsx", tsx);
    folder.write("art/A.ldtkl", room);
    let images = ["art/sheet.png", "sky.png", "art/tile.png"];
    images.iter().for_each(|image| folder.write(image, "pixels"));
    for (level, count) in [("map.tmx", 3), ("map.tmj", 2), ("art.ldtk", 2), ("art/A.ldtkl", 2)] {
        for image in &images[..count] {
            for command in ["inspect", "run", "check"] {
                let message = folder.refusal(&format!("{command} {level} --png {image}"));
                assert!(message.contains("--png would replace"), "{level}, {image}: {message}");
            }
        }
        assert_eq!(folder.carom(&format!("inspect {level} --png art/new.png")).status, 0);
    }
    assert!(images.iter().all(|image| folder.read(image) == b"pixels"));
}

#[test]
fn standard_output_holds_an_output_and_no_prose() {
    let folder = Folder::with(&[("level", "#....#\n#P..G#\n######")]);
    let stdout = |arguments: &str| {
        let ran = folder.command(arguments).output().unwrap();
        assert!(ran.status.success(), "{arguments}: {ran:?}");
        ran.stdout
    };
    for command in [
        "run level --steps 3 --trace",
        "run level --steps 3 --png",
        "run level --steps 3 --gif",
        "inspect level --png",
        "check level --save-input",
        "demo bounce --steps 3 --trace",
    ] {
        assert!(!stdout(&format!("{command} file")).is_empty(), "{command}");
        assert!(stdout(&format!("{command} -")) == folder.read("file"), "{command}");
    }
    let summary = stdout("run level --steps 3 --trace file --json");
    assert_eq!(stdout("run level --steps 3 --trace - --json"), [folder.read("file"), summary].concat());
}

#[test]
fn every_kind_of_file_may_have_two_byte_order_marks() {
    let files = [("level", LEVEL), ("carom.toml", "lives = 5"), ("input", "20 right")];
    let clean = Folder::with(&files).run("level --input input");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::with(&[]);
        files.iter().for_each(|(name, text)| folder.write(name, encode(&format!("\u{feff}\u{feff}{text}"))));
        assert_eq!(folder.run("level --input input"), clean);
    }
}
