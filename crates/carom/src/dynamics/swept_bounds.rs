//! What each awake body is about to do: a box round its move for the pair search, and whether a wall is in reach.

use alloc::vec::Vec;

use wide::{CmpLe, f32x4};

use super::ccd::leg::Leg;
use super::integrate::{Outlook, in_the_open, is_clear_within};
use super::progress::SPARE;
use crate::body::{ActiveBody, BodyData, Config, Flags, MovingBodies, Surroundings};
use crate::collision::QueryView;
use crate::context::StepContext;
use crate::geometry::tolerance::{CONTACT_MARGIN, WALL_MARGIN};
use crate::util::{max, min};
use crate::{Rect, Vec2, vec2};

/// Those of a batch of bodies.
#[derive(Default)]
pub(crate) struct SweptBounds {
    pub boxes: Vec<(Rect, u32)>,
    /// The places among them of the bodies that go farther than their boxes cover, and those bodies.
    pub fast: Vec<(u32, u32)>,
    pub has_bullet: bool,
    /// The farthest that any other body goes.
    pub usual_travel: f32,
}

/// Gives each body a box that covers its move, up to a limit that keeps the pairs few. Returns whether some
/// boxes have been stretched beyond that.
pub(crate) fn sweep(ctx: &mut StepContext, batches: &mut Vec<SweptBounds>) -> bool {
    let ((view, dynamic), config, dt) = (QueryView::split(ctx.config, ctx.bodies), ctx.config, ctx.dt as f32);
    let margin = f32x4::splat((0.5 * CONTACT_MARGIN * config.pixel) as f32);
    let first = dynamic.active.next_from(0).map_or(Vec2::ZERO, |index| dynamic.store[index].position);
    let Rect { min: low, max: high } = view.open_area(first, WALL_MARGIN * config.pixel);
    let open_area = f32x4::from([-low.x, -low.y, high.x, high.y]);
    for batch in &mut *batches {
        batch.boxes.clear();
        batch.fast.clear();
        batch.fast.reserve(SPARE);
        (batch.has_bullet, batch.usual_travel) = (false, 0.0);
    }
    dynamic.for_each_active(
        batches,
        #[inline(always)]
        |ActiveBody { index, data, .. }, batch| {
            let outlook = Outlook::of(config, data, dt);
            let sides = data.sides();
            let mut travel = outlook.travel.outward().fast_max(f32x4::ZERO);
            // Most bodies are slow, and far from every wall.
            if (sides + outlook.wall_reach).cmp_le(open_area).all()
                & (outlook.wall_reach <= 0.5 * config.length_unit)
                & !data.flags.intersects(Flags::SENSOR | Flags::BULLET)
            {
                data.surroundings = in_the_open(&view, data, outlook.is_straight);
                batch.usual_travel = max(batch.usual_travel, outlook.distance());
            } else if data.is_sensor() {
                return;
            } else {
                travel = batch.look_closer(&view, index, data, outlook, dt);
            }
            let [left, top, right, bottom] = (sides + (travel + margin)).to_array();
            batch.boxes.push((Rect { min: vec2(-left, -top), max: vec2(right, bottom) }, index as u32));
        },
    );
    let count = |of: fn(&SweptBounds) -> usize| batches.iter().map(of).sum::<usize>();
    // A search of its own for each of many bullets costs more than longer boxes do.
    let stretches = batches.iter().any(|batch| batch.has_bullet)
        && 4 * count(|it| it.fast.len()) > count(|it| it.boxes.len());
    batches.iter_mut().filter(|_| stretches).for_each(|batch| batch.cover_fast(config, dynamic, dt));
    stretches
}

impl SweptBounds {
    /// Stretches the boxes of the fast bodies that have no wall in reach, and counts those as fast no longer.
    fn cover_fast(&mut self, config: &Config, dynamic: &MovingBodies, dt: f32) {
        self.fast.retain(|&(place, body)| {
            let data = &dynamic[body];
            let is_open = matches!(data.surroundings, Surroundings::Open | Surroundings::Adrift);
            if is_open {
                let (outlook, margin) = (Outlook::of(config, data, dt), 0.5 * CONTACT_MARGIN * config.pixel);
                self.boxes[place as usize].0 =
                    data.bounds().swept(outlook.travel.precise()).expanded(margin).rounded();
                self.usual_travel = max(self.usual_travel, outlook.distance());
            }
            !is_open
        });
    }

    /// Returns how far the body's box must reach each way.
    #[inline(never)]
    fn look_closer(
        &mut self,
        view: &QueryView,
        index: usize,
        data: &mut BodyData,
        outlook: Outlook,
        dt: f32,
    ) -> f32x4 {
        let config = view.config;
        let (mut travel, mut distance, reach) =
            (outlook.travel, outlook.distance(), data.usual_reach(config));
        let mut spread = 0.0;
        if !outlook.is_cut && is_clear_within(view, index, data, outlook.wall_reach) {
            data.surroundings = in_the_open(view, data, outlook.is_straight);
        } else {
            // A wall may send it any way.
            spread = min(Leg::free(data, config, 0.0, dt).travel().length() as f32, reach);
            let rests = f64::from(spread) <= CONTACT_MARGIN * config.pixel && data.support != [0; 2];
            data.surroundings = if rests { Surroundings::Shelter } else { Surroundings::Walls };
        }
        if distance > reach {
            travel = if distance.is_finite() { travel * (reach / distance) } else { Vec2::ZERO };
            (spread, distance) = (0.5 * reach, 0.0);
            self.fast.push((self.boxes.len() as u32, index as u32));
        }
        self.usual_travel = max(self.usual_travel, max(distance, spread));
        self.has_bullet |= data.flags.contains(Flags::BULLET);
        travel.outward().fast_max(f32x4::splat(spread))
    }
}
