//! What each awake body is about to do: a box round its move for the pair search, and whether a wall is in reach.

use alloc::vec::Vec;

use wide::{CmpLt, f32x4};

use super::ccd::leg::Leg;
use super::integrate::is_clear_within;
use super::outlook::{Forecast, in_the_open};
use super::progress::SPARE;
use crate::body::{ActiveBody, BodyData, Config, Flags, MovingBodies, Surroundings};
use crate::broad_phase::Shortlist;
use crate::collision::QueryView;
use crate::context::StepContext;
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::util::{max, min};
use crate::{Rect, Vec2, vec2};

/// Those of a batch of bodies.
#[derive(Default)]
pub(crate) struct SweptBounds {
    pub boxes: Vec<(Rect, u32)>,
    /// The places among them of the bodies that go farther than their boxes cover, and those bodies.
    pub fast: Vec<(u32, u32)>,
    pub has_bullet: bool,
    /// The farthest that any other body goes, each way.
    pub usual_travel: f32x4,
}

/// Gives each body a box that covers its move, up to a limit that keeps the pairs few. Returns whether some
/// boxes have been stretched beyond that.
///
/// `inert` gets, for each slot, those of the first eight layers on which its body meets any other such body, and only
/// presses on it. Their pairs need no closer look.
pub(crate) fn sweep(
    ctx: &mut StepContext,
    obstacles: &Shortlist,
    batches: &mut Vec<SweptBounds>,
    inert: &mut [u8],
) -> bool {
    let ((view, dynamic), config, dt) = (QueryView::split(ctx.config, ctx.bodies), ctx.config, ctx.dt as f32);
    let margin = f32x4::splat((0.5 * CONTACT_MARGIN * config.pixel) as f32);
    let (forecast, slow) = (Forecast::new(config, dt), 0.5 * config.length_unit);
    let clearing = obstacles
        .clearing(dynamic.active.iter().next().map_or(Vec2::ZERO, |body| dynamic.store[body].position));
    for batch in &mut *batches {
        batch.boxes.clear();
        batch.fast.clear();
        batch.fast.reserve(SPARE);
        (batch.has_bullet, batch.usual_travel) = (false, f32x4::ZERO);
    }
    dynamic.for_each_active(
        (inert, batches),
        #[inline(always)]
        move |ActiveBody { index, data, .. }, inert, batch| {
            let (outlook, sides) = (forecast.of(data), data.sides());
            let mut travel = outlook.travel.fast_max(f32x4::ZERO);
            *inert = if data.restitution <= 0.0 { (data.layers & data.mask) as u8 } else { 0 };
            let reach = sides + outlook.wall_reach;
            // Most bodies are slow, and far from every wall.
            if outlook.wall_reach <= slow
                && !data.flags.intersects(Flags::SENSOR | Flags::BULLET)
                && (reach.cmp_lt(clearing).all() || !obstacles.touches(reach))
            {
                data.surroundings = in_the_open(data, outlook.is_straight);
                batch.usual_travel = batch.usual_travel.fast_max(travel);
            } else if data.is_sensor() {
                return;
            } else {
                travel = batch.look_closer(&view, index, data, dt);
                *inert = if data.surroundings == Surroundings::Walls { 0 } else { *inert };
            }
            let [left, top, right, bottom] = ((sides + (travel + margin)) * Vec2::ONE.outward()).to_array();
            batch.boxes.push((Rect { min: vec2(left, top), max: vec2(right, bottom) }, index as u32));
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
            let is_open = data.is_in_the_open();
            if is_open {
                let (outlook, margin) =
                    (Forecast::new(config, dt).of(data), 0.5 * CONTACT_MARGIN * config.pixel);
                let [.., x, y] = outlook.travel.to_array();
                self.boxes[place as usize].0 =
                    data.bounds().swept(vec2(x, y).precise()).expanded(margin).rounded();
                self.usual_travel = self.usual_travel.fast_max(outlook.travel);
            }
            !is_open
        });
    }

    /// Returns how far the body's box must reach each way.
    #[inline(never)]
    fn look_closer(&mut self, view: &QueryView, index: usize, data: &mut BodyData, dt: f32) -> f32x4 {
        let (config, outlook) = (view.config, Forecast::new(view.config, dt).of(data));
        let (mut travel, mut distance, reach) =
            (outlook.travel, outlook.distance(), data.usual_reach(config));
        let mut spread = 0.0;
        if !outlook.is_cut && is_clear_within(view, index, data, outlook.wall_reach) {
            data.surroundings = in_the_open(data, outlook.is_straight);
        } else {
            // A wall may send it any way.
            spread = min(Leg::free(data, config, 0.0, dt).travel().length() as f32, reach);
            let rests = f64::from(spread) <= CONTACT_MARGIN * config.pixel && data.support != [0; 2];
            data.surroundings = if rests { Surroundings::Shelter } else { Surroundings::Walls };
        }
        if distance > reach {
            travel = if distance.is_finite() { travel * (reach / distance) } else { f32x4::ZERO };
            (spread, distance) = (0.5 * reach, 0.0);
            self.fast.push((self.boxes.len() as u32, index as u32));
        }
        self.usual_travel = self.usual_travel.fast_max(f32x4::splat(max(distance, spread)));
        self.has_bullet |= data.flags.contains(Flags::BULLET);
        travel.fast_max(f32x4::splat(spread))
    }
}
