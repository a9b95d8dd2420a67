// Builds a scene with tiles, balls and a character, plays it, and prints its state hash and its save.
// They are those of the same scene in Rust: bindings/core/examples/reference.rs.

#include <stdio.h>
#include <stdlib.h>

#include "carom.h"

#define N carom_number
#define SHAPE(word, numbers) carom_group(CAROM_KIND_SHAPE, 1 + (numbers)), carom_text(word)
#define CALL(name, ...) \
  call(name, (CaromValue[]){__VA_ARGS__}, sizeof((CaromValue[]){__VA_ARGS__}) / sizeof(CaromValue))

static int check(int status) {
  if (status < 0) {
    fprintf(stderr, "%s\n", carom_error());
    exit(1);
  }
  return status;
}

// Returns the first result.
static CaromValue call(const char *name, const CaromValue *args, uint32_t count) {
  const CaromValue *results;
  return check(carom_call(name, args, count, &results)) ? results[0] : carom_flag(0);
}

int main(void) {
  CaromValue world = CALL("new_world", carom_named("unit", N(20)));

  CaromValue grid = CALL("new_tile_grid", N(0), N(200), N(20), N(20));
  CaromValue ramp = CALL("tile_grid.define", grid, SHAPE("polygon", 6), N(0), N(20), N(20), N(20), N(20), N(0));
  for (int column = 0; column < 30; column++) CALL("tile_grid.set", grid, N(column), N(0), N(1));
  CALL("tile_grid.set", grid, N(12), N(-1), ramp);
  CALL("world.add_tiles", world, grid);
  check(carom_free(grid.handle));

  CALL("world.add_fixed", world, N(590), N(0), N(10), N(200), carom_named("restitution", N(0.5)));
  CALL("world.add_fixed", world, SHAPE("circle", 3), N(150), N(190), N(12), carom_named("sensor", carom_flag(1)),
       carom_named("tag", carom_integer(7)));
  CALL("world.add_mover", world, N(300), N(150), N(60), N(8), carom_named("one_way", carom_flag(1)),
       carom_named("velocity", carom_group(CAROM_KIND_TABLE, 2)), N(10), N(-5));
  CaromValue balls[8];
  for (int index = 0; index < 8; index++) {
    balls[index] = CALL("world.add_dynamic", world, SHAPE("circle", 3), N(310 + 15 * index), N(20), N(6),
                        carom_named("restitution", N(0.7)), carom_named("mass", N(1 + index)));
  }
  CaromBody drone = CALL("world.add_actor", world, SHAPE("capsule", 5), N(500), N(50), N(500), N(60), N(5)).integer;
  CaromBody hero =
      CALL("world.add_platformer", world, N(30), N(170), N(14), N(20), carom_named("air_jumps", N(2))).integer;

  for (int step = 0; step < 240; step++) {
    CaromHit hits[4];
    CALL("body.apply_force", balls[0], N(50), N(0));
    check(carom_move(world.handle, drone, 0.5f, 1.25f, NULL, 0, hits, 4));
    check(carom_control(world.handle, hero, CAROM_BUTTON_RIGHT | (step % 50 > 40 ? CAROM_BUTTON_JUMP : 0), 0, 0));
    check(carom_step(world.handle, 1.0f / 60.0f));
  }

  puts(CALL("world.state_hash", world).text);
  puts(CALL("world.save", world).text);
  return check(carom_free(world.handle));
}
