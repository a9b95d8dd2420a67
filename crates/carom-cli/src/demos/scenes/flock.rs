//! Three rules about its neighbours, and one about walls, are all that a bird knows.

use carom::{Agent, Body, BodyId, Capsule, Circle, Filter, NeighborList, Result, Vec2, Wander, World};

use super::prelude::*;

const SEPARATE: Number = Number::new("separate", "×", 2.5, [0.0, 20.0], 0.25);
const ALIGN: Number = Number::new("align", "×", 1.0, [0.0, 20.0], 0.25);
const COHERE: Number = Number::new("cohere", "×", 0.5, [0.0, 20.0], 0.25);
const RANGE: Number = Number::new("range", "px", 20.0, [0.0, 100.0], 2.0);
const COUNT: Number = Number::new("count", "birds", 2000.0, [1.0, 20_000.0], 250.0).whole().restarting();
const TOP_SPEED: f32 = 110.0;
const TOP_ACCELERATION: f32 = 400.0;
const RADIUS: f32 = 2.0;
const CLEARANCE: f32 = 15.0;
const WALLS: u32 = 1;
const BIRDS: u32 = 2;

pub const LISTING: Listing = Listing {
    name: "flock",
    caption: "each bird separates, aligns and coheres with its neighbours, and avoids walls",
    keys: &[("Hold click", "scare")],
    numbers: &[SEPARATE, ALIGN, COHERE, RANGE, COUNT],
    poster: 7.0,
    start,
};

struct Flock {
    world: World,
    birds: Vec<(BodyId, Wander)>,
    neighbors: NeighborList,
    /// What the first bird asked for, to be drawn.
    wishes: [Vec2; 3],
}

fn start(numbers: &Numbers) -> Result<Box<dyn Demo>> {
    let mut world = World::new();
    sketch::enclose(&mut world, VIEW)?;
    world.add(Body::fixed(Circle::new([230.0, 220.0], 55.0)))?;
    world.add(Body::fixed(Capsule::new([480.0, 430.0], [610.0, 300.0], 22.0)))?;
    let (mut birds, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    while birds.len() < numbers[COUNT] as usize {
        let place = Circle::new(VIEW.size() * Vec2::new(random.f32(), random.f32()), RADIUS);
        if !world.overlaps_any(place, Filter::default().mask(WALLS))? {
            let bird = Body::dynamic(place).gravity_scale(0.0).max_speed(TOP_SPEED).restitution(1.0);
            birds.push((world.add(bird.layers(BIRDS).mask(WALLS))?, Wander::new(random.u64(..))));
        }
    }
    Ok(Box::new(Flock { world, birds, neighbors: NeighborList::new(), wishes: Default::default() }))
}

impl Demo for Flock {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let (range, world) = (numbers[RANGE], &mut self.world);
        let [separate, align, cohere] = [SEPARATE, ALIGN, COHERE].map(|weight| numbers[weight]);
        for (index, (bird, wander)) in self.birds.iter_mut().enumerate() {
            let agent =
                Agent::new(world.position(*bird)?, world.velocity(*bird)?, TOP_SPEED, TOP_ACCELERATION)?;
            let near = self.neighbors.find(world, *bird, range, Filter::default().mask(BIRDS))?;
            let wishes = [agent.separate(near, range / 2.0), agent.align(near), agent.cohere(near)];
            let steering = agent.blend([
                (wishes[0], separate),
                (wishes[1], align),
                (wishes[2], cohere),
                (agent.wander(wander, dt)?, 0.3),
                (agent.avoid_walls(world, Filter::default().mask(WALLS), CLEARANCE, 0.5)?, 6.0),
                (agent.flee(controls.pointer, 90.0), if controls.pointer_down { 8.0 } else { 0.0 }),
            ]);
            world.apply_force(*bird, steering)?;
            if index == 0 {
                self.wishes = wishes;
            }
        }
        world.step(dt)
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        sketch::walls(picture, &self.world);
        for &(bird, _) in &self.birds {
            let facing = self.world.velocity(bird)?.normalize_or_zero();
            let color = SKY.mix(VIOLET, ((1.0 + facing.x) * 2.0).round() / 4.0);
            sketch::ship(picture, self.world.position(bird)?, facing, 4.5, color);
        }
        let first = self.world.position(self.birds[0].0)?;
        picture.ring(first, numbers[RANGE], 2.0, INK);
        for (wish, (name, color)) in
            self.wishes.into_iter().zip([("separate", CORAL), ("align", MINT), ("cohere", GOLD)])
        {
            sketch::force(picture, first, wish, name, color);
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(Report::of_crowd("bird", &self.world).with("birds", Reading::Count(self.birds.len())))
    }
}
