//! The level digest: a hash of what bears on play, by which a recording knows its level.

use std::hash::Hasher;

use carom::Shape;
use carom_levels::Level;
use fnv::FnvHasher;

/// Identifies a level by what bears on play, so that moving it or saving it in another format changes nothing.
pub fn level_digest(level: &Level) -> u64 {
    let mut hasher = FnvHasher::default();
    hash_shape(&mut hasher, &level.bounds().into());
    hasher.write(&level.length_unit().to_le_bytes());
    level.visit_terrain(level.bounds(), |role, shape| {
        hasher.write(role.name().as_bytes());
        hash_shape(&mut hasher, &shape);
    });
    for thing in level.things() {
        let physics =
            ["vx", "vy", "mass", "restitution", "friction"].map(|name| thing.properties().number(name));
        let traits = (thing.role(), thing.motion(), thing.is_one_way(), physics);
        hasher.write(format!("{traits:?}").as_bytes());
        thing.outline().parts().iter().for_each(|part| hash_shape(&mut hasher, part));
    }
    hasher.finish()
}

fn hash_shape(hasher: &mut FnvHasher, shape: &Shape) {
    let points = match shape {
        Shape::Polygon(polygon) => polygon.vertices(),
        Shape::Segment(segment) => &[segment.a, segment.b],
        _ => &[shape.bounds().min, shape.bounds().max],
    };
    points.iter().flat_map(|point| [point.x, point.y]).for_each(|value| hasher.write(&value.to_le_bytes()));
}
