//! Buttons between steps: every press and release reaches the controller, however short it was.

use carom::Input;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Buttons {
    /// What the controller last saw.
    seen: u32,
    /// For each button, a bit for each change that is still to be seen: up to three.
    waiting: [u32; 3],
    /// The stick's part of a packed input. Only its latest tilt matters.
    stick: u32,
}

impl Buttons {
    /// What the game last said.
    pub fn held(&self) -> Input {
        Input::unpack(self.stick | self.waiting.iter().fold(self.seen, |held, changes| held ^ changes))
    }

    pub fn hold(&mut self, input: Input) {
        let changed = self.held().to_bits() ^ input.to_bits();
        self.stick = input.pack() ^ input.to_bits();
        let [first, second, third] = self.waiting;
        // A fourth change cancels the third, so that tapping faster than the steps cannot build up a lag.
        self.waiting = [first | changed, second | (changed & first), third ^ (changed & second)];
    }

    /// The input for one step, in which each button changes at most once.
    pub fn next(&mut self) -> Input {
        let [first, second, third] = self.waiting;
        (self.seen, self.waiting) = (self.seen ^ first, [second, third, 0]);
        Input::unpack(self.stick | self.seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen_after(buttons: &mut Buttons, changes: &[bool]) -> [bool; 4] {
        changes.iter().for_each(|&held| buttons.hold(Input::default().jump(held)));
        [(); 4].map(|()| buttons.next().jump)
    }

    #[test]
    fn a_tap_or_a_quick_release_between_two_steps_is_seen_and_the_last_word_holds() {
        let buttons = &mut Buttons::default();
        assert_eq!(seen_after(buttons, &[true, false]), [true, false, false, false]);
        assert_eq!(seen_after(buttons, &[true, true]), [true; 4]);
        assert_eq!(seen_after(buttons, &[false, true]), [false, true, true, true]);
        assert_eq!(seen_after(buttons, &[false, true, false]), [false, true, false, false]);
        assert_eq!(seen_after(buttons, &[true, false].repeat(50)), [true, false, false, false]);
    }
}
