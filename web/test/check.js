import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { carom, file, rooms, scratch, tiled } from "./levels.js";

/** @import { Visit } from "./visit.js" */

const [REACHED, MISSED, UNTESTED] = ["24586b", "ff4fa3", "ffa53d"];

const step = file("step.txt", ".......G\n....####\n....####\nP.o.####\n########");
const doubtful = file(
  "doubtful.tmx",
  tiled(`<objectgroup name="More"><object type="goal" x="100" y="32" width="16" height="16"/>
    <object type="key" x="60" y="36" width="8" height="8"/></objectgroup>`),
);

/**
 * Checks a map on the page and by the command, which must say the same but for the time.
 * @param {Visit} it
 * @param {string[]} words
 */
async function compare(it, ...words) {
  await it.click("#check-run");
  await it.page.waitForSelector("#check[data-state=done]");
  const plain = (/** @type {string} */ text) =>
    text
      .replace(/(?<=steps\)) in [\d.]+ s/, "")
      .replace(/\s+/g, " ")
      .trim();
  const printed = carom("check", ...words, "--png", "chart.png").replace(/^.*?: /, "");
  assert.equal(plain(await it.text("#verdict span, #report > *")), plain(printed));
  return await it.text("#verdict strong");
}

await test("a check says what the command says, draws it, and its route can be watched and saved", () =>
  visit("", async (it) => {
    await it.drop(scratch, [step]);
    await it.click("#tab-check");
    assert.equal(await compare(it, step), "Solved");
    const [reached = 0, missed] = await it.count(REACHED, MISSED);
    assert.ok(reached > 1000 && missed === 0, `${reached} ${missed}`);

    const { text } = await it.download("#save-route");
    const won = carom("run", step, "--input", file("route.txt", text)).trim();
    await it.click("#watch");
    await it.page.waitForFunction(() => parseInt(document.getElementById("readout")?.textContent ?? "") > 100);
    await it.frames(30);
    assert.equal(await it.finish(), won);
    assert.match(won, /^won/);
  }));

await test("a change makes a check stale, and what is missed or untested is marked", () =>
  visit("?set=air_jumps=0&set=jump_height=20", async (it) => {
    await it.drop(scratch, [step]);
    await it.click("#tab-check");
    assert.equal(await compare(it, step, "--set=air_jumps=0", "--set=jump_height=20"), "No way found");
    assert.notDeepEqual(await it.count(MISSED), [0]);

    await it.drop(scratch, [doubtful]);
    await it.sees("#check[data-state=stale]", /changed since/);
    assert.deepEqual(await it.count(REACHED, MISSED, UNTESTED), [0, 0, 0]);
    await it.click("#strict");
    assert.equal(
      await compare(it, doubtful, "--set=air_jumps=0", "--set=jump_height=20", "--strict"),
      "Solved, but failed",
    );
    assert.notDeepEqual(await it.count(UNTESTED), [0]);
    await it.click(".untested .place");
    await it.page.mouse.move(...(await it.at("canvas")));
    assert.match(await it.text("#readout"), /^60,36/);

    await it.drop(scratch, [rooms]);
    await compare(it, rooms, "--set=air_jumps=0", "--set=jump_height=20", "--strict");
    assert.match(await it.text("#report"), /only "Hall" of the file's 2 levels/);
  }));

await test("the game plays on during a check, which shows its progress and can be stopped", () =>
  visit("?set=win=top&set=air_jumps=0", async (it) => {
    await it.drop(scratch, [file("wide.txt", `${".".repeat(900)}\n`.repeat(30) + `P\n${"#".repeat(900)}`)]);
    await it.click("#tab-check");
    await it.page.select("#budget", "600");
    await it.click("#check-run");
    await it.sees("#check-progress", /\d states/);
    await it.page.keyboard.down("ArrowRight");
    await it.sees("#readout", /^[2-9]\d,|^\d{3,},/);
    await it.page.keyboard.up("ArrowRight");
    assert.equal(await it.text("#check-run"), "Stop");
    await it.click("#check-run");
    await it.sees("#verdict", /^Stopped/);
    assert.notDeepEqual(await it.count(REACHED), [0]);
  }));
