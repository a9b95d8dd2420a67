//! The macroquad side of the games: reading keys and drawing Carom's shapes.

#![allow(dead_code, reason = "no one game uses all of it")]

use carom::{Camera, Input, Rect, Shape};
use macroquad::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Left, right, up, down and jump.
pub type Keys = [KeyCode; 5];
pub const ARROWS: Keys = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::Space];

pub fn input(keys: Keys) -> Input {
    let [left, right, up, down, jump] = keys.map(is_key_down);
    Input::default().left(left).right(right).up(up).down(down).jump(jump)
}

/// A camera that shows all of `area`, as large as the window allows.
pub fn camera_on(area: Rect) -> Result<Camera> {
    let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
    let mut camera = Camera::new(window)?;
    camera.set_zoom((window.x / area.width()).min(window.y / area.height()))?;
    camera.jump_to(area.center())?;
    Ok(camera)
}

pub fn draw(camera: &Camera, shape: impl Into<Shape>, color: Color) {
    let shape = shape.into();
    match shape {
        Shape::Polygon(polygon) => draw_fan(camera, polygon.vertices(), color),
        Shape::Circle(circle) => {
            let center = camera.to_screen(circle.center);
            draw_poly(center.x, center.y, 32, circle.radius * camera.zoom(), 0.0, color);
        }
        _ => {
            let (min, max) = (camera.to_screen(shape.bounds().min), camera.to_screen(shape.bounds().max));
            draw_rectangle(min.x, min.y, max.x - min.x, max.y - min.y, color);
        }
    }
}

/// Fills an outline all of which can be seen from its first point.
pub fn draw_fan(camera: &Camera, outline: &[carom::Vec2], color: Color) {
    let on_screen = |index: usize| camera.to_screen(outline[index]).into();
    for index in 2..outline.len() {
        draw_triangle(on_screen(0), on_screen(index - 1), on_screen(index), color);
    }
}

pub fn draw_status(text: &str) {
    draw_rectangle(0.0, 0.0, screen_width(), 32.0, BLACK);
    draw_text(text, 12.0, 23.0, 26.0, WHITE);
}
