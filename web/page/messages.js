// The messages that lie over the stage.

import { iconButton, make, part } from "./dom.js";
import { Refusal } from "./wasm.js";

/** @import { Message } from "./protocol.js" */

const MOST = 6;
const SHOWN_MS = new Map([
  ["note", 6000],
  ["warning", 12_000],
]);

const list = part("messages");

/**
 * Errors and results stay until they are dismissed, or something else is opened.
 * @param {Message["kind"]} kind
 * @param {string} text
 */
export function say(kind, text) {
  for (const old of [...list.children]) {
    if (old.textContent === text || (kind === "result" && old.className === kind)) old.remove();
  }
  const dismiss = iconButton("close", "Dismiss", () => item.remove());
  const item = make("li", { className: kind }, make("p", {}, text), dismiss);
  list.append(item);
  if (list.children.length > MOST) list.firstChild?.remove();
  list.scrollTop = list.scrollHeight;
  if (SHOWN_MS.has(kind)) setTimeout(() => item.remove(), SHOWN_MS.get(kind));
}

export function clearMessages() {
  list.replaceChildren();
}

/**
 * Does something that the app may refuse, and gives the reason if it does.
 * @param {() => void} action
 */
export function refusalOf(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/**
 * The same, but shows the reason. Returns whether it was done.
 * @param {() => void} action
 */
export function attempt(action) {
  const refusal = refusalOf(action);
  if (refusal !== undefined) say("error", refusal);
  return refusal === undefined;
}
