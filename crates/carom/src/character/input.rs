//! The buttons and the stick that drive a controller.

use crate::error::check;
use crate::util::{clamp, floor_to_int};
use crate::{Result, Up, Vec2, vec2};

/// A stick's tilt is kept in thousandths, so that it can be compared, sent and typed exactly.
const FULL_TILT: i16 = 1000;
/// Where each axis lies in a [packed](Input::pack) input.
const AXIS_SHIFTS: [u32; 2] = [10, 21];
const AXIS_BITS: u32 = 11;

/// The buttons that are held down during a step, and the tilt of a stick. A controller notices presses and
/// releases itself.
///
/// ```
/// let run_and_jump = carom::Input::default().right(true).jump(true);
/// assert!(run_and_jump.right && !run_and_jump.dash);
///
/// let stroll = carom::Input::default().stick(0.5, 0.0)?;
/// assert_eq!(stroll.horizontal(), 0.5);
/// # Ok::<(), carom::Error>(())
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
    stick: [i16; 2],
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

            /// One bit for each button, from `left` up. [`pack`](Self::pack) adds the stick.
            pub fn to_bits(self) -> u32 {
                [$(self.$button),*].into_iter().rev().fold(0, |bits, held| bits << 1 | u32::from(held))
            }

            /// The reverse of [`to_bits`](Self::to_bits). Unknown bits are ignored.
            pub fn from_bits(bits: u32) -> Self {
                let [$($button),*] = core::array::from_fn(|bit| bits >> bit & 1 == 1);
                Self { $($button,)* stick: [0; 2] }
            }
        }
    };
}

buttons!(left, right, up, down, jump, dash);

impl Input {
    /// With a stick tilted to the right and upward, each from −1 to 1 and kept to a thousandth. Half a tilt
    /// goes at half speed. A button that is held on an axis overrides the stick there.
    ///
    /// There is no dead zone: give zero for a stick that is at rest.
    #[doc(alias = "axis", alias = "analog", alias = "joystick")]
    pub fn stick(self, horizontal: f32, vertical: f32) -> Result<Self> {
        let tilts = [check::in_range(horizontal, "horizontal")?, check::in_range(vertical, "vertical")?];
        let thousandths = |tilt: f32| {
            let size =
                floor_to_int(f64::from(clamp(tilt.abs(), 0.0, 1.0)) * f64::from(FULL_TILT) + 0.5) as i16;
            if tilt < 0.0 { -size } else { size }
        };
        Ok(Self { stick: tilts.map(thousandths), ..self })
    }

    /// The buttons and the stick in one number, as for sending over a network.
    pub fn pack(self) -> u32 {
        let field = |axis: usize| {
            (u32::from(self.stick[axis].cast_unsigned()) % (1 << AXIS_BITS)) << AXIS_SHIFTS[axis]
        };
        self.to_bits() | field(0) | field(1)
    }

    /// The reverse of [`pack`](Self::pack).
    pub fn unpack(packed: u32) -> Self {
        let spare = u32::BITS - AXIS_BITS;
        let axis = |shift: u32| ((packed << (spare - shift)).cast_signed() >> spare) as i16;
        let stick = AXIS_SHIFTS.map(|shift| clamp(axis(shift), -FULL_TILT, FULL_TILT));
        Self { stick, ..Self::from_bits(packed) }
    }

    /// From −1 to 1, positive to the right.
    pub fn horizontal(self) -> f32 {
        axis(self.left, self.right, self.stick[0])
    }

    /// From −1 to 1, positive upward.
    pub fn vertical(self) -> f32 {
        axis(self.down, self.up, self.stick[1])
    }

    /// The way that the arrows or the stick point, in a world with this `up`. It is at most 1 long.
    pub fn direction(self, up: Up) -> Vec2 {
        let tilt = vec2(self.horizontal(), 0.0) + up.vector() * self.vertical();
        if tilt.length_squared() < 1.0 { tilt } else { tilt.normalize_or_zero() }
    }

    /// The nearest of the eight directions, rightward and upward, as buttons would give it. A stick is never
    /// quite level, and a run must not count as a reach for a ladder.
    pub(super) fn aim(self) -> Vec2 {
        const TAN_EIGHTH_OF_HALF_TURN: f32 = 0.414_213_57;
        let (x, y) = (self.horizontal(), self.vertical());
        let counts = |it: f32, other: f32| {
            if it.abs() > TAN_EIGHTH_OF_HALF_TURN * other.abs() { it.signum() } else { 0.0 }
        };
        vec2(counts(x, y), counts(y, x))
    }

    pub(super) fn pressed_since(self, before: Self) -> Self {
        Self::from_bits(self.to_bits() & !before.to_bits())
    }
}

fn axis(negative: bool, positive: bool, tilt: i16) -> f32 {
    match negative || positive {
        true => f32::from(i8::from(positive) - i8::from(negative)),
        false => f32::from(tilt) / f32::from(FULL_TILT),
    }
}
