//! Stepping only what is near the player, for a search that plays many futures of one game.
//!
//! What the player cannot affect does the same in all of them. So it goes *offstage*, into a [`Track`]: a game
//! with no player, which is played once for all the copies that share it. A few times a second, whatever
//! could meet something on the stage before the next look is called back, just as the track has it. A
//! far mover needs no track, since its place follows from the time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use carom::{BodyId, BodyRef, Rect, Result, Vec2, World, vec2};
use carom_levels::Role;

use super::{Enemy, Game, Held, Prop, Stage, Start, boxes_meet};
use crate::error::StartError;

const LOOKS_A_SECOND: u32 = 8;
/// Added to how far anything can go between two looks, in tiles.
const SLACK_TILES: f32 = 0.75;
/// A thing leaves this many tiles farther out than it comes back.
const HYSTERESIS_TILES: f32 = 3.0;
/// A track with balls or crates keeps a whole game for one look in this many, and replays from there.
const LOOKS_BETWEEN_COPIES: usize = 16;

/// How near the player things must be true, in tiles, even if they cannot meet.
#[derive(Clone, Copy)]
pub struct Spotlight {
    pub movers: f32,
    pub bodies: f32,
}

#[derive(Clone)]
pub(super) struct Offstage {
    spotlight: Spotlight,
    /// For each prop, whether it is a mover that has been left standing.
    idle: Vec<bool>,
    /// Tracks of enemies alone, each with the places in its frames of those that are still away.
    patrols: Vec<(Arc<Track>, Arc<[usize]>)>,
    /// The track of balls and crates, with the enemies among them.
    loose: Option<Arc<Track>>,
}

impl Offstage {
    pub fn is_idle(&self, prop: usize) -> bool {
        self.idle[prop]
    }
}

/// An enemy that is in no world.
#[derive(Clone, Copy)]
struct Parked {
    enemy: Enemy,
    position: Vec2,
}

impl Parked {
    fn of(enemy: &Enemy, world: &World) -> Self {
        let position = enemy.body.and_then(|body| world.position(body).ok());
        Self { enemy: *enemy, position: position.unwrap_or_default() }
    }
}

struct Track {
    first_step: u64,
    /// The balls and crates that are away in it. The rest are copies, which nothing is taken from.
    bodies: Vec<BodyId>,
    log: Mutex<Log>,
}

struct Log {
    game: Game,
    frames: Vec<Frame>,
}

/// A track at one look.
struct Frame {
    enemies: Vec<Parked>,
    /// Where each of the track's own balls and crates can get to before the next look.
    reaches: Vec<Rect>,
    /// Whether one of those is near a copy, which may no longer be true.
    is_doubtful: bool,
    game: Option<Box<Game>>,
}

impl Track {
    fn new(game: Game, bodies: Vec<BodyId>) -> Arc<Self> {
        Arc::new(Self { first_step: game.steps(), bodies, log: Mutex::new(Log { game, frames: Vec::new() }) })
    }

    /// The log, played as far as `step`, and the index of that frame.
    fn at(&self, step: u64) -> Result<(MutexGuard<'_, Log>, usize)> {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let Log { game, frames } = &mut *log;
        let wanted = ((step - self.first_step) / game.stage.steps_between_looks()) as usize;
        while frames.len() <= wanted {
            if !frames.is_empty() {
                game.play_to_next_look()?;
            }
            let (own, copies): (Vec<_>, Vec<_>) =
                game.loose_reaches().into_iter().partition(|(body, _)| self.bodies.contains(body));
            let reaches: Vec<_> = own.into_iter().map(|(_, reach)| reach).collect();
            let is_due = !self.bodies.is_empty() && frames.len().is_multiple_of(LOOKS_BETWEEN_COPIES);
            let enemies = game.enemies.iter().filter(|enemy| enemy.is_alive());
            let company = Vec::from_iter(enemies.map(|enemy| enemy.reach(&game.stage)));
            frames.push(Frame {
                enemies: game.enemies.iter().map(|enemy| Parked::of(enemy, &game.world)).collect(),
                is_doubtful: copies.iter().any(|&(_, copy)| meets(&reaches, copy) || meets(&company, copy)),
                reaches,
                game: is_due.then(|| Box::new(game.clone())),
            });
        }
        Ok((log, wanted))
    }

    fn game_at(&self, step: u64) -> Result<Game> {
        let (mut log, index) = self.at(step)?;
        let kept = log.frames[..=index].iter().rev().find_map(|frame| frame.game.as_deref());
        let mut game = kept.unwrap_or(&log.game).clone();
        if game.steps() < step {
            while game.steps() < step {
                game.play_to_next_look()?;
            }
            log.frames[index].game = Some(Box::new(game.clone()));
        }
        Ok(game)
    }
}

fn meets(areas: &[Rect], other: Rect) -> bool {
    areas.iter().any(|&area| boxes_meet(area, other))
}

fn grown(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min - by, max: rect.max + by }
}

impl Stage {
    fn steps_between_looks(&self) -> u64 {
        self.hz.div_ceil(LOOKS_A_SECOND).into()
    }

    /// Where a box can get to before the next look, from these speeds and with gravity and movers to help.
    pub(super) fn reach(&self, bounds: Rect, speeds: Vec2) -> Rect {
        let seconds = self.steps_between_looks() as f32 * self.dt;
        let speeds = speeds + vec2(0.0, self.abilities.gravity * seconds) + Vec2::splat(self.fastest_mover);
        grown(bounds, speeds * seconds + Vec2::splat(SLACK_TILES * self.unit))
    }
}

impl Game {
    /// This game's start, in a form that is stepped faster and shows only what is near the player.
    ///
    /// It plays to the same bits, with one exception: a crate that the player has moved loses its contacts
    /// when balls come back on the stage. So what is found with it must be replayed in a whole game.
    pub fn focused(&self, spotlight: Spotlight) -> std::result::Result<Self, StartError> {
        let Stage { level, settings, hz, start, .. } = &*self.stage;
        if !self.hunters.is_empty() {
            // They heed the player from anywhere, so none can leave the stage.
            return Self::new(Arc::clone(level), settings, *hz, start.map_or(Start::Nobody, Start::At));
        }
        // Enemies begin in a world of their own, so that they leave no empty places to be copied.
        let mut wings = World::new();
        let start = start.map_or(Start::Nobody, Start::At);
        let mut game = Self::with_enemies_in(Some(&mut wings), Arc::clone(level), settings, *hz, start)?;
        let parked = Vec::from_iter(game.enemies.drain(..).map(|enemy| Parked::of(&enemy, &wings)));
        let idle = vec![false; game.stage.props.len()];
        game.offstage = Some(Arc::new(Offstage { spotlight, idle, patrols: Vec::new(), loose: None }));
        game.start_patrol(&parked)?;
        game.look()?;
        Ok(game)
    }

    fn offstage_mut(&mut self) -> &mut Offstage {
        Arc::make_mut(self.offstage.as_mut().expect("only a focused game looks"))
    }

    fn play_to_next_look(&mut self) -> Result<()> {
        (0..self.stage.steps_between_looks()).try_for_each(|_| self.step(carom::Input::default()))
    }

    pub(super) fn look_if_due(&mut self) -> Result<()> {
        let is_due = self.offstage.is_some() && self.steps().is_multiple_of(self.stage.steps_between_looks());
        if is_due { self.look() } else { Ok(()) }
    }

    pub(super) fn look(&mut self) -> Result<()> {
        let Some(spotlight) = self.offstage.as_ref().map(|offstage| offstage.spotlight) else {
            return Ok(());
        };
        let players = self.player_reaches();
        let around =
            |tiles| Vec::from_iter(players.iter().map(|reach| reach.expanded(tiles * self.stage.unit)));
        let (near, mut busy) = (around(spotlight.bodies), around(spotlight.movers));
        if !players.is_empty() {
            let mut cast = Cast { near, players, locks: self.lock_reaches(), loose: self.loose_reaches() };
            self.enemies.retain(Enemy::is_alive);
            self.call_back(&mut cast)?;
            self.send_off_loose(&mut cast)?;
            self.send_off_enemies(&cast)?;
        }
        if self.stage.props.iter().all(|prop| prop.route.is_none()) {
            return Ok(());
        }
        busy.extend(self.enemies.iter().map(|enemy| enemy.reach(&self.stage)));
        busy.extend(self.loose_reaches().into_iter().map(|(_, reach)| reach));
        self.run_movers_near(&busy)
    }

    /// Where the player can get to, on foot or by teleport.
    fn player_reaches(&self) -> Vec<Rect> {
        let (Some(player), stage) = (&self.player, &self.stage) else { return Vec::new() };
        let speeds = stage.abilities.top_speeds.max(player.velocity().abs());
        let mut reaches = vec![stage.reach(player.bounds(), speeds)];
        let mut unused = Vec::from_iter(&stage.mechanisms.teleports);
        while let Some(index) = unused.iter().position(|teleport| meets(&reaches, teleport.bounds)) {
            let arrival = unused.swap_remove(index).leads_to.map(|feet| stage.player_at(feet));
            reaches.extend(arrival.map(|bounds| stage.reach(bounds, speeds)));
        }
        reaches
    }

    /// Where a track may be wrong, since a key is taken after it began.
    fn lock_reaches(&self) -> Vec<Rect> {
        let locks = self.stage.mechanisms.locks.iter().filter(|lock| lock.holds != Held::Goal);
        let started = self.props().filter(|(prop, _)| prop.lock.is_some());
        let places = locks.map(|lock| lock.bounds).chain(started.map(|(_, body)| body.bounds()));
        places.map(|bounds| self.stage.reach(bounds, Vec2::ZERO)).collect()
    }

    fn loose_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let loose = self.stage.props.iter().filter(|prop| prop.role != Role::Mover);
        loose.filter_map(|prop| self.world.body(prop.body).ok())
    }

    /// A body may be hit by the fastest one.
    fn loose_reaches(&self) -> Vec<(BodyId, Rect)> {
        let fastest = self.loose_bodies().map(|body| body.velocity().length()).fold(0.0, f32::max);
        let reach = |body: BodyRef<'_>| (body.id(), self.stage.reach(body.bounds(), Vec2::splat(fastest)));
        self.loose_bodies().map(reach).collect()
    }

    fn call_back(&mut self, cast: &mut Cast) -> Result<()> {
        let Some(offstage) = self.offstage.clone() else { return Ok(()) };
        let (stage, step) = (Arc::clone(&self.stage), self.steps());
        let mut away = Vec::new();
        if let Some(track) = &offstage.loose {
            let (log, index) = track.at(step)?;
            let Frame { enemies, reaches, is_doubtful, .. } = &log.frames[index];
            let company = enemies.iter().map(|parked| &parked.enemy).filter(|enemy| enemy.is_alive());
            let is_needed = *is_doubtful
                || reaches.iter().any(|&reach| cast.needs(reach))
                || self.enemies.iter().any(|enemy| meets(reaches, enemy.reach(&stage)))
                || company.clone().any(|enemy| cast.needs_enemy(enemy, &stage, 0.0));
            away.clone_from(reaches);
            drop(log);
            if is_needed {
                self.call_back_loose(track, cast)?;
                away.clear();
            }
        }
        let (all_away, mut meets_away) = (away.iter().copied().reduce(Rect::union), false);
        for (number, (track, members)) in offstage.patrols.iter().enumerate().rev() {
            let (log, index) = track.at(step)?;
            let parked = &log.frames[index].enemies;
            let mut is_needed = |&member: &usize| {
                let enemy = &parked[member].enemy;
                let is_among_away =
                    |all| boxes_meet(all, enemy.reach(&stage)) && meets(&away, enemy.reach(&stage));
                let is_among_away = enemy.is_alive() && all_away.is_some_and(is_among_away);
                meets_away |= is_among_away;
                !enemy.is_alive() || is_among_away || cast.needs_enemy(enemy, &stage, 0.0)
            };
            if members.iter().any(&mut is_needed) {
                let (needed, rest): (Vec<_>, Vec<_>) = members.iter().copied().partition(is_needed);
                needed.into_iter().try_for_each(|member| self.enter(parked[member]))?;
                match rest.is_empty() {
                    true => drop(self.offstage_mut().patrols.remove(number)),
                    false => self.offstage_mut().patrols[number].1 = rest.into(),
                }
            }
        }
        match offstage.loose.as_ref().filter(|_| meets_away) {
            Some(track) => self.call_back_loose(track, cast),
            None => Ok(()),
        }
    }

    /// Contacts cannot be moved from one world to another, so the player moves to the track's.
    fn call_back_loose(&mut self, track: &Track, cast: &mut Cast) -> Result<()> {
        let theirs = track.game_at(self.steps())?;
        let old = std::mem::replace(&mut self.world, theirs.world);
        let stage = Arc::clone(&self.stage);
        self.offstage_mut().loose = None;
        for door in stage.mechanisms.doors().filter(|&door| !old.contains(door)) {
            self.world.remove(door).ok();
        }
        for (index, prop) in stage.props.iter().enumerate() {
            let is_idle_there = theirs.offstage.as_ref().is_some_and(|offstage| offstage.is_idle(index));
            if prop.role != Role::Mover || is_idle_there || prop.lock.is_some() {
                copy_motion(&old, &mut self.world, prop.body)?;
            } else {
                self.offstage_mut().idle[index] = false;
            }
        }
        if let Some(body) = self.player.as_ref().and_then(|player| old.body(player.body()).ok()) {
            copy_motion(&old, &mut self.world, body.id())?;
            self.world.set_layers(body.id(), body.layers())?;
            self.world.set_mask(body.id(), body.mask())?;
        }
        let own = std::mem::replace(&mut self.enemies, theirs.enemies);
        self.enemies.retain(Enemy::is_alive);
        own.iter().try_for_each(|enemy| self.enter(Parked::of(enemy, &old)))?;
        cast.loose = self.loose_reaches();
        Ok(())
    }

    fn enter(&mut self, Parked { mut enemy, position }: Parked) -> Result<()> {
        if enemy.is_alive() {
            let body = self.world.add(self.stage.enemy_bodies[enemy.index].clone())?;
            self.world.set_position(body, position)?;
            enemy.body = Some(body);
            self.enemies.insert(self.enemies.partition_point(|other| other.index < enemy.index), enemy);
        }
        Ok(())
    }

    /// A copy with no player, and with only some of the enemies.
    fn understudy(&self, keeps: impl Fn(&Enemy) -> bool) -> Result<Self> {
        let mut game = self.clone();
        if let Some(player) = game.player.take() {
            game.world.set_layers(player.body(), 0)?;
            game.world.set_mask(player.body(), 0)?;
        }
        game.remove_enemies(|enemy| !keeps(enemy))?;
        let offstage = game.offstage_mut();
        (offstage.patrols, offstage.loose) = Default::default();
        Ok(game)
    }

    fn remove_enemies(&mut self, goes: impl Fn(&Enemy) -> bool) -> Result<()> {
        self.enemies.extract_if(.., |enemy| goes(enemy)).try_for_each(|mut enemy| enemy.die(&mut self.world))
    }

    fn start_patrol(&mut self, enemies: &[Parked]) -> Result<()> {
        if !enemies.is_empty() {
            let mut game = self.understudy(|_| false)?;
            self.loose_bodies().try_for_each(|body| game.world.remove(body.id()))?;
            enemies.iter().try_for_each(|&parked| game.enter(parked))?;
            game.look()?;
            self.offstage_mut().patrols.push((Track::new(game, Vec::new()), (0..enemies.len()).collect()));
        }
        Ok(())
    }

    fn send_off_enemies(&mut self, cast: &Cast) -> Result<()> {
        let stage = Arc::clone(&self.stage);
        let goes = |enemy: &Enemy| !cast.needs_enemy(enemy, &stage, HYSTERESIS_TILES * stage.unit);
        let leaving = self.enemies.iter().filter(|enemy| goes(enemy));
        let parked = Vec::from_iter(leaving.map(|enemy| Parked::of(enemy, &self.world)));
        if !parked.is_empty() {
            self.remove_enemies(goes)?;
        }
        self.start_patrol(&parked)
    }

    /// Sends off the bodies out of the player's way that are restless or have an enemy by them, and all about them.
    fn send_off_loose(&mut self, cast: &mut Cast) -> Result<()> {
        if self.offstage.as_ref().is_some_and(|offstage| offstage.loose.is_some()) {
            return Ok(());
        }
        let awake = self.loose_bodies().filter(|body| !body.is_asleep()).map(|body| body.id());
        let is_held_back = |enemy: &&Enemy| cast.has_loose_in(enemy.reach(&self.stage));
        let held_back = self.enemies.iter().filter(is_held_back).filter_map(|enemy| enemy.body);
        let restless = Vec::from_iter(awake.chain(held_back));
        if restless.is_empty() {
            return Ok(());
        }
        let margin = HYSTERESIS_TILES * self.stage.unit;
        let enemies = self.enemies.iter().filter_map(|enemy| Some((enemy.body?, enemy.reach(&self.stage))));
        let mut rest: Vec<_> = cast.loose.iter().copied().chain(enemies).collect();
        let watches = |body| {
            let enemy = self.enemies.iter().find(|enemy| enemy.body == Some(body));
            enemy.is_some_and(|enemy| meets(&cast.players, enemy.notice(&self.stage).expanded(margin)))
        };
        let is_near = |reach: Rect| meets(&cast.near, reach) || meets(&cast.locks, reach);
        take_cluster(&mut rest, margin, |body, reach| is_near(reach.expanded(margin)) || watches(body));
        let leaving = take_cluster(&mut rest, margin, |body, _| restless.contains(&body));
        if leaving.is_empty() {
            return Ok(());
        }
        let goes = |enemy: &Enemy| enemy.body.is_some_and(|body| leaving.contains(&body));
        let bodies =
            Vec::from_iter(self.loose_bodies().map(|body| body.id()).filter(|id| leaving.contains(id)));
        let mut game = self.understudy(goes)?;
        game.look()?;
        self.remove_enemies(goes)?;
        bodies.iter().try_for_each(|&body| self.world.remove(body))?;
        cast.loose.retain(|(body, _)| !bodies.contains(body));
        self.offstage_mut().loose = Some(Track::new(game, bodies));
        Ok(())
    }

    /// Leaves the other movers standing. One is also run when something nears the place where it stands.
    fn run_movers_near(&mut self, busy: &[Rect]) -> Result<()> {
        for index in 0..self.stage.props.len() {
            let prop @ Prop { body, lock: None, .. } = &self.stage.props[index] else { continue };
            let Some(place) = self.place_on_route(prop, self.steps()) else { continue };
            let (body, bounds) = (*body, self.world.body(*body)?.bounds());
            let reach = self.stage.reach(Rect::from_center(place, bounds.size()), Vec2::ZERO);
            let is_idle = !meets(busy, bounds) && !meets(busy, reach);
            if self.offstage.as_ref().is_some_and(|offstage| offstage.is_idle(index) != is_idle) {
                self.offstage_mut().idle[index] = is_idle;
                match is_idle {
                    true => self.world.set_velocity(body, Vec2::ZERO)?,
                    false => self.world.set_position(body, place)?,
                }
            }
        }
        Ok(())
    }
}

/// The places in which something on the stage can be before the next look.
struct Cast {
    players: Vec<Rect>,
    /// The same, with the spotlight round them.
    near: Vec<Rect>,
    locks: Vec<Rect>,
    loose: Vec<(BodyId, Rect)>,
}

impl Cast {
    fn needs(&self, reach: Rect) -> bool {
        meets(&self.near, reach) || meets(&self.locks, reach) || self.has_loose_in(reach)
    }

    fn has_loose_in(&self, reach: Rect) -> bool {
        self.loose.iter().any(|&(_, other)| boxes_meet(other, reach))
    }

    fn needs_enemy(&self, enemy: &Enemy, stage: &Stage, margin: f32) -> bool {
        self.needs(enemy.reach(stage).expanded(margin))
            || meets(&self.players, enemy.notice(stage).expanded(margin))
    }
}

/// Takes the seeds out of `rest`, with all that is within `margin` of what has been taken.
fn take_cluster(
    rest: &mut Vec<(BodyId, Rect)>,
    margin: f32,
    is_seed: impl Fn(BodyId, Rect) -> bool,
) -> Vec<BodyId> {
    let mut taken: Vec<_> = rest.extract_if(.., |&mut (body, reach)| is_seed(body, reach)).collect();
    let mut next = 0;
    while let Some(around) = taken.get(next).map(|(_, reach)| reach.expanded(margin)) {
        taken.extend(rest.extract_if(.., |&mut (_, reach)| boxes_meet(reach, around)));
        next += 1;
    }
    taken.into_iter().map(|(body, _)| body).collect()
}

/// Puts a body where it is in another world, if that has it and it differs.
fn copy_motion(from: &World, to: &mut World, body: BodyId) -> Result<()> {
    let Ok(theirs) = from.body(body) else { return Ok(()) };
    if to.position(body)? != theirs.position() {
        to.set_position(body, theirs.position())?;
    }
    to.set_velocity(body, theirs.velocity())
}
