//! Rendering a replay as an animated GIF.

use std::path::Path;

use anyhow::Result;
use carom_game::{Game, Recording};

use crate::picture::Gif;
use crate::view::{Art, View};

const SIZE: [f32; 2] = [480.0, 270.0];
const FRAMES_A_SECOND: u64 = 15;
/// A longer run is sped up to fit.
const MOST_FRAMES: u64 = 1800;
const LAST_FRAME_SECONDS: f32 = 2.0;

/// Plays the first `steps` steps of `inputs` from `start`.
pub fn write_gif(path: &Path, start: &Game, art: Art, inputs: &Recording, steps: u64) -> Result<()> {
    let (mut game, stage) = (start.clone(), start.stage());
    let real_time = u64::from(stage.hz).div_ceil(FRAMES_A_SECOND);
    let stride = real_time.max(steps.div_ceil(MOST_FRAMES));
    let mut gif = Gif::create(path, SIZE.into())?;
    let mut view = View::new(start, art, SIZE)?;
    for step in 0..steps {
        if step % stride == 0 {
            gif.push(view.picture(&game), real_time as f32 * stage.dt)?;
        }
        game.step(inputs.at(step))?;
        view.follow(&game)?;
    }
    gif.push(view.picture(&game), LAST_FRAME_SECONDS)?;
    gif.finish()
}
