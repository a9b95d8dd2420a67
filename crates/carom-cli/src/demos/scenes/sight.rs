//! A guard with a view cone that walls block. Once it has seen the ship, it gives chase.

use carom::{Body, BodyId, Circle, Filter, Rect, Result, Vec2, ViewCone, World, vec2};

use super::prelude::*;

const HALF_ANGLE: Number = Number::new("half_angle", "°", 30.0, [0.0, 180.0], 5.0);
const RANGE: Number = Number::new("range", "px", 600.0, [0.0, 5000.0], 50.0);
const THRUST: Number = Number::new("thrust", "mass·px/s²", 100.0, [0.0, 5000.0], 25.0);
const TOP_SPEED: f32 = 100.0;
const RADIUS: f32 = 16.0;
const WALLS: u32 = 1;
const SHIPS: u32 = 2;

pub const LISTING: Listing = Listing {
    name: "sight",
    caption: "the guard sees what is in its cone and not behind a wall, then chases it",
    keys: &[("Pointer", "face"), ("Hold click", "thrust")],
    numbers: &[HALF_ANGLE, RANGE, THRUST],
    poster: 0.5,
    start,
};

struct Craft {
    body: BodyId,
    facing: Vec2,
    thrust: Vec2,
}

struct Sight {
    world: World,
    ship: Craft,
    guard: Craft,
    seen: bool,
    chasing: bool,
}

fn start(_: &Numbers) -> Result<Box<dyn Demo>> {
    let mut world = World::new();
    sketch::enclose(&mut world, VIEW)?;
    world.add(Body::fixed(Rect::from_corner([470.0, 470.0], [30.0, 80.0])))?;
    world.add(Body::fixed(Rect::from_corner([150.0, 120.0], [170.0, 30.0])))?;
    world.add(Body::fixed(Rect::from_corner([570.0, 130.0], [30.0, 150.0])))?;
    world.add(Body::fixed(Circle::new([270.0, 380.0], 32.0)))?;
    let mut craft = |at: Vec2| -> Result<Craft> {
        let body =
            Body::dynamic(Circle::new(at, RADIUS)).gravity_scale(0.0).max_speed(TOP_SPEED).layers(SHIPS);
        Ok(Craft { body: world.add(body)?, facing: -Vec2::X, thrust: Vec2::ZERO })
    };
    let (ship, guard) = (craft(vec2(400.0, 300.0))?, craft(vec2(700.0, 500.0))?);
    Ok(Box::new(Sight { world, ship, guard, seen: false, chasing: false }))
}

impl Craft {
    /// Turns to face a point, and pushes toward it.
    fn drive(&mut self, world: &mut World, toward: Vec2, thrust: f32) -> Result<()> {
        let direction = (toward - world.position(self.body)?).normalize_or_zero();
        if direction != Vec2::ZERO {
            self.facing = direction;
        }
        self.thrust = self.facing * thrust;
        world.apply_force(self.body, self.thrust)
    }
}

impl Sight {
    fn cone(&self, numbers: &Numbers) -> Result<ViewCone> {
        let eye = self.world.position(self.guard.body)?;
        ViewCone::new(eye, self.guard.facing, numbers[HALF_ANGLE].to_radians(), numbers[RANGE])
    }
}

impl Demo for Sight {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let thrust = if controls.pointer_down { numbers[THRUST] } else { 0.0 };
        self.ship.drive(&mut self.world, controls.pointer, thrust)?;
        self.seen =
            self.cone(numbers)?.sees_body(&self.world, self.ship.body, Filter::default().mask(WALLS))?;
        self.chasing |= self.seen;
        if self.chasing {
            let quarry = self.world.position(self.ship.body)?;
            self.guard.drive(&mut self.world, quarry, numbers[THRUST])?;
        }
        self.world.step(dt)
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let mut region = Vec::new();
        self.cone(numbers)?.visible_region(&self.world, Filter::default().mask(WALLS), &mut region)?;
        picture.polygon(region, if self.seen { CORAL } else { GOLD }.alpha(0.3));
        sketch::walls(picture, &self.world);
        for (craft, color) in [(&self.ship, SKY), (&self.guard, CORAL)] {
            let body = self.world.body(craft.body)?;
            sketch::ship(picture, body.position(), craft.facing, RADIUS * 1.2, color);
            sketch::force(picture, body.position(), craft.thrust * 2.5, "thrust", GOLD);
            sketch::velocity(picture, body.position(), body.velocity());
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let (ship, guard) = (self.world.body(self.ship.body)?, self.world.body(self.guard.body)?);
        let (facing, to_ship) = (self.guard.facing, ship.position() - guard.position());
        let off_axis = vec2(facing.dot(to_ship), facing.perp_dot(to_ship)).to_angle().abs();
        Ok(Report::of([Thing::body("ship", "ship", ship), Thing::body("guard", "enemy", guard)])
            .with("degrees_off_axis", Reading::Number(off_axis.to_degrees()))
            .with("seen", Reading::Flag(self.seen))
            .with("chasing", Reading::Flag(self.chasing)))
    }

    fn script(&self, seconds: f32) -> Controls {
        let pointer =
            script::in_turn(&[[380.0, 420.0], [470.0, 100.0], [100.0, 240.0], [150.0, 500.0]], 2.5, seconds);
        Controls { pointer_down: seconds > 0.5, ..script::pointing(pointer) }
    }
}
