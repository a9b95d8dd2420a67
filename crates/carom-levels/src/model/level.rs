//! A loaded level, and spatial queries on its terrain.

use std::path::PathBuf;
use std::sync::Arc;

use carom::{Outline, Rect, Shape, Vec2};

use super::{
    AdjoiningRoom, ArtLayer, BoxIndex, Catalogue, Layer, Object, Properties, Role, Terrain, Warning,
    WarningKind, Warnings,
};

/// A level, whatever format it came from. Coordinates are its own pixels, with y down.
///
/// ```no_run
/// use carom_levels::{Level, Role};
///
/// let level = Level::open("maps/cave.tmx")?;
/// let world = level.world()?;
/// for door in level.objects().iter().filter(|object| object.class() == "Door") {
///     println!("{:?} leads to {:?}", door.bounds(), door.properties().text("to"));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) draft: Draft,
    pub(crate) length_unit: f32,
    pub(crate) things: Vec<Object>,
    pub(crate) terrain: Vec<Terrain>,
    pub(crate) terrain_index: BoxIndex,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) level_names: Arc<[String]>,
    pub(crate) files: Arc<[PathBuf]>,
    pub(crate) images: Arc<[PathBuf]>,
    pub(crate) catalogue: Catalogue,
}

/// What a reader makes of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub name: String,
    /// The LDtk world that it is in, if the project has several.
    pub world: String,
    pub tile_size: Vec2,
    /// An infinite map has none.
    pub declared_bounds: Option<Rect>,
    pub background: Option<[u8; 4]>,
    pub properties: Properties,
    pub world_position: Vec2,
    pub neighbors: Vec<AdjoiningRoom>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    /// In the order of their layers.
    pub art: Vec<ArtLayer>,
    pub warnings: Warnings,
    /// The object that is the best guess at the player's start.
    pub player: Option<usize>,
}

impl Draft {
    /// Its name as the loader takes it.
    pub fn full_name(&self) -> String {
        full_name(&self.world, &self.name)
    }

    pub fn bounds(&self) -> Rect {
        self.declared_bounds.unwrap_or_else(|| {
            let cells = self.layers.iter().filter_map(|layer| layer.cells.as_ref()?.bounds());
            let in_play =
                self.objects.iter().filter(|object| object.role.is_some_and(|role| role != Role::Ignore));
            let all = cells.chain(in_play.map(Object::bounds)).reduce(Rect::union).unwrap_or_default();
            all.union(Rect::from_corner(all.min, self.tile_size))
        })
    }

    pub fn count(&self, role: Role) -> usize {
        let findings = self.layers.iter().flat_map(Layer::findings);
        findings.filter(|finding| finding.role == Some(role)).map(|finding| finding.count).sum()
    }
}

pub(crate) fn full_name(world: &str, name: &str) -> String {
    if world.is_empty() { name.to_owned() } else { format!("{world}/{name}") }
}

impl Level {
    /// The name of the LDtk level, or else that of the file without its extension.
    pub fn name(&self) -> &str {
        &self.draft.name
    }

    /// The name that [`Loader::level`](crate::Loader::level) and [`AdjoiningRoom`] know it by:
    /// `WORLD/NAME` in an LDtk project with several worlds, and otherwise its [name](Self::name).
    pub fn full_name(&self) -> String {
        self.draft.full_name()
    }

    /// The full names of all the levels in its file, itself included.
    pub fn level_names(&self) -> &[String] {
        &self.level_names
    }

    /// The files that it was read from, its own first, for a game that reloads it when one changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The images that its files name for tilesets, tiles, image layers and backgrounds: each once, in order of
    /// their paths, and at most 10,000. They have not been decoded, and may be missing.
    pub fn images(&self) -> &[PathBuf] {
        &self.images
    }

    /// The size of a cell of its grid.
    pub fn tile_size(&self) -> Vec2 {
        self.draft.tile_size
    }

    /// The scale to play it at, for [`carom::Settings::length_unit`]: the height of a tile, or
    /// several if the player is a picture or a named box more than two tiles tall.
    pub fn length_unit(&self) -> f32 {
        self.length_unit
    }

    /// Its declared size or, for an infinite map, the box round its cells and all that has a role.
    pub fn bounds(&self) -> Rect {
        self.draft.bounds()
    }

    /// Its background colour, as red, green and blue.
    pub fn background(&self) -> Option<[u8; 3]> {
        self.draft.background.map(|[red, green, blue, _]| [red, green, blue])
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.draft.properties
    }

    /// Where the top-left corner of an LDtk room or a map is in its world. Zero for other levels.
    pub fn world_position(&self) -> Vec2 {
        self.draft.world_position
    }

    /// The rooms or maps of its world that adjoin it.
    pub fn neighbors(&self) -> &[AdjoiningRoom] {
        &self.draft.neighbors
    }

    /// Its layers, from the bottom up.
    pub fn layers(&self) -> &[Layer] {
        &self.draft.layers
    }

    /// Every usable object or entity, with a role or without, layer by layer.
    pub fn objects(&self) -> &[Object] {
        &self.draft.objects
    }

    /// What a game spawns: each object and cell whose role is not terrain or `ignore`, layer by
    /// layer. Adjoining cells of a mover are one thing.
    pub fn things(&self) -> &[Object] {
        &self.things
    }

    /// Where the player starts. Of several, this is the first.
    pub fn player(&self) -> Option<&Object> {
        self.things.iter().find(|thing| thing.role == Some(Role::Player))
    }

    /// The cells and objects that are solid, one-way, ladders or hazards.
    pub fn terrain(&self) -> &[Terrain] {
        &self.terrain
    }

    /// How many cells and objects have a role.
    pub fn count(&self, role: Role) -> usize {
        self.draft.count(role)
    }

    /// What was left out, and what its author should know.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Whether it seems to be seen from above.
    pub fn looks_top_down(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind() == WarningKind::TopDown)
    }

    /// Calls `visit` with each convex piece of terrain that touches `view`, and perhaps a few beside
    /// it. What lies outside the view costs nothing.
    pub fn visit_terrain(&self, view: Rect, mut visit: impl FnMut(Role, Shape)) {
        for cells in self.layers().iter().filter_map(|layer| layer.cells.as_ref()) {
            let terrain = cells.kinds.iter().filter(|kind| kind.role.is_some_and(Role::is_terrain));
            let cell = Rect::from_corner(Vec2::ZERO, cells.size);
            let reaches = terrain
                .map(|kind| kind.outline.as_ref().map_or(cell, |outline| outline.bounds().union(cell)));
            let Some(reach) = reaches.reduce(Rect::union) else { continue };
            for (cell, kind) in cells.under(Rect::from_corners(view.min - reach.max, view.max - reach.min)) {
                if let Some(role) = cells.kinds[kind].role.filter(|role| role.is_terrain()) {
                    cells.shapes(cell, kind).for_each(|shape| visit(role, shape));
                }
            }
        }
        // A grid of tiles has no outline, so it gives nothing here.
        let boxes =
            self.terrain.iter().map(|terrain| terrain.outline().map(Outline::bounds).unwrap_or_default());
        let mut near = Vec::from_iter(self.terrain_index.touching(boxes, view));
        near.sort_unstable();
        for terrain in near.into_iter().map(|index| &self.terrain[index]) {
            let parts = terrain.outline().into_iter().flat_map(|outline| outline.parts());
            parts
                .filter(|part| boxes_touch(part.bounds(), view))
                .for_each(|&part| visit(terrain.role(), part));
        }
    }

    /// The roles of the terrain and the things at a point, in order and without repeats.
    pub fn roles_at(&self, point: impl Into<Vec2>) -> Vec<Role> {
        let point = point.into();
        let holds = |shape: Shape| {
            boxes_touch(shape.bounds(), Rect::from_corners(point, point)) && carom::contains(shape, point)
        };
        let things = self.things.iter().filter(|thing| thing.outline.parts().iter().copied().any(holds));
        let mut roles: Vec<_> = things.filter_map(Object::role).collect();
        self.visit_terrain(Rect::from_corners(point, point), |role, shape| {
            roles.extend(holds(shape).then_some(role))
        });
        roles.sort();
        roles.dedup();
        roles
    }
}

pub(crate) fn boxes_touch(a: Rect, b: Rect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}
