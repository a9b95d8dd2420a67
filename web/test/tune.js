import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { carom, cave, file, flat, project, scratch } from "./levels.js";

await test("every setting has a labelled control with a reset, and a number has its unit", () =>
  visit("", async (it) => {
    const fields = await it.page.$$eval("#form .field", (all) =>
      all.map((field) => ({
        key: field.querySelector("label")?.title,
        isWhole: Boolean(field.querySelector("label")?.control && field.querySelector("button[aria-label^=Reset]")),
        lacksUnit: field.matches(".number") && !field.querySelector(".unit")?.textContent,
      })),
    );
    assert.deepEqual(
      fields.filter(({ isWhole, lacksUnit }) => !isWhole || lacksUnit),
      [],
    );
    for (const key of ["mode", "gravity", "max_slope_degrees", "drop_through", "spawn"]) {
      assert.ok(
        fields.some((field) => field.key === key),
        key,
      );
    }
    assert.deepEqual(await it.texts("#set-run_speed-unit, #set-gravity-unit"), ["px/s²", "px/s"]);
  }));

await test("the jump and its arc change while the game goes on, and a reset undoes it", () =>
  visit("", async (it) => {
    await it.drop(scratch, [flat]);
    const arc = () => it.page.$eval("polyline.held", (line) => line.getAttribute("points"));
    const before = await arc();
    await it.press("n", "r");
    await it.step(5);
    await it.fill("#set-jump_height", "96");
    assert.notEqual(await arc(), before);
    assert.match(await it.text("#arc-figures tr:nth-child(2)"), /^Hold6\.0/);
    await it.page.keyboard.down(" ");
    await it.step(20);
    await it.page.keyboard.up(" ");
    const input = file("jump.txt", "5\n20 jump\n");
    assert.equal(await it.finish(), carom("run", flat, "--set=jump_height=96", "--input", input).trim());

    await it.fill("#set-jump_height", "tall");
    assert.match(await it.text("#set-jump_height-fault"), /must be a number from 0 to/);
    assert.equal(await it.link(), "?set=jump_height=96");
    await it.click("[aria-label='Reset jump height']");
    assert.deepEqual([await it.link(), await it.value("#set-jump_height"), await arc()], ["", "52", before]);

    await it.page.mouse.move(...(await it.at("[aria-label='Jump height slider']", 0.3)));
    await it.page.mouse.down();
    await it.page.mouse.move(...(await it.at("[aria-label='Jump height slider']", 0.8)));
    await it.frames(2);
    assert.notEqual(await arc(), before);
    await it.page.mouse.up();
    assert.match(await it.link(), /^\?set=jump_height=1\d\d$/);
  }));

await test("the carom.toml that is downloaded keeps what was brought, and plays as the page does", () =>
  visit("", async (it) => {
    await it.drop(scratch, project);
    await it.fill("#set-run_speed", "60");
    assert.match((await it.download("#tune .save-settings")).text, /^# Ours\nlives = 2\nrun_speed = 60\n/);
    await it.fill("#set-lives", "5");
    const { name, text } = await it.download("#tune .save-settings");
    assert.equal(name, "carom.toml");
    assert.match(text, /^# Ours\nlives = 2\nrun_speed = 60\n.*lives = 5 # It is hard\n/s);
    const printed = carom(
      "run",
      cave,
      "--config",
      file("project/new.toml", text),
      "--input",
      file("run.txt", "8 right\n"),
    );
    assert.equal(await it.play(["ArrowRight"], 8), printed.trim());
  }));

await test("every demo shows, with a control for each of its numbers", () =>
  visit("?demo", async (it) => {
    const names = carom("demo", "--list").trim().split("\n");
    assert.deepEqual(await it.texts("#demo-list strong"), names);
    // One frame of each, since the crowded ones are slow in a debug build.
    const shown = await it.page.$$eval("#demo-list a", async (links) => {
      const all = [];
      for (const link of links) {
        link.click();
        await new Promise(requestAnimationFrame);
        const numbers = [...document.querySelectorAll("#form .field:has(.unit:not(:empty))")].map(
          (field) => `${field.querySelector("label")?.title}=${field.querySelector("input")?.value}`,
        );
        all.push([location.search, document.getElementById("messages")?.textContent, ...numbers]);
      }
      links[0]?.click();
      return all;
    });
    const numbersOf = (/** @type {string} */ name) => carom("demo", name, "--about").match(/(?<=--set )\S+/g) ?? [];
    assert.deepEqual(
      shown,
      names.map((name) => [`?demo=${name}`, "", ...numbersOf(name), "hz=60"]),
    );
  }));
