//! Hanging from a ledge, a bar or a wall.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

fn hanging_from(wall: Body) -> (Player, BodyId) {
    let mut world = ground();
    let wall = world.add(wall).unwrap();
    let mut player = Player::at(&world, Tuning::default(), [0.0, -100.0]);
    player.world.set_position(player.hero.body(), [0.0, -108.0]).unwrap();
    player.hero.set_hanging(&mut player.world, Some(wall)).unwrap();
    (player, wall)
}

fn wall() -> Rect {
    rect(6.0, -116.0, 32.0, 32.0)
}

#[test]
fn it_hangs_still_until_it_jumps() {
    let (mut player, wall) = hanging_from(Body::fixed(wall()));
    player.hero.apply_force(&player.world, [-900.0, 0.0]).unwrap();
    player.hold("l", 60);
    assert_eq!((player.feet(), player.velocity()), (vec2(0.0, -100.0), Vec2::ZERO));
    assert_eq!(player.world.body(player.hero.body()).unwrap().leader(), Some(wall));
    let reports = player.hold("j", 40);
    assert_eq!(jumps(&reports), [Jump::Ground]);
    assert_near(peak(&reports), 100.0 + JUMP, 0.1);
    assert!(!player.hero.is_hanging() && player.hero.air_jumps_left() == 1);
}

#[test]
fn a_mover_carries_it_in_the_same_step_and_lends_it_speed() {
    for velocity in [[90.0, 0.0], [-90.0, 30.0], [20.0, -400.0]] {
        let (mut player, wall) = hanging_from(Body::mover(wall()));
        player.world.set_velocity(wall, velocity).unwrap();
        for _ in 0..60 {
            player.tick("");
            assert_at(player.feet() - player.world.position(wall).unwrap(), [-22.0, 0.0]);
        }
        player.hero.set_hanging(&mut player.world, None).unwrap();
        assert_eq!(player.velocity().x, velocity[0]);
    }
}

#[test]
fn a_turning_bar_takes_it_round() {
    let bar = Body::mover(rect(0.0, -118.0, 100.0, 4.0))
        .sensor()
        .pivot([50.0, -108.0])
        .angular_velocity(std::f32::consts::PI);
    let (mut player, _) = hanging_from(bar);
    player.hold("", 60);
    assert_at(player.feet(), [100.0, -100.0]);
}

#[test]
fn each_way_of_letting_go_drops_it() {
    let ways: [fn(&mut Player, BodyId); 8] = [
        |player, _| player.hero.set_hanging(&mut player.world, None).unwrap(),
        |player, _| assert_eq!(player.tick("dj").jumped, None),
        |player, wall| player.world.remove(wall).unwrap(),
        |player, _| player.hero.knock_back([-50.0, 0.0], 0.1).unwrap(),
        |player, _| player.hero.reset(),
        |player, wall| player.world.set_position(wall, [-300.0, -300.0]).unwrap(),
        |player, _| player.world.set_position(player.hero.body(), [-50.0, -50.0]).unwrap(),
        |player, wall| {
            solid(&mut player.world, rect(10.0, -103.0, 100.0, 2.0));
            player.world.set_velocity(wall, [100.0, 0.0]).unwrap();
        },
    ];
    for way in ways {
        let (mut player, wall) = hanging_from(Body::mover(wall()));
        player.hold("", 5);
        way(&mut player, wall);
        player.hold("", 60);
        assert!(player.feet().y == 0.0 && !player.hero.is_hanging(), "{}", player.feet());
    }
}

#[test]
fn it_is_no_obstacle_to_a_pendulum_that_it_hangs_from() {
    let mut player = Player::at(&World::new(), Tuning::default(), [-100.0, 20.0]);
    let [bob, alone] = [0.0, 500.0].map(|x| {
        let bob = player.world.add(Body::dynamic(Circle::new([x - 100.0, 0.0], 4.0))).unwrap();
        player.world.tether(bob, [x, 0.0], 100.0).map(|()| bob).unwrap()
    });
    player.hero.set_hanging(&mut player.world, Some(bob)).unwrap();
    let offset = player.feet() - player.world.position(alone).unwrap();
    player.hold("", 40);
    assert_at(player.feet(), player.world.position(alone).unwrap() + offset);
    player.tick("j");
    assert!(player.velocity().x > 300.0 && !player.world.is_pair_ignored(bob, player.hero.body()));
}

#[test]
fn it_falls_when_the_last_tile_that_it_touches_is_removed() {
    let mut grid = TileGrid::new([6.0, -124.0], [16.0, 16.0]).unwrap();
    let cells = [[5, 0], [0, 0], [0, 1]];
    cells.iter().for_each(|&cell| grid.set(cell, TileId::FULL).unwrap());
    let (mut player, wall) = hanging_from(Body::tiles(grid));
    for cell in cells {
        assert!(player.hero.is_hanging());
        player.world.set_tile(wall, cell, TileId::EMPTY).unwrap();
        player.hold("", 2);
    }
    assert!(!player.hero.is_hanging());
}
