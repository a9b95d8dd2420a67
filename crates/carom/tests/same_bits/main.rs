//! The same calls give the same bits: on any number of threads, after a restore, and after a save.
//! `.ci/determinism` runs the same scenes on other processors.

mod eventful;
mod kit;
mod saves;
mod scenes;

use carom::{Body, Rect, World};
use scenes::{Playground, mix_world};

#[test]
fn every_scene_gives_the_same_bits_on_one_thread_and_on_several() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            [scenes::crowd(12), scenes::playground(200), scenes::seekers(100), scenes::workshop(200)]
                .map(Result::unwrap)
        })
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_hash_notices_a_change_of_one_bit() {
    let mut scene = Playground::new().unwrap();
    let before = scene.world.state_hash();
    let position = scene.world.position(scene.hero.body()).unwrap();
    scene.world.set_position(scene.hero.body(), [position.x.next_up(), position.y]).unwrap();
    assert_ne!(scene.world.state_hash(), before);
}

#[test]
fn rolling_back_into_a_used_world_replays_the_same_steps() {
    let mut scene = Playground::new().unwrap();
    let mut saved = scene.clone();
    for _ in 0..40 {
        saved.world.clone_from(&scene.world);
        (saved.hero, saved.drone, saved.step) = (scene.hero.clone(), scene.drone.clone(), scene.step);
        let first: Vec<_> = (0..25).map(|_| scene.advance().unwrap()).collect();
        scene.world.clone_from(&saved.world);
        (scene.hero, scene.drone, scene.step) = (saved.hero.clone(), saved.drone.clone(), saved.step);
        assert_eq!((0..25).map(|_| scene.advance().unwrap()).collect::<Vec<_>>(), first);
    }
}

#[test]
fn crates_saved_in_mid_push_go_on_as_the_originals_do() {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [2000.0, 16.0]))).unwrap();
    world.add(Body::mover(Rect::from_corner([0.0, 60.0], [32.0, 40.0])).velocity([120.0, 0.0])).unwrap();
    for index in 0..10_u8 {
        world
            .add(Body::dynamic(Rect::from_corner([60.0 + 20.0 * f32::from(index), 84.0], [16.0, 16.0])))
            .unwrap();
    }
    let mut copies = Vec::new();
    for tick in 1..=360 {
        world.step(1.0 / 60.0).unwrap();
        for copy in &mut copies {
            World::step(copy, 1.0 / 60.0).unwrap();
            assert_eq!(mix_world(0, copy), mix_world(0, &world), "tick {tick}");
        }
        if tick == 90 || tick == 120 {
            copies.extend([
                world.clone(),
                serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap(),
            ]);
        }
    }
    assert!(world.bodies().last().unwrap().position().x > 900.0);
}

#[test]
fn a_heap_saved_as_it_spreads_goes_on_as_the_original_does() {
    let (mut world, mut copies) = (World::new(), Vec::new());
    for (corner, size) in
        [([-50.0, 40.0], [100.0, 10.0]), ([-50.0, -900.0], [10.0, 940.0]), ([40.0, -900.0], [10.0, 940.0])]
    {
        world.add(Body::fixed(Rect::from_corner(corner, size))).unwrap();
    }
    (0..120).for_each(|_| _ = world.add(Body::dynamic(Rect::from_center([0.0, 0.0], [16.0, 16.0]))).unwrap());
    for tick in 1..=60 {
        world.step(1.0 / 60.0).unwrap();
        for copy in &mut copies {
            World::step(copy, 1.0 / 60.0).unwrap();
            assert_eq!(mix_world(0, copy), mix_world(0, &world), "tick {tick}");
        }
        if tick == 10 {
            let mut saved = serde_json::to_value(&world).unwrap();
            copies.extend([world.clone(), serde_json::from_value(saved.clone()).unwrap()]);
            saved["state"]["extras"]["overlaps"][0][0][1] = 120.into();
            assert!(serde_json::from_value::<World>(saved).unwrap_err().to_string().contains("`overlaps`"));
        }
    }
}
