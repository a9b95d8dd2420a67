//! Keys, doors, teleports, springs and the ways to win, and a `carom.toml` for a folder of levels.

use serde_json::{Value, json};

use crate::support::{Folder, Trace, assert_near, floor, map, object, object_with, player};

/// A room whose player starts at 8,300.
pub fn room(objects: &[Value]) -> String {
    map(&[&[floor(), player(8, 300)], objects].concat())
}

pub fn on_floor(class: &str, x: i32) -> Value {
    object(class, [x, 284, 16, 16])
}

pub fn linked(class: &str, x: i32, link: f64) -> Value {
    object_with(class, [x, 284, 16, 16], &[("link", link)])
}

fn walk(objects: &[Value], options: &str) -> Trace {
    Trace::of(&room(objects), "300 right", options)
}

#[test]
fn a_door_at_a_chosen_start_is_the_way_in() {
    let doors = [on_floor("door", 200), on_floor("door", 400)];
    for level in [room(&doors), map(&[&[floor()], &doors[..]].concat())] {
        let trace = Trace::of(&level, "300 right", "--spawn 208,300");
        assert_eq!(trace.result["outcome"], "won");
        assert_near(trace.last("/player/x"), 390.0, 4.0);
    }
}

#[test]
fn a_door_is_solid_until_its_own_key_is_touched() {
    let shut = walk(
        &[
            linked("key", 40, 1.0),
            linked("door", 100, 1.0),
            linked("door", 200, 2.0),
            linked("key", 300, 2.0),
        ],
        "",
    );
    assert_eq!(shut.events("key"), [&json!({"type": "key", "index": 0})]);
    assert_eq!((shut.events("open").len(), shut.last("/player/x")), (1, 188.0));
}

#[test]
fn an_enemy_turns_at_a_door() {
    let level = room(&[on_floor("key", 600), on_floor("door", 200), on_floor("enemy", 300)]);
    assert_near(Trace::of(&level, "400", "").span("/bodies/0/x").0, 216.0, 0.01);
}

#[test]
fn a_goal_or_a_mover_with_a_link_waits_for_its_key() {
    assert_eq!(walk(&[linked("goal", 40, 1.0), linked("key", 200, 1.0)], "").result["outcome"], "playing");
    assert_eq!(walk(&[linked("goal", 200, 1.0), linked("key", 40, 1.0)], "").result["outcome"], "won");
    for motion in ["dy", "vy"] {
        let lift = object_with("mover", [300, 200, 32, 8], &[("link", 1.0), (motion, -100.0)]);
        let trace = walk(&[lift, linked("key", 200, 1.0)], "");
        let taken = trace.lines.iter().position(|line| line["events"][0]["type"] == "key").unwrap();
        let heights = trace.series("/bodies/0/y");
        assert!(heights[taken] == 200.0 && (198.0..200.0).contains(&heights[taken + 1]), "{motion}");
    }
}

#[test]
fn a_door_with_no_key_or_a_teleport_with_no_partner_is_the_exit_unless_there_is_a_goal() {
    for class in ["door", "teleport"] {
        let end = |objects: &[Value]| {
            let trace = walk(objects, "");
            (trace.result["outcome"] == "won").then(|| (trace.last("/player/x") / 100.0).round())
        };
        assert_eq!(end(&[on_floor(class, 100)]), Some(1.0));
        assert_eq!(end(&[on_floor(class, 100), on_floor("goal", 300)]), Some(3.0));
        // The one that the player starts at is the way in.
        assert_eq!(end(&[on_floor(class, 0), on_floor(class, 16), on_floor(class, 200)]), Some(2.0));
    }
}

#[test]
fn a_teleport_sends_the_player_once_until_they_have_left_its_partner() {
    let level = room(&[linked("teleport", 40, 1.0), linked("teleport", 400, 1.0)]);
    let stays = Trace::of(&level, "14 right\n60", "");
    assert_eq!((stays.events("teleport").len(), stays.last("/player/x")), (1, 402.0));
    let returns = Trace::of(&level, "40 right\n40 left", "");
    assert!(returns.events("teleport").len() == 2 && returns.last("/player/x") < 56.0);
}

#[test]
fn a_spring_throws_by_its_height_at_any_rate() {
    for (properties, height) in [(&[][..], 104.0), (&[("height", 200.0)], 200.0)] {
        for (top, hz) in [(292, 30), (292, 240), (300, 60)] {
            let level = room(&[object_with("spring", [0, top, 16, 8], properties)]);
            let trace = Trace::of(&level, &format!("{}", hz * 3 / 4), &format!("--hz {hz}"));
            assert_near(286.0 - trace.span("/player/y").0, height, 0.5);
        }
    }
}

#[test]
fn a_level_is_won_by_every_coin_or_at_an_edge() {
    let things = [on_floor("coin", 40), on_floor("goal", 100), on_floor("coin", 200)];
    for (win, x) in [("goal", 88.0), ("coins", 188.0), ("right", 628.0)] {
        let trace = walk(&things, &format!("--set win={win}"));
        assert_eq!(trace.result["outcome"], "won");
        assert_near(trace.last("/player/x"), x, 2.5);
    }
    assert_eq!(walk(&things, "--set win=left").result["outcome"], "playing");
    for (win, input) in [("left", "left"), ("top", "up"), ("bottom", "down"), ("right", "right")] {
        let trace = Trace::of(
            "...\n.P.\n...",
            &format!("60 {input}"),
            &format!("--set win={win} --set mode=top-down"),
        );
        assert_eq!(trace.result["outcome"], "won", "{win}");
    }
    assert_eq!(Trace::of("P\n.\n.", "90", "--set win=bottom").result["outcome"], "won");
}

/// Two levels, of which only `a` has a palm and a lift.
fn game(config: &str) -> Folder {
    let a = room(&[on_floor("flag", 200), on_floor("palm", 100), object("lift", [300, 200, 32, 8])]);
    let b = room(&[on_floor("flag", 200), linked("key", 40, 7.0), on_floor("door", 100)]);
    Folder::with(&[
        ("a.tmj", &a),
        ("b.tmj", &b),
        ("carom.toml", config),
        ("notes.txt", "# Notes"),
        ("data.json", "{}"),
    ])
}

#[test]
fn a_level_takes_the_shared_settings_then_its_own_then_the_command_lines() {
    let folder = game(
        "spawn = \"20,300\"\nroles.solid = \"class:palm\"\n[levels.B]\nspawn = [30, 300]\n[levels.a.roles]\nignore = \"class:palm\"",
    );
    folder.write("input", "1");
    let x = |arguments: &str| {
        let trace = folder.carom(&format!("run --input input --trace - {arguments}")).out;
        serde_json::from_str::<Value>(&trace).unwrap()["player"]["x"].as_f64().unwrap() + 6.0
    };
    assert_eq!(
        [x("a.tmj"), x("b.tmj"), x("b.tmj --set spawn=40,300"), x("b.tmj --spawn 50,300")],
        [20.0, 30.0, 40.0, 50.0]
    );
    assert!(folder.carom("inspect a.tmj --json").out.contains("\"ignore\":1"));
}

#[test]
fn objects_get_the_properties_that_a_game_keeps_in_its_code() {
    let folder = game("[[objects]]\nselect = [\"class:lift\"]\nto = [316, 104]\nspeed = 50");
    let trace = folder.carom("run a.tmj --steps 60 --trace -").out;
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_near(last["bodies"][0]["y"].as_f64().unwrap(), 150.0, 0.01);
}

#[test]
fn an_unknown_level_object_or_link_is_refused_with_its_line_and_the_nearest_name() {
    let cases = [
        ("\n[levels.bb]\nwin = \"top\"", ["carom.toml:2:", "did you mean `b`"]),
        ("[roles]\nsolid = \"class:pslm\"", ["carom.toml:2:", "did you mean \"palm\""]),
        ("[levels.b]\n\nroles.solid = \"class:palm\"", ["carom.toml:3:", "matches nothing"]),
        ("[[objects]]\ndx = 4\nselect = \"class:lfit\"", ["carom.toml:3:", "did you mean \"lift\""]),
        ("[[objects]]\nselect = \"class:door\"\nlink = 77", ["carom.toml:3:", "did you mean `7`"]),
        ("\n[[objects]]\ndx = 4", ["carom.toml:2:", "select"]),
        ("[[objects]]\nselect = \"class:door\"\nrole = \"gaol\"", ["carom.toml:3:", "did you mean `goal`"]),
        ("[[objects]]\nselect = \"class:door\"\nwin = \"top\"", ["carom.toml:3:", "above the first heading"]),
        ("[levels.a.tmj]\nwin = \"top\"", ["carom.toml:1:", "needs quotes"]),
        ("win = \"rigth\"", ["carom.toml:1:", "did you mean `right`"]),
    ];
    for (config, words) in cases {
        for command in ["check .", "run a.tmj"] {
            let refusal = game(config).refusal(command);
            assert!(words.iter().all(|words| refusal.contains(words)), "{command}: {refusal}");
        }
    }
}

#[test]
fn a_folder_gets_a_line_for_each_level_and_the_worst_status() {
    let folder = game("roles.one_way = \"class:palm\"");
    let lines = |arguments: &str| {
        let ran = folder.carom(&format!("check . --budget 3600 {arguments}"));
        (
            ran.status,
            Vec::from_iter(ran.out.lines().map(|line| line.split_whitespace().take(2).collect::<String>())),
        )
    };
    assert_eq!(lines(""), (0, vec!["oka.tmj".into(), "okb.tmj".into()]));
    assert_eq!(lines("--strict"), (1, vec!["FAILa.tmj".into(), "okb.tmj".into()]));
    assert!(folder.carom("check . --budget 3600").err.contains("    select = \"class:lift\"\n"));
    assert_eq!(lines("--strict --role ignore=class:lift").0, 0);

    std::fs::create_dir(folder.path("more")).unwrap();
    folder.write("more/10.txt", "#####\n#P#G#\n#####");
    folder.write("more/9.tmx", "<map");
    assert_eq!(lines("").1[2..], ["FAILmore/9.tmx", "FAILmore/10.txt"]);
    assert_eq!(lines("").0, 2);

    std::fs::remove_file(folder.path("more/9.tmx")).unwrap();
    folder.write("carom.toml", "[levels.\"more/10\"]\nskip = true");
    let ran = folder.carom("check . --budget 3600 --json --png out --save-input out");
    let found = Vec::from_iter(ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((ran.status, &found[1]["file"], &found[2]["result"]), (0, &json!("b.tmj"), &json!("skipped")));
    assert!(folder.read("out/a.png").starts_with(b"\x89PNG"));
    assert_eq!(folder.run("b.tmj --input out/b.input")["outcome"], "won");
    assert!(folder.refusal("check out").contains("holds no"));
}

#[test]
fn each_level_of_a_project_is_checked_with_its_own_section() {
    let level = |name: &str, uid: u32| {
        let grid = json!({"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2,
            "intGridCsv": [0, 2, 0, 1, 1, 1]});
        json!({"identifier": name, "uid": uid, "pxWid": 48, "pxHei": 32, "layerInstances": [grid]})
    };
    let project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}, "levels": [level("One", 1), level("Two", 2)]});
    let config =
        "spawn = \"8,16\"\njump_height = 4\nwin = \"right\"\n[levels.Two]\nroles.ignore = \"value:Walls:2\"";
    let folder = Folder::with(&[("world.ldtk", &project.to_string()), ("carom.toml", config)]);
    let ran = folder.carom("check . --budget 3600 --strict");
    assert!(
        ran.out.starts_with("FAIL world.ldtk One") && ran.out.contains("\nok   world.ldtk Two"),
        "{}{}",
        ran.out,
        ran.err
    );
    assert_eq!(
        ["One", "Two"].map(|name| folder.carom(&format!("check world.ldtk --level {name}")).status),
        [1, 0]
    );
    // One level does not vouch for its file.
    let first =
        |options: &str| folder.carom(&format!("check world.ldtk --role ignore=value:Walls:2 {options}"));
    assert_eq!(["", "--strict", "--strict --level One"].map(|options| first(options).status), [0, 1, 0]);
    assert!(first("").out.contains("untested: only \"One\" of the file's 2 levels"));
}

#[test]
fn levels_as_other_games_draw_them_get_the_right_verdict() {
    let cases = [
        ("exit-flag.tmx", "", "not_found"),
        ("exit-door.tmx", "", "not_found"),
        ("edge-exit.tmx", "--set win=right", "not_found"),
        ("key-behind-door.tmx", "", "not_found"),
        ("key-before-door.tmx", "", "solved"),
        ("teleport.tmx", "", "solved"),
        ("teleport.tmx", "--role ignore=name:Portal", "not_found"),
        ("mover-arcade.tmx", "", "solved"),
        ("mover-track.tmx", "", "solved"),
        ("lift-two-points.ldtk", "", "solved"),
        ("text-is-hazard.tmx", "", "solved"),
        ("empty-is-wall.ldtk", "--set mode=top-down --role solid=empty:Tiles", "not_found"),
    ];
    for (file, options, verdict) in cases {
        let level = std::fs::read_to_string(format!("tests/game/levels/{file}")).unwrap();
        let folder = Folder::with(&[(file, &level)]);
        let ran =
            folder.carom(&format!("check {file} --strict --json --budget 3600 --save-input route {options}"));
        let found: Value = serde_json::from_str(&ran.out).expect(&ran.err);
        assert_eq!(
            (&found["result"], ran.status == 0),
            (&json!(verdict), verdict == "solved"),
            "{file}: {found}"
        );
        if verdict == "solved" {
            assert_eq!(folder.run(&format!("{file} --input route"))["outcome"], "won", "{file}");
        }
    }
}
