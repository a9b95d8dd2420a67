//! Walking every floor and climbing every ladder, which joins the spots into ledges.

use super::LinkKind;
use super::gait::stick;
use super::links::Links;
use super::rig::Rig;
use super::spots::Spots;
use crate::math::min;

/// Leftward and rightward, in the order of all that is kept for both.
pub const WAYS: [f32; 2] = [-1.0, 1.0];

/// The seconds that are lost in stopping to get on or off a ladder.
const MOUNTING: f32 = 0.1;

/// A stretch of floor or of ladder along which a character can go both ways.
#[derive(Clone, Debug)]
pub struct Ledge {
    /// From the left, or for a ladder from the bottom.
    pub spots: Vec<u32>,
    /// At each end that it can walk off, the x at which it is in the air.
    pub brinks: [Option<f32>; 2],
    /// The least friction along it.
    pub grip: f32,
}

impl Ledge {
    pub fn end(&self, side: usize) -> u32 {
        self.spots[side * (self.spots.len() - 1)]
    }
}

/// Where a walk from a spot leads.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Untried,
    To(u32),
    Brink(f32),
    Blocked,
}

pub fn survey(rig: &mut Rig, spots: &mut Spots, links: &mut Links) -> Vec<Ledge> {
    let mut walks = [0, 1].map(|_| vec![Walk::Untried; spots.numbers().len()]);
    // Starting from the far end, one walk covers a whole floor.
    spots.numbers().rev().for_each(|spot| walk(rig, spots, links, spot, WAYS[0], &mut walks[0]));
    spots.numbers().for_each(|spot| walk(rig, spots, links, spot, WAYS[1], &mut walks[1]));
    spots.numbers().for_each(|spot| climb_from(rig, spots, links, spot));

    let mut ledges = Vec::new();
    for first in spots.numbers() {
        if spots[first].ledge != u32::MAX {
            continue;
        }
        let is_next = |from: u32, to: u32| {
            let (a, b) = (spots[from], spots[to]);
            let is_joined = a.on_ladder == b.on_ladder && (a.at.x == b.at.x) == a.on_ladder;
            to > from && b.ledge == u32::MAX && is_joined && links.from(to).any(|back| back.spots[1] == from)
        };
        let next = |&spot: &u32| links.from(spot).map(|link| link.spots[1]).find(|&to| is_next(spot, to));
        let members: Vec<u32> = std::iter::successors(Some(first), next).collect();
        let grip = members.iter().fold(f32::INFINITY, |least, &spot| min(least, spots[spot].grip));
        members.iter().for_each(|&spot| spots[spot].ledge = ledges.len() as u32);
        let mut ledge = Ledge { spots: members, brinks: [None; 2], grip };
        ledge.brinks = [0, 1].map(|side| match walks[side][ledge.end(side) as usize] {
            Walk::Brink(x) => Some(x),
            _ => None,
        });
        ledges.push(ledge);
    }
    ledges
}

/// Walks one way from a spot, for as long as that leads to spots that it has not yet walked from.
fn walk(rig: &mut Rig, spots: &Spots, links: &mut Links, mut spot: u32, way: f32, walks: &mut [Walk]) {
    if walks[spot as usize] != Walk::Untried
        || spots[spot].on_ladder
        || rig.place(spots[spot].at, false, 0.0).is_none()
    {
        return;
    }
    while walks[spot as usize] == Walk::Untried {
        let from = spot;
        walks[from as usize] = walk_on(rig, spots, spots.column_at(spots[from].at.x) + way as i32, way);
        if let Walk::To(to) = walks[from as usize] {
            let belt = rig.pose().floor().map_or(0.0, |floor| floor.conveyor.x * way);
            let seconds = spots[from].at.distance(spots[to].at) / (rig.gait.run_speed + belt);
            links.add_straight(spots, [from, to], LinkKind::Walk, seconds.abs());
            spot = to;
        }
    }
}

fn walk_on(rig: &mut Rig, spots: &Spots, column: i32, way: f32) -> Walk {
    // No faster than a column a step, so that it is seen at each.
    let tilt = way * min(1.0, 0.5 * spots.spacing / (rig.gait.run_speed * rig.dt));
    for _ in rig.steps() {
        let before = rig.pose().at;
        let is_safe = rig.step(stick(tilt, 0.0)).is_some();
        let at = rig.pose().at;
        let has_passed = (at.x - spots.x_of(column)) * way >= 0.0;
        let is_clear = is_safe && !rig.pose().is_airborne();
        // The step that passes the last spot may also pass the edge, or touch a hazard beyond the spot.
        let is_there = has_passed || (at.x - spots.x_of(column)).abs() <= rig.gait.tolerance;
        if let Some(spot) = is_there
            .then(|| spots.level_with(&rig.gait, column, if is_clear { at } else { before }))
            .flatten()
        {
            if !is_clear {
                rig.place(spots[spot].at, false, 0.0);
            }
            return Walk::To(spot);
        }
        if is_safe && rig.pose().is_airborne() {
            return Walk::Brink(at.x);
        }
        if !is_safe || at == before || (at.x - spots.x_of(column)) * way > spots.spacing {
            break;
        }
    }
    Walk::Blocked
}

/// Links a spot on a ladder with the next one up, those beside it, and the floors at its ends.
fn climb_from(rig: &mut Rig, spots: &Spots, links: &mut Links, spot: u32) {
    let (gait, at) = (rig.gait, spots[spot].at);
    if !spots[spot].on_ladder {
        return;
    }
    let (column, height) = (spots.column_at(at.x), gait.height(at));
    let reach = 2.0 * spots.spacing + gait.size.y / 2.0;
    let near: Vec<u32> = spots.between(&gait, column, [height - reach, height + reach], 0).collect();
    let above = near.iter().rev().filter(|&&other| other > spot);
    let below = near.iter().filter(|&&other| other < spot);
    let is_floor = |other: &&u32| !spots[**other].on_ladder;
    let floors = above.clone().take_while(is_floor).chain(below.take_while(is_floor));
    let level = [height - gait.tolerance, height + gait.tolerance];
    let beside = spots.columns_near(at.x, gait.unit).filter(|&other| other > column);
    let beside = beside
        .flat_map(|column| spots.between(&gait, column, level, 0))
        .find(|&other| spots[other].on_ladder);
    for other in floors.chain(above.filter(|other| !is_floor(other)).take(1)).copied().chain(beside) {
        for ends in [[spot, other], [other, spot]] {
            // Whether it slips through a floor at a ladder's foot is a matter of luck.
            let lets_down = |&floor: &u32| links.from(floor).any(|link| link.spots[1] == spot);
            let mut crossed =
                near.iter().filter(|&&floor| ends[1] < floor && floor < ends[0] && near.contains(&other));
            if (ends[1] != spot || crossed.all(lets_down)) && climb(rig, spots, ends).is_some() {
                let pause = if spots[other].on_ladder { 0.0 } else { MOUNTING };
                let seconds = spots[spot].at.distance(spots[other].at) / gait.climb_speed + pause;
                links.add_straight(spots, ends, LinkKind::Climb, seconds);
            }
        }
    }
}

fn climb(rig: &mut Rig, spots: &Spots, [from, to]: [u32; 2]) -> Option<()> {
    let (gait, start, end) = (rig.gait, spots[from], spots[to]);
    rig.place(start.at, start.on_ladder, 0.0)?;

    for _ in rig.steps() {
        let before = rig.pose().at;
        rig.step(gait.climb_toward(rig.pose(), end.at))?;
        let pose = rig.pose();
        if !pose.is_airborne()
            && pose.is_on_ladder() == end.on_ladder
            && pose.at.distance(end.at) <= 2.0 * gait.tolerance
        {
            return Some(());
        }
        if pose.is_airborne() || pose.at.distance(end.at) >= before.distance(end.at) {
            break;
        }
    }
    None
}
