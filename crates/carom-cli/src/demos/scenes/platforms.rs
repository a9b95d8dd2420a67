//! The `double-jump` player among platforms, with the side of each contact shown.

use carom::{Rect, Result, Vec2, vec2};

use super::jump::{self, ACCELERATION, FRICTION, GRAVITY, LAUNCH, Runner, TOP_SPEED};
use super::prelude::*;

const fn solid(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { min: vec2(x, y), max: vec2(x + width, y + height) }
}

/// The block, the platforms and the ground, in the order in which the script visits them.
const SOLIDS: [Rect; 6] = [
    solid(500.0, 450.0, 50.0, 50.0),
    solid(630.0, 350.0, 120.0, 20.0),
    solid(370.0, 250.0, 130.0, 20.0),
    solid(170.0, 170.0, 120.0, 20.0),
    solid(50.0, 380.0, 100.0, 20.0),
    solid(50.0, 550.0, 700.0, 50.0),
];

pub const LISTING: Listing = Listing {
    name: "platforms",
    caption: "the side that is hit tells a floor from a wall or a ceiling",
    keys: jump::LISTING.keys,
    numbers: &[GRAVITY, LAUNCH, ACCELERATION, FRICTION, TOP_SPEED],
    poster: 4.95,
    start: |_| {
        let mut runner = Runner::new(&SOLIDS)?;
        runner.air_jumps = 1;
        Ok(Box::new(Platforms { runner, bounds: Runner::START, reached: Default::default(), next: 0 }))
    },
};

struct Platforms {
    runner: Runner,
    bounds: Rect,
    reached: [bool; SOLIDS.len()],
    /// The solid that the script is making for.
    next: usize,
}

impl Platforms {
    /// Each side of the player, its outward direction, and whether it is against something.
    fn sides(&self) -> [(&'static str, Vec2, bool); 4] {
        let touching = self.runner.hero.touching();
        [
            ("floor", Vec2::Y, touching.floor.is_some()),
            ("ceiling", -Vec2::Y, touching.ceiling.is_some()),
            ("left", -Vec2::X, touching.left.is_some()),
            ("right", Vec2::X, touching.right.is_some()),
        ]
    }
}

impl Demo for Platforms {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.runner.step(controls, numbers, dt)?;
        self.bounds = self.runner.bounds()?;
        let Runner { world, hero, .. } = &mut self.runner;
        if let Some(floor) = hero.touching().floor {
            let floor = world.body(floor.body)?.bounds();
            if let Some(index) = SOLIDS.iter().position(|&solid| solid == floor) {
                self.reached[index] = true;
                self.next = (self.next + usize::from(index == self.next)) % SOLIDS.len();
            }
        }
        if self.bounds.min.y > VIEW.max.y {
            world.set_position(hero.body(), Runner::START.center())?;
            hero.reset();
            self.next = 0;
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        self.runner.draw(picture, numbers)?;
        for (solid, _) in SOLIDS.iter().zip(self.reached).filter(|(_, reached)| *reached) {
            picture.rect(Rect::from_corner(solid.min, [solid.width(), 4.0]), VIOLET);
        }
        let half = self.bounds.size() / 2.0;
        for (name, outward, _) in self.sides().into_iter().filter(|(.., touching)| *touching) {
            let (middle, along) = (self.bounds.center() + outward * half, outward.perp() * half);
            picture.line(middle - along, middle + along, 5.0, CORAL);
            picture.text(name, middle + outward * vec2(30.0, 13.0), 14.0, Align::Center, INK);
            picture.arrow(middle, outward * -22.0, 3.0, CORAL);
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let reached = self.reached.iter().filter(|&&reached| reached).count();
        Ok(self
            .runner
            .report()?
            .with("reached", Reading::Count(reached))
            .with("solids", Reading::Count(SOLIDS.len())))
    }

    /// Runs into the side of the block, then makes for each solid in turn.
    fn script(&self, seconds: f32) -> Controls {
        if seconds < 1.0 {
            return script::holding([(Key::Right, true)]);
        }
        let (goal, velocity) = (SOLIDS[self.next], self.runner.hero.velocity());
        let (x, below) = (self.bounds.center().x, self.bounds.max.y > goal.min.y);
        let beside = if x < goal.center().x { goal.min.x - 20.0 } else { goal.max.x + 20.0 };
        let way = if below { beside } else { goal.center().x } - x;
        let grounded = self.runner.hero.is_grounded();
        let take_off = grounded && below && velocity.x.abs() < 60.0 && way.abs() < 260.0;
        let rescue = velocity.y > 80.0 && self.bounds.max.y > goal.min.y - 20.0 && goal.width() < 200.0;
        let wanted =
            if grounded && below && way.abs() < 260.0 { 0.0 } else { (way * 2.5).clamp(-250.0, 250.0) };
        let jump = (
            Key::Space,
            take_off || velocity.y < 0.0 || (rescue && (below || way.abs() > goal.width() / 2.0)),
        );
        script::holding(script::arrows(vec2(wanted - velocity.x, 0.0), 10.0).into_iter().chain([jump]))
    }
}
