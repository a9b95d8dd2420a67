import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { carom, file, scratch, tiled } from "./levels.js";

const SOLID = "aab4cf";

const odd = file(
  "odd/odd.tmx",
  tiled(`<objectgroup name="Xyz"><object id="3" x="96" y="0" width="16" height="48"/></objectgroup>
    <objectgroup name="Abc"><object id="4" type="Quince" x="40" y="36" width="8" height="8"/></objectgroup>`),
);

await test("the roles are shown with the command's reasons, and can be changed by layer and by class", () =>
  visit("", async (it) => {
    await it.drop(scratch, [odd]);
    await it.click("#tab-roles");
    const reasons = [...carom("inspect", odd).matchAll(/^ +\d+ (?:left out|\w+) +(.*)$/gm)].map(([, reason]) => reason);
    assert.deepEqual(await it.texts("#findings article .about"), reasons);
    assert.equal(reasons.length, 4);

    const [before = 0] = await it.count(SOLID);
    await it.page.select("[aria-label='Role of layer:Xyz']", "solid");
    const [after = 0] = await it.count(SOLID);
    assert.ok(after > before * 1.2, `${before} ${after}`);
    await it.page.select("[aria-label='Role of class:Quince']", "coin");
    assert.equal(await it.link(), "?role=solid=layer:Xyz&role=coin=class:Quince");
    assert.equal(
      (await it.download("#roles .save-settings")).text.trim(),
      `[roles]\nsolid = ["layer:Xyz"]\ncoin = ["class:Quince"]`,
    );
    await it.click("#view-play");
    assert.match(await it.play(["ArrowRight"], 12), /score 1 of 1/);
    await it.click("[aria-label='Remove coin=class:Quince']");
    assert.match(await it.finish(), /score 0 of 0/);
  }));

await test("a click on the map sets the start, on top of the floor, and a drag does not", () =>
  visit("", async (it) => {
    await it.drop(scratch, [odd]);
    await it.click("#tab-roles");
    await it.page.mouse.move(...(await it.at("canvas", 0.5, 0.5)));
    await it.page.mouse.down();
    await it.page.mouse.move(...(await it.at("canvas", 0.5, 0.35)));
    await it.page.mouse.up();
    assert.equal(await it.link(), "");
    await it.frames(2);
    await it.page.mouse.click(...(await it.at("canvas", 0.5, 0.53)));
    assert.match(await it.text("#readout"), /^$|solid/);
    assert.equal(await it.link(), "?set=spawn=64,48");
    await it.click("#view-play");
    assert.deepEqual(await it.feet(), { x: 64, y: 48 });
    assert.equal((await it.download("#roles .save-settings")).text.trim(), `[levels.odd]\nspawn = "64,48"`);
  }));

await test("a map with nothing to stand on opens, so that it can be mended", () =>
  visit("", async (it) => {
    const layer = `<objectgroup name="Xyz"><object x="0" y="48" width="64" height="16"/></objectgroup>`;
    await it.drop(scratch, [
      file("bare.tmx", `<map width="4" height="4" tilewidth="16" tileheight="16">${layer}</map>`),
    ]);
    await it.click("#tab-roles");
    await it.click("#guess");
    assert.match(await it.text("#warning-list"), /has no player/);
    await it.page.select("[aria-label='Role of layer:Xyz']", "solid");
    await it.click("#view-play");
    assert.equal((await it.feet()).y, 48);
  }));
