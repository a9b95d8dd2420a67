//! A small view of a large world. Everything is drawn through `to_screen`, and only if visible.

use carom::{
    Body, BodyId, Camera, Circle, Event, Filter, Follow, Rect, Response, Result, Up, Vec2, World, vec2,
};
use carom_game::HudStyle;

use super::prelude::*;
use crate::view::hud;

const HALF_LIFE: Number = Number::new("half_life", "s", 0.2, [0.0, 10.0], 0.05);
const STIFFNESS: Number = Number::new("stiffness", "/s²", 30.0, [1.0, 1000.0], 5.0);
const FRICTION: Number = Number::new("friction", "/s", 5.0, [0.0, 200.0], 1.0);
const DEAD_ZONE: Number = Number::new("dead_zone", "px", 0.0, [0.0, 400.0], 20.0);
const LOOK_AHEAD: Number = Number::new("look_ahead", "s", 0.0, [0.0, 2.0], 0.1);
const ZOOM: Number = Number::new("zoom", "×", 1.0, [0.2, 4.0], 0.1);

const SCREEN: Rect = Rect { min: Vec2::ZERO, max: vec2(700.0, 500.0) };
const LAND: Rect = Rect { min: Vec2::ZERO, max: vec2(3000.0, 2000.0) };
const MODES: [&str; 4] = ["lagging", "spring", "locked", "centred"];
const SPEED: f32 = 260.0;
const LIVES: u32 = 3;
const BUILDING: u64 = 1;
const COIN: u64 = 2;
const ENEMY: u64 = 3;

pub const LISTING: Listing = Listing {
    name: "camera",
    caption: "screen position is world position less the camera's",
    keys: &[("Arrows", "move"), ("C", "camera"), ("H", "HUD")],
    numbers: &[HALF_LIFE, STIFFNESS, FRICTION, DEAD_ZONE, LOOK_AHEAD, ZOOM],
    poster: 3.2,
    start,
};

struct Town {
    world: World,
    hero: BodyId,
    velocity: Vec2,
    camera: Camera,
    mode: usize,
    hud: HudStyle,
    score: u32,
    lives: u32,
    events: Vec<&'static str>,
}

fn start(_: &Numbers) -> Result<Box<dyn Demo>> {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(2));
    sketch::enclose(&mut world, LAND)?;
    // Each block has a building in it, and a street along its top and its left side.
    for block in (0..13 * 8)
        .map(|index| vec2((index % 13) as f32 * 220.0 + 180.0, (index / 13) as f32 * 230.0 + 120.0))
    {
        let size = vec2(50.0 + 60.0 * random.f32(), 50.0 + 60.0 * random.f32());
        world.add(Body::fixed(Rect::from_corner(block + vec2(50.0, 55.0), size)).tag(BUILDING))?;
        for spot in [vec2(75.0, 0.0), vec2(145.0, 0.0), vec2(0.0, 115.0)] {
            let (tag, radius) = if random.u32(..7) == 0 { (ENEMY, 15.0) } else { (COIN, 9.0) };
            world.add(Body::fixed(Circle::new(block + spot, radius)).sensor().tag(tag))?;
        }
    }
    let hero = world.add(Body::actor(Circle::new([400.0, 350.0], 16.0)))?;
    let mut camera = Camera::new(SCREEN.size())?;
    camera.set_limits(Some(LAND))?;
    camera.jump_to(world.position(hero)?)?;
    let (velocity, hud, events) = (Vec2::ZERO, HudStyle::Numbers, Vec::new());
    Ok(Box::new(Town { world, hero, velocity, camera, mode: 0, hud, score: 0, lives: LIVES, events }))
}

impl Town {
    fn follow(&mut self, numbers: &Numbers, dt: f32) -> Result<()> {
        let (follow, offset) = match MODES[self.mode] {
            "lagging" => (Follow::lag(numbers[HALF_LIFE]), Vec2::ZERO),
            "spring" => (Follow::spring(numbers[STIFFNESS], numbers[FRICTION]), Vec2::ZERO),
            "locked" => (Follow::Locked, vec2(200.0, 100.0) / numbers[ZOOM]),
            _ => (Follow::Locked, Vec2::ZERO),
        };
        self.camera.set_follow(follow)?;
        self.camera.set_offset(offset)?;
        self.camera.set_zoom(numbers[ZOOM])?;
        self.camera.set_dead_zone([numbers[DEAD_ZONE]; 2])?;
        self.camera.set_look_ahead(numbers[LOOK_AHEAD], [200.0, 150.0])?;
        self.camera.update(self.world.position(self.hero)?, dt)
    }
}

impl Demo for Town {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.mode = (self.mode + usize::from(controls.was_pressed(Key::C))) % MODES.len();
        if controls.was_pressed(Key::H) {
            self.hud = if self.hud == HudStyle::Numbers { HudStyle::Stars } else { HudStyle::Numbers };
        }
        let wanted = controls.buttons().direction(Up::NegativeY) * SPEED * dt;
        self.velocity = self.world.move_by(self.hero, wanted, Response::Slide)?.delta / dt;
        self.world.step(dt)?;
        self.events.clear();
        while let Some(event) = self.world.next_event() {
            let Event::Entered { sensor, sensor_tag, .. } = event else { continue };
            self.world.remove(sensor)?;
            if sensor_tag == COIN {
                self.score += 1;
                self.events.push("coin");
            } else {
                (self.lives, self.score) =
                    if self.lives > 1 { (self.lives - 1, self.score) } else { (LIVES, 0) };
                self.camera.shake(14.0, 0.5)?;
                self.events.push("hurt");
            }
        }
        self.follow(numbers, dt)
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let (camera, zoom) = (&self.camera, self.camera.zoom());
        let on_screen =
            |rect: Rect| Rect::from_corners(camera.to_screen(rect.min), camera.to_screen(rect.max));
        picture.outline(on_screen(LAND), 4.0, STONE);
        let (hero, middle) = (camera.to_screen(self.world.position(self.hero)?), SCREEN.center());
        let mut visible = Vec::new();
        self.world.overlapping(camera.visible(), Filter::default().with_sensors(), &mut visible)?;
        for id in visible {
            let body = self.world.body(id)?;
            let place = on_screen(body.bounds());
            match body.tag() {
                BUILDING => picture.rounded_rect(place, 6.0 * zoom, STONE),
                COIN => sketch::ball(picture, place.center(), place.width() / 2.0, GOLD),
                ENEMY => {
                    let facing = (hero - place.center()).normalize_or_zero();
                    sketch::ship(picture, place.center(), facing, place.width() * 0.6, CORAL);
                }
                _ => {}
            }
        }
        picture.outline(Rect::from_center(middle, [numbers[DEAD_ZONE] * zoom; 2]), 1.5, DIM);
        sketch::ball(picture, hero, 16.0 * zoom, SKY);
        sketch::velocity(picture, hero, self.velocity * zoom);
        sketch::arrow(picture, hero, middle - hero, "camera", INK);
        hud::draw_counts(picture, SCREEN.width(), self.hud, self.score, self.lives);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let (Vec2 { x, y }, hero) = (self.camera.visible().min, self.world.body(self.hero)?);
        let report = Report::of_player(hero.bounds(), self.velocity, self.world.touching(self.hero)?);
        Ok(Report { camera: Point { x, y }, ..report }
            .with_events(&self.events)
            .with("mode", Reading::Word(MODES[self.mode]))
            .with("score", Reading::Count(self.score as usize))
            .with("lives", Reading::Count(self.lives as usize)))
    }

    /// Round a few blocks, with another camera and HUD for each side.
    fn script(&self, seconds: f32) -> Controls {
        const SIDE: f32 = 2.6;
        let (walking, hero) = (seconds - 0.25, self.world.position(self.hero).unwrap_or_default());
        if walking < 0.0 {
            return Controls::default();
        }
        let corners = [vec2(1060.0, 350.0), vec2(1060.0, 1040.0), vec2(400.0, 1040.0), vec2(400.0, 350.0)];

        let switches = [Key::C, Key::H].map(|key| (key, walking % SIDE > SIDE - 0.1));
        script::holding(
            script::arrows(script::in_turn(&corners, SIDE, walking) - hero, 10.0).into_iter().chain(switches),
        )
    }

    fn view(&self) -> Rect {
        SCREEN
    }
}
