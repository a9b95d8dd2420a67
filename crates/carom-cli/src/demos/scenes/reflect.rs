//! A ball and a ray leave a wall at the angle they came in, whatever the angle of the wall.

use carom::{Capsule, Circle, Impact, Result, Segment, Shape, Vec2, bounce, raycast, sweep, vec2};

use super::prelude::*;

const WALL_ANGLE: Number = Number::new("wall_angle", "°", 25.0, [-360.0, 360.0], 5.0);
const RESTITUTION: Number = Number::new("restitution", "×", 1.0, [0.0, 1.0], 0.05);
const BOUNCES: Number = Number::new("bounces", "bounces", 5.0, [0.0, 100.0], 1.0).whole();
const LAMP: Vec2 = vec2(90.0, 300.0);

pub const LISTING: Listing = Listing {
    name: "reflect",
    caption: "v − 2(n·v)n turns a ball or a ray off a wall at any angle",
    keys: &[("Pointer", "aim the ray")],
    numbers: &[WALL_ANGLE, RESTITUTION, BOUNCES],
    poster: 2.2,
    start: |numbers| {
        let (ball, velocity) = (Circle::new([200.0, 120.0], BALL_RADIUS), vec2(320.0, 130.0));
        let walls = walls(numbers[WALL_ANGLE]);
        Ok(Box::new(Reflect { walls, ball, velocity, aim: VIEW.center(), trail: Trail::default() }))
    },
};

struct Reflect {
    walls: Vec<Shape>,
    ball: Circle,
    velocity: Vec2,
    aim: Vec2,
    trail: Trail,
}

fn walls(degrees: f32) -> Vec<Shape> {
    let room = [[20.0, 150.0], [170.0, 20.0], [700.0, 40.0], [780.0, 420.0], [600.0, 580.0], [40.0, 550.0]];
    let sides =
        (0..room.len()).map(|corner| Segment::new(room[corner], room[(corner + 1) % room.len()]).into());
    let (pivot, arm) = (vec2(380.0, 340.0), Vec2::from_angle(degrees.to_radians()) * 110.0);
    sides
        .chain([Capsule::new(pivot - arm, pivot + arm, 6.0).into(), Circle::new([610.0, 190.0], 45.0).into()])
        .collect()
}

impl Reflect {
    /// The earliest of the impacts that `cast` finds, one wall at a time.
    fn first(&self, cast: impl Fn(&Shape) -> Option<Impact>) -> Option<Impact> {
        self.walls.iter().filter_map(cast).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

impl Demo for Reflect {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        (self.walls, self.aim) = (walls(numbers[WALL_ANGLE]), controls.pointer);
        // Go as far as the first wall, bounce, and carry on for the time that is left.
        let mut time_left = dt;
        for _ in 0..4 {
            let delta = self.velocity * time_left;
            let Some(impact) = self.first(|wall| sweep(self.ball, delta, wall)) else {
                self.ball.center += delta;
                break;
            };
            self.ball.center += delta * impact.fraction;
            self.velocity = bounce(self.velocity, impact.normal, numbers[RESTITUTION]);
            time_left *= 1.0 - impact.fraction;
        }
        self.trail.push(self.ball.center);
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        self.walls.iter().for_each(|wall| picture.shape(wall, DIM));
        let (mut from, mut direction) = (LAMP, (self.aim - LAMP).normalize_or_zero());
        for count in 0..=numbers[BOUNCES] as u32 {
            let Some(impact) = self.first(|wall| raycast(from, from + direction * 1000.0, wall)) else {
                break;
            };
            picture.line(from, impact.point, 3.0, GOLD.alpha(0.2 + 2.4 / (3.0 + count as f32)));
            sketch::arrow(picture, impact.point, impact.normal * 40.0, "n", CORAL);
            // Rounding can leave the point just behind a wall that has no thickness.
            (from, direction) = (impact.point + impact.normal * 0.01, direction.reflect(impact.normal));
        }
        picture.star(LAMP, 16.0, GOLD);
        self.trail.draw(picture, SKY);
        sketch::ball(picture, self.ball.center, BALL_RADIUS, SKY);
        sketch::velocity(picture, self.ball.center, self.velocity);
        sketch::pointer(picture, self.aim);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let ball = Thing::new("ball", "ball", Shape::from(self.ball).bounds(), self.velocity);
        Ok(Report::of([ball]).with("speed", Reading::Number(self.velocity.length())))
    }

    fn script(&self, seconds: f32) -> Controls {
        script::pointing(LAMP + Vec2::from_angle(0.2 * seconds - 0.25) * 150.0)
    }
}
