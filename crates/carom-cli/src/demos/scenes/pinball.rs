//! Movers that turn, and bumpers.

use carom::{Body, BodyId, BodyKind, Capsule, Circle, Event, Mix, Outline, Result, Vec2, World, vec2};

use super::prelude::*;

const GRAVITY: Number = Number::new("gravity", "px/s²", 750.0, [100.0, 3000.0], 50.0);
const FLIP_RATE: Number = Number::new("flip_rate", "rad/s", 12.0, [2.0, 200.0], 2.0);
const KICK: Number = Number::new("bumper", "px/s", 300.0, [0.0, 2000.0], 50.0);

const MIDDLE: f32 = 400.0;
const RADIUS: f32 = 10.0;
/// A flipper rests this many radians below level, and rises as far above it.
const SWING: f32 = 0.5;
const BUMPERS: [Vec2; 3] = [vec2(400.0, 120.0), vec2(325.0, 200.0), vec2(475.0, 200.0)];
const GLOW_SECONDS: f32 = 0.2;

pub const LISTING: Listing = Listing {
    name: "pinball",
    caption: "a flipper throws with the speed of its surface, and a bumper adds its own",
    keys: &[("← →", "flip")],
    numbers: &[GRAVITY, FLIP_RATE, KICK],
    poster: 4.0,
    start: |_| Ok(Box::new(Pinball::new()?)),
};

struct Pinball {
    world: World,
    ball: BodyId,
    /// Each with its side: −1 for the left.
    flippers: Vec<(BodyId, f32)>,
    /// Each with the seconds for which it still glows.
    bumpers: Vec<(BodyId, f32)>,
    score: usize,
    lost: usize,
    trail: Trail,
}

impl Pinball {
    fn new() -> Result<Self> {
        let (mut world, mut flippers, mut bumpers) = (World::new(), Vec::new(), Vec::new());
        let arch = (0..=24_u8).map(|step| {
            vec2(MIDDLE, 200.0) + Vec2::from_angle(-std::f32::consts::PI * f32::from(step) / 24.0) * 190.0
        });
        world.add(Body::fixed(Outline::polyline(arch)?))?;
        for side in [-1.0, 1.0] {
            let at = |x: f32, y: f32| vec2(MIDDLE + side * x, y);
            world.add(Body::fixed(Outline::polyline([
                at(190.0, 200.0),
                at(190.0, 450.0),
                at(100.0, 508.0),
            ])?))?;
            // Rubber takes the ball's bounce away, so that it can be caught and aimed.
            let flipper =
                Body::mover(Capsule::new(at(100.0, 517.0), at(20.0, 517.0), 8.0)).pivot(at(100.0, 517.0));
            flippers.push((world.add(flipper.restitution(0.15).restitution_mix(Mix::Min))?, side));
            world.set_angle(flippers[flippers.len() - 1].0, -side * SWING)?;
            // Only the face of a slingshot kicks, so that the ball runs quietly down the lane behind it.
            world.add(Body::fixed(Outline::polygon([
                at(158.0, 350.0),
                at(158.0, 428.0),
                at(116.0, 456.0),
            ])?))?;
            let face = Capsule::new(at(148.0, 372.0), at(122.0, 438.0), 6.0);
            bumpers.push((world.add(Body::fixed(face))?, 0.0));
        }
        // This turns a ball that would only circle the table toward the middle.
        world.add(Body::fixed(Outline::polygon([[210.0, 220.0], [238.0, 280.0], [210.0, 300.0]])?))?;
        for center in BUMPERS {
            bumpers.push((world.add(Body::fixed(Circle::new(center, 24.0)))?, 0.0));
        }
        world.add(Body::mover(Capsule::new([366.0, 300.0], [434.0, 300.0], 4.0)).angular_velocity(3.0))?;
        let ball =
            world.add(Body::dynamic(Circle::new(Vec2::ZERO, RADIUS)).restitution(0.45).max_speed(1500.0))?;
        let mut scene = Self { world, ball, flippers, bumpers, score: 0, lost: 0, trail: Trail::default() };
        scene.serve()?;
        Ok(scene)
    }

    /// Up the right wall, a little differently each time.
    fn serve(&mut self) -> Result<()> {
        let height = 330.0 + 45.0 * (self.lost % 4) as f32;
        self.world.set_position(self.ball, [MIDDLE + 178.0, 400.0])?;
        self.world.set_velocity(self.ball, [0.0, -(2.0 * self.world.gravity().y * height).sqrt()])
    }
}

impl Demo for Pinball {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let (world, input) = (&mut self.world, controls.buttons());
        world.set_gravity([0.0, numbers[GRAVITY]])?;
        for &(flipper, side) in &self.flippers {
            let raised = if side < 0.0 { input.left } else { input.right };
            let way = side * if raised { SWING } else { -SWING } - world.body(flipper)?.angle();
            world.set_angular_velocity(flipper, (way / dt).clamp(-numbers[FLIP_RATE], numbers[FLIP_RATE]))?;
        }
        self.bumpers.iter().try_for_each(|&(bumper, _)| world.set_bumper(bumper, numbers[KICK]))?;
        world.step(dt)?;
        for (bumper, glow) in &mut self.bumpers {
            let hit = world
                .events()
                .iter()
                .any(|event| matches!(event, Event::Contact { other, .. } if other == bumper));
            *glow = if hit { GLOW_SECONDS } else { (*glow - dt).max(0.0) };
            self.score += 10 * usize::from(hit);
        }
        self.trail.push(world.position(self.ball)?);
        if !carom::contains(VIEW, world.position(self.ball)?) {
            self.lost += 1;
            self.serve()?;
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        for body in self.world.bodies().filter(|body| body.id() != self.ball) {
            let color = match self.bumpers.iter().find(|bumper| bumper.0 == body.id()) {
                Some(&(_, glow)) if glow > 0.0 => GOLD,
                Some(_) => CORAL,
                None if body.kind() == BodyKind::Mover => MINT,
                None => DIM,
            };
            body.shapes().for_each(|shape| picture.shape(shape, color));
        }
        self.trail.draw(picture, SKY);
        sketch::ball(picture, self.world.position(self.ball)?, RADIUS, SKY);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let ball = self.world.body(self.ball)?;
        let report = Report::of([Thing::body("ball", "ball", ball)])
            .with("speed", Reading::Number(ball.velocity().length()));
        Ok(report.with("score", Reading::Count(self.score)).with("lost", Reading::Count(self.lost)))
    }

    /// Flips when the ball is over a flipper, at another place along it each time.
    fn script(&self, seconds: f32) -> Controls {
        let at = self.world.position(self.ball).unwrap_or_default() - vec2(MIDDLE, 0.0);
        let mark = [72.0, 55.0, 80.0, 64.0][(self.score / 10 + self.lost) % 4];
        let due = at.y > 495.0 && at.x.abs() < mark && seconds % 2.0 < 1.8;
        script::holding([(Key::Left, due && at.x < 0.0), (Key::Right, due && at.x >= 0.0)])
    }
}
