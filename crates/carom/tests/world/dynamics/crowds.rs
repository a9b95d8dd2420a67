//! Dynamic bodies among themselves: order, overlap, mass ratios and crushing. The soak has random scenes of these kinds.

use std::collections::BTreeSet;

use carom::{Body, BodyId, Circle, Event, Filter, PairList, Rect, Segment, Shape, TileId, Vec2, World, vec2};

use crate::support::ledger::figure_of;
use crate::support::random::Dice;
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

fn crate_at(world: &mut World, left: f32, top: f32) -> BodyId {
    world.add(Body::dynamic(rect(left, top, 16.0, 16.0))).unwrap()
}

/// A floor whose top is at y = 0.
fn ground() -> World {
    let mut world = World::new();
    solid(&mut world, rect(-2000.0, 0.0, 4000.0, 16.0));
    world
}

fn deepest(world: &World, ids: &[BodyId]) -> f64 {
    let figures: Vec<_> = ids.iter().map(|&id| figure_of(world, id)).collect();
    let pairs =
        figures.iter().enumerate().flat_map(|(index, a)| figures[..index].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.is_near(b, 0.0)).fold(0.0, |most, (a, b)| f64::max(most, -a.gap(b)))
}

fn fastest(world: &World, ids: &[BodyId]) -> f32 {
    ids.iter().fold(0.0, |most, &id| f32::max(most, world.velocity(id).unwrap().length()))
}

fn all_asleep(world: &World, ids: &[BodyId]) -> bool {
    ids.iter().all(|&id| world.body(id).unwrap().is_asleep())
}

fn places(world: &World, ids: &[BodyId], axis: impl Into<Vec2> + Copy) -> Vec<f32> {
    ids.iter().map(|&id| world.position(id).unwrap().dot(axis.into())).collect()
}

/// None goes faster than a crate that has fallen by its own height.
#[track_caller]
fn assert_parts_calmly(world: &mut World, ids: &[BodyId]) {
    for _ in 0..60 {
        run(world, 1);
        assert!(fastest(world, ids) <= 170.0);
    }
    assert!(deepest(world, ids) <= 0.01, "{} deep", deepest(world, ids));
}

#[test]
fn two_crates_at_one_place_part() {
    let mut world = ground();
    let ids = [(); 2].map(|()| crate_at(&mut world, 0.0, -16.0));
    assert_parts_calmly(&mut world, &ids);
}

#[test]
fn huge_crates_at_one_place_part_within_a_second_too() {
    for size in [200.0, 1000.0, 8000.0] {
        let mut world = world_with_gravity(0.0);
        let ids = [(); 2].map(|()| world.add(Body::dynamic(rect(0.0, 0.0, size, size))).unwrap());
        assert_parts_calmly(&mut world, &ids);
        assert!(ids.iter().all(|&id| !world.body(id).unwrap().is_crushed()));
    }
}

#[test]
fn balls_that_hang_from_one_hook_are_not_crushed() {
    for (count, length) in [(2, 20.0), (3, 60.0), (6, 100.0)] {
        let mut world = World::new();
        for place in 0..count {
            let ball = Body::dynamic(Circle::new([17.0 * (place - count / 2) as f32, 8.0], 8.0)).drag(1.0);
            let id = world.add(ball).unwrap();
            world.tether(id, Vec2::ZERO, length).unwrap();
        }
        assert!((0..600).all(|_| (run(&mut world, 1), !any_crush(&world)).1), "{count} balls");
    }
}

#[test]
fn a_stack_rises_out_of_a_tile_that_is_set_on_its_foot() {
    let mut world = World::new();
    let grid = world.add(tiles([-16.0, -16.0], &["# #", "###"])).unwrap();
    let ids = [-16.0, -32.0].map(|top| crate_at(&mut world, 0.0, top));
    run(&mut world, 60);
    world.set_tile(grid, [1, 0], TileId::FULL).unwrap();
    assert_parts_calmly(&mut world, &ids);
}

#[test]
fn crates_from_a_dispenser_end_apart_and_asleep() {
    let mut world = ground();
    let spawn = |_| (crate_at(&mut world, 0.0, -64.0), run(&mut world, 30)).0;
    let ids: Vec<_> = (0..12).map(spawn).collect();
    run(&mut world, 30);
    assert!(deepest(&world, &ids) <= 0.01);
    run(&mut world, 60);
    assert!(all_asleep(&world, &ids));
}

#[test]
fn a_thousand_balls_at_one_point_spread_out_with_no_speed() {
    for (restitution, cornered) in [(0.0, false), (1.0, false), (0.0, true)] {
        let mut world = world_with_gravity(0.0);
        if cornered {
            solid(&mut world, rect(-20.0, 10.0, 4000.0, 16.0));
            solid(&mut world, rect(-26.0, -4000.0, 16.0, 4020.0));
        }
        let ball = Body::dynamic(Circle::new([0.0, 0.0], 4.0)).restitution(restitution);
        let ids: Vec<_> = (0..1000).map(|_| world.add(ball.clone()).unwrap()).collect();
        run(&mut world, 60);
        assert!(deepest(&world, &ids) <= 0.25, "{} deep", deepest(&world, &ids));
        assert_eq!(fastest(&world, &ids), 0.0);
    }
}

#[test]
fn thousands_of_crates_at_one_point_part_within_a_second_as_they_fall_or_out_of_a_funnel() {
    for (count, rate, falls) in [(1000, 60, true), (1000, 60, false), (3000, 30, true)] {
        let mut world = world_with_gravity(if falls { 900.0 } else { 0.0 });
        for side in [-3000.0, 3000.0].into_iter().filter(|_| !falls) {
            solid(&mut world, Segment::new([8.0, 28.0], [side, -3000.0]));
        }
        let ids: Vec<_> = (0..count).map(|_| crate_at(&mut world, 0.0, 0.0)).collect();
        (0..rate).for_each(|_| world.step(1.0 / rate as f32).unwrap());
        assert!(deepest(&world, &ids) <= 0.25, "{} deep", deepest(&world, &ids));
        assert_near(fastest(&world, &ids), if falls { 900.0 } else { 0.0 }, 0.1);
    }
}

/// Of the pairs that overlap after a third of a second, how many are still together at its end.
fn still_together(world: &mut World) -> usize {
    let mut pairs = PairList::new();
    run(world, 20);
    world.pairs(Filter::default(), &mut pairs);
    let mut together = pairs.to_vec();
    assert!(together.len() > 100);
    for _ in 20..60 {
        run(world, 1);
        assert!(!any_crush(world));
        together.retain(|pair| deepest(world, pair) > 0.25);
    }
    together.len()
}

#[test]
fn no_two_of_thousands_of_balls_at_one_point_stay_together_under_the_pile_that_they_become() {
    for count in [1000, 3000] {
        let mut world = ground();
        for _ in 0..count {
            world.add(Body::dynamic(Circle::new([0.0, -10.0], 8.0))).unwrap();
        }
        assert_eq!(still_together(&mut world), 0);
    }
}

/// A closed square room, with copies of a shape at its middle that take up the share `fill` of it.
fn heap_in_a_room(count: usize, is_round: bool, fill: f32, gravity: f32) -> World {
    let (shape, area) = match is_round {
        true => (Shape::from(Circle::new([0.0, 0.0], 8.0)), 201.0),
        false => (rect(-8.0, -8.0, 16.0, 16.0).into(), 256.0),
    };
    let (mut world, half) = (world_with_gravity(gravity), 0.5 * (count as f32 * area / fill).sqrt());
    for way in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
        solid(&mut world, Rect::from_center(way * 2.0 * half, [2.0 * half; 2]));
    }
    (0..count).for_each(|_| _ = world.add(Body::dynamic(shape)).unwrap());
    world
}

#[test]
fn crates_at_one_point_part_in_a_room_that_holds_them() {
    for (count, fill, gravity) in [(400, 0.5, 900.0), (400, 0.7, 0.0), (1500, 0.6, 0.0)] {
        assert_eq!(still_together(&mut heap_in_a_room(count, false, fill, gravity)), 0, "{count} at {fill}");
    }
}

#[test]
fn hundreds_in_a_room_that_cannot_hold_them_are_crushed() {
    for (is_round, fill, gravity) in
        [(false, 1.1, 0.0), (true, 1.1, 900.0), (true, 0.95, 0.0), (false, 2.0, 900.0)]
    {
        let (mut world, mut crushed) = (heap_in_a_room(400, is_round, fill, gravity), BTreeSet::new());
        for _ in 0..60 {
            run(&mut world, 1);
            crushed.extend(world.events().iter().filter_map(|event| match event {
                Event::Crushed { body, .. } => Some(*body),
                _ => None,
            }));
        }
        assert!(crushed.len() > 380, "{} at {fill}", crushed.len());
    }
}

fn any_crush(world: &World) -> bool {
    world.events().iter().any(|event| matches!(event, Event::Crushed { .. }))
}

#[test]
fn crates_that_are_still_queueing_for_a_door_after_a_second_are_crushed_until_they_are_out() {
    let mut world = world_with_gravity(0.0);
    let walls = [(-90.0, -90.0, 180.0, 10.0), (-90.0, 80.0, 180.0, 10.0), (-90.0, -80.0, 10.0, 160.0)];
    for (left, top, width, height) in
        walls.into_iter().chain([-80.0, 20.0].map(|top| (80.0, top, 10.0, 60.0)))
    {
        solid(&mut world, rect(left, top, width, height));
    }
    let ids: Vec<_> = (0..150).map(|_| crate_at(&mut world, -8.0, -8.0)).collect();
    assert!((0..60).any(|_| (run(&mut world, 1), any_crush(&world)).1));
    run(&mut world, 600);
    assert!(all_asleep(&world, &ids) && deepest(&world, &ids) <= 0.25);
    assert!(ids.iter().all(|&id| !world.body(id).unwrap().is_crushed()));
}

#[test]
fn a_crate_that_is_teleported_into_another_in_every_step_is_not_crushed() {
    let mut world = world_with_gravity(0.0);
    let [dragged, other] = [0.0, 12.0].map(|left| crate_at(&mut world, left, 0.0));
    for _ in 0..150 {
        world.set_position(dragged, world.position(other).unwrap() - vec2(12.0, 0.0)).unwrap();
        run(&mut world, 1);
        assert!(!any_crush(&world) && deepest(&world, &[dragged, other]) > 1.0);
    }
}

#[test]
fn a_pile_that_a_mover_shovels_along_is_not_crushed() {
    for speed in [20.0, 120.0, 400.0] {
        let mut world = ground();
        world.add(Body::mover(rect(-1920.0, -400.0, 16.0, 400.0)).velocity([speed, 0.0])).unwrap();
        for place in 0..300_u16 {
            let at = vec2(-1895.0, -8.0) + vec2(f32::from(place % 20), -f32::from(place / 20)) * 17.0;
            let shape: Shape = if place % 3 == 0 {
                Rect::from_center(at, [14.0, 12.0]).into()
            } else {
                Circle::new(at, 7.0).into()
            };
            world.add(Body::dynamic(shape)).unwrap();
        }
        assert!((0..240).all(|_| (run(&mut world, 1), !any_crush(&world)).1), "at {speed} px/s");
    }
}

#[test]
fn deep_piles_of_balls_land_with_no_rebound_and_fall_asleep() {
    for (columns, rows, friction, rate) in
        [(20, 60, 0.5, 60), (30, 30, 0.5, 30), (30, 20, 0.0, 60), (14, 17, 0.0, 60)]
    {
        let (mut world, mut dice) = (World::new(), Dice::new(1));
        room(&mut world, rect(0.0, -2000.0, 18.0 * (columns + 1) as f32, 2000.0), 8.0);
        let add = |index: usize| {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let ball =
                Circle::new(vec2(column + 0.75 + row % 2.0 / 2.0, -1.0 - row) * 18.0, dice.between(4.0, 8.0));
            world.add(Body::dynamic(ball).friction(friction)).unwrap()
        };
        let (ids, mut lowest): (Vec<_>, _) = ((0..columns * rows).map(add).collect(), f32::MAX);
        for _ in 0..20 * rate {
            world.step(1.0 / rate as f32).unwrap();
            let height = places(&world, &ids, [0.0, -1.0]).iter().sum::<f32>() / ids.len() as f32;
            lowest = lowest.min(height);
            assert!(height <= lowest + 0.5, "{columns} × {rows} rose by {}", height - lowest);
        }
        assert!(all_asleep(&world, &ids) && deepest(&world, &ids) <= 0.25, "{columns} × {rows}");
    }
}

#[test]
fn a_crate_that_is_put_into_a_wide_block_of_them_moves_only_its_own_row() {
    let (mut world, corner) =
        (world_with_gravity(0.0), |place: u16| vec2((place % 30).into(), (place / 30).into()) * 16.0);
    let ids: Vec<_> = (0..900).map(corner).map(|at| crate_at(&mut world, at.x, at.y)).collect();
    let before = places(&world, &ids, [1.0, 1.0]);
    crate_at(&mut world, corner(465).x + 3.0, corner(465).y + 1.0);
    run(&mut world, 60);
    let shifts =
        places(&world, &ids, [1.0, 1.0]).into_iter().zip(before).map(|(now, then)| (now - then).abs());
    assert_eq!(shifts.filter(|&shift| shift > 1.0).count(), 30);
}

#[test]
fn a_wide_crowd_that_presses_inward_gets_over_a_dent() {
    let mut world = world_with_gravity(0.0);
    let spiral =
        (20..3020_u16).map(f32::from).map(|place| Vec2::from_angle(place * 2.399_963) * place.sqrt() * 6.3);
    let ball = |at: Vec2| Body::dynamic(Circle::new(at, 5.0)).friction(0.0);
    let ids: Vec<_> = spiral.map(|at| world.add(ball(at)).unwrap()).collect();
    for step in 0..360 {
        for &id in &ids {
            let (inward, velocity) =
                (-world.position(id).unwrap().normalize_or_zero(), world.velocity(id).unwrap());
            world.set_velocity(id, velocity + (inward * 60.0 - velocity).clamp_length_max(4.0)).unwrap();
        }
        for &id in ids.iter().step_by(10).filter(|_| step == 240) {
            world.set_position(id, world.position(id).unwrap() + vec2(4.0, 0.0)).unwrap();
        }
        run(&mut world, 1);
    }
    let mut pairs = PairList::new();
    world.pairs(Filter::default(), &mut pairs);
    let sunken = pairs.iter().filter(|&pair| deepest(&world, pair) > 0.25).count();
    assert!(sunken < 100, "{sunken}");
}

#[test]
fn only_the_last_ball_of_a_cradle_leaves() {
    for (gap, speed, bullets) in
        [(0.5, 700.0, false), (0.5, 700.0, true), (0.0, 60.0, false), (3.0, 9000.0, true)]
    {
        let mut world = world_with_gravity(0.0);
        let mut add = |x: f32, speed: f32| {
            let ball = Body::dynamic(Circle::new([x, 0.0], 8.0)).restitution(1.0).velocity([speed, 0.0]);
            world.add(if bullets { ball.bullet() } else { ball }).unwrap()
        };
        let ids = [add(-28.0, speed), add(0.0, 0.0), add(16.0 + gap, 0.0), add(32.0 + 2.0 * gap, 0.0)];
        run(&mut world, 30);
        for (id, x) in ids.into_iter().zip([-16.0, gap, 16.0 + 2.0 * gap]) {
            assert_at(world.position(id).unwrap(), [x, 0.0]);
        }
        assert_at(world.velocity(ids[3]).unwrap(), [speed, 0.0]);
    }
}

#[test]
fn a_heavy_bullet_passes_no_crate_of_a_long_row() {
    for (gravity, gap) in [(0.0, 0.0), (0.0, 4.0), (900.0, 0.0), (900.0, 4.0)] {
        let mut world = world_with_gravity(gravity);
        solid(&mut world, rect(-100.0, 0.0, 20_000.0, 16.0));
        let bullet = Body::dynamic(Circle::new([-40.0, -8.0], 2.0)).bullet().mass(100.0).gravity_scale(0.0);
        let mut ids = vec![world.add(bullet.velocity([5000.0, 0.0])).unwrap()];
        ids.extend((0..12).map(|index| crate_at(&mut world, (16.0 + gap) * index as f32, -16.0)));
        for _ in 0..120 {
            run(&mut world, 1);
            assert!(places(&world, &ids, [1.0, 0.0]).is_sorted());
        }
        assert!(world.position(ids[0]).unwrap().x > 6000.0);
    }
}

#[test]
fn a_bullet_that_a_wall_has_turned_hits_another_in_the_same_step() {
    let [whole, cut] = [1, 32].map(|substeps| {
        let mut world = world_with_gravity(0.0);
        solid(&mut world, rect(50.0, -100.0, 16.0, 200.0));
        let ids = [([30.0, 0.0], [1000.0, 0.0]), ([10.0, 20.0], [1000.0, -1000.0])].map(|(at, velocity)| {
            world
                .add(Body::dynamic(Circle::new(at, 10.0)).bullet().restitution(1.0).velocity(velocity))
                .unwrap()
        });
        (0..substeps).for_each(|_| world.step(DT / substeps as f32).unwrap());
        assert!(deepest(&world, &ids) <= 0.01);
        world.velocity(ids[1]).unwrap()
    });
    assert!(whole.distance(cut) <= 1.0 && whole.x < 0.0, "{whole:?} and {cut:?}");
}

#[test]
fn a_heavy_box_stops_at_light_crates_that_lie_against_a_wall() {
    for (mass, count) in [(10.0, 10), (100.0, 3), (100.0, 10), (1000.0, 1), (1000.0, 30)] {
        let mut world = world_with_gravity(0.0);
        solid(&mut world, rect(0.0, -100.0, 16.0, 200.0));
        let mut ids: Vec<_> =
            (1..=count).map(|index| crate_at(&mut world, -16.0 * index as f32, -8.0)).collect();
        let heavy = Body::dynamic(rect(-16.0 * count as f32 - 60.0, -16.0, 32.0, 32.0)).mass(mass);
        ids.push(world.add(heavy.velocity([400.0, 0.0])).unwrap());
        run(&mut world, 10);
        assert!(fastest(&world, &ids) <= 1.0, "{} px/s for {mass} on {count}", fastest(&world, &ids));
        assert_near(bounds(&world, ids[count]).max.x, -16.0 * count as f32, 0.25);
    }
}

#[test]
fn a_bin_of_heavy_and_light_balls_falls_asleep() {
    let mut world = World::new();
    room(&mut world, rect(0.0, -400.0, 160.0, 400.0), 8.0);
    let add = |index: u8| {
        let at = vec2(
            8.0 + 12.0 * f32::from(index % 12) + 5.0 * f32::from(index / 12 % 2),
            -8.0 - 12.0 * f32::from(index / 12),
        );
        world.add(Body::dynamic(Circle::new(at, 5.0)).mass([100.0, 1.0][usize::from(index % 2)])).unwrap()
    };
    let ids: Vec<_> = (0..120).map(add).collect();
    run(&mut world, 1200);
    assert!(all_asleep(&world, &ids) && deepest(&world, &ids) <= 0.25);
}

#[test]
fn two_balls_in_a_narrow_wedge_fall_asleep() {
    for (half_angle, aside) in [(5.0_f32, 0.0), (5.0, 1.0), (10.0, 3.0), (2.0, 0.5)] {
        let mut world = World::new();
        for side in [-1.0, 1.0] {
            solid(
                &mut world,
                Segment::new([0.0, 0.0], [side * 500.0 * half_angle.to_radians().tan(), -500.0]),
            );
        }
        let ids = [[0.0, -300.0], [aside, -320.0]]
            .map(|at| world.add(Body::dynamic(Circle::new(at, 6.0))).unwrap());
        run(&mut world, 600);
        assert!(all_asleep(&world, &ids) && deepest(&world, &ids) <= 0.25, "at {half_angle}°");
    }
}

#[test]
fn a_column_of_hundreds_of_balls_stays_straight_as_it_lands() {
    let mut world = ground();
    let ball = |level: u16| Body::dynamic(Circle::new([0.0, -17.0 * f32::from(level)], 8.0)).restitution(0.3);
    let ids: Vec<_> = (1..=300).map(|level| world.add(ball(level)).unwrap()).collect();
    for _ in 0..150 {
        world.step(1.0 / 30.0).unwrap();
        assert!(places(&world, &ids, [0.0, -1.0]).is_sorted());
    }
    assert!(all_asleep(&world, &ids) && places(&world, &ids, [1.0, 0.0]).iter().all(|&x| x == 0.0));
}

#[test]
fn a_tall_column_settles_in_order_at_a_low_rate() {
    let mut world = ground();
    let ids: Vec<_> = (1..=60).map(|level| crate_at(&mut world, 0.0, -17.0 * level as f32)).collect();
    for _ in 0..90 {
        world.step(1.0 / 30.0).unwrap();
        assert!(places(&world, &ids, [0.0, -1.0]).is_sorted());
    }
    assert!(all_asleep(&world, &ids));
    assert_near(bounds(&world, ids[59]).min.y, -960.0, 0.05);
}

#[test]
fn a_mover_that_comes_down_on_a_stack_crushes_it_once() {
    let mut world = ground();
    let ids = [-16.0, -32.0].map(|top| crate_at(&mut world, 0.0, top));
    let press = world.add(Body::mover(rect(-20.0, -56.0, 56.0, 16.0)).velocity([0.0, 30.0])).unwrap();
    let mut crushed = Vec::new();
    for _ in 0..30 {
        run(&mut world, 1);
        let by_press =
            |event| if let Event::Crushed { body, by, .. } = event { Some((body, by)) } else { None };
        crushed.extend(events(&mut world).into_iter().filter_map(by_press));
        assert!(deepest(&world, &ids) <= 1.0);
    }
    assert_eq!(crushed, ids.map(|id| (id, press)));
    world.set_velocity(press, [0.0, -60.0]).unwrap();
    assert_parts_calmly(&mut world, &ids);
    assert!(ids.iter().all(|&id| !world.body(id).unwrap().is_crushed()));
}

#[test]
fn crates_in_a_box_that_is_too_small_are_crushed_by_each_other_until_it_opens() {
    let mut world = ground();
    let lid = [rect(-8.0, -32.0, 8.0, 32.0), rect(24.0, -32.0, 8.0, 32.0), rect(-8.0, -32.0, 40.0, 8.0)]
        .map(|wall| solid(&mut world, wall))[2];
    let ids = [0.0, 8.0].map(|left| crate_at(&mut world, left, -16.0));
    let seen: Vec<_> = (0..120).flat_map(|_| (run(&mut world, 1), events(&mut world)).1).collect();
    let crushed = seen.iter().filter_map(|event| {
        if let &Event::Crushed { body, by, .. } = event { Some([body, by]) } else { None }
    });
    assert_eq!(crushed.collect::<Vec<_>>(), [ids, [ids[1], ids[0]]]);
    world.remove(lid).unwrap();
    assert_parts_calmly(&mut world, &ids);
    assert!(ids.iter().all(|&id| !world.body(id).unwrap().is_crushed()));
}
