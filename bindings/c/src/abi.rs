//! The types of the header. Their layout and their numbers never change.

use std::ffi::c_char;

/// A world, a camera or any other object. It is never 0, and never used twice.
pub type CaromHandle = u64;

/// A body of one world. Once the body is removed it is refused for good.
pub type CaromBody = u64;

/// What a function returns when it fails. `carom_error` gives the message.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum CaromError {
    /// A null pointer, a value of the wrong type, an unknown name, or a call that does not suit the body.
    Type = -1,
    /// A value of the right type that is not allowed.
    Value = -2,
    /// A null or freed handle, or a removed body.
    Stale = -3,
    /// The new shape would be inside something solid.
    NoRoom = -4,
    /// A level cannot be read.
    Level = -5,
    /// A fault in Carom. The objects of the call can still be freed.
    Panic = -6,
}

/// Says which fields of a `CaromValue` count.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum CaromKind {
    Nothing,
    /// `number` is 0 or 1.
    Flag,
    /// `number`.
    Number,
    /// `integer`: a tag or a seed, which a double cannot always hold.
    Integer,
    /// `length` bytes at `text`. In a result a NUL follows them.
    Text,
    /// The body `integer` of the world `handle`.
    Body,
    /// `handle`. One in a result is yours to free, and `text` is its class.
    Object,
    /// A list, or a record of named values: the next `length` values, those of inner tables included.
    Table,
    /// A table of a word and numbers, such as "circle", x, y, radius.
    Shape,
    /// What another language cannot convert. It is refused, as the `length` bytes at `text` describe it.
    Foreign,
}

/// An argument, an option or a result.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromValue {
    /// The name of an option or of a record's field, or null.
    pub name: *const c_char,
    /// A `CaromKind`.
    pub kind: u32,
    pub length: u32,
    pub number: f64,
    pub integer: u64,
    pub handle: CaromHandle,
    pub text: *const c_char,
}

/// The bits of `carom_control`.
#[repr(C)]
#[allow(dead_code, reason = "they are for the header; `Input::from_bits` reads them")]
pub enum CaromButton {
    Left = 1,
    Right = 2,
    Up = 4,
    Down = 8,
    Jump = 16,
    Dash = 32,
}

/// What `carom_read` writes for a body.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum CaromRead {
    /// The centre: x, y.
    Position,
    /// x, y.
    Velocity,
    /// The bounds: left, top, width, height.
    Rect,
    /// The centre, between the last two steps if the world is `smooth`.
    DrawPosition,
    /// The bounds, likewise.
    DrawRect,
    /// One number: 1 or 0.
    OnFloor,
}

/// The moving body's own side.
#[repr(C)]
pub enum CaromSide {
    Top,
    Bottom,
    Left,
    Right,
}

/// Something that a move hit, or that it started inside.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromHit {
    pub other: CaromBody,
    /// From the other body toward the moving one.
    pub normal: [f32; 2],
    pub point: [f32; 2],
    /// Where the moving body's centre was.
    pub position: [f32; 2],
    /// How much of the move was done.
    pub fraction: f32,
    /// How deep it was, if `at_start`.
    pub depth: f32,
    /// The column and row of a tile, if `has_cell`.
    pub cell: [i32; 2],
    pub has_cell: i32,
    /// A `CaromSide`.
    pub side: i32,
    pub blocked: i32,
    /// 1 for an overlap at the start, which has only `other`, `normal`, `depth` and the cell.
    pub at_start: i32,
}
