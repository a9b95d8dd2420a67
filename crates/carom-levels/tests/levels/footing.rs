//! Terrain that is told from where it lies, in maps of 20 × 10 cells.

use std::ops::Range;

use crate::*;

/// The columns and the rows that a layer fills.
type Patch = (Range<u32>, Range<u32>);

const GROUND: Patch = (0..20, 8..10);
const LEDGE: Patch = (10..14, 5..6);
const ALL: Patch = (0..20, 0..10);
const ON_GROUND: Option<[u32; 2]> = Some([40, 128]);

fn text(layers: &[(&str, Patch)], player: Option<[u32; 2]>) -> String {
    let layer = |(name, (columns, rows)): &(&str, Patch)| {
        let cell =
            |at: u32| if columns.contains(&(at % 20)) && rows.contains(&(at / 20)) { "1" } else { "0" };
        tile_layer(name, &(0..200).map(cell).collect::<Vec<_>>().join(","))
    };
    let player = player.map(|[x, y]| format!(r#"<object name="Player" x="{x}" y="{y}"/>"#));
    let layers =
        layers.iter().map(layer).collect::<String>() + &object_layer("", &player.unwrap_or_default());
    map("", &layers).replace(r#"width="4" height="2""#, r#"width="20" height="10""#)
}

fn solid_layers(layers: &[(&str, Patch)], player: Option<[u32; 2]>) -> String {
    let level = read(&text(layers, player));
    let solid =
        level.layers().iter().filter(|layer| layer.cells().any(|cell| cell.role == Some(Role::Solid)));
    solid.map(|layer| layer.name()).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_ground_is_terrain_beside_a_layer_with_a_stronger_name() {
    for (ground, ledge) in [
        ("Main", "Platforms"),
        ("Level", "Breakable Blocks"),
        ("Ground", "Solid Blocks"),
        ("Ground", "Walls"),
    ] {
        for player in [ON_GROUND, Some([40, 48]), Some([180, 80]), None] {
            let solid = solid_layers(&[(ground, GROUND), (ledge, LEDGE)], player);
            assert_eq!(solid, format!("{ground}, {ledge}"), "{player:?}");
        }
    }
}

#[test]
fn the_layer_under_the_player_outranks_one_that_was_only_the_likeliest() {
    assert_eq!(
        solid_layers(&[("Sky", ALL), ("Foreground", GROUND), ("Props", LEDGE)], ON_GROUND),
        "Foreground"
    );
    assert_eq!(solid_layers(&[("One", ALL), ("Two", GROUND), ("Three", LEDGE)], ON_GROUND), "Two");
    let bridge = ("Foreground", (0..4, 8..9));
    assert_eq!(solid_layers(&[("Tiles", (4..20, 8..10)), bridge], ON_GROUND), "Tiles, Foreground");
}

#[test]
fn art_and_floors_seen_from_above_stay_open() {
    for player in [ON_GROUND, None] {
        assert_eq!(solid_layers(&[("Ground", GROUND), ("Collision", GROUND)], player), "Collision");
        assert_eq!(solid_layers(&[("Ground", ALL), ("Rugs", GROUND), ("Walls", LEDGE)], player), "Walls");
    }
    assert_eq!(solid_layers(&[("Floor", (2..18, 2..8)), ("Walls", LEDGE)], None), "Walls");
    assert_eq!(solid_layers(&[("Sea", GROUND), ("Platforms", LEDGE)], Some([180, 80])), "Platforms");
    let text = text(&[("Main", GROUND), ("Platforms", LEDGE)], ON_GROUND);
    assert_eq!(try_read(&with_rules(&["ignore=layer:Main"]), &text, &[]).unwrap().count(Role::Solid), 4);
}

#[test]
fn in_doubt_a_warning_names_the_layer_under_the_player() {
    let scenery = read(&text(&[("Sky", ALL), ("Back Rocks", GROUND), ("Platforms", LEDGE)], ON_GROUND));
    assert_eq!(scenery.count(Role::Solid), 4);
    assert_says(
        warnings(&scenery),
        &["layer \"Back Rocks\" under the player", "use --role 'solid=layer:Back Rocks'"],
    );
    let lesser = read(&text(&[("One", (0..8, 8..10)), ("Two", LEDGE)], Some([180, 80])));
    assert_says(warnings(&lesser), &["nothing is solid", "use --role solid=layer:Two", "layer:One"]);
}
