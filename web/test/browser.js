// A headless Chromium on the playground, which is served from a folder to this computer only.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);
const PATIENCE_MS = 120_000;

/** @param {string} folder */
export async function launch(folder) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.endsWith("/") ? "index.html" : basename(pathname);
    readFile(join(folder, name)).then(
      (bytes) => response.setHeader("Content-Type", TYPES.get(extname(name)) ?? "text/plain").end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/carom/`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });

  return {
    /**
     * Opens a link, plays, and fails if the page logged an error or asked for anything from elsewhere.
     * @param {string} query
     * @param {(page: Page) => Promise<void>} play
     */
    async visit(query, play) {
      const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
      page.setDefaultTimeout(PATIENCE_MS);
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
      page.on("console", (message) => {
        // Chromium warns that taking a screenshot stalls the GPU.
        const isFault = ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall");
        if (isFault) faults.push(message.text());
      });
      try {
        await page.goto(home + query);
        await started(page);
        await play(page);
      } finally {
        await page.close();
        assert.deepEqual(faults, []);
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** @param {Page} page */
export async function started(page) {
  await page.locator("#demos a").first().waitFor({ state: "attached" });
  await frames(page, 2);
}

/**
 * Waits for frames and not for a time, so that a slow machine passes too.
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count) {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * Drags files or folders from the disk onto the page.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  await page.evaluate(() => (document.title = "dropping"));
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  while ((await page.title()) === "dropping" && (await page.locator(".error").count()) === 0) await frames(page, 1);
  await frames(page, 3);
}
