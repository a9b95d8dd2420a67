use carom::{BodyKind, BodyRef, Event, Platformer, TileId, TopDown, Up, World};
use serde_json::{Value, json};

use crate::eventful::{Eventful, eventful};
use crate::kit::Kit;
use crate::scenes::{Dice, Playground, Workshop};

type Saved = (World, Platformer, TopDown, u32);

fn pack(scene: &Playground) -> Saved {
    let Playground { world, hero, drone, step } = scene.clone();
    (world, hero, drone, step)
}

fn unpack((world, hero, drone, step): Saved) -> Playground {
    Playground { world, hero, drone, step }
}

fn played(steps: u32) -> Playground {
    let mut scene = Playground::new().unwrap();
    for _ in 0..steps {
        scene.advance().unwrap();
    }
    scene
}

#[test]
fn a_loaded_game_goes_on_to_the_same_bits() {
    let mut scene = played(0);
    for _ in 0..30 {
        let from_json = serde_json::from_str(&serde_json::to_string(&pack(&scene)).unwrap()).unwrap();
        let from_bytes = postcard::from_bytes(&postcard::to_allocvec(&pack(&scene)).unwrap()).unwrap();
        let mut loaded = [unpack(from_json), unpack(from_bytes)];
        for _ in 0..47 {
            let hash = scene.advance().unwrap();
            assert_eq!(
                loaded.each_mut().map(|copy| copy.advance().unwrap()),
                [hash; 2],
                "step {}",
                scene.step
            );
        }
    }
}

#[test]
fn saves_of_format_1_open_whole() {
    let text = include_str!("../saves/format-1.json");
    let from_bytes = postcard::from_bytes(include_bytes!("../saves/format-1.postcard")).unwrap();
    for saved in [serde_json::from_str::<Saved>(text).unwrap(), from_bytes] {
        let mut scene = unpack(saved);
        let count = |kind| scene.world.bodies().filter(|body| body.kind() == kind).count();
        assert_eq!(
            [BodyKind::Fixed, BodyKind::Mover, BodyKind::Actor, BodyKind::Dynamic].map(count),
            [4, 2, 2, 13]
        );
        let grid = scene.world.bodies().find_map(|body| body.tiles()).unwrap();
        assert_eq!((grid.cells().count(), grid.get([7, 13])), (35, TileId::FULL));
        for _ in 0..60 {
            scene.advance().unwrap();
        }
    }
}

#[test]
fn a_save_of_format_1_keeps_its_events_and_all_that_was_pending() {
    let from_json = serde_json::from_str(include_str!("../saves/format-1-eventful.json")).unwrap();
    let from_bytes = postcard::from_bytes(include_bytes!("../saves/format-1-eventful.postcard")).unwrap();
    let describe = |event: &Event| match *event {
        Event::Entered { sensor_tag, body_tag, .. } => ("entered", body_tag, sensor_tag),
        Event::Exited { sensor_tag, body_tag, .. } => ("exited", body_tag, sensor_tag),
        Event::Contact { body_tag, other_tag, .. } => ("contact", body_tag, other_tag),
        Event::Crushed { body_tag, by_tag, .. } => ("crushed", body_tag, by_tag),
        Event::OutOfRange { body_tag, .. } => ("out of range", body_tag, 0),
        _ => unreachable!("format 1 has no other events"),
    };
    let saves: [Eventful; 2] = [from_json, from_bytes];
    for (mut world, [boxed_in, jumping, _], drone) in saves {
        let stored: Vec<_> = world.events().iter().map(describe).collect();
        let first = [("crushed", 11, 12), ("contact", 9, 1), ("out of range", 10, 0)];
        assert_eq!(stored, [first, [("entered", 13, 4), ("exited", 13, 4), ("entered", 13, 5)]].concat());
        assert_eq!(world.next_event(), Some(world.events()[1]));
        assert_eq!(boxed_in.touching().floor.unwrap().cell, Some([0, 0]));
        assert!(jumping.velocity().y > 0.0 && jumping.air_jumps_left() == 3 && drone.is_dashing());

        world.step(1.0 / 64.0).unwrap();
        let pending: Vec<_> = world.events().iter().map(describe).collect();
        for expected in [("out of range", 14, 0), ("entered", 13, 4), ("exited", 13, 4), ("exited", 13, 5)] {
            assert!(pending.contains(&expected), "{expected:?} is not in {pending:?}");
        }
        let tagged = |tag| world.bodies().find(|body| body.tag() == tag).unwrap();
        assert!(tagged(11).is_crushed() && tagged(6).is_asleep() && !pending.contains(&first[0]));
        assert_eq!(tagged(u64::MAX).bounds().min.y, 0.0, "it was saved inside the floor");
    }
}

#[test]
fn all_else_that_a_game_holds_goes_on_to_the_same_bits() {
    let mut kit = Kit::after(0);
    for _ in 0..20 {
        let mut from_json: Kit = serde_json::from_str(&serde_json::to_string(&kit).unwrap()).unwrap();
        let mut from_bytes: Kit = postcard::from_bytes(&postcard::to_allocvec(&kit).unwrap()).unwrap();
        for _ in 0..13 {
            let shown = kit.advance().unwrap();
            assert_eq!([from_json.advance().unwrap(), from_bytes.advance().unwrap()], [shown; 2]);
        }
        assert_eq!(
            [format!("{from_json:?}"), format!("{from_bytes:?}")],
            [(); 2].map(|()| format!("{kit:?}"))
        );
    }
}

#[test]
fn all_else_that_was_saved_in_format_1_opens_whole() {
    let text = include_str!("../saves/format-1-kit.json");
    let from_bytes = postcard::from_bytes(include_bytes!("../saves/format-1-kit.postcard")).unwrap();
    for mut kit in [serde_json::from_str::<Kit>(text).unwrap(), from_bytes] {
        assert_eq!(serde_json::to_string(&kit).unwrap(), text.trim_end());
        kit.advance().unwrap();
    }
}

#[test]
fn a_damaged_save_of_anything_else_gives_an_error_or_something_that_works() {
    let bytes = postcard::to_allocvec(&Kit::after(25)).unwrap();
    let (mut dice, mut opened) = (Dice(5), 0);
    for _ in 0..20_000 {
        let mut damaged = bytes.clone();
        damaged[dice.roll() as usize % bytes.len()] = dice.roll() as u8;
        let Ok(mut kit) = postcard::from_bytes::<Kit>(&damaged) else { continue };
        opened += 1;
        for shown in (0..3).map_while(|_| kit.advance().ok()) {
            assert!(shown.iter().all(|point| point.is_finite()), "{shown:?}");
        }
    }
    assert!((1000..19_000).contains(&opened), "{opened} opened");
}

type SavedWorkshop = (World, [Platformer; 3], TopDown);

fn workshop_after(steps: u32) -> SavedWorkshop {
    let mut scene = Workshop::new().unwrap();
    (0..steps).for_each(|step| _ = scene.advance(step).unwrap());
    (scene.world, scene.heroes, scene.drone)
}

#[test]
fn saves_of_format_2_open_whole() {
    let text = include_str!("../saves/format-2.json");
    let from_bytes = postcard::from_bytes(include_bytes!("../saves/format-2.postcard")).unwrap();
    for saved in [serde_json::from_str::<SavedWorkshop>(text).unwrap(), from_bytes] {
        assert_eq!(serde_json::to_string(&saved).unwrap(), text.trim_end());
        let (world, heroes, drone) = saved;
        let count = |has: fn(BodyRef) -> bool| world.bodies().filter(|&body| has(body)).count();
        let links = [
            count(|it| it.zone().is_some()),
            count(|it| it.tether().is_some()),
            count(|it| it.leader().is_some()),
        ];
        let movers =
            [count(|it| it.path().is_some()), count(|it| it.angular_velocity() == 2.5 && it.angle() != 0.0)];
        let others =
            [count(|it| it.bumper() == 420.0), count(|it| it.carries_riders() && it.up() == Up::NegativeX)];
        assert_eq!((links, movers, others), ([2, 4, 2], [1, 1], [1, 1]));
        assert!(heroes[0].is_hanging() && heroes[1].is_swinging());
        let mut scene = Workshop { world, heroes, drone };
        (100..160).for_each(|step| _ = scene.advance(step).unwrap());
    }
}

#[test]
fn a_damaged_save_of_format_2_gives_an_error_or_a_world_that_works() {
    let bytes = postcard::to_allocvec(&workshop_after(100)).unwrap();
    let (mut dice, mut opened) = (Dice(7), 0);
    for _ in 0..2500 {
        let mut damaged = bytes.clone();
        damaged[dice.roll() as usize % bytes.len()] = dice.roll() as u8;
        let Ok((world, heroes, drone)) = postcard::from_bytes(&damaged) else { continue };
        opened += 1;
        let mut scene = Workshop { world, heroes, drone };
        // A damaged handle is stale, which is an error and does no harm.
        (0..3).for_each(|step| _ = scene.advance(step));
        assert!(scene.world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
    }
    assert!((100..2400).contains(&opened), "{opened} opened");
}

/// Run once for each new format, with its number in the names. A released one is never written again.
#[test]
#[ignore = "writes files"]
fn write_the_saves() {
    fn write(name: &str, saved: impl serde::Serialize) {
        let create = |extension: &str, bytes: Vec<u8>| {
            let path = format!("{}/tests/saves/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
            if !std::path::Path::new(&path).exists() {
                std::fs::write(path, bytes).unwrap();
            }
        };
        create("json", (serde_json::to_string(&saved).unwrap() + "\n").into());
        create("postcard", postcard::to_allocvec(&saved).unwrap());
    }
    write("format-1", pack(&played(200)));
    write("format-1-eventful", eventful().unwrap());
    write("format-1-kit", Kit::after(25));
    write("format-2", workshop_after(100));
}

fn error_after(change: impl FnOnce(&mut Value)) -> String {
    let mut saved = serde_json::to_value(played(100).world).unwrap();
    change(&mut saved);
    serde_json::from_value::<World>(saved).unwrap_err().to_string()
}

#[test]
fn a_newer_or_corrupt_save_is_refused_with_the_cause() {
    assert!(
        error_after(|saved| *saved = json!({"format": 3, "state": "anything"})).contains("newer version")
    );
    assert!(
        error_after(|saved| saved["state"]["realms"][2]["slots"][0][1]["mass"] = json!(0)).contains("`mass`")
    );
    assert!(error_after(|saved| saved["state"]["realms"][2]["free"] = json!([0])).contains("`free`"));
    assert!(
        error_after(|saved| saved["state"]["realms"][0]["slots"][0][1]["kind"] = json!("Actor"))
            .contains("`kind`")
    );
}

#[test]
fn a_save_opens_with_its_keys_in_either_order() {
    let world = played(100).world;
    let state = &serde_json::to_value(&world).unwrap()["state"];
    let reversed: World = serde_json::from_str(&format!(r#"{{"state": {state}, "format": 2}}"#)).unwrap();
    assert_eq!(reversed.state_hash(), world.state_hash());
    assert!(error_after(|saved| *saved = json!({"state": state})).contains("`format`"));
}

#[test]
fn a_save_opens_without_the_solvers_memory() {
    let world = played(300).world;
    let mut saved = serde_json::to_value(&world).unwrap();
    assert!(saved["state"].as_object_mut().unwrap().remove("contacts").is_some());
    let mut worlds = [serde_json::from_value(saved).unwrap(), world];
    assert_eq!(format!("{:?}", worlds[0]), format!("{:?}", worlds[1]));
    // It starts cold, so it goes on to other bits, but not by much.
    worlds.iter_mut().for_each(|world| (0..3).for_each(|_| world.step(1.0 / 60.0).unwrap()));
    for (cold, warm) in worlds[0].bodies().zip(worlds[1].bodies()) {
        assert!(cold.position().distance(warm.position()) < 0.25, "{cold:?} against {warm:?}");
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_world_that_works() {
    let bytes = postcard::to_allocvec(&pack(&played(200))).unwrap();
    let (mut dice, mut opened) = (Dice(3), 0);
    for _ in 0..2500 {
        let mut damaged = bytes.clone();
        damaged[dice.roll() as usize % bytes.len()] = dice.roll() as u8;
        let Ok((mut world, mut hero, mut drone, _)) = postcard::from_bytes::<Saved>(&damaged) else {
            continue;
        };
        opened += 1;
        for _ in 0..3 {
            // A damaged handle is stale, which is an error and does no harm.
            let input = carom::Input::from_bits(dice.roll());
            let _ = (hero.update(&mut world, input, 0.02), drone.update(&mut world, input, 0.02));
            world.step(0.02).unwrap();
        }
        assert!(world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
    }
    assert!((100..2400).contains(&opened), "{opened} opened");
    assert!((0..bytes.len()).step_by(7).all(|len| postcard::from_bytes::<Saved>(&bytes[..len]).is_err()));
}
