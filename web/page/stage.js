// What surrounds the canvas: its toolbar, its readout and the names of its keys.

import { make, part, write } from "./dom.js";
import { hold, onKey, tap, type } from "./keyboard.js";
import { holdable } from "./pad.js";
import { afterEachFrame } from "./screen.js";
import * as session from "./session.js";
import * as tabs from "./tabs.js";
import { ask } from "./wasm.js";

/** @import { Status } from "./protocol.js" */

let isMapWanted = false;
let keysShown = "";

export const showsMap = () => isMapWanted && !session.demo;

/** Switches between the whole map and the game. */
export function showMap(wanted = isMapWanted) {
  isMapWanted = wanted;
  document.body.dataset.view = showsMap() ? "map" : "play";
  part("view-map").ariaPressed = String(wanted);
  part("view-play").ariaPressed = String(!wanted);
  write(part("readout"), "");
  part("readings").style.minHeight = "";
  if (session.level) ask("show", { map: wanted, arcs: tabs.chosen === "tune" });
}

/**
 * A message, in which each place that it names is a button that shows it on the map.
 * @param {string} text
 */
export function withPlaces(text) {
  return text.split(/(?<=\b(?:at|by|from) )(-?[\d.]+,-?\d+(?:\.\d+)?)/).map((piece, index) => {
    const [x = NaN, y = NaN] = piece.split(",").map(Number);
    if (index % 2 === 0 || !(Math.hypot(x, y) < 1e9)) return piece;
    const onclick = () => {
      showMap(true);
      ask("visit", { place: [x, y] });
    };
    return make("button", { className: "place", title: "Show it on the map", onclick }, piece);
  });
}

/** @param {Status} status */
function follow({ keys, isPaused = false, hasOverlay = false, hasArt = false, feet, readings }) {
  part("pause").ariaPressed = String(isPaused);
  part("overlay").ariaPressed = String(hasOverlay);
  part("art").hidden = !hasArt;
  if (part("readings").textContent !== (readings ?? "")) {
    write(part("readings"), readings ?? "");
    // It only grows, or the scene would jump about as the numbers change.
    part("readings").style.minHeight = `${part("readings").offsetHeight}px`;
  }
  if (!showsMap()) write(part("readout"), feet?.join() ?? "");
  if (keys.join() === keysShown) return;
  keysShown = keys.join();
  for (const list of [part("keys"), part("help-keys")]) {
    list.replaceChildren(...keys.map(([names, action]) => make("li", {}, make("kbd", {}, names), ` ${action}`)));
  }
}

function step() {
  if (!session.demo) tap("KeyN");
  else if (part("pause").ariaPressed === "true") type(".");
  else tap("KeyP");
}

export function connect() {
  const actions = {
    "view-play": () => showMap(false),
    "view-map": () => showMap(true),
    pause: () => tap("KeyP"),
    step,
    restart: () => tap("KeyR"),
    overlay: () => tap("KeyO"),
    art: () => tap("KeyV"),
    "zoom-out": () => type("-"),
    "zoom-in": () => type("+"),
    fit: () => ask("fit", {}),
  };
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
  holdable(part("rewind"), (isDown) => hold("Backspace", part("rewind"), isDown));
  onKey("KeyM", () => session.demo || showMap(!isMapWanted));
  tabs.onChoice(() => showMap(tabs.chosen === "roles" || (isMapWanted && tabs.chosen !== "tune")));
  session.onChange(() => {
    const { demo } = session;
    part("caption").replaceChildren(...(demo ? [make("strong", {}, demo.name), ` ${demo.caption}`] : []));
    showMap();
  });
  afterEachFrame(follow);
}
