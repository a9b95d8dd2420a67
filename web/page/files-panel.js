// The Files panel: what is missing, what is in use and what is not.

import { find, iconButton, make, part } from "./dom.js";
import { chosen } from "./drops.js";
import { refill } from "./keyboard.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";
import * as tabs from "./tabs.js";
import { ask } from "./wasm.js";

const ROWS_AT_FIRST = 12;
const MORE_ROWS = 200;

/**
 * How many rows each long list has been opened to.
 * @type {Map<string, number>}
 */
const lengths = new Map();
/**
 * The path that the next file that is chosen takes the place of.
 * @type {string | undefined}
 */
let replaced;

/** @param {string} path */
function chooseFor(path) {
  replaced = path;
  part("one-file").click();
}

/** @param {number | undefined} bytes */
function sizeOf(bytes) {
  if (bytes === undefined) return "not read";
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** @type {(path: string, fact: string) => HTMLElement} */
function describe(path, fact) {
  const name = shelf.nameOf(path);
  const about = [path.slice(0, -name.length), fact].filter(Boolean).join(" · ");
  return make("p", {}, make("b", {}, name), make("span", { className: "about" }, about));
}

/** @param {string} path */
function missingRow(path) {
  const add = make("button", { ariaLabel: `Add ${path}`, onclick: () => chooseFor(shelf.nameOf(path)) }, "Add…");
  return make("li", {}, describe(path, ""), add);
}

/** @param {string} path */
function fileRow(path) {
  const isOpen = path === session.levelPlace.map;
  const open = make("button", { ariaLabel: `Open ${path}`, onclick: () => shelf.openMap(path) }, "Open");
  const replace = iconButton("swap", `Replace ${path}`, () => chooseFor(path));
  replace.id = `replace ${path}`;
  const remove = iconButton("close", `Remove ${path}`, () => shelf.remove([path]));
  const about = describe(path, sizeOf(shelf.files.get(path)?.bytes?.length));
  return make(
    "li",
    { className: isOpen ? "open" : "" },
    about,
    !isOpen && shelf.maps.includes(path) && open,
    replace,
    remove,
  );
}

/** @type {(id: string, title: string, paths: string[], row: (path: string) => HTMLElement) => HTMLElement[]} */
function group(id, title, paths, row) {
  if (paths.length === 0) return [];
  const length = lengths.get(id) ?? ROWS_AT_FIRST;
  const onclick = () => {
    lengths.set(id, length + MORE_ROWS);
    refresh();
  };
  const more =
    paths.length > length &&
    make("li", {}, make("button", { id: `more ${id}`, onclick }, `Show more of the other ${paths.length - length}`));
  const heading = make("h2", {}, title, make("small", {}, ` ${paths.length}`));
  return [heading, make("div", { id, className: "card" }, make("ul", {}, ...paths.slice(0, length).map(row), more))];
}

function refresh() {
  const { used, missing } = ask("files", {});
  part("missing-count").textContent = missing.length > 0 ? String(missing.length) : "";
  part("remove-all").hidden = shelf.files.size === 0;
  if (tabs.chosen !== "files") return;
  const { map } = session.levelPlace;
  const isImage = (/** @type {string} */ path) => Number(/\.(png|jpe?g|gif|bmp|tga)$/i.test(path));
  const inUse = used.filter((path) => shelf.files.has(path));
  inUse.sort((a, b) => Number(b === map) - Number(a === map) || isImage(a) - isImage(b));
  const listed = new Set([...inUse, ...shelf.maps]);
  const unused = [...shelf.files.keys()].filter((path) => !listed.has(path));
  refill(part("file-lists"), [
    ...group("missing", "Missing", missing, missingRow),
    ...group("used", "In use", inUse, fileRow),
    ...group(
      "other-maps",
      "Other maps",
      shelf.maps.filter((path) => !inUse.includes(path)),
      fileRow,
    ),
    ...group("unused", "Not used", unused.sort(), fileRow),
  ]);
}

export function connect() {
  for (const id of ["some-files", "folder", "one-file"]) {
    const input = find(id, HTMLInputElement);
    input.onchange = () => {
      const found = chosen(input.files ?? []);
      if (found.length > 0) void shelf.bring(found, id === "one-file" ? replaced : undefined);
      // Or choosing the same file after an edit would be no change.
      input.value = "";
    };
  }
  for (const id of ["open-map", "choose-files"]) part(id).onclick = () => part("some-files").click();
  part("choose-folder").onclick = () => part("folder").click();
  part("remove-all").onclick = () => shelf.remove([...shelf.files.keys()]);
  for (const follow of [shelf.onChange, session.onChange, tabs.onChoice]) follow(refresh);
}
