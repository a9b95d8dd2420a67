// Puts the parts of the page together.

import * as check from "./check.js";
import * as demos from "./demos.js";
import * as devices from "./devices.js";
import * as filesPanel from "./files-panel.js";
import * as header from "./header.js";
import * as keyboard from "./keyboard.js";
import * as pad from "./pad.js";
import * as pointer from "./pointer.js";
import * as roles from "./roles.js";
import * as screen from "./screen.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";
import * as stage from "./stage.js";
import * as tabs from "./tabs.js";
import * as tune from "./tune.js";
import { ask } from "./wasm.js";

/** @param {WebAssembly.Module} module */
export async function start(module) {
  await screen.open(module);
  const catalogue = ask("catalogue", {});
  for (const part of [keyboard, pointer, pad, devices, tabs, stage, header, tune, shelf, filesPanel]) part.connect();
  demos.connect(catalogue.demos);
  roles.connect(catalogue.roles);
  check.connect(module);
  session.connect(catalogue.demos[0]?.name ?? "");
  document.body.dataset.state = "ready";
  screen.canvas.focus();
}
