//! Sealed rooms in which every mechanic acts at once, and blades that turn at any rate.

use std::collections::BTreeSet;

use carom::*;

use crate::support::ledger::{figure_of, pieces_of};
use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA};
use crate::support::tolerance;

const HALF: f32 = 160.0;
const UPS: [Up; 4] = [Up::NegativeY, Up::PositiveY, Up::NegativeX, Up::PositiveX];

/// The number of body-steps that were checked, or the first thing that went wrong.
pub fn run(seed: u64, verbose: bool) -> Result<u64, String> {
    let mut dice = Dice::new(seed);
    if seed % 4 == 3 {
        return blade(&mut dice, verbose);
    }
    let mut room = Room::new(&mut dice);
    for tick in 0..300 {
        room.meddle(&mut dice, verbose);
        room.tick(&mut dice, verbose).map_err(|fault| format!("tick {tick}: {fault}"))?;
    }
    Ok(300 * room.cast.len() as u64)
}

/// A hairline blade right across its pivot. No body that is within its reach may change sides.
fn blade(dice: &mut Dice, verbose: bool) -> Result<u64, String> {
    const REACH: f32 = 600.0;
    let mut world =
        World::with_settings(Settings::default().gravity([0.0, dice.pick(&[0.0, 900.0])])).unwrap();
    let (thickness, dt) = (dice.pick(&[0.0, 0.0, 1.0, 6.0]), 1.0 / dice.pick(&[30.0, 60.0, 240.0]));
    let blade = world.add(Body::mover(Rect::from_center(Vec2::ZERO, [2.0 * REACH, thickness]))).unwrap();
    let cast = [1.0, -1.0].map(|side| {
        let (at, size) =
            (vec2(dice.between(-120.0, 120.0), side * dice.between(30.0, 90.0)), dice.between(1.0, 16.0));
        let shape = dice.shape_among(&KINDS, at, size);
        let body = if dice.chance(0.5) {
            Body::actor(shape)
        } else {
            Body::dynamic(shape).restitution(dice.pick(&[0.0, 0.8]))
        };
        (world.add(body.mask(1).layers(2)).unwrap(), side)
    });
    let (mut within, mut rate) = (cast.to_vec(), 0.0);
    for tick in 0..100 {
        if tick == 0 || dice.chance(0.1) {
            rate = dice.between(-1.0, 1.0) * dice.pick(&[2.0, 30.0, 1000.0]);
            world.set_angular_velocity(blade, rate).unwrap();
        }
        world.step(dt).unwrap();
        if verbose {
            println!("tick {tick}, at {rate} to {}: {world:?}", world.body(blade).unwrap().angle());
        }
        within.retain(|&(body, _)| world.position(body).unwrap().length() < REACH - 40.0);
        for &(body, side) in &within {
            let ([x, y], along) =
                (figure_of(&world, body).centroid(), Vec2::from_angle(world.body(blade).unwrap().angle()));
            if along.perp_dot([x as f32, y as f32]) * side < -0.01 || world.body(body).unwrap().is_crushed() {
                return Err(format!("tick {tick}: the blade has passed through {body:?} at {rate} rad/s"));
            }
        }
    }
    Ok(200)
}

#[derive(Clone)]
struct Room {
    world: World,
    heroes: Vec<Platformer>,
    drone: TopDown,
    /// The actors and dynamic bodies that are solid.
    cast: Vec<BodyId>,
    walls: Vec<BodyId>,
    movers: Vec<BodyId>,
    /// A sensor, and its offset while it has a leader.
    follower: (BodyId, Vec2),
    inside: BTreeSet<(BodyId, BodyId)>,
    centre: Vec2,
    input: Input,
    dt: f32,
}

fn zone(dice: &mut Dice) -> Zone {
    let zone = Zone::default()
        .buoyancy(dice.pick(&[0.0, 2.0, 50.0]))
        .current(dice.vector(300.0) * dice.pick(&[0.0, 1.0]));
    match dice.below(4) {
        0 => zone.gravity(dice.vector(3000.0)),
        1 => zone.gravity_scale(dice.between(-1.0, 2.0)),
        2 => zone.drag(dice.pick(&[0.0, 10.0, 1000.0])),
        _ => zone,
    }
}

impl Room {
    fn new(dice: &mut Dice) -> Self {
        let (mut world, centre) = (World::new(), dice.vector(1.0) * dice.pick(&[0.0, 0.0, 10_000.0]));
        let shape = |dice: &mut Dice, size: f32| {
            let at = centre + dice.vector(HALF - 45.0);
            dice.shape_among(&KINDS_WITH_AREA, at, size)
        };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let fence = Outline::polyline(corners.map(|corner| centre + Vec2::from(corner) * HALF)).unwrap();
        let mut walls = vec![world.add(Body::fixed(fence)).unwrap()];
        let mut movers = Vec::new();
        for _ in 0..2 {
            walls.push(
                world.add(Body::fixed(shape(dice, 20.0)).bumper(dice.pick(&[0.0, 300.0, 5000.0]))).unwrap(),
            );
            world.add(Body::fixed(shape(dice, 120.0)).zone(zone(dice))).unwrap();
            let path = MoverPath::new(
                [(); 3].map(|()| centre + dice.vector(HALF - 45.0)),
                dice.between(10.0, 200.0),
            );
            let path = path
                .repeat(dice.pick(&[Repeat::Loop, Repeat::PingPong]))
                .pause(dice.pick(&[0.0, 0.3]))
                .ease(dice.between(0.0, 1.0));
            let mover = Body::mover(shape(dice, 30.0))
                .angular_velocity(dice.between(-1.0, 1.0) * dice.pick(&[0.0, 2.0, 20.0]));
            movers.push(world.add(if dice.chance(0.7) { mover.path(path) } else { mover }).unwrap());
        }
        let raft = Body::mover(shape(dice, 50.0))
            .carries_riders()
            .zone(zone(dice))
            .angular_velocity(dice.between(-2.0, 2.0));
        world.add(raft.path(MoverPath::new([centre, centre + dice.vector(HALF)], 60.0))).unwrap();
        let tuning = Tuning::default().dash(true).wall_jump(true).wall_slide(true);
        let heroes: Vec<_> =
            (0..2).map(|_| Platformer::spawn(&mut world, shape(dice, 10.0), tuning).unwrap()).collect();
        let drone = TopDown::spawn(&mut world, shape(dice, 10.0), tuning).unwrap();
        let mut cast = vec![heroes[0].body(), heroes[1].body(), drone.body()];
        for _ in 0..4 {
            let body = Body::dynamic(shape(dice, 10.0))
                .mass(dice.pick(&[0.2, 1.0, 10.0]))
                .restitution(dice.pick(&[0.0, 0.0, 0.7]));
            cast.push(
                world.add(body.restitution_mix(dice.pick(&[Mix::Max, Mix::Min, Mix::Average]))).unwrap(),
            );
        }
        let follower = (world.add(Body::actor(shape(dice, 20.0)).sensor()).unwrap(), Vec2::ZERO);
        let dt = 1.0 / dice.pick(&[30.0, 60.0, 60.0, 240.0]);
        world.step(0.0).unwrap();
        let mut room = Self {
            world,
            heroes,
            drone,
            cast,
            walls,
            movers,
            follower,
            inside: BTreeSet::new(),
            centre,
            input: Input::default(),
            dt,
        };
        // What was placed in a wall may have been put out of the room.
        room.cast.retain(|&body| {
            (room.world.position(body).unwrap() - centre).abs().max(Vec2::splat(HALF)) == Vec2::splat(HALF)
        });
        room.read_events().unwrap();
        room
    }

    fn meddle(&mut self, dice: &mut Dice, verbose: bool) {
        let Self { world, heroes, drone, cast, walls, movers, follower, centre, input, .. } = self;
        let (body, hero, deed) = (dice.pick(cast), &mut heroes[dice.below(2)], dice.below(90));
        let other = dice.pick(&[&cast[..], &movers[..], &walls[1..]].concat());
        let push = dice.vector(1.0) * dice.pick(&[300.0, 300.0, 30_000.0]);
        if verbose && deed < 16 {
            println!("deed {deed}: {body:?}, {other:?}, hero {:?}, {push}", hero.body());
        }
        match deed {
            0 => world.tether(body, *centre + dice.vector(2.0 * HALF), dice.between(0.0, 200.0)),
            1 if body != other => world.tether(body, (other, dice.vector(10.0)), dice.between(0.0, 200.0)),
            2 | 3 => world.untether(body),
            4 if body != other && !walls.contains(&other) && !movers.contains(&other) => {
                world.ignore_pair(body, other, dice.chance(0.6))
            }
            5 => {
                follower.1 = dice.vector(30.0);
                world
                    .attach(follower.0, body, follower.1)
                    .and_then(|()| world.set_flipped(follower.0, dice.chance(0.5)))
            }
            6 => hero.set_up(world, dice.pick(&UPS)),
            7 => hero.set_hanging(world, Some(other).filter(|&other| other != hero.body())),
            8 => hero.apply_impulse(world, push).and(drone.apply_impulse(world, push)),
            9 => hero.apply_force(world, push * 30.0).and(drone.apply_force(world, push * 30.0)),
            10 => hero.launch(dice.between(0.0, 300.0)),
            11 => hero.knock_back(push, 0.3),
            12 => world.set_carries_riders(hero.body(), dice.chance(0.7)),
            13 => world.set_angular_velocity(
                dice.pick(movers),
                dice.between(-1.0, 1.0) * dice.pick(&[0.0, 3.0, 30.0, 1000.0]),
            ),
            14..24 => Input::from_bits(dice.below(64) as u32 & dice.below(64) as u32)
                .stick(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0))
                .map(|new| *input = new),
            _ => Ok(()),
        }
        .unwrap();
    }

    fn advance(&mut self) -> (Vec<u64>, Vec<Event>) {
        let Self { world, heroes, drone, input, dt, .. } = self;
        heroes.iter_mut().for_each(|hero| _ = hero.update(world, *input, *dt).unwrap());
        drone.update(world, *input, *dt).unwrap();
        world.step(*dt).unwrap();
        let hashes =
            heroes.iter().map(Platformer::state_hash).chain([drone.state_hash(), world.state_hash()]);
        (hashes.collect(), world.events().to_vec())
    }

    fn tick(&mut self, dice: &mut Dice, verbose: bool) -> Result<(), String> {
        let copies = dice.chance(0.04).then(|| {
            let bytes = postcard::to_allocvec(&(&self.world, &self.heroes, &self.drone)).unwrap();
            let (world, heroes, drone) = postcard::from_bytes(&bytes).unwrap();
            [self.clone(), Self { world, heroes, drone, ..self.clone() }]
        });
        let outcome = self.advance();
        if verbose {
            println!(
                "{:#?}",
                self.world.bodies().map(|body| format!("{body:?} {}", body.is_crushed())).collect::<Vec<_>>()
            );
        }
        for (mut copy, name) in copies.into_iter().flatten().zip(["snapshot", "save"]) {
            if copy.advance() != outcome {
                return Err(format!("a {name} went another way"));
            }
        }
        self.read_events()?;
        self.cast.iter().try_for_each(|&body| self.check_body(body))?;
        self.check_follower()
    }

    fn read_events(&mut self) -> Result<(), String> {
        for event in self.world.events() {
            let pairs_up = match *event {
                Event::Entered { sensor, body, .. } => self.inside.insert((sensor, body)),
                Event::Exited { sensor, body, .. } => self.inside.remove(&(sensor, body)),
                _ => true,
            };
            if !pairs_up {
                return Err(format!("{event:?} is out of turn"));
            }
        }
        Ok(())
    }

    fn tolerance(&self) -> f64 {
        tolerance(f64::from(self.centre.length() + HALF))
    }

    fn check_body(&self, id: BodyId) -> Result<(), String> {
        let (body, figure) = (self.world.body(id).unwrap(), figure_of(&self.world, id));
        let offset = (body.position() - self.centre).abs();
        if !(offset.x <= HALF && offset.y <= HALF && body.velocity().is_finite()) {
            return Err(format!("{body:?} has left the room"));
        }
        let movers = self.movers.iter().filter(|_| !body.is_crushed());
        for piece in self.walls.iter().chain(movers).flat_map(|&wall| pieces_of(&self.world, wall)) {
            if figure.is_near(&piece.figure, 0.0) && figure.gap(&piece.figure) < -self.tolerance() {
                return Err(format!("{body:?} is {} px inside {:?}", -figure.gap(&piece.figure), piece.body));
            }
        }
        Ok(())
    }

    fn check_follower(&self) -> Result<(), String> {
        let (sensor, offset) = (self.world.body(self.follower.0).unwrap(), self.follower.1);
        let Some(leader) = sensor.leader().map(|leader| self.world.body(leader).unwrap()) else {
            return Ok(());
        };
        let offset = if sensor.is_flipped() { offset.reflect(leader.up().right()) } else { offset };
        if f64::from(sensor.position().distance(leader.position() + offset)) > self.tolerance() {
            return Err(format!("{sensor:?} is not at {offset} from {leader:?}"));
        }
        let reach = figure_of(&self.world, sensor.id());
        for &body in &self.cast {
            let gap =
                if body == leader.id() { f64::INFINITY } else { reach.gap(&figure_of(&self.world, body)) };
            if gap.abs() > 2.0 * self.tolerance() && (gap < 0.0) != self.inside.contains(&(sensor.id(), body))
            {
                return Err(format!("{sensor:?} is wrong about {body:?}, which is {gap} px from it"));
            }
        }
        Ok(())
    }
}
