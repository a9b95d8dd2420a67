// The mouse and fingers on the canvas: they play a demo, move the map, and set the start.

import { part, write } from "./dom.js";
import { isAbout, setting } from "./link.js";
import * as pad from "./pad.js";
import { DENSITY, canvas } from "./screen.js";
import * as session from "./session.js";
import * as stage from "./stage.js";
import * as tabs from "./tabs.js";
import { ask } from "./wasm.js";

/** @import { Pair } from "./protocol.js" */

/** In pixels. A pointer that strays further is dragging. */
const CLICK_SLACK = 6;
const WHEEL_PIXELS_TO_DOUBLE = 400;

/**
 * The pointers that are down, by id.
 * @type {Map<number, Pair>}
 */
const down = new Map();
let travel = 0;
/** @type {Pair} */
let last = [0, 0];

/** @type {(event: MouseEvent) => Pair} */
function pixelOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  const zoom = devicePixelRatio / DENSITY;
  return [(clientX - left) * zoom, (clientY - top) * zoom];
}

/** @param {"mouse_move" | "mouse_down" | "mouse_up"} what */
function tellApp(what) {
  wasm_exports[what](last[0] * DENSITY, last[1] * DENSITY, 0);
}

/** The middle of the first two pointers, and the distance between them. */
function grip() {
  const [a = last, b = a] = down.values();
  return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  travel = down.size === 0 ? 0 : Infinity;
  down.set(event.pointerId, (last = pixelOf(event)));
  tellApp(event.pointerType === "touch" && pad.hasClickButton ? "mouse_move" : "mouse_down");
}

/** @param {PointerEvent} event */
function move(event) {
  const before = grip();
  last = pixelOf(event);
  tellApp("mouse_move");
  if (down.has(event.pointerId)) {
    down.set(event.pointerId, last);
    const { x, y, span } = grip();
    travel += Math.hypot(x - before.x, y - before.y);
    const zoom = span > 0 && before.span > 0 ? span / before.span : 1;
    if (stage.showsMap() && travel > CLICK_SLACK)
      ask("look", { by: [x - before.x, y - before.y], zoom, about: [x, y] });
  } else if (stage.showsMap()) {
    const { at, roles } = ask("probe", { pixel: last });
    write(part("readout"), `${at}  ${roles.join(", ")}`);
  }
}

/** @param {PointerEvent} event */
function lift(event) {
  if (!down.delete(event.pointerId)) return;
  if (down.size === 0 && !(event.pointerType === "touch" && pad.hasClickButton)) tellApp("mouse_up");
  if (event.type !== "pointerup" || travel > CLICK_SLACK) return;
  if (session.place.demo === "" && session.demo) session.go({ ...session.place, demo: session.demo.name });
  if (session.demo || tabs.chosen !== "roles") return;
  const { start } = ask("probe", { pixel: last });
  if (start) session.go(session.changed(isAbout("spawn"), setting("spawn", start)));
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (!stage.showsMap()) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  ask("look", {
    by: [0, 0],
    zoom: 2 ** Math.max(-1, Math.min(1, -pixels / WHEEL_PIXELS_TO_DOUBLE)),
    about: pixelOf(event),
  });
}

export function connect() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("wheel", wheel, { passive: false });
  // A finger that is held on a demo is playing it.
  canvas.addEventListener("contextmenu", (event) => down.size > 0 && event.preventDefault());
  addEventListener("blur", () => tellApp("mouse_up"));
  pad.onClickButton((isDown) => tellApp(isDown ? "mouse_down" : "mouse_up"));
}
