//! Rendering a game: its camera and interpolation. Nothing here changes its course.

mod art;
mod backdrop;
mod characters;
pub mod chart;
mod effects;
pub mod film;
pub mod hud;
pub mod map;
mod mechanisms;
pub mod overlay;
mod props;
mod terrain;

use std::hash::Hasher;
use std::iter::zip;

use carom::{Camera, Follow, Rect, Result, Vec2, vec2};
use carom_game::{CameraStyle, Event, Game, Mode, Show, boxes_meet, feet_of};
use carom_levels::Role;
use fnv::FnvHasher;

use crate::picture::{Picture, corners};
pub use art::Art;
use effects::Effects;

/// The view in tiles. A window of another shape shows the same area.
const VIEW_TILES: Vec2 = Vec2::new(32.0, 18.0);
const SMALLEST_TILE_PIXELS: f32 = 2.0;

/// Where the things that move were after one step.
#[derive(Clone, Default)]
struct Poses {
    player: Vec2,
    props: Vec<Vec2>,
    enemies: Vec<Vec2>,
}

impl Poses {
    fn of(game: &Game) -> Self {
        Self {
            player: game.player().map_or(game.stage().bounds.center(), |player| player.bounds().center()),
            props: game.props().map(|(_, body)| body.position()).collect(),
            enemies: game.enemies().iter().map(|enemy| enemy.bounds.center()).collect(),
        }
    }
}

/// A camera on a game, with the memory that smooth motion and effects need.
pub struct View {
    pub art: Art,
    camera: Camera,
    before: Poses,
    now: Poses,
    /// How far the picture is from `before` to `now`.
    alpha: f32,
    effects: Effects,
}

impl View {
    /// A view for pictures of `size` pixels.
    pub fn new(game: &Game, art: Art, size: impl Into<Vec2>) -> Result<Self> {
        let (size, now) = (size.into(), Poses::of(game));
        let mut camera = Camera::new(size)?;
        camera.set_limits(Some(game.stage().bounds))?;
        camera.set_follow(match game.stage().settings.view.camera {
            CameraStyle::Locked => Follow::Locked,
            CameraStyle::Lag => Follow::lag(0.08),
            CameraStyle::Spring => Follow::spring(60.0, 9.0),
        })?;
        let mut view =
            Self { art, camera, before: now.clone(), now, alpha: 1.0, effects: Effects::default() };
        view.resize(game, size)?;
        view.camera.jump_to(view.now.player)?;
        Ok(view)
    }

    pub fn resize(&mut self, game: &Game, size: Vec2) -> Result<()> {
        let stage = game.stage();
        let whole_level = (size.x / stage.bounds.width()).min(size.y / stage.bounds.height());
        let close = (size.x * size.y / (VIEW_TILES.x * VIEW_TILES.y)).sqrt() / stage.unit;
        let zoom = match game.player() {
            Some(_) => close.max(whole_level.min(close * 2.0)),
            None => whole_level.min(close * 2.0).max(SMALLEST_TILE_PIXELS / stage.unit),
        };
        self.camera.set_view_size(size)?;
        self.camera.set_zoom(zoom * stage.settings.view.zoom.unwrap_or(1.0))
    }

    /// Lets the camera go a tile below the level, so that a bar along the bottom hides none of it.
    pub fn leave_room_below(&mut self, game: &Game) -> Result<()> {
        let stage = game.stage();
        self.camera.set_limits(Some(stage.bounds.union(stage.bounds.translated([0.0, stage.unit]))))
    }

    /// Takes in the step that the game has just made.
    pub fn observe(&mut self, game: &Game) {
        self.before = std::mem::replace(&mut self.now, Poses::of(game));
        self.effects.observe(game, self.before.player);
        if game.events().iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Teleport { .. })) {
            self.before.player = self.now.player;
        }
    }

    /// Takes in a step in which nothing moved.
    pub fn hold_still(&mut self) {
        self.before.clone_from(&self.now);
    }

    /// Takes in a state that does not follow from the last one.
    pub fn cut_to(&mut self, game: &Game) {
        self.now = Poses::of(game);
        self.hold_still();
        self.effects.bursts.clear();
    }

    /// Lets `seconds` pass, up to a moment `alpha` of the way through the last step.
    pub fn advance(&mut self, seconds: f32, alpha: f32) -> Result<()> {
        self.alpha = alpha;
        self.effects.advance(seconds);
        self.camera.update(self.before.player.lerp(self.now.player, alpha), seconds)
    }

    /// Takes in a step and moves to its end, as a run without a window does.
    pub fn follow(&mut self, game: &Game) -> Result<()> {
        self.observe(game);
        self.advance(game.stage().dt, 1.0)
    }

    pub fn visible(&self) -> Rect {
        self.camera.visible()
    }

    /// A finished picture, with the HUD.
    pub fn picture(&self, game: &Game) -> Picture {
        let mut picture = Picture::new(self.camera.view_size());
        self.draw(game, &mut picture);
        hud::draw(&mut picture, game, "");
        picture
    }

    /// Draws the world, and leaves the picture looking at it.
    pub fn draw(&self, game: &Game, picture: &mut Picture) {
        let stage = game.stage();
        let lag = |before: Vec2, now: Vec2| (before - now) * (1.0 - self.alpha);
        let time = game.seconds() - (1.0 - self.alpha) * stage.dt;
        let visible = self.visible();
        picture.look_at(visible.min, picture.size.x / visible.width());

        let (shown, things) = (self.art.shown_on(picture), stage.level.things());
        let is_plain = &|thing| shown == Show::Roles || !self.art.dresses(thing);
        let player = things.iter().position(|thing| thing.role() == Some(Role::Player));

        if shown == Show::Roles {
            match stage.settings.mode {
                Mode::Platformer => backdrop::draw_dusk(picture, stage),
                Mode::TopDown => backdrop::draw_floor(picture, stage),
            }
            props::draw_markers(picture, game, time, is_plain);
            terrain::draw(picture, game);
        } else {
            let moves = |thing: usize| {
                let role = things[thing].role();
                matches!(role, Some(Role::Enemy | Role::Mover | Role::Ball | Role::Crate))
                    || Some(thing) == player
            };
            picture.clear(self.art.background());
            self.art.draw(picture, visible, time, |thing| !moves(thing) && !game.is_gone(thing));
            props::draw_markers(picture, game, time, is_plain);
        }
        mechanisms::draw(picture, game, time, is_plain);
        props::draw_coins(picture, game, time, is_plain);

        // Draws a thing that has moved to `bounds` with its own art, unless it has none or is far out of view.
        let dress = |picture: &mut Picture, thing: usize, bounds: Rect, is_mirrored: bool| {
            let drawn = things[thing].bounds();
            if !boxes_meet(visible, bounds.expanded(drawn.size().length() + 4.0 * stage.unit))
                || is_plain(thing)
            {
                return false;
            }
            let feet = if Some(thing) == player { things[thing].feet() } else { feet_of(drawn) };
            self.art.draw_thing(picture, thing, feet_of(bounds) - feet, is_mirrored, time);
            if let (Show::Both, Some(role)) = (shown, things[thing].role()) {
                art::mark(picture, role, bounds);
            }
            true
        };
        let lags = |before, now| zip(before, now).map(|(&before, &now)| lag(before, now));
        for ((prop, body), lag) in game.props().zip(lags(&self.before.props, &self.now.props)) {
            if !dress(picture, prop.thing, body.bounds().translated(lag), false) {
                props::draw_prop(picture, stage, prop, &body, lag);
            }
        }
        let enemies =
            zip(game.enemies(), &stage.enemy_things).zip(lags(&self.before.enemies, &self.now.enemies));
        for ((enemy, &thing), lag) in enemies.filter(|((enemy, _), _)| enemy.is_alive()) {
            // Enemies set off to the left, and the player to the right. Each starts as it was drawn.
            if !dress(picture, thing, enemy.bounds.translated(lag), enemy.facing.x > 0.0) {
                characters::draw_enemy(picture, enemy, lag, time);
            }
        }
        self.effects.draw(picture);
        let lag = lag(self.before.player, self.now.player);
        if let Some(bounds) = characters::player_bounds(game, time).map(|bounds| bounds.translated(lag))
            && !player.is_some_and(|thing| dress(picture, thing, bounds, self.effects.faces_left))
        {
            characters::draw_player(picture, game, &self.effects, bounds, time);
        }
        draw_surround(picture, stage.bounds);
    }
}

/// Covers whatever lies beside and below a level that is smaller than the view.
fn draw_surround(picture: &mut Picture, level: Rect) {
    let [top_left, top_right, bottom_right, bottom_left] = corners(picture.visible().union(level));
    let sides = [
        (top_left, vec2(level.min.x, bottom_left.y)),
        (vec2(level.max.x, top_right.y), bottom_right),
        (vec2(bottom_left.x, level.max.y), bottom_right),
    ];
    for (a, b) in sides {
        picture.rect(Rect::from_corners(a, b), terrain::ROCK);
    }
}

/// A number from 0 to 1 that looks random, and is always the same for one place and purpose.
fn scatter(place: f32, purpose: u32) -> f32 {
    let mut hasher = FnvHasher::default();
    hasher.write(&(place + 0.0).to_le_bytes());
    hasher.write(&u64::from(purpose).to_le_bytes());
    let hash = hasher.finish();
    ((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f32 / (1 << 24) as f32
}

/// The whole multiples of `spacing` from just before `from` to just after `to`, as counts.
fn grid_lines(from: f32, to: f32, spacing: f32) -> impl Iterator<Item = f32> + Clone {
    ((from / spacing).floor() as i64 - 1..=(to / spacing).ceil() as i64).map(|line| line as f32)
}

/// The column and row of each cell of a grid in and just round `area`, row by row.
fn grid_cells(area: Rect, cell: Vec2) -> impl Iterator<Item = Vec2> {
    let columns = grid_lines(area.min.x, area.max.x, cell.x);
    grid_lines(area.min.y, area.max.y, cell.y).flat_map(move |row| columns.clone().map(move |x| vec2(x, row)))
}
