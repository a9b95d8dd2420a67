//! Steal the gem and get back to the door unseen: `cargo run --example stealth`.

mod common;

use carom::{Body, BodyId, Circle, Event, Filter, FixedStep, Input, Rect, Response, Settings};
use carom::{TopDown, Tuning, Vec2, ViewCone, World, vec2};
use common::Result;
use macroquad::prelude::*;

/// `D` is the door, `*` the gem, and each arrow a guard who walks that way.
const MAP: [&str; 13] = [
    "####################",
    "#D..#........#.....#",
    "#...#.>......#...*.#",
    "#...#........#.....#",
    "#...#..##....#..#..#",
    "#......##.......#.v#",
    "#......##..^.......#",
    "#...#........###...#",
    "##.##..#.#...#.....#",
    "#..................#",
    "#.......<..........#",
    "#..##.......##.....#",
    "####################",
];
const TILE: f32 = 16.0;
const GUARD_SPEED: f32 = 2.0 * TILE;
/// Radians a second.
const GUARD_TURN: f32 = 2.0;
const WALLS: u32 = 0b01;
const PEOPLE: u32 = 0b10;

#[derive(Clone)]
struct Guard {
    body: BodyId,
    heading: Vec2,
    /// How far the guard has yet to turn before walking on, in radians.
    turn: f32,
}

impl Guard {
    fn patrol(&mut self, world: &mut World, dt: f32) -> Result {
        self.turn = (self.turn - GUARD_TURN * dt).max(0.0);
        if self.turn == 0.0 {
            let moved = world.move_by(self.body, self.heading * GUARD_SPEED * dt, Response::Stop)?;
            if !moved.hits().is_empty() {
                (self.heading, self.turn) = (-self.heading, std::f32::consts::PI);
            }
        }
        Ok(())
    }

    fn view(&self, world: &World) -> carom::Result<ViewCone> {
        ViewCone::new(world.position(self.body)?, self.heading.rotate_angle(self.turn), 0.5, 5.0 * TILE)
    }
}

#[derive(Clone)]
struct Game {
    world: World,
    thief: TopDown,
    guards: Vec<Guard>,
    gem: BodyId,
    door: BodyId,
    ending: Option<&'static str>,
}

impl Game {
    fn new(map: &[&str]) -> Result<Self> {
        let mut world = World::with_settings(Settings::default().gravity(Vec2::ZERO))?;
        let person = |center| Body::actor(Circle::new(center, 0.35 * TILE)).layers(PEOPLE);
        let cells = |wanted: char| {
            let columns =
                move |row: usize| map[row].match_indices(wanted).map(move |(column, _)| (column, row));
            (0..map.len()).flat_map(columns).map(|(x, y)| vec2(x as f32 + 0.5, y as f32 + 0.5) * TILE)
        };
        for center in cells('#') {
            world.add(Body::fixed(Rect::from_center(center, [TILE, TILE])).layers(WALLS))?;
        }
        let mut guards = Vec::new();
        for (arrow, heading) in [('>', Vec2::X), ('<', -Vec2::X), ('v', Vec2::Y), ('^', -Vec2::Y)] {
            for center in cells(arrow) {
                guards.push(Guard { body: world.add(person(center))?, heading, turn: 0.0 });
            }
        }
        let (start, gem) = cells('D').zip(cells('*')).next().ok_or("the map needs a door and a gem")?;
        let gem = world.add(Body::fixed(Circle::new(gem, 0.25 * TILE)).sensor())?;
        let door = world.add(Body::fixed(Rect::from_center(start, [TILE, TILE])).sensor())?;
        let body = world.add(person(start))?;
        let thief = TopDown::attach(&world, body, Tuning::default().run_speed(5.0 * TILE))?;
        Ok(Self { world, thief, guards, gem, door, ending: None })
    }

    fn step(&mut self, input: Input, dt: f32) -> Result {
        let (world, thief) = (&mut self.world, self.thief.body());
        self.thief.update(world, input, dt)?;
        for guard in &mut self.guards {
            guard.patrol(world, dt)?;
            if guard.view(world)?.sees_body(world, thief, Filter::default().mask(WALLS))? {
                self.ending = Some("Spotted!");
            }
        }
        world.step(dt)?;
        while let Some(event) = world.next_event() {
            if let Event::Entered { sensor, body, .. } = event
                && body == thief
            {
                if sensor == self.gem {
                    world.remove(sensor)?;
                } else if !world.contains(self.gem) {
                    self.ending = Some("A clean getaway!");
                }
            }
        }
        Ok(())
    }

    fn draw(&self) -> Result {
        let size = vec2(MAP[0].len() as f32, MAP.len() as f32) * TILE;
        let camera = common::camera_on(Rect::from_corner(Vec2::ZERO, size).expanded(TILE))?;
        let mut lit = Vec::new();
        for guard in &self.guards {
            guard.view(&self.world)?.visible_region(&self.world, Filter::default().mask(WALLS), &mut lit)?;
            common::draw_fan(&camera, &lit, Color::new(1.0, 0.9, 0.4, 0.3));
        }
        let thief = self.world.body(self.thief.body())?;
        for body in self.world.bodies().chain([thief]) {
            let color = match body.id() {
                id if id == self.thief.body() => WHITE,
                id if id == self.gem => SKYBLUE,
                id if id == self.door => DARKGREEN,
                _ if body.layers() == PEOPLE => RED,
                _ => DARKGRAY,
            };
            body.shapes().for_each(|shape| common::draw(&camera, shape, color));
        }
        let task =
            if self.world.contains(self.gem) { "Arrows move. Steal the gem." } else { "Now get back." };
        common::draw_status(&format!("{} R restarts.", self.ending.unwrap_or(task)));
        Ok(())
    }
}

#[macroquad::main("Carom stealth")]
async fn main() -> Result {
    let mut game = Game::new(&MAP)?;
    let mut clock = FixedStep::new(240.0)?;
    loop {
        if is_key_pressed(KeyCode::R) {
            game = Game::new(&MAP)?;
        }
        for _ in 0..clock.advance(get_frame_time())? {
            if game.ending.is_none() {
                game.step(common::input(common::ARROWS), clock.dt())?;
            }
        }
        game.draw()?;
        next_frame().await;
    }
}

#[test]
fn only_a_wall_hides_the_thief() -> Result {
    for (between, ending) in [("######", "A clean getaway!"), ("#....#", "Spotted!")] {
        let mut game = Game::new(&["######", "#D..*#", between, "#....#", "#..^.#", "######"])?;
        for step in 0..120 {
            if game.ending.is_none() {
                game.step(Input::default().right(step < 60).left(step >= 60), 1.0 / 60.0)?;
            }
        }
        assert_eq!(game.ending, Some(ending));
    }
    Ok(())
}
