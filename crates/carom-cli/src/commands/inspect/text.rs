//! The text report of `carom inspect`.

use std::fmt;

use carom_levels::{Finding, Layer, LayerKind, Level, Role, Selector};
use carom_text::printable;

use super::{Probe, counts, kind_name, option_to_change};

const MOST_FINDINGS: usize = 24;

pub struct Report<'a> {
    pub level: &'a Level,
    pub probes: &'a [Probe],
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level;
        let (bounds, tile) = (level.bounds(), level.tile_size());
        write!(f, "{}: {} × {} px", printable(&level.full_name()), bounds.width(), bounds.height())?;
        if bounds.min != carom::Vec2::ZERO {
            write!(f, " from {},{}", bounds.min.x, bounds.min.y)?;
        }
        writeln!(f, ", tiles of {} × {}", tile.x, tile.y)?;
        if level.length_unit() != tile.y {
            writeln!(
                f,
                "The player is drawn large, so default lengths scale with {} px.",
                level.length_unit()
            )?;
        }
        if level.level_names().len() > 1 {
            writeln!(
                f,
                "Levels, for --level or --all-levels: {}",
                printable(&level.level_names().join(", "))
            )?;
        }
        for layer in level.layers() {
            write_layer(f, layer)?;
        }
        write!(f, "\nIn all: {}", listed(counts(level).map(|(role, count)| format!("{count} {role}"))))?;
        match level.player() {
            Some(player) => write!(f, "\nThe player starts at {},{}.", player.feet().x, player.feet().y)?,
            None => write!(
                f,
                "\nThere is no player: `play` picks a spot, or give --spawn X,Y or --role player=name:NAME."
            )?,
        }
        for Probe { at: [x, y], roles } in self.probes {
            write!(f, "\nAt {x},{y}: {}", listed(roles.iter().map(Role::to_string)))?;
        }
        Ok(())
    }
}

fn write_layer(f: &mut fmt::Formatter<'_>, layer: &Layer) -> fmt::Result {
    let hidden = if layer.is_visible() { "" } else { ", hidden" };
    let empty = if layer.findings().is_empty() && layer.kind() != LayerKind::Image { ", empty" } else { "" };
    writeln!(f, "\nLayer \"{}\" ({}{hidden}{empty})", printable(&layer.path()), kind_name(layer.kind()))?;
    let is_tile = |finding: &Finding| matches!(finding.selector, Selector::Tile(_));
    let mut groups = layer
        .findings()
        .chunk_by(|a, b| is_tile(a) && is_tile(b) && (a.role, &a.reason) == (b.role, &b.reason));
    for group in groups.by_ref().take(MOST_FINDINGS) {
        let count: usize = group.iter().map(|finding| finding.count).sum();
        writeln!(f, "{count:>8} {:<9} {}", group[0].role.map_or("left out", Role::name), group[0].reason)?;
        write!(f, "{:18} to change it: {}", "", option_to_change(&group[0]))?;
        match &group[1..] {
            [] => writeln!(f)?,
            others => writeln!(
                f,
                ", and likewise {}",
                listed(others.iter().map(|other| other.selector.to_string()))
            )?,
        }
    }
    match groups.count() {
        0 => Ok(()),
        more => writeln!(f, "{:8} and {more} more kinds, which --json lists", ""),
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| list + ", " + &item).unwrap_or_else(|| "nothing".to_owned())
}
