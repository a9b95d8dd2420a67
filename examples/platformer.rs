//! A platformer that plays a Tiled map: `cargo run --example platformer [MAP]`.

mod common;

use carom::{Body, BodyId, Camera, Event, Filter, FixedStep, Follow, Input, Interpolator, MoveOptions};
use carom::{Platformer, Rect, Tuning, World};
use carom_levels::{Level, Motion, Role};
use common::Result;
use macroquad::prelude::*;

const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/starter/starter.tmx");
/// A layer that the hero passes through. Everything else is on the first.
const ENEMIES: u32 = 0b10;

#[derive(Clone)]
struct Game {
    world: World,
    hero: Platformer,
    /// Each with the speed at which it walks to the right.
    enemies: Vec<(BodyId, f32)>,
    /// Each with the place where it started.
    movers: Vec<(BodyId, carom::Vec2, Motion)>,
    /// The body of each of the level's things that has one, by its index there.
    things: Vec<(usize, BodyId)>,
    seconds: f64,
    coins: u32,
    ending: Option<&'static str>,
}

impl Game {
    fn new(level: &Level) -> Result<Self> {
        // The level puts its terrain in the world. What to make of the rest is up to the game.
        let mut world = level.world()?;
        let tile = world.length_unit();
        let map = level.bounds();
        for x in [map.min.x - tile, map.max.x] {
            world
                .add(Body::fixed(Rect::from_corners([x, map.min.y - 20.0 * tile], [x + tile, map.max.y])))?;
        }
        let (mut enemies, mut movers, mut things) = (Vec::new(), Vec::new(), Vec::new());
        for (index, thing) in level.things().iter().enumerate() {
            let Some(role) = thing.role() else { continue };
            let bounds = if thing.is_point() { standing(thing.feet(), tile) } else { thing.bounds() };
            let body = match role {
                Role::Coin | Role::Goal => Body::fixed(bounds).sensor(),
                Role::Enemy => Body::actor(bounds).layers(ENEMIES),
                Role::Mover => Body::mover(thing.outline()),
                Role::Crate => Body::dynamic(bounds),
                _ => continue,
            };
            let id = world.add(body.tag(role.tag()))?;
            things.push((index, id));
            enemies.extend((role == Role::Enemy).then_some((id, 2.0 * tile)));
            match thing.path() {
                Some(path) => world.set_path(id, Some(path.clone()), 0.0)?,
                None => movers.extend(thing.motion().map(|motion| (id, bounds.center(), motion))),
            }
        }
        let start = level.player().ok_or("the map has no player")?.feet();
        let hero = Platformer::spawn(&mut world, standing(start, 0.8 * tile), Tuning::default())?;
        world.set_mask(hero.body(), !ENEMIES)?;
        Ok(Self { world, hero, enemies, movers, things, seconds: 0.0, coins: 0, ending: None })
    }

    fn step(&mut self, level: &Level, input: Input, dt: f32) -> Result {
        self.seconds += f64::from(dt);
        for &(mover, start, motion) in &self.movers {
            self.world.set_target(mover, start + motion.offset_at(self.seconds), dt)?;
        }
        self.walk_enemies(dt)?;
        let falling = self.hero.velocity().y > 0.0;
        let report = self.hero.update(&mut self.world, input, dt)?;
        if report.crushed || report.moved.position.y > level.bounds().max.y {
            self.ending = Some("Ouch!");
        }
        self.meet_enemies(falling)?;

        self.world.step(dt)?;
        while let Some(event) = self.world.next_event() {
            if let Event::Entered { sensor, sensor_tag, body, .. } = event
                && body == self.hero.body()
            {
                match Role::from_tag(sensor_tag) {
                    Some(Role::Coin) if self.world.remove(sensor).is_ok() => self.coins += 1,
                    Some(Role::Hazard) => self.ending = Some("Ouch!"),
                    Some(Role::Goal) => self.ending = Some("You made it!"),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// They turn at a wall, or before a step that would end in the air.
    fn walk_enemies(&mut self, dt: f32) -> Result {
        let fall = 10.0 * self.world.length_unit();
        for (enemy, speed) in &mut self.enemies {
            let ahead = self.world.preview_move(*enemy, vec2(*speed, fall) * dt, MoveOptions::walk())?;
            let at_ledge = self.world.touching(*enemy)?.floor.is_some() && ahead.touching.floor.is_none();
            if at_ledge || ahead.delta.x == 0.0 {
                *speed = -*speed;
            }
            self.world.move_by(*enemy, vec2(*speed, fall) * dt, MoveOptions::walk())?;
        }
        Ok(())
    }

    fn meet_enemies(&mut self, falling: bool) -> Result {
        let (hero, mut met) = (self.world.body(self.hero.body())?.bounds(), Vec::new());
        self.world.overlapping(hero, Filter::default().mask(ENEMIES), &mut met)?;
        for enemy in met {
            if falling {
                self.world.remove(enemy)?;
                self.enemies.retain(|&(other, _)| other != enemy);
                self.hero.launch(2.0 * self.world.length_unit())?;
            } else {
                self.ending = Some("Ouch!");
            }
        }
        Ok(())
    }

    /// `alpha` is how far the frame falls between the last two steps.
    fn draw(
        &self,
        level: &Level,
        textures: &[Texture2D],
        camera: &Camera,
        smooth: &Interpolator,
        alpha: f32,
    ) -> Result {
        let [red, green, blue] = level.background().unwrap_or([27, 34, 64]);
        clear_background(Color::from_rgba(red, green, blue, 255));
        let place = |body| smooth.position(&self.world, body, alpha);
        let (has_art, mut drawn) = (!textures.is_empty(), Vec::new());
        if has_art {
            level.visit_art(camera.visible(), self.seconds, |sprite| {
                if sprite.thing.is_none() {
                    common::draw_sprite(camera, textures, &sprite, carom::Vec2::ZERO);
                }
            });
            for &(thing, body) in self.things.iter().filter(|(_, body)| self.world.contains(*body)) {
                let moved = place(body)? - level.things()[thing].bounds().center();
                for sprite in level.art_of(thing, self.seconds) {
                    common::draw_sprite(camera, textures, &sprite, moved);
                    drawn.push(body);
                }
            }
        }
        let mut parts = Vec::new();
        self.world.parts_in(camera.visible(), Filter::default().with_sensors(), &mut parts)?;
        for part in parts {
            let role = Role::from_tag(part.tag).unwrap_or(Role::Player);
            if !(has_art && role.is_terrain() || drawn.contains(&part.body)) {
                let lag = place(part.body)? - self.world.position(part.body)?;
                common::draw(camera, part.shape.translated(lag), color(role));
            }
        }
        let hint = self.ending.unwrap_or("Arrows move, Space jumps.");
        common::draw_status(&format!("Coins: {}   {hint} R restarts.", self.coins));
        Ok(())
    }
}

fn standing(feet: carom::Vec2, size: f32) -> Rect {
    Rect::from_corner([feet.x - size / 2.0, feet.y - size], [size, size])
}

fn color(role: Role) -> Color {
    match role {
        Role::Player => WHITE,
        Role::Coin => GOLD,
        Role::Goal => GREEN,
        Role::Enemy | Role::Hazard => RED,
        Role::Solid => GRAY,
        _ => BROWN,
    }
}

#[macroquad::main("Carom platformer")]
async fn main() -> Result {
    let level = Level::open(std::env::args_os().nth(1).unwrap_or(STARTER.into()))?;
    // Without its images, a map is drawn in plain shapes.
    let textures: Result<Vec<_>> = level.textures().iter().map(common::load_texture).collect();
    let textures = textures.inspect_err(|error| eprintln!("{error}")).unwrap_or_default();
    let start = Game::new(&level)?;
    let mut game = start.clone();
    let (mut clock, mut smooth) = (FixedStep::new(60.0)?, Interpolator::new());
    let mut camera = Camera::new([screen_width(), screen_height()])?;
    camera.set_zoom(40.0 / level.length_unit())?;
    camera.set_limits(Some(level.bounds()))?;
    camera.set_follow(Follow::lag(0.1))?;
    camera.jump_to(game.world.position(game.hero.body())?)?;

    loop {
        if is_key_pressed(KeyCode::R) {
            (game, smooth) = (start.clone(), Interpolator::new());
        }
        for _ in 0..clock.advance(get_frame_time())? {
            smooth.record(&game.world);
            if game.ending.is_none() {
                game.step(&level, common::input(common::ARROWS), clock.dt())?;
            }
        }
        camera.set_view_size([screen_width(), screen_height()])?;
        camera.update(smooth.position(&game.world, game.hero.body(), clock.alpha())?, get_frame_time())?;
        game.draw(&level, &textures, &camera, &smooth, clock.alpha())?;
        next_frame().await;
    }
}

#[test]
fn a_coin_a_stomp_and_the_goal() -> Result {
    let play = |map: &str| -> Result<Game> {
        let level = carom_levels::Loader::new().read_alone("test.txt", map.as_bytes())?;
        let mut game = Game::new(&level)?;
        for step in 0..300 {
            if game.ending.is_none() {
                game.step(&level, Input::default().right(step > 60), 1.0 / 60.0)?;
            }
        }
        Ok(game)
    };
    let won = play(".P.....\n.......\n.E..o.G\n#######")?;
    assert_eq!((won.coins, won.enemies.len(), won.ending), (1, 0, Some("You made it!")));
    assert_eq!(play("P....E.#\n########")?.ending, Some("Ouch!"));
    Ok(())
}
