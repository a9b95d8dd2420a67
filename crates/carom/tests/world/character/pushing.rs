//! Pushing crates: up slopes, and in rows.

use carom::{Body, Tuning};

use crate::support::scene::{BUILDS, Build, for_scenes};

#[test]
fn a_crate_is_pushed_up_any_slope_that_can_be_walked_up() {
    for_scenes(100, |dice, mut scene| {
        let angle: f32 = dice.pick(&[20.0, 44.0, 45.0, 45.0, 46.0, 49.5]);
        let run = if angle == 45.0 { 64.0 } else { 64.0 / angle.to_radians().tan() };
        let hill =
            [[-50.0, 0.0], [60.0, 0.0], [60.0 + run, -64.0], [900.0, -64.0], [900.0, 16.0], [-50.0, 16.0]];
        scene.add(Body::fixed(scene.outline(hill)));
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default());
        let (size, mass) = (dice.pick(&[12.0, 16.0, 16.0, 24.0]), dice.pick(&[0.1, 1.0, 2.0]));
        let id = scene.add_crate([24.0, 0.0], size, mass);
        scene.hold("r", (run + 130.0) * mass.max(1.0) / 72.0);
        let [hero, pushed] = [hero, id].map(|id| scene.feet(id));
        assert!(hero.x > run + 80.0 && pushed.x > hero.x, "{size} px up {angle}° in {scene:?}");
        scene.assert_near(pushed.y, -64.0, 0.02);
    });
}

#[test]
fn the_heaviest_crate_of_a_row_sets_the_pace_from_either_end() {
    for_scenes(24, |dice, scene| {
        let masses = dice.pick(&[[20.0, 1.0, 0.05], [0.5, 4.0, 1.0], [100.0, 0.1, 3.0]]);
        let pace = 72.0 / masses.into_iter().fold(1.0, f32::max);
        for (start, held) in [(-14.0, "r"), (46.0, "l")] {
            let mut scene = scene.clone();
            scene.add_ground(0.0);
            scene.add_hero(Build::Box, [start, 0.0], Tuning::default().run_acceleration(1e6));
            let row = [0, 1, 2].map(|index| scene.add_crate([16.0 * index as f32, 0.0], 16.0, masses[index]));
            scene.hold(held, 4.0);
            // Far out, each of up to a thousand tiny moves is rounded the same way.
            scene.assert_near((scene.feet(row[1]).x - 16.0).abs(), 4.0 * pace, 0.5);
        }
    });
}

#[test]
fn what_stands_on_a_pushed_crate_goes_as_far_as_the_crate() {
    for_scenes(24, |dice, mut scene| {
        scene.add_ground(0.0);
        scene.add(Body::fixed(scene.rect(100.0, -8.0, 16.0, 8.0)));
        scene.add_hero(Build::Box, [-14.0, 0.0], Tuning::default());
        let [first, _] = [0.0, 16.0].map(|x| scene.add_crate([x, 0.0], 16.0, 1.0));
        let rider = scene.add_hero(dice.pick(&BUILDS), [0.0, -16.0], Tuning::default());
        scene.hold("r", 2.0);
        scene.assert_at(scene.feet(first), [76.0, 0.0], 0.05);
        scene.assert_at(scene.feet(rider), [76.0, -16.0], 0.1);
    });
}
