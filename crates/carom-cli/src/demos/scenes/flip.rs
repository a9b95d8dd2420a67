//! A character with an up of its own, among things that keep the world's.

use carom::{
    Body, BodyId, BodyKind, Circle, Event, Input, MoverPath, Platformer, Rect, Result, Tuning, Up, Vec2,
    World, vec2,
};

use super::prelude::*;

const REACH: Number = Number::new("pick_up_radius", "px", 44.0, [4.0, 200.0], 4.0);

const COINS: [[f32; 2]; 7] = [
    [200.0, 540.0],
    [300.0, 60.0],
    [420.0, 60.0],
    [640.0, 430.0],
    [755.0, 400.0],
    [755.0, 200.0],
    [120.0, 60.0],
];
const COIN: u64 = 1;
const START: Vec2 = vec2(60.0, 554.0);

pub const LISTING: Listing = Listing {
    name: "flip",
    caption: "floors, jumps and lifts follow a character's own up",
    keys: &[("arrows", "run"), ("Space", "jump"), ("X", "flip"), ("Z", "turn")],
    numbers: &[REACH],
    poster: 2.3,
    start: |_| Ok(Box::new(Flip::new()?)),
};

struct Flip {
    hero: Hero,
    /// It keeps the world's up, and carries what stands on it.
    walker: Platformer,
    /// The sensor that follows the hero.
    aura: BodyId,
    score: usize,
}

fn scatter_coins(world: &mut World) -> Result<()> {
    COINS.iter().try_for_each(|&at| world.add(Body::fixed(Circle::new(at, 8.0)).sensor().tag(COIN)).map(drop))
}

impl Flip {
    fn new() -> Result<Self> {
        let frame = [
            [0.0, 570.0, 800.0, 30.0],
            [0.0, 0.0, 800.0, 30.0],
            [0.0, 0.0, 20.0, 600.0],
            [780.0, 0.0, 20.0, 600.0],
        ];
        let blocks = [[330.0, 330.0, 50.0, 240.0], [520.0, 30.0, 50.0, 240.0]];
        let mut hero = Hero::new(&[&frame[..], &blocks].concat(), START)?;
        let (world, body) = (&mut hero.world, hero.controller.body());
        let path = MoverPath::new([[90.0, 400.0], [90.0, 200.0], [180.0, 200.0]], 90.0).pause(0.4).ease(1.0);
        world.add(Body::mover(Rect::from_center(Vec2::ZERO, [90.0, 12.0])).path(path))?;
        let walker =
            world.add(Body::actor(Rect::from_corner([560.0, 546.0], [56.0, 24.0])).carries_riders())?;
        let walker = Platformer::attach(world, walker, Tuning::default().run_speed(50.0))?;
        world.add(Body::dynamic(Rect::from_corner([576.0, 522.0], [24.0, 24.0])))?;

        scatter_coins(world)?;
        let aura = world.add(Body::actor(Vec2::ZERO).sensor())?;
        world.attach(aura, body, Vec2::ZERO)?;
        Ok(Self { hero, walker, aura, score: 0 })
    }

    fn up(&self) -> Up {
        self.hero.world.body(self.hero.controller.body()).map_or(Up::NegativeY, |body| body.up())
    }
}

impl Demo for Flip {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        const ROUND: [Up; 4] = [Up::NegativeY, Up::NegativeX, Up::PositiveY, Up::PositiveX];
        let turns = 2 * usize::from(controls.was_pressed(Key::X)) + usize::from(controls.was_pressed(Key::Z));
        let up = ROUND[(ROUND.iter().take_while(|&&up| up != self.up()).count() + turns) % 4];
        let Hero { world, controller, at, .. } = &mut self.hero;
        controller.set_up(world, up)?;
        world.set_shape(self.aura, Circle::new(*at, numbers[REACH]))?;

        let (touching, facing) = (self.walker.touching(), self.walker.facing());
        let leftward = touching.right.is_some() || (facing < 0.0 && touching.left.is_none());
        self.walker.update(world, Input::default().left(leftward).right(!leftward), dt)?;

        // The arrows go by the screen, and a character's buttons by its own right.
        let buttons = controls.buttons();
        let run = vec2(buttons.horizontal(), -buttons.vertical()).dot(up.right());
        self.hero.step(Input::default().jump(buttons.jump).stick(run, 0.0)?, dt)?;
        while let Some(event) = self.hero.world.next_event() {
            if let Event::Entered { body, body_tag: COIN, .. } = event {
                self.score += usize::from(self.hero.world.remove(body).is_ok());
            }
        }
        let any_left = self.hero.world.bodies().any(|body| body.tag() == COIN);
        if !any_left && self.hero.at.distance(START) < 100.0 {
            scatter_coins(&mut self.hero.world)?;
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let others = [self.aura, self.hero.controller.body()];
        for body in self.hero.world.bodies().filter(|body| !others.contains(&body.id())) {
            let color = match body.kind() {
                _ if body.tag() == COIN => GOLD,
                BodyKind::Mover => VIOLET,
                BodyKind::Actor => CORAL,
                BodyKind::Dynamic => WOOD,
                _ => STONE,
            };
            body.shapes().for_each(|shape| picture.shape(shape, color));
        }
        picture.ring(self.hero.world.position(self.aura)?, numbers[REACH], 1.5, GOLD.alpha(0.5));
        self.hero.draw(picture)?;
        sketch::arrow(
            picture,
            self.hero.at + self.up().vector() * 22.0,
            self.up().vector() * 36.0,
            "up",
            MINT,
        );
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let report = self.hero.report()?.with("grounded", Reading::Flag(self.hero.controller.is_grounded()));
        Ok(report.with("score", Reading::Count(self.score)))
    }

    /// Over the first block on the ceiling, under the second, up the far wall, and home along the ceiling and floor.
    fn script(&self, seconds: f32) -> Controls {
        let at = |moments: &[f32]| {
            moments.iter().any(|&moment| (moment..moment + 0.1).contains(&(seconds % 14.0)))
        };
        let during = |from, to| (from..to).contains(&(seconds % 14.0));
        script::holding([
            (Key::Right, during(0.2, 0.9) || during(1.9, 2.6) || during(3.3, 4.2)),
            (Key::Up, during(5.0, 6.3)),
            (Key::Left, during(7.2, 8.4) || during(9.6, 11.0)),
            (Key::Space, during(3.5, 3.9)),
            (Key::X, at(&[0.9, 2.6, 8.4, 11.2])),
            (Key::Z, at(&[4.3, 6.4, 6.6, 6.8])),
        ])
    }
}
