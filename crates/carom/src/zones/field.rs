//! What the zones do to one body at one place. This is the rule by which they combine.

use smallvec::SmallVec;

use crate::Zone;
use crate::body::{Bodies, BodyData, Config, Partitions, Slot};
use crate::collision::{PartRef, QueryFilter, QueryView};
use crate::geometry::tolerance::TIE;
use crate::geometry::{Aabb, DVec2, cover};
use crate::util::{max, min, sort};

/// The most that buoyancy lifts, in a body's weights. More would make a feather shiver on the surface.
const MOST_LIFT: f64 = 10.0;
/// A smaller body counts as this many pixels from its centre to each side, for the same reason.
const LEAST_HALF: f64 = 2.0;

/// A body's acceleration is `own` times its own gravity, plus `gravity` and `flow`, less `drag` times its velocity.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Field {
    pub own: f64,
    pub gravity: DVec2,
    pub flow: DVec2,
    pub drag: f64,
    pub buoyant: bool,
}

impl Field {
    pub const NONE: Self =
        Self { own: 1.0, gravity: DVec2::ZERO, flow: DVec2::ZERO, drag: 0.0, buoyant: false };
}

/// The parts of the zones round a body.
pub(crate) struct NearbyZones<'w> {
    parts: SmallVec<[(PartRef<'w>, &'w Zone); 16]>,
    bounds: Aabb,
    mass: f64,
}

impl<'w> NearbyZones<'w> {
    /// Those that the body could be in after a move of up to `reach`.
    pub fn find(config: &'w Config, bodies: &'w Bodies, slot: Slot, reach: f64) -> Self {
        let data @ &BodyData { position, half, mass, .. } = bodies.data(slot);
        let bounds =
            Aabb::around(position.precise(), half.precise().max(DVec2::splat(LEAST_HALF * config.pixel)));
        let mut parts = SmallVec::<[_; 16]>::new();
        let filter = QueryFilter::met_by(slot, data, Partitions::SENSORS);
        QueryView::new(config, bodies).parts_in(&bounds.expanded(reach), &filter, |part| {
            let is_near = part.shape.bounds().touches(&bounds.expanded(reach));
            parts.extend(bodies.links.zones.get(part.slot).filter(|_| is_near).map(|zone| (*part, zone)));
        });
        sort::by_key(&mut parts, |(part, _)| part.order());
        Self { parts, bounds, mass: mass.into() }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// With the body moved by `offset`.
    pub fn field(&self, offset: DVec2) -> Field {
        let bounds = self.bounds.translated(offset);
        let (mut field, mut changed, mut lift) = (Field { own: 0.0, ..Field::NONE }, 0.0, 0.0);
        let (mut wet, mut wet_drag, mut wet_flow) = (0.0, 0.0, DVec2::ZERO);
        for parts in self.parts.chunk_by(|a, b| a.0.slot == b.0.slot) {
            let (zone, share) =
                (parts[0].1, parts.iter().map(|(part, _)| cover::share(&bounds, &part.shape)).sum::<f64>());
            let share = if share > 1.0 - TIE { 1.0 } else { share };
            if zone.gravity.is_some() || zone.gravity_scale != 1.0 {
                let scale = share * f64::from(zone.gravity_scale);
                match zone.gravity {
                    Some(gravity) => field.gravity += gravity.precise() * scale,
                    None => field.own += scale,
                }
                changed += share;
            }
            let drag = share * f64::from(zone.resistance());
            field.drag += drag;
            field.flow += zone.current.precise() * drag;
            if zone.buoyancy > 0.0 {
                lift += share * min(f64::from(zone.buoyancy) / self.mass, MOST_LIFT);
                (wet, wet_drag, wet_flow) =
                    (wet + share, wet_drag + drag, wet_flow + zone.current.precise() * drag);
            }
        }
        if min(lift, 1.0) > wet {
            // A cork has little of itself under water, and by that alone it would bob for many seconds.
            let more = min(lift, 1.0) / wet - 1.0;
            (field.drag, field.flow) = (field.drag + wet_drag * more, field.flow + wet_flow * more);
        }
        let (weight, whole) = (1.0 - min(lift, MOST_LIFT), max(changed, 1.0));
        let own = (field.own + max(1.0 - changed, 0.0)) / whole * weight;
        Field { own, gravity: field.gravity / whole * weight, buoyant: lift > 0.0, ..field }
    }
}
