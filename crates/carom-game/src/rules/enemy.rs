//! Enemy AI: patrolling, turning at walls and ledges, and chasing a player in the view cone.

use carom::{
    Body, BodyId, Filter, Hit, MoveOptions, Rect, Response, Result, Vec2, ViewCone, World, overlaps, sweep,
    vec2,
};

use super::lane::{LEASH_TILES, Lane};
use super::player::Sweep;
use super::{Stage, bits, boxes_meet, feet_of, layer, standing_on};
use crate::settings::Mode;

/// The layers that stop an enemy.
pub(super) const MEETS: u32 = layer::GROUND | layer::LOOSE;
const SIZE_TILES: Vec2 = Vec2::new(0.875, 0.75);
const STEP_TILES: f32 = 0.25;
const PATROL_TILES_A_SECOND: f32 = 2.5;
const CHASE_TILES_A_SECOND: f32 = 4.5;
const FALL_TILES_A_SECOND: f32 = 25.0;
const SIGHT_TILES: f32 = 6.0;
const HALF_VIEW: f32 = std::f32::consts::FRAC_PI_6;
/// How long an enemy goes on chasing a player whom it has lost sight of.
const MEMORY_SECONDS: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Enemy {
    /// Its place among the level's enemies.
    pub index: usize,
    /// `None` once it is dead.
    pub body: Option<BodyId>,
    pub bounds: Rect,
    /// The least and the greatest x that it goes to.
    patrol_range: [f32; 2],
    pub facing: Vec2,
    pub velocity: Vec2,
    grounded: bool,
    /// Steps of chasing left.
    alert: u32,
    lane: Option<Lane>,
    /// Whether this step is along the lane, in which case the body may lag behind `bounds`.
    in_lane: bool,
}

/// How the player and an enemy came together.
pub enum Encounter {
    Stomp,
    Strike,
}

impl Enemy {
    /// A point has no size, and a long flat area is the stretch to patrol. Anything else is the body itself.
    pub(super) fn spawn(world: &mut World, stage: &mut Stage, area: Rect) -> Result<Self> {
        let unit = stage.unit;
        let is_range = area.width() > 2.0 * area.height() && area.width() > 2.0 * unit;
        let is_body = !is_range && area.width() > 0.0 && area.height() > 0.0;
        let bounds = if is_body { area } else { standing_on(feet_of(area), SIZE_TILES * unit) };
        let patrol_range = if is_range { [area.min.x, area.max.x] } else { [f32::MIN, f32::MAX] };
        let actor = Body::actor(bounds).layers(layer::ENEMY).mask(MEETS);
        let body = Some(world.add(actor.clone())?);
        stage.enemy_bodies.push(actor);
        Ok(Self {
            index: stage.enemy_bodies.len() - 1,
            body,
            bounds,
            patrol_range,
            facing: -Vec2::X,
            velocity: Vec2::ZERO,
            grounded: false,
            alert: 0,
            lane: None,
            in_lane: false,
        })
    }

    /// Takes one step, and returns whether it has just begun to chase.
    pub(super) fn walk(&mut self, world: &mut World, stage: &Stage, target: Option<Rect>) -> Result<bool> {
        let Some(body) = self.body else { return Ok(false) };
        let was_chasing = self.is_chasing();
        self.alert = self.alert.saturating_sub(1);
        if let Some(target) = target
            && self.sees(world, stage, target)?
        {
            self.alert = stage.steps_in(MEMORY_SECONDS);
            let toward = (target.center() - self.bounds.center()).normalize_or_zero();
            if stage.settings.mode == Mode::TopDown && toward != Vec2::ZERO {
                self.facing = toward;
            }
        }
        let speed = speed(stage, self.is_chasing());
        let [least, greatest] = self.patrol_range;
        let room = if self.facing.x < 0.0 { self.bounds.min.x - least } else { greatest - self.bounds.max.x };
        let at_end = room < speed * stage.dt;
        let speed = if at_end { 0.0 } else { speed };
        let blocked = match stage.settings.mode {
            Mode::Platformer => self.walk_on_floor(world, stage, body, speed)?,
            Mode::TopDown => self.walk_in_plane(world, stage, body, speed)?,
        };
        if (blocked || at_end) && !self.is_chasing() {
            self.facing = -self.facing;
        }
        Ok(self.is_chasing() && !was_chasing)
    }

    /// Notes the velocity at which it has hunted in this step, or that it has not.
    pub(super) fn set_hunting(&mut self, stage: &Stage, velocity: Option<Vec2>) {
        self.alert = velocity.is_some().into();
        let Some(velocity) = velocity else { return };
        let heading = if stage.settings.mode == Mode::Platformer { vec2(velocity.x, 0.0) } else { velocity };
        // It does not turn its head for a shuffle.
        if heading.length() > 0.1 * speed(stage, true) {
            self.facing = heading.normalize_or_zero();
        }
        (self.velocity, self.grounded) = (velocity, false);
    }

    /// Brings its body, which may lag behind in a lane, to where it is.
    pub(super) fn leave_lane(&mut self, world: &mut World) -> Result<()> {
        self.lane = None;
        match self.body.filter(|_| std::mem::take(&mut self.in_lane)) {
            Some(body) => world.set_position(body, [self.bounds.center().x, world.position(body)?.y]),
            None => Ok(()),
        }
    }

    fn sees(&self, world: &World, stage: &Stage, target: Rect) -> Result<bool> {
        let range = sight(stage);
        if range == 0.0 || !boxes_meet(self.bounds.expanded(range), target) {
            return Ok(false);
        }
        self.view_cone(stage)?.sees_shape(world, target, opaque())
    }

    fn view_cone(&self, stage: &Stage) -> Result<ViewCone> {
        ViewCone::new(self.bounds.center(), self.facing, HALF_VIEW, sight(stage))
    }

    /// The outline of what it can see, from its eye round.
    pub fn visible_region(&self, world: &World, stage: &Stage) -> Result<Vec<Vec2>> {
        let mut region = Vec::new();
        if self.is_alive() && sight(stage) > 0.0 && stage.atlas.is_none() {
            self.view_cone(stage)?.visible_region(world, opaque(), &mut region)?;
        }
        Ok(region)
    }

    /// Returns whether a wall or a ledge is in the way.
    fn walk_on_floor(&mut self, world: &mut World, stage: &Stage, body: BodyId, speed: f32) -> Result<bool> {
        if self.keep_to_lane(world, stage, body, speed)? {
            return Ok(false);
        }
        let at_ledge = self.grounded && !self.has_floor_ahead(world, stage, body, speed * stage.dt)?;
        let run = if self.grounded && !at_ledge { self.facing.x * speed } else { 0.0 };
        let fall = self.velocity.y + world.gravity().y * stage.dt;
        let fall = fall.clamp(0.0, FALL_TILES_A_SECOND * stage.unit);
        let delta = vec2(run, (self.velocity.y + fall) / 2.0) * stage.dt;
        let step = STEP_TILES * stage.unit;
        let walk = MoveOptions::walk().floor_snap(step).step_height(step);
        let touching = world.move_by(body, delta, walk)?.touching;
        let wall = if self.facing.x < 0.0 { touching.left } else { touching.right };
        self.grounded = touching.floor.is_some();
        self.velocity = vec2(if wall.is_some() { 0.0 } else { run }, if self.grounded { 0.0 } else { fall });
        Ok(at_ledge || (self.grounded && wall.is_some()))
    }

    /// Returns whether the step is along a clear lane. If not, the body is where the enemy is.
    fn keep_to_lane(&mut self, world: &mut World, stage: &Stage, body: BodyId, speed: f32) -> Result<bool> {
        let (run, was_in_lane) = (self.facing.x * speed, self.in_lane);
        let is_clear = |lane: Lane| lane.is_clear(stage, world, self.bounds, run * stage.dt);
        self.in_lane = self.grounded && self.lane.is_some_and(is_clear);
        let is_far = |body: Vec2| (body.x - self.bounds.center().x).abs() > LEASH_TILES * stage.unit;
        if was_in_lane && (!self.in_lane || is_far(world.position(body)?)) {
            let height = world.position(body)?.y;
            world.set_position(body, [self.bounds.center().x, height])?;
        }
        if self.in_lane {
            self.velocity = vec2(run, 0.0);
        }
        Ok(self.in_lane)
    }

    /// Moves `bounds` to the end of the step.
    fn finish_sweep(&mut self, world: &World, stage: &Stage, body: BodyId) -> Result<Sweep> {
        if self.in_lane {
            let (from, delta) = (self.bounds, self.velocity * stage.dt);
            // From the body's own size, so that rounding cannot stretch the box.
            let (x, half) = (from.center().x + delta.x, world.body(body)?.bounds().width() / 2.0);
            (self.bounds.min.x, self.bounds.max.x) = (x - half, x + half);
            return Ok(Sweep { from, delta });
        }
        let moved = Sweep::follow(&mut self.bounds, world, body)?;
        if self.grounded && moved.delta.y == 0.0 && self.lane.is_none_or(|lane| lane.is_left_by(self.bounds))
        {
            self.lane = Some(Lane::survey(stage, self.bounds));
        }
        Ok(moved)
    }

    fn has_floor_ahead(&self, world: &World, stage: &Stage, body: BodyId, stride: f32) -> Result<bool> {
        let toe = self.bounds.center().x + self.facing.x * (self.bounds.width() / 2.0 + stride);
        // On the way down a slope the box rests on its heel, and its toe hangs up to its width above.
        let step = STEP_TILES * stage.unit + stride;
        let (from, to) =
            (vec2(toe, self.bounds.center().y), vec2(toe, self.bounds.max.y + step + self.bounds.width()));
        let footing = Filter::default().mask(layer::GROUND | layer::LOOSE);
        let floor = world.raycast(from, to, footing)?;
        let is_near = |floor: &Hit| floor.point.y <= self.bounds.max.y + step || floor.normal.x != 0.0;
        Ok(match floor {
            Some(floor) if is_near(&floor) => true,
            Some(_) => world.touching(body)?.floor.is_some_and(|underfoot| underfoot.normal.x != 0.0),
            // A ray hits a wall that it starts in, but not a one-way platform. Neither is a ledge.
            None => world.overlaps_any(from, footing)?,
        })
    }

    /// Returns whether a wall is in the way.
    fn walk_in_plane(&mut self, world: &mut World, stage: &Stage, body: BodyId, speed: f32) -> Result<bool> {
        let moved = world.move_by(body, self.facing * (speed * stage.dt), Response::Slide)?;
        self.velocity = moved.delta / stage.dt;
        Ok(!moved.hits().is_empty())
    }

    /// Notes where the world's step has left it, and how it met the player on the way.
    pub(super) fn catch_up(
        &mut self,
        world: &mut World,
        stage: &Stage,
        player: Option<Sweep>,
    ) -> Result<Option<Encounter>> {
        let Some(body) = self.body else { return Ok(None) };
        let own = self.finish_sweep(world, stage, body)?;
        if stage.is_below_level(self.bounds) {
            return self.die(world).map(|()| None);
        }
        let Some(player) = player else { return Ok(None) };
        let approach = player.delta - own.delta;
        let way = player.from.union(player.from.translated(approach));
        if !boxes_meet(way, own.from) || !overlaps(way, own.from) {
            return Ok(None);
        }
        if overlaps(player.from, own.from) {
            return Ok(Some(Encounter::Strike));
        }
        let can_stomp = stage.settings.mode == Mode::Platformer;
        let impact = sweep(player.from, approach, own.from);
        Ok(impact.map(
            |impact| if can_stomp && impact.normal.y < -0.5 { Encounter::Stomp } else { Encounter::Strike },
        ))
    }

    pub(super) fn die(&mut self, world: &mut World) -> Result<()> {
        self.body.take().map_or(Ok(()), |body| world.remove(body))
    }

    pub(super) fn state(&self) -> [u64; 4] {
        let flags = u64::from(self.alert) << 2 | u64::from(self.grounded) << 1 | u64::from(self.is_alive());
        [bits(self.bounds.min), bits(self.facing), bits(self.velocity), flags]
    }

    /// Where it can get to before a focused game next looks.
    pub(super) fn reach(&self, stage: &Stage) -> Rect {
        let pace = Vec2::splat(speed(stage, true)).max(Vec2::splat(speed(stage, false)));
        stage.reach(self.bounds, pace + vec2(0.0, self.velocity.y.abs()))
    }

    /// Where the player must be in that time to change what it does.
    pub(super) fn notice(&self, stage: &Stage) -> Rect {
        self.reach(stage).expanded(sight(stage))
    }

    pub fn is_alive(&self) -> bool {
        self.body.is_some()
    }

    pub fn is_chasing(&self) -> bool {
        self.alert > 0
    }
}

pub(super) fn speed(stage: &Stage, is_chasing: bool) -> f32 {
    match is_chasing {
        true => stage.settings.enemy_chase_speed.unwrap_or(CHASE_TILES_A_SECOND * stage.unit),
        false => stage.settings.enemy_speed.unwrap_or(PATROL_TILES_A_SECOND * stage.unit),
    }
}

pub(super) fn sight(stage: &Stage) -> f32 {
    stage.settings.enemy_sight.unwrap_or(SIGHT_TILES * stage.unit)
}

/// What blocks an enemy's view.
fn opaque() -> Filter {
    Filter::default().mask(layer::GROUND).ignore_one_way()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use carom::Input;
    use carom_levels::Loader;

    use crate::rules::{Game, Start};
    use crate::settings::Settings;

    #[test]
    fn a_lane_leads_where_the_plain_walk_does() {
        let levels = [
            "#..........E...........#\n########################",
            "....E...............E...\n..######------#####.####",
            "#...../#\\......E....^..#\n########################",
            "#...C.........E......B.#\n########################",
            "#.......----..H........#\n#.P.......E...H....E...#\n########################",
        ];
        for (text, hz) in levels.into_iter().flat_map(|text| [30, 60, 144].map(|hz| (text, hz))) {
            let level = Arc::new(Loader::new().read_alone("level", text.as_bytes()).unwrap());
            let start = level.player().map_or(Start::Nobody, |player| Start::At(player.feet()));
            let mut settings = Settings::default();
            settings.lives = Some(1000);
            let mut fast = Game::new(level, &settings, hz, start).unwrap();
            let (mut plain, mut steps_in_lane) = (fast.clone(), 0);
            for step in 0..30 * hz {
                plain.enemies.iter_mut().for_each(|enemy| enemy.lane = None);
                [&mut fast, &mut plain].into_iter().for_each(|game| game.step(Input::default()).unwrap());
                assert_eq!(fast.events(), plain.events(), "step {step} at {hz} Hz of\n{text}");
                for (a, b) in fast.enemies.iter().zip(&plain.enemies) {
                    let is_same = a.bounds.min.distance(b.bounds.min) < 0.001 && a.facing == b.facing;
                    assert!(is_same && !b.in_lane, "step {step} at {hz} Hz of\n{text}");
                    steps_in_lane += u32::from(a.in_lane);
                }
            }
            assert!(steps_in_lane > hz, "the lane was hardly used at {hz} Hz in\n{text}");
        }
    }
}
