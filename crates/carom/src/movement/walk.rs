//! Walking: slopes, steps, floor snap and corner correction.

use super::options::{MoveOptions, Response};
use super::slide::{MAX_SWEEPS, MoveSolver, response_to};
use super::steps::Footing;
use crate::Side;
use crate::collision::{CastHit, Slopes};
use crate::geometry::DVec2;
use crate::geometry::sweep::heads_into;
use crate::geometry::tolerance::{CONTACT_SLOPS, NUDGE_SLOPS};
use crate::util::{max, min};

pub(crate) fn walk(solver: &mut MoveSolver, delta: DVec2, options: &MoveOptions, slopes: Slopes) {
    let (up, right) = (slopes.up, slopes.right());
    let follows_ground = delta.dot(up) <= 0.0 && (options.floor_snap > 0.0 || options.step_height > 0.0);
    let footing = Footing { caster: solver.caster, slopes, step_height: options.step_height.into() };
    let mut grounded = follows_ground
        && (footing.below(solver.at, CONTACT_SLOPS * solver.caster.slop).is_some()
            || footing.perch(solver.at).is_some());
    // What is wanted over the whole move. Hits cancel one part or the other for the rest of it.
    let (mut run, mut rise) = (slopes.across(delta), delta.dot(up));
    let mut next = delta;
    for _ in 0..MAX_SWEEPS {
        let left = solver.left;
        let Some(mut blocked) = solver.sweep_once(next) else { break };
        if grounded
            && rise < 0.0
            && slopes.side(blocked.hit.normal) != Side::Bottom
            && footing.perch(solver.at).is_some()
        {
            // It holds the walker up as level ground would, and is then climbed like any step.
            (blocked.hit.normal, solver.last_normal) = (up, None);
        }
        let (normal, lean) = (blocked.hit.normal, slopes.across(blocked.hit.normal));
        let wanted = |run: f64, rise: f64| right * run + up * rise;
        let turned = |wanted: DVec2| {
            if heads_into(wanted, normal) { wanted.along_surface(normal) } else { wanted }
        };
        let response = response_to(solver.responses, blocked.part.slot);
        next = match slopes.side(normal) {
            _ if response == Some(Response::Stop) => return solver.report(&blocked),
            _ if response == Some(Response::Bounce) => {
                let heading = next / left;
                let reflected = heading - normal * (2.0 * heading.dot(normal));
                (run, rise) = (slopes.across(reflected), reflected.dot(up));
                grounded &= rise <= 0.0;
                reflected
            }
            Side::Bottom => {
                grounded |= rise <= 0.0;
                rise = max(rise, 0.0);
                wanted(run, -run * lean / normal.dot(up))
            }
            Side::Top
                if rise > 0.0
                    && correct_corner(solver, &blocked, run, options.corner_correction.into(), slopes) =>
            {
                next = wanted(run, rise) * solver.left;
                continue;
            }
            Side::Top => {
                if !options.slide_on_ceilings {
                    rise = min(rise, 0.0);
                }
                turned(wanted(run, rise))
            }
            _ if grounded && run * lean < 0.0 && footing.step_up(solver, &blocked, run) => {
                next = wanted(run, 0.0) * solver.left;
                continue;
            }
            _ => {
                if run * lean < 0.0 {
                    run = 0.0;
                }
                turned(wanted(run, rise))
            }
        } * solver.left;
        solver.report(&blocked);
        if solver.is_cornered(next) {
            break;
        }
    }
    if grounded && options.floor_snap > 0.0 && footing.perch(solver.at).is_none() {
        // Over a crest, the last leg has gone on climbing while the ground fell away.
        let climbed = max((solver.at - solver.start.precise()).dot(up), 0.0);
        let reach = f64::from(options.floor_snap) + slopes.rise_over(slopes.across(delta)) + climbed;
        if let Some(floor) = footing.below(solver.at, reach) {
            solver.advance_to_hit(up * -reach, &floor);
        }
    }
}

/// Sideways past the ceiling's edge, if that is near, not against the run, and opens the way up.
fn correct_corner(solver: &mut MoveSolver, ceiling: &CastHit, run: f64, most: f64, slopes: Slopes) -> bool {
    let caster = solver.caster;
    let (body, obstacle) = (caster.bounds_at(solver.at), ceiling.part.shape.bounds());
    let (left, right) = (slopes.across(obstacle.min - body.max), slopes.across(obstacle.max - body.min));
    let shifts = if -left < right { [left, right] } else { [right, left] };
    let works = |&shift: &f64| {
        let aside = slopes.right() * shift;
        (f64::MIN_POSITIVE..=most + caster.slop).contains(&shift.abs())
            && shift * run >= 0.0
            && caster
                .cast(solver.at, aside)
                .is_none_or(|wall| (1.0 - wall.hit.fraction) * shift.abs() <= caster.slop)
            && caster.cast(solver.at + aside, slopes.up * (NUDGE_SLOPS * caster.slop)).is_none()
    };
    let Some(shift) = shifts.into_iter().filter(|_| most > 0.0).find(works) else { return false };
    solver.advance_to(solver.at + slopes.right() * shift);
    true
}
