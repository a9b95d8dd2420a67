//! The nasty worlds. Each is a sealed room cut in two by a hairline wall, so a body that gets
//! through anything thin ends up where it cannot be.

use std::collections::BTreeSet;

use carom::{Body, BodyId, Capsule, Circle, Outline, Platformer, Polygon, Rect, Segment, Settings, Shape};
use carom::{TopDown, Tuning, Vec2, World, vec2};

use crate::support::ledger::{Piece, Sheet, palette, pieces_of};
use crate::support::oracle::Figure;
use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA};
use crate::support::tolerance;

/// Half the size of the room.
pub const HALF: f32 = 160.0;

/// The layer of bodies that pass through each other.
const GHOSTS: u32 = 2;

pub enum Role {
    Actor,
    Platformer(Box<Platformer>),
    TopDown(Box<TopDown>),
    Dynamic,
}

pub struct Member {
    pub id: BodyId,
    pub role: Role,
    /// The side of the dividing wall that it must stay on.
    pub on_left: bool,
    /// Where it was when last checked.
    pub figure: Figure,
    pub input: carom::Input,
    /// Whether an event has reported it crushed, and the world still says that it is.
    pub crushed: bool,
}

pub struct Trial {
    pub dice: Dice,
    pub world: World,
    pub dt: f32,
    pub tolerance: f64,
    pub verbose: bool,
    pub divider: Segment,
    pub fixed: Vec<Piece>,
    pub sensors: Vec<Piece>,
    pub movers: Vec<BodyId>,
    pub cast: Vec<Member>,
    /// Each sensor and body that has had an enter event and no exit.
    pub visits: BTreeSet<(BodyId, BodyId)>,
    /// Each sensor and body that must have an enter event from the next step.
    pub crossings: BTreeSet<(BodyId, BodyId)>,
    /// The width and height of the exact-fit gaps, and of some bodies.
    fit: Vec2,
}

impl Trial {
    pub fn new(seed: u64, verbose: bool) -> Self {
        let mut dice = Dice::anywhere(seed);
        let gravity = dice.pick(&[900.0, 900.0, 900.0, 0.0, 20_000.0]);
        let settings = Settings::default().gravity([0.0, gravity]).sleep(dice.chance(0.7));
        let across = |dice: &mut Dice, y: f32| dice.origin + vec2(dice.length(-60.0, 60.0), y);
        let mut trial = Self {
            world: World::with_settings(settings).unwrap(),
            dt: 1.0 / dice.pick(&[60.0, 60.0, 30.0, 144.0]),
            tolerance: tolerance(Figure::of(dice.origin).extent() + f64::from(HALF)),
            verbose,
            divider: Segment::new(across(&mut dice, -HALF - 4.0), across(&mut dice, HALF + 4.0)),
            fit: vec2(dice.length(6.0, 20.0), dice.length(6.0, 24.0)),
            fixed: Vec::new(),
            sensors: Vec::new(),
            movers: Vec::new(),
            cast: Vec::new(),
            visits: BTreeSet::new(),
            crossings: BTreeSet::new(),
            dice,
        };
        trial.log(format_args!("{settings:?}, dt {}", trial.dt));
        trial.add_walls();
        for _ in 0..trial.dice.pick(&[2, 8, 16]) {
            trial.add_feature();
        }
        for _ in 0..trial.dice.pick(&[0, 0, 1, 4]) {
            trial.add_mover();
        }
        for _ in 0..trial.dice.pick(&[3, 12, 30]) {
            trial.add_member();
        }
        trial
    }

    pub fn log(&self, line: std::fmt::Arguments) {
        if self.verbose {
            println!("  {line}");
        }
    }

    fn add(&mut self, body: Body) -> BodyId {
        let id = self.world.add(body.clone()).unwrap();
        self.log(format_args!("{id:?} = {body:?}"));
        id
    }

    fn add_fixed(&mut self, outline: impl Into<Outline>, dress: fn(Body) -> Body) {
        let outline = outline.into();
        let body = self.add(dress(Body::fixed(outline.clone())));
        let view = self.world.body(body).unwrap();
        let (one_way, list) =
            (view.is_one_way(), if view.is_sensor() { &mut self.sensors } else { &mut self.fixed });
        list.extend(outline.parts().iter().map(|part| Piece {
            body,
            cell: None,
            figure: Figure::of(part),
            one_way,
        }));
    }

    fn add_solid(&mut self, outline: impl Into<Outline>) {
        self.add_fixed(outline, |body| body);
    }

    fn add_walls(&mut self) {
        self.add_solid(self.divider);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from);
        for side in corners.windows(2) {
            let [a, b] = [side[0], side[1]].map(|corner| self.dice.origin + corner * HALF);
            let outward = (side[0] + side[1]) * 0.5 * self.dice.pick(&[0.0, 0.5, 2.0, 30.0]);
            let cuts = self.dice.pick(&[1, 1, 7]);
            let cut = |index: u8| {
                if index == cuts { b } else { a + (b - a) * (f32::from(index) / f32::from(cuts)) }
            };
            for (a, b) in (0..cuts).map(|index| (cut(index), cut(index + 1))) {
                if outward == Vec2::ZERO {
                    self.add_solid(Segment::new(a, b));
                } else {
                    self.add_solid(Rect::from_corners(a, b + outward));
                }
            }
        }
    }

    fn add_feature(&mut self) {
        let dice = &mut self.dice;
        let (at, arm, other_arm) = (dice.place(HALF), dice.delta(120.0), dice.vector(25.0));
        let (shape, plank) =
            (dice.shape_among(&KINDS, at, 40.0), vec2(dice.length(20.0, 90.0), dice.length(0.1, 6.0)));
        match dice.below(12) {
            0 | 1 => self.add_tiles(at),
            2 => {
                self.add_solid(Segment::new(at, at + arm));
                self.add_solid(Segment::new(at, at + arm + other_arm));
            }
            3 => {
                let (near, gap) = (Rect::from_corner(at, [30.0, 30.0]), self.fit + Vec2::splat(30.0));
                self.add_solid(near);
                self.add_solid(near.translated([gap.x, 0.0]));
                self.add_solid(near.translated([0.0, gap.y]));
            }
            4 => {
                let hills =
                    (0..8u8).map(|index| at + vec2(f32::from(index) * 24.0, dice.length(-14.0, 14.0)));
                let hills = Outline::polyline(hills).unwrap();
                self.add_solid(hills);
            }
            5 => {
                let rock = Outline::polygon(dice.ring(at, 9, 30.0, 60.0)).unwrap();
                self.add_solid(rock);
            }
            6 => self.add_fixed(Rect::from_corner(at, plank), Body::one_way),
            7 => self.add_fixed(Segment::new(at, at + arm), Body::one_way),
            8 => self.add_fixed(Rect::from_corner(at, plank), |body| body.conveyor(80.0).friction(0.3)),
            9 => self.add_fixed(shape, Body::sensor),
            _ => self.add_solid(shape),
        }
    }

    fn add_tiles(&mut self, at: Vec2) {
        let size = self.dice.pick(&[vec2(16.0, 16.0), vec2(10.3, 7.7), self.fit]);
        let mut sheet = Sheet::new(at, size, palette(size));
        for cell in (-5..5).flat_map(|x| (-2..2).map(move |y| [x, y])) {
            if self.dice.chance(if cell[1] == 1 { 0.9 } else { 0.3 }) {
                sheet.cells.insert(cell, self.dice.chance(0.4).then(|| self.dice.below(5)));
            }
        }
        self.log(format_args!("{sheet:?}"));
        let id = self.world.add(sheet.body()).unwrap();
        self.fixed.extend(sheet.pieces(id));
    }

    fn add_mover(&mut self) {
        let at = self.dice.place(HALF);
        let plank = Rect::from_corner(at, [self.dice.length(20.0, 90.0), self.dice.length(0.5, 16.0)]).into();
        let other = self.dice.shape_among(&KINDS_WITH_AREA, at, 30.0);
        let body = Body::mover(self.dice.pick::<Shape>(&[plank, plank, other]));
        let body = if self.dice.chance(0.25) { body.one_way() } else { body };
        let id = self.add(body);
        self.movers.push(id);
    }

    pub fn mover_pieces(&self) -> Vec<Piece> {
        self.movers.iter().flat_map(|&id| pieces_of(&self.world, id)).collect()
    }

    /// A shape in a free place, if one turns up.
    fn free_shape(&mut self) -> Option<Shape> {
        let (at, size) = (self.dice.place(HALF - 30.0), self.dice.pick(&[2.0, 8.0, 8.0, 14.0]));
        let shape = match self.dice.below(7) {
            0 | 1 => Rect::from_corner(at, self.fit).into(),
            2 => Capsule::new(at, at + vec2(0.0, size), size / 2.0).into(),
            3 => Circle::new(at, self.dice.length(0.5, size)).into(),
            4 => Polygon::new([at, at + vec2(size, 0.0), at + vec2(0.0, -size)]).ok()?.into(),
            _ => self.dice.shape_among(&KINDS_WITH_AREA, at, size),
        };
        let (figure, movers) = (Figure::of(shape), self.mover_pieces());
        let pieces = self.fixed.iter().chain(&movers).map(|piece| &piece.figure);
        let mut others = pieces.chain(self.cast.iter().map(|member| &member.figure));
        others.all(|other| !figure.is_near(other, 0.0) || figure.gap(other) > 0.0).then_some(shape)
    }

    pub fn add_member(&mut self) {
        let Some(shape) = (0..20).find_map(|_| self.free_shape()) else { return };
        let dice = &mut self.dice;
        let kind = dice.below(4);
        let mut body = if kind < 2 {
            Body::actor(shape)
        } else {
            let body = Body::dynamic(shape).mass(dice.pick(&[1.0, 1.0, 0.1, 50.0]));
            let body = body.restitution(dice.pick(&[0.0, 0.0, 0.6, 1.0])).friction(dice.pick(&[0.0, 0.5]));
            if dice.chance(0.1) { body.bullet() } else { body }
        };
        if dice.chance(0.3) {
            body = body.layers(GHOSTS).mask(!GHOSTS);
        }
        let tuning = Tuning::default().wall_slide(true).wall_jump(true).dash(true);
        let tuning =
            tuning.run_speed(dice.pick(&[144.0, 144.0, 2000.0])).step_height(dice.pick(&[0.0, 4.0, 9.0]));
        let id = self.add(body);
        let role = match kind {
            0 => Role::Actor,
            1 if self.dice.chance(0.2) => {
                Role::TopDown(TopDown::attach(&self.world, id, tuning).unwrap().into())
            }
            1 => Role::Platformer(Platformer::attach(&self.world, id, tuning).unwrap().into()),
            _ => Role::Dynamic,
        };
        let figure = Figure::of(shape);
        let on_left = self.is_on_left(&figure);
        self.cast.push(Member { id, role, on_left, figure, input: carom::Input::default(), crushed: false });
    }
}
