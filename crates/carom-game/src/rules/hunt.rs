//! Enemies that hunt: they always know where the player is, and find their own way there.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use carom::{Body, BodyId, Filter, Platformer, Rect, Response, Result, Tuning, Vec2, World};
use carom_navigation::{
    Follower, GraphOptions, GridOptions, NavGrid, PathFinder, PlatformGraph, Progress, Reach,
};

use super::enemy::{MEETS, speed};
use super::stage::in_range;
use super::{Enemy, Event, Game, Held, Stage, bits, boxes_meet, layer};
use crate::settings::Mode;

/// How often an enemy asks whether there is a way, or from above for a new path.
const ASKS_A_SECOND: u32 = 4;

/// The ways through a level for an enemy of one size, with some of the doors open.
enum Map {
    Side(Box<PlatformGraph>),
    Above(Box<(NavGrid, Mutex<PathFinder>)>),
    /// It cannot move, or the level is too large.
    Blank,
}

/// The bits of an enemy's size, and the locks whose doors are shut.
type MapKey = (u64, Vec<usize>);

/// The maps of a level, each made when it is first needed. All the copies of a game share them.
pub(super) struct Atlas {
    terrain: World,
    maps: Mutex<BTreeMap<MapKey, Arc<Map>>>,
}

impl Atlas {
    /// `terrain` has no objects in it yet.
    pub fn new(terrain: &World) -> Self {
        Self { terrain: terrain.clone(), maps: Mutex::default() }
    }

    fn map(&self, stage: &Stage, world: &World, size: Vec2) -> Arc<Map> {
        let is_shut = |lock: &usize| matches!(stage.mechanisms.locks[*lock].holds, Held::Door(door) if world.contains(door));
        let shut: Vec<usize> = (0..stage.mechanisms.locks.len()).filter(is_shut).collect();
        let mut maps = self.maps.lock().unwrap_or_else(PoisonError::into_inner);
        let survey = |(_, shut): &MapKey| Arc::new(self.survey(stage, size, shut).unwrap_or(Map::Blank));
        Arc::clone(maps.entry((bits(size), shut)).or_insert_with_key(survey))
    }

    fn survey(&self, stage: &Stage, size: Vec2, shut: &[usize]) -> carom_navigation::Result<Map> {
        let (mut world, shape) = (self.terrain.clone(), Rect::from_center(Vec2::ZERO, size));
        for &lock in shut {
            world.add(Body::fixed(stage.mechanisms.locks[lock].bounds).layers(layer::PLATFORM))?;
        }
        Ok(match stage.settings.mode {
            Mode::Platformer => {
                // It may stand on the level's top row, but not on the walls at its sides.
                let area = Rect { min: in_range(stage.bounds.min - Vec2::Y * size.y), ..stage.bounds };
                let options = GraphOptions::default().area(area).hz(stage.hz.clamp(10, 1000) as f32);
                let options = options.layers(layer::ENEMY).mask(MEETS).hazard_layers(layer::HAZARD);
                Map::Side(PlatformGraph::new(&world, shape, tuning(stage), options)?.into())
            }
            Mode::TopDown => {
                let options = GridOptions::default().filter(Filter::default().mask(MEETS));
                let options = options.cost(layer::HAZARD, f32::INFINITY);
                let grid =
                    |cell: f32| NavGrid::new(&world, stage.bounds, shape, options.clone().cell_size(cell));
                Map::Above((grid(stage.unit / 2.0).or_else(|_| grid(stage.unit))?, Mutex::default()).into())
            }
        })
    }
}

/// The player's own, at an enemy's pace. Like any enemy, it pushes no crates.
fn tuning(stage: &Stage) -> Tuning {
    stage.settings.tuning.run_speed(speed(stage, true)).push_speed(0.0)
}

#[derive(Clone)]
enum Pursuit {
    Jumping(Box<(Platformer, Follower)>),
    /// The corners that are left of a path, the next one last.
    Walking(Vec<Vec2>),
}

/// What an enemy has besides in a game of hunters.
#[derive(Clone)]
pub(super) struct Hunter {
    size: Vec2,
    /// `None` until it is needed, and again when a door has opened.
    map: Option<Arc<Map>>,
    /// `None` while it has no way, and keeps to its patrol.
    pursuit: Option<Pursuit>,
}

impl Hunter {
    pub fn for_each(enemies: &[Enemy], stage: &Stage) -> Vec<Self> {
        // Enemies of one size share a map, though rounding gives their boxes different widths at different places.
        let round = |length: f32| (length / stage.unit * 4096.0).round() / 4096.0 * stage.unit;
        let sizes =
            enemies.iter().map(|enemy| Vec2::new(round(enemy.bounds.width()), round(enemy.bounds.height())));
        sizes.filter(|_| stage.atlas.is_some()).map(|size| Self { size, map: None, pursuit: None }).collect()
    }

    pub fn forget_map(&mut self) {
        self.map = None;
    }

    /// Takes a step toward the player, and returns its velocity. `None` if there is no way.
    fn pursue(
        &mut self,
        world: &mut World,
        stage: &Stage,
        enemy: &mut Enemy,
        player: Rect,
        asks: bool,
    ) -> Result<Option<Vec2>> {
        let (Some(body), Some(atlas)) = (enemy.body, &stage.atlas) else { return Ok(None) };
        let (at, target) = (enemy.bounds.center(), in_range(player.center()));
        match &**self.map.get_or_insert_with(|| atlas.map(stage, world, self.size)) {
            Map::Side(graph) => {
                if self.pursuit.is_none()
                    && asks
                    && graph.route(at, target).is_ok_and(|route| route.is_some())
                {
                    enemy.leave_lane(world)?;
                    let mut character = Platformer::attach(world, body, tuning(stage))?;
                    character.set_velocity(enemy.velocity)?;
                    self.pursuit = Some(Pursuit::Jumping((character, Follower::new()).into()));
                }
                let Some(Pursuit::Jumping(jumper)) = &mut self.pursuit else { return Ok(None) };
                let (character, follower) = &mut **jumper;
                match follower.input(graph, world, character, target, stage.dt) {
                    Ok(input) if follower.progress() != Progress::NoWay => {
                        character.update(world, input, stage.dt).map(|_| Some(character.velocity()))
                    }
                    _ => Ok(None),
                }
            }
            Map::Above(above) => {
                if asks {
                    let mut finder = above.1.lock().unwrap_or_else(PoisonError::into_inner);
                    // A player who hugs a wall is where a larger enemy cannot stand, but can still reach.
                    let reaches = |end: &Vec2| {
                        boxes_meet(Rect::from_center(*end, self.size).expanded(stage.unit / 2.0), player)
                    };
                    let path = finder.find(&above.0, at, target).ok();
                    let path = path.filter(|path| {
                        path.reach() == Reach::Goal || path.points().last().is_some_and(reaches)
                    });
                    self.pursuit = path
                        .map(|path| Pursuit::Walking(path.points().iter().skip(1).rev().copied().collect()));
                }
                let Some(Pursuit::Walking(corners)) = &mut self.pursuit else { return Ok(None) };
                if above.0.is_clear(at, target) == Ok(true) {
                    *corners = vec![target];
                }
                walk(world, stage, body, corners, target).map(Some)
            }
            Map::Blank => Ok(None),
        }
    }

    pub fn state(&self) -> [u64; 2] {
        match &self.pursuit {
            Some(Pursuit::Jumping(jumper)) => [jumper.0.state_hash(), jumper.1.state_hash()],
            Some(Pursuit::Walking(corners)) => {
                [corners.len() as u64 + 1, corners.last().copied().map_or(0, bits)]
            }
            None => [0; 2],
        }
    }
}

/// Goes one step's length along a path, and from its end at the target. Returns the velocity.
fn walk(
    world: &mut World,
    stage: &Stage,
    body: BodyId,
    corners: &mut Vec<Vec2>,
    target: Vec2,
) -> Result<Vec2> {
    let (start, mut left) = (world.position(body)?, speed(stage, true) * stage.dt);
    loop {
        let leg = *corners.last().unwrap_or(&target) - world.position(body)?;
        let moved = world.move_by(body, in_range(leg.clamp_length_max(left)), Response::Slide)?;
        left -= leg.length();
        if left <= 0.0 || corners.pop().is_none() {
            return Ok((moved.position - start) / stage.dt);
        }
    }
}

impl Game {
    /// Moves each hunter: after the player if there is a way, and otherwise along its patrol.
    pub(super) fn hunt(&mut self) -> Result<()> {
        if self.hunters.is_empty() {
            return Ok(());
        }
        let steps_between_asks = self.stage.hz.div_ceil(ASKS_A_SECOND).into();
        let player = self.player.as_ref().map(|player| player.bounds());
        for (enemy, hunter) in self.enemies.iter_mut().zip(&mut self.hunters) {
            // They take turns, so that no one step has all the searches.
            let asks = (self.tally.steps - 1 + enemy.index as u64).is_multiple_of(steps_between_asks);
            let pursue = |player| hunter.pursue(&mut self.world, &self.stage, enemy, player, asks);
            let velocity = player.map(pursue).transpose()?.flatten();
            if velocity.is_some() && !enemy.is_chasing() {
                self.events.push(Event::Spotted { index: enemy.index });
            }
            enemy.set_hunting(&self.stage, velocity);
            if velocity.is_none() {
                hunter.pursuit = None;
                enemy.walk(&mut self.world, &self.stage, None)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use carom::Input;
    use carom_levels::Loader;

    use super::*;
    use crate::rules::{Harm, Start};
    use crate::settings::Settings;
    use crate::{Recording, Timeline};

    const TOWER: &str = "\
#.P..........#
####.........#
#......---...#
#............#
#..........###
#............#
#.....##.....#
#.E.^.##.....#
##############";
    const ROOMS: &str = "\
############
#P..#.....E#
#...#..#...#
#...#..#^^.#
#......#...#
############";

    fn game(text: &str, assignments: &[&str], hz: u32) -> Game {
        let level = Arc::new(Loader::new().read_alone("level", text.as_bytes()).unwrap());
        let mut settings = Settings::default();
        ["enemy_chase=hunt"].iter().chain(assignments).for_each(|it| settings.assign(it).unwrap());
        let start = Start::At(level.player().unwrap().feet());
        Game::new(level, &settings, hz, start).unwrap()
    }

    /// The seconds until a player who stands still is struck.
    fn time_to_strike(game: &mut Game) -> Option<f32> {
        let is_struck = |game: &mut Game| {
            game.step(Input::default()).unwrap();
            let enemy = game.enemies[0];
            let spikes = Filter::default().sensors_only().mask(layer::HAZARD);
            assert!(
                !enemy.is_chasing()
                    || game.world.overlaps_any(enemy.bounds.expanded(-0.1), spikes) == Ok(false)
            );
            game.events().contains(&Event::Hurt { cause: Harm::Enemy })
        };
        (0..20 * game.stage.hz).any(|_| is_struck(game)).then(|| game.seconds())
    }

    #[test]
    fn a_hunter_climbs_to_the_player_with_the_players_own_jumps_at_any_rate() {
        for hz in [30, 60, 144] {
            assert!(time_to_strike(&mut game(TOWER, &[], hz)).is_some(), "at {hz} Hz");
        }
        for helpless in ["enemy_chase=sight", "jump_height=8", "enemy_chase_speed=0", "gravity=0"] {
            assert_eq!(time_to_strike(&mut game(TOWER, &[helpless], 60)), None, "with {helpless}");
        }
    }

    #[test]
    fn a_hunter_that_cannot_jump_takes_the_ladder() {
        let shaft = "#P....#\n###H###\n#..H..#\n#..H..#\n#..H.E#\n#######";
        assert!(time_to_strike(&mut game(shaft, &["jump_height=2"], 60)).is_some());
    }

    #[test]
    fn from_above_a_hunter_goes_round_walls_at_its_chase_speed() {
        let time = |speed| time_to_strike(&mut game(ROOMS, &["mode=top-down", speed], 60)).unwrap();
        let (slow, fast) = (time("enemy_chase_speed=40"), time("enemy_chase_speed=80"));
        assert!((3.5..6.0).contains(&slow) && (slow / fast - 2.0).abs() < 0.1, "{slow} and {fast}");
    }

    #[test]
    fn with_no_way_a_hunter_patrols_as_any_enemy_does() {
        for (text, mode) in [
            ("P.......#.......\n#..E....#..E....\n#########.######\n", "mode=platformer"),
            ("P.#.....\n..#..E..\n..#.....", "mode=top-down"),
        ] {
            let shared = [mode, "jump_height=2", "enemy_sight=0"];
            let mut games =
                [game(text, &shared, 60), game(text, &[&shared[..], &["enemy_chase=sight"]].concat(), 60)];
            for _ in 0..600 {
                games.iter_mut().for_each(|game| game.step(Input::default()).unwrap());
                assert!(
                    games[0].enemies.iter().map(Enemy::state).eq(games[1].enemies.iter().map(Enemy::state))
                );
            }
        }
    }

    #[test]
    fn a_door_holds_a_hunter_back_until_its_key_is_taken() {
        let object = |id: u32, class: &str, [x, y, width, height]: [i32; 4]| {
            format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
        };
        let things = [("solid", [0, 64, 320, 16]), ("solid", [0, 0, 320, 16]), ("door", [160, 16, 16, 48])];
        let more = [("key", [20, 48, 8, 16]), ("player", [60, 64, 0, 0]), ("enemy", [280, 64, 0, 0])];
        let objects: String = things
            .into_iter()
            .chain(more)
            .zip(1..)
            .map(|((class, area), id)| object(id, class, area))
            .collect();
        let map = format!(
            r#"<map orientation="orthogonal" width="20" height="5" tilewidth="16" tileheight="16">
            <objectgroup name="objects">{objects}</objectgroup></map>"#
        );
        for mode in ["mode=platformer", "mode=top-down"] {
            let mut game = game(&map, &[mode], 60);
            assert!(time_to_strike(&mut game).is_none() && !game.enemies[0].is_chasing(), "with {mode}");
            (0..30).for_each(|_| game.step(Input::default().left(true)).unwrap());
            assert!(game.has_key(0) && time_to_strike(&mut game).is_some(), "with {mode}");
        }
    }

    #[test]
    fn a_hunt_that_is_rewound_or_replayed_goes_the_same_way() {
        for (text, mode) in [(TOWER, "mode=platformer"), (ROOMS, "mode=top-down")] {
            let new = || game(text, &[mode, "lives=100"], 60);
            let input = |step: usize| {
                Input::default().right(step % 200 > 150).left(step % 200 < 30).jump(step % 70 > 50)
            };
            let (mut straight, mut copy) = (new(), Timeline::new(Recording::default(), new()));
            for step in 0..900 {
                if step % 37 == 0 {
                    // It is led astray, and then put back.
                    (0..20).for_each(|_| copy.step(Input::default().right(true)).unwrap());
                    copy.rewind(20).unwrap();
                }
                straight.step(input(step)).unwrap();
                copy.step(input(step)).unwrap();
                assert_eq!(straight.hash(), copy.game().hash());
            }
            let mut replay = new();
            copy.recording().iter().for_each(|input| replay.step(input).unwrap());
            assert!(replay.hash() == straight.hash() && straight.lives() < 100);
        }
    }
}
