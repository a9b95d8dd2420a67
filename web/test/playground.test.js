import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { drop, frames, launch, started } from "./browser.js";

/** @import { Page } from "playwright-core" */

const browser = await launch(process.env.PLAYGROUND ?? "../target/playground");
const scratch = await mkdtemp(join(tmpdir(), "carom-"));

/**
 * @param {string} name
 * @param {string | Uint8Array} text
 */
async function file(name, text) {
  const path = join(scratch, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
  return path;
}

// Only the tileset says which tile is a coin, so a score shows that it was read.
const tileset = await file(
  "project/art/tüles.tsx",
  `<tileset name="t" tilewidth="16" tileheight="16" tilecount="2">
    <tile id="0" type="solid"/><tile id="1" type="coin"/></tileset>`,
);
const map = await file(
  "project/maps/höhle.tmx",
  `<map orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/tüles.tsx"/>
    <layer name="a" width="5" height="2"><data encoding="csv">1,0,0,2,1, 1,1,1,1,1</data></layer>
    <objectgroup name="b"><object id="1" type="player" x="24" y="16"><point/></object></objectgroup></map>`,
);
await file("project/maps/carom.toml", "lives = 7");
await file("project/notes.txt", "Not a map.");

/**
 * Escape ends a game with a summary, and starts it again.
 * @param {Page} page
 */
async function finish(page) {
  const results = page.locator(".result");
  const summary = results.nth(await results.count());
  await page.keyboard.press("Escape");
  return await summary.innerText();
}

/**
 * Makes single steps with keys held, which takes the clock out of the result.
 * @param {Page} page
 * @param {string[]} keys
 * @param {number} steps
 */
async function play(page, keys, steps) {
  for (const key of ["n", "r"]) {
    await page.keyboard.press(key);
    await frames(page, 2);
  }
  for (const key of keys) await page.keyboard.down(key);
  for (let step = 0; step < steps; step++) {
    await page.keyboard.press("n");
    await frames(page, 1);
  }
  for (const key of keys) await page.keyboard.up(key);
  return await finish(page);
}

/**
 * The colour of the game at shares of its width and height.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function pixel(page, x, y) {
  await frames(page, 3);
  const bytes = [...(await page.locator("#glcanvas").screenshot())];
  return await page.evaluate(
    async ({ bytes, x, y }) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas?.drawImage(image, -Math.round(image.width * x), -Math.round(image.height * y));
      return [...(canvas?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    },
    { bytes, x, y },
  );
}

/** @param {Page} page */
const errors = (page) => page.locator(".error").allInnerTexts();

await test("the built-in level runs, answers the keys and takes settings from the link", () =>
  browser.visit("?set=lives=5&utm_source=elsewhere", async (page) => {
    await frames(page, 5);
    assert.match(await finish(page), /after [1-9]\d* steps.*lives 5/);
    const idle = await play(page, [], 3);
    assert.match(idle, /after 3 steps/);
    assert.equal(await play(page, [], 3), idle);
    assert.notEqual(await play(page, ["ArrowRight"], 3), idle);
    assert.notEqual(await play(page, ["Space"], 3), idle);
  }));

await test("a map that is dropped with its tileset is played", () =>
  browser.visit("", async (page) => {
    await drop(page, tileset, map);
    assert.match(await finish(page), /score 0 of 1/);
    assert.match(await play(page, ["ArrowRight"], 25), /score 1 of 1/);
    assert.deepEqual(await page.locator("#messages li:not(.result)").allInnerTexts(), []);
  }));

await test("a folder is dropped with its settings, even on a demo", () =>
  browser.visit("?demo=forces&set=wind=-200", async (page) => {
    assert.deepEqual(await errors(page), []);
    await drop(page, join(scratch, "project"));
    assert.match(await finish(page), /score 0 of 1, lives 7/);
  }));

await test("a missing tileset is named, and can be added afterwards", () =>
  browser.visit("", async (page) => {
    await drop(page, map);
    assert.match(await page.locator("#messages").innerText(), /tüles\.tsx/);
    await page.locator("#files").setInputFiles(tileset);
    await page.locator("#messages li").first().waitFor({ state: "detached" });
    await frames(page, 2);
    assert.match(await finish(page), /score 0 of 1/);
  }));

await test("a folder's map is told from its sprite sheets, and is drawn with its own art and classes", () =>
  browser.visit("", async (page) => {
    const green = "R0lGODlhAQABAIAAAAD/AAAAACwAAAAAAQABAAACAkQBADs=";
    await file("drawn/art/green.gif", Buffer.from(green, "base64"));
    await file("drawn/art/hero.json", `{"frames": [], "meta": {"layers": []}}`);
    const apple = { name: "Apple", type: "class", members: [{ name: "coin", type: "bool", value: true }] };
    await file("drawn/game.tiled-project", JSON.stringify({ propertyTypes: [apple] }));
    await file(
      "drawn/maps/one.lua",
      `return { luaversion = "5.1", width = 4, height = 2, tilewidth = 16, tileheight = 16, layers = {
        { type = "imagelayer", image = "../art/green.gif", repeatx = true, repeaty = true },
        { type = "objectgroup", objects = { { type = "player", x = 8, y = 16 }, { type = "Apple", x = 56, y = 8 },
          { type = "solid", y = 16, width = 64, height = 16 } } } } }`,
    );
    await drop(page, join(scratch, "drawn"));
    assert.equal(await page.locator("#messages li").count(), 0);
    assert.deepEqual(await pixel(page, 0.5, 0.2), [0, 255, 0]);
    await page.keyboard.press("v");
    assert.notDeepEqual(await pixel(page, 0.5, 0.2), [0, 255, 0]);
    assert.match(await finish(page), /score 0 of 1/);
  }));

await test("a gamepad that is plugged in later plays as the keys do, and by halves", () =>
  browser.visit("", async (page) => {
    /** @type {(axes: number[], button?: number) => Promise<string>} */
    const withPad = async (axes, button) => {
      const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: at === button }));
      await page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [null, pad] }), { axes, buttons });
      return await play(page, [], 12);
    };
    const [idle, right] = [await play(page, [], 12), await play(page, ["ArrowRight"], 12)];
    assert.equal(await withPad([0.1, 0]), idle);
    assert.equal(await withPad([0, 0], 15), right);
    const tilted = [await withPad([0.5, 0]), await withPad([0.8, 0]), await withPad([0, 0], 0)];
    assert.equal(new Set([idle, right, ...tilted]).size, 5);
  }));

await test("a bad link or file is explained, and the game goes on", () =>
  browser.visit("?demo=forcse", async (page) => {
    assert.match((await errors(page)).join(), /no demo called "forcse"/);
    await page.locator("#messages").click();
    await drop(page, await file("broken.tmx", "<map"));
    assert.match((await errors(page)).join(), /broken\.tmx/);
    assert.match(await finish(page), /still playing/);
  }));

await test("every demo has a link that shows it", () =>
  browser.visit("?demo", async (page) => {
    const links = await page.locator("#demos a").evaluateAll((all) => all.map((a) => a.getAttribute("href")));
    assert.ok(links.length > 10);
    for (const link of links) {
      await page.goto(new URL(link ?? "", page.url()).href);
      await started(page);
      assert.deepEqual(await errors(page), [], `${link}`);
      // Escape leaves a demo in silence, where the game would give its summary.
      await page.keyboard.press("Escape");
      await frames(page, 2);
      assert.equal(await page.locator("#messages li").count(), 0, `${link}`);
    }
  }));

await Promise.all([browser.close(), rm(scratch, { recursive: true })]);
