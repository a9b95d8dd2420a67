//! Role hints from the name, class and properties of one layer, tile or object.

use carom_text::quoted;

use super::vocabulary::{self, Sense};
use crate::model::{Layer, Marks, Role, Selector, Value};

/// Properties whose text is read like a class.
const KIND_PROPERTIES: [&str; 10] = [
    "type",
    "kind",
    "class",
    "role",
    "tag",
    "bodytype",
    "collision",
    "collides",
    "collider",
    "collisiontype",
];

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub sense: Sense,
    /// The class is a role's own name, which is no guess.
    pub is_exact: bool,
    pub reason: String,
    /// Picks out whatever has this clue, if a selector can.
    pub selector: Option<Selector>,
}

impl Clue {
    fn new(sense: Sense, reason: String, selector: Option<Selector>) -> Self {
        Self { sense, is_exact: false, reason, selector }
    }

    pub fn in_name(label: &str, name: &str, selector: Option<fn(String) -> Selector>) -> Option<Self> {
        let reading = vocabulary::read(name)?;
        let reason = format!("the {label} {} says \"{}\"", quoted(name), reading.term.replace('-', " "));
        Some(Self::new(reading.sense, reason, selector.map(|make| make(name.to_owned()))))
    }

    fn in_property(name: &str, value: &Value) -> Option<Self> {
        let clue = |sense, state: &str, selector| {
            Some(Self::new(sense, format!("the property {} is {state}", quoted(name)), selector))
        };
        let Some(is_set) = value.as_mark() else {
            let Value::Text(text) = value else { return None };
            let sense = match text.trim() {
                _ if !KIND_PROPERTIES.contains(&vocabulary::words(name).concat().as_str()) => return None,
                word if word.eq_ignore_ascii_case("static") => Sense::Wall,
                word if word.eq_ignore_ascii_case("none") && name.to_lowercase().starts_with("colli") => {
                    Sense::Passable
                }
                _ => vocabulary::read(text)?.sense,
            };
            return clue(sense, &quoted(text), None);
        };
        let reading = if matches!(value, Value::Class(_)) {
            vocabulary::read(name)
        } else {
            vocabulary::read_whole(name)
        };
        let is_count = matches!(value, Value::Int(_) | Value::Float(_));
        match reading?.sense {
            Sense::Collision if !is_set => clue(Sense::Passable, "false", None),
            Sense::Is(role) if is_count && !role.is_terrain() => None,
            Sense::Floor if is_count => None,
            Sense::Flag => None,
            sense if is_set => clue(sense, "set", Some(Selector::Property(name.to_owned()))),
            _ => None,
        }
    }

    pub fn of(marks: &Marks, name_label: &str) -> Option<Self> {
        let properties =
            marks.properties.with_members().filter_map(|(name, value)| Self::in_property(name, value));
        let in_properties = properties.min_by_key(|clue| clue.sense);
        let named = match Role::named(&marks.class) {
            Some(role) => Some(Self {
                sense: Sense::Is(role),
                is_exact: true,
                reason: format!("the class is {}", quoted(&marks.class)),
                selector: Some(Selector::Class(marks.class.to_string())),
            }),
            None => {
                let in_name = || Self::in_name(name_label, &marks.name, Some(Selector::Name));
                match Self::in_name("class", &marks.class, Some(Selector::Class)) {
                    Some(vague) if matches!(vague.sense, Sense::Start | Sense::Passable) => {
                        in_name().or(Some(vague))
                    }
                    in_class => in_class.or_else(in_name),
                }
            }
        };
        match (named.as_ref().map(|clue| clue.sense), in_properties.as_ref().map(|clue| clue.sense)) {
            (Some(Sense::Is(Role::Solid)), Some(Sense::Is(Role::OneWay)))
            | (Some(Sense::Start), Some(Sense::Is(_))) => in_properties,
            // An item of type "key".
            (Some(Sense::Is(Role::Coin)), Some(Sense::Is(Role::Key)))
                if Role::named(&marks.class).is_none() =>
            {
                in_properties
            }
            (Some(Sense::Is(_) | Sense::Start | Sense::Flag), _) | (_, None) => named,
            (Some(Sense::Collision), Some(weaker)) if weaker >= Sense::Wall => named,
            _ => in_properties,
        }
    }

    pub fn of_layer(layer: &Layer) -> Option<Self> {
        let mut of_groups =
            layer.groups.iter().rev().filter_map(|group| Self::in_name("group name", group, None));
        let mut clue = match (Self::of(&layer.marks, "layer name"), of_groups.next()) {
            (Some(weak), Some(group)) if weak.sense >= Sense::Wall && group.sense == Sense::Scenery => {
                Some(group)
            }
            (own, group) => own.or(group),
        };
        if layer.cells.is_some()
            && let Some(clue) = clue
                .as_mut()
                .filter(|clue| !clue.is_exact && matches!(clue.sense, Sense::Is(role) if role.is_thing()))
            && let Some(reading) = vocabulary::collision_for_others(layer.name())
        {
            clue.sense = reading.sense;
            clue.reason = format!("the layer name {} says \"{}\"", quoted(layer.name()), reading.term);
        }
        if layer.has_parallax && clue.as_ref().is_none_or(|clue| clue.sense >= Sense::Wall) {
            clue = Some(Self::new(Sense::Scenery, "the layer scrolls with parallax".to_owned(), None));
        }
        clue.map(|clue| match clue.sense {
            Sense::Is(Role::Solid) => Self { sense: Sense::Collision, selector: None, ..clue },
            _ => Self { selector: None, ..clue },
        })
    }
}
