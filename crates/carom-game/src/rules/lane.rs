//! The fast path for enemies: flat, empty stretches of floor that need no collision tests.
//!
//! Most enemies are on one most of the time, and testing them would be most of a step's work.

use carom::{Rect, Shape, Vec2, World};
use carom_levels::Role;

use super::{Stage, boxes_meet};

const SURVEY_TILES: f32 = 12.0;
/// How far an enemy may walk from its body before that is brought along.
pub const LEASH_TILES: f32 = 1.0;

/// The room that a box has to slide in, standing on fixed level floor all the way.
#[derive(Clone, Copy)]
pub struct Lane(Rect);

impl Lane {
    /// Where there is no such room, the lane is the box itself, which is too tight to use.
    pub fn survey(stage: &Stage, walker: Rect) -> Self {
        let (slack, reach) = (stage.unit / 1024.0, SURVEY_TILES * stage.unit);
        let (middle, feet) = (walker.center().x, walker.max.y);
        let mut left = (middle - reach).clamp(stage.bounds.min.x, stage.bounds.max.x);
        let mut right = (middle + reach).clamp(stage.bounds.min.x, stage.bounds.max.x);
        let view = Rect::from_corners([left, walker.min.y - slack], [right, feet + slack]);
        let mut floors = Vec::new();
        stage.level.visit_terrain(view, |role, shape| {
            let Rect { min, max } = shape.bounds();
            let is_level = matches!(shape, Shape::Rect(_)) && (min.y - feet).abs() <= slack;
            match role {
                Role::Hazard => {}
                Role::Solid | Role::OneWay if is_level => floors.push([min.x, max.x]),
                _ if min.y > view.max.y || max.y < view.min.y => {}
                _ if max.x <= middle && max.x > left => left = max.x,
                _ if max.x > middle && min.x < right => right = min.x,
                _ => {}
            }
        });
        floors.sort_by(|a, b| a[0].total_cmp(&b[0]));
        floors.dedup_by(|next, floor| {
            let abuts = next[0] <= floor[1];
            if abuts && next[1] > floor[1] {
                floor[1] = next[1];
            }
            abuts
        });
        let floor = floors.into_iter().find(|&[from, to]| from <= middle && middle <= to);
        Self(floor.filter(|_| left < middle && middle < right).map_or(walker, |[from, to]| {
            Rect::from_corners([from.clamp(left, right), walker.min.y], [to.clamp(left, right), feet])
        }))
    }

    /// Whether a new survey would be needed for a box here.
    pub fn is_left_by(self, walker: Rect) -> bool {
        walker.max.y != self.0.max.y || !(self.0.min.x..=self.0.max.x).contains(&walker.center().x)
    }

    /// Whether a box can go `distance` to the right without meeting anything, or seeing a ledge.
    pub fn is_clear(self, stage: &Stage, world: &World, walker: Rect, distance: f32) -> bool {
        let margin = distance.abs() + stage.unit / 64.0;
        let fits = walker.min.x - margin > self.0.min.x && walker.max.x + margin < self.0.max.x;
        let around = walker.expanded(margin + 2.0 * LEASH_TILES * stage.unit);
        let bodies = stage.props.iter().map(|prop| prop.body).chain(stage.mechanisms.doors());
        let mut props = bodies.filter_map(|body| world.body(body).ok());
        let way = |bounds: Rect, velocity: Vec2| bounds.union(bounds.translated(velocity * stage.dt));
        fits && walker.max.y == self.0.max.y
            && !props.any(|prop| boxes_meet(way(prop.bounds(), prop.velocity()), around))
    }
}
