//! A run as an animated GIF.

use std::path::Path;

use anyhow::Result;
use carom::Input;
use carom_game::Game;

use crate::picture::Gif;
use crate::view::View;

const SIZE: [f32; 2] = [480.0, 270.0];
const FRAMES_A_SECOND: u64 = 15;
/// A longer run is sped up to fit.
const MOST_FRAMES: u64 = 1800;
const LAST_FRAME_SECONDS: f32 = 2.0;

/// Plays `inputs` from `start`, until they or the game end.
pub fn write_gif(
    path: &Path,
    start: &Game,
    inputs: impl IntoIterator<Item = Input, IntoIter: Clone>,
) -> Result<()> {
    let (inputs, stage) = (inputs.into_iter(), start.stage());
    let real_time = u64::from(stage.hz).div_ceil(FRAMES_A_SECOND);
    let mut game = start.clone();
    for input in inputs.clone() {
        if game.is_over() {
            break;
        }
        game.step(input)?;
    }
    let steps = game.steps() - start.steps();
    let stride = real_time.max(steps.div_ceil(MOST_FRAMES));

    let mut gif = Gif::create(path, SIZE.into())?;
    let mut view = View::new(start, SIZE)?;
    game.clone_from(start);
    for (step, input) in (0..steps).zip(inputs) {
        if step % stride == 0 {
            gif.push(view.picture(&game), real_time as f32 * stage.dt)?;
        }
        game.step(input)?;
        view.follow(&game)?;
    }
    gif.push(view.picture(&game), LAST_FRAME_SECONDS)?;
    gif.finish()
}
