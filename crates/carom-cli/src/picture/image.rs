//! Decoded images, and drawing a part of one in software.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use carom::{Rect, Vec2, vec2};
use image::ImageFormat;
use tiny_skia::Pixmap;

use super::Color;

/// The largest texture that graphics cards commonly take.
const LONGEST_SIDE: u32 = 16_384;
/// Samples along each side of a pixel that covers several of the image's.
const MOST_SAMPLES: f32 = 4.0;

/// Pixels in sRGB with straight alpha, row by row.
pub struct Image {
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Image {
    /// Its size is checked against `room`, in pixels, before any is decoded. `format` is for a file whose
    /// content does not tell.
    pub fn decode(file: &[u8], format: Option<ImageFormat>, key: Option<[u8; 3]>, room: u64) -> Result<Self> {
        let Some(format) = image::guess_format(file).ok().or(format) else {
            bail!("it is not a PNG, JPEG, GIF, BMP or TGA file");
        };
        let reader = || image::io::Reader::with_format(Cursor::new(file), format);
        let (width, height) = reader().into_dimensions()?;
        ensure!(
            width.max(height) <= LONGEST_SIDE && u64::from(width) * u64::from(height) <= room,
            "at {width} × {height} pixels it is too large"
        );
        ensure!(width.min(height) > 0, "it is empty");
        let mut pixels = reader().decode()?.into_rgba8();
        pixels
            .pixels_mut()
            .filter(|pixel| key.is_some_and(|key| pixel.0[..3] == key))
            .for_each(|pixel| pixel.0[3] = 0);
        Ok(Self { size: pixels.dimensions().into(), bytes: pixels.into_raw() })
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_corner(Vec2::ZERO, self.size.map(|side| side as f32))
    }
}

/// A part of an image on a picture.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub image: Arc<Image>,
    /// It lies within the image.
    pub source: Rect,
    /// Where the top left, top right, bottom right and bottom left of that go.
    pub corners: [Vec2; 4],
}

impl Stamp {
    /// Its corners on a screen with `density` pixels to each of the picture's. Upright edges are moved to
    /// whole pixels, so that no pixel is shared with a neighbour or left between the two.
    pub fn snapped(&self, density: f32) -> [Vec2; 4] {
        let [a, b, ..] = self.corners;
        let whole = |along: f32| (along * density + 0.5).floor() / density;
        let is_upright = a.x == b.x || a.y == b.y;
        self.corners.map(|corner| if is_upright { vec2(whole(corner.x), whole(corner.y)) } else { corner })
    }

    /// Draws it on an opaque pixmap. Enlarged, its pixels stay sharp; reduced, they are averaged.
    pub(super) fn draw(&self, pixmap: &mut Pixmap, Color(tint): Color) {
        let corners @ [origin, right, _, below] = self.snapped(1.0);
        let (across, down, size) = (right - origin, below - origin, self.source.size());
        if across.perp_dot(down) == 0.0 {
            return;
        }
        // From a pixel of the picture to one of the source.
        let to_source =
            [across * (size.x / across.length_squared()), down * (size.y / down.length_squared())];
        let samples =
            (to_source[0].length().max(to_source[1].length()) - 0.25).ceil().clamp(1.0, MOST_SAMPLES) as u32;
        let [first, last] = [self.source.min, self.source.max - Vec2::splat(0.01)];
        let (texels, stride) = (self.image.bytes.as_chunks::<4>().0, self.image.size[0] as usize);
        let texel = |point: Vec2| {
            let at = (first + vec2(point.dot(to_source[0]), point.dot(to_source[1]))).min(last).max(first);
            texels[at.y as usize * stride + at.x as usize].map(u32::from)
        };

        let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
        let [min, max] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(origin, pick));
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for y in min.y as usize..(max.y.ceil() as usize).min(height) {
            for x in min.x as usize..(max.x.ceil() as usize).min(width) {
                let corner = vec2(x as f32, y as f32) - origin;
                let [u, v] = to_source.map(|axis| (corner + Vec2::splat(0.5)).dot(axis));
                if !((0.0..size.x).contains(&u) && (0.0..size.y).contains(&v)) {
                    continue;
                }
                let mut sum = [0; 4];
                for sample in 0..samples * samples {
                    let within =
                        [sample % samples, sample / samples].map(|step| (step as f32 + 0.5) / samples as f32);
                    let [red, green, blue, alpha] = texel(corner + Vec2::from(within));
                    let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
                    sum = std::array::from_fn(|channel| sum[channel] + weighted[channel]);
                }
                let weight = f32::from(tint[3]) / (255.0 * 255.0 * (samples * samples) as f32);
                let left = 1.0 - sum[3] as f32 * weight;
                for (channel, under) in pixels[y * width + x][..3].iter_mut().enumerate() {
                    let own = sum[channel] as f32 * weight * f32::from(tint[channel]) / 255.0;
                    *under = (own + f32::from(*under) * left + 0.5) as u8;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Picture, corners, rasterize};
    use super::*;

    #[test]
    fn tiles_show_no_gap_and_none_of_their_neighbours_in_the_sheet_at_any_zoom() {
        // A white tile of 2 × 2 in a red sheet.
        let color = |index: usize| if [5, 6, 9, 10].contains(&index) { [255; 4] } else { [255, 0, 0, 255] };
        let image = Arc::new(Image { size: [4, 4], bytes: (0..16).flat_map(color).collect() });
        for step in 1..120 {
            let mut picture = Picture::new([24.0, 24.0]);
            picture.look_at([step as f32 * 0.037; 2], 0.3 + step as f32 * 0.071);
            for (x, y) in (0..50 * 50).map(|cell| (cell % 50, cell / 50)) {
                let mut place = corners(Rect::from_corner([x as f32 * 2.0, y as f32 * 2.0], [2.0; 2]));
                place.rotate_left(x % 4);
                picture.image(&image, Rect::from_corner([1.0; 2], [2.0; 2]), place, Color::WHITE);
            }
            assert!(rasterize(&picture).unwrap().data().iter().all(|&channel| channel == 255), "{step}");
        }
    }
}
