use alloc::vec::Vec;

use super::World;
use crate::geometry::Convex;
use crate::util::sort;
use crate::{BodyId, Circle, Filter, Rect, Result, Shape};

/// One convex part of a body or of a tile, where it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The body that it belongs to.
    pub body: BodyId,
    /// That body's tag.
    pub tag: u64,
    /// Its cell, if the body is a tile grid.
    pub cell: Option<[i32; 2]>,
    /// Its shape.
    pub shape: Shape,
    /// Whether it is solid only from above.
    pub one_way: bool,
    /// Its place among the parts of its body or tile.
    index: u32,
}

impl World {
    /// Fills `parts` with the shapes, tiles included, whose bounds touch an area: all that there is
    /// to draw in a camera's [view](crate::Camera::visible). They are in order of handle and cell.
    #[doc(alias = "debug_draw")]
    pub fn parts_in(&self, area: Rect, filter: Filter, parts: &mut Vec<Part>) -> Result<()> {
        let area = area.validate()?.into();
        parts.clear();
        self.view().parts_in(&area, &self.filter(&filter), |part| {
            if part.shape.bounds().touches(&area) {
                let shape = match part.shape {
                    Convex::Box(bounds) => bounds.rounded().into(),
                    Convex::Ball { center, radius: 0.0 } => center.rounded().into(),
                    Convex::Ball { center, radius } => Circle::new(center.rounded(), radius as f32).into(),
                    Convex::Hull { shape, offset, .. } => {
                        shape.map_points(|point| (point.precise() + offset).rounded())
                    }
                };
                let (body, tag, cell) = (part.body(), part.data.tag, part.cell());
                parts.push(Part { body, tag, cell, shape, one_way: part.is_one_way(), index: part.index });
            }
        });
        sort::by_key(parts, |part| (part.body, part.cell, part.index));
        Ok(())
    }
}
