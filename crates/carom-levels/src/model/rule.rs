//! Selectors, the rules and amendments that use them, and their parsing.

use std::fmt;
use std::str::FromStr;

use carom_text::{escaped, quoted, shortened, suggestion};

use super::{Error, Properties, Role, Value};

/// Picks out cells and objects. A name matches in any letter case, unless something in the level
/// has it exactly.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Selector {
    /// `layer:NAME`: all that is in the layers or groups of this name, or of this `Group/Name` path.
    Layer(String),
    /// `class:NAME`: objects, tiles and layers of this class, and LDtk entities of this kind.
    Class(String),
    /// `name:NAME`: objects and IntGrid values of this name.
    Name(String),
    /// `property:NAME`: objects, tiles and layers that have this property, unless it is false.
    Property(String),
    /// `tile:GID`: cells and objects that show this tile, however it is flipped.
    Tile(u32),
    /// `value:LAYER:N`: the cells of an IntGrid layer that hold a value.
    /// [`Selector::value`] makes one.
    #[non_exhaustive]
    Value {
        /// The name of the layer.
        layer: String,
        /// The value in the cells.
        value: u32,
    },
    /// `empty:LAYER`: the cells of a layer that hold nothing.
    Empty(String),
    /// `id:ID`: the one object with this [id](crate::Object::id).
    Id(String),
}

impl Selector {
    /// Picks out the cells of the IntGrid layer `layer` that hold `value`.
    ///
    /// ```
    /// use carom_levels::Selector;
    ///
    /// assert_eq!(Selector::value("Walls", 2), "value:Walls:2".parse()?);
    /// # Ok::<(), carom_levels::Error>(())
    /// ```
    pub fn value(layer: impl Into<String>, value: u32) -> Self {
        Self::Value { layer: layer.into(), value }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer:{name}"),
            Self::Class(name) => write!(f, "class:{name}"),
            Self::Name(name) => write!(f, "name:{name}"),
            Self::Property(name) => write!(f, "property:{name}"),
            Self::Tile(gid) => write!(f, "tile:{gid}"),
            Self::Value { layer, value } => write!(f, "value:{layer}:{value}"),
            Self::Empty(layer) => write!(f, "empty:{layer}"),
            Self::Id(id) => write!(f, "id:{id}"),
        }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const KINDS: [&str; 8] = ["layer", "class", "name", "property", "tile", "value", "empty", "id"];
        let (kind, rest) = text.split_once(':').unwrap_or_default();
        let selector = match kind.trim().to_ascii_lowercase().as_str() {
            "layer" => Some(Self::Layer(rest.into())),
            "class" => Some(Self::Class(rest.into())),
            "name" => Some(Self::Name(rest.into())),
            "property" => Some(Self::Property(rest.into())),
            "empty" => Some(Self::Empty(rest.into())),
            "id" => Some(Self::Id(rest.trim().into())),
            "tile" => rest.trim().parse().ok().map(|gid| Self::Tile(without_flags(gid))),
            "value" => rest
                .rsplit_once(':')
                .and_then(|(layer, value)| Some(Self::value(layer, value.trim().parse().ok()?))),
            _ => None,
        };
        selector.ok_or_else(|| {
            let nearest = if KINDS.contains(&kind) { String::new() } else { suggestion(kind, KINDS) };
            let forms = "layer:NAME, class:NAME, name:NAME, property:NAME, tile:GID, value:LAYER:N, empty:LAYER or id:ID";
            Error::no_match(format_args!("{} is not a selector{nearest}; use {forms}", quoted(text)))
        })
    }
}

/// A Tiled gid without its flip and rotation flags.
pub(crate) fn without_flags(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

/// Gives a role to what a selector picks out, whatever would have been guessed.
///
/// ```
/// use carom_levels::{Role, Rule, Selector};
///
/// let rule: Rule = "one_way=layer:Clouds".parse()?;
/// assert_eq!(rule, Rule::new(Role::OneWay, Selector::Layer("Clouds".into())));
/// # Ok::<(), carom_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// The role to give.
    pub role: Role,
    /// What gets it.
    pub selector: Selector,
}

impl Rule {
    /// Gives `role` to what `selector` picks out.
    pub fn new(role: Role, selector: Selector) -> Self {
        Self { role, selector }
    }

    /// The rule as an option of the `carom` command, quoted for a shell if it needs to be.
    pub fn to_option(&self) -> String {
        let rule = escaped(&shortened(&self.to_string(), 300));
        if rule.chars().all(|letter| letter.is_alphanumeric() || "=:_-./".contains(letter)) {
            format!("--role {rule}")
        } else {
            format!("--role '{}'", rule.replace('\'', r"'\''"))
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.role, self.selector)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (role, selector) = text.split_once('=').ok_or_else(|| {
            let cause = format!("{} is not ROLE=SELECTOR, such as solid=layer:Walls", quoted(text));
            Error::no_match(cause)
        })?;
        Ok(Self::new(role.parse()?, selector.parse()?))
    }
}

/// Gives properties to the objects and tiles that a selector picks out, in place of any that they have by
/// those names. It supplies what a game keeps in its code, such as a platform's motion.
///
/// ```
/// use carom_levels::{Amendment, Loader, Value};
///
/// let heavy = Amendment::new("class:crate".parse()?).set("mass", Value::Int(9));
/// let level = Loader::new().amend(heavy).read_alone("room.txt", b"C\n#")?;
/// assert_eq!(level.things()[0].properties().number("mass"), Some(9.0));
/// # Ok::<(), carom_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Amendment {
    /// What gets them.
    pub selector: Selector,
    /// The properties to give.
    pub properties: Properties,
}

impl Amendment {
    /// One that gives no properties yet.
    pub fn new(selector: Selector) -> Self {
        Self { selector, properties: Properties::default() }
    }

    /// Gives one more property.
    #[must_use]
    pub fn set(self, name: &str, value: Value) -> Self {
        Self { properties: Properties::new(vec![(name.into(), value)]).inheriting(&self.properties), ..self }
    }
}
