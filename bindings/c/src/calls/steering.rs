//! Steering and sight.

use carom::{Agent, Filter, Neighbor, NeighborList, Route, Shape, Vec2, ViewCone, Wander};

use super::Call;
use super::world::filled;
use crate::args::{Body, Game, Mut, Points, arguments};
use crate::shapes::flat;

/// An acceleration and its weight.
struct Weighted((Vec2, f32));

arguments! {
    <'a> |args, name|
    Neighbor, "number" => Neighbor::new(args.take::<Vec2>(name)?, args.take::<Vec2>(name)?);
    Weighted, "number" => Weighted((args.take(name)?, args.take(name)?));
}
use crate::shapes::Subject;

pub fn calls() -> Vec<Call> {
    calls! {
        /// What steers, as it is in this frame. Its methods return accelerations.
        "new_agent"(position: Vec2, velocity: Vec2, max_speed: f32, max_acceleration: f32) =>
            Agent::new(position, velocity, max_speed, max_acceleration)?;
        /// Goes to a point at top speed.
        "agent.seek"(agent: Mut<Agent>, target: Vec2) => agent.seek(target);
        /// Stops on a point, without overshooting.
        "agent.arrive"(agent: Mut<Agent>, target: Vec2, slowing_radius: f32) => agent.arrive(target, slowing_radius);
        /// Goes away from a point that is within range.
        "agent.flee"(agent: Mut<Agent>, threat: Vec2, range: f32) => agent.flee(threat, range);
        /// Seeks where a moving target is going.
        "agent.pursue"(agent: Mut<Agent>, target: Vec2, velocity: Vec2) => agent.pursue(target, velocity);
        /// Flees from where a moving threat is going.
        "agent.evade"(agent: Mut<Agent>, threat: Vec2, velocity: Vec2, range: f32) => agent.evade(threat, velocity, range);
        /// Roams. Keep the same `wander` from frame to frame.
        "agent.wander"(agent: Mut<Agent>, wander: Mut<Wander>, dt: f32) => agent.wander(&mut wander, dt)?;
        /// Visits the points of a route, which remembers how far it has come.
        "agent.follow_route"(agent: Mut<Agent>, route: Mut<Route>) => agent.follow_route(&mut route);
        /// Turns from what a circle would run into within some seconds. Exclude the agent's own body.
        "agent.avoid_walls"(agent: Mut<Agent>, world: Game, radius: f32, seconds: f32, filter: Filter) =>
            agent.avoid_walls(&world.0.world, filter, radius, seconds)?;
        /// Keeps its distance from its neighbours, as `get_neighbors` lists them.
        "agent.separate"(agent: Mut<Agent>, neighbors: Vec<Neighbor>, spacing: f32) => agent.separate(&neighbors, spacing);
        /// Goes the way that its neighbours go.
        "agent.align"(agent: Mut<Agent>, neighbors: Vec<Neighbor>) => agent.align(&neighbors);
        /// Stays near its neighbours.
        "agent.cohere"(agent: Mut<Agent>, neighbors: Vec<Neighbor>) => agent.cohere(&neighbors);
        /// The sum of accelerations, each listed as x, y and a weight, within the agent's limit.
        "agent.blend"(agent: Mut<Agent>, weighted: Vec<Weighted>) => agent.blend(weighted.into_iter().map(|each| each.0));
        /// For flocking: x, y, vx and vy of each body within range, in one list.
        "body.get_neighbors"(body: Body, range: f32, filter: Filter) => {
            let mut list = NeighborList::new();
            let found = list.find(&body.game.world, body.id, range, filter)?;
            found.iter().flat_map(|each| flat(&[each.position, each.velocity])).collect::<Vec<_>>()
        };
        /// The state of a random walk. One seed always takes the same walk.
        "new_wander"(seed: u64) => Wander::new(seed);
        /// Each point counts as reached from within `reach`.
        "new_route"(points: Points, reach: f32, looped: Option<bool>) => {
            let route = Route::new(points.0, reach)?;
            if looped == Some(true) { route.looped() } else { route }
        };
        "route.get_next_point"(route: Mut<Route>) => route.next_point();
        "route.get_points"(route: Mut<Route>) => flat(route.points());
        /// What an eye sees. The half-angle is in radians.
        "new_view_cone"(eye: Vec2, facing: Vec2, half_angle: f32, range: f32) => ViewCone::new(eye, facing, half_angle, range)?;
        /// Walls aside.
        "view_cone.contains"(cone: Mut<ViewCone>, point: Vec2) => cone.contains(point);
        /// Walls aside.
        "view_cone.touches"(cone: Mut<ViewCone>, shape: Shape) => cone.touches(shape);
        /// The filter picks what blocks the view. Exclude the watcher's own body.
        "view_cone.sees_body"(cone: Mut<ViewCone>, body: Body, filter: Filter) => cone.sees_body(&body.game.world, body.id, filter)?;
        "view_cone.sees_point"(cone: Mut<ViewCone>, world: Game, point: Vec2, filter: Filter) =>
            cone.sees_point(&world.0.world, point, filter)?;
        /// Whether any part of it is seen.
        "view_cone.sees_shape"(cone: Mut<ViewCone>, world: Game, shape: Subject, filter: Filter) => match shape {
            Subject::Shape(shape) => cone.sees_shape(&world.0.world, shape, filter)?,
            Subject::Body(body) => cone.sees_body(&world.0.world, body, filter)?,
        };
        /// The eye and then the rim of all that it sees, as x, y, x, y: a fan of triangles.
        "view_cone.visible_region"(cone: Mut<ViewCone>, world: Game, filter: Filter) =>
            flat(&filled(|polygon| cone.visible_region(&world.0.world, filter, polygon))?);
    }
}
