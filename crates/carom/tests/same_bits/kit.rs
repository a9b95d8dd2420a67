//! What a game holds from frame to frame beside its world and controllers, all in use.

use carom::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Kit {
    clock: FixedStep,
    smooth: Interpolator,
    camera: Camera,
    particle: PointMass,
    bounds: Bounds,
    spring: Spring,
    route: Route,
    wander: Wander,
    cone: ViewCone,
    filter: Filter,
    tuning: Tuning,
    grid: TileGrid,
    outline: Outline,
}

impl Kit {
    pub fn after(frames: u32) -> Self {
        let mut kit = Self::new().unwrap();
        for _ in 0..frames {
            kit.advance().unwrap();
        }
        kit
    }

    fn new() -> Result<Self> {
        let area = Rect::from_corner([-90.0, -90.0], [400.0, 300.0]);
        let mut camera = Camera::new([160.0, 90.0])?;
        camera.set_follow(Follow::spring(60.0, 9.0))?;
        camera.set_zoom(1.5)?;
        camera.set_offset([0.0, -6.0])?;
        camera.set_dead_zone([8.0, 4.0])?;
        camera.set_look_ahead(0.2, [20.0, 10.0])?;
        camera.set_limits(Some(area))?;
        camera.shake(3.0, 2.0)?;
        let mut particle = PointMass::new([5.0, 7.0], 2.0)?;
        particle.set_max_speed(Some(90.0))?;

        let outline = Outline::polygon([[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [8.0, 4.0], [0.0, 16.0]])?;
        let mut grid = TileGrid::new([3.0, 4.0], [16.0, 8.0])?;
        let arch = grid.define(Tile::shaped(outline.clone()).one_way().friction(0.5).conveyor(9.0))?;
        grid.set([-40, 2], arch)?;
        let (mut world, mut smooth) = (World::new(), Interpolator::new());
        let ball = world.add(Body::dynamic(Circle::new([1.0, 2.0], 3.0)))?;
        smooth.record(&world);
        Ok(Self {
            clock: FixedStep::new(50.0)?,
            bounds: Bounds::new(area, Edge::bounce(0.5)).left(Edge::Wrap).top(Edge::Stop).bottom(Edge::Open),
            spring: Spring::new(10.0, 2.0, 0.1)?,
            route: Route::new([[10.0, 10.0], [40.0, 0.0], [20.0, 40.0]], 9.0)?.looped(),
            wander: Wander::new(11),
            cone: ViewCone::new([0.0, 0.0], [3.0, 1.0], 0.7, 40.0)?,
            filter: Filter::default().excluding(ball).with_sensors().ignore_one_way(),
            tuning: Tuning::default().time_to_apex(0.3).run_speed(99.0).air_jumps(3).dash(true),
            smooth,
            camera,
            particle,
            grid,
            outline,
        })
    }

    /// Plays a frame, and gives what it would draw. It leaves forces waiting for the next.
    pub fn advance(&mut self) -> Result<[Vec2; 3]> {
        let Self { particle, .. } = self;
        for _ in 0..self.clock.advance(0.027)? {
            particle.step(self.clock.dt())?;
            particle.confine(&self.bounds, [4.0, 4.0])?;
            let agent = Agent::new(particle.position(), particle.velocity(), 80.0, 300.0)?;
            particle.apply_acceleration(agent.follow_route(&mut self.route))?;
            particle.apply_force(agent.wander(&mut self.wander, self.clock.dt())?)?;
            particle.apply_force(self.spring.force(particle.position(), particle.velocity()))?;
            particle.apply_friction(0.1, 5.0)?;
            particle.apply_drag(0.2)?;
            particle.apply_quadratic_drag(0.001)?;
        }
        self.camera.update(particle.position(), 0.027)?;
        let seen = f32::from(self.cone.contains(particle.position()));
        Ok([self.camera.to_screen(particle.position()), particle.facing(), vec2(self.clock.alpha(), seen)])
    }
}
