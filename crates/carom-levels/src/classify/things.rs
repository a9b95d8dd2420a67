//! The spawn list: coins, enemies, movers and the rest, from objects and cells alike.

use std::collections::BTreeMap;

use carom::{Outline, Rect, Shape};

use crate::model::{
    Budget, Cells, Draft, Layer, LayerKind, Marks, Motion, Object, Result, Role, WarningKind, Warnings,
    Within,
};

pub(crate) fn gather(draft: &mut Draft, budget: &mut Budget) -> Result<Vec<Object>> {
    let mut things = Vec::new();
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
                thing.motion = motion(thing, layer, draft.tile_size.y, &mut draft.warnings);
            }
            things.push(thing.clone());
        }
    }
    Ok(things)
}

/// A mover with no motion of its own takes that of its layer.
fn motion(mover: &Object, layer: &Layer, tile: f32, warnings: &mut Warnings) -> Option<Motion> {
    let of = |properties| Some((Motion::of(properties, mover.frame, tile).transpose()?, properties));
    let cause = match of(mover.properties()).or_else(|| of(layer.properties())) {
        Some((Ok(motion), properties)) => {
            if let Some(unused) = motion.unused(properties) {
                warnings.add(WarningKind::LeftOut, format!("{}: {}: {unused}", layer.place(), mover.place()));
            }
            return Some(motion);
        }
        Some((Err(cause), _)) => cause,
        None => "it has no motion that Carom understands".to_owned(),
    };
    warnings.add(WarningKind::NoMotion, no_motion(mover, layer, &cause));
    None
}

pub(crate) fn no_motion(object: &Object, layer: &Layer, cause: &str) -> String {
    format!(
        "{}: {} looks like a moving platform, but {cause}, so it stands still; a mover takes the properties \
         vx and vy, or dx, dy and speed",
        layer.place(),
        object.place()
    )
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
        if kind.role == Some(Role::Mover) {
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
        things.push(Object { role: kind.role, frame, ..object });
    }
    Ok(things)
}

/// Moves the movers that are connected to `members` out of `left`, which is keyed by row and column.
fn take_adjoining(cells: &Cells, members: &mut Vec<([i32; 2], usize)>, left: &mut BTreeMap<[i32; 2], usize>) {
    let is_mover = |kind: &&usize| cells.kinds[**kind].role == Some(Role::Mover);
    let mut next = 0;
    while let Some(&([x, y], _)) = members.get(next) {
        for [x, y] in [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]] {
            if let Some(&kind) = left.get(&[y, x]).filter(is_mover) {
                left.remove(&[y, x]);
                members.push(([x, y], kind));
            }
        }
        next += 1;
    }
}
