// The Roles panel: what `carom inspect` finds and why, with a choice of another role for each part.

import { counted, find, iconButton, make, part, swatch } from "./dom.js";
import { makeField } from "./field.js";
import { refill } from "./keyboard.js";
import { isAbout } from "./link.js";
import * as session from "./session.js";
import { withPlaces } from "./stage.js";
import * as tabs from "./tabs.js";
import { changeOf } from "./tune.js";

/** @import { Finding, Inspection, Layer, Parameter, Swatch } from "./protocol.js" */

/** Of one list. A layer may hold thousands of kinds of tile. */
const ROWS_AT_FIRST = 8;
const MORE_ROWS = 100;

const guess = find("guess", HTMLInputElement);

/** @type {Swatch[]} */
let roles = [];
/** @type {Inspection | undefined} */
let inspection;
let isStale = false;
/**
 * How many rows each long list has been opened to.
 * @type {Map<string, number>}
 */
const lengths = new Map();
/** @type {ReturnType<typeof makeField> | undefined} */
let start;

const rules = () => session.place.parameters.filter(isAbout("role")).map(([, rule]) => rule);
/** @type {(rule: string) => [role: string, selector: string]} */
const split = (rule) => [rule.slice(0, rule.indexOf("=")), rule.slice(rule.indexOf("=") + 1)];
/** @param {string | null} role */
const dot = (role) => swatch(roles.find(({ name }) => name === role && name !== "ignore")?.color);

/** @type {(selector: string, role: string) => void} */
function assign(selector, role) {
  const isOld = (/** @type {Parameter} */ [name, rule]) => name === "role" && split(rule)[1] === selector;
  session.go(role ? session.changed(isOld, ["role", `${role}=${selector}`]) : session.changed(isOld));
}

/** @type {(selector: string, list: string) => HTMLSelectElement} */
function choice(selector, list) {
  const options = roles.map(({ name }) => new Option(name, name));
  const select = make(
    "select",
    { id: `role ${list} ${selector}`, ariaLabel: `Role of ${selector}` },
    new Option("as found", ""),
    ...options,
  );
  select.value =
    rules()
      .map(split)
      .find(([, other]) => other === selector)?.[0] ?? "";
  select.classList.toggle("changed", select.value !== "");
  select.onchange = () => assign(selector, select.value);
  return select;
}

/**
 * @template T
 * @param {string} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 */
function rows(list, items, row) {
  const length = lengths.get(list) ?? ROWS_AT_FIRST;
  const more = () => {
    lengths.set(list, length + MORE_ROWS);
    draw();
  };
  const rest = items.length - length;
  const button =
    rest > 0 && make("li", {}, make("button", { id: `more ${list}`, onclick: more }, `Show more of the other ${rest}`));
  return make("ul", {}, ...items.slice(0, length).map(row), button);
}

/** @type {(layer: Layer, index: number, all: Layer[]) => HTMLElement} */
function layerCard({ name, path, kind, visible, findings }, index, all) {
  const selector = `layer:${all.some((other) => other.name === name && other.path !== path) ? path : name}`;
  const finding = (/** @type {Finding} */ { role, count, reason, selector }) => {
    const isOwn = !selector.startsWith("layer:");
    const what = make(
      "p",
      {},
      dot(role),
      make("b", {}, `${count} ${role ?? "left out"}`),
      isOwn && make("code", {}, selector),
    );
    return make("li", {}, what, isOwn && choice(selector, `${index}`), make("p", { className: "about" }, reason));
  };
  const facts = [kind, !visible && "hidden", findings.length === 0 && kind !== "image" && "empty"].filter(Boolean);
  const heading = make("h3", {}, path, make("small", {}, ` ${facts.join(", ")}`));
  const top = make("header", {}, heading, findings.length > 0 && choice(selector, `${index}`));
  return make("article", { className: "card" }, top, rows(`${index}`, findings, finding));
}

/** @param {Inspection["classes"][number]} kind */
function classRow({ name, count, roles }) {
  const about = `${counted(count, "object")}: ${roles.map((role) => role ?? "left out").join(", ")}`;
  const what = make("p", {}, dot(roles[0] ?? null), make("b", {}, name));
  return make("li", {}, what, choice(`class:${name}`, "classes"), make("p", { className: "about" }, about));
}

/** @param {string} rule */
function ruleRow(rule) {
  const remove = iconButton("close", `Remove ${rule}`, () => assign(split(rule)[1], ""));
  return make("li", {}, make("p", {}, dot(split(rule)[0]), make("code", {}, rule)), remove);
}

function draw() {
  if (!inspection) return;
  const { size, counts, layers, classes } = inspection;
  /** @type {(title: string, items: unknown[], content: () => HTMLElement[]) => HTMLElement[]} */
  const section = (title, items, content) => (items.length > 0 ? [make("h2", {}, title), ...content()] : []);
  const card = (/** @type {HTMLElement} */ list) => [make("div", { className: "card" }, list)];
  part("level-size").textContent = size;
  part("counts").replaceChildren(...counts.map(([role, count]) => make("li", {}, dot(role), `${count} ${role}`)));
  refill(part("findings"), [
    ...section("Your changes", rules(), () => card(make("ul", {}, ...rules().map(ruleRow)))),
    ...section("Layers", layers, () => layers.map(layerCard)),
    ...section("Classes of object", classes, () => card(rows("classes", classes, classRow))),
  ]);
  isStale = false;
}

function refresh() {
  const { level, demo, place } = session;
  if (!level || demo) return;
  if (level.inspection) [inspection, isStale] = [level.inspection, true];
  if (isStale && tabs.chosen === "roles") draw();
  level.inspection = null;

  const warnings = [...level.idle.map((why) => `Not applied to this map: ${why}`), ...level.warnings];
  part("warnings").hidden = warnings.length === 0;
  part("warning-count").textContent = counted(warnings.length, "warning");
  part("warning-list").replaceChildren(...warnings.map((text) => make("li", {}, ...withPlaces(text))));
  guess.checked = !place.parameters.some(isAbout("no-guess"));
  const spawn = level.form.flatMap((group) => group.fields).find(({ name }) => name === "spawn");
  if (!spawn) return;
  const field = { ...spawn, about: "Click or tap the map to move it" };
  if (!start) part("start").append((start = makeField(field, changeOf("spawn"), "start-field")).row);
  start.update(field);
}

/** @param {Swatch[]} all */
export function connect(all) {
  roles = all;
  session.onChange(refresh);
  tabs.onChoice(refresh);
  guess.onchange = () => session.go(session.changed(isAbout("no-guess"), ["no-guess", String(!guess.checked)]));
}
