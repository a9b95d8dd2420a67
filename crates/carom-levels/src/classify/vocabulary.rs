//! The keyword table from which every guess at a role starts.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::model::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sense {
    Is(Role),
    /// The goal, unless something else is.
    Flag,
    /// Expressly not solid.
    Passable,
    /// Solid, and where a level has such a layer, ground and platforms are only its art.
    Collision,
    Wall,
    Platform,
    /// Solid from the side, and walkable from above.
    Floor,
    /// The player's start, unless something says whose it is.
    Start,
    Scenery,
    /// Scenery, unless there is nothing else to stand on.
    Foreground,
}

/// The rank of the words that say that something is only a picture.
const BACKDROP: u8 = 4;

/// A name takes the sense of its word with the lowest rank, and among equals that of its last word:
/// a "wall shadow" is a shadow. [`gives_way`] has the exceptions. Terms are singular, and a
/// phrase has two words.
const TABLE: &[(u8, Sense, &str)] = &[
    (0, Sense::Passable, "no-collide no-collision non-colliding non-collidable non-solid not-solid"),
    (0, Sense::Passable, "passable walkable"),
    (0, Sense::Scenery, "camera-bound camera-boundary camera-collider camera-collision"),
    (0, Sense::Scenery, "text hint tooltip label caption"),
    (1, Sense::Is(Role::Door), "trap-door"),
    (1, Sense::Is(Role::Spring), "jump-pad bounce-pad launch-pad spring-board"),
    (1, Sense::Is(Role::Key), "pressure-plate"),
    (1, Sense::Is(Role::Mover), "mover moving-platform moving-block movable-platform lift elevator"),
    (2, Sense::Is(Role::OneWay), "one-way jump-through jump-thru drop-through pass-through semi-solid"),
    (2, Sense::Is(Role::Ladder), "ladder climbable"),
    (2, Sense::Is(Role::Hazard), "hazard spike lava kill killing death deadly danger dangerous lethal"),
    (2, Sense::Is(Role::Hazard), "dont-touch harmful hurt acid trap saw saw-blade thorn killer land-mine"),
    (3, Sense::Collision, "collision collider collide collidable colliding solid"),
    (3, Sense::Collision, "impassable unwalkable blocked blocking"),
    (
        BACKDROP,
        Sense::Scenery,
        "background bg backdrop back parallax deco decor decoration decorative secret fake",
    ),
    (BACKDROP, Sense::Scenery, "above-player below-player behind-player over-player under-player"),
    (5, Sense::Is(Role::Crate), "dynamic pushable"),
    (6, Sense::Is(Role::Player), "player hero playable"),
    (6, Sense::Is(Role::Coin), "coin item treasure star collectable collectible pick-up power-up"),
    (6, Sense::Is(Role::Coin), "gem diamond jewel chest loot fruit cherry potion"),
    (6, Sense::Is(Role::Enemy), "enemy mob monster foe baddie boss slime zombie goblin goomba bat fly"),
    (6, Sense::Is(Role::Goal), "goal exit finish level-end end-level end-point end-zone victory"),
    (6, Sense::Is(Role::Goal), "next-level end-flag win-zone"),
    (6, Sense::Flag, "flag flag-pole"),
    (6, Sense::Is(Role::Key), "key key-card switch lever button"),
    (6, Sense::Is(Role::Door), "door gate portcullis lock"),
    (6, Sense::Is(Role::Teleport), "teleport teleporter portal warp wormhole"),
    (6, Sense::Is(Role::Spring), "spring trampoline bouncer"),
    (6, Sense::Is(Role::Crate), "crate"),
    (6, Sense::Is(Role::Ball), "ball"),
    (6, Sense::Wall, "wall brick block blocker obstacle barrier boundary bound ceiling pipe"),
    (6, Sense::Platform, "platform ledge slope ramp"),
    (6, Sense::Floor, "ground terrain floor land"),
    (6, Sense::Scenery, "shadow shading sky cloud water light camera patrol route path waypoint checkpoint"),
    (6, Sense::Scenery, "ignore npc sign destination"),
    (7, Sense::Start, "spawn start entrance"),
    (7, Sense::Foreground, "foreground fg front above overlay overhead"),
    (8, Sense::Passable, "trigger sensor"),
];

/// A name that ends in one of these is not what its other words say: a "wall torch" is no wall.
const FIXTURES: &str = "torch lamp lantern candle banner poster painting counter icon sound music particle \
                        effect sign warning message frame";

/// Words for what may well be an exit, a key, a door or a teleport, but too often is not.
const LOOKALIKES: [(Role, &str); 4] = [
    (Role::Goal, "end ending win stair stairway staircase transition escape trophy gateway"),
    (Role::Key, "plate crank valve terminal unlock opener"),
    (Role::Door, "doorway hatch shutter barricade drawbridge forcefield locked padlock"),
    (Role::Teleport, "tp tele transporter rift vortex stargate"),
];

const COLORS: &str =
    "red orange yellow green blue cyan purple violet pink brown black white grey gray gold silver bronze";

/// After "enemy", these name what turns it round, which is nothing to the player.
const ENEMY_GUIDES: &str =
    "blocker stopper stop turn turnaround turner reverse limit wall barrier bound boundary";

/// Among layers whose names say nothing else, these words pick out the terrain.
const MAIN_LAYER: &str = "main world level map stage middle";

/// Words that say nothing, but help to take a name such as "spawnpoint" apart.
const FILLERS: &str = "point pos position location place marker zone area layer tile map level main object entity \
                       default initial here is has can the";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub sense: Sense,
    pub term: &'static str,
    rank: u8,
}

static TERMS: LazyLock<HashMap<String, Reading>> = LazyLock::new(|| {
    let row = |&(rank, sense, terms): &(u8, Sense, &'static str)| {
        terms.split(' ').map(move |term| (term.replace('-', ""), Reading { sense, term, rank }))
    };
    TABLE.iter().flat_map(row).collect()
});

/// Whether one of the words of a name is in a list.
pub(super) fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| list.split(' ').any(|known| known == word))
}

/// Lower-case words, split at punctuation, digits and changes of case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let letters = name.chars().take(100).filter(|letter| !matches!(letter, '\'' | '’'));
    let letters: Vec<char> = letters.map(half_width).collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let follows_lower = index > 0 && letters[index - 1].is_lowercase();
        let precedes_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if !letter.is_alphabetic() || (letter.is_uppercase() && (follows_lower || precedes_lower)) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// East Asian keyboards type Latin letters in a wide form.
fn half_width(letter: char) -> char {
    const WIDENING: u32 = 'Ａ' as u32 - 'A' as u32;
    if ('！'..='～').contains(&letter) { char::from((u32::from(letter) - WIDENING) as u8) } else { letter }
}

fn look_up(word: &str) -> Option<Reading> {
    let singular = || {
        TERMS
            .get(word.strip_suffix('s')?)
            .or_else(|| TERMS.get(word.strip_suffix("es").filter(|stem| stem.ends_with('s'))?))
    };
    let ending_in_y = || TERMS.get(format!("{}y", word.strip_suffix("ies")?).as_str());
    TERMS.get(word).or_else(singular).or_else(ending_in_y).copied()
}

fn is_among(list: &'static str, word: &str) -> Option<&'static str> {
    list.split(' ').find(|&term| matches!(word.strip_prefix(term), Some("" | "s" | "es")))
}

fn is_filler(word: &str) -> bool {
    is_among(FILLERS, word).is_some()
}

/// The terms in two words run together. Beside an unknown word only a long term counts, so that a
/// "skill" does not kill.
fn take_apart(word: &str) -> Vec<Reading> {
    let halves = || word.char_indices().skip(2).map(|(at, _)| word.split_at(at)).filter(|_| word.len() <= 32);
    let is_known = |half| look_up(half).is_some() || is_filler(half) || is_among(COLORS, half).is_some();
    let is_telling =
        |half, other: &str| other.len() >= 3 && look_up(half).is_some_and(|found| found.term.len() >= 5);
    let split = halves().find(|&(a, b)| is_known(a) && is_known(b));
    let split = split.or_else(|| halves().find(|&(a, b)| is_telling(a, b) || is_telling(b, a)));
    split.into_iter().flat_map(|(a, b)| [a, b]).filter_map(look_up).collect()
}

/// What a name says, if anything.
pub(crate) fn read(name: &str) -> Option<Reading> {
    let words = words(name);
    let mut found = Vec::new();
    for (index, word) in words.iter().enumerate() {
        match look_up(word) {
            Some(reading) => found.push(reading),
            None => found.extend(take_apart(word)),
        }
        found.extend(index.checked_sub(1).and_then(|before| look_up(&words[before..=index].concat())));
    }
    let last = words.iter().rfind(|word| !is_filler(word)).map_or("", String::as_str);
    if let Some(guide) = is_among(ENEMY_GUIDES, last.trim_start_matches("enemy"))
        && found.iter().any(|reading| reading.term == "enemy")
    {
        return Some(Reading { sense: Sense::Scenery, term: guide, rank: 0 });
    }
    let mut endings = last.char_indices().map(|(at, _)| last.split_at(at));
    if endings.any(|(start, end)| {
        is_among(FIXTURES, end).is_some() && (start.is_empty() || look_up(start).is_some())
    }) {
        found.retain(|reading| matches!(reading.sense, Sense::Passable | Sense::Collision | Sense::Scenery));
    }
    // A "lift button" is no lift.
    if let Some(key) = found.last().filter(|last| last.sense == Sense::Is(Role::Key))
        && !found.iter().any(|reading| reading.sense == Sense::Scenery)
    {
        return Some(*key);
    }
    let standing = (0..found.len()).filter(|&index| !gives_way(&found, index));
    standing.map(|index| found[index]).rev().min_by_key(|reading| reading.rank)
}

/// Whether a strong word only describes what another word of the name is.
fn gives_way(found: &[Reading], index: usize) -> bool {
    let (before, word, after) = (&found[..index], found[index], &found[index + 1..]);
    let is_thing = |other: &Reading| matches!(other.sense, Sense::Is(role) if role.is_thing() && !matches!(role, Role::Player | Role::Mover));
    // "Back" and "above player" only give the order of drawing.
    let is_picture = |other: &Reading| {
        other.rank == BACKDROP && !matches!(other.term, "back" | "secret") && !other.term.ends_with("player")
    };
    match (word.sense, word.term) {
        // An "exit collider" is the exit, but "collision items" are in the way.
        (_, "collider" | "collision") => before.last().is_some_and(is_thing),
        (_, "secret") => found.iter().any(|other| matches!(other.sense, Sense::Is(_))),
        (_, "dynamic") => after.last().is_some_and(|other| {
            matches!(other.sense, Sense::Scenery | Sense::Is(Role::Player | Role::Enemy | Role::Ball))
        }),
        // An "exit door" is the exit, and a "checkpoint flag" or a "start portal" is not.
        (Sense::Flag | Sense::Is(Role::Door | Role::Teleport), _)
            if found.iter().any(|other| {
                matches!(other.sense, Sense::Is(Role::Goal) | Sense::Start) || other.term == "checkpoint"
            }) =>
        {
            true
        }
        (Sense::Is(Role::Coin), "item" | "pick-up" | "collectable" | "collectible")
            if before.iter().any(|other| other.sense == Sense::Is(Role::Key)) =>
        {
            true
        }
        (Sense::Is(Role::Hazard), _) => found.iter().any(is_picture),
        // "Background ladders" are climbed, and a "ladder background" is not.
        (Sense::Is(_) | Sense::Flag, _) => after.iter().any(is_picture),
        _ => false,
    }
}

/// The word for a collision in a name that is about enemies or furniture. A layer of cells named
/// "enemy collision" holds what enemies collide with, and no enemies.
pub(crate) fn collision_for_others(name: &str) -> Option<Reading> {
    read(name).filter(|reading| {
        reading.sense == Sense::Is(Role::Enemy) || matches!(reading.term, "item" | "crate")
    })?;
    let words = words(name);
    let mut found = words.iter().flat_map(|word| look_up(word).into_iter().chain(take_apart(word)));
    found.find(|reading| reading.sense == Sense::Collision)
}

/// What a name says if it is a single term and no more: `isSpike`, but not `wallJump`.
pub(crate) fn read_whole(name: &str) -> Option<Reading> {
    let words = words(name);
    let joined: String = words.iter().map(String::as_str).filter(|word| !is_filler(word)).collect();
    look_up(&joined).or_else(|| look_up(joined.strip_prefix("is")?))
}

/// Whether a name suggests an exit, a key, a door or a teleport, and which.
pub(crate) fn resemblance(name: &str) -> Option<Role> {
    match read(name).map(|reading| reading.sense) {
        Some(Sense::Flag) => Some(Role::Goal),
        Some(Sense::Is(role)) => LOOKALIKES.iter().any(|&(other, _)| other == role).then_some(role),
        Some(Sense::Scenery | Sense::Start) => None,
        _ => words(name).iter().rev().find_map(|word| {
            LOOKALIKES.iter().find_map(|&(role, terms)| is_among(terms, word).map(|_| role))
        }),
    }
}

/// Whether one word of a name is a door, as in "ExitDoor".
pub(crate) fn mentions_door(name: &str) -> bool {
    let words = words(name);
    let mut found = words.iter().flat_map(|word| look_up(word).into_iter().chain(take_apart(word)));
    found.any(|reading| reading.sense == Sense::Is(Role::Door)) || words.iter().any(|word| word == "locked")
}

/// The colour in a name such as "RedKey" or "bluedoor".
pub(crate) fn color_in(name: &str) -> Option<&'static str> {
    let is_in = |word: &str, color: &str| {
        let rest = word.strip_prefix(color).or_else(|| word.strip_suffix(color));
        rest.is_some_and(|rest| rest.is_empty() || look_up(rest).is_some())
    };
    words(name).iter().find_map(|word| COLORS.split(' ').find(|color| is_in(word, color)))
}

/// Whether the name of a property is like "nextLevel" or "target_map".
pub(crate) fn says_next_map(name: &str) -> bool {
    let words = words(name);
    let has = |list| words.iter().any(|word| is_among(list, word).is_some());
    has("map level scene room stage") && has("next target to dest destination goto load")
}

pub(crate) fn says_main_layer(name: &str) -> bool {
    words(name).iter().any(|word| MAIN_LAYER.split(' ').any(|main| main == word))
}

/// Whether a name says nothing but "start", as "Spawn Point" does and "potion spawn" does not.
pub(crate) fn says_only_start(name: &str) -> bool {
    words(name)
        .iter()
        .all(|word| is_filler(word) || read(word).is_some_and(|found| found.sense == Sense::Start))
}
