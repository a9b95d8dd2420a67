//! Bullets, which look along their whole path for other dynamic bodies.

use super::Scratch;
use super::flight::IMMOVABLE;
use super::impacts::slot;
use crate::World;
use crate::math::{max, min};
use crate::space::Search;
use crate::world::record::Groups;
use crate::world::scene::Selection;

/// How many walls and bodies one bullet is followed past in a step.
const MAX_RICOCHETS: usize = 16;

impl World {
    /// Returns whether any body may have been moved.
    pub(super) fn shoot_bullets(&mut self, scratch: &mut Scratch, dt: f64) -> bool {
        let surveys = core::mem::take(&mut scratch.neighbours.surveys);
        let fast = || surveys.iter().flat_map(|survey| survey.fast.iter().copied());
        let usual_travel = surveys.iter().fold(0.0, |most, survey| max(most, f64::from(survey.usual_travel)));
        let mut moved = false;
        if fast().next().is_some() {
            for &bullet in surveys.iter().flat_map(|survey| &survey.bullets) {
                moved |= self.shoot(bullet, fast(), usual_travel, scratch, dt);
            }
        }
        scratch.neighbours.surveys = surveys;
        moved
    }

    fn shoot(
        &mut self,
        bullet: u32,
        fast: impl Iterator<Item = u32> + Clone,
        usual_travel: f64,
        scratch: &mut Scratch,
        dt: f64,
    ) -> bool {
        for ricochet in 0..MAX_RICOCHETS {
            let (wall_time, target) =
                self.look_ahead(bullet, fast.clone(), usual_travel, &scratch.elapsed, dt);
            match target {
                Some((time, other)) => {
                    self.wake_slot(other as usize);
                    if !self.collide([bullet.min(other), bullet.max(other)], time, scratch, dt) {
                        self.fly_until(bullet as usize, min(time + 1e-3 * dt, dt), scratch);
                    }
                    self.refile(other);
                }
                None if wall_time < dt => {
                    self.fly_until(bullet as usize, min(wall_time + 1e-6 * dt, dt), scratch)
                }
                None => return ricochet > 0,
            }
            self.refile(bullet);
        }
        true
    }

    fn refile(&mut self, index: u32) {
        self.dynamic.index.relocate(index as usize, self.dynamic.store.records[index as usize].position);
    }

    /// When a bullet meets a wall, and the first body that it meets before that.
    fn look_ahead(
        &self,
        bullet: u32,
        fast: impl Iterator<Item = u32> + Clone,
        usual_travel: f64,
        elapsed: &[f32],
        dt: f64,
    ) -> (f64, Option<(f64, u32)>) {
        let (record, now) = (self.record(slot(bullet)), f64::from(elapsed[bullet as usize]));
        let travel = record.expected_travel(dt - now, &self.rules);
        let meeting = |other: u32| {
            let meets = other != bullet && record.meets(self.record(slot(other)));
            meets.then(|| self.time_of_impact([bullet, other], elapsed, dt))?
        };
        // Among slow bodies, a slow bullet is found by the pair search like any other.
        let is_slow = travel.magnitude() <= f64::from(record.usual_reach(&self.rules));
        if is_slow && fast.clone().all(|other| meeting(other).is_none()) {
            return (dt, None);
        }
        let wall = self.probe(slot(bullet), IMMOVABLE).cast(record.position.precise(), travel);
        // The floor that a bullet rolls on does not end its path.
        let wall = wall.filter(|wall| wall.touch.normal.dot(record.support_normal()) < 0.99);
        let wall_time = wall.map_or(dt, |wall| now + (dt - now) * wall.touch.time);

        let mut first: Option<(f64, u32)> = None;
        let mut consider = |other: u32| {
            if let Some(time) = meeting(other)
                && time <= wall_time
                && first.is_none_or(|first| (time, other) < first)
            {
                first = Some((time, other));
            }
        };
        fast.for_each(&mut consider);
        let search = Search::sweep(&record.bounds().expanded(usual_travel), travel);
        let selection = Selection::met_by(slot(bullet), record, Groups::DYNAMIC);
        self.scene().search_bodies(&search, &selection, |other, _, _| consider(other.index() as u32));
        (wall_time, first)
    }
}
