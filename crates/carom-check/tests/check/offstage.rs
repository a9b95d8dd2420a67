//! A focused game, which steps only what is near the player, plays as the whole one does.

use carom::{Input, Rect};
use carom_check::Search;
use carom_game::{Event, Game, Spotlight, boxes_meet};
use fastrand::Rng;

use crate::{LIMITS, check, game, map, seeds, thing};

/// A long hall with guards, ferries, pits of bouncing balls, doors and teleports.
fn hall(rng: &mut Rng, bays: u8) -> String {
    let width = 20.0 * f32::from(bays);
    let mut things = vec![thing("ground", [0.0, 12.0, width, 1.0]), thing("player", [1.0, 11.0, 1.0, 1.0])];
    for left in (0..bays).map(|bay| 20.0 * f32::from(bay) + 4.0) {
        let x = left + 4.0 + rng.f32() * 4.0;
        things
            .extend([thing("block", [left, 11.0, 1.0, 1.0]), thing("block", [left + 14.0, 11.0, 1.0, 1.0])]);
        things.extend(rng.bool().then(|| thing("enemy", [x + 2.0, 11.0, 0.9, 0.8])));
        match rng.u8(..6) {
            0 => {
                things.extend([0.0, 2.0].map(|dx| {
                    thing("ball", [x + dx, 11.1, 0.8, 0.8]).with("vx", 90.0).with("restitution", 1.0)
                }))
            }
            1 => {
                let ferry = thing("mover", [left, 9.0, 3.0, 0.5]).with("dx", 300.0).with("speed", 70.0);
                things.extend([ferry, thing("enemy", [left + 1.0, 8.0, 0.9, 0.8])]);
            }
            2 => {
                things.push(thing("door", [x, 10.5, 1.0, 1.5]).with("link", left));
                things.push(thing("key", [rng.f32() * width, 9.0, 1.0, 3.0]).with("link", left));
            }
            3 => things.extend(
                [x, rng.f32() * width].map(|x| thing("portal", [x, 8.0, 1.0, 1.0]).with("pair", left)),
            ),
            4 => things.push(thing("spring", [x, 11.5, 1.0, 0.5])),
            _ => things.push(thing("crate", [x, 11.0, 1.0, 1.0])),
        }
    }
    things.push(thing("exit", [width - 1.0, 11.0, 1.0, 1.0]));
    map([width, 13.0], &things)
}

/// The player, and all that is within two tiles.
fn seen(game: &Game) -> Vec<Rect> {
    let player = game.player().unwrap().bounds();
    let enemies = game.enemies().iter().filter(|enemy| enemy.is_alive()).map(|enemy| enemy.bounds);
    let all = [player].into_iter().chain(enemies).chain(game.props().map(|(_, body)| body.bounds()));
    all.filter(|&bounds| boxes_meet(bounds, player.expanded(32.0))).collect()
}

#[test]
fn the_player_meets_the_same_things_to_the_bit() {
    let (mut on_stage, mut in_all, mut stomps) = (0, 0, 0);
    for seed in seeds(8) {
        let mut rng = Rng::with_seed(seed);
        let mode = if seed % 4 == 3 { "mode=top-down" } else { "" };
        let mut whole = game(&hall(&mut rng, 10), &format!("lives=1000 {mode}"));
        let mut focused = whole.focused(Spotlight { movers: 2.0, bodies: 2.0 }).unwrap();
        let mut input = Input::default();
        for step in 0..4000 {
            if rng.u8(..12) == 0 {
                let is_right = (rng.u8(..4) > 0) == (step % 2000 < 1400);
                input = Input::default().right(is_right).left(!is_right).jump(rng.bool()).up(rng.bool());
            }
            whole.step(input).unwrap();
            focused.step(input).unwrap();
            let context = format!("seed {seed}, step {step}");
            assert_eq!((focused.events(), seen(&focused)), (whole.events(), seen(&whole)), "{context}");
            let count = |game: &Game| game.enemies().len() + game.props().count();
            (on_stage, in_all) = (on_stage + count(&focused), in_all + count(&whole));
            stomps += whole.events().iter().filter(|event| matches!(event, Event::Stomp { .. })).count();
        }
    }
    assert!(3 * on_stage < 2 * in_all && stomps > 0, "{on_stage} of {in_all} on the stage, {stomps} stomps");
}

#[test]
fn the_search_finds_the_same_either_way() {
    for seed in seeds(2) {
        let game = game(&hall(&mut Rng::with_seed(seed), 4), "");
        let (focused, whole) =
            (check(&game), Search::unfocused(&game, LIMITS).unwrap().finish(&|| false, |_| {}).unwrap());
        assert_eq!(
            (focused.states, focused.route.to_string()),
            (whole.states, whole.route.to_string()),
            "seed {seed}"
        );
    }
}

#[test]
fn enemies_among_far_crates_are_not_stepped() {
    let level = format!("P{}.E.C..E..C.E.G\n{}", ".".repeat(60), "#".repeat(75));
    let mut whole = game(&level, "lives=1000");
    let mut focused = whole.focused(Spotlight { movers: 2.0, bodies: 2.0 }).unwrap();
    for step in 0..1200 {
        if step == 300 {
            assert_eq!((focused.enemies().len(), focused.props().count()), (0, 0));
        }
        let input = Input::default().right(step > 300).jump(step % 40 > 30);
        [&mut whole, &mut focused].into_iter().for_each(|game| game.step(input).unwrap());
        assert_eq!((focused.events(), seen(&focused)), (whole.events(), seen(&whole)), "step {step}");
    }
}
