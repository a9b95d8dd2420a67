//! Moves, with a response for each other body, and reading bodies: what a game does in every frame.

use carom::{BodyId, MoveOptions, Moved, Response, Side, Vec2};
use carom_bindings::{MoveSpec, Simulation, Word};

use crate::abi::{CaromHandle, CaromHit, CaromRead, CaromSide};
use crate::args::{Data, Item};
use crate::error::{Error, Result};
use crate::objects::World;
use crate::options::{Named, set};
use crate::results::corner_and_size;

pub struct Move {
    pub options: MoveOptions,
    preview: bool,
    response: Response,
    /// `None` if every body gets the one response.
    responses: Option<Vec<(BodyId, Response)>>,
}

impl Move {
    #[inline]
    pub fn new(world: CaromHandle, items: Vec<Item>) -> Result<Self> {
        let (mut spec, mut preview, mut responses) = (MoveSpec::default(), false, None::<Vec<_>>);
        for (name, data) in Named::new(items)?.0 {
            match data {
                Data::Body(owner, body) if owner == world => {
                    responses.get_or_insert_default().push((body, Response::parse("response", name)?));
                }
                Data::Body(..) => {
                    return Err(Error::value(name, "a body of this world, not of another world"));
                }
                _ if name == "preview" => preview = data.value(name)?.flag(name)?,
                _ => set(&mut spec, name, &data)?,
            }
        }
        Ok(Self { options: spec.build()?, preview, response: spec.response, responses })
    }

    #[inline]
    pub fn run(self, world: &mut World, body: BodyId, delta: Vec2) -> Result<()> {
        let (game, options) = (&mut world.game, self.options);
        world.last_move = match self.responses {
            Some(mut responses) => {
                if self.response != Response::Slide {
                    let rest = game.bodies_in_reach(body, delta, options)?;
                    responses.extend(rest.into_iter().map(|other| (other, self.response)));
                }
                responses.sort_by_key(|entry| entry.0);
                responses.dedup_by_key(|entry| entry.0);
                game.move_among(body, delta, options, &responses, self.preview)?
            }
            None if self.preview => game.world.preview_move(body, delta, options)?,
            None => game.world.move_by(body, delta, options)?,
        };
        Ok(())
    }
}

fn side_number(side: Side) -> i32 {
    (match side {
        Side::Top => CaromSide::Top,
        Side::Bottom => CaromSide::Bottom,
        Side::Left => CaromSide::Left,
        Side::Right => CaromSide::Right,
    }) as i32
}

/// A bit for each side that was blocked.
#[inline]
pub fn blocked_sides(moved: &Moved) -> usize {
    moved.hits().iter().fold(0, |sides, hit| sides | usize::from(hit.blocked) << side_number(hit.side))
}

/// Offers each hit and then each overlap with its place, and returns how many there are.
pub fn write_hits(moved: &Moved, mut write: impl FnMut(usize, CaromHit)) -> usize {
    let about = |other: BodyId, normal: Vec2, cell: Option<[i32; 2]>| CaromHit {
        other: other.to_bits(),
        normal: normal.into(),
        cell: cell.unwrap_or_default(),
        has_cell: cell.is_some().into(),
        ..CaromHit::default()
    };
    let hits = moved.hits().iter().map(|hit| CaromHit {
        point: hit.point.into(),
        position: hit.position.into(),
        fraction: hit.fraction,
        blocked: hit.blocked.into(),
        side: side_number(hit.side),
        ..about(hit.body, hit.normal, hit.cell)
    });
    let overlaps = moved.overlapped().iter().map(|overlap| CaromHit {
        depth: overlap.depth,
        at_start: 1,
        ..about(overlap.body, overlap.normal, overlap.cell)
    });
    hits.chain(overlaps).enumerate().for_each(|(place, hit)| write(place, hit));
    moved.hits().len() + moved.overlapped().len()
}

impl CaromRead {
    pub fn from_number(number: u32) -> Result<Self> {
        let all =
            [Self::Position, Self::Velocity, Self::Rect, Self::DrawPosition, Self::DrawRect, Self::OnFloor];
        all.get(number as usize).copied().ok_or_else(|| Error::value("what", "a CaromRead"))
    }

    /// How many numbers a body has.
    pub fn width(self) -> usize {
        match self {
            Self::Rect | Self::DrawRect => 4,
            Self::OnFloor => 1,
            _ => 2,
        }
    }

    #[inline]
    pub fn read(self, game: &Simulation, body: BodyId) -> Result<[f64; 4]> {
        let pair = |vector: Vec2| [vector.x.into(), vector.y.into(), 0.0, 0.0];
        Ok(match self {
            Self::Position => pair(game.world.position(body)?),
            Self::Velocity => pair(game.velocity(body)?),
            Self::DrawPosition => pair(game.draw_position(body)?),
            Self::Rect => corner_and_size(game.world.body(body)?.bounds()),
            Self::DrawRect => {
                let view = game.world.body(body)?;
                corner_and_size(view.bounds().translated(game.draw_position(body)? - view.position()))
            }
            Self::OnFloor => [u8::from(game.is_on_floor(body)?).into(), 0.0, 0.0, 0.0],
        })
    }
}
