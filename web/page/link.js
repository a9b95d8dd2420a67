// What is open, as a link. Each parameter is the command's option of the same name.

/** @import { Parameter } from "./protocol.js" */

/**
 * @typedef {object} Place
 * @property {string | null} demo Its name, or "" for the list of demos. With `null`, a level is open.
 * @property {string | null} map The path of a map that was brought. It is no part of the link.
 * @property {Parameter[]} parameters
 */

/**
 * @param {string} query
 * @returns {Place}
 */
export function parse(query) {
  const link = new URLSearchParams(query);
  // Of a start that is given both ways, `spawn` counts.
  const parameters = [...link].sort(([a], [b]) => Number(a === "spawn") - Number(b === "spawn"));
  return { demo: link.get("demo"), map: null, parameters };
}

/** @param {Place} place */
export function format({ demo, parameters }) {
  /** @type {Parameter[]} */
  const all = demo === null ? parameters : [["demo", demo], ...parameters];
  const encode = (/** @type {string} */ text) =>
    encodeURIComponent(text).replace(/%3D|%3A|%2C|%2F/g, decodeURIComponent);
  const query = all.map(([name, value]) => (value ? `${name}=${encode(value)}` : name)).join("&");
  return location.pathname + (query && `?${query}`);
}

/**
 * The parameter that gives a field of the form a value.
 * @type {(name: string, value: string) => Parameter}
 */
export const setting = (name, value) => (name === "hz" ? [name, value] : ["set", `${name}=${value}`]);

/**
 * Whether a parameter has one of these names, or is for a setting that has.
 * @type {(...names: string[]) => (parameter: Parameter) => boolean}
 */
export const isAbout =
  (...names) =>
  ([name, value]) =>
    names.includes(name) || (name === "set" && names.includes(value.split("=")[0] ?? ""));
