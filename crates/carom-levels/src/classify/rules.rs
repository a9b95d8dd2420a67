//! Applies the caller's rules and amendments, and refuses rules that match nothing.

use std::collections::BTreeSet;

use carom_text::{listed, quoted, suggestion};

use super::Verdict;
use crate::model::{
    Amendment, Draft, Error, Layer, LayerKind, Level, Marks, Properties, Result, Role, Rule, Selector, Value,
};

const NOT_GUESSED: &str = "no rule matches, and guessing is off";

/// What the caller has said about roles and properties.
#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    pub shared_rules: Vec<Rule>,
    pub default_rules: Vec<Rule>,
    pub rules: Vec<Rule>,
    pub amendments: Vec<Amendment>,
    pub never_guess: bool,
}

pub(crate) struct Rulebook {
    /// In order of precedence, strongest last.
    rules: Vec<(Matcher, Role)>,
    amendments: Vec<(Matcher, Properties)>,
    /// Whether to guess the role of what no rule matches.
    pub guessing: bool,
}

struct Matcher {
    selector: Selector,
    /// Nothing has the name exactly, so any letter case will do.
    any_case: bool,
}

impl Rulebook {
    /// Each tier outranks those before it. Within one, a narrower selector outranks a wider one,
    /// and a later rule an earlier one.
    pub fn new(orders: &Orders, drafts: &[Draft]) -> Result<Self> {
        let drafts = &Vec::from_iter(drafts);
        let mut rules = Vec::new();
        let tiers = [(&orders.shared_rules, false), (&orders.default_rules, true), (&orders.rules, true)];
        for (tier, must_match) in tiers {
            let first = rules.len();
            for rule in tier {
                match Matcher::find(&rule.selector, drafts) {
                    Some(matcher) => rules.push((matcher, rule.role)),
                    None if must_match => return Err(no_match(&rule.to_string(), &rule.selector, drafts)),
                    None => {}
                }
            }
            rules[first..].sort_by_key(|(matcher, _)| match matcher.selector {
                Selector::Layer(_) | Selector::Empty(_) => 0,
                Selector::Class(_) | Selector::Property(_) => 1,
                Selector::Name(_) | Selector::Tile(_) | Selector::Value { .. } => 2,
                Selector::Id(_) => 3,
            });
        }
        let amendments = orders.amendments.iter().filter_map(|amendment| {
            Some((Matcher::find(&amendment.selector, drafts)?, amendment.properties.clone()))
        });
        Ok(Self { rules, amendments: amendments.collect(), guessing: !orders.never_guess })
    }

    pub(super) fn amend(&self, draft: &mut Draft) {
        for (matcher, properties) in &self.amendments {
            for layer in &mut draft.layers {
                let takes_all = matcher.takes_layer(layer);
                let amended = |layer: &Layer, marks: &Marks, id: &str| match takes_all
                    || matcher.takes(layer, marks, id)
                {
                    true => properties.inheriting(&marks.properties),
                    false => marks.properties.clone(),
                };
                for object in &mut draft.objects[layer.objects.clone()] {
                    object.marks.properties = amended(layer, &object.marks, &object.id);
                }
                let of_kinds =
                    Vec::from_iter(layer.kinds().iter().map(|kind| amended(layer, &kind.marks, "")));
                for (kind, new) in layer.cells.iter_mut().flat_map(|cells| &mut cells.kinds).zip(of_kinds) {
                    kind.marks.properties = new;
                }
            }
        }
    }

    /// The rules as they apply to the contents of one layer, each given by its marks and its id. What gets
    /// no verdict is left to a guess.
    pub(super) fn within<'a>(&'a self, layer: &'a Layer) -> impl Fn(&Marks, &str) -> Option<Verdict> {
        let takes_all: Vec<_> = self.rules.iter().map(|(matcher, _)| matcher.takes_layer(layer)).collect();
        move |marks, id| {
            let mut rules = self.rules.iter().zip(&takes_all).rev();
            match rules.find(|&((matcher, _), &takes_all)| takes_all || matcher.takes(layer, marks, id)) {
                Some(((matcher, role), _)) => Some(matcher.verdict(*role)),
                None => (!self.guessing).then(|| Verdict { by_layer: true, ..Verdict::none(NOT_GUESSED) }),
            }
        }
    }

    /// The verdict on the cells of a layer that hold nothing, if a rule gives them a role.
    pub(super) fn for_empty_cells(&self, layer: &Layer) -> Option<Verdict> {
        let (matcher, role) = self.rules.iter().rfind(|(matcher, _)| matcher.takes_empty_cells(layer))?;
        (*role != Role::Ignore).then(|| matcher.verdict(*role))
    }
}

impl Selector {
    /// Checks that it picks out something in at least one of these levels.
    ///
    /// # Errors
    /// If it does not. The message gives the nearest name, and lists what exists.
    pub fn find_in<'a>(&self, levels: impl IntoIterator<Item = &'a Level>) -> Result<()> {
        let drafts = Vec::from_iter(levels.into_iter().map(|level| &level.draft));
        Matcher::find(self, &drafts).map(drop).ok_or_else(|| no_match(&self.to_string(), self, &drafts))
    }
}

impl Matcher {
    fn find(selector: &Selector, drafts: &[&Draft]) -> Option<Self> {
        let candidates = [false, true].map(|any_case| Self { selector: selector.clone(), any_case });
        candidates.into_iter().find(|matcher| drafts.iter().any(|draft| matcher.occurs_in(draft)))
    }

    fn verdict(&self, role: Role) -> Verdict {
        let reason = format!("the rule {role}={} says so", self.selector);
        let selector = Some(self.selector.clone());
        Verdict { role: Some(role), selector, is_guess: false, ..Verdict::none(&reason) }
    }

    fn takes_empty_cells(&self, layer: &Layer) -> bool {
        matches!(&self.selector, Selector::Empty(wanted) if layer.cells.is_some() && self.same(layer.name(), wanted))
    }

    fn same(&self, name: &str, wanted: &str) -> bool {
        fn folded(name: &str) -> impl Iterator<Item = char> {
            name.trim().chars().flat_map(char::to_lowercase)
        }
        name == wanted || (self.any_case && folded(name).eq(folded(wanted)))
    }

    fn takes_layer(&self, layer: &Layer) -> bool {
        match &self.selector {
            Selector::Layer(wanted) => {
                let names: Vec<_> = layer.groups.iter().map(|name| &**name).chain([layer.name()]).collect();
                let steps = wanted.split('/').count();
                names.iter().any(|name| self.same(name, wanted))
                    || names.windows(steps).any(|path| {
                        path.iter().zip(wanted.split('/')).all(|(name, step)| self.same(name, step))
                    })
            }
            Selector::Class(_) | Selector::Property(_) => self.takes(layer, &layer.marks, ""),
            _ => false,
        }
    }

    fn takes(&self, layer: &Layer, marks: &Marks, id: &str) -> bool {
        let is_numbers = layer.kind == LayerKind::IntGrid;
        match &self.selector {
            Selector::Layer(_) | Selector::Empty(_) => false,
            Selector::Id(wanted) => !id.is_empty() && self.same(id, wanted),
            Selector::Class(wanted) => !marks.class.is_empty() && self.same(&marks.class, wanted),
            Selector::Name(wanted) => !marks.name.is_empty() && self.same(&marks.name, wanted),
            Selector::Property(wanted) => {
                marks.properties.with_members().any(|(name, value)| self.same(name, wanted) && is_set(value))
                    || (wanted.contains('.') && marks.properties.get(wanted).is_some_and(is_set))
            }
            Selector::Tile(gid) => !is_numbers && marks.number == Some(*gid),
            Selector::Value { layer: wanted, value } => {
                is_numbers && marks.number == Some(*value) && self.same(layer.name(), wanted)
            }
        }
    }

    fn occurs_in(&self, draft: &Draft) -> bool {
        let in_layer = |layer| {
            self.takes_layer(layer)
                || self.takes_empty_cells(layer)
                || contents(draft, layer).any(|(marks, id)| self.takes(layer, marks, id))
        };
        draft.layers.iter().any(in_layer)
    }
}

fn is_set(value: &Value) -> bool {
    value.as_mark() != Some(false) && *value != Value::Null
}

fn contents<'d>(draft: &'d Draft, layer: &'d Layer) -> impl Iterator<Item = (&'d Marks, &'d str)> {
    let kinds = layer.kinds().iter().map(|kind| (&kind.marks, &kind.shapes, ""));
    let objects = draft.objects[layer.objects.clone()]
        .iter()
        .map(|object| (&object.marks, &object.shapes, object.id()));
    kinds
        .chain(objects)
        .flat_map(|(marks, shapes, id)| shapes.iter().map(|shape| (&shape.marks, "")).chain([(marks, id)]))
}

fn no_match(given: &str, selector: &Selector, drafts: &[&Draft]) -> Error {
    let layers = || drafts.iter().flat_map(|draft| draft.layers.iter().map(move |layer| (draft, layer)));
    let inside =
        || layers().flat_map(|(draft, layer)| contents(draft, layer).map(move |(marks, _)| (layer, marks)));
    let all_marks = || inside().map(|(_, marks)| marks).chain(layers().map(|(_, layer)| &layer.marks));
    let names = |what: &str, wanted: &str, names: &mut dyn Iterator<Item = &str>| {
        let names: BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
        let nearest = suggestion(wanted, names.iter().copied());
        format!("{nearest}; the {what} are: {}", listed(names.into_iter().map(quoted)))
    };
    let numbers = |in_int_grid: bool| {
        let inside = inside().filter(move |(layer, _)| (layer.kind == LayerKind::IntGrid) == in_int_grid);
        inside.filter_map(|(layer, marks)| Some((layer.name(), marks.number?)))
    };
    let existing = match selector {
        Selector::Empty(name) => {
            let of_cells = layers().filter(|(_, layer)| layer.cells.is_some());
            names("layers of cells", name, &mut of_cells.map(|(_, layer)| layer.name()))
        }
        Selector::Id(id) => {
            names("ids", id, &mut drafts.iter().flat_map(|draft| &draft.objects).map(|object| object.id()))
        }
        Selector::Layer(name) => names("layers", name, &mut layers().map(|(_, layer)| layer.name())),
        Selector::Class(name) => names("classes", name, &mut all_marks().map(|marks| &*marks.class)),
        Selector::Name(name) => names("names", name, &mut inside().map(|(_, marks)| &*marks.name)),
        Selector::Property(name) => {
            let set = all_marks()
                .flat_map(|marks| marks.properties.with_members())
                .filter(|(_, value)| is_set(value));
            names("properties that are set", name, &mut set.map(|(name, _)| name))
        }
        Selector::Tile(_) => {
            let gids: BTreeSet<_> = numbers(false).map(|(_, gid)| gid).collect();
            format!("; the tiles in use are: {}", listed(gids))
        }
        Selector::Value { .. } => {
            let values = numbers(true).collect::<BTreeSet<_>>().into_iter();
            let values = values.map(|(layer, value)| quoted(&format!("{layer}:{value}")));
            format!("; the IntGrid values in use are: {}", listed(values))
        }
    };
    Error::no_match(format_args!("{} matches nothing{existing}", quoted(given)))
}
