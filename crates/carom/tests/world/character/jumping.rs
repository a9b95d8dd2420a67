//! The platformer on level ground and in the air.

use carom::{Body, FixedStep, Jump, Polygon, Tuning, World, vec2};

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

#[test]
fn a_run_speeds_up_and_stops_by_the_textbook() {
    let tuning = Tuning::default().run_speed(100.0).run_acceleration(700.0).ground_friction(450.0);
    let mut player = Player::new(&ground(), tuning);
    player.hold("r", 60);
    let run = 100.0 - 100.0 * 100.0 / 1400.0;
    assert_eq!(player.velocity(), vec2(100.0, 0.0));
    assert_at(player.feet(), [run, 0.0]);
    player.hold("", 30);
    assert_eq!(player.velocity(), vec2(0.0, 0.0));
    assert_at(player.feet(), [run + 100.0 * 100.0 / 900.0, 0.0]);
}

#[test]
fn a_jump_reaches_the_height_asked_for_standing_or_running() {
    let base = Tuning::default().jump_height(80.0);
    for tuning in
        [base, base.gravity(2000.0), base.time_to_apex(0.6), base.apex_gravity(0.3).fall_gravity(2.0)]
    {
        for held in ["j", "rj"] {
            assert_near(peak(&Player::new(&ground(), tuning).hold(held, 90)), 80.0, 0.25);
        }
    }
}

#[test]
fn a_jump_takes_the_time_asked_for() {
    let mut player = Player::new(&ground(), Tuning::default().time_to_apex(0.51));
    assert_eq!(player.hold_until("j", |player| player.velocity().y >= 0.0), 31);
}

#[test]
fn a_light_apex_lengthens_a_jump_and_a_heavy_fall_shortens_it() {
    let airtime = |tuning| Player::new(&ground(), tuning).hold_until("j", Player::is_grounded);
    let plain = airtime(ballistic());
    assert_eq!(plain, 41);
    assert!(airtime(ballistic().apex_gravity(0.4)) > plain && airtime(ballistic().fall_gravity(2.0)) < plain);
}

#[test]
fn a_shorter_press_gives_a_lower_jump() {
    let heights = [1, 5, 10, 60].map(|held| {
        let mut player = Player::new(&ground(), Tuning::default());
        peak(&[player.hold("j", held), player.hold("", 60)].concat())
    });
    assert!(heights.is_sorted_by(|low, high| low + 3.0 < *high) && heights[0] < JUMP / 2.0, "{heights:?}");
}

#[test]
fn holding_jump_jumps_once_and_reports_one_landing_with_its_speed() {
    let reports = Player::new(&ground(), ballistic().jump_height(50.0)).hold("j", 200);
    assert_eq!(jumps(&reports), [Jump::Ground]);
    let landings: Vec<_> = reports.iter().filter_map(|report| report.landed).collect();
    assert!(matches!(landings[..], [speed] if (speed - 300.0).abs() < 3.0), "{landings:?}");
}

#[test]
fn air_jumps_are_counted_and_refilled_on_landing() {
    for allowed in [0, 1, 3] {
        let mut player = Player::new(&ground(), Tuning::default().air_jumps(allowed).jump_buffer(0.0));
        for _ in 0..2 {
            let reports: Vec<_> = ["j", ""].repeat(6).into_iter().map(|held| player.tick(held)).collect();
            assert_eq!(jumps(&reports), [vec![Jump::Ground], vec![Jump::Air; allowed as usize]].concat());
            player.hold_until("", Player::is_grounded);
        }
    }
}

#[test]
fn four_quick_presses_launch_twice_at_any_render_rate() {
    for rate in [30, 60, 240] {
        let tuning = ballistic().jump_height(400.0 * 400.0 / 1800.0).coyote_time(0.1).jump_buffer(0.0);
        let (mut player, mut clock) = (Player::new(&ground(), tuning), FixedStep::new(60.0).unwrap());
        let mut reports = Vec::new();
        for _ in 0..rate * 2 {
            for _ in 0..clock.advance(1.0 / rate as f32).unwrap() {
                reports.push(player.tick(if [0, 2, 4, 6].contains(&reports.len()) { "j" } else { "" }));
            }
        }
        assert_eq!((jumps(&reports), player.is_grounded()), (vec![Jump::Ground, Jump::Air], true));
    }
}

#[test]
fn a_jump_works_just_after_a_ledge_and_not_later() {
    for (coyote, late, works) in [(0.1, 4, true), (0.1, 8, false), (0.0, 0, false)] {
        let mut player = Player::new(&ground_to(30.0), Tuning::default().air_jumps(0).coyote_time(coyote));
        player.hold_until("r", |player| !player.is_grounded());
        player.hold("r", late);
        assert_eq!(player.tick("rj").jumped, works.then_some(Jump::Ground), "{late} ticks late");
    }
}

#[test]
fn a_press_just_before_landing_is_remembered() {
    for (buffer, early, works) in [(0.1, 4, true), (0.1, 9, false), (0.0, 2, false)] {
        let mut player =
            Player::at(&ground(), Tuning::default().air_jumps(0).jump_buffer(buffer), [0.0, -90.0]);
        let fall = player.clone().hold_until("", Player::is_grounded);
        player.hold("", fall - early);
        assert_eq!(jumps(&player.hold("j", 60)).len(), usize::from(works), "{early} ticks early");
    }
}

#[test]
fn a_fall_stops_speeding_up_at_the_limit() {
    let mut player = Player::new(&World::new(), Tuning::default().max_fall_speed(160.0));
    assert_near(player.hold("", 60)[59].moved.delta.y, 160.0 * DT, 0.001);
}

#[test]
fn a_head_that_clips_a_corner_is_nudged_round_it() {
    for (overlap, correction, clears) in [(3.0, 4.0, true), (5.0, 4.0, false), (3.0, 0.0, false)] {
        let mut world = ground();
        world.add(tiles([6.0 - overlap, -46.0], &["###"])).unwrap();
        let mut player = Player::new(&world, Tuning::default().corner_correction(correction));
        let reports = player.hold("j", 60);
        assert_near(peak(&reports), if clears { JUMP } else { 14.0 }, 0.25);
        assert_eq!(reports.iter().filter(|report| report.bumped).count(), usize::from(!clears));
        assert_at(player.feet(), [if clears { -overlap } else { 0.0 }, 0.0]);
    }
}

#[test]
fn a_tilted_ceiling_ends_a_jump_unless_sliding_is_switched_on() {
    let mut world = ground();
    solid(&mut world, Polygon::new([[-50.0, -21.8], [50.0, -58.2], [-50.0, -58.2]]).unwrap());
    for slides in [false, true] {
        let mut player = Player::new(&world, Tuning::default().slide_on_ceilings(slides));
        let height = peak(&player.hold("j", 60));
        assert_eq!((player.feet().x > 0.0, height > 21.83), (slides, slides), "{height} high");
        assert!(slides || player.feet().x == 0.0);
    }
}

fn beside_a_wall(tuning: Tuning) -> Player {
    let mut world = World::new();
    world.add(tiles([6.0, -160.0], &["#"; 80])).unwrap();
    Player::new(&world, tuning.air_jumps(0))
}

#[test]
fn pressing_into_a_wall_slows_a_fall_only_with_wall_slide() {
    for (enabled, held, speed) in [(true, "r", 40.0), (true, "l", 400.0), (false, "r", 400.0)] {
        let mut player = beside_a_wall(Tuning::default().wall_slide(enabled).wall_slide_speed(40.0));
        player.hold(held, 60);
        assert_eq!((player.velocity().y, player.hero.touching().right.is_some()), (speed, held == "r"));
    }
}

#[test]
fn a_wall_jump_goes_up_and_away() {
    for enabled in [true, false] {
        let mut player = beside_a_wall(Tuning::default().wall_jump(enabled));
        player.hold("r", 20);
        let start = player.feet();
        assert_eq!(jumps(&player.hold("rj", 8)), Vec::from_iter(enabled.then_some(Jump::Wall)));
        assert_eq!((player.feet().x < -8.0, player.feet().y < start.y), (enabled, enabled));
    }
}

#[test]
fn a_dash_covers_the_same_distance_in_all_eight_directions() {
    let tuning = Tuning::default().dash(true).dash_speed(300.0).dash_time(0.21);
    for (across, x) in [("l", -1.0), ("", 0.0), ("r", 1.0)] {
        for (upward, y) in [("u", -1.0), ("", 0.0), ("d", 1.0)] {
            let mut player = Player::new(&World::new(), tuning);
            let (start, aim) =
                (player.feet(), if x == 0.0 && y == 0.0 { vec2(1.0, 0.0) } else { vec2(x, y) });
            assert!(player.hold(&format!("x{across}{upward}"), 12)[0].dashed && player.hero.is_dashing());
            assert_at(player.feet() - start, aim.normalize_or_zero() * 60.0);
        }
    }
}

#[test]
fn a_dash_is_refilled_only_by_landing() {
    let mut player = Player::at(&ground(), Tuning::default().dash(true), [0.0, -900.0]);
    let dashes = |player: &mut Player| {
        ["x", ""].repeat(25).into_iter().filter(|held| player.tick(held).dashed).count()
    };
    assert_eq!(dashes(&mut player), 1);
    player.hold_until("", Player::is_grounded);
    assert!(dashes(&mut player) >= 2);
    assert_eq!(dashes(&mut Player::new(&ground(), Tuning::default().dash(false))), 0);
}

#[test]
fn knockback_overrides_the_keys_for_its_time() {
    let mut player = Player::new(&ground(), Tuning::default());
    player.hero.knock_back([-200.0, -250.0], 0.3).unwrap();
    player.hold("r", 17);
    assert!(player.velocity().x < -100.0 && player.feet().y < -20.0, "{:?}", player.velocity());
    player.hold("r", 60);
    assert_eq!(player.velocity().x, RUN);
}

#[test]
fn a_launch_reaches_its_height_with_no_key_held() {
    let mut player = Player::new(&ground(), Tuning::default());
    player.hero.launch(70.0).unwrap();
    assert_near(peak(&player.hold("", 60)), 70.0, 0.25);
}

#[test]
fn ice_lengthens_a_stop_by_its_friction() {
    let [rock, ice] = [1.0, 0.1].map(|friction| {
        let mut world = World::new();
        world.add(Body::fixed(rect(-100.0, 0.0, 4000.0, 16.0)).friction(friction)).unwrap();
        let mut player = Player::new(&world, Tuning::default());
        player.hold("r", 200);
        player.hold("", 200).iter().map(|report| report.moved.delta.x).sum::<f32>()
    });
    assert_near(ice / rock, 10.0, 0.1);
}

#[test]
fn a_character_put_in_the_ground_comes_out_with_no_speed() {
    let mut player = Player::at(&ground(), Tuning::default(), [0.0, 7.0]);
    assert_eq!(peak(&player.hold("", 30)), 0.0);
    assert_eq!((player.feet(), player.is_grounded()), (vec2(0.0, 0.0), true));
}

#[test]
fn two_characters_block_each_other_and_one_can_stand_on_the_other() {
    let mut world = ground();
    let other = world.add(Body::actor(rect(20.0, -16.0, 30.0, 16.0))).unwrap();
    let mut player = Player::new(&world, Tuning::default());
    player.hold("r", 30);
    assert_at(player.feet(), [14.0, 0.0]);
    player.hold("rj", 14);
    player.hold_until("", Player::is_grounded);
    assert_eq!(player.hero.touching().floor.map(|floor| floor.body), Some(other));
}
