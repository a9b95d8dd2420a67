//! A character with an up of its own.

use carom::*;

use crate::support::player::*;
use crate::support::random::{Dice, for_seeds};
use crate::support::stage::*;
use crate::support::*;

const UPS: [Up; 3] = [Up::PositiveY, Up::NegativeX, Up::PositiveX];

/// A point of an ordinary scene, in the same scene built for another up.
fn turned(up: Up, point: impl Into<Vec2>) -> Vec2 {
    let point = point.into();
    up.right() * point.x - up.vector() * point.y
}

fn slab(up: Up, left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_corners(turned(up, [left, top]), turned(up, [left + width, top + height]))
}

fn playground(up: Up, seed: u64) -> Player {
    let (mut world, mut dice) = (World::new(), Dice::new(seed));
    for wall in [
        [-300.0, 0.0, 600.0, 16.0],
        [-300.0, -200.0, 16.0, 200.0],
        [284.0, -200.0, 16.0, 200.0],
        [-60.0, -3.0, 30.0, 3.0],
        [-150.0, -60.0, 40.0, 8.0],
    ] {
        solid(&mut world, slab(up, wall[0], wall[1], wall[2], wall[3]));
    }
    let hill = [[60.0, 0.0], [110.0, -dice.between(10.0, 70.0)], [170.0, 0.0]];
    solid(&mut world, Polygon::new(hill.map(|corner| turned(up, corner))).unwrap());
    world.add(Body::fixed(slab(up, -40.0, -36.0, 70.0, 4.0)).one_way().conveyor(20.0)).unwrap();
    world.add(Body::fixed(slab(up, 30.0, -90.0, 16.0, 90.0)).ladder()).unwrap();
    let lift = MoverPath::new([[-90.0, 6.0], [-60.0, -70.0]].map(|point| turned(up, point)), 45.0);
    world.add(Body::mover(slab(up, 0.0, 0.0, 40.0, 8.0)).one_way().path(lift)).unwrap();
    let shape: Shape = match seed % 2 {
        0 => slab(up, -6.0, -16.0, 12.0, 16.0).into(),
        _ => Capsule::new(turned(up, [0.0, -6.0]), turned(up, [0.0, -12.0]), 6.0).into(),
    };
    let tuning = Tuning::default().wall_jump(true).wall_slide(true).dash(true);
    let mut hero = Platformer::spawn(&mut world, shape, tuning).unwrap();
    hero.set_up(&mut world, up).unwrap();
    Player { world, hero }
}

#[test]
fn a_turned_scene_plays_as_the_upright_one_does() {
    for_seeds(40, |seed| {
        let (mut upright, mut dice, mut held) = (playground(Up::NegativeY, seed), Dice::new(seed), "");
        let mut others = UPS.map(|up| (up, playground(up, seed)));
        let sides = |touching: Touching| {
            [touching.floor, touching.ceiling, touching.left, touching.right].map(|it| it.is_some())
        };
        for tick in 0..500 {
            if dice.chance(0.08) {
                held = dice.pick(&["", "l", "r", "lj", "rj", "j", "u", "ru", "d", "dj", "rx", "l", "r"]);
            }
            let expected = upright.tick(held);
            for (up, player) in &mut others {
                let found = player.tick(held);
                let off = found.moved.position.distance(turned(*up, expected.moved.position));
                assert!(off < 0.05, "{up:?} is {off} px off at tick {tick}, at {}", expected.moved.position);
                assert_eq!(
                    (found.jumped, sides(found.moved.touching)),
                    (expected.jumped, sides(expected.moved.touching)),
                    "{up:?} at {tick}"
                );
                assert_eq!(
                    player.world.touching(player.hero.body()).map(sides),
                    upright.world.touching(upright.hero.body()).map(sides)
                );
            }
        }
    });
}

#[test]
fn a_flip_in_mid_air_keeps_the_velocity_and_leaves_others_alone() {
    for up in UPS {
        let mut player = Player::new(&ground(), Tuning::default());
        let mut other =
            Platformer::spawn(&mut player.world, rect(-200.0, -90.0, 12.0, 16.0), Tuning::default()).unwrap();
        player.hold("rj", 10);
        let before = player.velocity();
        player.world.set_up(player.hero.body(), up).unwrap();
        let report = player.tick("rj");
        assert!(report.landed.is_none() && report.jumped.is_none() && !report.bumped);
        assert_near(player.velocity().dot(up.vector()), before.dot(up.vector()) - 900.0 * DT, 0.01);
        assert!(player.velocity().distance(before) < 23.0);
        (0..60).for_each(|_| _ = other.update(&mut player.world, Input::default(), DT));
        assert_eq!(bounds(&player.world, other.body()).max.y, 0.0);
    }
}

#[test]
fn a_flipped_character_rides_under_a_dynamic_raft() {
    let mut world = World::new();
    let raft =
        world.add(Body::dynamic(rect(-40.0, -32.0, 80.0, 16.0)).gravity_scale(0.0).mass(50.0)).unwrap();
    let mut player = Player::at(&world, Tuning::default(), [0.0, 4.0]);
    player.hero.set_up(&mut player.world, Up::PositiveY).unwrap();
    player.hold_until("", Player::is_grounded);
    player.world.set_velocity(raft, [30.0, 20.0]).unwrap();
    player.hold("", 60);
    assert_at(player.feet(), [30.0, 20.0]);
}
