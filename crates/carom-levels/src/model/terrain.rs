//! From a level's cells and objects to bodies in a world.

use carom::{Body, BodyId, Outline, Settings, Tile, TileGrid, TileId, Vec2, World};

use super::{Cells, Draft, Level, Result, Role, Within};

/// The cells of one layer that share a role, or one object. It becomes one body.
#[derive(Clone, Debug)]
pub struct Terrain {
    role: Role,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Tiles { grid: TileGrid, layer: usize },
    Outline(Outline),
}

impl Terrain {
    /// Solid, one-way, ladder or hazard.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its cells, if it is made of cells.
    pub fn tiles(&self) -> Option<&TileGrid> {
        if let Form::Tiles { grid, .. } = &self.form { Some(grid) } else { None }
    }

    /// Its shape, if it is an object.
    pub fn outline(&self) -> Option<&Outline> {
        if let Form::Outline(outline) = &self.form { Some(outline) } else { None }
    }
}

pub(crate) fn gather_terrain(draft: &Draft) -> Result<Vec<Terrain>> {
    let mut terrain = Vec::new();
    for (index, layer) in draft.layers.iter().enumerate() {
        for &role in Role::ALL.iter().filter(|role| role.is_terrain()) {
            if let Some(cells) =
                layer.cells.as_ref().filter(|cells| cells.kinds.iter().any(|kind| kind.role == Some(role)))
            {
                let grid = grid(cells, role, Vec2::ZERO).map_err(Into::into).within(|| layer.place())?;
                terrain.push(Terrain { role, form: Form::Tiles { grid, layer: index } });
            }
        }
        for object in &draft.objects[layer.objects.clone()] {
            let role = object.role.filter(|role| role.is_terrain());
            terrain.extend(role.map(|role| Terrain { role, form: Form::Outline(object.outline.clone()) }));
        }
    }
    Ok(terrain)
}

fn grid(cells: &Cells, role: Role, offset: Vec2) -> carom::Result<TileGrid> {
    let mut grid = TileGrid::new(cells.origin + offset, cells.size)?;
    let whole_cell = Outline::from(carom::Rect::from_corner(Vec2::ZERO, cells.size));
    let mut tiles = Vec::with_capacity(cells.kinds.len());
    for kind in 0..cells.kinds.len() {
        let parts =
            cells.parts_of(kind).map(|part| &cells.kinds[part]).filter(|part| part.role == Some(role));
        let outlines: Vec<_> = parts.map(|part| part.outline.as_ref().unwrap_or(&whole_cell)).collect();
        let outline = match outlines[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(Outline::from_parts(outlines.iter().flat_map(|outline| outline.parts()).copied())?),
        };
        tiles.push(match outline {
            Some(outline) if outline != whole_cell => Some(grid.define(Tile::shaped(outline))?),
            outline => outline.map(|_| TileId::FULL),
        });
    }
    for (cell, kind) in cells.tiles() {
        if let Some(tile) = tiles[kind] {
            grid.set(cell, tile)?;
        }
    }
    Ok(grid)
}

/// Where [`Level::add_to`] puts a level's terrain, and how it marks the bodies of each role. By
/// default they are on layer 1, meet every layer, and are tagged with [`Role::tag`].
#[derive(Clone, Debug, Default)]
pub struct Placement {
    offset: Vec2,
    one_way_as_solid: bool,
    marks: [BodyMarks; Role::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default)]
struct BodyMarks {
    layers: Option<u32>,
    mask: Option<u32>,
    tag: Option<u64>,
    is_skipped: bool,
}

impl Placement {
    /// Moves the whole level, for instance to its [`Level::world_position`].
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Makes one-way terrain block from every side, as it should in a game seen from above.
    #[must_use]
    pub fn one_way_as_solid(self, one_way_as_solid: bool) -> Self {
        Self { one_way_as_solid, ..self }
    }

    /// The layers that the bodies of a role are on.
    #[must_use]
    pub fn layers(mut self, role: Role, layers: u32) -> Self {
        self.marks[role as usize].layers = Some(layers);
        self
    }

    /// The layers that the bodies of a role meet.
    #[must_use]
    pub fn mask(mut self, role: Role, mask: u32) -> Self {
        self.marks[role as usize].mask = Some(mask);
        self
    }

    /// The tag of the bodies of a role.
    #[must_use]
    pub fn tag(mut self, role: Role, tag: u64) -> Self {
        self.marks[role as usize].tag = Some(tag);
        self
    }

    /// Leaves a role out.
    #[must_use]
    pub fn skip(mut self, role: Role) -> Self {
        self.marks[role as usize].is_skipped = true;
        self
    }

    fn body(&self, level: &Level, terrain: &Terrain) -> carom::Result<Body> {
        let (role, offset) = (terrain.role, self.offset);
        let body = match &terrain.form {
            Form::Tiles { grid: unmoved, layer } => match &level.layers()[*layer].cells {
                Some(cells) if offset != Vec2::ZERO => Body::tiles(grid(cells, role, offset)?),
                _ => Body::tiles(unmoved.clone()),
            },
            Form::Outline(outline) => {
                Body::fixed(Outline::from_parts(outline.parts().iter().map(|part| part.translated(offset)))?)
            }
        };
        let body = match role {
            Role::OneWay if !self.one_way_as_solid => body.one_way(),
            Role::Ladder => body.ladder(),
            Role::Hazard => body.sensor(),
            _ => body,
        };
        let marks = self.marks[role as usize];
        Ok(body
            .layers(marks.layers.unwrap_or(1))
            .mask(marks.mask.unwrap_or(u32::MAX))
            .tag(marks.tag.unwrap_or(role.tag())))
    }
}

/// The bodies that one call of [`Level::add_to`] put in a world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    bodies: Vec<(BodyId, Role)>,
}

impl Room {
    /// Each body, with its role.
    pub fn bodies(&self) -> &[(BodyId, Role)] {
        &self.bodies
    }

    /// Takes them out of the world again. Those that have gone already are passed over.
    pub fn remove_from(self, world: &mut World) {
        for (body, _) in self.bodies {
            world.remove(body).ok();
        }
    }
}

impl Level {
    /// A new world at the level's scale, with its terrain in it.
    ///
    /// # Errors
    /// If some terrain is out of the world's range.
    pub fn world(&self) -> carom::Result<World> {
        let mut world = World::with_settings(Settings::default().length_unit(self.length_unit()))?;
        self.add_to(&mut world, &Placement::default())?;
        Ok(world)
    }

    /// Adds the level's terrain to a world, which may be running. Ladders and hazards are sensors.
    ///
    /// ```
    /// use carom::World;
    /// use carom_levels::{Loader, Placement, Role};
    ///
    /// let level = Loader::new().read_alone("room.txt", b"##^^##")?;
    /// let mut world = World::new();
    /// let room = level.add_to(&mut world, &Placement::default().offset([960.0, 0.0]).tag(Role::Hazard, 13))?;
    /// room.remove_from(&mut world);
    /// assert_eq!(world.bodies().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the offset puts some terrain out of the world's range. Nothing is added then.
    pub fn add_to(&self, world: &mut World, placement: &Placement) -> carom::Result<Room> {
        let mut room = Room::default();
        for terrain in
            self.terrain().iter().filter(|terrain| !placement.marks[terrain.role as usize].is_skipped)
        {
            match placement.body(self, terrain).and_then(|body| world.add(body)) {
                Ok(body) => room.bodies.push((body, terrain.role)),
                Err(error) => {
                    room.remove_from(world);
                    return Err(error);
                }
            }
        }
        Ok(room)
    }
}
