//! Drawing the player and the enemies.

use carom::{Rect, Vec2, vec2};
use carom_game::{Enemy, Game, Outcome, feet_of};

use super::effects::Effects;
use crate::picture::{Color, Picture, palette};

const SCARF: Color = Color::hex(0x3fb6f5);
const SHADE: Color = Color::hex(0xe3cbd2);
const DARK_CORAL: Color = Color::hex(0xb93662);

/// Places the parts of a figure: x runs from its back at -0.5 to its front, y from its feet at 0 up to 1.
struct Figure {
    feet: Vec2,
    size: Vec2,
    facing: f32,
}

impl Figure {
    fn at(&self, x: f32, y: f32) -> Vec2 {
        self.feet + vec2(x * self.facing * self.size.x, -y * self.size.y)
    }

    fn girth(&self) -> f32 {
        self.size.x.min(self.size.y)
    }

    fn part(&self, picture: &mut Picture, from: [f32; 2], to: [f32; 2], rounding: f32, color: Color) {
        let rect = Rect::from_corners(self.at(from[0], from[1]), self.at(to[0], to[1]));
        picture.rounded_rect(rect, rounding * self.girth(), color);
    }

    /// Two feet, which go round as `gait` grows and by as much as `stride` says.
    fn feet(&self, picture: &mut Picture, gait: f32, stride: f32, color: Color) {
        for side in [-1.0, 1.0] {
            let x = side * (0.22 * (1.0 - stride) + 0.3 * stride * gait.sin());
            let lift = (side * gait.cos()).max(0.0) * 0.12 * stride;
            self.part(picture, [x - 0.17, lift], [x + 0.17, lift + 0.2], 0.1, color);
        }
    }
}

/// The player's box, unless the player is gone or blinking.
pub fn player_bounds(game: &Game, time: f32) -> Option<Rect> {
    let player = game.player().filter(|_| game.outcome() != Outcome::Lost)?;
    (!player.is_shielded() || (time * 5.0).fract() <= 0.7).then(|| player.bounds())
}

pub fn draw_player(picture: &mut Picture, game: &Game, effects: &Effects, bounds: Rect, time: f32) {
    let Some(player) = game.player() else { return };
    let pace = if game.is_over() { Vec2::ZERO } else { player.velocity() / (game.stage().unit * 9.0) };
    let airborne = player.platformer().is_some_and(|hero| !hero.is_grounded() && !hero.is_climbing());
    let stretch = if airborne { (pace.y.abs() * 0.08).min(0.18) } else { (time * 3.0).sin() * 0.02 };
    let stretch = 1.0 + stretch - effects.squash;
    let size = vec2(bounds.width() * 1.1 / stretch, bounds.height() * 1.08 * stretch);
    let figure = Figure { feet: feet_of(bounds), size, facing: if effects.faces_left { -1.0 } else { 1.0 } };

    // The scarf hangs at rest and streams behind at speed.
    let mut knot = figure.at(-0.35, 0.36);
    let wind = (vec2(-0.35 * figure.facing, 0.3) - pace).normalize_or_zero();
    for link in [0.0, 1.0, 2.0, 3.0] {
        let flutter = (time * 16.0 - link * 1.3).sin() * 0.5 * pace.length().min(1.0);
        let next =
            knot + wind.rotate_angle(flutter) * (figure.girth() * (0.12 + 0.13 * pace.length().min(1.0)));
        picture.shape(carom::Capsule::new(knot, next, figure.girth() * (0.11 - link * 0.015)), SCARF);
        knot = next;
    }
    let (gait, stride) = if airborne { (1.0, 0.8) } else { (time * 20.0, pace.length().min(1.0)) };
    figure.feet(picture, gait, stride, SHADE);
    for ear in [-0.26, 0.14] {
        let sweep = pace.x.abs().min(1.0) * 0.16;
        let (root, tip) = (figure.at(ear, 0.9), figure.at(ear - 0.04 - sweep, 1.2 - sweep * 0.4));
        picture.shape(carom::Capsule::new(root, tip, figure.girth() * 0.11), palette::INK);
    }
    figure.part(picture, [-0.5, 0.13], [0.5, 1.0], 0.36, palette::INK);
    figure.part(picture, [-0.53, 0.28], [0.53, 0.44], 0.08, SCARF);
    let open = if (time / 3.0).fract() > 0.96 { 0.02 } else { 0.1 };
    let gaze = 0.69 - pace.y.clamp(-1.0, 1.0) * 0.04;
    for eye in [0.02, 0.3] {
        figure.part(picture, [eye - 0.06, gaze - open], [eye + 0.06, gaze + open], 0.06, palette::NIGHT);
    }
}

pub fn draw_enemy(picture: &mut Picture, enemy: &Enemy, lag: Vec2, time: f32) {
    let bounds = enemy.bounds.translated(lag);
    if !carom::overlaps(picture.visible(), bounds.expanded(bounds.height())) {
        return;
    }
    let gait = time * if enemy.is_chasing() { 22.0 } else { 11.0 };
    let size = vec2(bounds.width(), bounds.height() * (1.0 + 0.04 * (gait * 2.0).sin()));
    let figure = Figure { feet: feet_of(bounds), size, facing: enemy.facing.x.signum() };
    figure.feet(picture, gait, if enemy.velocity == Vec2::ZERO { 0.0 } else { 1.0 }, DARK_CORAL);
    figure.part(picture, [-0.54, 0.12], [0.54, 1.02], 0.42, DARK_CORAL);
    figure.part(picture, [-0.5, 0.26], [0.52, 1.02], 0.42, palette::CORAL);
    for (eye, slant) in [(-0.04, -0.06), (0.3, 0.06)] {
        picture.circle(figure.at(eye, 0.6), figure.girth() * 0.16, palette::INK);
        picture.circle(figure.at(eye + 0.04, 0.58), figure.girth() * 0.08, palette::NIGHT);
        let (back, front) = (figure.at(eye - 0.15, 0.77 - slant), figure.at(eye + 0.15, 0.77 + slant));
        picture.line(back, front, figure.girth() * 0.1, palette::NIGHT);
    }
    if enemy.is_chasing() {
        figure.part(picture, [-0.07, 1.5], [0.07, 1.95], 0.07, palette::GOLD);
        picture.circle(figure.at(0.0, 1.32), figure.girth() * 0.09, palette::GOLD);
    }
}
