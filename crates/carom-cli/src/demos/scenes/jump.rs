//! The platformer controller: a jump is a launch speed, allowed only from the ground.

use carom::{Body, Jump, Platformer, Rect, Result, Side, Tuning, Vec2, World, vec2};

use super::prelude::*;

pub const GRAVITY: Number = Number::new("gravity", "px/s²", 500.0, [50.0, 10_000.0], 50.0);
pub const LAUNCH: Number = Number::new("launch_speed", "px/s", 400.0, [25.0, 2000.0], 25.0);
pub const ACCELERATION: Number = Number::new("acceleration", "px/s²", 500.0, [50.0, 10_000.0], 50.0);
pub const FRICTION: Number = Number::new("friction", "px/s²", 300.0, [0.0, 10_000.0], 50.0);
pub const TOP_SPEED: Number = Number::new("top_speed", "px/s", 400.0, [25.0, 5000.0], 25.0);

pub const FLOOR: Rect = Rect { min: vec2(-100.0, 550.0), max: vec2(900.0, 650.0) };

/// The side walls stand just outside the view, and give back this share of the speed.
const SIDE_WALL: u64 = 1;
const REBOUND: f32 = 0.5;

pub const LISTING: Listing = Listing {
    name: "jump",
    caption: "a launch speed v under gravity g reaches v² / 2g at any frame rate",
    keys: &[("← →", "run"), ("↑ Space", "jump")],
    numbers: &[GRAVITY, LAUNCH, ACCELERATION, FRICTION, TOP_SPEED],
    poster: 3.0,
    start: |_| Ok(Box::new(Runner::new(&[FLOOR])?)),
};

pub struct Runner {
    pub world: World,
    pub hero: Platformer,
    pub air_jumps: u32,
    /// Since it last stood on the ground.
    pub launches: usize,
    /// The height of the feet at take-off, and at the top of the latest jump.
    take_off: f32,
    highest: f32,
    events: Vec<&'static str>,
    trail: Trail,
}

impl Runner {
    pub const START: Rect = Rect { min: vec2(385.0, 490.0), max: vec2(415.0, 550.0) };

    pub fn new(solids: &[Rect]) -> Result<Self> {
        let mut world = World::new();
        for &solid in solids {
            world.add(Body::fixed(solid))?;
        }
        for x in [-100.0, 800.0] {
            world.add(Body::fixed(Rect::from_corner([x, -500_000.0], [100.0, 501_000.0])).tag(SIDE_WALL))?;
        }
        let hero = Platformer::spawn(&mut world, Self::START, Tuning::default())?;
        let (feet, trail) = (Self::START.max.y, Trail::default());
        Ok(Self {
            world,
            hero,
            air_jumps: 0,
            launches: 0,
            take_off: feet,
            highest: feet,
            events: Vec::new(),
            trail,
        })
    }

    pub fn bounds(&self) -> Result<Rect> {
        Ok(self.world.body(self.hero.body())?.bounds())
    }

    /// A plain parabola: none of the controller's extras for feel.
    fn tuning(&self, numbers: &Numbers) -> Tuning {
        Tuning::default()
            .gravity(numbers[GRAVITY])
            .jump_height(numbers[LAUNCH] * numbers[LAUNCH] / (2.0 * numbers[GRAVITY]))
            .air_jumps(self.air_jumps)
            .run_speed(numbers[TOP_SPEED])
            .run_acceleration(numbers[ACCELERATION])
            .air_acceleration(numbers[ACCELERATION])
            .ground_friction(numbers[FRICTION])
            .air_friction(0.0)
            .max_fall_speed(10_000.0)
            .jump_cut(1.0)
            .apex_gravity(1.0)
            .fall_gravity(1.0)
            .coyote_time(0.0)
            .jump_buffer(0.0)
    }
}

impl Demo for Runner {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let mut input = controls.buttons();
        input.jump |= input.up;
        self.hero.set_tuning(&self.world, self.tuning(numbers))?;

        let (feet, run) = (self.bounds()?.max.y, self.hero.velocity().x);
        let report = self.hero.update(&mut self.world, input, dt)?;
        self.world.step(dt)?;
        let hit_wall = |side| report.moved.hits().iter().any(|hit| hit.tag == SIDE_WALL && hit.side == side);
        if hit_wall(if run < 0.0 { Side::Left } else { Side::Right }) {
            self.hero.set_velocity([-run * REBOUND, self.hero.velocity().y])?;
        }

        if report.jumped == Some(Jump::Ground) {
            (self.take_off, self.highest, self.launches) = (feet, feet, 0);
        }
        self.launches += usize::from(report.jumped.is_some());
        let bounds = self.bounds()?;
        self.highest = self.highest.min(bounds.max.y);
        self.events.clear();
        self.events.extend(report.jumped.map(|_| "jump").into_iter().chain(report.landed.map(|_| "land")));
        self.trail.push(vec2(bounds.center().x, bounds.max.y));
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let bounds = self.bounds()?;
        sketch::walls(picture, &self.world);
        if self.highest < self.take_off {
            let label = format!("the feet rose {:.0}", self.take_off - self.highest);
            picture.line([0.0, self.highest], [800.0, self.highest], 1.0, DIM.alpha(0.5));
            picture.text(&label, [10.0, self.highest - 12.0], 14.0, Align::Left, DIM);
        }
        self.trail.draw(picture, SKY);
        picture.rounded_rect(bounds, 4.0, SKY);
        picture.circle(bounds.center() + vec2(7.0 * self.hero.facing(), -16.0), 4.0, NIGHT);
        let gravity = if self.hero.is_grounded() { Vec2::ZERO } else { vec2(0.0, numbers[GRAVITY]) };
        sketch::force(picture, bounds.center(), gravity, "gravity", GOLD);
        sketch::velocity(picture, bounds.center(), self.hero.velocity());
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(Report::of_player(self.bounds()?, self.hero.velocity(), self.hero.touching())
            .with_events(&self.events)
            .with("apex", Reading::Number(self.take_off - self.highest))
            .with("grounded", Reading::Flag(self.hero.is_grounded())))
    }

    fn script(&self, seconds: f32) -> Controls {
        let during = |from, to| (from..to).contains(&(seconds % 7.6));
        let jump = (0.1..1.0).contains(&(seconds % 1.9));
        script::holding([(Key::Right, during(1.6, 2.0)), (Key::Left, during(3.7, 5.8)), (Key::Space, jump)])
    }
}
