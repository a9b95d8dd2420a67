//! The options and the result of a move.

use smallvec::SmallVec;

use crate::body::Slot;
use crate::collision::Slopes;
use crate::error::check;
use crate::geometry::DVec2;
use crate::geometry::tolerance::SLOPE_MARGIN;
use crate::{BodyId, Hit, Result, Side, Touching, Up, Vec2};

/// What a move does when it hits something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Goes on along the surface.
    #[default]
    Slide,
    /// Ends there.
    Stop,
    /// Goes on in the reflected direction.
    Bounce,
    /// Goes through, and reports it.
    Cross,
    /// Goes through, and does not report it.
    Ignore,
}

impl Response {
    pub(crate) fn blocks(self) -> bool {
        !matches!(self, Self::Cross | Self::Ignore)
    }
}

pub(crate) type Responses = SmallVec<[(Slot, Response); 16]>;

/// A move's options and, in order, the bodies that have a response of their own.
pub(crate) type MoveRules<'a> = (&'a MoveOptions, &'a [(Slot, Response)]);

/// How to [move](crate::World::move_by) a body. A plain [`Response`] converts into it.
///
/// ```
/// use carom::{MoveOptions, Response};
///
/// const ENEMIES: u32 = 0b10;
/// let dodge = MoveOptions::from(Response::Slide).crossing(ENEMIES);
/// let on_foot = MoveOptions::walk().floor_snap(4.0).step_height(4.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MoveOptions {
    pub(crate) response: Response,
    pub(crate) walk: bool,
    pub(crate) slide_on_ceilings: bool,
    pub(crate) through_one_way: bool,
    pub(crate) crossing: u32,
    /// The cosine of the steepest floor. NaN marks an angle that is out of range.
    floor_cosine: f32,
    pub(crate) floor_snap: f32,
    pub(crate) step_height: f32,
    pub(crate) corner_correction: f32,
}

impl From<Response> for MoveOptions {
    #[inline]
    fn from(response: Response) -> Self {
        Self {
            response,
            walk: false,
            slide_on_ceilings: false,
            through_one_way: false,
            crossing: if response.blocks() { 0 } else { u32::MAX },
            floor_cosine: core::f32::consts::FRAC_1_SQRT_2,
            floor_snap: 0.0,
            step_height: 0.0,
            corner_correction: 0.0,
        }
    }
}

impl Default for MoveOptions {
    fn default() -> Self {
        Response::Slide.into()
    }
}

impl MoveOptions {
    /// Slides as a character on foot should: it stands still on slopes, keeps its horizontal speed
    /// up and down them, and cannot climb those that are too steep.
    #[inline]
    pub fn walk() -> Self {
        Self { walk: true, ..Self::default() }
    }

    /// The steepest slope that counts as a floor, in radians: 45° by default, and at most 85°.
    pub fn max_slope(self, angle: f32) -> Self {
        let valid = (0.0..=85.001_f32.to_radians()).contains(&angle);
        Self { floor_cosine: if valid { libm::cosf(angle) } else { f32::NAN }, ..self }
    }

    /// Passes through bodies on these layers, and reports them among the hits.
    #[inline]
    pub fn crossing(self, layers: u32) -> Self {
        Self { crossing: self.crossing | layers, ..self }
    }

    /// Whether to ignore one-way platforms, to drop through one.
    #[inline]
    pub fn through_one_way(self, through_one_way: bool) -> Self {
        Self { through_one_way, ..self }
    }

    /// When [walking](Self::walk) from a floor and not upward, stays on the ground down slopes, and
    /// down steps of up to this height. 0, the default, turns both off.
    #[inline]
    pub fn floor_snap(self, floor_snap: f32) -> Self {
        Self { floor_snap, ..self }
    }

    /// When [walking](Self::walk) on a floor, climbs steps of up to this height, whatever the body's
    /// shape: the edge of such a step counts as a floor. 0 by default.
    #[inline]
    pub fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// When [walking](Self::walk) upward, slips round a ceiling's corner that the body clips by up
    /// to this much. 0 by default.
    #[inline]
    pub fn corner_correction(self, corner_correction: f32) -> Self {
        Self { corner_correction, ..self }
    }

    /// When [walking](Self::walk), whether a sloped ceiling deflects a rise. By default it ends it.
    #[inline]
    pub fn slide_on_ceilings(self, slide_on_ceilings: bool) -> Self {
        Self { slide_on_ceilings, ..self }
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<()> {
        check::that(!self.floor_cosine.is_nan(), "max_slope", "from 0 to 85 degrees, in radians")?;
        check::non_negative(self.floor_snap, "floor_snap")?;
        check::non_negative(self.step_height, "step_height")?;
        check::non_negative(self.corner_correction, "corner_correction").map(drop)
    }

    #[inline]
    pub(crate) fn is_floor(&self, normal: Vec2, up: Up) -> bool {
        self.slopes(up.vector().precise()).side(normal.precise()) == Side::Bottom
    }

    #[inline]
    pub(crate) fn slopes(&self, up: DVec2) -> Slopes {
        Slopes { up, least_floor: f64::from(self.floor_cosine) - SLOPE_MARGIN }
    }
}

pub(crate) type Hits = SmallVec<[Hit; 6]>;

/// A body that a move [began inside](Moved::overlapped).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The body.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// The cell that was overlapped most deeply, if the body is a tile grid.
    pub cell: Option<[i32; 2]>,
    /// The shortest way out of it, as a unit vector.
    pub normal: Vec2,
    /// How far that is.
    pub depth: f32,
}

/// What came of a [move](crate::World::move_by).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body's centre ended.
    pub position: Vec2,
    /// How far it went.
    pub delta: Vec2,
    /// What it touches there.
    pub touching: Touching,
    /// Whether the last step left it squeezed, with no way out.
    pub crushed: bool,
    /// Whether it was stopped at the [`LIMIT`](crate::LIMIT) of the world.
    pub out_of_range: bool,
    pub(crate) hits: Hits,
    pub(crate) overlapped: SmallVec<[Overlap; 2]>,
}

impl Default for Moved {
    // Written out, because the derived one copies padding about and stalls every move on it.
    #[inline(always)]
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            delta: Vec2::ZERO,
            touching: Touching { floor: None, ceiling: None, left: None, right: None },
            crushed: false,
            out_of_range: false,
            hits: Hits::new(),
            overlapped: SmallVec::new(),
        }
    }
}

impl Moved {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.touching.clear();
        self.hits.clear();
        self.overlapped.clear();
        self.out_of_range = false;
    }

    /// What the body hit or crossed, in order. Only a move with more than six hits allocates.
    #[inline]
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The bodies that it was inside when it began, in handle order, but for one-way ones and
    /// those that it was told to ignore.
    #[inline]
    pub fn overlapped(&self) -> &[Overlap] {
        &self.overlapped
    }
}
