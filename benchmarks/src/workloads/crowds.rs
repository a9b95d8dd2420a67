//! Many dynamic bodies that collide. One operation is one step.

use std::collections::VecDeque;
use std::fmt;

use carom::{Rect, Vec2, vec2};
use fastrand::Rng;

use crate::engines::{DEFAULT_SIMULATORS, Dynamics, SIMULATORS, Simulator};
use crate::race::{self, Answer, Contender, Outcome, Rules, within};
use crate::scenes::{DT, Particle, Piece, Scene, TILE, between, direction, point_in, square, swarm, walls};

/// CPU seconds a step.
pub fn time_steps(engine: &mut dyn Dynamics, steps: usize) -> f64 {
    race::time(steps, || (0..steps).for_each(|_| engine.step()))
}

/// 10,000 elastic balls without gravity.
pub fn balls(rules: Rules) -> Outcome {
    let (scene, arena) = &swarm::balls(10_000);
    let contender = |&(name, load): &Simulator| {
        Contender::new(name, move || {
            let mut engine = load(scene);
            time_steps(&mut *engine, 30);
            move || (time_steps(&mut *engine, 20), Survey::of(&*engine, scene, *arena, arena.center()))
        })
    };
    race::run(rules, 12.0, SIMULATORS[..3].iter().map(contender).collect())
}

/// 5,000 bullets at 1,200 px/s ricochet among 1,000 slow balls, 64 pillars and each other.
pub fn bullets(rules: Rules) -> Outcome {
    const PLOT: f32 = 512.0;
    let (mut rng, arena) = (Rng::with_seed(14), square(8.0 * PLOT));
    let radii =
        [swarm::radii(&mut rng, 1000).iter().map(|radius| 2.0 * radius).collect(), vec![1.5; 5000]].concat();
    let mut scene = swarm::balls_in(&mut rng, &radii, arena);
    for bullet in &mut scene.particles[1000..] {
        (bullet.velocity, bullet.bullet) = (direction(&mut rng) * 1200.0, true);
    }
    for plot in 0..64 {
        let plot = square(PLOT).translated(vec2((plot % 8) as f32, (plot / 8) as f32) * PLOT);
        let size = if rng.bool() { [TILE, 8.0 * TILE] } else { [8.0 * TILE, TILE] };
        let is_clear =
            |&pillar: &Rect| !scene.particles.iter().any(|it| carom::touches(it.piece.shape(), pillar));
        let mut places = std::iter::repeat_with(|| Rect::from_center(point_in(&mut rng, plot), size));
        scene.fixed.extend(places.find(is_clear).map(Piece::from));
    }
    let scene = &scene;
    // Every window starts afresh, before the bullets have given much of their speed to the balls.
    let contender = |&(name, load): &Simulator| {
        Contender::new(name, move || {
            move || {
                let mut engine = load(scene);
                time_steps(&mut *engine, 5);
                (time_steps(&mut *engine, 20), Survey::of(&*engine, scene, arena, arena.center()))
            }
        })
    };
    race::run(rules, 4.0, SIMULATORS[..3].iter().map(contender).collect())
}

/// 2,000 elastic balls fly among 2,000 fixed sensors, and each step's events are read.
pub fn sensors(rules: Rules) -> Outcome {
    const STEPS: usize = 60;
    let ((mut scene, arena), mut rng) = (swarm::balls(2000), Rng::with_seed(11));
    scene.sensors.extend((0..2000).map(|_| Piece::circle(point_in(&mut rng, arena), 8.0)));
    let scene = &scene;
    let contender = |&(name, load): &Simulator| {
        Contender::new(name, move || {
            move || {
                let (mut engine, mut entries) = (load(scene), 0);
                (0..5).for_each(|_| _ = engine.step_and_count_entries());
                let seconds =
                    race::time(STEPS, || entries = (0..STEPS).map(|_| engine.step_and_count_entries()).sum());
                (seconds, Entries(entries))
            }
        })
    };
    race::run(rules, 4.0, SIMULATORS[..3].iter().map(contender).collect())
}

struct Entries(usize);

impl Answer for Entries {
    /// The peers look only at the end of a step, and miss a few grazes.
    fn agrees_with(&self, other: &Self) -> bool {
        within(0.1, self.0 as f64, other.0 as f64)
    }
}

impl fmt::Display for Entries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} entries", self.0)
    }
}

/// 1,000 boxes and balls fall into a bin. Every window is the first five seconds of the same five
/// piles: how soon any one of them sleeps is a matter of luck.
pub fn pile(rules: Rules) -> Outcome {
    let piles = &[1, 2, 3, 4, 5].map(falling_pile);
    let contender = |(name, load): Simulator| {
        Contender::new(name, move || {
            move || {
                let settle = |(scene, bin): &(Scene, Rect)| {
                    let mut engine = load(scene);
                    let seconds = time_steps(&mut *engine, 300);
                    (seconds, Survey::of(&*engine, scene, *bin, vec2(bin.center().x, bin.max.y)))
                };
                let (seconds, surveys): (Vec<_>, _) = piles.iter().map(settle).unzip();
                (seconds.iter().sum::<f64>() / piles.len() as f64, Piles(surveys))
            }
        })
    };
    // With one substep or iteration the pile sinks into itself and never sleeps, which is also slower.
    race::run(rules, 4.0, DEFAULT_SIMULATORS.map(contender).into())
}

fn falling_pile(seed: u64) -> (Scene, Rect) {
    const COLUMNS: usize = 50;
    const PITCH: f32 = 18.0;
    let mut rng = Rng::with_seed(seed);
    let bin = square(COLUMNS as f32 * PITCH + PITCH);
    let particles = (0..1000).map(|index| {
        let (column, row) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let stagger = row % 2.0 / 2.0 + between(&mut rng, -0.05, 0.05);
        let center = vec2((column + 0.75 + stagger) * PITCH, bin.max.y - (row + 1.0) * PITCH);
        Particle { friction: 0.5, ..Particle::new(Piece::random(&mut rng, center, 4.0, 8.0)) }
    });
    let particles = particles.collect();
    (Scene { particles, gravity: vec2(0.0, 900.0), sleep: true, ..Scene::of_fixed(walls(bin, TILE)) }, bin)
}

/// 5,000 seekers press on a player, who fires 200 bullets a second into them.
pub fn horde(rules: Rules) -> Outcome {
    let seekers = (0..Horde::SEEKERS).map(|index| {
        // A sunflower spiral is round and even, and this one is loose enough that none overlap.
        let place = (index + 20) as f32;
        Particle::new(Piece::circle(Vec2::from_angle(place * 2.399_963) * place.sqrt() * 6.3, 5.0))
    });
    let mut particles: Vec<_> = seekers.collect();
    Rng::with_seed(10).shuffle(&mut particles);
    let scene = &Scene { particles, ..Scene::of_fixed([Piece::circle(Vec2::ZERO, Horde::PLAYER_RADIUS)]) };
    let field = Rect::from_center(Vec2::ZERO, Vec2::splat(2000.0));
    let contender = |(name, load): Simulator| {
        Contender::new(name, move || {
            let mut horde = Horde { engine: load(scene), bullets: VecDeque::new(), frame: 0, fired: 0 };
            (0..120).for_each(|_| horde.advance());
            move || {
                let seconds = race::time(15, || (0..15).for_each(|_| horde.advance()));
                (seconds, Survey::of(&*horde.engine, scene, field, Vec2::ZERO))
            }
        })
    };
    race::run(rules, 3.0, SIMULATORS.map(contender).into())
}

struct Horde {
    engine: Box<dyn Dynamics>,
    bullets: VecDeque<usize>,
    frame: usize,
    fired: usize,
}

impl Horde {
    const SEEKERS: usize = 5000;
    const SPEED: f32 = 60.0;
    const ACCELERATION: f32 = 120.0;
    const PLAYER_RADIUS: f32 = 12.0;
    const BULLETS_A_SECOND: usize = 200;
    const LIVE_BULLETS: usize = 50;

    /// Steers, fires and steps: a game pays for all three.
    fn advance(&mut self) {
        for seeker in 0..Self::SEEKERS {
            let wanted = -self.engine.position(seeker).normalize_or_zero() * Self::SPEED;
            let velocity = self.engine.velocity(seeker);
            let change = (wanted - velocity).clamp_length_max(Self::ACCELERATION * DT);
            self.engine.set_velocity(seeker, velocity + change);
        }
        self.frame += 1;
        while self.fired < self.frame * Self::BULLETS_A_SECOND / 60 {
            let aim = Vec2::from_angle(self.fired as f32);
            let shot = Particle::new(Piece::circle(aim * (Self::PLAYER_RADIUS + 2.0), 1.5));
            let bullet = Particle { velocity: aim * 600.0, mass: 0.25, bullet: true, ..shot };
            self.bullets.push_back(self.engine.add(&bullet));
            self.fired += 1;
        }
        for spent in self.bullets.drain(..self.bullets.len().saturating_sub(Self::LIVE_BULLETS)) {
            self.engine.remove(spent);
        }
        self.engine.step();
    }
}

/// How many of a scene's particles have their centre outside `area`.
pub fn escaped(engine: &dyn Dynamics, scene: &Scene, area: Rect) -> usize {
    (0..scene.particles.len()).filter(|&body| !carom::contains(area, engine.position(body))).count()
}

/// The state of a crowd. Crowds are chaotic, so only their totals can agree.
struct Survey {
    escaped: usize,
    /// The mean offset from the point that the crowd gathers round, along each axis, had it not sunk into itself.
    spread: [f64; 2],
    deepest_overlap: f32,
}

impl Survey {
    fn of(engine: &dyn Dynamics, scene: &Scene, area: Rect, focus: Vec2) -> Self {
        let placed =
            |(body, particle): (usize, &Particle)| Piece { center: engine.position(body), ..particle.piece };
        let mut pieces: Vec<_> = scene.particles.iter().enumerate().map(placed).collect();
        let depths = overlaps(&mut pieces, &scene.fixed);
        // Soft contacts shorten each chain of bodies by about this share.
        let sunk =
            depths.iter().sum::<f32>() / pieces.iter().map(|piece| 2.0 * piece.half_size().y).sum::<f32>();
        let mean = |axis: fn(Vec2) -> f32| {
            pieces.iter().map(|piece| f64::from(axis(piece.center - focus).abs())).sum::<f64>()
                / pieces.len() as f64
        };
        let spread = [mean(|offset| offset.x), mean(|offset| offset.y)];
        Self {
            escaped: escaped(engine, scene, area),
            spread: spread.map(|offset| offset / f64::from(1.0 - sunk)),
            deepest_overlap: depths.into_iter().fold(0.0, f32::max),
        }
    }
}

/// Sorts the pieces, and returns the deepest overlap of each. By sort and sweep, so that no contender's index is trusted.
fn overlaps(pieces: &mut [Piece], fixed: &[Piece]) -> Vec<f32> {
    let left = |piece: &Piece| piece.center.x - piece.half_size().x;
    pieces.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let mut depths = vec![0.0_f32; pieces.len()];
    for (index, a) in pieces.iter().enumerate() {
        let later = pieces.iter().enumerate().skip(index + 1);
        let beside = later.take_while(|(_, b)| left(b) < a.center.x + a.half_size().x);
        let is_level = |b: &Piece| (a.center.y - b.center.y).abs() < a.half_size().y + b.half_size().y;
        for (other, b) in beside.chain(fixed.iter().map(|wall| (index, wall))).filter(|(_, b)| is_level(b)) {
            let depth = carom::contact(a.shape(), b.shape()).map_or(0.0, |contact| contact.depth);
            for piece in [index, other] {
                depths[piece] = depths[piece].max(depth);
            }
        }
    }
    depths
}

impl Answer for Survey {
    fn agrees_with(&self, other: &Self) -> bool {
        self.escaped + other.escaped == 0
            && (0..2).all(|axis| within(0.25, self.spread[axis], other.spread[axis]))
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { escaped, spread: [x, y], deepest_overlap } = self;
        write!(f, "spread {x:.0} × {y:.0} px, deepest overlap {deepest_overlap:.2} px, {escaped} escaped")
    }
}

/// A pile is only faster if it is no deeper in itself.
struct Piles(Vec<Survey>);

impl Answer for Piles {
    fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a.agrees_with(b))
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a.deepest_overlap <= b.deepest_overlap)
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let deepest = self.0.iter().max_by(|a, b| a.deepest_overlap.total_cmp(&b.deepest_overlap));
        deepest.map_or(Ok(()), |survey| survey.fmt(f))
    }
}
