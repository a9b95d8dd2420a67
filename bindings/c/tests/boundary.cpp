// What only C can get wrong: pointers, handles, kinds and lengths. It is C++, to show that the header is too.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "carom.h"

#define EXPECT(claim) \
  if (!(claim)) std::fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #claim, carom_error()), std::exit(1)
#define REFUSED(call, code, words) EXPECT((call) == CAROM_ERROR_##code && strstr(carom_error(), words))

static thread_local const CaromValue *results;

static int call(const char *name, std::vector<CaromValue> args) {
  return carom_call(name, args.data(), static_cast<uint32_t>(args.size()), &results);
}

static CaromValue box(const char *name, CaromValue world, double x) {
  EXPECT(call(name, {world, carom_number(x), carom_number(0), carom_number(10), carom_number(10)}) == 1);
  return results[0];
}

static CaromValue new_world() {
  EXPECT(call("new_world", {}) == 1);
  return results[0];
}

int main() {
  const CaromValue world = new_world(), other = new_world();
  const CaromValue actor = box("world.add_actor", world, 0), wall = box("world.add_fixed", world, 20);
  const CaromValue stranger = box("world.add_fixed", other, 0);
  const CaromHandle w = world.handle;
  const CaromBody a = actor.integer;
  CaromHit hit;
  double numbers[4];

  REFUSED(carom_call(nullptr, nullptr, 0, nullptr), TYPE, "`name` must not be null");
  REFUSED(carom_call("new_world", nullptr, 1, nullptr), TYPE, "`args` must not be null");
  REFUSED(carom_read(w, nullptr, 1, CAROM_READ_RECT, numbers), TYPE, "`bodies`");
  REFUSED(carom_read(w, &a, 1, CAROM_READ_RECT, nullptr), TYPE, "`numbers`");
  REFUSED(carom_read(w, &a, 1, 99, numbers), VALUE, "`what`");
  REFUSED(carom_move(w, a, 5, 0, nullptr, 0, nullptr, 1), TYPE, "`hits`");
  REFUSED(carom_move(w, a, NAN, 0, nullptr, 0, &hit, 1), VALUE, "`delta`");
  REFUSED(call("load_world", {carom_text(nullptr)}), TYPE, "`text`");
  REFUSED(call("world.add_fixd", {}), TYPE, "did you mean `world.add_fixed`");
  REFUSED(call("new_world", {carom_named("unti", carom_number(1))}), TYPE, "did you mean `unit`");
  REFUSED(call("new_world", {carom_group(CAROM_KIND_TABLE, 5)}), VALUE, "`length`");
  REFUSED(call("new_world", {CaromValue{nullptr, 99, 0, 0, 0, 0, nullptr}}), VALUE, "`kind`");
  REFUSED(call("camera.get_zoom", {world}), TYPE, "Camera");
  REFUSED(call("world.pairs", {world, carom_named("excluding", stranger)}), VALUE, "another world");
  REFUSED(carom_step(0, 0.1f), STALE, "`world`");
  EXPECT(carom_read(w, &a, 1, CAROM_READ_RECT, numbers) == 4 && numbers[0] == 0 && numbers[2] == 10);

  // Hits that do not fit are counted, and can be asked for again.
  const CaromValue crossing[] = {carom_named("cross", wall), carom_named("preview", carom_flag(1))};
  EXPECT(carom_move(w, a, 50, 0, crossing, 2, &hit, 1) == 1 && !hit.blocked);
  EXPECT(carom_move(w, a, 50, 0, nullptr, 0, nullptr, 0) == 1);
  EXPECT(carom_hits(w, &hit, 1) == 1 && hit.other == wall.integer && hit.side == CAROM_SIDE_RIGHT && hit.blocked);
  EXPECT(call("body.get_touching", {actor}) > 1);
  EXPECT(carom_field(carom_field(results, "right"), "other")->integer == wall.integer);
  EXPECT(!carom_field(carom_field(results, "roof"), "other"));

  REFUSED(carom_slide(w, a, 1, 0, nullptr), TYPE, "`corner`");
  EXPECT(carom_slide(w, a, 5, 1, numbers) == 1 << CAROM_SIDE_RIGHT && numbers[0] == 10 && numbers[1] == 1);

  // Threads that share a world each keep their own results and message.
  std::vector<std::thread> threads;
  for (int index = 0; index < 4; index++) {
    threads.emplace_back([=] {
      for (int round = 0; round < 25; round++) {
        const CaromValue body = box("world.add_actor", other, 100 * index);
        EXPECT(carom_step(other.handle, 0) == 1 && call("body.remove", {body}) == 0);
        EXPECT(carom_step(index % 2 ? 0 : w, -1) < 0 && strstr(carom_error(), index % 2 ? "`world`" : "`dt`"));
      }
    });
  }
  for (std::thread &thread : threads) thread.join();

  // One call's results are the next one's arguments.
  EXPECT(call("body.get_shape", {wall}) == 6 && carom_call("shape.get_center", results, 6, &results) == 2);
  EXPECT(results[0].number == 25);

  std::thread([&] { EXPECT(call("body.remove", {actor}) == 0); }).join();
  REFUSED(carom_move(w, a, 1, 0, nullptr, 0, &hit, 1), STALE, "removed");
  EXPECT(carom_free(w) == 0 && carom_free(other.handle) == 0);
  REFUSED(carom_free(w), STALE, "released");
  REFUSED(call("body.wake", {wall}), STALE, "`world`");
}
