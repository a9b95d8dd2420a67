//! A level's own art: loading its images, and drawing its sprites.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use carom::{Rect, Shape, Vec2, vec2};
use carom_game::Show;
use carom_levels::{Layer, LayerKind, Level, Role, Sprite, Texture};
use carom_text::listed;
use image::ImageFormat;

use super::map;
use crate::host::{files, output};
use crate::picture::{Color, Image, Picture};

/// Of one image, and of all a level's.
const MOST_PIXELS: [u64; 2] = [1 << 26, 1 << 27];
/// On a picture whose tiles are smaller than this, art is only noise, and there is a great deal of it.
const SMALLEST_TILE_PIXELS: f32 = 1.5;
/// Behind a map that names no colour. Both dark and pale art can be seen against it.
const BACKGROUND: Color = Color::hex(0x56688f);
const ROLE_OPACITY: f32 = 0.55;

/// The images are read when they are first shown.
#[derive(Clone)]
pub struct Art {
    level: Arc<Level>,
    wanted: Show,
    images: Rc<OnceCell<Vec<Option<Arc<Image>>>>>,
}

impl Art {
    pub fn new(level: Arc<Level>, wanted: Show) -> Self {
        Self { level, wanted, images: Rc::default() }
    }

    /// For a level that is always drawn in plain shapes.
    pub fn none(level: Arc<Level>) -> Self {
        Self { level, wanted: Show::Roles, images: Rc::new(Vec::new().into()) }
    }

    /// Whether there may be anything to switch to.
    pub fn is_on_offer(&self) -> bool {
        self.images
            .get()
            .map_or(!self.level.textures().is_empty(), |images| images.iter().any(Option::is_some))
    }

    pub fn wanted(&self) -> Show {
        self.wanted
    }

    /// What the key for it switches to, and the word for that.
    pub fn next_show(&self) -> (Show, &'static str) {
        match self.wanted {
            Show::Art => (Show::Roles, "roles"),
            Show::Roles => (Show::Both, "both"),
            Show::Both => (Show::Art, "art"),
        }
    }

    pub fn want(&mut self, show: Show) {
        self.wanted = show;
    }

    /// What a picture at its present scale will show.
    pub fn shown_on(&self, picture: &Picture) -> Show {
        let is_legible = self.level.tile_size().y >= SMALLEST_TILE_PIXELS * picture.pixel();
        let has_art = self.wanted != Show::Roles && is_legible && self.images().iter().any(Option::is_some);
        if has_art { self.wanted } else { Show::Roles }
    }

    fn images(&self) -> &[Option<Arc<Image>>] {
        self.images.get_or_init(|| load(&self.level))
    }

    pub fn background(&self) -> Color {
        self.level.background().map_or(BACKGROUND, |[red, green, blue]| Color([red, green, blue, 255]))
    }

    /// Whether one of the level's things has a picture of its own.
    pub fn dresses(&self, thing: usize) -> bool {
        self.level.art_of(thing, 0.0).iter().any(|sprite| self.images()[sprite.texture].is_some())
    }

    /// Draws what is in `view`, but for the things that are not `in_place`. Terrain that no art stands for is
    /// then marked as an editor would mark it, and with [`Show::Both`] all that has a role is.
    pub fn draw(&self, picture: &mut Picture, view: Rect, seconds: f32, in_place: impl Fn(usize) -> bool) {
        let layers = self.level.layers();
        let roles_in = |layer: &Layer| {
            let findings = layer.findings().iter().filter(|_| layer.is_visible());
            BTreeSet::from_iter(findings.filter_map(|found| found.role))
        };
        let in_sight: BTreeSet<_> = layers.iter().flat_map(roles_in).collect();
        let ground = layers
            .iter()
            .position(|layer| layer.kind() != LayerKind::Objects && roles_in(layer).contains(&Role::Solid));
        let (mut cover, mut things) = (Cover::new(view, self.level.tile_size()), BTreeSet::new());
        self.level.visit_art(view, seconds.into(), |sprite| {
            if sprite.thing.is_some_and(|thing| !in_place(thing)) {
                return;
            }
            let covering = match self.draw_sprite(picture, &sprite, sprite.corners()) {
                false => Covering::Missing,
                true if sprite.layer < ground => Covering::Background,
                true => Covering::Art,
            };
            match (sprite.thing, sprite.layer) {
                (Some(thing), _) if self.wanted == Show::Both => things.extend([thing]),
                (None, Some(layer)) if layers[layer].kind() != LayerKind::Image => {
                    cover.add(&sprite, covering)
                }
                _ => {}
            }
        });
        let mut marked = Vec::new();
        self.level.visit_terrain(view, |role, shape| {
            let is_marked = match cover.over(shape.bounds()) {
                Covering::Nothing => in_sight.contains(&role),
                // The art of the ground may lie under the layer that collides. A hazard there is better seen.
                Covering::Background => role == Role::Hazard && in_sight.contains(&role),
                covering => covering == Covering::Missing,
            };
            marked.extend((is_marked || self.wanted == Show::Both).then_some((role, shape)));
        });
        for thing in things.into_iter().map(|thing| &self.level.things()[thing]) {
            marked.extend(thing.outline().parts().iter().filter_map(|&part| Some((thing.role()?, part))));
        }
        marked.sort_by_key(|&(role, _)| role);
        marked.into_iter().for_each(|(role, shape)| mark(picture, role, shape));
    }

    /// Draws a thing `way` from where it started, and perhaps mirrored about its feet.
    pub fn draw_thing(
        &self,
        picture: &mut Picture,
        thing: usize,
        way: Vec2,
        is_mirrored: bool,
        seconds: f32,
    ) {
        let middle = self.level.things()[thing].feet().x;
        let place =
            |corner: Vec2| way + if is_mirrored { vec2(2.0 * middle - corner.x, corner.y) } else { corner };
        for sprite in self.level.art_of(thing, seconds.into()) {
            self.draw_sprite(picture, &sprite, sprite.corners().map(place));
        }
    }

    /// Returns whether its image is there.
    fn draw_sprite(&self, picture: &mut Picture, sprite: &Sprite, corners: [Vec2; 4]) -> bool {
        let image = self.images()[sprite.texture].as_ref();
        image.is_some_and(|image| picture.image(image, sprite.source, corners, Color(sprite.color)))
    }
}

/// Shows a shape's role over the art.
pub fn mark(picture: &mut Picture, role: Role, shape: impl Into<Shape>) {
    picture.shape(shape, map::color(role).alpha(ROLE_OPACITY));
}

/// One warning for each cause, since a map that travels without its art lacks dozens of images.
fn load(level: &Level) -> Vec<Option<Arc<Image>>> {
    let (mut room, mut faults) = (MOST_PIXELS[1], Vec::<(String, Vec<&Path>)>::new());
    let images = level.textures().iter().map(|texture| match read(texture, room.min(MOST_PIXELS[0])) {
        Ok(image) => {
            room -= image.bytes.len() as u64 / 4;
            Some(Arc::new(image))
        }
        Err(error) => {
            let cause = error.to_string();
            match faults.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, paths)) => paths.push(&texture.path),
                None => faults.push((cause, vec![&texture.path])),
            }
            None
        }
    });
    let images = images.collect();
    for (cause, paths) in faults {
        let paths = listed(paths.iter().map(|path| path.display().to_string()));
        output::warn(format_args!("cannot draw {paths}: {cause}; plain shapes are drawn instead"));
    }
    images
}

fn read(texture: &Texture, room: u64) -> Result<Image> {
    let is_tga = texture.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tga"));
    Image::decode(
        &files::read_image(&texture.path)?,
        is_tga.then_some(ImageFormat::Tga),
        texture.color_key,
        room,
    )
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Covering {
    Nothing,
    /// A sprite of a layer below the ground's.
    Background,
    Art,
    /// A sprite whose image could not be read.
    Missing,
}

/// Where in a view there are sprites, to half a tile.
struct Cover {
    origin: Vec2,
    cell: Vec2,
    size: [usize; 2],
    cells: Vec<Covering>,
}

impl Cover {
    fn new(view: Rect, tile: Vec2) -> Self {
        let cell = (tile / 2.0).max(view.size() / 1024.0);
        let origin = vec2((view.min.x / cell.x).floor(), (view.min.y / cell.y).floor()) * cell;
        let size = [view.width() / cell.x, view.height() / cell.y].map(|cells| cells as usize + 2);
        Self { origin, cell, size, cells: vec![Covering::Nothing; size[0] * size[1]] }
    }

    /// The places in `cells` of each row that a box reaches into, or that a line touches.
    fn rows(&self, rect: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (min, max, [columns, rows]) = (rect.min - self.origin, rect.max - self.origin, self.size);
        let span = |min: f32, max: f32, cell: f32, count: usize| {
            let margin = if max - min < cell / 2.0 { -0.5 } else { 0.01 };
            ((min / cell + margin) as usize).min(count)..((max / cell - margin).ceil() as usize).min(count)
        };
        let across = span(min.x, max.x, self.cell.x, columns);
        span(min.y, max.y, self.cell.y, rows)
            .map(move |row| row * columns + across.start..row * columns + across.end)
    }

    fn add(&mut self, sprite: &Sprite, covering: Covering) {
        let [a, b, c, d] = sprite.corners();
        for row in self.rows(Rect::from_corners(a, c).union(Rect::from_corners(b, d))) {
            self.cells[row].iter_mut().for_each(|cell| *cell = covering.max(*cell));
        }
    }

    /// What is wholly out of view counts as covered.
    fn over(&self, rect: Rect) -> Covering {
        self.rows(rect).flat_map(|row| &self.cells[row]).copied().max().unwrap_or(Covering::Art)
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use tiny_skia::{Pixmap, PixmapPaint, Transform};

    use super::*;
    use crate::picture::rasterize;

    const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/art");

    /// Tiled also draws the objects that are not tiles, so layers that have any are left out of a comparison.
    fn layers_of_plain_objects(level: &Level) -> Vec<&str> {
        let plain = level.objects().iter().filter(|object| object.tile().is_none());
        plain.map(|object| level.layers()[object.layer()].name()).collect()
    }

    /// The share of a map's pixels that are not as in Tiled's picture of it.
    fn difference(level: &Arc<Level>, seconds: f64, tiled: &Path) -> Result<f32> {
        let (art, left_out) = (Art::new(level.clone(), Show::Art), layers_of_plain_objects(level));
        let mut picture = Picture::new(level.bounds().size());
        let (mut expected, tiled) = (rasterize(&picture)?, Pixmap::load_png(tiled)?);
        expected.draw_pixmap(0, 0, tiled.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        level.visit_art(picture.visible(), seconds, |sprite| {
            if sprite.layer.is_none_or(|layer| !left_out.contains(&level.layers()[layer].name())) {
                assert!(art.draw_sprite(&mut picture, &sprite, sprite.corners()));
            }
        });
        let drawn = rasterize(&picture)?;
        let pairs = drawn.data().chunks(4).zip(expected.data().chunks(4));
        // Qt rounds after each step of a blend.
        let wrong = pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).count();
        Ok(wrong as f32 / (picture.size.x * picture.size.y))
    }

    /// `tmxrasterizer --no-smoothing scene.tmx tiled.png` made the picture, in version 1.8.2.
    #[test]
    fn a_map_is_drawn_as_tiled_drew_it() -> Result<()> {
        let level = Arc::new(Level::open(Path::new(FOLDER).join("scene.tmx"))?);
        assert_eq!(difference(&level, 0.0, &Path::new(FOLDER).join("tiled.png"))?, 0.0);
        Ok(())
    }

    /// `CAROM_MAPS` may list more maps, as `PATH` does.
    #[test]
    #[ignore = "it needs Tiled"]
    fn maps_are_drawn_as_tmxrasterizer_draws_them() -> Result<()> {
        let (folder, more) = (tempfile::tempdir()?, std::env::var_os("CAROM_MAPS"));
        let (tiled, mut unlike) = (folder.path().join("tiled.png"), Vec::new());
        for map in more.iter().flat_map(std::env::split_paths).chain([Path::new(FOLDER).join("scene.tmx")]) {
            let level = Arc::new(Level::open(&map)?);
            for milliseconds in [0, 150] {
                let ran = Command::new("tmxrasterizer")
                    .env("QT_QPA_PLATFORM", "offscreen")
                    .args(["--no-smoothing", "--advance-animations", &milliseconds.to_string()])
                    .args(layers_of_plain_objects(&level).into_iter().flat_map(|name| ["--hide-layer", name]))
                    .args([&map, &tiled])
                    .output()?;
                assert!(ran.status.success(), "{ran:?}");
                let share = difference(&level, f64::from(milliseconds) / 1000.0, &tiled)?;
                unlike.extend(
                    (share > 0.0).then(|| format!("{} after {milliseconds} ms: {share}", map.display())),
                );
            }
        }
        assert!(unlike.is_empty(), "{unlike:#?}");
        Ok(())
    }
}
