//! Guessed roles, and rules.

use carom::{Rect, vec2};
use carom_levels::{ErrorKind, Loader, Motion, Role, Rule, WarningKind};

use crate::*;

const FLOOR: &str = "0,0,0,0,1,1,1,1";
const FULL: &str = "1,1,1,1,1,1,1,1";

fn role_of(attributes: &str, inside: &str) -> Option<Role> {
    let object = format!(r#"<object {attributes} width="8" height="8">{inside}</object>"#);
    read(&map("", &object_layer("Things", &object))).objects()[0].role()
}

fn tile(id: u32, pairs: &[(&str, &str)]) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(pairs))
}

#[test]
fn a_class_that_is_the_name_of_a_role_has_that_role() {
    for &role in Role::ALL {
        assert_eq!(role_of(&format!(r#"name="exit coin" type="{role}""#), ""), Some(role));
        assert_eq!(role_of(&format!(r#"class="{role}""#), ""), Some(role));
    }
}

#[test]
fn names_are_read_in_any_case_or_joining() {
    let names = [
        (
            Some(Role::Player),
            &["mainPlayer", "Spawn Point", "player-start", "PLAYERSPAWN", "spawnpoint", "Hero_1"][..],
        ),
        (Some(Role::Enemy), &["enemy_spawn", "EnemySpawner", "Mobs", "ground enemies", "SlimeEntity"]),
        (Some(Role::Hazard), &["KillZone", "Player Death Zones", "spikes", "Don't Touch", "spike wall"]),
        (Some(Role::Coin), &["CoinEntity", "Collectables", "item spawn", "stars"]),
        (Some(Role::Goal), &["exit door", "FinishLine", "level_end"]),
        (Some(Role::Solid), &["start platform", "Brick", "walls2", "Ｗａｌｌ"]),
        (Some(Role::OneWay), &["one-way platform", "JumpThru", "semisolid"]),
        (
            None,
            &[
                "skill",
                "toplayer",
                "wall shadow",
                "enemy patrol",
                "background wall",
                "restart",
                "mobile",
                "no collision",
            ],
        ),
    ];
    for (role, names) in names {
        for name in names {
            assert_eq!(role_of(&format!(r#"name="{name}""#), ""), role, "{name}");
        }
    }
}

#[test]
fn properties_mark_objects() {
    assert_eq!(role_of("", &properties(&[("isLethal", "TRUE")])), Some(Role::Hazard));
    assert_eq!(role_of("", &properties(&[("bodyType", "dynamic")])), Some(Role::Crate));
    assert_eq!(role_of(r#"type="solid""#, &properties(&[("one_way", "true")])), Some(Role::OneWay));
    assert_eq!(role_of(r#"type="wall""#, &properties(&[("collides", "false")])), None);
    assert_eq!(role_of("", &properties(&[("wallJump", "true"), ("coins", "3")])), None);
    assert_eq!(role_of(r#"type="platform""#, r#"<polyline points="0,0 9,0"/>"#), Some(Role::OneWay));
}

#[test]
fn tiles_that_are_marked_one_by_one_outrank_a_weak_layer() {
    let tiles = [
        tile(0, &[("collides", "")]),
        tile(1, &[("collides", "false")]),
        tile(2, &[("collides", "true"), ("isSpike", "true")]),
    ];
    let layers = tile_layer("Ground", "1,2,3,4,0,0,0,0") + &tile_layer("Background", "0,0,0,0,1,3,0,0");
    assert_eq!(sketch(&read(&map(&tiles.concat(), &layers))), "s.h./....");
}

#[test]
fn ground_is_solid_from_the_side_and_walkable_from_above() {
    let (walls, player) = (
        tile_layer("Walls", "1,0,0,0,0,0,0,0"),
        object_layer("", r#"<object name="player" x="40" y="16"/>"#),
    );
    let side = read(&map("", &[tile_layer("Ground", FLOOR), walls.clone(), player.clone()].concat()));
    assert_eq!((sketch(&side).as_str(), side.looks_top_down()), ("s.../ssss", false));
    for player in [player, String::new()] {
        let above = read(&map("", &[tile_layer("Ground", FULL), walls.clone(), player].concat()));
        assert_eq!((sketch(&above).as_str(), above.looks_top_down()), ("s.../....", true));
    }
    let drawn =
        read(&map("", &(tile_layer("Platforms", FLOOR) + &tile_layer("Collisions", "0,0,0,0,1,1,0,0"))));
    assert_eq!(sketch(&drawn), "..../ss..");
}

#[test]
fn a_lone_layer_is_the_terrain_and_several_are_candidates() {
    let lone = tile_layer("Sky", FULL) + &tile_layer("Tile Layer 1", FLOOR);
    assert_eq!(sketch(&read(&map("", &lone))), "..../ssss");
    let level = read(&map("", &(lone + &tile_layer("Bob's", FLOOR))));
    assert_eq!(level.warnings()[0].kind(), WarningKind::NothingSolid);
    assert_says(
        warnings(&level),
        &["--role 'solid=layer:Tile Layer 1' (4 cells)", r"'solid=layer:Bob'\''s'"],
    );
}

#[test]
fn collision_shapes_do_not_make_coins_solid() {
    let shaped =
        r#"<tile id="1"><objectgroup><object x="4" y="4" width="8" height="8"/></objectgroup></tile>"#;
    let level = read(&map(shaped, &(tile_layer("Terrain", FLOOR) + &tile_layer("Coins", "0,2,2,0,0,0,0,0"))));
    assert_eq!(sketch(&level), ".cc./ssss");
    assert_eq!(level.things()[1].bounds(), Rect::from_corner([36.0, 4.0], [8.0, 8.0]));
}

#[test]
fn the_clearest_player_wins() {
    let objects = r#"<object name="potion" type="spawn" x="1"/><object name="Start" x="2"/><object name="door" x="3"/>"#;
    let level = read(&map("", &object_layer("Player", objects)));
    assert_eq!((level.count(Role::Player), level.player().unwrap().name()), (1, "Start"));
}

#[test]
fn rules_outrank_guesses_and_narrow_rules_outrank_wide_ones() {
    let text = map(
        &tile(2, &[("hot", "true")]),
        &(tile_layer("Walls", "1,2,3,0,0,0,0,0") + &tile_layer("Ladders", FLOOR)),
    );
    let with = |loader: Loader| sketch(&try_read(&loader, &text, &[]).unwrap());
    assert_eq!(with(with_rules(&["coin=tile:2", "hazard=property:hot", "one_way=layer:walls"])), "och./llll");
    assert_eq!(with(with_rules(&["solid=layer:Ladders"]).guess(false)), "..../ssss");
    assert_eq!(
        with(with_rules(&["ignore=layer:Walls"]).default_rules(["coin=tile:2".parse().unwrap()])),
        "..../llll"
    );
}

#[test]
fn the_selector_of_a_finding_picks_it_out() {
    let objects = r#"<object name="hero" width="8" height="8"/><object type="Sign" width="8" height="8"/>"#;
    let layers =
        tile_layer("Ground", "0,0,2,0,1,1,1,1") + &tile_layer("Sky", FULL) + &object_layer("Things", objects);
    let text = map(&tile(1, &[("lethal", "true")]), &layers);
    let level = read(&text);
    let findings: Vec<_> = level.layers().iter().flat_map(|layer| layer.findings()).collect();
    assert_eq!(findings.len(), 5);
    for finding in findings {
        let rule: Rule = format!("ladder={}", finding.selector).parse().unwrap();
        let changed = try_read(&Loader::new().rule(rule.clone()), &text, &[]).unwrap();
        assert!(changed.count(rule.role) >= level.count(rule.role) + finding.count, "{rule}");
    }
}

#[test]
fn a_rule_that_matches_nothing_lists_what_exists() {
    let error =
        try_read(&with_rules(&["solid=layer:Wals"]), &map("", &tile_layer("Walls", FLOOR)), &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoMatch);
    assert_says(error, &["maps/test", "solid=layer:Wals", "did you mean \"Walls\""]);
    assert_says("sold=layer:a".parse::<Rule>().unwrap_err(), &["did you mean \"solid\""]);
    assert_says("solid=lyer:a".parse::<Rule>().unwrap_err(), &["did you mean \"layer\""]);
}

#[test]
fn movers_take_their_motion_from_properties_or_get_a_warning() {
    let mover = |name, pairs| {
        format!(r#"<object name="{name}" type="mover" width="8" height="8">{}</object>"#, properties(pairs))
    };
    let objects = [
        mover("a", &[("vy", "-120")]),
        mover("b", &[("dx", "60"), ("speed", "30")]),
        mover("c", &[("wobble", "1")]),
    ];
    let level = read(&map("", &(tile_layer("Ground", FLOOR) + &object_layer("", &objects.concat()))));
    let motions: Vec<_> = level.things().iter().map(|thing| thing.motion()).collect();
    assert!(matches!(motions[..], [Some(Motion::Constant { .. }), Some(Motion::Shuttle { .. }), None]));
    assert_eq!(motions[0].unwrap().offset_at(0.5), vec2(0.0, -60.0));
    assert_eq!(
        [1.0, 2.0, 3.5, 4.0].map(|time| motions[1].unwrap().offset_at(time).x),
        [30.0, 60.0, 15.0, 0.0]
    );
    assert_eq!(
        level.warnings().iter().map(|warning| warning.kind()).collect::<Vec<_>>(),
        [WarningKind::NoMotion]
    );
    assert_says(warnings(&level), &["\"c\"", "moving platform"]);
}

#[test]
fn adjoining_mover_cells_are_one_platform() {
    let layer =
        tile_layer("Lifts", "1,2,0,1,0,0,0,0").replace("<data", &(properties(&[("vx", "5")]) + "<data"));
    let level = read(&map("", &layer));
    assert_eq!(level.things().iter().map(|thing| thing.bounds().width()).collect::<Vec<_>>(), [32.0, 16.0]);
    assert!(level.things().iter().all(|thing| thing.motion().is_some()));
}

#[test]
fn the_starter_map_needs_no_guess_and_has_no_fault() {
    let level = read(include_str!("../../../../docs/starter/starter.tmx"));
    assert_eq!(warnings(&level), "");
    let findings = level.layers().iter().flat_map(|layer| layer.findings());
    assert!(findings.clone().all(|finding| finding.reason.starts_with("the class is")));
    assert_eq!(findings.count(), 10);
}

#[test]
fn without_a_solid_layer_the_likeliest_is_the_terrain() {
    let (corner, marked) = ("1,0,0,0,0,0,0,0", tile(1, &[("collides", "true")]));
    let sketch_of = |layers: &[(&str, &str)]| {
        sketch(&read(&map(
            &marked,
            &layers.iter().map(|(name, csv)| tile_layer(name, csv)).collect::<String>(),
        )))
    };
    assert_eq!(sketch_of(&[("Trees", corner), ("World", FLOOR), ("Above Player", corner)]), "..../ssss");
    assert_eq!(sketch_of(&[("Trees", corner), ("Foreground", "0,0,0,0,2,2,1,0")]), "..../ss..");
    assert_eq!(sketch_of(&[("Background", "1,1,1,1,2,2,1,1")]), "..../ss..");
}

#[test]
fn a_player_with_nothing_to_land_on_suggests_top_down() {
    let with_drop = |rows: usize| read(&format!(".P.\n{}###", "#.#\n".repeat(rows))).looks_top_down();
    assert_eq!((with_drop(10), with_drop(20)), (false, true));
}

#[test]
fn a_mover_with_both_kinds_of_motion_says_which_is_left_out() {
    let with = |pairs: &[(&str, &str)]| {
        let mover = format!(r#"<object name="lift" width="8" height="8">{}</object>"#, properties(pairs));
        let level = read(&map("", &(tile_layer("Ground", FLOOR) + &object_layer("Things", &mover))));
        (level.things()[0].motion().unwrap().offset_at(1.0), warnings(&level))
    };
    let (offset, warning) = with(&[("dx", "50"), ("vy", "20")]);
    assert_eq!(offset, vec2(32.0, 0.0));
    assert_says(warning, &["layer \"Things\"", "\"lift\"", "vx and vy are left out"]);
    assert_says(with(&[("vy", "20"), ("speed", "5")]).1, &["speed is left out"]);
    assert_eq!(with(&[("dx", "50"), ("vy", "0")]).1, "");
}

#[test]
fn a_word_that_only_describes_another_gives_way_to_it() {
    let names = [
        (Some(Role::Goal), &["Goal Collider", "ExitCollider", "goal_collision", "SecretExit"][..]),
        (Some(Role::Coin), &["CoinCollider", "coincollider", "SecretCoin", "Gem (secret)"]),
        (Some(Role::Enemy), &["EnemyCollider", "DynamicEnemy", "wall enemy"]),
        (Some(Role::Hazard), &["SpikeCollider", "secret spikes", "Spikes Back", "Lava Above Player"]),
        (Some(Role::Ladder), &["Background Ladders"]),
        (Some(Role::Crate), &["Dynamic Items", "dynamic"]),
        (Some(Role::Solid), &["WallCollider", "Collision Items", "Background Collision", "SwitchBlock"]),
        (Some(Role::Key), &["FloorSwitch", "LiftButton", "door key", "KeyItem"]),
        (None, &["DynamicLight", "WallTorch", "walltorches", "KillCounter"]),
        (None, &["EnemyBlocker", "enemyblocker", "EnemyTurnaround", "EnemyWall", "CameraBounds"]),
        (None, &["LavaBackground", "bg_spikes", "FakeSpikes", "ladder decoration", "SecretWall"]),
    ];
    for (role, names) in names {
        for name in names {
            assert_eq!(role_of(&format!(r#"name="{name}""#), ""), role, "{name}");
        }
    }
    let in_layer = |layer, name| {
        let object = format!(r#"<object name="{name}" width="8" height="8"/>"#);
        read(&map("", &object_layer(layer, &object))).objects()[0].role()
    };
    assert_eq!(
        (in_layer("Collision", "Lamp"), in_layer("Enemies", "EnemyBlocker")),
        (Some(Role::Solid), None)
    );
    let cells = |name| sketch(&read(&map("", &tile_layer(name, FLOOR))));
    assert_eq!([cells("Enemy Collision"), cells("Exit Collision")], ["..../ssss", "..../gggg"]);
}
