//! Whatever trip a graph calls possible, a follower makes.

use carom::{Body, Capsule, Circle, Outline, Rect, Settings, Shape, Tuning, Up, World, vec2};
use carom_levels::{Level, Role};
use carom_navigation::GraphOptions;

use crate::support::*;

/// At least 99 of 100 trips, with each of three tunings.
pub fn faults_in(level: &Level) -> Vec<String> {
    let (tile, mut faults) = (level.length_unit(), Vec::new());
    for (index, tuning) in tunings(tile).into_iter().enumerate() {
        let shape = rect(0.0, 0.0, 0.75 * tile, 0.875 * tile);
        let mut walker = Walker::new(level.world().unwrap(), shape, tuning, avoiding_hazards());
        let failed = if walker.graph.places().len() > 0 { walker.failed_trips(100, 1) } else { Vec::new() };
        #[expect(clippy::disallowed_macros, reason = "it is the record of a run over public levels")]
        {
            println!(
                "{} with tuning {index}: {:?}, {} of 100 {failed:?}",
                level.full_name(),
                walker.graph,
                100 - failed.len()
            );
        }
        faults.extend(
            (failed.len() > 1).then(|| format!("{} with tuning {index}: {failed:#?}", level.full_name())),
        );
    }
    faults
}

#[test]
fn trips_are_finished_on_the_built_in_level() {
    let level = Level::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../carom-cli/assets/dusk.tmx")).unwrap();
    assert_eq!(faults_in(&level), [""; 0]);
}

/// Floors, walls, slopes, platforms, ladders and spikes, strewn at random.
pub fn jumble(seed: u64) -> Level {
    let (mut dice, mut rows) = (fastrand::Rng::with_seed(seed), vec![vec![b'.'; 40]; 20]);
    rows[19].fill(b'#');
    for _ in 0..45 {
        let (x, y, length) = (dice.usize(..34), dice.usize(1..19), dice.usize(1..6));
        match dice.usize(..9) {
            0..3 => rows[y][x..x + length].fill(b'#'),
            3 | 4 => rows[y][x..x + length].fill(b'-'),
            5 => rows[y..].iter_mut().take(length).for_each(|row| row[x] = b'#'),
            6 => rows[y..19].iter_mut().take(length + 2).for_each(|row| row[x] = b'H'),
            7 => rows[y][x..x + 3].copy_from_slice(b"/#\\"),
            _ => rows[if length > 2 { 18 } else { y }][x..x + length.min(3)].fill(b'^'),
        }
    }
    level(&rows.iter().map(|row| str::from_utf8(row).unwrap()).collect::<Vec<_>>())
}

#[test]
fn trips_are_finished_in_random_levels_by_any_shape_at_any_rate() {
    let shapes: [Shape; 5] = [
        rect(0.0, 0.0, 12.0, 14.0).into(),
        rect(0.0, 0.0, 16.0, 30.0).into(),
        rect(0.0, 0.0, 5.0, 9.0).into(),
        Circle::new([0.0, 0.0], 7.0).into(),
        Capsule::new([0.0, 0.0], [0.0, 12.0], 6.0).into(),
    ];
    let mut failed = Vec::new();
    for seed in 0..15 {
        let (tuning, hz) = (tunings(16.0)[seed % 3], [60.0, 30.0, 60.0, 144.0][seed % 4]);
        let world = jumble(seed as u64).world().unwrap();
        let mut walker = Walker::new(world, shapes[seed % 5], tuning, avoiding_hazards().hz(hz));
        walker.dt = 1.0 / hz;
        failed.extend(walker.failed_trips(40, 2).into_iter().map(|trip| format!("seed {seed}: {trip}")));
    }
    assert!(failed.len() <= 6, "of 600: {failed:#?}");
}

/// Loose shapes off any grid, with ice and belts, in a world of any unit and either way up.
pub fn scrapyard(seed: u64, unit: f32, up: Up) -> World {
    let settings = Settings::default().length_unit(unit).up(up).gravity(up.vector() * (-56.25 * unit));
    let (mut dice, mut world) = (fastrand::Rng::with_seed(seed), World::with_settings(settings).unwrap());
    let at = |x: f32, height: f32| vec2(x, height * up.vector().y) * unit;
    world.add(Body::fixed(Rect::from_corners(at(0.0, -1.0), at(40.0, 0.0)))).unwrap();
    for index in 0..30 {
        let (x, y, width) = (36.0 * dice.f32(), 18.0 * dice.f32(), 1.0 + 3.0 * dice.f32());
        let slab = Body::fixed(Rect::from_corners(at(x, y), at(x + width, y + 0.5)));
        let ramp = Outline::polygon([at(x, y), at(x + width, y), at(x + width, y + 2.0 * dice.f32() + 0.2)]);
        let body = match index % 8 {
            0 => slab.friction(0.15),
            1 => slab.conveyor(unit * (6.0 * dice.f32() - 3.0)),
            2 => slab.one_way(),
            3 => Body::fixed(Circle::new(at(x, y), width * unit / 2.0)),
            4 => Body::fixed(ramp.unwrap()),
            5 => slab.sensor().tag(Role::Hazard.tag()),
            _ => slab,
        };
        world.add(body).unwrap();
    }
    world
}

#[test]
fn trips_are_finished_among_loose_shapes_in_any_unit_and_either_way_up() {
    let mut failed = Vec::new();
    for seed in 0..12 {
        let (unit, up) =
            [(16.0, Up::NegativeY), (1.0, Up::PositiveY), (50.0, Up::PositiveY), (0.5, Up::NegativeY)]
                [seed % 4];
        let shape = rect(0.0, 0.0, 0.75 * unit, 0.875 * unit);
        let mut walker =
            Walker::new(scrapyard(seed as u64, unit, up), shape, tunings(unit)[seed % 3], avoiding_hazards());
        assert!(
            walker.graph.links().iter().filter(|link| link.points().len() > 2).count() > 30,
            "seed {seed}"
        );
        failed.extend(walker.failed_trips(50, 3).into_iter().map(|trip| format!("seed {seed}: {trip}")));
    }
    assert!(failed.len() <= 6, "of 600: {failed:#?}");
}

#[test]
fn a_graph_made_at_one_rate_serves_at_another() {
    for hz in [30.0, 120.0] {
        let world = jumble(20).world().unwrap();
        let mut walker =
            Walker::new(world, rect(0.0, 0.0, 12.0, 14.0), Tuning::default(), avoiding_hazards());
        walker.dt = 1.0 / hz;
        assert_eq!(walker.failed_trips(40, 4), [""; 0]);
    }
}

#[test]
fn trips_are_finished_far_from_the_origin() {
    let mut world = World::new();
    for index in 0..12 {
        let step = index as f32;
        world
            .add(Body::fixed(rect(60_000.0 + 90.0 * step, -40_000.0 - 37.0 * (step % 3.0), 50.0, 10.0)))
            .unwrap();
    }
    let mut walker =
        Walker::new(world, rect(0.0, 0.0, 12.0, 14.0), Tuning::default(), GraphOptions::default());
    assert_eq!(walker.graph.reachable([60_010.0, -40_010.0]).unwrap().len(), walker.graph.places().len());
    assert_eq!(walker.failed_trips(30, 5), [""; 0]);
}
