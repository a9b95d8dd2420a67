//! Reading a tuning back, and setting it by name.

use carom::{Error, Platformer, Settings, Tuning, TuningUnit, TuningValue, World};

use crate::support::player::*;
use crate::support::rect;

fn spawned(world: &mut World, tuning: Tuning) -> Platformer {
    Platformer::spawn(world, rect(0.0, 0.0, 10.0, 10.0), tuning).unwrap()
}

#[test]
fn each_setting_is_read_back_as_it_was_set_and_changes_no_other() {
    let default = Tuning::default();
    for &(name, unit) in Tuning::SETTINGS {
        let value = match unit {
            TuningUnit::Switch => TuningValue::from(default.get(name).unwrap() == Some(false.into())),
            TuningUnit::Count => 5.into(),
            _ => 0.75.into(),
        };
        let mut tuning = default;
        tuning.set(name, value).unwrap();
        for &(other, _) in Tuning::SETTINGS {
            assert_eq!(tuning.get(other), if other == name { Ok(Some(value)) } else { default.get(other) });
        }
    }
}

#[test]
fn a_bad_setting_is_refused_by_name_and_changes_nothing() {
    let mut tuning = Tuning::default();
    let refusals: [(_, TuningValue, _); 7] = [
        ("run_sped", 1.0.into(), "name"),
        ("run_speed", (-1.0).into(), "run_speed"),
        ("gravity", f32::NAN.into(), "gravity"),
        ("jump_height", true.into(), "jump_height"),
        ("max_slope", 1.6.into(), "max_slope"),
        ("air_jumps", 1.5.into(), "air_jumps"),
        ("dash", 1.into(), "dash"),
    ];
    for (name, value, named) in refusals {
        assert!(matches!(tuning.set(name, value), Err(Error::Invalid { argument, .. }) if argument == named));
    }
    assert_eq!(tuning, Tuning::default());
    assert!(tuning.get("run_sped").is_err());
}

#[test]
fn a_characters_tuning_has_the_defaults_of_its_world() {
    let mut world = World::with_settings(Settings::default().length_unit(40.0)).unwrap();
    let tuning = spawned(&mut world, Tuning::default().jump_height(100.0)).tuning();
    let read = ["jump_height", "run_speed", "coyote_time"].map(|name| tuning.get(name).unwrap());
    assert_eq!(read, [100.0, 360.0, 0.1].map(|number| Some(number.into())));
}

#[test]
fn a_tuning_that_was_read_back_plays_to_the_same_bits() {
    let mut first = Player::new(&ground(), Tuning::default().time_to_apex(0.31).jump_height(70.0));
    let mut second = Player::new(&ground(), first.hero.tuning());
    for held in ["r", "rj", "l", "lj", ""] {
        assert_eq!(first.hold(held, 20), second.hold(held, 20));
    }
}
