//! Move and slide: kinematic moves by sweeps, for actors and for whatever is pushed.

mod box_fast_path;
mod carry;
mod commit;
mod contact;
pub(crate) mod follow;
mod load;
mod options;
mod plan;
mod push;
mod shove;
mod slide;
mod steps;
mod walk;

pub(crate) use self::carry::seat_on;
pub(crate) use self::commit::{commit_move, commit_position, put_outside, sweep_body, sweep_quietly};
pub(crate) use self::contact::{Push, as_obstacle, as_rider, rests_apart_from};
pub(crate) use self::load::{LadenMove, is_in_the_way};
pub(crate) use self::options::Responses;
pub use self::options::{MoveOptions, Moved, Overlap, Response};
pub(crate) use self::plan::{bodies_in_reach, plan_move};
pub(crate) use self::push::Pushes;
pub(crate) use self::shove::Shove;
pub(crate) use self::slide::{MoveSolver, share_in_range};
