// Chromium or Firefox on the playground, which is served from a folder to this computer only.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";
import { Visit } from "./visit.js";

/** @import { Viewport } from "puppeteer-core" */

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
]);
const FOLDER = process.env.PLAYGROUND ?? "../target/playground";
const PATIENCE_MS = 120_000;

export const IS_FIREFOX = process.env.PLAY_IN === "firefox";
/** Few pixels, since there may be no graphics card. */
const DESK = { width: 800, height: 520, deviceScaleFactor: 0.5 };
export const UPRIGHT = { width: 360, height: 640, deviceScaleFactor: 0.5, hasTouch: true };
export const SIDEWAYS = { width: 640, height: 360, deviceScaleFactor: 0.5, hasTouch: true };

/**
 * Every request that the server has had in this visit.
 * @type {string[]}
 */
export const requests = [];
/**
 * The files that the server pretends not to have.
 * @type {Set<string>}
 */
export const withheld = new Set();

const server = createServer((request, response) => {
  requests.push(`${request.method} ${request.url}`);
  const name = new URL(request.url ?? "", "http://localhost").pathname.replace(/^\/carom\//, "") || "index.html";
  (withheld.has(name) ? Promise.reject(new Error()) : readFile(join(FOLDER, name))).then(
    (bytes) => response.setHeader("Content-Type", TYPES.get(extname(name)) ?? "application/octet-stream").end(bytes),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const HOME = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/carom/`;

const which = (/** @type {string} */ names) =>
  execFileSync("sh", ["-c", `which ${names} | head -1`], { encoding: "utf8" }).trim();

const browser = await puppeteer.launch({
  // Following requests has the browser keep a copy of each, and the debug build is large.
  networkEnabled: false,
  ...(IS_FIREFOX
    ? {
        browser: "firefox",
        executablePath: process.env.FIREFOX ?? which("firefox-esr firefox"),
        // It has WebGL only on a display.
        headless: false,
        extraPrefsFirefox: {
          "webgl.force-enabled": true,
          "webgl.msaa-samples": 0,
          "dom.w3c_touch_events.enabled": 1,
          // It would take a core for as long as each page is open.
          "javascript.options.wasm_optimizingjit": false,
        },
      }
    : {
        executablePath: process.env.CHROMIUM ?? which("chromium"),
        args: [
          "--enable-unsafe-swiftshader",
          "--webgl-antialiasing-mode=none",
          "--disable-quic",
          "--disable-component-update",
        ].concat(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      }),
});

/**
 * A page that has not been sent anywhere yet.
 * @param {(visit: Visit) => Promise<void>} use
 * @param {Viewport} viewport
 */
export async function withPage(use, viewport = DESK) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  requests.length = 0;
  try {
    await page.setViewport(viewport);
    await use(new Visit(page, HOME));
  } finally {
    withheld.clear();
    await page.close();
  }
}

/**
 * Opens a link, plays, and fails if the page logged an error or asked for anything from elsewhere.
 * @param {string} query
 * @param {(visit: Visit) => Promise<void>} play
 * @param {Viewport} [viewport]
 */
export const visit = (query, play, viewport) =>
  withPage(async (visit) => {
    /** @type {string[]} */
    const faults = [];
    visit.page.on("pageerror", (error) => faults.push(String(error)));
    visit.page.on("console", (message) => void (message.type() === "error" && faults.push(message.text())));
    await visit.open(query);
    await play(visit);
    const fetched = await visit.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual([...faults, ...fetched.filter((url) => /^http/.test(url) && !url.startsWith(HOME))], []);
  }, viewport);

export async function close() {
  await browser.close();
  server.close();
}
