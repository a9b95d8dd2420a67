//! Scenes whose hashes `.ci/determinism` compares among platforms.

use carom::{Body, Circle, Outline, Platformer, Rect, Tuning, Vec2, World, vec2};
use carom_navigation::{
    FlowField, Follower, GraphOptions, GridOptions, NavGrid, PathFinder, PlatformGraph, Result,
};

const MARKED: u32 = 2;

fn mix(hash: u64, point: Vec2) -> u64 {
    (hash ^ (u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits())))
        .wrapping_mul(0x100_0000_01b3)
        .rotate_left(29)
}

/// Evenly strewn, and on no grid.
fn strewn(index: u32) -> Vec2 {
    vec2((index * 7919 % 6007) as f32 / 10.0, (index * 3571 % 3001) as f32 / 10.0)
}

fn yard() -> Result<World> {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_corner([-20.0, 320.0], [660.0, 16.0])).layers(1))?;
    for (index, at) in (0..36).map(|index| (index, strewn(index))) {
        let slab = Body::fixed(Rect::from_corner(at, [47.3, 8.1])).layers(1);
        world.add(match index % 6 {
            0 => Body::fixed(Circle::new(at, 17.7)).layers(1),
            1 => Body::fixed(Outline::polygon([at, at + vec2(55.0, 0.0), at + vec2(55.0, -23.0)])?).layers(1),
            2 => Body::fixed(Rect::from_corner(at, [16.0, 70.0])).ladder().layers(1),
            3 => slab.one_way(),
            4 => slab.sensor().layers(MARKED),
            _ => slab.friction(0.4),
        })?;
    }
    Ok(world)
}

pub fn from_above() -> Result<u64> {
    let (area, options) =
        (Rect::from_corner([0.0, 0.0], [600.0, 300.0]), GridOptions::default().cell_size(7.0));
    let grid = NavGrid::new(&yard()?, area, Circle::new([0.0, 0.0], 4.5), options.cost(MARKED, 2.7))?;
    let (mut finder, mut field, mut hash) = (PathFinder::new(), FlowField::new(), 0);
    for index in 100..160 {
        let (start, goal) = (strewn(index), strewn(3 * index));
        hash = finder.find(&grid, start, goal)?.points().iter().copied().fold(hash, mix);
        field.aim(&grid, goal)?;
        hash = field.next_point(&grid, start)?.into_iter().fold(hash, mix);
    }
    Ok(hash)
}

pub fn from_the_side() -> Result<u64> {
    let (mut world, shape, dt) = (yard()?, Rect::from_corner([0.0, 305.0], [11.0, 15.0]), 1.0 / 60.0);
    let graph =
        PlatformGraph::new(&world, shape, Tuning::default(), GraphOptions::default().hazard_layers(MARKED))?;
    let mut hash = graph.links().iter().flat_map(|link| link.points()).copied().fold(0, mix);
    let (mut character, mut follower) =
        (Platformer::spawn(&mut world, shape, Tuning::default())?, Follower::new());
    for step in 0..3000 {
        let input = follower.input(&graph, &world, &character, strewn(100 + step / 200), dt)?;
        hash = mix(hash ^ follower.state_hash(), character.update(&mut world, input, dt)?.moved.position);
        world.step(dt)?;
    }
    Ok(hash)
}
