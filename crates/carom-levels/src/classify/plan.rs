//! Each layer's default role, judged against the other layers of its level.

use carom::{Rect, Vec2, vec2};
use carom_text::quoted;

use super::clue::Clue;
use super::footing::is_band;
use super::vocabulary::{Sense, says_main_layer};
use crate::model::{Cells, Draft, Layer, LayerKind, Object, Role};

/// The role of whatever in a layer says nothing for itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub role: Option<Role>,
    pub reason: String,
    /// Even tiles that are marked are only pictures here.
    pub is_scenery: bool,
    /// Its role does not rest on a weak name or on being alone.
    pub is_firm: bool,
    pub is_platform: bool,
    pub is_floor: bool,
    pub is_flag: bool,
    /// It is named as decoration, so its flags and doors are only pictures.
    pub is_decoration: bool,
    /// It is the terrain only for want of a better layer.
    pub is_stopgap: bool,
}

impl Plan {
    pub fn new(role: Option<Role>, reason: impl Into<String>) -> Self {
        Self { role, reason: reason.into(), ..Self::default() }
    }

    fn scenery(reason: String) -> Self {
        Self { is_scenery: true, ..Self::new(None, reason) }
    }

    /// What the layer says, taken alone.
    pub fn from_clue(clue: Option<&Clue>) -> Self {
        let Some(Clue { sense, reason, .. }) = clue else {
            return Self::new(None, "nothing in its name, class or properties suggests a role");
        };
        let firm = |role| Self { is_firm: true, ..Self::new(Some(role), reason) };
        match sense {
            Sense::Is(role) => firm(*role),
            Sense::Collision | Sense::Wall => firm(Role::Solid),
            Sense::Platform => Self { is_platform: true, ..Self::new(Some(Role::Solid), reason) },
            Sense::Floor => Self { is_floor: true, ..Self::new(Some(Role::Solid), reason) },
            Sense::Flag => Self { is_flag: true, ..firm(Role::Goal) },
            Sense::Start => Self::new(Some(Role::Player), reason),
            Sense::Scenery => Self { is_decoration: true, ..Self::scenery(reason.clone()) },
            Sense::Passable | Sense::Foreground => Self::scenery(reason.clone()),
        }
    }
}

/// The clues of a whole level.
pub(super) struct Survey<'d> {
    pub draft: &'d Draft,
    layers: Vec<Option<Clue>>,
    /// For each layer, the clue of each kind of cell.
    pub kinds: Vec<Vec<Option<Clue>>>,
    collision_layer: Option<usize>,
    has_wall_layer: bool,
    /// As a layer or as cells.
    has_walls: bool,
    cell_layers: usize,
    has_numbers: bool,
    bounds: Rect,
}

impl<'d> Survey<'d> {
    pub fn new(draft: &'d Draft) -> Self {
        let layers: Vec<_> = draft.layers.iter().map(Clue::of_layer).collect();
        let of_kinds =
            |layer: &Layer| layer.kinds().iter().map(|kind| Clue::of(&kind.marks, "name")).collect();
        let kinds: Vec<Vec<_>> = draft.layers.iter().map(of_kinds).collect();
        let is_used = |index: usize| !kinds[index].is_empty() || !draft.layers[index].objects.is_empty();
        let find = |sense| {
            (0..layers.len()).find(|&index| is_used(index) && sense_of(&layers[index]) == Some(sense))
        };
        let has_wall_cells =
            kinds.iter().flatten().any(|clue| matches!(sense_of(clue), Some(Sense::Wall | Sense::Collision)));
        Self {
            collision_layer: find(Sense::Collision),
            has_wall_layer: find(Sense::Wall).is_some(),
            cell_layers: kinds.iter().filter(|kinds| !kinds.is_empty()).count(),
            has_walls: find(Sense::Wall).is_some() || has_wall_cells,
            has_numbers: (0..layers.len())
                .any(|index| is_used(index) && draft.layers[index].kind == LayerKind::IntGrid),
            bounds: draft.bounds(),
            draft,
            layers,
            kinds,
        }
    }

    /// Objects are judged before cells, which depend on where the player and the solid objects are.
    pub fn plan_for_objects(&self, index: usize) -> Plan {
        let mut objects = self.draft.objects[self.draft.layers[index].objects.clone()].iter();
        let is_art = objects.all(|object| object.tile().is_some());
        self.as_art(index).filter(|_| is_art).unwrap_or_else(|| Plan::from_clue(self.layers[index].as_ref()))
    }

    /// A weak name gives way to a collision layer.
    fn as_art(&self, index: usize) -> Option<Plan> {
        let stronger = quoted(self.draft.layers[self.collision_layer?].name());
        matches!(sense_of(&self.layers[index]), Some(Sense::Platform | Sense::Floor)).then(|| {
            Plan::new(None, format!("the layer {stronger} says what is solid, so this is taken for art"))
        })
    }

    /// One for each layer. `solids` are the objects that turned out solid.
    pub fn plans_for_cells(&self, player: Option<Vec2>, solids: &[&Object]) -> Vec<Plan> {
        let mut plans: Vec<_> =
            (0..self.layers.len()).map(|index| self.plan_for_cells(index, player)).collect();
        for index in self.lone_layer(&plans).unwrap_or_default() {
            let Some(cells) = &self.draft.layers[index].cells else { continue };
            let traced =
                solids.iter().filter(|solid| cells.kind_at(solid.bounds().center()).is_some()).count();
            let has_shapes = cells.kinds.iter().any(|kind| kind.outline.is_some());
            let is_full = cells.share(cells.count(), self.bounds) >= 0.9;
            plans[index] = if 2 * traced > solids.len() && solids.len() > 1 {
                Plan::new(None, "solid objects trace it, so it is taken for art")
            } else if is_full && (has_shapes || player.is_some() || !solids.is_empty()) {
                Plan::new(None, "it fills the map, so it is taken for a floor or a backdrop")
            } else {
                let reason = "no layer is named as solid, and this is the likeliest terrain";
                let layer = &self.draft.layers[index];
                let is_stopgap = layer.kind != LayerKind::IntGrid
                    && !says_main_layer(layer.name())
                    && !self.marks_solids(index);
                Plan { is_stopgap, ..Plan::new(Some(Role::Solid), reason) }
            };
        }
        plans
    }

    fn plan_for_cells(&self, index: usize, player: Option<Vec2>) -> Plan {
        let (layer, clue) = (&self.draft.layers[index], &self.layers[index]);
        let plan = Plan::from_clue(clue.as_ref());
        let Some(cells) = &layer.cells else { return plan };
        if layer.kind == LayerKind::AutoTiles && self.has_numbers {
            return Plan::scenery("an auto-layer only decorates an IntGrid".to_owned());
        }
        if let Some(art) = self.as_art(index) {
            return art;
        }
        let share = cells.share(cells.count(), self.bounds);
        let is_walked_on = || match player {
            Some(player) => cells.kind_at(player).is_some() && (self.has_walls || share >= 0.5),
            None if share >= 0.9 => self.has_wall_layer || self.cell_layers > 1,
            None => self.has_wall_layer && !is_band(cells, |_| true, self.bounds),
        };
        match sense_of(clue) {
            Some(Sense::Floor) if is_walked_on() && layer.kind != LayerKind::IntGrid => {
                Plan::new(None, "it is taken for a floor that is seen from above and walked over")
            }
            _ if plan.role == Some(Role::Player) && cells.count() > 8 => {
                Plan::new(None, "it has too many cells to be the player")
            }
            _ => plan,
        }
    }

    /// Whether one kind of cell that is named as a floor is walked over rather than stood on.
    pub fn is_walked_on(&self, cells: &Cells, kind: usize, player: Option<Vec2>) -> bool {
        let share = cells.share(cells.kinds[kind].count, self.bounds);
        let is_spread = || share >= 0.3 && !is_band(cells, |other| other == kind, self.bounds);
        let is_side_on = || !self.has_walls && is_band(cells, |other| other == kind, self.bounds);
        match player {
            Some(player) => cells.kind_at(player) == Some(kind) && !is_side_on(),
            None => self.has_walls && is_spread(),
        }
    }

    /// The one layer that could be the terrain, if no other claims to be. Joined rooms whose grids do
    /// not line up leave it in several parts, of one name.
    fn lone_layer(&self, plans: &[Plan]) -> Option<Vec<usize>> {
        let in_use = || (0..plans.len()).filter(|&index| !self.kinds[index].is_empty());
        if self.collision_layer.is_some() || in_use().any(|index| plans[index].role == Some(Role::Solid)) {
            return None;
        }
        let likelihood = |index: usize| match (sense_of(&self.layers[index]), self.draft.layers[index].kind) {
            (None, LayerKind::IntGrid) => Some(0),
            (None, _) if plans[index].is_scenery => None,
            (None | Some(Sense::Foreground), _) if self.marks_solids(index) => Some(1),
            (None, _) if says_main_layer(self.draft.layers[index].name()) => Some(2),
            (None, _) => Some(3),
            (Some(Sense::Foreground), _) => Some(4),
            _ => None,
        };
        let best = in_use().filter_map(likelihood).min()?;
        let (lone, others): (Vec<_>, Vec<_>) = in_use().partition(|&index| likelihood(index) == Some(best));
        let name = |index: usize| self.draft.layers[index].name();
        let is_one = lone.iter().all(|&index| name(index) == name(lone[0]));
        let has_rival = others.iter().any(|&index| !plans[index].is_scenery && self.marks_solids(index));
        (is_one && !has_rival).then_some(lone)
    }

    /// What a layer's name, class and properties say.
    pub fn sense(&self, index: usize) -> Option<Sense> {
        sense_of(&self.layers[index])
    }

    /// Whether the author says tile by tile what is solid in this layer.
    pub fn marks_solids(&self, index: usize) -> bool {
        // A shape is marked to tell it from the other shapes of its tile, not from other tiles.
        let mut wholes =
            self.kinds[index].iter().zip(self.draft.layers[index].kinds()).filter(|(_, kind)| !kind.is_part);
        wholes.any(|(clue, _)| matches!(sense_of(clue), Some(Sense::Collision | Sense::Is(Role::Solid))))
    }
}

pub(super) fn sense_of(clue: &Option<Clue>) -> Option<Sense> {
    clue.as_ref().map(|clue| clue.sense)
}

/// A point inside the body of a player who starts at this object.
pub(crate) fn body_center(player: &Object, tile: Vec2) -> Vec2 {
    if player.is_point() { player.feet() - vec2(0.0, tile.y / 2.0) } else { player.frame.center() }
}
