//! Page layout for a map: a title above it and a legend below.

use carom::{Rect, Vec2, vec2};

use super::palette::{INK, PANEL};
use super::{Align, Color, Picture, text_width};

const NARROWEST: f32 = 900.0;
const MARGIN: f32 = 16.0;
const TEXT: f32 = 15.0;

/// Lengths are in pixels.
pub struct Sheet {
    pub largest_map: Vec2,
    pub largest_scale: f32,
    /// The height of a line of text, and where in the line the text lies.
    pub line: f32,
    pub inset: f32,
    /// What each entry of the legend takes beside its label.
    pub spacing: f32,
    pub title: (String, Color),
    pub legend: Vec<(String, Color)>,
}

impl Sheet {
    /// `draw_map` gets a picture that looks at `area`.
    pub fn draw(&self, area: Rect, draw_map: impl FnOnce(&mut Picture, f32)) -> Picture {
        let Self { largest_map, line, inset, .. } = *self;
        let scale = (largest_map.x / area.width()).min(largest_map.y / area.height()).min(self.largest_scale);
        let map = area.size() * scale;
        let width = (map.x + 2.0 * MARGIN).max(NARROWEST).ceil();
        let (mut places, mut next) = (Vec::new(), vec2(MARGIN, 0.0));
        for (label, _) in &self.legend {
            let room = text_width(label, TEXT) + self.spacing;
            let at = if next.x + room > width { vec2(MARGIN, next.y + line) } else { next };
            places.push(at);
            next = at + vec2(room, 0.0);
        }
        let mut picture = Picture::new([width, (map.y + line + (next.y + line) + 2.0 * MARGIN).ceil()]);
        picture.clear(PANEL);

        let corner = vec2(((width - map.x) / 2.0).round(), line + MARGIN);
        picture.look_at(area.min - corner / scale, scale);
        draw_map(&mut picture, scale);

        picture.look_at_screen();
        picture.text(&self.title.0, [MARGIN, MARGIN + inset], TEXT + 2.0, Align::Left, self.title.1);
        for (at, (label, color)) in places.into_iter().zip(&self.legend) {
            let at = at + vec2(0.0, corner.y + map.y + MARGIN + inset);
            picture.rect(Rect::from_center(at + vec2(7.0, 0.0), [14.0, 14.0]), *color);
            picture.text(label, at + vec2(20.0, 0.0), TEXT, Align::Left, INK);
        }
        picture
    }
}
