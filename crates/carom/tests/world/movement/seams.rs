//! No seams, no skin and no jitter, over random floors, gaps and resting places.

use carom::{Body, Capsule, Circle, Outline, Rect, Response, Segment, Shape, Tile, TileGrid, TileId, Vec2};
use carom::{World, vec2};

use crate::support::ledger::figure_of;
use crate::support::oracle::Figure;
use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_near, rect, tolerance};

/// A box, ball or pill whose lowest point is `feet`.
fn standing(dice: &mut Dice, feet: Vec2) -> Shape {
    let half = dice.length(2.0, 12.0);
    let above = |height: f32| feet - vec2(0.0, height);
    match dice.below(3) {
        0 => Rect::from_corners(feet - vec2(half, 20.0), feet + vec2(half, 0.0)).into(),
        1 => Circle::new(above(half), half).into(),
        _ => Capsule::new(above(half), above(half + 10.0), half).into(),
    }
}

/// One straight surface through `corners`, cut at each of them in one of several ways.
fn cut_floor(dice: &mut Dice, corners: &[Vec2]) -> World {
    let (mut world, style, one_way) = (World::new(), dice.below(4), dice.chance(0.3));
    let mut lay = |outline: Outline| {
        let body = Body::fixed(outline);
        world.add(if one_way { body.one_way() } else { body }).unwrap();
    };
    let mut parts: Vec<Shape> = Vec::new();
    for ends in corners.windows(2) {
        let (a, b, down) = (ends[0], ends[1], vec2(0.0, 16.0));
        parts.push(match if style == 3 { dice.below(3) } else { style } {
            0 if a.y == b.y => Rect::from_corners(a, b + down).into(),
            1 => Segment::new(a, b).into(),
            _ => carom::Polygon::new([a, b, b + down, a + down]).unwrap().into(),
        });
    }
    if dice.chance(0.3) {
        lay(Outline::from_parts(parts).unwrap());
    } else {
        while !parts.is_empty() {
            lay(parts.swap_remove(dice.below(parts.len())).into());
        }
    }
    world
}

#[test]
fn a_floor_cut_into_pieces_acts_like_the_whole() {
    for_seeds(400, |seed| {
        let mut dice = Dice::anywhere(seed);
        let (rise, width) = (dice.pick(&[0.0, 0.0, 0.25, -0.5, 0.37, -0.9]), dice.length(5.0, 40.0));
        let reach = (700.0 / width) as i32;
        let corners: Vec<_> =
            (-reach..=reach).map(|index| dice.origin + vec2(1.0, rise) * (width * index as f32)).collect();
        let (cut, mut whole) = (cut_floor(&mut dice, &corners), World::new());
        solid(&mut whole, Segment::new(corners[0], corners[corners.len() - 1]));

        let feet = dice.origin - vec2(0.0, 14.0);
        let (shape, drive) = (standing(&mut dice, feet), dice.pick(&EVERY_DRIVE));
        let speed = dice.pick(&[-1.0, 1.0]) * dice.pick(&[20.0, 120.0, 300.0]);
        let [mut runner, mut twin] = [&cut, &whole].map(|world| Subject::new(world, drive, shape));
        let within = tolerance(Figure::of(dice.origin).extent() + 700.0) as f32;
        for tick in 0..60 {
            let before = [runner.center(), twin.center()];
            runner.tick_at([speed, 400.0]);
            twin.tick_at([speed, 400.0]);
            let (found, expected) = (runner.center() - before[0], twin.center() - before[1]);
            assert!(
                found.distance(expected) <= 2.0 * within,
                "{shape:?} moved {found:?}, not {expected:?}, on tick {tick}"
            );
            assert!(tick < 30 || runner.is_grounded() == twin.is_grounded(), "{shape:?} on tick {tick}");
        }
    });
}

#[test]
fn a_body_slides_along_every_face_of_a_grid_with_any_cell_size() {
    for_seeds(400, |seed| {
        let mut dice = Dice::anywhere(seed);
        let cell = vec2(dice.length(4.0, 40.0), dice.length(4.0, 40.0));
        let mut grid = TileGrid::new(dice.origin, cell).unwrap();
        let drawn = grid.define(Tile::shaped(Rect::from_corner(Vec2::ZERO, cell))).unwrap();
        let along = dice.pick(&[[1, 0], [0, 1]]);
        for index in -150..150 {
            grid.set(along.map(|axis| axis * index), dice.pick(&[TileId::FULL, TileId::FULL, drawn]))
                .unwrap();
        }
        let mut world = World::new();
        world.add(Body::tiles(grid)).unwrap();
        let along = vec2(along[0] as f32, along[1] as f32) * dice.pick(&[-1.0, 1.0]);
        let shape = dice.shape_among(&KINDS_WITH_AREA, dice.origin - along.perp() * 70.0, 12.0);
        let id = world.add(Body::actor(shape)).unwrap();
        world.move_by(id, along.perp() * 200.0, Response::Stop).unwrap();
        let within = tolerance(Figure::of(dice.origin).extent() + 600.0) as f32;
        for _ in 0..60 {
            let (forward, press) =
                (along * dice.length(0.5, 6.0), along.perp() * dice.pick(&[0.0, 0.01, 1.0, 50.0]));
            let moved = world.move_by(id, forward + press, Response::Slide).unwrap();
            assert!(
                moved.delta.distance(forward) <= within,
                "{shape:?} by {forward:?} and {press:?}: {moved:?}"
            );
        }
    });
}

#[test]
fn a_box_never_stalls_in_12000_steps_over_separate_tiles() {
    let mut world = World::new();
    for index in 0..2000 {
        solid(&mut world, rect(index as f32 * 16.0, 100.0, 16.0, 16.0));
    }
    for drive in EVERY_DRIVE {
        let mut runner = Subject::new(&world, drive, rect(2.0, 76.0, 12.0, 24.0));
        for _ in 0..12_000 {
            let before = runner.center().x;
            runner.tick_running(150.0);
            assert_near(runner.center().x - before, 2.5, 0.01);
        }
    }
}

#[test]
fn a_box_rests_flush_and_fits_a_gap_of_its_own_size() {
    for_seeds(400, |seed| {
        let mut dice = Dice::anywhere(seed);
        let shaft = Rect::from_corner(dice.origin, [dice.length(3.0, 40.0), 200.0]);
        let mut world = World::new();
        solid(&mut world, Rect::from_corners(shaft.min, [shaft.min.x - 30.0, shaft.max.y]));
        solid(&mut world, Rect::from_corners([shaft.max.x + 30.0, shaft.min.y], shaft.max));
        solid(&mut world, Rect::from_corners(shaft.max + vec2(-90.0, 0.0), shaft.max + vec2(30.0, 1.0)));
        let bottom = shaft.min.y - dice.length(1.0, 50.0);
        let plug = Rect::from_corners([shaft.min.x, bottom - dice.length(3.0, 40.0)], [shaft.max.x, bottom]);
        let mut faller = Subject::new(&world, dice.pick(&EVERY_DRIVE), plug);
        (0..60).for_each(|_| faller.tick());
        let within = if dice.lattice > 0.0 { 0.0 } else { tolerance(Figure::of(shaft).extent()) as f32 };
        assert!(faller.bounds().max.distance(shaft.max) <= within, "{:?} in {shaft:?}", faller.bounds());
    });
}

#[test]
fn a_character_that_has_come_to_rest_keeps_every_bit_and_flag() {
    let mut rested = 0;
    for_seeds(100, |seed| {
        let (mut dice, mut world) = (Dice::anywhere(seed), World::new());
        room(&mut world, Rect::from_center(dice.origin, [120.0, 240.0]), 8.0);
        for _ in 0..8 {
            let at = dice.place(50.0) + vec2(0.0, 60.0);
            solid(&mut world, dice.shape_among(&KINDS, at, 30.0));
        }
        let shape = dice.shape_among(&KINDS_WITH_AREA, dice.origin - vec2(0.0, 90.0), 12.0);
        let mut hero = carom::Platformer::spawn(&mut world, shape, carom::Tuning::default()).unwrap();
        let held = keys(dice.pick(&["", "", "l", "r"]));
        let mut tick = || {
            hero.update(&mut world, held, DT).unwrap();
            run(&mut world, 1);
            let touching = world.touching(hero.body()).unwrap();
            let flags =
                [touching.floor, touching.ceiling, touching.left, touching.right].map(|side| side.is_some());
            (figure_of(&world, hero.body()).low, flags, hero.is_grounded())
        };
        let settled = (0..400).map(|_| tick()).last().unwrap();
        (0..100).for_each(|_| assert_eq!(tick(), settled, "{shape:?} holding {held:?}"));
        rested += usize::from(settled.2);
    });
    assert!(rested > 80, "only {rested} were on the ground");
}

#[test]
fn a_leaning_capsule_that_rounding_has_sunk_in_a_wall_is_not_caught_by_the_next_tile() {
    for step in 0..60 {
        let mut world = World::new();
        let at = vec2(364_700.0, 729_000.0);
        for y in [-40.0, 0.0] {
            solid(&mut world, rect(at.x - 40.0, at.y + y, 40.0, 40.0));
        }
        let top = at + vec2(2.625, -4.0 + 0.0625 * step as f32);
        let id = world.add(Body::actor(Capsule::new(top, top + vec2(1.5, 16.5), 2.65))).unwrap();
        assert_eq!(world.move_by(id, [0.0, 8.0], Response::Slide).unwrap().delta, vec2(0.0, 8.0));
    }
}
