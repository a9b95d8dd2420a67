//! The text report of `carom inspect`.

use carom::Vec2;
use carom_levels::{Finding, Layer, LayerKind, Level, Object, Role, Selector};
use carom_text::printable;

use super::{Probe, counts, kind_name, option_to_change};

const MOST_FINDINGS: usize = 24;

pub fn report(level: &Level, probes: &[Probe]) -> String {
    let (name, bounds, tile) = (printable(&level.full_name()), level.bounds(), level.tile_size());
    let (size, corner, unit) = (bounds.size(), bounds.min, level.length_unit());
    let from = if corner == Vec2::ZERO { String::new() } else { format!(" from {},{}", corner.x, corner.y) };
    let mut lines =
        vec![format!("{name}: {} × {} px{from}, tiles of {} × {}", size.x, size.y, tile.x, tile.y)];
    if unit != tile.y {
        lines.push(format!("The player is drawn large, so default lengths scale with {unit} px."));
    }
    if let names @ [_, _, ..] = level.level_names() {
        lines.push(format!("Levels, for --level or --all-levels: {}", printable(&names.join(", "))));
    }
    lines.extend(level.layers().iter().flat_map(describe));
    lines.push(format!("\nIn all: {}", listed(counts(level).map(|(role, count)| format!("{count} {role}")))));
    lines.push(match level.player().map(Object::feet) {
        Some(Vec2 { x, y }) => format!("The player starts at {x},{y}."),
        None => "There is no player: `play` picks a spot, or give --spawn X,Y or --role player=name:NAME."
            .to_owned(),
    });
    for Probe { at: [x, y], roles } in probes {
        lines.push(format!("At {x},{y}: {}", listed(roles.iter().map(Role::to_string))));
    }
    lines.join("\n")
}

fn describe(layer: &Layer) -> Vec<String> {
    let hidden = if layer.is_visible() { "" } else { ", hidden" };
    let empty = if layer.findings().is_empty() && layer.kind() != LayerKind::Image { ", empty" } else { "" };
    let (path, kind) = (printable(&layer.path()), kind_name(layer.kind()));
    let mut lines = vec![format!("\nLayer \"{path}\" ({kind}{hidden}{empty})")];
    let is_tile = |finding: &Finding| matches!(finding.selector, Selector::Tile(_));
    let mut groups = layer
        .findings()
        .chunk_by(|a, b| is_tile(a) && is_tile(b) && (a.role, &a.reason) == (b.role, &b.reason));
    for group in groups.by_ref().take(MOST_FINDINGS) {
        let (first, count) = (&group[0], group.iter().map(|finding| finding.count).sum::<usize>());
        let others = group[1..].iter().map(|other| other.selector.to_string());
        let likewise =
            if group.len() > 1 { format!(", and likewise {}", listed(others)) } else { String::new() };
        lines.push(format!("{count:>8} {:<9} {}", first.role.map_or("left out", Role::name), first.reason));
        lines.push(format!("{:18} to change it: {}{likewise}", "", option_to_change(first)));
    }
    if let more @ 1.. = groups.count() {
        lines.push(format!("{:8} and {more} more kinds, which --json lists", ""));
    }
    lines
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| list + ", " + &item).unwrap_or_else(|| "nothing".to_owned())
}
