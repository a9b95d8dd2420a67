//! Every query against the oracle, in worlds where bodies come, move and go.

use carom::{Body, BodyId, Filter, Hit, Outline, PairList, Response, Shape, TileId, Vec2, World, vec2};

use crate::support::ledger::{Piece, Sheet, palette, pieces_of};
use crate::support::oracle::{Figure, Pair, dot, length, minus, pair, times};
use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA, for_seeds};
use crate::support::tolerance;

const REACH: f32 = 200.0;

struct Entry {
    id: BodyId,
    layers: u32,
    sensor: bool,
    moves: bool,
    sheet: Option<Sheet>,
    pieces: Vec<Piece>,
}

struct Scene {
    dice: Dice,
    world: World,
    entries: Vec<Entry>,
    tolerance: f64,
}

impl Scene {
    fn add(&mut self) {
        let dice = &mut self.dice;
        let (at, size) = (dice.place(REACH), dice.pick(&[4.0, 12.0, 12.0, 30.0, 150.0]));
        let (mut sheet, mut moves) = (None, false);
        let body = match dice.below(12) {
            0 => {
                let cell_size = dice.pick(&[vec2(16.0, 16.0), vec2(8.0, 24.0), vec2(10.3, 7.7)]);
                let sheet = sheet.insert(Sheet::new(at, cell_size, palette(cell_size)));
                sheet.cells.extend((0..80).map(|_| random_tile(dice)));
                sheet.body()
            }
            1 => Body::fixed(Outline::polygon(dice.ring(at, 9, 40.0, 90.0)).unwrap()),
            2..7 => Body::fixed(dice.shape_among(&KINDS, at, size)),
            _ => {
                moves = true;
                Body::actor(dice.shape_among(&KINDS_WITH_AREA, at, size.min(30.0)))
            }
        };
        let (layers, sensor) = (1 + dice.below(7) as u32, sheet.is_none() && dice.chance(0.15));
        let id = self.world.add(if sensor { body.sensor() } else { body }.layers(layers)).unwrap();
        self.entries.push(Entry { id, layers, sensor, moves, sheet, pieces: Vec::new() });
    }

    fn change(&mut self) {
        if self.entries.is_empty() || self.dice.chance(0.2) {
            return self.add();
        }
        let (dice, world) = (&mut self.dice, &mut self.world);
        let index = dice.below(self.entries.len());
        let entry = &mut self.entries[index];
        match (dice.below(10), &mut entry.sheet) {
            (0 | 1, _) => world.remove(self.entries.swap_remove(index).id).unwrap(),
            (2, _) => {
                entry.layers = 1 + dice.below(7) as u32;
                world.set_layers(entry.id, entry.layers).unwrap();
            }
            (3, _) => world.step(1.0 / 60.0).unwrap(),
            (_, Some(sheet)) => {
                let ((cell, tile), (cleared, _)) = (random_tile(dice), random_tile(dice));
                sheet.cells.insert(cell, tile);
                world.set_tile(entry.id, cell, sheet.tile_id(tile)).unwrap();
                sheet.cells.remove(&cleared);
                world.set_tile(entry.id, cleared, TileId::EMPTY).unwrap();
            }
            (4..8, _) if entry.moves => {
                world.move_by(entry.id, dice.delta(40.0), Response::Slide).unwrap();
            }
            _ => world.set_position(entry.id, dice.place(REACH)).unwrap(),
        }
    }

    /// A filter, and the pieces that it lets through.
    fn filter(&mut self) -> (Filter, Vec<Piece>) {
        let mask = self.dice.pick(&[u32::MAX, u32::MAX, 1, 6]);
        let mut filter = Filter::default().mask(mask);
        let (solids, sensors) = self.dice.pick(&[(true, false), (true, false), (true, true), (false, true)]);
        if sensors {
            filter = if solids { filter.with_sensors() } else { filter.sensors_only() };
        }
        let excluded = self.entries.get(self.dice.below(100)).map(|entry| entry.id);
        if let Some(id) = excluded {
            filter = filter.excluding(id);
        }
        let admitted = self.entries.iter().filter(|entry| {
            entry.layers & mask != 0
                && Some(entry.id) != excluded
                && if entry.sensor { sensors } else { solids }
        });
        let pieces = admitted.flat_map(|entry| &entry.pieces).filter(|piece| !piece.one_way);
        (filter.ignore_one_way(), pieces.copied().collect())
    }

    /// The bodies found must be all that surely overlap, and none that surely do not.
    fn check_list(&self, found: &[BodyId], probe: Shape, pieces: &[Piece]) {
        let figure = Figure::of(probe);
        let within = |level: f64| {
            pieces
                .iter()
                .filter(move |piece| figure.is_near(&piece.figure, 1.0) && figure.gap(&piece.figure) < level)
        };
        for piece in within(-self.tolerance) {
            assert!(found.contains(&piece.body), "{probe:?} missed {piece:?}");
        }
        for (index, id) in found.iter().enumerate() {
            assert!(within(self.tolerance).any(|piece| piece.body == *id), "{probe:?} is clear of {id:?}");
            assert!(!found[..index].contains(id), "{id:?} is listed twice");
        }
    }

    /// The way up to the hit must be free, and the thing hit must be there.
    fn check_cast(&self, found: Option<Hit>, figure: Figure, delta: Pair, pieces: &[Piece]) {
        let scene = format_args!("{figure:?} by {delta:?} gave {found:?}");
        let free = times(delta, found.map_or(1.0, |hit| hit.fraction.into()));
        for piece in pieces.iter().filter(|piece| figure.passes_near(free, &piece.figure, 0.0)) {
            let (start, (_, least)) =
                (figure.gap(&piece.figure), figure.closest_approach(free, &piece.figure));
            assert!(least >= start.min(0.0) - self.tolerance, "{scene}, into {piece:?}");
            assert!(!figure.crosses(free, &piece.figure, self.tolerance), "{scene}, through {piece:?}");
        }
        if let Some(hit) = found {
            self.check_hit(hit, figure, delta, pieces);
        }
    }

    fn check_hit(&self, hit: Hit, figure: Figure, delta: Pair, pieces: &[Piece]) {
        let (there, normal) = (figure.moved(times(delta, hit.fraction.into())), pair(hit.normal));
        let explains = |piece: &Piece| {
            let flush = there.gap_along(&piece.figure, normal).abs() <= 2.0 * self.tolerance
                && dot(normal, delta) < 1e-6 * length(delta)
                && Figure::of(hit.point).gap(&piece.figure) <= self.tolerance;
            there.gap(&piece.figure) <= 2.0 * self.tolerance && (flush || hit.fraction == 0.0)
        };
        let mut named = pieces.iter().filter(|piece| (piece.body, piece.cell) == (hit.body, hit.cell));
        assert!(named.any(explains), "{figure:?} by {delta:?} cannot give {hit:?}");
    }

    fn ray(&mut self) -> (Vec2, Vec2, Pair) {
        let from = self.dice.place(1.5 * REACH);
        let to = from + self.dice.delta(3.0 * REACH);
        (from, to, minus(pair(to), pair(from)))
    }
}

fn random_tile(dice: &mut Dice) -> ([i32; 2], Option<usize>) {
    let cell = [dice.below(40), dice.below(8)].map(|index| index as i32);
    ([cell[0] - 20, cell[1] - 4], dice.chance(0.3).then(|| dice.below(5)))
}

fn for_scenes(mut property: impl FnMut(&mut Scene)) {
    for_seeds(12, |seed| {
        let dice = Dice::anywhere(seed);
        let tolerance = tolerance(Figure::of(dice.origin).extent() + 1000.0);
        let mut scene = Scene { dice, world: World::new(), entries: Vec::new(), tolerance };
        for _ in 0..scene.dice.pick(&[1, 10, 40, 120]) {
            scene.add();
        }
        for _ in 0..60 {
            for _ in 0..scene.dice.pick(&[0, 1, 1, 12]) {
                scene.change();
            }
            for entry in &mut scene.entries {
                let from_sheet = entry.sheet.as_ref().map(|sheet| sheet.pieces(entry.id));
                entry.pieces = from_sheet.unwrap_or_else(|| pieces_of(&scene.world, entry.id));
            }
            property(&mut scene);
        }
    });
}

#[test]
fn overlapping_lists_what_a_shape_overlaps() {
    for_scenes(|scene| {
        let ((filter, pieces), at) = (scene.filter(), scene.dice.place(REACH));
        let (probe, mut found) = (scene.dice.shape_among(&KINDS, at, 40.0), Vec::new());
        scene.world.overlapping(probe, filter, &mut found).unwrap();
        scene.check_list(&found, probe, &pieces);
        assert_eq!(scene.world.overlaps_any(probe, filter).unwrap(), !found.is_empty());
    });
}

#[test]
fn at_point_lists_what_holds_a_point() {
    for_scenes(|scene| {
        let ((filter, pieces), at, mut found) = (scene.filter(), scene.dice.place(REACH), Vec::new());
        scene.world.at_point(at, filter, &mut found).unwrap();
        scene.check_list(&found, at.into(), &pieces);
    });
}

#[test]
fn a_ray_finds_the_first_thing_in_its_way() {
    for_scenes(|scene| {
        let ((filter, pieces), (from, to, delta)) = (scene.filter(), scene.ray());
        scene.check_cast(scene.world.raycast(from, to, filter).unwrap(), Figure::of(from), delta, &pieces);
    });
}

#[test]
fn a_ray_finds_every_body_in_its_way_in_order() {
    for_scenes(|scene| {
        let ((filter, pieces), (from, to, delta), mut hits) = (scene.filter(), scene.ray(), Vec::new());
        scene.world.raycast_all(from, to, filter, &mut hits).unwrap();
        assert!(hits.is_sorted_by(|a, b| a.fraction <= b.fraction), "{hits:?}");
        let first = scene.world.raycast(from, to, filter).unwrap();
        assert_eq!(hits.first().map(|hit| hit.fraction), first.map(|hit| hit.fraction), "{from:?} to {to:?}");
        hits.iter().for_each(|&hit| scene.check_hit(hit, Figure::of(from), delta, &pieces));
        for body in pieces.chunk_by(|a, b| a.body == b.body) {
            let first = hits.iter().copied().find(|hit| hit.body == body[0].body);
            scene.check_cast(first, Figure::of(from), delta, body);
        }
    });
}

#[test]
fn a_sweep_finds_the_first_thing_in_its_way() {
    for_scenes(|scene| {
        let ((filter, pieces), (from, _, _)) = (scene.filter(), scene.ray());
        let (shape, delta) = (scene.dice.shape_among(&KINDS, from, 12.0), scene.dice.delta(2.0 * REACH));
        let found = scene.world.sweep(shape, delta, filter).unwrap();
        scene.check_cast(found, Figure::of(shape), pair(delta), &pieces);
    });
}

#[test]
fn nothing_is_nearer_than_the_nearest() {
    for_scenes(|scene| {
        let ((filter, pieces), at) = (scene.filter(), scene.dice.place(2.0 * REACH));
        let range = scene.dice.pick(&[0.0, 10.0, 80.0, 5000.0]);
        let gap = |piece: &Piece| Figure::of(at).gap(&piece.figure).max(0.0);
        let least = pieces.iter().map(gap).fold(f64::INFINITY, f64::min);
        let Some(found) = scene.world.nearest(at, range, filter).unwrap() else {
            return assert!(least > f64::from(range) - scene.tolerance, "{least} from {at:?}");
        };
        assert!(found.distance <= range && (f64::from(found.distance) - least).abs() <= scene.tolerance);
        assert!((length(minus(pair(found.point), pair(at))) - least).abs() <= scene.tolerance);
        let holds = |piece: &Piece| Figure::of(found.point).gap(&piece.figure) <= scene.tolerance;
        assert!(pieces.iter().any(|piece| piece.body == found.body && holds(piece)), "{found:?}");
    });
}

#[test]
fn pairs_lists_each_overlap_of_a_body_that_can_move_once() {
    let mut list = PairList::new();
    for_scenes(|scene| {
        let (filter, pieces) = scene.filter();
        scene.world.pairs(filter, &mut list);
        let moves = |id: BodyId| scene.entries.iter().any(|entry| entry.id == id && entry.moves);
        assert!(list.iter().all(|&[a, b]| a != b && (moves(a) || moves(b))));
        for entry in scene.entries.iter().filter(|entry| entry.moves) {
            let partner =
                |&[a, b]: &[BodyId; 2]| (a == entry.id).then_some(b).or((b == entry.id).then_some(a));
            let found: Vec<_> = list.iter().filter_map(partner).collect();
            let admitted = pieces.iter().any(|piece| piece.body == entry.id);
            let others: Vec<_> =
                pieces.iter().copied().filter(|piece| admitted && piece.body != entry.id).collect();
            scene.check_list(&found, scene.world.body(entry.id).unwrap().shapes().next().unwrap(), &others);
        }
    });
}

#[test]
fn a_body_put_anywhere_leaves_by_the_shortest_way() {
    for_scenes(|scene| {
        if !scene.dice.chance(0.1) {
            return;
        }
        let walls = scene.entries.iter().filter(|entry| !entry.sensor && !entry.moves);
        let walls: Vec<_> = walls.flat_map(|entry| &entry.pieces).filter(|piece| !piece.one_way).collect();
        let is_in = |figure: Figure, depth: f64, outline: fn(Figure) -> Figure| {
            let mut near = walls.iter().filter(|wall| figure.is_near(&wall.figure, 1.0));
            near.any(|wall| outline(figure).gap(&outline(wall.figure)) < -depth)
        };
        let at = scene.dice.place(REACH);
        let shape = scene.dice.shape_among(&KINDS_WITH_AREA, at, 12.0);
        let id = scene.world.add(Body::actor(shape)).unwrap();
        let way = pair(scene.world.move_by(id, Vec2::ZERO, Response::Slide).unwrap().delta);
        scene.world.remove(id).unwrap();
        assert!(
            !is_in(Figure::of(shape).moved(way), scene.tolerance, |figure| figure),
            "{shape:?} is left inside by {way:?}"
        );
        // The search can miss a pocket between curves, so those count as their bounds here.
        let shorter = length(way) - 2.0 * scene.tolerance;
        for _ in (0..100).filter(|_| shorter > 0.0) {
            let other = times(pair(Vec2::from_angle(scene.dice.between(0.0, 6.3))), shorter);
            assert!(
                is_in(Figure::of(shape).moved(other), -scene.tolerance, Figure::squared_off),
                "{shape:?} took {way:?}, not {other:?}"
            );
        }
    });
}

#[test]
fn a_ray_down_the_seam_between_one_way_tiles_lands_and_one_up_it_passes() {
    let mut world = World::new();
    world.add(crate::support::stage::tiles([0.0, 0.0], &["##"]).one_way()).unwrap();
    let cast = |from: [f32; 2], to: [f32; 2]| {
        world.raycast(from, to, Filter::default()).unwrap().map(|hit| (hit.point, hit.normal))
    };
    assert_eq!(cast([16.0, -10.0], [16.0, 30.0]), Some((vec2(16.0, 0.0), vec2(0.0, -1.0))));
    assert_eq!(cast([16.0, 30.0], [16.0, -10.0]), None);
    assert_eq!(cast([16.0, 8.0], [16.0, 30.0]), None);
    assert_eq!(cast([32.0, -10.0], [32.0, 30.0]), None);
    assert_eq!(cast([-10.0, 0.0], [50.0, 0.0]), None);
}
