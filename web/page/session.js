// What is open, and the history of it. Every change goes through `open`, and the rest of the page follows.

import { counted } from "./dom.js";
import { format, isAbout, parse } from "./link.js";
import { attempt, clearMessages, refusalOf, say } from "./messages.js";
import { ask } from "./wasm.js";

/** @import { Place } from "./link.js" */
/** @import { Demo, Level, Parameter } from "./protocol.js" */

const MOST_WARNINGS = 2;
/** @type {Place} */
const HOME = { demo: null, map: null, parameters: [] };

export let place = HOME;
/** The level waits behind a demo. */
export let levelPlace = HOME;
/** @type {Level | undefined} */
export let level;
/** @type {Demo | undefined} */
export let demo;

/** The demo that plays itself beside the list. */
let previewed = "";
/**
 * Those of the link that the page was opened with.
 * @type {Parameter[]}
 */
let given = [];
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Opens a place, and says why any of its parameters was refused. If it throws, nothing has changed.
 * @param {Place} wanted
 */
export function open(wanted, reread = false) {
  const { map, parameters } = wanted;
  const isElsewhere = wanted.demo !== place.demo || map !== place.map;
  const before = isElsewhere ? undefined : level;
  const opened =
    wanted.demo === null
      ? ask("openLevel", { map, parameters, reread })
      : ask("openDemo", {
          name: wanted.demo || previewed,
          parameters: wanted.demo ? parameters : parameters.filter(isAbout("hz")),
          isPreview: !wanted.demo,
        });
  place = { ...wanted, parameters: opened.parameters };
  if (isElsewhere || reread) clearMessages();
  if ("edition" in opened) {
    [level, levelPlace, demo] = [opened, place, undefined];
    warnOfNews(opened, before);
  } else {
    demo = opened;
  }
  for (const listener of listeners) listener();
  return opened.refused;
}

/** @type {(now: Level, before: Level | undefined) => void} */
function warnOfNews(now, before) {
  const idle = now.idle.filter((why) => !before?.idle.includes(why));
  const fresh = now.warnings.filter((warning) => !before?.warnings.includes(warning));
  for (const why of idle) say("warning", `Not applied to this map: ${why}`);
  if (fresh.length > MOST_WARNINGS) say("note", `${counted(fresh.length, "warning")}: see Roles.`);
  else for (const warning of fresh) say("note", warning);
}

/** Makes what is open a step that Back returns to, or with `replaces` a correction of the last. */
export function remember(replaces = false) {
  const [link, state] = [format(place), { map: place.map }];
  if (replaces) history.replaceState(state, "", link);
  else if (link !== location.pathname + location.search || place.map !== rememberedMap())
    history.pushState(state, "", link);
}

function rememberedMap() {
  /** @type {unknown} */
  const state = history.state;
  return /** @type {{ map?: string | null } | null} */ (state)?.map ?? null;
}

/**
 * Opens a place as a step of the history, or shows why not.
 * @param {Place} wanted
 */
export function go(wanted) {
  const isDone = attempt(() => open(wanted).forEach((why) => say("error", why)));
  // A control that asked for it in vain goes back to the truth.
  if (isDone) remember();
  else for (const listener of listeners) listener();
  return isDone;
}

/**
 * What is open, without some parameters and with others.
 * @param {(parameter: Parameter) => boolean} isDropped
 * @param {Parameter[]} added
 * @returns {Place}
 */
export function changed(isDropped, ...added) {
  return { ...place, parameters: [...place.parameters.filter((parameter) => !isDropped(parameter)), ...added] };
}

/**
 * A map, with as much of the level's parameters as makes sense for it. What a link gave is meant for the first map.
 * @param {string | null} map
 * @returns {Place}
 */
export function placeOf(map) {
  const isBuiltIn = levelPlace.map === null;
  const staysBehind = isAbout(
    "spawn",
    "level",
    "all-levels",
    ...(isBuiltIn || map === null ? ["role", "no-guess"] : []),
  );
  const isGiven = (/** @type {Parameter} */ one) => isBuiltIn && given.some((other) => other.join() === one.join());
  const isKept = (/** @type {Parameter} */ one) => map === levelPlace.map || !staysBehind(one) || isGiven(one);
  return { demo: null, map, parameters: levelPlace.parameters.filter(isKept) };
}

/** @param {string} name */
export function preview(name) {
  if (place.demo !== "" || name === previewed) return;
  previewed = name;
  open(place);
}

/** Opens as much of the address as is good. */
function followLink() {
  const [wanted, map] = [parse(location.search), rememberedMap()];
  const plain = { ...HOME, demo: wanted.demo === null ? null : "" };
  const tries =
    map === null
      ? [wanted]
      : [
          { ...wanted, map },
          { ...wanted, parameters: wanted.parameters.filter((one) => !isAbout("spawn")(one)) },
        ];
  /** @type {string[]} */
  const faults = [];
  for (const next of [...tries, plain]) {
    const refusal = refusalOf(() => faults.push(...open(next).map((why) => `Left out of the link: ${why}`)));
    if (refusal === undefined) break;
    faults.push(
      next.map === null ? refusal : `${refusal}. Bring it again: files are kept only while the page is open.`,
    );
  }
  for (const fault of faults) say("error", fault);
  remember(true);
}

/** @param {string} firstDemo */
export function connect(firstDemo) {
  previewed = firstDemo;
  followLink();
  given = levelPlace.parameters;
  addEventListener("popstate", followLink);
}
