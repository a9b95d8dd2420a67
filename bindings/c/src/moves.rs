//! Moves, with a response for each other body, and reading bodies: what a game does in every frame.

use carom::{BodyId, MoveOptions, Moved, Response, Side, Vec2};
use carom_bindings::{MoveSpec, Sides, Simulation, Word};

use crate::abi::{CaromBody, CaromHandle, CaromHit, CaromRead, CaromSide};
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

#[inline]
pub fn side_bits(sides: Sides) -> usize {
    let all = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    all.into_iter().fold(0, |bits, side| bits | usize::from(sides.has(side)) << side_number(side))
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

    /// Offers each number with its place.
    #[inline]
    pub fn read(self, game: &Simulation, bodies: &[CaromBody], write: impl Fn(usize, f64)) -> Result<()> {
        let (world, pair) = (&game.world, |vector: Vec2| [vector.x.into(), vector.y.into()]);
        match self {
            Self::DrawPosition if game.is_smooth() => {
                read_each(bodies, write, |body| Ok(pair(game.draw_position(body)?)))
            }
            Self::Position | Self::DrawPosition => {
                read_each(bodies, write, |body| Ok(pair(world.position(body)?)))
            }
            Self::Velocity => read_each(bodies, write, |body| Ok(pair(game.velocity(body)?))),
            Self::Rect => read_each(bodies, write, |body| Ok(corner_and_size(world.body(body)?.bounds()))),
            Self::DrawRect => read_each(bodies, write, |body| {
                let view = world.body(body)?;
                Ok(corner_and_size(view.bounds().translated(game.draw_position(body)? - view.position())))
            }),
            Self::OnFloor => read_each(bodies, write, |body| Ok([u8::from(game.is_on_floor(body)?).into()])),
        }
    }
}

/// Each kind of read gets a loop of its own, with no choice left in it.
#[inline]
fn read_each<const WIDTH: usize>(
    bodies: &[CaromBody],
    write: impl Fn(usize, f64),
    read: impl Fn(BodyId) -> Result<[f64; WIDTH]>,
) -> Result<()> {
    for (place, &body) in bodies.iter().enumerate() {
        let numbers = read(BodyId::from_bits(body))?;
        (0..WIDTH).for_each(|part| write(place * WIDTH + part, numbers[part]));
    }
    Ok(())
}
