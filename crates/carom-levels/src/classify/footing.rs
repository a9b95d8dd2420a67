//! Terrain detection by position, for layers whose names say nothing.

use carom::{Rect, Vec2, vec2};

use super::Verdict;
use super::plan::{Plan, Survey, body_center};
use super::vocabulary::{Sense, says_main_layer};
use crate::model::{Cells, Draft, LayerKind, Object, Role, boxes_touch};

/// In tiles. A platformer rarely starts with a longer fall.
pub(crate) const LONGEST_DROP: f32 = 16.0;

/// Where a player who starts at this object falls.
fn shaft(player: &Object, tile: Vec2) -> Rect {
    let top = vec2(player.feet().x - 0.375 * tile.x, player.feet().y - 0.25 * tile.y);
    Rect::from_corner(top, [0.75 * tile.x, LONGEST_DROP * tile.y])
}

/// How far under the feet the first cell of a kind that `counts` is, unless such cells lie round the body.
pub(crate) fn drop_to(
    cells: &Cells,
    counts: impl Fn(usize) -> bool,
    player: &Object,
    tile: Vec2,
) -> Option<f32> {
    if cells.kind_at(body_center(player, tile)).is_some_and(&counts) {
        return None;
    }
    let (cell, _) = cells.under(shaft(player, tile)).find(|&(_, kind)| counts(kind))?;
    Some(cells.corner(cell).y - player.feet().y)
}

/// Whether cells of the kinds that `counts` picks lie as ground does when it is seen from the side: low in
/// the map, and either thin or along its bottom edge.
pub(super) fn is_band(cells: &Cells, counts: impl Fn(usize) -> bool, map: Rect) -> bool {
    let inside = Rect::from_corners(map.min + cells.size / 2.0, map.max - cells.size / 2.0);
    let (mut all, mut high, mut lowest, mut reach) = (0_usize, 0, 0_usize, None::<Rect>);
    for (cell, _) in cells.under(inside).filter(|&(_, kind)| counts(kind)) {
        let rect = cells.rect(cell);
        all += 1;
        high += usize::from(rect.center().y < map.center().y);
        lowest += usize::from(rect.max.y >= inside.max.y);
        reach = Some(reach.map_or(rect, |reach| reach.union(rect)));
    }
    let is_thin =
        reach.is_some_and(|reach| reach.height() <= map.height() / 4.0 && reach.width() >= map.width() / 2.0);
    let lines_bottom = lowest as f32 * cells.size.x >= map.width() / 2.0;
    let area = all as f32 * cells.size.x * cells.size.y;
    4 * high <= all && area <= map.width() * map.height() / 2.0 && (is_thin || lines_bottom)
}

/// A level with the roles that its names gave it.
pub(super) struct Footing<'a> {
    pub draft: &'a Draft,
    pub survey: &'a Survey<'a>,
    pub plans: &'a [Plan],
    pub objects: &'a [Verdict],
    /// For each layer, a verdict for each kind of cell.
    pub kinds: &'a [Vec<Verdict>],
    pub player: Option<&'a Object>,
}

/// A layer that was left out, and is not named as scenery.
struct Candidate<'a> {
    index: usize,
    cells: &'a Cells,
    /// Its name is one that terrain has.
    is_named: bool,
}

impl Footing<'_> {
    /// The index of a layer that must be terrain too, and why.
    pub fn missed_terrain(&self) -> Option<(usize, &'static str)> {
        let mut candidates: Vec<_> =
            (0..self.plans.len()).filter_map(|index| self.candidate(index)).collect();
        candidates.sort_by_cached_key(|one| std::cmp::Reverse((one.is_named, one.cells.count())));
        let body = self.player.map(|player| body_center(player, self.draft.tile_size));
        let (round_body, clear): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .partition(|one| body.is_some_and(|body| one.cells.kind_at(body).is_some()));
        if round_body.iter().any(|one| self.survey.sense(one.index) == Some(Sense::Floor)) {
            return None;
        }
        if let Some(found) = self.under_player(&clear, !round_body.is_empty()) {
            return Some((found.index, "it lies under the player, who has nothing else to land on"));
        }
        let found = clear.first().filter(|one| one.is_named && self.is_bare_band(one))?;
        Some((found.index, "it lies along the bottom of the map, where little else is solid"))
    }

    fn candidate(&self, index: usize) -> Option<Candidate<'_>> {
        let (layer, plan, sense) = (&self.draft.layers[index], &self.plans[index], self.survey.sense(index));
        let cells = layer.cells.as_ref()?;
        let is_foreground = sense == Some(Sense::Foreground) && layer.kind != LayerKind::AutoTiles;
        let is_open = plan.role.is_none() && (!plan.is_scenery || is_foreground);
        let is_named = match sense {
            None => says_main_layer(layer.name()),
            Some(sense) => matches!(sense, Sense::Floor | Sense::Platform),
        };
        (is_open && self.kinds[index].iter().any(Verdict::is_open)).then_some(Candidate {
            index,
            cells,
            is_named,
        })
    }

    /// `is_backed` says that some layer lies round the body, which may be a floor seen from above.
    fn under_player<'c>(&self, clear: &'c [Candidate<'c>], is_backed: bool) -> Option<&'c Candidate<'c>> {
        let (player, tile, map) = (self.player?, self.draft.tile_size, self.draft.bounds());
        if self.bears(shaft(player, tile)) {
            return None;
        }
        let (place, found, drop) = clear.iter().enumerate().find_map(|(place, one)| {
            let drop = drop_to(one.cells, |kind| self.kinds[one.index][kind].is_open(), player, tile)?;
            Some((place, one, drop))
        })?;
        let has_solids = self.objects.iter().chain(self.kinds.iter().flatten()).any(Verdict::is_solid);
        // To take a lesser layer for all the terrain would hide the warning that lists the others.
        let is_likely = place == 0 || (has_solids && drop <= tile.y);
        let is_side_on = !is_backed && (drop <= tile.y || found.is_named);
        (is_likely && (is_side_on || is_band(found.cells, |_| true, map))).then_some(found)
    }

    /// Whether a layer is a band of ground, with nothing to stand on in or under most of it.
    fn is_bare_band(&self, Candidate { cells, .. }: &Candidate<'_>) -> bool {
        const SAMPLES: u8 = 16;
        let map = self.draft.bounds();
        let is_bare = |sample: u8| {
            let x = map.min.x + map.width() * (f32::from(sample) + 0.5) / f32::from(SAMPLES);
            let (top, _) = cells.under(Rect::from_corners([x, map.min.y], [x, map.max.y])).next()?;
            Some(
                !self
                    .bears(Rect::from_corners([x, cells.corner(top).y - cells.size.y / 2.0], [x, map.max.y])),
            )
        };
        is_band(cells, |_| true, map) && {
            let columns: Vec<_> = (0..SAMPLES).filter_map(is_bare).collect();
            4 * columns.iter().filter(|&&is_bare| is_bare).count() > 3 * columns.len()
        }
    }

    /// Whether there is anything to stand on in an area.
    fn bears(&self, area: Rect) -> bool {
        let bears = |verdict: &Verdict| {
            matches!(verdict.role, Some(Role::Solid | Role::OneWay | Role::Ladder | Role::Mover))
        };
        let mut objects = self.draft.objects.iter().zip(self.objects).filter(|(_, verdict)| bears(verdict));
        let mut layers = self.draft.layers.iter().zip(self.kinds);
        objects
            .any(|(object, _)| object.outline().parts().iter().any(|part| boxes_touch(part.bounds(), area)))
            || layers.any(|(layer, kinds)| {
                layer.cells.iter().flat_map(|cells| cells.under(area)).any(|(_, kind)| bears(&kinds[kind]))
            })
    }
}
