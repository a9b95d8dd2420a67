//! Dynamic bodies among themselves: rows, piles, heaps and jams of any shapes and masses, at any step rate.

pub mod throngs;

use carom::{
    Body, BodyId, Capsule, Circle, Event, Polygon, Rect, Response, Segment, Settings, Shape, Vec2, World,
    vec2,
};

use crate::support::ledger::figure_of;
use crate::support::oracle::Figure;
use crate::support::random::{Dice, KINDS_WITH_AREA};
use crate::support::stage::{room, solid};

type Verdict = Result<(), String>;

const GRAVITY: f32 = 900.0;
/// Bodies that are no deeper in each other than this have parted.
const PARTED: f64 = 0.25;

/// The number of body-steps that were checked, or the first thing that went wrong.
pub fn run(seed: u64, verbose: bool) -> Result<u64, String> {
    let crowd = Crowd::new(seed, verbose);
    match seed % 8 {
        0..3 => crowd.play("row", Crowd::row),
        3 | 4 => crowd.play("pile", Crowd::pile),
        5 | 6 => crowd.play("heap", Crowd::heap),
        _ => crowd.play("jam", Crowd::jam),
    }
}

struct Crowd {
    dice: Dice,
    world: World,
    rate: u32,
    /// The greatest mass, where the least is 1.
    heaviest: f32,
    bodies: Vec<BodyId>,
    /// The least energy since anything drove them.
    least_energy: f64,
    reported: Vec<BodyId>,
    tick: u32,
    steps: u64,
    verbose: bool,
}

impl Crowd {
    fn new(seed: u64, verbose: bool) -> Self {
        let mut dice = Dice::new(seed);
        dice.origin = dice.pick(&[Vec2::ZERO, vec2(300.0, 100.0), vec2(-2000.5, 3000.25)]);
        let (rate, heaviest) =
            (dice.pick(&[30, 60, 60, 144, 240]), dice.pick(&[1.0, 3.0, 10.0, 100.0, 1000.0]));
        let mut world = World::with_settings(Settings::default().gravity([0.0, GRAVITY])).unwrap();
        // A world with many bodies searches for impacts in another way, even if most are far off.
        for index in 0..if seed % 3 == 1 { 600 } else { 0 } {
            let bystander = Body::dynamic(Circle::new([20.0 * index as f32, -200_000.0], 4.0));
            world.add(bystander.gravity_scale(0.0).mask(0)).unwrap();
        }
        let (bodies, reported) = (Vec::new(), Vec::new());
        Self {
            dice,
            world,
            rate,
            heaviest,
            bodies,
            least_energy: f64::MAX,
            reported,
            tick: 0,
            steps: 0,
            verbose,
        }
    }

    fn play(mut self, name: &str, scene: fn(&mut Self) -> Verdict) -> Result<u64, String> {
        scene(&mut self).map(|()| self.steps).map_err(|fault| {
            format!("a {name} of {} at {} Hz, tick {}: {fault}", self.bodies.len(), self.rate, self.tick)
        })
    }

    fn add(&mut self, body: Body) -> BodyId {
        let between = self.dice.between(0.0, 1.0);
        let body = body.mass(self.heaviest.powf(self.dice.pick(&[0.0, 1.0, between])));
        if self.verbose {
            println!("{body:?}");
        }
        self.bodies.push(self.world.add(body).unwrap());
        self.least_energy = f64::MAX;
        *self.bodies.last().unwrap()
    }

    fn step(&mut self) {
        self.world.step(1.0 / self.rate as f32).unwrap();
        (self.tick, self.steps) = (self.tick + 1, self.steps + self.bodies.len() as u64);
        let crushed =
            |event: &Event| if let Event::Crushed { body, .. } = event { Some(*body) } else { None };
        self.reported.extend(self.world.events().iter().filter_map(crushed));
        if self.verbose {
            let state = |&id| {
                self.world.body(id).map(|body| (body.position() - self.dice.origin, body.velocity())).unwrap()
            };
            let states = self
                .bodies
                .iter()
                .map(state)
                .map(|(at, v)| format!("({:.2} {:.2}|{:.1} {:.1})", at.x, at.y, v.x, v.y));
            println!("{}: {}", self.tick, states.collect::<String>());
        }
    }

    /// Energy may not rise by more than a thousandth of what is moving, and than lifting them out of the slight
    /// overlaps that a blow leaves: a quarter of a pixel for each body below, of which a few can be so at once.
    fn check_energy(&mut self) -> Verdict {
        let (gravity, mut kinetic, mut potential, mut mass) =
            (f64::from(self.world.gravity().y), 0.0, 0.0, 0.0);
        for body in self.bodies.iter().map(|&id| self.world.body(id).unwrap()) {
            let own = f64::from(body.mass());
            kinetic += own * f64::from(body.velocity().length_squared()) / 2.0;
            potential += own
                * f64::from(body.gravity_scale())
                * gravity
                * f64::from(self.dice.origin.y - body.position().y);
            mass += own;
        }
        let gain = kinetic + potential - self.least_energy;
        self.least_energy = self.least_energy.min(kinetic + potential + 1e-3 * kinetic);
        check(gain <= mass * (0.25 * self.bodies.len().min(6) as f64 * gravity + 0.5), || {
            format!("energy rose by {} a unit of mass", gain / mass)
        })
    }

    /// The pairs that are deeper in each other than `depth`.
    fn overlaps(&self, depth: f64) -> Vec<(BodyId, BodyId, f64)> {
        let figures: Vec<(BodyId, Figure)> =
            self.bodies.iter().map(|&id| (id, figure_of(&self.world, id))).collect();
        let pairs =
            figures.iter().enumerate().flat_map(|(index, a)| figures[..index].iter().map(move |b| (a, b)));
        let near = pairs.filter(|(a, b)| a.1.is_near(&b.1, 0.0));
        near.map(|(a, b)| (a.0, b.0, -a.1.gap(&b.1))).filter(|pair| pair.2 > depth).collect()
    }

    fn check_parted(&self) -> Verdict {
        let overlaps = self.overlaps(PARTED);
        check(overlaps.is_empty(), || format!("still overlapping: {overlaps:?}"))
    }

    fn check_none_crushed(&self) -> Verdict {
        check(self.reported.is_empty(), || format!("crushed, with room: {:?}", self.reported))
    }

    fn is_asleep(&self) -> bool {
        self.bodies.iter().all(|&id| self.world.body(id).unwrap().is_asleep())
    }

    /// A body that slides alone down a slope of tan θ = μ keeps its speed, for however long: a level floor with no
    /// friction, or 45° with a friction of 1. The slope's ends are rounded, so it may gain that share of gravity.
    fn only_gliders_are_awake(&mut self) -> bool {
        let motions = |crowd: &Self| -> Vec<_> {
            let bodies = crowd.bodies.iter().map(|&id| crowd.world.body(id).unwrap());
            bodies.filter(|body| !body.is_asleep()).map(|body| (body.friction(), body.velocity())).collect()
        };
        // It may be just about to meet something.
        (0..20).any(|_| {
            let before = motions(self);
            (0..self.rate / 2).for_each(|_| self.step());
            let (after, rounding) = (motions(self), 4.0 * f32::EPSILON * GRAVITY);
            let glides = |(&(friction, then), &(_, now)): (&(f32, Vec2), &(f32, Vec2))| {
                now.x != 0.0 && (now.y - friction * now.x.abs()).abs().max(now.distance(then)) <= rounding
            };
            before.len() == after.len() && before.iter().zip(&after).all(glides)
        })
    }

    /// Steps for up to 20 seconds, and returns whether they have fallen asleep.
    fn sleeps_soon(&mut self, each_step: &dyn Fn(&Self) -> Verdict) -> Result<bool, String> {
        for _ in 0..20 * self.rate {
            self.step();
            self.check_energy()?;
            each_step(self)?;
            if self.is_asleep() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With nothing to drive them, they lose energy and fall asleep apart.
    fn settle(&mut self, each_step: impl Fn(&Self) -> Verdict) -> Verdict {
        if self.sleeps_soon(&each_step)? { self.check_parted() } else { self.check_at_rest() }
    }

    fn check_at_rest(&mut self) -> Verdict {
        if self.only_gliders_are_awake() {
            return self.check_parted();
        }
        let awake = self
            .bodies
            .iter()
            .map(|&id| (id, self.world.body(id).unwrap()))
            .filter(|body| !body.1.is_asleep());
        let fastest = awake
            .map(|(id, body)| (id, body.velocity()))
            .max_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        Err(format!("still awake, such as {fastest:?}"))
    }

    /// A shape that is the same on both sides of each axis, so that a row of them stays straight.
    fn symmetric(&mut self, center: Vec2, half: Vec2) -> Shape {
        let (least, [x, y]) = (half.x.min(half.y), [vec2(half.x, 0.0), vec2(0.0, half.y)]);
        let arm = half - Vec2::splat(least);
        let corners = [x + y / 2.0, x / 2.0 + y, y - x / 2.0, y / 2.0 - x];
        match self.dice.below(4) {
            0 if arm == Vec2::ZERO => Circle::new(center, least).into(),
            0 => Capsule::new(center - arm, center + arm, least).into(),
            1 => Polygon::new(
                [corners, corners.map(|corner| -corner)].concat().into_iter().map(|corner| center + corner),
            )
            .unwrap()
            .into(),
            _ => Rect::from_corners(center - half, center + half).into(),
        }
    }

    /// Bodies in a line keep their order, whatever strikes its end.
    fn row(&mut self) -> Verdict {
        let (falls, origin) = (self.dice.chance(0.3), self.dice.origin);
        let axis = if falls {
            vec2(0.0, -1.0)
        } else {
            self.dice.pick(&[vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0)])
        };
        self.world.set_gravity([0.0, if falls { GRAVITY } else { 0.0 }]).unwrap();
        if falls || self.dice.chance(0.6) {
            solid(&mut self.world, Segment::new(origin - axis.perp() * 100.0, origin + axis.perp() * 100.0));
        }
        let restitution = self.dice.pick(&[0.0, 0.0, 0.5, if falls { 0.2 } else { 1.0 }]);
        let (count, gaps) = (
            self.dice.pick(&[2, 3, 5, 12, 30, 60]),
            self.dice.pick(&[[0.0; 2], [0.5, 1.0], [0.0, 4.0], [1.0, 30.0]]),
        );
        let (bullet, mut reached) = (self.dice.chance(0.4), 0.0);
        for index in 0..count {
            let sizes = [2.0, 4.0, 8.0, 8.0, 16.0];
            let (length, width) = (self.dice.pick(&sizes), self.dice.pick(&sizes));
            reached += self.dice.pick(&gaps) + length;
            let shape =
                self.symmetric(origin + axis * reached, axis.abs() * length + axis.perp().abs() * width);
            reached += length;
            let body = Body::dynamic(shape).restitution(restitution);
            let speed = if bullet {
                self.dice.pick(&[1000.0, 5000.0, 50_000.0])
            } else {
                self.dice.between(0.0, 2.0 * length) * self.rate as f32
            };
            self.add(match index + 1 == count {
                true if bullet && !falls => body.velocity(axis * -speed).bullet(),
                true if !falls => body.velocity(axis * -speed),
                _ => body,
            });
        }
        let in_order = |crowd: &Self| {
            let places =
                crowd.bodies.iter().map(|&id| (crowd.world.position(id).unwrap() - origin).dot(axis));
            check(places.clone().is_sorted(), || {
                format!("the order has changed: {:?}", places.collect::<Vec<_>>())
            })?;
            crowd.check_none_crushed()
        };
        if falls {
            return self.settle(in_order);
        }
        (0..self.rate).try_for_each(|_| {
            self.step();
            self.check_energy()?;
            in_order(self)
        })
    }

    /// Bodies fall into a bin, in which a mover, an actor and bullets may stir them, and then settle.
    fn pile(&mut self) -> Verdict {
        let (columns, origin) = (self.dice.pick(&[1, 2, 4, 8, 14]), self.dice.origin);
        let width = 20.0 * columns as f32 + self.dice.between(0.0, 10.0);
        room(&mut self.world, Rect::from_corner(origin - vec2(0.0, 3000.0), [width, 3000.0]), 4.0);
        let depth = self.dice.pick(&[0.0, 0.0, 0.5, 2.0]) * width;
        for side in [0.0, width].into_iter().filter(|_| depth > 0.0) {
            solid(
                &mut self.world,
                Segment::new(origin + vec2(side, -depth), origin + vec2(width / 2.0, 0.0)),
            );
        }
        let kinds = self.dice.pick(&[
            &KINDS_WITH_AREA[..],
            &KINDS_WITH_AREA[..2],
            &KINDS_WITH_AREA[1..2],
            &KINDS_WITH_AREA[..1],
        ]);
        let (friction, restitution) = (self.dice.pick(&[0.5, 1.0]), self.dice.pick(&[0.0, 0.0, 0.3]));
        for index in 0..columns * self.dice.pick(&[2, 5, 10]) {
            let cell =
                vec2(10.0 + 20.0 * (index % columns) as f32, -depth - 30.0 - 20.0 * (index / columns) as f32);
            let at = origin + cell + self.dice.vector(1.0);
            let shape = self.dice.shape_among(kinds, at, 7.0);
            self.add(Body::dynamic(shape).friction(friction).restitution(restitution));
        }
        if columns >= 4 && depth == 0.0 && self.dice.chance(0.5) {
            self.stir(width);
            return self.settle(|_| Ok(()));
        }
        self.settle(Self::check_none_crushed)
    }

    fn stir(&mut self, width: f32) {
        let origin = self.dice.origin;
        let paddle = self.world.add(Body::mover(Circle::new(origin + vec2(width / 2.0, -8.0), 8.0))).unwrap();
        let walker =
            self.world.add(Body::actor(Rect::from_corner(origin - vec2(0.0, 16.0), [12.0, 16.0]))).unwrap();
        for tick in 0..2 * self.rate {
            let phase = 6.0 * tick as f32 / self.rate as f32;
            self.world.set_velocity(paddle, [width * phase.cos(), -20.0]).unwrap();
            self.world.move_by(walker, [60.0 / self.rate as f32, 0.0], Response::Slide).unwrap();
            if tick % (self.rate / 2) == 0 {
                let shot = Body::dynamic(Circle::new(origin + vec2(width / 2.0, -400.0), 2.0)).bullet();
                let aside = self.dice.between(-100.0, 100.0);
                self.add(shot.velocity([aside, 1500.0]));
            }
            self.step();
        }
        [paddle, walker].into_iter().for_each(|id| self.world.remove(id).unwrap());
    }

    /// Bodies that are put inside each other part within a second, and are not thrown.
    fn heap(&mut self) -> Verdict {
        let (origin, weightless) = (self.dice.origin, self.dice.chance(0.4));
        self.world.set_gravity([0.0, if weightless { 0.0 } else { GRAVITY }]).unwrap();
        // Open ground, a corner, a shaft or a tunnel.
        let (left, right, top) = self.dice.pick(&[
            (-999.0, 999.0, -999.0),
            (-10.0, 999.0, -999.0),
            (-12.0, 12.0, -999.0),
            (-999.0, 999.0, -24.0),
        ]);
        room(&mut self.world, Rect::from_corners(origin + vec2(left, top), origin + vec2(right, 0.0)), 4.0);
        let (scatter, restitution) = (self.dice.pick(&[0.0, 0.0, 1.0]), self.dice.pick(&[0.0, 0.0, 0.5]));
        let crates = self.dice.chance(0.3);
        for _ in 0..self.dice.pick(&[2, 2, 3, 5, 8]) {
            let at = origin + vec2(0.0, -10.0) + self.dice.vector(scatter);
            let shape = if crates {
                Rect::from_center(at, [16.0, 16.0]).into()
            } else {
                self.dice.shape_among(&KINDS_WITH_AREA, at, 7.0)
            };
            self.add(Body::dynamic(shape).restitution(restitution));
        }
        for tick in 1..=self.rate {
            let before: Vec<_> = self.bodies.iter().map(|&id| self.world.position(id).unwrap()).collect();
            self.step();
            let fall = self.world.gravity().y * tick as f32 / self.rate as f32;
            let mass: f32 = self.bodies.iter().map(|&id| self.world.body(id).unwrap().mass()).sum();
            for (&id, before) in self.bodies.iter().zip(before) {
                let body = self.world.body(id).unwrap();
                let (speed, pace) =
                    (body.velocity().length(), body.position().distance(before) * self.rate as f32);
                // At most, it has all the energy that falling has given them.
                let most = fall * (mass / body.mass()).sqrt();
                check(speed <= most && pace <= most + 320.0, || {
                    format!("{id:?} has {speed} px/s, and went at {pace}")
                })?;
                check(!body.is_asleep() || self.overlaps(PARTED).iter().all(|pair| pair.0 != id), || {
                    format!("{id:?} sleeps inside another")
                })?;
            }
        }
        self.check_none_crushed()?;
        self.check_parted()
    }

    /// Bodies with no room are reported: in a box that is too small, or under a press.
    fn jam(&mut self) -> Verdict {
        let (origin, count, size) =
            (self.dice.origin, self.dice.pick(&[2, 3, 6]), self.dice.pick(&[8.0, 16.0, 40.0]));
        let (pressed, height) = (self.dice.chance(0.5), size * count as f32);
        let lid = if pressed { height + 200.0 } else { height - self.dice.between(1.0, size / 2.0) };
        let inside = Rect::from_corner(origin - vec2(0.0, lid), [size, lid]);
        if pressed {
            solid(&mut self.world, Rect::from_corner(origin - vec2(200.0, 0.0), [400.0, 8.0]));
            let press = Body::mover(Rect::from_corner(origin - vec2(100.0, height + 102.0), [200.0, 100.0]));
            self.world.add(press.velocity([0.0, self.dice.pick(&[10.0, 30.0, 200.0])])).unwrap();
        } else {
            room(&mut self.world, inside, 4.0);
        }
        let pitch = size.min((lid - size) / (count - 1) as f32);
        for level in 0..count {
            let center = origin + vec2(size / 2.0, -size / 2.0 - pitch * level as f32);
            let round = !pressed && self.dice.chance(0.3);
            self.add(if round {
                Body::dynamic(Circle::new(center, size / 2.0))
            } else {
                Body::dynamic(Rect::from_center(center, [size, size]))
            });
        }
        for _ in 0..self.rate / 2 {
            self.step();
        }
        check(!self.reported.is_empty(), || "no crush was reported".into())?;
        let is_crushed = |id: BodyId| self.world.body(id).unwrap().is_crushed();
        let silent: Vec<_> =
            self.overlaps(1.0).into_iter().filter(|&(a, b, _)| !is_crushed(a) && !is_crushed(b)).collect();
        check(pressed || silent.is_empty(), || format!("overlapping, and not crushed: {silent:?}"))
    }
}

fn check(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}
