//! The display list: things to draw, shown by the window or written to PNG and GIF.
//!
//! Every figure is reduced to four kinds of [`Item`], so that the two renderers stay small and agree.

mod animation;
mod color;
mod figures;
pub mod font;
mod image;
mod key_names;
mod raster;
mod sheet;

use std::ops::Range;
use std::sync::Arc;

use carom::{Rect, Vec2, vec2};

pub use self::image::{Image, Stamp};
pub use animation::{Gif, quantize};
pub use color::{Color, palette};
pub use figures::corners;
pub use font::text_width;
pub use key_names::{KeyNames, PLACES};
pub use raster::{rasterize, write_png};
pub use sheet::Sheet;

/// Which part of a line of text is at the given point.
#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// A primitive, in pixels.
#[derive(Clone, Debug)]
pub enum Item {
    /// A polygon that a fan of triangles from its first corner covers. Indexes [`Picture::corners`].
    Fan(Range<usize>),
    Circle {
        center: Vec2,
        radius: f32,
    },
    /// `pen` is the left end of the baseline.
    Text {
        text: String,
        pen: Vec2,
        size: f32,
    },
    /// Its colour is a tint.
    Image(Stamp),
}

/// Things to draw, from back to front.
#[derive(Clone, Debug)]
pub struct Picture {
    pub size: Vec2,
    pub background: Color,
    pub items: Vec<(Item, Color)>,
    /// Those of the keyboard that it is shown above.
    pub key_names: KeyNames,
    /// In pixels. Text and panels stop shrinking with the picture here.
    pub smallest_text: f32,
    corners: Vec<Vec2>,
    origin: Vec2,
    scale: f32,
}

impl Picture {
    /// An empty picture, `size` pixels large.
    pub fn new(size: impl Into<Vec2>) -> Self {
        Self {
            size: size.into(),
            background: palette::NIGHT,
            items: Vec::new(),
            key_names: KeyNames::default(),
            smallest_text: 1.0,
            corners: Vec::new(),
            origin: Vec2::ZERO,
            scale: 1.0,
        }
    }

    pub fn corners(&self, fan: &Range<usize>) -> &[Vec2] {
        &self.corners[fan.clone()]
    }

    /// Covers everything drawn so far with one colour.
    pub fn clear(&mut self, background: Color) {
        self.background = background;
        self.items.clear();
        self.corners.clear();
    }

    /// From now on `origin` is at the top left, and a unit is `scale` pixels long.
    pub fn look_at(&mut self, origin: impl Into<Vec2>, scale: f32) {
        self.origin = origin.into();
        self.scale = scale;
    }

    /// From now on coordinates are pixels.
    pub fn look_at_screen(&mut self) {
        self.look_at(Vec2::ZERO, 1.0);
    }

    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.origin) * self.scale
    }

    pub fn to_world(&self, pixel: impl Into<Vec2>) -> Vec2 {
        pixel.into() / self.scale + self.origin
    }

    /// The area that the picture shows, in current coordinates.
    pub fn visible(&self) -> Rect {
        Rect::from_corners(self.origin, self.to_world(self.size))
    }

    /// The length of a pixel in current coordinates.
    pub fn pixel(&self) -> f32 {
        1.0 / self.scale
    }

    /// The size that text is drawn at when this one is asked for, in current coordinates.
    pub fn legible(&self, size: f32) -> f32 {
        size.max(self.smallest_text * self.pixel())
    }

    /// Fills a convex polygon, or any outline that is wholly seen from its first corner.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = impl Into<Vec2>>, color: Color) {
        let start = self.corners.len();
        let (mut min, mut max) = (Vec2::splat(f32::MAX), Vec2::splat(f32::MIN));
        for corner in corners {
            let pixel = self.to_screen(corner);
            (min, max) = (min.min(pixel), max.max(pixel));
            self.corners.push(pixel);
        }
        let fan = start..self.corners.len();
        let finite = self.corners(&fan).iter().all(|corner| corner.is_finite());
        if fan.len() >= 3 && finite && self.shows(min, max) {
            self.items.push((Item::Fan(fan), color));
        } else {
            self.corners.truncate(start);
        }
    }

    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        let (center, radius) = (self.to_screen(center), radius * self.scale);
        let reach = Vec2::splat(radius);
        if radius > 0.0 && self.shows(center - reach, center + reach) {
            self.items.push((Item::Circle { center, radius }, color));
        }
    }

    /// Draws a part of an image, with its top left, top right, bottom right and bottom left at `corners`. As much
    /// of the part as the image has is drawn, and the result says whether that is any.
    pub fn image(&mut self, image: &Arc<Image>, part: Rect, corners: [Vec2; 4], tint: Color) -> bool {
        let source = Rect { min: part.min.max(Vec2::ZERO), max: part.max.min(image.bounds().max) };
        if !(source.width() > 0.0 && source.height() > 0.0) {
            return false;
        }
        let mut corners = corners.map(|corner| self.to_screen(corner));
        if source != part {
            let [origin, right, _, below] = corners;
            let (across, down) = ((right - origin) / part.width(), (below - origin) / part.height());
            corners =
                figures::corners(source.translated(-part.min)).map(|at| origin + across * at.x + down * at.y);
        }
        let [min, max] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        if corners.iter().all(|corner| corner.is_finite()) && self.shows(min, max) {
            self.items.push((Item::Image(Stamp { image: Arc::clone(image), source, corners }), tint));
        }
        true
    }

    /// Writes one line, whose middle is at the height of `at`.
    pub fn text(&mut self, text: &str, at: impl Into<Vec2>, size: f32, align: Align, color: Color) {
        const HALF_CAPITAL_HEIGHT: f32 = 0.365;
        let text = carom_text::printable(text);
        // The window rasterises glyphs at whole sizes.
        let size = (size * self.scale).round().max(self.smallest_text);
        let width = text_width(&text, size);
        let lead = match align {
            Align::Left => 0.0,
            Align::Center => width / 2.0,
            Align::Right => width,
        };
        let pen = self.to_screen(at) + vec2(-lead, size * HALF_CAPITAL_HEIGHT);
        let pen = vec2(pen.x.round(), pen.y.round());
        if self.shows(pen - vec2(0.0, size), pen + vec2(width, size)) {
            self.items.push((Item::Text { text, pen, size }, color));
        }
    }

    fn shows(&self, min: Vec2, max: Vec2) -> bool {
        max.x > 0.0 && max.y > 0.0 && min.x < self.size.x && min.y < self.size.y
    }
}

/// How many straight pieces make a full circle of `radius` pixels look round.
pub fn circle_pieces(radius: f32) -> usize {
    ((radius.sqrt() * 6.0) as usize).clamp(8, 160)
}
