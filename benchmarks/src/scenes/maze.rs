//! Mazes and their problems, in the format of Sturtevant's Moving AI benchmarks.

use std::fs;
use std::path::{Path, PathBuf};

use carom::{Body, Rect, TileGrid, TileId, Vec2, World, vec2};
use fastrand::Rng;

use super::TILE;

pub struct Maze {
    pub name: String,
    pub size: [usize; 2],
    /// Row by row.
    pub free: Vec<bool>,
    pub problems: Vec<Problem>,
}

pub struct Problem {
    pub start: [usize; 2],
    pub goal: [usize; 2],
    /// In cells, if it is published.
    pub shortest: Option<f64>,
}

impl Maze {
    /// Each `.map` in the folder `CAROM_MAZES` that has a `.map.scen`. With none, one that is made here.
    pub fn all() -> Vec<Self> {
        let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/mazes");
        let folder = std::env::var_os("CAROM_MAZES").map_or_else(beside, PathBuf::from);
        let mut paths: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "scen"));
        paths.sort();
        let read = |path: &PathBuf| {
            Self::read(path).unwrap_or_else(|| panic!("{} or its map cannot be read", path.display()))
        };
        if paths.is_empty() { vec![Self::generate()] } else { paths.iter().map(read).collect() }
    }

    fn read(scenario: &Path) -> Option<Self> {
        let (map, problems) =
            (fs::read_to_string(scenario.with_extension("")).ok()?, fs::read_to_string(scenario).ok()?);
        let rows: Vec<&str> =
            map.lines().skip_while(|&line| line != "map").skip(1).filter(|row| !row.is_empty()).collect();
        let problem = |line: &str| {
            let mut fields = line.split_whitespace().rev();
            let shortest = Some(fields.next()?.parse().ok()?);
            let [goal_y, goal_x, y, x] = [(); 4].map(|()| fields.next()?.parse().ok());
            Some(Problem { start: [x?, y?], goal: [goal_x?, goal_y?], shortest })
        };
        Some(Self {
            name: scenario.file_stem()?.to_string_lossy().into(),
            size: [rows.first()?.len(), rows.len()],
            free: rows.concat().bytes().map(|cell| b".GS".contains(&cell)).collect(),
            problems: problems
                .lines()
                .skip(1)
                .filter(|line| !line.is_empty())
                .map(problem)
                .collect::<Option<_>>()?,
        })
    }

    /// 16 × 16 rooms of 31 cells, joined by a depth-first walk.
    fn generate() -> Self {
        const SIDE: usize = 16 * 32;
        let (mut rng, mut free, mut trail) =
            (Rng::with_seed(12), vec![false; SIDE * SIDE], vec![[0_usize; 2]]);
        while let Some(&[x, y]) = trail.last() {
            let around = [[x + 32, y], [x, y + 32], [x.wrapping_sub(32), y], [x, y.wrapping_sub(32)]];
            let new: Vec<_> =
                around.into_iter().filter(|&[x, y]| x < SIDE && y < SIDE && !free[y * SIDE + x]).collect();
            let Some([next_x, next_y]) = rng.choice(new) else {
                trail.pop();
                continue;
            };
            for row in y.min(next_y)..y.max(next_y) + 31 {
                free[row * SIDE..][x.min(next_x)..x.max(next_x) + 31].fill(true);
            }
            trail.push([next_x, next_y]);
        }
        let mut place = || [(); 2].map(|()| 32 * rng.usize(..16) + rng.usize(..31));
        let problems = (0..400).map(|_| Problem { start: place(), goal: place(), shortest: None }).collect();
        Self { name: "a generated maze".into(), size: [SIDE; 2], free, problems }
    }

    pub fn center(&self, [x, y]: [usize; 2]) -> Vec2 {
        vec2(x as f32 + 0.5, y as f32 + 0.5) * TILE
    }

    pub fn area(&self) -> Rect {
        Rect::from_corner(Vec2::ZERO, self.size.map(|count| count as f32 * TILE))
    }

    pub fn world(&self) -> World {
        let (mut world, mut tiles) = (World::new(), TileGrid::new(Vec2::ZERO, Vec2::splat(TILE)).unwrap());
        for index in (0..self.free.len()).filter(|&index| !self.free[index]) {
            tiles
                .set([index % self.size[0], index / self.size[0]].map(|at| at as i32), TileId::FULL)
                .unwrap();
        }
        world.add(Body::tiles(tiles)).unwrap();
        world
    }
}
