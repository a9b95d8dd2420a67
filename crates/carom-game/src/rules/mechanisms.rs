//! Keys and what they open, teleports and springs.

use std::collections::BTreeMap;

use carom::{BodyId, Rect, Result, Vec2, sweep};
use carom_levels::Level;

use super::player::Sweep;
use super::{Event, Game, Hunter, boxes_meet};

/// How far over a spring counts as on it, in tiles, for one that lies flush with the floor.
const SPRING_SKIN_TILES: f32 = 1.0 / 256.0;

/// In each of these, `thing` is an index in [`Level::things`].
pub struct Key {
    pub thing: usize,
    pub bounds: Rect,
    /// Indexes in [`Mechanisms::locks`].
    pub opens: Vec<usize>,
}

/// What waits for a key.
pub struct Lock {
    pub thing: usize,
    pub bounds: Rect,
    pub holds: Held,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Door(BodyId),
    Goal,
    Mover,
}

pub struct Teleport {
    pub thing: usize,
    pub bounds: Rect,
    /// Where the feet arrive. One that is only a destination has none.
    pub leads_to: Option<Vec2>,
}

pub struct Spring {
    pub thing: usize,
    pub bounds: Rect,
    /// By default, two jump heights.
    pub height: Option<f32>,
}

#[derive(Default)]
pub struct Mechanisms {
    pub keys: Vec<Key>,
    pub locks: Vec<Lock>,
    pub teleports: Vec<Teleport>,
    pub springs: Vec<Spring>,
}

impl Mechanisms {
    /// Returns the new lock's index.
    pub(super) fn add_lock(&mut self, thing: usize, bounds: Rect, holds: Held) -> usize {
        self.locks.push(Lock { thing, bounds, holds });
        self.locks.len() - 1
    }

    /// Tells each key what it opens, once all have been added.
    pub(super) fn connect(&mut self, level: &Level) {
        let mut keys: BTreeMap<_, _> = self.keys.iter_mut().map(|key| (key.thing, key)).collect();
        for (index, lock) in self.locks.iter().enumerate() {
            for link in level.things()[lock.thing].links() {
                keys.get_mut(link).into_iter().for_each(|key| key.opens.push(index));
            }
        }
    }

    pub(super) fn doors(&self) -> impl Iterator<Item = BodyId> {
        self.locks.iter().filter_map(|lock| if let Held::Door(body) = lock.holds { Some(body) } else { None })
    }

    pub(super) fn has_teleport_at(&self, area: Rect) -> bool {
        self.teleports.iter().any(|teleport| boxes_meet(teleport.bounds, area))
    }
}

impl Game {
    /// Whether the key at this index of [`Mechanisms::keys`] has been touched.
    pub fn has_key(&self, index: usize) -> bool {
        self.latches[index].is_some()
    }

    /// The step in which the lock at this index of [`Mechanisms::locks`] opened.
    pub fn opened_at(&self, index: usize) -> Option<u64> {
        self.latches[self.stage.mechanisms.keys.len() + index]
    }

    /// Whether the thing at this index of [`Level::things`] is a coin or key that is taken, or an open door.
    pub fn is_gone(&self, thing: usize) -> bool {
        let Mechanisms { keys, locks, .. } = &self.stage.mechanisms;
        let is_open =
            |lock: usize| matches!(locks[lock].holds, Held::Door(_)) && self.opened_at(lock).is_some();
        self.stage.coin_things.binary_search(&thing).is_ok_and(|coin| self.has_coin(coin))
            || keys.binary_search_by_key(&thing, |key| key.thing).is_ok_and(|key| self.has_key(key))
            || locks.binary_search_by_key(&thing, |lock| lock.thing).is_ok_and(is_open)
    }

    pub(super) fn take_key(&mut self, index: usize) -> Result<()> {
        if self.has_key(index) {
            return Ok(());
        }
        let (Mechanisms { keys, locks, .. }, now) = (&self.stage.mechanisms, Some(self.tally.steps));
        self.latches[index] = now;
        self.events.push(Event::Key { index });
        for &lock in &keys[index].opens {
            let latch = &mut self.latches[keys.len() + lock];
            if latch.is_none() {
                *latch = now;
                self.events.push(Event::Open { index: lock });
                if let Held::Door(body) = locks[lock].holds {
                    self.world.remove(body)?;
                    self.hunters.iter_mut().for_each(Hunter::forget_map);
                }
            }
        }
        Ok(())
    }

    /// A player who has come out of a teleport is not sent on before leaving it.
    pub(super) fn use_teleport(&mut self, entered: Option<usize>) -> Result<()> {
        let (Some(player), mechanisms) = (&mut self.player, &self.stage.mechanisms) else { return Ok(()) };
        if self.tally.has_arrived {
            self.tally.has_arrived = mechanisms.has_teleport_at(player.bounds());
        } else if let Some(index) = entered
            && let Some(feet) = mechanisms.teleports[index].leads_to
        {
            player.put_at(&mut self.world, &self.stage, feet)?;
            self.tally.has_arrived = true;
            self.events.push(Event::Teleport { index });
        }
        Ok(())
    }

    /// A spring throws whoever is in it and is not on the way up.
    pub(super) fn use_springs(&mut self, Sweep { from, delta }: Sweep) -> Result<()> {
        let Some(player) = self.player.as_mut().filter(|player| player.platformer().is_some()) else {
            return Ok(());
        };
        let (to, skin) = (player.bounds(), SPRING_SKIN_TILES * self.stage.unit);
        let is_met = |spring: &Spring| {
            let area = spring.bounds.union(spring.bounds.translated([0.0, -skin]));
            let is_crossed = || boxes_meet(from.union(to), area) && sweep(from, delta, area).is_some();
            boxes_meet(to.expanded(-skin / 2.0), area) || (delta.y > 0.0 && is_crossed())
        };
        let springs = &self.stage.mechanisms.springs;
        if let Some(index) = springs.iter().position(is_met).filter(|_| player.velocity().y >= 0.0) {
            player.launch(springs[index].height.unwrap_or(2.0 * self.stage.abilities.jump_height))?;
            self.events.push(Event::Spring { index });
        }
        Ok(())
    }
}
