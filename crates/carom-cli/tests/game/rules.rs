//! What happens in a game, as its trace shows it.

use serde_json::json;

use crate::support::{Trace, assert_near, floor, map, object, object_with, player};

const BLIND: &str = "--set enemy_sight=0";

#[test]
fn a_trace_line_gives_boxes_as_editors_show_them() {
    let trace = Trace::of(&map(&[floor(), player(8, 300)]), "3", "--set player_height=16");
    let resting = json!({"x": 2.0, "y": 284.0, "w": 12.0, "h": 16.0, "vx": 0.0, "vy": 0.0,
        "floor": true, "ceiling": false, "left": false, "right": false});
    assert_eq!(trace.series("/step"), [1.0, 2.0, 3.0]);
    assert!(trace.lines.iter().all(|line| line["player"] == resting));
    assert_eq!(trace.last("/camera/x"), 0.0);
}

#[test]
fn a_coin_counts_once_and_the_goal_ends_the_run() {
    let trace = Trace::of("P.o.o.....G.\n############", "35 right\n60 left\n500 right", "");
    assert_eq!((trace.events("coin").len(), trace.events("goal").len()), (2, 1));
    assert_eq!((&trace.result["outcome"], &trace.result["score"]), (&json!("won"), &json!(2)));
    assert_eq!(trace.lines.last().unwrap()["events"][0]["type"], "goal");
}

#[test]
fn a_held_jump_reaches_jump_height_at_any_rate() {
    for hz in [30, 60, 240] {
        let options = format!("--hz {hz} --set jump_height=100 --set player_height=16");
        let trace = Trace::of(&map(&[floor(), player(100, 300)]), &format!("2\n{hz} jump\n{hz}"), &options);
        assert_near(284.0 - trace.span("/player/y").0, 100.0, 1.0);
        assert_eq!(trace.events("jump").len(), 1);
    }
}

#[test]
fn air_jumps_are_counted() {
    let input = format!("2\n{}", "4 jump\n1\n".repeat(4));
    for (options, jumps) in [("", 2), ("--set air_jumps=0", 1), ("--set air_jumps=2", 3)] {
        let trace =
            Trace::of(&map(&[floor(), player(100, 300)]), &input, &format!("{options} --set jump_cut=1"));
        assert_eq!(trace.events("jump").len(), jumps);
    }
}

#[test]
fn the_edges_of_the_map_are_walls() {
    let trace = Trace::of(&map(&[floor(), player(100, 300)]), "100 left\n400 right", "");
    assert_eq!(trace.span("/player/x"), (0.0, 628.0));
    assert_eq!(trace.lines.last().unwrap()["player"]["right"], true);
}

#[test]
fn hazards_and_falls_cost_lives_until_the_game_is_lost() {
    for (level, cause) in [("P...^...\n########", "hazard"), ("P.......\n###.....", "fall")] {
        let trace = Trace::of(level, "900 right", "--set lives=2");
        assert_eq!(trace.events("hurt"), [&json!({"type": "hurt", "cause": cause}); 2]);
        assert_eq!((&trace.result["outcome"], &trace.result["lives"]), (&json!("lost"), &json!(0)));
    }
}

#[test]
fn a_lost_life_returns_the_player_to_the_last_checkpoint() {
    let level = map(&[
        floor(),
        player(20, 300),
        object("checkpoint", [100, 300, 0, 0]),
        object("hazard", [200, 290, 10, 10]),
    ]);
    let trace = Trace::of(&level, "100 right", "");
    let hurt = trace.lines.iter().find(|line| line["lives"] == 2).unwrap();
    assert_eq!(hurt["player"]["x"], 94.0);
}

#[test]
fn an_enemy_dies_when_landed_on_however_fast() {
    for options in ["", "--hz 10 --set gravity=50000 --set max_fall_speed=50000"] {
        let level = map(&[floor(), player(107, 100), object("enemy", [100, 288, 14, 12])]);
        let trace = Trace::of(&level, "120", &format!("--set enemy_speed=0 {BLIND} {options}"));
        assert_eq!((trace.events("stomp").len(), trace.events("hurt").len()), (1, 0));
        assert_eq!(trace.lines.last().unwrap()["bodies"], json!([]));
    }
}

#[test]
fn an_enemy_costs_a_life_from_the_side_and_from_below() {
    let beside = map(&[floor(), player(20, 300), object("enemy", [100, 288, 14, 12])]);
    let above = map(&[
        floor(),
        player(107, 300),
        object("one_way", [96, 260, 22, 2]),
        object("enemy", [100, 248, 14, 12]),
    ]);
    for (level, input) in [(beside, "40 right"), (above, "2\n25 jump")] {
        let trace = Trace::of(&level, input, "");
        assert_eq!(trace.events("hurt"), [&json!({"type": "hurt", "cause": "enemy"})]);
        assert!(trace.events("stomp").is_empty());
    }
}

#[test]
fn an_enemy_patrols_between_a_ledge_and_a_wall() {
    let ledge = [object("solid", [100, 200, 100, 20]), object("solid", [200, 150, 20, 70])];
    let level = map(&[&ledge[..], &[floor(), object("enemy", [150, 188, 14, 12])]].concat());
    let trace = Trace::of(&level, "900", "");
    let (left, right) = trace.span("/bodies/0/x");
    assert_near(left, 100.0, 1.0);
    assert_eq!((right, trace.span("/bodies/0/y")), (186.0, (188.0, 188.0)));
    assert!(trace.lines[0]["player"].is_null());
}

#[test]
fn an_enemy_whose_toe_is_in_a_one_way_platform_sees_no_ledge() {
    let reach = |others: &[serde_json::Value]| {
        let walker = [object("solid", [100, 200, 100, 20]), object("enemy", [150, 188, 14, 12])];
        Trace::of(&map(&[&walker[..], others].concat()), "120", "").span("/bodies/0/x").0
    };
    assert_near(reach(&[]), 100.0, 1.0);
    assert!(reach(&[object("one_way", [60, 190, 40, 8])]) < 90.0);
}

#[test]
fn an_enemy_on_a_long_flat_floor_still_meets_cracks_crates_and_movers() {
    let reach = |others: &[serde_json::Value]| {
        let level = map(&[others, &[object("enemy", [560, 288, 14, 12])]].concat());
        let trace = Trace::of(&level, "900", "");
        let enemy = trace.lines[0]["bodies"].as_array().unwrap().len() - 1;
        trace.span(&format!("/bodies/{enemy}/x")).0
    };
    let cracked = [object("solid", [0, 300, 197, 100]), object("solid", [200, 300, 440, 100])];
    assert_near(reach(&cracked), 200.0, 1.0);
    assert_near(reach(&[floor(), object("crate", [184, 284, 16, 16])]), 200.0, 0.01);
    // It comes at 20 px/s and the enemy at 40, so they meet a third of the way.
    let wall = object_with("mover", [4, 260, 16, 40], &[("vx", 20.0)]);
    assert_near(reach(&[floor(), wall]), 200.0, 1.5);
}

#[test]
fn a_long_enemy_object_is_the_stretch_that_it_patrols() {
    let trace = Trace::of(&map(&[floor(), object("enemy", [100, 284, 120, 16])]), "900", "");
    assert_near(trace.last("/bodies/0/w"), 14.0, 0.01);
    assert_near(trace.span("/bodies/0/x").0, 100.0, 0.7);
    assert_near(trace.span("/bodies/0/x").1, 206.0, 0.7);
}

#[test]
fn an_enemy_patrols_over_slopes() {
    let trace = Trace::of("...........\n..../#\\....\n.../###\\.E.\n###########", "1200", "");
    assert_near(trace.span("/bodies/0/x").0, 0.0, 0.01);
    assert_near(trace.span("/bodies/0/x").1, 160.0, 0.01);
    assert_near(trace.span("/bodies/0/y").0, 0.0, 0.01);
}

#[test]
fn an_enemy_chases_only_a_player_whom_it_sees() {
    let chases = |player_x, wall: Option<[i32; 4]>| {
        let mut objects = vec![floor(), player(player_x, 300), object("enemy", [200, 288, 14, 12])];
        objects.extend(wall.map(|wall| object("solid", wall)));
        let trace = Trace::of(&map(&objects), "10", "");
        assert_eq!(
            trace.last("/bodies/0/vx"),
            if trace.events("spotted").is_empty() { -40.0 } else { -72.0 }
        );
        trace.lines[9]["bodies"][0]["chasing"] == true
    };
    assert!(chases(130, None));
    assert!(!chases(130, Some([160, 250, 4, 50])), "behind a wall");
    assert!(!chases(260, None), "behind its back");
    assert!(!chases(20, None), "too far");
}

#[test]
fn one_way_platforms_and_ladders_lead_up_and_down() {
    let one_way = Trace::of("...\n...\n---\n.P.\n###", "2\n60 jump\n5\n5 down jump\n60", "");
    assert_eq!(one_way.series("/player/y")[65], 32.0 - 14.0);
    assert_eq!(one_way.last("/player/y"), 64.0 - 14.0);

    let ladder = Trace::of("...\n#H#\n.H.\n.H.\n.H.\n###", "180 up\n20", "--spawn 24,80");
    assert_eq!(ladder.last("/player/y"), 16.0 - 14.0);
}

#[test]
fn a_lift_carries_the_player_there_and_back() {
    let lift = object_with("mover", [0, 300, 96, 8], &[("dy", -120.0), ("speed", 120.0)]);
    let trace = Trace::of(&map(&[lift, player(40, 300)]), "120", "");
    assert_eq!(
        (&trace.lines[0]["bodies"][0]["name"], &trace.lines[0]["bodies"][0]["role"]),
        (&json!("my mover"), &json!("mover"))
    );
    assert_near(trace.span("/bodies/0/y").0, 180.0, 0.01);
    assert_near(trace.last("/bodies/0/y"), 300.0, 0.01);
    for (top, deck) in trace.series("/player/y").into_iter().zip(trace.series("/bodies/0/y")) {
        assert_near(top + 14.0, deck, 0.01);
    }
    assert!(trace.lines.iter().all(|line| line["player"]["floor"] == true));
}

#[test]
fn a_mover_crushes_the_player_against_a_wall() {
    let pusher = object_with("mover", [30, 260, 32, 39], &[("vx", 120.0)]);
    let trace = Trace::of(
        &map(&[floor(), object("solid", [100, 200, 16, 100]), pusher, player(78, 300)]),
        "30",
        "--set lives=1",
    );
    assert_eq!((trace.events("crush").len(), &trace.result["outcome"]), (1, &json!("lost")));
    assert_eq!(trace.span("/player/x").1, 88.0);
}

#[test]
fn an_elastic_ball_returns_to_its_height() {
    let ball = object_with("ball", [100, 100, 16, 16], &[("restitution", 1.0)]);
    let trace = Trace::of(&map(&[floor(), ball]), "600", "");
    assert_near(trace.series("/bodies/0/y")[500..].iter().fold(f64::MAX, |a, &b| a.min(b)), 100.0, 0.5);
    assert!(trace.span("/bodies/0/y").1 <= 284.01);
}

#[test]
fn the_player_pushes_a_crate() {
    let trace =
        Trace::of(&map(&[floor(), player(80, 300), object("crate", [100, 284, 16, 16])]), "120 right", "");
    assert!(trace.last("/bodies/0/x") > 130.0);
    assert!(trace.last("/player/x") + 12.0 <= trace.last("/bodies/0/x") + 0.01);
}

#[test]
fn top_down_is_no_faster_on_diagonals_and_has_four_walls() {
    let level = map(&[player(320, 200), object("solid", [0, 0, 16, 16])]);
    let trace = Trace::of(&level, "300 right down\n300 up", "--set mode=top-down --set run_speed=100");
    assert_near(trace.series("/player/vx")[60].hypot(trace.series("/player/vy")[60]), 100.0, 0.01);
    assert_eq!(trace.span("/player/y"), (0.0, 388.0));
    assert_eq!(trace.result["lives"], 3);
}

#[test]
fn the_camera_is_locked_lags_or_overshoots() {
    let level = format!("{0}P{0}\n{1}", ".".repeat(50), "#".repeat(101));
    let lead = |style| {
        let trace = Trace::of(&level, "60 right\n90", &format!("--set camera={style}"));
        let ahead = |(player, camera): (f64, f64)| player + 6.0 - camera - trace.last("/camera/w") / 2.0;
        let leads: Vec<_> =
            trace.series("/player/x").into_iter().zip(trace.series("/camera/x")).map(ahead).collect();
        (leads[59] > 5.0, leads.iter().any(|&lead| lead < -0.5))
    };
    assert_eq!([lead("locked"), lead("lag"), lead("spring")], [(false, false), (true, false), (true, true)]);
}

#[test]
fn defaults_scale_with_the_tile_size() {
    let jump = |tile: u32| {
        let level = map(&[floor(), player(100, 300)]).replace("\":16", &format!("\":{tile}"));
        let (top, bottom) = Trace::of(&level, "2\n60 jump", "").span("/player/y");
        (bottom - top) / f64::from(tile)
    };
    assert_near(jump(70), jump(16), 0.01);
}
