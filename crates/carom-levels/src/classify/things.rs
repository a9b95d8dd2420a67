//! The spawn list: coins, enemies, movers and the rest, from objects and cells alike.

use std::collections::BTreeMap;

use carom::{Outline, Rect, Shape};

use super::{links, movers, paths};
use crate::model::{Budget, Cells, Draft, Layer, LayerKind, Marks, Object, Result, Role, Within};

pub(crate) fn gather(draft: &mut Draft, budget: &mut Budget) -> Result<Vec<Object>> {
    let mut things = Vec::new();
    let map = movers::Map {
        bounds: draft.bounds(),
        tile: draft.tile_size.y,
        places: links::places(&draft.objects),
        lines: paths::Lines::among(&draft.objects),
    };
    for (index, layer) in draft.layers.iter().enumerate() {
        let objects = &mut draft.objects[layer.objects.clone()];
        let mut in_cells = match &layer.cells {
            Some(cells) => from_cells(cells, layer, index, budget).within(|| layer.place())?,
            None => Vec::new(),
        };
        for thing in
            objects.iter_mut().chain(&mut in_cells).filter(|object| object.role.is_some_and(Role::is_thing))
        {
            if thing.role == Some(Role::Mover) {
                movers::set_going(thing, layer, &map, budget, &mut draft.warnings)
                    .within(|| layer.place())?;
            }
            things.push(thing.clone());
        }
    }
    links::connect(&mut things, &map.places, map.tile, &mut draft.warnings);
    Ok(things)
}

fn from_cells(cells: &Cells, layer: &Layer, index: usize, budget: &mut Budget) -> Result<Vec<Object>> {
    let is_thing = |kind: usize| cells.kinds[kind].role.is_some_and(Role::is_thing);
    let mut count = 0;
    for kind in (0..cells.kinds.len()).filter(|&kind| is_thing(kind)).map(|kind| &cells.kinds[kind]) {
        budget.objects.spend(kind.count)?;
        let parts = kind.outline.as_ref().map_or(1, |outline| outline.parts().len());
        budget.vertices.spend(kind.count.saturating_mul(parts))?;
        count += kind.count;
    }
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut left: BTreeMap<_, _> =
        cells.iter().filter(|&(_, kind)| is_thing(kind)).map(|([x, y], kind)| ([y, x], kind)).collect();
    let mut things = Vec::new();
    while let Some(([y, x], first)) = left.pop_first() {
        let mut members = vec![([x, y], first)];
        let kind = &cells.kinds[first];
        if matches!(kind.role, Some(Role::Mover | Role::Door | Role::Teleport)) {
            take_adjoining(cells, &mut members, &mut left);
        }
        let parts: Vec<_> = members.iter().flat_map(|&(cell, kind)| cells.shapes(cell, kind)).collect();
        let frame = members.iter().map(|&(cell, _)| cells.rect(cell)).fold(cells.rect([x, y]), Rect::union);
        let fills_frame = members.iter().all(|&(_, kind)| cells.kinds[kind].outline.is_none())
            && (frame.width() / cells.size.x).round() * (frame.height() / cells.size.y).round()
                == members.len() as f32;
        let outline =
            if fills_frame { Outline::from_parts([Shape::Rect(frame)]) } else { Outline::from_parts(parts) };
        let number = kind.marks.number.filter(|_| layer.kind != LayerKind::IntGrid);
        let object = Object::new(
            "".into(),
            Marks { number, ..kind.marks.clone() },
            index,
            outline.unwrap_or(frame.into()),
        );
        let cells = members.iter().map(|&(cell, _)| cell).collect();
        things.push(Object { role: kind.role, is_guessed: kind.is_guessed, frame, cells, ..object });
    }
    Ok(things)
}

/// Moves the cells that form one thing with `members` out of `left`, which is keyed by row and column.
fn take_adjoining(cells: &Cells, members: &mut Vec<([i32; 2], usize)>, left: &mut BTreeMap<[i32; 2], usize>) {
    let first = &cells.kinds[members[0].1];
    let is_alike = |kind: &&usize| {
        let other = &cells.kinds[**kind];
        let is_linked_alike =
            || other.marks.properties == first.marks.properties && other.marks.name == first.marks.name;
        other.role == first.role && (first.role == Some(Role::Mover) || is_linked_alike())
    };
    let mut next = 0;
    while let Some(&([x, y], _)) = members.get(next) {
        for [x, y] in [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]] {
            if let Some(&kind) = left.get(&[y, x]).filter(is_alike) {
                left.remove(&[y, x]);
                members.push(([x, y], kind));
            }
        }
        next += 1;
    }
}
