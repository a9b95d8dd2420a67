//! Node expansion: rollouts from one state, and the successors that are worth keeping.

use carom::{Input, Result, Vec2};
use carom_game::{Event, Game};

use crate::gains::Stakes;
use crate::roof::is_over_a_wall;
use crate::schedule::MoverSchedule;
use crate::state_key::{ClosedSet, Footing, Pose, Resolution, StateKey, cell_of, player};
use crate::targets::Targets;
use crate::tree::NodeId;

/// A move that has changed nothing in this time is over.
const LONGEST_MOVE_SECONDS: f32 = 0.5;
const STEPS_BETWEEN_POLLS: u64 = 256;

/// What all the expanders of a batch share.
#[derive(Clone, Copy)]
pub struct SearchContext<'a> {
    pub closed: &'a ClosedSet,
    pub targets: &'a Targets,
    pub schedule: &'a MoverSchedule,
    pub stakes: &'a Stakes,
    /// The side of the cells in which to note every place that is passed, if that is wanted.
    pub area_cell: Option<f32>,
    pub snapshot_spacing: u32,
    /// Whether a line of play ends where it goes over the top of the map.
    pub stays_inside: bool,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
}

/// A state on the way. It follows from an earlier mark, or from the expander's origin, by holding `held`.
pub struct Mark {
    pub after: Option<usize>,
    pub held: Input,
    pub steps: u32,
    pub place: Vec2,
    pub is_airborne: bool,
    /// Its key at each resolution up to the expander's, if any of them is new.
    pub keys: Option<[StateKey; 3]>,
    /// The targets that its last step reached.
    pub reached: Vec<usize>,
    pub snapshot: Option<Box<Game>>,
    /// Set once it has been added to the tree.
    pub node: Option<NodeId>,
}

/// One line of play. A copy is a branch.
pub struct Rollout {
    pub game: Game,
    pub held: Input,
    /// False once a life is lost, the game is won or the time is up.
    pub goes_on: bool,
    last_mark: Option<usize>,
    marked_at: u64,
    /// The steps since the last snapshot on the way here.
    lag: u32,
}

impl Rollout {
    pub fn new(game: Game, held: Input, lag: u32) -> Self {
        Self { marked_at: game.steps(), game, held, goes_on: true, last_mark: None, lag }
    }

    pub fn branch(&self) -> Self {
        Self { game: self.game.clone(), ..*self }
    }

    /// Goes back to another run's state, without allocating.
    pub fn rewind(&mut self, to: &Self) -> &mut Self {
        self.game.clone_from(&to.game);
        (self.held, self.goes_on, self.lag) = (to.held, to.goes_on, to.lag);
        (self.last_mark, self.marked_at) = (to.last_mark, to.marked_at);
        self
    }

    pub fn footing(&self) -> Footing {
        Footing::of(player(&self.game))
    }

    pub fn place(&self) -> Vec2 {
        player(&self.game).bounds().center()
    }

    pub fn velocity(&self) -> Vec2 {
        player(&self.game).velocity()
    }

    pub fn steps_in(&self, seconds: f32) -> u32 {
        ((seconds * self.game.stage().hz as f32).round() as u32).max(1)
    }

    pub fn has_sprung(&self) -> bool {
        self.game.events().iter().any(|event| matches!(event, Event::Spring { .. }))
    }

    /// What the last step jumped from, if it jumped.
    pub fn jumped(&self) -> Option<&'static str> {
        self.game
            .events()
            .iter()
            .find_map(|event| if let Event::Jump { from } = event { Some(*from) } else { None })
    }
}

pub struct Expander<'a> {
    pub context: SearchContext<'a>,
    pub resolution: Resolution,
    pub marks: Vec<Mark>,
    pub cells: Vec<[i32; 2]>,
    pub steps: u64,
    pub is_late: bool,
}

impl Expander<'_> {
    pub fn step(&mut self, run: &mut Rollout, input: Input) -> Result<()> {
        run.goes_on &= !self.is_late;
        if !run.goes_on {
            return Ok(());
        }
        if input != run.held && run.game.steps() > run.marked_at {
            self.mark(run);
        }
        run.held = input;
        run.game.step(input)?;
        run.lag += 1;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
            self.is_late = (self.context.should_stop)();
        }

        let events = run.game.events();
        let is_hurt = events.iter().any(|event| matches!(event, Event::Hurt { .. }));
        if self.context.stays_inside && is_over_a_wall(&run.game, run.place()) {
            run.goes_on = false;
            return Ok(());
        }
        run.goes_on = !is_hurt && !run.game.is_over();
        let cell = self.context.area_cell.filter(|_| !is_hurt).map(|size| cell_of(run.place(), size));
        self.cells.extend(cell.filter(|cell| self.cells.last() != Some(cell)));
        let reached: Vec<_> =
            events.iter().filter_map(|event| self.context.targets.newly_reached(event)).collect();
        if !is_hurt && !reached.is_empty() {
            self.mark(run).reached = reached;
        }
        Ok(())
    }

    /// Holds buttons until the player's pose has changed, and offers the state that this leads to.
    pub fn hold(&mut self, run: &mut Rollout, input: Input) -> Result<()> {
        self.hold_until(run, input, |_| false)
    }

    /// The same, but `stop` can end it sooner.
    pub fn hold_until(
        &mut self,
        run: &mut Rollout,
        input: Input,
        stop: impl Fn(&Rollout) -> bool,
    ) -> Result<()> {
        let before = Pose::of(&run.game, run.held, self.resolution);
        let least = self.resolution.steps(run.game.stage().hz);
        for count in 1..=run.steps_in(LONGEST_MOVE_SECONDS) {
            self.step(run, input)?;
            let has_changed = || count >= least && Pose::of(&run.game, input, self.resolution) != before;
            if !run.goes_on
                || run.footing() != before.footing
                || run.has_sprung()
                || stop(run)
                || has_changed()
            {
                break;
            }
        }
        self.offer(run);
        Ok(())
    }

    /// Puts a run's state forward to be searched on from, unless one like it has been.
    pub fn offer(&mut self, run: &mut Rollout) {
        if !run.goes_on {
            return;
        }
        let (mut keys, gains) = ([StateKey::default(); 3], self.context.stakes.gains(&run.game));
        let resolutions = &Resolution::ALL[..=self.resolution as usize];
        resolutions.iter().for_each(|&resolution| {
            keys[resolution as usize] = StateKey::of(&run.game, run.held, gains, resolution)
        });
        let is_new = keys[..resolutions.len()].iter().any(|&key| self.context.closed.is_new(key));
        if !is_new || self.marks.iter().rev().take(16).any(|mark| mark.keys == Some(keys)) {
            return;
        }
        let is_due = run.lag >= self.context.snapshot_spacing;
        let mark = self.mark(run);
        mark.keys = Some(keys);
        if is_due {
            mark.snapshot = Some(Box::new(run.game.clone()));
            run.lag = 0;
        }
    }

    /// The mark of a run's present state.
    fn mark(&mut self, run: &mut Rollout) -> &mut Mark {
        let index = run.last_mark.filter(|_| run.marked_at == run.game.steps()).unwrap_or_else(|| {
            self.marks.push(Mark {
                after: run.last_mark,
                held: run.held,
                steps: run.game.steps() as u32,
                place: run.place(),
                is_airborne: run.footing() == Footing::Air,
                keys: None,
                reached: Vec::new(),
                snapshot: None,
                node: None,
            });
            self.marks.len() - 1
        });
        (run.last_mark, run.marked_at) = (Some(index), run.game.steps());
        &mut self.marks[index]
    }
}
