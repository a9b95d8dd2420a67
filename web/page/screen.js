// The app's window. gl.js lends it WebGL, and no more: its own listeners would take Tab and every paste from the page.

import { find } from "./dom.js";
import { say } from "./messages.js";
import { ask, instantiate } from "./wasm.js";

/** @import { Status } from "./protocol.js" */

export const canvas = find("glcanvas", HTMLCanvasElement);

/** The screen's pixels to each of the app's. It never learns that the page has been zoomed since. */
export const DENSITY = devicePixelRatio;

/** @type {((status: Status) => void)[]} */
const listeners = [];

/** @param {(status: Status) => void} listener */
export function afterEachFrame(listener) {
  listeners.push(listener);
}

/** @param {WebAssembly.Module} module */
export async function open(module) {
  const app = await instantiate(module, {
    ...importObject.env,
    run_animation_loop: () => requestAnimationFrame(frame),
  });
  wasm_memory = app.memory;
  wasm_exports = /** @type {typeof app & typeof wasm_exports} */ (app);
  wasm_exports.main();
}

function frame() {
  if (document.body.dataset.state === "failed") return;
  const pixels = (/** @type {number} */ length) => Math.max(1, Math.round(length * devicePixelRatio));
  const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    wasm_exports.resize(width, height);
  }
  try {
    wasm_exports.frame();
  } catch (error) {
    // Whatever broke a frame off, the app cannot go on.
    throw new WebAssembly.RuntimeError(String(error));
  }
  requestAnimationFrame(frame);
  const status = ask("status", {});
  for (const { kind, text } of status.said) say(kind, text);
  for (const listener of listeners) listener(status);
}
