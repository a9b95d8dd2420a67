// The tabs of the side panel. On a small screen the panel folds away, and then none is chosen.

import { part } from "./dom.js";
import * as session from "./session.js";

/** As in layout.css. */
const SMALL = matchMedia("(max-width: 760px), (max-height: 480px)");
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

const tabs = [...part("tabs").querySelectorAll("button")];
/** @type {(() => void)[]} */
const listeners = [];

/** @type {string | null} */
export let chosen = null;

/** @param {() => void} listener */
export function onChoice(listener) {
  listeners.push(listener);
}

/** @param {string | null} name */
export function choose(name) {
  chosen = name;
  const first = tabs.find((tab) => !tab.hidden);
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.name === name);
    tab.tabIndex = (name === null ? tab === first : tab.name === name) ? 0 : -1;
    part(tab.name).hidden = tab.name !== name;
  }
  document.body.dataset.tab = name ?? "";
  for (const listener of listeners) listener();
}

/** Chooses a tab, unless its panel would take the game's room. */
export function suggest(/** @type {string} */ name) {
  choose(SMALL.matches ? null : name);
}

let kindShown = "";

function followPlace() {
  const kind = session.place.demo === null ? "level" : session.place.demo ? "demo" : "list";
  if (kind === kindShown) return;
  document.body.dataset.kind = kindShown = kind;
  for (const tab of tabs) tab.hidden = !tab.dataset.for?.includes(kind);
  if (kind === "list") choose("demos");
  else suggest("tune");
}

export function connect() {
  session.onChange(followPlace);
  SMALL.addEventListener("change", () => chosen === null && suggest("tune"));
  for (const tab of tabs) {
    tab.onclick = () => choose(SMALL.matches && chosen === tab.name && kindShown !== "list" ? null : tab.name);
    tab.onkeydown = (event) => {
      const [shown, step] = [tabs.filter((other) => !other.hidden), STEPS.get(event.key)];
      const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
      if (!next) return;
      event.preventDefault();
      choose(next.name);
      next.focus();
    };
  }
}
