//! Worlds: adding bodies, events, queries and snapshots.

use carom::{BodyId, Filter, Outline, PairList, Rect, TileGrid, Vec2};
use carom_bindings::{BodyType, FilterOptions, Geometry, Simulation, WorldOptions, debug_color};

use super::Call;
use crate::args::{Game, Mut};
use crate::error::{Error, Result};
use crate::objects::{Snapshot, World};
use crate::options::{BodySpec, Named};
use crate::records::BodyPair;
use crate::shapes::{Subject, core, flat};

pub fn calls() -> Vec<Call> {
    calls! {
        "new_world"(world_options: Named) => World::from(Simulation::new(&world_options.apply(WorldOptions::default())?)?);
        /// Adds a body that never moves. It may be concave.
        "world.add_fixed"(world: Game, shape: Outline, fixed_options: BodySpec) => add(world, BodyType::Fixed, shape, fixed_options)?;
        /// Adds a moving platform, which carries and pushes.
        "world.add_mover"(world: Game, shape: Outline, mover_options: BodySpec) => add(world, BodyType::Mover, shape, mover_options)?;
        /// Adds a body that the game moves.
        "world.add_actor"(world: Game, shape: Outline, actor_options: BodySpec) => add(world, BodyType::Actor, shape, actor_options)?;
        /// Adds a body that falls, bounces and is pushed.
        "world.add_dynamic"(world: Game, shape: Outline, dynamic_options: BodySpec) =>
            add(world, BodyType::Dynamic, shape, dynamic_options)?;
        /// Adds a character that runs and jumps.
        "world.add_platformer"(world: Game, shape: Outline, platformer_options: BodySpec) =>
            add(world, BodyType::Platformer, shape, platformer_options)?;
        /// Adds a character that is seen from above.
        "world.add_top_down"(world: Game, shape: Outline, top_down_options: BodySpec) =>
            add(world, BodyType::TopDown, shape, top_down_options)?;
        /// Adds a copy of a grid, as one body.
        "world.add_tiles"(world: Game, grid: Mut<TileGrid>, fixed_options: BodySpec) =>
            world.0.add(fixed_options.options(BodyType::Tiles, Geometry::Tiles(grid.clone()))?)?;
        /// Every body, in a fixed order.
        "world.get_bodies"(world: Game) => world.0.world.bodies().map(|body| body.id()).collect::<Vec<_>>();
        /// The body with this id, if it is there.
        "world.get_body"(world: Game, id: &str) => {
            let bits = u64::from_str_radix(id, 16).map_err(|_| Error::value("id", "16 hex digits"))?;
            Some(BodyId::from_bits(bits)).filter(|&body| world.0.world.contains(body))
        };
        /// Those of all the steps of the last update.
        "world.events"(world: Game) => world.0.events().collect::<Vec<_>>();
        "world.get_gravity"(world: Game) => world.0.world.gravity();
        "world.set_gravity"(world: Game, gravity: Vec2) => world.0.world.set_gravity(gravity)?;
        /// The size of a tile, with which the defaults scale.
        "world.get_unit"(world: Game) => world.0.world.length_unit();
        "world.get_up"(world: Game) => world.0.world.up();
        /// The seconds in a fixed step.
        "world.get_dt"(world: Game) => world.0.clock().dt();
        /// How far the clock is into the next step, from 0 to 1.
        "world.get_alpha"(world: Game) => world.0.clock().alpha();
        /// All about the last move or preview.
        "world.get_last_move"(world: Mut<World>) => world.last_move.clone();
        /// Teleports bodies together, to x, y, x, y and so on.
        "world.set_positions"(world: Game, bodies: Vec<BodyId>, positions: Vec<Vec2>) => {
            if bodies.len() != positions.len() {
                return Err(Error::value("positions", "two numbers for each body"));
            }
            world.0.set_positions(&bodies.into_iter().zip(positions).collect::<Vec<_>>())?
        };
        /// 16 hex digits, the same in every language for the same calls.
        "world.state_hash"(world: Game) => world.0.state_hash();
        /// A copy of this moment, quick enough to take in every frame.
        "world.snapshot"(world: Game) => Snapshot(world.0.clone());
        /// Goes back to a snapshot. Bodies that were removed since come back.
        "world.restore"(world: Game, snapshot: Mut<Snapshot>) => world.0.restore(&snapshot.0);
        /// The first hit.
        "world.raycast"(world: Game, from: Vec2, to: Vec2, filter: Filter) => world.0.world.raycast(from, to, filter)?;
        /// Every hit, nearest first.
        "world.raycast_all"(world: Game, from: Vec2, to: Vec2, filter: Filter) =>
            filled(|hits| world.0.world.raycast_all(from, to, filter, hits))?;
        /// The first thing that a moving shape would hit. A body given as the shape is left out.
        "world.sweep"(world: Game, shape: Subject, delta: Vec2, filter: FilterOptions) => {
            shape.body().map_or(Ok(()), |body| filter.exclude(body))?;
            world.0.world.sweep(shape.shape(&world.0)?, delta, filter.filter)?
        };
        /// The bodies that overlap a shape. Given a body, the others that overlap it.
        "world.overlapping"(world: Game, shape: Subject, filter: Filter) => overlapping(&world.0, shape, filter)?;
        /// Whether `overlapping` would find a body.
        "world.overlaps_any"(world: Game, shape: Subject, filter: Filter) => match shape {
            Subject::Shape(shape) => world.0.world.overlaps_any(shape, filter)?,
            Subject::Body(_) => !overlapping(&world.0, shape, filter)?.is_empty(),
        };
        /// The bodies that contain a point, their boundaries included.
        "world.at_point"(world: Game, point: Vec2, filter: Filter) =>
            filled(|found| world.0.world.at_point(point, filter, found))?;
        /// The body that is nearest to a point, if one is within range.
        "world.nearest"(world: Game, point: Vec2, range: f32, filter: Filter) => world.0.world.nearest(point, range, filter)?;
        /// Every two bodies that overlap.
        "world.pairs"(world: Game, filter: Filter) => {
            let mut list = PairList::new();
            world.0.world.pairs(filter, &mut list);
            list.iter().copied().map(BodyPair).collect::<Vec<_>>()
        };
        /// The convex shapes in an area, tiles included.
        "world.parts_in"(world: Game, area: Rect, filter: Filter) => filled(|parts| world.0.world.parts_in(area, filter, parts))?;
        /// For debug drawing, each part's red, green, blue, radius and number of corners, and then its corners.
        "world.get_drawing"(world: Game, area: Rect) => drawing(&world.0, area)?;
    }
}

fn add(mut world: Game, body_type: BodyType, shape: Outline, options: BodySpec) -> Result<BodyId> {
    Ok(world.0.add(options.options(body_type, Geometry::Outline(shape))?)?)
}

fn overlapping(game: &Simulation, subject: Subject, filter: Filter) -> Result<Vec<BodyId>> {
    let shape = subject.shape(game)?;
    let mut found = filled(|found| game.world.overlapping(shape, filter, found))?;
    found.retain(|&body| Some(body) != subject.body());
    Ok(found)
}

pub fn filled<T>(fill: impl FnOnce(&mut Vec<T>) -> carom::Result<()>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    fill(&mut list)?;
    Ok(list)
}

fn drawing(game: &Simulation, area: Rect) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    for part in filled(|parts| game.world.parts_in(area, Filter::default().with_sensors(), parts))? {
        let body = game.world.body(part.body)?;
        let (corners, radius) =
            core(&part.shape.translated(game.draw_position(part.body)? - body.position()));
        numbers.extend(debug_color(&body, part.one_way).map(|channel| f32::from(channel) / 255.0));
        numbers.extend([radius, corners.len() as f32]);
        numbers.extend(flat(&corners));
    }
    Ok(numbers)
}
