//! The controllers' settings, their defaults and their checks.

use super::jump_arc::JumpArc;
use super::tuning_value::{Setting, TuningUnit, TuningValue};
use crate::error::check;
use crate::{Error, MoveOptions, Result, World};

const UNKNOWN: Error = Error::Invalid { argument: "name", requirement: "one of `Tuning::SETTINGS`" };

/// Declares each setting: its builder, its name, its check and its default. Lengths are in tiles.
macro_rules! settings {
    (
        amounts { $($(#[$amount_doc:meta])* $amount:ident: $unit:ident = $default:literal;)* }
        switches { $($(#[$switch_doc:meta])* $switch:ident: $type:ty as $kind:ident = $initial:literal;)* }
    ) => {
        /// How a [`Platformer`](crate::Platformer) or [`TopDown`](crate::TopDown) character feels.
        ///
        /// Values are in the world's own units. Defaults are given in tiles, that is, multiples of
        /// its [length unit](crate::Settings::length_unit). Zero switches a forgiveness off.
        ///
        /// ```
        /// let floaty = carom::Tuning::default().jump_height(96.0).time_to_apex(0.6).air_jumps(2);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct Tuning {
            gravity: Option<f32>,
            time_to_apex: Option<f32>,
            $($amount: Option<f32>,)*
            $($switch: $type,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { gravity: None, time_to_apex: None, $($amount: None,)* $($switch: $initial,)* }
            }
        }

        impl Tuning {
            $($(#[$amount_doc])* pub fn $amount(self, $amount: f32) -> Self {
                Self { $amount: Some($amount), ..self }
            })*

            $($(#[$switch_doc])* pub fn $switch(self, $switch: $type) -> Self {
                Self { $switch, ..self }
            })*

            /// The name of each setting, which is that of its method, and what it measures.
            pub const SETTINGS: &[(&str, TuningUnit)] = &[
                ("gravity", TuningUnit::Acceleration),
                ("time_to_apex", TuningUnit::Seconds),
                $((stringify!($amount), TuningUnit::$unit),)*
                $((stringify!($switch), TuningUnit::$kind),)*
            ];

            /// A [setting](Self::SETTINGS) by name, or `None` for an amount that is left to its default.
            /// The [tuning of a character](crate::Platformer::tuning) has the defaults filled in.
            pub fn get(&self, name: &str) -> Result<Option<TuningValue>> {
                Ok(match name {
                    "gravity" => self.gravity.map(Into::into),
                    "time_to_apex" => self.time_to_apex.map(Into::into),
                    $(stringify!($amount) => self.$amount.map(Into::into),)*
                    $(stringify!($switch) => Some(self.$switch.into()),)*
                    _ => return Err(UNKNOWN),
                })
            }

            /// Changes a [setting](Self::SETTINGS) by name, and checks the value at once.
            ///
            /// ```
            /// use carom::Tuning;
            ///
            /// let mut tuning = Tuning::default();
            /// tuning.set("jump_height", 96.0)?;
            /// tuning.set("dash", true)?;
            /// assert_eq!(tuning, Tuning::default().jump_height(96.0).dash(true));
            /// assert_eq!(tuning.get("dash")?, Some(true.into()));
            /// # Ok::<(), carom::Error>(())
            /// ```
            pub fn set(&mut self, name: &str, value: impl Into<TuningValue>) -> Result<()> {
                let value = value.into();
                *self = match name {
                    "gravity" => self.gravity(check::non_negative(value.number("gravity")?, "gravity")?),
                    "time_to_apex" => {
                        self.time_to_apex(check::positive(value.number("time_to_apex")?, "time_to_apex")?)
                    }
                    $(stringify!($amount) => {
                        let number = value.number(stringify!($amount))?;
                        self.$amount(TuningUnit::$unit.check(number, stringify!($amount))?)
                    })*
                    $(stringify!($switch) => self.$switch(Setting::take(value, stringify!($switch))?),)*
                    _ => return Err(UNKNOWN),
                };
                Ok(())
            }

            fn values(&self, tile: f32) -> Values {
                Values {
                    $($amount: self.$amount.unwrap_or($default * TuningUnit::$unit.scale(tile)),)*
                    $($switch: self.$switch,)*
                }
            }
        }

        impl Feel {
            /// The tuning that gives exactly this.
            pub fn tuning(&self) -> Tuning {
                Tuning {
                    gravity: Some(self.gravity),
                    time_to_apex: None,
                    $($amount: Some(self.$amount),)*
                    $($switch: self.$switch,)*
                }
            }
        }

        impl Values {
            fn validate(&self) -> Result<()> {
                $(TuningUnit::$unit.check(self.$amount, stringify!($amount))?;)*
                Ok(())
            }
        }

        /// Settings with their defaults filled in.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Values {
            $(pub $amount: f32,)*
            $(pub $switch: $type,)*
        }
    };
}

settings! {
    amounts {
        /// The top running speed. Default: 9 tiles a second.
        run_speed: Speed = 9.0;
        /// How fast it gains speed on the ground. Default: 90 tiles/s².
        run_acceleration: Acceleration = 90.0;
        /// How fast it gains speed in the air. Default: 60 tiles/s².
        air_acceleration: Acceleration = 60.0;
        /// How fast it loses speed on the ground. Default: 90 tiles/s².
        ground_friction: Acceleration = 90.0;
        /// How fast it loses horizontal speed in the air. Default: 40 tiles/s².
        air_friction: Acceleration = 40.0;
        /// The height that a held jump reaches. Default: 3.25 tiles.
        jump_height: Length = 3.25;
        /// Multiplies gravity once a rising jump is released; 1 makes every jump full. Default: 3.
        jump_cut: Factor = 3.0;
        /// Multiplies gravity near the top of a held jump; 1 is no hang. Default: 0.5.
        apex_gravity: Factor = 0.5;
        /// The vertical speed below which a jump is near its top. Default: 2.5 tiles a second.
        apex_speed: Speed = 2.5;
        /// Multiplies gravity while falling. Default: 1.
        fall_gravity: Factor = 1.0;
        /// The top falling speed. Default: 25 tiles a second.
        max_fall_speed: Speed = 25.0;
        /// For how many seconds it can still jump after leaving a ledge. Default: 0.1.
        coyote_time: Seconds = 0.1;
        /// For how many seconds a press waits for a landing. Default: 0.1.
        jump_buffer: Seconds = 0.1;
        /// How far it is nudged round a corner that it clips: a ceiling's in a platformer, any
        /// when seen from above. Default: a quarter of a tile.
        corner_correction: Length = 0.25;
        /// The steepest slope that it can stand on, in radians. Default: 50°.
        max_slope: Angle = 0.872_664_6;
        /// The highest step that it walks up. Default: a quarter of a tile.
        step_height: Length = 0.25;
        /// The highest step that it walks down without falling; 0 also lets it fly off slopes.
        /// Default: a quarter of a tile.
        floor_snap: Length = 0.25;
        /// The top falling speed in a [wall slide](Self::wall_slide). Default: 4 tiles a second.
        wall_slide_speed: Speed = 4.0;
        /// The speed away from the wall in a [wall jump](Self::wall_jump). Default: 10 tiles a second.
        wall_jump_speed: Speed = 10.0;
        /// The speed of a [dash](Self::dash). Default: 24 tiles a second.
        dash_speed: Speed = 24.0;
        /// How many seconds a [dash](Self::dash) lasts. Default: 0.15.
        dash_time: Seconds = 0.15;
        /// The speed on a ladder; 0 ignores ladders. Default: 6 tiles a second.
        climb_speed: Speed = 6.0;
        /// The speed at which it pushes a crate of mass 1 or less; heavier ones go slower, and 0
        /// pushes and lifts nothing. Default: 4.5 tiles a second.
        push_speed: Speed = 4.5;
    }
    switches {
        /// How many jumps it has in the air before it must land. Default: 1, a double jump.
        #[doc(alias = "double_jump")]
        air_jumps: u32 as Count = 1;
        /// Whether a sloped ceiling deflects a jump and does not end it. Default: no.
        slide_on_ceilings: bool as Switch = false;
        /// Whether pressing against a wall slows a fall. Default: no.
        wall_slide: bool as Switch = false;
        /// Whether it can jump off walls. Default: no.
        wall_jump: bool as Switch = false;
        /// Whether it can dash, in eight directions and once until it lands. Default: no.
        dash: bool as Switch = false;
        /// Whether it keeps the speed of a mover or conveyor that it leaves. Default: yes.
        keep_platform_speed: bool as Switch = true;
        /// Whether down and jump drop it through a one-way platform. Default: yes.
        drop_through: bool as Switch = true;
    }
}

impl Tuning {
    /// The downward acceleration, in place of any [`time_to_apex`](Self::time_to_apex). Default:
    /// the world's gravity when the tuning is applied.
    pub fn gravity(self, gravity: f32) -> Self {
        Self { gravity: Some(gravity), time_to_apex: None, ..self }
    }

    /// How many seconds a held jump takes to reach its height. This sets the
    /// [gravity](Self::gravity).
    pub fn time_to_apex(self, time_to_apex: f32) -> Self {
        Self { time_to_apex: Some(time_to_apex), gravity: None, ..self }
    }

    pub(super) fn resolve(&self, world: &World) -> Result<Feel> {
        let values = self.values(world.length_unit());
        let gravity = match (self.time_to_apex, self.gravity) {
            (Some(time), _) => JumpArc::gravity_for(&values, check::positive(time, "time_to_apex")?),
            (None, Some(gravity)) => gravity,
            (None, None) => crate::util::max(-world.gravity().dot(world.up().vector()), 0.0),
        };
        Feel::new(values, gravity)
    }
}

impl Feel {
    pub fn new(values: Values, gravity: f32) -> Result<Self> {
        values.validate()?;
        let walk =
            MoveOptions::walk().max_slope(values.max_slope).slide_on_ceilings(values.slide_on_ceilings);
        Ok(Self { values, gravity: check::non_negative(gravity, "gravity")?, walk })
    }
}

/// A tuning as it applies in one world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feel {
    pub values: Values,
    pub gravity: f32,
    pub walk: MoveOptions,
}

impl core::ops::Deref for Feel {
    type Target = Values;

    fn deref(&self) -> &Values {
        &self.values
    }
}
