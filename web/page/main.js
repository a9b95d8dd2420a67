// Turns the page's link, and the files dropped on it, into command lines for the app.

import * as app from "./app.js";
import { connect } from "./devices.js";
import { dropped, maps, named, read } from "./files.js";

const MOST_MESSAGES = 50;
/** The options that a link can give. Sites add parameters of their own, so the rest are ignored. */
const DEMO_OPTIONS = ["set", "hz"];
const PLAY_OPTIONS = [...DEMO_OPTIONS, "role", "spawn", "level", "all-levels", "no-guess"];

const stage = find("glcanvas", HTMLCanvasElement);
const messages = find("messages", HTMLUListElement);
const mapChoice = find("maps", HTMLSelectElement);
const fileChoice = find("files", HTMLInputElement);
const link = new URLSearchParams(location.search);

/**
 * All that has been dropped, so that a map and its tilesets may come one by one.
 * @type {app.Files}
 */
const files = new Map();

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * @param {string} kind
 * @param {string} text
 */
function show(kind, text) {
  messages.append(Object.assign(document.createElement("li"), { className: kind, textContent: text }));
  if (messages.children.length > MOST_MESSAGES) messages.firstChild?.remove();
  messages.scrollTop = messages.scrollHeight;
}

/** @param {string[]} known */
function options(known) {
  const given = [...link].filter(([name]) => known.includes(name));
  return given.map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));
}

/**
 * @param {string} title
 * @param {string[]} words
 */
function run(title, words) {
  messages.replaceChildren();
  document.title = `${title} · Carom playground`;
  app.run(words, files);
  stage.focus();
}

function followLink() {
  const demo = link.get("demo");
  if (demo === null) run("The game", ["play", ...options(PLAY_OPTIONS)]);
  else if (demo === "") run("Demos", ["demo", ...options(DEMO_OPTIONS)]);
  else run(demo, ["demo", ...options(DEMO_OPTIONS), "--", demo]);
}

function playChosenMap() {
  // The numbers in a link to a demo mean nothing to a map.
  run(mapChoice.value, ["play", ...(link.has("demo") ? [] : options(PLAY_OPTIONS)), "--", mapChoice.value]);
}

/** @param {Promise<import("./files.js").Found[]>} found */
async function receive(found) {
  try {
    const fresh = await read(await found);
    await ready;
    const [freshMaps, playing] = [maps(fresh), mapChoice.value];
    const chosen = freshMaps.includes(playing) ? playing : (freshMaps[0] ?? playing);
    fresh.forEach((bytes, path) => files.set(path, bytes));
    if (chosen === "" || fresh.size === 0) {
      show("error", "There is no map in that. Drop a .tmx, .tmj, .lua, .world, .ldtk, .json or .txt file, or its folder.");
      return;
    }
    const choices = new Set([...maps(files), chosen]);
    mapChoice.replaceChildren(...[...choices].map((path) => new Option(path, path, false, path === chosen)));
    mapChoice.hidden = choices.size < 2;
    playChosenMap();
  } catch (error) {
    show("error", `Cannot read that: ${error instanceof Error ? error.message : String(error)}`);
  }
}

/** @param {string[]} names */
function listDemos(names) {
  const anchor = (/** @type {string} */ name) =>
    Object.assign(document.createElement("a"), { href: `?demo=${name}`, textContent: name });
  find("demos", HTMLElement).append(...names.map(anchor));
}

/** @type {Promise<void>} */
const ready = new Promise((resolve) => {
  if (!document.createElement("canvas").getContext("webgl")) {
    show("error", "The playground needs WebGL, which this browser has turned off.");
    return;
  }
  show("note", "Loading…");
  app.start((kind, text) => {
    if (kind !== "ready") return show(kind, text);
    listDemos(text.split(" "));
    followLink();
    connect();
    resolve();
  });
});

// The loader's own handler knows no folders, and garbles names that are not ASCII.
addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.dataTransfer) void receive(dropped(event.dataTransfer));
  },
  { capture: true },
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("error", (event) => show("error", `The app has stopped; reload the page. ${event.message}`));
find("choose", HTMLButtonElement).addEventListener("click", () => fileChoice.click());
fileChoice.addEventListener("change", () => {
  void receive(Promise.resolve(named(fileChoice.files ?? [])));
  // Or choosing the same file after an edit would be no change.
  fileChoice.value = "";
});
mapChoice.addEventListener("change", playChosenMap);
messages.addEventListener("click", () => {
  if (getSelection()?.isCollapsed === false) return;
  messages.replaceChildren();
  stage.focus();
});
