//! State quantisation and hashing, and the closed set.

use std::hash::{BuildHasher, Hash, Hasher};

use carom::{BodyKind, Input, Rect, Vec2};
use carom_game::{Chase, Game, Player, boxes_meet};
use carom_levels::Role;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use crate::gains::Gains;

/// How near a mover must be, in tiles, for its place to matter.
pub const MOVER_RANGE: f32 = 6.0;
/// The same for enemies, crates and balls.
pub const BODY_RANGE: f32 = 3.0;
/// Everything higher than this many tiles above the level is one row, so that the sky is finite.
const SKY: f32 = 12.0;

/// Of the states in one pose that hold different gains, none more than another, this many are kept.
const MOST_RIVALS: usize = 6;

/// How finely states are told apart. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resolution {
    Coarse,
    Medium,
    Fine,
}

impl Resolution {
    pub const ALL: [Self; 3] = [Self::Coarse, Self::Medium, Self::Fine];

    pub fn cell(self) -> f32 {
        [1.0, 0.5, 0.25][self as usize]
    }

    /// The width of a class of speeds, in tiles a second.
    pub fn speed(self) -> f32 {
        [9.0, 7.0, 5.0][self as usize]
    }

    /// The fewest steps for which buttons are held, unless the player lands or takes off.
    pub fn steps(self, hz: u32) -> u32 {
        ([4, 2, 1][self as usize] * hz).div_ceil(60)
    }

    pub fn finer(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Footing {
    Air,
    Ladder,
    Floor,
    Mover,
    Loose,
}

impl Footing {
    pub fn of(player: &Player) -> Self {
        let Some(hero) = player.platformer() else { return Self::Floor };
        match hero.touching().floor.filter(|_| hero.is_grounded()).map(|floor| floor.kind) {
            _ if hero.is_climbing() => Self::Ladder,
            None => Self::Air,
            Some(BodyKind::Mover) => Self::Mover,
            Some(BodyKind::Dynamic) => Self::Loose,
            Some(_) => Self::Floor,
        }
    }
}

/// The player's own state, rounded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pose {
    cell: [i32; 2],
    speed: [i8; 2],
    pub footing: Footing,
    air_jumps: u8,
    /// Standing still, holding a rising jump, able to dash, dashing, pushing.
    flags: [bool; 5],
}

impl Pose {
    pub fn of(game: &Game, held: Input, resolution: Resolution) -> Self {
        let (stage, player) = (game.stage(), player(game));
        let mut place = player.bounds().center();
        place.y = place.y.max(stage.bounds.min.y - SKY * stage.unit);
        let (footing, velocity) = (Footing::of(player), player.velocity() / stage.unit);
        let class =
            |speed: f32, least: f32, most: f32| (speed.clamp(least, most) / resolution.speed()).round() as i8;
        let mut pose = Self {
            cell: cell_of(place, resolution.cell() * stage.unit),
            speed: [class(velocity.x, -9.0, 9.0), class(velocity.y, -18.0, 12.0)],
            footing,
            air_jumps: 0,
            flags: [footing != Footing::Air && velocity == Vec2::ZERO, false, false, false, false],
        };
        match player.platformer() {
            Some(hero) => {
                let walls = [hero.touching().left, hero.touching().right];
                let pushing = walls.iter().flatten().any(|wall| wall.kind == BodyKind::Dynamic);
                let rising = held.jump && velocity.y < 0.0;
                pose.flags[1..].copy_from_slice(&[rising, hero.can_dash(), hero.is_dashing(), pushing]);
                pose.air_jumps = hero.air_jumps_left().min(8) as u8;
            }
            // Seen from above, any speed can be had anywhere in a moment.
            None if resolution != Resolution::Fine => pose.speed = [0, 0],
            None => {}
        }
        pose
    }
}

pub fn player(game: &Game) -> &Player {
    game.player().expect("a game that is checked has a player")
}

pub fn cell_of(point: Vec2, size: f32) -> [i32; 2] {
    [point.x, point.y].map(|coordinate| (coordinate / size).floor() as i32)
}

/// A digest of a pose, one of the pose with its gains, and one of that with whatever moves near it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct StateKey {
    bare: u64,
    pub gains: Gains,
    pose: u64,
    whole: u64,
    /// How many different surroundings are worth trying in this pose.
    variants: u8,
}

impl StateKey {
    pub fn of(game: &Game, held: Input, gains: Gains, resolution: Resolution) -> Self {
        let (unit, bounds) = (game.stage().unit, player(game).bounds());
        let bare = FxBuildHasher.hash_one((Pose::of(game, held, resolution), resolution, gains.changes));
        let pose = FxBuildHasher.hash_one((bare, gains));
        let is_near = |other: Rect, range: f32| boxes_meet(bounds.expanded(range * unit), other);
        let mut whole = FxHasher::default();
        pose.hash(&mut whole);
        let mut variants = 2;
        // A hunter is passed by luring it, so more of its places are worth trying.
        let hunts = game.stage().settings.enemy_chase == Chase::Hunt;
        let (range, size) = if hunts { (MOVER_RANGE, unit) } else { (BODY_RANGE, 2.0 * unit) };
        for enemy in game.enemies() {
            if enemy.is_alive() && is_near(enemy.bounds, range) {
                (enemy.index, cell_of(enemy.bounds.center(), size), enemy.facing.x < 0.0).hash(&mut whole);
                variants = if hunts { 12 } else { variants };
            }
        }
        // Timing matters most where the player can choose when to set out.
        let is_airborne = Footing::of(player(game)) == Footing::Air;
        for (prop, body) in game.props() {
            let is_mover = prop.role == Role::Mover;
            if is_near(body.bounds(), if is_mover { MOVER_RANGE } else { BODY_RANGE }) {
                let heading = is_mover.then(|| body.velocity().x + body.velocity().y < 0.0);
                let size = if is_airborne { 2.0 * unit } else { unit };
                (!prop.thing, cell_of(body.position(), size), heading).hash(&mut whole);
                variants = variants.max(match (is_mover, is_airborne) {
                    (true, false) => 48,
                    (true, true) | (false, false) => 6,
                    (false, true) => 2,
                });
            }
        }
        Self { bare, gains, pose, whole: whole.finish(), variants }
    }
}

/// The states that have been kept.
#[derive(Default)]
pub struct ClosedSet {
    wholes: FxHashSet<u64>,
    variants: FxHashMap<u64, u8>,
    /// For each pose, the gains that have been brought there and that no others include.
    best_gains: FxHashMap<u64, Vec<Gains>>,
}

impl ClosedSet {
    pub fn is_new(&self, key: StateKey) -> bool {
        !self.wholes.contains(&key.whole)
            && self.variants.get(&key.pose).is_none_or(|&count| count < key.variants)
            && !self.is_outdone(key)
    }

    fn is_outdone(&self, key: StateKey) -> bool {
        self.best_gains.get(&key.bare).is_some_and(|best| {
            let rivals = best.iter().filter(|other| other.count >= key.gains.count);
            !best.contains(&key.gains)
                && (rivals.clone().any(|other| other.includes(key.gains)) || rivals.count() >= MOST_RIVALS)
        })
    }

    /// Returns how many states had this pose before, unless the state is not new.
    pub fn insert(&mut self, key: StateKey) -> Option<u8> {
        self.is_new(key).then(|| {
            self.wholes.insert(key.whole);
            if key.gains.count > 0 {
                let best = self.best_gains.entry(key.bare).or_default();
                best.retain(|&other| !key.gains.includes(other));
                best.push(key.gains);
            }
            let count = self.variants.entry(key.pose).or_default();
            std::mem::replace(count, *count + 1)
        })
    }

    pub fn bytes(&self) -> usize {
        10 * self.wholes.capacity() + 19 * self.variants.capacity() + 140 * self.best_gains.capacity()
    }
}
