//! The rules: coins, enemies, lives and the goal.
//!
//! A [`Game`] is a pure state machine. Whatever never changes is in its shared [`Stage`], so a copy
//! is cheap, and the window, a headless run and the checker all step the same thing.

mod abilities;
mod course;
mod enemy;
mod event;
mod exits;
mod faults;
mod hunt;
mod lane;
mod mechanisms;
mod objects;
mod offstage;
mod player;
mod retune;
mod spawn;
mod stage;

use std::hash::Hasher;
use std::sync::Arc;

use carom::{Input, Rect, Vec2, World};
use carom_levels::Level;
use fnv::FnvHasher;

use crate::error::StartError;
use crate::settings::{Settings, Win};
pub use abilities::Abilities;
pub use course::Course;
use enemy::Encounter;
pub use enemy::Enemy;
pub use event::{Event, Harm, Outcome};
pub use exits::{LooseEnds, take_adjoining};
pub use faults::Faults;
use hunt::Hunter;
pub use mechanisms::{Held, Key, Lock, Mechanisms, Spring, Teleport};
pub use objects::is_checkpoint;
use offstage::Offstage;
pub use offstage::Spotlight;
pub use player::Player;
use player::Sweep;
use stage::Trigger;
pub use stage::{DEFAULT_HZ, Prop, Stage, Start, layer};

/// How high a stomp throws the player.
const BOUNCE_TILES: f32 = 2.0;
const DEFAULT_LIVES: u32 = 3;

pub struct Game {
    stage: Arc<Stage>,
    world: World,
    player: Option<Player>,
    enemies: Vec<Enemy>,
    /// One for each enemy if they hunt, and otherwise none.
    hunters: Vec<Hunter>,
    /// A bit for each coin. Their sensors stay in the world, so that copies go on sharing its fixed bodies.
    collected: Vec<u64>,
    /// For each key and then each lock, the step in which it was taken or opened.
    latches: Vec<Option<u64>>,
    /// Only in a [focused](Self::focused) game.
    offstage: Option<Arc<Offstage>>,
    tally: Tally,
    events: Vec<Event>,
}

#[derive(Clone, Copy)]
struct Tally {
    steps: u64,
    score: u32,
    lives: u32,
    outcome: Outcome,
    checkpoint: Option<usize>,
    /// Whether the player is still in the teleport that they came out of.
    has_arrived: bool,
}

/// What the sensors that the player has entered in a step will do.
#[derive(Default)]
struct Touched {
    harm: Option<Harm>,
    teleport: Option<usize>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            stage: Arc::clone(&self.stage),
            world: self.world.clone(),
            player: self.player.clone(),
            enemies: self.enemies.clone(),
            hunters: self.hunters.clone(),
            collected: self.collected.clone(),
            latches: self.latches.clone(),
            offstage: self.offstage.clone(),
            tally: self.tally,
            events: self.events.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.stage, &source.stage) {
            self.stage = Arc::clone(&source.stage);
        }
        self.world.clone_from(&source.world);
        self.player.clone_from(&source.player);
        self.enemies.clone_from(&source.enemies);
        self.hunters.clone_from(&source.hunters);
        self.collected.clone_from(&source.collected);
        self.latches.clone_from(&source.latches);
        if self.offstage.as_ref().map(Arc::as_ptr) != source.offstage.as_ref().map(Arc::as_ptr) {
            self.offstage.clone_from(&source.offstage);
        }
        self.tally = source.tally;
        self.events.clone_from(&source.events);
    }
}

impl Game {
    pub fn new(level: Arc<Level>, settings: &Settings, hz: u32, start: Start) -> Result<Self, StartError> {
        Self::with_enemies_in(None, level, settings, hz, start)
    }

    /// The enemies' bodies go into `wings`, if there is one, instead of the game's own world.
    fn with_enemies_in(
        wings: Option<&mut World>,
        level: Arc<Level>,
        settings: &Settings,
        hz: u32,
        start: Start,
    ) -> Result<Self, StartError> {
        let (stage, mut world, enemies) = Stage::build(level, settings, hz, start, wings)?;
        let player = stage.start.map(|feet| Player::spawn(&mut world, &stage, feet)).transpose()?;
        let lives = settings.lives.unwrap_or(DEFAULT_LIVES);
        let has_arrived =
            player.as_ref().is_some_and(|player| stage.mechanisms.has_teleport_at(player.bounds()));
        Ok(Self {
            latches: vec![None; stage.mechanisms.keys.len() + stage.mechanisms.locks.len()],
            offstage: None,
            hunters: Hunter::for_each(&enemies, &stage),
            collected: vec![0; stage.coins.len().div_ceil(64)],
            stage: Arc::new(stage),
            world,
            player,
            enemies,
            tally: Tally {
                steps: 0,
                score: 0,
                lives,
                outcome: Outcome::Playing,
                checkpoint: None,
                has_arrived,
            },
            events: Vec::new(),
        })
    }

    /// Advances one step with these buttons held. A game that is over stays as it is.
    pub fn step(&mut self, input: Input) -> carom::Result<()> {
        self.events.clear();
        if self.is_over() {
            return Ok(());
        }
        self.tally.steps += 1;
        self.steer_movers()?;
        let target = self.player.as_ref().filter(|player| !player.is_shielded()).map(Player::bounds);
        self.hunt()?;
        for enemy in &mut self.enemies[self.hunters.len()..] {
            if enemy.walk(&mut self.world, &self.stage, target)? {
                self.events.push(Event::Spotted { index: enemy.index });
            }
        }
        let mut crushed = false;
        if let Some(player) = &mut self.player {
            crushed = player.steer(&mut self.world, input, self.stage.dt, &mut self.events)?;
        }
        self.world.step(self.stage.dt)?;

        let touched = self.read_world_events()?;
        let sweep = self.player.as_mut().map(|player| player.catch_up(&self.world)).transpose()?;
        let struck = self.meet_enemies(sweep)?;
        if let (Some(player), Some(sweep), false) = (&self.player, sweep, self.is_over()) {
            let fell = self.stage.is_below_level(player.bounds()).then_some(Harm::Fall);
            match crushed.then_some(Harm::Crush).or(touched.harm).or(struck).or(fell) {
                Some(harm) => self.hurt(harm)?,
                None => {
                    self.use_springs(sweep)?;
                    self.use_teleport(touched.teleport)?;
                }
            }
        }
        self.look_if_due()
    }

    /// Aims each mover at where its route is at the end of this step, so that rounding never adds up.
    fn steer_movers(&mut self) -> carom::Result<()> {
        for (index, prop) in self.stage.props.iter().enumerate() {
            if !self.offstage.as_ref().is_some_and(|offstage| offstage.is_idle(index))
                && let Some(target) = self.place_on_route(prop, self.tally.steps)
            {
                let velocity = (target - self.world.position(prop.body)?) / self.stage.dt;
                self.world.set_velocity(prop.body, stage::in_range(velocity))?;
            }
        }
        Ok(())
    }

    /// Where a mover is at the end of a step. One that waits for a key sets out when that is taken.
    fn place_on_route(&self, prop: &Prop, step: u64) -> Option<Vec2> {
        let (course, home) = prop.route.as_ref()?;
        let since = prop.lock.map_or(0, |lock| self.opened_at(lock).unwrap_or(step));
        Some(*home + course.offset_at((step - since) as f64 / f64::from(self.stage.hz)))
    }

    /// Acts on what the player touched, in the order of touching, up to the first harm.
    fn read_world_events(&mut self) -> carom::Result<Touched> {
        let player = self.player.as_ref().map(Player::body);
        let mut touched = Touched::default();
        while let Some(event) = self.world.next_event() {
            match event {
                carom::Event::Entered { body, sensor_tag, .. } if Some(body) == player => {
                    if let Some(trigger) = self.stage.trigger(sensor_tag).filter(|_| touched.harm.is_none()) {
                        self.touch(trigger, &mut touched)?;
                    }
                }
                carom::Event::Crushed { body, .. } if Some(body) == player => {
                    touched.harm = Some(Harm::Crush)
                }
                carom::Event::OutOfRange { body, .. } if Some(body) == player => {
                    touched.harm = Some(Harm::Fall)
                }
                carom::Event::Crushed { body, .. } => {
                    if let Some(enemy) = self.enemies.iter_mut().find(|enemy| enemy.body == Some(body)) {
                        enemy.die(&mut self.world)?;
                    }
                }
                _ => {}
            }
        }
        Ok(touched)
    }

    fn touch(&mut self, trigger: Trigger, touched: &mut Touched) -> carom::Result<()> {
        match trigger {
            Trigger::Hazard => touched.harm = Some(Harm::Hazard),
            Trigger::Coin(coin) if !self.has_coin(coin) => {
                self.collected[coin / 64] |= 1 << (coin % 64);
                self.tally.score += 1;
                self.events.push(Event::Coin { index: coin });
                if self.stage.settings.win == Win::Coins
                    && self.tally.score as usize == self.stage.coins.len()
                {
                    self.win();
                }
            }
            Trigger::Checkpoint(index) if self.tally.checkpoint != Some(index) => {
                self.tally.checkpoint = Some(index);
                self.events.push(Event::Checkpoint { index });
            }
            Trigger::Goal(lock) if lock.is_none_or(|lock| self.opened_at(lock).is_some()) => self.win(),
            Trigger::Key(index) => self.take_key(index)?,
            Trigger::Teleport(index) => touched.teleport = touched.teleport.or(Some(index)),
            _ => {}
        }
        Ok(())
    }

    fn win(&mut self) {
        if !self.is_over() {
            self.tally.outcome = Outcome::Won;
            self.events.push(Event::Goal);
        }
    }

    /// Catches up with where the world has put the enemies, and settles the player's meetings on the way.
    fn meet_enemies(&mut self, sweep: Option<Sweep>) -> carom::Result<Option<Harm>> {
        let (mut stomped, mut struck) = (false, false);
        for enemy in &mut self.enemies {
            match enemy.catch_up(&mut self.world, &self.stage, sweep)? {
                Some(Encounter::Stomp) => {
                    enemy.die(&mut self.world)?;
                    self.events.push(Event::Stomp { index: enemy.index });
                    stomped = true;
                }
                Some(Encounter::Strike) => struck = true,
                None => {}
            }
        }
        let Some(player) = &mut self.player else { return Ok(None) };
        if stomped {
            player.launch(BOUNCE_TILES * self.stage.unit)?;
        }
        Ok((struck && !stomped && !player.is_shielded()).then_some(Harm::Enemy))
    }

    fn hurt(&mut self, cause: Harm) -> carom::Result<()> {
        if cause == Harm::Crush {
            self.events.push(Event::Crush);
        }
        self.events.push(Event::Hurt { cause });
        self.tally.lives -= 1;
        if self.tally.lives == 0 {
            self.tally.outcome = Outcome::Lost;
            return Ok(());
        }
        let checkpoint = self.tally.checkpoint.map(|index| self.stage.checkpoints[index]);
        checkpoint.or(self.stage.start).map_or(Ok(()), |feet| self.place_player(feet))
    }

    /// Puts the player somewhere else, at rest and safe from enemies for a moment.
    pub fn place_player(&mut self, feet: Vec2) -> carom::Result<()> {
        let Some(player) = &mut self.player else { return Ok(()) };
        player.respawn(&mut self.world, &self.stage, feet)?;
        self.tally.has_arrived = self.stage.mechanisms.has_teleport_at(player.bounds());
        Ok(())
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// Every enemy, dead or alive, in the order of [`Stage::enemy_names`]. A focused game has only the near ones.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// The movers, balls and crates, each with its body.
    pub fn props(&self) -> impl Iterator<Item = (&Prop, carom::BodyRef<'_>)> {
        self.stage.props.iter().filter_map(|prop| Some((prop, self.world.body(prop.body).ok()?)))
    }

    /// Whether the coin at this index of [`Stage::coins`] has been collected.
    pub fn has_coin(&self, index: usize) -> bool {
        self.collected[index / 64] >> (index % 64) & 1 == 1
    }

    /// The index of the checkpoint that was touched last.
    pub fn checkpoint(&self) -> Option<usize> {
        self.tally.checkpoint
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn steps(&self) -> u64 {
        self.tally.steps
    }

    pub fn seconds(&self) -> f32 {
        self.tally.steps as f32 * self.stage.dt
    }

    pub fn score(&self) -> u32 {
        self.tally.score
    }

    pub fn lives(&self) -> u32 {
        self.tally.lives
    }

    pub fn outcome(&self) -> Outcome {
        self.tally.outcome
    }

    pub fn is_over(&self) -> bool {
        self.tally.outcome != Outcome::Playing
    }

    /// A digest of all that changes in a game, the same on every platform. It costs nothing for terrain.
    pub fn hash(&self) -> u64 {
        let Tally { steps, score, lives, outcome, checkpoint, has_arrived } = self.tally;
        let checkpoint = checkpoint.map_or(0, |index| index as u64 + 1);
        let words = [steps, score.into(), lives.into(), outcome as u64, checkpoint];
        let words = (words.into_iter())
            .chain(self.collected.iter().copied())
            .chain(self.latches.iter().map(|step| step.unwrap_or(0)))
            .chain(has_arrived.then_some(1))
            .chain(self.props().flat_map(|(_, body)| {
                [bits(body.position()), bits(body.velocity()), body.is_asleep().into()]
            }))
            .chain(self.player.iter().flat_map(Player::state))
            .chain(self.enemies.iter().flat_map(Enemy::state))
            .chain(self.hunters.iter().flat_map(Hunter::state));
        let mut hasher = FnvHasher::default();
        words.for_each(|word| hasher.write(&word.to_le_bytes()));
        hasher.finish()
    }
}

fn bits(vector: Vec2) -> u64 {
    u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits())
}

/// Whether two boxes overlap or touch. It is far cheaper than the test for any two shapes.
pub fn boxes_meet(a: Rect, b: Rect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

/// The box of this size that stands on `feet`.
fn standing_on(feet: Vec2, size: Vec2) -> Rect {
    Rect::from_corner([feet.x - size.x / 2.0, feet.y - size.y], size)
}

/// The middle of a box's bottom edge.
pub fn feet_of(rect: Rect) -> Vec2 {
    Vec2::new(rect.center().x, rect.max.y)
}
