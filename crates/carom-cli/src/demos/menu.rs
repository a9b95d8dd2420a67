//! The list of scenes, beside a preview of the chosen one playing itself.

use anyhow::Result;
use carom::{FixedStep, Rect, Vec2, vec2};

use super::frame::{draw_view, fitted, fitted_text};
use super::live::{LONGEST_FRAME, Live};
use super::run::Run;
use super::scenes::ALL;
use crate::host::output;
use crate::picture::palette::{DIM, GOLD, INK, NIGHT};
use crate::picture::{Align, Picture};
use crate::window::{Controls, Key, Next, Scene};

const KEYS: [(&str, &str); 3] = [("↑ ↓", "choose"), ("Enter", "play"), ("Esc", "back")];

pub struct Menu {
    chosen: usize,
    preview: Run,
    clock: FixedStep,
    last_pointer: Option<Vec2>,
}

impl Menu {
    pub fn new(hz: u32) -> Result<Self> {
        let mut clock = FixedStep::new(hz as f32)?;
        clock.set_longest_frame(LONGEST_FRAME)?;
        Ok(Self { chosen: 0, preview: Run::start(ALL[0], &[], hz)?, clock, last_pointer: None })
    }

    fn choice(&mut self, controls: &Controls) -> usize {
        // A pointer that is only resting on the list must not fight the keys.
        let moved = self.last_pointer.replace(controls.pointer).is_some_and(|last| last != controls.pointer);
        let pressed = |arrow, letter| controls.was_pressed(arrow) || controls.was_pressed(letter);
        match row_at(controls) {
            Some(row) if moved || controls.clicked => row,
            _ if pressed(Key::Down, Key::S) => (self.chosen + 1) % ALL.len(),
            _ if pressed(Key::Up, Key::W) => (self.chosen + ALL.len() - 1) % ALL.len(),
            _ => self.chosen,
        }
    }
}

impl Scene for Menu {
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next> {
        if controls.was_pressed(Key::Escape) || controls.was_pressed(Key::Tab) {
            return Ok(Next::Back);
        }
        let (choice, hz) = (self.choice(controls), self.preview.hz);
        if choice != self.chosen {
            (self.chosen, self.preview) = (choice, Run::start(ALL[choice], &[], hz)?);
        }
        let on_preview = carom::contains(preview_room(controls.size), controls.pointer);
        let clicked = controls.clicked && (on_preview || row_at(controls).is_some());
        if clicked || controls.pressed.iter().any(|key| matches!(key, Key::Enter | Key::KpEnter | Key::Space))
        {
            return Ok(Next::Open(Box::new(Live::new(Run::start(ALL[choice], &[], hz)?)?)));
        }
        for _ in 0..self.clock.advance(seconds)? {
            self.preview.step_by_script()?;
        }
        Ok(Next::Stay)
    }

    fn draw(&self, picture: &mut Picture) {
        let (size, room) = (picture.size, preview_room(picture.size));
        draw_view(picture, &self.preview, room).unwrap_or_else(output::warn);
        let text_size = (size.y * 0.028).min(size.x * 0.022);
        picture.text(
            "Demos",
            [row(0, size).min.x + text_size, size.y * 0.06],
            text_size * 1.6,
            Align::Left,
            INK,
        );
        for (index, listing) in ALL.iter().enumerate() {
            let row = row(index, size);
            if index == self.chosen {
                picture.rounded_rect(row, text_size * 0.4, GOLD);
            }
            let ink = if index == self.chosen { NIGHT } else { DIM };
            picture.text(listing.name, [row.min.x + text_size, row.center().y], text_size, Align::Left, ink);
        }
        let above = vec2(room.center().x, fitted(self.preview.demo.view(), room).min.y - size.y * 0.05);
        fitted_text(picture, self.preview.listing.caption, above, text_size, room.width(), INK);
        picture.key_hints(&KEYS);
    }
}

fn row(index: usize, size: Vec2) -> Rect {
    let height = 0.8 / ALL.len() as f32;
    Rect::from_corner(size * vec2(0.02, 0.11 + height * index as f32), size * vec2(0.22, height))
}

fn row_at(controls: &Controls) -> Option<usize> {
    (0..ALL.len()).find(|&index| carom::contains(row(index, controls.size), controls.pointer))
}

fn preview_room(size: Vec2) -> Rect {
    Rect::from_corners(size * vec2(0.26, 0.11), size * vec2(0.98, 0.91))
}
