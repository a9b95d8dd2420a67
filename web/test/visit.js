// What a person does on the page, and what they see there.

import { readFile } from "node:fs/promises";
import { relative } from "node:path";

/** @import { KeyInput, Page } from "puppeteer-core" */

export class Visit {
  /**
   * @param {Page} page
   * @param {string} home
   */
  constructor(page, home) {
    this.page = page;
    this.home = home;
  }

  /** @param {string} query */
  async open(query) {
    await this.page.goto(this.home + query);
    await this.page.waitForSelector("body[data-state=ready]");
    await this.frames(3);
  }

  /**
   * Waits for frames and not for a time, so that a slow machine passes too.
   * @param {number} count
   */
  async frames(count) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The part of the address after the page's own. */
  link = () => this.page.evaluate(() => decodeURIComponent(location.search));

  /** @param {string} selector */
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((element) => element.textContent));

  /** @param {string} selector */
  text = async (selector) => (await this.texts(selector)).join("\n");

  /** @param {string} selector */
  value = (selector) => this.page.$eval(selector, (input) => /** @type {HTMLInputElement} */ (input).value);

  /**
   * Waits until some element's text fits a pattern.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async sees(selector, pattern) {
    const fits = (/** @type {string} */ selector, /** @type {string} */ source) =>
      [...document.querySelectorAll(selector)].some((element) => new RegExp(source, "s").test(element.textContent));
    await this.page.waitForFunction(fits, {}, selector, pattern.source).catch(async () => {
      throw new Error(
        `${selector} is ${JSON.stringify(await this.texts(selector))}, not ${pattern}; ${await this.text("#messages")}`,
      );
    });
  }

  /** Opens the group that a control is in, and scrolls to it. */
  async reveal(/** @type {string} */ selector) {
    await this.page.$eval(selector, (element) => {
      element.closest("details")?.setAttribute("open", "");
      element.scrollIntoView({ block: "center" });
    });
  }

  /** @param {string} selector */
  async click(selector) {
    await this.reveal(selector);
    await this.page.click(selector);
    await this.frames(2);
  }

  /** @param {string} selector */
  async tap(selector) {
    await this.reveal(selector);
    await this.page.touchscreen.tap(...(await this.at(selector)));
    await this.frames(2);
  }

  /**
   * A place in an element, by shares of its size.
   * @param {string} selector
   * @returns {Promise<[number, number]>}
   */
  async at(selector, across = 0.5, down = 0.5) {
    const [x = 0, y = 0, width = 0, height = 0] = await this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x, y, width, height];
    });
    return [Math.round(x + width * across), Math.round(y + height * down)];
  }

  /**
   * Types into a field, and presses Enter.
   * @param {string} selector
   * @param {string} text
   */
  async fill(selector, text) {
    await this.click(selector);
    await this.page.$eval(selector, (input) => /** @type {HTMLInputElement} */ (input).select());
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  /** @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /** Escape ends a game with a summary, and starts it again. */
  async finish() {
    await this.page.$$eval("#messages .result", (all) => all.forEach((old) => old.remove()));
    await this.press("Escape");
    await this.sees("#messages .result", /hash/);
    return await this.text("#messages .result");
  }

  /**
   * Makes single steps from the start with keys held, which takes the clock out of the result.
   * @param {KeyInput[]} keys
   * @param {number} count
   */
  async play(keys, count) {
    await this.press("n", "r");
    for (const key of keys) await this.page.keyboard.down(key);
    await this.step(count);
    for (const key of keys) await this.page.keyboard.up(key);
    return await this.finish();
  }

  /** By the toolbar's button, which takes neither the focus nor a pointer. */
  async step(/** @type {number} */ count) {
    await this.page.evaluate(async (count) => {
      for (let step = 0; step < count; step++) {
        document.getElementById("step")?.click();
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  /** Where the player's feet are. */
  async feet() {
    await this.frames(2);
    const [x = NaN, y = NaN] = (await this.text("#readout")).split(",").map(Number);
    return { x, y };
  }

  /**
   * Drops files, each under its path from a folder. No browser lets a script drop a folder itself.
   * @param {string} folder
   * @param {string[]} files
   */
  async drop(folder, files) {
    const read = files.map(async (file) => ({
      path: relative(folder, file),
      bytes: (await readFile(file)).toString("base64"),
    }));
    await this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const { path, bytes } of files) {
          dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], path));
        }
        dispatchEvent(Object.defineProperty(new Event("drop"), "dataTransfer", { value: dataTransfer }));
      },
      await Promise.all(read),
    );
    await this.settled();
  }

  /** Waits until the files that were brought have been read. */
  async settled() {
    await this.frames(1);
    await this.page.waitForSelector("main:not([aria-busy=true])");
    await this.frames(2);
  }

  /** The name and the text of the file that a click downloads. */
  async download(/** @type {string} */ selector) {
    const caught = await this.page.evaluateHandle(() => {
      const file = { name: "", text: Promise.resolve("") };
      URL.createObjectURL = (blob) => {
        file.text = /** @type {Blob} */ (blob).text();
        return "";
      };
      HTMLAnchorElement.prototype.click = function () {
        file.name = this.download;
      };
      return file;
    });
    await this.click(selector);
    return await caught.evaluate(async ({ name, text }) => ({ name, text: await text }));
  }

  /**
   * How many of the canvas's pixels have each of some colours.
   * @param {string[]} colors As `rrggbb`.
   */
  async count(...colors) {
    await this.frames(2);
    return await this.page.evaluate(async (colors) => {
      // The picture can be read only in the frame that draws it.
      await new Promise(requestAnimationFrame);
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = new DataView(
        copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(),
      );
      return colors.map((color) => {
        let count = 0;
        for (let at = 0, wanted = parseInt(color, 16); at < pixels.byteLength; at += 4)
          count += Number(pixels.getUint32(at) >>> 8 === wanted);
        return count;
      });
    }, colors);
  }
}
