use carom::{BodyKind, Platformer, TileId, TopDown, World};
use serde_json::{Value, json};

use crate::scenes::{Dice, Playground};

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
        assert_eq!(serde_json::to_string(&saved).unwrap(), text.trim_end());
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

/// Run once for each new format, and never again for one that has been released.
#[test]
#[ignore = "writes files"]
fn write_the_saves() {
    let (saved, folder) = (pack(&played(200)), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves"));
    std::fs::write(format!("{folder}/format-1.json"), serde_json::to_string(&saved).unwrap() + "\n").unwrap();
    std::fs::write(format!("{folder}/format-1.postcard"), postcard::to_allocvec(&saved).unwrap()).unwrap();
}

fn error_after(change: impl FnOnce(&mut Value)) -> String {
    let mut saved = serde_json::to_value(played(100).world).unwrap();
    change(&mut saved);
    serde_json::from_value::<World>(saved).unwrap_err().to_string()
}

#[test]
fn a_newer_or_corrupt_save_is_refused_with_the_cause() {
    assert!(
        error_after(|saved| *saved = json!({"format": 2, "state": "anything"})).contains("newer version")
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
fn a_save_opens_without_the_solvers_memory() {
    let world = played(300).world;
    let mut saved = serde_json::to_value(&world).unwrap();
    assert!(saved["state"].as_object_mut().unwrap().remove("contacts").is_some());
    assert_eq!(format!("{:?}", serde_json::from_value::<World>(saved).unwrap()), format!("{world:?}"));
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
