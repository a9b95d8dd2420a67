//! Move generation: the actions that are tried from a state.
//!
//! Short moves fill the grid. But a jump that only just makes it would be merged on its way with
//! one that only just fails, so the highest and longest jumps are also played whole, timed to the
//! step. The same goes for waiting, during which nothing may change for a long time.

use carom::{Filter, Input, Result, Vec2};

use crate::expand::{Expander, Rollout};
use crate::state_key::{Footing, Resolution, player};

const SIDEWAYS: [i8; 3] = [1, -1, 0];
const COMPASS: [[i8; 2]; 8] = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
/// How many moves a run along the floor goes on for.
const SPRINT_MOVES: usize = 8;
const LONGEST_LEAP_SECONDS: f32 = 6.0;
const LONGEST_COYOTE_SECONDS: f32 = 2.0;
/// How many tiles below its take-off a leap makes its air jumps. The best depth is half that of
/// the landing, and being a tile off costs next to nothing.
const AIR_JUMP_DEPTHS: [f32; 4] = [0.0, -1.5, 2.0, AT_THE_TOP];
const AT_THE_TOP: f32 = f32::NEG_INFINITY;
/// How often a waiting player looks at what has changed.
const GLANCE_SECONDS: f32 = 0.1;

fn toward([x, y]: [i8; 2]) -> Input {
    Input::default().left(x < 0).right(x > 0).up(y < 0).down(y > 0)
}

impl Expander<'_> {
    /// `is_first` says that no other state has had this one's pose.
    pub fn try_moves(&mut self, origin: &Rollout, is_first: bool) -> Result<()> {
        let run = &mut origin.branch();
        let Some(hero) = player(&origin.game).platformer() else {
            return self.try_top_down(origin, run, is_first);
        };
        match origin.footing() {
            Footing::Air => self.try_in_air(origin, run)?,
            Footing::Ladder => self.try_on_ladder(origin, run, is_first)?,
            _ => self.try_on_floor(origin, run, is_first)?,
        }
        if !hero.is_climbing() && is_by_ladder(origin)? {
            for way in [[0, -1], [0, 1], [1, -1], [-1, -1]] {
                self.hold(run.rewind(origin), toward(way))?;
            }
        }
        if hero.can_dash() {
            self.try_dashes(origin, run)?;
        }
        Ok(())
    }

    fn try_top_down(&mut self, origin: &Rollout, run: &mut Rollout, is_first: bool) -> Result<()> {
        for way in COMPASS {
            self.hold(run.rewind(origin), toward(way))?;
        }
        if origin.game.stage().settings.is_on("dash") {
            self.try_dashes(origin, run)?;
        }
        self.wait(run.rewind(origin), is_first)
    }

    fn try_on_floor(&mut self, origin: &Rollout, run: &mut Rollout, is_first: bool) -> Result<()> {
        let is_coarse = self.resolution == Resolution::Coarse;
        for way in [[1, 0], [-1, 0]].map(toward) {
            self.hold(run.rewind(origin), way)?;
            if run.goes_on && run.footing() == Footing::Air {
                let steps_on_floor = run.game.steps() - origin.game.steps() - 1;
                run.rewind(origin);
                (0..steps_on_floor).try_for_each(|_| self.step(run, way))?;
                self.leap_from_ledge(run, way)?;
            } else if is_coarse && is_first {
                self.sprint(run, way)?;
            }
        }
        self.wait(run.rewind(origin), is_first)?;
        for way in SIDEWAYS.map(|x| toward([x, 0])) {
            match self.jump(run.rewind(origin), way)? {
                true if is_coarse => self.leap(run, way, AT_THE_TOP)?,
                true => self.hold(run, way.jump(true))?,
                false => {}
            }
        }
        let floor = player(&origin.game).platformer().and_then(|hero| hero.touching().floor);
        if floor.is_some_and(|floor| floor.one_way) {
            self.jump(run.rewind(origin), toward([0, 1]))?;
            self.hold(run, Input::default())?;
        }
        Ok(())
    }

    fn try_in_air(&mut self, origin: &Rollout, run: &mut Rollout) -> Result<()> {
        let mut can_jump = true;
        for way in SIDEWAYS.into_iter().filter(|_| origin.has_sprung()) {
            self.leap(run.rewind(origin), toward([way, 0]), AT_THE_TOP)?;
        }
        for way in SIDEWAYS.map(|x| toward([x, 0])) {
            self.hold(run.rewind(origin), way.jump(origin.held.jump))?;
            if origin.held.jump && origin.velocity().y < 0.0 {
                self.hold(run.rewind(origin), way)?;
            }
            can_jump = can_jump && self.jump(run.rewind(origin), way)?;
            if can_jump {
                self.hold(run, way.jump(true))?;
            }
        }
        Ok(())
    }

    fn try_on_ladder(&mut self, origin: &Rollout, run: &mut Rollout, is_first: bool) -> Result<()> {
        for way in &COMPASS[..4] {
            self.hold(run.rewind(origin), toward(*way))?;
        }
        for way in SIDEWAYS.map(|x| toward([x, 0])) {
            if self.jump(run.rewind(origin), way)? {
                self.leap(run, way, AT_THE_TOP)?;
            }
        }
        self.wait(run.rewind(origin), is_first)
    }

    fn try_dashes(&mut self, origin: &Rollout, run: &mut Rollout) -> Result<()> {
        let is_dashing = |run: &Rollout| player(&run.game).platformer().is_some_and(|hero| hero.is_dashing());
        for way in COMPASS.map(toward) {
            self.step(run.rewind(origin), way.dash(true))?;
            self.hold(run, way)?;
            while run.goes_on && is_dashing(run) {
                self.hold_until(run, way, |run| !is_dashing(run))?;
            }
        }
        Ok(())
    }

    /// Presses the button anew, and returns whether that made a jump.
    fn jump(&mut self, run: &mut Rollout, way: Input) -> Result<bool> {
        if run.held.jump {
            self.step(run, way)?;
        }
        self.step(run, way.jump(true))?;
        Ok(run.goes_on && run.jumped().is_some())
    }

    fn sprint(&mut self, run: &mut Rollout, way: Input) -> Result<()> {
        for _ in 1..SPRINT_MOVES {
            if !run.goes_on || run.footing() == Footing::Air || run.velocity().x == 0.0 {
                break;
            }
            self.hold(run, way)?;
        }
        Ok(())
    }

    /// About to run off a ledge, jumps at once, which goes highest, and at the last step that
    /// still counts as from the ground, which goes farthest.
    fn leap_from_ledge(&mut self, run: &mut Rollout, way: Input) -> Result<()> {
        let (mut attempt, mut latest) = (run.branch(), None);
        for delay in 0..run.steps_in(LONGEST_COYOTE_SECONDS) {
            if !self.jump(attempt.rewind(run), way)? || attempt.jumped() != Some("ground") {
                break;
            }
            latest = Some(attempt.branch());
            if delay == 0 {
                self.leap(&mut attempt, way, AT_THE_TOP)?;
            }
            self.step(run, way)?;
            if run.footing() != Footing::Air {
                return Ok(());
            }
        }
        let Some(latest) = latest else { return Ok(()) };
        let depths = if has_air_jump(&latest) { &AIR_JUMP_DEPTHS[..] } else { &[AT_THE_TOP] };
        depths.iter().try_for_each(|&depth| self.leap(attempt.rewind(&latest), way, depth))
    }

    /// Holds a jump until it lands, making each air jump on falling `depth` tiles below the take-off.
    fn leap(&mut self, run: &mut Rollout, way: Input, depth: f32) -> Result<()> {
        let level = run.place().y + depth * run.game.stage().unit;
        let is_time = |run: &Rollout| has_air_jump(run) && run.velocity().y >= 0.0 && run.place().y >= level;
        let end = run.game.seconds() + LONGEST_LEAP_SECONDS;
        while run.goes_on && run.footing() == Footing::Air && run.game.seconds() < end {
            if is_time(run) {
                self.jump(run, way)?;
            }
            self.hold_until(run, way.jump(true), is_time)?;
        }
        Ok(())
    }

    /// Lets go of everything. The first to stand in a place stays until each mover has come by.
    fn wait(&mut self, run: &mut Rollout, is_first: bool) -> Result<()> {
        let stays = is_first && run.velocity() == Vec2::ZERO && self.resolution != Resolution::Fine;
        let end = run.game.seconds() + if stays { self.context.schedule.patience(&run.game) } else { 0.0 };
        self.hold(run, Input::default())?;
        while run.goes_on && run.game.seconds() < end {
            (0..run.steps_in(GLANCE_SECONDS)).try_for_each(|_| self.step(run, Input::default()))?;
            self.offer(run);
        }
        Ok(())
    }
}

fn has_air_jump(run: &Rollout) -> bool {
    player(&run.game).platformer().is_some_and(|hero| hero.air_jumps_left() > 0)
}

fn is_by_ladder(run: &Rollout) -> Result<bool> {
    let around = player(&run.game).bounds().expanded(0.25 * run.game.stage().unit);
    run.game.world().overlaps_any(around, Filter::default().ladders_only())
}
