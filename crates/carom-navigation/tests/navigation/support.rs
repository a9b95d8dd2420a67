//! Levels typed as text, and a character that follows a graph through one.

use carom::{Body, Event, Platformer, Rect, Shape, Tuning, Vec2, World, vec2};
use carom_levels::{Level, Loader, Role};
use carom_navigation::{Follower, GraphOptions, LinkKind, PlatformGraph, Progress};

pub const DT: f32 = 1.0 / 60.0;

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_corner([x, y], [width, height])
}

pub fn level(rows: &[&str]) -> Level {
    Loader::new().read_alone("level", rows.join("\n").as_bytes()).unwrap()
}

pub fn avoiding_hazards() -> GraphOptions {
    GraphOptions::default().hazard_tag(Role::Hazard.tag())
}

/// The default, a slow heavy one with a single jump, and a fast floaty one that steers badly.
pub fn tunings(tile: f32) -> [Tuning; 3] {
    let plain = Tuning::default();
    let heavy =
        plain.run_speed(5.0 * tile).air_jumps(0).jump_height(4.2 * tile).fall_gravity(1.8).coyote_time(0.0);
    let floaty = plain.run_speed(13.0 * tile).air_jumps(2).jump_height(2.4 * tile).time_to_apex(0.5);
    let floaty = floaty.run_acceleration(35.0 * tile).ground_friction(20.0 * tile);
    [plain, heavy, floaty.air_acceleration(22.0 * tile).air_friction(6.0 * tile)]
}

#[derive(Clone)]
pub struct Walker {
    pub world: World,
    pub graph: PlatformGraph,
    pub character: Platformer,
    pub follower: Follower,
    pub dt: f32,
    pub is_hurt: bool,
}

impl Walker {
    pub fn new(mut world: World, shape: impl Into<Shape>, tuning: Tuning, options: GraphOptions) -> Self {
        let shape = shape.into();
        let graph = PlatformGraph::new(&world, shape, tuning, options).unwrap();
        let body = world.add(Body::actor(shape)).unwrap();
        let character = Platformer::attach(&world, body, tuning).unwrap();
        Self { world, graph, character, follower: Follower::new(), dt: DT, is_hurt: false }
    }

    /// At the `P` of a level, and the point at its `G`.
    pub fn in_level(rows: &[&str], tuning: Tuning) -> (Self, Vec2) {
        let level = level(rows);
        let center = |role| {
            let bounds = level.things().iter().find(|thing| thing.role() == Some(role)).unwrap().bounds();
            vec2(bounds.center().x, (bounds.center().y / 16.0 - 0.01).floor() * 16.0 + 9.0)
        };
        let shape = Rect::from_center(center(Role::Player), [12.0, 14.0]);
        (Self::new(level.world().unwrap(), shape, tuning, avoiding_hazards()), center(Role::Goal))
    }

    pub fn position(&self) -> Vec2 {
        self.world.position(self.character.body()).unwrap()
    }

    pub fn place(&mut self, at: Vec2) {
        self.world.set_position(self.character.body(), at).unwrap();
        self.character.reset();
        (self.follower, self.is_hurt) = (Follower::new(), false);
    }

    pub fn step(&mut self, target: Vec2) -> Progress {
        let input = self.follower.input(&self.graph, &self.world, &self.character, target, self.dt).unwrap();
        self.character.update(&mut self.world, input, self.dt).unwrap();
        self.world.step(self.dt).unwrap();
        let is_harm = |event: &Event| matches!(event, Event::Entered { sensor_tag, .. } if *sensor_tag == Role::Hazard.tag());
        self.is_hurt |= self.world.events().iter().any(is_harm);
        self.follower.progress()
    }

    /// The seconds that it takes to get to a point unhurt, if it does so within `limit`.
    pub fn go(&mut self, target: Vec2, limit: f32) -> Option<f32> {
        let steps = (0..(limit / self.dt) as u32).position(|_| self.step(target) == Progress::Arrived)?;
        let is_there = self.position().distance(target) <= self.world.length_unit() / 4.0;
        (is_there && !self.is_hurt).then_some(steps as f32 * self.dt)
    }

    /// How the route to a point goes, without its walks.
    pub fn moves(&self, target: Vec2) -> Option<Vec<LinkKind>> {
        let route = self.graph.route(self.position(), target).unwrap()?;
        let mut kinds: Vec<LinkKind> = route.iter().map(|link| link.kind()).collect();
        kinds.dedup_by(|a, b| a == b && *a == LinkKind::Climb);
        kinds.retain(|&kind| kind != LinkKind::Walk);
        Some(kinds)
    }

    /// Makes random trips that the graph calls possible, and describes those that it does not finish.
    pub fn failed_trips(&mut self, count: usize, seed: u64) -> Vec<String> {
        let (mut dice, places) = (fastrand::Rng::with_seed(seed), self.graph.places().collect::<Vec<_>>());
        let mut failed = Vec::new();
        for _ in 0..count {
            let start = places[dice.usize(..places.len())];
            let goals = self.graph.reachable(start).unwrap();
            let goal = goals[dice.usize(..goals.len())];
            let planned: f32 =
                self.graph.route(start, goal).unwrap().unwrap().iter().map(|link| link.seconds()).sum();
            self.place(start);
            // A place may be on a ladder.
            let hold = carom::Input::default().stick(0.0, 0.001).unwrap();
            self.character.update(&mut self.world, hold, 1e-5).unwrap();
            if self.go(goal, 2.0 * planned + 5.0).is_none() {
                let (progress, at, is_hurt) = (self.follower.progress(), self.position(), self.is_hurt);
                failed.push(format!("{start:?} to {goal:?}: {progress:?} at {at:?}, hurt: {is_hurt}"));
            }
        }
        failed
    }
}
