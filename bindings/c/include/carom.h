// Carom: 2D game physics. cbindgen writes this file from the sources in ../src; do not edit it.
//
// `carom_call` makes any call by name, from values. The other functions are what a game calls in every frame.
//
// - A function returns a count of zero or more, or a `CaromError`. One that fails has changed no object,
//   unless with CAROM_ERROR_PANIC.
// - Freed handles, removed bodies and null pointers are refused, but an array may be null if its count is 0.
//   A `CaromBody` is only a number: with the wrong world, it may name another body.
// - Other pointers cannot be checked. Each must be aligned and good for the count beside it, a name must end
//   with a NUL, and an array that is written must not overlap one that is read. None is kept after the call.
// - Any thread may call, though not from a signal handler or a thread's own destructors. All calls take turns
//   under one lock, and each thread has its own message and results. A world's last move and its events are
//   shared, so threads that share a world need a lock of their own around a move and `carom_hits`.
// - Calls and options go by name, the records among results only gain fields, and the structs here never
//   change, so a compiled program keeps working.

#ifndef CAROM_H
#define CAROM_H

#include <stdint.h>
#include <string.h>

// The declarations, which LuaJIT's FFI reads too.

// The bits of `carom_control`.
typedef enum {
  CAROM_BUTTON_LEFT = 1,
  CAROM_BUTTON_RIGHT = 2,
  CAROM_BUTTON_UP = 4,
  CAROM_BUTTON_DOWN = 8,
  CAROM_BUTTON_JUMP = 16,
  CAROM_BUTTON_DASH = 32,
} CaromButton;

// What a function returns when it fails. `carom_error` gives the message.
typedef enum {
  // A null pointer, a value of the wrong type, an unknown name, or a call that does not suit the body.
  CAROM_ERROR_TYPE = -1,
  // A value of the right type that is not allowed.
  CAROM_ERROR_VALUE = -2,
  // A null or freed handle, or a removed body.
  CAROM_ERROR_STALE = -3,
  // The new shape would be inside something solid.
  CAROM_ERROR_NO_ROOM = -4,
  // A level cannot be read.
  CAROM_ERROR_LEVEL = -5,
  // A fault in Carom. The objects of the call can still be freed.
  CAROM_ERROR_PANIC = -6,
} CaromError;

// Says which fields of a `CaromValue` count.
typedef enum {
  CAROM_KIND_NOTHING,
  // `number` is 0 or 1.
  CAROM_KIND_FLAG,
  // `number`.
  CAROM_KIND_NUMBER,
  // `integer`: a tag or a seed, which a double cannot always hold.
  CAROM_KIND_INTEGER,
  // `length` bytes at `text`. In a result a NUL follows them.
  CAROM_KIND_TEXT,
  // The body `integer` of the world `handle`.
  CAROM_KIND_BODY,
  // `handle`. One in a result is yours to free, and `text` is its class.
  CAROM_KIND_OBJECT,
  // A list, or a record of named values: the next `length` values, those of inner tables included.
  CAROM_KIND_TABLE,
  // A table of a word and numbers, such as "circle", x, y, radius.
  CAROM_KIND_SHAPE,
  // What another language cannot convert. It is refused, as the `length` bytes at `text` describe it.
  CAROM_KIND_FOREIGN,
} CaromKind;

// What `carom_read` writes for a body.
typedef enum {
  // The centre: x, y.
  CAROM_READ_POSITION,
  // x, y.
  CAROM_READ_VELOCITY,
  // The bounds: left, top, width, height.
  CAROM_READ_RECT,
  // The centre, between the last two steps if the world is `smooth`.
  CAROM_READ_DRAW_POSITION,
  // The bounds, likewise.
  CAROM_READ_DRAW_RECT,
  // One number: 1 or 0.
  CAROM_READ_ON_FLOOR,
} CaromRead;

// The moving body's own side.
typedef enum {
  CAROM_SIDE_TOP,
  CAROM_SIDE_BOTTOM,
  CAROM_SIDE_LEFT,
  CAROM_SIDE_RIGHT,
} CaromSide;

// A world, a camera or any other object. It is never 0, and never used twice.
typedef uint64_t CaromHandle;

// An argument, an option or a result.
typedef struct {
  // The name of an option or of a record's field, or null.
  const char *name;
  // A `CaromKind`.
  uint32_t kind;
  uint32_t length;
  double number;
  uint64_t integer;
  CaromHandle handle;
  const char *text;
} CaromValue;

// A body of one world. Once the body is removed it is refused for good.
typedef uint64_t CaromBody;

// Something that a move hit, or that it started inside.
typedef struct {
  CaromBody other;
  // From the other body toward the moving one.
  float normal[2];
  float point[2];
  // Where the moving body's centre was.
  float position[2];
  // How much of the move was done.
  float fraction;
  // How deep it was, if `at_start`.
  float depth;
  // The column and row of a tile, if `has_cell`.
  int32_t cell[2];
  int32_t has_cell;
  // A `CaromSide`.
  int32_t side;
  int32_t blocked;
  // 1 for an overlap at the start, which has only `other`, `normal`, `depth` and the cell.
  int32_t at_start;
} CaromHit;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes the call of this name, such as "world.add_fixed". calls.txt lists them all.
//
// Options are named values, after the other arguments. Returns how many values it gives, and points
// `results` at them unless that is null. They last until this thread's next `carom_call`, whose arguments
// they may be, or until the thread ends.
int32_t carom_call(const char *name, const CaromValue *args, uint32_t count, const CaromValue **results);

// Frees an object. Freeing a world frees its bodies.
int32_t carom_free(CaromHandle object);

// The message of this thread's last failure, in UTF-8. It lasts until the next, or until the thread ends.
const char *carom_error(void);

// One step of `dt` seconds: the characters with their held input, and then the world. Returns 1.
int32_t carom_step(CaromHandle world, float dt);

// As many fixed steps as fit in `seconds`. Returns how many.
int32_t carom_update(CaromHandle world, float seconds);

// Holds a character's buttons, which are `CaromButton` bits, and its stick until the next call.
//
// The stick's tilt is from -1 to 1, positive to the right and upward. A button overrides it on its axis.
int32_t carom_control(CaromHandle world, CaromBody body, uint32_t buttons, float horizontal, float vertical);

// Writes one `CaromRead` of `count` bodies to `numbers`, body after body. Returns how many numbers.
//
// If one body is refused, the numbers of those before it have been written.
int32_t carom_read(CaromHandle world,
                   const CaromBody *bodies,
                   uint32_t count,
                   uint32_t what,
                   double *numbers);

// Moves an actor at once. Returns how many hits it has, and writes those that fit: first the hits in order
// of time, and then what it started inside.
//
// Beside the MoveOptions, the flag `preview` commits nothing, and a body named "slide", "stop", "bounce",
// "cross" or "ignore" gets that response.
int32_t carom_move(CaromHandle world,
                   CaromBody body,
                   float dx,
                   float dy,
                   const CaromValue *options,
                   uint32_t count,
                   CaromHit *hits,
                   uint32_t capacity);

// Moves an actor with no options, and writes the left and top of its bounds to the two numbers at `corner`.
//
// Returns the bit `1 << side` for each `CaromSide` on which it was blocked. It keeps no hits.
int32_t carom_slide(CaromHandle world, CaromBody body, float dx, float dy, double *corner);

// Gives the hits of the world's last `carom_move`, whichever thread made it: for when they did not fit.
int32_t carom_hits(CaromHandle world, CaromHit *hits, uint32_t capacity);

// Returns how many bodies a move could meet, and writes those that fit, so that each can be given a response.
int32_t carom_reach(CaromHandle world,
                    CaromBody body,
                    float dx,
                    float dy,
                    const CaromValue *options,
                    uint32_t count,
                    CaromBody *bodies,
                    uint32_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAROM_H */

#if defined(CAROM_H) && !defined(CAROM_VALUES)
#define CAROM_VALUES

// Values to call with.

static inline CaromValue carom_value(CaromKind kind, double number, uint64_t integer, CaromHandle handle) {
  CaromValue value = {NULL, (uint32_t)kind, 0, number, integer, handle, NULL};
  return value;
}

static inline CaromValue carom_flag(int on) { return carom_value(CAROM_KIND_FLAG, on != 0, 0, 0); }

static inline CaromValue carom_number(double number) { return carom_value(CAROM_KIND_NUMBER, number, 0, 0); }

static inline CaromValue carom_integer(uint64_t integer) { return carom_value(CAROM_KIND_INTEGER, 0, integer, 0); }

static inline CaromValue carom_object(CaromHandle object) { return carom_value(CAROM_KIND_OBJECT, 0, 0, object); }

static inline CaromValue carom_body(CaromHandle world, CaromBody body) {
  return carom_value(CAROM_KIND_BODY, 0, body, world);
}

static inline CaromValue carom_text(const char *text) {
  CaromValue value = {NULL, CAROM_KIND_TEXT, text ? (uint32_t)strlen(text) : 1, 0, 0, 0, text};
  return value;
}

// The start of a table or a shape that is made of the next `length` values.
static inline CaromValue carom_group(CaromKind kind, uint32_t length) {
  CaromValue value = {NULL, (uint32_t)kind, length, 0, 0, 0, NULL};
  return value;
}

static inline CaromValue carom_named(const char *name, CaromValue value) {
  value.name = name;
  return value;
}

// Reading results.

// The value after this one and all that is in it.
static inline const CaromValue *carom_next(const CaromValue *value) {
  return value + 1 + (value->kind == CAROM_KIND_TABLE || value->kind == CAROM_KIND_SHAPE ? value->length : 0);
}

// A field of a record, or null if it has none or is null itself.
static inline const CaromValue *carom_field(const CaromValue *record, const char *name) {
  if (!record || !name) return NULL;
  for (const CaromValue *field = record + 1; field < carom_next(record); field = carom_next(field)) {
    if (field->name && strcmp(field->name, name) == 0) return field;
  }
  return NULL;
}

#endif
