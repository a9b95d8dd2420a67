//! What a verdict does not cover, each with the lines of `carom.toml` that would settle it.

use std::collections::BTreeSet;

use carom::{Filter, Rect, Vec2, vec2};
use carom_game::{Game, Outcome, Stage, Win, boxes_meet, layer, take_adjoining};
use carom_levels::{Layer, Level, Object, Role, Selector, Value, WarningKind};
use carom_text::{quoted, same_name};
use serde::Serialize;

use crate::fixes::{SharedNames, for_level, toml_string};
use crate::floor_plan::widened;
use crate::roof;
use crate::state_key::player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    NoGoal,
    NoStart,
    StartsInSolid,
    OverTheTop,
    LeftOut,
    OtherLevels,
    NothingSolid,
    LooksTopDown,
    StartsAtGoal,
    OtherExits,
    StillMover,
    NoRole,
    NoKey,
    UnknownKey,
    NoPartner,
    OpensNothing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Untested {
    pub kind: Doubt,
    pub reason: String,
    #[serde(flatten)]
    pub object: Option<Place>,
    /// A setting for the top of `carom.toml`, or a table for its end. It is empty if the reason says what to do.
    pub fix: String,
}

impl Untested {
    /// For a level that was checked in the place of a file that has several.
    pub fn other_levels(level: &Level) -> Self {
        let (name, count) = (carom_text::escaped(&quoted(&level.full_name())), level.level_names().len());
        let remedy = "check its folder for them all, or choose one with --level";
        let reason = format!("only {name} of the file's {count} levels was checked: {remedy}");
        Self { kind: Doubt::OtherLevels, reason, object: None, fix: String::new() }
    }
}

/// An object's name, and the top left of its box.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub name: String,
    pub x: f32,
    pub y: f32,
}

impl Place {
    pub fn of(object: &Object) -> Self {
        let role = object.role().or(object.resembles()).map_or("object", Role::name);
        let name = [object.name(), object.class(), role].into_iter().find(|name| !name.is_empty());
        let Vec2 { x, y } = object.bounds().min;
        Self { name: name.unwrap_or_default().to_owned(), x, y }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {:.0},{:.0}", carom_text::escaped(&quoted(&self.name)), self.x, self.y)
    }
}

/// `end` is the game at the end of the route, and `trail` the places on it.
pub fn untested(start: &Game, end: &Game, trail: &[Vec<Vec2>]) -> Vec<Untested> {
    let (stage, is_won) = (start.stage(), end.outcome() == Outcome::Won);
    let (level, things) = (&*stage.level, stage.level.things());
    let mut found = Vec::from_iter(no_goal(start).into_iter().chain(no_start(stage)));
    found.extend(nothing_solid(start).into_iter().chain(looks_top_down(stage)));
    found.extend(starts_in_solid(stage, trail).into_iter().chain(left_out(stage)));
    if is_won {
        found.extend(doubtful_exit(start, end).into_iter().chain(over_the_top(start, trail)));
    }
    let mut add = |kind, group: Vec<&Object>, reason: &str, line: &str| {
        let shared = SharedNames::of(level, &group);
        found.extend(group.iter().map(|object| about(kind, object, reason, shared.fix(object, line))));
    };

    let is_still = |object: &&Object| object.resembles() == Some(Role::Mover);
    let terrain = level.objects().iter().filter(|object| object.role() != Some(Role::Mover));
    add(
        Doubt::StillMover,
        things.iter().chain(terrain).filter(is_still).collect(),
        "looks like a moving platform, but stands still",
        "still = true  # or its motion, as role = \"mover\" with dx, dy and speed",
    );
    for (role, noun) in [
        (Role::Goal, "an exit"),
        (Role::Key, "a key"),
        (Role::Door, "a door"),
        (Role::Teleport, "a teleport"),
    ] {
        let group = level.objects().iter().filter(|object| object.resembles() == Some(role));
        let line = format!("role = \"{role}\"  # or \"ignore\"");
        add(Doubt::NoRole, group.collect(), &format!("looks like {noun}, but has no role"), &line);
    }
    let idle = |role| {
        Vec::from_iter(
            stage.loose_ends.idle.iter().map(|&at| &things[at]).filter(|thing| thing.role() == Some(role)),
        )
    };
    let line = "role = \"ignore\"  # or \"goal\" if it ends the level, or \"solid\"";
    add(Doubt::NoKey, idle(Role::Door), "is a door with no key, and is walked through", line);
    // Once the end that the author named is reached, another way out matters only if the route crosses it.
    let is_named = is_won && !stage.goal_things.iter().any(|&goal| things[goal].is_guessed());
    let is_crossed = |thing: &Object| {
        let area = widened(thing.bounds(), stage.player_size).expanded(-stage.unit / 64.0);
        trail.iter().flatten().any(|&place| carom::contains(area, place))
    };
    let mut ways_out = idle(Role::Teleport);
    ways_out.retain(|thing| !is_named || is_crossed(thing));
    let line = "role = \"ignore\"  # or \"goal\" if it ends the level, or give it and its partner a link";
    add(Doubt::NoPartner, ways_out, "is a teleport with no partner, and does nothing", line);
    let waiting = stage.goal_things.iter().copied().chain(stage.props.iter().map(|prop| prop.thing));
    for thing in waiting.map(|thing| &things[thing]).filter(|thing| thing.links().is_empty()) {
        if let Some(name) = property_about_a_key(thing) {
            let line = format!("{} = false  # or give its key a role", toml_string(name));
            add(
                Doubt::UnknownKey,
                vec![thing],
                "asks for a key that was not found, and does not wait for it",
                &line,
            );
        }
    }
    let spare = stage.mechanisms.keys.iter().filter(|key| key.opens.is_empty()).map(|key| &things[key.thing]);
    let line = "role = \"ignore\"  # or give it and the door, goal or mover that needs it a link";
    add(Doubt::OpensNothing, spare.collect(), "is a key that nothing needs", line);
    found
}

fn property_about_a_key(object: &Object) -> Option<&str> {
    const NAMES: [&str; 8] =
        ["key", "key_id", "locked", "is_locked", "locked_with", "needs_key", "requires", "requires_key"];
    let is_set =
        |value: &Value| value.as_flag().unwrap_or(*value != Value::Null && value.as_text() != Some(""));
    let mut set = object.properties().iter().filter(|(_, value)| is_set(value)).map(|(name, _)| name);
    set.find(|name| NAMES.iter().any(|known| same_name(known, name)))
}

fn about(kind: Doubt, object: &Object, reason: &str, fix: String) -> Untested {
    let place = Place::of(object);
    Untested { kind, reason: format!("{place} {reason}"), object: Some(place), fix }
}

fn no_goal(start: &Game) -> Option<Untested> {
    let stage = Some(start.stage()).filter(|stage| !stage.has_ending())?;
    let (level, home) = (&*stage.level, player(start).bounds().center());
    let exits = level.objects().iter().filter(|object| object.resembles() == Some(Role::Goal));
    let doors = level.things().iter().filter(|thing| thing.role() == Some(Role::Door));
    let away = |object: &&Object| object.bounds().center().distance(home).to_bits();
    let (reason, fix) = match exits.max_by_key(away).or(doors.max_by_key(away)) {
        _ if stage.settings.win == Win::Coins => {
            ("no goal: every coin wins, but the level has none", for_level(level, "win = \"goal\""))
        }
        Some(exit) => (NO_GOAL, SharedNames::of(level, &[exit]).fix(exit, "role = \"goal\"")),
        None if stage.coins.is_empty() => (NO_GOAL, format!("win = \"{}\"", likeliest_edge(start).name())),
        None => (NO_GOAL, "win = \"coins\"".to_owned()),
    };
    Some(Untested { kind: Doubt::NoGoal, reason: reason.to_owned(), object: None, fix })
}

const NO_GOAL: &str = "no goal: nothing is known to end the level";

/// Of the edges that are not all wall, the farthest from the start.
fn likeliest_edge(start: &Game) -> Win {
    const SAMPLES: u16 = 256;
    let (inside, home) =
        (start.stage().bounds.expanded(-start.stage().unit / 4.0), player(start).bounds().center());
    let Rect { min, max } = inside;
    let (top_right, bottom_left) = (vec2(max.x, min.y), vec2(min.x, max.y));
    let edges = [
        (Win::Left, min, bottom_left, home.x - min.x),
        (Win::Bottom, bottom_left, max, max.y - home.y),
        (Win::Top, min, top_right, home.y - min.y),
        (Win::Right, top_right, max, max.x - home.x),
    ];
    let is_open = |from: Vec2, to| {
        let speck =
            |sample| Rect::from_center(from.lerp(to, f32::from(sample) / f32::from(SAMPLES)), Vec2::ONE);
        (0..=SAMPLES).any(|sample| {
            start.world().overlaps_any(speck(sample), Filter::default().mask(layer::SOLID)) == Ok(false)
        })
    };
    let open = edges.into_iter().filter(|&(_, from, to, _)| is_open(from, to));
    open.max_by(|a, b| a.3.total_cmp(&b.3)).map_or(Win::Right, |edge| edge.0)
}

fn no_start(stage: &Stage) -> Option<Untested> {
    let Vec2 { x, y } =
        stage.start.filter(|_| stage.settings.spawn.is_none() && stage.level.player().is_none())?;
    Some(Untested {
        kind: Doubt::NoStart,
        reason: format!("no start: the level has no player, so the search began at {x},{y}"),
        object: None,
        fix: for_level(&stage.level, &format!("spawn = \"{x},{y}\"")),
    })
}

/// The nearest side of a wall may be the wrong one.
fn starts_in_solid(stage: &Stage, trail: &[Vec<Vec2>]) -> Option<Untested> {
    let Vec2 { x, y } = stage.start.filter(|_| stage.starts_in_solid)?;
    let out = *trail.first()?.get(1)? + vec2(0.0, stage.player_size.y / 2.0);
    Some(Untested {
        kind: Doubt::StartsInSolid,
        reason: format!("the start at {x},{y} is inside a solid, so the search began beside that"),
        object: None,
        fix: for_level(
            &stage.level,
            &format!("spawn = \"{:.0},{:.0}\"  # or ignore that solid", out.x, out.y),
        ),
    })
}

/// What could not be read may be a wall.
fn left_out(stage: &Stage) -> Option<Untested> {
    let warning = stage.level.warnings().iter().find(|warning| warning.kind() == WarningKind::LeftOut);
    let first = warning.map(ToString::to_string).or(stage.faults.first_of_object().map(str::to_owned))?;
    (!stage.settings.allow_left_out).then(|| Untested {
        kind: Doubt::LeftOut,
        reason: format!("part of the level could not be used ({first})"),
        object: None,
        fix: for_level(&stage.level, "allow_left_out = true  # if no warning is about what is in the way"),
    })
}

fn over_the_top(start: &Game, trail: &[Vec<Vec2>]) -> Option<Untested> {
    let mut places = trail.iter().flatten().filter(|_| roof::is_in_doubt(start.stage()));
    let x = places.find(|&&place| roof::is_over_a_wall(start, place))?.x;
    Some(Untested {
        kind: Doubt::OverTheTop,
        reason: format!("the route leaves the map, over a wall that reaches its top at x = {x:.0}"),
        object: None,
        fix: "ceiling = true  # or false, if players can do that too".to_owned(),
    })
}

/// With no walls, any goal can be walked to.
fn nothing_solid(start: &Game) -> Option<Untested> {
    let level = Some(&*start.stage().level)
        .filter(|level| level.count(Role::Solid) + level.count(Role::OneWay) == 0)?;
    let unused = |layer: &Layer| {
        layer.findings().iter().filter(|found| found.role.is_none()).map(|found| found.count).sum::<usize>()
    };
    let layer = level.layers().iter().filter(|layer| unused(layer) > 0).max_by_key(|layer| unused(layer))?;
    let is_floor = layer.cells().any(|cell| carom::contains(cell.rect, player(start).bounds().center()));
    let selector = if is_floor { Selector::Empty } else { Selector::Layer }(layer.name().to_owned());
    Some(Untested {
        kind: Doubt::NothingSolid,
        reason: "no walls: nothing in the level is solid".to_owned(),
        object: None,
        fix: format!(
            "[[objects]]\nselect = {}\nrole = \"solid\"  # or whatever is the walls",
            toml_string(&selector.to_string())
        ),
    })
}

fn looks_top_down(stage: &Stage) -> Option<Untested> {
    (stage.level.looks_top_down() && !stage.settings.is_given("mode")).then(|| Untested {
        kind: Doubt::LooksTopDown,
        reason: "the level looks as if seen from above, but was played as a platformer".to_owned(),
        object: None,
        fix: "mode = \"top-down\"  # or \"platformer\"".to_owned(),
    })
}

/// A route proves little if it ends where it began, or at only one of several things that were taken for exits.
fn doubtful_exit(start: &Game, end: &Game) -> Option<Untested> {
    let (stage, level) = (start.stage(), &*start.stage().level);
    let away = |rect: &Rect| crate::targets::gap(&[*rect], player(end).bounds().center()).to_bits();
    let (bounds, &thing) = stage.goals.iter().zip(&stage.goal_things).min_by_key(|(rect, _)| away(rect))?;
    let (exit, mut others) = (&level.things()[thing], BTreeSet::from_iter(stage.goal_things.iter().copied()));
    let parts = take_adjoining(level, exit.bounds(), &mut others);
    let names = SharedNames::of(level, &Vec::from_iter(parts.iter().map(|&part| &level.things()[part])));
    if boxes_meet(*bounds, player(start).bounds().expanded(-stage.unit / 64.0)) {
        let fix = names.fix(exit, "role = \"ignore\"  # or set another spawn");
        return Some(about(Doubt::StartsAtGoal, exit, "is a goal that the player starts in", fix));
    }
    let other =
        &level.things()[*others.first().filter(|_| exit.is_guessed() || exit.role() != Some(Role::Goal))?];
    let reason =
        format!("ends the route, but is only a guess among several exits, such as {}", Place::of(other));
    Some(about(
        Doubt::OtherExits,
        exit,
        &reason,
        names.fix(exit, "role = \"goal\"  # or \"ignore\", to try the others"),
    ))
}
