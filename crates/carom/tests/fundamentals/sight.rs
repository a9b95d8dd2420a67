use std::f32::consts::{PI, TAU};

use carom::{
    Body, Capsule, Circle, Filter, Polygon, Rect, Result, Segment, Shape, TileGrid, TileId, Vec2, ViewCone,
    World, vec2,
};
use fastrand::Rng;

use crate::{assert_close, assert_refused};

fn world_of(walls: impl IntoIterator<Item = impl Into<Shape>>) -> Result<World> {
    let mut world = World::new();
    for wall in walls {
        world.add(Body::fixed(wall.into()))?;
    }
    Ok(world)
}

fn ahead(half_angle: f32, range: f32) -> Result<ViewCone> {
    ViewCone::new(Vec2::ZERO, Vec2::X, half_angle, range)
}

fn region(cone: ViewCone, world: &World) -> Result<Vec<Vec2>> {
    let mut polygon = Vec::new();
    cone.visible_region(world, Filter::default(), &mut polygon)?;
    Ok(polygon)
}

fn area(fan: &[Vec2]) -> f32 {
    fan.windows(2).map(|edge| (edge[0] - fan[0]).perp_dot(edge[1] - fan[0]) / 2.0).sum()
}

#[test]
fn the_guard_misses_a_ship_just_off_its_cone() -> Result<()> {
    for (degrees, seen) in [(30.0_f32, false), (33.68, false), (33.70, true)] {
        let cone = ViewCone::new([700.0, 500.0], [-1.0, 0.0], degrees.to_radians(), 400.0)?;
        assert_eq!(cone.contains([400.0, 300.0]), seen);
    }
    assert!(ahead(0.1, 50.0)?.contains([50.0, 0.0]) && !ahead(0.1, 50.0)?.contains([50.1, 0.0]));
    assert!(ahead(0.0, 0.0)?.contains(Vec2::ZERO) && ahead(PI, 9.0)?.contains([-5.0, 0.0]));
    Ok(())
}

#[test]
fn a_narrow_cone_sees_a_near_shape_but_not_its_centre() -> Result<()> {
    let (target, world) = (Rect::from_corner([20.0, -4.0], [32.0, 32.0]), World::new());
    for cone in [ahead(1_f32.to_radians(), 200.0)?, ahead(0.0, 200.0)?] {
        assert!(cone.touches(target) && cone.sees_shape(&world, target, Filter::default())?);
        assert!(
            !cone.contains(target.center())
                && !cone.sees_point(&world, target.center(), Filter::default())?
        );
    }
    Ok(())
}

#[test]
fn a_shape_is_seen_through_a_slit_and_not_through_a_seam() -> Result<()> {
    let target = Rect::from_corners([300.0, -100.0], [320.0, 100.0]);
    for (gap, seen) in [(0.02, true), (0.0, false)] {
        let halves = [[-200.0, 13.0], [13.0 + gap, 200.0]];
        let world = world_of(halves.map(|[top, bottom]| Segment::new([100.0, top], [100.0, bottom])))?;
        assert_eq!(ahead(1.0, 500.0)?.sees_shape(&world, target, Filter::default())?, seen);
    }
    Ok(())
}

#[test]
fn a_shape_flush_behind_a_thin_wall_is_hidden() -> Result<()> {
    for angle in [0.0, 0.3, 1.0, 2.5] {
        let turned = |x, y| vec2(x, y).rotate_angle(angle);
        let world = world_of([Segment::new(turned(100.0, -200.0), turned(100.0, 200.0))])?;
        let target = Polygon::new([turned(100.0, -20.0), turned(100.0, 30.0), turned(140.0, 0.0)])?;
        assert!(!ahead(PI, 500.0)?.sees_shape(&world, target, Filter::default())?, "{angle}");
    }
    Ok(())
}

#[test]
fn a_body_does_not_hide_itself() -> Result<()> {
    let mut world = World::new();
    let thief = world.add(Body::actor(Circle::new([200.0, 0.0], 20.0)))?;
    for (top, seen) in [(50.0, true), (-5.0, true), (-15.0, false)] {
        world.add(Body::fixed(Rect::from_corners([100.0, top], [110.0, 60.0])))?;
        assert_eq!(ahead(1.0, 500.0)?.sees_body(&world, thief, Filter::default())?, seen);
    }
    world.remove(thief)?;
    assert!(ahead(1.0, 500.0)?.sees_body(&world, thief, Filter::default()).is_err());
    Ok(())
}

#[test]
fn the_region_is_a_sector_in_the_open_and_the_room_in_a_room() -> Result<()> {
    assert_close(area(&region(ahead(0.5, 200.0)?, &World::new())?), 0.5 * 200.0 * 200.0, 10.0);
    assert_close(area(&region(ahead(PI, 1e6)?, &World::new())?) / 1e12, PI, 1e-3);

    let (mut grid, mut world) = (TileGrid::new(Vec2::ZERO, [16.0, 16.0])?, World::new());
    for along in -5..=5 {
        for cell in [[along, -5], [along, 5], [-5, along], [5, along]] {
            grid.set(cell, TileId::FULL)?;
        }
    }
    world.add(Body::tiles(grid))?;
    let room = region(ViewCone::new([3.0, 0.0], Vec2::Y, PI, 500.0)?, &world)?;
    assert_close(area(&room), 144.0 * 144.0, 1.0);
    assert!(room.len() < 16, "{room:?}");
    Ok(())
}

fn random_shape(random: &mut Rng) -> Result<Shape> {
    let (kind, size) = (random.u8(..5), 2.0 + random.f32() * 40.0);
    let center = Vec2::from_angle(random.f32() * TAU) * (70.0 + random.f32() * 150.0);
    let arm = Vec2::from_angle(random.f32() * TAU) * size;
    Ok(match kind {
        0 => Rect::from_center(center, arm.abs() * 2.0).into(),
        1 => Circle::new(center, size).into(),
        2 => Capsule::new(center - arm, center + arm, size / 3.0).into(),
        3 => Segment::new(center - arm, center + arm).into(),
        _ => Polygon::new([center - arm, center + arm, center + arm.perp()])?.into(),
    })
}

#[test]
fn regions_and_sightings_agree_with_a_dense_fan_of_rays() -> Result<()> {
    let (mut random, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    for scene in 0..60 {
        let walls = (0..14).map(|_| random_shape(&mut random)).collect::<Result<Vec<_>>>()?;
        let (facing, half_angle) = (random.f32() * TAU, if scene % 3 == 0 { PI } else { random.f32() * PI });
        let (world, cone) =
            (world_of(&walls)?, ViewCone::new(Vec2::ZERO, Vec2::from_angle(facing), half_angle, 200.0)?);
        let ray = |share: f32| {
            let end = Vec2::from_angle(facing + half_angle * (2.0 * share - 1.0)) * 200.0;
            let hits = walls.iter().filter_map(|wall| carom::raycast(Vec2::ZERO, end, wall));
            end * hits.fold(1.0, |nearest, hit| libm::fminf(nearest, hit.fraction))
        };
        let rays = |count: u32| (0..=count).map(move |index| ray(index as f32 / count as f32));
        let fan: Vec<_> = [Vec2::ZERO].into_iter().chain(rays(4000)).collect();
        assert_close(area(&region(cone, &world)?) / area(&fan), 1.0, 0.003);

        for _ in 0..20 {
            let target = random_shape(&mut random)?;
            let reaches = |end: Vec2| carom::distance(Segment::new(Vec2::ZERO, end), target) < 0.1;
            let enters = |end: Vec2| carom::overlaps(Segment::new(Vec2::ZERO, end * 0.999), target);
            let seen = cone.sees_shape(&world, target, Filter::default())?;
            // A slit can be narrower than the gaps in the first fan.
            let agreed = match seen {
                true => fan.iter().copied().chain(rays(200_000)).any(reaches),
                false => !fan.iter().copied().any(enters),
            };
            assert!(agreed, "scene {scene}: seen is {seen} for {target:?}");
            outcomes[usize::from(seen)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
    Ok(())
}

#[test]
fn bad_arguments_are_refused() -> Result<()> {
    assert_refused(ViewCone::new(Vec2::ZERO, Vec2::ZERO, 1.0, 1.0), "facing");
    assert_refused(ahead(30.0, 1.0), "half_angle");
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        assert_refused(ahead(1.0, bad), "range");
        assert_refused(ahead(1.0, 1.0)?.sees_point(&World::new(), [bad, 0.0], Filter::default()), "point");
        assert_refused(
            ahead(1.0, 1.0)?.sees_shape(&World::new(), Circle::new(Vec2::X, bad), Filter::default()),
            "radius",
        );
    }
    Ok(())
}
