//! Tiles whose collision shapes have roles of their own, such as a block with spikes on top.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::Outline;

use super::Rulebook;
use super::clue::Clue;
use super::plan::sense_of;
use super::vocabulary::Sense;
use crate::model::{Draft, Kind, Layer, MarkedShape, Marks, Object, Role};

/// Makes each such tile one kind of cell, or one object, for each role that its shapes ask for.
pub(super) fn split(draft: &mut Draft, rules: &Rulebook) {
    for layer in &mut draft.layers {
        for kind in 0..layer.kinds().len() {
            let Kind { marks, shapes, .. } = &layer.kinds()[kind];
            let parts = parts(marks, shapes, layer, rules);
            layer.cells.iter_mut().for_each(|cells| cells.split(kind, &parts));
        }
    }
    if draft.objects.iter().all(|object| object.shapes.is_empty()) {
        return;
    }
    let mut whole = std::mem::take(&mut draft.objects).into_iter();
    for layer in &mut draft.layers {
        let start = draft.objects.len();
        for object in whole.by_ref().take(layer.objects.len()) {
            let mut parts = parts(&object.marks, &object.shapes, layer, rules).into_iter();
            let mut first = Object { shapes: Arc::default(), ..object };
            if let Some(MarkedShape { marks, outline }) = parts.next() {
                (first.marks, first.outline) = (marks, outline);
            }
            let (id, index) = (first.id.clone(), first.layer);
            draft.objects.push(first);
            draft.objects.extend(parts.map(|part| Object::new(id.clone(), part.marks, index, part.outline)));
        }
        layer.objects = start..draft.objects.len();
    }
}

/// The shapes, joined by the role that they ask for. Those that ask for none keep the marks of the
/// whole, and come first. It is empty if the tile stays whole, as a coin or an enemy always does.
fn parts(whole: &Marks, shapes: &[MarkedShape], layer: &Layer, rules: &Rulebook) -> Vec<MarkedShape> {
    if shapes.is_empty() {
        return Vec::new();
    }
    let within = rules.within(layer);
    let ruling = |marks: &Marks| within(marks, "");
    // Its own shapes apart, what the tile says. A rule for the tile outranks what a shape only suggests.
    let ruled = ruling(whole).map(|verdict| verdict.role);
    let said = match (ruled, sense_of(&Clue::of(whole, "name"))) {
        (Some(role), _) => role,
        (None, Some(Sense::Is(role))) => Some(role),
        _ => None,
    };
    if said.is_some_and(Role::is_thing) {
        return Vec::new();
    }
    let shared_rule =
        ruling(&Marks { number: whole.number, ..Marks::default() }).and_then(|rule| rule.selector);
    let mut groups = BTreeMap::<Option<Role>, (Marks, Vec<_>)>::new();
    for shape in shapes {
        let marks = Marks { number: whole.number, ..shape.marks.clone() };
        let guess = || match sense_of(&Clue::of(&marks, "name"))? {
            Sense::Is(role) => Some(role),
            Sense::Passable => Some(Role::Ignore),
            Sense::Collision | Sense::Wall | Sense::Platform if said.is_none() => Some(Role::Solid),
            _ => None,
        };
        let own_rule = ruling(&marks).filter(|verdict| verdict.selector != shared_rule);
        let asked = own_rule.map_or_else(|| guess().filter(|_| ruled.is_none()), |verdict| verdict.role);
        let asked = asked.filter(|&role| Some(role) != said);
        let group =
            groups.entry(asked).or_insert((if asked.is_some() { marks } else { whole.clone() }, Vec::new()));
        group.1.extend_from_slice(shape.outline.parts());
    }
    let part = |(marks, parts)| Some(MarkedShape { marks, outline: Outline::from_parts(parts).ok()? });
    groups.into_values().filter_map(part).collect()
}
