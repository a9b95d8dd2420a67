// Tells the app about gamepads and the keyboard's layout.
// The other side is in crates/carom-cli/src/window.

import { ask } from "./wasm.js";

const LETTER_PLACES = "QWERTYUIOPASDFGHJKLZXCVBNM";

export function connect() {
  void nameKeys();
  addEventListener("focus", () => void nameKeys());
  watchGamepads("[]");
}

/** Only Chromium tells, and not in a frame of another site. Elsewhere the app learns each key as it is typed. */
async function nameKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  const names = [...LETTER_PLACES].map((place) => layout?.get(`Key${place}`));
  if (names.every((name) => name?.length === 1)) ask("device", { name: "keyboard", news: names.join("") });
}

/** @param {string} told */
function watchGamepads(told) {
  // A page that is not served securely has no such function.
  const pads = ("getGamepads" in navigator ? navigator.getGamepads() : []).filter((pad) => pad !== null);
  const news = JSON.stringify(
    pads.map(({ axes: [x = 0, y = 0], buttons }) => [
      [x, y],
      buttons.flatMap((button, at) => (button.pressed ? [at] : [])),
    ]),
  );
  if (news !== told) ask("device", { name: "gamepads", news });
  requestAnimationFrame(() => watchGamepads(news));
}
