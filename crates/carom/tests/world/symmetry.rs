//! No preferred direction or unit: the same scene, mirrored, with y up or in metres, plays the same.

use carom::{Body, BodyId, Capsule, Circle, Filter, Platformer, Polygon, Rect, Response, Segment, Settings};
use carom::{Shape, TileGrid, TileId, Tuning, Up, Vec2, World, vec2};

use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::{DT, keys};

/// What each coordinate is multiplied by. The plain scene comes first. Powers of two leave the
/// scene's own numbers unrounded, so any difference is the library's.
const VIEWS: [Vec2; 5] =
    [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0 / 64.0, -1.0 / 64.0), vec2(-8.0, 8.0)];

struct View {
    scale: Vec2,
    dice: Dice,
    world: World,
}

impl View {
    fn new(seed: u64, scale: Vec2) -> Self {
        let up = if scale.y < 0.0 { Up::PositiveY } else { Up::NegativeY };
        let settings = Settings::default().length_unit(16.0 * scale.x.abs()).up(up);
        let mut view = Self { scale, dice: Dice::new(seed), world: World::with_settings(settings).unwrap() };
        let mut grid = TileGrid::new([0.0, 0.0], scale.abs() * 16.0).unwrap();
        for [x, y] in (-12..12_i32).flat_map(|x| (-12..12_i32).map(move |y| [x, y])) {
            if [x, y].iter().any(|index| [-12, 11].contains(index)) || (y > 0 && view.dice.chance(0.1)) {
                let flipped = |index: i32, by: f32| if by < 0.0 { -1 - index } else { index };
                grid.set([flipped(x, scale.x), flipped(y, scale.y)], TileId::FULL).unwrap();
            }
        }
        view.world.add(Body::tiles(grid)).unwrap();
        for _ in 0..12 {
            let at = view.dice.vector(1.0) * vec2(170.0, 90.0) + vec2(0.0, 80.0);
            let body = Body::fixed(view.shape(&KINDS, at, 40.0));
            view.world.add(if view.dice.chance(0.25) { body.one_way() } else { body }).unwrap();
        }
        view
    }

    fn shape(&mut self, kinds: &[crate::support::random::Kind], at: Vec2, size: f32) -> Shape {
        let (map, factor) = (|point: Vec2| point * self.scale, self.scale.x.abs());
        match self.dice.shape_among(kinds, at, size) {
            Shape::Rect(rect) => Rect::from_corners(map(rect.min), map(rect.max)).into(),
            Shape::Circle(ball) => Circle::new(map(ball.center), ball.radius * factor).into(),
            Shape::Capsule(pill) => Capsule::new(map(pill.a), map(pill.b), pill.radius * factor).into(),
            Shape::Segment(line) => Segment::new(map(line.a), map(line.b)).into(),
            Shape::Polygon(polygon) => {
                Polygon::new(polygon.vertices().iter().copied().map(map)).unwrap().into()
            }
            point => map(point.center()).into(),
        }
    }

    /// A shape in the free space at the top of the room.
    fn newcomer(&mut self) -> Shape {
        let at = vec2(self.dice.between(-100.0, 100.0), -100.0);
        self.shape(&KINDS_WITH_AREA, at, 10.0)
    }

    fn step(&mut self, id: BodyId) -> Vec2 {
        self.world.step(DT).unwrap();
        self.world.position(id).unwrap()
    }
}

/// `play` gives a list of points, which must be the same in every view.
fn assert_same_in_every_view(play: impl Fn(&mut View) -> Vec<Vec2>) {
    for_seeds(50, |seed| {
        let traces = VIEWS.map(|scale| play(&mut View::new(seed, scale)));
        for (trace, scale) in traces.iter().zip(VIEWS) {
            for (index, (found, &plain)) in trace.iter().zip(&traces[0]).enumerate() {
                let found = vec2(found.x / scale.x, found.y / scale.y);
                assert!(
                    found.distance(plain) <= 0.01,
                    "point {index} is {found:?} under {scale:?}, not {plain:?}"
                );
            }
        }
    });
}

#[test]
fn rays_and_sweeps() {
    assert_same_in_every_view(|view| {
        let cast = |_| {
            let (shape, delta) = (view.newcomer(), view.dice.vector(600.0) * view.scale);
            let ray = view.world.raycast(shape.center(), shape.center() + delta, Filter::default()).unwrap();
            let sweep = view.world.sweep(shape, delta, Filter::default()).unwrap();
            [ray, sweep].map(|hit| {
                hit.map_or([Vec2::ZERO; 2], |hit| [delta * hit.fraction, hit.normal * view.scale.x.abs()])
            })
        };
        (0..50).flat_map(cast).flatten().collect()
    });
}

#[test]
fn actors() {
    assert_same_in_every_view(|view| {
        let shape = view.newcomer();
        let id = view.world.add(Body::actor(shape)).unwrap();
        let go = |_| {
            let delta = (view.dice.vector(40.0) + vec2(0.0, 15.0)) * view.scale;
            let response =
                view.dice.pick(&[Response::Slide, Response::Slide, Response::Stop, Response::Bounce]);
            view.world.move_by(id, delta, response).unwrap().position
        };
        (0..80).map(go).collect()
    });
}

#[test]
fn platformers() {
    assert_same_in_every_view(|view| {
        let (shape, tuning) =
            (view.newcomer(), Tuning::default().wall_slide(true).wall_jump(true).dash(true));
        let mut hero = Platformer::spawn(&mut view.world, shape, tuning).unwrap();
        let mut trace = Vec::new();
        // The first key sets the facing, which otherwise starts to the right in every view.
        let mut input = keys("r");
        for _ in 0..30 {
            if view.scale.x < 0.0 {
                (input.left, input.right) = (input.right, input.left);
            }
            for _ in 0..10 {
                hero.update(&mut view.world, input, DT).unwrap();
                trace.push(view.step(hero.body()));
            }
            input = keys(view.dice.pick(&["", "l", "r", "l", "r", "lj", "rj", "j", "dj", "rx", "lux", "dx"]));
        }
        trace
    });
}

#[test]
fn single_dynamic_bodies() {
    assert_same_in_every_view(|view| {
        let body = Body::dynamic(view.newcomer()).velocity(view.dice.vector(400.0) * view.scale);
        let id = view.world.add(body.restitution(view.dice.pick(&[0.0, 0.5]))).unwrap();
        (0..150).map(|_| view.step(id)).collect()
    });
}
