import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { carom, file, flat, rooms, scratch } from "./levels.js";

/** @import { Visit } from "./visit.js" */

/** @param {Visit} it */
async function back(it) {
  await it.page.evaluate(async () => {
    history.back();
    await new Promise((done) => addEventListener("popstate", done, { once: true }));
  });
  await it.frames(2);
  return await it.link();
}

await test("the address follows the demo and the settings, a copy opens the same, and Back retraces it", () =>
  visit("", async (it) => {
    await it.drop(scratch, [flat]);
    await it.fill("#set-air_jumps", "4");
    await it.click("#to-demos");
    await it.click("a[href='?demo=forces']");
    await it.fill("#set-mass", "3");
    await it.press("=");
    await it.page.waitForFunction(() => location.search.includes("wind"));
    const copy = await it.link();
    assert.equal(copy, "?demo=forces&set=wind=125&set=mass=3");

    assert.deepEqual([await back(it), await it.value("#set-wind")], ["?demo=forces&set=mass=3", "100"]);
    assert.deepEqual([await back(it), await back(it), await back(it)], ["?demo=forces", "?demo", "?set=air_jumps=4"]);
    assert.deepEqual([await it.value("#maps"), await it.value("#set-air_jumps")], ["flat.txt", "4"]);
    assert.deepEqual([await back(it), await back(it), await it.value("#maps")], ["", "", ""]);

    await it.open(copy);
    assert.deepEqual([await it.value("#set-wind"), await it.value("#set-mass")], ["125", "3"]);
    await it.press("Escape");
    assert.equal(await it.link(), "?demo");
  }));

await test("the first release's links play as the command does", () =>
  visit("?set=air_jumps%3D2&set=Dash=true&set=lives=5&spawn=100,40&hz=30&utm_source=elsewhere", async (it) => {
    const options = ["--set=air_jumps=2", "--set=dash=true", "--set=lives=5", "--spawn=100,40", "--hz=30"];
    const printed = carom("run", ...options, "--input", file("dash.txt", "4 right dash\n"));
    assert.equal(await it.play(["ArrowRight", "Shift"], 4), printed.trim());

    await it.open("?set=mode=top-down&role=hazard=layer:Walls&level=Attic&no-guess&spawn=8,8");
    await it.drop(scratch, [rooms]);
    await it.click("#tab-roles");
    assert.deepEqual(
      [await it.value("#levels"), await it.text("#counts"), await it.value("#set-mode")],
      ["Attic", "6 hazard", "top-down"],
    );
    assert.equal(await it.value("#start-field"), "8,8");
  }));

await test("a bad value in a link gets a message, and the rest of the link holds", () =>
  visit(
    "?set=jump_hieght=9&set=lives=0&set=air_jumps=3&hz=fast&spawn=here&role=lava=layer:A&role=solid=layer:Nowhere",
    async (it) => {
      const told = await it.text("#messages");
      for (const cause of [
        /did you mean.*jump_height/,
        /lives=0: `lives` must be/,
        /hz=fast/,
        /spawn=here/,
        /lava/,
        /Nowhere/,
      ]) {
        assert.match(told, cause);
      }
      assert.equal(await it.value("#set-air_jumps"), "3");
      await it.open("?demo=forcse");
      assert.match(await it.text("#messages .error"), /no demo called "forcse"/);
      await it.open("?demo=forces&set=wind=1e9&set=mass=4");
      assert.match(await it.text("#messages .error"), /wind must be a number from -5000 to 5000/);
      assert.equal(await it.link(), "?demo=forces&set=mass=4");
    },
  ));
