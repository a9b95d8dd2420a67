//! The functions of the header. Pointers are turned into Rust values here, and go no further.
#![allow(clippy::missing_safety_doc, reason = "the header's opening states the one contract")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use carom::{BodyId, Input, Response, Vec2};
use carom_bindings::Value;

use crate::abi::{CaromBody, CaromError, CaromHandle, CaromHit, CaromKind, CaromRead, CaromValue};
use crate::args::{Args, Data, Item};
use crate::calls;
use crate::error::{Error, Result};
use crate::moves::{Move, side_bits, write_hits};
use crate::objects::{Objects, World};
use crate::results::Results;

static OBJECTS: Mutex<Objects> = Mutex::new(Objects::new());

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    static RESULTS: RefCell<Results> = RefCell::default();
}

/// Runs one function of the header: under the lock, and with no panic let out.
#[inline]
fn guarded(run: impl FnOnce(&mut Objects) -> Result<usize>) -> i32 {
    let run = AssertUnwindSafe(|| run(&mut OBJECTS.lock().unwrap_or_else(PoisonError::into_inner)));
    match catch_unwind(run) {
        Ok(Ok(count)) => i32::try_from(count).unwrap_or(i32::MAX),
        Ok(Err(error)) => report(error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            report(Error(CaromError::Panic, format!("a fault in Carom: {cause}")))
        }
    }
}

#[cold]
fn report(Error(code, message): Error) -> i32 {
    // The message is lost only in a thread that is ending.
    _ = MESSAGE.try_with(|kept| kept.replace(CString::new(message.replace('\0', " ")).unwrap_or_default()));
    code as i32
}

#[inline]
fn in_world(handle: CaromHandle, run: impl FnOnce(&mut World) -> Result<usize>) -> i32 {
    guarded(|objects| run(&mut *objects.get("world", handle)?))
}

fn require<T>(name: &str, pointer: *const T, count: usize) -> Result<()> {
    if pointer.is_null() && count > 0 { Err(Error::null(name)) } else { Ok(()) }
}

unsafe fn slice<'a, T>(name: &str, pointer: *const T, count: u32) -> Result<&'a [T]> {
    require(name, pointer, count as usize)?;
    // SAFETY: it is not null, and the caller vouches for the count.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, count as usize) } })
}

unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    require(name, pointer, 1)?;
    // SAFETY: it is not null, and the caller vouches for the NUL.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Error::value(name, "UTF-8"))
}

/// Returns a function that writes the items that fit in an array, which need not be initialised.
unsafe fn writer<T>(name: &str, pointer: *mut T, capacity: usize) -> Result<impl Fn(usize, T) + use<T>> {
    require(name, pointer, capacity)?;
    Ok(move |place, item| {
        if place < capacity {
            // SAFETY: it is not null, and the caller vouches for the capacity.
            unsafe { pointer.add(place).write(item) }
        }
    })
}

unsafe fn parse<'a>(mut values: &'a [CaromValue], depth: u32) -> Result<Vec<Item<'a>>> {
    use CaromKind::*;
    const KINDS: [CaromKind; 10] =
        [Nothing, Flag, Number, Integer, Text, Body, Object, Table, Shape, Foreign];
    let mut items = Vec::new();
    while let Some(value) = values.split_off_first() {
        let kind = *KINDS.get(value.kind as usize).ok_or_else(|| Error::value("kind", "a CaromKind"))?;
        // SAFETY: the caller vouches for the pointers of every value.
        let data = unsafe {
            let bytes = || slice("text", value.text.cast::<u8>(), value.length);
            match kind {
                Nothing => Data::Plain(Value::Nothing),
                Flag => Data::Plain(Value::Flag(value.number != 0.0)),
                Number => Data::Plain(Value::Number(value.number)),
                Integer => Data::Plain(Value::Integer(value.integer)),
                Text => Data::Bytes(bytes()?),
                Foreign => Data::Foreign(str::from_utf8(bytes()?).unwrap_or("a foreign value")),
                Body => Data::Body(value.handle, BodyId::from_bits(value.integer)),
                Object => Data::Object(value.handle),
                Table | Shape => {
                    let inner = values.split_off(..value.length as usize).filter(|_| depth < 16);
                    let inner = inner
                        .ok_or_else(|| Error::value("length", "within the values, and 16 tables deep"))?;
                    (if kind == Table { Data::Table } else { Data::Shape })(parse(inner, depth + 1)?)
                }
            }
        };
        // SAFETY: as above.
        let name = if value.name.is_null() { None } else { Some(unsafe { text("name", value.name) }?) };
        items.push(Item { name, data });
    }
    Ok(items)
}

/// Makes the call of this name, such as "world.add_fixed". calls.txt lists them all.
///
/// Options are named values, after the other arguments. Returns how many values it gives, and points
/// `results` at them unless that is null. They last until this thread's next `carom_call`, whose arguments
/// they may be, or until the thread ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_call(
    name: *const c_char,
    args: *const CaromValue,
    count: u32,
    results: *mut *const CaromValue,
) -> i32 {
    guarded(|objects| {
        // SAFETY: the caller vouches for the pointers.
        let (name, items) = unsafe { (text("name", name)?, parse(slice("args", args, count)?, 0)?) };
        // The last results may be the arguments, so they are kept until the call is over.
        let (mut args, mut out) = (Args::new(objects, items), Results::default());
        calls::run(name, &mut args, &mut out)?;
        let world = args.world.unwrap_or(0);
        if !results.is_null() {
            out.finish(objects, world);
            // SAFETY: it is not null. Moving `out` does not move its values.
            unsafe { results.write(out.values.as_ptr()) };
        }
        let count = out.values.len();
        RESULTS.set(out);
        Ok(count)
    })
}

/// Frees an object. Freeing a world frees its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn carom_free(object: CaromHandle) -> i32 {
    guarded(|objects| objects.free(object).map(|()| 0))
}

/// The message of this thread's last failure, in UTF-8. It lasts until the next, or until the thread ends.
#[unsafe(no_mangle)]
pub extern "C" fn carom_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// One step of `dt` seconds: the characters with their held input, and then the world. Returns 1.
#[unsafe(no_mangle)]
pub extern "C" fn carom_step(world: CaromHandle, dt: f32) -> i32 {
    in_world(world, |world| Ok(world.game.step(dt).map(|()| 1)?))
}

/// As many fixed steps as fit in `seconds`. Returns how many.
#[unsafe(no_mangle)]
pub extern "C" fn carom_update(world: CaromHandle, seconds: f32) -> i32 {
    in_world(world, |world| Ok(world.game.update(seconds)? as usize))
}

/// Holds a character's buttons, which are `CaromButton` bits, and its stick until the next call.
///
/// The stick's tilt is from -1 to 1, positive to the right and upward. A button overrides it on its axis.
#[unsafe(no_mangle)]
pub extern "C" fn carom_control(
    world: CaromHandle,
    body: CaromBody,
    buttons: u32,
    horizontal: f32,
    vertical: f32,
) -> i32 {
    in_world(world, |world| {
        let input = Input::from_bits(buttons).stick(horizontal, vertical)?;
        world.game.character_mut(BodyId::from_bits(body))?.control(input);
        Ok(0)
    })
}

/// Writes one `CaromRead` of `count` bodies to `numbers`, body after body. Returns how many numbers.
///
/// If one body is refused, the numbers of those before it have been written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_read(
    world: CaromHandle,
    bodies: *const CaromBody,
    count: u32,
    what: u32,
    numbers: *mut f64,
) -> i32 {
    in_world(world, |world| {
        let what = CaromRead::from_number(what)?;
        let total = what.width() * count as usize;
        // SAFETY: the caller vouches for both arrays.
        let (bodies, write) =
            unsafe { (slice("bodies", bodies, count)?, writer("numbers", numbers, total)?) };
        what.read(&world.game, bodies, write)?;
        Ok(total)
    })
}

/// Moves an actor at once. Returns how many hits it has, and writes those that fit: first the hits in order
/// of time, and then what it started inside.
///
/// Beside the MoveOptions, the flag `preview` commits nothing, and a body named "slide", "stop", "bounce",
/// "cross" or "ignore" gets that response.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move(
    world: CaromHandle,
    body: CaromBody,
    dx: f32,
    dy: f32,
    options: *const CaromValue,
    count: u32,
    hits: *mut CaromHit,
    capacity: u32,
) -> i32 {
    in_world(world, |found| {
        // SAFETY: the caller vouches for both arrays.
        let (options, write) =
            unsafe { (slice("options", options, count)?, writer("hits", hits, capacity as usize)?) };
        let (body, delta) = (BodyId::from_bits(body), Vec2::new(dx, dy));
        if options.is_empty() {
            found.last_move = found.game.world.move_by(body, delta, Response::Slide)?;
        } else {
            // SAFETY: and for the pointers in the options.
            Move::new(world, unsafe { parse(options, 0) }?)?.run(found, body, delta)?;
        }
        Ok(write_hits(&found.last_move, write))
    })
}

/// Moves an actor with no options, and writes the left and top of its bounds to the two numbers at `corner`.
///
/// Returns the bit `1 << side` for each `CaromSide` on which it was blocked. It keeps no hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_slide(
    world: CaromHandle,
    body: CaromBody,
    dx: f32,
    dy: f32,
    corner: *mut f64,
) -> i32 {
    in_world(world, |world| {
        // SAFETY: the caller vouches for the two numbers.
        let write = unsafe { writer("corner", corner, 2) }?;
        let (Vec2 { x, y }, sides) = world.game.slide(BodyId::from_bits(body), Vec2::new(dx, dy))?;
        write(0, x.into());
        write(1, y.into());
        Ok(side_bits(sides))
    })
}

/// Gives the hits of the world's last `carom_move`, whichever thread made it: for when they did not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_hits(world: CaromHandle, hits: *mut CaromHit, capacity: u32) -> i32 {
    // SAFETY: the caller vouches for the array.
    in_world(world, |world| {
        Ok(write_hits(&world.last_move, unsafe { writer("hits", hits, capacity as usize) }?))
    })
}

/// Returns how many bodies a move could meet, and writes those that fit, so that each can be given a response.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_reach(
    world: CaromHandle,
    body: CaromBody,
    dx: f32,
    dy: f32,
    options: *const CaromValue,
    count: u32,
    bodies: *mut CaromBody,
    capacity: u32,
) -> i32 {
    in_world(world, |found| {
        // SAFETY: the caller vouches for both arrays.
        let (items, write) = unsafe {
            (parse(slice("options", options, count)?, 0)?, writer("bodies", bodies, capacity as usize)?)
        };
        let options = Move::new(world, items)?.options;
        let others = found.game.bodies_in_reach(BodyId::from_bits(body), Vec2::new(dx, dy), options)?;
        others.iter().enumerate().for_each(|(place, other)| write(place, other.to_bits()));
        Ok(others.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_the_library_goes_on() {
        assert_eq!(guarded(|_| panic!("on purpose")), CaromError::Panic as i32);
        assert_eq!(MESSAGE.take().as_c_str(), c"a fault in Carom: on purpose");
        assert_eq!(carom_free(0), CaromError::Stale as i32);
    }
}
