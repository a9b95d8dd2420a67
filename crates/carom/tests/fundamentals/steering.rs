use carom::{
    Agent, Body, Circle, Filter, Neighbor, NeighborList, PointMass, Rect, Result, Route, Vec2, Wander, World,
    vec2,
};

use crate::{DT, assert_close, assert_near, assert_refused};

/// The places that an agent passes through, from rest at the origin.
fn fly(
    [max_speed, max_acceleration]: [f32; 2],
    hz: u32,
    seconds: u32,
    mut steer: impl FnMut(Agent, f32) -> Result<Vec2>,
) -> Result<Vec<Vec2>> {
    let mut body = PointMass::new(Vec2::ZERO, 1.0)?;
    let places = (0..hz * seconds).map(|step| {
        let agent = Agent::new(body.position(), body.velocity(), max_speed, max_acceleration)?;
        let acceleration = steer(agent, step as f32 / hz as f32)?;
        assert!(acceleration.length() <= max_acceleration * 1.0001);
        body.apply_acceleration(acceleration)?;
        body.step(1.0 / hz as f32)?;
        Ok(body.position())
    });
    places.collect()
}

const NIMBLE: [f32; 2] = [120.0, 600.0];

fn at_rest() -> Result<Agent> {
    Agent::new(Vec2::ZERO, Vec2::ZERO, 120.0, 600.0)
}

#[test]
fn arrival_closes_in_and_never_overshoots() -> Result<()> {
    let target = vec2(200.0, 7.0);
    for limits in [NIMBLE, [400.0, 100.0], [50.0, 50_000.0], [900.0, 3000.0]] {
        for (hz, radius) in [(60, 60.0), (15, 0.0), (240, 1.0), (30, 70.0)] {
            let path = fly(limits, hz, 15, |agent, _| Ok(agent.arrive(target, radius)))?;
            let closes = |pair: &[Vec2]| pair[1].distance(target) <= pair[0].distance(target) + 1e-4;
            assert!(path.windows(2).all(closes), "{limits:?} at {hz} Hz");
            assert_near(path[path.len() - 1], target, 0.05);
        }
    }
    assert_near(fly(NIMBLE, 60, 10, |agent, _| Ok(agent.arrive(target, 60.0)))?[599], target, 0.01);
    Ok(())
}

#[test]
fn arrival_slows_from_the_slowing_radius() -> Result<()> {
    let cruising = Agent::new(Vec2::ZERO, [120.0, 0.0], 120.0, 600.0)?;
    assert_eq!(cruising.arrive([101.0, 0.0], 100.0), Vec2::ZERO);
    assert!(cruising.arrive([99.0, 0.0], 100.0).x < 0.0);
    Ok(())
}

#[test]
fn nothing_to_go_by_gives_zero_and_never_nan() -> Result<()> {
    for agent in [at_rest()?, Agent::new(Vec2::ZERO, Vec2::ZERO, 0.0, 0.0)?] {
        let (here, twin) = (Vec2::ZERO, [Neighbor::new(Vec2::ZERO, Vec2::ZERO)]);
        assert_eq!(
            [agent.seek(here), agent.arrive(here, 0.0), agent.pursue(here, here), agent.blend([])],
            [here; 4]
        );
        for near in [&twin[..], &[]] {
            assert_eq!([agent.separate(near, 5.0), agent.align(near), agent.cohere(near)], [here; 3]);
        }
        assert!(
            agent.evade(here, here, 1.0).is_finite() && agent.wander(&mut Wander::new(0), 0.0)?.is_finite()
        );
    }
    Ok(())
}

#[test]
fn seek_and_flee_are_opposites_that_blend_by_weight() -> Result<()> {
    let agent = at_rest()?;
    let (toward, away) = (agent.seek([30.0, 40.0]), agent.flee([30.0, 40.0], 50.0));
    assert_eq!((toward, away, agent.flee([30.0, 40.0], 49.0)), (vec2(360.0, 480.0), -toward, Vec2::ZERO));
    assert_eq!(agent.blend([(toward, 0.75), (away, 0.25)]), toward * 0.5);
    assert_eq!(agent.blend([(toward, 9.0)]), toward);
    assert_eq!(agent.flee(Vec2::ZERO, 1.0).length(), 600.0);
    Ok(())
}

#[test]
fn pursuit_catches_sooner_than_seeking() -> Result<()> {
    let velocity = vec2(0.0, 90.0);
    let quarry = |time: f32| vec2(300.0, 0.0) + velocity * time;
    let caught =
        |path: Vec<Vec2>| (0..path.len()).find(|&step| path[step].distance(quarry(step as f32 * DT)) < 10.0);
    let pursuit = caught(fly(NIMBLE, 60, 10, |agent, time| Ok(agent.pursue(quarry(time), velocity)))?);
    let chase = caught(fly(NIMBLE, 60, 10, |agent, time| Ok(agent.seek(quarry(time))))?);
    assert!(
        pursuit.is_some_and(|steps| steps < 250) && chase.is_some_and(|steps| steps > 300),
        "{pursuit:?} {chase:?}"
    );
    Ok(())
}

#[test]
fn evasion_steps_aside_from_a_fast_threat_and_never_toward_it() -> Result<()> {
    let (agent, threat, velocity) = (at_rest()?, vec2(-100.0, 10.0), vec2(2000.0, 0.0));
    let (dodge, flight) = (agent.evade(threat, velocity, 200.0), agent.flee(threat, 200.0));
    assert!(dodge.x > 0.0 && dodge.y < 5.0 * flight.y, "{dodge} {flight}");
    assert_eq!(agent.evade(threat, velocity, 50.0), Vec2::ZERO);
    Ok(())
}

#[test]
fn wandering_repeats_from_a_seed_and_curves_alike_at_any_rate() -> Result<()> {
    let walk = |seed, hz: u32| {
        let mut wander = Wander::new(seed);
        fly(NIMBLE, hz, 600, |agent, _| agent.wander(&mut wander, 1.0 / hz as f32))
    };
    assert!(walk(1, 30)? == walk(1, 30)? && walk(1, 30)? != walk(2, 30)?);
    let turn_in_half_a_second = |hz: u32| -> Result<f32> {
        let marks: Vec<_> = walk(1, hz)?.into_iter().step_by(hz as usize / 2).collect();
        let turn =
            |way: &[Vec2]| (way[2] - way[1]).rotate_angle(-(way[1] - way[0]).to_angle()).to_angle().abs();
        Ok(marks.windows(3).map(turn).sum::<f32>() / marks.len() as f32)
    };
    let (coarse, fine) = (turn_in_half_a_second(30)?, turn_in_half_a_second(240)?);
    assert!(coarse > 0.3);
    assert_close(coarse / fine, 1.0, 0.15);
    Ok(())
}

#[test]
fn a_route_is_visited_in_order_and_ends_or_loops() -> Result<()> {
    let points = [vec2(200.0, 0.0), vec2(200.0, 200.0), vec2(0.0, 200.0)];
    let mut route = Route::new(points, 15.0)?;
    let visits = |path: &[Vec2]| {
        let near = |place: &Vec2| points.iter().position(|point| point.distance(*place) <= 15.0);
        let mut visits: Vec<_> = path.iter().filter_map(near).collect();
        visits.dedup();
        visits
    };
    let path = fly(NIMBLE, 60, 10, |agent, _| Ok(agent.follow_route(&mut route)))?;
    assert_eq!((visits(&path), route.next_point()), (vec![0, 1, 2], None));
    assert_near(path[599], points[2], 0.01);

    let mut route = route.looped();
    assert!(
        visits(&fly(NIMBLE, 60, 10, |agent, _| Ok(agent.follow_route(&mut route)))?)
            .starts_with(&[0, 1, 2, 0, 1])
    );
    Ok(())
}

#[test]
fn a_wanderer_that_avoids_walls_keeps_moving_inside_its_room() -> Result<()> {
    let (mut world, room) = (World::new(), Rect::from_center(Vec2::ZERO, [400.0, 400.0]));
    for side in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        world.add(Body::fixed(room.translated(side * 400.0)))?;
    }
    for seed in 0..8 {
        let mut wander = Wander::new(seed);
        let path = fly(NIMBLE, 60, 60, |agent, _| {
            let avoid = agent.avoid_walls(&world, Filter::default(), 10.0, 0.6)?;
            Ok(agent.blend([(agent.wander(&mut wander, DT)?, 1.0), (avoid, 4.0)]))
        })?;
        assert!(path.iter().all(|&place| carom::contains(room, place)), "seed {seed}");
        assert!(path.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() > 60.0 * 90.0);
    }
    Ok(())
}

#[test]
fn the_flocking_rules_point_the_right_way() -> Result<()> {
    let near = [Neighbor::new([4.0, 0.0], [0.0, 50.0]), Neighbor::new([30.0, 0.0], [0.0, 80.0])];
    assert_near(at_rest()?.separate(&near, 16.0), [-450.0, 0.0], 1e-3);
    assert_near(at_rest()?.align(&near), [0.0, 600.0], 1e-3);
    assert_near(at_rest()?.cohere(&near), [600.0, 0.0], 1e-3);
    Ok(())
}

#[test]
fn the_index_finds_the_same_neighbours_as_brute_force() -> Result<()> {
    let (mut world, mut random, mut list) = (World::new(), fastrand::Rng::with_seed(1), NeighborList::new());
    let places: Vec<_> = (0..300).map(|_| vec2(random.f32(), random.f32()) * 300.0).collect();
    let add = |&place| world.add(Body::dynamic(Circle::new(place, 1.0)).velocity(place));
    let birds = places.iter().map(add).collect::<Result<Vec<_>>>()?;
    for (&bird, &place) in birds.iter().zip(&places) {
        let expected = places.iter().filter(|&&other| other != place && other.distance(place) < 31.0);
        let found = list.find(&world, bird, 30.0, Filter::default())?;
        assert_eq!(found.len(), expected.clone().count());
        assert!(expected.into_iter().all(|&other| found.contains(&Neighbor::new(other, other))));
    }
    Ok(())
}

#[test]
fn bad_arguments_are_refused() -> Result<()> {
    assert_refused(Route::new([Vec2::ZERO; 0], 1.0), "points");
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        assert_refused(Agent::new([bad, 0.0], Vec2::ZERO, 1.0, 1.0), "position");
        assert_refused(Agent::new(Vec2::ZERO, Vec2::ZERO, 1.0, bad), "max_acceleration");
        assert_refused(Route::new([Vec2::ZERO], bad), "reach");
        assert_refused(at_rest()?.wander(&mut Wander::new(0), bad), "dt");
        assert_refused(at_rest()?.avoid_walls(&World::new(), Filter::default(), bad, 1.0), "radius");
    }
    Ok(())
}
