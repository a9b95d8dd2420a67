//! The buttons that drive a controller.

use crate::{Up, Vec2, vec2};

/// The buttons that are held down during a step. A controller notices presses and releases itself.
///
/// ```
/// let run_and_jump = carom::Input::default().right(true).jump(true);
/// assert!(run_and_jump.right && !run_and_jump.dash);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// Run left.
    pub left: bool,
    /// Run right.
    pub right: bool,
    /// Climb up, or walk up the screen.
    pub up: bool,
    /// Climb down, or walk down the screen. With `jump`, drop through a one-way platform.
    pub down: bool,
    /// Jump, and go higher for as long as it is held.
    pub jump: bool,
    /// Dash, if the tuning allows it.
    pub dash: bool,
}

macro_rules! buttons {
    ($($button:ident),*) => {
        impl Input {
            $(
                #[doc = concat!("With `", stringify!($button), "` held or not.")]
                #[must_use]
                pub const fn $button(self, held: bool) -> Self {
                    Self { $button: held, ..self }
                }
            )*

            /// One bit for each button, from `left` up, as for sending over a network.
            pub fn to_bits(self) -> u32 {
                [$(self.$button),*].into_iter().rev().fold(0, |bits, held| bits << 1 | u32::from(held))
            }

            /// The reverse of [`to_bits`](Self::to_bits). Unknown bits are ignored.
            pub fn from_bits(bits: u32) -> Self {
                let [$($button),*] = core::array::from_fn(|bit| bits >> bit & 1 == 1);
                Self { $($button),* }
            }
        }
    };
}

buttons!(left, right, up, down, jump, dash);

impl Input {
    /// −1, 0 or 1, positive to the right.
    pub fn horizontal(self) -> f32 {
        f32::from(i8::from(self.right) - i8::from(self.left))
    }

    /// −1, 0 or 1, positive upward.
    pub fn vertical(self) -> f32 {
        f32::from(i8::from(self.up) - i8::from(self.down))
    }

    /// The way that the arrows point, in a world with this `up`: one of eight unit vectors, or zero.
    pub fn direction(self, up: Up) -> Vec2 {
        (vec2(self.horizontal(), 0.0) + up.vector() * self.vertical()).normalize_or_zero()
    }

    pub(super) fn pressed_since(self, before: Self) -> Self {
        Self::from_bits(self.to_bits() & !before.to_bits())
    }
}
