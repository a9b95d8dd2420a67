//! The macroquad side of the games: reading keys and drawing Carom's shapes.

#![allow(dead_code, reason = "no one game uses all of it")]

use carom::{Camera, Input, Rect, Shape};
use carom_levels::Sprite;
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

/// Draws a part of one of a level's textures, `offset` from where the level has it.
pub fn draw_sprite(camera: &Camera, textures: &[Texture2D], sprite: &Sprite, offset: carom::Vec2) {
    // Edges on whole pixels leave no lines between tiles.
    let [min, max] = [sprite.rect.min, sprite.rect.max]
        .map(|corner| Vec2::from(camera.to_screen(corner + offset)).round());
    let Sprite { source, rotation, flip_x, flip_y, .. } = *sprite;
    let source = macroquad::math::Rect::new(source.min.x, source.min.y, source.width(), source.height());
    let params = DrawTextureParams {
        source: Some(source),
        dest_size: Some(max - min),
        rotation,
        flip_x,
        flip_y,
        pivot: None,
    };
    draw_texture_ex(&textures[sprite.texture], min.x, min.y, sprite.color.into(), params);
}

pub fn load_texture(texture: &carom_levels::Texture) -> Result<Texture2D> {
    let file =
        std::fs::read(&texture.path).map_err(|error| format!("{}: {error}", texture.path.display()))?;
    let mut image = Image::from_file_with_format(&file, None)?;
    let is_key = |pixel: &&mut [u8; 4]| texture.color_key.is_some_and(|key| pixel[..3] == key);
    image.get_image_data_mut().iter_mut().filter(is_key).for_each(|pixel| pixel[3] = 0);
    let texture = Texture2D::from_image(&image);
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}

pub fn draw_status(text: &str) {
    draw_rectangle(0.0, 0.0, screen_width(), 32.0, BLACK);
    draw_text(text, 12.0, 23.0, 26.0, WHITE);
}
