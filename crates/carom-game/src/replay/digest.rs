//! The level digest: a hash of what bears on play, by which a recording knows its level.

use std::hash::Hasher;

use carom::{Shape, Vec2};
use carom_levels::{Motion, Object, Role};
use fnv::FnvHasher;

use crate::rules::{Stage, is_checkpoint};

/// Identifies a level, so that moving it or saving it in another format changes nothing. The second
/// digest is the one that the first release wrote, which stops short of the checkpoints.
pub fn level_digests(stage: &Stage) -> [String; 2] {
    let (level, mut hasher) = (&stage.level, FnvHasher::default());
    hash_shape(&mut hasher, &level.bounds().into());
    hasher.write(&level.length_unit().to_le_bytes());
    level.visit_terrain(level.bounds(), |role, shape| {
        hasher.write(role.name().as_bytes());
        hash_shape(&mut hasher, &shape);
    });
    // A door or teleport that does nothing is left out, as it was when it had no role.
    let ends = &stage.loose_ends;
    let plays = |(index, _): &(usize, _)| !ends.idle.contains(index) && !ends.entrances.contains(index);
    for (_, thing) in level.things().iter().enumerate().filter(plays) {
        hasher.write(describe(thing).as_bytes());
        for &link in thing.links() {
            hash_shape(&mut hasher, &Shape::Point(level.things()[link].feet()));
        }
        if let Some(path) = thing.path() {
            // Its places through a round stand for its speed, pauses and easing.
            let samples = (0..32).map(|sample| path.position_at(path.duration() * f64::from(sample) / 31.5));
            path.points().chain(samples).for_each(|point| hash_shape(&mut hasher, &Shape::Point(point)));
            hasher.write(&path.duration().to_le_bytes());
        }
        if thing.role() == Some(Role::Spring) {
            hasher.write(&thing.properties().number("height").unwrap_or(0.0).to_le_bytes());
        }
        thing.outline().parts().iter().for_each(|part| hash_shape(&mut hasher, part));
    }
    let older = hasher.finish();
    // Also where there are none, or a recording would still fit once the first was added.
    hasher.write(b"checkpoints");
    for checkpoint in level.objects().iter().filter(|object| is_checkpoint(object)) {
        hash_shape(&mut hasher, &Shape::Point(checkpoint.feet()));
        checkpoint.outline().parts().iter().for_each(|part| hash_shape(&mut hasher, part));
    }
    [hasher.finish(), older].map(|digest| format!("{digest:016x}"))
}

/// Stored recordings depend on this exact text, so it names each field and never prints a whole struct.
fn describe(thing: &Object) -> String {
    let vector = |Vec2 { x, y }| format!("Vec2 {{ x: {x:?}, y: {y:?} }}");
    let motion = match thing.motion() {
        None => "None".to_owned(),
        Some(Motion::Constant { velocity, .. }) => {
            format!("Some(Constant {{ velocity: {} }})", vector(velocity))
        }
        Some(Motion::Shuttle { offset, speed, .. }) => {
            format!("Some(Shuttle {{ offset: {}, speed: {speed:?} }})", vector(offset))
        }
        Some(other) => vector(other.offset_at(1.0)),
    };
    let physics = ["vx", "vy", "mass", "restitution", "friction"].map(|name| thing.properties().number(name));
    format!("({:?}, {motion}, {}, {physics:?})", thing.role(), thing.is_one_way())
}

fn hash_shape(hasher: &mut FnvHasher, shape: &Shape) {
    let points = match shape {
        Shape::Polygon(polygon) => polygon.vertices(),
        Shape::Segment(segment) => &[segment.a, segment.b],
        _ => &[shape.bounds().min, shape.bounds().max],
    };
    points.iter().flat_map(|point| [point.x, point.y]).for_each(|value| hasher.write(&value.to_le_bytes()));
}
