//! Finding the way: through mazes, beside the `pathfinding` crate's A*, and through platform levels.

use std::fmt;
use std::hint::black_box;

use carom::{Body, Circle, Platformer, Rect, TileGrid, TileId, Tuning, Vec2, World};
use carom_navigation::{FlowField, Follower, GraphOptions, GridOptions, NavGrid, PathFinder, PlatformGraph};
use fastrand::Rng;
use pathfinding::prelude::astar;

use crate::engines::CHARACTER;
use crate::race::{self, Answer, Contender, Outcome, Rules};
use crate::report::{Figure, Target, duration};
use crate::scenes::maze::{Maze, Problem};
use crate::scenes::tile_map::TileMap;
use crate::scenes::{DT, TILE};

/// The length of each path in cells, and how many are the published ones.
struct Lengths(Vec<f64>, String);

impl Lengths {
    fn of(mazes: &[Maze], lengths: Vec<f64>) -> Self {
        let published = mazes.iter().flat_map(|maze| &maze.problems).map(|problem| problem.shortest);
        let checked: Vec<bool> = published.zip(&lengths).filter_map(|(a, &b)| Some(is_same(a?, b))).collect();
        assert!(checked.iter().all(|&is_right| is_right), "a path is not of its published length");
        let summary = format!("{} paths in {}, {} as published", lengths.len(), mazes[0].name, checked.len());
        Self(lengths, summary)
    }
}

fn is_same(a: f64, b: f64) -> bool {
    race::within(1e-6, a, b)
}

impl Answer for Lengths {
    fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(&a, &b)| is_same(a, b))
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.1)
    }
}

fn survey(maze: &Maze, world: &World) -> NavGrid {
    NavGrid::new(world, maze.area(), Circle::new(Vec2::ZERO, 0.4 * TILE), GridOptions::default()).unwrap()
}

/// One operation is one problem. Carom's time includes making its grid and pulling the path straight.
pub fn maze(rules: Rules) -> Outcome {
    let mazes = &Maze::all();
    let count = mazes.iter().map(|maze| maze.problems.len()).sum();
    let carom = Contender::new("Carom", || {
        let worlds: Vec<World> = mazes.iter().map(Maze::world).collect();
        move || {
            let (mut finder, mut lengths) = (PathFinder::new(), Vec::new());
            let seconds = race::time(count, || {
                for (maze, world) in mazes.iter().zip(&worlds) {
                    let grid = survey(maze, world);
                    for &Problem { start, goal, .. } in &maze.problems {
                        let path = finder.find(&grid, maze.center(start), maze.center(goal)).unwrap();
                        lengths.push(f64::from(path.grid_cost() / TILE));
                    }
                }
            });
            (seconds, Lengths::of(mazes, lengths))
        }
    });
    let peer = Contender::new("pathfinding A*", || {
        let boards: Vec<Board> = mazes.iter().map(Board::new).collect();
        move || {
            let mut lengths = Vec::new();
            let solve = |(maze, board): (&Maze, &Board)| {
                lengths.extend(maze.problems.iter().map(|it| board.shortest(it)))
            };
            let seconds = race::time(count, || mazes.iter().zip(&boards).for_each(solve));
            (seconds, Lengths::of(mazes, lengths))
        }
    });
    // A window of the peer's takes seconds.
    race::run(Rules { windows: rules.windows.min(2), ..rules }, 5.0, vec![carom, peer])
}

/// A maze at its best for A*: numbered cells inside a border, and whole-number costs.
struct Board {
    stride: i32,
    free: Vec<bool>,
}

impl Board {
    const COSTS: [u64; 2] = [470_832, 665_857];

    fn new(maze: &Maze) -> Self {
        let border = || vec![false; maze.size[0] + 2];
        let rows = maze.free.chunks(maze.size[0]).map(|row| [&[false], row, &[false]].concat());
        Self {
            stride: maze.size[0] as i32 + 2,
            free: [border()].into_iter().chain(rows).chain([border()]).flatten().collect(),
        }
    }

    fn shortest(&self, problem: &Problem) -> f64 {
        let stride = self.stride;
        let [start, goal] =
            [problem.start, problem.goal].map(|[x, y]| (y as i32 + 1) * stride + x as i32 + 1);
        let steps = [
            [1, 0],
            [-1, 0],
            [0, stride],
            [0, -stride],
            [1, stride],
            [-1, stride],
            [1, -stride],
            [-1, -stride],
        ];
        let successors = |&cell: &i32| {
            let is_open =
                move |&[x, y]: &[i32; 2]| [x, y, x + y].iter().all(|step| self.free[(cell + step) as usize]);
            steps
                .into_iter()
                .filter(is_open)
                .map(move |[x, y]| (cell + x + y, Self::COSTS[usize::from(x * y != 0)]))
        };
        let octile = |&cell: &i32| {
            let [x, y] = [(cell % stride).abs_diff(goal % stride), (cell / stride).abs_diff(goal / stride)]
                .map(u64::from);
            x.abs_diff(y) * Self::COSTS[0] + x.min(y) * Self::COSTS[1]
        };
        astar(&start, successors, octile, |&cell| cell == goal)
            .map_or(f64::NAN, |(_, cost)| cost as f64 / Self::COSTS[0] as f64)
    }
}

/// 200 × 50 tiles of the benchmarks' map: floors with gaps, and over a hundred platforms between them.
fn platform_level() -> World {
    let (mut world, mut tiles) = (World::new(), TileGrid::new(Vec2::ZERO, Vec2::splat(TILE)).unwrap());
    for cell in TileMap::generate().cells().filter(|&[x, y]| x < 200 && y < 50) {
        tiles.set(cell.map(|at| at as i32), TileId::FULL).unwrap();
    }
    world.add(Body::tiles(tiles)).unwrap();
    world
}

/// What navigation costs a game, against the time that a level may take to load or a frame to run.
pub fn costs(rules: Rules) -> Vec<Figure> {
    const CROWD: usize = 10_000;
    const HUNTERS: usize = 100;
    const STEPS: usize = 600;
    let (maze, mut rng) = (Maze::all().swap_remove(0), Rng::with_seed(13));
    let (world, level, shape) = (maze.world(), platform_level(), Rect::from_center(Vec2::ZERO, CHARACTER));
    let build = || PlatformGraph::new(&level, shape, Tuning::default(), GraphOptions::default()).unwrap();
    let (grid, graph, goal) = (survey(&maze, &world), build(), maze.center(maze.problems[0].goal));
    let (mut changed, mut field, mut aimed) = (grid.clone(), FlowField::new(), FlowField::new());
    aimed.aim(&grid, goal).unwrap();
    let free: Vec<Vec2> = grid.places().map(|(at, _)| at).collect();
    let crowd: Vec<Vec2> =
        (0..CROWD).map(|_| free[rng.usize(..free.len())] + Vec2::splat(rng.f32())).collect();

    let (mut arena, places) = (level.clone(), graph.places().collect::<Vec<_>>());
    let spawn = |_| {
        let start = places[rng.usize(..places.len())];
        let body = arena.add(Body::actor(shape.translated(start)).layers(2).mask(1)).unwrap();
        let target = rng.choice(graph.reachable(start).unwrap()).unwrap();
        (Platformer::attach(&arena, body, Tuning::default()).unwrap(), Follower::new(), target)
    };
    let hunters: Vec<_> = (0..HUNTERS).map(spawn).collect();
    let mut hunt = || {
        let (mut world, mut hunters) = (arena.clone(), hunters.clone());
        race::time(STEPS, || {
            for _ in 0..STEPS {
                for (character, follower, target) in &mut hunters {
                    let input = follower.input(&graph, &world, character, *target, DT).unwrap();
                    character.update(&mut world, input, DT).unwrap();
                }
                world.step(DT).unwrap();
            }
        })
    };
    let tile = |&at: &Vec2| Rect::from_center(at, Vec2::splat(TILE));
    let times = race::best_times(
        rules,
        [
            &mut || race::time(1, || drop(black_box(survey(&maze, &world)))),
            &mut || {
                race::time(100, || {
                    crowd[..100].iter().for_each(|at| changed.update(&world, tile(at)).unwrap())
                })
            },
            &mut || race::time(1, || _ = field.aim(&grid, goal)),
            &mut || race::time(1, || crowd.iter().for_each(|&at| _ = black_box(aimed.next_point(&grid, at)))),
            &mut || race::time(1, || drop(black_box(build()))),
            &mut hunt,
        ],
    );
    let cells = format!("{} × {} cells", maze.size[0], maze.size[1]);
    let links = format!("{} places and {} links", places.len(), graph.links().len());
    let figures = [
        ("Making the maze's `NavGrid`, ms", 100.0, cells.clone()),
        ("Updating it for one tile, ms", 1.0, duration(times[1])),
        ("Aiming a flow field over it, ms", 100.0, cells),
        ("Next points of 10,000 agents, ms", 16.0, format!("{} each", duration(times[3] / CROWD as f64))),
        ("Making the `PlatformGraph` of 200 × 50 tiles, ms", 100.0, links),
        (
            "Step of 100 followers with their characters, ms",
            1.0,
            format!("{} each", duration(times[5] / HUNTERS as f64)),
        ),
    ];
    let figure = |((name, most, detail), time)| Figure {
        name,
        value: 1e3 * time,
        target: Target::AtMost(most),
        detail,
    };
    figures.into_iter().zip::<[f64; 6]>(times).map(figure).collect()
}
