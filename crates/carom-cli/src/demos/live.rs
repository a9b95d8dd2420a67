//! A scene in the window, played by a person.

use anyhow::Result;
use carom::{FixedStep, Rect, Vec2, contains};

use super::frame::{self, fitted};
use super::run::Run;
use crate::host::output;
use crate::picture::Picture;
use crate::window::{Controls, Key, Next, Scene};

/// A machine too slow for a crowded scene shows it in slow motion rather than in jerks.
pub const LONGEST_FRAME: f32 = 0.07;

/// A key or button that is held on a number repeats after this long, at this interval.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_INTERVAL: f32 = 0.06;

pub struct Live {
    pub run: Run,
    /// Without its frame the scene fills the picture, and something else shows its caption and numbers.
    pub is_framed: bool,
    clock: FixedStep,
    /// The number that the keys change.
    pub dial: usize,
    until_repeat: f32,
    pub paused: bool,
    /// Presses wait here for the next step, which a fast display does not bring every frame.
    unseen_presses: Vec<Key>,
    unseen_click: bool,
}

impl Live {
    pub fn new(run: Run) -> Result<Self> {
        let mut clock = FixedStep::new(run.hz as f32)?;
        clock.set_longest_frame(LONGEST_FRAME)?;
        Ok(Self {
            run,
            is_framed: true,
            clock,
            dial: 0,
            until_repeat: 0.0,
            paused: false,
            unseen_presses: Vec::new(),
            unseen_click: false,
        })
    }

    fn turn_dials(&mut self, controls: &Controls, seconds: f32) -> Result<()> {
        let pressed = |key| controls.was_pressed(key);
        let held = |key| f32::from(controls.is_held(key));
        let count = self.run.numbers.all().len();
        let [next, previous] = [Key::RightBracket, Key::LeftBracket].map(|key| usize::from(pressed(key)));
        self.dial = (self.dial + count + next - previous) % count;

        let mut notches = held(Key::Equal) - held(Key::Minus);
        let (dials, _) = frame::dials(controls.size, &self.run);
        if self.is_framed
            && (controls.pointer_down || controls.clicked)
            && let Some(dial) = dials.iter().position(|(button, _)| contains(*button, controls.pointer))
            && (controls.clicked || dial == self.dial)
        {
            self.dial = dial;
            notches = (controls.pointer.x - dials[dial].0.center().x).signum();
        }

        let is_fresh = pressed(Key::Equal) || pressed(Key::Minus) || controls.clicked;
        self.until_repeat -= seconds;
        if notches != 0.0 && (is_fresh || self.until_repeat <= 0.0) {
            self.until_repeat = if is_fresh { REPEAT_DELAY } else { REPEAT_INTERVAL };
            self.run.numbers.turn(self.dial, notches);
            if self.run.numbers.all()[self.dial].0.restarts {
                self.run.restart()?;
            }
        }
        Ok(())
    }

    /// Lets the scene's script play in the place of a person.
    pub fn play_itself(&mut self, seconds: f32) -> Result<()> {
        (0..self.clock.advance(seconds)?).try_for_each(|_| self.run.step_by_script())
    }

    /// The pixels that the view is fitted into.
    fn room(&self, size: Vec2) -> Rect {
        if self.is_framed { frame::stage(size) } else { Rect::from_corner(Vec2::ZERO, size) }
    }

    /// The keys that every scene has.
    pub fn key_hints(&self) -> Vec<(&'static str, &'static str)> {
        let pause: &[_] = if self.paused { &[("P", "resume"), (".", "step")] } else { &[("P", "pause")] };
        [&[("[ ]", "number"), ("- =", "change"), ("R", "restart")], pause, &[("Esc", "back")]].concat()
    }

    /// The controls as the scene sees them, with the pointer in the coordinates of its view.
    fn within_view(&self, controls: &Controls) -> Controls {
        let view = self.run.demo.view();
        let shown = fitted(view, self.room(controls.size));
        let pointer = view.min + (controls.pointer - shown.min) * (view.width() / shown.width());
        let pointer_down = (controls.pointer_down || controls.clicked) && contains(view, pointer);
        Controls { pointer: pointer.max(view.min).min(view.max), pointer_down, ..controls.clone() }
    }
}

impl Scene for Live {
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next> {
        if controls.was_pressed(Key::Escape) || controls.was_pressed(Key::Tab) {
            return Ok(Next::Back);
        }
        if controls.was_pressed(Key::R) {
            self.run.restart()?;
        }
        self.paused ^= controls.was_pressed(Key::P);
        self.turn_dials(controls, seconds)?;

        let mut seen = self.within_view(controls);
        self.unseen_presses.extend(&controls.pressed);
        self.unseen_click |= controls.clicked && seen.pointer_down;
        let single_step = u32::from(controls.was_pressed(Key::Period));
        for _ in 0..if self.paused { single_step } else { self.clock.advance(seconds)? } {
            seen.pressed = std::mem::take(&mut self.unseen_presses);
            seen.clicked = std::mem::take(&mut self.unseen_click);
            self.run.step(&seen)?;
        }
        Ok(Next::Stay)
    }

    fn draw(&self, picture: &mut Picture) {
        let drawn = match self.is_framed {
            true => frame::draw(picture, &self.run, Some(self.dial), &self.key_hints()),
            false => frame::draw_view(picture, &self.run, self.room(picture.size)),
        };
        drawn.unwrap_or_else(output::warn);
    }
}

#[cfg(test)]
mod tests {
    use super::super::frame::NATURAL_SIZE;
    use super::super::scenes::find;
    use super::*;

    fn pressing(keys: &[Key]) -> Controls {
        Controls { size: NATURAL_SIZE, pressed: keys.to_vec(), ..Controls::default() }
    }

    #[test]
    fn a_click_in_the_view_reaches_one_step_however_long_its_frame() -> Result<()> {
        for (seconds, pointer, crates) in [(0.0, 0.5, 5), (0.06, 0.5, 5), (0.06, 0.0, 4)] {
            let mut live = Live::new(Run::start(find("water")?, &[], 60)?)?;
            live.update(
                &Controls { pointer: NATURAL_SIZE * pointer, clicked: true, ..pressing(&[]) },
                seconds,
            )?;
            live.update(&pressing(&[]), 0.06)?;
            assert_eq!(
                serde_json::to_value(live.run.demo.report()?)?["bodies"].as_array().map(Vec::len),
                Some(crates)
            );
        }
        Ok(())
    }

    #[test]
    fn keys_and_clicks_change_numbers_while_the_scene_runs() -> Result<()> {
        let mut live = Live::new(Run::start(find("forces")?, &[], 60)?)?;
        let values = |live: &Live| [0, 1].map(|index| live.run.numbers.all()[index].1);
        for key in [Key::Equal, Key::RightBracket, Key::Minus, Key::Minus] {
            live.update(&pressing(&[key]), 1.0 / 60.0)?;
        }
        assert_eq!((values(&live), live.run.steps), ([125.0, 400.0], 4));

        let wind = frame::dials(NATURAL_SIZE, &live.run).0[0].0;
        live.update(&Controls { pointer: wind.min, clicked: true, ..pressing(&[Key::R]) }, 0.0)?;
        assert_eq!((values(&live), live.run.steps), ([100.0, 400.0], 0));
        Ok(())
    }

    #[test]
    fn a_press_between_two_steps_is_seen_once() -> Result<()> {
        let mut live = Live::new(Run::start(find("camera")?, &[], 60)?)?;
        live.update(&pressing(&[Key::C]), 0.001)?;
        live.update(&pressing(&[]), 0.05)?;
        assert!(live.run.demo.report()?.summary().contains("mode spring"));
        Ok(())
    }
}
