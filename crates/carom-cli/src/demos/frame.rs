//! What is drawn around a scene: its caption, readings, numbers and keys.

use anyhow::Result;
use carom::{Rect, Vec2, vec2};

use super::run::Run;
use crate::picture::palette::{DIM, GOLD, INK, NIGHT, PANEL, STONE};
use crate::picture::{Align, Color, Picture, text_width};

/// The heights of the bands above and below the view, in a picture of the natural size.
const HEADER: f32 = 56.0;
const FOOTER: f32 = 78.0;

/// The size at which an 800 × 600 view is drawn pixel for pixel.
pub const NATURAL_SIZE: Vec2 = vec2(800.0, 600.0 + HEADER + FOOTER);

/// How much larger than natural the bands and their text are in a picture of this size.
fn scale(screen: Vec2) -> f32 {
    (screen.x / NATURAL_SIZE.x).min(screen.y / NATURAL_SIZE.y).max(0.01)
}

/// The room that is left for the view.
pub fn stage(screen: Vec2) -> Rect {
    Rect::from_corners([0.0, HEADER * scale(screen)], screen - vec2(0.0, FOOTER * scale(screen)))
}

/// The button of each number, and the size of the text on them.
pub fn dials(screen: Vec2, run: &Run) -> (Vec<(Rect, String)>, f32) {
    let labels = run.numbers.all().iter().map(|(number, value)| format!("‹ {} {value} ›", number.name));
    let (labels, scale): (Vec<_>, _) = (labels.collect(), scale(screen));
    let width = |label: &String, size: f32| text_width(label, size) + size * 1.4;
    let total = |size: f32| labels.iter().map(|label| width(label, size)).sum::<f32>();
    let size = (13.0 * scale).min(screen.x / total(1.0)).floor().max(1.0);
    let mut corner = vec2((screen.x - total(size)) / 2.0, stage(screen).max.y + 4.0 * scale);
    let place = |label: &String| {
        let slot = Rect::from_corner(corner, [width(label, size), 28.0 * scale]);
        corner.x = slot.max.x;
        (slot.expanded(-size * 0.2), label.clone())
    };
    (labels.iter().map(place).collect(), size)
}

/// Draws the scene and all that surrounds it. `dial` is the number that the keys would change.
pub fn draw(picture: &mut Picture, run: &Run, dial: Option<usize>, keys: &[(&str, &str)]) -> Result<()> {
    let (screen, scale) = (picture.size, scale(picture.size));
    draw_view(picture, run, stage(screen))?;
    let (middle, width) = (screen.x / 2.0, screen.x - 16.0 * scale);
    let heading = format!("{}: {}", run.listing.name, run.listing.caption);
    fitted_text(picture, &heading, vec2(middle, 18.0 * scale), 16.0 * scale, width, INK);
    let readings = run.demo.report()?.summary();
    fitted_text(picture, &readings, vec2(middle, 41.0 * scale), 13.0 * scale, width, DIM);

    let (dials, size) = dials(screen, run);
    for (index, (button, label)) in dials.iter().enumerate() {
        let (fill, ink) = if dial == Some(index) { (GOLD, NIGHT) } else { (STONE, INK) };
        picture.rounded_rect(*button, size * 0.4, fill);
        picture.text(label, button.center(), size, Align::Center, ink);
    }
    picture.key_hints(&[run.listing.keys, keys].concat());
    Ok(())
}

/// The scene in its frame, at the natural size.
pub fn framed(run: &Run) -> Result<Picture> {
    let mut picture = Picture::new(NATURAL_SIZE);
    draw(&mut picture, run, None, &[]).map(|()| picture)
}

/// The pixels that a view covers when it is fitted into `room`.
pub fn fitted(view: Rect, room: Rect) -> Rect {
    let scale = (room.width() / view.width()).min(room.height() / view.height());
    Rect::from_center(room.center(), view.size() * scale.max(1e-3))
}

/// Draws the scene alone inside `room`, and blanks the rest of the picture.
pub fn draw_view(picture: &mut Picture, run: &Run, room: Rect) -> Result<()> {
    let shown = fitted(run.demo.view(), room);
    let scale = shown.width() / run.demo.view().width();
    picture.clear(NIGHT);
    picture.look_at(run.demo.view().min - shown.min / scale, scale);
    run.demo.draw(picture, &run.numbers)?;

    // A picture cannot clip, so whatever strayed out of the view is painted over.
    picture.look_at_screen();
    let (size, Rect { min, max }) = (picture.size, shown);
    for (a, b) in [(Vec2::ZERO, vec2(size.x, min.y)), (Vec2::ZERO, vec2(min.x, size.y))] {
        picture.rect(Rect::from_corners(a, b), PANEL);
    }
    for a in [vec2(0.0, max.y), vec2(max.x, 0.0)] {
        picture.rect(Rect::from_corners(a, size), PANEL);
    }
    Ok(())
}

/// Centred text, made smaller if it would be wider than `width`.
pub fn fitted_text(picture: &mut Picture, text: &str, at: Vec2, size: f32, width: f32, color: Color) {
    picture.text(text, at, size.min(width / text_width(text, 1.0)).floor(), Align::Center, color);
}
