//! A level's own art in the command's pictures.

use image::{ImageFormat, Rgb, RgbImage};

use crate::support::Folder;

const GROUND: [u8; 3] = [10, 200, 30];
const COIN: [u8; 3] = [250, 0, 250];
const HERO: [u8; 3] = [0, 20, 240];

const MAP: &str = r#"<map width="8" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="t.png" width="24" height="8"/>
    <tile id="1" type="coin"/><tile id="2" type="player"/></tileset>
    <layer name="Ground"><data encoding="csv">0,0,0,0,0,0,0,0, 3,0,0,2,0,0,0,0, 1,1,1,1,1,1,1,1</data></layer></map>"#;

fn drawn_level(format: ImageFormat) -> Folder {
    let folder = Folder::with(&[("map.tmx", MAP), ("right", "60 right")]);
    let sheet = RgbImage::from_fn(24, 8, |x, _| Rgb([GROUND, COIN, HERO][x as usize / 8]));
    sheet.save_with_format(folder.path("t.png"), format).unwrap();
    folder
}

/// The picture that a command writes, and its warnings.
fn picture(folder: &Folder, command: &str) -> (RgbImage, String) {
    let ran = folder.carom(&format!("{command} out"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    (image::load_from_memory(&folder.read("out")).unwrap().into_rgb8(), ran.err)
}

fn columns_of(picture: &RgbImage, color: [u8; 3]) -> Vec<u32> {
    picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == color).map(|(x, ..)| x).collect()
}

#[test]
fn every_picture_has_the_art_that_the_setting_asks_for() {
    let folder = drawn_level(ImageFormat::Png);
    for (command, by_default) in [
        ("run --steps 1 --png", true),
        ("run --steps 1 --gif", true),
        ("check --png", true),
        ("check --gif", true),
        ("inspect --png", false),
    ] {
        let (verb, output) = command.split_once(' ').unwrap();
        let shown = |option: &str| picture(&folder, &format!("{verb} map.tmx {option} {output}")).0;
        let [art, roles, both] = ["art", "roles", "both"].map(|show| shown(&format!("--set show={show}")));
        assert!(columns_of(&art, GROUND).len() > 1000 && columns_of(&roles, GROUND).is_empty(), "{command}");
        assert!(both != art && both != roles, "{command}");
        // The checker's title has no time in it, so its pictures too are the same each time.
        assert!(shown("") == if by_default { art } else { roles }, "{command}");
    }
}

#[test]
fn the_player_moves_in_its_own_art_and_a_coin_that_is_taken_is_gone() {
    let folder = drawn_level(ImageFormat::Bmp);
    let [before, after] =
        ["--steps 0", "--input right"].map(|run| picture(&folder, &format!("run map.tmx {run} --png")).0);
    assert!(!columns_of(&before, COIN).is_empty() && columns_of(&after, COIN).is_empty());
    assert!(columns_of(&before, HERO).iter().max() < columns_of(&after, HERO).iter().min());
}

#[test]
fn without_its_image_a_level_is_drawn_in_plain_shapes_with_one_warning() {
    let folder = drawn_level(ImageFormat::Png);
    let (plain, _) = picture(&folder, "run map.tmx --steps 1 --set show=roles --png");
    let whole = folder.read("t.png");
    let mut enormous = Vec::new();
    png::Encoder::new(&mut enormous, 16_000, 16_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    let files = [
        (Some(&whole[..60]), "t.png"),
        (Some(b"text"), "not a PNG"),
        (Some(&enormous), "too large"),
        (None, "no such file"),
    ];
    for (bytes, cause) in files {
        match bytes {
            Some(bytes) => folder.write("t.png", bytes),
            None => std::fs::remove_file(folder.path("t.png")).unwrap(),
        }
        let (drawn, warnings) = picture(&folder, "run map.tmx --steps 1 --gif also --png");
        assert!(
            warnings.lines().count() == 1 && warnings.contains("t.png") && warnings.contains(cause),
            "{warnings}"
        );
        assert!(drawn == plain, "{cause}");
        assert_eq!(folder.carom("run map.tmx --steps 1").err, "");
    }
}

#[test]
fn terrain_that_no_art_stands_for_is_marked_unless_the_editor_hides_it() {
    let folder = drawn_level(ImageFormat::Png);
    let with_wall = |attributes: &str, y: u32| {
        let wall = format!(
            r#"<objectgroup {attributes}><object type="ladder" x="48" y="{y}" width="8" height="8"/></objectgroup>"#
        );
        folder.write("wall.tmx", MAP.replace("</map>", &(wall + "</map>")));
        picture(&folder, "run wall.tmx --steps 0 --png").0
    };
    let (without, _) = picture(&folder, "run map.tmx --steps 0 --png");
    assert!(with_wall("", 0) != without);
    assert!(with_wall("", 16) == without && with_wall(r#"visible="0""#, 0) == without);
}

#[test]
fn an_output_never_replaces_a_project_a_map_of_a_world_or_a_file_that_a_property_names() {
    let folder = drawn_level(ImageFormat::Png);
    let export = r#"return { width = 1, height = 1, tilewidth = 8, tileheight = 8, layers = {},
        tilesets = { { filename = "set.tsx", exportfilename = "set.lua" }, { firstgid = 9, filename = "broken.tsx" } } }"#;
    let files = [
        ("all.world", r#"{"maps": [{"fileName": "map.tmx"}, {"fileName": "other.lua", "x": 64}]}"#),
        ("other.lua", export),
        ("set.lua", "return { tilewidth = 8, tileheight = 8 }"),
        ("set.tsx", r#"<tileset tilewidth="8" tileheight="8"/>"#),
        ("broken.tsx", "\0\0\0\x01"),
        ("game.tiled-project", r#"{"objectTypesFile": "types.xml"}"#),
        (
            "types.xml",
            r#"<objecttypes><objecttype name="coin"><property name="face" type="file" default="face.png"/></objecttype></objecttypes>"#,
        ),
        ("face.png", "pixels"),
    ];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    for name in files.iter().map(|file| file.0).chain(["map.tmx", "t.png"]) {
        assert!(
            folder.refusal(&format!("inspect all.world --png {name}")).contains("would replace"),
            "{name}"
        );
    }
}
