//! Scenes that between them use every feature. Each is a pure function of its number of steps.

use carom::*;

const DT: f32 = 1.0 / 60.0;

/// A small generator whose output cannot depend on the platform or on another crate's version.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as u32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.roll() as f32 / (1 << 24) as f32)
    }
}

fn mix(hash: u64, more: u64) -> u64 {
    (hash ^ more).wrapping_mul(0x0000_0100_0000_01b3).rotate_left(23)
}

fn mix_vector(hash: u64, vector: Vec2) -> u64 {
    mix(hash, u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits()))
}

/// The state, and the events with their order.
pub fn mix_world(hash: u64, world: &World) -> u64 {
    world.events().iter().fold(mix(hash, world.state_hash()), |hash, event| match *event {
        Event::Contact { body, other, point, speed, .. } => {
            mix_vector(mix(mix(hash, body.to_bits()), other.to_bits() ^ u64::from(speed.to_bits())), point)
        }
        Event::Entered { sensor, body, .. } => mix(mix(hash, sensor.to_bits()), body.to_bits()),
        Event::Exited { sensor, body, .. } => mix(mix(hash, body.to_bits()), sensor.to_bits()),
        _ => mix(hash, 1),
    })
}

fn room(size: Vec2, settings: Settings) -> Result<World> {
    let mut world = World::with_settings(settings)?;
    let corners = [Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y), Vec2::ZERO];
    world.add(Body::fixed(Outline::polyline(corners)?))?;
    Ok(world)
}

/// Fifty bouncing circles with drag, that seek the middle unless they see the first of them.
pub fn seekers(steps: u32) -> Result<u64> {
    let mut world = room(vec2(640.0, 360.0), Settings::default().gravity(Vec2::ZERO))?;
    world.add(Body::fixed(Capsule::new([90.0, 60.0], [70.0, 300.0], 5.0)))?;
    let place = |index: u8| vec2(140.0 + 40.0 * f32::from(index % 10), 100.0 + 40.0 * f32::from(index / 10));
    let seeker =
        |index| Body::dynamic(Circle::new(place(index), 6.0)).drag(0.4).restitution(0.8).max_speed(150.0);
    let bodies = (0..50).map(|index| world.add(seeker(index))).collect::<Result<Vec<_>>>()?;
    let (mut wander, mut neighbors, mut hash) = (Wander::new(7), NeighborList::new(), 0);
    for _ in 0..steps {
        for &body in &bodies {
            let (position, velocity) = (world.position(body)?, world.velocity(body)?);
            let agent = Agent::new(position, velocity, 150.0, 600.0)?;
            let cone = ViewCone::new(position, Vec2::from_angle(velocity.to_angle()), 0.5, 60.0)?;
            let alarmed =
                body != bodies[0] && cone.sees_body(&world, bodies[0], Filter::default().excluding(body))?;
            let aim = if alarmed {
                agent.flee(world.position(bodies[0])?, 100.0)
            } else {
                agent.seek([320.0, 180.0])
            };
            let spacing = agent.separate(neighbors.find(&world, body, 20.0, Filter::default())?, 20.0);
            world.apply_force(
                body,
                agent.blend([(aim, 1.0), (spacing, 0.5), (agent.wander(&mut wander, DT)?, 0.3)]),
            )?;
        }
        world.step(DT)?;
        hash = mix_world(hash, &world);
    }
    Ok(hash)
}

/// Two characters pressing buttons at random, among one of everything.
#[derive(Clone)]
pub struct Playground {
    pub world: World,
    pub hero: Platformer,
    pub drone: TopDown,
    pub step: u32,
}

impl Playground {
    pub fn new() -> Result<Self> {
        let mut world = room(vec2(480.0, 240.0), Settings::default())?;
        let mut grid = TileGrid::new(Vec2::ZERO, [16.0, 16.0])?;
        let ramp = grid.define(Tile::shaped(Polygon::new([[0.0, 16.0], [16.0, 16.0], [16.0, 0.0]])?))?;
        let kinds = [Tile::full().friction(0.1), Tile::full().conveyor(-40.0), Tile::full().one_way()];
        let [ice, belt, shelf] = kinds.map(|tile| grid.define(tile));
        for column in 0..30 {
            grid.set([column, 14], [TileId::FULL, ice?, belt?][column as usize / 5 % 3])?;
        }
        for (cell, tile) in [([6, 13], ramp), ([7, 13], TileId::FULL), ([12, 10], shelf?), ([13, 10], shelf?)]
        {
            grid.set(cell, tile)?;
        }
        world.add(Body::tiles(grid).tag(1))?;
        let hill = [[330.1, 224.0], [370.3, 200.7], [385.0, 212.0], [400.9, 190.2], [440.0, 224.0]];
        world.add(Body::fixed(Outline::polygon(hill)?))?;
        world.add(Body::fixed(Rect::from_corner([60.3, 140.0], [14.0, 84.0])).ladder())?;
        world.add(Body::fixed(Circle::new([240.0, 190.0], 30.0)).sensor().tag(9))?;
        world.add(Body::mover(Rect::from_corner([140.0, 200.0], [40.0, 8.0])).tag(2))?;
        world.add(Body::mover(Segment::new([260.0, 170.0], [310.0, 160.0])).one_way().tag(2))?;
        for index in 0..12_u8 {
            let center = vec2(150.0 + 9.3 * f32::from(index), 20.0 + 14.0 * f32::from(index));
            let shapes: [Shape; 4] = [
                Rect::from_center(center, [12.3, 11.0]).into(),
                Circle::new(center, 5.5).into(),
                Capsule::new(center, center + vec2(6.0, 2.0), 4.0).into(),
                Polygon::new([center, center + vec2(12.0, 1.0), center + vec2(5.0, -9.0)])?.into(),
            ];
            let body = Body::dynamic(shapes[usize::from(index % 4)]).mass(1.0 + f32::from(index));
            world.add(body.restitution(f32::from(index % 3) * 0.45))?;
        }
        let tuning = Tuning::default().dash(true).wall_jump(true).wall_slide(true);
        let hero = Platformer::spawn(&mut world, Rect::from_corner([30.0, 200.0], [11.0, 15.0]), tuning)?;
        let drone = TopDown::spawn(&mut world, Circle::new([300.0, 60.0], 7.0), tuning)?;
        Ok(Self { world, hero, drone, step: 0 })
    }

    /// The buttons and the rest of the script follow from the step's number alone.
    pub fn advance(&mut self) -> Result<u64> {
        let mut dice = Dice(u64::from(self.step / 20));
        let [_, hero, drone] = [(); 3].map(|()| Input::from_bits(dice.roll() >> 8));
        let world = &mut self.world;
        let tagged = |world: &World, tag: u64| -> Vec<BodyId> {
            world.bodies().filter(|body| body.tag() == tag).map(|body| body.id()).collect()
        };
        let way = if self.step % 240 < 120 { 1.0 } else { -1.0 };
        for mover in tagged(world, 2) {
            world.set_velocity(mover, vec2(25.0, -35.0) * way)?;
        }
        if self.step.is_multiple_of(90) {
            tagged(world, 3).into_iter().try_for_each(|spent| world.remove(spent))?;
            let shot = Body::dynamic(Circle::new([20.0, 20.0], 1.5)).bullet().restitution(0.9).tag(3);
            world.add(shot.velocity(Vec2::from_angle(dice.between(0.0, 1.5)) * 9000.0))?;
            let tile = if self.step.is_multiple_of(180) { TileId::FULL } else { TileId::EMPTY };
            world.set_tile(tagged(world, 1)[0], [17, 13], tile)?;
        }
        self.hero.update(world, hero, DT)?;
        self.drone.update(world, drone, DT)?;
        world.step(DT)?;
        self.step += 1;
        Ok(mix_world(mix(self.hero.state_hash(), self.drone.state_hash()), world))
    }
}

/// The playground, with a camera, a ray and a point mass on a spring that follow the hero.
pub fn playground(steps: u32) -> Result<u64> {
    let mut scene = Playground::new()?;
    let mut camera = Camera::new([320.0, 180.0])?;
    camera.set_follow(Follow::spring(40.0, 7.0))?;
    camera.shake(4.0, 20.0)?;
    let (mut bob, spring, mut hash) = (PointMass::new([10.0, 10.0], 2.0)?, Spring::new(30.0, 20.0, 1.0)?, 0);
    for step in 0..steps {
        hash = mix(hash, scene.advance()?);
        let hero = scene.world.position(scene.hero.body())?;
        camera.update(hero, DT)?;
        bob.apply_force(spring.force(bob.position() - hero, bob.velocity()))?;
        bob.apply_drag(0.3)?;
        bob.step(DT)?;
        let ray = vec2(400.0, 0.0).rotate_angle(step as f32);
        let hit = scene.world.raycast(hero, hero + ray, Filter::default().excluding(scene.hero.body()))?;
        let seen = [camera.to_screen(hero), bob.position(), hit.map_or(Vec2::ZERO, |hit| hit.point)];
        hash = seen.into_iter().fold(hash, mix_vector);
    }
    Ok(hash)
}

/// Enough bodies for the step to be split between threads: half of them bounce, and half pile up.
pub fn crowd(steps: u32) -> Result<u64> {
    let (mut world, mut dice, mut hash) = (room(vec2(1220.0, 760.0), Settings::default())?, Dice(5), 0);
    for index in 0..6000_u16 {
        let center = vec2(12.0 + 12.0 * f32::from(index % 100), 12.0 + 12.0 * f32::from(index / 100));
        let body = match index {
            ..3000 => {
                Body::dynamic(Circle::new(center, dice.between(2.0, 5.0))).restitution(1.0).gravity_scale(0.0)
            }
            _ => Body::dynamic(Rect::from_center(center, [dice.between(6.0, 11.0), 10.0])),
        };
        world.add(body.velocity([dice.between(-150.0, 150.0), dice.between(-150.0, 150.0)]))?;
    }
    let mut pairs = PairList::new();
    for _ in 0..steps {
        world.step(DT)?;
        hash = mix_world(hash, &world);
    }
    world.pairs(Filter::default(), &mut pairs);
    Ok(pairs.as_flattened().iter().fold(hash, |hash, body| mix(hash, body.to_bits())))
}

/// One of each thing that format 2 added, all at work.
#[derive(Clone)]
pub struct Workshop {
    pub world: World,
    pub heroes: [Platformer; 3],
    pub drone: TopDown,
}

impl Workshop {
    pub fn new() -> Result<Self> {
        let mut world = room(vec2(640.0, 360.0), Settings::default())?;
        let slab = |x: f32, y: f32, width: f32, height: f32| Rect::from_center([x, y], [width, height]);
        let water = Zone::default().buoyancy(2.0).current([20.0, 0.0]);
        world.add(
            Body::fixed(Outline::polygon([[0.0, 260.0], [330.0, 260.0], [280.0, 360.0], [0.0, 360.0]])?)
                .zone(water),
        )?;
        world.add(
            Body::fixed(Circle::new([520.0, 120.0], 70.0))
                .zone(Zone::default().gravity([-200.0, -500.0]).drag(0.5)),
        )?;
        world.add(Body::fixed(slab(520.0, 356.0, 160.0, 8.0)).bumper(420.0))?;
        world.add(Body::mover(slab(380.0, 260.0, 120.0, 6.0)).pivot([370.0, 260.0]).angular_velocity(2.5))?;
        let path = MoverPath::new([[80.0, 80.0], [260.0, 60.0], [200.0, 140.0]], 70.0).repeat(Repeat::Loop);
        let lift = world.add(Body::mover(slab(0.0, 0.0, 48.0, 8.0)).path(path.pause(0.2).ease(0.5)))?;
        let mut last = lift;
        for index in 0..8_u8 {
            let at = vec2(100.0 + 55.0 * f32::from(index), 30.0);
            let body = Body::dynamic(Circle::new(at, 6.0)).restitution(0.6).restitution_mix(Mix::Average);
            let ball = world.add(body.mass(0.5 + f32::from(index % 3)))?;
            if index < 3 {
                world.tether(ball, last, 60.0)?;
            }
            world.ignore_pair(ball, last, index % 2 == 0)?;
            last = ball;
        }
        let [a, b, c] = [[80.0, 92.0], [560.0, 40.0], [320.0, 200.0]]
            .map(|[x, y]| Platformer::spawn(&mut world, slab(x, y, 12.0, 16.0), Tuning::default()));
        let mut heroes = [a?, b?, c?];
        heroes[0].set_hanging(&mut world, Some(lift))?;
        world.tether(heroes[1].body(), [480.0, 20.0], 90.0)?;
        heroes[2].set_up(&mut world, Up::NegativeX)?;
        world.set_carries_riders(heroes[2].body(), true)?;
        let sword = world.add(Body::actor(slab(0.0, 0.0, 30.0, 4.0)).sensor())?;
        world.attach(sword, heroes[1].body(), [20.0, 0.0])?;
        world.set_flipped(sword, true)?;
        let drone = TopDown::spawn(&mut world, Circle::new([60.0, 300.0], 6.0), Tuning::default())?;
        Ok(Self { world, heroes, drone })
    }

    pub fn advance(&mut self, step: u32) -> Result<u64> {
        let Self { world, heroes, drone } = self;
        let input = Input::default().left(step % 140 < 70).right(step % 140 >= 70).jump(step % 300 > 280);
        if step % 97 == 96 {
            heroes[2].knock_back([-200.0, 50.0], 0.3)?;
            drone.apply_impulse(world, [90.0, -200.0])?;
        }
        let mut hash = 0;
        for hero in heroes {
            hero.update(world, input, DT)?;
            hero.apply_force(world, [30.0, 0.0])?;
            hash = mix(hash, hero.state_hash());
        }
        drone.update(world, input, DT)?;
        world.step(DT)?;
        Ok(mix_world(mix(hash, drone.state_hash()), world))
    }
}

pub fn workshop(steps: u32) -> Result<u64> {
    let mut scene = Workshop::new()?;
    (0..steps).try_fold(0, |hash, step| Ok(mix(hash, scene.advance(step)?)))
}
