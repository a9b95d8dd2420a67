//! Finding the way, from above and from the side.

use carom::{Rect, Shape, Vec2};
use carom_bindings::{FlowField, GraphSpec, GridSpec, NavGrid, PlatformGraph, Target};

use super::Call;
use crate::args::{Args, Body, Data, Game, Item, Mut, Points, arguments};
use crate::error::{Error, Result};
use crate::options::{Named, set};
use crate::shapes::flat;

fn grid_spec(args: &mut Args, name: &str) -> Result<GridSpec> {
    let mut spec = GridSpec::default();
    for (name, data) in args.take::<Named>(name)?.0 {
        match name {
            "costs" => {
                let numbers = data.each();
                let (pairs, []) = numbers.as_chunks() else {
                    return Err(Error::value(name, "a list of layers, factor, layers, factor and so on"));
                };
                for [layers, factor] in pairs {
                    spec.add_cost(layers.value(name)?, factor.value(name)?)?;
                }
            }
            "excluding" => {
                for body in data.each() {
                    spec.filter.exclude(args.body(name, &body)?.1)?;
                }
            }
            _ => set(&mut spec, name, &data)?,
        }
    }
    Ok(spec)
}

/// The options as they are given, since their defaults are the character's.
struct GraphChoices<'a>(Option<Rect>, Named<'a>);

fn graph_choices<'a>(args: &mut Args<'a>, name: &str) -> Result<GraphChoices<'a>> {
    let (areas, others): (Vec<_>, _) =
        args.take::<Named>(name)?.0.into_iter().partition(|option| option.0 == "area");
    let mut area = None;
    for (name, data) in areas {
        let numbers = data.each().into_iter().map(|data| Item { name: None, data }).collect();
        area = Some(args.within(numbers, |args| args.take(name))?);
    }
    Ok(GraphChoices(area, Named(others)))
}

arguments! {
    <'a> |args, name|
    GridSpec, "GridOptions?" => grid_spec(args, name)?;
    GraphChoices<'a>, "GraphOptions?" => graph_choices(args, name)?;
    Target, "Vector|Body" => match args.peek() {
        Some(Data::Body(..)) => Target::Body(args.take(name)?),
        _ => Target::Point(args.take(name)?),
    };
}

pub fn calls() -> Vec<Call> {
    calls! {
        /// Where an agent of this shape can go in an area, seen from above. `costs` lists layers and a factor for each.
        "new_nav_grid"(world: Game, area: Rect, shape: Shape, options: GridSpec) => NavGrid::new(&world.0.world, area, shape, options)?;
        /// Reads the world again round an area in which a tile or a fixed body has changed.
        "nav_grid.update"(grid: Mut<NavGrid>, world: Game, changed: Rect) => grid.update(&world.0.world, changed)?;
        /// The cheapest path, pulled straight, or else one to the nearest place that can be reached.
        "nav_grid.find_path"(grid: Mut<NavGrid>, start: Vec2, goal: Vec2) => grid.find_path(start, goal)?;
        /// Whether the agent can go straight from one position to another.
        "nav_grid.is_clear"(grid: Mut<NavGrid>, from: Vec2, to: Vec2) => grid.is_clear(from, to)?;
        /// The x, y and cost of each place where the agent fits, in one list.
        "nav_grid.get_places"(grid: Mut<NavGrid>) => grid.places().into_iter().flat_map(|(at, cost)| [at.x, at.y, cost]).collect::<Vec<_>>();
        /// The way to one goal from everywhere on a grid.
        "new_flow_field"(grid: Mut<NavGrid>, goal: Vec2) => FlowField::new(&grid, goal)?;
        /// Call it when the goal has moved or the grid has been updated. Returns where it leads.
        "flow_field.aim"(field: Mut<FlowField>, goal: Vec2) => field.aim(goal)?;
        /// The point for an agent to seek, if there is a way from its position.
        "flow_field.next_point"(field: Mut<FlowField>, position: Vec2) => field.next_point(position)?;
        /// The same for many, as x, y, x, y. An agent with no way gets its own position.
        "flow_field.next_points"(field: Mut<FlowField>, positions: Points) => flat(&field.next_points(&positions.0)?);
        /// The length of the way from a position, with dear ground counted at its cost.
        "flow_field.cost"(field: Mut<FlowField>, position: Vec2) => field.cost(position)?;
        /// The walks, jumps and climbs that work for platformers of this one's shape and tuning.
        "new_platform_graph"(body: Body, options: GraphChoices) => {
            let GraphSpec(chosen) = options.1.apply(GraphSpec::of(&body.game, body.id)?)?;
            PlatformGraph::new(&body.game, body.id, GraphSpec(options.0.map_or(chosen, |area| chosen.area(area))))?
        };
        /// Where the character can stand or hang on a ladder, as x, y, x, y.
        "platform_graph.get_places"(graph: Mut<PlatformGraph>) => flat(&graph.0.places().collect::<Vec<_>>());
        "platform_graph.get_links"(graph: Mut<PlatformGraph>) => graph.0.links().to_vec();
        /// The quickest chain of links between the places at or under two points, if there is one.
        "platform_graph.route"(graph: Mut<PlatformGraph>, start: Vec2, goal: Vec2) =>
            graph.0.route(start, goal).map_err(carom_bindings::Error::from)?.map(|links| links.into_iter().cloned().collect::<Vec<_>>());
        /// The places to which there is a route, as x, y, x, y.
        "platform_graph.reachable"(graph: Mut<PlatformGraph>, start: Vec2) =>
            flat(&graph.0.reachable(start).map_err(carom_bindings::Error::from)?);
        /// Has a platformer make for a body, or a point, in every step until `control` is called. A save forgets it.
        "body.follow"(body: Body, graph: Mut<PlatformGraph>, target: Target) => body.game.follow(body.id, &graph, target)?;
        /// How a platformer is getting on, if it is following.
        "body.get_progress"(body: Body) => body.game.character(body.id)?.pursuit.as_ref().map(|pursuit| pursuit.progress());
        /// The links that it has still to take.
        "body.get_route"(body: Body) => body.game.character(body.id)?.pursuit.as_ref().map_or(Vec::new(), |pursuit| pursuit.route());
    }
}
