//! Map objects and entities.

use std::sync::Arc;

use carom::{MoverPath, Outline, Rect, Shape, Vec2, vec2};
use carom_text::{quoted, shortened};

use super::{MarkedShape, Marks, Motion, ObjectArt, Properties, Role};

/// A Tiled object, an LDtk entity, or a cell that holds something to spawn.
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) id: Arc<str>,
    pub(crate) marks: Marks,
    pub(crate) layer: usize,
    pub(crate) outline: Outline,
    /// The box that the editor shows, which for a tile may be larger than its collision shapes.
    pub(crate) frame: Rect,
    /// Where the editor draws the line to its points from, if that is not its frame.
    pub(crate) path_start: Option<Rect>,
    /// Those of a polyline as drawn, or of a polygon with the first again at the end.
    pub(crate) vertices: Arc<[Vec2]>,
    /// The collision shapes of its tile, if any has marks of its own.
    pub(crate) shapes: Arc<[MarkedShape]>,
    /// The cells that it was made from.
    pub(crate) cells: Arc<[[i32; 2]]>,
    pub(crate) art: ObjectArt,
    pub(crate) is_text: bool,
    pub(crate) role: Option<Role>,
    pub(crate) is_guessed: bool,
    pub(crate) resembles: Option<Role>,
    pub(crate) links: Arc<[usize]>,
    pub(crate) motion: Option<Motion>,
    pub(crate) path: Option<MoverPath>,
}

impl Object {
    /// What a [reference](crate::Value::Reference) to it holds: Tiled's number or LDtk's `iid`.
    /// A cell has an empty one. Where the maps of a world are joined, it is `MAP/NUMBER`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, or an empty string. An LDtk entity has that of its `name` field, or else its class.
    pub fn name(&self) -> &str {
        &self.marks.name
    }

    /// Its class, which some versions of Tiled call its type, or an LDtk entity's identifier.
    pub fn class(&self) -> &str {
        &self.marks.class
    }

    /// The gid of the tile that it shows, without the flip flags.
    pub fn tile(&self) -> Option<u32> {
        self.marks.number
    }

    /// Its role, if it was given one.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// Whether it has a role that neither a rule nor its class gave it.
    pub fn is_guessed(&self) -> bool {
        self.is_guessed
    }

    /// The part that it seems to have in its game and does not play here: a goal, key, door or teleport if
    /// it has no role, or a mover if it stands still.
    pub fn resembles(&self) -> Option<Role> {
        self.resembles
    }

    /// For one of [`Level::things`](crate::Level::things), the indexes of others: the keys that open a
    /// door, unlock a goal or start a mover, or the partner of a teleport.
    pub fn links(&self) -> &[usize] {
        &self.links
    }

    /// The index of its layer in [`Level::layers`](crate::Level::layers).
    pub fn layer(&self) -> usize {
        self.layer
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.marks.properties
    }

    /// Its shape, in the level's coordinates. That of a tile is its collision shapes, if it has any.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The box round its shape. That of a point has no size.
    pub fn bounds(&self) -> Rect {
        self.outline.bounds()
    }

    /// Whether it only marks a place.
    pub fn is_point(&self) -> bool {
        matches!(self.outline.parts(), [Shape::Point(_)])
    }

    /// The middle of its bottom edge as the editor shows it, or the point.
    pub fn feet(&self) -> Vec2 {
        vec2(self.frame.center().x, self.frame.max.y)
    }

    /// Whether its `one_way` property is set.
    pub fn is_one_way(&self) -> bool {
        let mut marked = self.properties().with_members().filter(|(_, value)| value.as_mark() == Some(true));
        marked.any(|(name, _)| Role::named(name) == Some(Role::OneWay))
    }

    /// The path of the centre of a mover's bounds, if the level says more than a [`Motion`] can: a line or several
    /// points to follow, pauses or easing. Give it to [`Body::path`](carom::Body::path).
    pub fn path(&self) -> Option<&MoverPath> {
        self.path.as_ref()
    }

    /// How it moves, if it is a mover that goes in one straight line. A [path](Self::path) outranks it.
    pub fn motion(&self) -> Option<Motion> {
        self.motion
    }

    pub(crate) fn new(id: Arc<str>, marks: Marks, layer: usize, outline: Outline) -> Self {
        let (path_start, shapes, cells, role, motion) = Default::default();
        Self {
            id,
            marks,
            layer,
            frame: outline.bounds(),
            outline,
            path_start,
            shapes,
            cells,
            art: ObjectArt::default(),
            is_text: false,
            role,
            is_guessed: false,
            resembles: None,
            links: Arc::default(),
            motion,
            path: None,
            vertices: Arc::default(),
        }
    }

    /// The box from whose centre the way to each of its points is measured.
    pub(crate) fn path_start(&self) -> Rect {
        self.path_start.unwrap_or(self.frame)
    }

    pub(crate) fn is_line(&self) -> bool {
        self.outline.parts().iter().all(|part| matches!(part, Shape::Segment(_)))
    }

    pub(crate) fn place(&self) -> String {
        let name = if self.name().is_empty() { self.class() } else { self.name() };
        format!("{} at {},{}", object_place(&self.id, name), self.frame.min.x, self.frame.min.y)
    }
}

/// Names an object in a message.
pub(crate) fn object_place(id: &str, name: &str) -> String {
    let words =
        ["object".to_owned(), shortened(id, 40), if name.is_empty() { String::new() } else { quoted(name) }];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
