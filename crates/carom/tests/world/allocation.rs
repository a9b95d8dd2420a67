//! Once a game is under way, nothing that it does every frame allocates.

use carom::{Body, Circle, Filter, PairList, Platformer, Response, Tuning, World, vec2};

use crate::support::random::Dice;
use crate::support::rect;
use crate::support::stage::*;

#[test]
fn steps_moves_queries_and_snapshots_allocate_nothing_in_steady_state() {
    let (mut dice, mut world) = (Dice::new(0), World::new());
    room(&mut world, rect(0.0, 0.0, 640.0, 400.0), 8.0);
    world.add(tiles([0.0, 368.0], &["#     ##      #   #   ###     #", &"#".repeat(40)])).unwrap();
    world.add(Body::fixed(rect(100.0, 100.0, 200.0, 280.0)).sensor()).unwrap();
    let lift = world.add(Body::mover(rect(500.0, 200.0, 64.0, 8.0))).unwrap();
    for index in 0..200 {
        let ball = Circle::new([20.0 + 15.0 * (index % 40) as f32, 20.0 + 15.0 * (index / 40) as f32], 3.0);
        world
            .add(Body::dynamic(ball).restitution(1.0).gravity_scale(0.0).velocity(dice.vector(200.0)))
            .unwrap();
    }
    for level in 0..4 {
        world.add(Body::dynamic(rect(520.0, 184.0 - 16.0 * level as f32, 16.0, 16.0)).mass(20.0)).unwrap();
    }
    let actor = world.add(Body::actor(Circle::new([300.0, 300.0], 6.0))).unwrap();
    let mut hero = Platformer::spawn(&mut world, rect(50.0, 300.0, 12.0, 16.0), Tuning::default()).unwrap();

    let (mut saved, mut pairs) = (world.clone(), PairList::new());
    let (mut ids, mut hits) = (Vec::with_capacity(256), Vec::with_capacity(256));
    let mut play = |world: &mut World| {
        let mut dice = Dice::new(1);
        hero.reset();
        for tick in 0..300 {
            let (from, delta, all) =
                (dice.vector(150.0) + vec2(320.0, 200.0), dice.vector(300.0), Filter::default());
            world.set_velocity(lift, [0.0, if tick % 120 < 60 { -40.0 } else { 40.0 }]).unwrap();
            hero.update(world, keys(["r", "rj", "l", "rj"][tick / 20 % 4]), DT).unwrap();
            world.preview_move(actor, delta, Response::Stop).unwrap();
            world.move_by(actor, delta * 0.1, Response::Slide).unwrap();
            world.step(DT).unwrap();
            while world.next_event().is_some() {}
            world.raycast(from, from + delta, all).unwrap();
            world.raycast_all(from, from + delta, all, &mut hits).unwrap();
            world.sweep(Circle::new(from, 5.0), delta, all).unwrap();
            world.overlapping(Circle::new(from, 50.0), all, &mut ids).unwrap();
            world.at_point(from, all, &mut ids).unwrap();
            world.nearest(from, 100.0, all).unwrap();
            world.touching(actor).unwrap();
            world.pairs(all, &mut pairs);
            saved.clone_from(world);
            world.clone_from(&saved);
        }
    };
    // The first pass grows every buffer to the size that this play needs.
    let start = world.clone();
    play(&mut world);
    world.clone_from(&start);
    assert_eq!(allocation_counter::measure(|| play(&mut world)).count_total, 0);
}
