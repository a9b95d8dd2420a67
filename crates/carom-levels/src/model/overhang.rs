//! Terrain that is drawn otherwise than it collides: it is put right where that is clear, or else named.

use carom::{Rect, Vec2};

use super::{Draft, Role, WarningKind};

/// A tile grid looks only so many cells away for a tile's shapes.
pub(crate) const LONGEST_REACH: f32 = 60.0;

/// Call it once roles are assigned, since the guesses take an outline for a sign of terrain.
pub(crate) fn settle_overhangs(draft: &mut Draft) {
    for layer in &mut draft.layers {
        let place = layer.place();
        let mut warn =
            |cause: &str| draft.warnings.add(WarningKind::LeftOut, format_args!("{place}: {cause}"));
        let mut roles = layer.findings.iter().filter_map(|found| found.role);
        if let Some(role) = roles.find(|&role| layer.has_parallax && role != Role::Ignore) {
            let what = if role.is_terrain() { "terrain" } else { role.name() };
            warn(&format!("it is drawn with parallax, which its {what} does not follow"));
        }
        let Some(cells) = &mut layer.cells else { continue };
        let (size, mut uneven) = (cells.size, Vec::new());
        for kind in cells.kinds.iter_mut().filter(|kind| kind.role.is_some_and(Role::is_terrain)) {
            let number = kind.marks.number.unwrap_or_default();
            if kind.changes_shape {
                warn(&format!(
                    "the frames of tile {number} differ in their collision shapes, and only its own count"
                ));
            }
            let cell = Rect::from_corner(Vec2::ZERO, size);
            let overhangs = |picture: &Rect| kind.outline.is_none() && picture.union(cell) != cell;
            let Some(picture) = kind.picture.filter(overhangs) else { continue };
            let edges = [picture.min, picture.max].map(|corner| [corner.x / size.x, corner.y / size.y]);
            if edges.as_flattened().iter().all(|edge| edge.fract() == 0.0 && edge.abs() <= LONGEST_REACH) {
                kind.outline = Some(picture.into());
            } else {
                uneven.push(number);
            }
        }
        uneven.sort_unstable();
        uneven.dedup();
        if !uneven.is_empty() {
            let tiles = carom_text::listed(uneven.iter().map(u32::to_string));
            warn(&format!(
                "only the cell collides of tiles that are drawn larger than it or offset from it, and have no \
                 collision shapes: {tiles}"
            ));
        }
    }
}
