//! The pictures of the guide, and the contact sheet of the README.

use std::path::Path;

use anyhow::{Context, Result};
use carom::{Rect, Vec2, vec2};
use carom_game::DEFAULT_HZ;
use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::frame::draw_view;
use super::run::Run;
use super::scenes::ALL;
use crate::host::output;
use crate::picture::palette::{INK, PANEL};
use crate::picture::{Align, Picture, quantize, rasterize};

const PICTURE: Vec2 = vec2(480.0, 360.0);
const THUMBNAIL: Vec2 = vec2(240.0, 180.0);
/// A thumbnail with its name and margin.
const CELL: Vec2 = vec2(248.0, 212.0);
const COLUMNS: usize = 5;

pub fn write(directory: &Path) -> Result<()> {
    let folder = directory.join("demos");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;

    let margin = Vec2::splat(CELL.x - THUMBNAIL.x);
    let corner = |index: usize| margin + CELL * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
    let mut names = Picture::new(margin + CELL * vec2(COLUMNS as f32, ALL.len().div_ceil(COLUMNS) as f32));
    names.clear(PANEL);
    for (index, listing) in ALL.iter().enumerate() {
        let below = corner(index) + vec2(THUMBNAIL.x / 2.0, THUMBNAIL.y + 14.0);
        names.text(listing.name, below, 16.0, Align::Center, INK);
    }

    let mut sheet = rasterize(&names)?;
    for (index, listing) in ALL.into_iter().enumerate() {
        let mut run = Run::start(listing, &[], DEFAULT_HZ)?;
        while run.seconds() < listing.poster {
            run.step_by_script()?;
        }
        write_small_png(&folder.join(format!("{}.png", listing.name)), &still(&run, PICTURE)?)?;
        let (at, thumbnail) = (corner(index), still(&run, THUMBNAIL)?);
        let (paint, unchanged) = (PixmapPaint::default(), Transform::identity());
        sheet.draw_pixmap(at.x as i32, at.y as i32, thumbnail.as_ref(), &paint, unchanged, None);
    }
    write_small_png(&directory.join("demos.png"), &sheet)?;
    output::print(format_args!("wrote {}.png, and {} pictures in {0}", folder.display(), ALL.len()))
}

fn still(run: &Run, size: Vec2) -> Result<Pixmap> {
    let mut picture = Picture::new(size);
    draw_view(&mut picture, run, Rect::from_corner(Vec2::ZERO, size))?;
    rasterize(&picture)
}

/// With a palette, which makes these flat pictures a fraction of the size.
fn write_small_png(path: &Path, pixmap: &Pixmap) -> Result<()> {
    let (palette, indices) = quantize(pixmap.data().as_chunks().0);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()?;
    output::write_file(path, &bytes)
}
