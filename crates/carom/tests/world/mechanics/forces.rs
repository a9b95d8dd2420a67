//! Outside forces on characters, and throws.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

fn blown(player: &mut Player, force: [f32; 2], held: &str, ticks: usize) {
    for _ in 0..ticks {
        player.hero.apply_force(&player.world, force).unwrap();
        player.tick(held);
    }
}

#[test]
fn wind_moves_one_who_stands_and_adds_to_a_run() {
    for (held, speed) in [("", 50.0), ("r", 50.0 + RUN), ("l", 50.0 - RUN)] {
        let mut player = Player::new(&ground(), Tuning::default());
        blown(&mut player, [400.0, 0.0], held, 90);
        assert_near(player.velocity().x, speed, 0.01);
        assert!(player.is_grounded());
        player.hold("", 60);
        assert_eq!(player.velocity(), Vec2::ZERO);
    }
}

#[test]
fn in_the_air_a_force_is_an_acceleration_and_a_strong_one_lifts_off() {
    let mut player = Player::new(&ground(), Tuning::default());
    blown(&mut player, [0.0, -800.0], "", 30);
    assert_eq!(player.feet(), Vec2::ZERO);
    blown(&mut player, [200.0, -1300.0], "", 60);
    assert_at(player.feet(), [100.0, -200.0]);
}

#[test]
fn an_explosion_throws_on_a_parabola_by_mass() {
    let mut player = Player::new(&ground(), Tuning::default());
    player.world.set_mass(player.hero.body(), 2.0).unwrap();
    player.hero.apply_impulse(&player.world, [400.0, -600.0]).unwrap();
    player.hold("", 30);
    assert_at(player.feet(), [100.0, -37.5]);
}

#[test]
fn forces_do_not_depend_on_the_step_rate() {
    super::same_at_every_rate(|rate| {
        let mut world = ground();
        let mut hero =
            Platformer::spawn(&mut world, rect(-6.0, -16.0, 12.0, 16.0), Tuning::default()).unwrap();
        let mut drone =
            TopDown::spawn(&mut world, Circle::new([0.0, -300.0], 6.0), Tuning::default()).unwrap();
        drone.apply_impulse(&world, [0.0, -300.0]).unwrap();
        for tick in 0..rate {
            hero.apply_force(&world, [300.0, -400.0]).unwrap();
            drone.apply_force(&world, [300.0, 0.0]).unwrap();
            let input = keys(if tick < rate / 2 { "l" } else { "lj" });
            hero.update(&mut world, input, 1.0 / rate as f32).unwrap();
            drone.update(&mut world, input, 1.0 / rate as f32).unwrap();
        }
        vec![world.position(hero.body()).unwrap(), world.position(drone.body()).unwrap() + vec2(0.0, 300.0)]
    });
}

#[test]
fn a_jump_at_any_moment_never_lowers_a_launch() {
    for height in [20.0, 60.0, 150.0] {
        for (wait, held) in (0..40).flat_map(|wait| [(wait, 1), (wait, 4), (wait, 60)]) {
            let mut player = Player::new(&ground(), Tuning::default());
            player.hero.launch(height).unwrap();
            let reports = [player.hold("", wait), player.hold("j", held), player.hold("", 60)].concat();
            assert!(
                peak(&reports) > height - 0.05,
                "{} of {height}, pressed after {wait} for {held}",
                peak(&reports)
            );
        }
    }
}

#[test]
fn a_press_that_would_slow_a_rise_spends_no_air_jump() {
    let mut player = Player::new(&ground(), Tuning::default());
    player.hero.launch(150.0).unwrap();
    assert_eq!(jumps(&player.hold("j", 20)), []);
    assert_eq!(player.hero.air_jumps_left(), 1);
}

/// A character on a ladder, in a wall slide and in a dash, with the keys that keep it there.
fn busy() -> [(Player, &'static str); 3] {
    let mut world = ground();
    world.add(Body::fixed(rect(-8.0, -900.0, 16.0, 900.0)).ladder()).unwrap();
    solid(&mut world, rect(206.0, -900.0, 16.0, 900.0));
    let tuning = Tuning::default().wall_slide(true).dash(true);
    let mut players = [([0.0, -300.0], "u"), ([200.0, -300.0], "r"), ([-400.0, -300.0], "x")]
        .map(|(at, held)| (Player::at(&world, tuning, at), held));
    players.iter_mut().for_each(|(player, held)| _ = player.hold(held, 5));
    assert!(
        players[0].0.hero.is_climbing()
            && players[1].0.hero.is_wall_sliding()
            && players[2].0.hero.is_dashing()
    );
    players
}

#[test]
fn a_launch_works_from_a_ladder_a_wall_slide_and_a_dash() {
    for height in [4.0, 150.0] {
        for (mut player, held) in busy() {
            let start = -player.feet().y;
            player.hero.launch(height).unwrap();
            let top = ((2.0 * height / 900.0).sqrt() / DT) as usize;
            assert_near(peak(&player.hold(held, top)) - start, height, 0.15);
        }
    }
}

#[test]
fn a_knock_keeps_its_arc_whatever_is_pressed() {
    for (mut player, held) in busy() {
        let start = player.feet();
        player.hero.knock_back([-120.0, -180.0], 0.5).unwrap();
        for tick in 0..30 {
            let report = player.tick(&format!("{held}{}", ["j", "x", ""][tick % 3]));
            assert!(report.jumped.is_none() && !report.dashed);
        }
        assert_at(player.feet() - start, [-60.0, 22.5]);
        assert_eq!(jumps(&player.hold("j", 2)), [Jump::Air]);
    }
}

#[test]
fn a_top_down_character_cannot_dash_out_of_a_knock() {
    let mut world = world_with_gravity(0.0);
    let mut hero =
        TopDown::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), Tuning::default().dash(true)).unwrap();
    hero.knock_back([-120.0, 0.0], 0.1).unwrap();
    let dashes = (0..8).map(|tick| hero.update(&mut world, keys(["x", ""][tick % 2]), DT).unwrap().dashed);
    assert_eq!(Vec::from_iter(dashes), [false, false, false, false, false, false, true, false]);
}
