import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { IS_FIREFOX, requests, visit } from "./browser.js";
import { cave, coins, file, project, rooms, scratch, tiled, tileset } from "./levels.js";

/** @import { Visit } from "./visit.js" */

/** @param {Visit} it */
async function lists(it) {
  const [missing, used, unused] = await Promise.all(
    ["missing", "used", "unused"].map((list) => it.texts(`#${list} b`)),
  );
  return { missing, used, unused };
}

/** @type {(it: Visit, input: string, ...files: string[]) => Promise<void>} */
async function choose(it, input, ...files) {
  await (await it.page.$(`input#${input}`))?.uploadFile(...files);
  await it.settled();
}

await test("a game's folder opens its map, even over a demo, and nothing of it is sent anywhere", () =>
  visit("?demo=forces&set=wind=-200", async (it) => {
    requests.length = 0;
    await it.drop(scratch, project);
    await it.click("#tab-files");
    assert.deepEqual(await lists(it), {
      missing: [],
      used: ["höhle.tmx", "tüles.tsx", "carom.toml"],
      unused: ["hero.json", "main.py", "notes.txt"],
    });
    assert.match(await it.play(["ArrowRight"], 20), /score 1 of 1, lives 7/);
    await it.click("#tab-check");
    await it.click("#check-run");
    await it.sees("#verdict", /^Solved/);
    assert.deepEqual(
      [await it.link(), requests.filter((request) => !/^GET \/carom\/\w+\.(js|svg)$/.test(request))],
      ["", []],
    );
  }));

await test("a missing file is listed and can be added, and a file can be replaced or removed", () =>
  visit("", async (it) => {
    await it.click("#tab-files");
    await choose(it, "some-files", cave);
    await it.sees("#missing", /tüles\.tsx/);
    await choose(it, "some-files", tileset);
    assert.deepEqual(await lists(it), { missing: [], used: ["höhle.tmx", "tüles.tsx"], unused: [] });
    assert.match(await it.finish(), /score 0 of 1/);

    await it.click("[aria-label='Remove tüles.tsx']");
    assert.deepEqual((await lists(it)).missing, ["tüles.tsx"]);
    // No dialog opens: the file is put where its choice would be.
    await it.page.$eval("#one-file", (input) => input.addEventListener("click", (event) => event.preventDefault()));
    await it.click("[aria-label='Replace höhle.tmx']");
    await choose(it, "one-file", file("other name.tmx", tiled(coins(3))));
    assert.deepEqual(await lists(it), { missing: [], used: ["höhle.tmx"], unused: [] });
    assert.match(await it.finish(), /score 0 of 3/);
    await it.click("#remove-all");
    assert.deepEqual([await it.page.title(), await it.text("#file-lists")], ["The game · Carom playground", ""]);
  }));

await test("any level of a project or a world can be chosen, or all of them joined", () =>
  visit("", async (it) => {
    const places = ["a", "b"].map((name, index) => ({ fileName: `${name}.tmx`, x: index * 64, y: 0 }));
    const world = [
      file("world/a.tmx", tiled("", 4)),
      file("world/b.tmx", tiled("", 6)),
      file("world/z.world", JSON.stringify({ type: "world", maps: places })),
    ];
    await it.click("#tab-roles");
    for (const [files, first, second] of /** @type {const} */ ([
      [[rooms], "Hall", "Attic"],
      [world, "a", "b"],
    ])) {
      await it.drop(scratch, [...files]);
      assert.deepEqual(await it.texts("#levels option"), [first, second, "All levels, joined"]);
      assert.match(await it.text("#level-size"), /^64 × 64/);
      await it.page.select("#levels", second);
      assert.deepEqual([await it.link(), (await it.text("#level-size")).slice(0, 7)], [`?level=${second}`, "96 × 64"]);
      await it.page.select("#levels", "\n");
      assert.match(await it.text("#level-size"), /^160 × 64/);
    }
  }));

await test("a file that is no map gets its cause, and what was playing goes on", () =>
  visit("", async (it) => {
    await it.drop(scratch, [file("good.tmx", tiled(coins(2)))]);
    await it.press("n", "r");
    await it.step(3);
    for (const [name, content, cause] of /** @type {const} */ ([
      ["broken.tmx", "<map", /broken\.tmx: /],
      ["hero.json", `{"frames": []}`, /hero\.json: not a level: it is neither/],
      ["photo.png", "\x89PNG\0\0", /photo\.png: not a level: it holds binary data/],
      ["letter.txt", "Dear Sir", /letter\.txt: not a Tiled map/],
      ["empty.ldtk", "", /empty\.ldtk: the file is empty/],
      ["rock.tsx", "<tileset/>", /rock\.tsx: this is a Tiled tileset/],
      ["code/main.lua", "print(1)", /no map among 1 file/],
      ["good.tmx", "<map", /good\.tmx: /],
    ])) {
      await it.drop(join(scratch, "bad"), [file(`bad/${name}`, content)]);
      assert.match(await it.text("#messages .error"), cause);
    }
    assert.match(await it.finish(), /after 3 steps.*score 0 of 2/);
  }));

await test("a map is drawn with its own art, and has its project's classes", () =>
  visit("", async (it) => {
    const apple = { name: "Apple", type: "class", members: [{ name: "coin", type: "bool", value: true }] };
    await it.drop(scratch, [
      file("drawn/art/green.gif", Buffer.from("R0lGODlhAQABAIAAAAD/AAAAACwAAAAAAQABAAACAkQBADs=", "base64")),
      file("drawn/game.tiled-project", JSON.stringify({ propertyTypes: [apple] })),
      file(
        "drawn/maps/one.lua",
        `return { luaversion = "5.1", tiledversion = "1.10.2", width = 4, height = 2, tilewidth = 16, tileheight = 16, layers = {
          { type = "imagelayer", image = "../art/green.gif", repeatx = true, repeaty = true },
          { type = "objectgroup", objects = { { type = "player", x = 8, y = 16 }, { type = "Apple", x = 56, y = 8 },
            { type = "solid", y = 16, width = 64, height = 16 } } } } }`,
      ),
    ]);
    assert.equal(await it.text("#messages"), "");
    assert.notDeepEqual(await it.count("00ff00"), [0]);
    await it.press("v");
    assert.deepEqual(await it.count("00ff00"), [0]);
    assert.match(await it.finish(), /score 0 of 1/);
  }));

await test(
  "a folder that is dragged from the disk reloads when its map is saved",
  { skip: IS_FIREFOX && "Firefox cannot be made to drag" },
  () =>
    visit("", async (it) => {
      const map = file("live/maps/one.tmx", tiled(coins(1)));
      file("live/.git/stale.tmx", "<map");
      const devtools = await it.page.createCDPSession();
      for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
        const data = { items: [], files: [dirname(dirname(map))], dragOperationsMask: 1 };
        await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
      }
      await it.sees("#maps", /^Built-in levelone\.tmx$/);
      assert.match(await it.finish(), /score 0 of 1/);
      file("live/maps/one.tmx", tiled(coins(4)));
      await it.sees("#messages", /Reloaded live\/maps\/one\.tmx/);
      assert.match(await it.finish(), /score 0 of 4/);
    }),
);
