//! Reading a world into a grid: which nodes are free, what they cost, and which steps join them.

use carom::{Filter, Part, Rect, Shape, Vec2, World};

use super::lattice::{Block, STEPS, turned};
use super::walls::{Wall, Walls, join_boxes};
use super::{NavGrid, Node, PLAIN_WEIGHT};
use crate::error::Result;
use crate::math::{in_range, is_terrain};

impl NavGrid {
    /// Reads again all that a change inside `changed` can bear on.
    pub(super) fn survey(&mut self, world: &World, changed: Rect) -> Result<()> {
        self.regions.take();
        let chunks = Walls::chunks_of(&self.lattice.covering(changed.expanded(self.margin())));
        let mut parts = Vec::new();
        for chunk in chunks.cells() {
            self.survey_chunk(world, chunk, &mut parts)?;
        }
        let [columns, rows] = chunks.0;
        let first = self.walls.nodes_of([columns.start, rows.start]).0;
        let last = self.walls.nodes_of([columns.end - 1, rows.end - 1]).0;
        let (nodes, whole) = (Block([0, 1].map(|i| first[i].start..last[i].end)), self.lattice.whole());
        nodes.grown(1).within(&whole).cells().for_each(|cell| self.join(self.lattice.index(cell)));
        nodes.grown(2).within(&whole).cells().for_each(|cell| self.mark_turns(self.lattice.index(cell)));
        Ok(())
    }

    /// How far from a chunk's nodes a wall can matter to it. The outermost ones also serve the area's rim.
    fn margin(&self) -> f32 {
        self.agent.bounds().size().length() + 2.0 * self.lattice.cell
    }

    fn survey_chunk(&mut self, world: &World, chunk: [i32; 2], parts: &mut Vec<Part>) -> Result<()> {
        let (block, lattice, agent) = (self.walls.nodes_of(chunk), self.lattice, self.agent);
        let [columns, rows] = &block.0;
        let corners = [[columns.start, rows.start], [columns.end - 1, rows.end - 1]];
        let [min, max] = corners.map(|cell| lattice.position(cell));
        let around = in_range(Rect { min, max }.expanded(self.margin()));
        let mut read = |filter: Filter| -> Result<Vec<Wall>> {
            world.parts_in(around, filter, parts)?;
            let fixed = parts.iter().filter(|part| world.body(part.body).is_ok_and(is_terrain));
            let mut shapes: Vec<Shape> = fixed.map(|part| part.shape).collect();
            join_boxes(&mut shapes);
            Ok(shapes.into_iter().map(|shape| Wall::new(shape, &agent)).collect())
        };
        let near = |wall: &Wall| lattice.covering(wall.reach).grown(1).within(&block).cells();

        for cell in block.cells() {
            self.nodes[lattice.index(cell)] = Node { is_free: true, weight: PLAIN_WEIGHT, ..Node::default() };
        }
        let mut walls = read(self.options.filter)?;
        for &(layers, factor) in &self.options.costs {
            let grounds = read(Filter::default().with_sensors().mask(layers))?;
            if factor == f32::INFINITY {
                walls.extend(grounds);
                continue;
            }
            for ground in &grounds {
                for cell in near(ground).filter(|&cell| ground.holds(&agent, lattice.position(cell))) {
                    let node = &mut self.nodes[lattice.index(cell)];
                    node.weight = node.weight.max((factor * f32::from(PLAIN_WEIGHT) + 0.5) as u16);
                }
            }
        }
        for wall in &walls {
            for cell in near(wall) {
                let (node, at) = (&mut self.nodes[lattice.index(cell)], lattice.position(cell));
                node.is_free = node.is_free && !wall.holds(&agent, at);
                for (direction, [x, y]) in
                    STEPS.into_iter().enumerate().take(if node.is_free { 4 } else { 0 })
                {
                    let to = at + Vec2::new(x as f32, y as f32) * lattice.cell;
                    node.cut |= u8::from(wall.stops(&agent, at, to)) << direction;
                }
            }
        }
        self.walls.set(chunk, walls);
        Ok(())
    }

    /// A step needs both its nodes free and nothing between them. A diagonal cuts no corner.
    fn join(&mut self, index: usize) {
        let (node, mut free, mut cut, mut is_mixed) = (self.nodes[index], 0_u8, 0, false);
        for direction in 0..8 {
            let other = self.nodes[self.lattice.neighbor(index, direction)];
            free |= u8::from(other.is_free) << direction;
            cut |= (other.cut & turned(direction, 4)).rotate_left(4);
            is_mixed |= other.is_free && other.weight != node.weight;
        }
        const STRAIGHT: u8 = 0b0101_0101;
        let possible =
            if node.is_free { free & (STRAIGHT | free.rotate_left(1) & free.rotate_right(1)) } else { 0 };
        let steps = possible & !(cut | node.cut);
        self.nodes[index] = Node { steps, is_odd: node.is_free && (steps != possible || is_mixed), ..node };
    }

    fn mark_turns(&mut self, index: usize) {
        let node = self.nodes[index];
        let is_odd = |direction| self.nodes[self.lattice.neighbor(index, direction)].is_odd;
        // Going straight, it has just passed the end of a wall if it can step aside but not back aside.
        let (aside, back) = (node.steps.rotate_right(2), node.steps.rotate_right(3));
        let (other_side, other_back) = (node.steps.rotate_left(2), node.steps.rotate_left(3));
        let corners = (aside & !back | other_side & !other_back) & 0b0101_0101;
        self.nodes[index].turns = if node.is_odd || (0..8).any(is_odd) { u8::MAX } else { corners };
    }
}
