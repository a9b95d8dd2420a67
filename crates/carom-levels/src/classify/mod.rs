//! Role classification: gives each object and each kind of cell its role, and records why.

pub(crate) mod advice;
mod clue;
mod empty_cells;
mod footing;
mod guess;
mod links;
mod movers;
mod paths;
mod plan;
mod rules;
mod shapes;
pub(crate) mod things;
mod vocabulary;

use std::collections::BTreeMap;

use carom_text::{escaped, quoted};

use self::footing::Footing;
use self::guess::Claim;
use self::plan::{Plan, Survey, body_center};
pub(crate) use self::rules::{Orders, Rulebook};
use crate::model::{Draft, Finding, Layer, LayerKind, Marks, Result, Role, Selector};

#[derive(Clone, Debug)]
struct Verdict {
    role: Option<Role>,
    reason: String,
    /// Picks out all that the reason applies to.
    selector: Option<Selector>,
    /// It only follows its layer.
    by_layer: bool,
    /// Neither a rule nor a class that is a role's own name gave it.
    is_guess: bool,
    /// It is a goal only for being named as a flag.
    is_flag: bool,
}

impl Verdict {
    fn none(reason: &str) -> Self {
        Self {
            role: None,
            reason: reason.to_owned(),
            selector: None,
            by_layer: false,
            is_guess: true,
            is_flag: false,
        }
    }

    fn is_solid(&self) -> bool {
        self.role == Some(Role::Solid)
    }

    /// Whether it has no role only because its layer has none.
    fn is_open(&self) -> bool {
        self.role.is_none() && self.by_layer
    }

    fn amended(self, role: Role, because: &str) -> Self {
        Self { role: Some(role), reason: format!("{} and {because}", self.reason), by_layer: false, ..self }
    }
}

const OUTCLAIMED: &str = "something else is more clearly the player";

pub(crate) fn assign(draft: &mut Draft, rules: &Rulebook) -> Result<()> {
    rules.amend(draft);
    shapes::split(draft, rules);
    let of_empty_cells = empty_cells::add_layers(draft, rules)?;
    let survey = Survey::new(draft);
    let (mut objects, player) = judge_objects(&survey, rules);
    let mut kinds = judge_cells(&survey, rules, &objects, player);
    for (verdicts, verdict) in kinds.iter_mut().rev().zip(of_empty_cells.into_iter().rev()) {
        verdicts.fill(verdict);
    }
    guess::prefer_clear_goals(objects.iter_mut().chain(kinds.iter_mut().flatten()).collect());
    let resemblances = draft
        .objects
        .iter()
        .zip(&objects)
        .map(|(object, verdict)| guess::resemblance(object, verdict, survey.sense(object.layer)));
    let resemblances: Vec<_> = resemblances.collect();

    draft.player = player;
    for ((object, verdict), resembles) in draft.objects.iter_mut().zip(&objects).zip(resemblances) {
        (object.role, object.resembles) = (verdict.role, resembles);
        object.is_guessed = verdict.is_guess && verdict.role.is_some();
    }
    for (layer, verdicts) in draft.layers.iter_mut().zip(kinds) {
        let in_cells = layer.kinds().iter().map(|kind| (&kind.marks, kind.count));
        let in_objects =
            layer.objects.clone().map(|index| ((&draft.objects[index].marks, 1), &objects[index]));
        layer.findings = findings(layer, in_cells.zip(&verdicts).chain(in_objects));
        for (kind, verdict) in layer.cells.iter_mut().flat_map(|cells| &mut cells.kinds).zip(verdicts) {
            (kind.role, kind.is_guessed) = (verdict.role, verdict.is_guess);
        }
    }
    Ok(())
}

/// A verdict for each object, and the index of the player.
fn judge_objects(survey: &Survey<'_>, rules: &Rulebook) -> (Vec<Verdict>, Option<usize>) {
    let draft = survey.draft;
    let (mut judged, rails) = (Vec::with_capacity(draft.objects.len()), paths::rails(&draft.objects));
    for (index, layer) in draft.layers.iter().enumerate() {
        let (ruling, plan) = (rules.within(layer), survey.plan_for_objects(index));
        for object in &draft.objects[layer.objects.clone()] {
            let ruled = ruling(&object.marks, &object.id).map(|verdict| (verdict, Claim::Rule));
            let (verdict, claim) = ruled.unwrap_or_else(|| guess::object(object, &plan, draft.tile_size.y));
            let verdict = match verdict.role.is_some_and(Role::is_terrain) {
                _ if verdict.is_guess && rails.contains(object.id()) => {
                    Verdict::none("it is another object's path")
                }
                true if object.is_point() => Verdict::none("a point cannot be terrain"),
                true if object.is_text => Verdict::none("it is a text label"),
                _ => verdict,
            };
            judged.push((verdict, claim));
        }
    }
    let players = judged.iter().enumerate().filter(|(_, (verdict, _))| verdict.role == Some(Role::Player));
    let best = players.map(|(index, &(_, claim))| (claim, index)).min();
    let (bounds, start) =
        (draft.bounds(), best.map(|(_, index)| body_center(&draft.objects[index], draft.tile_size)));
    let verdicts =
        judged.into_iter().zip(&draft.objects).map(|((verdict, claim), object)| match verdict.role {
            Some(Role::Player) if best.is_some_and(|(best, _)| claim > best) => Verdict::none(OUTCLAIMED),
            Some(Role::Solid) if claim != Claim::Rule && guess::is_extent(object, bounds, start) => {
                Verdict::none("it covers the player and most of the map")
            }
            _ => verdict,
        });
    (verdicts.collect(), best.map(|(_, index)| index))
}

/// For each layer, a verdict for each kind of cell.
fn judge_cells(
    survey: &Survey<'_>,
    rules: &Rulebook,
    objects: &[Verdict],
    player: Option<usize>,
) -> Vec<Vec<Verdict>> {
    let draft = survey.draft;
    let start = player.map(|index| &draft.objects[index]);
    let player = start.map(|start| body_center(start, draft.tile_size));
    let judged = draft.objects.iter().zip(objects);
    let solids: Vec<_> =
        judged.filter_map(|(object, verdict)| verdict.is_solid().then_some(object)).collect();
    let plans = survey.plans_for_cells(player, &solids);
    let judge_layer = |index: usize, plan: &Plan| {
        let layer = &draft.layers[index];
        let Some(cells) = &layer.cells else { return Vec::new() };
        let (ruling, marks_solids) = (rules.within(layer), survey.marks_solids(index));
        let kinds = cells.kinds.iter().zip(&survey.kinds[index]).enumerate();
        let verdicts = kinds.map(|(slot, (kind, clue))| match ruling(&kind.marks, "") {
            Some(verdict) => verdict,
            None => {
                let is_walked_on = || survey.is_walked_on(cells, slot, player);
                match guess::cell(kind, clue.clone(), plan, marks_solids, layer.kind, is_walked_on) {
                    Verdict { role: Some(Role::Player), .. } if player.is_some() => Verdict::none(OUTCLAIMED),
                    verdict => verdict,
                }
            }
        });
        verdicts.collect()
    };
    let mut layers: Vec<Vec<_>> =
        plans.iter().enumerate().map(|(index, plan)| judge_layer(index, plan)).collect();

    if !rules.guessing {
        return layers;
    }
    if solids.is_empty() && !layers.iter().flatten().any(Verdict::is_solid) {
        for (index, (layer, verdicts)) in draft.layers.iter().zip(&mut layers).enumerate() {
            let kinds = layer.kinds().iter().zip(&survey.kinds[index]);
            for ((kind, clue), verdict) in kinds.zip(verdicts) {
                if verdict.is_open()
                    && let Some(solid) = guess::last_resort(kind, clue, &plans[index])
                {
                    *verdict = solid;
                }
            }
        }
    }

    let footing = Footing { draft, survey, plans: &plans, objects, kinds: &layers, player: start };
    if let Some((found, reason)) = footing.missed_terrain() {
        let size = |index: usize| draft.layers[index].cells.as_ref().map_or(0, |cells| cells.count());
        let (name, found_size) = (draft.layers[found].name(), size(found));
        for (index, plan) in plans.iter().enumerate() {
            // Joined rooms can leave a layer in several parts of one name.
            let layer = &draft.layers[index];
            if index == found
                || (layer.kind == LayerKind::IntGrid && layer.name() == name && plan.role.is_none())
            {
                layers[index] = judge_layer(index, &Plan::new(Some(Role::Solid), reason));
            } else if plan.is_stopgap && size(index) < found_size {
                let reason = format!("the layer {} is likelier to be the terrain", quoted(name));
                layers[index] = judge_layer(index, &Plan::new(None, reason));
            }
        }
    }
    layers
}

/// Groups the verdicts of a layer, each given with the marks and the number of what it is about.
fn findings<'a>(
    layer: &Layer,
    verdicts: impl Iterator<Item = ((&'a Marks, usize), &'a Verdict)>,
) -> Vec<Finding> {
    let mut groups = BTreeMap::<_, usize>::new();
    for ((marks, count), verdict) in verdicts.filter(|((_, count), _)| *count > 0) {
        let selector = verdict.selector.clone().or_else(|| own_selector(layer, marks, verdict));
        *groups.entry((verdict.role.is_none(), verdict.role, &verdict.reason, selector)).or_default() +=
            count;
    }
    let finding = |((_, role, reason, selector), count): ((_, _, &String, Option<Selector>), _)| Finding {
        role,
        count,
        reason: escaped(reason),
        selector: selector.unwrap_or_else(|| Selector::Layer(layer.name().to_owned())),
    };
    groups.into_iter().map(finding).collect()
}

/// A selector that is narrower than the layer, where that tells the reader something.
fn own_selector(layer: &Layer, marks: &Marks, verdict: &Verdict) -> Option<Selector> {
    match (layer.kind, marks.number) {
        (LayerKind::IntGrid, Some(value)) => Some(Selector::value(layer.name(), value)),
        _ if verdict.by_layer && (verdict.role.is_some() || layer.kind != LayerKind::Objects) => None,
        _ if !marks.class.is_empty() => Some(Selector::Class(marks.class.to_string())),
        _ if !marks.name.is_empty() => Some(Selector::Name(marks.name.to_string())),
        (_, gid) => gid.filter(|_| !verdict.by_layer).map(Selector::Tile),
    }
}
