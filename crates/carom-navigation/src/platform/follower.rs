//! Following a route: the buttons for each step, and planning again when things change.

use std::hash::Hasher;

use carom::{Input, Platformer, Rect, Surface, Touching, Vec2, World, contains};
use fnv::FnvHasher;

use super::gait::{Pose, stick};
use super::leap::{Flight, Leap, Start};
use super::links::Search;
use super::{Link, LinkKind, PlatformGraph};
use crate::error::{Result, point, require};
use crate::math::{clamp, is_terrain, min};

/// For how many seconds it keeps on after a target with no ground under it, as in a jump over a pit.
const PATIENCE: f32 = 1.0;
/// A character that has got nowhere for this many seconds has something in its way.
const STUCK: f32 = 0.25;
/// A link that has gone wrong this often is left out of its plans.
const MOST_FAILURES: usize = 3;
/// The seconds after which a failure is forgotten, since what was in the way may have gone.
const GRUDGE: f32 = 8.0;

/// How a [`Follower`] is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Progress {
    /// It is on its way.
    #[default]
    Underway,
    /// It is at the target, on the ground under it, or up against the body that the target is in.
    Arrived,
    /// The target is cut off, inside a wall or over nothing, or the character is off the graph. It stands still.
    NoWay,
}

/// Drives one [`Platformer`] over a [`PlatformGraph`] to a target, which may move.
///
/// Before each leap it plays it out in private from the character's exact position and speed. So it jumps in its
/// stride where that works, and otherwise stops and lines up first. It is plain data: clone it with the
/// character for a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Follower {
    /// The digest of the graph that the rest is about.
    graph: u64,
    progress: Progress,
    /// The spot under the target, the x to stop at, and the seconds since the target was last over ground.
    goal: Option<(u32, f32, f32)>,
    plan: Option<Plan>,
    /// A leap that is under way, and the link that it is for.
    flight: Option<(Flight, Option<u32>)>,
    /// The link that it has found it cannot take in its stride.
    lining_up: Option<u32>,
    /// Links that have gone wrong, and how long ago.
    failures: Vec<(u32, f32)>,
    /// Where it has been for some seconds.
    lingering: (Vec2, f32),
    holds_jump: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Plan {
    /// The spot at which the route starts, and the one that it was made for.
    spots: [u32; 2],
    /// The last link is the next to take. `None` if there is no way.
    route: Option<Vec<u32>>,
}

/// What a follower sees in one step.
#[derive(Clone, Copy)]
struct Scene<'a> {
    graph: &'a PlatformGraph,
    pose: Pose<'a>,
    /// The box of what it stands on, if the graph does not know that.
    footing: Option<Rect>,
}

impl Follower {
    /// One that has no route yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The input for the character's next [update](Platformer::update). Call it before each one, with the same
    /// `dt`. It may be given another graph at any time, as after a door has opened.
    ///
    /// # Errors
    /// If an argument is invalid, or the character's size or tuning is not the graph's.
    pub fn input(
        &mut self,
        graph: &PlatformGraph,
        world: &World,
        character: &Platformer,
        target: impl Into<Vec2>,
        dt: f32,
    ) -> Result<Input> {
        let (target, body) = (point(target, "target")?, world.body(character.body())?);
        require((0.0..=3600.0).contains(&dt), "dt", "from 0 to 3,600 seconds")?;
        // A game's first frame may take no time, and a hitch says nothing about the steps to come.
        let dt = clamp(dt, 0.001, 0.1);
        graph.check(character, body)?;
        if self.graph != graph.digest {
            let flight = self.flight.map(|(flight, _)| (flight, None));
            *self = Self { graph: graph.digest, flight, holds_jump: self.holds_jump, ..Self::default() };
        }
        let pose = Pose { at: body.position(), character, dt };
        let floor = pose.floor().and_then(|floor| world.body(floor.body).ok());
        let footing = floor.filter(|&floor| !is_terrain(floor)).map(|floor| floor.bounds());
        self.pass_time(graph, pose, target);
        let holds_target = |side: &Surface| {
            world.body(side.body).is_ok_and(|it| !is_terrain(it) && contains(it.bounds(), target))
        };
        let Touching { floor, left, right, .. } = character.touching();
        let input = if !pose.is_airborne() && [floor, left, right].iter().flatten().any(holds_target) {
            (self.progress, self.plan, self.flight) = (Progress::Arrived, None, None);
            stick(graph.rig.gait.tilt_for(pose, 0.0), 0.0)
        } else {
            self.decide(Scene { graph, pose, footing })
        };
        self.holds_jump = input.jump;
        Ok(input)
    }

    /// How it was getting on at its last [input](Self::input).
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The links that it has still to take, in order. None, unless this is the graph that it last had.
    pub fn route<'g>(&self, graph: &'g PlatformGraph) -> impl Iterator<Item = &'g Link> {
        self.links().iter().rev().filter(|_| self.graph == graph.digest).map(|&link| &graph.links[link])
    }

    /// A digest of its plan, to go with [`Platformer::state_hash`].
    pub fn state_hash(&self) -> u64 {
        let plan = self.plan.as_ref().map_or([u32::MAX; 2], |plan| plan.spots);
        let flags = [self.progress as u32, self.flight.is_some().into(), self.lining_up.unwrap_or(u32::MAX)];
        let failures = self.failures.iter().map(|&(link, _)| link);
        let mut hasher = FnvHasher::default();
        (plan.into_iter().chain(flags).chain(failures).chain(self.links().iter().copied()))
            .for_each(|word| hasher.write(&word.to_le_bytes()));
        hasher.finish()
    }

    fn links(&self) -> &[u32] {
        self.plan.as_ref().and_then(|plan| plan.route.as_deref()).unwrap_or_default()
    }

    fn pass_time(&mut self, graph: &PlatformGraph, pose: Pose<'_>, target: Vec2) {
        let kept = self.goal.map(|(spot, x, age)| (spot, x, age + pose.dt)).filter(|goal| goal.2 < PATIENCE);
        self.goal = graph.spots.under(&graph.rig, target).map(|spot| (spot, target.x, 0.0)).or(kept);
        self.failures.iter_mut().for_each(|(_, age)| *age += pose.dt);
        if self.failures.last().is_some_and(|&(_, age)| age > GRUDGE) {
            (self.failures, self.plan) = (Vec::new(), self.plan.take().filter(|_| self.flight.is_some()));
        }
        let (place, seconds) = self.lingering;
        let is_lingering =
            place.distance(pose.at) <= graph.rig.gait.tolerance && self.progress != Progress::Arrived;
        self.lingering = if is_lingering { (place, seconds + pose.dt) } else { (pose.at, 0.0) };
    }

    fn decide(&mut self, scene: Scene<'_>) -> Input {
        let Scene { graph, pose, footing } = scene;
        let (gait, spots) = (&graph.rig.gait, &graph.spots);
        if let Some(input) = self.flight.as_mut().and_then(|(flight, _)| flight.input(gait, pose)) {
            return input;
        }
        let held = spots.holding(gait, pose).filter(|_| footing.is_none());
        if let Some((flight, Some(link))) = self.flight.take() {
            self.plan = None;
            let has_missed =
                held.is_none_or(|spot| spots[spot].ledge != spots[graph.links[link].spots[1]].ledge);
            if has_missed && !flight.is_excused() {
                self.fail(link);
            }
        }
        if pose.is_airborne() {
            return self.fall(scene);
        }
        let Some(here) = held.or_else(|| spots.under(&graph.rig, pose.at)) else { return self.rejoin(scene) };
        let Some((goal, x, _)) = self.goal else { return self.stand(scene) };
        self.keep_plan(graph, here, goal);
        if self.plan.as_ref().is_some_and(|plan| plan.route.is_none()) {
            return self.stand(scene);
        }
        self.progress = Progress::Underway;
        match self.links().last() {
            Some(_) => self.travel(scene, here, x),
            None => self.arrive(scene, goal, x),
        }
    }

    fn stand(&mut self, Scene { graph, pose, .. }: Scene<'_>) -> Input {
        (self.progress, self.plan) = (Progress::NoWay, self.plan.take().filter(|plan| plan.route.is_none()));
        stick(graph.rig.gait.tilt_for(pose, 0.0), 0.0)
    }

    fn fail(&mut self, link: u32) {
        self.failures.push((link, 0.0));
        (self.plan, self.lining_up, self.lingering.1) = (None, None, 0.0);
    }

    /// Drops the links that it has passed, and plans again if it has left the route or the target has.
    fn keep_plan(&mut self, graph: &PlatformGraph, here: u32, goal: u32) {
        let (spots, links) = (&graph.spots, &graph.links);
        let share_ledge = |a: u32, b: u32| spots[a].ledge == spots[b].ledge;
        let is_good = self.plan.as_mut().is_some_and(|Plan { spots: [start, end], route }| {
            let Some(route) = route else { return share_ledge(*start, here) && share_ledge(*end, goal) };
            let ahead = route.iter().rev().take(8).take_while(|&&link| links[link].leap.is_none());
            if let Some(passed) = ahead.into_iter().position(|&link| links[link].spots[1] == here) {
                route.truncate(route.len() - passed - 1);
                *start = here;
            }
            // From afar, it matters little where on its ledge the target is.
            let is_near =
                4.0 * spots[*end].at.distance(spots[goal].at) < spots[here].at.distance(spots[goal].at);
            *start == here && (*end == goal || (is_near && share_ledge(*end, goal)))
        });
        if !is_good {
            let is_allowed =
                |link| self.failures.iter().filter(|failure| failure.0 == link).count() < MOST_FAILURES;
            let mut search = Search::new(spots);
            let found = search.run((spots, links), (here, Some(goal)), f32::INFINITY, is_allowed);
            self.plan =
                Some(Plan { spots: [here, goal], route: found.map(|_| search.trail(links, goal).collect()) });
        }
    }

    /// The last link of those that it can take as one with the next, and the link after those.
    fn stretch<'g>(&self, graph: &'g PlatformGraph) -> (Option<&'g Link>, Option<u32>) {
        let heading = |link: &Link| {
            let offset = link.end() - link.start();
            let is_across = offset.x != 0.0;
            (link.kind, is_across, if is_across { offset.x > 0.0 } else { offset.y > 0.0 })
        };
        let mut last: Option<&Link> = None;
        for &number in self.links().iter().rev() {
            let link = &graph.links[number];
            if link.leap.is_some() || last.is_some_and(|last| heading(last) != heading(link)) {
                return (last, Some(number));
            }
            last = Some(link);
        }
        (last, None)
    }

    fn travel(&mut self, scene: Scene<'_>, here: u32, goal_x: f32) -> Input {
        let Scene { graph, pose, .. } = scene;
        let (gait, spots) = (&graph.rig.gait, &graph.spots);
        let (last, after) = self.stretch(graph);
        let stop = last.map_or(here, |link| link.spots[1]);
        let (end, grip) = (spots[stop], min(graph.ledge_of(here).grip, graph.ledge_of(stop).grip));
        let is_climb = last.is_some_and(|link| link.kind == LinkKind::Climb);

        if let Some(link) =
            after.filter(|_| end.on_ladder == pose.is_on_ladder() && (end.on_ladder || !is_climb))
            && let Some(leap) = graph.links[link].leap.as_deref()
            && !self.holds_jump
        {
            let distance =
                if end.on_ladder { end.at.distance(pose.at) } else { (end.at.x - pose.at.x).abs() };
            let is_ready = (distance <= gait.tolerance && gait.is_still(pose))
                || (last.is_none() && self.lingering.1 > STUCK);
            if is_ready || (self.lining_up != Some(link) && distance <= gait.stopping_distance(pose, grip)) {
                let ledge = spots[graph.links[link].spots[1]].ledge;
                if let Some(input) = self.take_off(scene, *leap, Some(link), |landed| landed == ledge) {
                    return input;
                }
                self.lining_up = Some(link);
                if is_ready {
                    // A hair's difference has spoilt it, so it comes at it afresh.
                    self.fail(link);
                    self.lining_up = Some(link);
                    return stick(if self.failures.len().is_multiple_of(2) { 0.1 } else { -0.1 }, 0.0);
                }
            }
        }
        if self.lingering.1 > 2.0 * STUCK
            && let Some(&link) = self.links().last()
        {
            self.fail(link);
            return self.get_round(scene, end.at.x);
        }
        let is_at_ladder = (spots[here].at.x - pose.at.x).abs() <= spots.spacing / 8.0;
        if pose.is_on_ladder() || (is_climb && is_at_ladder) {
            // It keeps to the lines that were played, and cuts no corner between two of them.
            let (corner, along) = (spots[here].at, (end.at - spots[here].at).normalize_or_zero());
            let is_in_line =
                !pose.is_on_ladder() || along.perp_dot(pose.at - corner).abs() <= spots.spacing / 8.0;
            return gait.climb_toward(pose, if is_in_line { end.at } else { corner });
        }
        let x = match (is_climb, after) {
            (true, _) => spots[here].at.x,
            (false, None) => graph.x_on_ledge(stop, goal_x),
            (false, Some(_)) => end.at.x,
        };
        stick(gait.tilt_toward(pose, x, grip), 0.0)
    }

    fn arrive(&mut self, scene: Scene<'_>, goal: u32, x: f32) -> Input {
        let Scene { graph, pose, .. } = scene;
        let (gait, spot) = (&graph.rig.gait, graph.spots[goal]);
        let end = if spot.on_ladder { spot.at } else { Vec2::new(graph.x_on_ledge(goal, x), pose.at.y) };
        let near = gait.unit / 16.0 + gait.tolerance;
        if end.distance(pose.at) <= near && pose.speed().abs() * pose.dt <= near {
            self.progress = Progress::Arrived;
        } else if self.lingering.1 > 2.0 * STUCK {
            return self.get_round(scene, end.x);
        }
        match spot.on_ladder {
            true => gait.climb_toward(pose, end),
            false => stick(gait.tilt_toward(pose, end.x, graph.ledge_of(goal).grip), 0.0),
        }
    }

    /// Starts a leap, if it ends on a ledge that `is_good` when it is played in private from this very state.
    fn take_off(
        &mut self,
        scene: Scene<'_>,
        leap: Leap,
        link: Option<u32>,
        is_good: impl Fn(u32) -> bool,
    ) -> Option<Input> {
        let Scene { graph, pose, footing } = scene;
        let mut rig = graph.rig.clone();
        rig.dt = pose.dt;
        footing.map_or(Some(()), |footing| rig.add_footing(footing))?;
        rig.place(pose.at, pose.is_on_ladder(), pose.speed())?;
        rig.play(leap, &graph.spots, drop).filter(|landing| is_good(graph.spots[landing.spot].ledge))?;
        (self.lining_up, self.progress) = (None, Progress::Underway);
        // Its run up is part of the leap.
        if let Some(Plan { route: Some(route), .. }) = &mut self.plan {
            route.truncate(
                route.iter().rposition(|&next| Some(next) == link).map_or(route.len(), |place| place + 1),
            );
        }
        self.flight.insert((Flight::new(leap, pose), link)).0.input(&graph.rig.gait, pose)
    }

    /// Something that the graph does not know, such as a crate, is in its way to `x`. It tries to hop over, or
    /// else back out.
    fn get_round(&mut self, scene: Scene<'_>, x: f32) -> Input {
        let (gait, at) = (&scene.graph.rig.gait, scene.pose.at);
        self.lingering.1 = 0.0;
        let onward = clamp(x - at.x, -3.0 * gait.unit, 3.0 * gait.unit);
        let hops = [onward, gait.unit.copysign(onward), -gait.unit.copysign(onward)];
        let mut hops = hops.map(|by| Leap::new(gait, Start::Jump(at.x), at + Vec2::X * by)).into_iter();
        hops.find_map(|hop| self.take_off(scene, hop, None, |_| true)).unwrap_or_default()
    }

    /// It stands on something that is not in the graph, such as a lift, and leaves when it can jump clear.
    fn rejoin(&mut self, scene: Scene<'_>) -> Input {
        let Scene { graph, pose, .. } = scene;
        let haven = graph.haven(pose.at, graph.rig.gait.jump_height).filter(|_| !self.holds_jump);
        let leap = haven.map(|spot| graph.leap_to(Start::Jump(pose.at.x), spot));
        leap.and_then(|leap| self.take_off(scene, leap, None, |_| true)).unwrap_or_else(|| self.stand(scene))
    }

    /// It is in the air, and not by its own choice. It makes for the nearest ground.
    fn fall(&mut self, Scene { graph, pose, .. }: Scene<'_>) -> Input {
        let gait = &graph.rig.gait;
        let under = graph.spots.under(&graph.rig, pose.at).map(|spot| graph.spots[spot].at);
        if let (Some(under), (Some(walk), _)) = (under, self.stretch(graph))
            && under.distance(pose.at) <= gait.unit
        {
            // It has only skipped on a slope.
            return stick(gait.tilt_toward(pose, walk.end().x, f32::INFINITY), 0.0);
        }
        let rise = min(pose.character.air_jumps_left() as f32, 2.0) * gait.jump_height;
        let Some(spot) = graph.haven(pose.at, rise) else { return Input::default() };
        let mut flight = Flight::new(graph.leap_to(Start::Step, spot), pose);
        let input = flight.input(gait, pose).unwrap_or_default();
        // It looks for the best ground anew each step, until it has spent a jump on one.
        self.flight = input.jump.then_some((flight, None)).filter(|_| !self.holds_jump);
        input.jump(self.flight.is_some())
    }
}
