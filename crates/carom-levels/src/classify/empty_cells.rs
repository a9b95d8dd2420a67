//! The selector `empty:LAYER`, which gets a layer of its own.

use carom::Vec2;

use super::{Rulebook, Verdict};
use crate::model::{CellsBuilder, Draft, Kind, Layer, LayerKind, Marks, Result, Role, Within, limits};

/// Adds a layer for each one whose empty cells a rule gives a role, and returns the verdicts on them.
pub(super) fn add_layers(draft: &mut Draft, rules: &Rulebook) -> Result<Vec<Verdict>> {
    let (bounds, mut verdicts) = (draft.bounds(), Vec::new());
    let mut budget = limits::Allowance::new(limits::LAYER_CELLS);
    for layer in &draft.layers {
        let (Some(cells), Some(verdict)) = (&layer.cells, rules.for_empty_cells(layer)) else { continue };
        // Joined rooms can leave a layer in several parts of one name.
        let parts = draft.layers.iter().filter(|part| part.name() == layer.name());
        let parts: Vec<_> = parts.filter_map(|part| part.cells.as_ref()).collect();
        if !std::ptr::eq(parts[0], cells) {
            continue;
        }
        let inset = cells.size.min(Vec2::ONE) / 2.0;
        let ([left, top], [right, bottom]) =
            (cells.cell_at(bounds.min + inset), cells.cell_at(bounds.max - inset));
        let count = (u64::from(right.abs_diff(left)) + 1).saturating_mul(u64::from(bottom.abs_diff(top)) + 1);
        budget.spend(count).within(|| layer.place())?;

        // The class tells the guesses for other layers that the walls are known.
        let marks = Marks { class: verdict.role.map_or("", Role::name).into(), ..Marks::default() };
        let mut builder = CellsBuilder::new(cells.origin, cells.size);
        for cell in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
            if parts.iter().all(|part| part.kind_at(cells.rect(cell).center()).is_none()) {
                builder.push(cell.map(i64::from), 0, || Ok(Kind::new(marks.clone(), None)))?;
            }
        }
        let name = format!("{} (empty cells)", layer.name()).into();
        let mut added = Layer::new(Marks { name, ..marks }, LayerKind::Tiles);
        added.cells = Some(builder.finish(&added.place(), &mut draft.warnings));
        verdicts.push((added, verdict));
    }
    let (layers, verdicts): (Vec<_>, _) = verdicts.into_iter().unzip();
    draft.layers.extend(layers);
    Ok(verdicts)
}
