//! Warnings about levels that read well but will not play as their authors expect.

use carom::{Rect, vec2};
use carom_text::{listed, quoted};

use super::footing::{LONGEST_DROP, drop_to};
use super::movers::{no_motion, property_about_motion};
use super::plan::body_center;
use super::vocabulary::{self, Sense};
use crate::model::{Kind, Layer, LayerKind, Level, Role, Rule, Selector, WarningKind, Warnings};

pub(crate) fn give(level: &Level, warnings: &mut Warnings) {
    if level.count(Role::Solid) + level.count(Role::OneWay) == 0 {
        warnings.add(WarningKind::NothingSolid, nothing_solid(level));
    }
    for object in
        level.objects().iter().filter(|object| matches!(object.role(), Some(Role::Solid | Role::OneWay)))
    {
        if let Some(name) = property_about_motion(object) {
            let cause = format!("its property {} does not make it a mover", quoted(name));
            warnings.add(WarningKind::NoMotion, no_motion(object, &level.layers()[object.layer()], &cause));
        }
    }
    for hazard in level.objects().iter().filter(|object| object.role() == Some(Role::Hazard)) {
        if let Some(name) = property_about_motion(hazard) {
            let message =
                format!("{}: a hazard stands still, so its {} is left out", hazard.place(), quoted(name));
            warnings.add(WarningKind::NoMotion, message);
        }
    }
    if let Some(sign) = sign_of_top_down(level) {
        warnings.add(
            WarningKind::TopDown,
            format_args!("{sign}; if the map is seen from above, use --set mode=top-down"),
        );
    }
}

fn nothing_solid(level: &Level) -> String {
    let unused = |layer: &Layer| {
        layer.findings().iter().filter(|found| found.role.is_none()).map(|found| found.count).sum()
    };
    let mut candidates: Vec<(usize, _)> = level.layers().iter().map(|layer| (unused(layer), layer)).collect();
    candidates.retain(|&(count, _)| count > 0);
    if candidates.is_empty() {
        return "nothing is solid, and no layer has anything left that could be".to_owned();
    }
    let options = candidates.into_iter().rev().map(|(count, layer)| {
        let rule = Rule::new(Role::Solid, Selector::Layer(layer.name().to_owned()));
        let unit = if layer.kind() == LayerKind::Objects { "object" } else { "cell" };
        format!("{} ({count} {unit}{})", rule.to_option(), if count == 1 { "" } else { "s" })
    });
    let hint = layer_under_player(level).map(|hint| format!("{hint}; ")).unwrap_or_default();
    format!("nothing is solid; {hint}the candidates are {}", listed(options))
}

/// Names the nearest layer under the player that was left out, and the option that makes it solid.
fn layer_under_player(level: &Level) -> Option<String> {
    let player = level.player()?;
    let drops = level.layers().iter().filter_map(|layer| {
        let cells = layer.cells.as_ref()?;
        Some((drop_to(cells, |kind| cells.kinds[kind].role.is_none(), player, level.tile_size())?, layer))
    });
    let (_, layer) = drops.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    let rule = Rule::new(Role::Solid, Selector::Layer(layer.name().to_owned()));
    Some(format!("if the {} under the player is terrain, use {}", layer.place(), rule.to_option()))
}

fn sign_of_top_down(level: &Level) -> Option<String> {
    let (bounds, tile) = (level.bounds(), level.tile_size());
    let player = level.player().map(|player| body_center(player, tile));
    let says_floor = |name: &str| vocabulary::read(name).is_some_and(|reading| reading.sense == Sense::Floor);
    let floor = level.layers().iter().find(|layer| {
        let Some(cells) = &layer.cells else { return false };
        let is_floor = says_floor(layer.name());
        let is_open_floor = |kind: &Kind| kind.role.is_none() && (is_floor || says_floor(&kind.marks.name));
        let open: usize = cells.kinds.iter().filter(|kind| is_open_floor(kind)).map(|kind| kind.count).sum();
        let is_under = |player| cells.kind_at(player).is_some_and(|kind| is_open_floor(&cells.kinds[kind]));
        let surrounds =
            |player| [-tile.y, 0.0, tile.y].into_iter().all(|down| is_under(player + vec2(0.0, down)));
        cells.share(open, bounds) >= 0.6 || player.is_some_and(surrounds)
    });
    if let Some(floor) = floor {
        return Some(format!("the {} looks like a floor that is walked over", floor.place()));
    }
    let (player, reach) = (player?, level.length_unit());
    let hint = layer_under_player(level);
    // A mover may come by to catch the player, unless the start is over something that was left out.
    if level.count(Role::Solid) == 0 || (level.count(Role::Mover) > 0 && hint.is_none()) {
        return None;
    }
    let near = Rect::from_corner(player - vec2(reach / 2.0, 0.0), [reach, LONGEST_DROP * reach]);
    let mut movers = level.things().iter().filter(|thing| thing.role() == Some(Role::Mover));
    let mut has_near_footing = movers.any(|mover| carom::overlaps(mover.bounds(), near));
    level.visit_terrain(near, |role, shape| {
        has_near_footing |= role != Role::Hazard && carom::overlaps(shape, near)
    });
    let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
    (!has_near_footing)
        .then(|| format!("there is nothing to land on within {LONGEST_DROP} tiles under the player{hint}"))
}
