//! Which of a level's goals, doors and teleports end it.

use std::collections::BTreeSet;

use carom::Rect;
use carom_levels::{Level, Object, Role};

use super::boxes_meet;
use crate::settings::Win;

/// Things this near each other, in tiles, are parts of one.
const ADJOINING_TILES: f32 = 0.25;
/// How far inside an edge counts as at it, in tiles. The player's box rests on the wall there.
const EDGE_TILES: f32 = 1.0 / 256.0;

/// The doors with no key and the teleports with no partner, by their index in [`Level::things`].
#[derive(Default)]
pub struct LooseEnds {
    /// They stand in for the goal that the level lacks.
    pub exits: BTreeSet<usize>,
    /// They do nothing, since the level ends in another way.
    pub idle: BTreeSet<usize>,
    /// They do nothing, since the player starts at them.
    pub entrances: BTreeSet<usize>,
}

impl LooseEnds {
    pub(super) fn of(level: &Level, win: Win) -> Self {
        let things = level.things();
        let with_role = |role| (0..things.len()).filter(move |&index| things[index].role() == Some(role));
        let arrivals: BTreeSet<_> = with_role(Role::Teleport).flat_map(|at| things[at].links()).collect();
        let has_keys = with_role(Role::Key).next().is_some();
        let leads_nowhere = |index: &usize| things[*index].links().is_empty() && !arrivals.contains(index);
        let doors = with_role(Role::Door).filter(|_| !has_keys);
        let mut rest: BTreeSet<_> = doors.chain(with_role(Role::Teleport).filter(leads_nowhere)).collect();
        let start = level.player().map(Object::bounds);
        let entrances = start.map(|start| take_adjoining(level, start, &mut rest)).unwrap_or_default();
        match win == Win::Goal && with_role(Role::Goal).next().is_none() {
            true => Self { exits: rest, entrances, ..Self::default() },
            false => Self { idle: rest, entrances, ..Self::default() },
        }
    }

    /// For a start that the settings give. The level's own way in stays one.
    pub(super) fn enter_at(&mut self, level: &Level, start: Rect) {
        for things in [&mut self.exits, &mut self.idle] {
            self.entrances.append(&mut take_adjoining(level, start, things));
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &usize> {
        self.exits.iter().chain(&self.idle).chain(&self.entrances)
    }

    pub(super) fn contains(&self, thing: usize) -> bool {
        [&self.exits, &self.idle, &self.entrances].iter().any(|set| set.contains(&thing))
    }
}

/// Takes the things that adjoin an area, or adjoin those in turn, out of `things`.
pub fn take_adjoining(level: &Level, area: Rect, things: &mut BTreeSet<usize>) -> BTreeSet<usize> {
    let (mut taken, mut to_visit) = (BTreeSet::new(), vec![area]);
    while let Some(area) = to_visit.pop() {
        let near = area.expanded(ADJOINING_TILES * level.length_unit());
        for thing in things.extract_if(.., |&thing| boxes_meet(level.things()[thing].bounds(), near)) {
            to_visit.push(level.things()[thing].bounds());
            taken.insert(thing);
        }
    }
    taken
}

/// The strip along the outside of the edge that wins, if one does.
pub(super) fn edge(win: Win, Rect { min, max }: Rect, unit: f32) -> Option<Rect> {
    let inset = EDGE_TILES * unit;
    let (a, b) = match win {
        Win::Goal | Win::Coins => return None,
        Win::Left => ([min.x - unit, min.y], [min.x + inset, max.y]),
        Win::Right => ([max.x - inset, min.y], [max.x + unit, max.y]),
        Win::Top => ([min.x, min.y - unit], [max.x, min.y + inset]),
        Win::Bottom => ([min.x, max.y - inset], [max.x, max.y + unit]),
    };
    Some(Rect::from_corners(a, b))
}
