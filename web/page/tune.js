// The Tune panel: a control for each setting of the game, or each number of a demo.

import { drawArcs } from "./arcs.js";
import { counted, download, make, part } from "./dom.js";
import { makeField } from "./field.js";
import { isAbout, setting } from "./link.js";
import { attempt, refusalOf } from "./messages.js";
import { afterEachFrame } from "./screen.js";
import * as session from "./session.js";
import { ask } from "./wasm.js";

/** @import { Group, Status } from "./protocol.js" */

/** Safari refuses more than a hundred changes of address in ten seconds, and a held key makes more. */
const SETTLE_MS = 250;

/** @type {Map<string, ReturnType<typeof makeField>>} */
const controls = new Map();
/** @type {string | null | undefined} */
let builtFor;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let settling;

const form = () => (session.demo ?? session.level)?.form ?? [];
const fields = () => form().flatMap((group) => group.fields);

/** @type {(name: string) => import("./field.js").Change} */
export const changeOf = (name) => (value, isFinal) => {
  // A bad value is refused, and then the one before it stands.
  const wanted = value === null ? session.changed(isAbout(name)) : session.changed(() => false, setting(name, value));
  /** @type {string[]} */
  let refused = [];
  const refusal = refusalOf(() => (refused = session.open(wanted)));
  if (isFinal) session.remember();
  return refusal ?? refused[0]?.replace(/^.*?: /, "");
};

/** @type {(group: Group, index: number) => HTMLElement} */
function makeGroup({ title, fields }, index) {
  const rows = fields.map((field) => {
    const control = makeField(field, changeOf(field.name));
    controls.set(field.name, control);
    return control.row;
  });
  return make("details", { open: index < 2 }, make("summary", {}, title), ...rows);
}

function refresh() {
  if (builtFor !== session.place.demo) {
    builtFor = session.place.demo;
    controls.clear();
    part("form").replaceChildren(...form().map(makeGroup));
  }
  for (const field of fields()) controls.get(field.name)?.update(field);
  const changes = fields().filter((field) => field.isChanged).length;
  part("reset-all").ariaDisabled = String(changes === 0);
  part("reset-all").textContent = changes === 0 ? "Reset all" : `Reset ${counted(changes, "change")}`;
  drawArcs(session.demo ? undefined : session.level);
}

/**
 * A demo's own keys change its numbers too.
 * @param {Status} status
 */
function followKeys({ numbers = [], dial }) {
  if (!session.place.demo) return;
  numbers.forEach(([name], index) => controls.get(name)?.row.classList.toggle("dialled", index === dial));
  const known = fields();
  if (numbers.every(([, value], index) => known[index]?.value === value)) return;
  session.open(session.changed(isAbout("set"), ...numbers.map(([name, value]) => setting(name, value))));
  clearTimeout(settling);
  settling = setTimeout(session.remember, SETTLE_MS);
}

export function connect() {
  session.onChange(refresh);
  afterEachFrame(followKeys);
  part("reset-all").onclick = () => session.go(session.changed(isAbout("set", "hz")));
  for (const button of document.querySelectorAll(".save-settings")) {
    button.addEventListener("click", () => attempt(() => download("carom.toml", ask("settingsFile", {}))));
  }
}
