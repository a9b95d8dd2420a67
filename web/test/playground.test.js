// One process for all the tests, so that they share a browser.

import { rmSync } from "node:fs";
import { close } from "./browser.js";
import { scratch } from "./levels.js";

try {
  for (const topic of ["check", "tune", "roles", "files", "links", "phone", "manners"]) await import(`./${topic}.js`);
} finally {
  await close();
  rmSync(scratch, { recursive: true });
}
