//! The guess for one object or one kind of cell, given the plan for its layer.

use carom::{Rect, Shape, Vec2};

use super::Verdict;
use super::clue::Clue;
use super::movers;
use super::plan::{Plan, sense_of};
use super::vocabulary::{self, Sense};
use crate::model::{Kind, LayerKind, Marks, Object, Role, Value};

const WALKED_ON: &str = "it is taken for a floor that is seen from above and walked over";

/// How sure it is that an object is the player's start, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Rule,
    Class,
    Named,
    Start,
    Layer,
    SomeStart,
}

impl Verdict {
    fn from_clue(role: Option<Role>, clue: Clue) -> Self {
        Self {
            role,
            reason: clue.reason,
            selector: clue.selector,
            by_layer: false,
            is_guess: !clue.is_exact,
            is_flag: false,
        }
    }

    fn from_plan(plan: &Plan) -> Self {
        Self {
            role: plan.role,
            reason: plan.reason.clone(),
            selector: None,
            by_layer: true,
            is_guess: true,
            is_flag: plan.is_flag,
        }
    }

    /// Weighs what something says for itself against what its layer says. The name of a tile's image
    /// or an object's template only counts when all else is silent.
    fn weigh(own: Option<Clue>, marks: &Marks, plan: &Plan) -> Self {
        let layer_is_specific = plan.role.is_some_and(|role| role != Role::Solid && role != Role::Player);
        let is_telling = |source: &Clue| match source.sense {
            _ if layer_is_specific || plan.is_scenery => false,
            Sense::Is(Role::Ladder | Role::Hazard) => true,
            Sense::Is(Role::Coin | Role::Enemy | Role::Player) => plan.role.is_none(),
            _ => false,
        };
        let in_source = || Clue::in_name("file name", &marks.source, None).filter(is_telling);
        let Some(clue) = own.or_else(in_source) else { return Self::from_plan(plan) };
        let role = match clue.sense {
            Sense::Flag if plan.is_decoration || layer_is_specific && plan.role != Some(Role::Coin) => {
                return Self::from_plan(plan);
            }
            Sense::Flag => return Self { is_flag: true, ..Self::from_clue(Some(Role::Goal), clue) },
            Sense::Is(Role::Key | Role::Door | Role::Teleport | Role::Spring)
                if plan.is_decoration && !clue.is_exact =>
            {
                return Self::from_plan(plan);
            }
            Sense::Is(role) => Some(role),
            Sense::Scenery => None,
            Sense::Foreground => return Self::from_plan(plan),
            _ if layer_is_specific => return Self::from_plan(plan),
            Sense::Passable => None,
            Sense::Start if plan.role == Some(Role::Solid) => return Self::from_plan(plan),
            Sense::Start => Some(Role::Player),
            Sense::Collision | Sense::Wall | Sense::Platform | Sense::Floor => Some(Role::Solid),
        };
        Self::from_clue(role, clue)
    }
}

pub(super) fn object(object: &Object, plan: &Plan, tile: f32) -> (Verdict, Claim) {
    let own = Clue::of(&object.marks, "name");
    let (sense, is_exact) = (sense_of(&own), own.as_ref().is_some_and(|clue| clue.is_exact));
    let verdict = Verdict::weigh(own, &object.marks, plan);
    if is_exact {
        return (verdict, Claim::Class);
    }
    let moves = movers::has_motion(object, tile);
    let is_platform = sense == Some(Sense::Platform) || plan.is_platform;
    let verdict = match verdict.role {
        Some(_) if object.is_text => Verdict::none("it is a text label"),
        Some(Role::Solid | Role::OneWay) if moves => verdict.amended(Role::Mover, "it has a motion"),
        Some(Role::Solid) if object.is_line() && is_platform => verdict.amended(Role::OneWay, "it is a line"),
        Some(role) if role.is_thing() && object.is_line() => Verdict::none("a line is taken for a path"),
        _ => verdict,
    };
    let claim = match sense {
        Some(Sense::Is(_)) => Claim::Named,
        Some(Sense::Start)
            if vocabulary::says_only_start(object.name()) && vocabulary::says_only_start(object.class()) =>
        {
            Claim::Start
        }
        Some(Sense::Start) => Claim::SomeStart,
        _ => Claim::Layer,
    };
    (verdict, claim)
}

/// A box round the player and most of the map marks the map's extent, and is no wall.
pub(super) fn is_extent(object: &Object, map: Rect, player: Option<Vec2>) -> bool {
    let [Shape::Rect(rect)] = *object.outline().parts() else { return false };
    let is_vast = rect.width() * rect.height() >= 0.6 * map.width() * map.height();
    is_vast
        && Role::named(object.class()).is_none()
        && player.is_some_and(|player| carom::contains(rect, player))
}

/// `marks_solids` says that other tiles of the layer are marked as solid.
pub(super) fn cell(
    kind: &Kind,
    own: Option<Clue>,
    plan: &Plan,
    marks_solids: bool,
    layer: LayerKind,
    is_walked_on: impl Fn() -> bool,
) -> Verdict {
    let is_exact = own.as_ref().is_some_and(|clue| clue.is_exact);
    match sense_of(&own) {
        Some(Sense::Flag) => Verdict::weigh(own, &kind.marks, plan),
        Some(Sense::Is(role)) if !role.is_terrain() || is_exact => Verdict::weigh(own, &kind.marks, plan),
        _ if plan.is_scenery => Verdict::from_plan(plan),
        Some(Sense::Floor) if is_walked_on() => Verdict::none(WALKED_ON),
        None if layer == LayerKind::IntGrid && plan.is_floor && is_walked_on() => Verdict::none(WALKED_ON),
        None if marks_solids && plan.role == Some(Role::Solid) && !plan.is_firm => {
            Verdict::none("other tiles of the layer are marked as solid, and these are not")
        }
        _ => Verdict::weigh(own, &kind.marks, plan),
    }
}

/// Coins and decoration carry collision shapes and marks too, so these count only in a level where
/// nothing else is solid.
pub(super) fn last_resort(kind: &Kind, own: &Option<Clue>, plan: &Plan) -> Option<Verdict> {
    let verdict = match own {
        Some(clue) if clue.sense == Sense::Collision => Verdict::from_clue(None, clue.clone()),
        _ if kind.outline.is_some() && !plan.is_scenery => Verdict::none("the tile has collision shapes"),
        _ => return None,
    };
    Some(verdict.amended(Role::Solid, "nothing else is solid"))
}

/// Flags are also checkpoints and ornaments, so one is the goal only where nothing else is.
pub(super) fn prefer_clear_goals(mut verdicts: Vec<&mut Verdict>) {
    if verdicts.iter().any(|verdict| verdict.role == Some(Role::Goal) && !verdict.is_flag) {
        for flag in verdicts.iter_mut().filter(|verdict| verdict.is_flag) {
            **flag = Verdict { is_flag: true, ..Verdict::none("something else is more clearly the goal") };
        }
    }
}

/// See [`Object::resembles`]. `layer` is what the object's layer is named as.
pub(super) fn resemblance(object: &Object, verdict: &Verdict, layer: Option<Sense>) -> Option<Role> {
    match verdict.role {
        Some(Role::Solid | Role::OneWay) if verdict.is_guess || Role::named(object.class()).is_some() => {
            movers::property_about_motion(object).map(|_| Role::Mover)
        }
        None if !object.is_text && !verdict.is_flag && layer != Some(Sense::Scenery) => {
            let of_layer = match layer {
                Some(Sense::Is(role @ (Role::Goal | Role::Key | Role::Door | Role::Teleport))) => Some(role),
                _ => None,
            };
            let says_scenery = sense_of(&Clue::of(&object.marks, "name")) == Some(Sense::Scenery);
            let names = [object.class(), object.name(), &object.marks.source];
            let leads_on = || names_another_map(object).then_some(Role::Goal);
            let named = names.into_iter().find_map(vocabulary::resemblance);
            named.or(of_layer).or_else(leads_on).filter(|_| !says_scenery)
        }
        _ => None,
    }
}

/// Whatever it is called, a trigger that holds the name of a map most likely leads there.
fn names_another_map(object: &Object) -> bool {
    object.properties().iter().any(|(name, value)| {
        let text = value.as_text().unwrap_or_default().trim().to_lowercase();
        let is_given = !text.is_empty() || matches!(value, Value::Int(_));
        let saying = if text.contains(' ') { name.to_owned() } else { format!("{name} {text}") };
        (is_given && vocabulary::says_next_map(&saying))
            || [".tmx", ".tmj"].iter().any(|end| text.ends_with(end))
    })
}
