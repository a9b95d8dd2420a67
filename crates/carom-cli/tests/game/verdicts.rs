//! What `carom check` says: what it left untested, and where a way is blocked.

use serde_json::{Value, json};

use crate::support::{Folder, assert_near, floor, map, object, object_with};
use crate::whole_games::{linked, on_floor, room};

fn check(folder: &Folder, options: &str) -> (i32, Value) {
    let ran = folder.carom(&format!("check level --json --budget 3600 {options}"));
    (ran.status, serde_json::from_str(&ran.out).expect(&ran.err))
}

fn found(level: &str, options: &str) -> Value {
    check(&Folder::with(&[("level", level)]), options).1
}

#[test]
fn whatever_is_untested_fails_a_strict_check_until_its_fix_is_pasted_in() {
    let with_goal = |other: Value| room(&[other, on_floor("goal", 80)]);
    let unnamed = |name: &str, id: u32, x: i32| json!({"id": id, "name": name, "x": x, "y": 284, "width": 16, "height": 16});
    let leading_to = |map: &str| {
        let properties = [json!({"name": "to", "type": "string", "value": map})];
        json!({"name": "trigger", "x": 80, "y": 284, "width": 16, "height": 16, "properties": properties})
    };
    assert!(
        found(&room(&[leading_to("map2")]), "")["untested"][0]["fix"].to_string().contains("name:trigger")
    );
    let cases = [
        ("no_goal", "P.......\n########".to_owned()),
        ("no_goal", "P..o....\n########".to_owned()),
        ("no_goal", room(&[on_floor("key", 40), on_floor("door", 80)])),
        ("no_role", with_goal(leading_to("level_2"))),
        ("no_start", map(&[floor(), on_floor("goal", 80)])),
        ("no_role", with_goal(on_floor("stairs \"up\"\u{1b}", 40))),
        ("no_role", with_goal(on_floor("hatch", 40))),
        ("no_role", room(&[unnamed("valve", 1, 40), on_floor("door", 60), on_floor("goal", 80)])),
        ("no_key", with_goal(on_floor("door", 40))),
        ("no_partner", room(&[on_floor("portal", 40), on_floor("flag", 80)])),
        ("no_partner", with_goal(object("portal", [40, 0, 16, 300]))),
        ("opens_nothing", with_goal(on_floor("lever", 40))),
        ("unknown_key", room(&[object_with("goal", [80, 284, 16, 16], &[("locked", 1.0)])])),
        ("still_mover", with_goal(object("lift", [40, 100, 32, 8]))),
        ("still_mover", with_goal(object_with("platform", [40, 100, 32, 8], &[("moves", 1.0)]))),
        ("other_exits", room(&[unnamed("exit", 1, 40), unnamed("exit", 2, 600)])),
        ("starts_in_solid", with_goal(object("solid", [0, 288, 16, 12]))),
        ("left_out", with_goal(json!({"id": 9, "template": "missing.tx", "x": 40, "y": 284}))),
        ("left_out", with_goal(object_with("crate", [200, 284, 16, 16], &[("mass", -1.0)]))),
        ("starts_at_goal", room(&[unnamed("goal", 1, 0), unnamed("goal", 2, 80)])),
    ];
    for (kind, level) in cases {
        let folder = Folder::with(&[("level", &level)]);
        let (status, mut result) = check(&folder, "");
        assert_eq!((status, &result["untested"][0]["kind"]), (0, &json!(kind)), "{result}");
        let strict = folder.carom("check level --budget 3600 --strict");
        assert!(
            strict.status == 1 && strict.out.contains("\nuntested: ") && strict.out.contains("\nfailed: ")
        );
        // One fix may bring up the next doubt, as a door does whose key has been found.
        let mut config = String::new();
        for _ in 0..2 {
            let Some(fix) = result["untested"][0]["fix"].as_str() else { break };
            config += &format!("{fix}\n");
            folder.write("carom.toml", &config);
            result = check(&folder, "--strict").1;
        }
        assert_eq!(result["passed"], true, "{kind}: {config}{result}");
    }
}

#[test]
fn an_untested_object_is_named_with_its_place() {
    let untested = &found(&room(&[on_floor("stairs", 40), on_floor("goal", 80)]), "")["untested"][0];
    assert_eq!(
        [&untested["name"], &untested["x"], &untested["y"]],
        [&json!("my stairs"), &json!(40.0), &json!(284.0)]
    );
    assert!(untested["reason"].as_str().unwrap().contains("looks like an exit"));
}

#[test]
fn a_map_with_no_walls_or_in_the_wrong_mode_is_no_silent_pass() {
    let level = r#"<map width="5" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"/>
        <layer name="Floor"><data encoding="csv">1,1,0,1,1, 1,1,0,1,1, 1,1,0,1,1</data></layer>
        <objectgroup><object name="player" y="16" width="16" height="16"/>
        <object name="exit" x="64" y="16" width="16" height="16"/></objectgroup></map>"#;
    assert_eq!(found(level, "")["untested"][1]["kind"], "looks_top_down");
    let folder = Folder::with(&[("level", level)]);
    let (status, result) = check(&folder, "--set mode=top-down --strict");
    assert_eq!((status, &result["result"]), (1, &json!("solved")));
    folder.write("carom.toml", result["untested"][0]["fix"].as_str().unwrap());
    assert_eq!(check(&folder, "--set mode=top-down").1["result"], "not_found");
}

#[test]
fn every_coin_in_one_run_is_more_than_each_by_some_route() {
    let pits = format!("#####\n#.P.#\n{}#o#o#\n#####", "#.#.#\n".repeat(8));
    assert_eq!(found(&pits, "")["result"], "solved");
    let result = found(&pits, "--set win=coins");
    assert_eq!([&result["result"], &result["nearest"]["to"]], ["not_found", "coin"]);
    assert_eq!(found(&pits.replace("#o#o#", "#o.o#"), "--set win=coins")["result"], "solved");
}

#[test]
fn a_missed_coin_fails_only_with_every_coin() {
    let folder = Folder::with(&[("level", "###..\n#o#..\n###..\nP...G\n#####")]);
    assert_eq!([check(&folder, "--strict").0, check(&folder, "--every-coin").0], [0, 1]);
}

#[test]
fn the_nearest_miss_is_where_the_way_is_blocked() {
    // The goal is right over the start, and the opening to its floor is too high.
    let level =
        format!("##########\n#G.......#\n########.#\n{}#P.......#\n##########", "#........#\n".repeat(5));
    let nearest = &found(&level, "--set air_jumps=0")["nearest"];
    assert_near(nearest["x"].as_f64().unwrap(), 136.0, 8.0);
    assert_near(nearest["y"].as_f64().unwrap(), 144.0 - 52.0, 4.0);
    assert_eq!(nearest["blocked_by"], "reach");

    let cause = |level: &str, options| found(level, options)["nearest"]["blocked_by"].clone();
    assert_eq!(cause("#####\n#P#G#\n#####", ""), "wall");
    assert_eq!(cause("#####\n#P^G#\n#####", ""), "hazard");
    assert_eq!(cause("#######\n#..#..#\n#P...G#\n#######", "--set player_height=28"), "narrow");
}

#[test]
fn a_shut_door_leads_to_where_its_key_is_missed() {
    let (roof, high) =
        (object("solid", [96, 0, 544, 284]), object_with("key", [0, 200, 16, 16], &[("link", 1.0)]));
    let folder =
        Folder::with(&[("level", &room(&[roof, high, linked("door", 100, 1.0), on_floor("goal", 200)]))]);
    let result = check(&folder, "--set air_jumps=0").1;
    assert_eq!((&result["nearest"]["to"], &result["keys"][0]["reached"]), (&json!("key"), &json!(false)));
    assert_near(result["nearest"]["distance"].as_f64().unwrap(), 300.0 - 14.0 - 52.0 - 216.0, 1.0);
    assert!(folder.carom("check level --set air_jumps=0").out.contains("\"my door\" at 100,284 is shut"));
}

#[test]
fn a_door_that_must_be_stood_on_is_used_before_it_is_opened() {
    let bridge = object_with("door", [64, 384, 400, 16], &[("link", 1.0)]);
    let banks = [[0, 384, 64, 16], [464, 384, 176, 16]].map(|area| object("solid", area));
    let rest = [
        bridge,
        object_with("key", [30, 376, 8, 8], &[("link", 1.0)]),
        object("player", [8, 384, 0, 0]),
        object("goal", [600, 368, 16, 16]),
    ];
    assert_eq!(found(&map(&[&banks[..], &rest].concat()), "")["result"], "solved");
}

#[test]
fn a_coin_inside_a_solid_is_called_that() {
    let folder = Folder::with(&[(
        "level",
        &room(&[on_floor("solid", 40), on_floor("coin", 40), on_floor("goal", 80)]),
    )]);
    assert!(folder.carom("check level").out.contains("the coin at 40,284 is inside a solid"));
    assert_eq!(check(&folder, "").1["coins"][0]["blocked_by"], "inside_solid");
}

#[test]
fn an_empty_room_is_drawn_as_all_reached() {
    let (wall, row) = ("#".repeat(25), format!("#{}#\n", ".".repeat(23)));
    let level = format!(
        "{wall}\n{}{}{}{wall}",
        row.replacen('.', "G", 1),
        row.repeat(18),
        row.replacen("............", "...........P", 1)
    );
    let folder = Folder::with(&[("level", &level)]);
    assert_eq!(check(&folder, "--set mode=top-down --png a.png").0, 0);
    let picture = tiny_skia::Pixmap::decode_png(&folder.read("a.png")).unwrap();
    let count = |rgb| {
        picture.pixels().iter().filter(|pixel| [pixel.red(), pixel.green(), pixel.blue()] == rgb).count()
    };
    // At two pixels to one, a tile has 1,024. The goal, the start and the route cover a few.
    assert!(count([0x24, 0x58, 0x6b]) > (23 * 20 - 5) * 1024);
}

#[test]
fn a_way_over_the_top_of_the_map_is_in_doubt_only_if_there_is_no_other() {
    let folder = Folder::with(&[("level", "...#...\nP..#..G\n#######")]);
    let (status, result) = check(&folder, "--strict");
    assert_eq!((status, &result["result"]), (1, &json!("solved")));
    assert_eq!(result["untested"][0]["kind"], "over_the_top");
    assert_eq!(check(&folder, "--strict --set ceiling=false").0, 0);
    folder.write("carom.toml", result["untested"][0]["fix"].as_str().unwrap());
    assert_eq!(check(&folder, "").1["result"], "not_found");

    // The roof is by far the shorter way.
    let level = format!("..#..\n.P#G.\n{}.....\n#####", ".###H\n".repeat(30));
    let folder = Folder::with(&[("level", &level)]);
    let (status, inside) = check(&folder, "--strict");
    let over = check(&folder, "--set ceiling=false").1;
    assert!(status == 0 && inside["steps"].as_u64() > over["steps"].as_u64(), "{inside}{over}");
}

#[test]
fn the_verdict_says_how_the_player_moved_and_what_it_went_through() {
    let level = room(&[object("boulder", [40, 0, 16, 300]), on_floor("statue", 600), on_floor("goal", 80)]);
    let tested = found(&level, "--set air_jumps=0")["tested"].to_string();
    for words in ["from 8,300 to", "jump_height 52 (default), air_jumps 0\"", "my boulder"] {
        assert!(tested.contains(words) && !tested.contains("statue"), "{tested}");
    }
}
