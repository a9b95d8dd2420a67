import assert from "node:assert/strict";
import { test } from "node:test";
import { HOME, visit, withPage, withheld } from "./browser.js";
import { file, flat, project, scratch, tiled } from "./levels.js";

/** @import { Visit } from "./visit.js" */

/** Whether the player runs in the next few steps of a game that is paused. */
async function runs(/** @type {Visit} */ it) {
  const { x } = await it.feet();
  await it.step(4);
  return (await it.feet()).x !== x;
}

await test("the keys are explained, typing does not play, a clicked control gives the keys back, and none sticks", () =>
  visit("", async (it) => {
    await it.drop(scratch, [flat]);
    assert.match(await it.text("#keys"), /Arrows.* move.*Space jump.*rewind.*R restart/);
    await it.press("n");
    await it.click("#set-gravity");
    await it.page.keyboard.down("d");
    assert.equal(await runs(it), false);
    await it.page.keyboard.up("d");
    assert.match(await it.value("#set-gravity"), /d/);

    for (const control of ["#set-wall_jump", "[aria-label='Jump cut slider']", "#form summary", "#tab-help"]) {
      await it.click(control);
      const link = await it.link();
      await it.page.keyboard.down("ArrowRight");
      assert.equal(await runs(it), true, control);
      await it.page.keyboard.up("ArrowRight");
      await it.press(" ", "r");
      assert.equal(await it.link(), link, control);
    }

    await it.page.keyboard.down("ArrowRight");
    await it.page.evaluate(() => dispatchEvent(new Event("blur")));
    assert.equal(await runs(it), false);
    await it.page.keyboard.up("ArrowRight");
  }));

await test("every control has a name, and the keyboard alone works them", () =>
  visit("", async (it) => {
    const focused = () => it.page.evaluate(() => document.activeElement?.id);
    await it.drop(scratch, project);
    await it.press("Tab");
    assert.equal(await focused(), "tab-tune");
    await it.press("Tab", "Tab", "Tab", "ArrowRight");
    assert.equal(await it.link(), "?set=jump_height=53");
    await it.press("Escape");
    assert.equal(await focused(), "glcanvas");
    await it.press("Tab", "ArrowRight", "Tab", "Enter");
    await it.sees("#verdict", /^Solved/);

    await it.page.focus("#tab-check");
    await it.press("ArrowRight");
    await it.page.focus("#findings select");
    const select = await focused();
    await it.press("ArrowDown");
    assert.deepEqual([await focused(), await it.link()], [select, "?set=jump_height=53&role=solid=layer:a"]);
    await it.click("#tab-files");

    const nameless = await it.page.$$eval("a, button, select, summary, canvas, progress, input:not([hidden])", (all) =>
      all
        .filter((control) => {
          const labels = /** @type {Partial<HTMLInputElement>} */ (control).labels ?? [];
          return !(control.ariaLabel ?? (control.matches("select, input") ? labels[0] : control)?.textContent.trim());
        })
        .map((control) => control.outerHTML),
    );
    assert.deepEqual(nameless, []);
  }));

await test("a gamepad that is plugged in later plays as the keys do, and by halves", () =>
  visit("", async (it) => {
    await it.drop(scratch, [flat]);
    /** @type {(axes: number[], button?: number) => Promise<string>} */
    const withPad = async (axes, button) => {
      const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: at === button }));
      await it.page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [null, pad] }), {
        axes,
        buttons,
      });
      return await it.play([], 12);
    };
    const [idle, right] = [await it.play([], 12), await it.play(["ArrowRight"], 12)];
    assert.equal(await withPad([0.1, 0]), idle);
    assert.equal(await withPad([0, 0], 15), right);
    const tilted = [await withPad([0.5, 0]), await withPad([0.8, 0]), await withPad([0, 0], 0)];
    assert.equal(new Set([idle, right, ...tilted]).size, 5);
  }));

await test("a download that fails, and a browser without WebGL, get a message", async () => {
  for (const name of ["carom.wasm", "gl.js", "tune.js"]) {
    await withPage(async (it) => {
      withheld.add(name);
      await it.page.goto(HOME);
      await it.sees("[data-state=failed] #curtain", /could not be downloaded/);
    });
  }
  await withPage(async (it) => {
    withheld.add("worker.js");
    await it.open("");
    await it.click("#tab-check");
    await it.click("#check-run");
    await it.sees("#check-progress", /could not be downloaded/);
    await it.page.evaluateOnNewDocument(() => void (HTMLCanvasElement.prototype.getContext = () => null));
    await it.page.goto(HOME);
    await it.sees("[data-state=failed] #curtain", /needs WebGL/);
    assert.ok(await (await it.page.$("#curtain h2"))?.isVisible());
  });
});

await test("names from a link or a map are shown as text", () =>
  visit(`?set=${encodeURIComponent("<u>a</u>=1")}&level=${encodeURIComponent("<u>b</u>")}`, async (it) => {
    assert.match(await it.text("#messages"), /<u>b<\/u>.*<u>a<\/u>/s);
    const name = "&lt;u&gt;c&lt;/u&gt;";
    const layer = `<objectgroup name="${name}"><object type="${name}" name="${name} exit" x="20" y="30" width="40" height="8"/></objectgroup>`;
    await it.drop(scratch, [file("<u>d.tmx", tiled(layer))]);
    for (const tab of ["files", "roles", "check"]) await it.click(`#tab-${tab}`);
    await it.click("#check-run");
    await it.sees("#report", /<u>c<\/u>/);
    assert.match(await it.text("#findings"), /<u>c<\/u>/);
    assert.match(await it.text("#file-lists"), /<u>d\.tmx/);
    assert.deepEqual(await it.texts("u"), []);
  }));
