//! An enemy that finds its own way to the pointer, with the graph that it plans on.

use carom::{Body, BodyId, Platformer, Rect, Result, Settings, Tuning, Vec2, World, vec2};
use carom_navigation::{Follower, GraphOptions, Link, LinkKind, PlatformGraph, Progress};

use super::prelude::*;
use crate::picture::Color;

const RUN_SPEED: Number = Number::new("run_speed", "px/s", 200.0, [50.0, 600.0], 25.0);
const JUMP_HEIGHT: Number = Number::new("jump_height", "px", 85.0, [0.0, 300.0], 10.0);
const AIR_JUMPS: Number = Number::new("air_jumps", "jumps", 1.0, [0.0, 3.0], 1.0).whole();

pub const LISTING: Listing = Listing {
    name: "hunt",
    caption: "every arc has been jumped by the real controller, so the enemy can trust its route",
    keys: &[("Pointer", "target"), ("Click", "add or remove a block")],
    numbers: &[RUN_SPEED, JUMP_HEIGHT, AIR_JUMPS],
    poster: 0.95,
    start,
};

const TILE: f32 = 25.0;
const SPIKES: u32 = 2;
const HOME: Rect = Rect { min: vec2(55.0, 553.0), max: vec2(74.0, 575.0) };
const MAP: [&str; 24] = [
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#####..................####H####",
    "#..........................H...#",
    "#..............###.........H...#",
    "#.......---................H...#",
    "#..........................H...#",
    "#..........................H...#",
    "#..........................H...#",
    "#..................----...######",
    "#..............................#",
    "#..............................#",
    "#---..######...................#",
    "#..............###.............#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#......................##......#",
    "#.........##...........##......#",
    "#.........##...........##...####",
    "#.........##..^^^^.....##...####",
    "################################",
];

struct Hunt {
    world: World,
    /// Each tile's letter and body.
    tiles: Vec<(u8, BodyId)>,
    enemy: Platformer,
    tuning: Tuning,
    graph: PlatformGraph,
    follower: Follower,
    target: Vec2,
    arrivals: usize,
}

fn tuning(numbers: &Numbers) -> Tuning {
    let tuning = Tuning::default().run_speed(numbers[RUN_SPEED]).jump_height(numbers[JUMP_HEIGHT]);
    tuning.air_jumps(numbers[AIR_JUMPS] as u32)
}

fn survey(world: &World, tuning: Tuning) -> PlatformGraph {
    let options = GraphOptions::default().area(VIEW).hazard_layers(SPIKES);
    PlatformGraph::new(world, HOME, tuning, options).expect("every number in its range can be played")
}

fn add_tile(world: &mut World, letter: u8, cell: Vec2) -> Result<(u8, BodyId)> {
    let part = |top: f32, height: f32| {
        Body::fixed(Rect::from_corner((cell + Vec2::Y * top) * TILE, [TILE, height * TILE]))
    };
    let body = match letter {
        b'-' => part(0.0, 0.3).one_way().layers(1),
        b'H' => part(0.0, 1.0).ladder().layers(1),
        b'^' => part(0.4, 0.6).sensor().layers(SPIKES),
        _ => part(0.0, 1.0).layers(1),
    };
    Ok((letter, world.add(body)?))
}

fn start(numbers: &Numbers) -> Result<Box<dyn Demo>> {
    let (mut world, mut tiles) = (World::with_settings(Settings::default().length_unit(TILE))?, Vec::new());
    for (row, letters) in MAP.iter().enumerate() {
        for (column, letter) in letters.bytes().enumerate().filter(|&(_, letter)| letter != b'.') {
            tiles.push(add_tile(&mut world, letter, vec2(column as f32, row as f32))?);
        }
    }
    let tuning = tuning(numbers);
    let (enemy, graph) = (Platformer::spawn(&mut world, HOME, tuning)?, survey(&world, tuning));
    let (follower, target) = (Follower::new(), HOME.center());
    Ok(Box::new(Hunt { world, tiles, enemy, tuning, graph, follower, target, arrivals: 0 }))
}

impl Hunt {
    fn toggle_tile(&mut self, at: Vec2) -> Result<()> {
        let cell = vec2((at.x / TILE).floor(), (at.y / TILE).floor());
        let area = Rect::from_corner(cell * TILE, [TILE, TILE]);
        let is_in_cell = |body| self.world.body(body).is_ok_and(|body| carom::overlaps(body.bounds(), area));
        match self.tiles.iter().position(|&(_, body)| is_in_cell(body)) {
            Some(index) => self.world.remove(self.tiles.remove(index).1)?,
            None if is_in_cell(self.enemy.body()) => {}
            None => self.tiles.push(add_tile(&mut self.world, b'#', cell)?),
        }
        Ok(())
    }
}

impl Demo for Hunt {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.target = controls.pointer.max(VIEW.min).min(VIEW.max);
        let edits = controls.clicked && self.target == controls.pointer;
        if edits {
            self.toggle_tile(self.target)?;
        }
        if edits || self.tuning != tuning(numbers) {
            self.tuning = tuning(numbers);
            self.enemy.set_tuning(&self.world, self.tuning)?;
            self.graph = survey(&self.world, self.tuning);
        }
        let was_there = self.follower.progress() == Progress::Arrived;
        let input = self.follower.input(&self.graph, &self.world, &self.enemy, self.target, dt);
        self.arrivals += usize::from(!was_there && self.follower.progress() == Progress::Arrived);
        let input = input.expect("the graph was made for this enemy");
        if self.enemy.update(&mut self.world, input, dt)?.moved.position.y > VIEW.max.y + TILE {
            self.world.set_position(self.enemy.body(), HOME.center())?;
            self.enemy.reset();
        }
        self.world.step(dt)
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        for &(letter, body) in &self.tiles {
            draw_tile(picture, letter, self.world.body(body)?.bounds());
        }
        self.graph
            .links()
            .iter()
            .for_each(|link| picture.path(link.points(), 1.5, color_of(link).alpha(0.4)));
        for link in self.follower.route(&self.graph) {
            picture.path(link.points(), 4.0, color_of(link));
        }
        let legend =
            [("walk", DIM), ("jump", GOLD), ("air jump", VIOLET), ("fall or drop", SKY), ("climb", MINT)];
        let spacing = (110.0 * picture.legible(14.0) / 14.0).min(160.0);
        for (index, (name, color)) in legend.into_iter().enumerate() {
            picture.text(name, [400.0 + spacing * (index as f32 - 2.0), 588.0], 14.0, Align::Center, color);
        }
        let bounds = self.world.body(self.enemy.body())?.bounds();
        picture.rounded_rect(bounds, 5.0, CORAL);
        for eye in [0.0, 6.0] {
            picture.circle(bounds.center() + vec2(eye * self.enemy.facing(), -3.0), 2.2, NIGHT);
        }
        sketch::pointer(picture, self.target);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let progress = match self.follower.progress() {
            Progress::Arrived => "arrived",
            Progress::NoWay => "no way",
            _ => "under way",
        };
        Ok(Report::of([Thing::body("enemy", "enemy", self.world.body(self.enemy.body())?)])
            .with("progress", Reading::Word(progress))
            .with("arrivals", Reading::Count(self.arrivals))
            .with("places", Reading::Count(self.graph.places().len()))
            .with("links", Reading::Count(self.graph.links().len())))
    }

    fn script(&self, seconds: f32) -> Controls {
        script::pointing(script::in_turn(
            &[[740.0, 80.0], [60.0, 80.0], [740.0, 510.0], [60.0, 560.0]],
            7.0,
            seconds,
        ))
    }
}

fn color_of(link: &Link) -> Color {
    match link.kind() {
        LinkKind::Jump => GOLD,
        LinkKind::AirJump => VIOLET,
        LinkKind::Fall | LinkKind::Drop => SKY,
        LinkKind::Climb => MINT,
        _ => DIM,
    }
}

fn draw_tile(picture: &mut Picture, letter: u8, bounds: Rect) {
    let at = |x: f32, y: f32| bounds.min + bounds.size() * vec2(x, y);
    match letter {
        b'-' => picture.rect(bounds, WOOD),
        b'H' => {
            let lines = [
                [0.15, 0.0, 0.15, 1.0],
                [0.85, 0.0, 0.85, 1.0],
                [0.15, 0.1, 0.85, 0.1],
                [0.15, 0.6, 0.85, 0.6],
            ];
            lines
                .into_iter()
                .for_each(|[x, y, to_x, to_y]| picture.line(at(x, y), at(to_x, to_y), 2.5, WOOD));
        }
        b'^' => [0.0, 0.5]
            .into_iter()
            .for_each(|x| picture.polygon([at(x, 1.0), at(x + 0.25, 0.0), at(x + 0.5, 1.0)], INK)),
        _ => picture.rect(bounds, STONE),
    }
}

#[cfg(test)]
mod tests {
    use crate::demos::run::Run;

    #[test]
    fn the_enemy_gets_to_each_corner_in_turn() -> anyhow::Result<()> {
        let mut run = Run::start(&super::LISTING, &[], 60)?;
        (0..27 * 60).try_for_each(|_| run.step_by_script())?;
        assert_eq!(serde_json::to_value(run.demo.report()?)?["arrivals"], 4);
        Ok(())
    }
}
