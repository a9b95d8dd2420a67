//! The state hash: a checksum for determinism.

use super::World;
use crate::body::{BodyData, BodySet, Journey, SharedShape, Slot};
use crate::geometry::Convex;
use crate::util::Digest;
use crate::{Mix, Shape};

impl World {
    /// A digest of the bodies and settings, for checking that two machines or two runs agree.
    ///
    /// Within one version of the library, it is the same on every platform. It reads every body and
    /// tile, so it takes as long as the level is large.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        let config = &self.config;
        let mut digest = Digest::new()
            .number(config.length_unit)
            .vector(config.gravity)
            .word(config.up as u8)
            .word(config.sleep);
        for set in BodySet::ALL {
            let store = self.bodies.store(set);
            digest =
                store.free.iter().fold(digest.word(store.len() as u64), |digest, &slot| digest.word(slot));
            for (index, data) in store.iter().enumerate() {
                digest = store.shapes.get(index).into_iter().fold(with_data(digest, data), with_shared_shape);
            }
        }
        let digest = self.with_links(self.dynamics.overlaps.hash(self.dynamics.cache.hash(digest)));
        let overlaps = self.sensors.inside.iter();
        overlaps
            .fold(digest, |digest, overlap| {
                digest.word(overlap.sensor.to_bits()).word(overlap.body.to_bits())
            })
            .finish()
    }

    /// Each table that has entries, after a number of its own.
    fn with_links(&self, digest: Digest) -> Digest {
        let links = &self.bodies.links;
        let digest = self
            .config
            .ignored
            .pairs()
            .iter()
            .fold(digest, |digest, [a, b]| digest.word(1_u8).word(a.0).word(b.0));
        let digest = links.attachments.iter().fold(digest, |digest, it| {
            digest.word(2_u8).word(it.leader.0).word(it.follower.0).vector(it.offset).word(it.flipped)
        });
        let digest = links.ropes.entries.iter().fold(digest, |digest, (slot, rope)| {
            digest
                .word(3_u8)
                .word(slot.0)
                .word(rope.anchor.unwrap_or(Slot::NONE).0)
                .vector(rope.offset)
                .number(rope.length)
        });
        let digest =
            links.journeys.entries.iter().fold(digest, |digest, (slot, Journey { path, seconds })| {
                let digest = digest.word(4_u8).word(slot.0).word(seconds.to_bits()).word(path.repeat as u8);
                let stops = path.stops.iter();
                stops.fold(digest.number(path.speed).number(path.ease), |digest, stop| {
                    digest.vector(stop.point).number(stop.pause)
                })
            });
        links.zones.entries.iter().fold(digest, |digest, (slot, zone)| {
            let digest = zone.gravity.into_iter().fold(digest.word(5_u8).word(slot.0), Digest::vector);
            [zone.gravity_scale, zone.resistance(), zone.buoyancy]
                .into_iter()
                .fold(digest.vector(zone.current), Digest::number)
        })
    }
}

fn with_data(digest: Digest, data: &BodyData) -> Digest {
    let digest = digest.word(data.generation).word(data.shape_kind as u8);
    if !data.is_alive() {
        return digest;
    }
    let BodyData { position, half, velocity, force, friction, restitution, conveyor, mass, .. } = *data;
    let numbers = [
        friction,
        restitution,
        conveyor,
        mass,
        data.gravity_scale,
        data.drag,
        data.max_speed,
        data.still_time,
    ];
    let digest =
        digest.word(data.kind as u8).word(data.flags.bits()).word(data.layers).word(data.mask).word(data.tag);
    let digest = [position, half, velocity, force].into_iter().fold(digest, Digest::vector);
    let digest = data.support.into_iter().fold(digest, |digest, part| digest.word(part.cast_unsigned()));
    let digest = data.up.into_iter().fold(digest, |digest, up| digest.word(up as u8));
    let digest =
        if data.restitution_mix == Mix::Max { digest } else { digest.word(data.restitution_mix as u8 + 4) };
    numbers.into_iter().fold(digest, Digest::number)
}

fn with_shared_shape(digest: Digest, shared: &SharedShape) -> Digest {
    match shared {
        SharedShape::Compound(compound) => {
            let digest = compound.turn.iter().fold(digest, |digest, turn| digest.word(turn.angle.to_bits()));
            compound.shapes.iter().fold(digest.vector(compound.anchor), with_shape)
        }
        SharedShape::Tiles(grid) => {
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
