//! Tile and object layers, and the roles that were found in them.

use std::ops::Range;
use std::sync::Arc;

use carom::Rect;
use carom_text::quoted;

use super::{Cells, Kind, Properties, Role, Selector, text_weight};

/// All that an author can attach to a layer, a tile or an object to say what it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub properties: Properties,
    /// The name of a tile's own image or of an object's template, without folder or extension.
    pub source: Arc<str>,
    /// A gid without its flags, or in an IntGrid layer the value.
    pub number: Option<u32>,
}

impl Marks {
    /// Takes the properties that it lacks from `defaults`, and the class if it has none.
    pub fn inheriting(self, defaults: &Self) -> Self {
        let class = if self.class.is_empty() { defaults.class.clone() } else { self.class };
        Self { class, properties: self.properties.inheriting(&defaults.properties), ..self }
    }

    /// What each use of them takes from the budget for properties.
    pub fn weight(&self) -> usize {
        self.properties.weight()
            + text_weight(&self.name)
            + text_weight(&self.class)
            + text_weight(&self.source)
    }
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles in a grid.
    Tiles,
    /// LDtk's numbers in a grid.
    IntGrid,
    /// Tiles that LDtk placed by its own rules.
    AutoTiles,
    /// Objects or entities.
    Objects,
    /// A picture, which never has a role.
    Image,
}

/// A layer of a level. A group is not a layer: it passes its offset and properties to its members.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) marks: Marks,
    pub(crate) kind: LayerKind,
    /// The names of the enclosing groups, outermost first.
    pub(crate) groups: Arc<[Arc<str>]>,
    pub(crate) is_visible: bool,
    pub(crate) has_parallax: bool,
    pub(crate) cells: Option<Cells>,
    /// Its share of the level's objects.
    pub(crate) objects: Range<usize>,
    pub(crate) findings: Vec<Finding>,
}

impl Layer {
    /// Its name, which other layers may share.
    pub fn name(&self) -> &str {
        &self.marks.name
    }

    /// Its name after those of its groups, as in `Cave/Walls`.
    pub fn path(&self) -> String {
        let names: Vec<_> = self.groups.iter().map(|name| &**name).chain([self.name()]).collect();
        names.join("/")
    }

    /// Its class, or an empty string.
    pub fn class(&self) -> &str {
        &self.marks.class
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        self.kind
    }

    /// Whether the editor shows it. This has no effect on roles.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// Its custom properties, and those of its groups.
    pub fn properties(&self) -> &Properties {
        &self.marks.properties
    }

    /// Its cells that are not empty, row by row. A tile whose collision shapes differ in their roles
    /// comes once for each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().flat_map(|cells| {
            cells.iter().map(|(position, kind)| {
                let Kind { marks, role, .. } = &cells.kinds[kind];
                Cell { position, rect: cells.rect(position), number: marks.number.unwrap_or(0), role: *role }
            })
        })
    }

    /// What became of its contents, and why. Each cell and object is counted once.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(crate) fn new(marks: Marks, kind: LayerKind) -> Self {
        let (groups, findings) = (Arc::default(), Vec::new());
        Self {
            marks,
            kind,
            groups,
            is_visible: true,
            has_parallax: false,
            cells: None,
            objects: 0..0,
            findings,
        }
    }

    pub(crate) fn place(&self) -> String {
        layer_place(self.name())
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        self.cells.as_ref().map_or(&[], |cells| &cells.kinds)
    }
}

/// Names a layer in a message.
pub(crate) fn layer_place(name: &str) -> String {
    format!("layer {}", quoted(name))
}

/// A cell of a [`Layer`] that is not empty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Its column and row.
    pub position: [i32; 2],
    /// Its place in the level.
    pub rect: Rect,
    /// Its gid without the flip flags, its IntGrid value or its LDtk tile id. 0 in a text grid.
    pub number: u32,
    /// Its role, if it was given one.
    pub role: Option<Role>,
}

/// Some cells or objects of a layer that got the same role, or none, for the same reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Their role. With none, they are left out of the game.
    pub role: Option<Role>,
    /// How many there are.
    pub count: usize,
    /// Why, in words that are safe to print.
    pub reason: String,
    /// A selector that picks them out.
    pub selector: Selector,
}
