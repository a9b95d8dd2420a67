// The bar along the top: the choice of map and level, and the link.

import { find, make, part } from "./dom.js";
import { isAbout } from "./link.js";
import { say } from "./messages.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";

/** No level has this name, as none has a line break. */
const JOINED = "\n";

const maps = find("maps", HTMLSelectElement);
const levels = find("levels", HTMLSelectElement);

function refresh() {
  const { place, level, demo } = session;
  const title = place.demo === null ? (place.map ?? "The game") : place.demo || "Demos";
  document.title = `${title} · Carom playground`;
  part("to-level").ariaCurrent = demo ? null : "page";
  part("to-demos").ariaCurrent = demo ? "page" : null;

  const paths = [...new Set([...shelf.maps, ...(place.map === null ? [] : [place.map])])];
  // Folders are shown only where they tell two maps apart.
  const { nameOf } = shelf;
  const names = paths.map(nameOf);
  const label = (/** @type {string} */ path) =>
    names.indexOf(nameOf(path)) === names.lastIndexOf(nameOf(path)) ? nameOf(path) : path;
  maps.replaceChildren(new Option("Built-in level", ""), ...paths.map((path) => new Option(label(path), path)));
  maps.value = place.map ?? "";
  maps.hidden = Boolean(demo) || paths.length === 0;

  const rooms = level?.levels ?? [];
  levels.replaceChildren(
    ...rooms.map((name) => new Option(name, name)),
    make("option", { value: JOINED }, "All levels, joined"),
  );
  levels.value = level?.isJoined ? JOINED : (level?.name ?? "");
  levels.hidden = Boolean(demo) || rooms.length < 2;
}

function chooseLevel() {
  // The level that is chosen says which world is joined.
  if (levels.value === JOINED) session.go(session.changed(isAbout("spawn"), ["all-levels", ""]));
  else session.go(session.changed(isAbout("spawn", "all-levels"), ["level", levels.value]));
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    say(
      "note",
      session.place.map === null ? "The link is copied." : "The link is copied, with the settings but not the map.",
    );
  } catch {
    say("result", `Copy this link: ${location.href}`);
  }
}

/**
 * Has a link open its place in this page, so that the files stay. A click for a new tab is left alone.
 * @param {HTMLElement} anchor
 * @param {() => import("./link.js").Place} place
 */
export function linkTo(anchor, place) {
  anchor.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    session.go(place());
  });
  return anchor;
}

export function connect() {
  linkTo(part("to-level"), () => session.levelPlace);
  linkTo(part("to-demos"), () => ({ demo: "", map: null, parameters: [] }));
  maps.onchange = () => shelf.openMap(maps.value || null);
  levels.onchange = chooseLevel;
  part("copy-link").onclick = copyLink;
  session.onChange(refresh);
  shelf.onChange(refresh);
}
