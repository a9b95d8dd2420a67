//! The 3D box, for reflection in a room.

use core::array::from_fn;

use crate::Result;
use crate::error::check;

/// An axis-aligned box in three dimensions, with the same boundary rules as the 2D shapes.
///
/// ```
/// use carom::Box3;
///
/// let room = Box3::from_corner([0.0, 0.0, 0.0], [4.0, 4.0, 3.0]);
/// let attic = Box3::from_corner([0.0, 0.0, 3.0], [4.0, 4.0, 2.0]);
/// assert!(room.touches(attic) && !room.overlaps(attic));
/// ```
#[doc(alias = "aabb3", alias = "cuboid")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Box3 {
    /// The corner with the smaller coordinates.
    pub min: [f32; 3],
    /// The opposite corner.
    pub max: [f32; 3],
}

impl Box3 {
    /// From the corner with the smaller coordinates, and the size.
    pub fn from_corner(corner: [f32; 3], size: [f32; 3]) -> Self {
        Self { min: corner, max: from_fn(|axis| corner[axis] + size[axis]) }
    }

    /// From the centre and the size.
    pub fn from_center(center: [f32; 3], size: [f32; 3]) -> Self {
        let corner = |share: f32| from_fn(|axis| center[axis] + size[axis] * share);
        Self { min: corner(-0.5), max: corner(0.5) }
    }

    /// Whether one box reaches inside the other. A shared face is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    /// Whether the boxes overlap or share a boundary.
    pub fn touches(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether a point is inside the box or on its boundary.
    pub fn contains(self, point: [f32; 3]) -> bool {
        self.touches(Self { min: point, max: point })
    }

    /// Checks that the corners are in range and the size is not negative.
    pub fn validate(self) -> Result<Self> {
        for (min, max) in self.min.into_iter().zip(self.max) {
            let ordered = check::in_range(min, "corner")? <= check::in_range(max, "corner + size")?;
            check::that(ordered, "size", "zero or more")?;
        }
        Ok(self)
    }
}
