//! Which leaps to try between ledges, and which of those that work to keep.
//!
//! Playing is what takes the time, so a leap is aimed rather than searched for. The short gaps are tried first,
//! and a gap is passed over if the links so far already cross it about as quickly: a greedy spanner.

use carom::{Shape, Vec2, vec2};

use super::gait::Gait;
use super::leap::{Leap, Start};
use super::ledges::{Ledge, WAYS};
use super::links::{Link, Links, Search};
use super::rig::Rig;
use super::spots::Spots;
use crate::math::{clamp, max, min};

/// How many other ledges are tried from each, for every `STRETCH` spots of its length. The nearest are.
const MOST_NEIGHBORS: usize = 48;
/// The spots between straight jumps up, or drops, where two ledges run one above the other.
const STRETCH: usize = 8;
/// It plans for no more jumps in a row than this.
const MOST_JUMPS: f32 = 8.0;

/// Two spots to join, and the least that a leap between them could take.
#[derive(Clone, Copy, PartialEq)]
struct Gap {
    seconds: f32,
    from: u32,
    to: u32,
}

pub struct Trials<'a> {
    rig: &'a mut Rig,
    spots: &'a Spots,
    ledges: &'a [Ledge],
    links: &'a mut Links,
    gait: Gait,
    jumps: f32,
    search: Search,
    trace: Vec<Vec2>,
}

impl<'a> Trials<'a> {
    pub fn run(rig: &'a mut Rig, spots: &'a Spots, ledges: &'a [Ledge], links: &'a mut Links) {
        let (gait, search) = (rig.gait, Search::new(spots));
        let jumps = min(1.0 + gait.air_jumps, MOST_JUMPS);
        let mut trials = Self { rig, spots, ledges, links, gait, jumps, search, trace: Vec::new() };
        let mut gaps = Vec::new();
        for ledge in ledges {
            trials.fall_from(ledge);
            for other in trials.neighbors(ledge) {
                trials.list_gaps(ledge, other, &mut gaps);
            }
        }
        gaps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then((a.from, a.to).cmp(&(b.from, b.to))));
        gaps.dedup();
        gaps.into_iter().for_each(|gap| trials.bridge(gap));
    }

    /// Steps off each end with no aim, to find what is below, however far.
    fn fall_from(&mut self, ledge: &Ledge) {
        for (side, way) in WAYS.into_iter().enumerate() {
            let Some(x) = self.clear_of(ledge, side) else { continue };
            let (from, never) = (ledge.end(side), f32::NEG_INFINITY);
            let leap = Leap::new(&self.gait, Start::Step, vec2(x + way * self.gait.unit / 8.0, 0.0));
            self.attempt(from, Leap { rejump: never, lowest: never, ..leap });
        }
    }

    /// The x at which the character passes an open end of a ledge without touching it.
    fn clear_of(&self, ledge: &Ledge, side: usize) -> Option<f32> {
        // A round foot loses its footing while it is still over the corner.
        let rounding = if matches!(self.rig.probe, Shape::Rect(_)) { 0.0 } else { 0.15 * self.gait.size.x };
        ledge.brinks[side].map(|x| x + WAYS[side] * (rounding + self.gait.unit / 32.0))
    }

    fn neighbors(&self, ledge: &Ledge) -> Vec<&'a Ledge> {
        let (gait, spots) = (&self.gait, self.spots);
        let (rise, depth) = (self.jumps * gait.jump_height, 2.0 * gait.jump_height + 8.0 * gait.unit);
        let reach = gait.run_speed * gait.air_time(self.jumps, -depth).unwrap_or(0.0) + gait.size.x;
        let [first, last] = [0, 1].map(|side| spots[ledge.end(side)]);
        let mut found = Vec::new();
        for column in spots.columns_near(
            (first.at.x + last.at.x) / 2.0,
            (last.at.x - first.at.x) / 2.0 + min(reach, 64.0 * gait.unit),
        ) {
            let own = self.spot_near(ledge, vec2(spots.x_of(column), last.at.y));
            let heights = [
                gait.height(if first.on_ladder { first.at } else { spots[own].at }),
                gait.height(spots[own].at),
            ];
            for spot in spots.between(gait, column, [heights[0] - depth, heights[1] + rise + gait.unit], 1) {
                let distance =
                    spots[self.spot_near(ledge, spots[spot].at)].at.distance_squared(spots[spot].at);
                found.extend(
                    (spots[spot].ledge != first.ledge).then_some((spots[spot].ledge, distance.to_bits())),
                );
            }
        }
        found.sort_unstable();
        found.dedup_by_key(|&mut (ledge, _)| ledge);
        found.sort_unstable_by_key(|&(ledge, distance)| (distance, ledge));
        found.truncate(MOST_NEIGHBORS * ledge.spots.len().div_ceil(STRETCH));
        found.into_iter().map(|(ledge, _)| &self.ledges[ledge as usize]).collect()
    }

    /// The spot of a floor that is nearest to a point's x, or of a ladder to its y.
    fn spot_near(&self, ledge: &Ledge, point: Vec2) -> u32 {
        let first = self.spots[ledge.spots[0]];
        let along = if first.on_ladder { self.gait.height(point - first.at) } else { point.x - first.at.x };
        ledge.spots[((along / self.spots.spacing + 0.5) as usize).min(ledge.spots.len() - 1)]
    }

    /// So many spots along a ledge from one of its own, or as far as it goes.
    fn along(&self, spot: u32, count: f32) -> u32 {
        let at = self.spots[spot].at + Vec2::new(1.0, self.gait.up) * (count * self.spots.spacing);
        self.spot_near(self.ledge_of(spot), at)
    }

    fn ledge_of(&self, spot: u32) -> &'a Ledge {
        &self.ledges[self.spots[spot].ledge as usize]
    }

    fn list_gaps(&self, from: &Ledge, to: &Ledge, gaps: &mut Vec<Gap>) {
        let (gait, spots) = (&self.gait, self.spots);
        let mut add = |from, to| gaps.extend(self.gap(from, to));
        for (side, way) in WAYS.into_iter().enumerate() {
            let past = |ledge: &Ledge| {
                let end = spots[ledge.end(side)];
                let x = self.clear_of(ledge, side).unwrap_or(end.at.x) + way * spots.spacing / 2.0;
                if end.on_ladder { end.at } else { vec2(x, end.at.y) }
            };
            // An end that is walled off and faces away from the other ledge leads nowhere.
            let serves = |ledge: &Ledge, other: u32| {
                let end = spots[ledge.end(side)];
                end.on_ladder || ledge.brinks[side].is_some() || (spots[other].at.x - end.at.x) * way >= 0.0
            };
            let (start, end) = (self.spot_near(from, past(to)), self.spot_near(to, past(from)));
            if serves(to, start) {
                add(start, to.end(side));
            }
            if serves(from, end) {
                add(from.end(side), end);
            }
        }
        // Through one-way platforms, and on and off ladders, the middle of a ledge serves as well as its ends.
        let shorter = if from.spots.len() < to.spots.len() { from } else { to };
        for &spot in shorter.spots.iter().skip((shorter.spots.len() - 1) % STRETCH / 2).step_by(STRETCH) {
            let a = self.spot_near(from, spots[self.spot_near(to, spots[spot].at)].at);
            let b = self.spot_near(to, spots[a].at);
            let upper = spots[if gait.height(spots[a].at) > gait.height(spots[b].at) { a } else { b }];
            if (upper.is_one_way && spots[a].at.x == spots[b].at.x)
                || spots[a].on_ladder
                || spots[b].on_ladder
            {
                add(a, b);
            }
        }
    }

    /// A gap, unless it is plainly too wide or too high.
    fn gap(&self, from: u32, to: u32) -> Option<Gap> {
        let (gait, offset) = (&self.gait, self.spots[to].at - self.spots[from].at);
        let rise = gait.height(offset);
        let vertical = if rise > 0.0 { (2.0 * rise / gait.gravity).sqrt() } else { gait.fall_time(-rise) };
        let seconds = max(offset.x.abs() / gait.run_speed, vertical);
        self.is_in_reach([from, to], self.jumps, 2.0 * self.spots.spacing).then_some(Gap {
            seconds,
            from,
            to,
        })
    }

    /// `slack` is how much nearer than their spots the two ledges may come.
    fn is_in_reach(&self, [from, to]: [u32; 2], jumps: f32, slack: f32) -> bool {
        let (gait, offset) = (&self.gait, self.spots[to].at - self.spots[from].at);
        let grab = if self.spots[to].on_ladder { self.spots.spacing } else { 0.0 };
        let time = gait.air_time(jumps, gait.height(offset) - grab);
        time.is_some_and(|time| offset.x.abs() <= gait.run_speed * time + slack)
    }

    /// The x by which to pass the end of its ledge that a spot is at, for a way to or from a point below.
    fn way_round(&self, spot: u32, toward: Vec2) -> Option<f32> {
        let ledge = self.ledge_of(spot);
        let ends =
            (0..2).filter(|&side| ledge.end(side) == spot).filter_map(|side| self.clear_of(ledge, side));
        ends.min_by(|a, b| (a - toward.x).abs().total_cmp(&(b - toward.x).abs()))
    }

    /// Whether some simple line gets across. Most pairs of ledges have a wall or a floor between them.
    fn is_open(&self, Gap { from, to, .. }: Gap) -> bool {
        let (gait, rig, a, b) = (&self.gait, &*self.rig, self.spots[from].at, self.spots[to].at);
        let outside = |spot: u32, at: Vec2, other: Vec2| {
            let is_above = gait.height(at) > gait.height(other);
            self.way_round(spot, other).filter(|_| is_above).map_or(at, |x| vec2(x, at.y))
        };
        let (a, b) = (outside(from, a, b), outside(to, b, a));
        let by = |corner: Vec2| rig.sees(a, corner) && rig.sees(corner, b);
        let over = |jumps: f32| {
            let peak = gait.height(a) + jumps * gait.jump_height;
            let [p, q] =
                [a, b].map(|at| rig.slide(at, vec2(0.0, gait.up * max(peak - gait.height(at), 0.0))));
            rig.sees(p, q) || rig.sees(p, b)
        };
        let under = || {
            by(vec2((a.x + b.x) / 2.0, gait.up * (min(gait.height(a), gait.height(b)) - gait.jump_height)))
        };
        rig.sees(a, b)
            || by(vec2(a.x, b.y))
            || by(vec2(b.x, a.y))
            || over(1.0)
            || (self.jumps > 1.0 && (over(self.jumps) || under()))
    }

    fn seconds_between(&mut self, from: u32, to: u32, limit: f32) -> Option<f32> {
        self.search.run((self.spots, self.links), (from, Some(to)), limit, |_| true)
    }

    fn bridge(&mut self, gap: Gap) {
        if !self.is_open(gap) {
            return;
        }
        // It tries hard only where there is no fair way round.
        let tries = match self.seconds_between(gap.from, gap.to, 2.5 * gap.seconds + 2.0) {
            Some(seconds) if seconds <= 1.5 * gap.seconds + 0.9 => return,
            Some(_) => 2,
            None => usize::MAX,
        };
        for (from, leap) in self.leaps(gap).into_iter().take(tries) {
            if self.attempt(from, leap) == Some(self.spots[gap.to].ledge) {
                break;
            }
        }
    }

    /// The leaps that might cross a gap, each with the spot that it starts from, the likeliest first.
    fn leaps(&self, Gap { from, to, .. }: Gap) -> Vec<(u32, Leap)> {
        let (gait, spots, ends) = (&self.gait, self.spots, [from, to]);
        let (a, b) = (spots[from], spots[to]);
        let (rise, way) = (gait.height(b.at - a.at), (b.at.x - a.at.x).signum());
        let (own, other) = (self.ledge_of(from), self.ledge_of(to));
        // It aims a little in from an edge.
        let inward = f32::from(other.end(0) == to) - f32::from(other.end(1) == to);
        let target = if b.on_ladder { b.at } else { spots[self.along(to, inward)].at };
        let mut aimed = Leap { grabs: b.on_ladder, ..Leap::new(gait, Start::Jump(a.at.x), target) };
        aimed.beside = self.way_round(to, a.at).filter(|_| !b.is_one_way);
        let height = gait.height(target);
        if b.on_ladder {
            aimed.lowest = gait.height(spots[other.end(0)].at) - spots.spacing;
        }
        let deep = height - 0.6 * gait.jump_height;
        // Aimed well in, it lands running.
        let is_onward = inward == way && !b.on_ladder;
        let onward =
            self.along(to, if is_onward { way * min((other.spots.len() / 2) as f32, 6.0) } else { inward });
        let running_on =
            if is_onward { Leap { target: vec2(spots[onward].at.x, target.y), ..aimed } } else { aimed };

        let mut leaps = Vec::new();
        let edge = self.way_round(from, target);
        if rise < 0.0 && a.is_one_way && self.is_in_reach(ends, 0.0, 0.0) {
            leaps.push((from, Leap { start: Start::Drop(a.at.x), ..aimed }));
        }
        let mut falls = Vec::new();
        if (edge.is_some() || a.on_ladder) && self.is_in_reach(ends, self.jumps - 1.0, 2.0 * spots.spacing) {
            let is_behind = |x: f32| (target.x - x) * (x - a.at.x) < 0.0;
            let out = edge
                .filter(|&x| is_behind(x))
                .map(|x| (x, gait.height(a.at) - gait.step() - gait.unit / 8.0));
            let fall = Leap { start: Start::Step, out, ..aimed };
            let is_plain = self.is_in_reach(ends, 0.0, spots.spacing);
            let is_clean = is_plain && is_onward && out.is_none();
            leaps.extend(is_clean.then_some((from, Leap { start: Start::Step, ..running_on })));
            if is_plain && !is_clean { &mut leaps } else { &mut falls }.push((from, fall));
            // Straight down at first, or right under what is in the way.
            falls.extend(
                edge.filter(|_| rise < -3.0 * gait.unit)
                    .map(|x| (from, Leap { out: Some((x, height + 2.0 * gait.unit)), ..fall })),
            );
            falls.extend((self.jumps > 1.0).then_some((from, Leap { rejump: deep, ..fall })));
        }
        let is_underfoot = rise < 0.0 && !a.on_ladder && spots[self.spot_near(own, target)].at.x == target.x;
        if !is_underfoot {
            let peaks = || self.peaks(rise, (b.at.x - a.at.x).abs()).map(|peak| gait.height(a.at) + peak);
            let hop = peaks().next();
            leaps.extend(
                (hop.is_some() || is_onward)
                    .then(|| (from, Leap { peak: hop.unwrap_or(f32::INFINITY), ..running_on })),
            );
            leaps.push((from, aimed));
            let (start, run) = self.run_up(from, way);
            let running = Leap { start: Start::Jump(run), ..aimed };
            leaps.extend((run != a.at.x || start != from).then_some((start, running)));
            leaps.extend(hop.filter(|_| start != from).map(|peak| (start, Leap { peak, ..running })));
            if self.jumps > 1.0 {
                leaps.push((start, Leap { rejump: deep, ..running }));
                leaps.extend(
                    (rise < gait.jump_height).then_some((from, Leap { rejump: f32::INFINITY, ..aimed })),
                );
                // At the last moment: out from under an overhang, or past something that hangs in the way.
                let is_overhung = aimed.beside.is_some_and(|x| (x - a.at.x) * (x - target.x) > 0.0);
                let deepest = Leap { rejump: height - 0.85 * gait.jump_height, ..running };
                leaps.push((start, if is_overhung { Leap { waits: true, ..running } } else { deepest }));
            }
            // From further back, to be over a hazard or under a ceiling at another point of the arc.
            let back = self.along(from, -2.0 * way);
            let early = Leap { start: Start::Jump(spots[back].at.x), ..aimed };
            leaps.extend((back != from).then_some((back, early)));
            // Between a hazard below and one above, only some heights get through. It is a tile up as it gets there.
            let lead = gait.run_speed * (1.2 * gait.unit / gait.launch_speed() + self.rig.dt);
            let start = self.along(from, -way * (lead / spots.spacing + 1.0));
            let low = |peak| (start, Leap { start: Start::Jump(a.at.x - way * lead), peak, ..running_on });
            leaps.extend(peaks().filter(|_| self.rig.has_hazards()).map(low));
        }
        leaps.extend(falls);
        leaps
    }

    /// The heights at which a jump may be cut short and still get across, from the lowest.
    fn peaks(&self, rise: f32, width: f32) -> impl Iterator<Item = f32> + use<> {
        let gait = self.gait;
        let needed = width / gait.run_speed + 0.5 * gait.run_speed / gait.air_acceleration;

        (1..8)
            .map(move |eighths| max(rise, 0.0) + eighths as f32 / 8.0 * gait.jump_height)
            .take_while(move |&peak| peak < 0.9 * gait.jump_height && gait.jump_cut > 1.0)
            .filter(move |&peak| 1.5 * peak / gait.launch_speed() + gait.fall_time(peak - rise) >= needed)
    }

    /// The spot from which it is at full speed by this one, and the last x at which it can then jump.
    fn run_up(&self, spot: u32, way: f32) -> (u32, f32) {
        let (gait, ledge, side) = (&self.gait, self.ledge_of(spot), usize::from(way > 0.0));
        let x = self.spots[spot].at.x;
        if self.spots[spot].on_ladder {
            return (spot, x);
        }
        let run = gait.run_speed * gait.run_speed / (2.0 * gait.run_acceleration * ledge.grip);
        let start = self.along(spot, -way * clamp((run / self.spots.spacing).ceil(), 1.0, 64.0));
        let late = gait.run_speed * (0.75 * gait.coyote_time - 2.0 * self.rig.dt);
        (start, ledge.brinks[side].filter(|_| ledge.end(side) == spot).map_or(x, |brink| brink + way * late))
    }

    /// Plays a leap, and returns the ledge that it ends on. Wherever that is, it is kept if it saves time.
    fn attempt(&mut self, from: u32, leap: Leap) -> Option<u32> {
        let start = self.spots[from];
        self.rig.place(start.at, start.on_ladder, 0.0)?;
        self.trace.clear();
        let landing = self.rig.play(leap, self.spots, |at| self.trace.push(at))?;
        let end = self.spots[landing.spot];
        if end.ledge != start.ledge
            && self.seconds_between(from, landing.spot, 1.2 * landing.seconds + 0.3).is_none()
        {
            let points = [start.at].into_iter().chain(self.trace.drain(1..)).chain([end.at]).collect();
            let (kind, seconds, leap) = (landing.kind, landing.seconds, Some(Box::new(leap)));
            self.links.add(Link { spots: [from, landing.spot], kind, seconds, points, leap });
        }
        Some(end.ledge)
    }
}
