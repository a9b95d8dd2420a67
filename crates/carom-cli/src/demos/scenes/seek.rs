//! A pull of constant size toward the pointer, and the steering behaviours that refine it.

use carom::{Agent, Bounds, Edge, PointMass, Result, Route, Vec2, Wander, vec2};

use super::prelude::*;

const ACCELERATION: Number = Number::new("acceleration", "px/s²", 700.0, [0.0, 10_000.0], 50.0);
const TOP_SPEED: Number = Number::new("top_speed", "px/s", 250.0, [0.0, 5000.0], 25.0);
const RADIUS: Number = Number::new("radius", "px", 200.0, [0.0, 1000.0], 20.0);

pub const LISTING: Listing = Listing {
    name: "seek",
    caption: "a steady pull toward the pointer overshoots; steering can do better",
    keys: &[("Pointer", "target"), ("Space", "behaviour")],
    numbers: &[ACCELERATION, TOP_SPEED, RADIUS],
    poster: 3.45,
    start,
};

const BEHAVIOURS: [&str; 6] = ["pull", "seek", "arrive", "flee", "wander", "follow a path"];

struct Seek {
    ball: PointMass,
    chosen: usize,
    target: Vec2,
    acceleration: Vec2,
    wander: Wander,
    route: Route,
    trail: Trail,
}

fn start(_: &Numbers) -> Result<Box<dyn Demo>> {
    Ok(Box::new(Seek {
        ball: PointMass::new([400.0, 100.0], 1.0)?,
        chosen: 0,
        target: vec2(700.0, 500.0),
        acceleration: Vec2::ZERO,
        wander: Wander::new(1),
        route: Route::new(
            [[150.0, 120.0], [650.0, 160.0], [420.0, 300.0], [640.0, 480.0], [180.0, 460.0]],
            40.0,
        )?
        .looped(),
        trail: Trail::default(),
    }))
}

impl Demo for Seek {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.chosen = (self.chosen + usize::from(controls.was_pressed(Key::Space))) % BEHAVIOURS.len();
        self.target = controls.pointer;
        let (at, velocity) = (self.ball.position(), self.ball.velocity());
        let agent = Agent::new(at, velocity, numbers[TOP_SPEED], numbers[ACCELERATION])?;
        let behaviour = BEHAVIOURS[self.chosen];
        self.acceleration = match behaviour {
            "pull" => (self.target - at).normalize_or_zero() * numbers[ACCELERATION],
            "seek" => agent.seek(self.target),
            "arrive" => agent.arrive(self.target, numbers[RADIUS]),
            "flee" => agent.flee(self.target, numbers[RADIUS]),
            "wander" => agent.wander(&mut self.wander, dt)?,
            _ => agent.follow_route(&mut self.route),
        };
        self.ball.set_max_speed(Some(numbers[TOP_SPEED]))?;
        self.ball.apply_acceleration(self.acceleration)?;
        self.ball.step(dt)?;
        if matches!(behaviour, "flee" | "wander") {
            self.ball.confine(&Bounds::new(VIEW, Edge::Wrap), BALL_SIZE)?;
        }
        self.trail.push(self.ball.position());
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        match BEHAVIOURS[self.chosen] {
            "arrive" | "flee" => picture.ring(self.target, numbers[RADIUS], 1.5, STONE),
            "follow a path" => {
                picture.path(&[self.route.points(), &self.route.points()[..1]].concat(), 2.0, STONE);
            }
            _ => {}
        }
        let at = self.ball.position();
        self.trail.draw(picture, CORAL);
        sketch::ball(picture, at, BALL_RADIUS, CORAL);
        sketch::force(picture, at, self.acceleration, "acceleration", GOLD);
        sketch::velocity(picture, at, self.ball.velocity());
        sketch::pointer(picture, self.target);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let behaviour = Reading::Word(BEHAVIOURS[self.chosen]);
        Ok(Report::of_one("ball", &self.ball, BALL_RADIUS).with("behaviour", behaviour))
    }

    fn script(&self, seconds: f32) -> Controls {
        script::pointing(script::in_turn(&[[700.0, 500.0], [200.0, 220.0], [560.0, 160.0]], 3.0, seconds))
    }
}
