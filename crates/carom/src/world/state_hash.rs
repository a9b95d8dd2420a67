use super::World;
use crate::Shape;
use crate::body::{Detail, Realm, Record};
use crate::geometry::Convex;
use crate::util::Digest;

impl World {
    /// A digest of the bodies and settings, for checking that two machines or two runs agree.
    ///
    /// Within one version of the library, it is the same on every platform. It reads every body and
    /// tile, so it takes as long as the level is large.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        let rules = &self.rules;
        let mut digest = Digest::new()
            .number(rules.length_unit)
            .vector(rules.gravity)
            .word(rules.up as u8)
            .word(rules.sleep);
        for realm in [Realm::Fixed, Realm::Driven, Realm::Dynamic] {
            let store = self.store(realm);
            digest = store
                .free
                .iter()
                .fold(digest.word(store.records.len() as u64), |digest, &slot| digest.word(slot));
            for (index, record) in store.records.iter().enumerate() {
                digest = store.details.get(index).into_iter().fold(with_record(digest, record), with_detail);
            }
        }
        let digest = self.dynamics.pressures.entries().fold(digest, |digest, (body, name, [push, rub])| {
            digest.word(body).word(name).number(push).number(rub)
        });
        let visits = self.sensors.inside.iter();
        visits
            .fold(digest, |digest, visit| digest.word(visit.sensor.to_bits()).word(visit.body.to_bits()))
            .finish()
    }
}

fn with_record(digest: Digest, record: &Record) -> Digest {
    let digest = digest.word(record.generation).word(record.form as u8);
    if !record.is_alive() {
        return digest;
    }
    let Record { position, half, velocity, force, friction, restitution, conveyor, mass, .. } = *record;
    let numbers = [
        friction,
        restitution,
        conveyor,
        mass,
        record.gravity_scale,
        record.drag,
        record.max_speed,
        record.still_time,
    ];
    let digest = digest
        .word(record.kind as u8)
        .word(record.flags.0)
        .word(record.layers)
        .word(record.mask)
        .word(record.tag);
    let digest = [position, half, velocity, force].into_iter().fold(digest, Digest::vector);
    let digest = record.support.into_iter().fold(digest, |digest, part| digest.word(part.cast_unsigned()));
    numbers.into_iter().fold(digest, Digest::number)
}

fn with_detail(digest: Digest, detail: &Detail) -> Digest {
    match detail {
        Detail::Parts(parts) => parts.shapes.iter().fold(digest.vector(parts.anchor), with_shape),
        Detail::Tiles(grid) => {
            let digest = grid.palette().iter().fold(digest.vector(grid.cell_size()), |digest, tile| {
                let digest = digest.word(tile.one_way).number(tile.friction).number(tile.conveyor);
                tile.outline.iter().flat_map(|outline| outline.parts()).fold(digest, with_shape)
            });
            grid.cells().fold(digest, |digest, ([column, row], tile)| {
                digest.word(column.cast_unsigned()).word(row.cast_unsigned()).word(tile.0)
            })
        }
    }
}

fn with_shape(digest: Digest, shape: &Shape) -> Digest {
    let shape = Convex::of(shape);
    shape
        .core()
        .iter()
        .fold(digest.word(shape.radius().to_bits()), |digest, corner| digest.vector(corner.rounded()))
}
