//! `carom check`, mostly on pairs of levels that lie on either side of a limit.

use serde_json::{Value, json};

use crate::support::{Folder, assert_near, floor, map, object, object_with, player};

/// Jumps that are plain parabolas: 50 px high at 900 px/s², so 300 px/s at take-off and 2/3 s long.
/// At 144 px/s that is 96 px. The player is 12 × 14.
const PLAIN: &str = "--set jump_height=50 --set apex_gravity=1 --set corner_correction=0";

/// The JSON of a check that is given all the time it wants. A route to a goal is put to `carom run`.
fn check(level: &str, options: &str) -> Value {
    let folder = Folder::with(&[("level", level)]);
    let ran = folder.carom(&format!("check level --json --budget 3600 --save-input route {options}"));
    let found: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    let solved = found["result"] == "solved";
    assert_eq!((ran.status, folder.path("route").exists()), (i32::from(!solved), solved), "{found}");
    if solved && (level.contains("goal") || level.contains('G')) {
        let run = folder.run(&format!("level --input route {options}"));
        assert_eq!(
            [&run["outcome"], &run["lives"], &run["steps"]],
            [&json!("won"), &json!(3), &found["steps"]]
        );
    }
    found
}

#[track_caller]
fn assert_solved(level: &str, options: &str) -> Value {
    let found = check(level, options);
    assert_eq!(found["result"], "solved", "{found}");
    found
}

/// Returns how near it came.
#[track_caller]
fn assert_not_found(level: &str, options: &str) -> f64 {
    let found = check(level, options);
    assert_eq!(found["result"], "not_found", "{found}");
    found["nearest"]["distance"].as_f64().unwrap()
}

fn reached(found: &Value) -> Vec<bool> {
    found["coins"].as_array().unwrap().iter().map(|coin| coin["reached"] == true).collect()
}

fn goal(x: i32, floor: i32) -> Value {
    object("goal", [x, floor - 16, 16, 16])
}

/// Two floors at the very bottom of the map, so that falls are short.
fn gap(edge: i32, width: i32) -> String {
    let far = edge + width;
    let floors = [[0, 384, edge, 16], [far, 384, 640 - far, 16]].map(|area| object("solid", area));
    map(&[&floors[..], &[player(8, 384), goal(624, 384)]].concat())
}

/// A small room, with a step up to the goal.
fn ledge(height: i32) -> String {
    let top = 300 - height;
    map(&[floor(), object("solid", [40, top, 600, height]), player(8, 300), goal(600, top)])
}

#[test]
fn a_gap_just_within_a_jump_is_crossed_and_one_just_beyond_is_not() {
    // 96 px of flight, and 12 for taking off by the heel and landing by the toe. Either end can
    // gain or lose one step, of 2.4 px.
    let options = format!("{PLAIN} --set air_jumps=0 --set coyote_time=0");
    for edge in [40, 45, 51] {
        assert_solved(&gap(edge, 105), &options);
    }
    assert_not_found(&gap(40, 113), &options);
}

#[test]
fn coyote_time_is_used_to_its_last_step() {
    // 0.1 s more of running is 14.4 px, and the 4.5 px fallen meanwhile cost 2.2: 120.2 in all.
    let options = format!("{PLAIN} --set air_jumps=0");
    for edge in [40, 45, 51] {
        assert_solved(&gap(edge, 117), &options);
    }
    assert_not_found(&gap(40, 125), &options);
}

#[test]
fn an_air_jump_adds_a_whole_jump_to_a_gap() {
    let options = format!("{PLAIN} --set coyote_time=0");
    assert_solved(&gap(40, 12 + 2 * 96 - 4), &options);
    assert_not_found(&gap(40, 12 + 2 * 96 + 6), &options);
}

#[test]
fn a_ledge_is_reached_up_to_the_height_of_the_jumps() {
    let single = format!("{PLAIN} --set air_jumps=0");
    assert_solved(&ledge(49), &single);
    assert_not_found(&ledge(51), &single);
    assert_solved(&ledge(51), PLAIN);
    assert_solved(&ledge(99), PLAIN);
    assert_not_found(&ledge(101), PLAIN);
}

#[test]
fn wall_jumps_and_dashes_are_used_when_they_are_on() {
    let shaft = format!("#..G\n#..#\n{}#P.#\n####", "#..#\n".repeat(10));
    assert_not_found(&shaft, "");
    assert_solved(&shaft, "--set wall_jump=true");
    // A dash is 24 × 16 × 0.15 = 57.6 px long.
    assert_solved(&gap(40, 160), &format!("{PLAIN} --set air_jumps=0 --set dash=true"));
}

#[test]
fn a_sealed_room_is_never_entered() {
    let room = "#########\n#...#...#\n#P..#..G#\n#########";
    // From the wall's near face to the goal's cell.
    assert_near(assert_not_found(room, "--set dash=true --set wall_jump=true"), 48.0, 0.01);
    assert_near(assert_not_found(room, "--set run_speed=20000 --set run_acceleration=900000"), 48.0, 0.01);
    assert_near(assert_not_found(room, "--set mode=top-down"), 48.0, 0.01);
    assert_solved(&room.replacen("#...#", "#....", 1), "");
}

#[test]
fn not_found_says_how_finely_it_looked_and_how_near_it_came() {
    let ran = Folder::with(&[("level", "#####\n#P#G#\n#####")]).carom("check level --budget 3600");
    assert_eq!((ran.status, ran.err.as_str()), (1, ""));
    for words in ["not found", "does not prove", "nearest: 16.0 px from the goal", "resolution: 8 px", "4 px"]
    {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn a_way_may_lead_away_from_the_goal_down_a_hole_and_up_a_ladder() {
    let level = "\
        ##############################\n\
        #.........................P#G#\n\
        ##.#########################H#\n\
        #..........................#H#\n\
        ###########-################H#\n\
        #..........................#H#\n\
        #...........................H#\n\
        ##############################";
    assert_solved(level, "--set jump_height=8");
    assert_not_found(&level.replace('H', "."), "--set jump_height=8");
}

#[test]
fn it_waits_for_a_lift_that_starts_far_away() {
    let level = |properties: &[(&str, f64)]| {
        let lift = object_with("mover", [32, 40, 32, 8], properties);
        map(&[floor(), object("solid", [64, 40, 576, 260]), lift, player(8, 300), goal(600, 40)])
    };
    // It is within a double jump, 104 px, after (196 - 40) / 8 s.
    let found = assert_solved(&level(&[("dy", 200.0), ("speed", 8.0)]), "");
    assert!(found["steps"].as_u64().unwrap() > 19 * 60);
    assert_not_found(&level(&[("dy", 140.0), ("speed", 80.0)]), "");

    let found = check(&level(&[]), "");
    assert_eq!(found["result"], "not_found");
    assert!(found["warnings"][0].as_str().unwrap().contains("mover"), "{found}");
}

#[test]
fn it_changes_from_one_ferry_to_another() {
    let ferry = |x, dx, speed| object_with("mover", [x, 384, 32, 8], &[("dx", dx), ("speed", speed)]);
    let banks = [0, 608].map(|x| object("solid", [x, 384, 32, 16]));
    let rest = [ferry(270, -230.0, 50.0), ferry(570, -230.0, 35.0), player(8, 384), goal(624, 384)];
    assert_solved(&map(&[&banks[..], &rest].concat()), "--set air_jumps=0 --set jump_height=20");
}

#[test]
fn it_pushes_a_crate_to_climb_on() {
    let level = "..............G\n..............#\n..............#\n..............#\nP.C...........#\n###############";
    let options = "--set air_jumps=0 --set run_speed=64";
    assert_solved(level, options);
    assert_not_found(&level.replace('C', "."), options);
}

#[test]
fn a_way_that_costs_a_life_is_no_way() {
    let tunnel = "##########\n#P....E.G#\n##########";
    assert_not_found(&tunnel.replace("E.G", "EG."), "--set enemy_speed=0 --set enemy_chase_speed=0");
    assert_not_found(&tunnel.replace('E', "^"), "");
    assert_solved("##########\n#........#\n#........#\n#P..^.E.G#\n##########", "");
}

#[test]
fn it_says_which_coins_can_be_reached() {
    // The coins at the bottom lie in two pits, and no route can visit both.
    let pits = format!("#######\n#.oPG.#\n{}#o#o#o#\n#######", "#.###.#\n".repeat(8));
    let found = assert_solved(&pits.replace("#.oPG.#", "#.....#\n#.....#\n#.oPG.#"), "");
    assert_eq!(reached(&found), [true, true, false, true]);

    let no_goal = pits.replace('G', ".");
    let found = check(&no_goal, "");
    assert_eq!((&found["result"], reached(&found)), (&json!("not_found"), vec![true, true, false, true]));
    assert_eq!(reached(&assert_solved(&no_goal.replace("#o#o#o#", "#o###o#"), "")), [true; 3]);
}

#[test]
fn a_maze_is_solved_from_above() {
    let maze = "#########\n#P#.....#\n#.#.###.#\n#.#.#G#.#\n#.#.#...#\n#...#####\n#########";
    assert_solved(maze, "--set mode=top-down");
    assert_not_found(&maze.replace("#G#.#", "#G###"), "--set mode=top-down");
}

#[test]
fn running_out_of_time_or_memory_is_another_answer() {
    let folder = Folder::with(&[("level", &format!("P{}\n{}", ".".repeat(2000) + "G", "#".repeat(2002)))]);
    for (options, cause) in [("--budget 0", "time"), ("--budget 3600 --memory 1", "memory")] {
        let ran = folder.carom(&format!("check level --json {options}"));
        let found: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &found["result"]), (1, &json!("out_of_budget")));
        assert_eq!(found["stopped_by"], cause);
    }
}

#[test]
fn the_route_is_the_same_on_any_number_of_threads_and_with_few_snapshots() {
    let folder = Folder::with(&[(
        "level",
        "..............G\n..o....-......#\n..............#\nP...E....^^...#\n###############",
    )]);
    let route = |threads: &str, memory: u32| {
        let mut command =
            folder.command(&format!("check level --budget 3600 --memory {memory} --save-input route"));
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        folder.read("route")
    };
    assert_eq!(route("1", 1024), route("5", 1));
}

#[test]
fn the_built_in_level_is_solved_with_every_coin() {
    let ran = Folder::with(&[]).carom("check --json --budget 3600");
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    assert!(reached(&found).len() > 10 && !reached(&found).contains(&false), "{found}");
}

#[test]
fn pictures_are_written_whether_or_not_it_is_solved() {
    for (level, status) in [("#P..oG#\n#######", 0), ("#######\n#P.#oG#\n#######", 1)] {
        let folder = Folder::with(&[("level", level)]);
        assert_eq!(folder.carom("check level --budget 3600 --png a.png --gif a.gif").status, status);
        assert!(folder.read("a.gif").starts_with(b"GIF89a"));
        let picture = tiny_skia::Pixmap::decode_png(&folder.read("a.png")).unwrap();
        let has =
            |rgb| picture.pixels().iter().any(|pixel| [pixel.red(), pixel.green(), pixel.blue()] == rgb);
        assert_eq!([has([0x24, 0x58, 0x6b]), has([0xff, 0x4f, 0xa3])], [true, status == 1]);
    }
}

#[test]
fn bad_usage_is_refused_before_the_search() {
    let folder = Folder::with(&[]);
    assert!(folder.refusal("check --png nowhere/a.png").contains("nowhere"));
    assert!(folder.refusal("check missing.tmx").contains("missing.tmx"));
    for budget in ["-1", "nan", "inf", "soon"] {
        let ran = folder.carom(&format!("check --budget {budget}"));
        assert!(ran.status == 2 && ran.err.contains("a number of seconds"), "{}", ran.err);
    }
}
