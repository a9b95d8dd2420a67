//! Breakout: `cargo run --example breakout`.

mod common;

use carom::{Body, BodyId, Circle, Event, FixedStep, Input, Rect, Response, Settings, Vec2, World, vec2};
use common::Result;
use macroquad::prelude::*;

const COURT: Rect = Rect { min: Vec2::ZERO, max: vec2(400.0, 300.0) };
const PADDLE: Vec2 = vec2(60.0, 8.0);
const PADDLE_SPEED: f32 = 360.0;
const BALL_SPEED: f32 = 220.0;
/// A brick's tag is the number of its row, from 1. Everything else has the default, 0.
const ROWS: [Color; 5] = [RED, ORANGE, GOLD, GREEN, SKYBLUE];

struct Game {
    world: World,
    paddle: BodyId,
    ball: Option<BodyId>,
    bricks: u32,
    lives: u32,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::with_settings(Settings::default().gravity(Vec2::ZERO))?;
        world.add(Body::fixed(Rect::from_corner([-8.0, -8.0], [COURT.width() + 16.0, 8.0])))?;
        for x in [-8.0, COURT.max.x] {
            world.add(Body::fixed(Rect::from_corner([x, 0.0], [8.0, COURT.height()])))?;
        }
        let mut bricks = 0;
        for row in 1..=ROWS.len() {
            for column in 0..10 {
                let corner = vec2(1.0 + 40.0 * column as f32, 20.0 + 14.0 * row as f32);
                world.add(Body::fixed(Rect::from_corner(corner, [38.0, 12.0])).tag(row as u64))?;
                bricks += 1;
            }
        }
        let paddle = world.add(Body::actor(Rect::from_center([200.0, 280.0], PADDLE)))?;
        Ok(Self { world, paddle, ball: None, bricks, lives: 3 })
    }

    fn is_over(&self) -> bool {
        self.bricks == 0 || self.lives == 0
    }

    fn step(&mut self, input: Input, dt: f32) -> Result {
        let world = &mut self.world;
        let stride = vec2(input.horizontal() * PADDLE_SPEED * dt, 0.0);
        let paddle = world.move_by(self.paddle, stride, Response::Stop)?.position;
        if self.ball.is_none() && input.jump {
            let ball = Body::dynamic(Circle::new(paddle - vec2(0.0, 10.0), 4.0)).restitution(1.0);
            self.ball = Some(world.add(ball.velocity(rebound(0.3)))?);
        }

        world.step(dt)?;
        while let Some(event) = world.next_event() {
            if let Event::Contact { body: ball, other, other_tag, point, .. } = event {
                if other == self.paddle {
                    world.set_velocity(ball, rebound((point.x - paddle.x) / (PADDLE.x / 2.0)))?;
                } else if other_tag > 0 && world.remove(other).is_ok() {
                    self.bricks -= 1;
                }
            }
        }

        if let Some(ball) = self.ball
            && world.position(ball)?.y > COURT.max.y
        {
            world.remove(ball)?;
            (self.ball, self.lives) = (None, self.lives - 1);
        }
        Ok(())
    }

    fn draw(&self) -> Result {
        let camera = common::camera_on(COURT.expanded(28.0))?;
        for body in self.world.bodies() {
            let color = (body.tag() as usize).checked_sub(1).map_or(LIGHTGRAY, |row| ROWS[row]);
            body.shapes().for_each(|shape| common::draw(&camera, shape, color));
        }
        common::draw_status(&match (self.bricks, self.lives) {
            (0, _) => "You win! R restarts.".to_owned(),
            (_, 0) => "Game over. R restarts.".to_owned(),
            (bricks, lives) => format!("Bricks: {bricks}   Lives: {lives}   Arrows move, Space serves."),
        });
        Ok(())
    }
}

/// The ball's velocity off a place on the paddle, from -1 at its left end to 1 at its right.
fn rebound(place: f32) -> Vec2 {
    vec2(0.0, -BALL_SPEED).rotate_angle(place)
}

#[macroquad::main("Carom breakout")]
async fn main() -> Result {
    let mut game = Game::new()?;
    let mut clock = FixedStep::new(240.0)?;
    loop {
        if is_key_pressed(KeyCode::R) {
            game = Game::new()?;
        }
        for _ in 0..clock.advance(get_frame_time())? {
            if !game.is_over() {
                game.step(common::input(common::ARROWS), clock.dt())?;
            }
        }
        game.draw()?;
        next_frame().await;
    }
}

#[test]
fn following_the_ball_clears_the_wall_and_never_changes_its_speed() -> Result {
    let mut game = Game::new()?;
    game.step(Input::default().jump(true), 1.0 / 60.0)?;
    for step in 0..60_000 {
        let ball = game.world.body(game.ball.ok_or("the ball was lost")?)?;
        assert!((ball.velocity().length() - BALL_SPEED).abs() < 0.01);
        let aim = (step / 97 % 5 - 2) as f32 * 8.0;
        let lead = ball.position().x + aim - game.world.position(game.paddle)?.x;
        game.step(Input::default().left(lead < -3.0).right(lead > 3.0), 1.0 / 60.0)?;
    }
    assert_eq!(game.bricks, 0);
    Ok(())
}
