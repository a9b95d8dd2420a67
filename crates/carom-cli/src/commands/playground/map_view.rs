//! The whole level as `inspect` and `check` draw it, with a camera that pans and zooms.

use carom::{Rect, Up, Vec2, vec2};
use carom_game::{Show, Stage};

use crate::picture::palette::{INK, NIGHT, SKY};
use crate::picture::{Align, Color, Picture};
use crate::view::chart::Chart;
use crate::view::{Art, map};
use crate::window::{Controls, Key};

const AROUND: Color = Color::hex(0x0f1126);
const MARGIN: f32 = 14.0;
const PAN_PIXELS_A_SECOND: f32 = 600.0;
const ZOOM_A_PRESS: f32 = 1.4;
const LARGEST_TILE_PIXELS: f32 = 160.0;
const VISITED_TILE_PIXELS: f32 = 24.0;

pub struct MapView {
    pub art: Art,
    /// The middle of the view, and its pixels to a unit. Without them, the whole level is fitted in.
    wanted: Option<(Vec2, f32)>,
    /// A place that a message names.
    marked: Option<Vec2>,
    /// Where the last picture looked, and its scale.
    shown: (Rect, f32),
    /// A large level takes longer than a frame to draw, and nothing in it moves.
    picture: Option<Picture>,
}

impl MapView {
    pub fn new(mut art: Art) -> Self {
        art.want(Show::Both);
        Self {
            art,
            wanted: None,
            marked: None,
            shown: (Rect::from_corner(Vec2::ZERO, [1.0; 2]), 1.0),
            picture: None,
        }
    }

    pub fn exchange(&mut self, mut art: Art) {
        art.want(self.art.wanted());
        (self.art, self.picture) = (art, None);
    }

    pub fn visible(&self) -> Rect {
        self.shown.0
    }

    pub fn fit(&mut self) {
        (self.wanted, self.marked, self.picture) = (None, None, None);
    }

    pub fn visit(&mut self, place: Vec2, unit: f32) {
        let scale = self.shown.1.max(VISITED_TILE_PIXELS / unit);
        (self.wanted, self.marked, self.picture) = (Some((place, scale)), Some(place), None);
    }

    /// Drags the map `by` some pixels, and zooms so that the pixel `about` stays where it is.
    pub fn look(&mut self, by: Vec2, zoom: f32, about: Vec2) {
        let (visible, shown_scale) = self.shown;
        let (middle, scale) = self.wanted.unwrap_or((visible.center(), shown_scale));
        let offset = about - visible.size() * shown_scale / 2.0;
        let middle = middle + (offset - by) / scale - offset / (scale * zoom);
        if middle.is_finite() && zoom > 0.0 {
            (self.wanted, self.picture) = (Some((middle, scale * zoom)), None);
        }
    }

    pub fn update(&mut self, controls: &Controls, seconds: f32) {
        let presses =
            i32::from(controls.was_pressed(Key::Equal)) - i32::from(controls.was_pressed(Key::Minus));
        let way = controls.buttons().direction(Up::NegativeY);
        if presses != 0 || way != Vec2::ZERO {
            self.look(-way * PAN_PIXELS_A_SECOND * seconds, ZOOM_A_PRESS.powi(presses), controls.size / 2.0);
        }
        if controls.was_pressed(Key::F) {
            self.fit();
        }
        if controls.was_pressed(Key::V) {
            self.art.want(self.art.next_show().0);
            self.picture = None;
        }
    }

    pub fn key_hints(&self) -> Vec<(&'static str, &'static str)> {
        let art = self.art.is_on_offer().then(|| ("V", self.art.next_show().1));
        [("Arrows/WASD", "pan"), ("- =", "zoom"), ("F", "fit")].into_iter().chain(art).collect()
    }

    pub fn draw(&mut self, picture: &mut Picture, stage: &Stage, chart: Option<&Chart>) {
        match self.picture.as_ref().filter(|kept| kept.size == picture.size) {
            Some(kept) => picture.clone_from(kept),
            None => {
                let extent = chart
                    .iter()
                    .map(|chart| chart.extent(stage))
                    .fold(map::extent(&stage.level), Rect::union);
                self.aim(picture, extent, stage.unit);
                self.paint(picture, stage, chart, extent);
                self.picture = Some(picture.clone());
            }
        }
    }

    /// Keeps the level in sight, at a size that makes sense.
    fn aim(&mut self, picture: &mut Picture, extent: Rect, unit: f32) {
        let room = (picture.size - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0));
        let closest = LARGEST_TILE_PIXELS / unit;
        let whole = (room.x / extent.width()).min(room.y / extent.height()).min(closest / 3.0);
        if let Some((middle, scale)) = &mut self.wanted {
            (*middle, *scale) = (middle.max(extent.min).min(extent.max), scale.clamp(whole / 2.0, closest));
        }
        let (middle, scale) = self.wanted.unwrap_or((extent.center(), whole));
        picture.look_at(middle - picture.size / (2.0 * scale), scale);
        self.shown = (picture.visible(), scale);
    }

    fn paint(&self, picture: &mut Picture, stage: &Stage, chart: Option<&Chart>, extent: Rect) {
        let visible = picture.visible();
        let area = Rect { min: extent.min.max(visible.min), max: extent.max.min(visible.max) };
        picture.clear(AROUND);
        picture.rect(stage.bounds, NIGHT);
        map::draw_level(picture, &stage.level, &self.art, area, |picture, shown| match chart {
            Some(chart) => chart.draw_reached(picture, stage, area, shown),
            None if shown == Show::Roles => map::draw_left_out(picture, &stage.level),
            None => {}
        });
        chart.iter().for_each(|chart| chart.draw_route(picture, stage));
        if let Some(feet) = stage.start {
            draw_start(picture, stage.player_at(feet));
        }
        if let Some(place) = self.marked {
            picture.ring(place, 18.0 * picture.pixel(), 3.0 * picture.pixel(), SKY);
        }
    }
}

fn draw_start(picture: &mut Picture, player: Rect) {
    let pixel = picture.pixel();
    let tip = vec2(player.center().x, player.min.y - 3.0 * pixel);
    let label = Rect::from_center(tip - vec2(0.0, 15.0) * pixel, vec2(46.0, 18.0) * pixel);
    picture.outline(player, 2.0 * pixel, INK);
    picture.polygon([vec2(0.0, 0.0), vec2(-6.0, -7.0), vec2(6.0, -7.0)].map(|at| tip + at * pixel), INK);
    picture.rounded_rect(label, 5.0 * pixel, INK);
    picture.text("start", label.center(), 12.0 * pixel, Align::Center, NIGHT);
}
