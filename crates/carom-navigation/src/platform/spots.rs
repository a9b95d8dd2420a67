//! Spots: the places, in evenly spaced columns, where a character can stand or hang on a ladder.

use std::ops::{Index, IndexMut, Range};

use carom::{Filter, Part, Rect, Shape, Vec2, sweep, vec2};

use super::gait::{Gait, Pose};
use super::rig::Rig;
use crate::error::{Result, require};
use crate::math::{clamp, in_range, max};

const MOST: usize = 1 << 20;
const TOO_MANY: &str = "small enough for 1,048,576 places and columns: use a larger `spacing`";

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Vec2,
    pub on_ladder: bool,
    pub is_one_way: bool,
    /// The friction of its floor.
    pub grip: f32,
    pub ledge: u32,
}

/// They are numbered by column, and upward in each.
#[derive(Clone, Debug)]
pub struct Spots {
    all: Vec<Spot>,
    /// The first spot of each column, and one more.
    starts: Vec<u32>,
    left: f32,
    pub spacing: f32,
}

impl Spots {
    pub fn survey(rig: &mut Rig, spacing: Option<f32>) -> Result<Self> {
        let (Gait { unit, size, .. }, area) = (rig.gait, rig.area);
        // No wider than the character, so that it is never nearer to a spot behind a wall than to its own.
        let fits = [2.0, 4.0].map(|share| unit / share).into_iter().find(|&spacing| spacing <= size.x);
        let spacing = spacing.or(fits).unwrap_or(unit / 8.0);
        let tiles = rig.world().bodies().find_map(|body| body.tiles()).map_or(0.0, |grid| grid.origin().x);
        let left = tiles + ((area.min.x - tiles) / spacing).ceil() * spacing;
        let columns = ((area.max.x - left) / spacing + 1.0) as usize;
        require(columns <= MOST, "area", TOO_MANY)?;

        let mut spots = Self { all: Vec::new(), starts: vec![0], left, spacing };
        let (shape, mut parts, mut found) = (rig.shape().unwrap_or(rig.probe), Vec::new(), Vec::new());
        for column in 0..columns as i32 {
            let x = spots.x_of(column);
            let strip = Rect::from_center([x, area.center().y], [size.x, area.height() + 2.0 * size.y]);
            rig.world().parts_in(in_range(strip), Filter::default().with_sensors(), &mut parts)?;
            for part in &parts {
                found.extend(resting_on(&rig.gait, shape, x, part).map(|y| (y, false)));
                found.extend(spots.rungs(rig, x, part)?.map(|y| (y, true)));
            }
            let up = rig.gait.up;
            found.sort_by(|a, b| (a.0 * up).total_cmp(&(b.0 * up)).then(a.1.cmp(&b.1)));
            found.dedup_by(|a, b| a.1 == b.1 && (a.0 - b.0).abs() <= rig.gait.tolerance / 8.0);
            for (y, on_ladder) in found.drain(..).filter(|(y, _)| (area.min.y..=area.max.y).contains(y)) {
                spots.all.extend(try_spot(rig, vec2(x, y), on_ladder));
            }
            require(spots.all.len() <= MOST, "area", TOO_MANY)?;
            spots.starts.push(spots.all.len() as u32);
        }
        Ok(spots)
    }

    /// The y of each row of spots on a part, if it is a ladder with this column well inside it.
    fn rungs(&self, rig: &Rig, x: f32, part: &Part) -> Result<impl Iterator<Item = f32> + use<>> {
        let (bounds, spacing) = (part.shape.bounds(), self.spacing);
        let is_ladder = rig.gait.climb_speed > 0.0 && rig.world().body(part.body)?.is_ladder();
        let is_inside = (x - bounds.center().x).abs() <= max(bounds.width() - spacing, spacing) / 2.0;
        let row = |y: f32| (clamp(y, rig.area.min.y, rig.area.max.y) / spacing) as i64;
        let rows = if is_ladder && is_inside { row(bounds.min.y) - 1..row(bounds.max.y) + 2 } else { 0..0 };
        require(rows.end - rows.start <= MOST as i64, "area", TOO_MANY)?;
        Ok(rows.map(move |row| row as f32 * spacing))
    }

    pub fn numbers(&self) -> Range<u32> {
        0..self.all.len() as u32
    }

    pub fn x_of(&self, column: i32) -> f32 {
        self.left + column as f32 * self.spacing
    }

    pub fn column_at(&self, x: f32) -> i32 {
        ((x - self.left) / self.spacing + 0.5).floor() as i32
    }

    /// The columns within `reach` of an x, give or take half a spacing.
    pub fn columns_near(&self, x: f32, reach: f32) -> Range<i32> {
        self.column_at(x - reach).max(0)..self.column_at(x + reach).min(self.starts.len() as i32 - 2) + 1
    }

    /// The spots of a column between two heights, and `extra` more below those, from the top down.
    pub fn between(
        &self,
        gait: &Gait,
        column: i32,
        heights: [f32; 2],
        extra: u32,
    ) -> impl Iterator<Item = u32> + use<> {
        let start = |column: i32| self.starts[column.clamp(0, self.starts.len() as i32 - 1) as usize];
        let (first, end) = (start(column), start(column + 1));
        let spots = &self.all[first as usize..end as usize];
        let [low, high] =
            heights.map(|height| spots.partition_point(|spot| gait.height(spot.at) <= height) as u32);
        (first + low.saturating_sub(extra)..first + high).rev()
    }

    /// The spot of a floor that passes through a point, among those of a column.
    pub fn level_with(&self, gait: &Gait, column: i32, point: Vec2) -> Option<u32> {
        // No floor is steeper than this, whatever its tuning.
        let slack = 2.0 * (self.x_of(column) - point.x).abs() + gait.step() + 2.0 * gait.tolerance;
        let height = gait.height(point);
        let floors = self.between(gait, column, [height - slack, height + slack], 0);
        self.closest(point, floors.filter(|&spot| !self[spot].on_ladder))
    }

    /// The spot that a character is at, if a floor or a ladder of the graph holds it.
    pub fn holding(&self, gait: &Gait, pose: Pose<'_>) -> Option<u32> {
        if pose.is_on_ladder() {
            let (height, reach) = (gait.height(pose.at), 2.0 * self.spacing + gait.size.y / 2.0);
            let columns = self.columns_near(pose.at.x, gait.unit / 2.0 + gait.size.x / 4.0);
            let near =
                columns.flat_map(|column| self.between(gait, column, [height - reach, height + reach], 0));
            return self.closest(pose.at, near.filter(|&spot| self[spot].on_ladder));
        }
        let columns = self.columns_near(pose.at.x, self.spacing / 2.0).filter(|_| !pose.is_airborne());
        self.closest(pose.at, columns.filter_map(|column| self.level_with(gait, column, pose.at)))
    }

    /// The spot at or under a point, with no wall between them.
    pub fn under(&self, rig: &Rig, point: Vec2) -> Option<u32> {
        self.near(rig, point, (self.spacing + rig.gait.size.x) / 2.0, 0.0)
    }

    /// The best spot in sight of a point that is within `reach` to the side, and has its floor at most `rise` above.
    pub fn near(&self, rig: &Rig, point: Vec2, reach: f32, rise: f32) -> Option<u32> {
        let gait = &rig.gait;
        // On a slope, a box stands higher than the ground under its middle.
        let top = gait.height(point) + rise + gait.size.y / 2.0 + gait.size.x / 2.0 + self.spacing / 2.0;
        let mut best = (f32::INFINITY, None);
        for column in self.columns_near(point.x, reach) {
            for spot in self.between(gait, column, [gait.height(point), top], 2) {
                let Spot { at, on_ladder, .. } = self[spot];
                let above = gait.height(at - point);
                // What is level with the point or below it comes before what it would have to climb to.
                let score = 2.0 * (at.x - point.x).abs() + max(-above, 1.5 * above);
                let is_held = !on_ladder || above.abs() <= gait.size.y + self.spacing;
                if score < best.0 && is_held && rig.sees(point, at) {
                    best = (score, Some(spot));
                }
            }
        }
        best.1
    }

    pub fn closest(&self, point: Vec2, spots: impl Iterator<Item = u32>) -> Option<u32> {
        let distance = |spot: u32| self[spot].at.distance_squared(point);
        spots.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

/// The y at which a shape that is lowered at `x` comes to rest on a part.
fn resting_on(gait: &Gait, shape: Shape, x: f32, part: &Part) -> Option<f32> {
    let bounds = part.shape.bounds();
    let top = if gait.up < 0.0 { bounds.min.y } else { bounds.max.y };
    if let (Shape::Rect(_), Shape::Rect(_)) = (shape, part.shape) {
        return Some(top + gait.up * gait.size.y / 2.0);
    }
    let from = top + gait.up * (gait.size.y / 2.0 + gait.unit);
    let drop = -gait.up * (bounds.height() + gait.size.y + gait.unit);
    sweep(shape.translated([x, from]), [0.0, drop], part.shape).map(|impact| from + drop * impact.fraction)
}

fn try_spot(rig: &mut Rig, at: Vec2, on_ladder: bool) -> Option<Spot> {
    rig.has_room(at).then(|| rig.place(at, on_ladder, 0.0))??;
    let floor = rig.pose().floor();
    let (grip, is_one_way) = floor.map_or((1.0, false), |floor| (floor.friction, floor.one_way));
    let can_stay = floor.is_none_or(|floor| floor.conveyor.x.abs() < rig.gait.run_speed);
    can_stay.then_some(Spot { at, on_ladder, is_one_way, grip, ledge: u32::MAX })
}

impl Index<u32> for Spots {
    type Output = Spot;

    fn index(&self, spot: u32) -> &Spot {
        &self.all[spot as usize]
    }
}

impl IndexMut<u32> for Spots {
    fn index_mut(&mut self, spot: u32) -> &mut Spot {
        &mut self.all[spot as usize]
    }
}
