//! Links between spots, and the search for the quickest chain of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::Vec2;

use super::leap::Leap;
use super::spots::Spots;

/// Added to a leap's seconds in a search, so that it walks where walking is as good.
const RELUCTANCE: f32 = 0.15;
const TICKS_A_SECOND: f32 = 4096.0;

/// How a [`Link`] is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// Along a floor.
    Walk,
    /// Off an edge or a ladder.
    Fall,
    /// With one jump.
    Jump,
    /// With a jump in the air, after a jump or a fall.
    AirJump,
    /// Along a ladder.
    Climb,
    /// Down through a one-way platform.
    Drop,
}

/// One move of a [`PlatformGraph`](crate::PlatformGraph), which a real character has made.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub(super) spots: [u32; 2],
    pub(super) kind: LinkKind,
    pub(super) seconds: f32,
    pub(super) points: Box<[Vec2]>,
    pub(super) leap: Option<Box<Leap>>,
}

impl Link {
    /// How it is travelled.
    pub fn kind(&self) -> LinkKind {
        self.kind
    }

    /// How long it took.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Where the character's centre went, from one place to another: a line to draw.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its first point.
    pub fn start(&self) -> Vec2 {
        self.points[0]
    }

    /// Its last point.
    pub fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    link: u32,
    to: u32,
    ticks: u32,
}

#[derive(Clone, Debug)]
pub struct Links {
    pub all: Vec<Link>,
    exits: Vec<Vec<Exit>>,
    /// The least that any link takes for each unit that it goes to the side.
    pace: f32,
}

impl Links {
    pub fn new(spots: &Spots) -> Self {
        Self { all: Vec::new(), exits: vec![Vec::new(); spots.numbers().len()], pace: f32::MAX }
    }

    pub fn add(&mut self, link: Link) {
        let seconds = link.seconds + if link.leap.is_some() { RELUCTANCE } else { 0.0 };
        let ([from, to], ticks) = (link.spots, (seconds * TICKS_A_SECOND) as u32 + 1);
        self.pace = crate::math::min(self.pace, ticks as f32 / (link.end().x - link.start().x).abs());
        self.exits[from as usize].push(Exit { link: self.all.len() as u32, to, ticks });
        self.all.push(link);
    }

    /// A link with nothing to it but its ends.
    pub fn add_straight(&mut self, spots: &Spots, ends: [u32; 2], kind: LinkKind, seconds: f32) {
        self.add(Link {
            spots: ends,
            kind,
            seconds,
            points: ends.map(|spot| spots[spot].at).into(),
            leap: None,
        });
    }

    pub fn from(&self, spot: u32) -> impl Iterator<Item = &Link> {
        self.exits[spot as usize].iter().map(|exit| &self[exit.link])
    }
}

impl std::ops::Index<u32> for Links {
    type Output = Link;

    fn index(&self, link: u32) -> &Link {
        &self.all[link as usize]
    }
}

/// A* over the links.
pub struct Search {
    /// For each spot, one more than the ticks to it, or 0 if it has not been reached, and the link to it.
    reached: Vec<[u32; 2]>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl Search {
    pub fn new(spots: &Spots) -> Self {
        Self { reached: vec![[0; 2]; spots.numbers().len()], touched: Vec::new(), open: BinaryHeap::new() }
    }

    /// The seconds of the quickest way that takes at most `limit`, over the links that are `allowed`. With no goal,
    /// it reaches all that it can.
    pub fn run(
        &mut self,
        (spots, links): (&Spots, &Links),
        (start, goal): (u32, Option<u32>),
        limit: f32,
        allowed: impl Fn(u32) -> bool,
    ) -> Option<f32> {
        self.touched.drain(..).for_each(|spot| self.reached[spot as usize] = [0; 2]);
        self.open.clear();
        let rest = |spot: u32| {
            goal.map_or(0, |goal| ((spots[goal].at.x - spots[spot].at.x).abs() * links.pace) as u32)
        };
        let limit = (limit * TICKS_A_SECOND) as u32;
        self.reached[start as usize] = [1, u32::MAX];
        self.touched.push(start);
        self.open.push(Reverse((0, 1, start)));
        while let Some(Reverse((_, ticks, spot))) = self.open.pop() {
            if Some(spot) == goal {
                return Some((ticks - 1) as f32 / TICKS_A_SECOND);
            }
            if ticks > self.reached[spot as usize][0] {
                continue;
            }
            for exit in &links.exits[spot as usize] {
                let (ticks, before) = (ticks.saturating_add(exit.ticks), self.reached[exit.to as usize][0]);
                let whole = ticks.saturating_add(rest(exit.to));
                if (before == 0 || ticks < before) && whole <= limit && allowed(exit.link) {
                    self.reached[exit.to as usize] = [ticks, exit.link];
                    self.touched.extend((before == 0).then_some(exit.to));
                    self.open.push(Reverse((whole, ticks, exit.to)));
                }
            }
        }
        None
    }

    /// The links of the way that was just found, from its end back to its start.
    pub fn trail(&self, links: &Links, goal: u32) -> impl Iterator<Item = u32> {
        let link_to = |spot: u32| Some(self.reached[spot as usize][1]).filter(|&link| link != u32::MAX);
        std::iter::successors(link_to(goal), move |&link| link_to(links[link].spots[0]))
    }

    /// The spots that the last search reached.
    pub fn into_reached(self) -> Vec<u32> {
        self.touched
    }
}
