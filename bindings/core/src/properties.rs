//! A body's properties by name. Those that can be set are the options that it was added with, and its position.

use carom::{BodyId, World};
use carom_levels::Role;

use crate::character::{Character, Controller};
use crate::error::{Error, Result};
use crate::names::resolve;
use crate::simulation::Simulation;
use crate::value::Value;
use crate::words::Word;

/// Declares the properties that are one getter and one setter of the world's, and the rest.
macro_rules! properties {
    (
        |$this:ident, $body:ident, $name:ident, $value:ident|
        plain { $($plain:literal: $getter:ident, $setter:ident, $convert:ident;)* }
        read { $($readable:literal => $read:expr,)* }
        write { $($writable:literal => $write:expr,)* }
    ) => {
        impl Simulation {
            /// Takes the name in snake case or camel case.
            pub fn get(&self, $body: BodyId, $name: &str) -> Result<Value<'static>> {
                let $this = self;
                match $name {
                    $($plain => Ok(self.world.body($body)?.$getter().into()),)*
                    $($readable => Ok($read.into()),)*
                    _ => self.get($body, resolve("property", $name, &[$($plain,)* $($readable,)*]).map_err(Error::Type)?),
                }
            }

            pub fn set(&mut self, $body: BodyId, $name: &str, $value: Value) -> Result<()> {
                let $this = &mut *self;
                match $name {
                    $($plain => {
                        $this.body_type($body)?.check_heeds($name)?;
                        Ok(World::$setter(&mut $this.world, $body, $value.$convert($name)?)?)
                    })*
                    $($writable => Ok($write?),)*
                    _ => {
                        let names = [$($plain,)* $($writable,)*];
                        self.set($body, resolve("property to set", $name, &names).map_err(Error::Type)?, $value)
                    }
                }
            }
        }
    };
}

properties! {
    |this, body, name, value|
    plain {
        "layers": layers, set_layers, bits;
        "mask": mask, set_mask, bits;
        "sensor": is_sensor, set_sensor, flag;
        "one_way": is_one_way, set_one_way, flag;
        "ladder": is_ladder, set_ladder, flag;
        "bullet": is_bullet, set_bullet, flag;
        "friction": friction, set_friction, number;
        "restitution": restitution, set_restitution, number;
        "conveyor": conveyor, set_conveyor, number;
        "mass": mass, set_mass, number;
        "gravity_scale": gravity_scale, set_gravity_scale, number;
        "drag": drag, set_drag, number;
        "max_speed": max_speed, set_max_speed, number;
        "bumper": bumper, set_bumper, number;
        "carries_riders": carries_riders, set_carries_riders, flag;
        "angular_velocity": angular_velocity, set_angular_velocity, number;
        "angle": angle, set_angle, number;
        "pivot": position, set_pivot, vector;
        "flipped": is_flipped, set_flipped, flag;
    }
    read {
        "tag" => this.world.body(body)?.tag(),
        "position" => this.world.position(body)?,
        "velocity" => this.velocity(body)?,
        "draw_position" => this.draw_position(body)?,
        "restitution_mix" => this.world.body(body)?.restitution_mix().word(),
        "up" => this.world.body(body)?.up().word(),
        "path_time" => or_nothing(this.world.body(body)?.path().map(|path| path.1)),
        "tether_length" => or_nothing(this.world.body(body)?.tether().map(|tether| tether.length)),
        "kind" => this.world.body(body)?.kind().word(),
        "type" => this.body_type(body)?.word(),
        "role" => or_nothing(Role::from_tag(this.world.body(body)?.tag()).map(Role::name)),
        "asleep" => this.world.body(body)?.is_asleep(),
        "crushed" => this.world.body(body)?.is_crushed(),
        "on_floor" => this.is_on_floor(body)?,
        "facing" => facing(this.character(body)?),
        "dashing" => this.character(body)?.is_dashing(),
        "jumped" => or_nothing(this.character(body)?.outcome.jumped.map(Word::word)),
        "landed" => or_nothing(this.character(body)?.outcome.landed),
        "bumped" => this.character(body)?.outcome.bumped,
        "dashed" => this.character(body)?.outcome.dashed,
        "climbing" => this.character(body)?.platformer()?.is_climbing(),
        "wall_sliding" => this.character(body)?.platformer()?.is_wall_sliding(),
        "hanging" => this.character(body)?.platformer()?.is_hanging(),
        "swinging" => this.character(body)?.platformer()?.is_swinging(),
        "can_dash" => this.character(body)?.platformer()?.can_dash(),
        "air_jumps_left" => this.character(body)?.platformer()?.air_jumps_left(),
    }
    write {
        "tag" => this.world.set_tag(body, value.integer(name, u64::MAX)?),
        "position" => this.set_position(body, value.vector(name)?),
        "velocity" => this.set_velocity(body, value.vector(name)?),
        "restitution_mix" => this.world.set_restitution_mix(body, value.word(name)?),
        "up" => this.set_up(body, value.word(name)?),
        "tether_length" => {
            let length = value.number(name)?;
            this.world.set_tether_length(body, length).map_err(|error| match error {
                carom::Error::Invalid { .. } => Error::renamed(error, "tether_length"),
                other => other.into(),
            })
        },
    }
}

fn or_nothing(value: Option<impl Into<Value<'static>>>) -> Value<'static> {
    value.map_or(Value::Nothing, Into::into)
}

/// 1 or −1 for a platformer, and a unit vector from above.
fn facing(character: &Character) -> Value<'static> {
    match &character.controller {
        Controller::Platformer(platformer) => platformer.facing().into(),
        Controller::TopDown(top_down) => top_down.facing().into(),
    }
}
