//! The built-in level, and what bare `carom` does with it.

#[cfg(test)]
mod route;

use std::path::Path;

use anyhow::Result;
use carom_game::{DEFAULT_HZ, Game, Recording, Start};

use super::load::LevelArgs;
use super::play::{Play, PlayArgs};
use super::trace;
use crate::host::output;
use crate::view::{Art, film};
use crate::window::{self, NO_DISPLAY};

pub fn game() -> Result<Game> {
    LevelArgs::default().load()?.start(DEFAULT_HZ, Start::Anywhere)
}

/// Inputs that reach the goal.
pub fn route() -> Result<Recording> {
    Ok(Recording::parse(include_str!("../../../assets/dusk.input"))?)
}

/// Plays the level in a window or, where there can be none, to a GIF.
pub fn run() -> Result<()> {
    window::show(Play::new(PlayArgs::default())?, play_to_gif)
}

fn play_to_gif() -> Result<()> {
    output::note(format_args!("{NO_DISPLAY}, so the built-in level plays itself from recorded inputs"));
    let (start, route) = (game()?, route()?);
    let mut game = start.clone();
    route.iter().try_for_each(|input| game.step(input))?;
    film::write_gif(
        Path::new("carom.gif"),
        &start,
        Art::none(start.stage().level.clone()),
        &route,
        game.steps(),
    )?;
    output::print(trace::Summary::of(&game))?;
    output::print("wrote carom.gif")?;
    output::print(
        "To render a demo: carom demo bounce --steps 300 --gif bounce.gif (carom demo --list names them)",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use carom_game::{Outcome, Timeline};

    #[test]
    fn the_recorded_inputs_win_without_losing_a_life() {
        let mut game = game().unwrap();
        let lives = game.lives();
        route().unwrap().iter().for_each(|input| game.step(input).unwrap());
        let advice = "record them anew: cargo test -p carom-cli --bin carom -- --ignored record_the_route";
        assert_eq!((game.outcome(), game.lives()), (Outcome::Won, lives), "{advice}");
    }

    #[test]
    fn a_copy_made_at_any_moment_has_the_same_future() {
        let (mut game, mut copy) = (game().unwrap(), game().unwrap());
        for input in route().unwrap().iter() {
            if game.steps() % 97 == 0 {
                copy.step(input.left(true)).unwrap();
                copy.clone_from(&game);
            }
            game.step(input).unwrap();
            copy.step(input).unwrap();
            assert_eq!((copy.hash(), copy.events()), (game.hash(), game.events()));
        }
    }

    #[test]
    fn rewinding_restores_each_earlier_state_and_its_inputs() {
        let mut timeline = Timeline::new(Recording::default(), game().unwrap());
        let mut hashes = vec![timeline.game().hash()];
        for input in route().unwrap().iter() {
            timeline.step(input).unwrap();
            hashes.push(timeline.game().hash());
        }
        while timeline.game().steps() > 0 {
            let target = timeline.game().steps().saturating_sub(47);
            timeline.rewind(47).unwrap();
            assert_eq!(timeline.game().hash(), hashes[target as usize]);
            assert_eq!(timeline.recording().steps(), target);
        }
    }
}
