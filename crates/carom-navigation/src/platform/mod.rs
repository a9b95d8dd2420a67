//! Navigation from the side: where a platformer can stand, how it gets about, and a follower to drive it.

mod follower;
mod gait;
mod leap;
mod ledges;
mod links;
mod options;
mod rig;
mod spots;
mod trials;

use std::hash::Hasher;

use carom::{BodyRef, Platformer, Shape, Tuning, Vec2, World};
use fnv::FnvHasher;

pub use follower::{Follower, Progress};
use leap::{Leap, Start};
use ledges::Ledge;
pub use links::{Link, LinkKind};
use links::{Links, Search};
pub use options::GraphOptions;
use rig::Rig;
use spots::Spots;
use trials::Trials;

use crate::error::{Result, point, require};
use crate::math::clamp;

/// Where a [`Platformer`] of one shape and tuning can stand, and how it gets from place to place.
///
/// A real character has played every link, in a copy of the world's fixed bodies and tiles. What moves is left
/// out. Positions are those of the character's centre. After a change to the terrain, make a new one.
///
/// ```
/// use carom::{Body, Platformer, Rect, Tuning, World};
/// use carom_navigation::{Follower, GraphOptions, PlatformGraph, Progress};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Rect::from_corner([0.0, 160.0], [160.0, 16.0])))?;
/// world.add(Body::fixed(Rect::from_corner([224.0, 96.0], [64.0, 16.0])))?;
/// let shape = Rect::from_corner([16.0, 146.0], [12.0, 14.0]);
/// let graph = PlatformGraph::new(&world, shape, Tuning::default(), GraphOptions::default())?;
///
/// let mut enemy = Platformer::spawn(&mut world, shape, Tuning::default())?;
/// let (mut follower, dt) = (Follower::new(), 1.0 / 60.0);
/// while follower.progress() == Progress::Underway {
///     let input = follower.input(&graph, &world, &enemy, [256.0, 89.0], dt)?;
///     enemy.update(&mut world, input, dt)?;
///     world.step(dt)?;
/// }
/// assert!(world.position(enemy.body())?.distance([256.0, 89.0]) < 1.0);
/// # Ok::<(), carom_navigation::Error>(())
/// ```
#[doc(alias = "jump_links")]
#[derive(Clone)]
pub struct PlatformGraph {
    rig: Rig,
    spots: Spots,
    ledges: Vec<Ledge>,
    links: Links,
    /// By which a follower knows that it has been given another graph.
    digest: u64,
}

impl PlatformGraph {
    /// Surveys a world for a character of this shape, wherever that is placed.
    ///
    /// # Errors
    /// If an argument is invalid, the character has no gravity or cannot run, or the terrain has more than
    /// 1,048,576 places.
    pub fn new(
        world: &World,
        shape: impl Into<Shape>,
        tuning: Tuning,
        options: GraphOptions,
    ) -> Result<Self> {
        options.validate()?;
        let mut rig = Rig::new(world, shape.into().validate()?, tuning, &options)?;
        let mut spots = Spots::survey(&mut rig, options.spacing)?;
        let mut links = Links::new(&spots);
        let ledges = ledges::survey(&mut rig, &mut spots, &mut links);
        Trials::run(&mut rig, &spots, &ledges, &mut links);

        let mut hasher = FnvHasher::default();
        let places = spots.numbers().flat_map(|spot| [spots[spot].at.x, spots[spot].at.y].map(f32::to_bits));
        let moves = links.all.iter().flat_map(|link| [link.spots[0], link.spots[1], link.seconds.to_bits()]);
        places.chain(moves).for_each(|word| hasher.write(&word.to_le_bytes()));
        Ok(Self { rig, spots, ledges, links, digest: hasher.finish() })
    }

    /// Each place where the character can stand or hang on a ladder, from the left.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.spots.numbers().map(|spot| self.spots[spot].at)
    }

    /// Every link between them.
    pub fn links(&self) -> &[Link] {
        &self.links.all
    }

    /// The quickest chain of links from the place at or under `start` to that at or under `goal`. `None` if there
    /// is none, or if either point is inside a wall or has no place under it.
    pub fn route(&self, start: impl Into<Vec2>, goal: impl Into<Vec2>) -> Result<Option<Vec<&Link>>> {
        let [start, goal] =
            [point(start, "start")?, point(goal, "goal")?].map(|at| self.spots.under(&self.rig, at));
        let (Some(start), Some(goal)) = (start, goal) else { return Ok(None) };
        let mut search = Search::new(&self.spots);
        Ok(search.run((&self.spots, &self.links), (start, Some(goal)), f32::INFINITY, |_| true).map(|_| {
            let mut route: Vec<&Link> =
                search.trail(&self.links, goal).map(|link| &self.links[link]).collect();
            route.reverse();
            route
        }))
    }

    /// The places to which there is a [route](Self::route) from `start`, from the left.
    pub fn reachable(&self, start: impl Into<Vec2>) -> Result<Vec<Vec2>> {
        let Some(start) = self.spots.under(&self.rig, point(start, "start")?) else { return Ok(Vec::new()) };
        let mut search = Search::new(&self.spots);
        search.run((&self.spots, &self.links), (start, None), f32::INFINITY, |_| true);
        let mut reached = search.into_reached();
        reached.sort_unstable();
        Ok(reached.into_iter().map(|spot| self.spots[spot].at).collect())
    }

    /// Links that were played by one character say nothing about another.
    fn check(&self, character: &Platformer, body: BodyRef<'_>) -> Result<()> {
        let (size, gait) = (body.bounds().size(), &self.rig.gait);
        let is_same_size =
            size.distance(gait.size) <= gait.tolerance + 4.0 * f32::EPSILON * body.position().length();
        require(body.up() == self.rig.world().up(), "character", "the same way up as its world")?;
        require(is_same_size, "character", "of the size that the graph was made for")?;
        require(
            character.tuning() == self.rig.tuning(),
            "character",
            "of the tuning that the graph was made for",
        )
    }

    fn ledge_of(&self, spot: u32) -> &Ledge {
        &self.ledges[self.spots[spot].ledge as usize]
    }

    /// The nearest x to this one on the ledge of a spot, and no further from the spot than its neighbours' halves.
    fn x_on_ledge(&self, spot: u32, x: f32) -> f32 {
        let [left, right] = [0, 1].map(|side| self.spots[self.ledge_of(spot).end(side)].at.x);
        let (own, half) = (self.spots[spot].at.x, 0.45 * self.spots.spacing);
        clamp(clamp(x, own - half, own + half), left, right)
    }

    /// The spot for a character to make for from a point that is off the graph: near, but in from an edge.
    fn haven(&self, point: Vec2, rise: f32) -> Option<u32> {
        let spot = self.spots.near(&self.rig, point, 6.0 * self.rig.gait.unit, rise)?;
        let spots = &self.ledge_of(spot).spots;
        let margin = if self.spots[spot].on_ladder { 0 } else { 1.min((spots.len() - 1) / 2) };
        Some(spot.clamp(spots[margin], spots[spots.len() - 1 - margin]))
    }

    fn leap_to(&self, start: Start, spot: u32) -> Leap {
        Leap { grabs: self.spots[spot].on_ladder, ..Leap::new(&self.rig.gait, start, self.spots[spot].at) }
    }
}

impl std::fmt::Debug for PlatformGraph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (places, links) = (self.places().len(), self.links().len());
        f.debug_struct("PlatformGraph")
            .field("places", &places)
            .field("links", &links)
            .finish_non_exhaustive()
    }
}
