//! Leaps: every way of leaving the ground, as one rule for pressing the buttons.
//!
//! The rule reads positions, not a clock, so it corrects itself and holds at any step rate. The same code
//! flies a leap when a link is made, when a follower rehearses it, and in the game.

use carom::{Input, Touching, Vec2};

use super::gait::{Gait, Pose, stick};

/// A character that has not moved for this many seconds is stuck.
const STALL: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// It steers off the edge.
    Step,
    /// It runs to this x, and jumps.
    Jump(f32),
    /// It runs to this x, and drops through the floor.
    Drop(f32),
}

/// Heights are measured upward, whichever way y points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub start: Start,
    pub target: Vec2,
    /// Whether it catches a ladder at the target.
    pub grabs: bool,
    /// An x to make for first, until it has fallen to a height: round the edge that it leaves.
    pub out: Option<(f32, f32)>,
    /// An x to keep to while it is lower than the target: clear of the edge that it lands on.
    pub beside: Option<f32>,
    /// It cuts a jump short so as to peak at this height.
    pub peak: f32,
    /// It jumps again when it falls below this height.
    pub rejump: f32,
    /// Whether it puts that off until it is `beside`: out from under the ledge that it lands on.
    pub waits: bool,
    /// With no jump left, it has missed when it falls below this height.
    pub lowest: f32,
}

impl Leap {
    /// Straight at the target, with full jumps, and air jumps only when it is falling short.
    pub fn new(gait: &Gait, start: Start, target: Vec2) -> Self {
        let height = gait.height(target);
        let (rejump, lowest) = (height - gait.tolerance, height - 2.0 * gait.unit);
        Self {
            start,
            target,
            grabs: false,
            out: None,
            beside: None,
            peak: f32::INFINITY,
            rejump,
            waits: false,
            lowest,
        }
    }
}

/// A leap in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    leap: Leap,
    /// The direction of its run up, until it has taken off.
    run_up: Option<f32>,
    from_ladder: bool,
    has_left: bool,
    has_flown: bool,
    was_knocked: bool,
    velocity: Vec2,
    holds_jump: bool,
    last: Vec2,
    stalled: f32,
}

impl Flight {
    pub fn new(leap: Leap, pose: Pose<'_>) -> Self {
        let run_up = match leap.start {
            Start::Step => None,
            Start::Jump(x) | Start::Drop(x) => Some((x - pose.at.x).signum()),
        };
        let from_ladder = pose.is_on_ladder();
        Self {
            leap,
            run_up,
            from_ladder,
            has_left: false,
            has_flown: false,
            was_knocked: false,
            velocity: pose.character.velocity(),
            holds_jump: false,
            last: pose.at,
            stalled: -pose.dt,
        }
    }

    /// The buttons for this step, or `None` once it has landed, missed or stuck.
    pub fn input(&mut self, gait: &Gait, pose: Pose<'_>) -> Option<Input> {
        self.feel_for_knocks(gait, pose);
        self.has_flown |= pose.is_airborne();
        self.has_left |= self.has_flown || (self.from_ladder && !pose.is_on_ladder());
        let has_moved =
            std::mem::replace(&mut self.last, pose.at).distance(pose.at) > gait.tolerance * pose.dt;
        self.stalled = if has_moved { 0.0 } else { self.stalled + pose.dt };
        if (self.has_left && !pose.is_airborne()) || self.stalled > STALL {
            return None;
        }
        let input = match (self.run_up, self.leap.start) {
            (Some(way), Start::Jump(x) | Start::Drop(x)) => {
                if (x - pose.at.x) * way > gait.tolerance {
                    return Some(stick(
                        if pose.is_on_ladder() { gait.tilt_toward(pose, x, 1.0) } else { way },
                        0.0,
                    ));
                }
                (self.run_up, self.has_left) = (None, true);
                let drops = matches!(self.leap.start, Start::Drop(_));
                stick(self.tilt(gait, pose), 0.0).jump(true).down(drops)
            }
            _ => self.fly(gait, pose)?,
        };
        self.holds_jump = input.jump;
        Some(input)
    }

    /// Whether a miss says nothing about the leap: the character was knocked, or was stunned and would not jump.
    pub fn is_excused(&self) -> bool {
        self.was_knocked || (self.holds_jump && !self.has_flown)
    }

    /// Notes a change of velocity in the air that no button, wall or ceiling explains.
    fn feel_for_knocks(&mut self, gait: &Gait, pose: Pose<'_>) {
        let (touching, velocity) = (pose.character.touching(), pose.character.velocity());
        let change = velocity - std::mem::replace(&mut self.velocity, velocity);
        let is_free = self.has_flown && pose.is_airborne() && touching == Touching::default();
        let steering = 2.0 * (gait.air_acceleration + gait.air_friction) * pose.dt;
        self.was_knocked |=
            is_free && (change.x.abs() > steering || (gait.height(change) > 0.0 && !self.holds_jump));
    }

    fn tilt(&mut self, gait: &Gait, pose: Pose<'_>) -> f32 {
        let (leap, height) = (&mut self.leap, gait.height(pose.at));
        leap.out = leap.out.filter(|&(_, until)| height > until);
        let beside = leap.beside.filter(|_| height < gait.height(leap.target) - gait.tolerance);
        let x = leap.out.map(|(x, _)| x).or(beside).unwrap_or(leap.target.x);
        gait.tilt_toward(pose, x, f32::INFINITY)
    }

    fn fly(&mut self, gait: &Gait, pose: Pose<'_>) -> Option<Input> {
        let (tilt, leap) = (self.tilt(gait, pose), &self.leap);
        let (height, rise) = (gait.height(pose.at), gait.height(pose.character.velocity()));
        let can_jump = pose.character.air_jumps_left() > 0 && leap.rejump > f32::NEG_INFINITY;
        if rise < 0.0 && height < leap.lowest && !can_jump {
            return None;
        }
        let is_in_line = (leap.target.x - pose.at.x).abs() <= 0.25 * gait.unit && height >= leap.lowest;
        let is_over = is_in_line && (leap.grabs || height >= gait.height(leap.target));
        let is_under =
            |x: f32| (x - pose.at.x) * (x - leap.target.x) > 0.0 && (x - pose.at.x).abs() > gait.unit / 2.0;
        let is_early =
            leap.waits && leap.beside.is_some_and(is_under) && height > leap.lowest - gait.jump_height;
        let wants_jump = can_jump && pose.is_airborne() && rise <= 0.0 && height < leap.rejump && !is_early;
        let jump = if wants_jump && !(is_over && height >= gait.height(leap.target)) {
            !self.holds_jump
        } else {
            let cut_peak = height + rise * rise / (2.0 * gait.gravity * gait.jump_cut);
            self.holds_jump && rise > -gait.apex_speed && (rise <= 0.0 || cut_peak < leap.peak)
        };
        Some(stick(tilt, 0.0).jump(jump).up(leap.grabs && is_over && self.has_left))
    }
}
