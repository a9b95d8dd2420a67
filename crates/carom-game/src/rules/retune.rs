//! The settings as they are in effect, and changing them in the middle of a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::{Result, TuningValue};
use carom_levels::Level;

use super::{DEFAULT_HZ, DEFAULT_LIVES, Game, Stage, enemy};
use crate::settings::{Chase, Form, Settings};

impl Stage {
    /// Each setting with its default filled in, as `--set` takes it. One that has no default is left out.
    pub fn values_of(level: Arc<Level>, settings: &Settings) -> Result<BTreeMap<&'static str, String>> {
        let (stage, _) = Self::bare(level, settings, DEFAULT_HZ)?;
        let value = |name| match (name, settings.given(name)) {
            ("spawn", _) => {
                let feet = settings.spawn.or_else(|| Some(stage.level.player()?.feet()))?;
                Some(format!("{},{}", feet.x, feet.y))
            }
            (_, Some(given)) => Some(given.to_owned()),
            _ => stage.default_of(name),
        };
        Ok(Settings::names().filter_map(|name| Some((name, value(name)?))).collect())
    }

    fn default_of(&self, name: &str) -> Option<String> {
        let tuned = |name| self.abilities.tuning.get(name).ok().flatten();
        let number = match (name, tuned(name.trim_end_matches("_degrees")), Settings::form(name)?) {
            ("gravity", ..) => Self::gravity(&self.settings, self.unit),
            ("player_width", ..) => self.player_size.x,
            ("player_height", ..) => self.player_size.y,
            ("lives", ..) => DEFAULT_LIVES as f32,
            ("enemy_speed", ..) => enemy::speed(self, false),
            ("enemy_chase_speed", ..) => enemy::speed(self, true),
            ("enemy_sight", ..) => enemy::sight(self),
            ("zoom", ..) => 1.0,
            ("camera", _, Form::Word(words)) => {
                return Some(words[self.settings.view.camera as usize].into());
            }
            (_, _, Form::Word(words)) => return Some(words[0].into()),
            (_, Some(TuningValue::Number(radians)), _) if name.ends_with("_degrees") => {
                radians.to_degrees().round()
            }
            (_, Some(TuningValue::Number(number)), _) => number,
            (_, Some(TuningValue::Count(count)), _) => count as f32,
            (_, tuned, Form::Flag) => return Some((tuned == Some(true.into())).to_string()),
            _ => return None,
        };
        Some(number.to_string())
    }
}

impl Game {
    /// This game as it stands, under the settings of a fresh one. There is none if they build another world.
    pub fn retuned(&self, fresh: &Self) -> Result<Option<Self>> {
        let (old, new) = (&*self.stage, &*fresh.stage);
        let is_same_world = Arc::ptr_eq(&old.level, &new.level)
            && (old.hz, old.start) == (new.hz, new.start)
            && old.settings.builds_same_world(&new.settings);
        // Hunters follow routes that were made for the old jump.
        if !is_same_world || new.settings.enemy_chase == Chase::Hunt {
            return Ok(None);
        }
        let mut game = Self { stage: Arc::clone(&fresh.stage), ..self.clone() };
        if let Some(player) = &mut game.player {
            player.set_tuning(&game.world, new.settings.tuning)?;
        }
        Ok(Some(game))
    }
}

#[cfg(test)]
mod tests {
    use carom::Input;

    use super::*;
    use crate::Start;

    fn level() -> Arc<Level> {
        Arc::new(carom_levels::Loader::new().read_alone("a.txt", b"Po...E...\n#########").unwrap())
    }

    fn start(level: &Arc<Level>, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Game {
        let mut settings = Settings::default();
        assignments.into_iter().for_each(|assignment| settings.assign(assignment.as_ref()).unwrap());
        Game::new(Arc::clone(level), &settings, DEFAULT_HZ, Start::At(level.player().unwrap().feet()))
            .unwrap()
    }

    fn played(mut game: Game, steps: u32) -> Game {
        (0..steps).for_each(|step| game.step(Input::default().right(true).jump(step > 15)).unwrap());
        game
    }

    #[test]
    fn giving_every_value_that_is_in_effect_changes_nothing() {
        let level = level();
        let values = Stage::values_of(Arc::clone(&level), &Settings::default()).unwrap();
        assert_eq!(
            Vec::from_iter(Settings::names().filter(|name| !values.contains_key(name))),
            ["time_to_apex"]
        );
        assert_eq!([&values["camera"], &values["drop_through"], &values["dash"]], ["lag", "true", "false"]);
        let spelt_out = start(&level, values.iter().map(|(name, value)| format!("{name}={value}")));
        assert_eq!(played(spelt_out, 90).hash(), played(start(&level, [""; 0]), 90).hash());
    }

    #[test]
    fn a_new_jump_keeps_the_game_going_and_a_new_world_does_not() {
        let level = level();
        let game = played(start(&level, [""; 0]), 12);
        let higher = start(&level, ["jump_height=80", "zoom=2"]);
        let retuned = game.retuned(&higher).unwrap().unwrap();
        assert_eq!((retuned.steps(), retuned.score()), (12, 1));
        assert_eq!(played(retuned, 40).hash(), played(played(higher, 12), 40).hash());
        assert!(game.retuned(&start(&level, ["gravity=100"])).unwrap().is_none());
    }
}
