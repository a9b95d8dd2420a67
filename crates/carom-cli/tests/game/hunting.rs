//! Hunting enemies, through the command.

use crate::support::Folder;

const HUNT: &str = "--set enemy_chase=hunt --set lives=1";

#[test]
fn a_route_past_hunters_is_found_and_replays_to_a_win() {
    let tower =
        "#.P.........E..G#\n####..#####..####\n#...............#\n#.E..........E..#\n#################";
    let rooms = "##############\n#P..#.......G#\n#...#..##....#\n#............#\n#......##....#\n#...#.......E#\n##############";
    for (level, mode) in [(tower, "platformer"), (rooms, "top-down")] {
        let (folder, options) = (Folder::with(&[("level", level)]), format!("{HUNT} --set mode={mode}"));
        assert_eq!(folder.run(&format!("level --steps 1200 {options}"))["lives"], 0, "{mode}");
        let ran = folder.carom(&format!("check level --budget 3600 --save-input route {options}"));
        assert_eq!(ran.status, 0, "{mode}: {}", ran.out);
        let replay = || folder.run(&format!("level --input route {options}"));
        assert!(replay()["outcome"] == "won" && replay() == replay(), "{mode}: {}", replay());
    }
}

#[test]
fn a_hunter_is_lured_out_of_a_passage() {
    let folder = Folder::with(&[(
        "level",
        "###########\n#P..#....G#\n#...#.##..#\n#.........#\n#...#....E#\n###########",
    )]);
    assert_eq!(folder.carom(&format!("check level --budget 3600 {HUNT} --set mode=top-down")).status, 0);
}

#[test]
fn a_level_that_a_hunter_makes_impossible_fails_its_check() {
    let folder = Folder::with(&[("level", "#########\n#P.....G#\n####.####\n####E####\n#########")]);
    let status = |options: &str| {
        let common = "--set mode=top-down --set enemy_chase_speed=400 --set enemy_sight=0";
        folder.carom(&format!("check level --budget 3600 {common} {options}")).status
    };
    assert_eq!([status(""), status(HUNT)], [0, 1]);
}
