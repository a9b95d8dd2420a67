//! Applies the caller's rules, and refuses those that match nothing.

use std::collections::BTreeSet;

use carom_text::{listed, quoted, suggestion};

use super::Verdict;
use crate::model::{Draft, Error, Layer, LayerKind, Marks, Result, Rule, Selector, Value};

const NOT_GUESSED: &str = "no rule matches, and guessing is off";

pub(crate) struct Rulebook {
    /// In order of precedence, strongest last.
    entries: Vec<Entry>,
    /// Whether to guess the role of what no rule matches.
    pub guessing: bool,
}

struct Entry {
    rule: Rule,
    /// Nothing has the name exactly, so any letter case will do.
    any_case: bool,
}

impl Rulebook {
    /// Each tier outranks those before it. Within one, a narrower selector outranks a wider one,
    /// and a later rule an earlier one.
    pub fn new(tiers: [&[Rule]; 2], guessing: bool, drafts: &[Draft]) -> Result<Self> {
        let mut entries = Vec::new();
        for tier in tiers {
            let first = entries.len();
            for rule in tier {
                let candidates = [false, true].map(|any_case| Entry { rule: rule.clone(), any_case });
                let entry =
                    candidates.into_iter().find(|entry| drafts.iter().any(|draft| entry.occurs_in(draft)));
                entries.push(entry.ok_or_else(|| no_match(rule, drafts))?);
            }
            entries[first..].sort_by_key(|entry| match entry.rule.selector {
                Selector::Layer(_) => 0,
                Selector::Class(_) | Selector::Property(_) => 1,
                Selector::Name(_) | Selector::Tile(_) | Selector::Value { .. } => 2,
            });
        }
        Ok(Self { entries, guessing })
    }

    /// The rules as they apply to the contents of one layer. What gets no verdict is left to a guess.
    pub(super) fn within<'a>(&'a self, layer: &'a Layer) -> impl Fn(&Marks) -> Option<Verdict> {
        let takes_all: Vec<_> = self.entries.iter().map(|entry| entry.takes_layer(layer)).collect();
        move |marks| {
            let mut entries = self.entries.iter().zip(&takes_all).rev();
            let found = entries.find(|&(entry, &takes_all)| takes_all || entry.takes(layer, marks));
            let Some((Entry { rule, .. }, _)) = found else {
                return (!self.guessing).then(|| Verdict { by_layer: true, ..Verdict::none(NOT_GUESSED) });
            };
            let (reason, selector) = (format!("the rule {rule} says so"), Some(rule.selector.clone()));
            Some(Verdict { role: Some(rule.role), reason, selector, by_layer: false })
        }
    }
}

impl Entry {
    fn same(&self, name: &str, wanted: &str) -> bool {
        fn folded(name: &str) -> impl Iterator<Item = char> {
            name.trim().chars().flat_map(char::to_lowercase)
        }
        name == wanted || (self.any_case && folded(name).eq(folded(wanted)))
    }

    fn takes_layer(&self, layer: &Layer) -> bool {
        match &self.rule.selector {
            Selector::Layer(wanted) => {
                let names: Vec<_> = layer.groups.iter().map(|name| &**name).chain([layer.name()]).collect();
                let steps = wanted.split('/').count();
                names.iter().any(|name| self.same(name, wanted))
                    || names.windows(steps).any(|path| {
                        path.iter().zip(wanted.split('/')).all(|(name, step)| self.same(name, step))
                    })
            }
            Selector::Class(_) | Selector::Property(_) => self.takes(layer, &layer.marks),
            _ => false,
        }
    }

    fn takes(&self, layer: &Layer, marks: &Marks) -> bool {
        let is_numbers = layer.kind == LayerKind::IntGrid;
        match &self.rule.selector {
            Selector::Layer(_) => false,
            Selector::Class(wanted) => !marks.class.is_empty() && self.same(&marks.class, wanted),
            Selector::Name(wanted) => !marks.name.is_empty() && self.same(&marks.name, wanted),
            Selector::Property(wanted) => {
                marks.properties.iter().any(|(name, value)| self.same(name, wanted) && is_set(value))
            }
            Selector::Tile(gid) => !is_numbers && marks.number == Some(*gid),
            Selector::Value { layer: wanted, value } => {
                is_numbers && marks.number == Some(*value) && self.same(layer.name(), wanted)
            }
        }
    }

    fn occurs_in(&self, draft: &Draft) -> bool {
        let in_layer =
            |layer| self.takes_layer(layer) || contents(draft, layer).any(|marks| self.takes(layer, marks));
        draft.layers.iter().any(in_layer)
    }
}

fn is_set(value: &Value) -> bool {
    value.as_mark() != Some(false) && *value != Value::Null
}

fn contents<'d>(draft: &'d Draft, layer: &'d Layer) -> impl Iterator<Item = &'d Marks> {
    let kinds = layer.kinds().iter().map(|kind| &kind.marks);
    kinds.chain(draft.objects[layer.objects.clone()].iter().map(|object| &object.marks))
}

fn no_match(rule: &Rule, drafts: &[Draft]) -> Error {
    let layers = || drafts.iter().flat_map(|draft| draft.layers.iter().map(move |layer| (draft, layer)));
    let inside =
        || layers().flat_map(|(draft, layer)| contents(draft, layer).map(move |marks| (layer, marks)));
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
    let existing = match &rule.selector {
        Selector::Layer(name) => names("layers", name, &mut layers().map(|(_, layer)| layer.name())),
        Selector::Class(name) => names("classes", name, &mut all_marks().map(|marks| &*marks.class)),
        Selector::Name(name) => names("names", name, &mut inside().map(|(_, marks)| &*marks.name)),
        Selector::Property(name) => {
            let set =
                all_marks().flat_map(|marks| marks.properties.iter()).filter(|(_, value)| is_set(value));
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
    Error::no_match(format_args!("{} matches nothing{existing}", quoted(&rule.to_string())))
}
