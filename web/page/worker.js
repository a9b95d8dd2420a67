// Runs one check in a copy of the app that has no window.

import { ask, instantiate } from "./wasm.js";

/** @import { News, Order } from "./protocol.js" */

let stop = false;

/** @type {(news: News) => void} */
const tell = (news) => postMessage(news);

/** @param {Exclude<Order, "stop">} order */
async function search({ module, files, check }) {
  const absent = WebAssembly.Module.imports(module).map(({ name }) => /** @type {const} */ ([name, () => 0]));
  await instantiate(module, { ...Object.fromEntries(absent), now: () => performance.now() / 1000 });
  for (const [path, bytes] of files) ask("store", { path }, bytes);
  ask("beginCheck", check);
  for (;;) {
    const news = ask("search", { stop });
    tell(news);
    if ("verdict" in news) return;
    await new Promise((resume) => setTimeout(resume));
  }
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  if (data === "stop") stop = true;
  else search(data).catch((/** @type {Error} */ error) => tell({ error: error.message }));
});
