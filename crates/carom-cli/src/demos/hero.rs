//! The character that the scenes of mechanics share, in a room that fills the view.

use carom::{Body, Input, Platformer, Rect, Result, Settings, Tuning, Vec2, World, vec2};

use super::demo::VIEW;
use super::report::Report;
use super::sketch::{self, Trail};
use crate::picture::Picture;
use crate::picture::palette::{INK, NIGHT};

pub const SIZE: Vec2 = vec2(24.0, 32.0);

pub struct Hero {
    pub world: World,
    pub controller: Platformer,
    /// Where it was at the end of the last step.
    pub at: Vec2,
    events: Vec<&'static str>,
    trail: Trail,
}

impl Hero {
    /// Each of the `solids` is a left, a top, a width and a height.
    pub fn new(solids: &[[f32; 4]], at: Vec2) -> Result<Self> {
        let mut world = World::with_settings(Settings::default().length_unit(32.0))?;
        sketch::enclose(&mut world, VIEW)?;
        for &[left, top, width, height] in solids {
            world.add(Body::fixed(Rect::from_corner([left, top], [width, height])))?;
        }
        let controller =
            Platformer::spawn(&mut world, Rect::from_center(at, SIZE), Tuning::default().air_jumps(0))?;
        Ok(Self { world, controller, at, events: Vec::new(), trail: Trail::default() })
    }

    pub fn step(&mut self, input: Input, dt: f32) -> Result<()> {
        let report = self.controller.update(&mut self.world, input, dt)?;
        self.world.step(dt)?;
        self.at = self.world.position(self.controller.body())?;
        self.events.clear();
        self.events.extend(report.jumped.map(|_| "jump").into_iter().chain(report.landed.map(|_| "land")));
        self.trail.push(self.at);
        Ok(())
    }

    pub fn respawn(&mut self, at: Vec2) -> Result<()> {
        self.world.untether(self.controller.body())?;
        self.world.set_position(self.controller.body(), at)?;
        self.controller.reset();
        (self.at, self.trail) = (at, Trail::default());
        Ok(())
    }

    pub fn draw(&self, picture: &mut Picture) -> Result<()> {
        let body = self.world.body(self.controller.body())?;
        let eye = body.up().right() * (5.0 * self.controller.facing()) + body.up().vector() * 6.0;
        self.trail.draw(picture, INK.alpha(0.5));
        picture.rounded_rect(body.bounds(), 5.0, INK);
        picture.circle(self.at + eye, 3.5, NIGHT);
        Ok(())
    }

    pub fn report(&self) -> Result<Report> {
        let (bounds, controller) = (self.world.body(self.controller.body())?.bounds(), &self.controller);
        Ok(Report::of_player(bounds, controller.velocity(), controller.touching()).with_events(&self.events))
    }
}
