//! What each of a level's objects becomes in the game.

use std::sync::Arc;

use carom::{Body, Circle, LIMIT, Outline, Rect, Result, Shape, Vec2, World, vec2};
use carom_levels::{Motion, Object, Role, Value};

use super::course::Course;
use super::stage::Trigger;
use super::{Enemy, Held, Key, Prop, Spring, Stage, Teleport, layer, standing_on};
use crate::settings::{Mode, Win};

/// A mover's top speed is looked for in this many of its first seconds.
const SAMPLED_SECONDS: u32 = 60;

impl Stage {
    /// An object that the world refuses is left out, and the level goes on. Enemies go into `wings`, if any.
    pub(super) fn add_objects(&mut self, world: &mut World, mut wings: Option<&mut World>) -> Vec<Enemy> {
        let (level, mut enemies) = (Arc::clone(&self.level), Vec::new());
        if let Some(feet) = self.settings.spawn {
            self.loose_ends.enter_at(&level, self.player_at(feet));
        }
        let markers = level.objects().iter().filter(|object| object.role().is_none());
        for (thing, object) in level.things().iter().chain(markers).enumerate() {
            let added = match object.role() {
                Some(Role::Enemy) => {
                    let enemy = Enemy::spawn(wings.as_deref_mut().unwrap_or(world), self, object.bounds());
                    enemy.map(|enemy| {
                        enemies.push(enemy);
                        self.enemy_things.push(thing);
                        self.enemy_names.push(object.name().to_owned());
                    })
                }
                _ => self.add_object(world, thing, object),
            };
            if let Err(error) = added {
                self.faults.add(&level, object, format_args!("{error}; the object is left out"));
            }
        }
        self.mechanisms.connect(&level);
        enemies
    }

    fn add_object(&mut self, world: &mut World, thing: usize, object: &Object) -> Result<()> {
        let (unit, place) = (self.unit, object.feet());
        // A point has no size of its own.
        let or_else =
            |default: Shape| if object.is_point() { default.into() } else { object.outline().clone() };
        let standing =
            |width: f32, height: f32| or_else(standing_on(place, vec2(width, height) * unit).into());
        let round = |radius: f32| or_else(Circle::new(place, radius * unit).into());
        // Centred, so that a point on the floor and one in mid-air can both be touched.
        let centred = || or_else(Rect::from_center(place, Vec2::splat(unit)).into());
        match object.role() {
            _ if self.loose_ends.exits.contains(&thing) => self.add_goal(world, thing, object, centred())?,
            _ if self.loose_ends.contains(thing) => {}
            Some(Role::Coin) => {
                self.add_trigger(world, round(0.3), Trigger::Coin(self.coins.len()))?;
                self.coins.push(round(0.3).bounds());
                self.coin_things.push(thing);
            }
            Some(Role::Goal) if self.settings.win == Win::Goal => {
                self.add_goal(world, thing, object, centred())?
            }
            Some(Role::Mover) => self.add_mover(world, thing, object, standing(3.0, 0.5))?,
            Some(Role::Ball) => {
                let bounds = round(0.5).bounds();
                let ball = Circle::new(bounds.center(), (bounds.width() + bounds.height()) / 4.0);
                self.add_loose(world, thing, object, Role::Ball, Body::dynamic(ball).restitution(0.6))?;
            }
            Some(Role::Crate) => {
                self.add_loose(world, thing, object, Role::Crate, Body::dynamic(standing(1.0, 1.0).bounds()))?
            }
            Some(Role::Key) => {
                self.add_trigger(world, round(0.4), Trigger::Key(self.mechanisms.keys.len()))?;
                self.mechanisms.keys.push(Key { thing, bounds: round(0.4).bounds(), opens: Vec::new() });
            }
            Some(Role::Door) => {
                // Not a fixed body, so that copies of the game go on sharing those once it has opened.
                let body = world.add(Body::mover(standing(1.0, 2.0)).layers(layer::PLATFORM))?;
                self.mechanisms.add_lock(thing, standing(1.0, 2.0).bounds(), Held::Door(body));
            }
            Some(Role::Teleport) => {
                let leads_to = object.links().first().map(|&partner| self.level.things()[partner].feet());
                if leads_to.is_some() {
                    self.add_trigger(world, centred(), Trigger::Teleport(self.mechanisms.teleports.len()))?;
                }
                self.mechanisms.teleports.push(Teleport { thing, bounds: centred().bounds(), leads_to });
            }
            Some(Role::Spring) => {
                let given = object.properties().get("height").filter(|value| **value != Value::Null);
                let height =
                    given.and_then(Value::as_number).filter(|height| (0.001..=LIMIT).contains(height));
                if given.is_some() && height.is_none() {
                    let cause = "its property \"height\" is not a positive number; the default is used";
                    self.faults.add(&self.level, object, cause);
                }
                self.mechanisms.springs.push(Spring { thing, bounds: standing(1.0, 0.5).bounds(), height });
            }
            None if is_checkpoint(object) => {
                let trigger = Trigger::Checkpoint(self.checkpoints.len());
                self.add_trigger(world, standing(1.0, 6.0), trigger)?;
                self.checkpoints.push(place);
            }
            None if object.class().eq_ignore_ascii_case("sign") => {
                self.signs.extend(object.properties().text("text").map(|text| (text.to_owned(), place)));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn add_trigger(
        &mut self,
        world: &mut World,
        outline: impl Into<Outline>,
        trigger: Trigger,
    ) -> Result<()> {
        let layers = if matches!(trigger, Trigger::Goal(_)) { layer::GOAL } else { layer::PICKUP };
        let sensor = Body::fixed(outline.into()).sensor().layers(layers).mask(layer::PLAYER);
        world.add(sensor.tag(self.tag(trigger))).map(drop)
    }

    /// The lock that keeps a goal or a mover waiting, if it has keys.
    fn lock_for(&mut self, thing: usize, object: &Object, bounds: Rect, holds: Held) -> Option<usize> {
        (!object.links().is_empty()).then(|| self.mechanisms.add_lock(thing, bounds, holds))
    }

    fn add_goal(&mut self, world: &mut World, thing: usize, object: &Object, outline: Outline) -> Result<()> {
        let bounds = outline.bounds();
        let lock = self.lock_for(thing, object, bounds, Held::Goal);
        self.add_trigger(world, outline, Trigger::Goal(lock))?;
        self.goals.push(bounds);
        self.goal_things.push(thing);
        Ok(())
    }

    fn add_mover(
        &mut self,
        world: &mut World,
        thing: usize,
        object: &Object,
        outline: Outline,
    ) -> Result<()> {
        let bounds = outline.bounds();
        let mut mover = Body::mover(outline).layers(layer::PLATFORM);
        if object.is_one_way() && self.settings.mode == Mode::Platformer {
            mover = mover.one_way();
        }
        let body = world.add(mover)?;
        let lock = self.lock_for(thing, object, bounds, Held::Mover);
        let course = Course::of(object);
        if let Some(course) = &course {
            let at = |tenth: u32| course.offset_at(f64::from(tenth) / 10.0);
            let speeds = (0..10 * SAMPLED_SECONDS).map(|tenth| 10.0 * at(tenth).distance(at(tenth + 1)));
            self.fastest_mover = speeds.fold(self.fastest_mover, f32::max);
        }
        let route = match course {
            Some(Course::Straight(Motion::Constant { velocity, .. })) if lock.is_none() => {
                world.set_velocity(body, velocity).map(|()| None)?
            }
            Some(course) => Some((course, world.position(body)?)),
            None => None,
        };
        self.props.push(Prop { thing, name: object.name().to_owned(), role: Role::Mover, body, route, lock });
        Ok(())
    }

    fn add_loose(
        &mut self,
        world: &mut World,
        thing: usize,
        object: &Object,
        role: Role,
        mut body: Body,
    ) -> Result<()> {
        type Builder = fn(Body, f32) -> Body;
        let mut number = |name, build: Builder| self.faults.usable_number(&self.level, object, name, build);
        let vx = number("vx", |body, vx| body.velocity([vx, 0.0]));
        let vy = number("vy", |body, vy| body.velocity([0.0, vy]));
        let builders: [(_, Builder); 3] =
            [("mass", Body::mass), ("restitution", Body::restitution), ("friction", Body::friction)];
        let values @ [.., friction] = builders.map(|(name, build)| number(name, build));
        for ((_, build), value) in builders.into_iter().zip(values) {
            body = value.into_iter().fold(body, build);
        }
        // Seen from above, a crate is slowed by the floor that it lies on.
        if self.settings.mode == Mode::TopDown && role == Role::Crate {
            body = body.drag((16.0 * friction.unwrap_or(0.5)).min(LIMIT));
        }
        let velocity = [vx, vy].map(Option::unwrap_or_default);
        let body = world.add(body.velocity(velocity).layers(layer::LOOSE))?;
        self.props.push(Prop { thing, name: object.name().to_owned(), role, body, route: None, lock: None });
        Ok(())
    }
}

pub fn is_checkpoint(object: &Object) -> bool {
    object.role().is_none() && object.class().eq_ignore_ascii_case("checkpoint")
}
