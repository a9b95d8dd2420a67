//! Writes pictures as an animated GIF.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use carom::Vec2;
use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::Picture;
use super::raster::rasterize;
use crate::host::output::AtomicFile;

/// Frames are drawn and compressed this many at a time, on all cores.
const BATCH: usize = 32;
const TRANSPARENT: u8 = 255;

type Pixel = [u8; 4];

/// A looping GIF that appears under its name once it is finished.
pub struct Gif {
    encoder: Encoder<AtomicFile>,
    /// Pictures with their delays in hundredths of a second.
    waiting: Vec<(Picture, u16)>,
    last_written: Option<Pixmap>,
    seconds: f64,
}

impl Gif {
    /// Every frame must be `size` pixels large.
    pub fn create(path: &Path, size: Vec2) -> Result<Self> {
        let mut encoder = Encoder::new(AtomicFile::create(path)?, size.x as u16, size.y as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, waiting: Vec::new(), last_written: None, seconds: 0.0 })
    }

    pub fn push(&mut self, picture: Picture, seconds: f32) -> Result<()> {
        // Rounding the running time, not each delay, keeps the speed right.
        let start = (self.seconds * 100.0).round();
        self.seconds += f64::from(seconds);
        let delay = (self.seconds * 100.0).round() - start;
        // Browsers slow down any frame shorter than two hundredths.
        self.waiting.push((picture, (delay as u16).max(2)));
        if self.waiting.len() == BATCH {
            self.write_waiting()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_waiting()?;
        self.encoder.into_inner()?.commit()
    }

    fn write_waiting(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let drawn = waiting.par_iter().map(|(picture, _)| rasterize(picture));
        let mut pixmaps: Vec<Pixmap> = drawn.collect::<Result<_>>()?;
        let compress_at = |index: usize| {
            let previous = index.checked_sub(1).map(|before| &pixmaps[before]);
            let previous = previous.or(self.last_written.as_ref());
            compress(&pixmaps[index], previous, waiting[index].1)
        };
        let frames = (0..pixmaps.len()).into_par_iter().map(compress_at);
        for frame in frames.collect::<Result<Vec<_>>>()? {
            self.encoder.write_lzw_pre_encoded_frame(&frame)?;
        }
        self.last_written = pixmaps.pop();
        Ok(())
    }
}

fn compress(pixmap: &Pixmap, previous: Option<&Pixmap>, delay: u16) -> Result<Frame<'static>> {
    let pixels = pixmap.data().as_chunks::<4>().0;
    let (palette, mut indices) = quantize(pixels);
    if let Some(previous) = previous {
        let pairs = pixels.iter().zip(previous.data().as_chunks::<4>().0);
        let changes: Vec<u8> = (pairs.zip(&indices))
            .map(|((now, before), &index)| if now == before { TRANSPARENT } else { index })
            .collect();
        // Leaving out what is unchanged helps a still view and harms a scrolling one.
        let runs = |indices: &[u8]| indices.chunk_by(u8::eq).count();
        if runs(&changes) < runs(&indices) {
            indices = changes;
        }
    }
    let (width, height) = (pixmap.width().try_into()?, pixmap.height().try_into()?);
    let mut frame =
        Frame { delay, ..Frame::from_palette_pixels(width, height, indices, palette, Some(TRANSPARENT)) };
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

/// A palette and an index for each pixel. General quantisers shift flat colours from frame to
/// frame; this keeps the common ones exact, and rounds only the shades along soft edges.
pub fn quantize(pixels: &[Pixel]) -> (Vec<u8>, Vec<u8>) {
    const RARE: usize = 100;
    const NEAR_ENOUGH: u32 = 24 * 24;

    let mut counts = HashMap::<Pixel, usize>::new();
    for run in pixels.chunk_by(Pixel::eq) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut by_count: Vec<_> = counts.into_iter().collect();
    by_count.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));

    let mut palette: Vec<Pixel> = Vec::new();
    let mut index_of = HashMap::with_capacity(by_count.len());
    for (color, count) in by_count {
        let distances = palette.iter().map(|&entry| distance_squared(entry, color));
        let full = palette.len() == usize::from(TRANSPARENT);
        let index = match distances.zip(0..=u8::MAX).min() {
            Some((distance, index)) if full || (count < RARE && distance < NEAR_ENOUGH) => index,
            _ => {
                palette.push(color);
                (palette.len() - 1) as u8
            }
        };
        index_of.insert(color, index);
    }

    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(Pixel::eq) {
        indices.extend(std::iter::repeat_n(index_of[&run[0]], run.len()));
    }
    palette.resize(256, Pixel::default());
    let rgb = palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]);
    (rgb.collect(), indices)
}

fn distance_squared(a: Pixel, b: Pixel) -> u32 {
    (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum()
}
