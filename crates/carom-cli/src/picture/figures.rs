//! Figures made of the picture's primitives.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use carom::{Rect, Shape, Vec2, vec2};

use super::{Align, Color, Picture, circle_pieces, palette, text_width};

impl Picture {
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.polygon(corners(rect), color);
    }

    /// Fills the part of a box that lies in `area`.
    pub fn rect_within(&mut self, rect: Rect, area: Rect, color: Color) {
        let (min, max) = (rect.min.max(area.min), rect.max.min(area.max));
        if min.x < max.x && min.y < max.y {
            self.rect(Rect { min, max }, color);
        }
    }

    /// Covers all but a box.
    pub fn rect_around(&mut self, inner: Rect, color: Color) {
        let Rect { min, max } = self.visible().union(inner);
        for (a, b) in [
            (min, vec2(max.x, inner.min.y)),
            (min, vec2(inner.min.x, max.y)),
            (max, vec2(min.x, inner.max.y)),
            (max, vec2(inner.max.x, min.y)),
        ] {
            self.rect(Rect::from_corners(a, b), color);
        }
    }

    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, color: Color) {
        let radius = radius.min(rect.width() / 2.0).min(rect.height() / 2.0);
        let mut rim = Vec::new();
        for (quarter, center) in corners(rect.expanded(-radius)).into_iter().enumerate() {
            rim.extend(self.arc(center, radius, PI + quarter as f32 * FRAC_PI_2, FRAC_PI_2));
        }
        self.polygon(rim, color);
    }

    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) {
        let longest = radii.x.max(radii.y);
        let squash = |p: Vec2| center + p * radii / longest;
        self.polygon(self.arc(Vec2::ZERO, longest, 0.0, TAU).map(squash), color);
    }

    /// A five-pointed star.
    pub fn star(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        let center = center.into();
        let rim = (0..=10).map(|corner| {
            let reach = if corner % 2 == 0 { 1.0 } else { 0.48 };
            center + Vec2::from_angle(corner as f32 * TAU / 10.0 - FRAC_PI_2) * (radius * reach)
        });
        self.polygon(std::iter::once(center).chain(rim), color);
    }

    /// Fills a shape. Points and segments, which have no area, get a few pixels.
    pub fn shape(&mut self, shape: impl Into<Shape>, color: Color) {
        match shape.into() {
            Shape::Rect(rect) => self.rect(rect, color),
            Shape::Polygon(polygon) => self.polygon(polygon.vertices().iter().copied(), color),
            Shape::Circle(circle) => self.circle(circle.center, circle.radius, color),
            Shape::Point(point) => self.circle(point, 3.0 * self.pixel(), color),
            Shape::Segment(segment) => self.line(segment.a, segment.b, 3.0 * self.pixel(), color),
            other => self.polygon(self.rim(other), color),
        }
    }

    pub fn outline(&mut self, shape: impl Into<Shape>, width: f32, color: Color) {
        let mut rim = self.rim(shape.into());
        rim.extend(rim.first().copied());
        self.path(&rim, width, color);
    }

    pub fn ring(&mut self, center: impl Into<Vec2>, radius: f32, width: f32, color: Color) {
        let rim: Vec<_> = self.arc(center.into(), radius, 0.0, TAU).collect();
        self.path(&rim, width, color);
    }

    pub fn line(&mut self, a: impl Into<Vec2>, b: impl Into<Vec2>, width: f32, color: Color) {
        let (a, b) = (a.into(), b.into());
        let side = (b - a).normalize_or_zero().perp() * (width / 2.0);
        self.polygon([a + side, b + side, b - side, a - side], color);
    }

    /// Lines from each point to the next.
    pub fn path(&mut self, points: &[Vec2], width: f32, color: Color) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], width, color);
        }
    }

    pub fn arrow(&mut self, from: Vec2, along: Vec2, width: f32, color: Color) {
        let to = from + along;
        let head = (to - from).clamp_length_max(width * 4.0);
        let (neck, barb) = (to - head, head.perp() * 0.5);
        self.line(from, neck, width, color);
        self.polygon([to, neck + barb, neck - barb], color);
    }

    /// The size of a pixel of a 960 × 540 screen, by which text and panels grow with the picture.
    pub fn interface_scale(&self) -> f32 {
        (self.size.x / 960.0).min(self.size.y / 540.0).max(0.6).max(self.smallest_text / 14.0)
    }

    /// A bar along the bottom that names keys and what they do. Leaves the picture in pixels.
    pub fn key_hints(&mut self, hints: &[(&str, &str)]) {
        let hints = hints.iter().map(|&(keys, action)| (self.key_names.rename(keys), action));
        let hints = &Vec::from_iter(hints.filter(|(keys, _)| !keys.is_empty()));
        let width_at = |size: f32| -> f32 {
            let hint_width = |(key, action): &(String, &str)| {
                text_width(key, size) + text_width(action, size) + size * 2.6
            };
            hints.iter().map(hint_width).sum()
        };
        let size = (12.0 * self.interface_scale()).min(self.size.x / width_at(1.0));
        let size = size.floor().max(1.0);
        let y = self.size.y - size * 1.3;
        self.look_at_screen();
        let bar = Rect::from_corners([0.0, y - size * 1.3], self.size);
        self.rect(bar, palette::NIGHT.alpha(0.8));
        let mut x = (self.size.x - width_at(size)) / 2.0 + size * 0.6;
        for (key, action) in hints {
            let cap = vec2(text_width(key, size) + size * 0.9, size * 1.6);
            let cap = Rect::from_corner([x, y - cap.y / 2.0], cap);
            self.rounded_rect(cap, size * 0.35, palette::STONE);
            self.text(key, cap.center(), size, Align::Center, palette::INK);
            x = cap.max.x + size * 0.5;
            self.text(action, [x, y], size, Align::Left, palette::DIM);
            x += text_width(action, size) + size * 1.2;
        }
    }

    /// Points round the edge of a shape.
    fn rim(&self, shape: Shape) -> Vec<Vec2> {
        match shape {
            Shape::Polygon(polygon) => polygon.vertices().to_vec(),
            Shape::Segment(segment) => vec![segment.a, segment.b],
            Shape::Circle(circle) => self.arc(circle.center, circle.radius, 0.0, TAU).collect(),
            Shape::Capsule(capsule) => {
                let heading = (capsule.b - capsule.a).to_angle();
                let cap = |end, start| self.arc(end, capsule.radius, heading + start, PI);
                let front = cap(capsule.b, -FRAC_PI_2);
                front.chain(cap(capsule.a, FRAC_PI_2)).collect()
            }
            other => corners(other.bounds()).to_vec(),
        }
    }

    fn arc(&self, center: Vec2, radius: f32, start: f32, turn: f32) -> impl Iterator<Item = Vec2> + use<> {
        let pieces = (circle_pieces(radius * self.scale) as f32 * turn / TAU).ceil();
        (0..=pieces as usize)
            .map(move |piece| center + Vec2::from_angle(start + turn * piece as f32 / pieces) * radius)
    }
}

/// Clockwise on the screen, from the top left.
pub fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}
