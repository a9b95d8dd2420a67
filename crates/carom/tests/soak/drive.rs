//! One tick of random play.

use carom::{Event, MoveOptions, Response, Vec2};

use crate::checks::{Verdict, ensure};
use crate::generate::{HALF, Role, Trial};
use crate::support::ledger::figure_of;

const SPEEDS: [f32; 6] = [1.0, 60.0, 200.0, 600.0, 5000.0, 500_000.0];

impl Trial {
    pub fn tick(&mut self) -> Verdict {
        if self.dice.chance(0.01) && !self.cast.is_empty() {
            let leaver = self.cast.swap_remove(self.dice.below(self.cast.len())).id;
            self.log(format_args!("remove {leaver:?}"));
            self.world.remove(leaver).unwrap();
            self.add_member();
        }
        self.steer_movers();
        for index in 0..self.cast.len() {
            self.play(index)?;
        }
        let restored = self.dice.chance(0.02).then(|| self.world.clone());
        let events = step(&mut self.world, self.dt);
        self.log(format_args!("step: {events:?}"));
        if let Some(mut restored) = restored {
            let same =
                step(&mut restored, self.dt) == events && restored.state_hash() == self.world.state_hash();
            ensure!(same, "a snapshot stepped differently");
        }
        self.check_step(&events)
    }

    fn steer_movers(&mut self) {
        for index in 0..self.movers.len() {
            let id = self.movers[index];
            let away = self.world.position(id).unwrap() - self.dice.origin;
            let speed = self.dice.pick(&SPEEDS[..5]);
            let velocity = match away.length() > HALF {
                true => away.normalize_or_zero() * -speed,
                false if self.dice.chance(0.03) => self.dice.delta(speed),
                false => continue,
            };
            self.log(format_args!("{id:?} at {:?} goes at {velocity:?}", self.world.position(id)));
            self.world.set_velocity(id, velocity).unwrap();
        }
    }

    fn play(&mut self, index: usize) -> Verdict {
        let (dice, member) = (&mut self.dice, &mut self.cast[index]);
        let (id, input, speed) = (member.id, &mut member.input, dice.pick(&SPEEDS));
        let keys = [
            &mut input.left,
            &mut input.right,
            &mut input.up,
            &mut input.down,
            &mut input.jump,
            &mut input.dash,
        ];
        if let Some(key) = keys.into_iter().nth(dice.below(40)) {
            *key = !*key;
        }
        // Left at top speed, one elastic ball would take most of the run's time.
        let is_wild = self.world.velocity(id).unwrap().length() > 2000.0;
        let (input, kick) =
            (*input, dice.chance(if is_wild { 0.3 } else { 0.01 }).then(|| dice.delta(speed)));
        let moved = match &mut member.role {
            Role::Actor => return self.move_actor(index, speed),
            Role::Dynamic => {
                if let Some(velocity) = kick {
                    self.world.set_velocity(id, velocity).unwrap();
                    self.log(format_args!("{id:?} is kicked to {velocity:?}"));
                }
                return Ok(());
            }
            Role::Platformer(hero) => {
                kick.inspect(|&velocity| hero.knock_back(velocity, 0.2).unwrap());
                hero.update(&mut self.world, input, self.dt).unwrap().moved
            }
            Role::TopDown(hero) => hero.update(&mut self.world, input, self.dt).unwrap().moved,
        };
        self.log(format_args!("{id:?} with {input:?} and kick {kick:?}: {moved:?}"));
        self.check_moved(index, &moved)
    }

    fn move_actor(&mut self, index: usize, speed: f32) -> Verdict {
        let (id, dice) = (self.cast[index].id, &mut self.dice);
        let fall = if dice.chance(0.5) { self.world.gravity() * (self.dt * 0.1) } else { Vec2::ZERO };
        let delta = dice.delta(speed * self.dt) + fall;
        let response =
            dice.pick(&[Some(Response::Stop), Some(Response::Slide), Some(Response::Bounce), None]);
        let walk = MoveOptions::walk().step_height(6.0).floor_snap(6.0).corner_correction(4.0);
        let options = response.map_or(walk, MoveOptions::from);

        let start = figure_of(&self.world, id);
        let preview = self.world.preview_move(id, delta, options).unwrap();
        let moved = self.world.move_by(id, delta, options).unwrap();
        self.log(format_args!("{id:?} from {start:?} by {delta:?} with {response:?}: {moved:?}"));
        let foreseen = (preview.position, preview.hits()) == (moved.position, moved.hits());
        ensure!(foreseen, "{id:?} previewed {preview:?} and did {moved:?}");
        if response == Some(Response::Stop) || (response.is_some() && moved.hits().is_empty()) {
            self.check_straight_move(index, &start, delta, &moved)?;
        }
        self.check_moved(index, &moved)
    }
}

fn step(world: &mut carom::World, dt: f32) -> Vec<Event> {
    world.step(dt).unwrap();
    std::iter::from_fn(|| world.next_event()).collect()
}
