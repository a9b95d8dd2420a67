//! Tethers: a character that swings from peg to peg and catches a ledge, and a lantern on a chain.

use carom::{Body, BodyId, Circle, MoverPath, Result, Side, Vec2, vec2};

use super::prelude::*;
use crate::demos::hero::SIZE;

const REACH: Number = Number::new("reach", "px", 280.0, [100.0, 600.0], 20.0);
const REEL: Number = Number::new("reel_speed", "px/s", 160.0, [0.0, 600.0], 20.0);

const START: Vec2 = vec2(40.0, 384.0);
const SHORTEST: f32 = 40.0;
/// How far below a ledge's top the hands can catch it.
const GRASP: f32 = 20.0;
/// The layer of the pegs and the chain, which meet nothing.
const SCENERY: u32 = 0;

pub const LISTING: Listing = Listing {
    name: "rope",
    caption: "a rope keeps a swing's energy, and letting go keeps its speed",
    keys: &[("← →", "run or pump"), ("Space", "jump"), ("hold X", "rope"), ("↑ ↓", "reel")],
    numbers: &[REACH, REEL],
    poster: 1.72,
    start: |_| Ok(Box::new(Rope::new()?)),
};

struct Rope {
    hero: Hero,
    pegs: [BodyId; 2],
    lantern: BodyId,
    /// How often it has reached the far side.
    crossings: usize,
}

impl Rope {
    fn new() -> Result<Self> {
        let mut hero = Hero::new(&[[0.0, 400.0, 120.0, 200.0], [700.0, 270.0, 100.0, 330.0]], START)?;
        let (world, peg) = (&mut hero.world, Circle::new([290.0, 130.0], 8.0));
        let path = MoverPath::new([[540.0, 110.0], [560.0, 100.0]], 30.0).ease(1.0);
        let pegs = [
            world.add(Body::fixed(peg).layers(SCENERY))?,
            world.add(Body::mover(peg).path(path).layers(SCENERY))?,
        ];
        let mut lantern = world.add(Body::fixed(Circle::new([110.0, 0.0], 3.0)).layers(SCENERY))?;
        for link in 1..=6_u8 {
            let shape = Circle::new(vec2(110.0, 0.0) + vec2(-12.0, 16.0) * f32::from(link), 3.0);
            let next = world.add(Body::dynamic(shape).layers(SCENERY))?;
            world.tether(next, lantern, 20.0)?;
            lantern = next;
        }
        Ok(Self { hero, pegs, lantern, crossings: 0 })
    }

    /// The peg above it that a rope would catch: the nearest to a point ahead.
    fn target(&self, reach: f32) -> Option<(BodyId, Vec2)> {
        let (at, ahead) = (self.hero.at, self.hero.at + vec2(100.0 * self.hero.controller.facing(), 0.0));
        let pegs = self.pegs.into_iter().filter_map(|peg| Some((peg, self.hero.world.position(peg).ok()?)));
        pegs.filter(|(_, peg)| peg.y < at.y && peg.distance(at) <= reach)
            .min_by(|a, b| a.1.distance(ahead).total_cmp(&b.1.distance(ahead)))
    }

    /// Catches the top of a wall that it is pressing on as it falls past.
    fn grab_ledge(&mut self, toward: f32) -> Result<()> {
        let Hero { world, controller, at, .. } = &mut self.hero;
        let wall = controller.touching().on(if toward < 0.0 { Side::Left } else { Side::Right });
        if let Some(wall) = wall.filter(|_| toward != 0.0 && controller.velocity().y > 0.0)
            && (0.0..GRASP).contains(&(at.y - SIZE.y / 2.0 - world.body(wall.body)?.bounds().min.y))
        {
            controller.set_hanging(world, Some(wall.body))?;
        }
        Ok(())
    }
}

impl Demo for Rope {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let (input, target) = (controls.buttons(), self.target(numbers[REACH]));
        let (body, Hero { world, at, .. }) = (self.hero.controller.body(), &mut self.hero);
        match (world.body(body)?.tether(), target) {
            _ if !controls.is_held(Key::X) => world.untether(body)?,
            (Some(rope), _) => {
                let length = rope.length - input.vertical() * numbers[REEL] * dt;
                world.set_tether_length(body, length.min(numbers[REACH]).max(SHORTEST))?;
            }
            (None, Some((peg, place))) => world.tether(body, peg, place.distance(*at))?,
            (None, None) => {}
        }
        self.hero.step(input, dt)?;
        self.grab_ledge(input.horizontal())?;
        let Hero { controller, at, .. } = &self.hero;
        let crossed = at.x > VIEW.max.x - 30.0 && controller.is_grounded();
        if crossed || (at.y > VIEW.max.y - SIZE.y && controller.is_grounded()) {
            self.crossings += usize::from(crossed);
            self.hero.respawn(START)?;
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let world = &self.hero.world;
        sketch::walls(picture, world);
        picture.line([120.0, 598.0], [700.0, 598.0], 4.0, CORAL);
        for (body, rope) in world.bodies().filter_map(|body| Some((body, body.tether()?))) {
            picture.line(body.position(), rope.point, 3.0, WOOD);
        }
        for peg in self.pegs {
            picture.circle(world.position(peg)?, 8.0, VIOLET);
        }
        self.target(numbers[REACH]).into_iter().for_each(|(_, peg)| picture.ring(peg, 15.0, 2.0, VIOLET));
        picture.circle(world.position(self.lantern)?, 24.0, GOLD.alpha(0.15));
        picture.circle(world.position(self.lantern)?, 10.0, GOLD);
        self.hero.draw(picture)?;
        sketch::velocity(picture, self.hero.at, self.hero.controller.velocity() * 0.5);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let controller = &self.hero.controller;
        let report = self.hero.report()?.with("speed", Reading::Number(controller.velocity().length()));
        let report = report.with("swinging", Reading::Flag(controller.is_swinging()));
        Ok(report
            .with("hanging", Reading::Flag(controller.is_hanging()))
            .with("crossings", Reading::Count(self.crossings)))
    }

    /// Jumps off the edge, swings from each peg, and climbs the far ledge.
    fn script(&self, seconds: f32) -> Controls {
        let Hero { world, controller, at, .. } = &self.hero;
        let rope = world.body(controller.body()).ok().and_then(|body| body.tether());
        let holds = match rope {
            Some(rope) => at.x < rope.point.x + 80.0,
            None => controller.velocity().y > 50.0 && at.x < 520.0,
        };
        let leaps = (controller.is_grounded() && (100.0..140.0).contains(&at.x))
            || (controller.is_hanging() && seconds % 0.5 < 0.1);
        script::holding([
            (Key::Right, seconds > 0.2),
            (Key::X, holds),
            (Key::Space, leaps || (rope.is_none() && controller.velocity().y < 0.0)),
        ])
    }
}
