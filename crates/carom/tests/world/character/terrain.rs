//! The platformer on slopes, steps, one-way platforms and ladders.

use carom::{Body, Capsule, Circle, Jump, Outline, Platformer, Segment, Shape, Tile, TileGrid, TileId};
use carom::{Tuning, World, vec2};

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

/// Level ground, then hills with every kind of junction, then level ground from x = 384.
const HILLS: [[f32; 2]; 10] = [
    [-96.0, 0.0],
    [64.0, 0.0],
    [112.0, -48.0],
    [144.0, -48.0],
    [176.0, -16.0],
    [240.0, -48.0],
    [272.0, -16.0],
    [352.0, -16.0],
    [384.0, 0.0],
    [640.0, 0.0],
];

/// The same hills as a line, a one-way line, a filled polygon and tiles.
fn hills() -> [World; 4] {
    let mut grid = TileGrid::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    for ends in HILLS.windows(2) {
        let height =
            |x: f32| ends[0][1] + (ends[1][1] - ends[0][1]) * (x - ends[0][0]) / (ends[1][0] - ends[0][0]);
        for column in ends[0][0] as i32 / 16..ends[1][0] as i32 / 16 {
            let [left, right] = [column, column + 1].map(|edge| height(edge as f32 * 16.0));
            let top = (left.min(right) / 16.0).floor();
            let corners = [[0.0, left - top * 16.0], [16.0, right - top * 16.0], [16.0, 16.0], [0.0, 16.0]];
            let surface = grid.define(Tile::shaped(Outline::polygon(corners).unwrap())).unwrap();
            for row in top as i32..2 {
                grid.set([column, row], if row == top as i32 { surface } else { TileId::FULL }).unwrap();
            }
        }
    }
    let line = Body::fixed(Outline::polyline(HILLS).unwrap());
    let filled = Outline::polygon(HILLS.into_iter().chain([[640.0, 32.0], [-96.0, 32.0]])).unwrap();
    [line.clone(), line.one_way(), Body::fixed(filled), Body::tiles(grid)].map(|body| {
        let mut world = World::new();
        world.add(body).unwrap();
        world
    })
}

#[test]
fn a_run_over_hills_never_hops_or_loses_speed() {
    for (style, hills) in hills().into_iter().enumerate() {
        for (start, held, sign) in [(-60.0, "r", 1.0), (520.0, "l", -1.0)] {
            let shapes: [Shape; 3] = [
                rect(start, -16.0, 12.0, 16.0).into(),
                Circle::new([start, -7.0], 7.0).into(),
                Capsule::new([start, -5.0], [start, -15.0], 5.0).into(),
            ];
            for (shape, speed) in
                shapes.into_iter().flat_map(|shape| [47.0, RUN, 500.0].map(|speed| (shape, speed)))
            {
                let (mut world, tuning) =
                    (hills.clone(), Tuning::default().run_speed(speed).run_acceleration(1e6));
                let mut hero = Platformer::spawn(&mut world, shape, tuning).unwrap();
                for tick in 0..(540.0 / speed / DT) as usize {
                    let report = hero.update(&mut world, keys(held), DT).unwrap();
                    let scene = format_args!("{shape:?} at {speed} on hills {style}: {report:?}");
                    assert!(hero.is_grounded(), "{scene}");
                    assert!(tick < 2 || (report.moved.delta.x - sign * speed * DT).abs() <= 0.01, "{scene}");
                    assert!(tick < 2 || report.landed.is_none(), "{scene}");
                }
            }
        }
    }
}

#[test]
fn stopping_and_jumping_anywhere_on_a_hill_returns_to_the_same_spot() {
    for hills in hills() {
        for x in (50..400).step_by(7) {
            let mut player = Player::at(&hills, Tuning::default(), [x as f32, -60.0]);
            player.hold("", 40);
            let spot = player.feet();
            assert_near(peak(&player.hold("j", 70)) + spot.y, JUMP, 0.25);
            assert_at(player.feet(), [x as f32, spot.y]);
        }
    }
}

#[test]
fn a_slope_beyond_the_limit_cannot_be_climbed_or_stood_on() {
    let mut world = ground();
    solid(&mut world, Segment::new([30.0, 0.0], [230.0, -346.0]));
    for (limit, walkable) in [(45.0_f32, false), (65.0, true)] {
        let tuning = Tuning::default().max_slope(limit.to_radians()).air_jumps(0);
        assert_eq!(peak(&Player::new(&world, tuning).hold("r", 60)) > 0.0, walkable);
        for held in ["", "r"] {
            let mut dropped = Player::at(&world, tuning, [80.0, -110.0]);
            dropped.hold(held, if walkable { 20 } else { 120 });
            assert_eq!((dropped.feet().y < 0.0, dropped.is_grounded()), (walkable, true), "holding {held:?}");
        }
    }
}

#[test]
fn a_low_step_is_climbed_at_full_speed_and_a_high_one_blocks() {
    for (height, limit, climbs) in [(4.0, 4.0, true), (0.3, 4.0, true), (4.5, 4.0, false), (2.0, 0.0, false)]
    {
        let mut world = ground();
        solid(&mut world, rect(50.0, -height, 200.0, height));
        let [mut player, mut unhindered] =
            [world, ground()].map(|world| Player::new(&world, Tuning::default().step_height(limit)));
        player.hold("r", 60);
        unhindered.hold("r", 60);
        assert_at(player.feet(), if climbs { [unhindered.feet().x, -height] } else { [44.0, 0.0] });
    }
}

#[test]
fn a_step_under_a_low_ceiling_blocks() {
    let mut world = ground();
    solid(&mut world, rect(50.0, -3.0, 200.0, 3.0));
    solid(&mut world, rect(20.0, -28.0, 200.0, 10.0));
    let mut player = Player::new(&world, Tuning::default().step_height(4.0));
    assert_eq!(peak(&player.hold("r", 60)), 0.0);
    assert_at(player.feet(), [44.0, 0.0]);
}

#[test]
fn floor_snap_keeps_the_feet_on_a_step_down() {
    for (drop, snap, stays) in [(4.0, 4.0, true), (9.0, 4.0, false), (4.0, 0.0, false)] {
        let mut world = ground_to(50.0);
        solid(&mut world, rect(50.0, drop, 200.0, 16.0));
        let reports = Player::new(&world, Tuning::default().floor_snap(snap).step_height(0.0)).hold("r", 60);
        assert_eq!(reports.iter().all(|report| report.moved.touching.floor.is_some()), stays, "{drop} down");
    }
}

#[test]
fn a_jump_goes_up_through_a_one_way_platform_and_down_with_jump_drops_through_one() {
    let mut grid = TileGrid::new([-16.0, -32.0], [16.0, 16.0]).unwrap();
    let ledge = grid.define(Tile::full().one_way()).unwrap();
    [[0, 0], [1, 0]].into_iter().for_each(|cell| grid.set(cell, ledge).unwrap());
    let platforms = [
        Body::fixed(rect(-20.0, -32.0, 40.0, 4.0)).one_way(),
        Body::fixed(Segment::new([-24.0, -17.0], [36.0, -47.0])).one_way(),
        Body::tiles(grid),
    ];
    for platform in platforms {
        let mut world = ground();
        world.add(Body::fixed(rect(-20.0, -12.0, 40.0, 2.0)).one_way()).unwrap();
        world.add(platform).unwrap();
        let mut player = Player::new(&world, Tuning::default());
        player.hold("j", 60);
        player.hold("d", 10);
        assert_at(player.feet(), [0.0, -32.0]);

        let mut unable = player.clone();
        unable.hero.set_tuning(&world, Tuning::default().drop_through(false)).unwrap();
        assert_eq!(unable.tick("dj").jumped, Some(Jump::Ground));
        for level in [-12.0, 0.0] {
            assert_eq!(jumps(&[player.hold("dj", 30), player.hold("", 1)].concat()), []);
            assert_at(player.feet(), [0.0, level]);
        }
        assert_eq!(player.tick("dj").jumped, Some(Jump::Ground));
    }
}

/// A ladder 96 px high at the origin, in one piece and in six.
fn ladders() -> [Player; 3] {
    let rungs = (1..=6).map(|rung| Body::fixed(rect(-8.0, -16.0 * rung as f32, 16.0, 16.0)));
    [vec![Body::fixed(rect(-8.0, -96.0, 16.0, 96.0))], vec![tiles([-8.0, -96.0], &["#"; 6])], rungs.collect()]
        .map(|parts| {
            let mut world = ground();
            for part in parts {
                world.add(part.ladder()).unwrap();
            }
            Player::new(&world, Tuning::default().climb_speed(60.0))
        })
}

#[test]
fn a_ladder_is_climbed_hung_on_stood_on_and_climbed_down() {
    for mut player in ladders() {
        player.hold("u", 40);
        player.hold("", 30);
        assert!(player.hero.is_climbing());
        assert_at(player.feet(), [0.0, -40.0]);

        assert_near(peak(&player.hold("u", 90)), 96.0, 0.01);
        assert!(player.is_grounded() && !player.hero.is_climbing());
        player.hold("d", 30);
        assert_at(player.feet(), [0.0, -66.0]);
        player.hold("d", 90);
        assert_eq!((player.feet(), player.hero.is_climbing()), (vec2(0.0, 0.0), false));
    }
}

#[test]
fn a_ladder_is_no_obstacle_and_a_jump_lets_go_of_it() {
    for mut player in ladders() {
        let mut passer = player.clone();
        passer.hold("l", 20);
        assert!(
            passer.hold("r", 50).iter().all(|report| report.moved.delta.y == 0.0) && passer.feet().x > 30.0
        );

        player.hold("u", 20);
        assert_eq!(jumps(&player.hold("j", 90)).len(), 1);
        assert_eq!((player.feet(), player.hero.is_climbing()), (vec2(0.0, 0.0), false));
    }
}

#[test]
fn a_conveyor_adds_its_speed() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-500.0, 0.0, 1000.0, 16.0)).conveyor(-50.0)).unwrap();
    for (held, speed) in [("", -50.0), ("r", RUN - 50.0)] {
        let mut player = Player::new(&world, Tuning::default());
        player.hold(held, 30);
        let start = player.feet();
        player.hold(held, 60);
        assert_at(player.feet() - start, [speed, 0.0]);
    }
}
