// Controls for fingers: a stick to slide on, and a button for each other key.

import { make, part } from "./dom.js";
import { hold } from "./keyboard.js";
import * as session from "./session.js";

/** @import { Hint } from "./protocol.js" */

/** Shares of the stick's radius. Up and down need more, so that a run does not climb or drop by accident. */
const DEAD_ZONE = { x: 0.2, y: 0.4 };

const pad = part("pad");
const stick = part("stick");
const buttons = part("buttons");
let shown = "";

/** A demo that both follows the pointer and takes clicks gets a button for those, and a finger on it only points. */
export let hasClickButton = false;
/** @type {(isDown: boolean) => void} */
let click = () => {};

/** @param {typeof click} action */
export function onClickButton(action) {
  click = action;
}

/**
 * Tells of each place of a pointer that went down on an element, and then of `null`.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | null) => void} follow
 */
function track(element, follow) {
  /** @type {number | undefined} */
  let finger;
  element.onpointerdown = (event) => {
    element.setPointerCapture((finger = event.pointerId));
    follow(event);
  };
  element.onpointermove = (event) => event.pointerId === finger && follow(event);
  const lift = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== finger) return;
    finger = undefined;
    follow(null);
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    element.addEventListener(type, lift);
  }
  element.oncontextmenu = (event) => event.preventDefault();
}

/**
 * Makes a button one that is held, by a pointer or by Space or Enter.
 * @param {HTMLElement} button
 * @param {(isDown: boolean) => void} action
 */
export function holdable(button, action) {
  const set = (/** @type {boolean} */ isDown) => {
    if (isDown === button.classList.contains("held")) return;
    button.classList.toggle("held", isDown);
    action(isDown);
  };
  track(button, (event) => set(event !== null));
  button.onkeydown = button.onkeyup = ({ code, type }) =>
    void (/^(Space|Enter)$/.test(code) && set(type === "keydown"));
  button.onblur = () => button.matches(":active") || set(false);
  return button;
}

/** @param {PointerEvent | null} event */
function tilt(event) {
  const box = stick.getBoundingClientRect();
  const x = event ? ((event.clientX - box.left) / box.width) * 2 - 1 : 0;
  const y = event ? ((event.clientY - box.top) / box.height) * 2 - 1 : 0;
  const ways = { Left: x < -DEAD_ZONE.x, Right: x > DEAD_ZONE.x, Up: y < -DEAD_ZONE.y, Down: y > DEAD_ZONE.y };
  for (const [way, isDown] of Object.entries(ways)) {
    hold(`Arrow${way}`, stick, isDown);
    stick.classList.toggle(way.toLowerCase(), isDown);
  }
}

/** @returns {Hint[]} */
function keysInUse() {
  const { place, demo, level } = session;
  if (demo) return place.demo ? demo.keys : [];
  /** @type {[boolean | undefined, Hint][]} */
  const all = [
    [true, ["Arrows", "move"]],
    [level?.canDash, ["Shift", "dash"]],
    [level?.canJump, ["Space", "jump"]],
  ];
  return all.filter(([applies]) => applies).map(([, hint]) => hint);
}

function rebuild() {
  const hints = keysInUse();
  if (hints.join() === shown) return;
  shown = hints.join();
  const has = (/** @type {RegExp} */ pattern) => hints.some(([keys]) => pattern.test(keys));
  hasClickButton = has(/pointer/i) && has(/click/i);
  stick.hidden = !has(/arrows|[←→↑↓]/i);
  for (const old of buttons.children) old.dispatchEvent(new FocusEvent("blur"));
  buttons.replaceChildren();
  for (const [keys, action] of hints) {
    const key = /\b(Space|Shift|[A-Z])$/.exec(keys)?.[1];
    const code = key === "Shift" ? "ShiftLeft" : key?.length === 1 ? `Key${key}` : key;
    const button = make("button", {}, action);
    if (code) buttons.append(holdable(button, (isDown) => hold(code, button, isDown)));
    else if (hasClickButton && /click/i.test(keys)) buttons.append(holdable(button, (isDown) => click(isDown)));
  }
  pad.hidden = stick.hidden && buttons.children.length === 0;
}

export function connect() {
  track(stick, tilt);
  session.onChange(rebuild);
  const useTouch = () => document.body.classList.add("touch");
  if (matchMedia("(pointer: coarse)").matches) useTouch();
  // After the tap, so that nothing moves under the finger.
  addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && setTimeout(useTouch, 100));
}
