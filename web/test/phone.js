import assert from "node:assert/strict";
import { test } from "node:test";
import { SIDEWAYS, UPRIGHT, visit } from "./browser.js";
import { file, flat, rooms, scratch, tiled } from "./levels.js";

/** @import { Visit } from "./visit.js" */

const LONG = "Unbroken_and_very_long_".repeat(4);

/**
 * Whatever is shown beyond the sides of the screen, is cut off, or has text under 12 px.
 * @param {Visit} it
 */
const flaws = (it) =>
  it.page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const found = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [];
    for (const element of document.querySelectorAll("#top *, main *")) {
      const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
      if (!element.checkVisibility() || box.width <= 1 || element.closest("svg, select, #stick")) continue;
      const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
      const name = `${element.tagName}#${element.id} ${element.textContent.slice(0, 20)}`;
      if (box.left < -0.5 || box.right > innerWidth + 0.5) found.push(`${name} is off the screen`);
      if (element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0 && !element.matches("input, #pad"))
        found.push(`${name} overflows`);
      if (hasText && parseFloat(style.fontSize) < 12) found.push(`${name} is small`);
    }
    const { width, height } = document.getElementById("glcanvas")?.getBoundingClientRect() ?? new DOMRect();
    return width < 250 || height < 130 ? [...found, `the game has only ${width} × ${height} px`] : found;
  });

/** The first touch brings out the touch controls. */
async function touch(/** @type {Visit} */ it) {
  await it.tap("h1");
  await it.page.waitForSelector("body.touch");
  await it.frames(2);
}

for (const [way, viewport] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  await test(`${way}, nothing overflows and all text can be read`, () =>
    visit(
      "?set=dash=true&set=nonsense",
      async (it) => {
        await touch(it);
        assert.deepEqual(await flaws(it), []);
        const long = file(
          `${LONG}.tmx`,
          tiled(
            `<objectgroup name="${LONG}"><object type="${LONG}" name="exit door" x="90" y="8" width="8" height="8"/></objectgroup>`,
          ),
        );
        await it.drop(scratch, [long, rooms]);
        for (const tab of ["tune", "check", "roles", "files", "help"]) {
          await it.tap(`#tab-${tab}`);
          if (tab === "check") await it.tap("#check-run").then(() => it.sees("#verdict", /./));
          await it.page.$$eval("details", (all) => all.forEach((group) => (group.open = true)));
          assert.deepEqual(await flaws(it), [], tab);
        }
        await it.page.select("#maps", "rooms.ldtk");
        assert.deepEqual(await flaws(it), []);
        await it.tap("#to-demos");
        assert.deepEqual(await flaws(it), []);
        await it.tap("a[href='?demo=flip']");
        await it.tap("#tab-tune");
        assert.deepEqual(await flaws(it), []);
      },
      viewport,
    ));

  await test(`${way}, two fingers run and jump at once as the keys do`, () =>
    visit(
      "",
      async (it) => {
        await it.drop(scratch, [flat]);
        const [idle, byKeys] = [await it.play([], 6), await it.play(["ArrowRight", " "], 6)];
        assert.notEqual(byKeys, idle);
        await touch(it);
        await it.tap("#step");
        await it.tap("#restart");
        // The thumb lands on the left of the stick, and slides across.
        const thumb = await it.page.touchscreen.touchStart(...(await it.at("#stick", 0.1)));
        await thumb.move(...(await it.at("#stick", 0.9)));
        const other = await it.page.touchscreen.touchStart(...(await it.at("#buttons button")));
        await it.frames(2);
        await it.step(6);
        await other.end();
        await thumb.end();
        assert.equal(await it.finish(), byKeys);
        assert.equal(await it.play([], 6), idle);
      },
      viewport,
    ));
}

await test("demos take touches, and have a button for each of their keys", () =>
  visit(
    "?demo=bounce&set=vx=0&set=vy=0",
    async (it) => {
      await it.sees("#readings", /speed 0\.00/);
      const finger = await it.page.touchscreen.touchStart(...(await it.at("canvas", 0.8, 0.5)));
      await it.sees("#readings", /speed 600/);
      await finger.end();

      await it.open("?demo=camera");
      await touch(it);
      assert.deepEqual(await it.texts("#buttons button"), ["camera", "HUD"]);
      await it.tap("#buttons button");
      await it.sees("#readings", /mode spring/);

      await it.open("?demo=ship");
      await touch(it);
      assert.deepEqual(await it.texts("#buttons button"), ["coast"]);
    },
    UPRIGHT,
  ));

await test("a tap sets the start, and a pinch zooms the map", () =>
  visit(
    "",
    async (it) => {
      await it.drop(scratch, [flat]);
      await touch(it);
      await it.tap("#tab-roles");
      const [before = 0] = await it.count("aab4cf");
      const [x, y] = await it.at("canvas", 0.5, 0.7);
      const fingers = [
        await it.page.touchscreen.touchStart(x - 20, y),
        await it.page.touchscreen.touchStart(x + 20, y),
      ];
      await fingers[1]?.move(x + 100, y);
      for (const finger of fingers) await finger.end();
      const [after = 0] = await it.count("aab4cf");
      assert.ok(after > 2 * before, `${before} ${after}`);
      assert.equal(await it.link(), "");
      await it.tap("canvas");
      assert.match(await it.link(), /^\?set=spawn=\d+,\d+$/);
    },
    { ...UPRIGHT, deviceScaleFactor: 2 },
  ));
