//! Finding which of many boxes that never move are in a view.

use std::fmt;
use std::sync::{Arc, OnceLock};

use carom::Rect;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// It is built when it is first asked, since most levels that are read are never drawn.
#[derive(Clone, Default)]
pub(crate) struct BoxIndex(Arc<OnceLock<Option<StaticAABB2DIndex<f32>>>>);

impl BoxIndex {
    /// The numbers of the boxes that touch `view`, in no order. `boxes` must be the same each time.
    pub fn touching(
        &self,
        boxes: impl ExactSizeIterator<Item = Rect>,
        view: Rect,
    ) -> impl Iterator<Item = usize> {
        let index = self.0.get_or_init(|| {
            let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
            for Rect { min, max } in boxes {
                builder.add(min.x, min.y, max.x, max.y);
            }
            builder.build().ok()
        });
        index.iter().flat_map(move |index| index.query_iter(view.min.x, view.min.y, view.max.x, view.max.y))
    }
}

impl fmt::Debug for BoxIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoxIndex").finish_non_exhaustive()
    }
}
