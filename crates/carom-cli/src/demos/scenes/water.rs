//! Zones: a pool in which crates float by their mass, and an updraught.

use carom::{Body, BodyId, Rect, Result, Vec2, Zone, vec2};

use super::prelude::*;

const BUOYANCY: Number = Number::new("buoyancy", "×", 2.0, [0.0, 8.0], 0.25);
const DRAG: Number = Number::new("drag", "/s", 6.0, [0.0, 20.0], 0.5);
const CURRENT: Number = Number::new("current", "px/s", 0.0, [-300.0, 300.0], 25.0);
const WIND: Number = Number::new("wind", "px/s", 900.0, [0.0, 2000.0], 50.0);

const POOL: Rect = Rect { min: vec2(140.0, 360.0), max: vec2(620.0, 580.0) };
const SHAFT: Rect = Rect { min: vec2(700.0, 140.0), max: vec2(790.0, 340.0) };
const MASSES: [f32; 4] = [0.5, 1.0, 3.0, 1.6];
const MOST_CRATES: usize = 24;
const DIVING_FORCE: f32 = 3000.0;

pub const LISTING: Listing = Listing {
    name: "water",
    caption: "a zone lifts and drags by how much of a body is inside it",
    keys: &[("← →", "run"), ("Space", "jump or swim"), ("↓", "dive"), ("click", "drop a crate")],
    numbers: &[BUOYANCY, DRAG, CURRENT, WIND],
    poster: 4.2,
    start: |_| Ok(Box::new(Water::new()?)),
};

struct Water {
    hero: Hero,
    pool: BodyId,
    shaft: BodyId,
    crates: Vec<BodyId>,
    /// How far the air in the shaft has risen.
    blown: f32,
}

impl Water {
    fn new() -> Result<Self> {
        let banks = [[0.0, 340.0, 140.0, 260.0], [620.0, 340.0, 180.0, 260.0], [140.0, 580.0, 480.0, 20.0]];
        let mut hero = Hero::new(&banks, vec2(40.0, 324.0))?;
        hero.world.set_mass(hero.controller.body(), 1.3)?;
        let [pool, shaft] = [POOL, SHAFT].map(|area| hero.world.add(Body::fixed(area).sensor()));
        let mut scene = Self { hero, pool: pool?, shaft: shaft?, crates: Vec::new(), blown: 0.0 };
        [[330.0, 300.0], [410.0, 200.0], [490.0, 80.0], [560.0, 240.0]]
            .into_iter()
            .try_for_each(|at| scene.drop_crate(at.into()))?;
        Ok(scene)
    }

    fn drop_crate(&mut self, at: Vec2) -> Result<()> {
        if self.crates.len() == MOST_CRATES {
            self.hero.world.remove(self.crates.remove(0))?;
        }
        let (mass, inside) = (MASSES[self.crates.len() % MASSES.len()], VIEW.expanded(-30.0));
        let shape = Rect::from_center(at.max(inside.min).min(inside.max), [48.0, 40.0]);
        self.crates.push(self.hero.world.add(Body::dynamic(shape).mass(mass))?);
        Ok(())
    }
}

impl Demo for Water {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        if controls.clicked {
            self.drop_crate(controls.pointer)?;
        }
        let (Hero { world, controller, at, .. }, input) = (&mut self.hero, controls.buttons());
        let water =
            Zone::default().buoyancy(numbers[BUOYANCY]).drag(numbers[DRAG]).current([numbers[CURRENT], 0.0]);
        world.set_zone(self.pool, Some(water))?;
        world.set_zone(self.shaft, Some(Zone::default().current([0.0, -numbers[WIND]])))?;
        if input.down && carom::contains(POOL, *at) {
            controller.apply_force(world, [0.0, DIVING_FORCE])?;
        }
        self.blown = (self.blown + 0.25 * numbers[WIND] * dt) % SHAFT.height();
        self.hero.step(input, dt)
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        sketch::walls(picture, &self.hero.world);
        picture.rect(SHAFT, MINT.alpha(0.12));
        for streak in 0..8_u8 {
            let up = (self.blown + f32::from(streak) * 75.0) % SHAFT.height();
            let from = vec2(SHAFT.min.x + 10.0 + 10.0 * f32::from(streak), SHAFT.max.y - up);
            picture.line(from, from - vec2(0.0, 18.0), 2.0, MINT.alpha(0.6));
        }
        for &id in &self.crates {
            let body = self.hero.world.body(id)?;
            picture.rounded_rect(body.bounds(), 3.0, WOOD);
            picture.text(&body.mass().to_string(), body.position(), 16.0, Align::Center, NIGHT);
        }
        self.hero.draw(picture)?;
        picture.rect(POOL, SKY.alpha(0.3));
        picture.line(POOL.min, [POOL.max.x, POOL.min.y], 2.0, SKY);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let crates = self.crates.iter().map(|&id| self.hero.world.body(id)).collect::<Result<Vec<_>>>()?;
        let afloat = crates
            .iter()
            .filter(|body| (body.bounds().min.y..body.bounds().max.y).contains(&POOL.min.y))
            .count();
        let things = crates.iter().enumerate().map(|(index, &body)| Thing::body(index, "crate", body));
        Ok(self.hero.report()?.with_bodies(things).with("afloat", Reading::Count(afloat)))
    }

    /// Dives in, crosses the pool, rides the updraught, and comes back.
    fn script(&self, seconds: f32) -> Controls {
        let (time, Hero { controller, at, .. }) = (seconds % 12.0, &self.hero);
        let way = if time < 0.3 || (1.0..2.6).contains(&time) {
            0.0
        } else {
            (if time < 8.0 { 745.0 } else { 60.0 }) - at.x
        };
        let blocked = controller.touching().left.is_some() || controller.touching().right.is_some();
        let jump = (time > 2.6 && blocked && seconds % 0.2 < 0.1) || controller.velocity().y < -150.0;
        script::holding(
            script::arrows(vec2(way, 0.0), 12.0)
                .into_iter()
                .chain([(Key::Space, jump), (Key::Down, (1.0..1.6).contains(&time))]),
        )
    }
}
