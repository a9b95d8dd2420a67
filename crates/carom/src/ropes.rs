//! Tethers: ropes of a greatest length.
//!
//! Before the bodies move, each taut rope gives the impulse that will leave its ends no farther apart than its
//! length. Afterwards it takes away the speed at which they still part. Together these are the RATTLE method, under
//! which a pendulum keeps its energy. Whatever stretch is left, as when a rope is reeled in or snaps taut, is taken
//! up by sweeps that give no speed.
//!
//! A chain under load would whip itself up that way, so its ropes pull along where they will lie, and not where they
//! do. That can only lose energy.

use alloc::vec::Vec;

use crate::body::{Bodies, BodySet, Flags, Forces, Partitions, Rope, Slot};
use crate::context::StepContext;
use crate::geometry::tolerance::{CONVERGED, TREMBLE_SLOPS};
use crate::geometry::{Aabb, DVec2, rope};
use crate::movement::{Push, Pushes};
use crate::util::{decay, max, min, sort};
use crate::{BodyKind, LIMIT, sleep};

/// Ropes that share bodies are solved in turn, up to this many times.
const MOST_PASSES: usize = 64;

/// One end of a rope, as it is now.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub slot: Slot,
    pub kind: BodyKind,
    pub at: DVec2,
    pub velocity: DVec2,
    inverse_mass: f64,
}

impl End {
    /// The body's end, and the anchor's.
    pub fn both(bodies: &Bodies, body: Slot, rope: &Rope) -> [Self; 2] {
        let of = |slot: Slot, offset: DVec2| {
            let data = bodies.data(slot);
            let at = data.position.precise() + bodies.turned(slot, offset);
            let inverse_mass = if data.kind == BodyKind::Dynamic { 1.0 / f64::from(data.mass) } else { 0.0 };
            Self { slot, kind: data.kind, at, velocity: data.velocity_at(at), inverse_mass }
        };
        let offset = rope.offset.precise();
        let point = Self {
            slot: Slot::NONE,
            kind: BodyKind::Fixed,
            at: offset,
            velocity: DVec2::ZERO,
            inverse_mass: 0.0,
        };
        [of(body, DVec2::ZERO), rope.anchor.map_or(point, |anchor| of(anchor, offset))]
    }

    /// What a dynamic body's own rope leads to in the end, if that is not dynamic, and the length of the whole chain.
    pub fn mooring(mut self, bodies: &Bodies) -> Option<(Self, f64)> {
        let mut length = 0.0;
        // A ring of ropes leads nowhere.
        for _ in &bodies.links.ropes.entries {
            let rope = bodies.links.ropes.get(self.slot).filter(|_| self.kind == BodyKind::Dynamic)?;
            (self, length) = (Self::both(bodies, self.slot, rope)[1], length + f64::from(rope.length));
            if self.kind != BodyKind::Dynamic {
                return Some((self, length));
            }
        }
        None
    }

    /// How far it will go in this step, and how much farther for each unit of velocity that it is given.
    fn outlook(&self, ctx: &StepContext) -> (DVec2, f64) {
        match self.kind {
            BodyKind::Mover => (self.velocity * ctx.dt, 0.0),
            BodyKind::Dynamic => {
                let data = ctx.bodies.data(self.slot);
                let (Forces { acceleration, drag }, floor) = (data.forces(ctx.config), data.floor());
                let (first, second) = decay(drag.into(), ctx.dt);
                let free = acceleration - floor * min(acceleration.dot(floor), 0.0);
                let asleep = data.flags.contains(Flags::ASLEEP);
                (if asleep { DVec2::ZERO } else { self.velocity * first + free * second }, first)
            }
            _ => (DVec2::ZERO, 0.0),
        }
    }
}

/// A rope as it is now.
struct Span {
    ends: [End; 2],
    /// The unit vector from the anchor to the body.
    along: DVec2,
    distance: f64,
    length: f64,
    slop: f64,
}

impl Span {
    fn new(ctx: &StepContext, place: usize) -> Self {
        let (body, rope) = &ctx.bodies.links.ropes.entries[place];
        let ends = End::both(ctx.bodies, *body, rope);
        let offset = ends[0].at - ends[1].at;
        let slop = ctx.config.slop(&Aabb::around(ends[0].at, offset.abs()));
        Self {
            ends,
            along: offset.normalize_or_zero(),
            distance: offset.length(),
            length: rope.length.into(),
            slop,
        }
    }

    /// Pulls the dynamic ends together.
    fn tug(&self, ctx: &mut StepContext, along: DVec2, impulse: f64) {
        for (end, sign) in
            self.ends.iter().zip([-1.0, 1.0]).filter(|(end, _)| end.inverse_mass > 0.0 && impulse != 0.0)
        {
            if ctx.bodies.data(end.slot).flags.contains(Flags::ASLEEP) {
                sleep::wake(ctx.config, ctx.bodies, end.slot);
            }
            let velocity = end.velocity + along * (sign * impulse * end.inverse_mass);
            ctx.bodies.data_mut(end.slot).velocity = velocity.clamp_length_max(LIMIT.into()).rounded();
        }
    }
}

/// A rope's part in one step.
#[derive(Clone, Copy)]
struct Tension {
    /// What the rope is held to. Something may keep it from its own length.
    length: f64,
    impulse: f64,
    taut: bool,
    /// Whether a dynamic end has other ropes too.
    chained: bool,
}

/// By how much a rope's ends would go too far along a unit vector, and how much of that a unit of impulse undoes.
struct Strain {
    along: DVec2,
    excess: f64,
    mobility: f64,
}

#[derive(Default)]
pub(crate) struct Ropes {
    tensions: Vec<Tension>,
    /// The dynamic ends of all the ropes, in order.
    ends: Vec<Slot>,
    pushes: Pushes,
}

impl Ropes {
    /// Before anything moves.
    #[cold]
    pub fn tighten(&mut self, ctx: &mut StepContext) {
        // An actor has made its move already, and what it tows is to follow at its speed.
        let dt = ctx.dt;
        let lead = |span: &Span| {
            let actors = span.ends.iter().filter(|end| end.kind == BodyKind::Actor);
            actors.map(|end| end.velocity.length() * dt).sum::<f64>()
        };
        let due = |span: &Span| span.ends.iter().any(|end| end.kind == BodyKind::Dynamic);
        self.haul(ctx, &|span| if due(span) { lead(span) } else { f64::INFINITY });
        self.ends.clear();
        let ends = ctx
            .bodies
            .links
            .ropes
            .entries
            .iter()
            .flat_map(|(body, rope)| [Some(*body), rope.anchor])
            .flatten();
        self.ends.extend(ends.filter(|slot| slot.set() == BodySet::Dynamic));
        sort::ascending(&mut self.ends);
        let is_shared = |end: &End| {
            self.ends.get(self.ends.partition_point(|&slot| slot < end.slot) + 1) == Some(&end.slot)
        };
        self.tensions.clear();
        self.tensions.extend((0..ctx.bodies.links.ropes.entries.len()).map(|place| {
            let span = Span::new(ctx, place);
            let length = if span.distance > span.length + lead(&span) + span.slop {
                span.distance
            } else {
                span.length
            };
            let margin = ctx.config.contact_margin(&Aabb::around(span.ends[0].at, DVec2::ZERO));
            let chained = span.ends.iter().any(is_shared);
            Tension {
                length,
                impulse: 0.0,
                taut: chained || (due(&span) && span.distance >= span.length - margin),
                chained,
            }
        }));
        self.solve(ctx, &|ctx, span, &Tension { length, chained, .. }| {
            let [(travel, give), (anchor_travel, anchor_give)] = span.ends.map(|end| end.outlook(ctx));
            let free = span.along * span.distance + travel - anchor_travel;
            let mobility = give * span.ends[0].inverse_mass + anchor_give * span.ends[1].inverse_mass;
            let resting = travel == anchor_travel && span.distance <= length + span.slop;
            let (along, excess) = match rope::pull(span.along, free, length).filter(|_| !chained) {
                _ if resting => (span.along, 0.0),
                Some(excess) => (span.along, excess),
                None => (free.normalize_or_zero(), max(free.length() - length, 0.0)),
            };
            Strain { along, excess, mobility }
        });
    }

    /// After the dynamic bodies have moved.
    #[cold]
    pub fn hold(&mut self, ctx: &mut StepContext) {
        for (place, tension) in self.tensions.iter_mut().enumerate() {
            let span = Span::new(ctx, place);
            let pulls = tension.impulse > 0.0 || span.distance >= span.length - span.slop;
            (tension.taut, tension.impulse) =
                (pulls && span.ends.iter().any(|end| end.inverse_mass > 0.0), 0.0);
        }
        self.moor_actors(ctx);
        self.haul(ctx, &|_| 0.0);
        self.solve(ctx, &|ctx, span, _| {
            let [body, anchor] = span.ends;
            let excess = (body.velocity - anchor.velocity).dot(span.along) * ctx.dt;
            Strain { along: span.along, excess, mobility: (body.inverse_mass + anchor.inverse_mass) * ctx.dt }
        });
    }

    /// An actor would drag the end of a chain anywhere, so it is kept within the whole chain's length of the far end.
    fn moor_actors(&mut self, ctx: &mut StepContext) {
        for place in 0..ctx.bodies.links.ropes.entries.len() {
            let Span { ends: [body, anchor], length, slop, .. } = Span::new(ctx, place);
            let mooring = (body.kind == BodyKind::Actor).then(|| anchor.mooring(ctx.bodies)).flatten();
            if let Some((far, chain)) = mooring
                && (far.at - body.at).length() > length + chain + slop
            {
                let way = far.at - body.at;
                self.drag(ctx, body.slot, way.normalize_or_zero(), way.length() - length - chain);
            }
        }
    }

    /// Finds the impulses of the taut ropes.
    fn solve(&mut self, ctx: &mut StepContext, strain: &dyn Fn(&StepContext, &Span, &Tension) -> Strain) {
        for _ in 0..MOST_PASSES {
            let mut settled = true;
            for (place, tension) in self.tensions.iter_mut().enumerate().filter(|(_, tension)| tension.taut) {
                let span = Span::new(ctx, place);
                let Strain { along, excess, mobility } = strain(ctx, &span, tension);
                let change = max(excess / mobility, -tension.impulse);
                span.tug(ctx, along, change);
                tension.impulse += change;
                settled &= (change * mobility).abs() <= TREMBLE_SLOPS * span.slop;
            }
            if settled {
                return;
            }
        }
    }

    /// Sweeps the ends of each rope together until it is stretched by no more than `allowed`. Dynamic ends go first.
    fn haul(&mut self, ctx: &mut StepContext, allowed: &dyn Fn(&Span) -> f64) {
        let count = ctx.bodies.links.ropes.entries.len();
        for pass in 0..min(count + 1, MOST_PASSES) {
            let mut gained = false;
            for place in 0..count {
                let [body, anchor] = Span::new(ctx, place).ends;
                // Two dynamic ends share the way by their masses. Along a chain that would never end, so after the
                // first pass each body goes the whole way to its anchor.
                let shares = pass == 0 && body.inverse_mass > 0.0 && anchor.inverse_mass > 0.0;
                let share = if shares {
                    anchor.inverse_mass / (body.inverse_mass + anchor.inverse_mass)
                } else {
                    0.0
                };
                let first = usize::from(anchor.kind == BodyKind::Dynamic && body.kind != BodyKind::Dynamic);
                for (side, share) in [(1, share), (first, 1.0), (1 - first, 1.0)] {
                    let span = Span::new(ctx, place);
                    let (end, excess) =
                        (span.ends[side], (span.distance - span.length - allowed(&span)) * share);
                    if excess > span.slop && matches!(end.kind, BodyKind::Actor | BodyKind::Dynamic) {
                        self.drag(ctx, end.slot, if side == 0 { -span.along } else { span.along }, excess);
                        gained |= Span::new(ctx, place).distance < span.distance - CONVERGED * span.slop;
                    }
                }
            }
            if !gained {
                return;
            }
        }
    }

    /// Moves a body with what it carries and pushes, which stop going the other way.
    fn drag(&mut self, ctx: &mut StepContext, slot: Slot, way: DVec2, distance: f64) {
        let pushes = &mut self.pushes;
        pushes.add(Push { normal: way, ..Push::new(ctx, slot, way * distance) });
        pushes.complete(ctx, Partitions::DYNAMIC, Slot::NONE);
        pushes.move_listed(ctx, way, Slot::NONE);
        for push in pushes.list.iter().filter(|push| push.slot != slot && push.slot.set() == BodySet::Dynamic)
        {
            let data = ctx.bodies.data_mut(push.slot);
            data.velocity =
                (data.velocity.precise() + way * max(-data.velocity.precise().dot(way), 0.0)).rounded();
        }
        pushes.clear();
    }
}
