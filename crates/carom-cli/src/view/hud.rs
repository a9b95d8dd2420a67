//! The HUD: score, lives and messages.

use carom::{Rect, vec2};
use carom_game::{Game, HudStyle, Outcome};

use crate::picture::{Align, Color, Picture, palette, text_width};

const PANEL: Color = palette::NIGHT.alpha(0.6);

/// `advice` is shown under the result of a game that is over.
pub fn draw(picture: &mut Picture, game: &Game, advice: &str) {
    if game.player().is_some() {
        picture.look_at([0.0, 0.0], picture.interface_scale());
        draw_counts(
            picture,
            picture.visible().width() * 0.6,
            game.stage().settings.view.hud,
            game.score(),
            game.lives(),
        );
    }
    let (title, color) = match game.outcome() {
        Outcome::Playing => return,
        Outcome::Won => ("You made it!", palette::GOLD),
        Outcome::Lost => ("Out of lives", palette::CORAL),
    };
    let result = format!("{} of {} coins in {:.1} s", game.score(), game.stage().coins.len(), game.seconds());
    let lines = [(title, 34.0, color), (&result, 17.0, palette::INK), (advice, 14.0, palette::DIM)];
    draw_panel(picture, 0.2, &lines[..if advice.is_empty() { 2 } else { 3 }]);
}

/// Score and lives from the origin of the current coordinates, no wider than `room`.
pub fn draw_counts(picture: &mut Picture, room: f32, style: HudStyle, score: u32, lives: u32) {
    const SIZE: f32 = 16.0;
    const STAR: f32 = 20.0;
    for (y, label, count, color) in
        [(26.0, "Score", score, palette::GOLD), (58.0, "Lives", lives, palette::CORAL)]
    {
        let (stars, number) = match style {
            HudStyle::Numbers => (0, count.to_string()),
            HudStyle::Stars => fit_stars(count, ((room - 90.0) / STAR) as u32),
        };
        let after_stars = 84.0 + stars as f32 * STAR;
        let end = after_stars + text_width(&number, SIZE) + 12.0;
        picture.rounded_rect(Rect::from_corners([12.0, y - 14.0], [end, y + 14.0]), 14.0, PANEL);
        picture.text(label, [25.0, y], SIZE, Align::Left, palette::INK);
        for star in 0..stars {
            picture.star([84.0 + (star as f32 + 0.5) * STAR, y], STAR * 0.47, color);
        }
        picture.text(&number, [after_stars, y], SIZE, Align::Left, color);
    }
}

/// How many stars to draw in `places`, and the text that stands for the rest.
fn fit_stars(count: u32, places: u32) -> (u32, String) {
    const PLACES_FOR_TEXT: u32 = 3;
    if count <= places {
        return (count, String::new());
    }
    let stars = places.saturating_sub(PLACES_FOR_TEXT);
    (stars, format!("+{}", count - stars))
}

/// Centred lines of text, each with its size and colour, from a share `top` of the way down.
pub fn draw_panel(picture: &mut Picture, top: f32, lines: &[(&str, f32, Color)]) {
    const LEADING: f32 = 1.6;
    picture.look_at([0.0, 0.0], picture.interface_scale());
    let screen = picture.visible().size();
    let width = lines.iter().map(|&(text, size, _)| text_width(text, size)).fold(0.0, f32::max) + 48.0;
    let height = lines.iter().map(|&(_, size, _)| size * LEADING).sum::<f32>() + 20.0;
    let panel = Rect::from_corner([(screen.x - width) / 2.0, screen.y * top], [width, height]);
    picture.rounded_rect(panel, 14.0, palette::NIGHT.alpha(0.85));
    let mut y = panel.min.y + 10.0;
    for &(text, size, color) in lines {
        picture.text(text, vec2(screen.x / 2.0, y + size * LEADING / 2.0), size, Align::Center, color);
        y += size * LEADING;
    }
}

/// A message of any length, wrapped to the picture.
pub fn draw_notice(picture: &mut Picture, message: &str, color: Color) {
    const SIZE: f32 = 14.0;
    const MOST_LINES: usize = 10;
    let room = picture.size.x / picture.interface_scale() * 0.85;
    let mut lines = vec![String::new()];
    for word in message.split_inclusive([' ', '/', '\\']) {
        match lines.last_mut() {
            Some(line) if text_width(line, SIZE) + text_width(word, SIZE) <= room => line.push_str(word),
            _ => lines.push(word.to_owned()),
        }
    }
    let lines: Vec<_> = lines.iter().take(MOST_LINES).map(|line| (line.as_str(), SIZE, color)).collect();
    draw_panel(picture, 0.15, &lines);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_that_do_not_fit_become_a_number() {
        assert_eq!(fit_stars(20, 20), (20, String::new()));
        assert_eq!(fit_stars(21, 20), (17, "+4".to_owned()));
        assert_eq!(fit_stars(1000, 2), (0, "+1000".to_owned()));
    }
}
