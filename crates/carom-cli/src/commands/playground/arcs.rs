//! The arcs of a running jump, flown by the game's own controller over a level floor.

use carom::{Body, Input, LIMIT, Platformer, Rect, Result, Vec2, World, vec2};
use carom_game::{Game, Mode, feet_of};
use serde::Serialize;

use crate::picture::Picture;
use crate::picture::palette::{GOLD, INK, SKY};

/// A jump without gravity never ends.
const LONGEST_SECONDS: u32 = 6;
const MOST_POINTS: usize = 240;

#[derive(Serialize)]
pub struct Arcs {
    tapped: Flight,
    held: Flight,
    /// With each jump in the air made at the top of the one before.
    chained: Option<Flight>,
}

#[derive(Serialize)]
struct Flight {
    /// Of the feet, from where they left the floor.
    points: Vec<[f32; 2]>,
    height: f32,
    length: f32,
    seconds: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Tap,
    Hold,
    Chain,
}

impl Arcs {
    /// A game that is seen from above has none.
    pub fn of(game: &Game) -> Option<Self> {
        let stage = Some(game.stage()).filter(|stage| stage.settings.mode == Mode::Platformer)?;
        let fly = |press| fly(game, press).ok();
        let chained = (stage.abilities.air_jumps > 0).then_some(Press::Chain).and_then(fly);
        Some(Self { tapped: fly(Press::Tap)?, held: fly(Press::Hold)?, chained })
    }

    /// Dots that lead from the player's feet, while those are on the ground.
    pub fn draw(&self, picture: &mut Picture, game: &Game) {
        let Some(player) = game.player().filter(|_| !game.is_over()) else { return };
        let Some(hero) = player.platformer().filter(|hero| hero.is_grounded()) else { return };
        let (feet, pixel) = (feet_of(player.bounds()), picture.pixel());
        for (flight, color) in
            [(self.chained.as_ref(), SKY), (Some(&self.tapped), INK), (Some(&self.held), GOLD)]
        {
            for &[x, y] in flight.iter().flat_map(|flight| flight.points.iter().step_by(2)) {
                picture.circle(feet + vec2(x * hero.facing(), y), 2.0 * pixel, color.alpha(0.85));
            }
        }
    }
}

fn fly(game: &Game, press: Press) -> Result<Flight> {
    let stage = game.stage();
    let mut world = World::with_settings(
        carom::Settings::default().length_unit(stage.unit).gravity(game.world().gravity()),
    )?;
    world.add(Body::fixed(Rect::from_corners([-stage.player_size.x, 0.0], [LIMIT, stage.unit])))?;
    let mut hero = Platformer::spawn(&mut world, stage.player_at(Vec2::ZERO), stage.settings.tuning)?;
    hero.update(&mut world, Input::default(), stage.dt)?;
    hero.set_velocity([stage.abilities.run_speed, 0.0])?;

    let (mut points, mut is_down) = (vec![Vec2::ZERO], true);
    for _ in 0..LONGEST_SECONDS * stage.hz {
        hero.update(&mut world, Input::default().right(true).jump(is_down), stage.dt)?;
        world.step(stage.dt)?;
        points.push(feet_of(world.body(hero.body())?.bounds()));
        if hero.is_grounded() {
            break;
        }
        let lets_go =
            press == Press::Chain && is_down && hero.velocity().y >= 0.0 && hero.air_jumps_left() > 0;
        is_down = press != Press::Tap && !lets_go;
    }
    let (steps, last) = (points.len() - 1, points[points.len() - 1]);
    let stride = steps.div_ceil(MOST_POINTS);
    Ok(Flight {
        height: points.iter().fold(0.0, |height, point| height.max(-point.y)),
        length: last.x,
        seconds: steps as f32 * stage.dt,
        points: points[..steps].iter().step_by(stride).chain([&last]).map(|&point| point.into()).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::load::LevelArgs;

    #[test]
    fn a_held_jump_reaches_its_height_and_each_air_jump_adds_as_much() {
        let set = ["jump_height=100", "air_jumps=2"].map(str::to_owned).into();
        let setup = LevelArgs { set, ..LevelArgs::default() }.load().unwrap();
        let Arcs { tapped, held, chained } =
            Arcs::of(&setup.game(60, carom_game::Start::Anywhere).unwrap()).unwrap();
        assert!((held.height - 100.0).abs() < 0.5, "{}", held.height);
        assert!((chained.unwrap().height - 300.0).abs() < 2.0);
        assert!(tapped.height < 50.0 && tapped.length < held.length);
    }
}
