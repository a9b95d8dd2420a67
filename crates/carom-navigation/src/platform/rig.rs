//! A private copy of the terrain, in which a real [`Platformer`] tries things out.

use std::sync::Arc;

use carom::{Body, BodyRef, Filter, Input, Jump, Platformer, Rect, Shape, Tuning, Vec2, World};

use super::gait::{FEATHER, Gait, Pose, stick};
use super::leap::{Flight, Leap, Start};
use super::spots::Spots;
use super::{GraphOptions, LinkKind};
use crate::error::Result;
use crate::math::{in_range, is_terrain, slimmed, slop};

/// Nothing is played for more seconds than this.
const LONGEST_PLAY: f32 = 30.0;
/// The seconds between the points of an arc that are kept for drawing.
const TRACE_INTERVAL: f32 = 0.05;

#[derive(Clone)]
pub struct Rig {
    world: World,
    hazards: Option<Arc<World>>,
    character: Platformer,
    /// The character as it was made: at rest, with nothing pressed.
    fresh: Platformer,
    at: Vec2,
    /// A shade thinner than the character, and about the origin.
    pub probe: Shape,
    solids: Filter,
    pub area: Rect,
    pub gait: Gait,
    pub dt: f32,
}

/// How a leap turned out, if it ended safely at rest.
pub struct Landing {
    pub spot: u32,
    pub kind: LinkKind,
    pub seconds: f32,
}

impl Rig {
    pub fn new(source: &World, shape: Shape, tuning: Tuning, options: &GraphOptions) -> Result<Self> {
        let (shape, dt) = (shape.translated(-shape.center()), 1.0 / options.hz);
        let copy = |keep: &dyn Fn(BodyRef<'_>) -> bool| {
            let mut world = source.clone();
            world.retain(|body| is_terrain(body) && keep(body));
            // This drops the events of the removals.
            world.step(dt).map(|()| world)
        };
        let is_met =
            |body: BodyRef<'_>| body.layers() & options.mask != 0 && body.mask() & options.layers != 0;
        let mut world =
            copy(&|body| is_met(body) && (!body.is_sensor() || body.is_ladder() || body.zone().is_some()))?;
        let has_hazards = source.bodies().any(|body| is_terrain(body) && options.is_hazard(body));
        let hazards = has_hazards.then(|| copy(&|body| options.is_hazard(body))).transpose()?.map(Arc::new);

        let size = shape.bounds().size();
        let terrain =
            || world.bodies().map(|body| body.bounds()).reduce(Rect::union).unwrap_or(shape.bounds());
        let area = in_range(options.area.unwrap_or_else(|| terrain().expanded(size.x + size.y)));
        let body = world.add(Body::actor(shape).layers(options.layers).mask(options.mask))?;
        let character = Platformer::attach(&world, body, tuning)?;
        let slop = slop(world.length_unit(), area);
        Ok(Self {
            gait: Gait::new(&world, &character, size, slop, dt)?,
            probe: slimmed(shape, slop),
            solids: Filter::default().excluding(body).ignore_one_way(),
            fresh: character.clone(),
            at: Vec2::ZERO,
            world,
            hazards,
            character,
            area,
            dt,
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn tuning(&self) -> Tuning {
        self.fresh.tuning()
    }

    pub fn pose(&self) -> Pose<'_> {
        Pose { at: self.at, character: &self.character, dt: self.dt }
    }

    /// The character's shape about the origin.
    pub fn shape(&self) -> Option<Shape> {
        let shape = self.world.body(self.character.body()).ok()?.shapes().next()?;
        Some(shape.translated(-shape.center()))
    }

    pub fn has_hazards(&self) -> bool {
        self.hazards.is_some()
    }

    /// Whether no wall lies on a line.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        matches!(self.world.raycast(from, to, self.solids), Ok(None))
    }

    /// How far the character could go along `delta`, were it carried.
    pub fn slide(&self, from: Vec2, delta: Vec2) -> Vec2 {
        let hit = self.world.sweep(self.probe.translated(from), delta, self.solids).ok().flatten();
        from + delta * hit.map_or(1.0, |hit| hit.fraction)
    }

    pub fn has_room(&self, at: Vec2) -> bool {
        self.world.overlaps_any(self.probe.translated(at), self.solids) == Ok(false)
            && self.is_safe(at, at, false)
    }

    /// Whether the character's box stays clear of hazards, by a margin that also counts standing on one. A move
    /// that is not straight is given all the room between its ends.
    fn is_safe(&self, from: Vec2, to: Vec2, is_straight: bool) -> bool {
        self.hazards.as_ref().is_none_or(|hazards| {
            let (size, any) =
                (self.gait.size + Vec2::splat(4.0 * self.gait.tolerance), Filter::default().with_sensors());
            let [before, after] = [from, to].map(|at| Rect::from_center(at, size));
            let is_clear = |area: Rect| hazards.overlaps_any(area, any) == Ok(false);
            is_clear(before.union(after))
                || (is_straight && is_clear(after) && hazards.sweep(before, to - from, any) == Ok(None))
        })
    }

    /// Puts the character on a floor or a ladder, going at a rightward speed. `None` if that does not hold it.
    pub fn place(&mut self, at: Vec2, on_ladder: bool, speed: f32) -> Option<()> {
        let body = self.character.body();
        self.world.set_position(body, at).ok()?;
        self.character.clone_from(&self.fresh);
        self.character.reset();
        // A step too short to go anywhere lets it feel the floor, or take hold.
        let input = stick(0.0, if on_ladder { FEATHER } else { 0.0 });
        self.at = self.character.update(&mut self.world, input, FEATHER * self.dt).ok()?.moved.position;
        if on_ladder {
            return self.pose().is_on_ladder().then_some(());
        }
        let run = speed - self.pose().floor()?.conveyor.x;
        self.character.set_velocity([run, 0.0]).ok()
    }

    /// Makes something that the character stands on, such as a crate, part of this copy.
    pub fn add_footing(&mut self, footing: Rect) -> Option<()> {
        self.world.add(Body::fixed(footing).one_way().layers(u32::MAX)).ok().map(drop)
    }

    /// Takes a step, and says what it jumped from. `None` if it came to harm.
    pub fn step(&mut self, input: Input) -> Option<Option<Jump>> {
        let report = self.character.update(&mut self.world, input, self.dt).ok()?;
        let from = std::mem::replace(&mut self.at, report.moved.position);
        let bottom = if self.gait.up < 0.0 { -self.area.max.y } else { self.area.min.y };
        let has_fallen = self.gait.height(self.at) < bottom - self.gait.jump_height;
        (!has_fallen && !report.crushed && self.is_safe(from, self.at, report.moved.hits().is_empty()))
            .then_some(report.jumped)
    }

    /// The numbers of the steps that any one play may take.
    pub fn steps(&self) -> std::ops::Range<u32> {
        0..(LONGEST_PLAY / self.dt) as u32
    }

    /// Plays a leap from where the character is, and then brakes. `trace` is given points along the way.
    pub fn play(&mut self, leap: Leap, spots: &Spots, mut trace: impl FnMut(Vec2)) -> Option<Landing> {
        let mut flight = Flight::new(leap, self.pose());
        let mut kind = if matches!(leap.start, Start::Drop(_)) { LinkKind::Drop } else { LinkKind::Fall };
        let (mut steps, interval) = (self.steps(), (TRACE_INTERVAL / self.dt + 0.5) as u32);
        while let Some(input) = flight.input(&self.gait, self.pose()) {
            if steps.next()? % interval.max(1) == 0 {
                trace(self.at);
            }
            kind = match self.step(input)? {
                Some(Jump::Ground) => LinkKind::Jump,
                Some(_) => LinkKind::AirJump,
                None => kind,
            };
        }
        trace(self.at);
        while !self.pose().is_airborne() && !self.gait.is_still(self.pose()) {
            steps.next()?;
            self.step(stick(self.gait.tilt_for(self.pose(), 0.0), 0.0))?;
        }
        let spot = spots.holding(&self.gait, self.pose())?;
        // Off the level, it may be in a nook beside that spot.
        while !self.pose().is_on_ladder() && (self.at.y - spots[spot].at.y).abs() > 2.0 * self.gait.tolerance
        {
            let (before, _) = (self.at, steps.next()?);
            self.step(stick(self.gait.tilt_toward(self.pose(), spots[spot].at.x, spots[spot].grip), 0.0))?;
            (self.at != before && !self.pose().is_airborne()).then_some(())?;
        }
        Some(Landing { spot, kind, seconds: steps.start as f32 * self.dt })
    }
}
