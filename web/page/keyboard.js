// Who gets a key: the game, or the control that has the focus.

import { canvas } from "./screen.js";

const CONTROLS = "a, button, input, select, summary";
const TEXT_FIELDS = "input[type=text], input[type=number]";
/** Keys that would scroll the page, press a button or start Firefox's search. */
const CAPTURED = /^(Arrow|Key|Space|Enter|Backspace|Quote|Slash)/;

/**
 * For each key that is down, what holds it: the keyboard, or a control on the screen.
 * @type {Map<string, Set<unknown>>}
 */
const holders = new Map();
/** @type {Map<string, () => void>} */
const shortcuts = new Map();
/**
 * The controls that were clicked or touched since the focus last moved. That asks for one change, and not for the keys.
 * @type {Set<unknown>}
 */
const clicked = new Set();

/**
 * @param {string} code
 * @param {unknown} holder
 * @param {boolean} isDown
 */
export function hold(code, holder, isDown) {
  const all = holders.get(code) ?? new Set();
  const wasDown = all.size > 0;
  if (isDown) holders.set(code, all.add(holder));
  else all.delete(holder);
  const key = wasDown === all.size > 0 ? undefined : into_sapp_keycode(code);
  if (key === undefined) return;
  if (isDown) wasm_exports.key_down(key, 0, false);
  else wasm_exports.key_up(key, 0);
}

/** @param {string} code */
export function tap(code) {
  for (const isDown of [true, false]) hold(code, tap, isDown);
}

/** @param {string} character */
export function type(character) {
  wasm_exports.key_press(character.codePointAt(0) ?? 0);
}

/**
 * Has the page act on one of the game's keys too.
 * @type {(code: string, action: () => void) => void}
 */
export const onKey = (code, action) => void shortcuts.set(code, action);

/**
 * Replaces an element's children. The focus goes to the new control that has the old one's id.
 * @param {Element} element
 * @param {Node[]} children
 */
export function refill(element, children) {
  const old = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...children);
  if (!old) return;
  const heir = clicked.has(old) ? canvas : (document.getElementById(old.id) ?? element.closest("section"));
  heir?.focus({ preventScroll: true });
}

function releaseAll() {
  for (const [code, all] of holders) for (const holder of all) hold(code, holder, false);
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  const isTyping = control?.matches(TEXT_FIELDS);
  // macOS tells of no key that is let go while Command is down.
  if (event.metaKey) releaseAll();
  if (event.code === "Tab") clicked.clear();
  if (event.code === "Tab" || event.metaKey || ((event.ctrlKey || event.altKey) && event.key.length !== 1)) return;
  if (event.ctrlKey && !event.altKey) return;
  if (CSS.supports("selector(:open)") && control?.matches("select:open")) return;
  if (control && (isTyping || !clicked.has(control))) {
    if (event.key === "Escape" || (clicked.has(control) && event.key === "Enter")) canvas.focus();
    return;
  }
  // Shift alone may be the start of Shift+Tab.
  if (control && event.key !== "Shift") canvas.focus();
  if (CAPTURED.test(event.code)) event.preventDefault();
  event.stopPropagation();
  hold(event.code, keyDown, true);
  if (event.key.length === 1) type(event.key);
  if (!event.repeat) shortcuts.get(event.code)?.();
}

export function connect() {
  addEventListener("keydown", keyDown, { capture: true });
  addEventListener("keyup", (event) => hold(event.code, keyDown, false));
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element) clicked.add(target.closest(CONTROLS) ?? target.closest("label")?.control);
  });
  addEventListener("focusin", ({ target }) => {
    for (const control of clicked) if (control !== target) clicked.delete(control);
    // An open list of choices takes the keys, and tells nobody when they are let go.
    if (target instanceof Element && target.matches(`select, ${TEXT_FIELDS}`)) releaseAll();
  });
  addEventListener("contextmenu", ({ defaultPrevented }) => defaultPrevented || releaseAll());
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}
