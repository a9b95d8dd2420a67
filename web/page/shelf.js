// The files that have been brought, and what is opened when they change. They go to the app and nowhere else.

import { counted, part } from "./dom.js";
import { dropped, read, stampOf } from "./drops.js";
import { attempt, refusalOf, say } from "./messages.js";
import * as session from "./session.js";
import { ask } from "./wasm.js";

/** @import { Brought, Found } from "./drops.js" */

const LOOK_MS = 1000;
/** Of the maps of one drop, and of the messages about it. */
const MOST_TRIES = 20;
const MOST_TOLD = 3;
/** A map uses these without naming them. */
const UNNAMED = /(^|\/)carom\.toml$|\.tiled-project$/;
const KINDS = "a .tmx, .tmj, .world, .ldtk, .json, .lua or .txt file";

const main = part("main");

/** @type {Map<string, Brought>} */
export const files = new Map();
/** @type {string[]} */
export let maps = [];
/**
 * The map that was last asked for in vain. The next files may be what it lacks.
 * @type {string | undefined}
 */
let waiting;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export const nameOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

function announce() {
  for (const listener of listeners) listener();
}

/** @returns {[string, Uint8Array][]} */
export function filesInUse() {
  return ask("files", {}).used.flatMap((path) => {
    const bytes = files.get(path)?.bytes;
    return bytes ? [[path, bytes]] : [];
  });
}

/**
 * Says why it did not open, if it did not.
 * @param {string | null} map
 */
function tryMap(map) {
  const refusal = refusalOf(() => session.open(session.placeOf(map), true));
  if (refusal === undefined) session.remember();
  return refusal;
}

/** @param {string | null} map */
export function openMap(map) {
  const refusal = tryMap(map);
  waiting = refusal === undefined ? undefined : (map ?? undefined);
  if (refusal !== undefined) say("error", refusal);
  announce();
}

/**
 * Opens the first of some maps that will open. If none does, the first is the one that waits.
 * @param {string[]} candidates
 */
function openFirst(candidates) {
  const refusals = [];
  for (const map of candidates.slice(0, MOST_TRIES)) {
    const refusal = tryMap(map);
    if (refusal === undefined) {
      waiting = undefined;
      for (const why of refusals.slice(0, MOST_TOLD)) say("warning", why);
      return;
    }
    refusals.push(refusal);
  }
  waiting = candidates[0];
  // Again, so that the missing files are its own.
  if (waiting !== undefined && candidates.length > 1) tryMap(waiting);
  for (const why of refusals.slice(0, MOST_TOLD)) say("error", why);
}

/**
 * Files that are no maps by their looks may still be what a map lacks, or a map with an ending of its own.
 * @param {Brought[]} brought
 * @param {string[]} asked The files that were in use or missing before these came.
 */
function takeOthers(brought, asked) {
  const named = new Set(asked.map((path) => nameOf(path).toLowerCase()));
  const wanted = waiting ?? session.levelPlace.map;
  const isWanted = (/** @type {Brought} */ { path }) => named.has(nameOf(path).toLowerCase()) || UNNAMED.test(path);
  if (wanted !== null && brought.some(isWanted)) return openMap(wanted);
  const loose = brought.filter(({ path }) => !path.includes("/"));
  if (loose.length === 0 || loose.length > MOST_TOLD) {
    return say("error", `There is no map among ${counted(brought.length, "file")}. Bring ${KINDS}, or its folder.`);
  }
  for (const { path, bytes } of loose) {
    if (UNNAMED.test(path)) say("note", `${path} is kept for the map that it belongs to. Bring that too.`);
    else if (!bytes) say("error", `${path}: not a level: it is sound or video, too large, or unreadable`);
    else if (attempt(() => session.open(session.placeOf(path), true))) return session.remember();
  }
}

/**
 * @param {Promise<Found[]> | Found[]} found
 * @param {string} [path] Where to keep the one file, whatever it is called.
 */
export async function bring(found, path) {
  /** @type {Brought[]} */
  let brought;
  main.ariaBusy = "true";
  try {
    brought = await read(await found);
  } catch (error) {
    return say("error", `Cannot read that: ${error instanceof Error ? error.message : String(error)}`);
  } finally {
    main.ariaBusy = null;
  }
  const { used, missing } = ask("files", {});
  const places = path === undefined ? ask("places", { paths: brought.map((file) => file.path) }) : [path];
  brought = brought.map((file, index) => ({ ...file, path: places[index] ?? file.path }));
  for (const file of brought) {
    if (file.bytes) ask("store", { path: file.path }, file.bytes);
    if (file.bytes || !files.has(file.path)) files.set(file.path, file);
  }
  maps = ask("maps", {});
  const [paths, { map }] = [new Set(places), session.levelPlace];
  const fresh = maps.filter((other) => paths.has(other));
  // A map may be part of a world: of the one that is open, or of one that lacks it.
  const isLacked = (/** @type {string} */ path) => missing.some((other) => nameOf(other) === nameOf(path));
  if (fresh.some(isLacked)) openMap(waiting ?? map);
  else if (fresh.some((other) => used.includes(other))) openMap(map);
  else if (fresh.length > 0) openFirst(fresh);
  else takeOthers(brought, [...used, ...missing]);
  announce();
}

/** @param {string[]} paths */
export function remove(paths) {
  const [{ map }, { used }] = [session.levelPlace, ask("files", {})];
  for (const path of paths) {
    files.delete(path);
    ask("remove", { path });
  }
  maps = ask("maps", {});
  if (map !== null && !files.has(map)) openMap(null);
  // What has gone may be what kept a map from opening.
  else if (waiting !== undefined) openMap(files.has(waiting) ? waiting : map);
  else if (paths.some((path) => used.includes(path))) openMap(map);
  announce();
}

/** Brings again what the open level uses and has since been saved. */
async function look() {
  const { used } = ask("files", {});
  const saved = [];
  for (const file of session.demo || document.hidden ? [] : used.flatMap((path) => files.get(path) ?? [])) {
    const now = await file.get?.().catch(() => undefined);
    if (now && stampOf(now) !== file.stamp) saved.push(file);
  }
  if (saved.length > 0) {
    await bring(saved);
    if (waiting === undefined) say("note", `Reloaded ${saved.map(({ path }) => path).join(", ")}`);
  }
  setTimeout(() => void look(), LOOK_MS);
}

export function connect() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const hover = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    hover(true);
    event.preventDefault();
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    void bring(dropped(event.dataTransfer));
  });
  void look();
}
