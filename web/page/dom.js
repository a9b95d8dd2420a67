// Making and finding elements. Text goes in as text: no script of this page writes HTML.

/** @import { Color } from "./protocol.js" */
/** @typedef {Node | string | false} Child `false` is left out. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * A button that shows one of the symbols in index.html.
 * @param {string} symbol
 * @param {string} name
 * @param {() => void} onclick
 */
export function iconButton(symbol, name, onclick) {
  const icon = shape("svg", { "aria-hidden": "true" });
  icon.append(shape("use", { href: `#i-${symbol}` }));
  return make("button", { className: "icon", ariaLabel: name, title: name, onclick }, icon);
}

/** @param {Color | undefined} color Without one it is hollow. */
export function swatch(color) {
  const dot = make("span", { className: "swatch" });
  if (color) dot.style.background = dot.style.borderColor = `rgb(${color.slice(0, 3).join(" ")})`;
  return dot;
}

/**
 * Leaves alone what is the same, as this is done in each frame.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
